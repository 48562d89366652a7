"""Exercises of lesson 04: sigmoid and cross-entropy."""

from typing import Any

import numpy as np

from helpers.exercises.common_mistakes import BIAS, BROADCAST, ELEMENTWISE, FLOOR, SWAPPED
from helpers.exercises.exercise import (
    Exercise,
    Function,
    Mistake,
    Number,
    Prediction,
    labels,
    numbers,
)
from helpers.models.inputs import Array


def sigmoid(t: Array) -> Array:
    return 1 / (1 + np.exp(-t))


def cross_entropy(p: Array, y: Array) -> Number:
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def logistic_gradient(X: Array, y: Array, w: Array, b: float) -> tuple[Array, float]:
    p = 1 / (1 + np.exp(-(X @ w + b)))
    return X.T @ (p - y) / len(y), np.mean(p - y)


def _with_p(wrong_p: Function) -> Function:
    """The right gradient formula, fed with wrong probabilities."""

    def gradient(X: Array, y: Array, w: Array, b: float) -> tuple[Array, float]:
        r = wrong_p(X, w, b) - y
        return X.T @ r / len(y), np.mean(r)

    return gradient


def _with_dw(wrong_dw: Function) -> Function:
    """The right db, beside a dw made wrongly from X, p and y."""
    return lambda X, y, w, b: (wrong_dw(X, sigmoid(X @ w + b), y), logistic_gradient(X, y, w, b)[1])


def _divided_by_n(X: Array, y: Array, w: Array, b: float) -> list[Array | float]:
    return [part * len(y) / len(w) for part in logistic_gradient(X, y, w, b)]


def _predictions(rng: np.random.Generator, m: int, n: int) -> tuple[Array, Array]:
    """The larger cases have two that are confident and wrong, which heavy clipping would hide."""
    p, y = rng.integers(5, 96, m) / 100, labels(rng, m)
    if m > 10:
        p[y.argmax()], p[y.argmin()] = (0.0005, 0.9995) if m > 20 else (0.004, 0.996)
    return p, y


Trained = tuple[Array, float, list[Any]]


def fit_logistic(X: Array, y: Array, learning_rate: float, epochs: int) -> Trained:
    w, b = np.zeros(X.shape[1]), 0.0
    t = X @ w + b
    losses = [np.mean(np.logaddexp(0, t) - y * t)]
    for _ in range(epochs):
        r = 1 / (1 + np.exp(-t)) - y
        w = w - learning_rate * (X.T @ r) / len(y)
        b = b - learning_rate * np.mean(r)
        t = X @ w + b
        losses.append(np.mean(np.logaddexp(0, t) - y * t))
    return w, b, losses


def _with_losses(change: Function) -> Function:
    """The right training, with its list of losses changed."""

    def fit(*given: Any) -> Trained:
        w, b, losses = fit_logistic(*given)
        return w, b, change(losses)

    return fit


def _fit_with_loss_of_p(X: Array, y: Array, learning_rate: float, epochs: int) -> Trained:
    steps = [fit_logistic(X, y, learning_rate, count) for count in range(epochs + 1)]
    each_p = [1 / (1 + np.exp(-(X @ w + b))) for w, b, _ in steps]
    return *steps[-1][:2], [np.mean(np.logaddexp(0, p) - y * p) for p in each_p]


def weighted_gradient(X: Array, y: Array, w: Array, b: float, a: float) -> tuple[Array, float]:
    p = 1 / (1 + np.exp(-(X @ w + b)))
    r = (a * y + 1 - y) * (p - y)
    return X.T @ r / len(y), np.mean(r)


def _with_slope(slope: Function) -> Function:
    """The gradient, if one example's loss has the slope `slope(p, y, a)` in its logit."""

    def gradient(X: Array, y: Array, w: Array, b: float, a: float) -> tuple[Array, Number]:
        r = slope(sigmoid(X @ w + b), y, a)
        return X.T @ r / len(y), np.mean(r)

    return gradient


