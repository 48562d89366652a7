"""Which rows are examples? Not notes, and not totals. Where a row may be either, ask."""

from collections.abc import Collection
from typing import Any

import numpy as np

from helpers.datasets.tables.cells import Column
from helpers.datasets.tables.grid import Grid, among
from helpers.datasets.tables.header import TWO_TABLES
from helpers.datasets.tables.summaries import find_summaries
from helpers.datasets.tables.summaries.chance import Mask
from helpers.errors import InputError

LABEL_COLUMNS = 12  # how many may sort the rows into groups: text first, then from the left


def listed(numbers: Any) -> str:
    return str(numbers[:12].tolist()) + " and others" * (len(numbers) > 12)


def find_examples(
    grid: Grid, columns: list[Column], goal: Column, keep_rows: Collection[int]
) -> tuple[Mask, list[str]]:
    """The rows that are examples, and notes on those that are not."""
    numbers, numeric = grid.cells.index.to_numpy(), [c for c in columns if c.is_numeric()]
    kept = among(grid.cells.index, keep_rows)
    none = np.zeros(len(numbers), np.int16)
    filled = sum((~np.isnan(column.values) for column in columns), none)
    digits = sum((np.isfinite(column.values) for column in numeric), none)
    words = sum((np.isinf(column.values) for column in numeric), none)
    lacks_goal = ~np.isfinite(goal.values) if goal.is_numeric() else np.isnan(goal.values)
    is_short = grid.lengths is not None and grid.lengths[numbers].to_numpy() < len(grid.names)
    is_short |= 2 * filled <= len(grid.names)  # a spreadsheet fills short rows with empty cells
    is_remark = ((filled == 1) & (digits == 0)) | (lacks_goal & (is_short | (digits == 0)))
    is_footer = np.logical_and.accumulate((is_remark | (filled == 0))[::-1])[::-1]
    is_names = (digits == 0) & (words >= 2)
    if not goal.is_numeric():  # a class may have its column's name, but two cells should not
        texts = [column for column in columns if column.name and column.codes is not None]
        is_names |= sum(c.cells.isin([c.name]).to_numpy() for c in texts) >= 2
    if grid.header and (is_names := is_names & (filled > 1) & ~is_footer & ~kept).any():
        raise InputError(TWO_TABLES.format(grid.header[0], numbers[is_names][0]))
    is_text = (words > 0) | (is_short & (filled > digits))
    is_note = ((filled == 1) & (digits == 0) | is_footer & is_text) & ~kept & bool(grid.header)
    is_example = (filled > 0) & ~is_note

    labelled = np.zeros(len(numbers), bool)
    for column in columns:
        is_odd = ~np.isfinite(column.values)
        kinds = np.where(is_odd, 1 + (0 if column.codes is None else 1 + column.codes), 0)
        labelled |= is_odd & (np.bincount(kinds)[kinds] <= (10 if column.is_numeric() else 1))
    at = np.flatnonzero(is_example & (digits > 0))
    varied = [c.values[at] for c in numeric if np.fmax.reduce(c.values) > np.fmin.reduce(c.values)]
    V = np.array(varied).reshape(len(varied), len(at)).T
    V[np.isinf(V)] = np.nan
    del varied
    candidates = sorted(columns, key=Column.is_numeric)[:LABEL_COLUMNS]
    labels = [codes for column in candidates if (codes := column.labels(at)) is not None]
    sure, unsure = (at[found] for found in find_summaries(V, labels, labelled[at], kept[at]))
    if not lacks_goal[unsure].all():
        rows = numbers[unsure].tolist()
        raise InputError(
            f"The numbers in row(s) {listed(numbers[unsure])} match a total or another summary of "
            f"the other rows. If they are a summary, add skip_rows={rows}, and put any other "
            f"totals or subtotals in that list too. If they are examples, add keep_rows={rows}."
        )
    is_example[sure] = False
    notes = {
        "Left out row(s) {}, which sum up the others.": numbers[sure],
        "Left out row(s) {}, which hold only text.": numbers[is_note],
        "Read row(s) {} as part of the column names.": np.array(grid.header[1:]),
    }
    return is_example, [note.format(listed(rows)) for note, rows in notes.items() if len(rows)]


def require_alignment(
    grid: Grid, columns: list[Column], rows: Mask, used: Any = False, keep_rows: Any = ()
) -> None:
    """In a text file, a cell too many or too few moves the cells that follow it."""
    if grid.lengths is None:
        return
    numbers = grid.cells.index
    width = max(j for j, column in enumerate(columns) if column.name) + 1
    is_long = rows & np.any([~np.isnan(c.values) for c in columns[width:]], axis=0)
    if is_long.any():
        long = numbers[is_long].tolist()
        raise InputError(
            f"Row {long[0]} has more cells than there are column names. Give every column a name, "
            f"and put quotation marks around any value that contains {grid.separator!r}. "
            f"Or add skip_rows={long[:30]}."
        )
    kinds = [column.is_numeric() for column in columns[:width]]
    could_move = [j for j in range(1, width) if kinds[j - 1] == kinds[j]]
    is_short = used & np.isin(grid.lengths[numbers], could_move)
    if short := numbers[is_short & ~among(numbers, keep_rows)].tolist():
        raise InputError(
            f"Row {short[0]} has fewer cells than there are column names, so its values may be in "
            f"the wrong columns. Correct it, or add skip_rows={short[:30]}. If only the last "
            f"cells are absent, add keep_rows={short[:30]}."
        )
