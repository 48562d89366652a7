"""Exercises of lesson 03: the MSE gradient."""

import numpy as np

from helpers.exercises.common_mistakes import HALF, LINE_GRADIENT
from helpers.exercises.exercise import Exercise, Function, Mistake, Prediction, numbers
from helpers.models.inputs import Array


def mse_gradient(x: Array, y: Array, w: float, b: float) -> tuple[float, float]:
    r = w * x + b - y
    return 2 * np.mean(r * x), 2 * np.mean(r)


def measured_slope(f: Function, w: float, h: float) -> float:
    return (f(w + h) - f(w - h)) / (2 * h)


def _cube(w: float) -> float:
    """the function w³"""
    return w**3


def _fourth_power(w: float) -> float:
    """the function w⁴ + w"""
    return w**4 + w


def _growth(w: float) -> float:
    """the function 2ʷ"""
    return 2.0**w


EXERCISES = [
    Exercise(
        mse_gradient,
        case=lambda rng, m, n: (*numbers(rng, 2, m), numbers(rng), numbers(rng)),
        see="03: Step 4: put it together",
        hints=[
            "Start with all the residuals: `r = w * x + b - y`.",
            r"$\frac{1}{m}\sum_i$ is `np.mean`. For `dw`, what is inside the sum is `r * x`.",
        ],
        why="Each formula is twice a mean. The 2 comes from the square. The `x` in `dw` is how "
        "fast a residual changes with `w`, and for `b` that rate is 1.",
        parts=("dw", "db"),
        averages=True,
        factors={-1: "The residual is prediction minus truth: w·x + b - y.", 0.5: HALF},
        mistakes=LINE_GRADIENT,
    ),
    Exercise(
        measured_slope,
        case=lambda rng, m, n: ((_cube, _fourth_power, _growth)[m % 3], numbers(rng), n / 10),
        see="03: Check it with a nudge",
        hints=[
            "`f` is a function, so you can call it: `f(w + h)` is its height just to the right.",
            "The two points are `2 * h` apart. Put brackets round that when you divide.",
        ],
        why="A slope is rise over run. The rise is the difference of the two heights, and the run "
        "from $w - h$ to $w + h$ is $2h$.",
        factors={-1: "Subtract the left height from the right.", 2: "The points are 2h apart."},
        mistakes=[
            Mistake(
                "This nudges to one side only. That works, but less accurately: use both sides.",
                lambda f, w, h: (f(w + h) - f(w)) / h,
                lambda f, w, h: (f(w) - f(w - h)) / h,
            ),
            Mistake(
                "This multiplies by h. / 2 * h means (… / 2) * h, so write / (2 * h).",
                lambda f, w, h: (f(w + h) - f(w - h)) / 2 * h,
            ),
            Mistake(
                "Only the second height is divided. Put brackets round the difference.",
                lambda f, w, h: f(w + h) - f(w - h) / (2 * h),
            ),
        ],
    ),
    Prediction(
        "the_limit",
        hints=[
            r"Each direction needs $\eta < 2/\lambda$ for its own curvature $\lambda$.",
            "Both conditions must hold. Which of the two curvatures gives the smaller bound?",
        ],
        why="The limit is 2 divided by the larger curvature: 2 / 3.485 = 0.574. "
        "The shallow direction could bear a "
        "far larger rate, but one rate serves both, and one exploding direction is enough. "
        "The zigzag starts at half the limit, 0.287, where a step first overshoots the floor.",
    ),
    Prediction(
        "centring",
        hints=[
            "Look at the entry of $H$ that is off the diagonal. What is it once $x$ has mean 0?"
        ],
        why="The tilt of the contours came from the mean of $x$ in $H$, so they now line up with "
        "the axes, and they are rounder. The larger curvature falls to exactly 2, so the limit "
        "rises to 1. The best $w$ is the same, because sliding the points sideways does not tilt "
        "the line. The best $b$ is now the line's height at the middle of the data, which is "
        "the mean of $y$.",
    ),
]
