"""Gradient descent on the mean squared error (lessons 02, 03 and 06)."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.errors import InputError, describe
from helpers.labs.lab import Lab
from helpers.labs.scene import moving_dots, moving_line, segments
from helpers.labs.training import Experiment, learning_rate_lab
from helpers.models.descent import descend
from helpers.models.inputs import Array, as_examples, as_finite, as_points
from helpers.models.linear import LinearRegression
from helpers.models.metrics import mse
from helpers.models.model import Model, Parameters
from helpers.models.simple_linear import START, SimpleLinear
from helpers.models.standardising import standardise
from helpers.plots.canvas import BLUE, INK, RED
from helpers.plots.panels import draw_agreement, draw_loss_map, draw_points, some


class Line(SimpleLinear):
    """A line that starts where it is told to, and may follow another gradient."""

    def __init__(self, start: ArrayLike, gradient: Callable[..., Any] | None = None) -> None:
        super().__init__()
        self.first, self.other_gradient = np.array(start, dtype=float).tolist(), gradient

    def start(self, x: Array, y: Array) -> Parameters:
        return self.first

    def loss_gradient(self, x: Array, y: Array, y_pred: Array, w: float, b: float) -> Parameters:
        if self.other_gradient:
            return self.other_gradient(x, y, w, b)
        return super().loss_gradient(x, y, y_pred, w, b)


def _experiment(model: Model, X: Array, y: Array) -> Experiment:
    return Experiment(model, X, y, float(model.solve(X, y).losses[-1]))


def descent_lab(
    x: ArrayLike,
    y: ArrayLike,
    learning_rate: float | None = None,
    *,
    start: ArrayLike = START,
    centring: bool = False,
    gradient: Callable[..., Any] | None = None,
) -> Lab:
    """Fit a line from `start`, a (w, b).

    `centring` adds that switch. `gradient` adds the path that your own function leads to.
    """
    x, y = as_points(x, y)
    if as_finite(start, "start").shape != (2,):
        raise InputError(f"start must be a weight and a bias, such as (1, 0), not {start!r}.")
    versions = [x, x - x.mean()] if centring else [x]

    def panels(own: list[Axes], loss_axes: Axes, on: bool) -> Callable[[Array, float], str]:
        x, (fit, contours) = versions[on], own
        draw_points(fit, x, y, "x − mean of x" if on else "x")
        fit.set_title("The fit (pale: earlier epochs)")
        draw_loss_map(contours, x, y, start)
        left, right = ends = np.array(fit.get_xlim())
        earlier = moving_line(fit, RED, linewidth=1, alpha=0.25)
        line = moving_line(fit, RED)
        trail = moving_line(contours, RED, linewidth=1.5, marker="o", markevery=[-1])
        footprints = moving_dots(contours, RED, 4)
        rival = _rival(gradient, x, y, fit, contours, loss_axes) if gradient else None

        def move(path: Array, rate: float) -> str:
            path = np.array(path)
            w, b = path.T
            earlier.set_data(segments(left, w[:20] * left + b[:20], right, w[:20] * right + b[:20]))
            line.set_data(ends, w[-1] * ends + b[-1])
            trail.set_data(w, b)
            footprints(w, b)
            return f"w = {w[-1]:.4g}, b = {b[-1]:.4g}." + (
                f"\n{rival(path, rate)}" if rival else ""
            )

        return move

    return learning_rate_lab(
        "Lab: the fitted line, the path of w and b on the loss contours, and the loss by epoch.",
        [_experiment(Line(start), each, y) for each in versions],
        panels,
        columns=3,
        epochs=60,
        reach=3,
        learning_rate=learning_rate,
        switch="centre x" if centring else None,
    )


def _rival(
    gradient: Callable[..., Any], x: Array, y: Array, fit: Axes, contours: Axes, loss_axes: Axes
) -> Callable[[Array, float], str]:
    """Draws, dashed, where the learner's own gradient leads."""
    lines = [
        moving_line(axes, INK, linestyle="--", zorder=3) for axes in (fit, contours, loss_axes)
    ]
    lines[1].set(marker="s", markevery=[-1], markersize=5)
    ends = np.array(fit.get_xlim())

    def guarded(x: Array, y: Array, w: float, b: float) -> Array:
        answer = gradient(x.copy(), y.copy(), w, b)
        if answer is None or answer is ...:
            raise NotImplementedError
        if not np.iterable(answer) or [np.size(part) for part in answer] != [1, 1]:
            raise ValueError("it must return two numbers, dw and db")
        return np.array([np.ravel(part)[0] for part in answer], dtype=float)

    def move(true_path: Array, rate: float) -> str:
        for line in lines:
            line.set_data([np.nan], [np.nan])
        try:
            run = descend(
                Line(true_path[0], guarded), x, y, rate, len(true_path) - 1, keep_path=True
            )
        except NotImplementedError:
            return "Your gradient returns nothing yet. Write it, then run this cell again."
        except Exception as error:
            return f"Your gradient failed. {describe(error)}"
        w, b = run.parameters
        path: Array = np.array(run.path)
        lines[0].set_data(ends, w * ends + b)
        lines[1].set_data(path.T)
        lines[2].set_data(np.arange(len(run.losses)), run.losses)
        if path.shape == true_path.shape and np.allclose(path, true_path, atol=1e-5):
            return "Your gradient (dashed) follows the true path."
        return (
            f"Your gradient (dashed) differs from the true run: at epoch {len(run.losses) - 1} "
            f"it has loss {run.losses[-1]:.4g}, w = {w:.4g}, b = {b:.4g}."
        )

    return move


def scaling_lab(X: ArrayLike, y: ArrayLike, learning_rate: float | None = None) -> Lab:
    """Fit several features, in their raw units or standardised."""
    X, y = as_examples(X, y)
    if (constant := np.ptp(X, axis=0) == 0).any():
        raise InputError(f"Column {constant.argmax()} of X is constant. Leave it out.")
    versions, model = [X, standardise(X)[0]], LinearRegression()
    experiments = [_experiment(model, each, y) for each in versions]
    shown = some(len(y))

    def panels(own: list[Axes], _: Axes, on: bool) -> Callable[[Array, float], str]:
        draw_agreement(own[0], y, "target")
        own[0].set_title("The fit")
        low, high = own[0].get_xlim()
        place = moving_dots(own[0], BLUE, 5)

        def move(path: Array, _: float) -> str:
            y_pred = model.scores(versions[on], *path[-1])
            place(y_pred[shown].clip(low, high), y[shown])  # wild predictions pile up at the edge
            miss, best = np.sqrt([mse(y_pred, y), experiments[on].good])
            return f"typical miss {miss:.4g}. The best possible is {best:.4g}."

        return move

    return learning_rate_lab(
        "Lab: true against predicted values, and the loss by epoch.",
        experiments,
        panels,
        columns=2,
        epochs=200,
        reach=3,
        learning_rate=learning_rate,
        switch="standardise",
    )
