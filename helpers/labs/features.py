"""A filter that slides, and what good features are worth (lesson 10)."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

from helpers.errors import InputError
from helpers.labs.controls import Slider
from helpers.labs.lab import Lab
from helpers.labs.scene import WIDTH, Scene, Status, moving_dots, moving_line
from helpers.models.descent import descend
from helpers.models.inputs import Array, as_finite, as_labelled, as_vector
from helpers.models.logistic import LogisticRegression
from helpers.plots.canvas import GREY, new_figure
from helpers.plots.networks import draw_map, feature_map, signed
from helpers.plots.panels import CURVE_LOOKS

EDGE = np.array([[-1.0, 0, 1]] * 3)
MOST_SHIFT = 16
MOST_EXAMPLES, CHOICES = 20, 6


def filter_lab(image: ArrayLike) -> Lab:
    """Turn an edge filter, and shift the image under it."""
    pixels = as_finite(image, "image")
    grey = pixels.mean(axis=2) if pixels.ndim == 3 else pixels
    if grey.ndim != 2 or not 3 <= min(grey.shape) <= max(grey.shape) <= 256:
        raise InputError(
            f"filter_lab takes one image of 3 to 256 pixels a side, not shape {pixels.shape}. "
            "load_image(path) brings any photo to 64×64."
        )
    grey = grey / 255 if grey.max() > 1 else grey
    grey = np.pad(grey, (2, 2 + MOST_SHIFT), constant_values=1)  # white paper to move on

    def draw() -> Scene:
        figure = new_figure(WIDTH, 290)
        left, middle, right = figure.subplots(1, 3, width_ratios=(5, 3, 5))
        reach = np.hypot(feature_map(grey, EDGE), feature_map(grey, EDGE.T)).max()
        pictures = [
            draw_map(left, grey, "The image", cmap="gray", vmin=0, vmax=1),
            draw_map(middle, EDGE, "The filter", **signed(1.5)),
            draw_map(right, feature_map(grey, EDGE), "The feature map", **signed(0.8 * reach)),
        ]
        figure.colorbar(pictures[2], shrink=0.8, label="weighted sum")
        for picture in pictures:
            picture.set_animated(True)

        def move(angle: int, shift: int) -> Status:
            weights = np.cos(np.radians(angle)) * EDGE + np.sin(np.radians(angle)) * EDGE.T
            shifted = np.roll(grey, shift, axis=(0, 1))
            result = feature_map(shifted, weights)
            for picture, values in zip(pictures, (shifted, weights, result), strict=True):
                picture.set_data(values)
            row, column = np.unravel_index(result.round(9).argmax(), result.shape)
            return Status(
                f"The strongest match is at row {row}, column {column}.",
                "Red is positive, and blue is negative. With the negative numbers set to 0, the "
                f"mean of the whole map is {np.maximum(result, 0).mean():.3f}.",
            )

        return Scene(figure, move)

    return Lab(
        "Lab: an image, a 3×3 edge filter, and the feature map that they give.",
        draw,
        angle=Slider("angle", 0, 0, 355, 5),
        shift=Slider("shift", 0, 0, MOST_SHIFT, 1),
    )


def _balanced_accuracies(X: Array, y: Array, most: int) -> Array:
    """For 0 to `most` examples of each class, on the unused rows, in several random choices."""
    if X.shape[1] > len(X):  # fewer columns with the same products give the same logits
        values, vectors = np.linalg.eigh(X @ X.T)
        X = vectors * np.sqrt(values.clip(min=0))
    rng, model = np.random.default_rng(0), LogisticRegression()
    results = np.full((most + 1, CHOICES), 0.5)  # with no examples, every answer is the same
    for choice in range(CHOICES):
        classes = [rng.permutation(np.flatnonzero(y == label)) for label in (0, 1)]
        for count in range(1, most + 1):
            used = np.concatenate([rows[:count] for rows in classes])
            mean = X[used].mean(axis=0)
            few = X[used] - mean
            w, b = descend(model, few, y[used], model.safe_rate(few), epochs=50).parameters
            is_right = (X @ w + (b - mean @ w) >= 0) == y
            results[count, choice] = np.mean([is_right[rows[count:]].mean() for rows in classes])
    return results


def examples_lab(features: Mapping[str, ArrayLike], labels: ArrayLike) -> Lab:
    """Train logistic regression on a few examples of each class, for each named matrix."""
    if not isinstance(features, Mapping) or not features:
        raise InputError('Give each matrix of features a name, as in {"pixels": X}.')
    y = as_vector(labels, "labels")
    matrices = {name: as_labelled(X, y)[0] for name, X in features.items()}
    most = int(min(MOST_EXAMPLES, y.sum() // 2, (1 - y).sum() // 2))
    if most < 1:
        raise InputError("The lab needs at least two examples of each class.")
    results = {name: _balanced_accuracies(X, y, most) for name, X in matrices.items()}

    def draw() -> Scene:
        figure = new_figure(WIDTH, 320)
        axes = figure.subplots()
        lowest = min(0.45, *(each.min() - 0.02 for each in results.values()))
        axes.set(xlim=(-0.5, most + 0.5), ylim=(lowest, 1.02), ylabel="balanced accuracy")
        axes.set(xlabel="examples of each class", title="Dots: each random choice. Lines: the mean")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        drawn = {
            name: (moving_line(axes, colour, ls=dashes, label=name), moving_dots(axes, colour, 6))
            for name, (colour, dashes) in zip(results, cycle(CURVE_LOOKS), strict=False)
        }
        axes.axhline(0.5, color=GREY, linewidth=1, linestyle=":", label="guessing")
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

        def move(examples: int) -> Status:
            for name, (line, place) in drawn.items():
                line.set_data(range(examples + 1), results[name][: examples + 1].mean(axis=1))
                place(np.full(CHOICES, examples), results[name][examples])
            means = [f"{name}: {each[examples].mean():.0%}" for name, each in results.items()]
            return Status(f"Balanced accuracy from {examples} of each class.", ", ".join(means))

        return Scene(figure, move)

    return Lab(
        "Lab: the balanced accuracy on unused images, by the number of training examples.",
        draw,
        examples=Slider("examples", 0, 0, most, 1),
    )
