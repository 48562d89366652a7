"""Exercises of lesson 06: multiple regression."""

from typing import Any

import numpy as np

from helpers.exercises.common_mistakes import ELEMENTWISE
from helpers.exercises.exercise import Exercise, Mistake, Number, Prediction, numbers
from helpers.models.inputs import Array


def standardise(X: Array) -> Array:
    return (X - X.mean(axis=0)) / X.std(axis=0)


def original_units(v: Array, c: float, mean: Array, std: Array) -> tuple[Array, Number]:
    w = v / std
    return w, c - w @ mean


def one_hot(values: Any, categories: list[str]) -> Array:
    return np.column_stack([values == category for category in categories]).astype(float)


def r_squared(y_pred: Array, y: Array) -> Number:
    return 1 - np.mean((y_pred - y) ** 2) / np.mean((np.mean(y) - y) ** 2)


def predict_new(X_new: Array, X_train: Array, v: Array, c: float) -> Array:
    Z_new = (X_new - X_train.mean(axis=0)) / X_train.std(axis=0)
    return Z_new @ v + c


def _table(rng: np.random.Generator, m: int, n: int) -> Array:
    return rng.permutation(m * n).reshape(m, n) * np.arange(1.0, n + 1)


def _values_and_categories(rng: np.random.Generator, m: int, n: int) -> tuple[Any, list[str]]:
    categories = ["red", "blue", "dark red", "white", "black", "pink", "grey"][:n]
    return rng.choice(categories, m), categories


EXERCISES = [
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
    Prediction(
        "raw_units",
        hints=["Compare the largest curvature before and after. Does the old rate still suit it?"],
        why="Standardising lowers the largest curvature from about 86,000 to 4, so the old rate is "
        "now far too small, and the model hardly leaves its start. The gain is that you may now "
        "*raise* the rate, and a wide range of rates reaches the bottom. In raw units no rate "
        "does: below the limit descent crawls, and above it descent diverges.",
        answer="worse",
        choices=("better", "worse", "same"),
        wrong={
            "better": "The valley is rounder, but also far less steep. And the rate is unchanged.",
            "same": "The best fit is the same. But the steps depend on the size of the features.",
        },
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
    Prediction(
        "flipper_in_centimetres",
        hints=["The weight is in grams per millimetre. What does one more centimetre add?"],
        why="One centimetre is ten millimetres, so it adds ten times as many grams. The numbers in "
        "the column get ten times smaller, the weight gets ten times larger, and no prediction "
        "changes. So a large weight does not mean an important feature: it depends on the unit.",
        answer=502.7,
        tolerance=3,
        wrong={
            5.03: "The numbers in the column get smaller. What must the weight do to make up?",
            50.3: "The predictions stay the same, but the numbers in the column do not.",
            705.8: "That is v, which has no unit of length. The question is about w.",
        },
    ),
    Exercise(
        one_hot,
        case=_values_and_categories,
        see="06: Categories as features",
        hints=[
            "`values == category` is one whole column, as `True` and `False`.",
            "Make a list of those columns. `np.column_stack` puts them side by side.",
        ],
        why="Each comparison makes one column. A value equals exactly one category, so each row "
        "has exactly one 1.",
        mistakes=[
            Mistake(
                "The categories are rows here. Each value needs a row, and each category a column.",
                lambda values, categories: one_hot(values, categories).T,
            ),
            Mistake(
                "The columns must be those of categories, in that order. This takes them from "
                "the values, or sorts them.",
                lambda values, categories: one_hot(values, sorted(set(values))),
                lambda values, categories: one_hot(values, sorted(categories)),
            ),
            Mistake(
                "This numbers the categories. Give each category a column of its own.",
                lambda values, categories: one_hot(values, categories).argmax(axis=1),
            ),
            Mistake(
                "The first category is left out. Here, keep a column for every category.",
                lambda values, categories: one_hot(values, categories[1:]),
            ),
        ],
    ),
    Exercise(
        r_squared,
        case=lambda rng, m, n: (numbers(rng, m), rng.permutation(m) / 2),
        see="06: R²",
        hints=[
            "You need two mean squared errors. The second has `np.mean(y)` as every prediction.",
            "Divide the model's by the baseline's, and subtract the result from 1.",
        ],
        why="The MSE of always guessing the mean is the variance of $y$. That is why R² is also "
        "called the share of the variance that the model explains.",
        mistakes=[
            Mistake(
                "This is the share of the error that is left. Subtract it from 1.",
                lambda y_pred, y: 1 - r_squared(y_pred, y),
            ),
            Mistake(
                "This compares RMSEs. R² compares mean squared errors, with no square root.",
                lambda y_pred, y: 1 - np.sqrt(1 - r_squared(y_pred, y)),
            ),
            Mistake(
                "The baseline is about the targets. Compare y with the mean of y.",
                lambda y_pred, y: r_squared(y, y_pred),
                lambda y_pred, y: (
                    1 - np.mean((y_pred - y) ** 2) / np.mean((y_pred.mean() - y) ** 2)
                ),
                lambda y_pred, y: (
                    1 - np.mean((y_pred - y) ** 2) / np.mean((y.mean() - y_pred) ** 2)
                ),
            ),
            Mistake(
                "The fraction is upside down. The model's error goes on top.",
                lambda y_pred, y: 1 - 1 / (1 - r_squared(y_pred, y)),
            ),
        ],
    ),
    Exercise(
        predict_new,
        case=lambda rng, m, n: (
            _table(rng, 3, n),
            _table(rng, m, n),
            numbers(rng, n),
            numbers(rng),
        ),
        see="06: Standardising",
        hints=[
            "The mean prediction is exactly `c`, the mass of an average bird. After this "
            "standardising, do the Gentoos still look large?",
            "One argument is never used. Which means and standard deviations did the model learn?",
        ],
        why="The means and standard deviations are part of the model. Standardising the new birds "
        "by their own makes every group look average. New examples must be prepared with the "
        "numbers that were learned in training.",
        unfinished=lambda X_new, X_train, v, c: predict_new(X_new, X_new, v, c),
        mistakes=[
            Mistake(
                "You have found the cause, but only one of the mean and the standard deviation "
                "comes from the training rows.",
                lambda new, seen, v, c: (new - seen.mean(axis=0)) / new.std(axis=0) @ v + c,
                lambda new, seen, v, c: (new - new.mean(axis=0)) / seen.std(axis=0) @ v + c,
            ),
            Mistake(
                "This predicts for the training rows. Standardise X_new, with their numbers.",
                lambda X_new, X_train, v, c: predict_new(X_train, X_train, v, c),
            ),
            Mistake(
                "v and c expect standardised features, so X_new cannot be used as it is.",
                lambda X_new, X_train, v, c: X_new @ v + c,
            ),
        ],
    ),
]
