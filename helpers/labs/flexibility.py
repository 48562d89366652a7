"""Underfitting and overfitting, with a polynomial (lesson 09)."""

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from helpers.labs.controls import Slider
from helpers.labs.lab import Lab
from helpers.labs.scene import WIDTH, Scene, Status, moving_axis, moving_line
from helpers.models.inputs import Array, as_points
from helpers.models.least_squares import least_squares
from helpers.models.metrics import mse
from helpers.plots.canvas import BLUE, GREY, INK, RED, log_ticks, new_figure
from helpers.plots.panels import draw_points, padded, some
from helpers.plots.words import plain

HIGHEST = 15


def degree_lab(x: ArrayLike, y: ArrayLike, x_new: ArrayLike, y_new: ArrayLike) -> Lab:
    """Fit a polynomial to x and y, and measure it on the held-out x_new and y_new."""
    (x, y), (x_new, y_new) = as_points(x, y), as_points(x_new, y_new, "x_new")
    grid, degrees = np.linspace(*padded(np.append(x, x_new), 0.02), 300), np.arange(1, HIGHEST + 1)

    def powers(values: Array) -> Array:
        """Scaling x first changes no curve, and keeps the powers of a year from being huge."""
        return ((values - x.mean()) / (np.ptp(x) or 1))[:, None] ** degrees

    def fitted(values: Array) -> Array:
        """A row of predictions for each degree."""
        X = powers(values)
        return np.array([X[:, : len(w)] @ w + b for w, b in fits])

    fits = [least_squares(powers(x)[:, :degree], y) for degree in degrees]
    curves, floor = fitted(grid), (y.std() or 1) / 1e4  # a log scale has no 0
    errors = np.sqrt([mse(fitted(x), y), mse(fitted(x_new), y_new)])

    def draw() -> Scene:
        figure = new_figure(WIDTH, 330)
        fit, graph = figure.subplots(1, 2, width_ratios=(3, 2))
        shown = some(len(x_new))
        fit.plot(x_new[shown], y_new[shown], "x", color=GREY, markersize=3, alpha=0.5)
        draw_points(fit, x[some(len(x))], y[some(len(x))])
        fit.lines[-1].set(markersize=7, alpha=1, color=BLUE)
        fit.set(xlim=padded(grid, 0), ylim=padded(np.append(y, y_new), 0.2))
        fit.set_title("Dots train, and crosses are held out")
        low, high = padded(np.array(fit.get_ylim()), 1)
        curve = moving_line(fit, RED)
        graph.set(xlabel="degree", ylabel="RMSE (log scale)", xlim=(0.5, HIGHEST + 0.5))
        typical = max(errors[:, 0].max(), floor)
        graph.set(yscale="log", ylim=(typical / 8, typical * 2))
        graph.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        log_ticks(graph.yaxis)
        hold = moving_axis(graph)
        lines = [
            moving_line(graph, BLUE, marker="o", markersize=4, label="training"),
            moving_line(graph, INK, marker="x", markersize=6, linestyle="--", label="held out"),
        ]
        graph.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0)

        def move(degree: int) -> Status:
            curve.set_data(grid, curves[degree - 1].clip(low, high))
            so_far = errors[:, :degree].clip(min=floor)
            hold(so_far.ravel())
            for line, values in zip(lines, so_far, strict=True):
                line.set_data(degrees[:degree], values)
            training, held_out = errors[:, degree - 1]
            return Status(
                f"Degree {degree}: RMSE {plain(training)} on the training points, and "
                f"{plain(held_out)} on the held-out points.",
                f"So far, the lowest held-out RMSE is at degree {so_far[1].argmin() + 1}.",
            )

        return Scene(figure, move)

    return Lab(
        "Lab: a polynomial through the points, and its training and held-out errors by degree.",
        draw,
        degree=Slider("degree", 3, 1, HIGHEST, 1),
    )
