"""From rows of cells to X and y: choose the columns, and leave out what cannot be used."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from os import PathLike
from pathlib import Path

import numpy as np

from helpers.datasets.tables.grid import Cell, Grid, key, read_grid
from helpers.datasets.tables.numbers import parse, readings
from helpers.datasets.tables.totals import summary_rows, total_words
from helpers.errors import InputError
from helpers.models.inputs import Array

MAX_COLUMNS = 200


@dataclass(frozen=True, eq=False)
class Table:
    X: Array = field(repr=False)
    y: Array = field(repr=False)
    features: list[str]
    target: str
    rows_left_out: int  # for a missing value
    notes: list[str]  # everything that was left out, in words


class NoUse(InputError):
    """A column that cannot be a feature. It is an error only if it was asked for by name."""


def read_table(
    path: str | PathLike[str],
    target: str,
    features: str | Sequence[str] | None = None,
    *,
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """The `features` columns as X (by default, every usable column) and `target` as y."""
    if decimal not in (None, ".", ","):
        raise InputError(f'decimal must be "." or ",", not {decimal!r}.')
    columns = Columns(read_grid(Path(path).expanduser(), target, sheet, encoding), decimal)
    goal = columns.find(target)
    if features is None:
        wanted = [j for j in range(len(columns.names)) if j != goal]
    else:
        wanted = [*map(columns.find, [features] if isinstance(features, str) else features)]
    if len({goal, *wanted}) <= len(wanted):
        raise InputError("A column is named twice. The target cannot also be a feature.")
    if len(wanted) > MAX_COLUMNS:
        raise InputError(f"That is over {MAX_COLUMNS} columns. Name some with features=[...].")
    columns.require_alignment()
    totals = columns.drop_last_totals()
    notes: list[str] = []

    def give_up(j: int, problem: NoUse) -> None:
        if features is not None or j == goal:
            raise InputError(str(problem)) from None
        used.pop(j, None)
        if columns.names[j] or any(str(cell).strip() for cell in columns.cells(j)):
            notes.append(f"{problem} It was left out.")

    used: dict[int, Array] = {}
    for j in [goal, *wanted]:
        try:
            used[j] = columns.numbers(j)
        except NoUse as problem:
            give_up(j, problem)
    is_total = summary_rows([row for _, row in columns.rows], np.column_stack([*used.values()]))
    used = {j: values[~is_total] for j, values in used.items()}
    if totals := sorted(totals + [columns.rows[i][0] for i in np.flatnonzero(is_total)]):
        notes.append(f"Left out row(s) {totals}, which sum up the others.")
    gaps = {j: np.isnan(values) for j, values in used.items()}
    whole = ~np.any([*gaps.values()], axis=0)
    missing = ", ".join(
        f"{gap.sum()} in {columns.names[j]!r}" for j, gap in gaps.items() if gap.any()
    )
    if whole.sum() < max(2, len(used)):
        raise InputError(
            f"There are {whole.sum()} complete row(s), too few to fit {len(used) - 1} weight(s) "
            f"and a bias. Missing values: {missing or 'none'}."
        )
    if missing:
        notes.append(f"Left out {(~whole).sum()} row(s) with missing values ({missing}).")
    for j, values in [*used.items()]:
        if np.ptp(values[whole]) == 0:
            give_up(j, NoUse(f"Column {columns.names[j]!r} is constant in the complete rows."))
    y = used.pop(goal)[whole]
    if not used:
        raise InputError(" ".join(["No column of numbers is left to predict from.", *notes]))
    X = np.column_stack([*used.values()])[whole]
    names = [columns.names[j] for j in used]
    return Table(X, y, names, columns.names[goal], int((~whole).sum()), notes)


class Columns:
    """A grid, read column by column."""

    def __init__(self, grid: Grid, decimal: str | None) -> None:
        self.names, self.rows, self.separator = grid.header, grid.rows, grid.separator
        self.decimal = decimal

    def find(self, name: str) -> int:
        keys = [key(each) for each in self.names]
        found = [j for j, each in enumerate(self.names) if each == name]
        found = found or [j for j, each in enumerate(keys) if each == key(name)]
        if len(found) > 1:
            raise InputError(f"{len(found)} columns are called {name!r}. Rename one in the file.")
        if found:
            return found[0]
        advice = [f"There is no column {name!r}. The columns are {self.names[:30]}."]
        for near in get_close_matches(key(name), keys, n=1):
            advice.append(f"Did you mean {self.names[keys.index(near)]!r}?")
        raise InputError(" ".join(advice) + self.if_garbled("".join(self.names)))

    def if_garbled(self, text: Cell) -> str:
        advice = ' If that looks garbled, give the encoding, as in encoding="cp1252".'
        return advice if self.separator and not str(text).isascii() else ""

    def require_alignment(self) -> None:
        """A cell beyond the last name means that a separator inside a value split it in two."""
        width = max(j for j, name in enumerate(self.names) if name) + 1
        for number, row in self.rows if self.separator else []:
            if len(row) > width and "".join(map(str, row[width:])).strip():
                raise InputError(
                    f"Row {number} has more cells than there are column names. If a value "
                    f"contains {self.separator!r}, put it in quotation marks."
                )

    def drop_last_totals(self) -> list[int]:
        """Their row numbers. This comes first, as the word may stand in a column of numbers."""
        dropped = []
        while len(self.rows) > 1 and (words := total_words(self.rows[-1][1])):
            if any(words & total_words(row) for _, row in self.rows[-50:-1]):
                break  # the word may be an ordinary value, as in sex = "Total"
            dropped.append(self.rows.pop()[0])
        return dropped

    def cells(self, j: int) -> list[Cell]:
        return [row[j] if j < len(row) else "" for _, row in self.rows]

    @cached_property
    def usual_decimal(self) -> str | None:
        """The decimal mark of the columns that leave no doubt, if they agree."""
        marks = set()
        for j in range(len(self.names)):
            (mark, values), *rivals = readings(self.cells(j)).items()
            # Files with decimal commas still write dates (03.2020) and latitudes with a point.
            is_odd = self.separator == ";" and re.search(r"\.\d{4}", str(self.cells(j)[:50]))
            if mark and not rivals and not np.isinf(values).any() and not is_odd:
                marks.add(mark)
        return marks.pop() if len(marks) == 1 else None

    def numbers(self, j: int) -> Array:
        name, cells = self.names[j], self.cells(j)
        if not name:
            raise NoUse(f"Column {j + 1} has no name.")
        ways = {"": parse(cells, self.decimal)} if self.decimal else readings(cells)
        values = next(iter(ways.values()))
        unreadable, known = np.isinf(values), np.isfinite(values)
        if unreadable.sum() > known.sum():
            raise NoUse(
                f"Column {name!r} holds text, such as {cells[unreadable.argmax()]!r}, where bare "
                "numbers are needed (1 and 0 for yes and no)."
                + self.if_garbled(cells[unreadable.argmax()])
            )
        if unreadable.any():
            i = unreadable.argmax()
            raise InputError(
                f"Column {name!r} has {cells[i]!r} in row {self.rows[i][0]}, which is not a "
                "number written like the others. Correct it, or empty the cell."
            )
        if len(ways) > 1:
            values = ways[self.settle(j, ways)]
        if not known.any():
            advice = "" if self.separator else " If it holds formulas, open and save the file."
            raise NoUse(f"Column {name!r} is empty.{advice}")
        if np.ptp(values[known]) == 0:
            raise NoUse(f"Column {name!r} is constant: it is always {values[known][0]:g}.")
        return values

    def settle(self, j: int, ways: dict[str, Array]) -> str:
        """Choose between two readings of a column, on evidence from the rest of the file."""
        i = (np.abs(ways["."] - ways[","]) > 0).argmax()
        cell = str(self.cells(j)[i])
        is_english = self.separator == "," and bool(re.match(r"\s*[$£¥₩₹]|[^,€]*$", cell))
        mark = self.usual_decimal or ("." if is_english else None)
        if mark is None:
            raise InputError(
                f"Column {self.names[j]!r} is ambiguous: {cell!r} in row {self.rows[i][0]} could "
                f'be {ways["."][i]:g} or {ways[","][i]:g}. Add decimal="." to your call for the '
                'first, or decimal="," for the second.'
            )
        return mark
