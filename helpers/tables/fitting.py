"""Standardise, descend until converged, and go back to the file's own units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

import numpy as np
from numpy.typing import ArrayLike

from helpers.descent import Problem, descend
from helpers.inputs import Array, as_examples
from helpers.linear import LinearRegression, least_squares, mse, standardise
from helpers.tables.columns import Table, read_table
from helpers.words import plain

MAX_EPOCHS = 100_000


@dataclass(frozen=True, eq=False, repr=False)
class TableFit:
    table: Table
    w: Array  # one for each of table.features, in the file's own units
    b: float
    converged: bool  # if False, w and b come from least squares instead of descent
    method: str  # the same, in words

    def predict(self, X: ArrayLike) -> Array:
        """The prediction for each row, with the features in the order of table.features."""
        model = LinearRegression()
        model.w, model.b = self.w, self.b
        return model.predict(X)

    def __repr__(self) -> str:
        table = self.table
        miss = math.sqrt(mse(self.predict(table.X), table.y))
        terms = [f"{_term(w)} × {name}" for w, name in zip(self.w, table.features, strict=True)]
        few = len(table.y) < 5 * (len(self.w) + 1)
        caution = ["With so few rows for each weight, expect larger misses on new rows."] * few
        return "\n".join(
            [
                f"{table.target} ≈",
                *terms,
                _term(self.b),
                f"Typical miss on these {len(table.y)} rows: {plain(miss, 4)}. "
                f"Always guessing the mean: {plain(table.y.std(), 4)}.",
                *caution,
                self.method,
                *table.notes,
            ]
        )

    def _ipython_display_(self) -> None:
        from helpers import plots

        print(self)
        plots.predictions(self.predict(self.table.X), self.table.y, self.table.target)


def _term(number: float) -> str:
    return f"{'+' if number >= 0 else ''}{plain(number, 6)}".rjust(14)


def fit_table(
    path: str | PathLike[str],
    target: str,
    features: str | Sequence[str] | None = None,
    **options: str | None,
) -> TableFit:
    """Predict the column `target` from the columns `features`. `options` go to read_table."""
    table = read_table(path, target, features, **options)
    X, y = as_examples(table.X, table.y)
    Z, mean, std = standardise(X)
    # With centred columns the best bias is the mean of y, and the gradient for the weights is
    # Hw - pull. So the rows are needed only once, however many epochs follow.
    H, pull = 2 * Z.T @ Z / len(Z), 2 * (y - y.mean()) @ Z / len(Z)
    curvatures, directions = np.linalg.eigh(H)
    # At the rate 1 / steepest, each epoch removes at least this share of the distance left.
    share = curvatures[0] / curvatures[-1]
    if share < 35 / MAX_EPOCHS:
        weakest = np.abs(directions[:, 0])
        tangled = [table.features[j] for j in np.flatnonzero(weakest > weakest.max() / 10)]
        method = (
            f"Gradient descent cannot converge here: the columns {tangled} are collinear, or "
            "nearly so.\nThis is the least-squares answer instead. Its predictions are sound, "
            "but do not trust\nthe separate weights of those columns: leave one of them out."
        )
        return TableFit(table, *least_squares(X, y), False, method)
    epochs = math.ceil(35 / share - 1e-6)  # exp(-35) of the distance is below rounding error
    variance = y.var()
    problem = Problem(
        start=np.zeros(len(H)),
        scores=H.dot,
        gradient=lambda _, Hw: Hw - pull,
        losses=lambda ws, Hws: variance + (ws * (Hws / 2 - pull)).sum(axis=1),
    )
    w = descend(problem, 1 / curvatures[-1], epochs).theta / std
    method = f"Gradient descent converged within {epochs:,} epochs."
    return TableFit(table, w, float(y.mean() - mean @ w), True, method)
