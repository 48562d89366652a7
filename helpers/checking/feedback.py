"""`check`: judge a learner's function by what it does, and put the verdict into words."""

import dis
import inspect
import textwrap
from dataclasses import replace
from typing import Any

import numpy as np

from helpers.checking.attempts import Attempt, alike, attempt, attempts, close
from helpers.checking.catalogue import look_up
from helpers.checking.diagnosis import diagnose
from helpers.checking.predictions import judge
from helpers.checking.verdict import Feedback
from helpers.errors import InputError, describe
from helpers.exercises.exercise import Exercise, Function

_DOING_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}


def check(function: Any, answer: object = ...) -> Feedback:
    """Feedback on the exercise that has this function's name."""
    try:
        exercise = look_up(function)
    except InputError as error:
        return Feedback(False, str(error))
    name = exercise.name
    if not isinstance(exercise, Exercise):
        return judge(exercise, answer)
    theirs = attempts(function, exercise.case, len(exercise.parts))
    right = attempts(exercise.solution, exercise.case, len(exercise.parts))
    if _is_untried(function, theirs[0]):
        return Feedback(False, f"{name}: not tried yet. Replace the ... and run this cell again.")
    failures = [(a, b) for a, b in zip(theirs, right, strict=True) if a.changed or not alike(a, b)]
    if not failures:
        return Feedback(True, f"✓ {name} is right. {_remark(exercise, function)}".strip())

    wanted, given = ([*inspect.signature(f).parameters] for f in (exercise.solution, function))
    if given != wanted and sorted(given) == sorted(wanted):
        line = f"def {name}({', '.join(wanted)}):"
        return Feedback(False, f"✗ {name} takes its arguments in another order. Keep {line}")
    mine, expected = failures[0]
    if isinstance(mine.value, np.ndarray) and exercise.parts and np.ndim(expected.value[0]):
        mine = replace(mine, parts=None)  # one array, which only happens to have two entries
    findings, see = [], exercise.see
    if mine.changed:
        argument = wanted[mine.changed[0]]
        findings.append(
            f"It changed its argument {argument} in place, which damages the caller's data. "
            "On an array, a -= b alters the original, and a = a - b makes a new one."
        )
    if not all(map(alike, theirs, right)):
        mistake = diagnose(exercise, function, theirs, right)
        findings.append(mistake.says if mistake else _symptom(exercise, mine, expected))
        see = (mistake and mistake.see) or see
    lesson, heading = see.split(": ", 1)
    pointer = f"Look again at “{heading}” in lesson {lesson}, or run hint({name})."
    headline = f"✗ {name} is not right yet. {' '.join(findings)}"
    return Feedback(False, headline, f"{_example(exercise, mine, expected)}\n\n{pointer}")


def _is_untried(function: Function, first: Attempt) -> bool:
    if first.printed:
        return False
    values = first.value if isinstance(first.value, tuple) else [first.value]
    if any(value is ... for value in values) or isinstance(first.error, NotImplementedError):
        return True
    if first.value is not None or not inspect.isfunction(function):
        return False
    return {step.opname for step in dis.get_instructions(function)} <= _DOING_NOTHING


def _remark(exercise: Exercise, function: Function) -> str:
    if exercise.extreme is None:
        return ""
    arguments, remark = exercise.extreme
    with np.errstate(all="raise", under="ignore"):
        parts = attempt(function, arguments, len(exercise.parts)).parts
    return "" if parts and all(np.isfinite(part).all() for part in parts) else remark


def _symptom(exercise: Exercise, mine: Attempt, expected: Attempt) -> str:
    """What can be said for certain when the mistake is not one that we recognise."""
    if mine.error:
        return "It stopped with an error."
    if (mine.value is None or mine.value is ...) and mine.printed:
        return "It prints but does not return. print only shows a value; return hands it back."
    if mine.value is None:
        return "It returns nothing. End the function with return and the result."
    if mine.parts is None:
        wanted = f"{len(exercise.parts)} values, {', '.join(exercise.parts)}"
        return f"It should return {wanted if exercise.parts else 'a number or an array of them'}."
    for j, (got, want) in enumerate(zip(mine.parts, expected.parts or [], strict=True)):
        if got.shape != want.shape:
            subject = exercise.parts[j] if exercise.parts else "The answer"
            note = " The values are right." if close(got.squeeze(), want.squeeze()) else ""
            return f"{subject} should be {_shape(want)}, but is {_shape(got)}.{note}"
    if all(
        np.allclose(a, b, rtol=2e-3, atol=0)
        for a, b in zip(mine.parts, expected.parts or [], strict=True)
    ):
        return "It is very close. Is a constant rounded, or a number kept with too few digits?"
    fine = [*map(close, mine.parts, expected.parts or [])]
    good = [part for part, is_fine in zip(exercise.parts, fine, strict=False) if is_fine]
    note = f" On this input, {' and '.join(good)} came out right." if good else ""
    return f"Work this case out on paper, and compare it with your code line by line.{note}"


def _example(exercise: Exercise, mine: Attempt, expected: Attempt) -> str:
    names = inspect.signature(exercise.solution).parameters
    rows = [(f"{name} =", _text(value)) for name, value in zip(names, mine.arguments, strict=True)]
    rows.append(("expected", _answer(exercise, expected)))
    if not mine.error:
        rows.append(("yours", _answer(exercise, mine)))
    if mine.printed:
        rows.append(("printed", textwrap.shorten(mine.printed[:1000], 200)))
    width = max(len(label) for label, _ in rows)
    lines = [f"{a:>{width}} {b}".replace("\n", "\n" + " " * (width + 1)) for a, b in rows]
    for got, want in zip(mine.parts or [], expected.parts or [], strict=False):
        if got.shape == want.shape and got.size > 40 and not close(got, want):
            at = np.unravel_index(np.abs(got - want).argmax(), got.shape)
            lines.append(f"At {[*map(int, at)]}, expected {want[at]:.5g} and got {got[at]:.5g}.")
    return "\n".join([*lines, *([f"\n{describe(mine.error)}"] if mine.error else [])])


def _answer(exercise: Exercise, result: Attempt) -> str:
    if result.parts is None:
        with np.printoptions(precision=5, legacy="1.25"):  # 0.5, not np.float64(0.5)
            return textwrap.shorten(repr(result.value)[:1000], 200)
    names = [f"{part} = " for part in exercise.parts] or [""]
    return ", ".join(name + _text(part) for name, part in zip(names, result.parts, strict=True))


def _text(value: Any) -> str:
    array = np.asarray(value)
    if array.size > 40:
        start = ", ".join(f"{number:.5g}" for number in array.flat[:4])
        return f"{_shape(array)} that starts {start}, …"
    return np.array2string(array, separator=", ", formatter={"all": lambda v: f"{v:.5g}"})


def _shape(array: Any) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "one number"
