"""Labs in which the learner sets the numbers, and nothing is trained (lessons 01, 02, 04)."""

import math

import numpy as np
from numpy.typing import ArrayLike

from helpers.datasets.synthetic import make_line
from helpers.labs.controls import Slider, tidy_slider
from helpers.labs.lab import Lab
from helpers.labs.scene import WIDTH, Scene, Status, moving_axis, moving_dots, moving_line, segments
from helpers.models.inputs import Array, as_points, require_labels
from helpers.models.least_squares import least_squares
from helpers.models.logistic import cross_entropy_of_scores, sigmoid
from helpers.models.metrics import mse
from helpers.models.simple_linear import START
from helpers.plots.canvas import BLUE, GREY, INK, RED, new_figure
from helpers.plots.panels import draw_labels, draw_loss_map, draw_points, loss_window, padded, some
from helpers.plots.words import plain


def data_lab(x: ArrayLike | None = None, y: ArrayLike | None = None) -> Lab:
    """Make noisy points around a line. Given x and y, try to imitate them."""
    left, width, height, w, noise, unit = 0.0, 1.5, 2.0, 3.0, 1.0, 1.0
    own = None if x is None and y is None else as_points(x, y)  # type: ignore[arg-type]
    if own:
        (w,), b = least_squares(own[0][:, None], own[1])
        left, width = own[0].min(), np.ptp(own[0]) or 1
        height, unit = w * left + b, own[1].std() / 1.5 or 1
        noise = math.sqrt(mse(w * own[0] + b, own[1]))
    reach = 4.5 * unit / width
    digits = max(0, 2 - math.floor(math.log10(reach)))
    own_x, own_y = (each[some(len(each))] for each in own) if own else np.empty((2, 0))

    def draw() -> Scene:
        figure = new_figure(WIDTH, 340)
        axes, errors = figure.subplots(1, 2, width_ratios=(3, 2))
        axes.set(title="One sample", xlabel="x", ylabel="y")
        axes.set_xlim(left - width / 50, left + width * 1.02)
        axes.set_ylim(height + min(w * width, 0) - 6 * unit, height + max(w * width, 0) + 6 * unit)
        if own:
            yours = moving_line(axes, GREY, linestyle="none", marker="x", label="your points")
            yours.set_data(own_x, own_y)
        place = moving_dots(axes, BLUE, 5)
        rule = moving_line(axes, INK, linestyle="--", label="the true rule")
        fit = moving_line(axes, RED, label="the line that fits the dots best")
        figure.legend(loc="outside lower left", ncols=3)
        errors.set(title="This sample (red), and 30 others", xlabel="size", xlim=(-15, 520))
        errors.set(ylabel="best slope − true slope", ylim=(-reach / 2, reach / 2))
        moving_line(errors, INK, linestyle="--", linewidth=1.2).set_data([-15, 520], [0, 0])
        others, this = moving_dots(errors, GREY, 5), moving_dots(errors, RED, 10)
        hold_points, hold_errors = moving_axis(axes), moving_axis(errors)
        rng = np.random.default_rng(1)
        other_x, other_noise = width * rng.random((30, 500)), rng.standard_normal((30, 500))
        ends = np.array([left, left + width])

        def move(size: int, noise: float, slope: float) -> Status:
            x, y = make_line(size, slope * width / 1.5, height, noise)
            x = left + x * width / 1.5
            (w,), b = least_squares(x[:, None], y)
            place(x, y)
            hold_points(np.append(y, own_y))
            # The best slope is off by the slope of the noise alone, whatever the true rule is.
            centred = other_x[:, :size] - other_x[:, :size].mean(axis=1, keepdims=True)
            off = noise * (centred * other_noise[:, :size]).sum(axis=1) / (centred**2).sum(axis=1)
            others(size + np.linspace(-8, 8, 30), off)
            this(np.array([size]), np.array([w - slope]))
            hold_errors(1.05 * np.append(off, w - slope))
            rule.set_data(ends, slope * (ends - left) + height)
            fit.set_data(ends, w * ends + b)
            return Status(
                f"The best line through these {size} points has slope {w:.{digits}f}.",
                f"The true slope is {slope:.{digits}f}, "
                f"so it is off by {abs(w - slope):.{digits}f}.",
            )

        return Scene(figure, move)

    return Lab(
        "Lab: noisy points, their true rule and best line, and that line's error in many samples.",
        draw,
        size=Slider("size", 200, 5, 500, 5),
        noise=tidy_slider("noise", noise, 0, 3 * unit),
        slope=tidy_slider("slope", w, w - 4 * reach / 3, w + reach),
    )


