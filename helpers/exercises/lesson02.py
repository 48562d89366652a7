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


class Line:
    """The class that the lesson builds, still without its `fit`."""

    def __init__(self, learning_rate: float) -> None:
        self.learning_rate = learning_rate
        self.w, self.b = 1.0, 0.0
        self.losses: list[Number] = []
        self.weight_history: list[float] = []
        self.bias_history: list[float] = []

    def forward(self, x: Array) -> Array:
        return self.w * x + self.b

    def loss(self, x: Array, y: Array) -> Number:
        return mse(self.forward(x), y)

    def gradient(self, x: Array, y: Array) -> Pair:
        return gradient(x, y, self.w, self.b)

    def record(self, x: Array, y: Array) -> None:
        self.losses.append(self.loss(x, y))
        self.weight_history.append(self.w)
        self.bias_history.append(self.b)

    def __repr__(self) -> str:
        return f"SimpleLinear(learning_rate={self.learning_rate})"


def fit(self: Line, x: Array, y: Array, epochs: int) -> None:
    self.record(x, y)
    for _ in range(epochs):
        dw, db = self.gradient(x, y)
        self.w = self.w - self.learning_rate * dw
        self.b = self.b - self.learning_rate * db
        self.record(x, y)


def _fit_in_order(before: str, each_epoch: str, after: str = "") -> Function:
    """A `fit` that does these things in this order: g(radient), s(tep) and r(ecord)."""

    def wrong_fit(self: Line, x: Array, y: Array, epochs: int) -> None:
        dw = db = 0.0
        for action in before + each_epoch * epochs + after:
            if action == "g":
                dw, db = self.gradient(x, y)
            elif action == "s":
                self.w, self.b = self.w - self.learning_rate * dw, self.b - self.learning_rate * db
            else:
                self.record(x, y)

    return wrong_fit


def train_line(x: Array, y: Array, learning_rate: float, epochs: int) -> list[Number]:
    w, b = 1.0, 0.0
    losses = [np.mean((w * x + b - y) ** 2)]
    for _ in range(epochs):
        dw, db = 0.0, 0.0
        for i in range(len(x)):
            r = w * x[i] + b - y[i]
            dw += 2 * r * x[i] / len(x)
            db += 2 * r / len(x)
        w = w - learning_rate * dw
        b = b - learning_rate * db
        losses.append(np.mean((w * x + b - y) ** 2))
    return list(losses)


