"""Keep a wild value, such as 999999999, from drowning the rest of its column.

Beside it, the other values differ only by rounding, and Newton's method stops early. But once a
value is far enough out, its exact size no longer matters to the fit. So fit again with the wild
values pulled in, and keep whichever fit does better on the data as they were given.
"""

from collections.abc import Callable

import numpy as np

from helpers.models.inputs import Array
from helpers.models.model import Model, Run

WILD = 1e5  # times the range that holds the middle half of a column
Probabilities = Callable[[Array], Array]


def tame_range(X: Array) -> tuple[Array, Array]:
    sample = np.sort(X[:: len(X) // 30 + 1], axis=0)
    low, high = sample[len(sample) // 4], sample[-1 - len(sample) // 4]
    reach = np.where(high > low, WILD * (high - low), np.inf)
    return low - reach, high + reach


def fit_despite_wild_values(
    fit: Callable[[Array], Run], model: Model, X: Array, y: Array, probabilities: Probabilities
) -> Run:
    """`fit` fits the model to y, from X or from a tamer version of it."""

    def errors(X: Array, run: Run) -> Array:
        p = probabilities(model.scores(X, *run.parameters))
        return np.abs(p - y).reshape(len(y), -1).max(axis=1)

    def loss(run: Run) -> float:
        w, b = run.parameters
        total = model.mean_loss(model.scores(X, w, b), y) + model.penalty * np.vdot(w, w)
        return float(total) * (1 if run.converged else 1.001)  # convergence settles a near tie

    as_given, (low, high) = fit(X), tame_range(X)
    if not ((low > X) | (high < X)).any():
        return as_given
    tame = X.clip(low, high)
    while True:
        run = fit(tame)
        needs_own_values = errors(X, run) > errors(tame, run) + 1e-9
        if not needs_own_values.any():
            return min(as_given, run, key=loss)
        tame[needs_own_values] = X[needs_own_values]
