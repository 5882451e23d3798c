"""The `typical` ranker: how well a document covers what the rest of its cluster has in common.

A document is first cut where it leaves the subject, by sentences and then by words. What is cut or repeated
earns nothing and costs a little, so padding cannot pay.
"""

from typing import NamedTuple

import numpy as np

from engines.arrays import BoolArray, FloatArray, IntArray, offsets_of, owners_of
from engines.faq.icdf import Weights, smooth_idf
from engines.faq.space import Space
from engines.faq.vectors import Vectors, membership, paired_dots, squared_lengths
from engines.statistics import ratio, sums_by
from engines.text.counts import count_matrix
from engines.text.tokens import TokenIds, is_content

# A stretch is off the subject below this share of what the cluster's other documents average.
_SENTENCE_BAR, _WORD_BAR = 0.3, 0.1
_FLOOR = 0.01


class Typicality(NamedTuple):
    """All on 0-1."""

    score: FloatArray
    coverage: FloatArray
    """The share of an average document's words, by IDF, that this one has too."""
    closeness: FloatArray
    """The cosine to the rest of the cluster."""
    focus: FloatArray
    """The share of its words in sentences that are on the subject and not repeats."""


def typicality(space: Space, labels: IntArray) -> Typicality:
    """coverage x closeness x √focus / words^0.1. A document that is alone in its cluster scores 1."""
    documents, sentences = space.documents, space.sentences
    everyone, sizes = np.arange(len(labels)), sentences.ends - sentences.starts
    cosines = cosine_to_rest(space.sentence_vectors, sentences.document, space.pooled(sizes > 0), labels)
    lengths = np.bincount(sentences.document, sizes, len(labels))
    means = ratio(sums_by(sentences.document, cosines * sizes, len(labels)), lengths)
    usual = ratio(_of_the_rest(means, labels), _of_the_rest(np.ones(len(labels)), labels))
    kept = _up_to_peak((cosines - _SENTENCE_BAR * usual[sentences.document]) * sizes, sentences.document)

    vectors = space.pooled(kept)
    closeness = np.clip(cosine_to_rest(vectors, everyone, vectors, labels), _FLOOR, 1)
    counted = np.append(kept, False)[sentences.of_tokens(documents.words)]
    coverage, words = _coverage(documents.words, counted, labels), np.diff(documents.words.offsets)
    focus = ratio(np.diff(offsets_of(counted)[documents.words.offsets]), words)
    score = (_FLOOR + (1 - _FLOOR) * coverage) * closeness * np.sqrt(focus) / np.maximum(words, 1) ** 0.1
    alone = np.bincount(labels)[labels] == 1
    parts = (
        np.where(words > 0, np.where(alone, 1.0, each), 0.0) for each in (score, coverage, closeness, focus)
    )
    return Typicality(*parts)


def _coverage(tokens: TokenIds, counted: BoolArray, labels: IntArray) -> FloatArray:
    size, width = len(labels), len(tokens.vocabulary)
    owners = owners_of(np.diff(tokens.offsets))
    at = np.flatnonzero(counted)
    at = at[np.sort(np.unique(owners[at] * width + tokens.ids[at], return_index=True)[1])]
    owners, words = owners[at], tokens.ids[at]
    distinct = np.bincount(owners, minlength=size)
    weights = Weights(count_matrix(words, offsets_of(distinct), width), labels)

    clusters = labels[owners]
    members, cdf, df = weights.sizes[clusters], weights.cdf_at(clusters, words), weights.df[words]
    inside, outside = ratio(cdf - 1, members - 1), (df - cdf + 0.5) / (size - members + 10)
    contentful = np.array([is_content(word) for word in tokens.segments.words], bool)[tokens.segments.ids[at]]
    evidence = contentful * inside * np.log(np.maximum(inside / outside, 1))
    usual = ratio(_of_the_rest(np.bincount(owners, evidence, size), labels), _of_the_rest(distinct, labels))
    on_subject = _up_to_peak(evidence - _WORD_BAR * usual[owners], owners)

    rarity = smooth_idf(size, df)
    average = np.bincount(clusters, rarity, len(weights.sizes)) / np.maximum(weights.sizes, 1)
    return ratio(np.bincount(owners, inside * rarity * on_subject, size), average[labels])


def cosine_to_rest(parts: Vectors, owners: IntArray, documents: Vectors, labels: IntArray) -> FloatArray:
    """Between each part of a document and the sum of the other documents in its cluster."""
    sums, everyone = membership(labels, int(labels.max()) + 1) @ documents, np.arange(len(labels))
    rest = squared_lengths(sums)[labels] + squared_lengths(documents)
    rest -= 2 * paired_dots(documents, everyone, sums, labels)
    each = np.arange(len(owners))
    dots = paired_dots(parts, each, sums, labels[owners]) - paired_dots(parts, each, documents, owners)
    return ratio(dots, np.sqrt(np.where(rest > 1e-4, rest, 0))[owners])


def _of_the_rest(values: FloatArray | IntArray, labels: IntArray) -> FloatArray:
    return sums_by(labels, values * 1.0)[labels] - values


def _up_to_peak(gains: FloatArray, owners: IntArray) -> BoolArray:
    """Whether each item lies at or before the last peak of its document's running total."""
    if not len(gains):
        return np.zeros(0, bool)
    # In whole numbers, so that a total does not depend on the documents before it.
    running = np.cumsum(np.rint(gains * 1e6).astype(np.int64))
    starts = np.flatnonzero(np.diff(owners, prepend=-1))
    lengths, places = np.diff(starts, append=len(gains)), np.arange(len(gains))
    at_peak = running == np.repeat(np.maximum.reduceat(running, starts), lengths)
    return places <= np.repeat(np.maximum.reduceat(places * at_peak, starts), lengths)
