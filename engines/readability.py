"""How hard a text is to read: the usual English indices, and jReadability for Japanese.

Every function takes many texts and gives an array per measure, with NaN where a text has no words.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from engines.arrays import FloatArray, slices, span_sums
from engines.statistics import ratio
from engines.text import japanese
from engines.text.normal import normalise
from engines.text.segments import Segments
from engines.text.sentences import sentence_spans
from engines.text.splitting import Cut, split

Analyser = Callable[[Sequence[str]], Sequence[Sequence[japanese.Morpheme]]]

_VOWELS = re.compile(r"[aeiouyà-æè-ïò-öù-ý]+")
_SILENT = re.compile(r"(?:[^aeiouyl]|[aeiouyl]l|[gq]u)e$|[^aeiouytd]ed$|[^aeiouycgsxzhl]es$|[^aeiou]ely$")
_HIATUS = re.compile(r"[^cstg]i[ao]|[^qg]u[ao]|[aeiouy]ing$|[^aeiou]ie(?:r|st)$|iet|[^aeiou]ism$")
_SCRIPTS = (re.compile("[一-鿿々]"), re.compile("[ぁ-ゖ]"), re.compile("[ァ-ヺー]"))


class English(NamedTuple):
    """Higher is harder, except for `flesch`. All but `flesch` and `lix` are US school grades."""

    words_per_sentence: FloatArray
    ari: FloatArray
    flesch: FloatArray
    flesch_kincaid: FloatArray
    fog: FloatArray
    coleman_liau: FloatArray
    smog: FloatArray
    lix: FloatArray


class Japanese(NamedTuple):
    """`jreadability` runs from about 0.5 (hardest) to 6.5. Shares are on 0-1, of tokens or of characters."""

    jreadability: FloatArray
    words_per_sentence: FloatArray
    kango: FloatArray
    wago: FloatArray
    verbs: FloatArray
    particles: FloatArray
    kanji: FloatArray
    hiragana: FloatArray
    katakana: FloatArray


def syllables(word: str) -> int:
    """An estimate from the spelling: groups of vowels, less a silent ending, plus vowels said apart."""
    word = word.lower()
    return max(1, len(_VOWELS.findall(word)) - bool(_SILENT.search(word)) + len(_HIATUS.findall(word)))


def english_readability(texts: Sequence[str]) -> English:
    """A word is whatever stands between spaces and holds a letter or digit, so "don't" is one."""
    segments = split(texts, Cut.WHITESPACE)
    bare = ["".join(filter(str.isalnum, word.surface)) for word in segments.words]
    sizes = np.array([len(word) for word in bare], np.int32)
    beats = np.array([syllables(word) if word else 0 for word in bare], np.int32)
    words, sentences = _totals(segments, sizes > 0), _sentence_counts(texts)
    letters, per_word, complex_words, long_words = (
        ratio(_totals(segments, each), words, np.nan) for each in (sizes, beats, beats >= 3, sizes > 6)
    )
    length = np.where(words > 0, words / sentences, np.nan)
    return English(
        words_per_sentence=length,
        ari=4.71 * letters + 0.5 * length - 21.43,
        flesch=206.835 - 1.015 * length - 84.6 * per_word,
        flesch_kincaid=0.39 * length + 11.8 * per_word - 15.59,
        fog=0.4 * (length + 100 * complex_words),
        coleman_liau=5.88 * letters - 29.6 / length - 15.8,
        smog=1.043 * np.sqrt(30 * complex_words * length) + 3.1291,
        lix=length + 100 * long_words,
    )


def japanese_readability(texts: Sequence[str], analyse: Analyser | None = None) -> Japanese:
    """Lee and Hasebe's formula. Punctuation counts as tokens, and verbs that can be auxiliary as no verbs.

    A caller that has the texts' morphemes at hand gives them through `analyse`.
    """
    counts = np.zeros((len(texts), 9))
    for block in slices(len(texts), 2000):
        normal = list(map(normalise, texts[block]))
        analysed = analyse(texts[block]) if analyse else japanese.analyse(normal, normalised=False)
        counts[block] = [
            (*_word_counts(morphemes), *_script_counts(text))
            for text, morphemes in zip(normal, analysed, strict=True)
        ]
    tokens, characters = counts[:, :1], counts[:, 5:6]
    kango, wago, verbs, particles = ratio(counts[:, 1:5], tokens, np.nan).T
    length = np.where(tokens[:, 0] > 0, tokens[:, 0] / _sentence_counts(texts), np.nan)
    score = 11.724 - 0.056 * length - 12.6 * kango - 4.2 * wago - 14.5 * verbs - 4.4 * particles
    return Japanese(score, length, kango, wago, verbs, particles, *ratio(counts[:, 6:], characters, np.nan).T)


def _totals(segments: Segments, per_word: np.ndarray) -> FloatArray:
    return span_sums(per_word[segments.ids], segments.offsets[:-1], segments.offsets[1:])


def _sentence_counts(texts: Sequence[str]) -> FloatArray:
    return np.array([max(1, len(sentence_spans(text))) for text in texts], np.float64)


def _word_counts(morphemes: Sequence[japanese.Morpheme]) -> tuple[int, ...]:
    origins, kinds = [each.origin for each in morphemes], [each.pos for each in morphemes]
    verbs, particles = sum(map(_is_verb, kinds)), sum(map(_is_particle, kinds))
    return len(morphemes), origins.count("漢"), origins.count("和"), verbs, particles


@cache
def _is_verb(pos: str) -> bool:
    return pos.startswith("動詞") and "非自立可能" not in pos


@cache
def _is_particle(pos: str) -> bool:
    return pos.startswith("助詞")


def _script_counts(text: str) -> tuple[int, ...]:
    return len("".join(text.split())), *(len(script.findall(text)) for script in _SCRIPTS)
