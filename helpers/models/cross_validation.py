"""Cross-validation: hold out each fold in turn, so that every row is tested once (lesson 08)."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.models.inputs import Array

Numbers = NDArray[np.intp]


def deal(original: Numbers, labels: NDArray[Any] | None, folds: int = 5) -> Numbers:
    """The fold of each row: shuffle the rows, sort them by class, and deal them out like cards.

    The folds are the same each time, and a copy gets the fold of its `original`.
    """
    rows = np.random.default_rng(0).permutation(np.flatnonzero(np.bincount(original)))
    if labels is not None:
        rows = rows[np.argsort(labels[rows], kind="stable")]
    fold = np.zeros(len(original), dtype=np.intp)
    fold[rows] = np.arange(len(rows)) % folds
    return fold[original]


def originals(X: Array, y: NDArray[Any]) -> Numbers:
    """For each row, the first row that it is a copy of. For most rows, that is itself.

    Columns with few values, such as sex and survival, give equal rows by chance. Those rows are
    separate examples. So equal rows count as copies only if chance cannot explain so many, or if
    the rows are varied and yet equal features never come with different targets.
    """
    rows = fingerprints([*X.T, y])
    if seen := share_of_equal_pairs(rows):
        by_chance = np.prod([share_of_equal_pairs(column) for column in [*X.T, y]])
        never_disagree = seen > 0.95 * share_of_equal_pairs(fingerprints([*X.T]))
        if seen > 10 * by_chance or (never_disagree and by_chance < seen < 0.1):
            _, first, position = np.unique(rows, return_index=True, return_inverse=True)
            return first[position]
    return np.arange(len(y))


def fingerprints(columns: list[NDArray[Any]]) -> NDArray[np.uint64]:
    """One number for each row, made by stirring its bits together. Equal rows get equal numbers."""
    mixed = np.zeros(len(columns[0]), dtype=np.uint64)
    for column in columns:
        mixed ^= (column + 0.0).view(np.uint64)
        mixed ^= mixed >> np.uint64(32)
        mixed *= np.uint64(0x9E3779B97F4A7C15)
    return mixed


def share_of_equal_pairs(values: NDArray[Any]) -> float:
    counts = np.unique(values, return_counts=True)[1].astype(float)
    return float(counts @ (counts - 1) / max(1, len(values) * (len(values) - 1)))


def held_out_predictions(
    fit_and_predict: Callable[[Array, Any, Array], Array], X: Array, y: NDArray[Any], fold: Numbers
) -> Array:
    """Each row's prediction by a model that was fitted to the other folds."""
    tests = [fold == k for k in range(fold.max() + 1)]
    parts = [fit_and_predict(X[~test], y[~test], X[test]) for test in tests]
    predictions = np.empty((len(y), *parts[0].shape[1:]))
    for test, part in zip(tests, parts, strict=True):
        predictions[test] = part
    return predictions


def is_clearly_lower(losses: Array, rival_losses: Array, original: Numbers) -> bool:
    """Is the total gain over two standard errors? A row and its copies count as one example."""
    gains = np.bincount(original, rival_losses - losses)
    return bool(gains.sum() > 2 * np.linalg.norm(gains))
