"""`check`: judge a learner's function by what it does, and put the verdict into words."""

import inspect
import warnings
from typing import Any

import numpy as np

from helpers.checking import predictions, verdict
from helpers.checking.attempts import Attempt, Inputs, Trial, alike, attempt
from helpers.checking.catalogue import look_up
from helpers.checking.diagnosis import diagnose
from helpers.checking.example import example, symptom
from helpers.checking.source import has_blank, parse
from helpers.checking.verdict import Feedback
from helpers.errors import InputError, describe
from helpers.exercises.exercise import Exercise, Function
from helpers.guard import guarded


def check(which: Any, answer: object = ...) -> Feedback:
    """Judge a function, as in check(mse), or a prediction, as in check("the_limit", 0.5)."""
    try:
        entry = look_up(which)
    except InputError as error:
        return Feedback(False, str(error))
    if not isinstance(entry, Exercise):
        return predictions.judge(entry, answer)
    function = which if callable(which) else answer
    if not callable(function):
        return Feedback(False, f"Pass the function itself, with no quotes: check({entry.name}).")
    with warnings.catch_warnings(action="ignore"):
        return _judge(entry, getattr(function, "__func__", function))


def _judge(exercise: Exercise, function: Function) -> Feedback:
    name, trial = exercise.name, Trial(exercise)
    for error in filter(None, (each.error for each in trial.expected)):
        return Feedback(False, f"{name}: the exercise's own solution fails.", describe(error))
    given = [*trial.run(function)]
    pairs = zip(given, trial.expected, strict=True)
    failures = [(a, b) for a, b in pairs if not alike(a, b) or a.changed - b.changed]
    if not failures:
        return verdict.right(name, _remark(exercise, function))
    if (unfinished := _unfinished(trial, function, given)) is not None:
        return unfinished

    failed, wanted = failures[0]
    arguments = [*inspect.signature(exercise.solution).parameters]
    if _takes_other_arguments(function, arguments):
        return verdict.wrong(
            name, f"Keep its first line as given: def {name}({', '.join(arguments)}):"
        )
    findings, see = [], exercise.see
    for j in sorted(failed.changed - wanted.changed)[:1]:
        findings.append(
            f"It changed its argument {arguments[j]} in place, which damages the caller's data. "
            "On an array, += and -= alter the original. Write a = a + b, which makes a new one."
        )
    for failed, wanted in [pair for pair in failures if not alike(*pair)][:1]:
        mistake = diagnose(trial, function, given)
        findings.append(mistake.says if mistake else symptom(exercise, failed, wanted))
        see = (mistake and mistake.see) or see
    details = f"{example(exercise, failed, wanted)}\n\n{_pointer(exercise, see)}"
    return verdict.wrong(name, *findings, details=details.rstrip())


def _unfinished(trial: Trial, function: Function, given: list[Attempt]) -> Feedback | None:
    exercise, first, tree = trial.exercise, given[0].outcome, parse(function)
    name = exercise.name
    if exercise.unfinished and all(map(_is_unchanged, given, trial.run(exercise.unfinished))):
        return Feedback(False, f"{name}: not tried yet. Find the bug, and run this cell again.")
    values = first.value if isinstance(first.value, tuple | list) else [first.value]
    blanks = [value is ... for value in values]
    if any(blanks) and not all(blanks) and (not tree or has_blank(tree)):
        return Feedback(False, f"{name}: half done. Replace the other ... and run this cell again.")
    if tree:
        is_blank = has_blank(tree)
    else:
        is_blank = any(blanks) or (first.value is None and not first.error and first.lines <= 1)
    if isinstance(first.error, NotImplementedError) or (is_blank and not first.printed):
        return verdict.untried(name)
    return None


def _is_unchanged(given: Attempt, supplied: Attempt) -> bool:
    return type(given.error) is type(supplied.error) if supplied.error else alike(given, supplied)


def _takes_other_arguments(function: Function, wanted: list[str]) -> bool:
    if not (signature := guarded(inspect.signature, function).value):
        return False
    names = [*signature.parameters]
    is_reordered = names != wanted and sorted(names) == sorted(wanted)
    return is_reordered or bool(guarded(signature.bind, *wanted).error)


def _remark(exercise: Exercise, function: Function) -> str:
    if exercise.extreme is None:
        return ""
    arguments, remark = exercise.extreme
    strict = np.errstate(all="raise", under="ignore")(function)
    parts = attempt(exercise, strict, Inputs(lambda rng, m, n: arguments, 0)).parts
    return "" if parts and all(np.isfinite(part).all() for part in parts) else remark


def _pointer(exercise: Exercise, see: str) -> str:
    lesson, _, heading = see.partition(": ")
    if lesson.isdigit() and heading:
        where = f"Look again at “{heading}” in lesson {lesson}."
    else:
        where = f"Look again at “{see}”." if see else ""
    hint = f'For a hint, run hint("{exercise.name}").' if exercise.hints else ""
    return f"{where} {hint}".strip()