def _train_keeping(kept: Pair, slopes_of: Function = gradient) -> Function:
    """`train_line`, where a 1 in `kept` means that this slope is never set back to zero."""

    def train(x: Array, y: Array, learning_rate: float, epochs: int) -> list[Number]:
        line, slopes = np.array([1.0, 0.0]), np.zeros(2)
        losses = [mse(x, y)]
        for _ in range(epochs):
            slopes = slopes * kept + slopes_of(x, y, *line)
            line = line - learning_rate * slopes
            losses.append(mse(line[0] * x + line[1], y))
        return losses

    return train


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
                "Only y is squared. Put brackets around y_pred - y.",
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
    Prediction(
        "one_slope",
        hints=["First the prediction, then the residual $r$. With one example, `dw` is $2 r x$."],
        why="The prediction is 4 × 2 + 2 = 10, so the residual is 3, and `dw` is 2 × 3 × 2 = 12. "
        "It is positive because the line is too high: a larger weight would be worse.",
        answer=12,
        wrong={
            -12: "Check the sign. The residual is the prediction minus the truth.",
            6: "That has only one of the two factors. dw has both the 2 and the x.",
            3: "That is the residual. Now put it into the formula for the slope.",
            9: "That is the loss. The question asks for its slope.",
            4: "The prediction includes the bias: it is w * x + b.",
        },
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
    Exercise(
        fit,
        case=lambda rng, m, n: (Line(n / 100), *numbers(rng, 2, m), 1 + n),
        see="02: Exercise 4: the training loop",
        hints=[
            "`self.record(x, y)` records the state. It is needed once before the loop, and once "
            "in it.",
            "Inside `for _ in range(epochs):`, start with `dw, db = self.gradient(x, y)`.",
            "Assign to the model's own parameters: `self.w = self.w - self.learning_rate * dw`.",
        ],
        why="The gradient is measured again in every epoch, because the ground slopes differently "
        "in every place. Recording after the step makes entry 5 the state after 5 epochs.",
        parts=("w", "b", "losses", "weight_history", "bias_history"),
        result=lambda _, m, *given: (m.w, m.b, m.losses, m.weight_history, m.bias_history),
        mistakes=[
            Mistake(
                "The state at the start is not recorded. Record once before the loop.",
                _fit_in_order("", "gsr"),
            ),
            Mistake(
                "The state after the last step is not recorded. Record once before the loop, and "
                "then after each step.",
                _fit_in_order("", "rgs"),
            ),
            Mistake(
                "Each state is recorded before its step, so the start is there twice. In the "
                "loop, record after the step.",
                _fit_in_order("r", "rgs"),
            ),
            Mistake(
                "The states between the start and the end are not recorded. Record inside the "
                "loop, after each step.",
                _fit_in_order("r", "gs", "r"),
                _fit_in_order("r", "gs"),
                _fit_in_order("", "gs"),
            ),
            Mistake(
                "The gradient is measured only once. It changes after every step, so measure it "
                "inside the loop.",
                _fit_in_order("rg", "sr"),
            ),
            Mistake(
                "The model never moves. Store the new values in self.w and self.b.",
                _fit_in_order("r", "r"),
            ),
            Mistake(
                "Only one step is taken. The step must be inside a loop that runs epochs times.",
                _fit_in_order("rgsr", ""),
            ),
        ],
    ),
    Prediction(
        "bigger_steps",
        hints=["Imagine a step that is longer than the valley is wide. Where does it land?"],
        why="At 0.01 and 0.1 the path is smooth, but the epochs end before it reaches the star. At "
        "0.5 each step jumps across the valley, yet the jumps shrink, and it ends nearest. At 1 "
        "each jump lands higher than it started, and the loss grows without end. So a larger rate "
        "is faster up to a point, and then it fails completely.",
        answer=0.5,
        wrong={
            0.01: "Small steps are careful, but there are only 60 of them. Try it in the lab.",
            0.1: "It is a good rate, but look at the picture: it has not reached the star yet.",
            1: "What if a step is longer than the valley is wide? Try it in the lab.",
        },
    ),
    Exercise(
        train_line,
        case=lambda rng, m, n: (*numbers(rng, 2, m), n / 100, 1 + n),
        see="02: The gradient",
        hints=[
            "The loss reaches the bottom and then climbs again. So the steps do not get shorter "
            "where the ground is level. Why not?",
            "Compare it with `gradient` in part 1. What are `dw` and `db` when the second epoch "
            "begins?",
        ],
        why="`dw` and `db` were never set back to zero, so each step used the sum of all the "
        "gradients so far. The line behaved like a ball with no friction, which rolls through the "
        "bottom and up the other side. PyTorch has a call, `zero_grad`, to prevent this very bug.",
        unfinished=_train_keeping((1, 1)),
        mistakes=[
            Mistake(
                "You have found the cause, but corrected it for only one of the two slopes.",
                _train_keeping((0, 1)),
                _train_keeping((1, 0)),
            ),
            Mistake(
                "w and b go back to their starting values in every epoch, so each step is the "
                "first step again. Only dw and db should be set back to zero.",
                lambda x, y, rate, epochs: np.array(train_line(x, y, rate, 1)).repeat([1, epochs]),
            ),
            Mistake(
                "Only the last example counts now. The += was right: the shares of one epoch must "
                "be added up. What should dw and db be when an epoch begins?",
                _train_keeping(
                    (0, 0), lambda x, y, w, b: np.divide(gradient(x[-1:], y[-1:], w, b), len(x))
                ),
            ),
        ],
    ),
]
