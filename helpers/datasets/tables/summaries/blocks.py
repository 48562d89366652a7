"""Rows that give a statistic of the whole table, such as its total, its mean or its SD."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from helpers.datasets.tables.summaries.chance import (
    SAMPLE,
    SURE,
    Finding,
    Mask,
    Numbers,
    last_place,
    together,
)
from helpers.models.inputs import Array

EDGE = 10  # rows in the longest block of statistics
# How much less often tables show each of: total, mean, two SDs, variance, count, median, min, max
RARITY = np.array([1, 2, 5, 5, 5, 5, 5, 1, 1])


def statistics(table: Numbers, labelled: Mask) -> Iterator[Finding]:
    """A total or a mean anywhere, and blocks of statistics at the top or the bottom."""
    V = table.V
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
        matched = matches(table, V[rows], places[is_in], expected, step, data)
        for r, kind, chance, is_exact in matched:
            if kind and len(block) == 1 and 0 < rows[r] < m - 1:
                # The middle row of an even series is its mean too, but has no extra digits.
                chance = chance * m if kind == 1 and (places[is_in] < step).any() else 1
            if kind > 1 and rows[r] == 0 and block[-1] == m - 1:
                continue  # apart from a block at the bottom, only a total or a mean comes first
            if (chance := chance * (100 if kind and not labelled[rows[r]] else 1)) < 1:
                found.setdefault(kind, (chance, is_exact))
        unexplained = len(block) - len(found)
        chance = float(np.prod([each for each, _ in found.values()])) * 30.0**unexplained
        if len(block) == 1 and found.keys() & {7, 8}:
            continue  # sorted rows begin with their minimum, and end with their maximum
        is_exact = not unexplained and all(is_exact for _, is_exact in found.values())
        yield chance, is_exact and (0 in found or len(found) > 1 or chance < SURE / 10), block


def matches(
    table: Numbers, rows: Array, places: Array, expected: Any, step: Array, data: Array
) -> Iterator[tuple[int, int, float, bool]]:
    """Each row that matches a statistic, which one, the chance, and if only rounding differs."""
    total, mean, sd, _, _, n = (expected := np.array(expected))[:6]
    gap, place = np.abs(rows - expected[:, None]), np.minimum(places, np.maximum(step, 1))
    is_near = gap <= np.minimum(place, 1) * 0.501 + 1e-9 * np.abs(rows)
    is_rounded = is_near[0] | (gap[0] <= np.minimum(np.minimum(step, 1) * n**0.5, abs(total) / 200))
    is_near[0] = is_rounded | (gap[0] <= 0.03 * np.abs(total)) & (np.abs(rows - mean) > 4 * sd)
    spread = np.maximum(2.5 * sd, np.abs(rows - mean))
    width = np.maximum(2 * gap, place) / spread
    is_total = is_near[0] & (width[0] < 0.2) & ~is_near[1]
    is_match = is_near.sum(axis=2) > np.isfinite(rows).sum(axis=1) / 2
    is_match[0] = is_total.any(axis=1)
    for r in np.flatnonzero(is_match.any(axis=0)):
        alike = data == rows[r]
        each = np.maximum(width[:, r], np.maximum(alike.mean(axis=0), table.even / spread[r]))
        each = table.discount(each, is_near[:, r])
        each[0] = np.where(is_near[0, r], each[0], each[1])  # a total row may average some columns
        options = []
        for kind in np.flatnonzero(is_match[:, r]).tolist():
            is_repeat = alike[:, each[kind] < 1].all(axis=1).any()  # of another row
            chance = max(together(each[kind], rows[r]) * RARITY[kind], 0.05 * is_repeat)
            options.append((chance, kind))
        chance, kind = min(options)
        yield int(r), kind, chance, bool(kind or is_rounded[r, is_total[r]].all())
