"""Trouble with Python rather than with the mathematics. It can come up in any exercise."""

import dis
import inspect
import math
import re
import traceback

import numpy as np

from helpers.exercises.exercise import Function, Mistake

# What Python's message contains, what the learner's line contains, and what that means.
ERRORS = [
    (
        "name 'm' is not defined",
        "",
        "m has no value inside your function. Start by counting the examples with len(…).",
    ),
    (
        "truth value of an array",
        "",
        "Python needed a single True or False, and got a whole array. if, and, or and chained "
        "comparisons take one value at a time. For arrays, put brackets round each comparison, "
        "join them with &, and choose with np.where. Here .any() and .all() will not help.",
    ),
    (
        "unary -: 'list'",
        r"-\s*\[",
        "Square brackets make a list in Python. Use round ones to group arithmetic.",
    ),
    (
        "'(float|int)' object is not callable",
        r"(\b[wb]|\d|\))\s*\(",
        "A number stands directly before a bracket. Python needs * to multiply.",
    ),
    ("name 'wx' is not defined", "", "Python needs * to multiply: w * x."),
    (
        "cannot be interpreted as an integer",
        r"np\.max\(",
        "np.max takes one array. For the larger of two numbers, use Python's own max.",
    ),
    (
        "cannot reshape array",
        r"reshape\(\(?\d",
        "The sizes given to reshape do not fit this input. Get the count from len(…).",
    ),
]
LESSON_NUMBERS = {"m", "n", "w", "b", "c", "h", "r", "dw", "db", "learning_rate", "rate", "alpha"}


def explain_error(error: Exception | None) -> Mistake | None:
    if error is None:
        return None
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    lines = [step.line or "" for step in traceback.extract_tb(error.__traceback__)]
    if "converted to Python scalars" in str(error) and not re.search(r"(float|int)\(", lines[-1]):
        scope = {**frame.f_globals, **frame.f_locals}
        used = [scope.get(name) for name in (*frame.f_code.co_names, *frame.f_code.co_varnames)]
        if any(each is math or getattr(each, "__module__", "") == "math" for each in used):
            return Mistake(
                "Functions from `math` take one number at a time, and this one got a whole array. "
                "Use NumPy's: np.exp for math.exp, np.log for math.log, np.sqrt for math.sqrt."
            )
    for message, line, says in ERRORS:
        if re.search(message, str(error)) and re.search(line, "\n".join(lines)):
            return Mistake(says)
    return None


def leftovers(function: Function) -> list[Mistake]:
    """A notebook's variables stay alive, so a function can use one by accident."""
    if not inspect.isfunction(function):
        return []
    read = [step.argval for step in dis.get_instructions(function) if step.opname == "LOAD_GLOBAL"]
    names = [
        name
        for name in dict.fromkeys(read)
        if isinstance(value := function.__globals__.get(name), np.ndarray)
        or (name in LESSON_NUMBERS and isinstance(value, int | float))
    ]
    says = (
        f"It uses {' and '.join(names)}, left over from another cell. Work everything out from the "
        f"function's own arguments: {', '.join(inspect.signature(function).parameters)}."
    )
    return [Mistake(says)] if names else []
