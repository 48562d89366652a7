"""A line through points with one feature (lessons 02 and 03). descent.py has the loop."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from helpers.models.curvature import largest_curvature
from helpers.models.descent import Trainable
from helpers.models.inputs import Array, as_points
from helpers.models.least_squares import solve_by_algebra
from helpers.models.metrics import mse
from helpers.models.model import Parameters, Run
from helpers.models.named_columns import as_one_feature

START = (1.0, 0.0)  # w and b


class SimpleLinear(Trainable):
    """y = w·x + b, with a record of how w and b got where they are."""

    default_epochs = 20
    keeps_path = has_linear_scores = has_constant_curvature = True
    w, b = START
    weight_history = bias_history = np.empty(0)

    # The mathematics, which the loop asks for.

    def start(self, x: Array, y: Array) -> Parameters:
        return START

    def scores(self, x: Array, w: float, b: float) -> Array:
        return w * x + b

    def mean_loss(self, y_pred: Array, y: Array) -> Any:
        return mse(y_pred, y)

    def loss_gradient(self, x: Array, y: Array, y_pred: Array, w: float, b: float) -> Parameters:
        r = y_pred - y
        return 2 * float(r @ x) / len(x), 2 * float(r.sum()) / len(x)

    def score_curvatures(self, y_pred: Array) -> Array:
        return np.full(len(y_pred), 2.0)

    def safe_rate(self, x: Array) -> float:
        """Half the limit of lesson 03."""
        return 1 / largest_curvature(x, score_curvature=2)

    def solve(self, x: Array, y: Array) -> Run:
        return solve_by_algebra(self, x, y)

    # The same, at the model's own w and b.

    def forward(self, x: ArrayLike) -> Array:
        """The line's prediction for each x."""
        return self.scores(as_one_feature(x, self.feature_names), self.w, self.b)

    def loss(self, x: ArrayLike, y: ArrayLike) -> float:
        """The mean squared error of the line on these points."""
        x, y = as_points(as_one_feature(x, self.feature_names), y)
        return float(mse(self.forward(x), y))

    def gradient(self, x: ArrayLike, y: ArrayLike) -> Parameters:
        """dw and db: the slopes of the loss on these points."""
        x, y = as_points(as_one_feature(x, self.feature_names), y)
        return self.loss_gradient(x, y, self.forward(x), self.w, self.b)

    # Before and after training.

    def fit(
        self, x: ArrayLike, y: ArrayLike, epochs: int | None = None, *, quiet: bool = False
    ) -> Self:
        """As for any model, but one feature is called x."""
        return super().fit(x, y, epochs, quiet=quiet)

    def examples(self, x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        return as_points(x, y)

    def remember(self, run: Run, feature_names: list[Any] | None) -> None:
        super().remember(run, feature_names)
        self.weight_history, self.bias_history = np.array(run.path).T
