"""L-BFGS: Newton's method, with the curvature guessed from how the gradient has been changing.

It needs only a model's loss and gradient. Here `theta` holds all the parameters in one flat array.
"""

from collections import deque
from functools import partial

import numpy as np

from helpers.models.inputs import Array
from helpers.models.model import Model, Parameters, Run
from helpers.models.newton import step_size

MAX_STEPS = 10_000
UNFINISHED = "The loss was still falling slowly when training stopped. Fewer units would settle."


@np.errstate(over="ignore", under="ignore")
def solve_by_quasi_newton(model: Model, X: Array, y: Array, penalty: float) -> Run:
    """A bottom of the loss plus `penalty` × the sum of the squares of all the parameters."""
    start = model.start(X, y)
    ends = np.cumsum([np.size(each) for each in start])
    places = [
        (slice(end - np.size(p), end), np.shape(p)) for p, end in zip(start, ends, strict=True)
    ]

    def unpack(theta: Array) -> Parameters:
        return [theta[place].reshape(shape) for place, shape in places]

    def loss_along(theta: Array, step: Array, size: float) -> float:
        theta = theta + size * step
        return float(model.mean_loss(model.scores(X, *unpack(theta)), y) + penalty * theta @ theta)

    def gradient(theta: Array) -> Array:
        at = unpack(theta)
        slopes = model.loss_gradient(X, y, model.scores(X, *at), *at)
        return np.concatenate(slopes, axis=None) + 2 * penalty * theta

    theta = np.concatenate(start, axis=None)
    slope, losses = gradient(theta), [loss_along(theta, theta, 0)]
    memory: deque[tuple[Array, Array, float]] = deque(maxlen=10)
    converged = False
    while not converged and len(losses) <= MAX_STEPS:
        step = -_over_curvature(slope, memory)
        size, loss = step_size(partial(loss_along, theta, step), losses[-1], -float(slope @ step))
        theta, before = theta + size * step, slope
        slope = gradient(theta)
        if (curvature := size * float(step @ (slope - before))) > 0:
            memory.append((size * step, slope - before, curvature))
        losses.append(loss)
        converged = len(losses) > 20 and losses[-21] - loss < 1e-5 * loss
    return Run(
        unpack(theta),
        np.array(losses),
        method="a quasi-Newton method (L-BFGS) with a slight penalty",
        converged=converged,
        remark="" if converged else UNFINISHED,
    )


def _over_curvature(slope: Array, memory: deque[tuple[Array, Array, float]]) -> Array:
    """The slope divided by the Hessian, as far as the recent moves and changes of slope tell."""
    amounts = []
    for move, change, curvature in reversed(memory):
        amounts.append(move @ slope / curvature)
        slope = slope - amounts[-1] * change
    if memory:
        _, change, curvature = memory[-1]
        slope = slope * (curvature / (change @ change))
    for (move, change, curvature), amount in zip(memory, reversed(amounts), strict=True):
        slope = slope + (amount - change @ slope / curvature) * move
    return slope