def _pivot(x: Array) -> float:
    """The x about which the weight's slider turns the line: 0, unless the points are far from it.

    With years as x, a turn about the year 0 would throw the line out of the picture.
    """
    if abs(x.mean()) <= (spread := np.ptp(x) or 1):
        return 0
    return round(float(x.mean()), -math.floor(math.log10(spread / 3)))


def line_lab(x: ArrayLike, y: ArrayLike) -> Lab:
    """Set w and b yourself, and see the residuals and the mean squared error."""
    x, y = as_points(x, y)
    pivot, shown = _pivot(x), some(len(x))
    height_label = f"y at x = {pivot:.12g}" if pivot else "bias b"
    u = x - pivot
    (best_w,), best_b = least_squares(u[:, None], y)
    best, start = mse(best_w * u + best_b, y), START
    if mse(START[0] * u + START[1], y) > 9 * y.var():  # that line would be far from the points
        start = 0, y.min()
    w_range, b_range = loss_window(u, y, start)
    slack = 0.01 * max(best, y.var() / 100) or 1e-4  # the sliders must be able to get this near

    def draw() -> Scene:
        figure = new_figure(WIDTH, 340)
        fit, contours = figure.subplots(1, 2, width_ratios=(3, 2))
        draw_points(fit, x, y)
        fit.set_title("Your line, and its residuals")
        draw_loss_map(contours, u, y, start, mark_best=False)
        contours.set_ylabel(height_label)
        ends = np.array(fit.get_xlim())
        residuals = moving_line(fit, RED, linewidth=0.8, alpha=0.4)
        line = moving_line(fit, RED)
        here = moving_line(contours, RED, marker="o", markersize=9)

        def move(w: float, b: float) -> Status:
            y_pred = w * u + b
            residuals.set_data(segments(x[shown], y[shown], x[shown], y_pred[shown]))
            line.set_data(ends, w * (ends - pivot) + b)
            here.set_data([w], [b])
            loss = mse(y_pred, y)
            advice = "That is about the best." if loss <= best + slack else "It can go lower."
            bias = f" The bias b is {plain(b - w * pivot, 8)}." if pivot else ""
            return Status(f"Mean squared error: {plain(loss, 4)}.", advice + bias)

        return Scene(figure, move)

    return Lab(
        "Lab: a line with its residuals, and its w and b as a dot on the loss contours.",
        draw,
        w=tidy_slider("weight w", start[0], *w_range, math.sqrt(slack / np.mean(u**2))),
        b=tidy_slider(height_label, start[1], *b_range, math.sqrt(slack)),
    )


def sigmoid_lab(x: ArrayLike, y: ArrayLike) -> Lab:
    """Shape the curve sigmoid(w·x + b) over points labelled 0 and 1."""
    x, y = as_points(x, y)
    require_labels(y)
    pivot, steepest = _pivot(x), 48 / (np.ptp(x) or 1)
    u = x - pivot
    furthest = max(8, steepest * abs(u.mean()))
    weight = tidy_slider("weight w", steepest / 16, -steepest, steepest, 0.5 / (abs(u).max() or 1))
    start = 0 if furthest == 8 else -u.mean() * weight.value  # so that the crossing is in view
    height_label = f"logit at x = {pivot:.12g}" if pivot else "bias b"

    def draw() -> Scene:
        figure = new_figure(WIDTH, 300)
        axes = figure.subplots()
        draw_labels(axes, x, y)
        axes.set_title("Your curve (dashed: where it crosses 0.5)")
        axes.axhline(0.5, color=GREY, linewidth=1, linestyle=":")
        grid = np.linspace(*padded(x), 300)
        curve = moving_line(axes, RED)
        threshold = moving_line(axes, INK, linewidth=1.2, linestyle="--")

        def move(w: float, b: float) -> Status:
            t, crossing = w * u + b, -b / w if w else np.nan
            curve.set_data(grid, sigmoid(w * (grid - pivot) + b))
            threshold.set_data([pivot + crossing] * 2, axes.get_ylim())
            where = pivot + float(f"{crossing:.4g}")
            bias = f" The bias b is {plain(b - w * pivot, 8)}." if pivot else ""
            return Status(
                f"The curve crosses 0.5 at x = {where:.12g}." if w else "The curve is flat.",
                f"It gets {np.count_nonzero((t >= 0) == y)} of {len(y)} labels right. "
                f"Cross-entropy: {cross_entropy_of_scores(t, y):.3f}.{bias}",
            )

        return Scene(figure, move)

    return Lab(
        "Lab: a sigmoid curve over points labelled 0 and 1.",
        draw,
        w=weight,
        b=tidy_slider(height_label, start, -furthest, furthest, 0.1),
    )
