"""A combination of the metrics, fitted to the ratings by ridge regression, straight or with a kernel."""

from collections.abc import Mapping
from functools import cache
from itertools import product

import numpy as np

from engines.arrays import BoolArray, FloatArray, IntArray
from engines.statistics import folds_of, known_mean, standardise
from engines.summary.columns import rouge_parts
from engines.summary.design import Design
from engines.summary.memory import remembered

FOLDS = 5
FEWEST_RATINGS = 20
_PENALTIES = np.logspace(-1.5, 2.5, 9)
_ROUGE_WEIGHT = 0.25  # its dozens of columns would otherwise drown every other metric
_LINEAR_WEIGHT = 3**0.5
_LANDMARKS = 400
_NOISE_TO_DOCUMENT = 4.5  # the ratio of their variances


@remembered
def fit_combination(
    scores: Mapping[str, FloatArray], rating: FloatArray, design: Design
) -> FloatArray | None:
    """Predict each row's rating by a model that saw no rating of its document. None with too few ratings."""
    scored = ~np.isnan(list(scores.values())).all(axis=0)
    rated = scored & ~np.isnan(rating)
    folds = _folds(design, rated)
    if rated.sum() < FEWEST_RATINGS or len(np.unique(folds[rated])) < FOLDS:
        return None
    points = _points(scores)
    features = _with_kernel(points, points[rated][:: -(-rated.sum() // _LANDMARKS)])
    owns = (rated & (folds == fold) for fold in range(FOLDS))
    products = [
        _products(np.column_stack([features[own], rating[own]]), design.documents[own]) for own in owns
    ]
    ridge, predictions = _Ridge(np.array(products)), np.empty(len(rating))
    for fold in range(FOLDS):
        weights = ridge.tuned_without(fold, widths=(1 + points.shape[1], features.shape[1]))
        seen = rating[rated & (folds != fold)]
        predictions[folds == fold] = (features[folds == fold, : len(weights)] @ weights).clip(
            seen.min(), seen.max()
        )
    return np.where(scored, predictions, np.nan)


class _Ridge:
    """Works from each fold's products of the columns: a constant, the features, and last the rating."""

    def __init__(self, products: FloatArray) -> None:
        self._products = products
        self._solve = cache(self._weights)

    def tuned_without(self, fold: int, widths: tuple[int, ...]) -> FloatArray:
        """The width and penalty are chosen on each of the other folds in turn, so `fold` has no say."""
        errors = np.zeros((len(widths), len(_PENALTIES)))
        for (at, width), inner in product(enumerate(widths), set(range(FOLDS)) - {fold}):
            weights, held = self._solve(frozenset([fold, inner]), width), self._products[inner]
            errors[at] += (weights * (held[:width, :width] @ weights - 2 * held[:width, -1:])).sum(axis=0)
        best_width, best_penalty = np.unravel_index(errors.argmin(), errors.shape)
        return self._weights(frozenset([fold]), widths[best_width])[:, best_penalty]

    def _weights(self, left_out: frozenset[int], width: int) -> FloatArray:
        """For the first `width` columns, with a column for each penalty. The constant is not penalised."""
        sums = self._products[[fold for fold in range(FOLDS) if fold not in left_out]].sum(axis=0)
        means = sums[0] / sums[0, 0]
        scatter = sums - np.outer(sums[0], means)
        variances, axes = np.linalg.eigh(scatter[1:width, 1:width])
        slopes = axes @ (axes.T @ scatter[1:width, -1:] / (variances[:, None] + _PENALTIES))
        return np.vstack([means[-1] - means[1:width] @ slopes, slopes])


def _products(columns: FloatArray, documents: IntArray) -> FloatArray:
    """For least squares with a random intercept per document, as a hard one lowers all its ratings."""
    order = np.argsort(documents, kind="stable")
    _, firsts, sizes = np.unique(documents[order], return_index=True, return_counts=True)
    sums = np.add.reduceat(columns[order], firsts)
    return columns.T @ columns - (sums.T / (sizes + _NOISE_TO_DOCUMENT)) @ sums


def _folds(design: Design, rated: BoolArray) -> IntArray:
    """The rated documents are spread evenly. No model saw the others, so any may predict them."""
    folds, clusters = np.zeros(len(design.cluster_names), np.int64), np.unique(design.clusters[rated])
    folds[clusters] = folds_of([design.cluster_names[at] for at in clusters.tolist()], FOLDS)
    return folds[design.clusters]


def _points(scores: Mapping[str, FloatArray]) -> FloatArray:
    """Each row's standardised scores, with a mean squared length of 1. A missing score counts as average."""
    values = np.column_stack(list(scores.values()))
    filled = np.where(np.isnan(values), np.nan_to_num(known_mean(values)), values)
    weights = np.array([_ROUGE_WEIGHT if name in rouge_parts() else 1.0 for name in scores])
    return standardise(filled) * (weights / np.linalg.norm(weights))


def _with_kernel(points: FloatArray, landmarks: FloatArray) -> FloatArray:
    """A constant, the points, and Nyström's features for the kernel exp(-distance²)."""

    def kernel(rows: FloatArray) -> FloatArray:
        return np.exp(2 * rows @ landmarks.T - (rows**2).sum(axis=1)[:, None] - (landmarks**2).sum(axis=1))

    variances, axes = np.linalg.eigh(kernel(landmarks))
    kept = variances > 1e-8
    curved = kernel(points) @ (axes[:, kept] / np.sqrt(variances[kept]))
    return np.column_stack([np.ones(len(points)), _LINEAR_WEIGHT * points, curved])
