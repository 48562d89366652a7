"""What the learning-rate labs share: the controls, the ruler, the loss curve and the verdict."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from helpers.labs.lab import Lab, slider
from helpers.labs.scene import WIDTH, Scene, moving_line
from helpers.models.advice import constant_loss
from helpers.models.descent import descend
from helpers.models.inputs import Array, require_rate
from helpers.models.model import Model, Run
from helpers.plots.canvas import BLUE, GREY, INK, RED, log_ticks, new_figure
from helpers.plots.words import plain


@dataclass(frozen=True)
class Experiment:
    """One version of the data, such as centred or not, ready to be trained on."""

    model: Model
    X: Any
    y: Array
    good: float  # the loss that a good run reaches

    @cached_property
    def limit(self) -> float:
        return 2 * self.model.safe_rate(self.X)

    @cached_property
    def constant(self) -> float:
        return constant_loss(self.model, self.y)

    def run(self, rate: float, epochs: int) -> Run:
        return descend(self.model, self.X, self.y, rate, epochs, keep_path=True)


# Draws a lab's own panels, given them, the loss panel and the switch. It returns the function
# that moves them, given the path so far and the rate. That returns a remark for the sentence.
Panels = Callable[[list[Axes], Axes, bool], Callable[[Any, float], str]]


def verdict(experiment: Experiment, run: Run, rate: float) -> str:
    """What a whole run did, and why."""
    limit, losses = experiment.limit, run.losses
    slack = 0.05 * max(experiment.constant - experiment.good, 0) + 0.001 * experiment.constant
    is_short = losses[-1] > experiment.good + slack + 1e-12 * losses[0]
    if experiment.model.has_constant_curvature:
        factor = rate * 2 / limit - 1
        if abs(factor - 1) < 0.001:
            return "Zigzagging. This is the limit itself: the swings neither grow nor shrink."
        if rate > limit:
            return (
                f"Diverging. The rate is above the limit of {plain(limit)}, so each step leaps the "
                f"valley and lands {factor:.4g} times as far up the other side."
            )
        if factor > 0.01:
            return (
                f"Zigzagging. Each step crosses the valley, but lands only {factor:.3g} times as "
                "far up the other side, so the swings die out."
            )
    elif run.overflowed:
        return (
            f"Diverging. Far above the limit of {plain(limit)}, a step overshot so wildly that the "
            "run was stopped."
        )
    elif losses[-1] > losses[0] * (1 + 1e-9):
        return (
            f"Diverging. Far above the limit of {plain(limit)}, the steps overshoot so badly that "
            "the loss ends higher than it began."
        )
    elif rises := np.count_nonzero(np.diff(losses) > 1e-9):
        return (
            f"Zigzagging. Above the limit of {plain(limit)} a step can overshoot: the loss rose on "
            f"{rises} of the {len(losses) - 1} steps."
        )
    if is_short:
        return (
            "Crawling. Every step goes downhill, but the steps are too short to get near the "
            f"bottom in {len(losses) - 1} epochs."
        )
    if rate > limit:
        return (
            f"Converging. The rate is above the limit of {plain(limit)}, so nothing guarantees it, "
            "but here the loss bends less sharply than the worst case."
        )
    return "Converging. Every step goes downhill, and the steps are long enough to make headway."


def _ruler(axes: Axes, experiment: Experiment, low: float, high: float) -> Callable[[float], None]:
    limit = experiment.limit
    axes.set(xscale="log", xlim=(low / 1.1, high * 1.1), ylim=(0, 1), yticks=[])
    axes.set_ylabel("learning\nrate", rotation=0, ha="right", va="bottom", y=0)
    axes.spines["left"].set_visible(False)
    log_ticks(axes.xaxis)
    axes.axvspan(low / 1.1, limit, color=BLUE, alpha=0.12, linewidth=0)
    axes.axvspan(limit, high * 1.1, color=RED, alpha=0.18, linewidth=0)
    axes.axvline(limit, color=RED)
    beyond = "diverges" if experiment.model.has_constant_curvature else "no guarantee"
    above: dict[str, Any] = {"textcoords": "offset points", "size": 12}
    axes.annotate("sure to descend", (low, 1), (0, 4), **above)
    axes.annotate(f"limit {plain(limit)}", (limit, 1), (0, 4), ha="right", weight="bold", **above)
    axes.annotate(f"→ {beyond}", (limit, 1), (6, 4), **above)
    needle = moving_line(axes, INK, marker="v", markersize=13, linestyle="none")
    return lambda rate: needle.set_data([rate], [0.5])


def _loss_panel(axes: Axes, experiment: Experiment, epochs: int) -> Callable[[Array], None]:
    start = experiment.run(1, 0).losses[0] or 1
    floor = max(min(experiment.good, start), start / 1e6) / 2
    axes.set(title="The loss", xlabel="epoch", ylabel="loss (log scale)", yscale="log")
    axes.set(xlim=(-epochs / 40, epochs * 1.03), ylim=(floor, start * 30))
    log_ticks(axes.yaxis)
    axes.axhline(start, color=GREY, linewidth=1, linestyle=":")
    axes.annotate("start", (epochs, start), (0, 3), textcoords="offset points", ha="right", size=12)
    curve = moving_line(axes, RED, linewidth=1.8, marker="o", markevery=[-1])
    return lambda losses: curve.set_data(np.arange(len(losses)), np.maximum(losses, floor / 10))


def learning_rate_lab(
    title: str,
    experiments: list[Experiment],
    panels: Panels,
    *,
    columns: int,
    epochs: int,
    reach: float,
    learning_rate: float | None,
    switch: str | None = None,
    on: bool = False,
) -> Lab:
    """The slider runs from far below the smallest limit to `reach` times the largest."""
    require_rate(learning_rate)
    limits = [experiment.limit for experiment in experiments]
    rate = learning_rate or float(f"{limits[on] / 4:.1g}")
    low = math.floor(math.log10(min(min(limits) / 200, rate)))
    high = math.ceil(10 * math.log10(max(max(limits) * reach, rate))) / 10

    def build(on: bool) -> Scene:
        experiment, figure = experiments[on], new_figure(WIDTH, 370)
        grid = figure.add_gridspec(2, columns, height_ratios=(1, 13))
        move_needle = _ruler(figure.add_subplot(grid[0, :]), experiment, 10**low, 10**high)
        *own, loss_axes = (figure.add_subplot(grid[1, j]) for j in range(columns))
        move_curve = _loss_panel(loss_axes, experiment, epochs)
        move_panels = panels(own, loss_axes, on)

        def move(learning_rate: float, epoch: int) -> str:
            run = experiment.run(learning_rate, epochs)
            losses = run.losses[: epoch + 1]
            move_needle(learning_rate)
            move_curve(losses)
            remark = move_panels(run.path[: epoch + 1], learning_rate)
            when = "Stopped at epoch" if len(losses) <= epoch else "At epoch"
            now = f"{when} {len(losses) - 1}: loss {plain(losses[-1], 4)}, {remark}"
            return f"{verdict(experiment, run, learning_rate)}\n{now}"

        return Scene(figure, move)

    step = 0.01 if high - low < 5 else 0.02
    controls: dict[str, Any] = {
        "learning_rate": slider("learning rate", rate, low, high, step, widgets.FloatLogSlider),
        "epoch": slider("epoch", epochs, 0, epochs, 1, widgets.IntSlider),
    }
    controls["learning_rate"].readout_format = ".3g"
    controls["learning_rate"].layout.width = "99%"  # a row to itself, for fine control
    if switch:
        controls["switch"] = widgets.Checkbox(on, description=switch, indent=False)
        controls["switch"].layout.width = "auto"
    return Lab(title, build, **controls)
