"""What trained rankers learn from, and the folds that keep a cluster's votes from its own scores."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engines.arrays import FloatArray, IntArray, offsets_of, places_in_runs
from engines.faq.ndcg import shared_by_ties, votes_differ
from engines.statistics import SEED, folds_of, means_by

FEWEST_CLUSTERS = 5
MOST_ROWS = 20_000
_MOST_PER_CLUSTER = 2000


@dataclass(frozen=True)
class Training:
    """`rows` are the documents to learn from, cluster by cluster; `labels` and `votes` are theirs."""

    rows: IntArray
    labels: IntArray
    votes: FloatArray
    names: Sequence[str]
    """Of all clusters, with or without votes."""

    @property
    def clusters(self) -> int:
        return len(np.unique(self.labels))

    def folds(self, count: int) -> IntArray:
        """A fold for every cluster, with those that are learned from spread evenly."""
        folds, taught = folds_of(self.names, count), np.unique(self.labels)
        folds[taught] = folds_of([self.names[label] for label in taught], count)
        return folds

    def cluster_mean(self, values: FloatArray) -> FloatArray:
        return means_by(self.labels, values)[self.labels]

    def relative_ranks(self) -> FloatArray:
        """From 0 for a cluster's fewest votes to 1 for its most; equal votes share a rank."""
        order = np.lexsort((self.votes, self.labels))
        ranks = np.empty(len(order))
        ranks[order] = shared_by_ties(places_in_runs(self.labels), self.votes[order], self.labels)
        return (ranks + 0.5) / np.bincount(self.labels)[self.labels]


def training_set(votes: FloatArray, labels: IntArray, names: Sequence[str]) -> Training:
    """The voted documents of clusters whose votes differ: all, or a seeded sample of whole clusters."""
    random = np.random.default_rng(SEED)
    rows = random.permutation(len(votes))
    rows = rows[~np.isnan(votes[rows])]
    rows = rows[np.argsort(labels[rows], kind="stable")]
    rows = rows[places_in_runs(labels[rows]) < _MOST_PER_CLUSTER]
    sizes = np.bincount(labels[rows], minlength=len(names))
    sizes *= votes_differ(votes[rows], labels[rows], len(names))
    order = random.permutation(len(names))
    sizes[order[offsets_of(sizes[order])[:-1] >= MOST_ROWS]] = 0
    rows = rows[sizes[labels[rows]] > 0]
    return Training(rows, labels[rows], votes[rows], names)
