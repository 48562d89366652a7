"""Run a function on an exercise's seeded inputs, and record everything that it did."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.exercises.exercise import Case, Exercise, Function
from helpers.guard import EndlessLoop, Outcome, guarded
from helpers.models.inputs import Array, as_floats

SIZES = [(3, 2), (5, 3), (4, 7), (11, 5), (23, 4), (38, 6)]  # (m, n), never square
MOST_LINES = 150_000  # a loop is stopped after these, plus 20 for each number in the input
SECONDS = 5  # only for a loop whose every line is slow


class Inputs:
    """One case of an exercise. Objects in it are made afresh for each call."""

    def __init__(self, case: Case, index: int) -> None:
        self.case, self.index = case, index
        self.shown = self._make()
        self.size = sum(a.size for a in self.shown if isinstance(a, np.ndarray))
        self.is_plain = all(np.isscalar(a) or isinstance(a, np.ndarray) for a in self.shown)

    def _make(self) -> tuple[Any, ...]:
        return self.case(np.random.default_rng([2, self.index]), *SIZES[self.index % len(SIZES)])

    def fresh(self) -> tuple[Any, ...]:
        return self.shown if self.is_plain else self._make()


@dataclass(frozen=True)
class Attempt:
    inputs: Inputs
    outcome: Outcome
    value: Any  # what is judged: the returned value, or what the exercise's `result` makes of it
    parts: list[Array] | None  # the value as arrays, if it is the right count of numeric things

    @property
    def error(self) -> BaseException | None:
        return self.outcome.error

    @property
    def changed(self) -> set[int]:
        """The positions of the arrays that the function altered."""
        pairs = enumerate(zip(self.inputs.shown, self.outcome.arguments, strict=True))
        return {
            j
            for j, (a, b) in pairs
            if isinstance(a, np.ndarray) and (a.shape != b.shape or a.tobytes() != b.tobytes())
        }


def attempt(exercise: Exercise, function: Function, inputs: Inputs, lines: int = 0) -> Attempt:
    lines = lines or MOST_LINES + 20 * inputs.size
    outcome = guarded(function, *inputs.fresh(), seconds=SECONDS, lines=lines)
    value = outcome.value
    if exercise.result and not outcome.error:
        value = guarded(exercise.result, value, *outcome.arguments).value
    return Attempt(inputs, outcome, value, _parts(value, len(exercise.parts)))


def attempts(exercise: Exercise, function: Function, cases: list[Inputs]) -> Iterator[Attempt]:
    """An endless loop is waited for once only."""
    endless = None
    for inputs in cases:
        tried = endless or attempt(exercise, function, inputs)
        endless = tried if isinstance(tried.error, EndlessLoop) else None
        yield tried


class Trial:
    """An exercise, its cases, and what its solution does on them."""

    def __init__(self, exercise: Exercise, case: Case | None = None, first: int = 0) -> None:
        self.exercise = exercise
        self.cases = [Inputs(case or exercise.case, first + j) for j in range(len(SIZES))]
        self.expected = [*self.run(exercise.solution)]

    def run(self, function: Function) -> Iterator[Attempt]:
        return attempts(self.exercise, function, self.cases)

    def passes(self, function: Function) -> bool:
        return all(map(alike, self.run(function), self.expected))


def _parts(value: Any, count: int) -> list[Array] | None:
    try:
        values = value if count else [value]
        if len(values) != (count or 1) or any(each is None for each in values):
            return None
        return [as_floats(each, "the answer") for each in values]
    except (TypeError, ValueError, OverflowError):
        return None


def close(a: Array, b: Array) -> bool:
    """Equal, with room for float32 and for a small number added inside a logarithm."""
    if a.shape != b.shape:
        return False
    with np.errstate(all="ignore"):
        if np.isfinite(b).all():  # the usual case, and quicker than allclose
            return bool((abs(a - b) <= 1e-5 + 1e-4 * abs(b)).all())
        return np.allclose(a, b, rtol=1e-4, atol=1e-5, equal_nan=True)


def alike(given: Attempt, wanted: Attempt) -> bool:
    """Did both give the same answer, with no error?"""
    if given.error or wanted.error:
        return False
    if wanted.parts is None:
        return wanted.value is not None and _equal(given.value, wanted.value)
    return given.parts is not None and all(map(close, given.parts, wanted.parts))


def _equal(a: Any, b: Any) -> bool:
    """For answers that are not arrays: text, dictionaries, or lists of unequal lists."""
    if numbers := _parts(b, 0):
        return any(close(each, numbers[0]) for each in _parts(a, 0) or [])
    if isinstance(b, Mapping):
        return isinstance(a, Mapping) and {*a} == {*b} and all(_equal(a[k], b[k]) for k in b)
    if isinstance(b, list | tuple) and isinstance(a, list | tuple):
        return len(a) == len(b) and all(map(_equal, a, b))
    return np.array_equal(np.array(a, dtype=object), np.array(b, dtype=object))
