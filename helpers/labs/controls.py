"""What a learner can set in a lab. widget.js turns each into a plain HTML input."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from helpers.errors import InputError


@dataclass
class Slider:
    """A handle that moves in steps, beside a box in which any number between them can be typed.

    If `step` is an int, so is the value.
    """

    label: str
    value: float
    low: float
    high: float
    step: float
    log: bool = False  # then `step` is in powers of ten, and any positive number can be typed
    play: bool = False  # add a button that runs through the values
    ruler: tuple[float, float] | None = None  # lie above this part of the picture's width
    redraws = False

    def accept(self, typed: Any) -> float:
        try:
            number = float(typed)
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise InputError(f"Type a number such as 0.25 for {self.label}, not {typed!r}.")
        if self.log and number <= 0:
            raise InputError(f"Type a number above 0 for {self.label}, not {typed!r}.")
        if self.log:
            return number
        number = min(max(number, self.low), self.high)
        return round(number) if isinstance(self.step, int) else float(number)


@dataclass
class Choice:
    """A menu of names."""

    label: str
    value: Any
    options: Sequence[Any]
    redraws: bool = False

    def accept(self, chosen: Any) -> Any:
        if chosen not in self.options:
            raise InputError(f"{self.label} must be one of {self.options}, not {chosen!r}.")
        return chosen


@dataclass
class Switch(Choice):
    """A box to tick."""

    value: bool = False
    options: Sequence[bool] = (False, True)


Control = Slider | Choice


def versions(controls: dict[str, Control]) -> list[dict[str, Any]]:
    """Every way to set the controls that redraw."""
    menus = {n: c.options for n, c in controls.items() if isinstance(c, Choice) and c.redraws}
    return [dict(zip(menus, chosen, strict=True)) for chosen in product(*menus.values())]


def tidy_slider(
    label: str, value: float, low: float, high: float, largest_step: float = math.inf
) -> Slider:
    """A slider from about `low` to about `high`, in at least a hundred round steps."""
    most = min((high - low) / 100, largest_step) * (1 + 1e-9)
    power = 10.0 ** math.floor(math.log10(most))
    step = next(power * k for k in (5, 2, 1) if power * k <= most)
    value, low, high, step = (
        float(f"{round(number / step) * step:.14g}") for number in (value, low, high, step)
    )
    return Slider(label, value, low, high, step)
