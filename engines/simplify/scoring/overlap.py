"""SARI as EASSE computes it, and sacreBLEU's BLEU, from statistics that add up over sentences."""

from typing import NamedTuple

import numpy as np
from numba import njit

from engines.arrays import FloatArray, IntArray
from engines.statistics import f_score, ratio
from engines.text.segments import Segments

ORDERS = 4
ADD, KEEP, DELETE, BLEU, LENGTH = range(5)
CORRECT, BY_SYSTEM, BY_REFERENCES = range(3)
SHAPE = (LENGTH + 1, ORDERS, 3)
"""Of one row's statistics."""


class Triples(NamedTuple):
    """Row `r` is the texts `offsets[r]:offsets[r + 1]`: its source, its output, then its references."""

    tokens: Segments
    offsets: IntArray


def overlap_statistics(triples: Triples) -> FloatArray:
    """By row, then ADD to LENGTH, then n-gram order, then CORRECT to BY_REFERENCES."""
    return _count(triples.tokens.ids.astype(np.int64), triples.tokens.offsets, triples.offsets)


def sari_parts(sums: FloatArray) -> FloatArray:
    """The F1 of adding, keeping and deleting, each averaged over the orders."""
    correct, by_system, by_references = np.moveaxis(sums[..., :BLEU, :, :], -1, 0)
    return 100 * f_score(ratio(correct, by_system), ratio(correct, by_references)).mean(axis=-1)


def sari(sums: FloatArray) -> FloatArray:
    return sari_parts(sums).mean(axis=-1)


def bleu(sums: FloatArray) -> FloatArray:
    """With sacreBLEU's default smoothing: the k-th order without a match counts 1 / 2^k of one."""
    correct, total = sums[..., BLEU, :, CORRECT], sums[..., BLEU, :, BY_SYSTEM]
    matches = np.where(correct > 0, correct, 0.5 ** np.cumsum(correct == 0, axis=-1))
    precision = ratio(matches, total).prod(axis=-1) ** (1 / ORDERS)
    shortness = ratio(sums[..., LENGTH, 0, BY_REFERENCES], sums[..., LENGTH, 0, BY_SYSTEM])
    return 100 * precision * np.exp(np.minimum(0, 1 - shortness)) * correct.any(axis=-1)


@njit(cache=True, nogil=True)
def _count(ids: IntArray, bounds: IntArray, rows: IntArray) -> FloatArray:
    statistics = np.zeros((len(rows) - 1, *SHAPE))
    for row in range(len(rows) - 1):
        starts = bounds[rows[row] : rows[row + 1] + 1] - bounds[rows[row]]
        if len(starts) < 4:
            continue
        tokens = ids[bounds[rows[row]] : bounds[rows[row + 1]]]
        grams = np.zeros(len(tokens), np.int64)
        for order in range(ORDERS):
            distinct = _extend(grams, tokens, starts, order)
            _compare(grams, distinct, starts, order, statistics[row, :, order])
        lengths = np.diff(starts)
        references = np.sort(lengths[2:])
        statistics[row, LENGTH, 0, BY_SYSTEM] = lengths[1]
        statistics[row, LENGTH, 0, BY_REFERENCES] = references[np.argmin(np.abs(references - lengths[1]))]
    return statistics


@njit(cache=True, nogil=True)
def _extend(grams: IntArray, tokens: IntArray, starts: IntArray, order: int) -> int:
    """Turn the numbered n-gram at each position into the next longer one, and say how many there are."""
    size = 16
    while size < 2 * len(tokens):
        size *= 2
    keys, numbers = np.full(size, -1, np.int64), np.empty(size, np.int64)
    distinct = 0
    for text in range(len(starts) - 1):
        for at in range(starts[text], starts[text + 1] - order):
            key = grams[at] << 32 | tokens[at + order]
            slot = (key * 0x2545F4914F6CDD1D >> 36) & (size - 1)
            while keys[slot] != key and keys[slot] != -1:
                slot = (slot + 1) & (size - 1)
            if keys[slot] == -1:
                keys[slot], numbers[slot] = key, distinct
                distinct += 1
            grams[at] = numbers[slot]
    return distinct


@njit(cache=True, nogil=True)
def _compare(grams: IntArray, distinct: int, starts: IntArray, order: int, sums: FloatArray) -> None:
    counts = np.zeros((distinct, 3), np.int64)
    most, own = np.zeros(distinct, np.int64), np.zeros(distinct, np.int64)
    for text in range(len(starts) - 1):
        mine = grams[starts[text] : max(starts[text], starts[text + 1] - order)]
        for gram in mine:
            counts[gram, min(text, 2)] += 1
            own[gram] += text >= 2
        for gram in mine:
            most[gram], own[gram] = max(most[gram], own[gram]), 0
    references = len(starts) - 3
    for gram in range(distinct):
        source, output, wanted = counts[gram, 0] * references, counts[gram, 1] * references, counts[gram, 2]
        if source:
            _add(sums[KEEP], min(source, output), min(source, wanted))
            _add(sums[DELETE], max(source - output, 0), max(source - wanted, 0))
        else:
            _add(sums[ADD], min(output, 1), min(wanted, 1))
        _add(sums[BLEU], counts[gram, 1], most[gram])


@njit(cache=True, nogil=True, inline="always")
def _add(sums: FloatArray, by_system: int, by_references: int) -> None:
    sums[CORRECT] += min(by_system, by_references)
    sums[BY_SYSTEM] += by_system
    sums[BY_REFERENCES] += by_references
