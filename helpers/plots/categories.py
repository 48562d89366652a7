"""Figures of examples that belong to classes (lessons 06, 08 and 09)."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from helpers.models.inputs import Array, as_classes, as_examples, require_two_features
from helpers.models.named_columns import column_names
from helpers.plots.canvas import BLUE, INK, ORANGE, new_figure, plot
from helpers.plots.panels import CLASS_LOOKS, FEATURE_NAMES, draw_lines, draw_markers, some


def draw_groups(axes: Axes, X: Array, labels: ArrayLike, names: Sequence[str]) -> None:
    """Some examples of each class, for labels of any kind."""
    classes, positions = as_classes(labels)
    shown = {}
    for k, label in enumerate(classes):
        rows, name = X[positions == k], label if isinstance(label, str) else f"y = {int(label)}"
        shown[f" {name}"] = rows[some(len(rows))]  # a legend hides a name that starts with _
    draw_markers(axes, X, shown, names, 4)


def grid_over(axes: Axes, side: int) -> Array:
    """Points that cover the axes, with the shape (side, side, 2)."""
    ticks = [np.linspace(*ends, side) for ends in (axes.get_xlim(), axes.get_ylim())]
    return np.stack(np.meshgrid(*ticks), axis=-1)


def leads(T: Array) -> list[Array]:
    """For each class, how far its logit or probability is above the best of the others."""
    return [T[..., k] - np.delete(T, k, axis=-1).max(axis=-1) for k in range(T.shape[-1])]


@plot
def groups(
    x: ArrayLike,
    y: ArrayLike,
    labels: ArrayLike,
    names: Sequence[str] = ("x", "y"),
    lines: dict[str, tuple[float, float]] | None = None,
) -> tuple[Figure, str]:
    """A scatter plot, coloured by label. `lines` gives a (w, b) for each line to draw over it."""
    X, positions = as_examples(np.column_stack((x, y)), as_classes(labels)[1])
    figure = new_figure(700, 340)
    axes = figure.subplots()
    draw_groups(axes, X, labels, names)
    draw_lines(axes, X[:, 0], lines or {})
    return figure, f"A scatter plot of {names[1]} by {names[0]}, in {positions.max() + 1:g} groups."


@plot
def regions(
    model: Any, X: ArrayLike, labels: ArrayLike, names: Sequence[str] = FEATURE_NAMES
) -> tuple[Figure, str]:
    """Examples with two features, over the regions in which a model gives each answer."""
    classes, positions = as_classes(labels)
    columns, (X, _) = column_names(X), as_examples(X, positions)
    require_two_features(X)
    figure = new_figure(560, 360)
    axes = figure.subplots()
    draw_groups(axes, X, labels, names)
    grid = grid_over(axes, 150)
    rows = grid.reshape(-1, 2)
    by_name = getattr(model, "feature_names", None)
    P = model.predict_proba(
        dict(zip(columns, rows.T, strict=True)) if columns and by_name else rows
    )
    P = P.reshape(150, 150, -1)
    P = np.dstack((1 - P, P)) if P.shape[2] == 1 else P
    for lead, (colour, _) in zip(leads(P), cycle(CLASS_LOOKS), strict=False):
        axes.contourf(*grid.T, lead.T, [0, 2], colors=[colour], alpha=0.15)
        axes.contour(*grid.T, lead.T, [0], colors=[INK], linewidths=1.2)
    return figure, f"{len(X)} points of {len(classes)} classes, over the model's regions."


@plot
def folds(fold_of_each_row: ArrayLike) -> tuple[Figure, str]:
    """Which rows each training of a cross-validation holds out."""
    names, positions = as_classes(fold_of_each_row)
    figure = new_figure(760, 90 + 22 * len(names))
    axes = figure.subplots()
    is_held = positions == np.arange(len(names))[:, None]
    axes.pcolormesh(
        range(len(positions)),
        range(len(names)),
        is_held,
        cmap=ListedColormap([(BLUE, 0.25), (ORANGE, 1)]),
        edgecolor="white",
    )
    axes.set(title="Blue rows train, and orange rows are held out", xlabel="row of the table")
    axes.set_yticks(range(len(names)), [f"fold {name}" for name in names])
    axes.invert_yaxis()
    return figure, f"{len(names)} trainings, each of which holds out a different set of rows."
