"""What linear and logistic regression share. They differ only in their loss."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from helpers.curvature import greatest_stretch
from helpers.descent import Problem, Run, descend
from helpers.inputs import Array, as_examples, as_rows, require_count, require_rate
from helpers.spaces import Weights, quicker_space


@dataclass(frozen=True)
class Loss:
    mean: Callable[[Array, Array], Array]  # scores, y -> the mean loss
    slopes: Callable[[Array, Array], Array]  # scores, y -> each example's d(loss)/d(score)
    bend: float  # the largest that the second derivative can be
    is_bowl: bool  # True if it bends that much everywhere, so that a rise never ends

    def limit(self, space: Weights, penalty: float = 0.0) -> float:
        """2 / the largest curvature. Below this rate every step lowers the loss."""
        return 2 / (self.bend * greatest_stretch(space) + 2 * penalty)

    def went_up(self, run: Run) -> bool:
        """Did the run end worse than it began or, in a bowl, worse than it has been?"""
        before = run.losses.min() if self.is_bowl else run.losses[0]
        return run.blew_up or bool(run.losses[-1] > before * (1 + 1e-9))

    def problem(self, space: Weights, y: Array, penalty: float = 0.0) -> Problem:
        """Minimise the mean loss plus penalty × w·w, starting from zero."""

        def gradient(theta: Array, scores: Array) -> Array:
            gradient = space.gradient(self.slopes(scores, y))
            if penalty:
                gradient[:-1] += 2 * penalty * theta[:-1]
            return gradient

        def losses(thetas: Array, scores: Array) -> Array:
            mean = self.mean(scores, y)
            return mean + penalty * space.squared_length(thetas, scores) if penalty else mean

        return Problem(np.zeros(space.size), space.scores, gradient, losses)


class Trainer:
    """Picks a learning rate if none is given, descends, and reports a run that went wrong."""

    objective: Loss
    penalty = 0.0

    def __init__(self, learning_rate: float | None = None) -> None:
        require_rate(learning_rate)
        self.learning_rate = learning_rate
        self.losses: Array = np.empty(0)
        self.diverged = False

    def _train(self, problem: Problem, space: Weights, epochs: int, keep_path: bool) -> Run:
        require_rate(self.learning_rate)
        self.rate_used = float(self.learning_rate or self.objective.limit(space, self.penalty) / 2)
        run = descend(problem, self.rate_used, epochs, keep_path)
        self.losses, self.diverged = run.losses, False
        if self.objective.went_up(run):
            limit = self.objective.limit(space, self.penalty)
            if self.rate_used > limit:  # below it, a rise can only be rounding
                self.diverged = True
                print(
                    f"Diverged by epoch {len(run.losses) - 1}: a learning rate of "
                    f"{self.rate_used:.3g} is too large for this data. Try {limit / 2:.2g}."
                )
        return run


class Regression(Trainer):
    """A model with one weight for each feature, and a bias."""

    w: Array
    b: float

    def fit(self, X: ArrayLike, y: ArrayLike, epochs: int = 1000) -> Self:
        """Start from zero and take `epochs` steps of gradient descent."""
        X, y = as_examples(X, y)
        require_count(epochs, "epochs", 0)
        space = quicker_space(X, epochs)
        problem = self.objective.problem(space, y, self.penalty)
        theta = self._train(problem, space, epochs, keep_path=False).theta
        self.w, self.b = space.weights(theta), float(theta[-1])
        return self

    def scores(self, X: ArrayLike) -> Array:
        """Xw + b: one number for each row of X."""
        if not hasattr(self, "w"):
            raise ValueError("This model has not been trained yet. Call fit(X, y) first.")
        rows = as_rows(X)
        if np.ndim(X) == 1 and len(rows) == len(self.w):  # a single example
            rows = rows.T
        if rows.shape[1] != len(self.w):
            raise ValueError(
                f"The model was trained on {len(self.w)} features per example, "
                f"but this X has {rows.shape[1]}."
            )
        return rows @ self.w + self.b
