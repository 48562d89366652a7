"""Name the mistake in a wrong answer, but only if it explains every one of the inputs tried."""

from collections.abc import Iterator

import numpy as np

from helpers.checking.attempts import SIZES, Attempt, alike, attempts, close
from helpers.checking.python_errors import explain_error, leftovers
from helpers.exercises.exercise import Exercise, Function, Mistake

Factor = tuple[float, int]  # (c, k) means that an answer is c × m**k times another
POWERS_OF_M = {
    1: "is too large by a factor of m, the number of examples: a sum where a mean is needed.",
    2: "is too large by a factor of m²: it multiplies by m where it should divide by m.",
    -1: "is too small by a factor of m: it divides by m twice. A mean already divides once.",
}


def diagnose(
    exercise: Exercise, function: Function, theirs: list[Attempt], right: list[Attempt]
) -> Mistake | None:
    """The simplest explanation that fits, provided that no other is as simple."""
    if stumble := explain_error(next((each.error for each in theirs if each.error), None)):
        return stumble
    for found in _explanations(exercise, function, theirs, right):
        if found:
            return found[0] if len(found) == 1 else None
    return None


def _explanations(
    exercise: Exercise, function: Function, theirs: list[Attempt], right: list[Attempt]
) -> Iterator[list[Mistake]]:
    """Explanations in groups, from the most specific to the loosest."""
    count = len(exercise.parts)
    pairs = [
        (
            mistake,
            attempts(function, mistake.case, count) if mistake.case else theirs,
            attempts(wrong, mistake.case or exercise.case, count),
        )
        for mistake in exercise.mistakes
        for wrong in mistake.like
    ]
    yield [*{mistake for mistake, mine, wrong in pairs if all(map(alike, mine, wrong))}]
    yield leftovers(function)
    if factors := _factors(exercise, theirs, right):
        yield [Mistake(" ".join(_describe(exercise, factors)))]
    answers = [(a.parts, b.parts) for a, b in zip(theirs, right, strict=True)]
    yield [
        mistake
        for mistake in exercise.mistakes
        if mistake.when and all(a and b and mistake.when(a[0], b[0]) for a, b in answers)
    ]
    scaled = {mistake for mistake, mine, wrong in pairs if _factors(exercise, mine, wrong)}
    also = "After that, check the sign and the constant factors."
    yield [Mistake(f"{mistake.says} {also}", see=mistake.see) for mistake in scaled]


def _factors(exercise: Exercise, ours: list[Attempt], others: list[Attempt]) -> list[Factor] | None:
    """For each part of the answer, the factor that turns the other's into ours on every input."""
    if any(each.parts is None for each in (*ours, *others)):
        return None

    def moved(each: Attempt, j: int) -> np.typing.NDArray[np.float64]:
        origin = exercise.origin[1](*each.arguments)[j] if exercise.origin else 0
        return np.asarray((each.parts or [])[j] - origin)

    factors = []
    for j in range(len(exercise.parts) or 1):
        mine, base = [moved(each, j) for each in ours], [moved(each, j) for each in others]
        if [a.shape for a in mine] != [b.shape for b in base]:
            return None
        got = np.concatenate(mine, axis=None)
        for k in (0, *POWERS_OF_M) if exercise.averages else (0,):
            scaled = [b * float(m) ** k for b, (m, _) in zip(base, SIZES, strict=True)]
            want = np.concatenate(scaled, axis=None)
            with np.errstate(all="ignore"):
                c = float(got @ want / (want @ want))
            if 1e-9 < abs(c) < np.inf and close(got / c, want):
                factors.append((float(f"{c:.4g}"), k))
                break
        else:
            return None
    return factors


def _describe(exercise: Exercise, factors: list[Factor]) -> Iterator[str]:
    name = exercise.origin[0] if exercise.origin else "answer"
    if len(set(factors)) == 1:
        subjects = {f"Your {name}": factors[0]}
    else:
        prefix = f"Your {name} in" if exercise.origin else "Your"
        subjects = {f"{prefix} {part}": f for part, f in zip(exercise.parts, factors, strict=True)}
    for subject, (c, k) in subjects.items():
        if c < 0:
            yield f"{subject} has the wrong sign. {exercise.factors.get(-1, '')}".strip()
        if k == 1 and 0 < abs(c) < 0.21 and abs(1 / c - round(1 / c)) < 1e-3 / abs(c):
            yield f"{subject} is a sum divided by {abs(1 / c):.4g}, whatever m is. Divide by m."
            continue
        if k:
            yield f"{subject} {POWERS_OF_M[k]}"
        if abs(c) != 1:
            notes = [note for f, note in exercise.factors.items() if abs(f / abs(c) - 1) < 1e-3]
            also = "also " if k or c < 0 else ""
            yield f"{subject} is {also}off by a constant factor of {abs(c):g}."
            # A convention would apply to every part of the answer alike.
            yield from (note for note in notes if len(subjects) == 1 or "convention" not in note)
