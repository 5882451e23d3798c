"""Working through a matrix that is too large to hold: in blocks, keeping only its largest values."""

from collections.abc import Callable

import numpy as np
from numba import njit

from engines.arrays import FloatArray, IntArray, owners_of, slices

CELLS = 1 << 21


def rows_per_block(columns: int) -> int:
    return max(1, CELLS // columns)


def pooled(
    pool: np.ufunc, score: Callable[[IntArray], FloatArray], rows: IntArray, counts: IntArray, columns: int
) -> FloatArray:
    """`score(rows)` pooled by `np.add` or `np.maximum` over runs of `counts` rows, in blocks."""
    owners = owners_of(counts)
    result = np.full((len(counts), columns), 0 if pool is np.add else -np.inf, np.float32)
    for block in slices(len(rows), rows_per_block(columns)):
        scores = score(rows[block])
        present, starts = np.unique(owners[block], return_index=True)
        for owner, own in zip(present, np.split(scores, starts[1:]), strict=True):
            pool(result[owner], pool.reduce(own), out=result[owner])
    return result


class Leaders:
    """The `count` highest rows of each column, among the blocks of rows offered so far. Ties go to the first.

    `rows[column]` is in no order, and holds -1 where fewer rows scored above minus infinity.
    """

    def __init__(self, columns: int, count: int) -> None:
        self.scores = np.full((columns, count), -np.inf, np.float32)
        self.rows = np.full((columns, count), -1, np.int64)

    def offer(self, block: FloatArray, first_row: int) -> None:
        _offer_columns(block, first_row, self.scores, self.rows)


@njit(cache=True, nogil=True)
def highest_in_runs(values: FloatArray, offsets: IntArray, count: int) -> IntArray:
    """Where each run's `count` highest values are, highest first, then -1. Ties go to the first."""
    places = np.full((len(offsets) - 1, count), -1, np.int64)
    scores, heap = np.empty(count, np.float32), np.empty(count, np.int64)
    for run in range(len(places) if count else 0):
        scores[:], heap[:] = -np.inf, -1
        own, floor = values[offsets[run] : offsets[run + 1]], scores[0]
        for at in range(len(own)):
            if own[at] > floor:
                floor = _replace_lowest(scores, heap, own[at], offsets[run] + at)
        for rank in range(count - 1, -1, -1):
            places[run, rank] = heap[0]
            _replace_lowest(scores, heap, np.float32(np.inf), -1)
    return places


@njit(cache=True, nogil=True)
def _offer_columns(block: FloatArray, first_row: int, scores: FloatArray, rows: IntArray) -> None:
    floors = scores[:, 0].copy()
    for row in range(len(block)):
        own = block[row]
        for column in range(len(own)):
            if own[column] > floors[column]:
                floors[column] = _replace_lowest(scores[column], rows[column], own[column], first_row + row)


@njit(cache=True, nogil=True)
def _replace_lowest(scores: FloatArray, items: IntArray, score: float, item: int) -> float:
    """Swap a heap's root for a new item, and return the new lowest score. Of equals, the later is lower."""
    at = 0
    while 2 * at + 1 < len(scores):
        child, other = 2 * at + 1, 2 * at + 2
        if other < len(scores) and (scores[other], -items[other]) < (scores[child], -items[child]):
            child = other
        if (score, -item) <= (scores[child], -items[child]):
            break
        scores[at], items[at] = scores[child], items[child]
        at = child
    scores[at], items[at] = score, item
    return scores[0]
