"""The `learned` ranker: ridge regression on metrics, wording and embeddings, with an effect per cluster.

Most of a cluster's popularity is put down to the cluster itself, so the weights mainly explain the
differences within clusters, which are what a ranking needs.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from engines.arrays import FloatArray, IntArray, slices
from engines.context import Progress
from engines.faq.documents import Documents
from engines.faq.icdf import Weights, smooth_idf, tfidf_rows
from engines.faq.neighbours import nearest
from engines.faq.ngrams import character_ngrams, word_ngrams
from engines.faq.training import Training
from engines.faq.typical import cosine_to_rest
from engines.faq.vectors import Vectors, membership, paired_dots
from engines.sparse_rows import document_frequencies
from engines.statistics import ratio
from engines.text.counts import word_counts
from engines.text.language import Language

FOLDS = 20
_NOISE, _CLUSTER_EFFECT, _METRICS_WEIGHT = 8.0, 3.0, 0.4
_ITERATIONS = 20
REDUNDANT_METRICS = ("ari", "flesch", "flesch_kincaid", "smog", "lix", "entropy", "words", "sentences")
"""These repeat other metrics, and would only outvote them."""


class Learned(NamedTuple):
    """A score on 0-1, and what each kind of evidence added to its logit."""

    score: FloatArray
    form: FloatArray
    wording: FloatArray
    meaning: FloatArray


def learned_scores(
    documents: Documents,
    metrics: FloatArray,
    embeddings: FloatArray | None,
    training: Training,
    labels: IntArray,
    progress: Progress,
) -> Learned:
    """Every document is scored by the model that saw no votes of its cluster."""
    folds = training.folds(FOLDS)
    form = np.column_stack([metrics * (_METRICS_WEIGHT / metrics.shape[1]) ** 0.5, np.ones(len(metrics))])
    meaning = np.zeros((len(labels), 1)) if embeddings is None else embeddings
    form, meaning = form.astype(np.float32), meaning.astype(np.float32, copy=False)
    wording, wording_of = _wording(documents, training.rows)
    blocks = form[training.rows], wording, meaning[training.rows]
    duals = _solve(blocks, training, folds[training.labels], progress)
    weights = [np.ascontiguousarray((block.T @ duals).T) for block in blocks]

    parts = np.zeros((3, len(labels)))
    for some in slices(len(labels), 5000):
        rows = np.arange(some.start, some.stop)
        inputs = form[rows], wording_of(rows), meaning[rows]
        for part, block, weight in zip(parts, inputs, weights, strict=True):
            part[rows] = paired_dots(block, np.arange(len(rows)), weight, folds[labels[rows]])
    return Learned(1 / (1 + np.exp(-parts.sum(axis=0))), *parts)


def vocabulary_metrics(documents: Documents, weights: Weights) -> dict[str, FloatArray]:
    """How everyday, how misspelt and how specialised a document's words are."""
    from wordfreq import get_frequency_dict

    frequencies = get_frequency_dict("ja" if documents.language is Language.JAPANESE else "en")
    content = word_counts(documents.content)
    known = np.array([frequencies.get(word.lower(), 0.0) for word in documents.content.spellings])
    zipf, used, words = 9 + np.log10(np.maximum(known, 1e-9)), content.sum(axis=1), weights.counts.sum(axis=1)
    return {
        "word_frequency": ratio(content @ zipf, used, np.nan),
        "unknown_words": ratio(content @ (zipf < 1.5), words),
        "content_words": ratio(used, words),
        "mean_idf": ratio(weights.counts @ smooth_idf(len(documents), weights.df), words, np.nan),
    }


def meaning_metrics(embeddings: FloatArray, labels: IntArray) -> dict[str, FloatArray]:
    """How near a document is to its cluster, to its neighbours anywhere, and to the corpus as a whole."""
    cosines = nearest(embeddings, 10)[1]
    return {
        "to_cluster": cosine_to_rest(embeddings, np.arange(len(labels)), embeddings, labels),
        "to_neighbours": np.maximum(cosines, 0).mean(axis=1),
        "to_corpus": embeddings @ embeddings.mean(axis=0),
    }


def _wording(documents: Documents, taught: IntArray) -> tuple[Vectors, Callable[[IntArray], Vectors]]:
    """TF-IDF rows of the n-grams that two training documents share, and the same for any documents."""

    def counts_of(rows: IntArray) -> list[sparse.csr_array]:
        return [character_ngrams([documents.texts[row] for row in rows]), word_ngrams(documents.words, rows)]

    def weighted(counts: list[sparse.csr_array]) -> sparse.csr_array:
        kinds = zip(counts, frequencies, strict=True)
        rows = [tfidf_rows(each[:, df > 1], smooth_idf(len(taught), df[df > 1])) for each, df in kinds]
        return sparse.hstack(rows, format="csr")

    own = counts_of(taught)
    frequencies = [document_frequencies(each) for each in own]
    return weighted(own), lambda rows: weighted(counts_of(rows))


def _targets(training: Training) -> FloatArray:
    """Votes in standard deviations of their cluster, plus their logarithm, which is fair across clusters."""
    centred = training.votes - training.cluster_mean(training.votes)
    logarithm = np.sign(training.votes) * np.log1p(np.abs(training.votes))
    return centred / np.sqrt(training.cluster_mean(centred**2)) + 1.5 * logarithm


def _solve(
    blocks: tuple[Vectors, ...], training: Training, folds: IntArray, progress: Progress
) -> FloatArray:
    """Every fold's dual weights at once, by conjugate gradients. A fold's own rows stay exactly zero."""
    clusters = membership(training.labels, len(training.names))
    sizes = np.bincount(training.labels)[training.labels, None].astype(np.float32)
    # A large cluster's rows count for less each, since every cluster counts the same in the evaluation.
    noise = _NOISE * (sizes / 4) ** 0.25
    outside = folds[:, None] != np.arange(FOLDS)

    def cluster_sums(values: FloatArray) -> FloatArray:
        return (clusters @ values)[training.labels]

    def covariance(values: FloatArray) -> FloatArray:
        shared = sum(block @ (block.T @ values) for block in blocks)
        return outside * (shared + _CLUSTER_EFFECT * cluster_sums(values) + noise * values)

    def precondition(values: FloatArray) -> FloatArray:
        return (values - cluster_sums(values) / (sizes + noise / _CLUSTER_EFFECT)) / noise

    residual = outside * _targets(training)[:, None].astype(np.float32)
    duals, direction, previous = np.zeros_like(residual), np.zeros_like(residual), np.ones(FOLDS)
    for iteration in range(_ITERATIONS):
        progress(iteration, _ITERATIONS)
        guess = precondition(residual)
        size = (residual * guess).sum(axis=0)
        direction = guess + ratio(size, previous).astype(np.float32) * direction
        image = covariance(direction)
        step = ratio(size, (direction * image).sum(axis=0)).astype(np.float32)
        duals, residual, previous = duals + step * direction, residual - step * image, size
    return duals
