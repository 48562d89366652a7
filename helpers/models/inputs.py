"""Turn what a learner passes in into arrays of floats, or say what is wrong with it."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.errors import InputError

Array = NDArray[np.float64]
MAX_CLASSES = 200


def as_floats(values: ArrayLike, name: str) -> Array:
    """Floats of any shape. Converting first keeps uint8 arithmetic from wrapping round."""
    try:
        if isinstance(values, Mapping):  # named columns
            values = np.column_stack([*values.values()])
        if isinstance(values, np.ndarray) and hasattr(values, "filled"):  # masked means missing
            values = np.ma.filled(values.astype(float), np.nan)
        array = np.asarray(values)
        if array.dtype == object:  # such as a list of fractions; None becomes NaN
            return array.astype(float)
        return array.astype(float, casting="same_kind", copy=False)
    except (TypeError, ValueError):
        raise InputError(
            f"{name} must hold real numbers only, in rows of equal length. "
            "Look for text, dates, missing values, or a row that is too short."
        ) from None


def as_finite(values: ArrayLike, name: str) -> Array:
    """Floats of any shape: at least one, and none of them NaN or infinite."""
    array = as_floats(values, name)
    if array.size == 0:
        raise InputError(f"{name} is empty. At least one example is needed.")
    flat = array.ravel(order="K")
    if not np.vdot(flat, flat) < 1e100:  # one quick pass: any NaN or infinity spoils this sum
        bad = np.argwhere(~np.isfinite(np.atleast_1d(array)))
        if len(bad):
            raise InputError(
                f"{name} holds NaN (a missing value) or infinity, first at {name}"
                f"{bad[0].tolist()}. Leave that example out, or fill the value in."
            )
        raise InputError(f"{name} holds numbers too large to compute with. Use a bigger unit.")
    return array


def as_vector(values: ArrayLike, name: str) -> Array:
    """Shape (m,). A single column or a single row is accepted too."""
    array = as_finite(values, name)
    if array.size != max(array.shape, default=1):
        raise InputError(f"{name} must hold one number per example, but has shape {array.shape}.")
    return array.ravel()


def as_rows(X: ArrayLike) -> Array:
    """Shape (m, n), one row per example. A flat list is m examples of one feature."""
    array = as_finite(X, "X")
    if array.ndim > 2:
        raise InputError(
            f"X must have one row per example, but has shape {array.shape}. "
            "For images, pass flatten(images)."
        )
    return array if array.ndim == 2 else array.reshape(-1, 1)


def as_points(x: ArrayLike, y: ArrayLike, name: str = "x") -> tuple[Array, Array]:
    """x and y, both of shape (m,)."""
    x, y = as_vector(x, name), as_vector(y, "y")
    if len(x) != len(y):
        raise InputError(f"{name} has {len(x)} values but y has {len(y)}. Each needs its own y.")
    return x, y


def as_examples(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """X of shape (m, n) and y of shape (m,)."""
    X, y = as_rows(X), as_vector(y, "y")
    if len(X) != len(y):
        counts = f"X has {len(X)} rows but y has {len(y)} values. Each row needs its own y."
        if X.shape[1] == len(y):
            raise InputError(f"{counts} If your examples are columns, pass X.T.")
        raise InputError(counts)
    return X, y


def _as_given(labels: ArrayLike) -> NDArray[Any]:
    """An array in which numbers stay numbers, even beside text."""
    return np.asarray(labels, dtype=None if hasattr(labels, "dtype") else object)


def as_labelled(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """X of shape (m, n), and a label of 0 or 1 for each row."""
    first = next(_as_given(y).flat, None)
    if isinstance(first, str):
        raise InputError(
            f"The labels must be 0 or 1, but one is {str(first)!r}. "
            f"To ask 'is it {first}?', pass np.array(y) == {str(first)!r}."
        )
    X, y = as_examples(X, y)
    require_labels(y)
    return X, y


def as_classes(y: ArrayLike) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """The distinct labels, sorted, and each example's position among them. They may be text."""
    labels = _as_given(y)
    if labels.size != max(labels.shape, default=0):
        raise InputError(f"y must hold one label per example, but has shape {labels.shape}.")
    values = labels.ravel().tolist()
    distinct = set(values)
    is_text = all(isinstance(value, str) for value in distinct)
    if not is_text and not all(isinstance(v, Real | np.bool_) and v == v for v in distinct):
        raise InputError("y has a missing label, or mixes text with numbers. Leave those rows out.")
    classes, positions = np.unique(np.array(values), return_inverse=True)
    if not is_text and (classes % 1).any():
        raise InputError("y holds fractions, not classes. For numbers, use LinearRegression.")
    if not 2 <= len(classes) <= MAX_CLASSES:
        raise InputError(
            f"y must hold at least two classes, and at most {MAX_CLASSES}, not {len(classes)}."
        )
    return classes, positions


def as_penalty(penalty: object) -> float:
    penalty = 0 if penalty is None else penalty
    if not (isinstance(penalty, Real) and 0 <= float(penalty) < np.inf):
        raise InputError(
            f"penalty is the strength of the L2 penalty, so it must be 0 or a positive number "
            f"such as 0.01, not {penalty!r}."
        )
    return float(penalty)


def seeded(seed: int) -> np.random.Generator:
    """A source of random numbers. The same seed gives the same numbers."""
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise InputError(f"seed must be a whole number, 0 or more, not {seed!r}.") from None


def require_labels(y: Array) -> None:
    others = y[(y != 0) & (y != 1)]
    if len(others):
        raise InputError(
            f"The labels must be 0 or 1, but one is {others[0]:g}. "
            f"To ask 'is it {others[0]:g}?', pass y == {others[0]:g}."
        )


def require_two_features(X: Array) -> None:
    if X.shape[1] != 2:
        raise InputError(f"A boundary can be drawn for 2 features, but X has {X.shape[1]}.")


def require_rate(learning_rate: object) -> None:
    if learning_rate is None:
        return
    if not (isinstance(learning_rate, Real) and 0 < float(learning_rate) < np.inf):
        raise InputError(
            f"learning_rate must be a positive number such as 0.1, not {learning_rate!r}. "
            "Or leave it out."
        )


def require_count(value: object, name: str, least: int) -> None:
    if not (isinstance(value, Integral) and int(value) >= least):
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}.")
