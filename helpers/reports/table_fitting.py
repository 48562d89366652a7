"""The weights for a table and their standard errors. Classes are numbered from 0 here."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.models import uncertainty
from helpers.models.inputs import Array
from helpers.models.least_squares import least_squares
from helpers.models.logistic import LogisticRegression, sigmoid
from helpers.models.softmax import SoftmaxRegression, softmax
from helpers.models.standardising import original_units, standardise

MAX_HESSIAN = 1000  # rows, beyond which standard errors take too long


@dataclass(frozen=True)
class Weights:
    w: Array
    b: Any
    penalty: float = 0.0  # on the weights of the standardised features


def fit_weights(model: str, X: Array, y: NDArray[Any], separable: bool = False) -> Weights:
    """The best fit. Separable classes have none, so they get a small penalty."""
    if model == "linear":
        return Weights(*least_squares(X, y))
    classifier = LogisticRegression if model == "logistic" else SoftmaxRegression
    if not separable and (best := classifier().fit(X, y, quiet=True)).converged:
        return Weights(best.w, best.b)
    Z, mean, std = standardise(X)
    best = classifier(penalty=0.5 / len(y)).fit(Z, y, quiet=True)  # scikit-learn's C=1
    return Weights(*original_units(best.w, best.b, mean, std), best.penalty)


def predict_fold(
    model: str, k: int, separable: bool, X: Array, y: NDArray[Any], new: Array
) -> Array:
    """Fit X and y. For the `new` rows, give numbers, or the probability of each of k classes."""
    if model == "linear":
        fit = fit_weights(model, X, y)
        return new @ fit.w + fit.b
    present, P = np.bincount(y, minlength=k) > 0, np.zeros((len(new), k))
    if present.sum() == 1:  # the other folds lack a rare class
        return P + present
    fit = fit_weights(model, X, y, separable)
    t = new @ fit.w + fit.b
    P[:, present] = softmax(t) if t.ndim == 2 else sigmoid(np.column_stack((-t, t)))
    return P


def measure_weights(
    model: str, X: Array, y: NDArray[Any], fit: Weights
) -> tuple[Array, float, NDArray[np.bool_]]:
    """The standard errors with the bias's last, their 95% multiplier, and what is collinear."""
    Z, mean, std = standardise(X)
    t, is_collinear = X @ fit.w + fit.b, uncertainty.collinear(Z)
    errors = np.full((len(fit.w) + 1, *np.shape(fit.b)), np.nan)
    scale, multiplier = 1.0, 1.959964
    if fit.penalty or errors.size > MAX_HESSIAN:
        return errors, multiplier, is_collinear
    if model == "linear":
        H = uncertainty.weighted_hessian(Z, np.ones(len(y)))
        spare_rows = len(y) - int(np.linalg.matrix_rank(H, rtol=uncertainty.FLAT, hermitian=True))
        if spare_rows < 1:
            return errors, multiplier, is_collinear
        scale = float(np.linalg.norm(t - y)) / spare_rows**0.5  # the size of the noise
        multiplier = uncertainty.t_multiplier(spare_rows)
    elif model == "logistic":
        H = uncertainty.weighted_hessian(Z, sigmoid(t) * sigmoid(-t))
    else:
        H = uncertainty.softmax_hessian(Z, softmax(t))
    errors = scale * uncertainty.standard_errors(H, mean, std).reshape(errors.shape)
    return errors, multiplier, is_collinear
