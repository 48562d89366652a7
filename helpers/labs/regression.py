"""Gradient descent on the mean squared error (lessons 02, 03 and 06)."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.errors import InputError
from helpers.labs.controls import Switch
from helpers.labs.lab import Lab
from helpers.labs.own_gradient import Line, draw_own_gradient
from helpers.labs.scene import moving_dots, moving_line, segments
from helpers.labs.training import MovePanels, learning_rate_lab
from helpers.labs.verdict import Experiment
from helpers.models.inputs import as_examples, as_finite, as_points
from helpers.models.linear import LinearRegression
from helpers.models.metrics import mse
from helpers.models.model import Parameters
from helpers.models.simple_linear import START
from helpers.models.standardising import standardise
from helpers.plots.canvas import BLUE, RED
from helpers.plots.panels import draw_agreement, draw_loss_map, draw_points, some
from helpers.plots.words import plain


def descent_lab(
    x: ArrayLike,
    y: ArrayLike,
    learning_rate: float | None = None,
    *,
    start: ArrayLike = START,
    centring: bool = False,
    gradient: Callable[..., Any] | None = None,
    show_limit: bool = True,
) -> Lab:
    """Fit a line from `start`, a (w, b).

    `centring` adds that switch. `gradient` adds the path that your own function leads to.
    `show_limit=False` keeps the limit out of the picture and the words.
    """
    x, y = as_points(x, y)
    first = as_finite(start, "start")
    if first.shape != (2,):
        raise InputError(f"start must be a weight and a bias, such as (1, 0), not {start!r}.")

    def experiment(centre: bool = False) -> Experiment:
        return Experiment(Line(first.tolist()), x - x.mean() if centre else x, y, epochs=60)

    def panels(axes: list[Axes], centre: bool = False) -> MovePanels:
        (fit, contours, _), true = axes, experiment(centre)
        draw_points(fit, true.X, y, "x − mean of x" if centre else "x")
        fit.set_title("The fit (pale: earlier)")
        draw_loss_map(contours, true.X, y, start)
        contours.set_title("Loss contours")
        left, right = ends = np.array(fit.get_xlim())
        earlier = moving_line(fit, RED, linewidth=1, alpha=0.25)
        line = moving_line(fit, RED)
        trail = moving_line(contours, RED, linewidth=1.5, marker="o", markevery=[-1])
        footprints = moving_dots(contours, RED, 4)
        move_own = draw_own_gradient(axes, gradient, true) if gradient else None

        def move(path: list[Parameters], rate: float) -> str:
            w, b = np.transpose(path)
            earlier.set_data(segments(left, w[:20] * left + b[:20], right, w[:20] * right + b[:20]))
            line.set_data(ends, w[-1] * ends + b[-1])
            is_near = abs(w - w[0]) < 1e6 * np.ptp(contours.get_xlim())  # or rounding would show
            trail.set_data(w[is_near], b[is_near])
            footprints(w[is_near], b[is_near])
            now = f"w = {w[-1]:.4g}, b = {b[-1]:.4g}."
            return f"{now}\n{move_own(path, rate)}" if move_own else now

        return move

    switch: dict[str, Any] = {"centre": Switch("centre x", redraws=True)} if centring else {}
    return learning_rate_lab(
        "Lab: the fitted line, the path of w and b on the loss contours, and the loss by epoch.",
        experiment,
        panels,
        columns=3,
        reach=3,
        learning_rate=learning_rate,
        show_limit=show_limit,
        **switch,
    )


def scaling_lab(X: ArrayLike, y: ArrayLike, learning_rate: float | None = None) -> Lab:
    """Fit several features, in their raw units or standardised."""
    X, y = as_examples(X, y)
    if (constant := np.ptp(X, axis=0) == 0).any():
        raise InputError(f"Column {constant.argmax()} of X is constant. Leave it out.")
    model, shown = LinearRegression(), some(len(y))
    versions = [Experiment(model, each, y, epochs=200) for each in (X, standardise(X)[0])]

    def panels(axes: list[Axes], standardised: bool) -> MovePanels:
        draw_agreement(axes[0], y, "target")
        axes[0].set_title("The fit")
        low, high = axes[0].get_xlim()
        place, version = moving_dots(axes[0], BLUE, 5), versions[standardised]

        def move(path: list[Parameters], _: float) -> str:
            y_pred = model.scores(version.X, *path[-1])
            place(y_pred[shown], y[shown])
            rmse, best = np.sqrt([mse(y_pred, y), version.best])
            now = f"RMSE {plain(rmse, 4)}. The best possible is {plain(best, 4)}."
            outside = np.count_nonzero((y_pred < low) | (y_pred > high))
            return f"{now} Predictions outside the picture: {outside}." if outside else now

        return move

    return learning_rate_lab(
        "Lab: true against predicted values, and the loss by epoch.",
        lambda standardised: versions[standardised],
        panels,
        columns=2,
        reach=3,
        learning_rate=learning_rate,
        standardised=Switch("standardise", redraws=True),
    )
