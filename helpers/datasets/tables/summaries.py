"""Rows that sum up other rows. One of them, fitted as an example, can ruin the fit.

They are found by arithmetic alone. Any row may equal a sum or a mean by luck, so each match is
weighed by its chance: how finely the numbers agree, beside how widely the column varies.
"""

from collections.abc import Iterator
from itertools import product
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.models.inputs import Array

SURE, SUSPECT = 1e-4, 1e-2  # chances below which rows are left out, or asked about
EDGE, SAMPLE = 10, 500  # rows: the longest block of statistics, and enough to describe a column
LONG_GROUP = 100
# How much less often tables show each of: total, mean, two SDs, variance, count, median, min, max
RARITY = np.array([1, 2, 5, 5, 5, 5, 5, 1, 1])
Mask = NDArray[np.bool_]
Finding = tuple[float, bool, list[int]]  # a chance, whether all is explained, and the rows


@np.errstate(all="ignore")
def find_summaries(V: Array, labelled: Mask, kept: Mask) -> tuple[list[int], list[int]]:
    """The rows of V that surely sum up others, and those that may. `kept` rows are neither.

    `labelled` marks rows with a name or a gap that few other rows have, as a summary usually does.
    """
    left = np.arange(len(V))
    sure: list[int] = []
    while len(V) > 2 and V.shape[1]:
        found = [*statistics(V, labelled[left]), *subtotals(V)]
        found = [each for each in found if each[0] < SUSPECT and not kept[left[each[2]]].any()]
        chance, is_plain, rows = min(found, default=(1.0, False, []))
        if chance > SURE or not is_plain:
            return sorted(sure), sorted(left[rows].tolist())
        sure += left[rows].tolist()
        left, V = np.delete(left, rows), np.delete(V, rows, axis=0)
    return sorted(sure), []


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


