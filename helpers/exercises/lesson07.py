"""Exercises of lesson 07: can you trust it?"""

from typing import Any

import numpy as np

from helpers.exercises.exercise import (
    Exercise,
    Mistake,
    Number,
    Prediction,
    labels,
    numbers,
)
from helpers.models.inputs import Array


def count_errors(answers: Array, y: Array) -> tuple[int, int]:
    false_positives = np.sum((answers == 1) & (y == 0))
    false_negatives = np.sum((answers == 0) & (y == 1))
    return false_positives, false_negatives


def penalised_gradient(dw: Array, w: Array, alpha: float) -> Array:
    return dw + 2 * alpha * w


def precision_recall(answers: Array, y: Array) -> tuple[Number, Number]:
    true_positives = np.sum((answers == 1) & (y == 1))
    return true_positives / np.sum(answers == 1), true_positives / np.sum(y == 1)


def cheapest_threshold(p: Array, y: Array, thresholds: Array, price: float) -> float:
    costs = []
    for threshold in thresholds:
        false_positives = np.sum((p >= threshold) & (y == 0))
        false_negatives = np.sum((p < threshold) & (y == 1))
        costs.append(false_positives + price * false_negatives)
    return thresholds[np.argmin(costs)]


def _answers_and_labels(rng: np.random.Generator, m: int, n: int) -> tuple[Array, Array]:
    """There is always a true positive, and a mistake of each kind."""
    return np.append(labels(rng, m), [1, 1, 0]), np.append(labels(rng, m), [1, 0, 1])


def _priced_thresholds(rng: np.random.Generator, m: int, n: int) -> tuple[Any, ...]:
    """One example is a false negative at every threshold, so the lowest cost can be large."""
    p = rng.integers(1, 10, 3 * m) / 10
    y, price = (rng.random(3 * m) < p).astype(int), 40 if m == 5 else [0.25, 4][m % 2]
    return np.append(p, 0.05), np.append(y, 1), np.arange(2, 19) / 20, price


