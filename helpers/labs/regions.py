"""Classifiers of two features whose regions are not just two halves (lessons 08 and 09)."""

from collections.abc import Callable, Sequence
from itertools import cycle

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike

from helpers.labs.controls import Slider
from helpers.labs.lab import Lab
from helpers.labs.scene import moving_line, segments
from helpers.labs.training import MovePanels, learning_rate_lab
from helpers.labs.verdict import Experiment
from helpers.models.inputs import Array, require_count, require_two_features
from helpers.models.model import Parameters
from helpers.models.network import NeuralNetwork
from helpers.models.softmax import SoftmaxRegression
from helpers.models.speed_network import RememberingNetwork
from helpers.plots.canvas import GREY, INK, ORANGE
from helpers.plots.categories import draw_groups, grid_over, leads
from helpers.plots.panels import CLASS_LOOKS, FEATURE_NAMES


def moving_region(axes: Axes, grid: Array, colour: str) -> Callable[[Array], None]:
    """Returns a function that shades the part of the grid where some values are above 0."""
    nothing = Path(np.empty((0, 2)))
    patch = PathPatch(nothing, facecolor=(colour, 0.15), edgecolor=INK, lw=1.2, animated=True)
    axes.add_artist(patch).set_in_layout(False)

    def shade(values: Array) -> None:
        finder = contour_generator(
            grid[..., 0], grid[..., 1], values, fill_type="ChunkCombinedCode"
        )
        (points,), (codes,) = finder.filled(0, np.inf)  # type: ignore[misc]
        patch.set_path(nothing if points is None else Path(points, codes))

    return shade


def softmax_lab(
    X: ArrayLike,
    y: ArrayLike,
    learning_rate: float | None = None,
    names: Sequence[str] = FEATURE_NAMES,
) -> Lab:
    """Train softmax regression on two features, and watch each class's region move."""
    model = SoftmaxRegression()
    X, Y = model.examples(X, y)
    require_two_features(X)

    def panels(every: list[Axes]) -> MovePanels:
        axes = every[0]
        draw_groups(axes, X, y, names)
        axes.set_title("Where each class is likeliest")
        grid = grid_over(axes, 100)
        looks = zip(model.classes, cycle(CLASS_LOOKS), strict=False)
        regions = [moving_region(axes, grid, colour) for _, (colour, _) in looks]

        def move(path: list[Parameters], _: float) -> str:
            for shade, lead in zip(regions, leads(model.scores(grid, *path[-1])), strict=True):
                shade(lead)
            right = np.count_nonzero(model.scores(X, *path[-1]).argmax(axis=1) == Y.argmax(axis=1))
            return f"{right} of {len(Y)} training examples right."

        return move

    return learning_rate_lab(
        "Lab: the region of each class among the points, and the loss by epoch.",
        lambda: Experiment(model, X, Y, epochs=50),
        panels,
        columns=2,
        reach=100,
        learning_rate=learning_rate,
    )


def network_lab(
    X: ArrayLike, y: ArrayLike, learning_rate: float | None = None, hidden: int = 8
) -> Lab:
    """Train a network with one hidden layer on two features, again at every move."""
    require_count(hidden, "hidden", 1)
    model = NeuralNetwork()
    X, y = model.examples(X, y)
    require_two_features(X)

    def panels(every: list[Axes]) -> MovePanels:
        axes = every[0]
        draw_groups(axes, X, y, FEATURE_NAMES)
        axes.set_title("The boundary (dashed: each unit)")
        grid = grid_over(axes, 40)
        shade = moving_region(axes, grid, ORANGE)
        units = moving_line(axes, GREY, linewidth=1, linestyle="--")
        middle, size = grid.mean(axis=(0, 1)), np.ptp(grid, axis=(0, 1))

        def move(path: list[Parameters], _: float) -> str:
            U, d = path[-1][2:]
            shade(model.scores(grid, *path[-1]))
            # Each unit's line is where its weighted sum is 0. Lengths are shares of the panel.
            slopes = U.T * size
            lengths = np.hypot(*slopes.T)[:, None]
            offsets = (-(middle @ U + d)[:, None] / lengths).clip(-1, 1)
            feet = middle + offsets * slopes / lengths * size
            along = slopes[:, ::-1] / lengths * [-1, 1] * size
            units.set_data(segments(*(feet - along).T, *(feet + along).T))
            right = np.count_nonzero((model.scores(X, *path[-1]) >= 0) == y)
            return f"{right} of {len(y)} training examples right."

        return move

    return learning_rate_lab(
        "Lab: each hidden unit's line, the bent boundary that they make, and the loss by epoch.",
        lambda hidden: Experiment(RememberingNetwork(hidden), X, y, epochs=300),
        panels,
        columns=2,
        reach=100,
        learning_rate=learning_rate,
        hidden=Slider("hidden units", hidden, 1, max(12, hidden), 1),
    )
