"""The chance that a row matches by luck: how finely it agrees, beside how widely it could vary."""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpers.models.inputs import Array

SURE, SUSPECT = 1e-4, 1e-2  # chances below which rows are left out, or asked about
SAMPLE, LARGEST = 500, 200  # rows: enough to describe a column, and how many may be lone totals
Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]
Finding = tuple[float, bool, list[int]]  # a chance, whether all is explained, and the rows


def last_place(V: Array) -> Array:
    """The place of each number's last digit that is not 0: 10 for 350, and 0.01 for 2.36."""
    places = 10.0 ** np.arange(-9, 7)
    steps = V[..., None] / places
    is_multiple = np.abs(steps - steps.round()) <= 1e-13 * np.abs(steps)
    return np.where(np.isnan(V), np.inf, np.where(is_multiple, places, 1e-9).max(axis=-1))


def together(chances: Array, row: Array) -> float:
    """One chance for a row, from those of its columns. Some of many columns can match by luck."""
    ways = comb(int(np.isfinite(row).sum()), int((chances < 1).sum()))
    return float(chances.prod()) * min(ways, 1e300) * (1 if ways == 1 else 5)


class Parts(NamedTuple):
    """Some sets of rows. Each array has a row for each set, and the table's columns."""

    n: Array
    total: Array
    squares: Array


def terms(V: Array) -> Array:
    """What each number adds to the three arrays of Parts."""
    filled = np.where(is_known := np.isfinite(V), V, 0)
    return np.array([is_known, filled, filled**2])


def spacing(column: Array) -> tuple[float, float]:
    """Values with many digits may yet be few: evenly spaced ones, or ones that often repeat.

    This gives their distance if they are evenly spaced, and the distance that the repeats imply.
    """
    values, counts = np.unique(column[np.isfinite(column)], return_counts=True)
    if len(gaps := np.diff(values)) < 4:
        return 0, 0
    is_even = np.allclose(steps := gaps / gaps.min(), steps.round(), 0, 1e-6)
    ties = (counts * (counts - 1))[values != 0].sum() / counts.sum() ** 2
    return gaps.min() * is_even, ties * np.median(gaps) * len(gaps)


def independence(sample: Array, grains: Array) -> Array:
    """From 0 to 1: the part of each column that coarser columns do not determine.

    If a row is a total of prices, it is no further proof that it is a total of prices with tax.
    """
    size = np.nanmean(abs(sample), axis=0)
    order = np.argsort(size / grains)
    rows = np.nan_to_num(sample / size)[:, order]
    rows = np.nan_to_num(rows / np.linalg.norm(rows, axis=1, keepdims=True))
    left = abs(np.diag(np.linalg.qr(np.vstack((rows, 0 * np.eye(len(size)))), mode="r")))
    return np.fmin(10 * left / np.linalg.norm(rows, axis=0), 1)[np.argsort(order)]


class Numbers:
    """A table's numbers, and what a match in each column is worth."""

    def __init__(self, V: Array) -> None:
        sample = V[:: len(V) // SAMPLE + 1]
        self.V, self.step = V, last_place(sample).min(axis=0)
        self.even, repeats = np.array([spacing(column) for column in sample.T]).T
        self.grain = np.max([self.step, self.even, repeats], axis=0)
        self.independence = independence(sample, self.grain)
        self.largest = {}  # for each column, the rows that could be totals, from the largest down
        for j, column in enumerate(sample.T):
            if len(np.unique(column)) > min(len(sample) / 2, 20):  # few levels add up by design
                count = min(LARGEST, np.isfinite(V[:, j]).sum())
                rows = np.argpartition(-V[:, j], count - 1)[:count]
                self.largest[j] = rows[np.argsort(-V[rows, j])]

    def luck(self, rows: Array, parts: Parts, means: bool = False) -> tuple[Array, Array]:
        """For each row, the chance that it matches its parts so well, and in how many columns."""
        n, total, squares = parts
        if means:
            expected, spread = total / n, 3 * (squares / n - (total / n) ** 2) ** 0.5
        else:  # this spread is near the total, but 0 if the total has only one part
            expected, spread = total, abs(total**2 - squares) ** 0.5
        gap = abs(rows - expected)
        is_match = (self.step < 0.2 * spread) & (gap <= self.rounding(expected, n, means))
        widths = self.discount(np.maximum(2 * gap, self.grain) / spread, is_match)
        chances, columns = np.ones(len(rows)), is_match.sum(axis=1)
        for i in np.flatnonzero(columns > means * np.isfinite(rows).sum(axis=1) / 2):
            chances[i] = together(widths[i], rows[i])
        return chances, columns

    def discount(self, widths: Array, is_match: Mask) -> Array:
        """The chance of each match, given the row's other matches. It is 1 where there is none."""
        worth = np.maximum(self.independence, is_match.sum(axis=-1, keepdims=True) == 1)
        return np.where(is_match, np.fmin(widths / worth, 0.99).clip(1e-9), 1)

    def rounding(self, expected: Array, n: Array, means: bool) -> Array:
        """How far a true sum or mean of n rounded numbers may be from what they give."""
        most = np.minimum(self.step, 1) * (0.5 if means else n**0.5)
        return np.minimum(most, abs(expected) / 100) + self.step / 100 + abs(expected) / 1e12


def standing_alone(rows: Rows, chances: Array, columns: Array) -> list[Finding]:
    """Findings of rows that need no support from each other. One column is never proof."""
    chances = chances * 30  # for the many searches that are made
    is_plain = (chances < SURE / 100) & (columns > 1)
    return [
        (float(chances[chosen].min()), plain, np.unique(rows[chosen]).tolist())
        for plain, chosen in ((True, is_plain), (False, (chances < SURE) & ~is_plain))
        if chosen.any()
    ]
