"""One column of a grid, read as numbers or as categories."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from helpers.datasets.tables.grid import Grid, label
from helpers.datasets.tables.numbers import MISSING, TEXT, parse, readings
from helpers.errors import InputError
from helpers.models.inputs import Array

MANY = 2000  # distinct cells: far more than a column of categories has
USUAL_MARK = {",": ".", ";": ","}  # the decimal mark that goes with a separator


@dataclass
class Column:
    name: str
    cells: pd.Series
    ways: dict[str, Array]  # as `readings` gives them
    codes: Any = None  # if it holds any text: each row's position among the distinct cells

    @property
    def values(self) -> Array:
        return next(iter(self.ways.values()))

    def is_numeric(self, rows: Any = slice(None)) -> bool:
        return np.isfinite(values := self.values[rows]).sum() >= max(1, np.isinf(values).sum())

    def is_coded(self) -> bool:
        """Does it hold numbers that a DataFrame calls categories?"""
        return self.cells.dtype == "category" and self.is_numeric()

    def categories(
        self, rows: Any, known: Collection[str] = (), *, keep_marks: bool = False
    ) -> pd.Categorical:
        """The cells of these rows as text. Other rows count as missing.

        So do marks such as NA and ?, unless they are `known` categories or `keep_marks` is set.
        """
        codes, distinct = pd.factorize(self.cells.where(rows))
        texts = spelt_as(known, [label(cell) for cell in distinct[:MANY].tolist()])
        marks = {text for text in texts if MISSING.fullmatch(text)}
        gaps = set() if keep_marks else marks - {*known}
        # A short code that looks like the rest is one of them: NA beside EU, or - beside +.
        shapes = {shape(text) for text in texts if text not in gaps}
        gaps -= {text for text in gaps if len(text) < 3 and shapes == {shape(text)}}
        labels = pd.Categorical([*(None if t in gaps or not t else t for t in texts), None])
        return labels[codes.clip(max=len(texts))]

    def labels(self, rows: Any) -> Any:
        """A code for each of these rows' cells, or None if too few repeat to make groups."""
        cells = self.values if self.codes is None else self.codes
        sample = cells[rows[:1000] if (is_numeric := self.is_numeric()) else rows]
        if len(pd.unique(sample)) * (1 + is_numeric) >= len(sample):
            return None
        return pd.factorize(cells[rows])[0] + 1

    def place(self, rows: Any) -> str:
        """The cell in the first of these rows, and where it is."""
        i = int(rows.argmax())
        return f"{label(self.cells.iloc[i])!r} in row {self.cells.index[i]}"


def spelt_as(known: Collection[str], texts: list[str]) -> list[str]:
    """A code gets the leading zeros of its known category, since 02139 and 2139 are the same."""
    codes = {each.lstrip("0"): each for each in known if each.isdigit()}
    return [codes.get(t.lstrip("0"), t) if t and t not in known else t for t in texts]


def shape(text: str) -> tuple[int, bool, bool]:
    return len(text), text.isalnum(), text.isupper()


def read_columns(grid: Grid, decimal: str | None) -> list[Column]:
    cells = grid.cells.set_axis(range(grid.cells.shape[1]), axis=1)
    cells = cells.reindex(columns=range(max(len(grid.names), cells.shape[1])))
    names = [names[0] for names in grid.names] + [""] * cells.shape[1]
    return [read_column(names[j], cells[j], decimal) for j in cells]


def read_column(name: str, cells: pd.Series, decimal: str | None) -> Column:
    """Each distinct cell is parsed once."""
    if cells.dtype.kind in "fiub":
        return Column(name, cells, {"": cells.to_numpy(float, na_value=np.nan)})
    try:
        codes, found = pd.factorize(cells)
    except TypeError:  # a DataFrame's cells may be lists
        return read_column(name, cells.astype(str), decimal)
    distinct = [c if isinstance(c, str | int | float) else str(c) for c in found.tolist()] + [""]
    sample = distinct[:: len(distinct) // 200 + 1]
    if len(distinct) > MANY and all(np.isinf(parse(sample, mark)).mean() > 0.9 for mark in ".,"):
        return Column(name, cells, {"": np.where(codes < 0, np.nan, TEXT)}, codes)  # free text
    ways = {"": parse(distinct, decimal)} if decimal else readings(distinct)
    return Column(name, cells, {mark: way[codes] for mark, way in ways.items()}, codes)


def settle(grid: Grid, columns: list[Column], used: list[int]) -> dict[int, Array]:
    """The numbers in the `used` columns. Other columns may prove what 1.200 means.

    Their word counts if it agrees with the separator or, failing that, if they are used too.
    """
    usual, settled = USUAL_MARK.get(grid.separator), {}
    proofs = [
        [*columns[j].ways, grid.marks.get(j, "")] for j in (range(len(columns)) if usual else used)
    ]
    marks = {mark for proof in proofs if len(proof) == 2 for mark in proof if mark}
    for j in used:
        column, ways = columns[j], columns[j].ways
        if len(ways) == 1:
            continue
        differs = np.nan_to_num(ways["."]) != np.nan_to_num(ways[","])
        i = int(differs.argmax())
        is_english = not re.fullmatch(r".*(€|EUR).*|[-+(]?\d+,\d+[ %)]*", str(column.cells.iloc[i]))
        proven = marks or ({"."} if usual == "." and is_english else set())
        if len(proven) != 1 or usual not in (None, *proven):
            raise InputError(
                f"Column {column.name!r} is ambiguous: {column.place(differs)} could be "
                f'{ways["."][i]:g} or {ways[","][i]:g}. Add decimal="." for the first, or '
                'decimal="," for the second.'
            )
        settled[j] = ways[min(proven)]
    return settled
