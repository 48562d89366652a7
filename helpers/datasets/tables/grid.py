"""From a file or a DataFrame to a grid of cells, with the names of its columns."""

import csv
import unicodedata
import warnings
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from io import BytesIO, TextIOWrapper
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile, is_zipfile

import numpy as np
import pandas as pd

from helpers.datasets.optional import library
from helpers.datasets.paths import existing_file
from helpers.datasets.tables.header import Head, key, rank_header, read_header
from helpers.datasets.tables.numbers import INVISIBLE, readings
from helpers.errors import InputError
from helpers.models.inputs import require_count

MAX_MEGABYTES, MAX_CELLS = 200, 15_000_000
HEAD = 120  # rows in which to look for the names
SPREADSHEETS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030", "big5"]
ENCODINGS += [f"cp{page}" for page in (874, 932, 949, *range(1250, 1258))]  # Windows
TOO_LARGE = f"The table is over {MAX_MEGABYTES} MB or {MAX_CELLS:,} cells. Use a part of it."
WRONG_ROW = "If the names are in another row, give its number, as in header=3."
GARBLED = (
    "The file was read as {}. If that is wrong, save it as UTF-8, or give its encoding, such as "
    'encoding="cp949" (Korean), "cp932" (Japanese) or "cp1252" (Western European).'
)


@dataclass
class Grid:
    names: list[list[str]]  # for each column, its name and then any others that it answers to
    cells: pd.DataFrame  # its index holds the row numbers, as a spreadsheet shows them
    header: range = range(0)  # the rows of names and units
    advice: str = ""  # for when a name is not found
    separator: str = ""  # the rest is for text files
    lengths: Any = None  # a Series: how many cells each row had
    marks: dict[int, str] = field(default_factory=dict)  # the decimal marks that columns prove


def read_grid(
    source: Any,
    wanted: str,
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    header: int | None = None,
    skip_rows: Collection[int] = (),
) -> Grid:
    """`wanted` is the name of one column, by which the header is found."""
    if decimal not in (None, ".", ","):
        raise InputError(f'decimal must be "." or ",", not {decimal!r}.')
    require_count(1 if header is None else header, "header", 1)

    def top(rows: Iterable[Iterable[Any]]) -> Head:
        numbered = enumerate(islice(rows, (header or 0) + HEAD), start=1)
        head = {n: [label(cell) for cell in row] for n, row in numbered}
        skipped = among(pd.Index(head), skip_rows)
        return {n: row for n, row in head.items() if any(row) and not skipped[n - 1]}

    if isinstance(source, pd.DataFrame):
        is_numbered = source.index.is_unique and source.index.dtype.kind == "i"
        names = [[" ".join(map(str, n)) if isinstance(n, tuple) else str(n)] for n in source]
        grid = Grid(names, source if is_numbered else source.reset_index(drop=True))
    elif not isinstance(source, str | PathLike):
        raise InputError(f"Give the path of a file, or a DataFrame, not a {type(source).__name__}.")
    elif (path := existing_file(source)).stat().st_size > MAX_MEGABYTES * 10**6:
        raise InputError(TOO_LARGE)
    elif path.suffix.lower() in SPREADSHEETS:
        grid = from_spreadsheet(path, top, wanted, header, sheet)
    else:
        grid = from_text(path, top, wanted, header, encoding, decimal)
    if (skipped := among(grid.cells.index, skip_rows)).any():
        grid.cells = grid.cells[~skipped]
    return grid


def among(numbers: pd.Index, rows: Collection[int]) -> Any:
    """Which of these row numbers are among `rows`?"""
    if isinstance(rows, str) or not np.iterable(rows):
        raise InputError(f"Give the numbers of the rows in a list, as in [7, 8], not {rows!r}.")
    if isinstance(rows, range):  # it may run far past the end
        return np.array([n in rows for n in numbers.tolist()], dtype=bool)
    return numbers.isin(rows)


