"""Rows that sum up other rows. One of them, fitted as an example, can ruin the fit.

They are found by arithmetic alone. A row may sum up the whole table (blocks.py), the rows next to
it (runs.py), or the rows that share a label (labels.py). Any row can do so by luck, so each
finding comes with its chance (chance.py).
"""

import numpy as np

from helpers.datasets.tables.summaries.blocks import statistics
from helpers.datasets.tables.summaries.chance import SURE, SUSPECT, Mask, Numbers, Rows
from helpers.datasets.tables.summaries.labels import by_label
from helpers.datasets.tables.summaries.runs import lone_subtotals, subtotals
from helpers.models.inputs import Array


@np.errstate(all="ignore")
def find_summaries(
    V: Array, labels: list[Rows], labelled: Mask, kept: Mask
) -> tuple[list[int], list[int]]:
    """The rows of V that surely sum up others, and those that may. `kept` rows are neither.

    `labels` has a code for each row, in each column whose values repeat. `labelled` marks rows
    with a name or a gap that few other rows have, as a summary usually does.
    """
    left = np.arange(len(V))
    sure: list[int] = []
    while len(V) > 2 and V.shape[1]:
        table = Numbers(V)
        found = [*statistics(table, labelled[left]), *subtotals(table), *lone_subtotals(table)]
        found += by_label(table, [codes[left] for codes in labels])
        found = [each for each in found if each[0] < SUSPECT and not kept[left[each[2]]].any()]
        rows = min(found, default=(1.0, False, []))[2]
        if not any(c <= SURE and is_plain and set(r) == set(rows) for c, is_plain, r in found):
            return sorted(sure), sorted(left[rows].tolist())
        sure += left[rows].tolist()
        left, V = np.delete(left, rows), np.delete(V, rows, axis=0)
    return sorted(sure), []
