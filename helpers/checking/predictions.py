"""Judge the answer to a prediction: a number, or one of a few choices."""

import math
from typing import Any

import numpy as np

from helpers.checking import verdict
from helpers.exercises.exercise import Prediction


def judge(prediction: Prediction, answer: object) -> verdict.Feedback:
    name = prediction.name
    if prediction.answer is None:
        return verdict.Feedback(False, f'{name} has no code to check. Try solution("{name}").')
    if isinstance(answer, np.ndarray | np.generic) and answer.size == 1:
        answer = answer.item()
    if answer is ... or answer is None or _plain(answer) in ("", "...", "…"):
        return verdict.untried(name)
    if prediction.choices:
        if not any(_same(answer, choice, 0) for choice in prediction.choices):
            choices = ", ".join(f'"{choice}"' for choice in prediction.choices)
            return verdict.Feedback(False, f"{name}: answer with one of these: {choices}.")
    elif not math.isfinite(_number(answer)):
        return verdict.Feedback(False, f"{name}: answer with one number, written in digits.")
    if _same(answer, prediction.answer, prediction.tolerance):
        return verdict.right(name, f'solution("{name}") gives the reasons.')
    likely = [each for each in prediction.wrong if _same(answer, each, prediction.tolerance)]
    likely.sort(key=lambda each: abs(_number(each) - _number(answer)))
    replies = [prediction.wrong[each] for each in likely[:1]]
    return verdict.wrong(name, *replies, f'Think again, or run hint("{name}").')


def _same(given: object, wanted: object, tolerance: float) -> bool:
    a, b = _number(given), _number(wanted)
    rounding = 1e-7 * abs(b) + 1e-12  # of float32, and of decimals at the edge of the tolerance
    return _plain(given) == _plain(wanted) or abs(a - b) <= tolerance + rounding


def _plain(value: object) -> str:
    return "".join(str(value).casefold().split()).replace("−", "-")


def _number(value: Any) -> float:
    """NaN for anything that is not a number."""
    try:
        top, slash, bottom = str(value).replace("−", "-").partition("/")
        return float(top.replace("- ", "-")) / (float(bottom) if slash else 1)
    except (ValueError, ZeroDivisionError):
        return math.nan
