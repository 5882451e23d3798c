"""How well each metric agrees with a rating, at each level, and whether one really beats another."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, partial

import numpy as np

from engines.arrays import FloatArray, IntArray, crossed
from engines.cores import on_cores
from engines.correlation import FEWEST_PAIRS, correlate, correlate_within, pearson_of, pearson_statistics
from engines.significance import permutation_test, williams_test
from engines.statistics import (
    SEED,
    corpus_interval,
    mean_of,
    mean_statistics,
    means_by,
    percentile_interval,
    resample_counts,
    resampling_units,
    sums_by,
)
from engines.summary.design import Design
from engines.summary.memory import remembered
from resources.translation import tr

_MOST_UNITS = 2000
_MOST_CELLS = 20_000


class Level(StrEnum):
    ITEM = "item"
    DOCUMENT = "document"
    SYSTEM = "system"
    GROUP = "group"
    GROUP_SYSTEM = "group_system"


LEVEL_NAMES = {
    Level.ITEM: tr("Each summary"),
    Level.DOCUMENT: tr("Within a document"),
    Level.SYSTEM: tr("System means"),
    Level.GROUP: tr("Each dialog"),
    Level.GROUP_SYSTEM: tr("System means over dialogs"),
}


@dataclass(frozen=True)
class Agreement:
    """Every array has the metrics along its first axis, but `statistics`, which has the resampled units.

    `coefficients` holds a `Correlation`'s fields. `score` turns summed statistics into Pearson's r, and the
    interval and the tests are for that. `points` are what was correlated, the rating last.
    """

    metrics: list[str]
    coefficients: FloatArray
    statistics: FloatArray
    score: Callable[[FloatArray], FloatArray]
    interval: tuple[FloatArray, FloatArray]
    points: list[FloatArray]

    @property
    def pearson(self) -> FloatArray:
        return self.coefficients[:, 0]

    @cached_property
    def ranking(self) -> list[int]:
        """The metrics that have a correlation, best first."""
        return [
            at for at in np.argsort(-self.pearson, kind="stable").tolist() if not np.isnan(self.pearson[at])
        ]

    @cached_property
    def against_best(self) -> tuple[FloatArray, FloatArray]:
        """Every metric's p-values by Williams's test and by permutation."""
        best = self.ranking[0]
        return self._williams(best), permutation_test(self.statistics[:, [best]], self.statistics, self.score)

    def _williams(self, best: int) -> FloatArray:
        """A mean of correlations has no points, and no such test."""
        found = np.full((4, len(self.metrics)), np.nan)
        for at, other in enumerate(self.points[:-1]):
            three = np.stack([self.points[best], other, self.points[-1]])
            three = three[:, ~np.isnan(three).any(axis=0)]
            if three.shape[1] > FEWEST_PAIRS and np.ptp(three, axis=1).all():
                found[:, at] = *np.corrcoef(three)[(0, 1, 0), (2, 2, 1)], three.shape[1]
        return williams_test(*found)


@remembered
def agreements(
    scores: Mapping[str, FloatArray], rating: FloatArray, design: Design
) -> dict[Level, Agreement]:
    """At each level that has enough ratings. A dialog's score and rating are the means over its rows."""
    names, rated = list(scores), ~np.isnan(rating)
    columns = [each[rated] for each in (*scores.values(), rating)]
    documents, systems, clusters = (
        _dense(each[rated]) for each in (design.documents, design.systems, design.clusters)
    )
    found = {
        Level.ITEM: _between_items(names, columns, clusters),
        Level.DOCUMENT: _within_documents(names, columns, documents, clusters),
        Level.SYSTEM: _between_systems(names, columns, systems, clusters),
    }
    if design.grouped:
        dialogs = crossed(design.clusters, design.systems)
        kept = np.unique(dialogs[rated])
        columns = [means_by(dialogs, each)[kept] for each in (*scores.values(), rating)]
        first = np.unique(dialogs, return_index=True)[1][kept]
        systems, clusters = _dense(design.systems[first]), _dense(design.clusters[first])
        found[Level.GROUP] = _between_items(names, columns, clusters)
        found[Level.GROUP_SYSTEM] = _between_systems(names, columns, systems, clusters)
    return {level: each for level, each in found.items() if each and each.ranking}


