"""Labs in which the learner sets the numbers, and nothing is trained (lessons 01, 02, 04)."""

import math
from typing import Any

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from helpers.datasets.synthetic import make_line
from helpers.labs.lab import Lab, slider
from helpers.labs.scene import WIDTH, Scene, moving_dots, moving_line, segments
from helpers.models.inputs import as_points, require_labels
from helpers.models.least_squares import least_squares
from helpers.models.logistic import cross_entropy_of_scores, sigmoid
from helpers.models.metrics import mse
from helpers.plots.canvas import BLUE, GREY, INK, RED, new_figure
from helpers.plots.panels import draw_labels, draw_loss_map, draw_points, loss_window, padded, some
from helpers.plots.words import plain


def _tidy_slider(label: str, value: float, low: float, high: float, fine: float = math.inf) -> Any:
    """A slider from low to high, in at least a hundred round steps of at most `fine`."""
    most = min((high - low) / 100, fine) * (1 + 1e-9)
    power = 10.0 ** math.floor(math.log10(most))
    step = next(power * k for k in (5, 2, 1) if power * k <= most)
    value, low, high = (round(number / step) * step for number in (value, low, high))
    return slider(label, *(float(f"{number:.12g}") for number in (value, low, high, step)))


def data_lab(x: ArrayLike | None = None, y: ArrayLike | None = None) -> Lab:
    """Make noisy points round a line. Given x and y, try to imitate them."""
    left, width, height, w, noise, unit = 0.0, 1.5, 2.0, 3.0, 1.0, 1.0
    own = None if x is None and y is None else as_points(x, y)  # type: ignore[arg-type]
    if own:
        (w,), b = least_squares(own[0][:, None], own[1])
        left, width = own[0].min(), np.ptp(own[0]) or 1
        height, unit = w * left + b, own[1].std() / 1.5 or 1
        noise = math.sqrt(mse(w * own[0] + b, own[1]))
    reach = 4.5 * unit / width
    digits = max(0, 2 - math.floor(math.log10(reach)))

    def build(_: bool) -> Scene:
        figure = new_figure(WIDTH, 340)
        axes, errors = figure.subplots(1, 2, width_ratios=(3, 2))
        if own:
            axes.plot(*own, "x", color=GREY, markersize=4, label="your points")
        axes.set(xlabel="x", ylabel="y", xlim=(left - width / 50, left + width * 1.02))
        axes.set_ylim(height + min(w * width, 0) - 6 * unit, height + max(w * width, 0) + 6 * unit)
        place = moving_dots(axes, BLUE, 5)
        rule = moving_line(axes, INK, linestyle="--", label="the true rule")
        fit = moving_line(axes, RED, label="the line that fits the dots best")
        axes.legend(loc="lower left")
        axes.set_title("One sample")
        errors.set(title="This sample (red), and 30 others", xlabel="size", xlim=(-10, 515))
        errors.set(ylabel="best slope − true slope", ylim=(-reach / 2, reach / 2))
        errors.axhline(0, color=INK, linestyle="--", linewidth=1.2)
        others, this = moving_dots(errors, GREY, 5), moving_dots(errors, RED, 10)
        rng = np.random.default_rng(1)
        other_x, other_noise = width * rng.random((30, 500)), rng.standard_normal((30, 500))
        ends = np.array([left, left + width])

        def move(size: int, noise: float, slope: float) -> str:
            x, y = make_line(size, slope * width / 1.5, height, noise)
            x = left + x * width / 1.5
            (w,), b = least_squares(x[:, None], y)
            place(x, y)
            # The best slope is off by the slope of the noise alone, whatever the true rule is.
            centred = other_x[:, :size] - other_x[:, :size].mean(axis=1, keepdims=True)
            off = noise * (centred * other_noise[:, :size]).sum(axis=1) / (centred**2).sum(axis=1)
            others(size + np.linspace(-8, 8, 30), off.clip(*errors.get_ylim()))
            this(np.array([size]), np.clip([w - slope], *errors.get_ylim()))
            rule.set_data(ends, slope * (ends - left) + height)
            fit.set_data(ends, w * ends + b)
            return (
                f"The best line through these {size} points has slope {w:.{digits}f}. "
                f"The true slope is {slope:.{digits}f}, "
                f"so it is off by {abs(w - slope):.{digits}f}."
            )

        return Scene(figure, move)

    return Lab(
        "Lab: noisy points, their true rule and best line, and that line's error in many samples.",
        build,
        size=slider("size", 200, 5, 500, 5, widgets.IntSlider),
        noise=_tidy_slider("noise", noise, 0, 3 * unit),
        slope=_tidy_slider("slope", w, w - 4 * reach / 3, w + reach),
    )


