"""`regression-course progress`: which exercises the saved notebooks show as passed."""

import argparse
import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from helpers.cli.files import LESSONS, read_cells, visible_files, write
from helpers.cli.handed_in import Lessons, Notebook, by_learner, checked_names, read_notebook
from helpers.datasets.paths import ROOT, as_path
from helpers.errors import InputError, MissingFile

NO_PROOF = (
    "This is a record of practice, and no proof: it reads the outputs saved in each notebook, "
    "which anyone can edit, and runs nothing."
)
WORDS = {True: "passed", False: "not right yet", None: "not tried"}
# What a spreadsheet would read as a formula, a number, a date or a truth value.
NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.I
)

Results = dict[str, dict[str, bool]]  # by learner, then by exercise


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="regression-course progress",
        description="List the exercises that are passed, for one learner or for a class.",
        epilog=NO_PROOF,
    )
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help="a folder of saved notebooks")
    parser.add_argument("--usual-folder", help=argparse.SUPPRESS)  # start.py gives its own
    parser.add_argument("--csv", type=as_path, metavar="FILE", help="also write a table to FILE")
    options = parser.parse_args(arguments)
    if not (folder := options.folder or options.usual_folder):
        parser.error("Name the FOLDER that holds the notebooks.")
    table = options.csv and options.csv.resolve()
    if table and table.suffix.lower() != ".csv":
        raise InputError(f"The table was not written, because {table} does not end in .csv.")
    if table and _holds_other_work(table):
        raise InputError(f"{table} exists, and is not a table of progress. Choose another name.")

    lessons = course_exercises()
    learners = read_folder(as_path(folder).resolve(), lessons)
    results = {name: _combined(name, notebooks) for name, notebooks in learners.items()}
    groups = {stem[:2]: names for stem, names in lessons.items() if names}
    if others := set().union(*results.values()).difference(*groups.values()):
        groups["other"] = sorted(others)
    (_print_one if len(results) == 1 else _print_class)(results, groups)
    print(f"\n{NO_PROOF}")
    if table:
        try:
            write(table, _as_csv(results, groups))
        except OSError as error:
            raise InputError(f"Cannot write {table}: {error.strerror}.") from None
        print(f"Wrote {table}.")


def _holds_other_work(table: Path) -> bool:
    """An earlier table of progress starts with the same bytes as one with nothing in it."""
    start = _as_csv({}, {}).strip()
    try:
        with table.open("rb") as file:
            return file.read(len(start)) not in (start, b"")
    except OSError:  # it is not there, or writing it will say what is wrong
        return False


def course_exercises() -> Lessons:
    paths = sorted((ROOT / "notebooks").glob(LESSONS))
    return {path.stem: checked_names(read_cells(path.read_bytes()) or []) for path in paths}


def read_folder(folder: Path, lessons: Lessons) -> dict[str, list[Notebook]]:
    if not folder.is_dir():
        raise MissingFile(f"{folder} is not a folder. If it is a zip file, unpack it first.")
    notebooks = []
    for path in visible_files(folder):
        name = path.relative_to(folder)
        if path.suffix.lower() == ".zip":
            print(f"Not read, because it must be unpacked first: {name}")
        elif path.suffix.lower() != ".ipynb":
            continue
        elif (notebook := read_notebook(path, lessons)) is None:
            print(f"Not read, because it is damaged or cannot be opened: {name}")
        elif notebook.lesson or notebook.passed:
            notebooks.append(notebook)
        else:
            print(f"Not counted, because it holds no exercise: {name}")
    if not notebooks:
        raise MissingFile(f"There is no notebook with exercises in {folder}.")
    return by_learner(notebooks, folder)


def _combined(learner: str, notebooks: list[Notebook]) -> dict[str, bool]:
    for lesson, files in Counter(notebook.lesson for notebook in notebooks).items():
        if lesson and files > 1:
            print(f"{learner} has {files} files for lesson {lesson[:2]}. A pass in any one counts.")
    verdicts = (verdict for notebook in notebooks for verdict in notebook.passed.items())
    return dict(sorted(verdicts))  # True sorts last, so a pass wins


def _score(passed: dict[str, bool], names: list[str]) -> str:
    return f"{sum(passed.get(name, False) for name in names)}/{len(names)}"


def _everything(groups: Lessons) -> list[str]:
    return [*dict.fromkeys(name for names in groups.values() for name in names)]


def _print_one(results: Results, groups: Lessons) -> None:
    [(learner, passed)] = results.items()
    print(f"{learner}: {_score(passed, _everything(groups))} passed")
    for lesson, names in groups.items():
        print(f"\n{lesson}  {_score(passed, names)}")
        for state, word in WORDS.items():
            if these := [name for name in names if passed.get(name) is state]:
                print(f"  {word}: {', '.join(these)}")


def _print_class(results: Results, groups: Lessons) -> None:
    columns = groups | {"all": _everything(groups)}
    print(*(f"{heading:>5}" for heading in columns), " learner")
    for learner, passed in results.items():
        print(*(f"{_score(passed, names):>5}" for names in columns.values()), f" {learner}")
    print("\nThe table counts the exercises passed in each lesson. --csv FILE lists each exercise.")


def _as_csv(results: Results, groups: Lessons) -> bytes:
    names, text = _everything(groups), io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["learner", "passed", "out of", *map(_as_text, names)])
    for learner, passed in results.items():
        states = [WORDS[passed.get(name)] for name in names]
        writer.writerow([_as_text(learner), sum(passed.values()), len(names), *states])
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to read UTF-8


def _as_text(name: str) -> str:
    return f"'{name}" if NOT_TEXT.match(name) else name
