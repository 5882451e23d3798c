"""Means with their intervals, for systems and buckets alike."""

from collections.abc import Mapping

import numpy as np

from engines.arrays import FloatArray, IntArray, slices
from engines.statistics import mean_interval
from engines.summary.memory import remembered

_CELLS_PER_BLOCK = 1 << 23


@remembered
def interval_by(columns: Mapping[str, FloatArray], labels: IntArray, clusters: IntArray) -> FloatArray:
    """Indexed by column, then mean, low and high, then label. A single document gives no interval."""
    found = np.full((len(columns), 3, labels.max() + 1), np.nan)
    known = ~np.logical_and.reduce([np.isnan(each) for each in columns.values()])
    for label in np.unique(labels[known]):
        own = np.flatnonzero((labels == label) & known)
        parts = 3 if np.ptp(clusters[own]) else 1
        for some in slices(len(columns), max(1, _CELLS_PER_BLOCK // len(own))):
            values = np.stack([each[own] for each in list(columns.values())[some]]).T
            found[some, :parts, label] = np.column_stack(mean_interval(values, clusters[own])[:parts])
    return found
