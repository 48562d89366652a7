"""Rows that sum up other rows. One of them, fitted as an example, would ruin the fit."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from helpers.datasets.tables.grid import Cell, key
from helpers.models.inputs import Array

SUM = re.compile(r"\b((sub|grand ?)?totals?|sum|summe|gesamt|합계|소계|총계)\b", re.IGNORECASE)
MEAN = re.compile(r"\b(mean|avg|average|mittelwert|평균)\b", re.IGNORECASE)


def total_words(row: Sequence[Cell]) -> set[str]:
    """The cells that say "Total" or the like, and nothing else."""
    return {word for cell in row if SUM.fullmatch(word := key(cell).rstrip(":"))}


def summary_rows(rows: Sequence[Sequence[Cell]], numbers: Array) -> NDArray[np.bool_]:
    """Which rows are sums or means of the others? Column 0 of `numbers` is the target.

    A word alone proves nothing (a wine can be "average"), so the arithmetic must agree. The last
    row needs no word if every column adds up.
    """
    labels = [" ".join(map(str, row[:3])) for row in rows]
    says_sum = np.array([bool(SUM.search(label)) for label in labels])
    says_mean = np.zeros(len(rows), dtype=bool)
    says_mean[-5:] = [bool(MEAN.search(label)) for label in labels[-5:]]
    found = np.zeros(len(rows), dtype=bool)
    filled = np.where((says_sum | says_mean)[:, None], np.nan, numbers)
    running = np.nancumsum(filled, axis=0)
    before = 0.0  # the running sum at the previous subtotal
    has_parts = np.isfinite(filled).any()  # if every row has the word, there is nothing to sum
    for i in np.flatnonzero(says_sum & has_parts):
        sums = [running[-1, 0], running[i, 0] - before]
        found[i], before = np.isclose(numbers[i, 0], sums, rtol=0.005, atol=0).any(), running[i, 0]
    means = running[-1] / np.isfinite(filled).sum(axis=0).clip(1)
    found[says_mean] |= np.isclose(numbers[says_mean], means, rtol=0.005, atol=0).all(axis=1)
    for last in np.flatnonzero(np.isfinite(filled).all(axis=1))[4:][-1:]:
        found[last] = np.allclose(numbers[last], running[last - 1], rtol=1e-6, atol=0)
    return found
