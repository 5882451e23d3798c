"""Arithmetic on the rows of a sparse matrix, such as texts by words."""

from typing import TYPE_CHECKING

import numpy as np

from engines.arrays import FloatArray, IntArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def entry_rows(matrix: "csr_array") -> IntArray:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def document_frequencies(counts: "csr_array") -> IntArray:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def with_values(matrix: "csr_array", values: FloatArray) -> "csr_array":
    """The same entries with other values. The two matrices share their indices."""
    return type(matrix)((values, matrix.indices, matrix.indptr), matrix.shape)


def divided(matrix: "csr_array", by_row: FloatArray) -> "csr_array":
    return with_values(matrix, matrix.data / np.repeat(by_row, np.diff(matrix.indptr)))


def unit_rows(matrix: "csr_array") -> "csr_array":
    """A row without entries stays empty."""
    return divided(matrix, np.sqrt(with_values(matrix, matrix.data**2).sum(axis=1)))
