"""What a model must say about itself to be trained, and what it keeps afterwards."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.errors import InputError
from helpers.models.inputs import Array, as_examples, require_rate
from helpers.models.named_columns import as_new_rows

Parameters = Sequence[Any]  # each is a number or an array: w and b, for most models


@dataclass
class Run:
    """The record of one training."""

    parameters: Parameters  # where it ended
    losses: Array  # entry k is the loss after k updates
    path: list[Parameters] = field(default_factory=list)  # the parameters likewise, if kept
    scores: Array | None = None  # those of the training examples at the end, if kept
    overflowed: bool = False  # it stopped early, as its numbers grew too large to store
    method: str = "gradient descent"
    rate: float = 1.0  # algebra and Newton's method take whole steps
    converged: bool = False
    diverged: bool = False
    remark: str = ""  # what the learner should know about how it ended


class Model(ABC):
    """The parts of a model. `X` has one row for each example."""

    default_epochs = 1000
    keeps_path = False
    has_linear_scores = False  # are the scores Xw + b?
    has_constant_curvature = False  # if so, a loss that has begun to rise will rise for ever
    penalty = 0.0  # penalty × the sum of the squared weights is added to the loss
    w: Any
    b: Any

    def __init__(self, learning_rate: float | None = None) -> None:
        require_rate(learning_rate)
        self.learning_rate = learning_rate
        self.losses: Array = np.empty(0)
        self.converged = self.diverged = False
        self.method = self.remark = ""
        self.feature_names: list[Any] | None = None

    @abstractmethod
    def start(self, X: Array, y: Array) -> Parameters:
        """Where descent begins."""

    @abstractmethod
    def scores(self, X: Array, *parameters: Any, **_: Any) -> Array:
        """The forward pass: the model's raw output for each example."""

    @abstractmethod
    def mean_loss(self, scores: Array, y: Array, /) -> Any:
        """The loss. Given the scores of several epochs in one array, a loss for each."""

    @abstractmethod
    def loss_gradient(self, X: Array, y: Array, scores: Array, /, *p: Any, **_: Any) -> Parameters:
        """The slope of the loss for each parameter."""

    @abstractmethod
    def solve(self, X: Array, y: Array) -> Run:
        """The best fit, by the quickest way there is."""

    def safe_rate(self, X: Array) -> float:
        """A rate at which every step lowers the loss."""
        raise InputError("No learning rate is sure to suit this model. Give one, such as 0.1.")

    def score_curvatures(self, scores: Array, /) -> Array:
        """The second derivative of each example's loss. Only linear scores need it."""
        raise NotImplementedError

    def examples(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """What the learner passed to `fit`, as checked arrays."""
        return as_examples(X, y)

    def remember(self, run: Run, feature_names: list[Any] | None) -> None:
        self.w, self.b = run.parameters[:2]
        self.losses, self.rate_used, self.method = run.losses, run.rate, run.method
        self.converged, self.diverged, self.remark = run.converged, run.diverged, run.remark
        self.feature_names = feature_names

    def feature_count(self) -> int:
        return len(self.w)

    def rows(self, X: ArrayLike) -> Array:
        """New examples, with their features in the order of training."""
        if not hasattr(self, "w"):
            raise InputError("This model has not been trained yet. Call fit(X, y) first.")
        return as_new_rows(X, self.feature_count(), self.feature_names)

    def __repr__(self) -> str:
        name = type(self).__name__
        if not self.method:
            return f"{name}, not trained yet"
        return f"{name}, fitted by {self.method}, with a loss of {self.losses[-1]:.4g}"
