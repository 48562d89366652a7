"""Rows that sum up the rows of one region, one year or the like, wherever those stand."""

from collections.abc import Iterator

import numpy as np

from helpers.datasets.tables.summaries.chance import (
    SURE,
    SUSPECT,
    Finding,
    Numbers,
    Parts,
    Rows,
    standing_alone,
    terms,
)
from helpers.models.inputs import Array

MANY_GROUPS, UNLABELLED = 1000, 12  # unlabelled totals are sought among the 12 largest rows
TIMES = np.array([1, 2, 3, 1 / 2, 1 / 3])


def by_label(table: Numbers, labels: list[Rows]) -> Iterator[Finding]:
    """`labels` has a code for each row, in each column that sorts the rows into groups."""
    V = table.V
    whole = np.zeros((3, 1, V.shape[1]))  # like Parts, as are the groups
    groupings = [np.zeros((3, codes.max() + 1, V.shape[1])) for codes in labels]
    for j, parts in enumerate(map(terms, V.T)):
        whole[:, 0, j] = parts.sum(axis=1)
        for codes, groups in zip(labels, groupings, strict=True):
            groups[:, :, j] = [np.bincount(codes, each) for each in parts]

    yield from unlabelled_totals(table, whole)
    for codes, groups in zip(labels, groupings, strict=True):
        for label in {groups[1, :, j].argmax() for j in table.largest}:
            if 3 * len(rows := np.flatnonzero(codes == label)) <= 1.05 * len(V):
                yield from against_the_rest(table, rows, groups[:, [label]], whole, 10)
        if groups.shape[1] <= MANY_GROUPS:
            yield from summaries_of_groups(table, codes, groups)


def against_the_rest(
    table: Numbers, rows: Rows, own: Array, whole: Array, tries: float
) -> Iterator[Finding]:
    """The rows called World add up to the same as all the others.

    With the continents, they add up to twice the others. World alone is then half of the others,
    which shows that more totals are hidden among those, so it is never simply left out.
    """
    times = TIMES[TIMES * (len(table.V) - len(rows)) >= 1.9 * len(rows), None]  # two parts each
    n, total, squares = whole - own
    chances, columns = table.luck(own[1] + 0 * times, Parts(n, total * times, squares * times**2))
    for k, chance, matches in zip(times.flat, chances * tries, columns, strict=True):
        if (chance := chance if k == 1 else max(10 * chance, 2 * SURE * (k < 1))) < SUSPECT:
            yield chance, matches > 1, rows.tolist()


def unlabelled_totals(table: Numbers, whole: Array) -> Iterator[Finding]:
    """Try the largest row, and every choice among the few largest."""
    for j, largest in table.largest.items():
        top = largest[: min(UNLABELLED, len(table.V) * 2 // 3)]
        choices = np.arange(1, 2 ** len(top))[:, None] >> np.arange(len(top)) & 1 == 1
        sums, total = choices @ table.V[top, j], whole[1, 0, j]
        for choice in {0, *(abs(sums - total * share).argmin() for share in (1 / 2, 2 / 3))}:
            rows = top[choices[choice]]
            own = terms(table.V[rows]).sum(axis=1, keepdims=True)
            yield from against_the_rest(table, rows, own, whole, 10 * (len(sums) if choice else 1))


def summaries_of_groups(table: Numbers, codes: Rows, groups: Array) -> Iterator[Finding]:
    """A group's total, under its label or another. Or its mean, as its first or last row."""
    V, labels = table.V, np.flatnonzero(np.bincount(codes))
    searches = []
    for order in (np.arange(len(V)), np.arange(len(V))[::-1]):
        ends = np.zeros(groups.shape[1], np.intp)
        ends[codes[order]] = order  # the last row with a label overwrites the others
        searches.append((ends[labels], 1, True))
    for j, largest in table.largest.items():
        for share in (1, 2):  # a total that has its group's label is half of the group's sum
            gaps = abs(V[largest, j] - groups[1, labels, j, None] / share)
            if gaps.min() <= table.step[j] * len(V) ** 0.5:
                ranks = gaps.argmin(axis=1)
                searches.append((largest[ranks], ranks + 1, False))
    for rows, tries, means in searches:
        parts = Parts(*groups[:, labels] - terms(V[rows]) * (codes[rows] == labels)[:, None])
        chances, columns = table.luck(V[rows], parts, means)
        yield from standing_alone(rows, chances * tries * len(labels), columns)
        is_real = parts.n.max(axis=1) > 1
        if (is_match := chances < SUSPECT).sum() >= max(2, 0.7 * is_real.sum()):
            chance = np.unique((chances * tries)[is_match]).prod() * 10  # a repeat counts once
            is_plain = bool((columns[is_real] > 1).all())
            yield float(chance), is_plain, np.unique(rows[is_match]).tolist()