def statistics(V: Array, labelled: Mask) -> Iterator[Finding]:
    """A total or a mean anywhere, and blocks of statistics at the top or the bottom."""
    m, origin = len(V), np.nansum(V, axis=0) / np.isfinite(V).sum(axis=0)
    offset = V - origin
    typical = np.fmax.reduce(np.abs(offset / origin), axis=1).argmin()
    singles = {typical, *(np.fmax(np.abs(column), 0).argmax() for column in V.T)}
    sizes = range(1, min(EDGE, max(1, m - 3)) + 1)
    blocks = [[*range(m - size, m)] for size in sizes]
    blocks += [[0, *block] for block in blocks[:4] if len(block) < m - 3] + [
        [*range(size)] for size in sizes
    ]
    blocks += [[int(i)] for i in singles if 0 < i < m - 1]
    tried = np.unique(np.concatenate(blocks))
    is_core = ~np.isin(np.arange(m), tried)  # these rows are in no block, so are added up once
    where: Any = {"axis": 0, "where": is_core[:, None] & np.isfinite(V)}
    core = [each.sum(**where) for each in (where["where"], offset, offset**2)]
    core_ends = [f.reduce(V, initial=np.nan, **where) for f in (np.fmin, np.fmax)]
    sample = V[np.flatnonzero(is_core)[:: m // SAMPLE + 1]]
    places, finest = last_place(V[tried]), last_place(sample).min(axis=0, initial=np.inf)
    terms = np.nan_to_num([np.isfinite(V[tried]), offset[tried], offset[tried] ** 2])
    for block in blocks:
        is_in = np.array([i in block for i in tried.tolist()])
        n, shift, squares = core + terms[:, ~is_in].sum(axis=1)
        mean, squares = origin + shift / n, squares - shift**2 / n
        data = np.vstack((sample, V[tried[~is_in]]))
        middle = (np.isfinite(data).sum(axis=0) - [[1], [0]]) // 2
        median = np.take_along_axis(np.sort(data, axis=0), middle, 0).mean(axis=0)
        ends, variance = np.vstack((data, *core_ends)), squares / (n - 1)
        expected = [n * mean, mean, variance**0.5, (squares / n) ** 0.5, variance, n, median]
        expected += [np.fmin.reduce(ends), np.fmax.reduce(ends)]
        step = np.vstack((places[~is_in], finest)).min(axis=0)
        found: dict[int, tuple[float, bool]] = {}
        rows = tried[is_in]
        for r, kind, chance, is_exact in matches(V[rows], places[is_in], expected, step, data):
            if kind and len(block) == 1 and 0 < rows[r] < m - 1:
                # The middle row of an even series is its mean too, but has no extra digits.
                chance = chance * m if kind == 1 and (places[is_in] < step).any() else 1
            if kind > 1 and rows[r] == 0 and block[-1] == m - 1:
                continue  # apart from a block at the bottom, only a total or a mean comes first
            if (chance := chance * (100 if kind and not labelled[rows[r]] else 1)) < 1:
                found.setdefault(kind, (chance, is_exact))
        unexplained = len(block) - len(found)
        chance = float(np.prod([each for each, _ in found.values()])) * 30.0**unexplained
        chance *= 30 if len(block) == 1 and found.keys() & {7, 8} else 1  # sorted rows end so
        is_exact = not unexplained and all(is_exact for _, is_exact in found.values())
        yield chance, is_exact and (0 in found or len(found) > 1 or chance < SURE / 10), block


def matches(
    rows: Array, places: Array, expected: Any, step: Array, data: Array
) -> Iterator[tuple[int, int, float, bool]]:
    """Each row that matches a statistic, which one, the chance, and if only rounding differs."""
    total, mean, sd, _, _, n = (expected := np.array(expected))[:6]
    gap, place = np.abs(rows - expected[:, None]), np.minimum(places, np.maximum(step, 1))
    is_near = gap <= np.minimum(place, 1) * 0.501 + 1e-9 * np.abs(rows)
    is_rounded = is_near[0] | (gap[0] <= np.minimum(np.minimum(step, 1) * n**0.5, abs(total) / 200))
    is_near[0] = is_rounded | (gap[0] <= 0.03 * np.abs(total)) & (np.abs(rows - mean) > 4 * sd)
    width = np.maximum(2 * gap, place) / np.maximum(2.5 * sd, np.abs(rows - mean))
    is_total = is_near[0] & (width[0] < 0.2) & ~is_near[1]
    is_match = is_near.sum(axis=2) > np.isfinite(rows).sum(axis=1) / 2
    is_match[0] = is_total.any(axis=1)
    for r in np.flatnonzero(is_match.any(axis=0)):
        alike = data == rows[r]
        each = np.maximum(width[:, r], alike.mean(axis=0)).clip(1e-9, 0.99)
        each = np.where(is_near[:, r], each, 1)
        each[0] = np.where(is_near[0, r], each[0], each[1])  # a total row may average some columns
        options = []
        for kind in np.flatnonzero(is_match[:, r]).tolist():
            is_repeat = alike[:, each[kind] < 1].all(axis=1).any()  # of another row
            chance = max(together(each[kind], rows[r]) * RARITY[kind], 0.05 * is_repeat)
            options.append((chance, kind))
        chance, kind = min(options)
        yield int(r), kind, chance, bool(kind or is_rounded[r, is_total[r]].all())


def subtotals(V: Array) -> Iterator[Finding]:
    """Groups of rows that each end, or each begin, with their sum or their mean."""
    m, step = len(V), last_place(V[:: len(V) // SAMPLE + 1]).min(axis=0)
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
        chance = 1.0 if is_whole else 10.0
        for group in groups[:20]:
            row, part = V[group[-1] + order.step], V[group]
            expected = np.nansum(part, axis=0) / (len(group) if means else 1)
            size = np.ptp(part, axis=0) if means else np.nansum(np.abs(part), axis=0)
            width = np.maximum(2 * np.abs(row - expected), step) / size
            # Centred whole numbers have endless digits, and yet often agree by luck.
            width = np.where(width < 0.2, width.clip(0.03 * (means | (lowest < 0))), 1)
            is_enough = not means or (width < 1).sum() > np.isfinite(row).sum() / 2
            chance *= len(group) * (together(width, row) if is_enough else 1)
        yield chance, is_whole, ends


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
