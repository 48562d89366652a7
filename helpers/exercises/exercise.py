"""What a teacher writes down about an exercise. docs/teaching.md has a worked example."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from helpers.errors import InputError
from helpers.models.inputs import Array

Function = Callable[..., Any]
Number = float | np.floating[Any] | Array
Case = Callable[[np.random.Generator, int, int], tuple[Any, ...]]  # rng, m, n -> arguments


class Mistake:
    """`says` is shown when the learner's function behaves like one of the wrong ones in `like`."""

    def __init__(
        self,
        says: str,
        *like: Function,
        see: str | None = None,  # a better heading to point to than the exercise's own
        when: Callable[[Any, Any], Any] | None = None,  # or: a test of (given, right answer)
        case: Case | None = None,  # other inputs, if the usual ones cannot tell it apart
    ) -> None:
        self.says, self.like, self.see, self.when, self.case = says, like, see, when, case


@dataclass(frozen=True)
class Prediction:
    """A question to think about and then try. `check(name, answer)` judges the answer."""

    name: str
    hints: Sequence[str]
    why: str
    answer: float | str | None = None  # a number, or one of `choices`. None is not judged.
    tolerance: float = 0.0  # how far from a number still counts as that number
    choices: Sequence[str] = ()
    wrong: Mapping[Any, str] = field(default_factory=dict)  # likely wrong answer -> reply to it

    def __post_init__(self) -> None:
        answers = [] if self.answer is None else [self.answer, *self.wrong]
        for answer in answers:
            if (self.choices or isinstance(answer, str)) and answer not in self.choices:
                raise InputError(f"{answer!r} is not one of the choices of {self.name}.")


@dataclass(frozen=True)
class Exercise:
    solution: Function  # gives the exercise its name, and is the judge of right answers
    case: Case
    see: str = ""  # "02: The loss" is the heading "The loss" in lesson 02. Any text will do.
    hints: Sequence[str] = ()
    why: str = ""
    mistakes: Sequence[Mistake] = ()
    parts: Sequence[str] = ()  # names of the values, if it returns several
    averages: bool = False  # is the answer a mean over the m examples?
    factors: dict[float, str] = field(default_factory=dict)  # what a constant factor means here
    origin: tuple[str, Function] | None = None  # factors apply to the answer minus this, so named
    extreme: tuple[tuple[Any, ...], str] | None = None  # harsh arguments; a remark if they overflow
    # For a function that works by changing an object: (returned value, *arguments) -> the parts
    result: Function | None = None
    unfinished: Function | None = None  # the faulty function that a "find the bug" task starts from

    @property
    def name(self) -> str:
        return self.solution.__name__


def numbers(rng: np.random.Generator, *shape: int) -> Any:
    """Short decimals that are never 0 or 1, so that no mistake can hide. No shape gives a float."""
    values = rng.choice([-2.5, -2, -1.5, -0.5, 0.5, 1.5, 2, 2.5, 3], size=shape)
    return values if shape else float(values)


def labels(rng: np.random.Generator, m: int) -> Any:
    """Zeros and ones, always some of each."""
    return rng.permutation(np.append(rng.integers(0, 2, m - 2), [0, 1]))
