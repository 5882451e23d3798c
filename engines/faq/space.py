"""Documents and their sentences as unit vectors: sentence embeddings, or TF-IDF without a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from engines.arrays import BoolArray, FloatArray, IntArray, offsets_of, slices
from engines.context import Context
from engines.encoding import default_encoder
from engines.encoding.precision import Precision
from engines.errors import MissingModelError
from engines.faq import Settings, Similarity
from engines.faq.documents import Documents
from engines.faq.icdf import smooth_idf, tfidf_rows
from engines.faq.vectors import Vectors, membership, unit
from engines.sparse_rows import document_frequencies
from engines.text.counts import count_matrix, word_counts
from engines.text.language import Language, language_of
from engines.text.sentences import sentence_spans
from engines.text.tokens import TokenIds

_TEXTS_PER_BLOCK = 50_000
_EDGE = " .!?。、,"


class Sentences(NamedTuple):
    """Each document's sentences without repeats, in order. `starts` and `ends` are within the document."""

    document: IntArray
    starts: IntArray
    ends: IntArray

    def of_tokens(self, tokens: TokenIds) -> IntArray:
        """The sentence that each token stands in, or -1 in a repeat."""
        places = tokens.segments.places(tokens.segments.starts)
        sentence = np.searchsorted((self.document << 32) + self.starts, places, side="right") - 1
        return np.where(places < ((self.document << 32) + self.ends)[sentence], sentence, -1)


@dataclass(frozen=True, eq=False)
class Space:
    """Vectors are made on first use. `model` is empty for TF-IDF, and `missing` names an absent model."""

    documents: Documents
    context: Context
    model: str = ""
    missing: str = ""
    precision: Precision = Precision.FLOAT32

    @property
    def is_used(self) -> bool:
        return bool({"sentence_vectors", "vectors"} & vars(self).keys())

    def embeddings_at_hand(self) -> FloatArray | None:
        """A vector for each document, if that takes no more encoding than the run has done."""
        if not (self.model and self.is_used):
            return None
        return self.vectors if "vectors" in vars(self) else self.pooled(self.sentences.document >= 0)

    @cached_property
    def sentences(self) -> Sentences:
        texts = self.documents.texts
        spans = [(at, *span) for at, text in enumerate(texts) for span in distinct_sentences(text)]
        return Sentences(*np.array(spans, np.int64).reshape(-1, 3).T)

    @cached_property
    def sentence_vectors(self) -> Vectors:
        if self.model:
            spans = zip(*(each.tolist() for each in self.sentences), strict=True)
            return _embed([self.documents.texts[at][start:end] for at, start, end in spans], self)
        content = self.documents.content
        sentence = self.sentences.of_tokens(content)
        offsets = offsets_of(np.bincount(sentence[sentence >= 0], minlength=len(self.sentences.document)))
        counts = count_matrix(content.ids[sentence >= 0], offsets, len(content.vocabulary))
        return tfidf_rows(counts, self._idf)

    @cached_property
    def vectors(self) -> Vectors:
        return _embed(self.documents.texts, self) if self.model else self.word_vectors

    @cached_property
    def word_vectors(self) -> sparse.csr_array:
        return tfidf_rows(word_counts(self.documents.content), self._idf)

    def pooled(self, kept: BoolArray) -> Vectors:
        """Each document as the mean of its `kept` sentences, by length."""
        owners, starts, ends = self.sentences
        return unit(membership(owners, len(self.documents), kept * (ends - starts)) @ self.sentence_vectors)

    @cached_property
    def _idf(self) -> FloatArray:
        return smooth_idf(len(self.documents), document_frequencies(word_counts(self.documents.content)))


def choose_space(documents: Documents, settings: Settings, context: Context) -> Space:
    if settings.similarity is Similarity.TFIDF:
        return Space(documents, context)
    sample = documents.texts[:: 1 + len(documents) // 500]
    foreign = sum(language_of(text) is not Language.ENGLISH for text in sample) > 0.02 * len(sample)
    model = settings.model or default_encoder(Language.OTHER if foreign else Language.ENGLISH)
    if context.models.has(model):
        return Space(documents, context, model, precision=settings.precision)
    if settings.model or settings.similarity is Similarity.EMBEDDINGS:
        raise MissingModelError(model)
    return Space(documents, context, missing=model)


def distinct_sentences(text: str) -> list[tuple[int, int]]:
    """The spans of a text's sentences, less those said before, even where no full stop parts them."""
    spans, seen = [], dict[str, None]()
    for start, end in sentence_spans(text):
        said = whole = text[start:end].rstrip(_EDGE)
        for gap in (" ", ""):
            period = (2 * (said + gap)).find(said + gap, 1)
            said = said[:period].rstrip() if period > 5 else said
        while len(seen) < 50 and (again := next((old for old in seen if _repeats(said, old)), "")):
            said = said[: -len(again)].rstrip(_EDGE)
        if said.lower() not in seen:
            seen[said.lower()] = None
            spans.append((start, end if said == whole else start + len(said)))
    return spans


def _repeats(sentence: str, earlier: str) -> bool:
    return 10 < len(earlier) < len(sentence) and sentence[-len(earlier) :].lower() == earlier


def _embed(texts: Sequence[str], space: Space) -> FloatArray:
    from engines.encoding.encoder import Encoder

    encoder = Encoder(space.model, space.context, space.precision)
    if len(texts) <= _TEXTS_PER_BLOCK:
        return encoder.embed(texts)
    vectors = np.empty((len(texts), encoder.embed(texts[:1]).shape[1]), np.float32)
    for block in slices(len(texts), _TEXTS_PER_BLOCK):
        vectors[block] = encoder.embed(texts[block])
    return vectors
