"""The fit with the lowest mean squared error, by algebra (lessons 03 and 06)."""

import numpy as np

from helpers.models.inputs import Array
from helpers.models.model import Model, Run
from helpers.models.standardising import ROUNDING, original_units, standardise

COLLINEAR = 1e-11  # standardised features that are nearer than this count as collinear


def least_squares(X: Array, y: Array) -> tuple[Array, float]:
    """w and b. Standardising first keeps features such as timestamps from losing digits."""
    Z, mean, std = standardise(X)
    # A timestamp still carries its rounding. Shrink it until that is too small to be fitted.
    shrink = np.maximum(1, ROUNDING * np.abs(mean) / std / COLLINEAR)
    Z /= shrink
    v = np.linalg.lstsq(Z, y - y.mean(), rcond=COLLINEAR * shrink.min())[0]
    return original_units(v, y.mean(), mean, std * shrink)


def solve_by_algebra(model: Model, X: Array, y: Array) -> Run:
    """A run of one step, from the model's start to the bottom."""
    w, b = least_squares(X.reshape(len(X), -1), y)
    path = [model.start(X, y), (w if X.ndim == 2 else w.item(), b)]
    losses = np.array([model.mean_loss(model.scores(X, *each), y) for each in path])
    return Run(path[-1], losses, path, method="least squares (algebra)", converged=True)
