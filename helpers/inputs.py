"""Turn what a learner passes in into arrays of floats, or say what is wrong with it."""

from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def as_floats(values: ArrayLike, name: str) -> Array:
    """Floats of any shape. Converting first keeps uint8 arithmetic from wrapping round."""
    try:
        if isinstance(values, np.ndarray) and hasattr(values, "filled"):  # masked means missing
            values = np.ma.filled(values.astype(float), np.nan)
        array = np.asarray(values)
        if array.dtype == object:  # such as a list of fractions; None becomes NaN
            return array.astype(float)
        return array.astype(float, casting="same_kind", copy=False)
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} must hold real numbers only, in rows of equal length. "
            "Look for text, or a row that is too short."
        ) from None


def as_finite(values: ArrayLike, name: str) -> Array:
    """Floats of any shape: at least one, and none of them NaN or infinite."""
    array = as_floats(values, name)
    if array.size == 0:
        raise ValueError(f"{name} is empty. At least one example is needed.")
    flat = array.ravel(order="K")
    if not np.vdot(flat, flat) < 1e100:  # one quick pass: any NaN or infinity spoils this sum
        bad = np.argwhere(~np.isfinite(np.atleast_1d(array)))
        if len(bad):
            raise ValueError(
                f"{name} holds NaN (a missing value) or infinity, first at {name}"
                f"{bad[0].tolist()}. Leave that example out, or fill the value in."
            )
        raise ValueError(f"{name} holds numbers too large to compute with. Use a bigger unit.")
    return array


def as_vector(values: ArrayLike, name: str) -> Array:
    """Shape (m,). A single column or a single row is accepted too."""
    array = as_finite(values, name)
    if array.size != max(array.shape, default=1):
        raise ValueError(f"{name} must hold one number per example, but has shape {array.shape}.")
    return array.ravel()


def as_rows(X: ArrayLike) -> Array:
    """Shape (m, n), one row per example. A flat list is m examples of one feature."""
    array = as_finite(X, "X")
    if array.ndim > 2:
        raise ValueError(
            f"X must have one row per example, but has shape {array.shape}. "
            "For images, pass flatten(images)."
        )
    return array if array.ndim == 2 else array.reshape(-1, 1)


def as_points(x: ArrayLike, y: ArrayLike, name: str = "x") -> tuple[Array, Array]:
    """x and y, both of shape (m,)."""
    x, y = as_vector(x, name), as_vector(y, "y")
    if len(x) != len(y):
        raise ValueError(f"{name} has {len(x)} values but y has {len(y)}. Each needs its own y.")
    return x, y


def as_examples(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """X of shape (m, n) and y of shape (m,)."""
    X, y = as_rows(X), as_vector(y, "y")
    if len(X) != len(y):
        advice = "If your examples are columns, pass X.T." if X.shape[1] == len(y) else ""
        raise ValueError(
            f"X has {len(X)} rows but y has {len(y)} values. Each row needs its own y. {advice}"
        )
    return X, y


def require_labels(y: Array) -> None:
    others = y[(y != 0) & (y != 1)]
    if len(others):
        raise ValueError(
            f"The labels must be 0 or 1, but one is {others[0]:g}. "
            f"To ask 'is it {others[0]:g}?', pass y == {others[0]:g}."
        )


def require_rate(learning_rate: object) -> None:
    if learning_rate is None:
        return
    if not (isinstance(learning_rate, Real) and 0 < float(learning_rate) < np.inf):
        raise ValueError(
            f"learning_rate must be a positive number such as 0.1, not {learning_rate!r}. "
            "Leave it out to have a safe one picked for you."
        )


def require_count(value: object, name: str, least: int) -> None:
    if not (isinstance(value, Integral) and int(value) >= least):
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
