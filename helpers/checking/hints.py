"""Hints, one at a time, and then the solution."""

import inspect
import re
from collections import Counter

from IPython.display import display

from helpers.checking.catalogue import look_up
from helpers.exercises.exercise import Exercise

_asked: Counter[str] = Counter()


def hint(which: object) -> None:
    """Show the next hint for an exercise, given its function or its name."""
    entry = look_up(which)
    _asked[entry.name] += 1
    shown = entry.hints[: _asked[entry.name]]
    lines = [f"**Hint {k} of {len(entry.hints)}.** {text}" for k, text in enumerate(shown, 1)]
    if len(shown) < len(entry.hints):
        _show(*lines, "Run this again for the next hint.")
    else:
        _show(*lines, f'That is the last hint. `solution("{entry.name}")` gives the answer.')


def solution(which: object) -> None:
    """Show the answer to an exercise, and the reasoning behind it."""
    entry = look_up(which)
    code = [f"```python\n{source(entry)}```"] if isinstance(entry, Exercise) else []
    _show(*code, entry.why)


def source(exercise: Exercise) -> str:
    """The solution as a learner would write it, without type annotations."""
    first, body = inspect.getsource(exercise.solution).split("\n", 1)
    return re.sub(r": \w+| -> [^:]+", "", first) + "\n" + body


def _show(*paragraphs: str) -> None:
    text = "\n\n".join(paragraphs)
    display({"text/markdown": text, "text/plain": text}, raw=True)
