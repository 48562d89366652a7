"""Exercises of lesson 06: multiple regression."""

import numpy as np

from helpers.exercises.common_mistakes import ELEMENTWISE
from helpers.exercises.exercise import Exercise, Mistake, Number, Prediction, numbers
from helpers.models.inputs import Array


def standardise(X: Array) -> Array:
    return (X - X.mean(axis=0)) / X.std(axis=0)


def original_units(v: Array, c: float, mean: Array, std: Array) -> tuple[Array, Number]:
    w = v / std
    return w, c - w @ mean


EXERCISES = [
    Prediction(
        "raw_units",
        hints=[
            "The steep direction sets the limit. At that rate, how far does a shallow one move?"
        ],
        why="No rate works in raw units. Below the limit, descent settles the one steep direction "
        "in a few epochs and then hardly moves. Above it, that same direction explodes. Once the "
        "features are standardised the curvatures are alike, and a wide range of rates gets there.",
    ),
    Exercise(
        standardise,
        case=lambda rng, m, n: (rng.permutation(m * n).reshape(m, n) * np.arange(1.0, n + 1),),
        see="06: Standardising",
        hints=[
            "`X.mean(axis=0)` averages down the rows, which gives one mean for each column.",
            "Subtract the means, then divide by `X.std(axis=0)`. Mind the brackets.",
        ],
        why="Both `X.mean(axis=0)` and `X.std(axis=0)` have shape `(n,)`. NumPy applies them to "
        "every row, so each column is shifted and scaled by its own numbers.",
        mistakes=[
            Mistake(
                "This takes one mean or one spread of the whole table. Each column needs its "
                "own: axis=0.",
                lambda X: (X - X.mean()) / X.std(),
                lambda X: (X - X.mean(axis=0)) / X.std(),
                lambda X: (X - X.mean()) / X.std(axis=0),
            ),
            Mistake(
                "This works along the wrong axis. A column's mean runs down the rows: axis=0.",
                lambda X: standardise(X.T).T,
            ),
            Mistake("The mean is not subtracted.", lambda X: X / X.std(axis=0)),
            Mistake("The columns are centred but not scaled.", lambda X: X - X.mean(axis=0)),
            Mistake(
                "This divides by the variance, which is the standard deviation squared. Use std.",
                lambda X: (X - X.mean(axis=0)) / X.var(axis=0),
            ),
            Mistake(
                "Brackets are missing, so only the mean is divided.",
                lambda X: X - X.mean(axis=0) / X.std(axis=0),
                lambda X: X - X.mean() / X.std(),
            ),
            Mistake(
                "This standard deviation divides by m - 1. That is another convention, not an "
                "error, but this course divides by m, as np.std does.",
                lambda X: (X - X.mean(axis=0)) / X.std(axis=0, ddof=1),
            ),
        ],
    ),
    Exercise(
        original_units,
        case=lambda rng, m, n: (
            numbers(rng, n),
            numbers(rng),
            numbers(rng, n),
            abs(numbers(rng, n)),
        ),
        see="06: Back to the original units",
        hints=[
            "Do the weights first. It is one division, entry by entry.",
            "The bias uses the new weights: $\\sum_j w_j \\bar{x}_j$ is `w @ mean`.",
        ],
        why="One unit of feature $j$ is $1/s_j$ standard deviations, so it is worth $v_j/s_j$. The "
        "bias then takes over the subtraction of the means, so that no prediction changes.",
        parts=("w", "b"),
        mistakes=[
            Mistake(
                "The weights are multiplied by the standard deviations. Divide instead.",
                lambda v, c, mean, std: original_units(v, c, mean, 1 / std),
                lambda v, c, mean, std: (v * std, c - (v / std) @ mean),
            ),
            Mistake(
                "The bias is unchanged. It has to make up for the means.",
                lambda v, c, mean, std: (v / std, c),
            ),
            Mistake(
                "The bias uses the old weights v. It needs the new ones, w.",
                lambda v, c, mean, std: (v / std, c - v @ mean),
            ),
            Mistake(
                "A sign is flipped in the bias: the means are subtracted.",
                lambda v, c, mean, std: original_units(v, c, -mean, std),
            ),
            Mistake(ELEMENTWISE, lambda v, c, mean, std: (v / std, c - v / std * mean)),
            Mistake(
                "The bias needs the sum over the features, and this takes their mean.",
                lambda v, c, mean, std: (v / std, c - np.mean(v / std * mean)),
            ),
            Mistake("Return w first, then b.", lambda *given: original_units(*given)[::-1]),
        ],
    ),
]
