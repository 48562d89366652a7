"""A speed trick for many images: train on the main directions in which they differ.

Descent only ever moves w along directions in which the training examples differ, and it moves
along the main ones first. So it can run on each example's coordinates along those directions.
Up to 1,000 examples, every direction is kept and the model is exactly the same. Beyond that,
the faintest are dropped, so that the time grows only in proportion to the examples.
"""

import numpy as np

from helpers.models.inputs import Array

SAMPLE = 1000
FEWEST = 250


def sample_of(m: int) -> np.ndarray:
    """The positions of at most 1,000 of m examples, the same each time."""
    return np.sort(np.random.default_rng(0).permutation(m)[:SAMPLE])


def main_directions(sample: Array, m: int) -> Array:
    """Columns of length 1, at right angles to each other, from a sample of m centred rows."""
    values, vectors = np.linalg.eigh(sample @ sample.T)
    count = np.clip(np.count_nonzero(values > 1e-10 * values[-1]), 1, max(FEWEST, SAMPLE**2 // m))
    return sample.T @ (vectors[:, -count:] / np.sqrt(values[-count:].clip(1e-12)))
