"""Made-up data whose true rule is known (lessons 01, 04 and 09)."""

import numpy as np
from numpy.typing import NDArray

from helpers.errors import InputError
from helpers.models.inputs import Array, as_finite, require_count, seeded
from helpers.models.logistic import sigmoid


def _require_numbers(**named: float) -> None:
    for name, value in named.items():
        if as_finite(value, name).size > 1:
            raise InputError(f"{name} must be one number, not {value!r}.")


def make_line(
    n: int = 200,
    w: float = 3,
    b: float = 2,
    noise: float = 1,
    seed: int = 0,
    *,
    m: int | None = None,
) -> tuple[Array, Array]:
    """n points from y = w·x + b plus Gaussian noise, with x uniform on [0, 1.5).

    The lessons call the number of examples m, so that name works too.
    """
    n = n if m is None else m
    require_count(n, "The number of points", 1)
    _require_numbers(w=w, b=b, noise=noise)
    if noise < 0:
        raise InputError(f"noise is a standard deviation, so it cannot be {noise}. Use 0 or more.")
    rng = seeded(seed)
    x = rng.uniform(0, 1.5, n)
    return x, w * x + b + noise * rng.standard_normal(n)


def make_labels(
    w: tuple[float, ...] = (2,), b: float = -1, m: int = 100, seed: int = 0
) -> tuple[Array, NDArray[np.int_]]:
    """m rows uniform on [-3, 3), each labelled 1 with probability sigmoid(w·x + b)."""
    require_count(m, "m", 1)
    _require_numbers(b=b)
    weights = as_finite(w, "w").ravel()
    rng = seeded(seed)
    X = rng.uniform(-3, 3, (m, len(weights)))
    return X, (rng.random(m) < sigmoid(X @ weights + b)).astype(int)


def make_wave(m: int = 20, noise: float = 0.25, seed: int = 0) -> tuple[Array, Array]:
    """m points from y = sin(3x) plus Gaussian noise, with x uniform on [-1, 1)."""
    x, scatter = make_line(m, 0, 0, noise, seed)
    x = x / 0.75 - 1
    return x, np.sin(3 * x) + scatter


def make_rings(m: int = 200, noise: float = 0.25, seed: int = 0) -> tuple[Array, NDArray[np.int_]]:
    """m rows of two features: class 1 in a blurred circle, inside a larger one of class 0."""
    turn, scatter = make_line(m, 0, 0, noise, seed)
    y = np.arange(m) % 2
    angle, radius = 2 * np.pi * turn / 1.5, np.where(y, 0.7, 1.7) + scatter
    return np.column_stack((radius * np.cos(angle), radius * np.sin(angle))), y
