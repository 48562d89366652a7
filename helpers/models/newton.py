"""Newton's method, for the cross-entropy of linear scores.

Descent uses only the slope. Newton's method uses the curvature too: it finds the bowl that matches
the loss where it stands, and steps to the bottom of that bowl. A few such steps are enough.
Here `theta` holds the weights for standardised features, with the bias as its last row.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from helpers.models.inputs import Array
from helpers.models.model import Model, Run
from helpers.models.speed_newton_step import conjugate_gradients, preconditioner, unsure_rows
from helpers.models.standardising import original_units, standardise
from helpers.models.wild_values import Probabilities, fit_despite_wild_values

MAX_STEPS = 200
SEPARABLE = (
    "The classes can be separated perfectly, so there is no best answer: larger weights always "
    "lower the loss. Training stopped with every example right. A penalty, such as penalty=0.01, "
    "gives a best answer."
)
PARTLY_SEPARABLE = (
    "Some of the examples can be separated perfectly, so there is no best answer: some weights "
    "could grow for ever. The predictions have settled, but do not trust the sizes of the weights."
)
UNFINISHED = "Newton's method did not converge. A penalty, such as penalty=0.01, should help."


@np.errstate(over="ignore", under="ignore")
def solve_by_newton(model: Model, X: Array, y: Array, probabilities: Probabilities) -> Run:
    """`y` holds labels 0 and 1, or has a column of them for each class."""
    fit = partial(newton_steps, model, y=y, probabilities=probabilities)
    return fit_despite_wild_values(fit, model, X, y, probabilities)


def newton_steps(model: Model, X: Array, y: Array, probabilities: Probabilities) -> Run:
    m, n = X.shape
    Z, mean, std = standardise(X, extra_variance=8 * model.penalty)
    alpha = np.append(model.penalty / std**2, 0)  # the penalty on each row of theta
    rough_inverse = preconditioner(Z, 8 * alpha)
    alpha = alpha.reshape(-1, *[1] * (y.ndim - 1))

    def scores(Z: Array, theta: Array) -> Array:
        return Z @ theta[:-1] + theta[-1]

    def gradient(Z: Array, theta: Array, r: Array) -> Array:
        g = np.concatenate((Z.T @ r, r.sum(axis=0, keepdims=True))) / m + 2 * alpha * theta
        # Adding the same to every class changes nothing, so any slope that way is only rounding.
        return g if y.ndim == 1 else g - g.mean(axis=1, keepdims=True)

    def loss(theta: Array, t: Array) -> float:
        return float(model.mean_loss(t, y) + np.vdot(alpha * theta, theta))

    def loss_along(step: Array, dt: Array, size: float) -> float:
        return loss(theta + size * step, t + size * dt)

    def hessian_times(Z: Array, p: Array, direction: Array) -> Array:
        dt = scores(Z, direction)
        if y.ndim == 1:
            return gradient(Z, direction, p * (1 - p) * dt)
        return gradient(Z, direction, p * (dt - np.einsum("ik,ik->i", p, dt)[:, None]))

    theta, t = np.zeros((n + 1, *y.shape[1:])), np.zeros(y.shape)
    losses, remark, idle_steps, is_moving = [loss(theta, t)], UNFINISHED, 0, False
    for _ in range(MAX_STEPS):
        p = probabilities(t)
        if not model.penalty and losses[-1] < 0.01 and np.abs(p - y).max() < 0.4:
            remark = SEPARABLE
            break
        slope, times = gradient(Z, theta, p - y), partial(hessian_times, *unsure_rows(Z, p))
        step = conjugate_gradients(times, -slope, rough_inverse)
        dt, promised = scores(Z, step), -float(np.vdot(slope, step))
        # With no bottom, step after step moves some scores a long way, and gains almost nothing.
        was_moving, is_moving = is_moving, not model.penalty and np.abs(dt).max() > 0.1
        idle_steps = idle_steps + is_moving if promised < 1e-6 * losses[-1] else 0
        has_no_bottom = idle_steps >= 4 and (is_moving or was_moving)
        has_arrived = promised <= 1e-10 * losses[-1] and (has_no_bottom or not is_moving)
        size, lower = step_size(partial(loss_along, step, dt), losses[-1], promised)
        theta, t = theta + size * step, t + size * dt
        losses.append(lower)
        if has_arrived or not size:
            remark = PARTLY_SEPARABLE if has_no_bottom else ""
            break
    return Run(
        original_units(theta[:-1], theta[-1], mean, std),
        np.array(losses),
        method="Newton's method",
        converged=not remark,
        remark=remark,
    )


def step_size(loss_at: Callable[[float], float], now: float, slope: float) -> tuple[float, float]:
    """How much of a step to take, and the loss there. The bowl promises a fall of slope / 2."""
    size, loss = 1.0, loss_at(1.0)
    if now - loss > max(0.6 * slope, 1e-4 * now):  # better than promised, so go further
        while size < 4 and (further := loss_at(2 * size)) < loss:
            size, loss = 2 * size, further
    while not loss <= now:  # the bowl was a poor match, so go only part of the way
        size /= 2
        if size < 1e-9:
            return 0, now
        loss = loss_at(size)
    return size, loss
