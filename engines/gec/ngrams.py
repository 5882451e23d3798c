"""GLEU and GREEN, from how often each n-gram is in the source, the hypothesis and the reference."""

import random
from collections.abc import Sequence

import numpy as np
from numba import njit

from engines.arrays import FloatArray, IntArray, crossed, numbered, offsets_of
from engines.gec.comparisons import Comparisons
from engines.gec.scores import Scores
from engines.gec.words import Sentence
from engines.statistics import f_score, ratio

ORDERS = 4
GREEN_BETA = 2.0
GLEU_DRAWS = 500
_SEED_STEP = 101
# True keeps and inserts, true deletes, then what is over- and under-deleted and -inserted.
_TK_TI, _TD, _OD, _OI, _UD, _UI = range(6)


def count_ngrams(comparisons: Comparisons) -> FloatArray:
    """By pair, kind of count, and n."""
    texts, indices = numbered(each for both in comparisons.corrections for each in both)
    numbers = indices.reshape(-1, 2)
    grams, offsets = _ngram_ids(texts)
    hypotheses, references = comparisons.pairs.T
    return _count(grams, offsets, np.column_stack([numbers[hypotheses], numbers[references, 1]]))


def green(counts: FloatArray, comparisons: Comparisons) -> Scores:
    """Each sentence takes its best reference, and a corpus sums those counts."""
    statistics = np.concatenate(
        [counts[:, a] + counts[:, b] for a, b in ((_TK_TI, _TD), (_OD, _OI), (_UD, _UI))], axis=1
    )
    by_reference = comparisons.by_reference(_green(statistics), absent=-1)
    best = by_reference.argmax(axis=1)
    sentences = np.where(comparisons.scored, by_reference.max(axis=1), np.nan)
    return Scores(sentences, comparisons.by_reference(statistics)[np.arange(len(best)), best], _green)


def gleu(counts: FloatArray, comparisons: Comparisons, system: IntArray) -> Scores:
    """A sentence averages over its references, and a corpus over seeded draws of one for each sentence."""
    lengths = np.array([len(each.target.words) for each in comparisons.corrections])[comparisons.pairs]
    kept, wrong = counts[:, _TK_TI] - counts[:, _UD], counts[:, _OI] + 2 * counts[:, _UD]
    # An empty text is one word long, as in gec-metrics; but it is no match for a one-word reference.
    statistics = np.concatenate([kept, kept + wrong, np.maximum(lengths, 1)], axis=1)
    each_pair = np.where((lengths == (0, 1)).all(axis=1), 0.0, _gleu(statistics))
    available = comparisons.present.sum(axis=1)
    sentences = ratio(comparisons.by_reference(each_pair).sum(axis=1), available, np.nan)
    expected = ratio(comparisons.by_reference(statistics).sum(axis=1), available[:, None])
    return Scores(sentences, expected, _gleu, systems=_drawn_gleu(statistics, comparisons, system))


def _green(statistics: FloatArray) -> FloatArray:
    right, wrong, missed = np.split(statistics, 3, axis=-1)
    precision, recall = (_geometric_mean(ratio(right, right + each, 1.0)) for each in (wrong, missed))
    return f_score(precision, recall, GREEN_BETA)


def _gleu(statistics: FloatArray) -> FloatArray:
    precisions = ratio(statistics[..., :ORDERS], statistics[..., ORDERS : 2 * ORDERS], 1.0)
    brevity = np.minimum(0, 1 - ratio(statistics[..., -1], statistics[..., -2]))
    return _geometric_mean(precisions, brevity)


def _geometric_mean(shares: FloatArray, log_factor: FloatArray | float = 0.0) -> FloatArray:
    """0 if any share is 0 or less."""
    logs = np.log(shares, out=np.full(shares.shape, -np.inf), where=shares > 0)
    return np.exp(log_factor + logs.sum(axis=-1) / ORDERS)


def _drawn_gleu(statistics: FloatArray, comparisons: Comparisons, system: IntArray) -> FloatArray:
    available = comparisons.present.sum(axis=1)
    pairs = np.take_along_axis(comparisons.pair, np.argsort(~comparisons.present, axis=1, kind="stable"), 1)
    longest, sizes = int(np.bincount(system).max()), np.unique(available[available > 1]).tolist()
    draws = np.zeros((pairs.shape[1] + 1, longest), np.int64)
    sums = np.zeros((GLEU_DRAWS if sizes else 1, system.max() + 1, statistics.shape[1]))
    for number, total in enumerate(sums):
        for size in sizes:
            draws[size] = python_draws(number * _SEED_STEP, size, longest)
        _add_drawn(total, statistics, pairs, available, system.astype(np.int64), draws)
    return _gleu(sums).mean(axis=0)


def python_draws(seed: int, size: int, count: int) -> IntArray:
    """What `count` calls of `random.randint(0, size - 1)` give: the top bits of each word, if they fit."""
    generator, drawn = random.Random(seed), np.empty(0, np.int64)
    while len(drawn) < count:
        top = np.frombuffer(generator.randbytes(4 * (2 * count + 64)), "<u4") >> (32 - size.bit_length())
        drawn = np.concatenate([drawn, top[top < size]])
    return drawn[:count]


def _ngram_ids(sentences: Sequence[Sentence]) -> tuple[IntArray, IntArray]:
    """For each n and each word, a number for the n-gram that starts there, and the sentences' offsets."""
    _, words = numbered(word for each in sentences for word in each.words)
    grams = [words]
    for n in range(1, ORDERS):
        grams.append(crossed(grams[-1], np.roll(words, -n)))
    return np.stack(grams), offsets_of(np.array([len(each.words) for each in sentences]))


@njit(cache=True, nogil=True)
def _count(grams: IntArray, offsets: IntArray, triples: IntArray) -> FloatArray:
    counts = np.zeros((len(triples), 6, ORDERS))
    seen = np.zeros((grams.shape[1], 3), np.int32)
    for pair, texts in enumerate(triples):
        for n in range(ORDERS):
            for side in range(3):
                for at in range(offsets[texts[side]], offsets[texts[side] + 1] - n):
                    seen[grams[n, at], side] += 1
            for side in range(3):
                for at in range(offsets[texts[side]], offsets[texts[side] + 1] - n):
                    gram = grams[n, at]
                    s, h, r = seen[gram, 0], seen[gram, 1], seen[gram, 2]
                    if s or h or r:
                        seen[gram, 0] = seen[gram, 1] = seen[gram, 2] = 0
                        counts[pair, _TK_TI, n] += min(h, r)
                        counts[pair, _TD, n] += max(0, s - max(h, r))
                        counts[pair, _OD, n] += max(0, min(s, r) - h)
                        counts[pair, _OI, n] += max(0, h - max(s, r))
                        counts[pair, _UD, n] += max(0, min(s, h) - r)
                        counts[pair, _UI, n] += max(0, r - max(s, h))
    return counts


@njit(cache=True, nogil=True)
def _add_drawn(
    totals: FloatArray,
    statistics: FloatArray,
    pairs: IntArray,
    available: IntArray,
    system: IntArray,
    draws: IntArray,
) -> None:
    """A system's i-th sentence, if it has k references, takes the one in `draws[k, i]`."""
    reached = np.zeros(len(totals), np.int64)
    for row, own in enumerate(system):
        if available[row]:
            pair = pairs[row, draws[available[row], reached[own]]]
            for column in range(totals.shape[1]):
                totals[own, column] += statistics[pair, column]
            reached[own] += 1
