"""Linear regression on a table, in the file's own units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

import numpy as np
from numpy.typing import ArrayLike

from helpers import plots
from helpers.datasets.tables.columns import Table, read_table
from helpers.models.inputs import Array
from helpers.models.linear import LinearRegression
from helpers.models.metrics import mse
from helpers.models.standardising import standardise
from helpers.plots.words import plain


@dataclass(frozen=True, eq=False, repr=False)
class TableFit:
    table: Table
    w: Array  # one for each of table.features, in the file's own units
    b: float
    converged: bool  # False if columns are nearly collinear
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
    model = LinearRegression().fit(table.X, table.y)
    Z = standardise(table.X)[0]
    curvatures, directions = np.linalg.eigh(Z.T @ Z)
    if curvatures[0] > 3.5e-4 * curvatures[-1]:
        return TableFit(table, model.w, model.b, True, "This is the least-squares answer.")
    weakest = np.abs(directions[:, 0])
    tangled = [table.features[j] for j in np.flatnonzero(weakest > weakest.max() / 10)]
    method = (
        f"The columns {tangled} are collinear, or nearly so. Do not trust their separate "
        "weights: leave one of them out."
    )
    return TableFit(table, model.w, model.b, False, method)
