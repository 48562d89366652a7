"""Find the column names, among titles above them and units below them."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

from helpers.datasets.tables.numbers import INVISIBLE, TEXT, read_cell
from helpers.errors import InputError

Head = dict[int, list[str]]  # the first rows that are not empty, by their numbers
YEAR = re.compile(r"(19|20)\d\d")
TWO_TABLES = (
    "Row {1} looks like the column names of a second table. To read only the first table, add "
    "skip_rows=range({1}, 10**7). For the second, add header={1}. If they have the same columns "
    "and belong together, add header={0}, skip_rows=[{1}]."
)


def key(name: object) -> str:
    """What is left of a column's name once case, spaces and underscores are ignored."""
    text = unicodedata.normalize("NFKC", INVISIBLE.sub("", str(name)))
    return re.sub(r"[\s_]", "", text).casefold()


def read_either_way(cell: str) -> tuple[float, str]:
    """With a decimal point or, failing that, with a decimal comma."""
    read = read_cell(cell, ".")
    return read_cell(cell, ",") if read[0] == TEXT else read


def is_number(cell: str) -> bool:
    """A longer unit may be part of a name, as in "65 and over"."""
    number, unit = read_either_way(cell)
    return abs(number) < TEXT and len(unit) < 4


def rank_header(head: Head, wanted: str) -> tuple[bool, bool, int, int]:
    """The best row: whether it names `wanted`, starts a table, its count of names, its number."""
    ranks, rows = [(False, False, 0, 0)], [*head.values()]
    for i, (number, row) in enumerate(head.items()):
        is_wide = len(row) > 1 and any(len(below) > 1 for below in rows[i + 1 : i + 4])
        is_named = key(wanted) in map(key, row)
        names = sum(bool(cell) and not is_number(cell) for cell in row) if is_named or i < 20 else 0
        ranks.append((is_named and is_wide, is_wide, names, number if is_named else -number))
    return max(ranks)


def read_header(head: Head, wanted: str, given: int | None) -> tuple[list[list[str]], int, int]:
    """For each column, the names that it answers to. Also the header's row, and its last row."""
    number = last = given or abs(rank_header(head, wanted)[-1])
    if number not in head or number == max(head):
        raise InputError("The table has no data. It needs a row of names, then rows of values.")
    width = max(map(len, head.values()))
    rows = {n: row + [""] * (width - len(row)) for n, row in head.items()}
    for n in [] if given else [n for n in rows if n < number and n + 1 in rows]:
        pairs = zip(rows[n], rows[n + 1], strict=True)
        if any(
            key(name) == key(wanted) and key(cell) != key(name) and is_number(cell)
            for name, cell in pairs
        ):
            raise InputError(TWO_TABLES.format(n, number))
    below = [row for n, row in rows.items() if n > number][:20]
    numeric = [j for j in range(width) if 2 * sum(is_number(r[j]) for r in below) >= len(below)]
    units = {j: read_either_way(below[-1][j])[1] for j in numeric}
    while row := rows.get(last + 1):  # units, or more names: words where numbers belong
        read = {j: read_either_way(row[j]) for j in numeric}
        has_words = any(x == TEXT and not row[j][0].isdigit() for j, (x, _) in read.items())
        is_data = [is_number(row[j]) and read[j][1] == units[j] for j in numeric]
        years = [[YEAR.fullmatch(each[j]) for j in numeric] for each in (row, below[-1])]
        are_years = not row[0] and all(years[0]) and len(numeric) > 1 and not any(years[1])
        if not are_years and (any(is_data) or not has_words):
            break
        last += 1
    first = number
    while first - 1 in rows and any(rows[first - 1][1:]) and number - first < 2:
        first -= 1
    columns, above = [], [""] * (number - first)
    for j, name in enumerate(rows[number]):
        lower = [rows[n][j] for n in range(number, last + 1)]
        upper = [rows[n][j] for n in range(first, number)]
        above = [own or left for own, left in zip(upper, above, strict=True)]  # merged cells
        parts = [*filter(None, dict.fromkeys(above + lower if any(lower) else upper))]
        is_enough = name and rows[number].count(name) == 1
        columns.append([name if is_enough else " ".join(parts), " ".join(parts), *lower])
    return columns, number, last


def find(name: Any, columns: Sequence[Sequence[str]], advice: str = "") -> int:
    """The position of the column with this name. An exact match comes first."""
    names = [column[0] for column in columns]
    found = [j for j, each in enumerate(names) if each == str(name)]
    found = found or [j for j, each in enumerate(names) if key(each) == key(name)]
    found = found or [j for j, column in enumerate(columns) if key(name) in map(key, column)]
    if len(found) > 1:
        raise InputError(
            f"{len(found)} columns are called {name!r}, among {names[:30]}. Rename one."
        )
    if found:
        return found[0]
    near = [f"Did you mean {each!r}?" for each in get_close_matches(str(name), names, n=1)]
    problem = f"There is no column {name!r}. The columns are {[*filter(None, names)][:30]}."
    raise InputError(" ".join([problem, *(near or [advice])]).strip())
