"""A speed trick: work out the losses of many epochs at once.

On small arrays, calling NumPy costs more than the arithmetic does. So the scores of several epochs
wait in a list, and one call gives all their losses.
"""

from typing import Any

import numpy as np

from helpers.errors import InputError
from helpers.models.inputs import Array
from helpers.models.model import Model, Parameters, Run
from helpers.models.speed_row_space import squared_lengths

NUMBERS_AT_ONCE = 30_000


class History:
    """The loss after each epoch, up to the last that is a finite number."""

    def __init__(self, model: Model, X: Any, y: Array, keep_path: bool) -> None:
        self.model, self.X, self.y, self.keep_path = model, X, y, keep_path
        self.at_once = 1 + NUMBERS_AT_ONCE // (y.size + X.shape[-1])
        self.waiting: list[tuple[Parameters, Array]] = []
        self.losses: list[float] = []
        self.path: list[Parameters] = []
        self.overflowed = False

    def add(self, parameters: Parameters, scores: Array) -> None:
        self.waiting.append((parameters, scores))
        if len(self.waiting) == self.at_once:
            self._catch_up()

    def finish(self) -> Run:
        self._catch_up()
        if not self.losses:
            raise InputError("These numbers are too large to compute with. Use a bigger unit.")
        parameters, scores = self.last
        return Run(parameters, np.array(self.losses), self.path, scores, self.overflowed)

    def _catch_up(self) -> None:
        waiting, self.waiting = self.waiting, []
        if self.overflowed or not waiting:
            return
        path, scores = zip(*waiting, strict=True)
        stacked = np.array(scores) if len(scores) > 1 else scores[0][None]  # one needs no copy
        losses = self.model.mean_loss(stacked, self.y)
        if self.model.penalty:
            losses += self.model.penalty * squared_lengths(self.X, [each[0] for each in path])
        finite = np.isfinite(losses)
        self.overflowed = not finite.all()
        count = int(finite.argmin()) if self.overflowed else len(losses)
        if count:
            self.last = waiting[count - 1]
            self.losses += losses[:count].tolist()
            self.path += path[:count] if self.keep_path else ()
