"""Rows that sum up the rows just above them, or just below them."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from helpers.datasets.tables.summaries.chance import Finding, Numbers, Parts, standing_alone, terms
from helpers.models.inputs import Array

LONG_GROUP = 100


def add_up(groups: list[Array]) -> Parts:
    return Parts(*np.stack([terms(group).sum(axis=1) for group in groups], axis=1))


def subtotals(table: Numbers) -> Iterator[Finding]:
    """A table made of groups that each end, or each begin, with their sum or their mean."""
    V, step, m = table.V, table.step, len(table.V)
    lowest, highest = np.fmin.reduce(V), np.fmax.reduce(V)
    orders = range(m), range(1, m), range(m)[::-1], range(m - 1)[::-1]
    # In a long group of small numbers, such as 1, 2, 3, a lucky sum must not end the group early.
    ways = [(False, 2), (False, 10), (True, 2)]
    varied = np.flatnonzero(highest - lowest > 5 * step)
    for j, order, (means, least) in product(varied, orders, ways):
        most = np.inf if means or lowest[j] < 0 else highest[j]
        groups, ends = scan(V[:, j], order, means, least, float(step[j]), most)
        if not groups or (len(groups) == 1 and len(groups[0]) < 3):
            continue
        covered = sum(map(len, groups)) + len(ends)
        is_whole = len(groups) > 1 and covered >= m - np.clip(m // 10, 1, 3)
        is_most = len(groups) > 1 and covered >= 0.7 * m and not means
        if not (is_whole or is_most or V[ends, j].min() > np.nanmax(np.delete(V[:, j], ends))):
            continue
        groups = groups[:20]
        rows = V[[group[-1] + order.step for group in groups]]
        chances, _ = table.luck(rows, add_up([V[group] for group in groups]), means)
        chance = np.prod(chances * [len(group) for group in groups])
        yield float(chance) * (1 if is_whole else 10), is_whole, ends


def scan(
    column: Array, order: range, means: bool, least: int, step: float, most: float
) -> tuple[list[list[int]], list[int]]:
    """The groups of `least` rows or more that are followed by their summary, and all summary rows.

    It stops when a sum passes `most` or, if there is no such bound, when a group is very long.
    """
    groups: list[list[int]] = []
    ends: list[int] = []
    group: list[int] = []
    running = of_sums = 0.0
    for i in order:
        value, n = column.item(i), len(group)
        expected = running / n if means and n else running
        rounding = min(step, 1) * (0.5 if means else n**0.5)
        slack = min(rounding, abs(expected) / (100 if means else 1000)) + step / 100
        if value and abs(value - expected) <= slack and (n >= least or (groups and least == 2)):
            groups += [group] * (n > 1)
            ends.append(i)
            group, running, of_sums = [], 0.0, of_sums + value
        elif len(groups) > 1 and not group and abs(value - of_sums) <= abs(value) / 1000:
            ends.append(i)  # a total of subtotals
            of_sums = 0.0
        elif running > most + slack or (most == np.inf and n > LONG_GROUP):
            break
        else:
            group.append(i)
            running += value if value == value else 0
    return groups, ends


def lone_subtotals(table: Numbers) -> Iterator[Finding]:
    """Large rows that equal the sum of some run of rows beside them."""
    for (j, largest), way in product(table.largest.items(), (1, -1)):
        V = table.V[::way]
        if np.fmin.reduce(V[:, j]) < 0:
            continue
        ends = largest if way == 1 else len(V) - 1 - largest
        before = np.append(0, np.nancumsum(V[:, j]))
        slack = table.step[j] * 1.01
        starts = np.searchsorted(before, before[ends] - V[ends, j] - slack)
        gaps = before[ends] - before[starts] - V[ends, j]
        if (at := np.flatnonzero((abs(gaps) <= slack) & (ends - starts > 1))).size:
            parts = add_up([V[starts[i] : ends[i]] for i in at])
            chances, columns = table.luck(V[ends[at]], parts)
            tries = (at + 1) * (ends - starts)[at]  # rows as large, and places to start
            yield from standing_alone(largest[at], chances * tries, columns)
