"""From cells to numbers. 1.234 is ambiguous, so a column is read both ways and compared."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from helpers.datasets.tables.grid import Cell
from helpers.models.inputs import Array

MISSING = {"", "na", "n/a", "#n/a", "#div/0!", "nan", "null", "none", "-", "--", "–", "—", "?", "."}
CURRENCY = "$€£¥₩₹"
UNREADABLE = np.inf  # stands for a cell that is neither a number nor missing


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+"
    return re.compile(
        rf"[-+]?(?:(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:e[-+]?\d+)?"
    )


_FORMATS = {
    ".": (_pattern(".", ","), str.maketrans("", "", ", '’")),
    ",": (_pattern(",", "."), str.maketrans(",", ".", ". '’")),
}


def parse(cells: Sequence[Cell], decimal: str) -> Array:
    """The cells as floats: NaN where one is missing, and UNREADABLE where it is no number."""
    pattern, plain = _FORMATS[decimal]
    texts = {cell for cell in cells if isinstance(cell, str)}
    everything = "".join(texts)
    signs = [sign for sign in CURRENCY if sign in everything]
    sign = signs[0] if len(signs) == 1 else ""  # dollars and euros in one column do not add up
    if "%" in everything and all("%" in t or t.strip().lower() in MISSING for t in texts):
        sign = "%" if all(isinstance(cell, str) for cell in cells) else sign

    def number(cell: str) -> float:
        if not cell.isascii() and any(unicodedata.category(c) == "No" for c in cell):
            return UNREADABLE  # such as 21², which would be normalised to 212
        text = unicodedata.normalize("NFKC", cell).replace("−", "-").replace(sign, "")
        text = text.strip().lower()
        if pattern.fullmatch(text):
            return float(text.translate(plain))
        return np.nan if text in MISSING else UNREADABLE

    numbers: dict[Cell, float] = {text: number(text) for text in texts}
    return np.array([numbers.get(cell, cell) for cell in cells], dtype=float)


def readings(cells: Sequence[Cell]) -> dict[str, Array]:
    """The best reading of the cells, by decimal mark. Two entries mean that they disagree."""
    point = parse(cells, ".")
    if not any(isinstance(cell, str) and ("." in cell or "," in cell) for cell in cells):
        return {"": point}
    comma = parse(cells, ",")
    if np.array_equal(point, comma, equal_nan=True):
        return {"": point}
    failures = np.isinf(point).sum() - np.isinf(comma).sum()
    if failures == 0:
        return {".": point, ",": comma}
    return {".": point} if failures < 0 else {",": comma}
