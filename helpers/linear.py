"""Linear regression: predict a number, and pay the square of the miss (lessons 02, 03, 06)."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from helpers.descent import Problem
from helpers.inputs import Array, as_finite, as_points, require_count
from helpers.model import Loss, Regression, Trainer
from helpers.spaces import Weights


def mse(y_pred: Array, y: Array) -> Any:
    """The mean squared error. Given rows of predictions, one for each row."""
    return ((y_pred - y) ** 2).mean(axis=-1)


def mse_slopes(y_pred: Array, y: Array) -> Array:
    return 2 * (y_pred - y)


def mse_gradient(x: Array, y: Array, w: float, b: float) -> tuple[float, float]:
    slopes = mse_slopes(w * x + b, y)
    return float((slopes * x).sum()) / len(x), float(slopes.sum()) / len(x)


SQUARED_ERROR = Loss(mse, mse_slopes, bend=2, is_bowl=True)
START = (1.0, 0.0)  # w and b


def line_problem(
    x: Array, y: Array, start: ArrayLike = START, gradient: Callable[..., Any] = mse_gradient
) -> Problem:
    """Fit w·x + b from `start`, following `gradient(x, y, w, b)`."""
    return Problem(
        start=np.array(start, dtype=float),
        scores=lambda theta: theta[0] * x + theta[1],
        gradient=lambda theta, _: np.array(gradient(x, y, *theta.tolist())),
        losses=lambda _, y_pred: mse(y_pred, y),
    )


class SimpleLinear(Trainer):
    """The line y = w·x + b, with a record of how w and b got where they are."""

    objective = SQUARED_ERROR

    def __init__(self, learning_rate: float | None = None) -> None:
        super().__init__(learning_rate)
        self.w, self.b = START
        self.weight_history: Array = np.empty(0)
        self.bias_history: Array = np.empty(0)

    def forward(self, x: ArrayLike) -> Array:
        """The line's prediction for each x."""
        x = as_finite(x, "x")
        return self.w * (x.ravel() if x.shape[1:] == (1,) else x) + self.b

    def loss(self, x: ArrayLike, y: ArrayLike) -> float:
        """The mean squared error of the line on these points."""
        x, y = as_points(x, y)
        return float(mse(self.forward(x), y))

    def gradient(self, x: ArrayLike, y: ArrayLike) -> tuple[float, float]:
        """(dw, db): the slopes of the loss at the present w and b."""
        return mse_gradient(*as_points(x, y), self.w, self.b)

    def fit(self, x: ArrayLike, y: ArrayLike, epochs: int = 20) -> Self:
        """Start from w = 1, b = 0 and take `epochs` steps of gradient descent."""
        x, y = as_points(x, y)
        require_count(epochs, "epochs", 0)
        run = self._train(line_problem(x, y), Weights(x[:, None]), epochs, keep_path=True)
        self.w, self.b = run.theta.tolist()
        self.weight_history, self.bias_history = run.path.T
        return self


class LinearRegression(Regression):
    """y = Xw + b, for any number of features."""

    objective = SQUARED_ERROR

    def predict(self, X: ArrayLike) -> Array:
        """The predicted number for each row of X."""
        return self.scores(X)


def standardise(X: Array) -> tuple[Array, Array, Array]:
    """Z, and the means and standard deviations that made it. A constant column is only centred."""
    mean, std = X.mean(axis=0), np.where(np.ptp(X, axis=0), X.std(axis=0), 1)
    return (X - mean) / std, mean, std


def least_squares(X: Array, y: Array) -> tuple[Array, float]:
    """The w and b with the lowest mean squared error, by algebra instead of descent."""
    Z, mean, std = standardise(X)
    w = np.linalg.lstsq(Z, y - y.mean())[0] / std
    return w, float(y.mean() - mean @ w)
