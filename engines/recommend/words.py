"""The words of posts and tags: BM25, and which posts name a tag."""

import re
import zlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from engines.arrays import FloatArray, IntArray, offsets_of
from engines.context import Context
from engines.recommend.community import Posts, Tags
from engines.recommend.sparse import overlaps, product, reaching, tally
from engines.sparse_rows import divided, document_frequencies, unit_rows, with_values
from engines.text.counts import count_matrix
from engines.text.language import Language
from engines.text.lexicon import Lexicon
from engines.text.normal import fold, original_spans
from engines.text.tokens import Tokeniser
from engines.text.units import Unit
from resources.translation import tr

K1, B = 1.2, 0.75
FULL_MATCH = 0.999
EXCERPT = 160
"""A post of up to this many characters is quoted whole, so where its words start does not matter."""
_CHARACTERS_PER_BLOCK = 1 << 25
_RARE_IDF = 3.0  # of a word in one post of twenty
_SKETCH_SIZE = 512
_WITH_SYMBOLS = re.compile(r"(?<![a-z0-9])(?:[a-z]+[+#]+|\.[a-z]+)(?![a-z0-9])")
_WITH_DIGITS = re.compile(r"[a-z]+[0-9][a-z0-9]*|[0-9]+[a-z][a-z0-9]*")


def tokeniser_for(tags: Tags, unit: Unit, lexicon: Lexicon, language: Language) -> Tokeniser:
    """Keeps C++ apart from C#, and keeps MeCab from cutting S3 in posts where it stays whole as a tag."""
    names = fold(" ".join(tags.names))
    whole = _WITH_SYMBOLS.findall(names) + (
        _WITH_DIGITS.findall(names) if language is Language.JAPANESE else []
    )
    return Tokeniser(unit, replace(lexicon, compounds=(*lexicon.compounds, *dict.fromkeys(whole))))


