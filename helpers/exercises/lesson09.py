"""Exercises of lesson 09: curves, and a hidden layer."""

from typing import Any

import numpy as np

from helpers.exercises.exercise import Exercise, Function, Mistake, Prediction, labels, numbers
from helpers.models.inputs import Array
from helpers.models.logistic import sigmoid

Slopes = tuple[Array, Array, Array, float]


def powers(x: Array, degree: int) -> Array:
    return np.column_stack([x**power for power in range(1, degree + 1)])


def network_logits(X: Array, U: Array, d: Array, w: Array, b: float) -> Array:
    A = np.tanh(X @ U + d)
    return A @ w + b


def backpropagate(X: Array, y: Array, U: Array, d: Array, w: Array, b: float) -> Slopes:
    A = np.tanh(X @ U + d)
    r = sigmoid(A @ w + b) - y
    R = np.outer(r, w) * (1 - A**2)
    return X.T @ R / len(y), R.mean(axis=0), A.T @ r / len(y), r.mean()


def relu_backpropagate(X: Array, y: Array, U: Array, d: Array, w: Array, b: float) -> Slopes:
    Z = X @ U + d
    A = np.maximum(Z, 0)
    r = sigmoid(A @ w + b) - y
    R = np.outer(r, w) * (Z > 0)
    return X.T @ R / len(y), R.mean(axis=0), A.T @ r / len(y), r.mean()


def _network(rng: np.random.Generator, m: int, n: int) -> tuple[Any, ...]:
    """X, y, U, d, w and b, with a number of hidden units that is neither m nor n."""
    units = min({2, 3, 4} - {m, n})
    U, d = numbers(rng, n, units) / 5, numbers(rng, units) / 7
    return numbers(rng, m, n), labels(rng, m), U, d, numbers(rng, units), numbers(rng)


def _relu(Z: Array) -> Array:
    return np.maximum(Z, 0)


def _backwards(activation: Function, link: Function, output: Function = sigmoid) -> Function:
    """Backpropagation in which `link(Z, A, w)` is taken to be the slope of t in z."""

    def gradient(X: Array, y: Array, U: Array, d: Array, w: Array, b: float) -> Slopes:
        Z = X @ U + d
        A = activation(Z)
        r = output(A @ w + b) - y
        R = r[:, None] * link(Z, A, w)
        return X.T @ R / len(y), R.mean(axis=0), A.T @ r / len(y), r.mean()

    return gradient


NO_WEIGHT = "A link is left out of R: a unit's share of the residual depends on its weight w."
NO_SLOPE = "A link is left out of R: the slope of the activation function."

