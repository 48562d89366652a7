"""Exercises of lesson 01: data generation."""

import numpy as np

from helpers.exercises.common_mistakes import BIAS, ELEMENTWISE
from helpers.exercises.exercise import Exercise, Mistake, Prediction, numbers
from helpers.models.inputs import Array


def line(x: Array, w: float, b: float) -> Array:
    return w * x + b


def hyperplane(X: Array, w: Array, b: float) -> Array:
    return X @ w + b


EXERCISES = [
    Exercise(
        line,
        case=lambda rng, m, n: (numbers(rng, m), numbers(rng), numbers(rng)),
        see="01: The signal",
        hints=[
            "Write the formula as if `x` were a single number.",
            "Multiply `x` by the weight, then add the bias. NumPy does it to every entry.",
        ],
        why="Arithmetic between an array and a number is done to each entry, so one line of code "
        "gives the height of the line at every $x$.",
        mistakes=[
            Mistake(BIAS, lambda x, w, b: w * x),
            Mistake("The weight w is left out.", lambda x, w, b: x + b),
            Mistake("w and b have changed places. w multiplies x.", lambda x, w, b: b * x + w),
            Mistake("b is added before multiplying. Add it after.", lambda x, w, b: w * (x + b)),
            Mistake("The sign of b is flipped. Add it.", lambda x, w, b: w * x - b),
            Mistake("This is always the line 3x + 2. Use w and b.", lambda x, w, b: 3 * x + 2),
        ],
    ),
    Prediction(
        "more_points",
        hints=["Noise pushes some points up and others down. What happens to many such pushes?"],
        why="The cloud stays just as thick, because each point gets the same amount of noise. But "
        "the best line tends to move closer to the true one, because more of the pushes cancel. "
        "It improves slowly, and not at every notch of the slider: on average, four times the "
        "points halves the error. With no noise at all, two points give the exact slope."
        " (The slider stops at five.)",
    ),
    Prediction(
        "linear_or_not",
        hints=[
            "Try the second property with $a = 0$. What must a linear $f$ give at $x = 0$?",
            "Then try $a = -1$.",
        ],
        why="Only $-2x$ is linear. $|x|$ fails: $|1 + (-1)| = 0$, but $|1| + |-1| = 2$. The "
        "constant 5 fails too: $f(1 + 1) = 5$, but $f(1) + f(1) = 10$. It is affine, with $w = 0$ "
        "and $b = 5$.",
    ),
    Exercise(
        hyperplane,
        case=lambda rng, m, n: (numbers(rng, m, n), numbers(rng, n), numbers(rng)),
        see="01: Line, plane, hyperplane",
        hints=[
            "For one row, the answer is `(row * w).sum() + b`. You need that for every row.",
            "`X @ w` multiplies each row by `w`, entry by entry, and adds up the row.",
        ],
        why="`X` has shape `(m, n)` and `w` has shape `(n,)`. The matrix product sums over the "
        "`n` features, which leaves one number for each of the `m` examples.",
        mistakes=[
            Mistake(BIAS, lambda X, w, b: X @ w),
            Mistake(ELEMENTWISE, lambda X, w, b: X * w + b, lambda X, w, b: X * w),
            Mistake("The sign of b is flipped. Add it.", lambda X, w, b: X @ w - b),
            Mistake(
                "This adds down the columns, which is the wrong axis. Add along each row: axis=1.",
                lambda X, w, b: np.sum(X * w, axis=0) + b,
            ),
            Mistake(
                "All the examples are summed into one number. Each row needs its own sum.",
                lambda X, w, b: np.sum(X * w) + b,
            ),
            Mistake(
                "This uses two features only. It must work for any number of them.",
                lambda X, w, b: X[:, :2] @ w[:2] + b,
            ),
            Mistake(
                "Only the first row is answered. A return inside a loop ends the loop at once.",
                lambda X, w, b: X[0] @ w + b,
            ),
            Mistake(
                "b is added once for each feature. Add it once, after the sum.",
                lambda X, w, b: np.sum(X * w + b, axis=1),
            ),
        ],
    ),
]
