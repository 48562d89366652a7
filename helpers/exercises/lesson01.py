"""Exercises of lesson 01: data generation."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from helpers.exercises.common_mistakes import BIAS, ELEMENTWISE
from helpers.exercises.exercise import Exercise, Function, Mistake, Number, Prediction, numbers
from helpers.models.inputs import Array


def line(x: Array, w: float, b: float) -> Array:
    return w * x + b


def hyperplane(X: Array, w: Array, b: float) -> Array:
    return X @ w + b


def draw_data(axes: Any, x: Array, y: Array, w: float, b: float) -> None:
    axes.scatter(x, y)
    axes.plot(x, w * x + b, color="black")
    axes.set_xlabel("length of the ride (km)")
    axes.set_ylabel("fare (coins)")


def noise_size(X: Array, y: Array, w: Array, b: float) -> Number:
    noise = y - (X @ w + b)
    return np.std(noise)


def _drawn(_: object, axes: Any, *given: object) -> tuple[Array, Array, int]:
    """The dots, the slope and intercept of each line, and how many axes have a name."""
    dots = [each.get_offsets() for each in axes.collections]
    dots += [each.get_xydata() for each in axes.lines if each.get_linestyle() == "None"]
    lines = [
        (each.get_transform() - axes.transData).transform(each.get_xydata())  # axline has its own
        for each in axes.lines
        if each.get_linestyle() != "None"
    ]
    fits = [np.polyfit(line[:, 0], line[:, 1], 1) for line in lines if np.ptp(line[:, 0])]
    named = bool(axes.get_xlabel()) + bool(axes.get_ylabel())
    return np.concatenate([np.empty((0, 2)), *dots]), np.ravel(fits), named


def _drawing(dots: Function | None, line: Function | None, names: str = "xy") -> Function:
    def draw(axes: Any, x: Array, y: Array, w: float, b: float) -> None:
        if dots:
            axes.scatter(*dots(x, y))
        if line:
            axes.plot(*line(x, y, w * x + b))
        axes.set(**{f"{name}label": name for name in names})

    return draw


def _pairs(x: Array, y: Array) -> tuple[Array, Array]:
    return x, y


def _on_line(x: Array, y: Array, y_pred: Array) -> tuple[Array, Array]:
    return x, y_pred


def _axes_and_points(rng: np.random.Generator, m: int, n: int) -> tuple[Any, ...]:
    axes = Figure().add_axes((0, 0, 1, 1))
    return axes, rng.permutation(m) / 2, numbers(rng, m), numbers(rng), numbers(rng)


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
    Exercise(
        draw_data,
        case=_axes_and_points,
        see="01: Exercise 2: draw it yourself",
        hints=[
            "Four lines, one for each method in the table. Start with `axes.scatter(x, y)`.",
            "The line's height at each `x` is `w * x + b`. That is the second argument of `plot`.",
        ],
        why="`plot` only joins points. These points all lie on one line, so it draws that line.",
        parts=("dots", "slope_and_intercept", "named_axes"),
        result=_drawn,
        mistakes=[
            Mistake("No dots are drawn. Use axes.scatter(x, y).", _drawing(None, _on_line)),
            Mistake(
                "No line is drawn. Give axes.plot two arrays: x, and the line's height at each x.",
                _drawing(_pairs, None),
                _drawing(_pairs, None, ""),
            ),
            Mistake(
                "An axis has no name. Call both axes.set_xlabel and axes.set_ylabel.",
                _drawing(_pairs, _on_line, ""),
                _drawing(_pairs, _on_line, "x"),
            ),
            Mistake(
                "This joins the noisy points. The height of the line is w * x + b, and not y.",
                _drawing(_pairs, lambda x, y, y_pred: (x, y)),
            ),
            Mistake(
                "x and y have changed places. The values that run across come first.",
                _drawing(lambda x, y: (y, x), _on_line),
                _drawing(_pairs, lambda x, y, y_pred: (y_pred, x)),
            ),
            Mistake(
                "axes.plot needs two arrays: x, and then the heights.",
                _drawing(_pairs, lambda x, y, y_pred: (y_pred,)),
            ),
        ],
    ),
    Prediction(
        "more_points",
        hints=["Noise pushes some points up and others down. What happens to many such pushes?"],
        why="The cloud stays just as thick, because each point gets the same amount of noise. But "
        "the best line tends to move closer to the true one, because more of the pushes cancel. "
        "It improves slowly, and not at every move of the slider: on average, four times the "
        "points halves the error.",
        answer="closer",
        choices=("thinner", "closer", "both", "neither"),
        wrong={
            "thinner": "Each dot gets its own noise. Does that depend on the number of other dots?",
            "both": "Half of that is right. Does one dot's noise depend on the number of dots?",
            "neither": "Some dots are pushed up, and some down. What happens to the average push?",
        },
    ),
    Prediction(
        "points_without_noise",
        hints=["With no noise, every dot is exactly on the line. How many dots fix a line?"],
        why="Only one line goes through two points. So every example after the second is needed "
        "only because of the noise. (The slider stops at five.)",
        answer=2,
        wrong={
            1: "Lines of every slope go through one dot.",
            3: "That is enough, but you can manage with fewer.",
            5: "That is where the slider stops. You can manage with fewer.",
        },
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
        answer="C",
        choices=("A", "B", "C"),
        wrong={
            "A": "It passes for positive inputs. Try the first property with 1 and -1.",
            "B": "Its graph is straight, but so is that of 3x + 2. Is f(1 + 1) = f(1) + f(1)?",
        },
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
    Exercise(
        noise_size,
        case=lambda rng, m, n: (numbers(rng, m, n), numbers(rng, m), numbers(rng, n), numbers(rng)),
        see="01: The noise",
        hints=[
            "Data is signal plus noise. You have the data, and you can calculate the signal.",
            "Subtract the whole signal from `y`. `np.std` gives a standard deviation.",
        ],
        why="What is left after subtracting the signal is the noise. For the fares, its standard "
        "deviation is close to 1, because that is how we made them.",
        mistakes=[
            Mistake(
                "This is the spread of the fares, which includes the signal. Subtract that first.",
                lambda X, y, w, b: np.std(y),
            ),
            Mistake(
                "This is the spread of the signal. The noise is what the signal leaves of y.",
                lambda X, y, w, b: np.std(X @ w + b),
            ),
            Mistake(
                "This is the variance. The standard deviation is its square root.",
                lambda X, y, w, b: np.var(y - X @ w),
            ),
            Mistake(
                "This takes a mean. Return the standard deviation of the noise, with np.std.",
                lambda X, y, w, b: np.mean(np.abs(y - X @ w - b)),
                lambda X, y, w, b: np.mean(y - X @ w - b),
            ),
            Mistake(
                "This is the noise of each ride. Return one number: its standard deviation.",
                lambda X, y, w, b: y - (X @ w + b),
            ),
            Mistake(
                "Standard deviations cannot be subtracted. Subtract the signal from y first.",
                lambda X, y, w, b: np.std(y) - np.std(X @ w + b),
            ),
            Mistake(
                "This measures distances from 0. A standard deviation measures them from the mean "
                "of the noise.",
                lambda X, y, w, b: np.sqrt(np.mean((y - X @ w - b) ** 2)),
            ),
        ],
    ),
]
