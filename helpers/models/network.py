"""A neural network with one hidden layer (lesson 09). descent.py has the loop."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.models.curvature import largest_curvature
from helpers.models.descent import Trainable
from helpers.models.inputs import Array, as_labelled, require_count
from helpers.models.logistic import cross_entropy_of_scores, sigma, sigmoid
from helpers.models.model import Parameters, Run
from helpers.models.quasi_newton import solve_by_quasi_newton
from helpers.models.standardising import original_units, standardise


class NeuralNetwork(Trainable):
    """A = tanh(XU + d), and then logistic regression on A: p = sigmoid(Aw + b)."""

    def __init__(self, hidden: int = 8, learning_rate: float | None = None, seed: int = 0) -> None:
        super().__init__(learning_rate)
        require_count(hidden, "hidden", 1)
        require_count(seed, "seed", 0)
        self.hidden, self.seed = hidden, seed

    def start(self, X: Array, y: Array) -> Parameters:
        """Random weights, because units that start equal would stay equal."""
        rng, n = np.random.default_rng(self.seed), X.shape[1]
        U = rng.standard_normal((n, self.hidden)) / np.sqrt(n)
        d = rng.standard_normal(self.hidden)
        return np.zeros(self.hidden), 0.0, U, d

    def activations(self, X: Array, U: Array, d: Array) -> Array:
        return np.tanh(X @ U + d)

    def scores(self, X: Array, w: Array, b: float, U: Array, d: Array) -> Array:
        return self.activations(X, U, d) @ w + b

    def mean_loss(self, t: Array, y: Array) -> Any:
        return cross_entropy_of_scores(t, y)

    def loss_gradient(
        self, X: Array, y: Array, t: Array, w: Array, b: float, U: Array, d: Array
    ) -> Parameters:
        """Backpropagation: the chain rule, from the loss back to the first layer."""
        A = self.activations(X, U, d)
        r = (sigma(t) - y) / len(y)  # the slope for each example's score
        R = np.outer(r, w) * (1 - A**2)  # the slope for each hidden unit's score
        return A.T @ r, r.sum(), X.T @ R, R.sum(axis=0)

    def safe_rate(self, X: Array) -> float:
        """No rate is sure to suit a network. This one usually does."""
        return 1 / largest_curvature(X, score_curvature=2)

    def solve(self, X: Array, y: Array) -> Run:
        """Find a bottom for standardised features, and go back to the original units.

        A slight penalty is added. Without one, the weights of a network can nearly always grow
        for ever, and there is no bottom to find.
        """
        Z, mean, std = standardise(X)
        run = solve_by_quasi_newton(self, Z, y, penalty=0.01 / len(y))
        w, b, U, d = run.parameters
        run.parameters = w, float(b), *original_units(U, d, mean, std)
        return run

    def examples(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        return as_labelled(X, y)

    def remember(self, run: Run, feature_names: list[Any] | None) -> None:
        super().remember(run, feature_names)
        self.U, self.d = run.parameters[2:]

    def feature_count(self) -> int:
        return len(self.U)

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of label 1, for each row of X."""
        return sigmoid(self.scores(self.rows(X), self.w, self.b, self.U, self.d))

    def predict(self, X: ArrayLike) -> NDArray[np.int_]:
        """1 where that probability is at least a half, and 0 elsewhere."""
        return (self.predict_proba(X) >= 0.5).astype(int)
