"""Posts and tags compared by their sentence embeddings. A long post is several passages."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numba import njit

from engines.arrays import BoolArray, FloatArray, IntArray, offsets_of, owners_of, run_positions, slices
from engines.context import Context
from engines.encoding import ENGLISH_ENCODER
from engines.encoding.encoder import Encoder, unit_vectors
from engines.recommend.blocks import Leaders, pooled, rows_per_block
from engines.recommend.community import Posts
from engines.recommend.words import TagWords
from resources.translation import tr

FEEDBACK = 10
_CLOSE, _CLOSE_IN_OTHER_MODELS = 0.35, 0.45
_NAMING_BONUS = 0.15
_TEMPERATURE = 0.1
_POSTS_PER_BLOCK = 10_000


def shrunk_mean(vectors: FloatArray) -> FloatArray:
    """The mean, drawn towards zero: that of a few vectors is their topic, not what all texts share."""
    return (vectors.sum(axis=0, dtype=np.float64) / (len(vectors) + 10)).astype(np.float32)


class PassageIndex:
    """Unit `vectors`; post `p` has `offsets[p]:offsets[p + 1]`, which begin at the characters `starts`."""

    def __init__(self, posts: Posts, encoder: Encoder) -> None:
        self.posts, self.encoder = posts, encoder
        is_calibrated = Path(encoder.name).name == Path(ENGLISH_ENCODER).name
        self.close = _CLOSE if is_calibrated else _CLOSE_IN_OTHER_MODELS
        """The centred cosine from which a post counts as being about a tag."""
        grown = bytearray()  # joining blocks at the end would hold every vector twice
        blocks = [self._encode(posts.texts[block], grown) for block in slices(len(posts), _POSTS_PER_BLOCK)]
        counts, self.starts = map(np.concatenate, zip(*blocks, strict=True))
        self.vectors = np.frombuffer(grown, np.float32).reshape(len(self.starts), -1)
        self.offsets, self.post_of = offsets_of(counts), owners_of(counts)
        self.centre = shrunk_mean(self.vectors)
        squares = np.einsum("pd,pd->p", self.vectors, self.vectors)
        distances = np.sqrt(squares - 2 * (self.vectors @ self.centre) + self.centre @ self.centre)
        self.scales = (squares > 0) / distances
        """What makes each centred vector a unit vector; 0 for a blank post."""

    def _encode(self, texts: list[str], grown: bytearray) -> tuple[IntArray, IntArray]:
        vectors, offsets, spans, _ = self.encoder.passages(texts)
        written = np.repeat([bool(text.strip()) for text in texts], np.diff(offsets))
        grown += (unit_vectors(vectors) * written[:, None]).tobytes()
        return np.diff(offsets), spans[:, 0]

    def of(self, users: IntArray) -> tuple[IntArray, IntArray]:
        """The passages of `users`, and how many each has."""
        bounds = self.offsets[self.posts.offsets]
        counts = np.diff(bounds)[users]
        return run_positions(bounds[users], counts), counts

    def take(self, passages: IntArray) -> FloatArray:
        """Rising `passages`, without a copy where they are consecutive."""
        first, last = passages[0], passages[-1]
        return self.vectors[first : last + 1] if last - first + 1 == len(passages) else self.vectors[passages]

    def cosines(self, passages: IntArray, directions: FloatArray) -> FloatArray:
        """Of the passages less their mean, which takes out what the whole community writes about."""
        cosines = self.take(passages) @ directions.T
        cosines -= directions @ self.centre
        cosines *= self.scales[passages, None]
        return cosines

    def user_vectors(self) -> FloatArray:
        passages, counts = self.of(np.arange(len(self.posts.users)))
        sums = pooled(np.add, self.take, passages, counts, len(self.centre))
        return np.divide(sums, counts[:, None], dtype=np.float32)


@dataclass(frozen=True, eq=False)
class TagMeanings:
    """`centre` is the mean of the run's tag list, also for a tag that is typed later."""

    index: PassageIndex
    vectors: FloatArray
    centre: FloatArray
    words: TagWords
    context: Context

    def highest_cosine(self, users: IntArray) -> FloatArray:
        def cosines(passages: IntArray) -> FloatArray:
            return self.index.take(passages) @ self.vectors.T

        return pooled(np.maximum, cosines, *self.index.of(users), len(self.vectors))

    def affinity(self, users: IntArray) -> FloatArray:
        """T ln(mean exp(cosine / T)): led by a user's closest passages, but no higher for having more."""
        sharpened = self._in_context / np.float32(_TEMPERATURE)

        def weights(passages: IntArray) -> FloatArray:
            cosines = self.index.cosines(passages, sharpened)
            return np.exp(cosines, out=cosines)

        passages, counts = self.index.of(users)
        sums = pooled(np.add, weights, passages, counts, len(self.vectors))
        return _TEMPERATURE * np.log(sums / counts[:, None].astype(np.float32))

    def closeness(self, posts: IntArray, tags: IntArray) -> tuple[FloatArray, IntArray]:
        """How near each post's best passage is to its tag, 1 being close, and where that passage starts."""
        index, shifts = self.index, self._centred @ self.index.centre
        values, passages = _closest(
            index.vectors, index.offsets, index.scales, posts, self._centred, shifts, tags
        )
        return values / index.close, index.starts[passages]

    def cosine(self, posts: IntArray, tags: IntArray) -> FloatArray:
        index, shifts = self.index, np.zeros(len(self.vectors), np.float32)
        return _closest(
            index.vectors, index.offsets, np.sign(index.scales), posts, self.vectors, shifts, tags
        )[0]

    def reaches(self) -> BoolArray:
        """Whether any post is close to each tag, or else names it."""
        return self._nearest.scores.max(axis=1) >= self.index.close

    @cached_property
    def _nearest(self) -> Leaders:
        """Each tag's closest passages, with a head start for the posts that name it."""
        leaders, count = Leaders(len(self.vectors), FEEDBACK), len(self.index.vectors)
        for block in self.context.blocks(
            tr("Comparing posts with tags"), count, rows_per_block(len(self.vectors))
        ):
            cosines = self.index.cosines(np.arange(block.start, block.stop), self._centred)
            cosines[self.words.mentions[self.index.post_of[block]].nonzero()] += _NAMING_BONUS
            leaders.offer(cosines, block.start)
        return leaders

    @cached_property
    def _centred(self) -> FloatArray:
        return unit_vectors(self.vectors - self.centre)

    @cached_property
    def _in_context(self) -> FloatArray:
        """Each tag moved towards its closest passages (Rocchio), so that it means what it means here.

        A passage that is not close counts for less, or a tag that nobody covers would take another's meaning.
        """
        index, moved = self.index, self._centred.copy()
        trust = np.clip(self._nearest.scores / index.close, 0, 1) ** 2 * (2 / FEEDBACK)
        for passages, weights in zip(self._nearest.rows.T, trust.T, strict=True):
            moved += (index.vectors[passages] - index.centre) * (index.scales[passages] * weights)[:, None]
        return unit_vectors(moved)


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def _closest(
    vectors: FloatArray,
    offsets: IntArray,
    scales: FloatArray,
    posts: IntArray,
    directions: FloatArray,
    shifts: FloatArray,
    tags: IntArray,
) -> tuple[FloatArray, IntArray]:
    values, passages = np.full(len(posts), -np.inf, np.float32), offsets[posts]
    for pair in range(len(posts)):
        for passage in range(offsets[posts[pair]], offsets[posts[pair] + 1]):
            vector, direction, dot = vectors[passage], directions[tags[pair]], np.float32(0)
            for axis in range(len(vector)):
                dot += vector[axis] * direction[axis]
            value = (dot - shifts[tags[pair]]) * scales[passage]
            if value > values[pair]:
                values[pair], passages[pair] = value, passage
    return values, passages
