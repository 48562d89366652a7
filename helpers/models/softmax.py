"""Softmax regression, for any number of classes (lesson 08). descent.py has the loop."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.models.curvature import largest_curvature
from helpers.models.descent import Trainable
from helpers.models.inputs import Array, as_classes, as_examples, as_penalty
from helpers.models.model import Parameters, Run
from helpers.models.newton import solve_by_newton


def softmax(T: Array) -> Array:
    """Turn each row of scores into probabilities. Subtracting its largest prevents overflow."""
    powers = np.exp(T - T.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


class SoftmaxRegression(Trainable):
    """P = softmax(XW + b), with a column of weights for each of `classes`, in sorted order.

    `penalty` adds penalty × the sum of the squared weights to the loss.
    """

    has_linear_scores = True

    def __init__(self, learning_rate: float | None = None, penalty: float = 0.0) -> None:
        super().__init__(learning_rate)
        self.penalty = as_penalty(penalty)

    def start(self, X: Array, Y: Array) -> Parameters:
        return np.zeros((X.shape[1], Y.shape[1])), np.zeros(Y.shape[1])

    def scores(self, X: Array, W: Array, b: Array) -> Array:
        return X @ W + b

    def mean_loss(self, T: Array, Y: Array) -> Any:
        """The cross-entropy: ln(the sum of exp(t)), minus the score of the true class."""
        T = T - T.max(axis=-1, keepdims=True)
        return (np.log(np.exp(T).sum(axis=-1)) - (Y * T).sum(axis=-1)).mean(axis=-1)

    def loss_gradient(self, X: Array, Y: Array, T: Array, W: Array, b: Array) -> Parameters:
        R = (softmax(T) - Y) / len(Y)
        return X.T @ R + 2 * self.penalty * W, R.sum(axis=0)

    def score_curvatures(self, T: Array) -> Array:
        P = softmax(T)
        return P * (1 - P)

    def safe_rate(self, X: Array) -> float:
        """Half the limit for the worst case, in which two classes have p = 1/2 each."""
        return 1 / (largest_curvature(X, score_curvature=1 / 2) + 2 * self.penalty)

    def solve(self, X: Array, Y: Array) -> Run:
        return solve_by_newton(self, X, Y, probabilities=softmax)

    def examples(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """X, and the labels made one-hot: a column of zeros and ones for each class."""
        classes, positions = as_classes(y)
        X, _ = as_examples(X, positions)
        self.classes = classes
        return X, np.eye(len(classes))[positions]

    def predict_proba(self, X: ArrayLike) -> Array:
        """A row for each row of X, with the probability of each of `classes`."""
        return softmax(self.scores(self.rows(X), self.w, self.b))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likeliest class for each row of X."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes[likeliest]
