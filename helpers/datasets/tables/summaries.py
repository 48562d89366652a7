"""Rows that sum up other rows. One of them, fitted as an example, can ruin the fit.

They are found by arithmetic alone. Any row may equal a sum or a mean by luck, so each match is
weighed by its chance: how finely the numbers agree, beside how widely the column varies.
"""

from collections.abc import Iterator
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.models.inputs import Array

SURE, SUSPECT = 1e-4, 1e-2  # chances below which rows are left out, or asked about
EDGE, SAMPLE = 10, 500  # rows: the longest block of statistics, and enough to describe a column
Finding = tuple[float, list[int]]  # a chance, and the positions of the rows


@np.errstate(all="ignore")
def find_summaries(V: Array, labelled: NDArray[np.bool_]) -> tuple[list[int], list[int]]:
    """The rows of V that surely sum up others, and those that may.

    `labelled` marks rows with a name or a gap that few other rows have, as a summary usually does.
    """
    left, sure = np.arange(len(V)), []
    while len(V) > 3 and V.shape[1]:
        found = [*statistics(V, labelled[left]), *subtotals(V)]
        chance, rows = min(found, default=(1.0, []))
        if chance > SURE:
            return sorted(sure), sorted(left[rows].tolist()) if chance < SUSPECT else []
        sure += left[rows].tolist()
        left, V = np.delete(left, rows), np.delete(V, rows, axis=0)
    return sorted(sure), []


def last_place(V: Array) -> Array:
    """The place of each number's last digit that is not 0: 10 for 350, and 0.01 for 2.36."""
    places = 10.0 ** np.arange(-9, 7)
    steps = V[..., None] / places
    is_multiple = np.abs(steps - steps.round()) <= 1e-13 * np.abs(steps)
    return np.where(np.isnan(V), np.inf, np.where(is_multiple, places, 1e-9).max(axis=-1))


def together(chances: Array, compared: int) -> float:
    """One chance for a row, from those of its columns. Some of many columns can match by luck."""
    matched = int((chances < 1).sum())
    return float(chances.clip(max=1).prod()) * min(comb(compared, matched), 1e300) if matched else 1


