"""What a run of gradient descent did, and why."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from helpers.models.advice import all_right, constant_loss, needs_standardising
from helpers.models.descent import descend
from helpers.models.inputs import Array
from helpers.models.model import Model, Run
from helpers.models.speed_row_space import quickest_form
from helpers.plots.words import plain, plain_beside

CONVERGING, CRAWLING, DIVERGING = "Converging.", "Crawling.", "Diverging."
ZIGZAGGING, SETTLING, RESTING = "Zigzagging.", "Zigzagging, but converging.", "Resting."
DESCENDING, LEVEL = "Descending.", "Level."

AT_BOTTOM = "The run starts at the bottom, so there is nothing to improve."
SWINGS_GROW = "Each step crosses the valley, and lands {factor} times as far up the other side."
SWINGS_STAY = "Each step crosses the valley, and the swings neither grow nor shrink."
SWINGS_SHRINK = (
    "Each step crosses the valley, but lands only {factor} times as far up the other side."
)
OVERFLOW = "The steps overshoot until the numbers are too large to store."
ENDS_HIGHER = "The steps overshoot so far that the loss ends higher than it began."
RISES = "Some steps overshoot: the loss rises on {rises} of the {epochs} steps."
ARRIVES = "Every step goes downhill, and the run ends near the lowest loss, which is {best}."
SEPARATES = "Every step goes downhill, towards a loss of 0: the classes can be separated."
STILL_FALLS = "Every step goes downhill, and the loss is still falling at the end."
LEVELS_OFF = "The loss has almost stopped falling. This may be a bottom, or only a flat region."
SHORT_STEPS = "The steps are short, and the loss is still high after {epochs} epochs."
NETWORK_IN_RAW_UNITS = "A network learns very slowly in these units. Standardise the features."
SMALL_RATE = "The rate is too small to get near a loss of {best} in {epochs} epochs."
RAW_UNITS = (
    "The loss could fall to {best}, but in these units the valley is so narrow that every safe "
    "rate is slow. Standardise the features."
)
FLAT = "The loss could fall to {best}, but the slope is too gentle to get there in {epochs} epochs."
ABOVE_LIMIT = "The rate is above the limit of {limit}."


class Experiment:
    """A model and one version of the data, such as centred or not, ready to be trained."""

    def __init__(self, model: Model, X: Array, y: Array, epochs: int) -> None:
        self.model, self.X, self.y, self.epochs = model, X, y, epochs
        self.rows: Any = quickest_form(model, X, epochs)  # X, or a smaller stand-in for it
        self.run = lru_cache(2)(self._run)  # so that moving only the epoch trains nothing

    def _run(self, rate: float) -> Run:
        return descend(self.model, self.rows, self.y, rate, self.epochs, keep_path=True)

    @cached_property
    def safe_rate(self) -> float:
        return self.model.safe_rate(self.rows)

    @cached_property
    def limit(self) -> float | None:
        """Below this rate every step lowers the loss. A network has no such rate."""
        return 2 * self.safe_rate if self.model.has_linear_scores else None

    @cached_property
    def constant(self) -> float:
        """The loss of ignoring the features. If y never varies, its size stands in for that."""
        return constant_loss(self.model, self.y) or float(np.max(self.y**2)) or 1

    @cached_property
    def best(self) -> float:
        """The loss at the bottom. It is 0 for a perfect fit, and for classes that separate."""
        if not self.model.has_linear_scores:  # a network's is not known, but cannot be below 0
            return 0
        run = self.model.solve(self.X, self.y)
        if self.model.has_constant_curvature:
            return float(run.losses[-1]) if run.losses[-1] > 1e-14 * self.constant else 0
        scores = self.model.scores(self.X, *run.parameters)
        separates = not self.model.penalty and all_right(scores, self.y)
        return 0 if separates else float(run.losses[-1])

    @cached_property
    def near(self) -> float:
        """A run that gets this close to the bottom has made 95% of the gain that features allow."""
        return 0.05 * max(self.constant - self.best, 0) + 0.001 * self.constant

    def arrives(self, run: Run) -> bool:
        return bool(run.losses[-1] <= self.best + self.near)

    @cached_property
    def is_slowed_by_units(self) -> bool:
        return needs_standardising(self.X) and not self.arrives(self._run(1.8 * self.safe_rate))


def verdict(experiment: Experiment, rate: float, show_limit: bool = True) -> tuple[str, str]:
    """A headline and its explanation, for the whole run at this rate."""
    run, limit = experiment.run(rate), experiment.limit
    factor = rate / experiment.safe_rate - 1  # what a step multiplies the steepest distance by
    losses = run.losses
    rises = np.count_nonzero(np.diff(losses) > 1e-9 * losses[:-1] + 1e-14)
    if np.abs(losses - experiment.best).max() <= 1e-12 * experiment.constant:
        headline, why = RESTING, AT_BOTTOM
    elif experiment.model.has_constant_curvature:
        headline, why = _with_constant_curvature(experiment, run, rate, factor)
    elif run.overflowed:
        headline, why = DIVERGING, OVERFLOW
    elif losses[-1] > losses[0] * (1 + 1e-9):
        headline, why = DIVERGING, ENDS_HIGHER
    elif rises:
        headline, why = ZIGZAGGING, RISES
    elif limit:
        headline, why = _downhill(experiment, run, rate)
    else:
        headline, why = _with_no_known_bottom(experiment, run, rate)
    why = why.format(
        factor=plain_beside(factor, 1),
        rises=rises,
        epochs=f"{experiment.epochs:,}",
        best=plain(experiment.best, 4),
    )
    if show_limit and limit and factor > 1 + 1e-9:
        return headline, f"{ABOVE_LIMIT.format(limit=plain_beside(limit, rate))} {why}"
    return headline, why


def _with_constant_curvature(
    experiment: Experiment, run: Run, rate: float, factor: float
) -> tuple[str, str]:
    """Lesson 03 tells the whole future of such a run from `factor`."""
    if factor > 1 + 1e-9:
        return DIVERGING, SWINGS_GROW
    if factor > 1 - 1e-9:
        return ZIGZAGGING, SWINGS_STAY
    if factor > 0.01:
        swings_left = run.losses[0] * factor ** (2 * experiment.epochs)
        only_swings = swings_left > experiment.near and not experiment.is_slowed_by_units
        if only_swings or experiment.arrives(run):
            return SETTLING, SWINGS_SHRINK
    return _downhill(experiment, run, rate)


def _downhill(experiment: Experiment, run: Run, rate: float) -> tuple[str, str]:
    if not experiment.arrives(run):
        if experiment.is_slowed_by_units:
            return CRAWLING, RAW_UNITS
        return CRAWLING, SMALL_RATE if rate < experiment.safe_rate else FLAT
    is_separable = not (experiment.best or experiment.model.has_constant_curvature)
    return CONVERGING, SEPARATES if is_separable else ARRIVES


def _with_no_known_bottom(experiment: Experiment, run: Run, rate: float) -> tuple[str, str]:
    """A network's run can be judged only by its own curve."""
    losses = run.losses
    if losses[-1] > experiment.constant / 2:
        if needs_standardising(experiment.X):
            return CRAWLING, NETWORK_IN_RAW_UNITS
        if rate < experiment.safe_rate / 2:
            return CRAWLING, SHORT_STEPS
    if losses[len(losses) * 3 // 4] - losses[-1] > 0.02 * losses[-1]:
        return DESCENDING, STILL_FALLS
    return LEVEL, LEVELS_OFF
