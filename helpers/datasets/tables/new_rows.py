"""Rows to predict for, turned into the features that a model was fitted to."""

from collections.abc import Collection, Mapping
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from helpers.datasets.tables.cells import Column, read_columns, settle
from helpers.datasets.tables.features import Columns, feature_names, one_hot
from helpers.datasets.tables.grid import read_grid
from helpers.datasets.tables.header import find
from helpers.datasets.tables.rows import require_alignment
from helpers.errors import InputError
from helpers.models.inputs import Array
from helpers.models.named_columns import as_new_rows, column_names


def read_new_rows(
    rows: Any, sources: Columns, keep_rows: Collection[int] = (), **options: Any
) -> Array:
    """X. Without names, give a number for each feature, or a value for each source column."""
    if isinstance(rows, pd.Series) and all(isinstance(name, str) for name in rows.index):
        rows = rows.to_dict()
    elif isinstance(rows, pd.Series) and isinstance(rows.name, str):
        rows = rows.to_frame()
    is_records = isinstance(rows, list | tuple) and rows and isinstance(rows[0], Mapping)
    is_file, features = isinstance(rows, str | PathLike), feature_names(sources)
    try:
        if isinstance(rows, Mapping):
            rows = pd.DataFrame(dict(rows), None if any(map(np.ndim, rows.values())) else [0])
        elif is_records:
            rows = pd.DataFrame(list(rows))
        elif not is_file and not (isinstance(rows, pd.DataFrame) and column_names(rows)):
            array = np.atleast_1d(rows if isinstance(rows, np.ndarray) else np.array(rows, object))
            is_text = array.dtype.kind in "OU" and any(isinstance(c, str) for c in array.flat)
            if is_text or array.shape[-1] == len(sources) != len(features):
                array = array.reshape(-1, 1) if len(sources) == 1 else np.atleast_2d(array)
                rows = pd.DataFrame(array, columns=[*sources])
    except ValueError:
        raise InputError(
            f"Give one value for each of the columns {[*sources]}, in every row."
        ) from None
    if not is_file and not (isinstance(rows, pd.DataFrame) and column_names(rows)):
        return as_new_rows(rows, len(features), None)

    grid = read_grid(rows, next(iter(sources)), **options)
    advice = f"The model needs the columns {[*sources]}."
    places = {name: find(name, grid.names, advice) for name in sources}
    columns = read_columns(grid, options.get("decimal"))
    filled = np.any([~np.isnan(column.values) for column in columns], axis=0) | (not is_file)
    require_alignment(grid, columns, filled, filled, keep_rows)
    settled = settle(grid, columns, [j for name, j in places.items() if not sources[name]])
    values = []
    for name, j in places.items():
        column = columns[j]
        if sources[name]:
            each = column.categories(filled, sources[name]).set_categories(sources[name])
        else:
            each = settled.get(j, column.values)
        require_known(column, each, filled, sources[name])
        values.append(each[filled])
    return one_hot(values)


def require_known(column: Column, values: Any, rows: Any, categories: list[str]) -> None:
    is_bad = rows & (values.isna() if categories else ~np.isfinite(values))
    if not is_bad.any():
        return
    i, name = int(is_bad.argmax()), column.name
    if np.isnan(column.values[i]):
        raise InputError(
            f"Column {name!r} has no value in row {column.cells.index[i]}. "
            "Fill it in, or leave that row out."
        )
    if categories:
        raise InputError(
            f"Column {name!r} has {column.place(is_bad)}, a category that the model has not seen. "
            f"It knows {categories[:30]}."
        )
    raise InputError(f"Column {name!r} has {column.place(is_bad)}, where a number is needed.")