class WordIndex:
    """`counts` is posts × terms, with `starts` beside its data. Term 0 stands for any word in no post."""

    def __init__(self, posts: Posts, tokeniser: Tokeniser, context: Context) -> None:
        self.posts, self.tokeniser = posts, tokeniser
        self.terms = {"": 0}
        size = max(1, _CHARACTERS_PER_BLOCK * len(posts) // sum(map(len, posts.texts)))
        blocks = [
            self._count(posts.texts[each]) for each in context.blocks(tr("Reading posts"), len(posts), size)
        ]
        counts, terms, lengths, self.starts = map(np.concatenate, zip(*blocks, strict=True))
        self.counts = csr_array(
            (counts, terms, offsets_of(lengths).astype(np.int32)), (len(posts), len(self.terms))
        )

    def _count(self, texts: list[str]) -> tuple[np.ndarray, ...]:
        tokens = self.tokeniser.ids(texts)
        numbers = np.array(
            [self.terms.setdefault(form, len(self.terms)) for form in tokens.vocabulary], np.int32
        )
        ones = np.ones(len(tokens.ids), np.float32)
        counts, ids, offsets, firsts = tally(tokens.ids, ones, tokens.offsets, len(numbers))
        starts = tokens.segments.starts[firsts]
        for post, text in enumerate(texts):
            if len(text) > EXCERPT and len(self.tokeniser.prepare(text)) != len(text):
                own = starts[offsets[post] : offsets[post + 1]]
                own[:] = original_spans(text, own, own)[0]
        return counts.copy(), numbers[ids], np.diff(offsets), starts

    def counts_in(self, texts: list[str]) -> csr_array:
        tokens = self.tokeniser.ids(texts)
        numbers = np.array([self.terms.get(form, 0) for form in tokens.vocabulary], np.int32)
        return count_matrix(numbers[tokens.ids], tokens.offsets, len(self.terms))

    @cached_property
    def saturation(self) -> csr_array:
        """Users × terms: tf / (tf + k1 (1 - b + b length / mean length)), a user's posts being one text."""
        counts = self._by_user(self.counts.data)
        lengths = counts.sum(axis=1)
        damping = (K1 * (1 - B + B * lengths / (lengths.mean() or 1))).astype(np.float32)
        counts.data /= counts.data + np.repeat(damping, np.diff(counts.indptr))
        return counts

    @cached_property
    def idf(self) -> FloatArray:
        return _idf(self.saturation)

    @cached_property
    def post_idf(self) -> FloatArray:
        return _idf(self.counts)

    @cached_property
    def tf_idf(self) -> csr_array:
        """A unit vector for each post."""
        values = np.log1p(self.counts.data) * self.post_idf[self.counts.indices]
        return unit_rows(with_values(self.counts, values))

    @cached_property
    def user_tf_idf(self) -> csr_array:
        """The mean over a user's posts and one empty post, so that a single post counts for less."""
        sums = self._by_user(self.tf_idf.data)
        sums.data /= np.repeat((self.posts.counts + 1).astype(np.float32), np.diff(sums.indptr))
        return sums

    @cached_property
    def usual_tf_idf(self) -> FloatArray:
        return self.user_tf_idf.sum(axis=0) / len(self.posts.users)

    def sketches(self) -> FloatArray:
        """`user_tf_idf` hashed into a few dimensions, which roughly keeps the angles between users."""
        hashes = np.array([zlib.crc32(term.encode()) for term in self.terms])
        cells = 1.0 - 2 * (hashes >> 31), hashes % _SKETCH_SIZE, np.arange(len(hashes) + 1)
        hashing = csr_array(cells, (len(hashes), _SKETCH_SIZE))
        return product(self.user_tf_idf, np.arange(len(self.posts.users)), hashing)

    def _by_user(self, values: FloatArray) -> csr_array:
        offsets = self.counts.indptr[self.posts.offsets].astype(np.int64)
        cells = tally(self.counts.indices, values, offsets, len(self.terms))[:3]
        return csr_array(cells, (len(self.posts.users), len(self.terms)))


@dataclass(frozen=True, eq=False)
class TagWords:
    """`names` and `descriptions` are counts, tags × terms."""

    index: WordIndex
    names: csr_array
    descriptions: csr_array

    def bm25(self, users: IntArray) -> FloatArray:
        return product(self.index.saturation, users, self._queries)

    def coverage(self, users: IntArray) -> FloatArray:
        """BM25 as a share of the most that the name can score, plus the same for the description."""
        return product(self.index.saturation, users, self._shares)

    def match(self, posts: IntArray, tags: IntArray) -> tuple[FloatArray, IntArray]:
        """How fully each post names its tag, and where its most telling word starts, or -1."""
        matches, cells = overlaps(self.index.counts, posts, self._telling, tags)
        starts = np.full(len(cells), -1)
        starts[cells >= 0] = self.index.starts[cells[cells >= 0]]
        return matches, starts

    @cached_property
    def mentions(self) -> csr_array:
        """Posts × tags, one where the match is full."""
        return reaching(self.index.counts, self._telling.T.tocsr(), FULL_MATCH)

    @cached_property
    def mention_counts(self) -> IntArray:
        return np.bincount(self.mentions.indices, minlength=self.names.shape[0])

    @cached_property
    def _queries(self) -> csr_array:
        return ((self.names + self.descriptions) * self.index.idf).T.tocsr()

    @cached_property
    def _shares(self) -> csr_array:
        return (_shares(self.names * self.index.idf) + _shares(self.descriptions * self.index.idf)).T.tocsr()

    @cached_property
    def _telling(self) -> csr_array:
        """A match is full with the whole name, or with two rare words of the description."""
        idf = self.index.post_idf
        further = (self.descriptions.sign() > self.names.sign()) * (np.minimum(idf / _RARE_IDF, 1) / 2)
        return csr_array(_shares(self.names.sign() * idf) + further)


def tag_words(index: WordIndex, tags: Tags) -> TagWords:
    return TagWords(index, index.counts_in(tags.names), index.counts_in(tags.descriptions))


def _shares(weights: csr_array) -> csr_array:
    return divided(csr_array(weights), weights.sum(axis=1))


def _idf(documents: csr_array) -> FloatArray:
    """ln(1 + (N - df + 0.5) / (df + 0.5)), as in Lucene."""
    df = document_frequencies(documents)
    return np.log1p((documents.shape[0] - df + 0.5) / (df + 0.5)).astype(np.float32)
