"""From cells to numbers. 1.234 is ambiguous, so a column is read both ways and compared."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from helpers.models.inputs import Array

TEXT = np.inf  # stands for a cell that is neither a number nor missing
MISSING = re.compile(r"[-–—.…?:*\s]*|<?n[./]?a\.?>?|nan|null|#\S+[!?]|#n/a", re.IGNORECASE)
MONEY = r"[A-Z]{0,3}[$£¥฿\u20a0-\u20c0\\]|[원円元]|(?:kr|Rs|Rp|Fr)\."  # signs, and then letters
MONEY += r"|(?:[A-Z]{3}|kr|Rs|Rp|RM|zł|Kč)(?=\s|\d+[.,'’]|$)"
INVISIBLE = re.compile("[\0\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
NO_CENTS = re.compile(r"(?<=\d[.,])-+")  # as in 250.- or 250,--
SHAPE = re.compile(
    rf"([-+(]?)\s*({MONEY})?\s*([-+(]?)(-|[.,]?\d[\d.,'’ ]*?(?:[eE][-+]?\d+)?)"
    r"(\)?)\s*([^\d\s.,()+-][^\d()]{0,7}|m[23])?([)-]?)"
)
GROUPED = (  # {0} is the decimal mark. Thousands have one mark throughout, or India's 1,00,000.
    r"(\d*|[1-9]\d{{0,2}}([{1} '’])\d{{3}}(\2\d{{3}})*|[1-9]\d?({1}\d\d)+{1}\d{{3}})"
    r"({0}\d*)?([eE].+)?"
)
FORMATS = {
    ".": (re.compile(GROUPED.format(r"\.", ",")), str.maketrans("", "", ", '’")),
    ",": (re.compile(GROUPED.format(",", r"\.")), str.maketrans(",", ".", ". '’")),
}
WORDS = {"true": 1.0, "false": 0.0, "none": np.nan}


def read_cell(cell: Any, mark: str = ".") -> tuple[float, str]:
    """The number in a cell, or NaN or TEXT, and its unit. `mark` is the decimal mark."""
    if not isinstance(cell, str):
        return float(cell), ""
    text = cell.strip()
    if not text.isascii():  # full-width digits become plain ones, but 21² must not become 212
        text = "".join(c if c in "²³¹" else unicodedata.normalize("NFKC", c) for c in text)
        text = re.sub("[‐-―−]", "-", INVISIBLE.sub("", text)).strip()  # every dash is a minus
    text = NO_CENTS.sub("00", text)
    if MISSING.fullmatch(text):
        return np.nan, ""
    if not (shape := SHAPE.fullmatch(text)):
        return WORDS.get(text.lower(), TEXT), ""
    first, money, second, digits, closing, suffix, last = shape.groups("")
    sign, unit, (pattern, plain) = first + second + closing + last, money + suffix, FORMATS[mark]
    if digits == "-" and re.fullmatch(MONEY, unit):  # how accountants write zero
        return 0.0, unit
    if sign not in ("", "+", "-", "()") or not pattern.fullmatch(digits):
        return TEXT, ""
    number = float(digits.translate(plain)) / (100 if unit == "%" else 1)
    return -number if sign in ("-", "()") else number, unit


def parse(cells: Sequence[Any], mark: str) -> Array:
    """A column has one unit, such as kg or %. Only a currency may be left off some cells."""
    read = [read_cell(cell, mark) for cell in cells]
    units = Counter(unit for number, unit in read if abs(number) < TEXT)
    money = next((unit for unit, _ in units.most_common() if re.fullmatch(MONEY, unit)), None)
    usual = {unit for unit, count in units.items() if 2 * count > units.total() - (not unit)}
    allowed = {money, ""} if money else usual  # 1st, 2nd and 3rd have no usual unit, so are text
    return np.array([x if unit in allowed or x != x else TEXT for x, unit in read], dtype=float)


def readings(cells: Sequence[Any]) -> dict[str, Array]:
    """The best reading, by decimal mark: "" if it does not matter, and both if it is in doubt."""
    point = parse(cells, ".")
    has_marks = any(isinstance(cell, str) and ("." in cell or "," in cell) for cell in cells)
    if not has_marks or np.array_equal(point, comma := parse(cells, ","), equal_nan=True):
        return {"": point}
    ways = {".": point, ",": comma}
    if failures := np.isinf(point).sum() - np.isinf(comma).sum():
        return {",": comma} if failures > 0 else {".": point}
    agreed, doubted = np.isfinite(point) & (point == comma), np.abs(point) != np.abs(comma)
    for mark, values in ways.items():  # beside 869, the cell 1,170 is in the thousands
        least = np.nanmin(np.abs(values[doubted]), initial=TEXT)
        if 1000 <= least < 10 * np.abs(values[agreed]).max(initial=0) < 10_000:
            return {mark: values}
    return ways