def label(cell: Any) -> str:
    """A cell as text. A spreadsheet's 2020.0 was typed as 2020."""
    text = str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def from_text(
    path: Path, top: Any, wanted: str, header: int | None, encoding: str | None, decimal: str | None
) -> Grid:
    raw = path.read_bytes()
    words = raw.translate(None, b"0123456789.,;-\t\r\n")  # these are alike in every code page
    guess = {"max_bytes": len(words) + 1, "include_encodings": ENCODINGS}
    if not (encoding := encoding or library("chardet").detect(words, **guess)["encoding"]):
        raise InputError(f"{path.name} does not look like text. Save it as UTF-8 CSV, or as xlsx.")

    def rows(separator: str, strict: bool = False) -> Any:
        text.seek(0)
        if text.read(1) != "\ufeff":
            text.seek(0)
        return csv.reader(text, delimiter=separator, skipinitialspace=True, strict=strict)

    def body(**options: Any) -> pd.DataFrame:
        [*islice(rows(separator), last)]  # pandas goes on from here
        options |= {"keep_default_na": False, "na_values": gaps, "skip_blank_lines": False}
        with warnings.catch_warnings(action="ignore"):  # about columns that mix numbers and text
            return pd.read_csv(text, sep=separator, skipinitialspace=True, names=places, **options)

    counts: list[int] = []
    try:
        text = TextIOWrapper(BytesIO(raw), encoding)
        heads = {separator: top(rows(separator)) for separator in ",;\t| "}
        ranks = {each: rank_header(head, wanted) for each, head in heads.items()}
        separator = max(ranks, key=lambda each: (*ranks[each][:2], each != " ", ranks[each][2]))
        names, first, last = read_header(heads[separator], wanted, header)
        reader = rows(separator)
        if b'"' in raw or separator == " ":
            counts.extend(map(len, reader))
        else:  # the same, but quicker
            counts.extend(line.count(separator) + 1 for line in text)
        if reader.line_num > len(counts):  # a cell spans lines: is its quotation mark closed?
            counts.clear()
            counts.extend(map(len, rows(separator, strict=True)))
        places = range(max(counts[last:]))
        if len(places) * len(counts) > MAX_CELLS:
            raise InputError(TOO_LARGE)
        gaps = {j: [""] for j in places}
        sample = body(nrows=200, dtype=object)
        read = {j: readings(sample[j].tolist()) for j in places}
        gaps |= {j: ["", "NA"] for j in places if np.isfinite([*read[j].values()]).any()}
        ways = {j: [*read[j]] for j in places}
        marks = {j: way[0] for j, way in ways.items() if way in (["."], [","])}
        mark = decimal or ("," if "," in marks.values() and separator != "," else ".")
        cells = body(decimal=mark)
        # pandas reads 1.200 without asking. Where that is not proved right, keep the text.
        doubted = [j for j in places if marks.get(j) != mark and cells[j].dtype in (float, object)]
        is_english = separator == "," and "," not in marks.values()
        if doubted and not (decimal or is_english):
            cells = body(decimal=mark, dtype=dict.fromkeys(doubted, object))
    except (UnicodeError, LookupError):
        raise InputError(GARBLED.format(encoding)) from None
    except (csv.Error, pd.errors.ParserError):
        raise InputError(
            f"A quotation mark near row {len(counts) + 1} is never closed. Correct it in the file."
        ) from None
    cells.index += last + 1
    advice = WRONG_ROW if str(names).isascii() or "utf" in encoding else GARBLED.format(encoding)
    lengths = pd.Series(np.array(counts[last:]), cells.index)
    return Grid(names, cells, range(first, last + 1), advice, separator, lengths, marks)


def from_spreadsheet(
    path: Path, top: Any, wanted: str, header: int | None, sheet: str | None
) -> Grid:
    try:
        calamine = library("python_calamine")
    except InputError:
        raise InputError(
            "Spreadsheets need python-calamine, which is not installed. Save the table as CSV."
        ) from None
    try:
        if is_zipfile(path):
            with ZipFile(path) as archive:
                if sum(part.file_size for part in archive.infolist()) > MAX_MEGABYTES * 10**6:
                    raise InputError(TOO_LARGE)
        with calamine.CalamineWorkbook.from_path(path) as book:
            visible = calamine.SheetVisibleEnum.Visible
            titles = [each.name for each in book.sheets_metadata if each.visible == visible]
            if sheet is not None:
                titles = [title for title in book.sheet_names if key(title) == key(sheet)]
            if not titles:
                raise InputError(f"There is no sheet {sheet!r}. The sheets are {book.sheet_names}.")
            sheets = {
                title: book.get_sheet_by_name(title, load_merged_cells=False) for title in titles
            }
    except (calamine.CalamineError, BadZipFile, OSError) as error:
        raise InputError(
            f"{path.name} cannot be opened ({error}). Save the table as CSV."
        ) from None
    heads = {t: top(each.to_python(False, (header or 0) + HEAD)) for t, each in sheets.items()}
    ranks = {title: rank_header(head, wanted) for title, head in heads.items()}
    if len(several := [title for title in titles if ranks[title][0]]) > 1:
        raise InputError(
            f"The sheets {several} each have a column {wanted!r}. "
            f"Say which you mean, as in sheet={several[0]!r}."
        )
    title = max(ranks, key=ranks.__getitem__)
    names, first, last = read_header(heads[title], wanted, header)
    if sheets[title].total_height * sheets[title].total_width > MAX_CELLS:
        raise InputError(TOO_LARGE)
    cells = pd.DataFrame(sheets[title].to_python(False, empty_as_none=True)[last:])
    cells.index += last + 1
    return Grid(names, cells, range(first, last + 1), WRONG_ROW)