def line_lab(x: ArrayLike, y: ArrayLike) -> Lab:
    """Set w and b yourself, and see the residuals and the mean squared error."""
    x, y = as_points(x, y)
    w_range, b_range = loss_window(x, y)
    (best_w,), best_b = least_squares(x[:, None], y)
    best, shown = mse(best_w * x + best_b, y), some(len(x))
    slack = 0.01 * max(best, y.var() / 100) or 1e-4  # the sliders must be able to get this near

    def build(_: bool) -> Scene:
        figure = new_figure(WIDTH, 340)
        fit, contours = figure.subplots(1, 2, width_ratios=(3, 2))
        draw_points(fit, x, y)
        fit.set_title("Your line, and how far it misses each point")
        draw_loss_map(contours, x, y, mark_best=False)
        ends = np.array(fit.get_xlim())
        misses = moving_line(fit, RED, linewidth=0.8, alpha=0.4)
        line = moving_line(fit, RED)
        here = moving_line(contours, RED, marker="o", markersize=9)

        def move(w: float, b: float) -> str:
            y_pred = w * x + b
            misses.set_data(segments(x[shown], y[shown], x[shown], y_pred[shown]))
            line.set_data(ends, w * ends + b)
            here.set_data([w], [b])
            loss = mse(y_pred, y)
            advice = "That is about the best." if loss <= best + slack else "It can go lower."
            return f"Mean squared error: {plain(loss, 4)}. {advice}"

        return Scene(figure, move)

    return Lab(
        "Lab: a line with its residuals, and its w and b as a dot on the loss contours.",
        build,
        w=_tidy_slider("weight w", 1, *w_range, math.sqrt(slack / np.mean(x**2))),
        b=_tidy_slider("bias b", 0, *b_range, math.sqrt(slack)),
    )


def sigmoid_lab(x: ArrayLike, y: ArrayLike) -> Lab:
    """Shape the curve sigmoid(w·x + b) over points labelled 0 and 1."""
    x, y = as_points(x, y)
    require_labels(y)
    steepest = 48 / (np.ptp(x) or 1)
    furthest = max(8, steepest * abs(x.mean()))
    weight = _tidy_slider("weight w", steepest / 16, -steepest, steepest, 0.5 / (abs(x).max() or 1))
    start = 0 if furthest == 8 else -x.mean() * weight.value  # so that the crossing is in view

    def build(_: bool) -> Scene:
        figure = new_figure(WIDTH, 320)
        axes, contours = figure.subplots(1, 2, width_ratios=(3, 2))
        draw_labels(axes, x, y)
        axes.set_title("Your curve")
        ws, bs = np.linspace(-steepest, steepest, 41), np.linspace(-furthest, furthest, 41)
        few = some(len(x))
        costs = [cross_entropy_of_scores(np.outer(ws, x[few]) + b, y[few]) for b in bs]
        contours.contourf(ws, bs, np.log(np.add(costs, 0.01)), 9, cmap="Blues_r", alpha=0.5)
        contours.set(title="Cross-entropy (darker is lower)", xlabel="weight w", ylabel="bias b")
        here = moving_line(contours, RED, marker="o", markersize=9)
        axes.axhline(0.5, color=GREY, linewidth=1, linestyle=":")
        grid = np.linspace(*padded(x), 300)
        curve = moving_line(axes, RED)
        threshold = moving_line(axes, INK, linewidth=1.2, linestyle="--")

        def move(w: float, b: float) -> str:
            here.set_data([w], [b])
            curve.set_data(grid, sigmoid(w * grid + b))
            threshold.set_data([-b / w if w else np.nan] * 2, axes.get_ylim())
            crossing = f"crosses 0.5 at x = {plain(-b / w + 0, 4)}" if w else "is flat"
            return (
                f"The curve {crossing}. It gets {np.count_nonzero((w * x + b >= 0) == y)} of "
                f"{len(y)} labels right. "
                f"Cross-entropy: {cross_entropy_of_scores(w * x + b, y):.3f}."
            )

        return Scene(figure, move)

    return Lab(
        "Lab: a sigmoid curve over points labelled 0 and 1, and its w and b on a map of the cost.",
        build,
        w=weight,
        b=_tidy_slider("bias b", start, -furthest, furthest, 0.1),
    )
