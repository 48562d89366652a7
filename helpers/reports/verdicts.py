"""Two separate claims about a classifier: it beats a constant answer; it has learned something."""

import numpy as np
from numpy.typing import NDArray

from helpers.models.inputs import Array
from helpers.models.metrics import balanced_accuracy, confusion_matrix, p_value, wilson_interval
from helpers.models.speed_directions import sample_of

Counts = NDArray[np.int_]
LEVEL = 0.05
SHUFFLES = 1000

BEATS = "It beats the baseline: the whole interval is above it."
BARELY_BEATS = "It beats the baseline, but the interval clears it by one image: weak evidence."
MAY_BEAT = "It may not beat the baseline: the test images are too few to tell."
DOES_NOT_BEAT = "It does not beat the baseline on this test."

LEARNED = "It has learned something: its answers follow the true labels better than chance."
TOO_FEW_TO_TEST = "Has it learned something? The test images of each class are too few to tell."
TOO_FEW_TO_TRAIN = (
    "Has it learned something, or was it lucky? The training images are too few to tell."
)
NO_EVIDENCE = "There is no evidence that it has learned: chance could do as well."
MAY_BE_LUCK = "There is no evidence that it has learned: shuffled labels can do as well."


def against_baseline(counts: Counts) -> tuple[bool, str]:
    """Is the accuracy clearly higher than that of the best constant answer?"""
    right, m, constant = int(counts.trace()), int(counts.sum()), counts.sum(axis=1).max()
    if right <= constant:
        return False, DOES_NOT_BEAT
    if wilson_interval(right, m)[0] <= constant / m:
        return False, MAY_BEAT
    return True, BEATS if wilson_interval(right - 1, m)[0] > constant / m else BARELY_BEATS


def against_chance(
    counts: Counts, X: Array, y: Counts, X_test: Array, y_test: Counts, penalty: float
) -> tuple[bool, str]:
    """Do the answers depend on the true labels? X and y are the distinct training examples."""
    if not _is_above_chance(counts):
        return False, TOO_FEW_TO_TEST if _too_few(counts.sum(axis=1)) else NO_EVIDENCE
    some = sample_of(len(y))
    if _could_be_luck(counts, X[some], y[some], X_test, y_test, penalty):
        return False, TOO_FEW_TO_TRAIN if _too_few(np.bincount(y)) else MAY_BE_LUCK
    return True, LEARNED


def _is_above_chance(counts: Counts) -> bool:
    chance = 1 / np.count_nonzero(counts.sum(axis=1))
    return bool(balanced_accuracy(counts) > chance and p_value(counts) < LEVEL)


def _too_few(sizes: Counts) -> bool:
    """With classes of these sizes, would even a model with a recall of 80% fail to show it?"""
    right = np.floor(0.8 * sizes).astype(int)
    return not _is_above_chance(np.diag(right) + np.roll(np.diag(sizes - right), 1, axis=1))


def _could_be_luck(
    counts: Counts, X: Array, y: Counts, X_test: Array, y_test: Counts, penalty: float
) -> bool:
    """Fisher's test takes each image as separate evidence, but look-alikes all get one answer.

    So a model that was trained on shuffled labels can pass it. Try many shuffles, with least
    squares as a quick stand-in for the model. All is well if the real labels fit the training
    images better than 99% of the shuffles do. Failing that, they must do better than 99% on the
    test, and the test must be one that shuffles pass no more often than Fisher's test allows.
    """
    mean, Y = X.mean(axis=0), np.eye(len(counts))[y]
    X, X_test, Y = X - mean, X_test - mean, Y - Y.mean(axis=0)
    values, vectors = np.linalg.eigh(X @ X.T)
    damped = values + values[-1] / 1000 + 8 * penalty * len(X) + 1e-12
    rng = np.random.default_rng(0)
    orders = [rng.permutation(len(Y)) for _ in range(SHUFFLES)]

    to_fitted = (vectors * np.sqrt(values.clip(0) / damped)).T[-X.shape[1] :].copy()
    fit = np.square(to_fitted @ Y).sum() * (1 - 1e-9)
    if np.mean([np.square(to_fitted @ Y[order]).sum() >= fit for order in orders]) < 0.01:
        return False
    to_scores = X_test @ (X.T @ (vectors / damped) @ vectors.T)
    answers = [(to_scores @ Y[order]).argmax(axis=1) for order in orders]
    leads = np.array([_lead(confusion_matrix(each, y_test, len(counts))) for each in answers])
    return bool(np.mean(leads >= _lead(counts) - 1e-9) >= 0.01 or np.mean(leads > 1.96) > LEVEL)


def _lead(counts: Counts) -> float:
    """How many standard deviations the count of right answers is above what chance would give."""
    m = float(counts.sum())
    a, b = counts.sum(axis=0) / m, counts.sum(axis=1) / m
    variance = m**2 / (m - 1) * (a @ b + (a @ b) ** 2 - (a * b) @ (a + b))
    return float((counts.trace() - m * (a @ b)) / np.sqrt(variance + 1e-6))
