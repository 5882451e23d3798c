"""`best`: the text signals, and with labels also what those teach.

Every signal drawn from labels leaves out the label that it is to predict, so it means the same for a pair
that is learned from as for a new one.
"""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from engines.arrays import BoolArray, FloatArray, IntArray
from engines.encoding.encoder import unit_vectors
from engines.recommend.labels import Training
from engines.recommend.scoring import Part, Parts
from engines.recommend.signals import Signals
from engines.recommend.sparse import product
from engines.sparse_rows import entry_rows
from engines.statistics import ratio

_LABEL_WEIGHTS = {Part.COMMON: 0.6, Part.ALIKE: 3.0, Part.TOGETHER: 0.5}
_FITTED_CELLS = 1 << 20
_RIDGE = 2.0
_PROFILE_DAMPING = 5.0


def text_parts(signals: Signals, users: IntArray) -> Parts:
    parts = signals.weighted(users, signals.weights)
    return parts | {Part.COMMON: np.broadcast_to(signals.commonness, parts[Part.WORDS].shape)}


class Learned:
    """The weights are fitted on `learners`; popularity, profiles and co-occurrence count every label."""

    def __init__(self, signals: Signals, training: Training, learners: IntArray) -> None:
        self._signals, self._known = signals, training.known
        self._counts = training.known.sum(axis=0)
        self._own_counts = training.known.sum(axis=1)
        self._usual = np.log1p(self._counts[self._counts > 0]).mean()
        # Everyone has one vote, however many tags they spread it over.
        votes = training.known - training.rejected
        spread = abs(votes).sum(axis=1)
        self._votes = csr_array(votes * ratio(spread[spread > 0].mean(), spread)[:, None].astype(np.float32))
        learners = learners[self._own_counts[learners] > 0]
        self.weights = signals.weights | _LABEL_WEIGHTS
        if len(learners):
            self._fit(learners[:: -(-len(learners) * len(self._counts) // _FITTED_CELLS)], training.seen)

    def parts(self, users: IntArray) -> Parts:
        popularity = np.where(self._counts > 0, self._popularity(users), self._guessed_popularity)
        return self._signals.weighted(users, self.weights) | {
            Part.COMMON: self._signals.commonness + self.weights[Part.COMMON] * popularity,
            Part.ALIKE: self.weights[Part.ALIKE] * self._alike(users),
            Part.TOGETHER: self.weights[Part.TOGETHER] * self._together(users),
        }

    def _fit(self, users: IntArray, seen: BoolArray) -> None:
        """In stages, since a new tag has only the signals of the first, and a new user lacks the last."""
        truth = self._known[users].toarray()[:, seen]
        scores = np.broadcast_to(self._signals.commonness[seen], truth.shape)
        for stage in (
            self._signals.of(users) | {Part.COMMON: self._popularity(users)},
            {Part.ALIKE: self._alike(users)},
            {Part.TOGETHER: self._together(users)},
        ):
            features = np.stack([values[:, seen] for values in stage.values()])
            fitted = softmax_weights(
                features, scores, truth, np.array([self.weights[part] for part in stage])
            )
            self.weights |= dict(zip(stage, fitted.tolist(), strict=True))
            scores = scores + np.tensordot(fitted.astype(np.float32), features, 1)

    def _popularity(self, users: IntArray) -> FloatArray:
        """The log of how many others have the tag, beyond what its text suggests."""
        return np.log1p(self._counts - self._known[users].toarray()) - self._usual - self._signals.commonness

    @cached_property
    def _guessed_popularity(self) -> FloatArray:
        """For a tag without labels: a ridge regression on the meaning of the tags that have some."""
        if not (meanings := self._signals.meanings):
            return np.zeros(len(self._counts), np.float32)
        labelled = self._counts > 0
        surplus = (np.log1p(self._counts) - self._usual - self._signals.commonness)[labelled]
        vectors = meanings.vectors - meanings.vectors[labelled].mean(axis=0)
        gram = vectors[labelled].T @ vectors[labelled] + _RIDGE * np.eye(vectors.shape[1], dtype=np.float32)
        return vectors @ np.linalg.solve(gram, vectors[labelled].T @ surplus)

    def _alike(self, users: IntArray) -> FloatArray:
        """The mean cosine to the others who have the tag; one for whom it was rejected counts against."""
        own, vectors = self._votes[users].toarray(), self._styles[users]
        others = vectors @ self._profiles.T - own * (vectors**2).sum(axis=1, keepdims=True)
        return others / (abs(self._votes).sum(axis=0) - abs(own) + _PROFILE_DAMPING)

    @cached_property
    def _styles(self) -> FloatArray:
        return unit_vectors(self._signals.user_vectors - self._signals.user_vectors.mean(axis=0))

    @cached_property
    def _profiles(self) -> FloatArray:
        return self._votes.T @ self._styles

    def _together(self, users: IntArray) -> FloatArray:
        """The log of how much more often than by chance other users pair the tag with this user's own."""
        own, count = self._known[users].toarray(), self._own_counts[users, None]
        own_pairs = own * (count - 1) / np.maximum(count, 1)
        observed = np.maximum(product(self._known, users, self._pairs) - own_pairs, 0)
        pairs = np.maximum(self._pairs.sum(axis=1) - own_pairs, 0)
        partners = observed.sum(axis=1, keepdims=True) - own * pairs
        expected = np.maximum(partners, 0) * pairs / np.maximum(pairs.sum(axis=1, keepdims=True), 1)
        return np.log1p(observed) - np.log1p(expected)

    @cached_property
    def _pairs(self) -> csr_array:
        """Tags × other tags: the users who have both, each weighted by one over their number of tags."""
        pairs = csr_array(self._known.T @ (self._known / np.maximum(self._own_counts, 1)[:, None]))
        pairs.data[pairs.indices == entry_rows(pairs)] = 0
        return pairs


def softmax_weights(
    features: FloatArray, base: FloatArray, truth: FloatArray, prior: FloatArray
) -> FloatArray:
    """The weights, none negative, under which softmax(base + weights · features) best gives each user's tags.

    `features` is weights × users × tags. Each weight has a normal prior whose mean and deviation are both
    `prior`, so that a handful of labels moves it only a little. Solved by Newton's method.
    """
    wanted = np.einsum("fut,ut->f", features, truth / truth.sum(axis=1, keepdims=True))
    flat, weights = features.reshape(len(prior), -1), prior.copy()
    for _ in range(30):
        scores = base + np.tensordot(weights.astype(np.float32), features, 1)
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        means = np.einsum("fut,ut->fu", features, chances)
        gradient = wanted - means.sum(axis=1) - (weights - prior) / prior**2
        curvature = (flat * chances.ravel()) @ flat.T - means @ means.T + np.diag(prior**-2.0)
        free, step = (weights > 0) | (gradient > 0), np.zeros_like(weights)
        step[free] = np.linalg.solve(curvature[np.ix_(free, free)], gradient[free])
        # Far from the optimum the curvature is a poor guide, so steps are bounded.
        size = np.abs(step / prior).max()
        weights = np.maximum(weights + step / max(1, 2 * size), 0)
        if size < 1e-3:
            break
    return weights
