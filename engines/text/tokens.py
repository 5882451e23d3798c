"""Texts as the tokens that engines count.

A text with kana or kanji goes through MeCab and any other is split into runs of letters and digits, so
its tokens never depend on the other rows, and no script is discarded.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from engines.arrays import IntArray, numbered
from engines.text.compounds import join_entries, segment_around
from engines.text.language import has_japanese
from engines.text.letters import has_letter
from engines.text.lexicon import Lexicon
from engines.text.normal import fold, normalise, original_spans
from engines.text.segments import Segments, Surfaces, Word
from engines.text.splitting import Cut, split
from engines.text.units import Unit
from resources import FOLDER

_FUNCTION_POS = ("助詞", "助動詞", "感動詞", "空白", "補助記号", "記号-一般")
_LIGHT_VERBS = frozenset(["為る", "居る", "成る", "有る", "する", "いる", "なる", "ある"])


class Punctuation(StrEnum):
    DROP = "drop"
    KEEP = "keep"
    JAPANESE = "japanese"  # kept in Japanese only, as each language's standard ROUGE scorer has it


class Token(NamedTuple):
    """`form` is what is counted; `start` and `end` are in the user's own text."""

    form: str
    start: int
    end: int
    word: Word


@dataclass(frozen=True)
class TokenIds:
    """Many texts' tokens. Text `t` is `ids[offsets[t]:offsets[t + 1]]`, indices into `vocabulary`."""

    vocabulary: list[str]
    ids: IntArray
    segments: Segments
    """The same tokens as words, with their spans in the text as `Tokeniser.prepare` gives it."""

    @property
    def offsets(self) -> IntArray:
        return self.segments.offsets

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, text: int) -> IntArray:
        return self.ids[self.offsets[text] : self.offsets[text + 1]]

    def forms(self, text: int) -> list[str]:
        return [self.vocabulary[index] for index in self[text].tolist()]

    @cached_property
    def spellings(self) -> list[str]:
        """Each form as the texts most often spell it: 東京, where the lexeme is トウキョウ."""
        words = self.segments.words
        counts = np.bincount(self.segments.ids, minlength=len(words))
        form_of = np.zeros(len(words), np.int64)
        form_of[self.segments.ids] = self.ids
        spelled = list(self.vocabulary)
        for word in sorted(np.flatnonzero(counts).tolist(), key=lambda word: (counts[word], words[word])):
            spelled[form_of[word]] = words[word].base or words[word].surface
        return spelled


