"""How sharply the loss bends, which decides how large a learning rate can be (lesson 03).

For scores Xw + b, the Hessian is AᵀA / m times the second derivative of one example's loss, where
A is X with a column of ones. That second derivative is called `score_curvature` here.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.models.inputs import Array, as_rows

FEW_FEATURES = 40


def hessian(X: Array, score_curvature: float = 2) -> Array:
    """The last row and column belong to the bias. A flat X is one feature."""
    X = X.reshape(len(X), -1)
    m, n = X.shape
    H = np.ones((n + 1, n + 1))
    H[:n, :n] = X.T @ X / m
    H[n, :n] = H[:n, n] = np.ones(m) @ X / m
    return score_curvature * H


def curvatures(X: ArrayLike, score_curvature: float = 2) -> Array:
    """The eigenvalues of the Hessian, smallest first."""
    return np.linalg.eigvalsh(hessian(as_rows(X), score_curvature)).astype(float)


def curvature_ratio(X: Array) -> float:
    """The largest curvature over the smallest: roughly, how many epochs descent needs."""
    smallest, *_, largest = curvatures(X)
    return float(largest / max(smallest, 1e-16 * largest))


def largest_curvature(X: Any, score_curvature: float) -> float:
    """The largest eigenvalue of the Hessian, for any number of features.

    With many features the Hessian is too large to write down. But multiplying by it stretches
    some directions more than others. Do that again and again, and only the steepest is left.
    """
    if isinstance(X, np.ndarray) and X.size <= FEW_FEATURES * len(X):
        return float(curvatures(X, score_curvature)[-1])
    m = X.shape[0]
    scores, largest = np.random.default_rng(0).random(m) - 0.5, 0.0
    for _ in range(60):
        scores /= np.linalg.norm(scores)
        scores = (X @ (X.T @ scores) + scores.sum()) / m
        before, largest = largest, float(np.linalg.norm(scores))
        if largest - before <= 1e-7 * largest:
            break
    return score_curvature * largest
