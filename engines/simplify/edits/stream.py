"""Sentences laid end to end as hashes, so that spans and their contexts are matched and counted in bulk."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from engines.arrays import IntArray, offsets_of, owners_of
from engines.simplify.edits.hashing import Hashes, hash_of, joined
from engines.simplify.facts.names import is_name
from engines.simplify.sentence import CLOSING, OPENING, Sentence, word_set
from engines.text.japanese import Morpheme
from engines.text.tokens import function_words

MARGIN = 3
_VOICED = ("五段-ガ行", "五段-ナ行", "五段-バ行", "五段-マ行")
ENGLISH_VERBS = word_set("is are was were has have had can will may would -ed")


def is_function(word: Morpheme) -> bool:
    return word.pos.startswith(("助詞", "助動詞", "補助記号")) or word.pos == word.lemma


def class_of(word: Morpheme) -> str:
    """What decides the words that may stand next to this one: a function word itself, or its inflection."""
    if word.pos.startswith(("助詞", "助動詞", "補助記号", "接頭辞")):
        return word.surface + word.pos[:6]
    if word.pos.startswith("動詞") and word.conjugation_form.startswith(("終止", "連体")):
        return "動詞終止"
    if word.pos.startswith("動詞"):
        kind = "voiced" if word.conjugation_type in _VOICED and "音便" in word.conjugation_form else ""
        kind += "su" * (word.conjugation_type == "五段-サ行")
        light = word.base if word.base in ("する", "ある", "いる", "なる") else ""
        return f"動詞{light}{kind}{word.conjugation_type[1:2]}{word.conjugation_form}"
    return word.pos.removesuffix("-一般")[:12] + word.conjugation_form


def key_of(word: Morpheme) -> str:
    """The same for words that a rule treats as one."""
    return word.surface + class_of(word) if not word.pos.isascii() else word.lemma


@dataclass(frozen=True)
class Stream:
    """Sentence `s` is at `starts[s]:starts[s] + lengths[s]`, with `MARGIN` blanks on either side."""

    sentences: Sequence[Sentence]

    @cached_property
    def lengths(self) -> IntArray:
        return np.array([len(sentence.words) for sentence in self.sentences], np.int64)

    @cached_property
    def starts(self) -> IntArray:
        return offsets_of(self.lengths + MARGIN)[:-1] + MARGIN

    @cached_property
    def owner(self) -> IntArray:
        """The sentence at each position; blanks belong to the one before."""
        return np.concatenate([[0] * MARGIN, owners_of(self.lengths + MARGIN)])

    @cached_property
    def left(self) -> IntArray:
        """How many words of its sentence remain from each position on."""
        remaining = (self.starts + self.lengths)[self.owner] - np.arange(len(self.owner))
        remaining[:MARGIN] = 0
        return np.maximum(remaining, 0)

    @cached_property
    def _columns(self) -> Hashes:
        blank = np.array([(1, 1, 0, 0, 0, 0, 0)] * MARGIN, np.uint64)
        described = {sentence: _describe(sentence) for sentence in dict.fromkeys(self.sentences)}
        return np.concatenate(
            [blank, *(part for each in self.sentences for part in (described[each], blank))]
        ).T

    @cached_property
    def words(self) -> Hashes:
        return np.ascontiguousarray(self._columns[0])

    @cached_property
    def classes(self) -> Hashes:
        return np.ascontiguousarray(self._columns[1])

    @cached_property
    def traits(self) -> "Traits":
        return Traits(*self._columns[2:].astype(np.int32))

    def grams(self, longest: int) -> list[Hashes]:
        """For each length from 1, the hash of the span that starts at each position."""
        grams = [self.words]
        for length in range(1, longest):
            grams.append(joined(grams[-1], np.roll(self.words, -length)))
        return grams


class Traits(NamedTuple):
    function: IntArray
    name: IntArray
    verb: IntArray
    comma: IntArray
    nesting: IntArray
    """Opening brackets less closing ones; a straight quote opens and closes by turns."""


def _describe(sentence: Sentence) -> Hashes:
    """A row per word: its two hashes, then its `Traits`. A nesting of -1 wraps, and comes back as int32."""
    rows, quoted = [], False
    for at, word in enumerate(sentence.words):
        quoted ^= word.surface == '"'
        nesting = (
            2 * quoted - 1 if word.surface == '"' else (word.surface in OPENING) - (word.surface in CLOSING)
        )
        key, kind, function, verb, comma = _describe_word(word[2:])
        rows.append((key, kind, function, is_name(sentence, at), verb, comma, nesting % (1 << 32)))
    return np.array(rows, np.uint64).reshape(-1, 7)


@lru_cache(maxsize=1 << 17)
def _describe_word(unplaced: tuple[str, ...]) -> tuple[int, int, bool, bool, bool]:
    word = Morpheme(0, 0, *unplaced)
    function = is_function(word) or word.lemma in function_words()
    verb = word.pos.startswith("動詞") or word.pos in ENGLISH_VERBS
    return hash_of(key_of(word)), hash_of(class_of(word)), function, verb, word.surface in ",、;"
