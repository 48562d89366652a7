"""From a file to rows of cells, starting at the row of column names."""

import csv
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

import chardet

from helpers.errors import InputError, MissingFile

MAX_MEGABYTES = 50
MAX_CELLS = 10_000_000
HEADER_WITHIN = 100  # rows from the top
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030", "big5"]
ENCODINGS += [f"cp{page}" for page in (874, 932, 949, *range(1250, 1258))]  # Windows

Cell = str | float
Rows = Iterable[tuple[int, Sequence[Cell]]]  # each with its number, as an editor shows it


@dataclass(frozen=True)
class Grid:
    header: list[str]
    rows: list[tuple[int, Sequence[Cell]]]
    separator: str | None  # None in a spreadsheet


def key(name: object) -> str:
    """What is left of a column's name once case, spaces and underscores are ignored."""
    return re.sub(r"[\s_\ufeff]", "", unicodedata.normalize("NFKC", str(name))).casefold()


def read_grid(path: Path, target: str, sheet: str | None, encoding: str | None) -> Grid:
    if not path.is_file():
        raise MissingFile(f"There is no file at {path.absolute()}.")
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise InputError(f"{path.name} is over {MAX_MEGABYTES} MB. Save some of its rows instead.")
    if path.suffix.lower() in (".xls", ".xlsb", ".ods", ".numbers"):
        raise InputError(f"{path.suffix} files cannot be read. Save {path.name} as xlsx or CSV.")
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return _from_spreadsheet(path, target, sheet)
    return _from_text(path, target, encoding)


def _find_header(rows: Rows, target: str) -> tuple[bool, int, int]:
    """Titles may come first. The header is the row with the target, and with the most names.

    Returns whether it has the target, its count of names, and minus its row number.
    """
    ranks = [(False, 0, 0)]
    for number, row in islice(rows, HEADER_WITHIN):
        cells = [cell for cell in map(key, row) if cell]
        names = sum(any(letter.isalpha() for letter in cell) for cell in cells)
        ranks.append((key(target) in cells and len(cells) > 1, names, -number))
    return max(ranks)


def _collect(path: Path, rows: Rows, header_row: int, separator: str | None) -> Grid:
    kept, cells = [], 0
    for number, row in rows:
        cells += len(row) or 1
        if cells > MAX_CELLS:
            raise InputError(f"{path.name} has over {MAX_CELLS:,} cells. Save a part of it.")
        if number >= header_row and any(str(cell).strip() for cell in row):
            kept.append((number, row))
    if len(kept) < 2:
        raise InputError(f"{path.name} has no data. It needs a row of names, then rows of numbers.")
    return Grid([" ".join(str(name).split()) for name in kept[0][1]], kept[1:], separator)


def _from_text(path: Path, target: str, encoding: str | None) -> Grid:
    raw = path.read_bytes()
    # Numbers look the same in every code page, so only the words are put to chardet.
    words = raw.translate(None, b"0123456789.,;-\t\r\n")
    encoding = encoding or chardet.detect(words, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(f"{path.name} does not look like text. Save it as UTF-8 CSV, or as xlsx.")
    text = StringIO(raw.decode(encoding, errors="replace").lstrip("\ufeff"), newline="")

    def rows(separator: str, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
        text.seek(0)
        reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=strict)
        line = 1
        try:
            for row in reader:
                yield line, row
                line = reader.line_num + 1
        except csv.Error as error:
            if strict:
                raise InputError(
                    f"Row {line} of {path.name} has a stray quotation mark, or a cell that is "
                    f"far too long ({error})."
                ) from None

    headers = {separator: _find_header(rows(separator), target) for separator in ",;\t|"}
    separator = max(headers, key=headers.__getitem__)
    return _collect(path, rows(separator, strict=True), -headers[separator][2], separator)


def _from_spreadsheet(path: Path, target: str, sheet: str | None) -> Grid:
    import openpyxl  # slow to import, and only spreadsheets need it

    def rows(title: str) -> Iterator[tuple[int, list[Cell]]]:
        book[title].reset_dimensions()  # some programs save the wrong size
        for number, row in enumerate(book[title].values, start=1):
            yield number, [_cell(value) for value in row]

    with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
        try:
            with ZipFile(path) as archive:
                if sum(part.file_size for part in archive.infolist()) > 4 * MAX_MEGABYTES * 10**6:
                    raise InputError(f"it unpacks to over {4 * MAX_MEGABYTES} MB")
            book = openpyxl.load_workbook(path, read_only=True, data_only=True)
        except Exception as error:  # a damaged spreadsheet can fail in many ways
            raise InputError(
                f"{path.name} cannot be opened as xlsx ({error}). Save the table as CSV."
            ) from None
        with closing(book):
            titles = [each.title for each in book.worksheets]
            chosen = [title for title in titles if sheet is None or key(title) == key(sheet)]
            if not chosen:
                raise InputError(f"{path.name} has no sheet {sheet!r}. Its sheets are {titles}.")
            headers = {title: _find_header(rows(title), target) for title in chosen}
            if len(several := [title for title in chosen if headers[title][0]]) > 1:
                raise InputError(
                    f"The sheets {several} each have a column {target!r}. "
                    f"Say which you mean, as in sheet={several[0]!r}."
                )
            title = max(headers, key=headers.__getitem__)
            return _collect(path, rows(title), -headers[title][2], None)


def _cell(value: object) -> Cell:
    if value is None:
        return ""
    return (
        value if isinstance(value, int | float) else str(value)
    )  # TRUE and FALSE count as 1 and 0
