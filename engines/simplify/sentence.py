"""A text with its words, as the rewriters and the fact check read it."""

import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from engines.simplify.recent import Recent
from engines.text import japanese
from engines.text.japanese import Morpheme
from engines.text.language import Language, has_japanese, language_of
from engines.text.normal import normalise
from engines.text.tokens import function_words

P = ParamSpec("P")
T = TypeVar("T")

_MOST_WORDS_KEPT = 600_000
_OWN_SIZE = 10  # a sentence with no words takes about the memory of this many
# Close to the 13a tokens that scores count, but with each word's place.
_SPACED_WORD = re.compile(r"\w+(?:(?:['’]|(?<!\d)-|(?<=\d)[.,](?=\d))\w+)*|\S")
_ENDINGS = ("ing", "ed", "ly", "est", "tion", "al", "ous", "ive", "ic", "ss", "er", "s")
OPENING, CLOSING = "([{「『【〈《“", ")]}」』】〉》”"


@dataclass(frozen=True, eq=False)
class Sentence:
    """English words have no part of speech: `pos` is a function word itself, or another word's shape."""

    text: str
    language: Language
    words: Sequence[Morpheme]
    derived: dict[object, tuple[object, Any]] = field(default_factory=dict, repr=False)
    """What `per_sentence` keeps."""

    @property
    def japanese(self) -> bool:
        return self.language is Language.JAPANESE

    @cached_property
    def forms(self) -> list[str]:
        return [sys.intern(word.surface.lower()) for word in self.words]

    @cached_property
    def depths(self) -> list[int]:
        """How many brackets and quotations each word is inside."""
        depths, depth, quoted = [], 0, False
        for form in self.forms:
            quoted ^= form == '"'
            depth += form[0] in OPENING
            depths.append(depth + quoted)
            depth = max(0, depth - (form[-1] in CLOSING))
        return depths

    def quotes(self, at: int) -> bool:
        """Whether a word is inside 「」, which holds a name, a button's label or someone's own words."""
        before = self.text[: self.words[at].start]
        return any(before.count(opening) > before.count(closing) for opening, closing in ("「」", "『』"))

    def form(self, at: int) -> str:
        """Empty beyond either end."""
        return self.forms[at] if 0 <= at < len(self.forms) else ""

    def word(self, at: int) -> Morpheme:
        return self.words[at] if 0 <= at < len(self.words) else NO_WORD

    def spelled(self, first: int, last: int) -> str:
        """The user's own characters for the words `first:last`."""
        return self.text[self.words[first].start : self.words[last - 1].end] if first < last else ""


NO_WORD = Morpheme(0, 0, *[""] * 9)


def language_for(text: str, usual: Language) -> Language:
    """Japanese or English. A row without kana or kanji is read as English unless it has no letters at all."""
    if not has_japanese(text):
        return Language.ENGLISH if any(map(str.isalpha, text)) or usual is not Language.JAPANESE else usual
    in_japanese = usual is Language.JAPANESE or language_of(text) is Language.JAPANESE
    return Language.JAPANESE if in_japanese else Language.ENGLISH


def read_all(texts: Sequence[str], languages: Sequence[Language]) -> list[Sentence]:
    """A text that was read lately gives the same `Sentence`, with all that has been derived from it."""
    return _recent(zip(texts, languages, strict=True))


def read(text: str, language: Language) -> Sentence:
    return _recent([(text, language)])[0]


def per_sentence(derive: Callable[Concatenate[Sentence, P], T]) -> Callable[Concatenate[Sentence, P], T]:
    """Keep a function's last result with the sentence. It depends on the arguments alone, and is shared."""

    @wraps(derive)
    def kept(sentence: Sentence, /, *others: P.args, **named: P.kwargs) -> T:
        last = sentence.derived.get(derive)
        if last is None or last[0] != (others, named or None):
            last = sentence.derived[derive] = (others, named or None), derive(sentence, *others, **named)
        return last[1]

    return kept


def word_counts(texts: Sequence[str], language: Language) -> list[int]:
    """How many words `read_all` would find, at a fraction of its cost."""
    if language is not Language.JAPANESE:
        return [len(_SPACED_WORD.findall(text)) for text in texts]
    return np.diff(japanese.segment(list(map(normalise, texts))).offsets).tolist()


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _parsed(keys: Sequence[tuple[str, Language]]) -> list[Sentence]:
    in_japanese = [text for text, language in keys if language is Language.JAPANESE]
    analysed = iter(japanese.analyse(in_japanese) if in_japanese else ())
    return [
        Sentence(text, language, next(analysed) if language is Language.JAPANESE else _spaced_words(text))
        for text, language in keys
    ]


_recent = Recent(_parsed, lambda key, sentence: len(sentence.words) + _OWN_SIZE, _MOST_WORDS_KEPT)


def _spaced_words(text: str) -> list[Morpheme]:
    return [
        Morpheme(*found.span(), *_describe(found.group(), not found.start()))
        for found in _SPACED_WORD.finditer(text)
    ]


@lru_cache(maxsize=1 << 16)
def _describe(surface: str, opens: bool) -> tuple[str, ...]:
    lower = surface.lower()
    if lower in function_words() or not surface[0].isalnum():
        shape = lower
    elif surface[0].isdigit():
        shape = "<number>"
    elif surface[0].isupper():
        shape = "<first>" if opens else "<name>"
    else:
        shape = "-" + next((ending for ending in _ENDINGS if lower.endswith(ending)), "")
    return (surface, lower, lower, shape, "", "", "", "", "")
