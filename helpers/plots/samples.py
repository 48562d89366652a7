"""Figures of examples, with or without a model."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from helpers.models.inputs import Array, as_examples, as_labelled, as_points, require_two_features
from helpers.models.metrics import wilson_interval
from helpers.plots.canvas import BLUE, GREY, INK, ORANGE, RED, new_figure, plot
from helpers.plots.panels import (
    draw_agreement,
    draw_classes,
    draw_curves,
    draw_labels,
    draw_lines,
    draw_points,
    padded,
    some,
)


@plot
def points(
    x: Array,
    y: Array,
    lines: dict[str, tuple[float, float]] | None = None,
    names: tuple[str, str] = ("x", "y"),
) -> tuple[Figure, str]:
    """A scatter plot. `lines` gives a (w, b) for each line to draw over it."""
    x, y = as_points(x, y)
    figure = new_figure(680 if lines else 540, 320)
    axes = figure.subplots()
    draw_points(axes, x, y, *names)
    draw_lines(axes, x, lines or {})
    over = [f" A line, {name}: w = {w:.3g}, b = {b:.3g}." for name, (w, b) in (lines or {}).items()]
    return figure, f"A scatter plot of {len(x)} points: {names[1]} by {names[0]}.{''.join(over)}"


@plot
def fits(x: Array, y: Array, grid: Array, named: dict[str, Array]) -> tuple[Figure, str]:
    """A scatter plot, under curves that each have a height for every value in `grid`."""
    x, y = as_points(x, y)
    figure = new_figure(680, 300)
    axes = figure.subplots()
    draw_points(axes, x, y)
    draw_curves(axes, grid, named)
    axes.set(xlim=padded(grid), ylim=padded(y, 0.3))
    return figure, f"A scatter plot of {len(x)} points, under these curves: {', '.join(named)}."


@plot
def bell(noise: Array) -> tuple[Figure, str]:
    """A histogram, under the standard normal curve."""
    figure = new_figure(680, 260)
    axes = figure.subplots()
    axes.hist(noise, 16, range=(-4, 4), color=BLUE, alpha=0.5, rwidth=0.95, label="our draws")
    grid = np.linspace(-4, 4, 200)
    expected = len(noise) * 0.5 * np.exp(-(grid**2) / 2) / np.sqrt(2 * np.pi)
    draw_curves(axes, grid, {"expected": expected})
    axes.set(xlabel="noise", ylabel="number of draws")
    return figure, f"A histogram of {len(noise)} draws, under a bell-shaped curve centred on zero."


@plot
def plane(
    X: Array, y: Array, w: Array, b: float, names: Sequence[str] = ("feature 1", "feature 2", "y")
) -> tuple[Figure, str]:
    """Examples with two features, each joined by a stroke to the plane Xw + b."""
    X, y = as_examples(X, y)
    figure = new_figure(600, 420)
    axes = figure.add_subplot(projection="3d")
    first, second = np.meshgrid(*(np.linspace(x.min(), x.max(), 7) for x in X.T))
    axes.plot_wireframe(first, second, w[0] * first + w[1] * second + b, color=RED, linewidth=1)
    strokes = np.column_stack((y, X @ w + b, np.full(len(y), np.nan))).ravel()
    axes.plot(*X.repeat(3, axis=0).T, strokes, color=GREY, linewidth=0.7)
    axes.plot(*X.T, y, "o", color=BLUE, markersize=4, markeredgewidth=0, alpha=0.8)
    for axis, name in zip((axes.xaxis, axes.yaxis, axes.zaxis), names, strict=True):
        axis.set_label_text(name)
        axis.labelpad = 14
    axes.zaxis.set_rotate_label(False)
    axes.zaxis.label.set_rotation(90)
    axes.tick_params("z", pad=7)
    axes.locator_params(nbins=4)
    axes.view_init(18, -118)
    axes.set_box_aspect((5, 5, 4), zoom=0.97)
    return (
        figure,
        f"{len(y)} points near a tilted plane: {names[2]} by {names[0]} and {names[1]}.",
    )


@plot
def predictions(y_pred: Array, y: Array, name: str = "y") -> tuple[Figure, str]:
    """True against predicted values. This works for any number of features."""
    y_pred, y = as_points(y_pred, y)
    figure = new_figure(540, 360)
    axes = figure.subplots()
    shown = some(len(y), 5000)
    draw_points(axes, y_pred[shown], y[shown])
    draw_agreement(axes, y, name)
    axes.set_xlim(padded(np.append(y, y_pred)))
    return figure, f"True against predicted {name}, around the diagonal where the two are equal."


@plot
def labels(x: Array, y: Array, lines: dict[str, tuple[float, float]]) -> tuple[Figure, str]:
    """Labels of 0 and 1 against one feature, and a (w, b) for each line to draw over them."""
    x, y = as_points(x, y)
    figure = new_figure(680, 300)
    axes = figure.subplots()
    draw_labels(axes, x, y)
    draw_lines(axes, x, lines)
    axes.set_ylim(-0.4, 1.4)
    axes.axhspan(0, 1, color=INK, alpha=0.1, linewidth=0)
    return figure, f"{len(x)} points at heights 0 and 1, crossed by {', '.join(lines)}."


@plot
def classes(X: Array, y: Array, w: Array, b: float) -> tuple[Figure, str]:
    """Two classes in a plane, and the boundary where Xw + b = 0."""
    X, y = as_labelled(X, y)
    require_two_features(X)
    figure = new_figure(520, 340)
    axes = figure.subplots()
    draw_classes(axes, X, y)
    first, second = np.meshgrid(axes.get_xlim(), axes.get_ylim())
    scores = w[0] * first + w[1] * second + b
    axes.contourf(first, second, scores, [0, np.inf], colors=[ORANGE], alpha=0.15)
    axes.contour(first, second, scores, [0], colors=[INK])
    return figure, f"{len(y)} points of two classes, divided by a straight boundary."


@plot
def intervals(counts: dict[str, tuple[int, int]], baseline: float) -> tuple[Figure, str]:
    """For each (right, m), the accuracy and its 95% interval, against a baseline."""
    figure = new_figure(680, 90 + 40 * len(counts))
    axes = figure.subplots()
    for row, (right, m) in enumerate(counts.values()):
        axes.plot(wilson_interval(right, m), [row, row], "|-", color=BLUE, markersize=10)
        axes.plot(right / m, row, "o", color=BLUE)
    axes.axvline(baseline, color=RED, linestyle="--", label="baseline")
    axes.set(xlabel="accuracy, with its 95% interval", ylim=(len(counts) - 0.5, -0.5))
    axes.set_yticks(range(len(counts)), list(counts))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure, f"Intervals for {', '.join(counts)}, against a baseline of {baseline:.0%}."
