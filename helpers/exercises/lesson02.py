"""Exercises of lesson 02: simple linear regression."""

import numpy as np

from helpers.exercises.common_mistakes import BROADCAST, FLOOR, HALF, LINE_GRADIENT
from helpers.exercises.exercise import Exercise, Function, Mistake, Number, Prediction, numbers
from helpers.exercises.lesson03 import mse_gradient as gradient
from helpers.models.inputs import Array

Pair = tuple[float, float]


def mse(y_pred: Array, y: Array) -> Number:
    return np.mean((y_pred - y) ** 2)


def descent_step(x: Array, y: Array, w: float, b: float, learning_rate: float) -> Pair:
    dw, db = gradient(x, y, w, b)
    return w - learning_rate * dw, b - learning_rate * db


def _step_along(wrong_gradient: Function) -> Function:
    def step(x: Array, y: Array, w: float, b: float, rate: float) -> Pair:
        dw, db = wrong_gradient(x, y, w, b)
        return w - rate * dw, b - rate * db

    return step


def _w_first(x: Array, y: Array, w: float, b: float, rate: float) -> Pair:
    w = descent_step(x, y, w, b, rate)[0]
    return w, descent_step(x, y, w, b, rate)[1]


def _b_first(x: Array, y: Array, w: float, b: float, rate: float) -> Pair:
    b = descent_step(x, y, w, b, rate)[1]
    return descent_step(x, y, w, b, rate)[0], b


EXERCISES = [
    Exercise(
        mse,
        case=lambda rng, m, n: (numbers(rng, m), numbers(rng, m)),
        see="02: The loss",
        hints=[
            "Read the name backwards: first the error, then the square, then the mean.",
            "`y_pred - y` holds every residual, `** 2` squares each, and `np.mean` averages them.",
        ],
        why="The order matters. Squaring comes before the mean, so that positive and negative "
        "residuals cannot cancel.",
        averages=True,
        factors={
            -1: "A mean of squares is never negative.",
            0.5: "Some books put ½ in front of the loss. That is a convention, not an error, but "
            "this course does not use it.",
        },
        mistakes=[
            Mistake(
                "The square is outside the mean, so residuals of opposite sign cancel. Square "
                "each residual first.",
                lambda y_pred, y: np.mean(y_pred - y) ** 2,
            ),
            Mistake(
                "This is the mean absolute error. Square the residuals instead.",
                lambda y_pred, y: np.mean(np.abs(y_pred - y)),
            ),
            Mistake(
                "This is the RMSE, the square root of the MSE. Leave the root out.",
                lambda y_pred, y: np.sqrt(mse(y_pred, y)),
            ),
            Mistake(
                "The residuals are not squared. In Python a square is ** 2.",
                lambda y_pred, y: np.mean(y_pred - y),
                lambda y_pred, y: np.mean(y - y_pred),
                lambda y_pred, y: np.mean((y_pred - y) * 2),
            ),
            Mistake(
                "Only y is squared. Put brackets round y_pred - y.",
                lambda y_pred, y: np.mean(y_pred - y**2),
            ),
            Mistake(
                "A sign is flipped: a residual is y_pred - y, and this adds them.",
                lambda y_pred, y: mse(y_pred, -y),
            ),
            Mistake(
                "There is still one squared residual for each example. Take their mean.",
                lambda y_pred, y: (y_pred - y) ** 2,
                lambda y_pred, y: (y_pred - y) ** 2 / len(y),
            ),
            Mistake(
                "This divides by m - 1, as some statistics books do. A mean divides by m.",
                lambda y_pred, y: np.sum((y_pred - y) ** 2) / (len(y) - 1),
            ),
            Mistake(BROADCAST, lambda y_pred, y: mse(y_pred[:, None], y)),
            Mistake(FLOOR, lambda y_pred, y: np.floor(mse(y_pred, y))),
        ],
    ),
    Exercise(
        descent_step,
        case=lambda rng, m, n: (*numbers(rng, 2, m), numbers(rng), numbers(rng), n / 20),
        see="02: One step",
        hints=[
            "Get both slopes first: `dw, db = gradient(x, y, w, b)`.",
            "The new weight is `w - learning_rate * dw`. Treat `b` the same way, and return both.",
        ],
        why="Both slopes are measured at the old `w` and `b`, before either moves. Subtracting "
        "moves each parameter against its slope, which is downhill.",
        parts=("w", "b"),
        averages=True,
        origin=("step", lambda x, y, w, b, rate: (w, b)),
        factors={-1: "It goes uphill: subtract the gradient of the loss.", 0.5: HALF},
        mistakes=[
            Mistake(
                "b is updated from the new w. Work out both slopes before changing either.",
                _w_first,
            ),
            Mistake(
                "w is updated from the new b. Work out both slopes before changing either.",
                _b_first,
            ),
            Mistake(
                "The learning rate is forgotten, or is not the one passed in. Multiply each slope "
                "by learning_rate.",
                lambda x, y, w, b, rate: descent_step(x, y, w, b, 1),
                lambda x, y, w, b, rate: descent_step(x, y, w, b, 0.1),
                lambda x, y, w, b, rate: (
                    descent_step(x, y, w, b, rate)[0],
                    descent_step(x, y, w, b, 1)[1],
                ),
                lambda x, y, w, b, rate: (
                    descent_step(x, y, w, b, 1)[0],
                    descent_step(x, y, w, b, rate)[1],
                ),
            ),
            Mistake(
                "w and b come back in the wrong order. Return w first.",
                lambda *arguments: descent_step(*arguments)[::-1],
            ),
            Mistake(
                "The slopes are always measured at w = 1, b = 0. Pass your own w and b on.",
                _step_along(lambda x, y, w, b: gradient(x, y, 1, 0)),
            ),
            Mistake(
                "This returns the slopes dw and db. Use them to take the step, and return the new "
                "w and b.",
                lambda x, y, w, b, rate: gradient(x, y, w, b),
            ),
            Mistake("w and b come back unchanged.", lambda x, y, w, b, rate: (w, b)),
            Mistake(
                "This returns the step alone. Return where the step lands: the new w and b.",
                lambda x, y, w, b, rate: rate * np.array(gradient(x, y, w, b)),
                lambda x, y, w, b, rate: -rate * np.array(gradient(x, y, w, b)),
            ),
            *(
                Mistake(mistake.says, *map(_step_along, mistake.like), see="02: The gradient")
                for mistake in LINE_GRADIENT
            ),
        ],
    ),
    Prediction(
        "bigger_steps",
        hints=["Picture a step that is longer than the valley is wide. Where does it land?"],
        why="At 0.01 the path takes the same route in smaller steps, and is still short of the "
        "star when the epochs run out. At 0.5 each step jumps across the valley, yet the jumps "
        "shrink and it ends nearer than at 0.1. At 1 each jump lands higher than it started, "
        "and the loss explodes. So a larger rate is faster up to a point, and then it is ruinous.",
    ),
]
