"""The text signals of `best`, and their weights where there are no labels.

Each measures a share of what a user wrote, so writing more does not raise it.
"""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from engines.arrays import FloatArray, IntArray, offsets_of
from engines.context import Context
from engines.recommend.blocks import Leaders, highest_in_runs, rows_per_block
from engines.recommend.meaning import FEEDBACK, TagMeanings
from engines.recommend.scoring import Part, Parts
from engines.recommend.sparse import product
from engines.recommend.words import TagWords
from engines.sparse_rows import unit_rows
from resources.translation import tr

# Scaled so that a score is roughly the log of how likely the tag is, as the weights learned from labels are.
_WEIGHTS = {Part.WORDS: 0.6, Part.RELATED: 8.0, Part.MEANING: 4.7}
_WEIGHTS_WITHOUT_MEANING = {Part.WORDS: 0.8, Part.RELATED: 25.0}
_MENTIONS_WEIGHT, _BREADTH_WEIGHT = 0.11, 4.7
_RELATED_WORDS = 30


class Signals:
    def __init__(self, words: TagWords, meanings: TagMeanings | None, context: Context) -> None:
        self.words, self.meanings, self._context = words, meanings, context
        self.weights = _WEIGHTS if meanings else _WEIGHTS_WITHOUT_MEANING
        self._kept_users: IntArray = np.empty(0, np.int64)
        self._kept: Parts = {}

    def keep(self, users: IntArray) -> None:
        """Hold the signals of the users that are learned from and evaluated, who are asked for often."""
        self._kept, self._kept_users = self.of(users), users

    def of(self, users: IntArray) -> Parts:
        if self._kept and np.isin(users, self._kept_users).all():
            rows = np.searchsorted(self._kept_users, users)
            return {part: values[rows] for part, values in self._kept.items()}
        signals = {
            Part.WORDS: self.words.coverage(users),
            Part.RELATED: product(self.words.index.user_tf_idf, users, self._related) - self._usual_related,
        }
        return signals | ({Part.MEANING: self.meanings.affinity(users)} if self.meanings else {})

    def weighted(self, users: IntArray, weights: dict[Part, float]) -> Parts:
        return {part: weights[part] * values for part, values in self.of(users).items()}

    @cached_property
    def commonness(self) -> FloatArray:
        """A guess at popularity: higher for a tag that many posts name, or that is near the other tags."""
        guess = _MENTIONS_WEIGHT * np.log1p(self.words.mention_counts)
        if self.meanings:
            guess += _BREADTH_WEIGHT * (self.meanings.vectors @ self.meanings.centre)
        return (guess - guess.mean()).astype(np.float32)

    @cached_property
    def user_vectors(self) -> FloatArray:
        return self.meanings.index.user_vectors() if self.meanings else self.words.index.sketches()

    @cached_property
    def _related(self) -> csr_array:
        """Terms × tags: the heaviest words of the posts that match a tag best (pseudo-relevance feedback)."""
        words, index = self.words, self.words.index
        queries = ((words.names + words.descriptions) * index.post_idf).T.tocsr()
        count = queries.shape[1]
        leaders = Leaders(count, FEEDBACK)
        for block in self._context.blocks(
            tr("Finding related words"), len(index.posts), rows_per_block(count)
        ):
            leaders.offer(product(index.tf_idf, np.arange(block.start, block.stop), queries), block.start)
        found = leaders.scores > 0
        # Posts that hold only part of a name may be about something else.
        trust = np.zeros(found.shape, np.float32)
        trust[found] = np.minimum(words.match(leaders.rows[found], np.nonzero(found)[0])[0], 1) ** 2
        cells = trust[found] + 1e-6, leaders.rows[found], offsets_of(found.sum(axis=1))
        sums = csr_array(cells, (count, len(index.posts))) @ index.tf_idf
        sums.sort_indices()
        places = highest_in_runs(sums.data, sums.indptr.astype(np.int64), _RELATED_WORDS)
        kept = places[places >= 0]
        related = csr_array(
            (sums.data[kept], sums.indices[kept], offsets_of((places >= 0).sum(axis=1))), sums.shape
        )
        return (unit_rows(related) * trust.max(axis=1, keepdims=True)).T.tocsr()

    @cached_property
    def _usual_related(self) -> FloatArray:
        return (self.words.index.usual_tf_idf @ self._related).astype(np.float32)
