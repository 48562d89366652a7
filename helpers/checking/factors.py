"""Recognise an answer that is the right one times a constant, or times a power of m."""

from collections.abc import Iterator

import numpy as np

from helpers.checking.attempts import SIZES, Attempt, close
from helpers.exercises.exercise import Exercise

Factor = tuple[float, int]  # (c, k) means that an answer is c × m**k times another
POWERS_OF_M = (1, 2, -1)


def find(exercise: Exercise, given: list[Attempt], others: list[Attempt]) -> list[Factor] | None:
    """For each part, the factor that turns the other answer into the given one on every input."""
    if any(each.parts is None for each in (*given, *others)):
        return None

    def moved(each: Attempt, j: int) -> np.typing.NDArray[np.float64]:
        origin = exercise.origin[1](*each.inputs.shown)[j] if exercise.origin else 0
        return np.asarray((each.parts or [])[j] - origin)

    factors = []
    for j in range(len(exercise.parts) or 1):
        values, base = [moved(each, j) for each in given], [moved(each, j) for each in others]
        if [a.shape for a in values] != [b.shape for b in base]:
            return None
        got = np.concatenate(values, axis=None)
        for k in (0, *POWERS_OF_M) if exercise.averages else (0,):
            scaled = [b * float(m) ** k for b, (m, _) in zip(base, SIZES, strict=True)]
            want = np.concatenate(scaled, axis=None)
            with np.errstate(all="ignore"):
                c = float(got @ want / (want @ want))
            if 1e-9 < abs(c) < np.inf and close(got / c, want):
                factors.append((float(f"{c:.4g}"), k))
                break
        else:
            if not all(map(close, values, base)):  # a part that is always 0 has no factor
                return None
            factors.append((1, 0))
    return factors


def describe(exercise: Exercise, factors: list[Factor]) -> Iterator[str]:
    whole = exercise.origin[0] if exercise.origin else "answer"
    if len(set(factors)) == 1:
        named = {whole: factors[0]}
    else:
        names = [f"{whole} ({part})" if exercise.origin else part for part in exercise.parts]
        named = dict(zip(names, factors, strict=True))
    for name, (c, k) in named.items():
        if c < 0:
            yield f"Your {name} has the wrong sign."
            yield from filter(None, [exercise.factors.get(-1)])
        if k == 1 and 0 < abs(c) < 0.21 and abs(1 / c - round(1 / c)) < 1e-3 / abs(c):
            yield f"Your {name} is a sum divided by {abs(1 / c):.4g}, whatever m is. Divide by m."
            continue
        if k:
            yield {
                1: f"Your {name} is too large by a factor of m, the number of examples: a sum "
                "where a mean is needed.",
                2: f"Your {name} is too large by a factor of m²: it multiplies by m where it "
                "should divide by m.",
                -1: f"Your {name} is too small by a factor of m: it divides by m once too often. "
                "A mean already divides by m.",
            }[k]
        if abs(c) != 1:
            yield f"Your {name} is off by a constant factor of {abs(c):g}."
            if len(named) == 1:  # the exercise's notes are about the whole answer
                yield from (
                    say for f, say in exercise.factors.items() if abs(f / abs(c) - 1) < 1e-3
                )
