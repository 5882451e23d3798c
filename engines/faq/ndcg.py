"""Adjusted NDCG: where a ranking lies between the worst order of a cluster's votes (0) and the best (1)."""

import numpy as np

from engines.arrays import BoolArray, FloatArray, IntArray, places_in_runs
from engines.statistics import ratio, sums_by


def adjusted_ndcg(scores: FloatArray, votes: FloatArray, labels: IntArray, clusters: int) -> FloatArray:
    """(DCG - worst) / (ideal - worst) for each cluster, over its rows that have votes.

    Tied scores share their mean gain, and a missing score is last. NaN where the votes are all equal.
    """
    voted = ~np.isnan(votes)
    scores, votes, labels = np.nan_to_num(scores[voted], nan=-np.inf), votes[voted], labels[voted]
    actual, ideal, worst = (_dcg(order, votes, labels, clusters) for order in (scores, votes, -votes))
    return np.where(votes_differ(votes, labels, clusters), ratio(actual - worst, ideal - worst), np.nan)


def votes_differ(votes: FloatArray, labels: IntArray, clusters: int) -> BoolArray:
    """Whether each cluster has an order to learn from or to judge by."""
    low, high = np.full(clusters, np.inf), np.full(clusters, -np.inf)
    np.fmin.at(low, labels, votes)
    np.fmax.at(high, labels, votes)
    return high > low


def shared_by_ties(values: FloatArray | IntArray, scores: FloatArray, labels: IntArray) -> FloatArray:
    """Each value as the mean over its cluster's rows of equal score. Rows are sorted by cluster and score."""
    opens = np.ones(len(scores), bool)
    opens[1:] = (scores[1:] != scores[:-1]) | (labels[1:] != labels[:-1])
    ties = np.cumsum(opens) - 1
    return (np.bincount(ties, values) / np.bincount(ties))[ties]


def _dcg(scores: FloatArray, gains: FloatArray, labels: IntArray, clusters: int) -> FloatArray:
    order = np.lexsort((-scores, labels))
    labels = labels[order]
    shared = shared_by_ties(gains[order], scores[order], labels)
    return sums_by(labels, shared / np.log2(places_in_runs(labels) + 2), clusters)
