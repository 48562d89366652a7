"""A fitted table model: its weights, its predictions, and what is saved of it."""

from dataclasses import dataclass, fields
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.datasets.tables.features import Columns, feature_names
from helpers.datasets.tables.new_rows import read_new_rows
from helpers.errors import InputError
from helpers.models.inputs import Array
from helpers.models.logistic import sigmoid
from helpers.models.softmax import softmax
from helpers.reports import saving
from helpers.reports.table_text import describe


@dataclass(frozen=True, eq=False, repr=False)
class TableModel:
    model: str  # "linear", "logistic" or "softmax"
    target: str
    columns: Columns
    classes: Any  # sorted, or None for a number. A logistic model gives P(classes[1]).
    w: Array  # in the file's units: a row for each feature, and for softmax a column for each class
    b: Any
    standard_errors: Array  # of w, and NaN where the data give none
    b_standard_error: Any
    multiplier: float  # a 95% interval reaches this many standard errors to each side
    held_out: float  # the cross-validated RMSE, or accuracy
    baseline: float  # the same, for always giving the mean, or the commonest class
    verdict: str

    @property
    def features(self) -> list[str]:
        """The name that goes with each row of w."""
        return feature_names(self.columns)

    @property
    def intervals(self) -> Array:
        """The 95% interval of each weight. The last axis holds its two ends."""
        reach = self.multiplier * self.standard_errors
        return np.stack((self.w - reach, self.w + reach), axis=-1)

    def predict(self, rows: Any, **options: Any) -> NDArray[Any]:
        """A number or a class for each row of a DataFrame, a dict, a file or a list.

        Names are matched if there are any. `options` are those for reading a file.
        """
        scores = self._scores(rows, options)
        if self.model == "linear":
            return scores
        return self.classes[scores.argmax(axis=1) if scores.ndim == 2 else 1 * (scores >= 0)]

    def predict_proba(self, rows: Any, **options: Any) -> Array:
        """Logistic: the probability of classes[1]. Softmax: a column for each of `classes`."""
        if self.model == "linear":
            raise InputError("A linear model predicts a number, not a probability. Use predict.")
        return (softmax if self.model == "softmax" else sigmoid)(self._scores(rows, options))

    def _scores(self, rows: Any, options: dict[str, Any]) -> Array:
        return read_new_rows(rows, self.columns, **options) @ self.w + self.b

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model, and none of the table's rows, to a small file for `load_model`."""
        contents = {each.name: getattr(self, each.name) for each in fields(TableModel)}
        contents = {name: np.asarray(value).tolist() for name, value in contents.items()}
        saving.save(path, "table", {**contents, "columns": [*self.columns.items()]})

    def __repr__(self) -> str:
        return describe(self)
