"""Gradient descent: the one loop that trains every model, and the `fit` that calls it."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from helpers.models.advice import judge
from helpers.models.inputs import Array, require_count, require_rate
from helpers.models.model import Model, Run
from helpers.models.named_columns import column_names
from helpers.models.speed_history import History
from helpers.models.speed_row_space import quickest_form, restore_weights


@np.errstate(all="ignore")  # a run that overflows is stopped, so NumPy need not warn
def descend(
    model: Model, X: Any, y: Array, learning_rate: float, epochs: int, keep_path: bool = False
) -> Run:
    """The loop of lesson 02. For most models, `parameters` is the pair w, b."""
    history = History(model, X, y, keep_path)
    parameters = model.start(X, y)
    for _ in range(epochs):
        scores = model.scores(X, *parameters)
        history.add(parameters, scores)
        if history.overflowed:
            break
        gradient = model.loss_gradient(X, y, scores, *parameters)
        parameters = [p - learning_rate * dp for p, dp in zip(parameters, gradient)]  # noqa: B905
    history.add(parameters, model.scores(X, *parameters))
    return history.finish()


class Trainable(Model):
    """Gives a model its `fit`."""

    def fit(
        self, X: ArrayLike, y: ArrayLike, epochs: int | None = None, *, quiet: bool = False
    ) -> Self:
        """Train from the start.

        Given a learning rate or a number of epochs, take exactly the steps of the lessons.
        Given neither, find the best fit. `quiet` keeps `remark` from being printed.
        """
        wants_best = self.learning_rate is None and epochs is None
        epochs = self.default_epochs if epochs is None else epochs
        require_count(epochs, "epochs", 0)
        require_rate(self.learning_rate)
        names = column_names(X)
        X, y = self.examples(X, y)
        if wants_best:
            run = self.solve(X, y)
        else:
            rows = quickest_form(self, X, epochs)  # X, or a smaller stand-in for it
            rate = float(self.learning_rate or self.safe_rate(rows))
            run = descend(self, rows, y, rate, epochs, self.keeps_path)
            run = judge(self, X, y, restore_weights(run, rows), rate)
        self.remember(run, names)
        if run.remark and not quiet:
            print(run.remark)
        return self
