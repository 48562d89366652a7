"""Run a function on an exercise's seeded inputs, and record everything that it did."""

import warnings
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from io import StringIO
from typing import Any

import numpy as np

from helpers.exercises.exercise import Case, Function
from helpers.models.inputs import Array, as_floats

SIZES = [(3, 2), (5, 3), (4, 7), (11, 5), (23, 4), (38, 6)]  # (m, n), never square


@dataclass
class Attempt:
    arguments: tuple[Any, ...]
    changed: list[int]  # positions of the arguments that it altered
    printed: str
    value: Any
    error: Exception | None
    parts: list[Array] | None  # the value as arrays, if it is the right count of numeric things


def attempt(function: Function, arguments: tuple[Any, ...], count: int) -> Attempt:
    """Call a function that should return `count` values, or a single one if `count` is 0."""
    copies, printed, value, error = deepcopy(arguments), StringIO(), None, None
    with redirect_stdout(printed), warnings.catch_warnings(action="ignore"):
        try:
            value = function(*copies)
        except Exception as raised:
            error = raised
    changed = [j for j, copy in enumerate(copies) if not np.array_equal(copy, arguments[j])]
    return Attempt(arguments, changed, printed.getvalue(), value, error, _parts(value, count))


def attempts(function: Function, case: Case, count: int) -> list[Attempt]:
    rng = np.random.default_rng(2)  # its first cases are easy to work out on paper
    return [attempt(function, case(rng, m, n), count) for m, n in SIZES]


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
    return a.shape == b.shape and np.allclose(a, b, rtol=1e-4, atol=1e-5, equal_nan=True)


def alike(a: Attempt, b: Attempt) -> bool:
    """Did both return the same numbers, or fail with the same message?"""
    if a.error or b.error:
        return repr(a.error) == repr(b.error)
    return a.parts is not None and b.parts is not None and all(map(close, a.parts, b.parts))
