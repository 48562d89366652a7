"""What saved notebooks show: whose they are, and which checks passed. Nothing is run."""

import ast
import re
import unicodedata
import warnings
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from helpers.cli.files import Cell, read_cells
from helpers.cli.working_copy import STATE

VERDICT = re.compile(r"([✓✗]) (\w+(?:[-.]\w+)*)")
COPY_NUMBER = re.compile(r"( ?\(\d+\)|-Copy\d+)+$")  # added by a browser, or by Jupyter
AS_ONE = "{} counts as one learner. If {} are several, give each a folder."
AS_SEVERAL = "{} counts as the learners {}. If they are one, keep one file for each lesson."

Lessons = dict[str, list[str]]  # the exercises of each lesson, by the stem of its file


@dataclass
class Notebook:
    path: Path
    lesson: str | None
    passed: dict[str, bool]  # only the exercises that got a verdict


def checked_names(cells: list[Cell]) -> list[str]:
    """The first argument of each call of `check`."""
    names = []
    for cell in cells:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(cell.source if cell.kind == "code" else "")
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
        for node in ast.walk(tree):
            match node:
                case ast.Call(
                    ast.Name("check") | ast.Attribute(attr="check"),
                    [ast.Name(name) | ast.Constant(str(name)), *_],
                ):
                    names.append(name)
    return [*dict.fromkeys(names)]


def read_notebook(path: Path, lessons: Lessons) -> Notebook | None:
    """None if the file is damaged or cannot be read."""
    try:
        cells = read_cells(path.read_bytes())
    except OSError:
        return None
    if cells is None:
        return None
    checked = set(checked_names(cells))
    known = checked.union(*lessons.values())
    passed: dict[str, bool] = {}
    for cell in cells:
        printed = filter(None, map(VERDICT.match, cell.printed.splitlines()))
        shown = filter(None, map(VERDICT.match, cell.shown))
        for verdict in [*shown, *(line for line in printed if line[2] in known)]:
            passed[verdict[2]] = passed.get(verdict[2], False) or verdict[1] == "✓"
    shared = {stem: len({*checked, *passed} & {*names}) for stem, names in lessons.items()}
    lesson = max(shared, key=shared.__getitem__) if any(shared.values()) else None
    return Notebook(path, lesson, passed)


def by_learner(notebooks: list[Notebook], top: Path) -> dict[str, list[Notebook]]:
    """A sub-folder is one learner. Where learners share a folder, the file names tell."""
    folders, learners = defaultdict(list), defaultdict(list)
    for notebook in notebooks:
        folders[notebook.path.parent].append(notebook)
    for folder, inside in folders.items():
        named = {(each.lesson, name) for each in inside if (name := _name_in_file(each))}
        two_names_for_a_lesson = len(named) > len({lesson for lesson, _ in named})
        shared = (folder == top or two_names_for_a_lesson) and not (folder / STATE).exists()
        names = sorted({name for _, name in named})
        if len(names) > 1 and not (folder / STATE).exists() and folder != top:
            print((AS_SEVERAL if shared else AS_ONE).format(folder.relative_to(top), names))
        for each in inside:
            parts = [*folder.relative_to(top).parts, _name_in_file(each) if shared else ""]
            name = "/".join(filter(None, parts)) or top.name
            learners[unicodedata.normalize("NFC", name)].append(each)
    return dict(sorted(learners.items()))


def _name_in_file(notebook: Notebook) -> str:
    """What is left of a file's name without the lesson: "Kim - 02 (1)" gives "Kim"."""
    name = COPY_NUMBER.sub("", notebook.path.stem)
    if notebook.lesson:
        number, title = notebook.lesson.split("_", 1)
        words = "[ _-]".join(map(re.escape, title.split("_")))
        alone = rf"(?<![^\W_])(lesson[ _-]?)?0?{int(number)}(?![^\W_])"
        for pattern in (rf"{number}[ _-]{words}", alone):
            if found := [*re.finditer(pattern, name, re.IGNORECASE)]:
                before, after = name[: found[-1].start()], name[found[-1].end() :]
                return f"{before.rstrip(' _-.')} {after.lstrip(' _-.')}".strip()
    return name
