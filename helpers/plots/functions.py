"""Graphs of functions and of histories."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from helpers.inputs import Array
from helpers.plots.canvas import BLUE, INK, RED, log_ticks, new_figure, plot
from helpers.plots.panels import draw_curves


def _ends(named: dict[str, Array]) -> str:
    return " ".join(f"{name}: from {v[0]:.3g} to {v[-1]:.3g}." for name, v in named.items())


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
def side_by_side(x: ArrayLike, named: dict[str, Array], xlabel: str) -> tuple[Figure, str]:
    """Each curve on its own axes."""
    figure = new_figure(min(840, 400 * len(named)), 250)
    row = figure.subplots(1, len(named), squeeze=False)[0]
    for axes, (name, values) in zip(row, named.items(), strict=True):
        axes.plot(x, values, color=BLUE)
        axes.set(xlabel=xlabel, ylabel=name)
        axes.grid(linewidth=0.4)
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
        axes.annotate("", (w + downhill * reach * 1.4, f(w)), (w, f(w)), arrowprops=arrow)
        label, side = f"slope {slope(w):+g}", "left" if downhill > 0 else "right"
        axes.annotate(label, (w, f(w)), (downhill * 12, 10), textcoords="offset points", ha=side)
    slopes = ", ".join(f"{slope(w):+g} at w = {w:g}" for w in places)
    return figure, f"A parabola with tangents of slope {slopes}. Arrows point to the bottom."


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
        axes.set(title=name, xlabel="weight w", ylabel="bias b", zlabel="cost")
        axes.locator_params(nbins=4)
        axes.view_init(22, -65)
        axes.set_box_aspect(None, zoom=0.92)
    return figure, f"Surfaces of the cost over w and b: {' beside '.join(named)}."
