"""Mistakes that more than one exercise can have."""

import numpy as np

from helpers.exercises.exercise import Function, Mistake
from helpers.models.inputs import Array

BIAS = "The bias b is left out of the prediction."
SWAPPED = "dw and db are swapped. dw, the one with x in it, belongs to w and comes first."
BROADCAST = (
    "Every example is paired with every other, in an m × m square. Each must meet only its own. "
    "Look for a loop inside a loop, or an array of shape (m, 1) that meets one of shape (m,)."
)
ELEMENTWISE = "This uses *, which multiplies entry by entry, where the matrix product @ is needed."
FLOOR = "The result is rounded down to a whole number, as // does. Divide with /."
HALF = (
    "The 2 that comes from differentiating the square is missing. Books that put ½ in front of the "
    "loss have no 2 here. That is a convention, not an error, but this course does not use it."
)


def _from_residuals(r: Array, x: Array) -> tuple[float, float]:
    return 2 * np.mean(r * x), 2 * np.mean(r)


def _by_product(r: Array, x: Array) -> tuple[Array, float]:
    return 2 * (x @ r) / len(x), 2 * np.mean(r)


def _square(turn: Function, finish: Function) -> Function:
    return lambda x, y, w, b: finish(turn((w * x + b)[:, None] - y), x)


LINE_GRADIENT = [
    Mistake(SWAPPED, lambda x, y, w, b: _from_residuals(w * x + b - y, x)[::-1]),
    Mistake(
        "The factor x is missing from dw. Raising w by 1 raises each prediction by its own x.",
        lambda x, y, w, b: _from_residuals(w * x + b - y, np.ones_like(x)),
        see="03: Step 3: the residual",
    ),
    Mistake(
        "The slope used for b is dw, with its factor x. db has no x: raising b by 1 raises every "
        "prediction by 1.",
        lambda x, y, w, b: [2 * np.mean((w * x + b - y) * x)] * 2,
        see="03: Step 3: the residual",
    ),
    Mistake(BIAS, lambda x, y, w, b: _from_residuals(w * x - y, x)),
    Mistake(
        BROADCAST,
        _square(np.transpose, _from_residuals),
        _square(np.asarray, _by_product),
        _square(np.transpose, _by_product),
        _square(np.asarray, _from_residuals),
    ),
    Mistake(
        "dw is the mean residual times the mean x. Each residual must meet its own x before the "
        "mean is taken. Either the mean comes too early, or shapes (m, 1) and (m,) have been "
        "broadcast to an m × m square.",
        lambda x, y, w, b: _from_residuals((w * x + b - y)[:, None], x),
    ),
    Mistake(
        "There is still one value for each example. * multiplies entry by entry and adds nothing "
        "up: take the mean afterwards, or use the matrix product @.",
        lambda x, y, w, b: (2 * (w * x + b - y) * x, 2 * (w * x + b - y)),
        lambda x, y, w, b: (2 * (w * x + b - y) * x, 2 * np.mean(w * x + b - y)),
        lambda x, y, w, b: (2 * (w * x + b - y) * x / len(x), 2 * np.mean(w * x + b - y)),
        see="03: Step 1: the mean",
    ),
    Mistake(
        "Only the last example counts. In a loop, add each example's share with +=, not =.",
        lambda x, y, w, b: _from_residuals((w * x + b - y)[-1:] / len(x), x[-1:]),
    ),
    Mistake(
        "Only the first example counts. Is return indented so that it is inside the loop?",
        lambda x, y, w, b: _from_residuals((w * x + b - y)[:1] / len(x), x[:1]),
    ),
    Mistake(FLOOR, lambda x, y, w, b: np.floor(_from_residuals(w * x + b - y, x))),
]
