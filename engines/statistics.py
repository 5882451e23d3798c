"""Means and ratios that allow for missing numbers, and seeded resampling: intervals and grouped folds."""

import hashlib
import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from engines.arrays import FloatArray, IntArray, slices

RESAMPLES = 1000
SEED = 0
_BLOCK_CELLS = 1 << 22
_MOST_UNITS = 4000


def resample_counts(count: int, seed: int = SEED) -> Iterator[FloatArray]:
    """How often each of `count` items is drawn: a row per resample, in blocks of bounded size."""
    random = np.random.default_rng(seed)
    for block in slices(RESAMPLES, max(1, _BLOCK_CELLS // max(count, 1))):
        rows = block.stop - block.start
        drawn = random.integers(max(count, 1), size=(rows, count)) + np.arange(rows)[:, None] * count
        yield np.bincount(drawn.ravel(), minlength=rows * count).reshape(rows, count).astype(np.float64)


def resampling_units(count: int, most: int = _MOST_UNITS) -> IntArray:
    """The unit that each of `count` items is resampled with: its own, up to `most` items.

    More are dealt at random into `most` units. Those are independent as the items are, so a sum varies just
    as much between resamples, and a million rows cost no more to resample than a few thousand.
    """
    return np.arange(count) if count <= most else np.random.default_rng(SEED).permutation(count) % most


def sums_by(labels: IntArray, values: FloatArray, count: int = 0) -> FloatArray:
    """The sum of `values` along the first axis for each label, from 0 to at least `count - 1`."""
    count = max(count, int(labels.max(initial=-1)) + 1)
    columns = values.reshape(len(values), math.prod(values.shape[1:])).T
    sums = [np.bincount(labels, column, count) for column in columns]
    return np.array(sums, np.float64).T.reshape(count, *values.shape[1:])


def means_by(labels: IntArray, values: FloatArray, count: int = 0) -> FloatArray:
    """Likewise the mean, leaving out NaN."""
    known = ~np.isnan(values)
    return ratio(
        sums_by(labels, np.where(known, values, 0.0), count), sums_by(labels, known * 1.0, count), np.nan
    )


def resampled_sums(statistics: FloatArray) -> FloatArray:
    """The sum over the first axis in each resample, so that a corpus score needs no rescoring."""
    if len(statistics) > _MOST_UNITS:
        statistics = sums_by(resampling_units(len(statistics)), statistics)
    return np.tensordot(_all_counts(len(statistics)), statistics, axes=1)


@lru_cache(maxsize=2)
def _all_counts(count: int) -> FloatArray:
    """Drawing costs more than summing, and one system after another asks for the same draws."""
    return np.concatenate(list(resample_counts(count)))


def percentile_interval(resampled: FloatArray) -> tuple[FloatArray, FloatArray]:
    """The central 95% along the first axis, leaving out resamples that are NaN."""
    defined = ~np.isnan(resampled)
    if defined.all():
        low, high = np.percentile(resampled, (2.5, 97.5), axis=0)
        return low, high
    # nanpercentile takes the columns one at a time in Python.
    ordered, last = np.sort(resampled, axis=0), np.maximum(defined.sum(axis=0) - 1, 0)
    places = np.multiply.outer((0.025, 0.975), last)
    below, above = (np.take_along_axis(ordered, side(places).astype(int), 0) for side in (np.floor, np.ceil))
    low, high = below + (above - below) * (places % 1)
    return low, high


def corpus_interval(
    statistics: FloatArray, score: Callable[[FloatArray], FloatArray]
) -> tuple[FloatArray, FloatArray]:
    """The interval of `score`, a function of summed statistics that works along the last axes."""
    return percentile_interval(score(resampled_sums(statistics)))


def mean_interval(
    values: FloatArray, clusters: IntArray | None = None
) -> tuple[FloatArray, FloatArray, FloatArray]:
    """The mean along the first axis, and its interval. NaN is left out, and a cluster is drawn whole."""
    statistics = mean_statistics(values)
    if clusters is not None:
        distinct, labels = np.unique(clusters, return_inverse=True)
        statistics = statistics if len(distinct) == len(values) else sums_by(labels, statistics)
    return mean_of(statistics.sum(axis=0)), *corpus_interval(statistics, mean_of)


def mean_statistics(values: FloatArray) -> FloatArray:
    """Each value and 1 along a new last axis, or two zeros for NaN, to be summed for `mean_of`."""
    known = ~np.isnan(values)
    return np.stack([np.where(known, values, 0.0), known], axis=-1)


def mean_of(sums: FloatArray) -> FloatArray:
    return ratio(sums[..., 0], sums[..., 1], np.nan)


def known_mean(values: FloatArray, axis: int = 0) -> FloatArray:
    """`np.nanmean`, without its warning where every value is NaN."""
    return mean_of(mean_statistics(values).sum(axis=axis))


def standardise(values: FloatArray, axis: int = 0) -> FloatArray:
    """In standard deviations from the mean along `axis`, and 0 where all are equal."""
    if not values.size:
        return values
    varies = np.ptp(values, axis, keepdims=True) > 0
    return (values - values.mean(axis, keepdims=True)) / np.where(
        varies, values.std(axis, keepdims=True), np.inf
    )


def ratio(above: FloatArray | IntArray, below: FloatArray | IntArray, otherwise: float = 0.0) -> FloatArray:
    """`above / below`, and `otherwise` where `below` is 0."""
    shape = np.broadcast_shapes(np.shape(above), np.shape(below))
    return np.divide(above, below, out=np.full(shape, otherwise, float), where=below != 0)


def f_score(precision: FloatArray, recall: FloatArray, beta: float = 1.0) -> FloatArray:
    return ratio((1 + beta**2) * precision * recall, beta**2 * precision + recall)


def folds_of(names: Sequence[str], folds: int = 5, seed: int = SEED) -> IntArray:
    """A fold for each of the distinct `names`: even in size, and the same in whatever order they come."""
    shuffled = np.argsort([hashlib.sha256(f"{seed}:{name}".encode()).hexdigest() for name in names])
    return np.argsort(shuffled) % folds
