"""Made-up data whose true rule is known (lessons 01 and 04)."""

import numpy as np
from numpy.typing import NDArray

from helpers.inputs import Array, as_finite, require_count
from helpers.logistic import sigmoid


def make_line(
    n: int = 200, w: float = 3, b: float = 2, noise: float = 1, seed: int = 0
) -> tuple[Array, Array]:
    """n points from y = w·x + b plus Gaussian noise, with x uniform on [0, 1.5)."""
    require_count(n, "n", 1)
    as_finite(w, "w")
    as_finite(b, "b")
    if as_finite(noise, "noise") < 0:
        raise ValueError(f"noise is a standard deviation, so it cannot be {noise}. Use 0 or more.")
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 1.5, n)
    return x, w * x + b + noise * rng.standard_normal(n)


def make_labels(
    w: tuple[float, ...] = (2,), b: float = -1, m: int = 100, seed: int = 0
) -> tuple[Array, NDArray[np.int_]]:
    """m rows uniform on [-3, 3), each labelled 1 with probability sigmoid(w·x + b)."""
    require_count(m, "m", 1)
    weights = as_finite(w, "w").ravel()
    rng = np.random.default_rng(seed)
    X = rng.uniform(-3, 3, (m, len(weights)))
    return X, (rng.random(m) < sigmoid(X @ weights + b)).astype(int)
