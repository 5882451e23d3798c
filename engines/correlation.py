"""How well two lists of scores agree."""

from typing import NamedTuple

import numpy as np
from numba import njit

from engines.arrays import FloatArray, IntArray
from engines.statistics import ratio, standardise

FEWEST_PAIRS = 3
_FLAT = 1e-11


class Correlation(NamedTuple):
    pearson: float
    spearman: float
    kendall: float
    pairs: int


def correlate(x: FloatArray, y: FloatArray) -> Correlation:
    """Over the pairs without NaN. Undefined (NaN) with fewer than three, or where a side is constant."""
    pearson, spearman, kendall, pairs = correlate_within(x, y, np.zeros(len(x), np.int64), 1)[0].tolist()
    return Correlation(pearson, spearman, kendall, int(pairs))


def correlate_within(x: FloatArray, y: FloatArray, groups: IntArray, count: int) -> FloatArray:
    """A row for each of `count` groups, with the fields of a `Correlation`. Kendall's is tau-b."""
    known = ~(np.isnan(x) | np.isnan(y))
    x, y = (np.asarray(side, np.float64)[known] for side in (x, y))
    return _correlate_groups(x, y, np.argsort(x), np.argsort(y), groups[known].astype(np.int64), count)


def pearson_statistics(x: FloatArray, y: FloatArray, units: IntArray, count: int) -> FloatArray:
    """Each unit's sums of 1, x, y, xx, yy and xy, both sides standardised, to add up for `pearson_of`."""
    known = ~(np.isnan(x) | np.isnan(y))
    x, y, units = standardise(x[known]), standardise(y[known]), units[known]
    return np.stack(
        [np.bincount(units, terms, count) for terms in (None, x, y, x * x, y * y, x * y)], axis=-1
    )


def pearson_of(sums: FloatArray) -> FloatArray:
    n, x, y, xx, yy, xy = np.moveaxis(sums, -1, 0)
    spreads = [
        np.where(n * squares - total**2 > _FLAT * n * squares, n * squares - total**2, 0.0)
        for total, squares in ((x, xx), (y, yy))
    ]
    return np.clip(ratio(n * xy - x * y, np.sqrt(spreads[0] * spreads[1]), np.nan), -1, 1)


@njit(cache=True, nogil=True)
def _correlate_groups(
    x: FloatArray, y: FloatArray, by_x: IntArray, by_y: IntArray, groups: IntArray, count: int
) -> FloatArray:
    offsets = np.zeros(count + 1, np.int64)
    for group in groups:
        offsets[group + 1] += 1
    for group in range(count):
        offsets[group + 1] += offsets[group]
    by_x, by_y = _group_order(by_x, groups, offsets), _group_order(by_y, groups, offsets)
    x_ranks, y_ranks, found = np.empty(len(x)), np.empty(len(x)), np.full((count, 4), np.nan)
    for group in range(count):
        start, end = offsets[group], offsets[group + 1]
        own, found[group, 3] = by_x[start:end], end - start
        untied = _rank(x, own, x_ranks) * _rank(y, by_y[start:end], y_ranks)
        if len(own) >= FEWEST_PAIRS and untied:
            found[group, 0], found[group, 1] = _pearson(x, y, own), _pearson(x_ranks, y_ranks, own)
            found[group, 2] = _concordance(x_ranks, y_ranks, own) / np.sqrt(untied)
    return found


@njit(cache=True, nogil=True)
def _group_order(order: IntArray, groups: IntArray, offsets: IntArray) -> IntArray:
    grouped, filled = np.empty_like(order), offsets.copy()
    for item in order:
        grouped[filled[groups[item]]] = item
        filled[groups[item]] += 1
    return grouped


@njit(cache=True, nogil=True)
def _rank(values: FloatArray, order: IntArray, ranks: FloatArray) -> float:
    """Fill in ranks from 1, ties sharing their mean, and return how many pairs are not tied."""
    start, untied = 0, 0.0
    for end in range(1, len(order) + 1):
        if end == len(order) or values[order[end]] != values[order[start]]:
            for at in range(start, end):
                ranks[order[at]] = (start + end + 1) / 2
            start, untied = end, untied + start * (end - start)
    return untied


@njit(cache=True, nogil=True)
def _pearson(x: FloatArray, y: FloatArray, items: IntArray) -> float:
    x_sum = y_sum = xx = yy = xy = 0.0
    for item in items:
        x_sum, y_sum = x_sum + x[item], y_sum + y[item]
    x_mean, y_mean = x_sum / len(items), y_sum / len(items)
    for item in items:
        dx, dy = x[item] - x_mean, y[item] - y_mean
        xx, yy, xy = xx + dx * dx, yy + dy * dy, xy + dx * dy
    return min(1.0, max(-1.0, xy / np.sqrt(xx * yy))) if xx * yy > 0 else np.nan


@njit(cache=True, nogil=True)
def _concordance(x_ranks: FloatArray, y_ranks: FloatArray, by_x: IntArray) -> int:
    """Concordant less discordant pairs. A Fenwick tree counts the y ranks seen at a smaller x."""
    tree, at_rank = np.zeros(len(by_x) + 1, np.int32), np.zeros(len(by_x) + 1, np.int32)
    balance = seen = 0
    for at in range(len(by_x)):
        while x_ranks[by_x[seen]] < x_ranks[by_x[at]]:
            node, seen = int(y_ranks[by_x[seen]]), seen + 1
            at_rank[node] += 1
            while node < len(tree):
                tree[node] += 1
                node += node & -node
        rank = int(y_ranks[by_x[at]])
        node, below = rank - 1, 0
        while node:
            below += tree[node]
            node &= node - 1
        balance += below - (seen - below - at_rank[rank])
    return balance
