"""How sharply the loss bends, which decides how large a learning rate can be (lesson 03)."""

import numpy as np

from helpers.inputs import Array
from helpers.spaces import Weights


def curvatures(X: Array) -> Array:
    """Every curvature of the mean squared error, smallest first. For a few features only."""
    with_ones = np.column_stack((X, np.ones(len(X))))
    return np.linalg.eigvalsh(2 * with_ones.T @ with_ones / len(X)).astype(float)


def greatest_stretch(space: Weights) -> float:
    """Half the largest of those curvatures, for any number of features.

    Going from slopes to a gradient and on to scores stretches some directions more than
    others. Do it again and again, and only the direction that is stretched most is left.
    """
    direction = np.random.default_rng(0).random(len(space.X)) - 0.5
    stretch = 0.0
    for _ in range(60):
        direction = space.scores(space.gradient(direction / np.linalg.norm(direction)))
        before, stretch = stretch, float(np.linalg.norm(direction))
        if stretch - before <= 1e-7 * stretch:
            break
    return stretch
