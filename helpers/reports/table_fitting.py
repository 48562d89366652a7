"""The arithmetic of fit_table: weights, standard errors and held-out predictions.

Y has a column for each score: the number, the label 0 or 1, or the one-hot classes.
"""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.models import uncertainty
from helpers.models.cross_validation import Numbers, held_out_predictions
from helpers.models.inputs import Array
from helpers.models.least_squares import least_squares
from helpers.models.logistic import LogisticRegression, sigmoid
from helpers.models.softmax import SoftmaxRegression, softmax
from helpers.models.standardising import original_units, standardise
from helpers.reports.speed_folds import LARGE, held_out_scores

ROUNDING = 1e-11  # beside y's spread, a number this small differs between computers, so is 0
MAX_HESSIAN = 1000  # rows, beyond which standard errors take too long


@dataclass(frozen=True)
class Solution:
    w: Array
    b: Any
    penalty: float  # on the weights of the standardised features
    errors: Array  # the standard errors, with the bias's last
    multiplier: float  # for a 95% interval
    is_collinear: NDArray[np.bool_]  # for each feature
    is_vague: bool  # some logit is uncertain by a lot, across the spread of one feature
    held_out: Array  # for each row: a number, or the probability of each class


def solve(model: str, X: Array, y: NDArray[Any], folds: Numbers) -> Solution:
    """Classes are numbered from 0 in y."""
    Y = np.eye(y.max() + 1)[y] if model == "softmax" else y.astype(float)[:, None]
    w, b, penalty = fit_weights(model, X, Y)
    (Z, mean, std), T = standardise(X), (X @ w + b).reshape(Y.shape)
    w = np.where(ROUNDING * Y.std() > np.abs(w.T * std).T, 0.0, w)
    b = np.where(np.abs(b) < ROUNDING * Y.std(), 0.0, b)[()]
    errors, multiplier, scores = np.full((len(w) + 1, *np.shape(b)), np.nan), 1.959964, None
    if not penalty and errors.size <= MAX_HESSIAN:
        H, noise = uncertainty.summed_hessian(model, Z, T), 1.0
        if model == "linear":
            spare_rows = len(y) - int(np.linalg.matrix_rank(H, rtol=uncertainty.FLAT))
            noise = float(np.linalg.norm(T - Y)) / spare_rows**0.5 if spare_rows else np.nan
            noise *= noise > ROUNDING * float(Y.std())
            multiplier = uncertainty.t_multiplier(max(1, spare_rows))
        errors = noise * uncertainty.standard_errors(H, mean, std).reshape(errors.shape)
        scores = held_out_scores(model, Z, Y, T, folds) if len(y) >= LARGE else None
    is_collinear = uncertainty.collinear(Z)
    del Z
    if scores is None:
        held_out = held_out_predictions(partial(predict_fold, model, bool(penalty)), X, Y, folds)
    else:
        held_out = outputs(model, scores)
    is_vague = model != "linear" and bool((errors[:-1].T * std > 3).any())
    return Solution(
        w, b if b.ndim else float(b), penalty, errors, multiplier, is_collinear, is_vague, held_out
    )


def fit_weights(model: str, X: Array, Y: Array, separable: bool = False) -> tuple[Any, Any, float]:
    """The best w and b, and the penalty. Separable classes have no best fit without one."""
    if model == "linear":
        return *least_squares(X, Y[:, 0]), 0.0
    classifier, y = (LogisticRegression, Y[:, 0]) if model == "logistic" else (SoftmaxRegression, Y)
    if not separable and (run := classifier().solve(X, y)).converged:
        return run.parameters[0], run.parameters[1], 0.0
    (Z, mean, std), penalty = standardise(X), 0.5 / len(y)  # scikit-learn's default
    v, c = classifier(penalty=penalty).solve(Z, y).parameters
    return *original_units(v, c, mean, std), penalty


def outputs(model: str, T: Array) -> Array:
    if model == "linear":
        return T[:, 0]
    return softmax(T) if model == "softmax" else sigmoid(np.hstack((-T, T)))


def predict_fold(model: str, separable: bool, X: Array, Y: Array, new: Array) -> Array:
    """Fit X and Y, and predict for the `new` rows. The training rows may lack a rare class."""
    present = Y.any(axis=0) | (model != "softmax")
    T = np.full((len(new), Y.shape[1]), -np.inf)
    if model != "linear" and (Y[0] == Y).all():
        return outputs(model, np.where(Y[0], 50.0, T))
    w, b, _ = fit_weights(model, X, Y[:, present], separable)
    T[:, present] = (new @ w + b).reshape(len(new), -1)
    return outputs(model, T)
