"""How a table's model did on held-out rows."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from numpy.typing import NDArray

from helpers.models.inputs import Array
from helpers.plots.canvas import BLUE, INK, new_figure, plot
from helpers.plots.panels import draw_agreement, draw_points, padded, some

MAX_LABELS = 12


def fitted(text: object, width: int, lines: int = 1) -> str:
    """Text that is too long loses its middle, as names often differ at their ends."""
    text, room = str(text), width * lines
    if len(text) > room:
        text = f"{text[: room // 2 - 1]}…{text[-room // 2 + 1 :]}"
    return textwrap.fill(text, width)


@plot
def held_out_numbers(y_pred: Array, y: Array, name: str) -> tuple[Figure, str]:
    """True against predicted values."""
    figure = new_figure(540, 380)
    axes = figure.subplots()
    shown = some(len(y), 5000)
    draw_points(axes, y_pred[shown], y[shown])
    draw_agreement(axes, y, "")
    axes.set(xlim=padded(np.append(y, y_pred)), title=fitted(name, 44, 2))
    axes.set(xlabel="predicted while held out", ylabel="true value")
    axes.locator_params("x", nbins=5)
    return figure, f"True against predicted {name}, around the diagonal where the two are equal."


@plot
def held_out_classes(predicted: NDArray[Any], y: NDArray[Any], name: str) -> tuple[Figure, str]:
    """The confusion matrix: how many rows of each class were given each answer."""
    classes, truth = np.unique(y, return_inverse=True)
    k = len(classes)
    counts = np.bincount(k * truth + np.searchsorted(classes, predicted), minlength=k * k)
    counts = counts.reshape(k, k)
    shares = counts / counts.sum(axis=1, keepdims=True)
    figure = new_figure(560, 230 + 30 * min(k, MAX_LABELS))
    axes = figure.subplots()
    blues = LinearSegmentedColormap.from_list("", ["white", BLUE])
    axes.imshow(shares, cmap=blues, vmin=0, vmax=1, aspect="auto")
    axes.set(xlabel="predicted while held out", ylabel="true class", title=fitted(name, 36, 2))
    if k <= MAX_LABELS:
        labels = [fitted(f"{c:g}" if isinstance(c, float) else c, 14, 2) for c in classes]
        is_crowded = k * min(14, max(map(len, labels))) > 45
        axes.set_xticks(range(k), labels, rotation=90 * is_crowded)
        axes.set_yticks(range(k), labels)
        for (i, j), count in np.ndenumerate(counts):
            colour = "white" if shares[i, j] > 0.7 else INK
            axes.text(j, i, f"{count:,}", color=colour, ha="center", va="center", size=13 - k // 3)
    return figure, f"True against predicted {name}: {np.trace(counts)} of {len(y)} rows are right."
