"""From a table to X and y: choose the columns, and leave out what cannot be used."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers.datasets.tables import features as kinds
from helpers.datasets.tables.cells import Column, read_columns, settle
from helpers.datasets.tables.grid import read_grid
from helpers.datasets.tables.header import find, key
from helpers.datasets.tables.numbers import MISSING
from helpers.datasets.tables.rows import find_examples, require_alignment
from helpers.datasets.tables.summaries.chance import Mask
from helpers.errors import InputError
from helpers.models.inputs import Array

MAX_FEATURES, MAX_NUMBERS = 200, 20_000_000  # the columns of X, and its cells
FORMULAS = "If it holds formulas, open and save the file, so that their values are stored."
MARK = "{} was read as a missing value. If it is a category, add categories=[{!r}]."
KEPT = "Column {!r} has {} among its categories. If that means a missing value, empty those cells."
NOT_NUMBERS = "If they are numbers, remove the text around them."
BLANKS = 'If an empty or merged cell means "no", or "the same as above", write that value in it.'
Names = str | Sequence[str]


@dataclass(frozen=True, eq=False)
class Table:
    X: Array = field(repr=False)
    y: NDArray[Any] = field(repr=False)  # floats, or labels
    features: list[str]  # the names of X's columns
    target: str
    rows_left_out: int  # for a missing value
    notes: list[str]  # everything that was left out, in words
    columns: kinds.Columns = field(repr=False)  # those of the file from which X was made


class NoUse(InputError):
    """A column that cannot be a feature. It is an error only if it was asked for by name."""


def read_table(
    path: Any,
    target: str,
    features: Names | None = None,
    *,
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    header: int | None = None,
    skip_rows: Collection[int] = (),
    keep_rows: Collection[int] = (),
    categories: Names = (),
) -> Table:
    """The `features` columns of a file or a DataFrame as X, and `target` as y.

    By default, every usable column is a feature. docs/tables.md describes the options.
    """
    grid = read_grid(path, target, decimal, sheet, encoding, header, skip_rows)

    def positions(names: Names) -> list[int]:
        names = names if np.iterable(names) and not isinstance(names, str) else [str(names)]
        return [find(name, grid.names, grid.advice) for name in names]

    (goal,), as_text = positions([target]), positions(categories)
    columns = read_columns(grid, decimal)
    wanted = [j for j in range(len(columns)) if j != goal]
    as_text += [j for j in wanted if columns[j].is_coded()]
    wanted = wanted if features is None else positions(features)
    if len({goal, *wanted}) <= len(wanted):
        raise InputError("A column is named twice. The target cannot also be a feature.")
    rows, notes = find_examples(grid, columns, columns[goal], keep_rows)
    require_alignment(grid, columns, rows, keep_rows=keep_rows)
    used: dict[int, Any] = {}

    def give_up(j: int, problem: str) -> None:
        if grid.header and not grid.separator and not np.nan_to_num(columns[j].values[rows]).any():
            problem = f"{problem} {FORMULAS}"
        if features is not None or j == goal:
            raise InputError(problem) from None
        used.pop(j, None)
        if columns[j].name or not np.isnan(columns[j].values[rows]).all():
            notes.append(f"{problem} It was left out.")

    whole = rows
    for j in [goal, *wanted]:
        try:
            is_chosen = features is not None or j == goal
            may_count_rows = j == 0 and len(wanted) > 1
            used[j] = usable(columns[j], whole, j in as_text, is_chosen, may_count_rows)
        except NoUse as error:
            give_up(j, str(error))
        whole = rows & ~pd.isna(used[goal])
    for j in used:
        find(columns[j].name, grid.names)  # its name must be its own
    used |= settle(grid, columns, [j for j in used if isinstance(used[j], np.ndarray)])

    gaps = {j: pd.isna(values) & (rows if j == goal else whole) for j, values in used.items()}
    m = whole.sum()
    while 2 * (whole := rows & ~np.any([gaps[j] for j in used], axis=0)).sum() < m:
        if features is not None or len(used) <= 2:
            break
        j = max(used.keys() - {goal}, key=lambda j: gaps[j].sum())
        give_up(j, f"Column {columns[j].name!r} is empty in {gaps[j].sum():,} rows.")
    require_alignment(grid, columns, rows, whole, keep_rows)
    firsts = {j: str(columns[j].cells.iloc[whole.argmax()]) for j in used}
    if shares := [columns[j].name for j in used if "%" in firsts[j] and used[j].dtype == float]:
        notes.append(f"Percentages were read as fractions, so 12% is 0.12, in {shares}.")
    missing = ", ".join(f"{gaps[j].sum():,} in {columns[j].name!r}" for j in used if gaps[j].any())
    left_out = int(rows.sum() - whole.sum())
    notes += [f"Left out {left_out:,} row(s) with missing values ({missing})."] * bool(missing)
    for j in (j for j in used if used[j].dtype != float and gaps[j].any()):
        cells = columns[j].cells
        if (is_unusual := gaps[j] & cells.notna() & ~cells.isin(["", " ", "NA"])).any():
            notes.append(MARK.format(columns[j].place(is_unusual), columns[j].name))
    for j in [*used]:
        values = used[j] if whole.all() else used[j][whole]
        used[j] = values if isinstance(values, np.ndarray) else values.remove_unused_categories()
        if len(values) > 1 and (values == values[0]).all():
            give_up(j, f"Column {columns[j].name!r} is constant in the complete rows.")
    y = used.pop(goal)
    if not used:
        raise InputError(" ".join(["No column is left to predict from.", *notes]))
    sources = {columns[j].name: [*getattr(used[j], "categories", [])] for j in used}
    for name, values in [*sources.items(), (columns[goal].name, getattr(y, "categories", []))]:
        if marks := [*filter(MISSING.fullmatch, values)]:
            notes.append(KEPT.format(name, marks))
    names = kinds.feature_names(sources)
    if len(y) <= max(1, len(names)):
        problem = f"There are {len(y)} complete row(s), too few for {len(names)} weight(s)."
        raise InputError(" ".join([problem, "Name fewer columns with features=[...].", *notes]))
    if len(names) > MAX_FEATURES or len(names) * len(y) > MAX_NUMBERS:
        raise InputError(
            f"That makes {len(names)} features in {len(y):,} rows. The limits are {MAX_FEATURES} "
            f"features and {MAX_NUMBERS:,} numbers. Name fewer columns with features=[...]."
        )
    y = y.copy() if isinstance(y, np.ndarray) else np.array(y.categories, dtype=object)[y.codes]
    X = kinds.one_hot([*used.values()])
    return Table(X, y, names, columns[goal].name, left_out, notes, sources)


def usable(column: Column, rows: Mask, as_text: bool, is_chosen: bool, may_count_rows: bool) -> Any:
    """The column as numbers or as a Categorical, judged by these rows."""
    name, values = column.name, column.values
    is_numeric = column.is_numeric(rows) and not as_text
    known = rows & (column.cells.notna().to_numpy() if as_text else ~np.isnan(values))
    if not name:
        raise NoUse("A column has no name.")
    if not known.any():
        raise NoUse(f"Column {name!r} is empty, or holds only marks for missing values.")
    strays = rows & np.isinf(values)
    if is_numeric and strays.sum() > 12:
        raise NoUse(
            f"Column {name!r} mixes numbers with text, such as {column.place(strays)}. "
            f"If its values are categories, add categories=[{name!r}]."
        )
    if is_numeric and strays.any():
        raise NoUse(
            f"Column {name!r} has {column.place(strays)}, which is not a number "
            f"written like the others. Correct it, or add skip_rows="
            f"{column.cells.index[strays].tolist()}, or add categories=[{name!r}]."
        )
    if is_numeric:
        if not is_chosen and kinds.are_dates(values[known]):
            raise NoUse(f"Column {name!r} holds dates.")
        if not is_chosen and kinds.is_identifier(name, values[known], may_count_rows):
            raise NoUse(f"Column {name!r} looks like an identifier or a row number.")
        if np.abs(values[known]).max() > 1e45:
            raise NoUse(f"Column {name!r} holds numbers too large to use. Use a bigger unit.")
        result, k = values, 1 + bool(np.ptp(values[known]))
    else:
        result = column.categories(rows, keep_marks=as_text and not column.is_numeric())
        k = len(result.categories)
        if not as_text and kinds.are_dates(result):
            raise NoUse(f"Column {name!r} holds dates.")
        most = MAX_FEATURES if is_chosen or as_text else kinds.MANY_CATEGORIES
        is_varied = not as_text and k > max(1 + is_chosen, result.notna().sum() / 2)
        if is_varied and 2 * known.sum() <= rows.sum():
            raise NoUse(f"Column {name!r} is mostly empty. {BLANKS}")
        if k > most or is_varied:
            problem = (
                f"Column {name!r} holds text with too many different values to be categories, "
                f"such as {column.place(known)}."
            )
            raise NoUse(f"{problem} {NOT_NUMBERS}" if is_chosen else problem)
        if not as_text and len({key(text).rstrip(".") for text in result.categories}) < k:
            raise InputError(
                f"Column {name!r} has values that differ only in case or spacing, among "
                f"{[*result.categories][:12]}. Correct them, or add categories=[{name!r}] to "
                "keep them apart."
            )
    if k < 2 and known.sum() > 1:
        problem = f"Column {name!r} is constant."
        raise NoUse(f"{problem} {BLANKS}" if known.sum() < rows.sum() else problem)
    return result
