"""Logistic regression: predict a probability, and pay its cross-entropy (lessons 04, 05)."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.inputs import Array, as_floats, as_vector, require_labels
from helpers.model import Loss, Regression


def _sigmoid(t: Array) -> Array:
    return 1.0 / (1.0 + np.exp(-t))


def sigmoid(t: ArrayLike) -> Array:
    """Squash any score into a probability."""
    # Below t = -709, exp(-t) overflows to infinity. 1 / infinity is 0, which is the right answer.
    with np.errstate(over="ignore", under="ignore"):
        return _sigmoid(as_floats(t, "t"))


def cross_entropy_of_scores(t: Array, y: Array) -> Any:
    """The mean of log(1 + exp(t)) - y·t, written so that exp never sees a positive number."""
    # That is log(1 + exp(-|t|)), plus |t| for each wrong answer.
    tail = -np.abs(t)
    np.log1p(np.exp(tail, out=tail), out=tail)  # on long arrays, reusing the memory saves time
    return (tail.sum(axis=-1) + np.einsum("...i,...i", (t > 0) - y, t)) / len(y)


def cross_entropy_slopes(t: Array, y: Array) -> Array:
    return _sigmoid(t) - y


# The second derivative is p(1 - p), which is at most 1/4.
CROSS_ENTROPY = Loss(cross_entropy_of_scores, cross_entropy_slopes, bend=1 / 4, is_bowl=False)


class LogisticRegression(Regression):
    """P(y = 1) = sigmoid(Xw + b). `penalty` adds penalty × w·w to the loss (lesson 07)."""

    objective = CROSS_ENTROPY

    def __init__(self, learning_rate: float | None = None, penalty: float = 0.0) -> None:
        super().__init__(learning_rate)
        if not 0 <= as_floats(penalty, "penalty") < np.inf:
            raise ValueError(f"penalty must be 0 or a positive number, not {penalty!r}.")
        self.penalty = penalty

    def fit(self, X: ArrayLike, y: ArrayLike, epochs: int = 1000) -> Self:
        """Start from zero and take `epochs` steps of gradient descent."""
        require_labels(as_vector(y, "y"))
        return super().fit(X, y, epochs)

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of label 1, for each row of X."""
        return sigmoid(self.scores(X))

    def predict(self, X: ArrayLike) -> NDArray[np.int_]:
        """1 where that probability is at least a half, and 0 elsewhere."""
        return (self.scores(X) >= 0).astype(int)
