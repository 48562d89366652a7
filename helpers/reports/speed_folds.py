"""A speed trick: in a large table, each fold's best fit is close to the whole table's.

So start there, and take a few Newton steps that use the training rows alone. The best fit is
unique, so the start leaves no trace in it. Where it is not unique, or is far away, give up.
"""

import numpy as np

from helpers.models.cross_validation import Numbers
from helpers.models.inputs import Array
from helpers.models.logistic import sigma
from helpers.models.softmax import softmax
from helpers.models.uncertainty import summed_hessian

LARGE = 5000  # rows
OUTPUTS = {"linear": lambda T: T, "logistic": sigma, "softmax": softmax}


@np.errstate(all="ignore")
def held_out_scores(model: str, Z: Array, Y: Array, T: Array, folds: Numbers) -> Array | None:
    """Z is standardised, and T holds the whole table's scores. Y and T have a column per score."""
    (m, k), output = Y.shape, OUTPUTS[model]
    Y, T = np.asfortranarray(Y), np.asfortranarray(T)  # sums across a row are quicker so
    tests = [np.flatnonzero(folds == fold) for fold in range(folds.max() + 1)]
    parts = [summed_hessian(model, Z[test], T[test]) for test in tests]
    held_out, tiny = np.empty((m, k)), 1e-9 * float(Y.std())
    for test, part in zip(tests, parts, strict=True):
        curvatures, directions = np.linalg.eigh(sum(parts) - part)
        if (curvatures < 1e-8 * curvatures[-1]).sum() > (len(part) // k if k > 1 else 0):
            return None
        kept = curvatures >= 1e-8 * curvatures[-1]  # softmax always has some flat directions
        inverse, scores = directions[:, kept] / curvatures[kept] @ directions[:, kept].T, T
        for _ in range(10):
            R = (output(scores) - Y).T
            R[:, test] = 0
            step = (inverse @ np.column_stack((R @ Z, R.sum(axis=1))).ravel()).reshape(k, -1)
            scores = scores - (step[:, :-1] @ Z.T + step[:, -1:]).T
            if np.abs(step).max() < tiny * (1 if model == "linear" else 1000):
                break
        else:
            return None
        held_out[test] = scores[test]
    return held_out
