"""The paper's word weights: IDF, ICDF and their product TI2."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from engines.arrays import FloatArray, IntArray
from engines.faq.vectors import membership, unit
from engines.sparse_rows import document_frequencies, entry_rows, with_values

_BLOCK_ENTRIES = 1 << 20


def idf(documents: int, df: IntArray) -> FloatArray:
    """ln(N / df)"""
    return np.log(documents / np.maximum(df, 1))


def smooth_idf(documents: int, df: IntArray) -> FloatArray:
    """ln(1 + N / df), under which a word that every document uses still counts."""
    return np.log1p(documents / np.maximum(df, 1))


def icdf(size: IntArray | int, cdf: IntArray) -> FloatArray:
    """ln((n + 1) / (n + 1 - cdf)): the inverse frequency of the cluster's documents without the word."""
    return np.log((size + 1) / (size + 1 - cdf))


def tfidf_rows(counts: sparse.csr_array, weights: FloatArray) -> sparse.csr_array:
    """Unit rows of (1 + ln tf) x weight."""
    values = ((1 + np.log(counts.data)) * weights[counts.indices]).astype(np.float32)
    return unit(with_values(counts, values))


def tfidf_vectors(counts: sparse.csr_array) -> sparse.csr_array:
    return tfidf_rows(counts, smooth_idf(counts.shape[0], document_frequencies(counts)))


@dataclass(frozen=True)
class Weights:
    """Word weights of documents, given as word counts, in clusters numbered from 0."""

    counts: sparse.csr_array
    labels: IntArray

    @cached_property
    def sizes(self) -> IntArray:
        return np.bincount(self.labels)

    @cached_property
    def df(self) -> IntArray:
        return document_frequencies(self.counts)

    @cached_property
    def cdf(self) -> sparse.csr_array:
        """How many documents of each cluster use each word."""
        cdf = membership(self.labels, len(self.sizes)) @ self.counts.sign()
        cdf.sort_indices()
        return cdf

    def cdf_at(self, clusters: IntArray, words: IntArray) -> IntArray:
        return self.cdf[clusters, words].astype(np.int32) if len(words) else np.zeros(0, np.int32)

    def cumulative_tfidf(self) -> FloatArray:
        return self.counts @ idf(len(self.labels), self.df)

    def ti2(self, documents: IntArray) -> sparse.csr_array:
        """tf x IDF x ICDF for each word of these documents."""
        counts = self.counts[documents]
        clusters, words = self.labels[documents][entry_rows(counts)], counts.indices
        within = icdf(self.sizes[clusters], self.cdf_at(clusters, words))
        values = counts.data * idf(len(self.labels), self.df[words]) * within
        return with_values(counts, values)

    def cti2(self) -> FloatArray:
        blocks = np.array_split(np.arange(len(self.labels)), 1 + self.counts.nnz // _BLOCK_ENTRIES)
        return np.concatenate([self.ti2(block).sum(axis=1) for block in blocks])
