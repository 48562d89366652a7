"""Give every feature mean 0 and standard deviation 1, and undo that afterwards (lesson 06)."""

from typing import Any

import numpy as np

from helpers.models.inputs import Array

ROUNDING = 1e-15  # a computed number can be wrong by about this share of its size


def standardise(X: Array, extra_variance: float = 0.0) -> tuple[Array, Array, Array]:
    """Z, and the means and standard deviations that made it. A constant column becomes zeros."""
    Z = X - X[0]  # so that a large mean costs no digits
    mean = np.ones(len(Z)) @ Z / len(Z)
    Z -= mean
    variance = np.einsum("ij,ij->j", Z, Z) / len(Z)
    is_constant = variance < (ROUNDING * X[0]) ** 2  # such as 0.3 beside 0.1 + 0.2
    Z[:, is_constant] = variance[is_constant] = 0
    std = np.sqrt(variance + extra_variance)
    std[std == 0] = 1
    Z /= std
    return Z, X[0] + mean, std


def original_units(v: Array, c: Any, mean: Array, std: Array) -> tuple[Array, Any]:
    """The w and b that give the same scores from X as v and c give from Z."""
    w = (v.T / std).T  # v may have a column for each class
    b = c - mean @ w
    return w, b if np.ndim(b) else float(b)
