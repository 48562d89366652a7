"""Figures of hidden layers and convolutions (lessons 09 and 10)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from helpers.models.inputs import Array, as_finite
from helpers.plots.canvas import BLUE, GREY, INK, ORANGE, new_figure, plot
from helpers.plots.panels import FOR_AND_AGAINST


def draw_map(axes: Axes, values: NDArray[Any], title: str = "", **colours: Any) -> Any:
    axes.set(xticks=[], yticks=[])
    axes.set_title(title, size=12)
    axes.spines[:].set(visible=True, color=GREY, linewidth=0.5)
    return axes.imshow(values, interpolation="none", **colours)


def signed(reach: float) -> dict[str, Any]:
    """Red for positive numbers, white for zero, and blue for negative ones."""
    return {"cmap": FOR_AND_AGAINST, "vmin": -(reach or 1), "vmax": reach or 1}


def feature_map(image: Array, weights: Array) -> Array:
    """The convolution of lesson 10, with no loop."""
    return np.einsum("ijkl,kl", sliding_window_view(image, weights.shape), weights)


@plot
def layers(inputs: int, hidden: int) -> tuple[Figure, str]:
    """A network with one hidden layer."""
    figure = new_figure(640, 290)
    axes = figure.add_subplot(xlim=(-0.4, 2.4), ylim=(-0.22, 1.15))
    axes.axis("off")
    heights = [(np.arange(count)[::-1] + 0.5) / count for count in (inputs, hidden, 1)]
    for x, text in enumerate(("weights U\nbiases d", "weights w\nbias b")):
        for start in heights[x]:
            for end in heights[x + 1]:
                axes.plot([x, x + 1], [start, end], color=GREY, linewidth=1)
        axes.text(x + 0.5, -0.1, text, ha="center", va="center")
    columns = [("input layer", "x", GREY), ("hidden layer", "a", BLUE), ("output", "p", ORANGE)]
    for x, (title, letter, colour) in enumerate(columns):
        axes.text(x, 1.07, title, ha="center", weight="bold")
        for k, y in enumerate(heights[x]):
            axes.plot(x, y, "o", markersize=38, color=colour, markerfacecolor="white", mew=2)
            number = "".join("₀₁₂₃₄₅₆₇₈₉"[int(digit)] for digit in str(k + 1)) if x < 2 else ""
            axes.text(x, y, letter + number, ha="center", va="center", size=15)
    return figure, (
        f"A network: {inputs} inputs are each joined to {hidden} hidden units, and those are each "
        "joined to one output neuron."
    )


@plot
def sliding(image: ArrayLike, weights: ArrayLike, row: int, column: int) -> tuple[Figure, str]:
    """A small image, a filter and their convolution as numbers, with one place framed."""
    image, weights = as_finite(image, "image"), as_finite(weights, "weights")
    result = feature_map(image, weights)
    named = {"the image": image, "the filter": weights, "the feature map": result}
    figure = new_figure(720, 230)
    panels = figure.subplots(1, 3, width_ratios=[each.shape[1] for each in named.values()])
    for axes, (title, values) in zip(panels, named.items(), strict=True):
        draw_map(axes, values, title, **signed(2 * np.abs(values).max()))
        for (i, j), value in np.ndenumerate(values):
            axes.text(j, i, f"{value:g}", ha="center", va="center", size=15)
    panels[0].images[0].set(cmap="gray", clim=(image.min() - 1.2 * np.ptp(image), image.max()))
    for axes, size in ((panels[0], weights.shape[::-1]), (panels[2], (1, 1))):
        corner = (column - 0.5, row - 0.5)
        axes.add_patch(Rectangle(corner, *size, fill=False, color=INK, lw=3, clip_on=False))
    return figure, (
        f"An image, a filter and their feature map, as numbers. The filter at row {row} and "
        f"column {column} gives {result[row, column]:g}."
    )


@plot
def maps(image: NDArray[Any], named: dict[str, ArrayLike]) -> tuple[Figure, str]:
    """An image beside some of its feature maps."""
    arrays = {name: as_finite(values, name) for name, values in named.items()}
    figure = new_figure(230 * (1 + len(named)) + 70, 250)
    first, *others = figure.subplots(1, 1 + len(named))
    draw_map(first, image, "the image", cmap="gray")
    reach = max(np.abs(values).max() for values in arrays.values())
    for axes, (name, values) in zip(others, arrays.items(), strict=True):
        drawn = draw_map(axes, values, name, **signed(reach))
    figure.colorbar(drawn, ax=others, shrink=0.8, label="weighted sum")
    return figure, f"An image, and its feature maps in red and blue: {', '.join(named)}."


@plot
def filters(weights: NDArray[Any]) -> tuple[Figure, str]:
    """Filters of shape (count, rows, columns, 3) as tiny pictures. Grey is a weight of zero."""
    rows = -(-len(weights) // 8)
    figure = new_figure(680, 85 * rows)
    for place, each in enumerate(weights, start=1):
        draw_map(figure.add_subplot(rows, 8, place), 0.5 + 0.5 * each / (np.abs(each).max() or 1))
    return figure, f"{len(weights)} filters, each drawn as a tiny coloured picture."


@plot
def stages(image: NDArray[Any], stacks: Sequence[NDArray[Any]]) -> tuple[Figure, str]:
    """For each stack of feature maps, a row with the six that vary most."""
    figure = new_figure(840, 105 * len(stacks))
    grid = figure.add_gridspec(len(stacks), 8, width_ratios=(1.3, 1.1, *[1] * 6))
    draw_map(figure.add_subplot(grid[:2, 0]), image, "the image")
    for row, stack in enumerate(stacks):
        height, width, count = stack.shape
        label = figure.add_subplot(grid[row, 1])
        label.text(1, 0.5, f"{count} maps\nof {height}×{width}", ha="right", va="center")
        label.axis("off")
        for place, k in enumerate(np.argsort(-stack.std(axis=(0, 1)))[:6], start=2):
            draw_map(figure.add_subplot(grid[row, place]), stack[:, :, k], cmap="cividis")
    sizes = ", ".join(f"{each.shape[2]} of {each.shape[0]}×{each.shape[1]}" for each in stacks)
    return figure, f"An image, and its feature maps from shallow to deep: {sizes}."
