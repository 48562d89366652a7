"""A speed trick: find Newton's step without ever writing the Hessian down.

The step solves Hessian @ step = -gradient. Conjugate gradients solve that by multiplying by the
Hessian a few times. They need fewer turns if they are given a rough inverse of it.
"""

from collections.abc import Callable

import numpy as np

from helpers.models.inputs import Array

Times = Callable[[Array], Array]  # multiplies by a matrix


def preconditioner(Z: Array, diagonal: Array) -> Times:
    """A rough inverse of the Hessian, which undoes the correlations between Z's columns."""
    m, n = Z.shape
    if n > min(m, 1000):  # it would cost more than it saves
        return lambda vector: vector
    H = np.diag(diagonal)
    H[:n, :n] += Z.T @ Z / m
    H[n, n] = 1
    values, vectors = np.linalg.eigh(H)
    kept = values > 1e-14 * values[-1]  # the rest are directions in which columns are collinear
    root = vectors[:, kept] / np.sqrt(values[kept])
    return lambda vector: root @ (root.T @ vector)


def unsure_rows(Z: Array, p: Array) -> tuple[Array, Array]:
    """Z and p without the examples that add no curvature, if that saves more than it costs."""
    is_unsure = np.einsum("ik,ik->i", *(each.reshape(len(p), -1) for each in (p, 1 - p))) > 1e-16
    if np.count_nonzero(is_unsure) > len(p) / 2:
        return Z, p
    rows = np.flatnonzero(is_unsure)
    return Z[rows], p[rows]


def conjugate_gradients(times: Times, target: Array, rough_inverse: Times) -> Array:
    """Nearly the x for which times(x) equals target: the nearer, the smaller the target is."""
    x, left = np.zeros_like(target), target
    direction = rough_inverse(left)
    size = float(np.vdot(left, direction))
    enough = size * min(0.01, max(size**0.5, 1e-10))
    for _ in range(min(5 * x.size, 500)):
        if size <= enough:
            break
        moved = times(direction)
        curvature = float(np.vdot(direction, moved))
        if curvature <= 0:
            break
        x, left = x + size / curvature * direction, left - size / curvature * moved
        guess = rough_inverse(left)
        before, size = size, float(np.vdot(left, guess))
        direction = guess + size / before * direction
    return x
