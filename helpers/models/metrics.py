"""Measures of how good predictions are, and of how far to trust them (lessons 02 and 07)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.errors import InputError
from helpers.models.inputs import Array, require_count


def mse(y_pred: Array, y: Array) -> Any:
    """The mean squared error. Given rows of predictions, one for each row."""
    return ((y_pred - y) ** 2).mean(axis=-1)


def likeliest(P: Array) -> NDArray[np.int_]:
    """The column with the highest probability in each row. A tie goes to the later, as p ≥ 0.5."""
    return P.shape[1] - 1 - P[:, ::-1].argmax(axis=1)


def confusion_matrix(
    predicted: NDArray[Any], y: NDArray[Any], classes: int = 2
) -> NDArray[np.int_]:
    """Entry [truth, answer] counts the examples with that true label and that answer."""
    cells = classes * y.astype(int) + predicted.astype(int)
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


def constant_accuracy(y: NDArray[Any]) -> float:
    """The baseline: the accuracy of always giving the commonest answer."""
    return float(np.unique(y, return_counts=True)[1].max() / len(y))


@np.errstate(invalid="ignore")
def recalls(counts: NDArray[np.int_]) -> Array:
    """For each class, the share of its examples that were found. NaN if it has none."""
    return counts.diagonal() / counts.sum(axis=1)


def precisions(counts: NDArray[np.int_]) -> Array:
    """For each class, the share of those answers that were right. NaN if it was never answered."""
    return recalls(counts.T)


def balanced_accuracy(counts: NDArray[np.int_]) -> float:
    """The mean recall. With two classes, every constant answer scores 50%."""
    return float(np.nanmean(recalls(counts)))


def auc(p: Array, y: NDArray[Any]) -> float:
    """The area under the ROC curve: how often an example of class 1 gets a higher p than a 0."""
    zeros, ones = np.sort(p[y == 0]), p[y == 1]
    wins = (zeros.searchsorted(ones, "left") + zeros.searchsorted(ones, "right")) / 2  # ties: half
    return float(wins.mean() / len(zeros)) if len(zeros) and len(ones) else np.nan


def _chances_of_true_positives(counts: NDArray[np.int_]) -> Array:
    """Entry k: the chance of k true positives, if the same answers were dealt out at random."""
    (zeros, ones), yeses = counts.sum(axis=1), counts[:, 1].sum()
    log_factorial = np.log(np.arange(zeros + ones + 1).clip(1)).cumsum()
    k = np.arange(max(0, yeses - zeros), min(ones, yeses) + 1)
    log_ways = -log_factorial[np.array([k, ones - k, yeses - k, zeros - yeses + k])].sum(axis=0)
    ways = np.exp(log_ways - log_ways.max())
    return np.append(np.zeros(k[0]), ways / ways.sum())


def chance_of_as_many_right(counts: NDArray[np.int_]) -> float:
    """The chance of as many right answers, if the same answers were dealt out at random.

    It is exact for two classes. For more, the answers are dealt out 4,000 times.
    """
    if len(counts) == 2:
        return float(_chances_of_true_positives(counts)[counts[1, 1] :].sum())
    y, answers = (np.arange(len(counts)).repeat(counts.sum(axis=axis)) for axis in (1, 0))
    rng, right = np.random.default_rng(0), counts.trace()
    return (
        1 + sum(int((rng.permutation(answers) == y).sum() >= right) for _ in range(4000))
    ) / 4001


def p_value(counts: NDArray[np.int_]) -> float:
    """Fisher's exact test, two-sided: could answers that ignore the examples give these counts?

    For more than two classes, it is twice the chance of as many right answers.
    """
    if len(counts) > 2:
        return min(1.0, 2 * chance_of_as_many_right(counts))
    chances = _chances_of_true_positives(counts)
    return min(1.0, float(chances[chances <= chances[counts[1, 1]] * (1 + 1e-7)].sum()))


def wilson_interval(right: int, m: int) -> tuple[float, float]:
    """The true accuracies within 1.96 standard deviations of `right` out of `m`: 95% cover."""
    require_count(m, "m", 1)
    require_count(right, "right", 0)
    if right > m:
        raise InputError(f"There cannot be {right} right answers out of {m}.")
    middle = (right + 1.96**2 / 2) / (m + 1.96**2)
    reach = 1.96 * np.sqrt(right * (1 - right / m) + 1.96**2 / 4) / (m + 1.96**2)
    return max(0.0, float(middle - reach)), min(1.0, float(middle + reach))
