"""Measures of how good predictions are, and of how far to trust them (lessons 02 and 07)."""

from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.errors import InputError
from helpers.models.inputs import Array, require_count


def mse(y_pred: Array, y: Array) -> Any:
    """The mean squared error. Given rows of predictions, one for each row."""
    return ((y_pred - y) ** 2).mean(axis=-1)


def confusion_matrix(predicted: NDArray[Any], y: NDArray[Any]) -> NDArray[np.int_]:
    """Entry [truth, answer] counts the examples with that true label and that answer."""
    return np.bincount(2 * y.astype(int) + predicted.astype(int), minlength=4).reshape(2, 2)


def constant_accuracy(y: NDArray[Any]) -> float:
    """The baseline: the accuracy of always giving the commoner answer."""
    return float(max(y.mean(), 1 - y.mean()))


def chance_of_as_many_hits(counts: NDArray[np.int_]) -> float:
    """If the same answers were dealt out to the examples at random (Fisher's exact test)."""
    (rejections, false_alarms), (misses, hits) = counts.tolist()
    zeros, ones, yeses = rejections + false_alarms, misses + hits, false_alarms + hits
    ways = sum(comb(ones, k) * comb(zeros, yeses - k) for k in range(hits, min(ones, yeses) + 1))
    return ways / comb(zeros + ones, yeses)


def wilson_interval(right: int, m: int) -> tuple[float, float]:
    """The true accuracies within 1.96 standard deviations of `right` out of `m`: 95% cover."""
    require_count(m, "m", 1)
    require_count(right, "right", 0)
    if right > m:
        raise InputError(f"There cannot be {right} right answers out of {m}.")
    middle = (right + 1.96**2 / 2) / (m + 1.96**2)
    reach = 1.96 * np.sqrt(right * (1 - right / m) + 1.96**2 / 4) / (m + 1.96**2)
    return max(0.0, float(middle - reach)), min(1.0, float(middle + reach))
