"""Every exercise, by name. A file exercises/lesson….py is found without being listed."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from os import PathLike
from pathlib import Path
from pkgutil import iter_modules
from runpy import run_path

from helpers import exercises
from helpers.errors import InputError, MissingFile
from helpers.exercises.exercise import Exercise, Prediction

Entry = Exercise | Prediction

CATALOGUE: dict[str, Entry] = {
    entry.name: entry
    for module in iter_modules(exercises.__path__)
    if module.name.startswith("lesson")
    for entry in import_module(f"helpers.exercises.{module.name}").EXERCISES
}
_COURSE = dict(CATALOGUE)


def register(*sources: Entry | Iterable[Entry] | str | PathLike[str]) -> None:
    """Add your own exercises: each by itself, a list of them, or a file that has EXERCISES."""
    entries = [entry for source in sources for entry in _entries(source)]
    for entry in entries:
        if _COURSE.get(entry.name, entry) is not entry:
            raise InputError(
                f"The course already has an exercise called {entry.name}. Give yours another name."
            )
    CATALOGUE.update({entry.name: entry for entry in entries})


def _entries(source: object) -> list[Entry]:
    if isinstance(source, Entry):
        return [source]
    if isinstance(source, str | PathLike):
        if not (path := Path(source).expanduser()).is_file():
            raise MissingFile(f"There is no file {path.absolute()}.")
        before = dict(CATALOGUE)
        names = run_path(str(path.absolute()))
        if "EXERCISES" not in names and all(before.get(k) is v for k, v in CATALOGUE.items()):
            raise InputError(f"{path.name} has no list called EXERCISES, and registers nothing.")
        return _entries(names.get("EXERCISES", []))
    if isinstance(source, Iterable):
        return [entry for each in source for entry in _entries(each)]
    raise InputError(
        "register takes an Exercise, a Prediction, a list of them or the path of a file. "
        f"It was given {source!r}."
    )


def look_up(which: object) -> Entry:
    """Find an exercise from the learner's function, or from its name."""
    name = which.strip() if isinstance(which, str) else getattr(which, "__name__", None)
    if name is None:
        raise InputError(
            "Pass the function itself, with no brackets after it, as in check(mse). "
            'For a hint or a prediction, put the name in quotes, as in hint("mse").'
        )
    if name in CATALOGUE:
        return CATALOGUE[name]
    for nearest in get_close_matches(name.lower(), CATALOGUE, 1, 0.7):
        raise InputError(f'No exercise is called "{name}". The nearest name is "{nearest}".')
    raise InputError(
        f'No exercise is called "{name}". Keep the name that the lesson gives it. '
        f"The exercises are: {', '.join(CATALOGUE)}."
    )
