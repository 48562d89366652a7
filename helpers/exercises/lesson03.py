"""Exercises of lesson 03: the MSE gradient."""

import numpy as np

from helpers.exercises.common_mistakes import HALF, LINE_GRADIENT
from helpers.exercises.exercise import Exercise, Function, Mistake, Number, Prediction, numbers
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


def robust_gradient(x: Array, y: Array, w: float, b: float) -> tuple[Number, Number]:
    r = w * x + b - y
    slopes = r / np.sqrt(1 + r**2)
    return np.mean(slopes * x), np.mean(slopes)


def _with_slope(slope: Function) -> Function:
    """The gradient, if one example's loss has this slope in its residual."""

    def gradient(x: Array, y: Array, w: float, b: float) -> tuple[Number, Number]:
        slopes = slope(w * x + b - y)
        return np.mean(slopes * x), np.mean(slopes)

    return gradient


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
            "The two points are `2 * h` apart. Put brackets around that when you divide.",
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
                "Only the second height is divided. Put brackets around the difference.",
                lambda f, w, h: f(w + h) - f(w - h) / (2 * h),
            ),
        ],
    ),
    Prediction(
        "two_steps",
        hints=[r"Calculate the factor $1 - \eta\lambda$, with its sign. Then use it twice."],
        why="The factor is 1 − 0.4 × 4 = −0.6. So the distance goes from 10 to −6, on the other "
        "side of the bottom, and then back to 3.6. It zigzags, and gets closer.",
        answer=3.6,
        tolerance=0.01,
        wrong={
            -6: "That is where the first step lands. Take one more.",
            6: "That is the distance after one step. Take one more, and keep the signs.",
            -3.6: "Each step crosses the bottom. After two steps, on which side are you?",
            -22: "The second step is not the same as the first: it starts from a new δ.",
            25.6: "ηλ is the share that is subtracted. The factor is 1 - ηλ.",
        },
    ),
    Prediction(
        "the_limit",
        hints=[
            r"Each direction needs $\eta < 2/\lambda$ for its own curvature $\lambda$.",
            "Both conditions must hold. Which of the two curvatures gives the smaller limit?",
        ],
        why="The limit is 2 divided by the larger curvature. The shallow direction would allow a "
        "far larger rate, but one rate serves both, and one diverging direction is enough. For the "
        "longer rides that is 2 / 7.46 = 0.268, and for the first data it is 2 / 3.485 = 0.574. "
        "The zigzag starts at half the limit, where a step first passes the valley floor.",
        answer=0.268,
        tolerance=0.004,
        wrong={
            5.128: "That is the limit of the shallow direction. What does the steep one do there?",
            0.134: "At that rate the factor is 0, and the zigzag only begins. When is it -1?",
            0.574: "That is the limit for the first data. These rides have other curvatures.",
            0.255: "The curvatures do not add up. Each direction has a limit of its own.",
            0.510: "The mean curvature does not matter. Each direction has a limit of its own.",
            3.73: "The fraction is upside down. A steeper valley needs a smaller rate.",
        },
    ),
    Prediction(
        "centring",
        hints=["Slide the cloud sideways, with its line. Does the line tilt? Where is $x = 0$?"],
        why="The best $w$ is the same, because sliding the points sideways does not tilt the line. "
        "The best $b$ is the height of the line at 0, which is now the middle of the data, so it "
        "is the mean of $y$. The contours now line up with the axes, and they are rounder. The "
        "larger curvature falls to exactly 2, so the limit rises to 1.",
        answer="b",
        choices=("w", "b", "both", "neither"),
        wrong={
            "w": "Slide the cloud sideways, with its line. Does the line get steeper?",
            "both": "One of them does. Does sliding the cloud sideways make its line steeper?",
            "neither": "The predictions are the same. But b is the height at x = 0: where is that?",
        },
    ),
    Exercise(
        robust_gradient,
        case=lambda rng, m, n: (*numbers(rng, 2, m), numbers(rng), numbers(rng)),
        see="03: Step 2: the square",
        hints=[
            r"Only step 2 changes. You need the derivative of $\sqrt{1 + r^2}$ in place of $2r$.",
            r"Write it as $(1 + r^2)^{1/2}$, and use the chain rule: the outer power, times the "
            "derivative of the inside.",
        ],
        why=r"The derivative of $\sqrt{1 + r^2}$ is $r / \sqrt{1 + r^2}$. That always lies between "
        "−1 and 1, so an outlier pulls hardly harder than any other example. This loss is called "
        "the pseudo-Huber loss.",
        parts=("dw", "db"),
        averages=True,
        factors={
            -1: "The residual is prediction minus truth: w·x + b - y.",
            2: "The 2 from the inside cancels the ½ from the square root.",
            0.5: "The 2 from the inside cancels the ½ from the square root.",
        },
        mistakes=[
            Mistake("This is the gradient of the squared error.", _with_slope(lambda r: 2 * r)),
            Mistake(
                "The chain rule needs one more link: the derivative of the inside, 1 + r².",
                _with_slope(lambda r: 0.5 / np.sqrt(1 + r**2)),
                _with_slope(lambda r: 1 / np.sqrt(1 + r**2)),
            ),
            Mistake(
                "This uses the loss itself, where its derivative is needed.",
                _with_slope(lambda r: np.sqrt(1 + r**2)),
                _with_slope(lambda r: 2 * np.sqrt(1 + r**2)),
            ),
            Mistake(
                "The derivative of a square root has the root under the fraction line.",
                _with_slope(lambda r: r * np.sqrt(1 + r**2)),
                _with_slope(lambda r: r / (1 + r**2)),
            ),
        ],
    ),
]