EXERCISES = [
    Exercise(
        count_errors,
        case=lambda rng, m, n: (labels(rng, m), labels(rng, m)),
        see="07: Two kinds of mistake",
        hints=[
            "A false positive needs two things at once: the answer is 1, and the label is 0.",
            "`(answers == 1) & (y == 0)` is `True` at each false positive. `np.sum` counts them.",
        ],
        why="Each comparison gives an array of `True` and `False`. `&` keeps the places where both "
        "are true, and `np.sum` counts them.",
        parts=("false_positives", "false_negatives"),
        mistakes=[
            Mistake(
                "The two counts are swapped. A false positive is the answer 1 when the label is 0.",
                lambda answers, y: count_errors(y, answers),
            ),
            Mistake(
                "These are counts of the right answers.",
                lambda answers, y: count_errors(answers, 1 - y),
                lambda answers, y: count_errors(1 - answers, y),
            ),
            Mistake(
                "These are shares of the examples. Count them with a sum instead of a mean.",
                lambda answers, y: np.divide(count_errors(answers, y), len(y)),
            ),
        ],
    ),
    Exercise(
        precision_recall,
        case=_answers_and_labels,
        see="07: Precision and recall",
        hints=[
            "Both have the same number on top: the true positives.",
            "Precision divides by the number of *answers* that are 1. Recall divides by the number "
            "of *labels* that are 1.",
        ],
        why="Both count the true positives. Precision is lowered by false positives, and recall by "
        "false negatives. Neither counts the true negatives at all.",
        parts=("precision", "recall"),
        factors={100: "Return shares, not percentages."},
        mistakes=[
            Mistake(
                "The two are swapped. Precision is a share of the answers that are 1.",
                lambda answers, y: precision_recall(y, answers),
            ),
            Mistake(
                "These are the shares of mistakes. Put the true positives on top.",
                lambda answers, y: 1 - np.array(precision_recall(answers, y)),
            ),
            Mistake(
                "This counts all the right answers, and so the true negatives too. Count only "
                "those where the answer and the label are both 1.",
                lambda answers, y: np.sum(answers == y) / np.array([answers.sum(), y.sum()]),
            ),
        ],
    ),
    Prediction(
        "lower_threshold",
        hints=["A lower threshold can turn an answer of 0 into 1. Can it ever turn a 1 into 0?"],
        why="Lowering the threshold only ever changes answers from 0 to 1. So a cat that was found "
        "stays found, and the recall cannot fall. The false positives can only rise, so the "
        "precision and the accuracy can go either way. At a threshold of 0 every answer is 1: the "
        "recall is perfect, and you have a constant classifier.",
        answer="recall",
        choices=("precision", "recall", "accuracy"),
        wrong={
            "precision": "At a threshold of 0, every image is called a cat. What is the precision?",
            "accuracy": "At a threshold of 0, every image is called a cat. What is the accuracy?",
        },
    ),
    Prediction(
        "narrower_interval",
        hints=["In the formula for the standard error, $m$ is under a square root."],
        why="The width is in proportion to $1/\\sqrt{m}$. A third of the width needs nine times "
        "the images, so about 900. Exact measurements of accuracy are expensive.",
        answer=900,
        tolerance=60,
        wrong={
            300: "That would be right if the width fell in proportion to m. Look at the formula.",
            173: "The square root is on the wrong side. By how much must the root of m grow?",
            33: "Fewer images give more room for luck, and a wider interval.",
        },
    ),
    Exercise(
        penalised_gradient,
        case=lambda rng, m, n: (numbers(rng, n), numbers(rng, n), m / 10),
        see="07: Regularisation",
        hints=[
            "The slope of a sum is the sum of the slopes, and `dw` is the first of them.",
            "Only one term of $\\alpha \\sum_j w_j^2$ contains $w_1$. What is its slope in $w_1$?",
        ],
        why="The slope of $\\alpha w_j^2$ is $2\\alpha w_j$. Descent subtracts it, so every step "
        "pulls each weight a little towards zero.",
        origin=("penalty term", lambda dw, w, alpha: [dw]),
        mistakes=[
            Mistake(
                "The 2 from differentiating the square is missing. Books that put ½ in front of "
                "the penalty have no 2. That is a convention, but this course does not use it.",
                lambda dw, w, alpha: dw + alpha * w,
            ),
            Mistake(
                "The penalty's sign is flipped, which would make the weights grow. Add its slope.",
                lambda dw, w, alpha: dw - 2 * alpha * w,
            ),
            Mistake(
                "This is the penalty's slope alone. Add dw.", lambda dw, w, alpha: 2 * alpha * w
            ),
            Mistake("alpha is left out.", lambda dw, w, alpha: dw + 2 * w),
            Mistake(
                "This adds the penalty itself. Add its slope.",
                lambda dw, w, alpha: dw + alpha * w**2,
                lambda dw, w, alpha: dw + alpha * np.sum(w**2),
            ),
            Mistake(
                "The weights are summed into one number. Each weight's slope involves only itself.",
                lambda dw, w, alpha: dw + 2 * alpha * np.sum(w),
            ),
        ],
    ),
    Exercise(
        cheapest_threshold,
        case=_priced_thresholds,
        see="07: Two kinds of mistake",
        hints=[
            "For each threshold, turn `p` into answers, count both mistakes, and add up the cost.",
            "`np.argmin` gives the *position* of the first smallest cost. Return the threshold "
            "that is at that position.",
        ],
        why="The more a false negative costs, the lower the best threshold is. The threshold is "
        "one more hyperparameter, so choose it on the validation set, and never on the test set.",
        mistakes=[
            Mistake(
                "The price is on the wrong mistake. It is a false negative that costs price.",
                lambda p, y, thresholds, price: cheapest_threshold(p, y, thresholds, 1 / price),
            ),
            Mistake(
                "The price is not used, so both mistakes cost the same.",
                lambda p, y, thresholds, price: cheapest_threshold(p, y, thresholds, 1),
            ),
            Mistake(
                "This is the position of the cheapest threshold. Return the threshold itself.",
                lambda *given: list(given[2]).index(cheapest_threshold(*given)),
            ),
            Mistake(
                "Of equally cheap thresholds, this returns the last. Return the first.",
                lambda p, y, thresholds, price: cheapest_threshold(p, y, thresholds[::-1], price),
            ),
        ],
    ),
]
