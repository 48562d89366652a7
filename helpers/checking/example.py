"""Show one failing case: its inputs, the right answer and the learner's answer."""

import inspect
import textwrap
from types import ModuleType
from typing import Any

import numpy as np

from helpers.checking.attempts import Attempt, close
from helpers.errors import describe
from helpers.exercises.exercise import Exercise

MOST_NUMBERS = 40  # a larger array is not shown in full
ONLY_SHAPE = " The values are right, so only the shape must change, as with reshape."


def symptom(exercise: Exercise, given: Attempt, wanted: Attempt) -> str:
    """What can be said for certain when the mistake is not recognised."""
    returned, names = given.outcome.value, exercise.parts
    if given.error:
        return "It stopped with an error."
    if (returned is None or returned is ...) and wanted.outcome.value is not None:
        if given.outcome.printed:
            return "It prints but does not return. print only shows a value; return hands it back."
        return "It returns nothing. End the function with return and the result."
    if exercise.result and given.parts is None and wanted.parts:
        return f"After it has run, these cannot all be found: {', '.join(names)}."
    is_one_array = isinstance(given.value, np.ndarray) and names and np.ndim(wanted.value[0])
    if wanted.parts is None:
        return f"It should return {kind_of(wanted.value)}, like the one below."
    if names and (given.parts is None or is_one_array):
        return f"It should return {len(names)} values: {', '.join(names)}."
    if given.parts is None:
        return f"It should return {kind_of(wanted.parts[0])}, and returns {kind_of(returned)}."
    pairs = [*zip(given.parts, wanted.parts, strict=True)]
    for name, (got, want) in zip(names or ["The answer"], pairs, strict=True):
        if got.shape != want.shape:
            note = ONLY_SHAPE if close(got.ravel(), want.ravel()) else ""
            return f"{name} should be {kind_of(want)}, but is {kind_of(got)}.{note}"
        if np.isfinite(want).all() and not np.isfinite(got).all():
            return (
                f"{name} holds nan or inf. Look for a division by 0, the logarithm of a number "
                "that is not positive, or an exponential that overflows."
            )
    if all(np.allclose(got, want, rtol=2e-3, atol=0) for got, want in pairs):
        return "It is very close. Is a constant rounded, or a number kept with too few digits?"
    faulty = [name for name, pair in zip(names, pairs, strict=False) if not close(*pair)]
    on_paper = "Work this case out on paper, and compare it with your code line by line."
    if len(faulty) < len(names):
        return f"On this input, everything is right except {', '.join(faulty)}. {on_paper}"
    return on_paper


def example(exercise: Exercise, given: Attempt, wanted: Attempt) -> str:
    names = inspect.signature(exercise.solution).parameters
    rows = [
        (f"{name} =", _text(value)) for name, value in zip(names, given.inputs.shown, strict=False)
    ]
    rows.append(("expected", _answer(exercise, wanted)))
    if not given.error:
        rows.append(("yours", _answer(exercise, given)))
    if given.outcome.printed:
        rows.append(("printed", textwrap.shorten(given.outcome.printed, 200)))
    width = max(len(label) for label, _ in rows)
    lines = [f"{a:>{width}} {b}".replace("\n", "\n" + " " * (width + 1)) for a, b in rows]
    for got, want in zip(given.parts or [], wanted.parts or [], strict=False):
        if got.shape == want.shape and got.size > MOST_NUMBERS and not close(got, want):
            at = np.unravel_index(np.abs(got - want).argmax(), got.shape)
            lines.append(f"At {[*map(int, at)]}, expected {want[at]:.5g} and got {got[at]:.5g}.")
    return "\n".join([*lines, *([f"\n{describe(given.error)}"] if given.error else [])])


def kind_of(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return f"an array of shape {value.shape}"
    if isinstance(value, np.ndarray | np.number | int | float):
        return f"one number, {_text(value)}"
    if isinstance(value, list | tuple):
        return f"a {type(value).__name__} of length {len(value)}"
    if isinstance(value, ModuleType):
        return "a module"
    return "a function" if callable(value) else f"an object of type {type(value).__name__}"


def _answer(exercise: Exercise, tried: Attempt) -> str:
    if tried.parts is None:
        return _shortened(tried.value)
    if not exercise.parts:
        return _text(tried.parts[0])
    values = [
        v if isinstance(v, bool) else p for v, p in zip(tried.value, tried.parts, strict=True)
    ]
    parts = [f"{name} = {_text(v)}" for name, v in zip(exercise.parts, values, strict=True)]
    return ("\n" if sum(map(len, parts)) > 70 else ", ").join(parts)


def _text(value: Any) -> str:
    if inspect.isfunction(value):
        return inspect.getdoc(value) or f"the function {value.__name__}"
    is_numeric = isinstance(value, np.ndarray | np.number | float)
    if not is_numeric or (array := np.asarray(value)).dtype.kind not in "biuf":
        return _shortened(value)
    if array.size > MOST_NUMBERS:
        start = ", ".join(f"{number:.5g}" for number in array.flat[:4])
        return f"{kind_of(array)} that starts {start}, …"
    return np.array2string(array, separator=", ", formatter={"all": lambda v: f"{v:.5g}"})


def _shortened(value: Any) -> str:
    with np.printoptions(precision=5, legacy="1.25"):  # 0.5, not np.float64(0.5)
        return textwrap.shorten(repr(value)[:1000], 200)