@dataclass(frozen=True)
class Tokeniser:
    """With `folded`, case and width do not count. The `whitespace` unit always takes text as it is."""

    unit: Unit = Unit.CONTENT
    lexicon: Lexicon = field(default_factory=Lexicon)
    punctuation: Punctuation = Punctuation.DROP
    folded: bool = True
    dictionary: str = ""
    stem: Callable[[str], str] | None = None
    bare: bool = False
    """Only surface forms will be counted, so words need not keep their case."""

    def ids(self, texts: Sequence[str]) -> TokenIds:
        """Tokenise in bulk, each distinct text once."""
        distinct, places = numbered(texts)
        segments = self.segment(distinct)
        return self.count(segments.take(places) if len(distinct) < len(texts) else segments)

    def tokens(self, text: str) -> list[Token]:
        """One text's tokens with their places, for marking it."""
        return self.locate(text, self.ids([text]))

    def prepare(self, text: str) -> str:
        return normalise(text) if self._folds else text

    def segment(self, texts: Sequence[str]) -> Segments:
        """The costly step, which the surface, lemma and content units can share."""
        prepared = list(texts)
        wide = [at for at, text in enumerate(texts) if not text.isascii()]
        for at in wide:
            prepared[at] = self.prepare(prepared[at])
        if self.unit is Unit.CHARACTER:
            return split(prepared, Cut.CHARACTERS)
        if self.unit is Unit.WHITESPACE:
            segments = split(prepared, Cut.WHITESPACE)
        else:
            segments = self._words(prepared, [at for at in wide if has_japanese(prepared[at])])
        return join_entries(segments, self.lexicon) if self.lexicon else segments

    def count(self, segments: Segments) -> TokenIds:
        """Give each word its form in this unit, and drop the words that have none."""
        if self._plain and isinstance(words := segments.words, Surfaces):
            letters = "".join(words.surfaces)
            if letters.isalnum() and letters == letters.casefold():
                return TokenIds(words.surfaces, segments.ids, segments)
        forms, numbers = self._forms(segments.words), defaultdict(itertools.count().__next__, {"": -1})
        form_ids = np.fromiter(map(numbers.__getitem__, forms), np.int32, len(forms))
        if (form_ids < 0).any():
            segments = segments.keep((form_ids >= 0).take(segments.ids))
        return TokenIds(list(numbers)[1:], form_ids.take(segments.ids), segments)

    def locate(self, text: str, counted: TokenIds, index: int = 0) -> list[Token]:
        """The tokens of `text`, which is the `index`-th that was counted."""
        segments, own = counted.segments, slice(*counted.offsets[index : index + 2])
        starts, ends = segments.starts[own], segments.ends[own]
        if self._folds:
            starts, ends = original_spans(text, starts, ends)
        words = [segments.words[word] for word in segments.ids[own].tolist()]
        return list(map(Token, counted.forms(index), starts.tolist(), ends.tolist(), words))

    @cached_property
    def _folds(self) -> bool:
        return self.folded and self.unit is not Unit.WHITESPACE

    @cached_property
    def _plain(self) -> bool:
        """Whether a word of letters and digits needs only its case folded."""
        return self.unit is Unit.SURFACE and self.folded and not self.stem and not self._listed

    @cached_property
    def _listed(self) -> dict[str, str]:
        """The form of each synonym, and no form for each stop word."""
        merged = {fold(word): fold(group[0]) for group in self.lexicon.synonyms for word in group}
        stopped = dict.fromkeys(map(fold, self.lexicon.stop_words), "")
        return {} if self.unit is Unit.CHARACTER else merged | stopped

    def _words(self, texts: Sequence[str], japanese: Sequence[int]) -> Segments:
        cut = Cut.WORDS_AND_SYMBOLS if self.punctuation is Punctuation.KEEP or self.lexicon else Cut.WORDS
        if not japanese:
            return split(texts, cut, lower=self.bare and self.folded)
        if len(japanese) == len(texts):
            return self._japanese(texts)
        order = np.append(np.delete(np.arange(len(texts)), japanese), japanese)
        ordered, others = [texts[at] for at in order.tolist()], len(texts) - len(japanese)
        both = split(ordered[:others], cut) + self._japanese(ordered[others:])
        return both.take(np.argsort(order))

    def _japanese(self, texts: Sequence[str]) -> Segments:
        return segment_around(texts, self.lexicon.compounds, self.dictionary)

    def _forms(self, words: Sequence[Word]) -> list[str]:
        if self._plain and isinstance(words, Surfaces):
            return [each.casefold() if each.isalnum() else self._form(Word(each)) for each in words.surfaces]
        return list(map(self._form, words))

    def _form(self, word: Word) -> str:
        if self._listed:
            for spelling in (word.surface, word.base, lemma_of(word)):
                if (listed := self._listed.get(fold(spelling))) is not None:
                    return listed
        if self.unit is Unit.WHITESPACE:
            form = word.surface
        elif not has_letter(word.surface):
            kept = self.punctuation is Punctuation.KEEP or (
                self.punctuation is Punctuation.JAPANESE and word.pos
            )
            return word.surface if kept and self.unit is not Unit.CONTENT else ""
        elif self.unit is Unit.CONTENT and not is_content(word):
            return ""
        else:
            form = lemma_of(word) if self.unit in (Unit.LEMMA, Unit.CONTENT) else word.surface
            form = form.casefold() if self.folded else form
        return self.stem(form) if self.stem else form


def lemma_of(word: Word) -> str:
    """UniDic's lexeme, or the English lemma of a word in Latin letters."""
    if word.surface.isascii() and word.surface.isalpha():
        return _english_lemma(word.surface.lower())
    return word.lemma or word.surface


def is_content(word: Word) -> bool:
    """MeCab files scripts that it does not know under symbols, so only kana and kanji are judged by it."""
    if has_japanese(word.surface):
        return not word.pos.startswith(_FUNCTION_POS) and word.lemma not in _LIGHT_VERBS
    return word.surface.lower() not in function_words() and has_letter(word.surface) is not None


@cache
def function_words() -> frozenset[str]:
    return frozenset((FOLDER / "english_function_words.txt").read_text("utf-8").split())


def _english_lemma(word: str) -> str:
    import simplemma

    return simplemma.lemmatize(word, lang="en")
