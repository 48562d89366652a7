"""The path that a learner's own gradient leads to, dashed beside the true one (lesson 03)."""

from collections.abc import Callable
from functools import lru_cache, partial
from textwrap import shorten
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.errors import InputError, describe
from helpers.guard import guarded
from helpers.labs.scene import moving_line
from helpers.labs.training import MovePanels
from helpers.labs.verdict import Experiment
from helpers.models.descent import descend
from helpers.models.inputs import Array
from helpers.models.model import Parameters
from helpers.models.simple_linear import SimpleLinear
from helpers.plots.canvas import INK


class Line(SimpleLinear):
    """A line that starts where it is told to, and may follow another gradient."""

    def __init__(self, start: Parameters, gradient: Callable[..., Any] | None = None) -> None:
        super().__init__()
        self.first, self.own_gradient = start, gradient

    def start(self, x: Array, y: Array) -> Parameters:
        return self.first

    def loss_gradient(self, x: Array, y: Array, y_pred: Array, w: float, b: float) -> Parameters:
        if not self.own_gradient:
            return super().loss_gradient(x, y, y_pred, w, b)
        answer = self.own_gradient(x.copy(), y.copy(), w, b)
        parts = list(answer) if np.iterable(answer) else [answer]
        if any(part is None or part is ... for part in parts):
            raise NotImplementedError
        if [np.size(part) for part in parts] != [1, 1]:
            raise InputError("It must return two numbers, dw and db.")
        return [float(np.ravel(part)[0]) for part in parts]


def draw_own_gradient(
    axes: list[Axes], gradient: Callable[..., Any], true: Experiment
) -> MovePanels:
    """`axes` holds the fit, the contours and the loss."""
    fit, trail, curve = lines = [moving_line(each, INK, linestyle="--", zorder=3) for each in axes]
    trail.set(marker="s", markevery=[-1], markersize=5)
    ends = np.array(axes[0].get_xlim())
    model = Line(true.model.start(true.X, true.y), gradient)

    @lru_cache(1)
    def train(rate: float) -> Any:
        run = partial(descend, model, true.X, true.y, rate, true.epochs, keep_path=True)
        return guarded(run, grace=0.05)

    def compare(run: Any, true_path: Array) -> str:
        path, losses = np.array(run.path[: len(true_path)]), run.losses[: len(true_path)]
        w, b = path[-1]
        fit.set_data(ends, w * ends + b)
        trail.set_data(path.T)
        curve.set_data(np.arange(len(losses)), losses)
        travelled = np.maximum.accumulate(np.abs(true_path - true_path[0]))
        allowed = 1e-4 * travelled + 1e-7 * travelled.max(axis=1, keepdims=True)
        if path.shape == true_path.shape and (np.abs(path - true_path) <= allowed).all():
            return "Your gradient (dashed) follows the true path."
        return (
            f"Your gradient (dashed) differs from the true run: at epoch {len(losses) - 1} "
            f"it has loss {losses[-1]:.4g}, w = {w:.4g}, b = {b:.4g}."
        )

    def move(true_path: list[Parameters], rate: float) -> str:
        for line in lines:
            line.set_data([np.nan], [np.nan])
        if not np.ptp(true_path, axis=0).any():
            return "Nothing has moved yet, so your gradient cannot be compared."
        outcome = train(rate)
        if isinstance(outcome.error, NotImplementedError):
            return "Your gradient is not finished yet. Write it, then run this cell again."
        if outcome.error:
            return f"Your gradient failed. {describe(outcome.error)}"
        said = compare(outcome.value, np.array(true_path))
        if printed := outcome.printed.strip():
            return f"{said} The first line that it printed: {shorten(printed.splitlines()[0], 80)}"
        return said

    return move
