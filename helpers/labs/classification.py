"""Gradient descent on the cross-entropy (lessons 04 and 05)."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from helpers.datasets.images import flatten
from helpers.errors import InputError
from helpers.labs.lab import Lab
from helpers.labs.scene import moving_dots, moving_line, segments
from helpers.labs.training import Experiment, learning_rate_lab
from helpers.models.descent import descend
from helpers.models.inputs import Array, as_examples, require_labels
from helpers.models.logistic import LogisticRegression, sigmoid
from helpers.models.speed_row_space import RowSpace, quickest_form
from helpers.models.standardising import standardise
from helpers.plots.canvas import BLUE, GREY, INK, ORANGE
from helpers.plots.panels import (
    draw_classes,
    draw_probability_rows,
    draw_weights,
    some,
    weight_colours,
)

MODEL = LogisticRegression()


def _experiments(versions: list[Any], easy: Any, y: Array, epochs: int) -> list[Experiment]:
    """`easy` is a version of the data on which descent is quick. It shows what a good loss is."""
    require_labels(y)
    share = float(y.mean())
    if share in (0, 1):
        raise InputError(f"Every label is {share:g}. The lab needs examples of both classes.")
    good = descend(MODEL, easy, y, 2 * MODEL.safe_rate(easy), epochs).losses[-1]
    return [Experiment(MODEL, X, y, good) for X in versions]


def _count_right(scores: Array, y: Array) -> str:
    return f"{np.count_nonzero((scores >= 0) == y)} of {len(y)} training examples right."


def boundary_lab(X: ArrayLike, y: ArrayLike, learning_rate: float | None = None) -> Lab:
    """Train on two features, and watch the decision boundary move."""
    X, y = as_examples(X, y)
    if X.shape[1] != 2:
        raise InputError(f"A boundary can be drawn for 2 features, but X has {X.shape[1]}.")
    epochs = 100
    standardised = standardise(X)[0]

    def panels(own: list[Axes], _: Axes, on: bool) -> Callable[[Array, float], str]:
        (axes,) = own
        draw_classes(axes, X, y)
        axes.set_title("The boundary (dashed: p = 0.1 and 0.9)")
        box = np.array([axes.get_xlim(), axes.get_ylim()])
        middle, far = box.mean(axis=1), np.ptp(box, axis=1).sum()
        side = Polygon(box, color=ORANGE, alpha=0.15, linewidth=0, animated=True)
        axes.add_patch(side)
        boundary = moving_line(axes, INK)
        margins = moving_line(axes, GREY, linewidth=1.2, linestyle="--")

        def move(path: Array, _: float) -> str:
            weights, b = w, _ = path[-1]
            has_moved = bool(w.any() or b)
            w = w if w.any() else np.array([1e-12, 0])  # with no weights there is no boundary
            across = w / np.hypot(*w)
            along = far * np.array([-across[1], across[0]])
            # How far from the middle of the panel the score is 0, and where p is 0.1 and 0.9.
            offsets = (np.log([1, 1 / 9, 9]) - w @ middle - b) / np.hypot(*w)
            feet = middle + offsets.clip(-far, far)[:, None] * across
            starts, ends = feet - along, feet + along
            boundary.set_data(segments(*starts[:1].T, *ends[:1].T) if has_moved else [[], []])
            margins.set_data(segments(*starts[1:].T, *ends[1:].T))
            depth = 2 * far * across * has_moved
            side.set_xy([starts[0], ends[0], ends[0] + depth, starts[0] + depth])
            right = _count_right(MODEL.scores(X, weights, b), y)
            return f"w = ({weights[0]:.3g}, {weights[1]:.3g}), b = {b:.3g}, {right}"

        return move

    return learning_rate_lab(
        "Lab: the decision boundary between two classes of points, and the loss by epoch.",
        _experiments([X], standardised, y, epochs),
        panels,
        columns=2,
        epochs=epochs,
        reach=100,
        learning_rate=learning_rate,
    )


def image_lab(images: ArrayLike, labels: ArrayLike, learning_rate: float | None = None) -> Lab:
    """Retrain all 12,288 weights for 2,000 epochs at every move."""
    X, y = as_examples(flatten(images), labels)
    epochs = 2000
    versions = [quickest_form(MODEL, each, epochs) for each in (X, X - X.mean(axis=0))]

    def panels(own: list[Axes], _: Axes, on: bool) -> Callable[[Array, float], str]:
        picture = draw_weights(own[0], np.zeros(X.shape[1]))
        picture.set_animated(True)
        own[0].set_title("The weights")
        heights = draw_probability_rows(own[1], y)
        own[1].set_title("One dot for each image")
        rows = [np.flatnonzero(y == label) for label in (0, 1)]
        dots = [moving_dots(own[1], colour, 6) for colour in (BLUE, ORANGE)]

        def move(path: Array, _: float) -> str:
            X, (w, b) = versions[on], path[-1]
            picture.set_data(weight_colours(X.weights(w) if isinstance(X, RowSpace) else w))
            scores = MODEL.scores(X, w, b)
            for row, place in zip(rows, dots, strict=True):
                shown = row[some(len(row))]
                place(sigmoid(scores[shown]), heights[shown])
            return _count_right(scores, y)

        return move

    return learning_rate_lab(
        "Lab: the weights as a picture, each image's predicted probability, and the loss by epoch.",
        _experiments(versions, versions[1], y, epochs),
        panels,
        columns=3,
        epochs=epochs,
        reach=10_000,
        learning_rate=learning_rate,
        switch="centre the pixels",
        on=True,
    )
