"""Graphs of functions and of histories."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from helpers.models.curvature import hessian
from helpers.models.inputs import Array
from helpers.models.least_squares import least_squares
from helpers.plots.canvas import BLUE, INK, RED, log_ticks, new_figure, plot
from helpers.plots.panels import draw_curves, draw_loss_map


def _ends(named: dict[str, Array]) -> str:
    """Each curve in words, for readers who cannot see it."""
    sentences = []
    for name, values in named.items():
        v = np.asarray(values, float)
        ends = f"starts at {v[0]:.3g}, is {v[len(v) // 2]:.3g} halfway, and ends at {v[-1]:.3g}"
        changes = np.diff(v)
        turns = np.count_nonzero(np.diff(np.sign(changes[np.abs(changes) > np.ptp(v) / 100])))
        sentences.append(f"{name}: {ends}.")
        if turns > 2:
            sentences.append("It rises and falls again and again.")
    return " ".join(sentences)


@plot
def curves(
    x: ArrayLike, named: dict[str, Array], xlabel: str, ylabel: str, log: bool = False
) -> tuple[Figure, str]:
    """Several curves on one pair of axes."""
    figure = new_figure(680, 300)
    axes = figure.subplots()
    draw_curves(axes, x, named)
    axes.set(xlabel=xlabel, ylabel=ylabel)
    axes.xaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10]))
    if log:
        axes.set(yscale="log", ylabel=f"{ylabel} (log scale)")
        log_ticks(axes.yaxis)
    return figure, f"A graph of {ylabel} against {xlabel}. {_ends(named)}"


@plot
def side_by_side(
    x: ArrayLike, named: dict[str, Array], xlabel: str, same_scale: bool = False
) -> tuple[Figure, str]:
    """Each curve on its own axes."""
    figure = new_figure(min(840, 400 * len(named)), 250)
    row = figure.subplots(1, len(named), squeeze=False, sharey=same_scale)[0]
    for axes, (name, values) in zip(row, named.items(), strict=True):
        axes.plot(x, values, color=BLUE)
        axes.set(xlabel=xlabel, ylabel=name)
        axes.grid(linewidth=0.4)
        if same_scale:
            axes.plot(0, 0, "+", color=INK, markersize=12)
    return figure, f"{len(named)} graphs against {xlabel}. {_ends(named)}"


@plot
def tangents(
    f: Callable[[float], float], slope: Callable[[float], float], places: Sequence[float]
) -> tuple[Figure, str]:
    """A curve, with its tangent and the way downhill at each place."""
    figure = new_figure(620, 320)
    axes = figure.subplots()
    reach = np.ptp(places) / 6
    grid = np.linspace(min(places) - 2 * reach, max(places) + 2 * reach, 200)
    axes.plot(grid, [f(w) for w in grid], color=BLUE)
    axes.set(xlabel="weight w", ylabel="loss")
    for w in places:
        near, downhill = np.array([-reach, 0, reach]), -np.sign(slope(w))
        axes.plot(w + near, f(w) + slope(w) * near, "o-", color=RED, markevery=[1])
        arrow = {"arrowstyle": "->", "color": INK, "linewidth": 1.5}
        axes.annotate(
            "",
            (w - 1.5 * reach * slope(w) / max(abs(slope(each)) for each in places), f(w)),
            (w, f(w)),
            arrowprops=arrow,
        )
        for label, way, up in (("step", downhill, 6), (f"slope {slope(w):+g}", -downhill, -16)):
            side, colour = "left" if way > 0 else "right", INK if up > 0 else RED
            axes.annotate(
                label, (w, f(w)), (way * 14, up), textcoords="offset points", ha=side, color=colour
            )
    slopes = ", ".join(f"{slope(w):+g} at w = {w:g}" for w in places)
    return figure, f"A parabola with tangents of slope {slopes}. Arrows point to the bottom."


@plot
def downhill(x: Array, y: Array) -> tuple[Figure, str]:
    """The steps of descent from places on a circle around the bottom of the valley."""
    figure = new_figure(500, 440)
    axes = figure.subplots()
    draw_loss_map(axes, x, y)
    bottom, H = np.append(*least_squares(x[:, None], y)), hessian(x)
    (_, steep), directions = np.linalg.eigh(H)
    along, across = directions.T
    radius = np.ptp(axes.get_xlim()) / 3
    for k, angle in enumerate(np.linspace(0, 2 * np.pi, 24, endpoint=False)):
        delta = radius * (np.cos(angle) * along + np.sin(angle) * across)
        step, colour = -0.6 / steep * H @ delta, INK if k % 6 else RED
        axes.plot(*bottom + delta, "o", color=colour, markersize=3)
        sizes: dict[str, Any] = {"scale": 1, "width": 0.005 if k % 6 else 0.008, "minshaft": 0.5}
        axes.quiver(*bottom + delta, *step, color=colour, angles="xy", scale_units="xy", **sizes)
    for name, direction in {"along": along, "across": across}.items():
        axes.axline(
            tuple(bottom), tuple(bottom + direction), color=RED, linewidth=0.7, linestyle=":"
        )
        w, b = bottom + 1.3 * radius * direction * np.sign(direction[1])
        axes.text(w, b, name, color=RED, weight="bold", ha="center", backgroundcolor="white")
    axes.set(xlim=bottom[0] + radius * np.array([-1.35, 1.35]))
    axes.set(ylim=bottom[1] + radius * np.array([-1.35, 1.35]))
    return figure, (
        "Contours of a diagonal valley, with downhill arrows from a circle around its bottom. Only "
        "four point at the bottom: two long ones across the valley, and two short ones along it."
    )


@plot
def valley(x: Array, y: Array, start: tuple[float, float], along: Array) -> tuple[Figure, str]:
    """The way from the bottom of the valley to `start`, split into along and across."""
    figure = new_figure(460, 400)
    axes = figure.subplots()
    draw_loss_map(axes, x, y, start)
    bottom = np.append(*least_squares(x[:, None], y))
    corner = bottom + along * ((start - bottom) @ along)
    arrows = {
        "δ": (bottom, start, INK, (4, -16)),
        "along": (bottom, corner, RED, (6, 8)),
        "across": (corner, start, RED, (-52, 4)),
    }
    for name, (tail, tip, colour, offset) in arrows.items():
        axes.annotate("", tip, tail, arrowprops={"arrowstyle": "->", "color": colour, "lw": 2})
        middle = np.add(tail, tip) / 2
        axes.annotate(name, middle, offset, textcoords="offset points", color=colour, weight="bold")
    return figure, (
        "Contours of a diagonal valley. An arrow δ from its bottom to a position is split into "
        "two arrows at right angles: one along the valley, and one across it."
    )


@plot
def surfaces(
    ws: Array, bs: Array, named: dict[str, Callable[[float, float], float]]
) -> tuple[Figure, str]:
    """Each function of (w, b) as a landscape."""
    figure = new_figure(840, 360)
    for place, (name, f) in enumerate(named.items(), start=1):
        axes = figure.add_subplot(1, len(named), place, projection="3d")
        heights = np.array([[f(w, b) for w in ws] for b in bs])
        axes.plot_surface(*np.meshgrid(ws, bs), heights, cmap="cividis", rcount=30, ccount=30)
        axes.set_title(name)
        axes.set_xlabel("weight w", labelpad=10)
        axes.set_ylabel("bias b", labelpad=10)
        axes.set_zlabel("loss", labelpad=12)
        axes.locator_params(nbins=4)
        axes.view_init(22, -65)
        axes.set_box_aspect(None, zoom=0.92)
    return figure, f"Surfaces of the loss over w and b: {' beside '.join(named)}."
