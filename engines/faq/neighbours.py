"""Each vector's nearest neighbours: exact for a few thousand, and through an inverted file beyond."""

from math import isqrt

import numpy as np
from numba import njit

from engines.arrays import FloatArray, IntArray, slices
from engines.context import Progress
from engines.faq.vectors import Vectors, dense, membership, unit
from engines.statistics import SEED

EXACT_UP_TO = 6000
_PROBES = 8
_BLOCK_CELLS = 1 << 22


def nearest(
    vectors: Vectors, count: int, progress: Progress = lambda done, total: None
) -> tuple[IntArray, FloatArray]:
    """The `count` others with the highest dot product, best first, and the products. -1 fills a short row."""
    size = vectors.shape[0]
    found, products = np.full((size, count), -1, np.int64), np.full((size, count), -np.inf, np.float32)
    probes = np.zeros((size, 1), np.int64) if size <= EXACT_UP_TO else _nearest_cells(vectors)
    cells = int(probes.max(initial=0)) + 1
    homes, visits = membership(probes[:, 0], cells), membership(probes.ravel(), cells)
    for cell in range(cells):
        progress(cell, cells)
        members = homes.indices[homes.indptr[cell] : homes.indptr[cell + 1]].astype(np.int64)
        visitors = visits.indices[visits.indptr[cell] : visits.indptr[cell + 1]].astype(np.int64)
        visitors //= probes.shape[1]
        inside, step = vectors[members].T, max(1, _BLOCK_CELLS // max(1, len(members)))
        for block in slices(len(visitors), step):
            some = visitors[block]
            _keep_best(dense(vectors[some] @ inside), some, members, found, products)
    return found, products


def _nearest_cells(vectors: Vectors) -> IntArray:
    """The closest few of √n k-means centres for each vector, its own first."""
    size = vectors.shape[0]
    cells = isqrt(size)
    sample = vectors[np.random.default_rng(SEED).permutation(size)[: 40 * cells]]
    centres = dense(sample[:cells])
    for _ in range(5):
        centres = dense(unit(membership((sample @ centres.T).argmax(axis=1), cells) @ sample))
    found, products = np.zeros((size, _PROBES), np.int64), np.full((size, _PROBES), -np.inf, np.float32)
    columns, names = np.ascontiguousarray(centres.T), size + np.arange(cells)
    for block in slices(size, 8192):
        rows = np.arange(block.start, block.stop)
        _keep_best(vectors[rows] @ columns, rows, names, found, products)
    return found - size


@njit(cache=True, nogil=True)
def _keep_best(
    block: FloatArray, rows: IntArray, columns: IntArray, found: IntArray, best: FloatArray
) -> None:
    """Insert a block of products into each row's sorted list."""
    last = found.shape[1] - 1
    for at, row in enumerate(rows):
        for other, column in enumerate(columns):
            product = block[at, other]
            if product > best[row, last] and column != row:
                place = last
                while place > 0 and product > best[row, place - 1]:
                    best[row, place], found[row, place] = best[row, place - 1], found[row, place - 1]
                    place -= 1
                best[row, place], found[row, place] = product, column
