"""Linear regression with any number of features (lesson 06). descent.py has the loop."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.models.curvature import largest_curvature
from helpers.models.descent import Trainable
from helpers.models.inputs import Array
from helpers.models.least_squares import solve_by_algebra
from helpers.models.metrics import mse
from helpers.models.model import Parameters, Run


class LinearRegression(Trainable):
    """y = Xw + b, with the mean squared error as its loss."""

    has_linear_scores = has_constant_curvature = True

    def start(self, X: Array, y: Array) -> Parameters:
        return np.zeros(X.shape[1]), 0.0

    def scores(self, X: Array, w: Array, b: float) -> Array:
        return X @ w + b

    def mean_loss(self, y_pred: Array, y: Array) -> Any:
        return mse(y_pred, y)

    def loss_gradient(self, X: Array, y: Array, y_pred: Array, w: Array, b: float) -> Parameters:
        m = len(y)
        r = y_pred - y
        return 2 / m * (X.T @ r), 2 / m * float(r.sum())

    def score_curvatures(self, y_pred: Array) -> Array:
        """The second derivative of a squared residual is always 2."""
        return np.full(len(y_pred), 2.0)

    def safe_rate(self, X: Array) -> float:
        """Half the limit of lesson 03."""
        return 1 / largest_curvature(X, score_curvature=2)

    def solve(self, X: Array, y: Array) -> Run:
        """The gradient is zero at the bottom, and algebra can find that place."""
        return solve_by_algebra(self, X, y)

    def predict(self, X: ArrayLike) -> Array:
        """The predicted number for each row of X."""
        return self.scores(self.rows(X), self.w, self.b)
