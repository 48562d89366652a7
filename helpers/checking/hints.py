"""Hints, one at a time, and then the solution."""

from collections import Counter

from IPython.display import display

from helpers.checking.catalogue import Entry, look_up
from helpers.checking.source import as_written
from helpers.errors import InputError
from helpers.exercises.exercise import Exercise

_asked: Counter[str] = Counter()


def hint(which: object) -> None:
    """Show the next hint for an exercise, given its name in quotes or its function."""
    if not (entry := _find(which)):
        return
    _asked[entry.name] += 1
    shown = entry.hints[: _asked[entry.name]]
    lines = [f"**Hint {k} of {len(entry.hints)}.** {text}" for k, text in enumerate(shown, 1)]
    if len(shown) < len(entry.hints):
        _show(*lines, "Run this again for the next hint.")
    else:
        _show(*lines, f'There are no more hints. `solution("{entry.name}")` gives the answer.')


def solution(which: object) -> None:
    """Show the answer to an exercise, and the reasoning behind it."""
    if not (entry := _find(which)):
        return
    if isinstance(entry, Exercise):
        _show(f"```python\n{source(entry)}```", entry.why)
    elif entry.answer is None:
        _show(entry.why)
    else:
        answer = entry.answer if isinstance(entry.answer, str) else f"{entry.answer:g}"
        _show(f"**Answer:** {answer}", entry.why)


def source(exercise: Exercise) -> str:
    return as_written(exercise.solution) or "# The source of this solution is not available.\n"


def _find(which: object) -> Entry | None:
    """An unknown name gets advice and no error, so that Run All goes on."""
    try:
        return look_up(which)
    except InputError as error:
        display({"text/plain": str(error)}, raw=True)
        return None


def _show(*paragraphs: str) -> None:
    text = "\n\n".join(paragraphs)
    display({"text/markdown": text, "text/plain": text}, raw=True)
