"""What the learning-rate labs share: the controls, the ruler and the loss curve."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.labs.controls import Control, Slider, versions
from helpers.labs.lab import Lab
from helpers.labs.scene import WIDTH, Scene, Status, moving_axis, moving_line
from helpers.labs.verdict import Experiment, verdict
from helpers.models.inputs import Array, require_rate
from helpers.models.model import Parameters
from helpers.plots.canvas import BLUE, GREY, INK, RED, log_ticks, new_figure
from helpers.plots.words import plain

RULER = 0.29, 0.96  # where the ruler and its slider begin and end, as shares of the width

# Moves a lab's own panels, given the parameters of each epoch so far and the rate.
# It returns one or more sentences about them.
MovePanels = Callable[[list[Parameters], float], str]


def learning_rate_lab(
    title: str,
    experiment: Callable[..., Experiment],
    panels: Callable[..., MovePanels],
    *,
    columns: int,
    reach: float,
    learning_rate: float | None,
    show_limit: bool = True,
    **controls: Control,
) -> Lab:
    """A lab with a learning rate, an epoch, and any other `controls`.

    `experiment` is given the values of those controls. `panels` is given a list of `columns`
    axes, whose last holds the loss, and the values of the controls that redraw. The rate's slider
    runs from far below the smallest limit to `reach` times the largest.
    """
    require_rate(learning_rate)
    experiment = cache(experiment)
    opening = {name: control.value for name, control in controls.items()}
    first = experiment(**opening)
    limits = [2 * experiment(**opening | version).safe_rate for version in versions(controls)]
    rate = float(learning_rate or f"{first.safe_rate / 2:.1g}")
    low = 10.0 ** math.floor(math.log10(min(min(limits) / 200, rate)))
    high = 10.0 ** (math.ceil(10 * math.log10(max(max(limits) * reach, rate))) / 10)

    def draw(**version: Any) -> Scene:
        figure, usual = new_figure(WIDTH, 350), experiment(**opening | version)
        figure.set_layout_engine("constrained", rect=(0, 0, 1, 0.84))
        axes = list(figure.subplots(1, columns))
        move_needle = _ruler(figure, low, high, usual.limit if show_limit else None, usual)
        move_panels = panels(axes, **version)
        move_curve = _loss_panel(axes[-1], usual, rate)

        def move(learning_rate: float, epoch: int, **others: Any) -> Status:
            chosen = experiment(**opening | version | others)
            run = chosen.run(learning_rate)
            last = len(run.losses) - 1
            epoch = min(epoch, last)
            move_needle(learning_rate)
            remark = move_panels(run.path[: epoch + 1], learning_rate)
            move_curve(run.losses, epoch)
            headline, why = verdict(chosen, learning_rate, show_limit)
            now = f"At epoch {epoch}: loss {plain(run.losses[epoch], 4)}."
            if run.overflowed and epoch == last:
                now = f"Stopped by overflow after epoch {epoch}: loss {run.losses[epoch]:.4g}."
            return Status(headline, f"{why}\n{now} {remark}", last)

        return Scene(figure, move)

    step = 0.01 if high / low < 1e5 else 0.02
    return Lab(
        title,
        draw,
        learning_rate=Slider("learning rate", rate, low, high, step, log=True, ruler=RULER),
        epoch=Slider("epoch", first.epochs, 0, first.epochs, 1, play=True),
        **controls,
    )


def _ruler(
    figure: Figure, low: float, high: float, limit: float | None, experiment: Experiment
) -> Callable[[float], None]:
    axes = figure.add_axes((RULER[0], 0.925, RULER[1] - RULER[0], 0.065))
    axes.set(xscale="log", xlim=(low, high), ylim=(0, 1), yticks=[], facecolor=(GREY, 0.15))
    axes.spines["left"].set_visible(False)
    log_ticks(axes.xaxis)
    name = "learning rate (log scale)"
    if limit:
        axes.axvspan(low, limit, color=BLUE, alpha=0.12, linewidth=0)
        axes.axvspan(limit, high, color=RED, alpha=0.2, linewidth=0)
        axes.axvline(limit, color=RED)
        beyond = "diverges" if experiment.model.has_constant_curvature else "no guarantee"
        name = f"red: {beyond}\nabove the limit of {plain(limit)}"
    axes.text(-0.04, 1, name, ha="right", va="top", size=12, transform=axes.transAxes)
    needle = moving_line(axes, INK, marker="v", markersize=12, linestyle="none", clip_on=False)

    def move(rate: float) -> None:
        """A typed rate can lie beyond the ruler. The needle then points that way."""
        needle.set_data([min(max(rate, low), high)], [0.5])
        if (marker := "<" if rate < low else ">" if rate > high else "v") != needle.get_marker():
            needle.set_marker(marker)

    return move


def _loss_panel(axes: Axes, experiment: Experiment, rate: float) -> Callable[[Array, int], None]:
    """The axis widens to hold the whole run, and any other curve that a lab draws here."""
    epochs, start = experiment.epochs, experiment.run(rate).losses[0] or 1
    floor = min(experiment.best or start / 100, start) / 2
    zero = 1e-17 * min(start, experiment.constant)  # where to draw 0, which a log scale lacks
    axes.set_title(axes.get_title() or "The loss")
    axes.set(xlabel="epoch", ylabel="loss (log scale)", yscale="log")
    axes.set(xlim=(-epochs / 40, epochs * 1.03), ylim=(floor, start * 3))
    log_ticks(axes.yaxis)
    hold, others = moving_axis(axes), list(axes.lines)
    level = moving_line(axes, GREY, linewidth=1, linestyle=":")
    curve = moving_line(axes, RED, linewidth=1.8, marker="o", markevery=[-1], clip_on=False)

    def move(losses: Array, epoch: int) -> None:
        losses = losses.clip(min=zero)
        for line in others:
            line.set_ydata(np.clip(line.get_ydata(), zero, None))
        hold(np.concatenate([losses, *(line.get_ydata() for line in others)]))
        level.set_data([0, epochs], [losses[0]] * 2)
        curve.set_data(np.arange(epoch + 1), losses[: epoch + 1])

    return move
