"""Exercises of lesson 08: classifying a table."""

from typing import Any

import numpy as np

from helpers.errors import InputError
from helpers.exercises.exercise import Exercise, Function, Mistake, Prediction, numbers
from helpers.models.inputs import Array


def cross_validate(learn: Function, X: Array, y: Array, folds: Array) -> Array:
    predictions = np.zeros(len(y))
    for fold in np.unique(folds):
        is_held = folds == fold
        predictions[is_held] = learn(X[~is_held], y[~is_held], X[is_held])
    return predictions


def softmax(T: Array) -> Array:
    powers = np.exp(T - T.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def softmax_gradient(X: Array, Y: Array, W: Array, b: Array) -> tuple[Array, Array]:
    powers = np.exp(X @ W + b)
    R = powers / powers.sum(axis=1, keepdims=True) - Y
    return X.T @ R / len(Y), R.mean(axis=0)


def confusion_counts(P: Array, Y: Array) -> Array:
    answers = np.eye(P.shape[1])[np.argmax(P, axis=1)]  # one-hot, like Y
    return Y.T @ answers


def first_feature_plus_mean(X_train: Array, y_train: Array, X_new: Array) -> Array:
    """A model whose predictions show which rows it was given."""
    if len(X_train) != len(y_train):
        raise InputError(
            f"`learn` got {len(X_train)} training rows and {len(y_train)} labels. Select the same "
            "rows from X and from y."
        )
    if not len(X_new):
        raise InputError(
            "`learn` got no rows to predict. Loop over the folds that exist: np.unique(folds)."
        )
    return X_new[:, 0] - X_train[:, 0].mean() + y_train.mean()


def _rows_in_folds(rng: np.random.Generator, m: int, n: int) -> tuple[Any, ...]:
    folds = rng.permutation(m + 1) % min(n, m)
    return first_feature_plus_mean, numbers(rng, m + 1, 2), numbers(rng, m + 1), folds


def _one_hot(rng: np.random.Generator, m: int, classes: int) -> Array:
    return np.eye(classes)[rng.permutation(m) % classes]


def _softmax_case(rng: np.random.Generator, m: int, n: int) -> tuple[Array, ...]:
    classes = 4 if n == 3 or m == 3 else 3
    W = numbers(rng, n, classes) / 2
    return numbers(rng, m, n), _one_hot(rng, m, classes), W, numbers(rng, classes)


def _with_p(wrong_p: Function) -> Function:
    """The right gradient formula, fed with wrong probabilities."""

    def gradient(X: Array, Y: Array, W: Array, b: Array) -> tuple[Array, Array]:
        R = wrong_p(X @ W + b) - Y
        return X.T @ R / len(Y), R.mean(axis=0)

    return gradient


EXERCISES = [
    Prediction(
        "deeper_bill",
        hints=[
            "Go from the probability to the odds, change the odds, and go back.",
            "A probability of 0.25 is odds of 1 to 3. Each of the two millimetres multiplies them.",
        ],
        why="The odds are 1/3. Two millimetres multiply them by 3 × 3, which makes odds of 3: a "
        "probability of 3/4. Weights add in the logit, and so they multiply in the odds.",
        answer=0.75,
        tolerance=0.01,
        wrong={
            2.25: "A probability cannot be above 1. It is the odds that are multiplied.",
            1.5: "A probability cannot be above 1. It is the odds that are multiplied.",
            0.5: "That is the effect of one millimetre. The bill is two deeper.",
            0.667: "Two millimetres do not multiply the odds by 6. Each multiplies them by 3.",
            0.692: "A probability of 0.25 is not odds of 0.25. How many noes for each yes?",
            3: "Those are the odds. Turn them back into a probability.",
        },
    ),
    Exercise(
        cross_validate,
        case=_rows_in_folds,
        see="08: Cross-validation",
        hints=[
            "Start with `np.zeros(len(y))`, and fill it in, one fold at a time.",
            "With `is_held = folds == fold`, the training rows are `X[~is_held]`.",
            "Put each fold's result in its own places: `predictions[is_held] = learn(…)`.",
        ],
        why="Each model is trained without the rows that it predicts. Assigning through `is_held` "
        "puts every prediction back beside its own label.",
        mistakes=[
            Mistake(
                "The model is trained on the rows that it predicts. Leave the held-out fold out.",
                lambda learn, X, y, folds: learn(X, y, X),
                lambda learn, X, y, folds: cross_validate(
                    lambda a, b, c: learn(X, y, c), X, y, folds
                ),
            ),
            Mistake(
                "The predictions are in the order of the folds. Put each in the place of its row.",
                lambda *given: cross_validate(*given)[np.argsort(given[3], kind="stable")],
            ),
            Mistake(
                "Only the first fold is predicted. Is return indented so that it is in the loop?",
                lambda *given: cross_validate(*given) * (given[3] == 0),
            ),
            Mistake(
                "The predictions are cut to whole numbers. Store them in an array of floats.",
                lambda *given: np.trunc(cross_validate(*given)),
            ),
        ],
    ),
    Prediction(
        "shifted_logits",
        hints=["$e^{t + 100} = e^t \\cdot e^{100}$. What happens to that factor in the fraction?"],
        why="Adding 100 multiplies the top and the bottom by the same number, so nothing changes. "
        "Only the *differences* between logits matter. That is why programs subtract the largest "
        "logit first: the result is the same, and nothing can overflow.",
        answer=0.665,
        tolerance=0.006,
        wrong={
            0.335: "The logits are nearly equal in proportion, but softmax takes exponentials.",
            1: "The first exponential is huge, but so are the other two.",
        },
    ),
    Exercise(
        softmax,
        case=lambda rng, m, n: (numbers(rng, m, n),),
        see="08: Softmax",
        hints=[
            "First `np.exp(T)`. Then divide that by its own totals.",
            "The totals are `np.exp(T).sum(axis=1, keepdims=True)`.",
        ],
        why="Each row is one example, so each row must add up to 1. Subtracting the largest logit "
        "of the row first changes no probability, and prevents overflow.",
        extreme=(
            (np.array([[1000.0, 999.0]]),),
            "One remark: at a logit of 1000, the exponential in it overflows. Subtracting the "
            "largest logit of each row first prevents that.",
        ),
        mistakes=[
            Mistake(
                "This divides by the total of the whole array. Each row needs its own: axis=1.",
                lambda T: np.exp(T) / np.exp(T).sum(),
            ),
            Mistake(
                "The columns add up to 1 here. It is each row, each example, that must: axis=1.",
                lambda T: softmax(T.T).T,
            ),
            Mistake(
                "The total must be that of the exponentials, and not of the logits.",
                lambda T: np.exp(T) / T.sum(axis=1, keepdims=True),
                lambda T: np.exp(T) / np.exp(T.sum(axis=1, keepdims=True)),
            ),
            Mistake(
                "The exponential is left out, so a probability can be negative.",
                lambda T: T / T.sum(axis=1, keepdims=True),
            ),
            Mistake("Softmax has exp(t), with no minus sign.", lambda T: softmax(-T)),
        ],
    ),
    Exercise(
        softmax_gradient,
        case=_softmax_case,
        see="08: Step 3: from the logits to the parameters",
        hints=[
            "The residuals of all the examples and classes are one matrix: `R = P - Y`.",
            "`dW` is as in lesson 04, with `R` in place of `p - y`. For `db`, take the mean of "
            "each *column* of `R`.",
        ],
        why="Column $k$ of `X.T @ R` is lesson 04's gradient for the residuals of class $k$. Each "
        "class has its own bias, so the mean runs over the examples only.",
        parts=("dW", "db"),
        averages=True,
        factors={-1: "The slope has P - Y: prediction minus truth."},
        mistakes=[
            Mistake(
                "db is one number here. Each class has its own bias: take the mean with axis=0.",
                lambda *given: (softmax_gradient(*given)[0], 0.0),
            ),
            Mistake(
                "The softmax is left out: this subtracts Y from the logits.", _with_p(lambda T: T)
            ),
            Mistake(
                "This takes a sigmoid of each logit. The classes share one softmax.",
                _with_p(lambda T: 1 / (1 + np.exp(-T))),
            ),
            Mistake(
                "The bias b is left out of the logits.",
                lambda X, Y, W, b: softmax_gradient(X, Y, W, 0 * b),
            ),
            Mistake(
                "dW is transposed. It needs a row for each feature, as W has: X.T comes first.",
                lambda *given: (softmax_gradient(*given)[0].T, softmax_gradient(*given)[1]),
            ),
        ],
    ),
    Exercise(
        confusion_counts,
        case=lambda rng, m, n: (
            softmax(rng.normal(size=(2 * m, k := 3 + n % 2))).round(3),
            _one_hot(rng, 2 * m, k),
        ),
        see="07: Two kinds of mistake",
        hints=[
            "`np.argmax(P, axis=1)` is each example's answer, and the same of `Y` is its class.",
            "Start from a $K \\times K$ array of zeros. For each example, add 1 in the row of its "
            "class and the column of its answer.",
        ],
        why="Make the answers one-hot too. Entry $(j, k)$ of `Y.T @ answers` then adds a 1 for "
        "each example whose class is $j$ and whose answer is $k$.",
        mistakes=[
            Mistake(
                "The matrix is transposed. The true classes are the rows.",
                lambda P, Y: confusion_counts(P, Y).T,
            ),
            Mistake(
                "This adds up probabilities. Turn each row of P into one answer first.",
                lambda P, Y: Y.T @ P,
                lambda P, Y: P.T @ Y,
            ),
            Mistake(
                "With three classes, the likeliest can be below 0.5. Take the largest of each row.",
                lambda P, Y: Y.T @ (P >= 0.5),
            ),
            Mistake(
                "No count goes above 1. Add 1 for every example, one example at a time.",
                lambda P, Y: np.minimum(confusion_counts(P, Y), 1),
            ),
        ],
    ),
]
