"""Standard errors: how much each weight would vary, if the examples were collected again.

Where the loss curves sharply, the data pin a weight down. So the variances of the weights come
from the inverse of the Hessian. Here Z holds standardised features.
"""

import numpy as np
from numpy.typing import NDArray

from helpers.models.inputs import Array
from helpers.models.logistic import sigmoid
from helpers.models.softmax import softmax

FLAT = 1e-13  # a curvature this far below the largest is only rounding
NEARLY_FLAT = 3.5e-4


def weighted_hessian(Z: Array, curvature: Array) -> Array:
    """The sum of curvature × aaᵀ over the rows a of Z, each with a 1 added for the bias."""
    n = Z.shape[1]
    H = np.full((n + 1, n + 1), curvature.sum())
    H[:n, :n] = (Z.T * curvature) @ Z
    H[n, :n] = H[:n, n] = curvature @ Z
    return H


def summed_hessian(model: str, Z: Array, T: Array) -> Array:
    """The Hessian at the scores T, summed over the rows. Softmax has a block per two classes."""
    if model != "softmax":
        t = T[:, 0]
        return weighted_hessian(
            Z, np.ones(len(t)) if model == "linear" else sigmoid(t) * sigmoid(-t)
        )
    P, k = softmax(T), T.shape[1]
    blocks = {
        (i, j): weighted_hessian(Z, P[:, i] * ((i == j) - P[:, j]))
        for i in range(k)
        for j in range(i + 1)
    }
    return np.block([[blocks[max(i, j), min(i, j)] for j in range(k)] for i in range(k)])


def standard_errors(H: Array, mean: Array, std: Array) -> Array:
    """In the original units: a row for each weight and then the bias, a column for each score.

    NaN stands for a weight that the data do not determine, as when two columns are collinear.
    """
    n = len(mean)
    k = len(H) // (n + 1)
    undo = np.eye(n + 1)  # `original_units`, as a matrix
    undo[:n, :n] /= std
    undo[n, :n] = -mean / std
    centre = np.eye(k) - (k > 1) / k  # each feature's softmax weights add up to 0
    curvatures, directions = np.linalg.eigh(H)
    shares, is_flat = (np.kron(centre, undo) @ directions) ** 2, curvatures <= FLAT * curvatures[-1]
    errors = np.sqrt(shares[:, ~is_flat] @ (1 / curvatures[~is_flat]))
    errors[shares[:, is_flat].sum(axis=1) > 1e-8 * shares.sum(axis=1)] = np.nan
    return errors.reshape(k, n + 1).T


def collinear(Z: Array) -> NDArray[np.bool_]:
    """Which features are combinations of the others, or nearly so?"""
    curvatures, directions = np.linalg.eigh(Z.T @ Z)
    weak = np.linalg.norm(directions[:, curvatures <= NEARLY_FLAT * curvatures[-1]], axis=1)
    return weak > weak.max() / 10


def t_multiplier(spare_rows: int) -> float:
    """How many standard errors a 95% interval reaches: 1.96, or more with few rows (Student's t).

    With t = √d · tan(angle), for d spare rows, the angle has a density of cos(angle)^(d - 1).
    """
    edges = np.linspace(0, min(np.pi / 2, 10 / spare_rows**0.5), 4001)
    area = np.cumsum(np.cos((edges[1:] + edges[:-1]) / 2) ** (spare_rows - 1))
    return float(spare_rows**0.5 * np.tan(np.interp(0.95 * area[-1], area, edges[1:])))
