"""Arithmetic that is the same for dense embeddings and sparse TF-IDF rows."""

from typing import TypeAlias

import numpy as np
from scipy import sparse

from engines.arrays import BoolArray, FloatArray, IntArray, slices
from engines.sparse_rows import entry_rows
from engines.statistics import ratio

Vectors: TypeAlias = "FloatArray | sparse.csr_array"
_BLOCK = 8192


def membership(labels: IntArray, count: int, weights: FloatArray | None = None) -> sparse.csr_array:
    """A row per group with ones, or `weights`, at its members: a product sums by group. -1 is in none."""
    members = np.flatnonzero(labels >= 0).astype(np.int32)
    values = np.ones(len(members), np.float32) if weights is None else weights[members].astype(np.float32)
    return sparse.csr_array((values, (labels[members].astype(np.int32), members)), (count, len(labels)))


def dense(vectors: Vectors) -> FloatArray:
    return vectors if isinstance(vectors, np.ndarray) else vectors.toarray()


def scaled(vectors: Vectors, factors: FloatArray) -> Vectors:
    return sparse.diags_array(factors.astype(np.float32), format="csr") @ vectors


def unit(vectors: Vectors) -> Vectors:
    """Zero vectors stay zero. Dividing, as `unit_rows` does, rounds otherwise and reorders near ties."""
    return scaled(vectors, ratio(np.ones(1), np.sqrt(_row_dots(vectors, vectors))))


def paired_dots(left: Vectors, at_left: IntArray, right: Vectors, at_right: IntArray) -> FloatArray:
    """`left[at_left[i]] . right[at_right[i]]` for each i. If sparse, `left` has the shorter rows."""
    dots = np.zeros(len(at_left))
    if not isinstance(right, np.ndarray):
        right.sort_indices()
    for block in slices(len(dots), _BLOCK):
        some = left[at_left[block]]
        if isinstance(some, np.ndarray):
            dots[block] = _row_dots(some, right[at_right[block]])
        elif some.nnz:
            pairs = entry_rows(some)
            products = some.data * right[at_right[block][pairs], some.indices]
            dots[block] = np.bincount(pairs, products, some.shape[0])
    return dots


def squared_lengths(vectors: Vectors) -> FloatArray:
    return _row_dots(vectors, vectors).astype(np.float64)


def cosines_without_self(dots: FloatArray, squared: FloatArray, is_member: BoolArray) -> FloatArray:
    """Between unit vectors and sums of them, given the sums' `squared` lengths. A member is taken out."""
    rest = squared + is_member * (1 - 2 * dots)
    return ratio(dots - is_member, np.sqrt(np.where(rest > 1e-4, rest, 0)))


def _row_dots(left: Vectors, right: Vectors) -> FloatArray:
    return np.einsum("ij,ij->i", left, right) if isinstance(left, np.ndarray) else (left * right).sum(axis=1)
