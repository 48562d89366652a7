"""Put the columns of new examples in the order of training, by name where they have names."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.errors import InputError
from helpers.models.inputs import Array, as_finite, as_rows


def column_names(X: Any) -> list[Any] | None:
    """The names in a DataFrame, a dict of columns or a named Series. An array has none."""
    if isinstance(X, Mapping) or hasattr(X, "columns"):
        names = list(getattr(X, "columns", X))
        return None if names == list(range(len(names))) else names  # positions are no names
    return [X.name] if isinstance(getattr(X, "name", None), str) else None


def in_order(X: Any, names: list[Any] | None) -> Any:
    """The columns of X with these names, in this order, if both sides have names."""
    if names and hasattr(X, "to_dict") and np.ndim(X) == 1:  # a Series: one row, or one column
        is_row = all(isinstance(key, str) for key in X.index) and (len(names) > 1 or names[0] in X)
        X = X.to_dict() if is_row else X
    given = column_names(X)
    if names is None or given is None or given == names:
        return X
    if missing := [name for name in names if name not in given]:
        raise InputError(
            f"The model was trained on the columns {names}, but this X has no {missing[0]!r}."
        )
    if any(given.count(name) > 1 or names.count(name) > 1 for name in names):
        raise InputError("Two columns have the same name, so they cannot be told apart.")
    return {name: X[name] for name in names}


def as_new_rows(X: ArrayLike, n: int, names: list[Any] | None) -> Array:
    """Rows for a model that was trained on n features. A flat list of n numbers is one row."""
    array = as_finite(in_order(X, names), "X")
    rows = as_rows(array[None] if array.shape == (n,) else array)
    if rows.shape[1] != n:
        raise InputError(
            f"The model was trained on {n} features per example, but this X has {rows.shape[1]}."
        )
    return rows


def as_one_feature(x: ArrayLike, names: list[Any] | None) -> Array:
    """A number, or an array of them. A single column is made flat."""
    array = as_finite(in_order(x, names), "x")
    return array.ravel() if array.shape[1:] == (1,) else array
