"""Logistic regression (lessons 04, 05 and 07). descent.py has the loop."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.models.curvature import largest_curvature
from helpers.models.descent import Trainable
from helpers.models.inputs import Array, as_floats, as_labelled, as_penalty
from helpers.models.model import Parameters, Run
from helpers.models.newton import solve_by_newton


def sigma(t: Array) -> Array:
    return 1.0 / (1.0 + np.exp(-t))


@np.errstate(over="ignore", under="ignore")
def sigmoid(t: ArrayLike) -> Array:
    """`sigma` for any input. If exp(-t) overflows, 1 / infinity gives 0, which is right."""
    return sigma(as_floats(t, "t"))


def cross_entropy_of_scores(t: Array, y: Array) -> Any:
    """The mean of ln(1 + exp(t)) - y·t, arranged so that exp never gets a positive number."""
    tail = np.exp(np.maximum(-np.abs(t), -40))  # a smaller tail is lost beside 1, and is slow
    tail += 1
    always = np.log(tail, out=tail).sum(axis=-1)  # ln(1 + exp(-|t|)); `out` reuses the memory
    if_wrong = np.einsum("...i,...i", (t > 0) - y, t)  # the sum of |t| over the wrong answers
    return (always + if_wrong) / len(y)


class LogisticRegression(Trainable):
    """P(y = 1) = sigmoid(Xw + b). `penalty` adds penalty × w·w to the loss (lesson 07)."""

    has_linear_scores = True

    def __init__(self, learning_rate: float | None = None, penalty: float = 0.0) -> None:
        super().__init__(learning_rate)
        self.penalty = as_penalty(penalty)

    def start(self, X: Array, y: Array) -> Parameters:
        return np.zeros(X.shape[1]), 0.0

    def scores(self, X: Array, w: Array, b: float) -> Array:
        return X @ w + b

    def mean_loss(self, t: Array, y: Array) -> Any:
        return cross_entropy_of_scores(t, y)

    def loss_gradient(self, X: Array, y: Array, t: Array, w: Array, b: float) -> Parameters:
        r = (sigma(t) - y) * (1 / len(y))
        dw, db = X.T @ r, float(np.add.reduce(r))  # the quickest way to write r.sum()
        return (dw + 2 * self.penalty * w if self.penalty else dw), db

    def score_curvatures(self, t: Array) -> Array:
        p = sigmoid(t)
        return p * (1 - p)

    def safe_rate(self, X: Array) -> float:
        """Half the limit for the worst case: p(1 - p) is never more than 1/4."""
        return 1 / (largest_curvature(X, score_curvature=1 / 4) + 2 * self.penalty)

    def solve(self, X: Array, y: Array) -> Run:
        """No formula gives the bottom, but Newton's method reaches it in a few steps."""
        return solve_by_newton(self, X, y, probabilities=sigma)

    def examples(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        return as_labelled(X, y)

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of label 1, for each row of X."""
        return sigmoid(self.scores(self.rows(X), self.w, self.b))

    def predict(self, X: ArrayLike) -> NDArray[np.int_]:
        """1 where that probability is at least a half, and 0 elsewhere."""
        return (self.scores(self.rows(X), self.w, self.b) >= 0).astype(int)