def _between_items(names: list[str], columns: list[FloatArray], clusters: IntArray) -> Agreement | None:
    if len(clusters) < FEWEST_PAIRS:
        return None
    # With too few documents to resample, the rows stand in for them.
    units = _units(clusters if clusters.max() >= FEWEST_PAIRS - 1 else np.arange(len(clusters)), _MOST_UNITS)
    *metrics, rating = columns
    statistics = np.stack([pearson_statistics(each, rating, units, units.max() + 1) for each in metrics], 1)
    coefficients = np.array(list(on_cores(partial(correlate, y=rating), metrics)))
    return Agreement(
        names, coefficients, statistics, pearson_of, corpus_interval(statistics, pearson_of), columns
    )


def _within_documents(
    names: list[str], columns: list[FloatArray], documents: IntArray, clusters: IntArray
) -> Agreement | None:
    """The mean of each document's own correlation, over the documents where it is defined."""
    compared = np.bincount(documents)[documents] >= FEWEST_PAIRS
    if not compared.any():
        return None
    _, first, documents = np.unique(documents[compared], return_index=True, return_inverse=True)
    units = _units(_dense(clusters[compared][first]), _MOST_UNITS)
    *metrics, rating = (each[compared] for each in columns)
    within = on_cores(partial(correlate_within, y=rating, groups=documents, count=len(first)), metrics)
    sums = np.stack([sums_by(units, mean_statistics(each[:, :3])) for each in within], axis=1)
    totals, statistics = sums.sum(axis=0), sums[:, :, 0]
    coefficients = np.column_stack([mean_of(totals), totals[:, 0, 1]])
    unknown = np.full(len(names), np.nan)
    interval = corpus_interval(statistics, mean_of) if len(statistics) > 1 else (unknown, unknown)
    return Agreement(names, coefficients, statistics, mean_of, interval, [])


def _between_systems(
    names: list[str], columns: list[FloatArray], systems: IntArray, clusters: IntArray
) -> Agreement | None:
    """The interval resamples both the systems and the documents, as either could have been others."""
    count = int(systems.max(initial=-1)) + 1
    if count < FEWEST_PAIRS:
        return None
    units = _units(clusters, min(_MOST_UNITS, _MOST_CELLS // count))
    drawn_units = np.concatenate(list(resample_counts(units.max() + 1)))
    drawn_systems = np.concatenate(list(resample_counts(count, seed=SEED + 1)))
    points, resampled = [], []
    for column in columns:
        cells = sums_by(units * count + systems, mean_statistics(column), (units.max() + 1) * count)
        cells = cells.reshape(-1, count, 2)
        points.append(mean_of(cells.sum(axis=0)))
        resampled.append(mean_of(np.tensordot(drawn_units, cells, axes=1)))
    intervals = [
        percentile_interval(_weighted_pearson(each, resampled[-1], drawn_systems)) for each in resampled[:-1]
    ]
    *metrics, rating = (each.round(12) for each in points)
    statistics = np.stack([pearson_statistics(each, rating, np.arange(count), count) for each in metrics], 1)
    low, high = np.array(intervals).T
    coefficients = np.array([correlate(each, rating) for each in metrics])
    return Agreement(names, coefficients, statistics, pearson_of, (low, high), points)


def _weighted_pearson(x: FloatArray, y: FloatArray, weights: FloatArray) -> FloatArray:
    weights = weights * ~(np.isnan(x) | np.isnan(y))
    x, y = np.where(weights, x, 0.0), np.where(weights, y, 0.0)
    sums = [np.einsum("rs,rs->r", weights, terms) for terms in (x, y, x * x, y * y, x * y)]
    return pearson_of(np.stack([weights.sum(axis=1), *sums], axis=-1))


def _units(clusters: IntArray, most: int) -> IntArray:
    return resampling_units(int(clusters.max()) + 1, most)[clusters]


def _dense(labels: IntArray) -> IntArray:
    return np.unique(labels, return_inverse=True)[1]
