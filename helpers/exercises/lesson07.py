"""Exercises of lesson 07: can you trust it?"""

import numpy as np

from helpers.exercises.exercise import Exercise, Mistake, Prediction, labels, numbers
from helpers.models.inputs import Array


def count_errors(answers: Array, y: Array) -> tuple[int, int]:
    false_positives = np.sum((answers == 1) & (y == 0))
    false_negatives = np.sum((answers == 0) & (y == 1))
    return false_positives, false_negatives


def penalised_gradient(dw: Array, w: Array, alpha: float) -> Array:
    return dw + 2 * alpha * w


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
    Prediction(
        "lower_threshold",
        hints=["A lower threshold can turn an answer of 0 into 1. Can it ever turn a 1 into 0?"],
        why="Lowering the threshold only ever changes answers from 0 to 1. So the misses can only "
        "fall, and the false alarms can only rise. The accuracy can go either way. At a threshold "
        "of 0 every answer is 1, and you have a constant classifier.",
    ),
    Exercise(
        penalised_gradient,
        case=lambda rng, m, n: (numbers(rng, n), numbers(rng, n), m / 10),
        see="07: A penalty on large weights",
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
]