def statistics(V: Array, labelled: NDArray[np.bool_]) -> Iterator[Finding]:
    """A total or a mean anywhere, and blocks of statistics at the top or the bottom."""
    m, filled = len(V), np.nan_to_num(V)
    mean = filled.sum(axis=0) / np.isfinite(V).sum(axis=0)
    singles = {*np.abs(filled).argmax(axis=0), np.fmax.reduce(np.abs(V / mean - 1), 1).argmin()}
    sizes = range(1, min(EDGE, m - 3) + 1)
    blocks = [[*range(m - size, m)] for size in sizes]
    blocks += [[0, *block] for block in blocks[: m - 4][:4]] + [[*range(size)] for size in sizes]
    blocks += [[int(i)] for i in singles if 0 < i < m - 1]
    tried = np.unique(np.concatenate(blocks))
    core = np.delete(V, tried, axis=0)  # in no block, so it is added up only once
    origin, sample = filled[m // 2], core[:: len(core) // SAMPLE + 1]
    core_sums = [np.nansum(each, axis=0) for each in (core == core, core, (core - origin) ** 2)]
    core_ends = [f.reduce(core, initial=np.nan) for f in (np.fmin, np.fmax)]
    places, finest = last_place(V[tried]), last_place(sample).min(axis=0, initial=np.inf)
    for block in blocks:
        is_in = np.isin(tried, block)
        rest, step = V[tried[~is_in]], np.vstack((places[~is_in], finest)).min(axis=0)
        parts = zip(core_sums, (rest == rest, rest, (rest - origin) ** 2), strict=True)
        n, total, squares = (whole + np.nansum(each, axis=0) for whole, each in parts)
        squares, data = squares - n * (total / n - origin) ** 2, np.vstack((sample, rest))
        ends, ordered = np.vstack((rest, *core_ends)), np.sort(data, axis=0)
        middle = (np.isfinite(data).sum(axis=0) - 1 + np.array([[0], [1]])) // 2
        sd, median = np.sqrt(squares / (n - 1)), np.take_along_axis(ordered, middle, 0).mean(axis=0)
        expected = [total, total / n, sd, np.sqrt(squares / n), sd**2, n, median]
        expected += [np.fmin.reduce(ends), np.fmax.reduce(ends)]
        found = {}
        for i, place in zip(tried[is_in], places[is_in], strict=True):
            chances, is_exact = match(V[i], place, np.array(expected), step, data)
            is_inside = len(block) == 1 and 0 < i < m - 1
            chances[1:] *= 1 if labelled[i] else 100
            if is_inside:  # the middle row of an even series is its mean, but has no extra digits
                chances[1:] = [chances[1] * m if (place < step).any() else 1] + [1] * 7
            kind = int(chances.argmin())
            if chances[kind] < 1 and kind not in found:
                found[kind] = chances[kind], is_exact or kind > 0
        unexplained = len(block) - len(found)
        chance = np.prod([each for each, _ in found.values()]) * 30.0**unexplained
        is_plain = not unexplained and all(is_exact for _, is_exact in found.values())
        is_sure = is_plain and (0 in found or len(found) > 1 or chance < SURE / 10)
        yield float(chance if is_sure else max(chance, 2 * SURE) + chance), block


def match(row: Array, place: Array, expected: Array, step: Array, data: Array) -> tuple[Any, bool]:
    """The chance of matching each statistic so well, and whether the total matches to rounding."""
    total, mean, sd, _, _, n = expected[:6]
    gap, place = np.abs(row - expected), np.minimum(place, np.maximum(step, 1))
    is_near = gap <= np.minimum(place, 1) * 0.501 + 1e-9 * np.abs(expected)
    is_rounded = is_near[0] | (gap[0] <= np.minimum(step, 1) * np.sqrt(n))
    is_near[0] |= gap[0] <= 0.03 * np.abs(total) * (np.abs(row - mean) > 4 * sd)
    is_near[0] |= is_rounded & (gap[0] <= 0.005 * np.abs(total))
    alike = data == row
    width = (np.maximum(2 * gap, place)) / np.maximum(2.5 * sd, np.abs(row - mean))
    each = np.where(is_near, np.maximum(width, alike.mean(axis=0)).clip(1e-9, 0.99), 1)
    compared, has_total = int(np.isfinite(row).sum()), (each[0] < 0.2) & (each[0] < each[1])
    each[0] = np.where(is_near[0], each[0], each[1])  # a total row may average some columns
    chances = np.ones(len(expected))
    for k in np.flatnonzero([has_total.any(), *(is_near[1:].sum(axis=1) > compared / 2)]):
        chances[k] = together(each[k], compared) * (1, 2, 5)[min(k, 2)]
        chances[k] *= 1 if (each[k] < 1).sum() == compared else 10
        if alike[:, each[k] < 1].all(axis=1).any():  # it may only repeat another row
            chances[k] = max(chances[k], 0.05)
    return chances, bool(is_rounded[has_total].all())


def subtotals(V: Array) -> Iterator[Finding]:
    """Groups of rows that each end, or each begin, with their sum."""
    m, step = len(V), last_place(V[:: len(V) // SAMPLE + 1]).min(axis=0)
    lowest, highest = np.fmin.reduce(V), np.fmax.reduce(V)
    for j in np.flatnonzero((lowest >= 0) & (highest > 5 * step)):
        for order in (range(m), range(1, m), range(m)[::-1], range(m - 1)[::-1]):
            groups, ends = scan(V[:, j], order, min(step[j], 1), highest[j])
            covered = sum(len(group) for group in groups) + len(ends)
            if not groups or len(groups) == 1 and len(groups[0]) < 3:
                continue
            stands_out = V[ends, j].min() > np.nanmax(np.delete(V[:, j], ends))
            if not (stands_out or len(groups) > 1 and covered >= 0.7 * m):
                continue
            chance = 1.0
            for group in groups[:20]:
                row, total = V[group[-1] + order.step], np.nansum(V[group], axis=0)
                width = np.maximum(2 * np.abs(row - total), step) / np.abs(total)
                each = np.where(width < 0.2, width, 1)
                chance *= len(group) * together(each, int(np.isfinite(row).sum()))
            is_whole = len(groups) > 1 and covered >= m - 3
            yield chance if is_whole else max(10 * chance, 3 * SURE), ends


def scan(column: Array, order: range, step: float, highest: float) -> tuple[list[Any], list[int]]:
    """The groups of two or more rows that are followed by their sum, and every row that is a sum."""
    groups, ends, group, running, of_sums = [], [], [], 0.0, 0.0
    for i in order:
        value, slack = column[i], step * (len(group) // 2 if running > 200 * step else 0.01)
        if value > 0 and abs(value - running) <= slack and (len(group) > 1 or groups):
            groups += [group] * (len(group) > 1)
            ends.append(i)
            group, running, of_sums = [], 0.0, of_sums + value
        elif len(groups) > 1 and not group and abs(value - of_sums) <= step * len(groups) ** 0.5:
            ends.append(i)  # a total of subtotals
            of_sums = 0.0
        elif running > highest + slack:
            break
        else:
            group.append(i)
            running += value if value == value else 0
    return groups, ends
