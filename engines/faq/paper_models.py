"""The paper's trained rankers: two regressions on metrics, and a network on the bag of words."""

import warnings
from collections.abc import Iterator
from enum import Enum
from typing import Any

import numpy as np

from engines.arrays import BoolArray, FloatArray, IntArray
from engines.context import Progress
from engines.faq.icdf import Weights
from engines.faq.training import Training
from engines.statistics import SEED

FOLDS = 5
# The paper's 3% of the vocabulary would be a handful of words on a small corpus.
_KEPT_SHARE, _SMALL_SHARE, _SMALL_VOCABULARY = 0.03, 0.3, 2000


class Words(Enum):
    ALL = "all"
    FILTERED = "filtered"
    RANDOM = "random"


def linear_scores(
    metrics: FloatArray, training: Training, labels: IntArray, progress: Progress
) -> FloatArray:
    """Least squares on the rank of a document's votes within its cluster."""
    inputs = np.column_stack([metrics, np.ones(len(metrics))])
    scores, ranks = np.zeros(len(labels)), training.relative_ranks()
    for taught, scored in _splits(training, labels, progress):
        # Several indices are sums of the same few counts, so weak directions are dropped.
        scores[scored] = (
            inputs[scored] @ np.linalg.lstsq(inputs[training.rows[taught]], ranks[taught], 1e-3)[0]
        )
    return scores


def perceptron_scores(
    metrics: FloatArray, training: Training, labels: IntArray, progress: Progress
) -> FloatArray:
    from sklearn.neural_network import MLPRegressor

    scores, ranks = np.zeros(len(labels)), training.relative_ranks()
    for taught, scored in _splits(training, labels, progress):
        model = MLPRegressor(
            hidden_layer_sizes=(32, 16), alpha=1.0, learning_rate_init=0.003, max_iter=60, random_state=0
        )
        scores[scored] = _fit(model, metrics[training.rows[taught]], ranks[taught]).predict(metrics[scored])
    return scores


def network_scores(weights: Weights, words: Words, training: Training, progress: Progress) -> FloatArray:
    """The chance that a document is in the better half of its cluster, from the words that it has."""
    from sklearn.neural_network import MLPClassifier

    bags = weights.counts.sign()
    scores, better = np.zeros(len(weights.labels)), training.relative_ranks() > 0.5
    for taught, scored in _splits(training, weights.labels, progress):
        rows = training.rows[taught]
        seen = np.unique(bags[rows].indices)
        if not len(seen):
            continue
        kept = max(int(_KEPT_SHARE * len(seen)), min(int(_SMALL_SHARE * len(seen)), _SMALL_VOCABULARY), 1)
        columns = {
            Words.ALL: seen,
            Words.FILTERED: seen[np.argsort(-weights.ti2(rows).sum(axis=0)[seen], kind="stable")[:kept]],
            Words.RANDOM: np.random.default_rng(SEED).permutation(seen)[:kept],
        }[words]
        hidden = 20 if words is Words.ALL else 50
        model = MLPClassifier(hidden_layer_sizes=(hidden,), alpha=0.1, max_iter=15, random_state=0)
        _fit(model, bags[rows][:, columns], better[taught])
        scores[scored] = model.predict_proba(bags[scored][:, columns])[:, 1]
    return scores


def _splits(training: Training, labels: IntArray, progress: Progress) -> Iterator[tuple[BoolArray, IntArray]]:
    """For each fold, which training rows lie outside it, and the documents inside it."""
    folds = training.folds(FOLDS)
    for fold in range(FOLDS):
        progress(fold, FOLDS)
        yield folds[training.labels] != fold, np.flatnonzero(folds[labels] == fold)


def _fit(model: Any, inputs: Any, targets: np.ndarray) -> Any:
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # few epochs, on purpose
        return model.fit(inputs, targets)