EXERCISES = [
    Exercise(
        sigmoid,
        case=lambda rng, m, n: (numbers(rng, m) * n / 2,),
        see="04: The sigmoid",
        hints=["$e^{-t}$ is `np.exp(-t)`.", "The whole of `1 + np.exp(-t)` goes under the 1."],
        why="`np.exp` works on every entry of an array, so this one line squashes any number of "
        "logits. `math.exp` would take only one.",
        extreme=(
            (np.array([-1000.0, 1000.0]),),
            "One remark: at a logit as far out as ±1000, the exponential in it overflows. The "
            "section “When the formula breaks” comes back to that.",
        ),
        mistakes=[
            Mistake(
                "The curve falls where it should rise, as it does with exp(t) in place of exp(-t).",
                lambda t: sigmoid(-t),
            ),
            Mistake(
                "Brackets are missing: / 1 + … divides by the 1 alone.",
                lambda t: 1 + np.exp(-t),
                lambda t: np.exp(t) / 1 + np.exp(t),
            ),
            Mistake(
                "A sign is flipped: the denominator is 1 plus exp(-t).",
                lambda t: 1 / (1 - np.exp(-t)),
            ),
            Mistake(
                "These are the odds, exp(t): the 1 + in 1 / (1 + exp(-t)) is missing.",
                lambda t: np.exp(t),
            ),
            Mistake(FLOOR, lambda t: 1 // (1 + np.exp(-t))),
        ],
    ),
    Prediction(
        "moving_the_curve",
        hints=["The curve crosses 0.5 where the logit $wx + b$ is 0. Solve that for $x$."],
        why="The crossing is at $x = -b/w$. With $w$ positive, raising $b$ moves it to the *left*: "
        "every logit goes up, so a smaller $x$ is enough to reach 0.5. A larger $w$ makes the "
        "curve steeper, and pulls the crossing towards 0. A negative $w$ makes the curve fall.",
        answer=-1.5,
        tolerance=0.02,
        wrong={
            1.5: "Check the sign. What is the logit 2x + 3 at that x?",
            -1.25: "There the logit is 0.5. But it is the probability that must be 0.5.",
            -3: "The weight matters too. What is the logit 2x + 3 at that x?",
            3: "b is not the place of the crossing. At which logit is the sigmoid 0.5?",
            0: "The logit must be 0, and not x. What is the logit at x = 0?",
            -0.67: "The fraction is upside down. Solve 2x + 3 = 0 again.",
        },
    ),
    Exercise(
        cross_entropy,
        case=_predictions,
        see="04: Cross-entropy",
        hints=[
            "Work out every example's loss as one array, then take the mean. `np.log` is $\\ln$.",
            "That array is `-(y * np.log(p) + (1 - y) * np.log(1 - p))`.",
        ],
        why="For each example one of `y` and `1 - y` is 0, which switches off the term that does "
        "not apply. The logarithms are negative, and the minus makes the loss positive.",
        averages=True,
        factors={
            -1: "The logarithm of a probability is negative, so the formula starts with a minus.",
            0.5: "A ½ in front is a convention for the squared error. Cross-entropy has none.",
            1 / np.log(2): "That is a logarithm in base 2. Use the natural one, np.log.",
            1 / np.log(10): "That is a logarithm in base 10. Use the natural one, np.log.",
        },
        extreme=(
            (np.array([0.0, 1.0]), np.array([0, 1])),
            "One remark: if p is rounded to exactly 0 or 1, it takes log(0), and the result "
            "overflows to infinity or NaN. See “When the formula breaks”, further on.",
        ),
        mistakes=[
            Mistake(
                "The term for y = 0 is missing: (1 - y) · log(1 - p).",
                lambda p, y: -np.mean(y * np.log(p)),
                lambda p, y: -np.mean(np.log(p[y == 1])),
            ),
            Mistake(
                "The term for y = 1 is missing: y · log(p).",
                lambda p, y: -np.mean((1 - y) * np.log(1 - p)),
            ),
            Mistake(
                "p and y are swapped. The logarithm is taken of the probability, not the label.",
                lambda p, y: cross_entropy(y, p),
                case=lambda rng, m, n: tuple(rng.uniform(0.1, 0.9, (2, m))),
            ),
            Mistake(
                "The two cases are crossed: y goes with log(p), and 1 - y with log(1 - p).",
                lambda p, y: cross_entropy(1 - p, y),
            ),
            Mistake(
                "The sign of one term is flipped. The minus in front applies to both.",
                lambda p, y: np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p)),
                lambda p, y: np.mean(y * np.log(p) - (1 - y) * np.log(1 - p)),
            ),
            Mistake(
                "There is still one loss for each example. Return the mean of those losses.",
                lambda p, y: -(y * np.log(p) + (1 - y) * np.log(1 - p)),
            ),
            Mistake(
                "p is a probability already. Do not put it through the sigmoid again.",
                lambda p, y: cross_entropy(sigmoid(p), y),
            ),
            Mistake(BROADCAST, lambda p, y: cross_entropy(p[:, None], y)),
            Mistake(
                "p is clipped too much, so the loss of a sure, wrong answer is too small. Leave "
                "p as it is, or clip by a tiny number such as 1e-12.",
                *(
                    lambda p, y, edge=edge: cross_entropy(np.clip(p, edge, 1 - edge), y)
                    for edge in (0.1, 0.05, 0.01, 0.001)
                ),
            ),
        ],
    ),
    Exercise(
        logistic_gradient,
        case=lambda rng, m, n: (
            numbers(rng, m, n),
            labels(rng, m),
            numbers(rng, n) / 2,
            numbers(rng),
        ),
        see="04: Two features, and the matrix form",
        hints=[
            "Three stages: the logits `X @ w + b`, then the probabilities, then `p - y`.",
            "`p - y` has shape `(m,)` and `dw` must have shape `(n,)`. `X.T` has shape `(n, m)`.",
        ],
        why="Row $j$ of `X.T` holds feature $j$ of every example. So entry $j$ of `X.T @ (p - y)` "
        "is $\\sum_i (p_i - y_i)\\,x_{ij}$, and dividing by $m$ makes it a mean.",
        parts=("dw", "db"),
        averages=True,
        factors={
            -1: "The formula has p - y: prediction minus truth.",
            2: "The 2 belongs to the squared error. Cross-entropy has none.",
            0.5: "A ½ in front is a convention for the squared error. Cross-entropy has none.",
        },
        mistakes=[
            Mistake(SWAPPED, lambda *arguments: logistic_gradient(*arguments)[::-1]),
            Mistake(BIAS, _with_p(lambda X, w, b: sigmoid(X @ w))),
            Mistake(
                "The sigmoid is left out: this subtracts y from the logit, not the probability.",
                _with_p(lambda X, w, b: X @ w + b),
            ),
            Mistake(
                "The sigmoid is mirrored, as it is with exp(t) in place of exp(-t).",
                _with_p(lambda X, w, b: sigmoid(-(X @ w + b))),
                see="04: The sigmoid",
            ),
            Mistake(
                "The sign of b is flipped. exp(-X @ w + b) needs brackets: exp(-(X @ w + b)).",
                _with_p(lambda X, w, b: sigmoid(X @ w - b)),
            ),
            Mistake(
                "b is added after the sigmoid. It is part of the logit, so it goes inside.",
                _with_p(lambda X, w, b: sigmoid(X @ w) + b),
            ),
            Mistake(
                "All the logits are summed into one number. Each example needs its own: X @ w + b.",
                _with_p(lambda X, w, b: sigmoid(np.sum(X * w) + b)),
            ),
            Mistake(
                "The mean comes too early. Each p - y must meet its own row of X first.",
                _with_dw(lambda X, p, y: X.mean(axis=0) * np.mean(p - y)),
            ),
            Mistake(
                "X is missing from dw. Each p - y is multiplied by that example's features.",
                _with_dw(lambda X, p, y: np.mean(p - y)),
                _with_dw(lambda X, p, y: np.full(X.shape[1], np.mean(p - y))),
                _with_dw(lambda X, p, y: (p - y) / len(y)),
                see="04: Step 3: from the logit to the parameters",
            ),
            Mistake(
                "dw is summed into one number for all the weights. Each weight needs its own "
                "slope: add over the examples, but not over the features.",
                _with_dw(lambda X, p, y: np.sum(X.T @ (p - y)) / len(y)),
                _with_dw(lambda X, p, y: np.mean(X.T @ (p - y)) / len(y)),
                _with_dw(lambda X, p, y: np.full(X.shape[1], np.sum(X.T @ (p - y)) / len(y))),
            ),
            Mistake(
                "The mean is over the wrong axis: over the features, instead of the examples.",
                _with_dw(lambda X, p, y: np.mean(X.T * (p - y), axis=0)),
                _with_dw(lambda X, p, y: np.sum(X.T * (p - y), axis=0) / len(y)),
            ),
            Mistake(
                "This divides by n, the number of features. The mean is over the m examples.",
                _divided_by_n,
                _with_dw(lambda X, p, y: X.T @ (p - y) / X.shape[1]),
            ),
            Mistake(
                ELEMENTWISE,
                _with_dw(lambda X, p, y: X.T * (p - y) / len(y)),
                _with_dw(lambda X, p, y: X * (p - y)[:, None] / len(y)),
            ),
            Mistake(
                BROADCAST,
                _with_dw(lambda X, p, y: X.T @ (p[:, None] - y) / len(y)),
                _with_dw(lambda X, p, y: X.T @ (p - y[:, None]) / len(y)),
                _with_dw(lambda X, p, y: np.mean(X.T @ (p[:, None] - y), axis=1) / len(y)),
                _with_dw(lambda X, p, y: np.mean(X.T @ (p - y[:, None]), axis=1) / len(y)),
            ),
        ],
    ),
    Exercise(
        fit_logistic,
        case=lambda rng, m, n: (numbers(rng, m, n), labels(rng, m), n / 20, 2 + m % 4),
        see="04: Two features, and the matrix form",
        hints=[
            "It has the shape of your `fit` in lesson 02: set the start, record the loss, then "
            "loop. `w` needs one zero for each *column* of `X`.",
            "In the loop: get `dw, db`, update `w` and `b`, and append the loss.",
            "The loss must be that of the *new* parameters: `logit_loss(X @ w + b, y)`.",
        ],
        why="It is the loop of lesson 02. Only the lines for the loss and the gradient are new.",
        parts=("w", "b", "losses"),
        mistakes=[
            Mistake(
                "The training is right, but the loss at the start is not in the list.",
                _with_losses(lambda losses: losses[1:]),
            ),
            Mistake(
                "The training is right, but the loss after the last step is not in the list.",
                _with_losses(lambda losses: losses[:-1]),
            ),
            Mistake(
                "The training is right, but each loss is that of the parameters before the step. "
                "Calculate the logits again after the step.",
                _with_losses(lambda losses: losses[:1] + losses[:-1]),
            ),
            Mistake(
                "The training is right, but the loss is given probabilities. `logit_loss` takes "
                "the logits, `X @ w + b`, with no sigmoid.",
                _fit_with_loss_of_p,
            ),
            Mistake(
                "The training is right, but only the last loss is returned. Keep them in a list.",
                _with_losses(lambda losses: losses[-1]),
                _with_losses(lambda losses: losses[-1:]),
            ),
            Mistake(
                "Only one step is taken. Is return indented so that it is inside the loop?",
                lambda X, y, rate, epochs: fit_logistic(X, y, rate, 1),
            ),
            Mistake(
                "The steps do not use the learning rate. Multiply each slope by learning_rate.",
                lambda X, y, rate, epochs: fit_logistic(X, y, 1, epochs),
            ),
        ],
    ),
    Prediction(
        "doubling",
        hints=["Every logit is doubled. What happens to a logit of 0? And to a logit of 1?"],
        why="A logit of 0 stays 0, so the boundary does not move, and no answer changes. Every "
        "other logit moves away from 0, so every other probability moves towards 0 or 1. The "
        "direction of the weights sets the boundary, and their size says how sure the model is.",
        answer="probabilities",
        choices=("boundary", "probabilities", "both", "neither"),
        wrong={
            "boundary": "The boundary is where the logit is 0. What is twice 0?",
            "both": "One of them does. The boundary is where the logit is 0: what is twice 0?",
            "neither": "No answer changes. But is the sigmoid of 2 the same as the sigmoid of 1?",
        },
    ),
    Exercise(
        weighted_gradient,
        case=lambda rng, m, n: (
            numbers(rng, m, n),
            labels(rng, m),
            numbers(rng, n) / 2,
            numbers(rng),
            n + 1,
        ),
        see="04: The gradient",
        hints=[
            "Take the two labels separately. For $y = 0$, nothing has changed.",
            "For $y = 1$, the loss is $a$ times what it was. What does that do to its slope?",
        ],
        why="An example with $y = 1$ has $a$ times the old loss, and so $a$ times the old slope "
        "$p - y$. It counts as if it were in the data $a$ times.",
        parts=("dw", "db"),
        averages=True,
        factors={-1: "The slope has p - y: prediction minus truth."},
        mistakes=[
            Mistake("The class weight a is not used.", _with_slope(lambda p, y, a: p - y)),
            Mistake(
                "Every example is multiplied by a. Only those with y = 1 should be.",
                _with_slope(lambda p, y, a: a * (p - y)),
            ),
            Mistake(
                "a multiplies the whole loss of an example with y = 1, and not only its label.",
                _with_slope(lambda p, y, a: p - a * y),
            ),
            Mistake(
                "The examples with y = 0 are left out. Their slope is still p - y.",
                _with_slope(lambda p, y, a: a * y * (p - y)),
            ),
            Mistake(
                "This is the slope in p. Multiply it by the next link of the chain, p(1 - p).",
                _with_slope(lambda p, y, a: -a * y / p + (1 - y) / (1 - p)),
            ),
        ],
    ),
]