EXERCISES = [
    Exercise(
        powers,
        case=lambda rng, m, n: (numbers(rng, m), n),
        see="09: Powers of x",
        hints=[
            "`x**2` is one whole column. Make a list of the columns, and use `np.column_stack`.",
            "`range(1, degree + 1)` runs from 1 to `degree`.",
        ],
        why="There is no column for $x^0$. It would be all ones, and the bias already does that.",
        mistakes=[
            Mistake(
                "The powers start at 0. Start at 1: the bias already does the job of x⁰.",
                lambda x, degree: x[:, None] ** np.arange(degree),
                lambda x, degree: x[:, None] ** np.arange(degree + 1),
            ),
            Mistake(
                "The highest power is left out. A range stops before its second number.",
                lambda x, degree: powers(x, degree - 1),
            ),
            Mistake(
                "The powers are rows here. Each example needs a row, and each power a column.",
                lambda x, degree: powers(x, degree).T,
            ),
            Mistake(
                "This is only the highest power. Return a column for every power up to it.",
                lambda x, degree: x**degree,
            ),
        ],
    ),
    Prediction(
        "higher_degree",
        hints=["A polynomial of degree 15 has 16 parameters, and there are 20 training points."],
        why="A higher degree can draw everything that a lower one can, so the training error can "
        "only fall. But with 16 parameters for 20 points, the curve follows the noise, and swings "
        "far away between the points. The held-out error falls at first, and then rises.",
        answer="training",
        choices=("training", "held-out", "both", "neither"),
        wrong={
            "both": "Degree 3 is already near the true rule. What is left for more powers to fit?",
            "held-out": "The model is fitted to the training points. Can more features harm that?",
            "neither": "The model could give the new powers a weight of 0. Can it do even better?",
        },
    ),
    Exercise(
        network_logits,
        case=lambda rng, m, n: ((given := _network(rng, m, n))[0], *given[2:]),
        see="09: A hidden layer",
        hints=[
            "All the $z$ of all the examples are `X @ U + d`, with shape $(m, K)$.",
            "Take `np.tanh` of that. The result is the matrix of features for the last neuron.",
        ],
        why="It is `X @ w + b` twice, with a bend between. The activations take the place of `X`.",
        mistakes=[
            Mistake(
                "This is the probability. Return the logit, before the sigmoid.",
                lambda *given: sigmoid(network_logits(*given)),
            ),
            Mistake(
                "The activation function is left out, so the model is still linear.",
                lambda X, U, d, w, b: (X @ U + d) @ w + b,
            ),
            Mistake(
                "d is part of the weighted sum, so it goes inside the tanh.",
                lambda X, U, d, w, b: (np.tanh(X @ U) + d) @ w + b,
                lambda X, U, d, w, b: np.tanh(X @ U) @ w + b,
            ),
            Mistake(
                "Only the hidden units have a tanh. The last neuron's logit has none.",
                lambda *given: np.tanh(network_logits(*given)),
                lambda X, U, d, w, b: np.tanh((X @ U + d) @ w + b),
            ),
        ],
    ),
    Exercise(
        backpropagate,
        case=_network,
        see="09: Backpropagation",
        hints=[
            "Go forwards first: `A = np.tanh(X @ U + d)`, and then `r = sigmoid(A @ w + b) - y`.",
            "`dw` and `db` are lesson 04's gradient, with `A` in place of `X`.",
            "`R = np.outer(r, w) * (1 - A**2)`. Then `dU` and `dd` are lesson 08's gradient.",
        ],
        why="Each layer has the same gradient: its input, transposed, times its residuals. The "
        "only new line is the one for `R`, which carries the residuals one layer back.",
        parts=("dU", "dd", "dw", "db"),
        averages=True,
        factors={-1: "The residual is p - y: prediction minus truth."},
        mistakes=[
            Mistake(NO_WEIGHT, _backwards(np.tanh, lambda Z, A, w: 1 - A**2)),
            Mistake(NO_SLOPE, _backwards(np.tanh, lambda Z, A, w: w)),
            Mistake(
                "The slope of tanh is 1 - a², where a is the activation.",
                _backwards(np.tanh, lambda Z, A, w: w * (1 - Z**2)),
                _backwards(np.tanh, lambda Z, A, w: w * A * (1 - A)),
                _backwards(np.tanh, lambda Z, A, w: w * (1 - A) ** 2),
                _backwards(np.tanh, lambda Z, A, w: w * (1 - np.tanh(A) ** 2)),
            ),
            Mistake(
                "The sigmoid is left out: this subtracts y from the logit.",
                _backwards(np.tanh, lambda Z, A, w: w * (1 - A**2), lambda t: t),
            ),
        ],
    ),
    Prediction(
        "fewest_units",
        hints=["Each unit gives one straight line. How many straight lines can enclose an area?"],
        why="Three lines make a triangle, and the activation function rounds its corners. One unit "
        "gives a straight boundary, and two give a strip or a wedge that is open at one end. More "
        "units make the shape rounder, and make it easier for descent to find.",
        answer=3,
        wrong={
            1: "One unit has one straight line, and so does its boundary.",
            2: "Draw two straight lines. Is any part of the page closed on all sides?",
            4: "Four is enough. Is there a closed shape with fewer sides?",
            8: "Eight is enough. Which closed shape has the fewest straight sides?",
        },
    ),
    Exercise(
        relu_backpropagate,
        case=_network,
        see="09: Step 2: two more links",
        hints=[
            "Two lines change: the one for the activations, and the last link in `R`.",
            "Draw ReLU. What is its slope where $z$ is positive? And where it is negative? "
            "`np.maximum(Z, 0)` works on a whole array.",
        ],
        why="The slope of ReLU is 1 where $z$ is positive, and 0 elsewhere. So a unit passes the "
        "whole residual back for some examples, and none of it for the others.",
        parts=("dU", "dd", "dw", "db"),
        averages=True,
        mistakes=[
            Mistake("This is still the network with tanh.", backpropagate),
            Mistake(
                "The forward pass has ReLU, but R still has the slope of tanh.",
                _backwards(_relu, lambda Z, A, w: w * (1 - A**2)),
            ),
            Mistake(
                "R has the slope of ReLU, but the forward pass still has tanh.",
                _backwards(np.tanh, lambda Z, A, w: w * (Z > 0)),
            ),
            Mistake(
                "The slope of ReLU is 1 only where z is positive. Elsewhere it is 0.",
                _backwards(_relu, lambda Z, A, w: w),
            ),
            Mistake(
                "This multiplies by the activation itself. The chain rule needs its slope.",
                _backwards(_relu, lambda Z, A, w: w * A),
            ),
            Mistake(NO_WEIGHT, _backwards(_relu, lambda Z, A, w: Z > 0)),
        ],
    ),
]
