"""Texts as the tokens and sentences that ROUGE counts, in each unit."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import accumulate, compress

import numpy as np
import regex

from engines.arrays import IntArray
from engines.summary.choices import Convention, Metric, Variant
from engines.summary.poliinfo import content_words
from engines.summary.rouge.overlap import Sequences
from engines.summary.rouge.scores import variants_of
from engines.summary.settings import Settings
from engines.text.language import has_japanese
from engines.text.lexicon import Lexicon
from engines.text.segments import Segments
from engines.text.sentences import has_inner_stop, sentence_spans
from engines.text.tokens import Punctuation, Token, TokenIds, Tokeniser
from engines.text.units import Unit

WORD_UNITS = (Unit.SURFACE, Unit.LEMMA, Unit.CONTENT)
_UNKNOWN_TO_PERL = regex.compile(r"[[\p{Latin}\p{Common}]--\p{ASCII}]", regex.V1)


class Counter:
    """Tokenises `texts` on demand. The three word units share one pass of MeCab."""

    def __init__(self, texts: Sequence[str], settings: Settings, lexicon: Lexicon) -> None:
        self._texts, self._settings = texts, settings
        stem = _porter() if settings.stem else None
        self._tokeniser = Tokeniser(
            Unit.SURFACE, lexicon, Punctuation.JAPANESE, not settings.poliinfo, settings.dictionary, stem
        )
        if not {Unit.LEMMA, Unit.CONTENT, Metric.TFIDF, Metric.FITTED} & {*settings.units, *settings.metrics}:
            self._tokeniser = replace(self._tokeniser, bare=True)
        self._counted: dict[Unit, TokenIds] = {}

    def ids(self, unit: Unit) -> TokenIds:
        if unit not in self._counted:
            tokeniser = replace(self._tokeniser, unit=unit)
            segments = self._words if unit in WORD_UNITS else tokeniser.segment(self._texts)
            if unit is Unit.CONTENT and self._settings.poliinfo:
                segments = content_words(segments)
            self._counted[unit] = tokeniser.count(segments)
        return self._counted[unit]

    def sequences(self, unit: Unit) -> Sequences:
        counted, limit = self.ids(unit), self._settings.token_limit
        starts, ends = counted.offsets[:-1], counted.offsets[1:]
        ends = np.minimum(ends, starts + limit) if limit else ends
        return Sequences(counted.ids, starts, ends, self._opens(unit), len(counted.vocabulary))

    def tokens(self, unit: Unit, text: int) -> list[Token]:
        """What is counted of one text, with its places."""
        tokens = replace(self._tokeniser, unit=unit).locate(self._texts[text], self.ids(unit), text)
        return tokens[: self._settings.token_limit or None]

    @cached_property
    def _words(self) -> Segments:
        perl = self._settings.convention is Convention.PERL
        return self._tokeniser.segment(list(map(_as_perl_reads, self._texts)) if perl else self._texts)

    def _opens(self, unit: Unit) -> IntArray:
        """Flags the first token of each sentence but a text's first."""
        segments = self.ids(unit).segments
        opens = np.zeros(len(segments.ids) + 1, np.uint8)
        if {Variant.LSUM, Variant.WSUM} & set(variants_of(self._settings)):
            texts, places = self._lines if unit is Unit.WHITESPACE else self._sentences
            opens[np.searchsorted(segments.places(segments.starts), texts << 32 | places)] = 1
        return opens[:-1]

    @cached_property
    def _lines(self) -> IntArray:
        return _breaks(self._texts, split=False)

    @cached_property
    def _sentences(self) -> IntArray:
        prepared = list(map(self._tokeniser.prepare, self._texts))
        return _breaks(prepared, split=self._settings.convention is not Convention.PERL)


def _breaks(texts: Sequence[str], split: bool) -> IntArray:
    """The text and the place of each line break, or with `split`, of each sentence in a text without any."""
    found: list[int] = []
    for index, text in compress(enumerate(texts), map(has_inner_stop, texts)):
        if "\n" in (inner := text.strip()) or "\r" in inner:
            places = list(accumulate(len(line) + 1 for line in text.replace("\r", "\n").split("\n")[:-1]))
        else:
            places = [start for start, _ in sentence_spans(text)[1:]] if split else []
        for place in places:
            found += (index, place)
    return np.array(found, np.int64).reshape(-1, 2).T


def _as_perl_reads(text: str) -> str:
    """ROUGE-1.5.5 takes an accented letter for a space. Other scripts, which it would discard, are kept."""
    return text if text.isascii() or has_japanese(text) else _UNKNOWN_TO_PERL.sub(" ", text)


@cache
def _porter() -> Callable[[str], str]:
    from snowballstemmer.porter_stemmer import PorterStemmer

    stem = PorterStemmer().stemWord
    return cache(lambda word: stem(word) if len(word) > 3 and word.isascii() else word)
