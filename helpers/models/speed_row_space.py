"""A speed trick for few examples with many features, such as images (lesson 05).

Every update adds some multiple of each row of X to w. So if w starts at zero, it is always a
weighted sum of the m rows: w = Xᵀa. Descent can keep the m amounts `a` in place of w, and visits
exactly the same models. It needs only XXᵀ, which is m by m however large the images are.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from helpers.models.inputs import Array
from helpers.models.model import Model, Run


class RowSpace:
    """Stands in for X, in a model whose `w` then holds the amounts."""

    def __init__(self, X: Array) -> None:
        self.X, self.products = X, X @ X.T
        self.shape = self.products.shape
        self.T = _Transposed()

    def __matmul__(self, amounts: Array) -> Array:
        """Xw = XXᵀa."""
        return self.products.dot(amounts)

    def weights(self, amounts: Array) -> Array:
        # The same as X.T @ amounts. But @ would wake threads that compete with a lab's browser.
        return np.einsum("ij,i...->j...", self.X, amounts)


class _Transposed:
    def __matmul__(self, r: Array) -> Array:
        """Xᵀr is the weighted sum of the rows whose amounts are r."""
        return r


def quickest_form(model: Model, X: Array, epochs: int) -> Any:
    """Working out XXᵀ pays only when X is wide, and there are enough epochs to use it."""
    is_wide = X.ndim == 2 and len(X) <= X.shape[1]
    return RowSpace(X) if model.has_linear_scores and is_wide and epochs >= 20 + len(X) / 4 else X


def restore_weights(run: Run, X: Any) -> Run:
    """The run, ending on weights and not on amounts."""
    if not isinstance(X, RowSpace):
        return run
    amounts, b = run.parameters
    return replace(run, parameters=(X.weights(amounts), b))


def squared_lengths(X: Any, ws: list[Array]) -> Array:
    """w·w for each of `ws`. For amounts, that is a·XXᵀa."""
    stacked = np.array(ws).reshape(len(ws), X.shape[1], -1).swapaxes(1, 2)
    other = np.tensordot(stacked, X.products, 1) if isinstance(X, RowSpace) else stacked
    return np.einsum("ekj,ekj->e", stacked, other)
