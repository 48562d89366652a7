"""Gradient descent on the cross-entropy (lessons 04 and 05)."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from helpers.datasets.images import SHAPE, ImageSet, flatten, hold_out
from helpers.errors import InputError
from helpers.labs.controls import Switch
from helpers.labs.lab import Lab
from helpers.labs.scene import moving_dots, moving_line, segments
from helpers.labs.training import MovePanels, learning_rate_lab
from helpers.labs.verdict import Experiment
from helpers.models.advice import constant_loss
from helpers.models.inputs import Array, as_labelled, require_two_features
from helpers.models.logistic import LogisticRegression, sigmoid
from helpers.models.metrics import constant_accuracy
from helpers.models.model import Parameters
from helpers.models.speed_row_space import RowSpace
from helpers.plots.canvas import BLUE, GREY, INK, ORANGE
from helpers.plots.panels import (
    draw_classes,
    draw_probability_rows,
    draw_weights,
    some,
    weight_colours,
)
from helpers.plots.words import plain

MODEL = LogisticRegression()
IMAGE_EPOCHS = 2000


def _require_both_classes(y: Array) -> None:
    if y.min() == y.max():
        raise InputError(f"Every label is {y[0]:g}. The lab needs examples of both classes.")


def _count_right(scores: Array, y: Array) -> int:
    return int(np.count_nonzero((scores >= 0) == y))


def boundary_lab(X: ArrayLike, y: ArrayLike, learning_rate: float | None = None) -> Lab:
    """Train on two features, and watch the decision boundary move."""
    X, y = as_labelled(X, y)
    _require_both_classes(y)
    require_two_features(X)

    def panels(every: list[Axes]) -> MovePanels:
        axes = every[0]
        draw_classes(axes, X, y)
        axes.set_title("The boundary (dashed: p = 0.1 and 0.9)")
        box = np.array([axes.get_xlim(), axes.get_ylim()])
        middle, size = box.mean(axis=1), np.ptp(box, axis=1)
        side = Polygon(box, color=ORANGE, alpha=0.15, linewidth=0, animated=True)
        axes.add_patch(side)
        boundary = moving_line(axes, INK)
        margins = moving_line(axes, GREY, linewidth=1.2, linestyle="--")

        def move(path: list[Parameters], _: float) -> str:
            w, b = path[-1]
            has_moved = bool(w.any() or b)
            # Lengths are in shares of the panel. With no weights, the boundary is far outside it.
            slope = w * size if w.any() else np.array([1e-12, 0])
            across = slope / np.hypot(*slope)
            along = size * [-across[1], across[0]]
            # How far from the middle of the panel the score is 0, and where p is 0.1 and 0.9.
            offsets = (np.log([1, 1 / 9, 9]) - w @ middle - b) / np.hypot(*slope)
            feet = middle + offsets.clip(-1, 1)[:, None] * across * size
            starts, ends = feet - along, feet + along
            boundary.set_data(segments(*starts[:1].T, *ends[:1].T) if has_moved else [[], []])
            margins.set_data(segments(*starts[1:].T, *ends[1:].T))
            depth = 2 * size * across * has_moved
            side.set_xy([starts[0], ends[0], ends[0] + depth, starts[0] + depth])
            return (
                f"w = ({w[0]:.3g}, {w[1]:.3g}), b = {b:.3g}. "
                f"{_count_right(MODEL.scores(X, w, b), y)} of {len(y)} training examples right."
            )

        return move

    return learning_rate_lab(
        "Lab: the decision boundary between two classes of points, and the loss by epoch.",
        lambda: Experiment(MODEL, X, y, epochs=100),
        panels,
        columns=2,
        reach=100,
        learning_rate=learning_rate,
    )


def image_lab(
    images: ArrayLike,
    labels: ArrayLike,
    learning_rate: float | None = None,
    *,
    groups: ArrayLike | None = None,
    show_limit: bool = True,
) -> Lab:
    """Retrain all 12,288 weights for 2,000 epochs at every move.

    A second model trains on only some of the images, and is scored on the rest. `groups` names
    each image's group, such as its maker, and a whole group is then held out.
    `show_limit=False` keeps the limit out of the picture and the words.
    """
    X, y = as_labelled(flatten(images), labels)
    _require_both_classes(y)
    makers = None if groups is None else np.asarray(groups)
    if makers is not None and makers.shape != y.shape:
        raise InputError(f"groups must name one group for each of the {len(y)} images.")
    data = ImageSet(np.reshape(images, (-1, *SHAPE)), y.astype(int), ("0", "1"), makers)
    versions = [Experiment(MODEL, each, y, IMAGE_EPOCHS) for each in (X, X - X.mean(axis=0))]
    versions[0].best = versions[1].best  # centring does not change the lowest loss

    def panels(axes: list[Axes], centre: bool) -> MovePanels:
        weights, strip, loss = axes
        picture = draw_weights(weights, np.zeros(X.shape[1]))
        picture.set_animated(True)
        weights.set_title("The weights")
        heights = draw_probability_rows(strip, y)
        strip.set_title("The training images")
        classes = [np.flatnonzero(y == label) for label in (0, 1)]
        dots = [moving_dots(strip, colour, 6) for colour in (BLUE, ORANGE)]
        move_held_out, rows = _draw_held_out(loss, data, centre), versions[centre].rows

        def move(path: list[Parameters], rate: float) -> str:
            w, b = path[-1]
            picture.set_data(weight_colours(rows.weights(w) if isinstance(rows, RowSpace) else w))
            scores = MODEL.scores(rows, w, b)
            for members, place in zip(classes, dots, strict=True):
                shown = members[some(len(members))]
                place(sigmoid(scores[shown]), heights[shown])
            trained = f"{_count_right(scores, y)} of {len(y)} training examples right."
            return f"{trained}\n{move_held_out(len(path) - 1, rate)}"

        return move

    return learning_rate_lab(
        "Lab: the weights as a picture, each image's predicted probability, and the loss by epoch "
        "on training and on held-out images.",
        lambda centre: versions[centre],
        panels,
        columns=3,
        reach=10_000,
        learning_rate=learning_rate,
        show_limit=show_limit,
        centre=Switch("centre the pixels", True, redraws=True),
    )


def _draw_held_out(axes: Axes, data: ImageSet, centre: bool) -> Callable[[int, float], str]:
    """Adds the second model's held-out loss to the loss panel."""
    try:
        kept, held = hold_out(data)
    except InputError:
        return lambda *_: "There are too few different images to hold any out."
    X, new, y = flatten(kept.images), flatten(held.images), held.labels.astype(float)
    if centre:
        X, new = X - X.mean(axis=0), new - X.mean(axis=0)
    second = Experiment(MODEL, X, kept.labels.astype(float), IMAGE_EPOCHS)
    if isinstance(second.rows, RowSpace):  # its path holds an amount for each row of X
        new = new @ X.T
    baseline, baseline_loss = round(constant_accuracy(y) * len(y)), constant_loss(MODEL, y)
    curve = moving_line(axes, INK, linewidth=1.8, linestyle="--")
    axes.set_title("Loss (dashed: held out)")

    def move(epoch: int, rate: float) -> str:
        path = second.run(rate).path[: epoch + 1]
        epochs = np.unique(np.linspace(0, len(path) - 1, 100).round().astype(int))
        scores = np.array([MODEL.scores(new, *path[each]) for each in epochs])
        losses = MODEL.mean_loss(scores, y)
        curve.set_data(epochs, losses)
        score = (
            f"Held out from a second run: {_count_right(scores[-1], y)} of {len(y)} right "
            f"(baseline {baseline}), loss {plain(losses[-1])} (baseline {plain(baseline_loss)})."
        )
        if epoch and losses[-1] > baseline_loss:
            return f"{score} That loss is worse than the baseline."
        return score

    return move
