"""What counts as a word here: all words for the rankers, and stemmed content words for topics."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import regex
from snowballstemmer.english_stemmer import EnglishStemmer

from engines.context import Progress
from engines.text.lexicon import Lexicon
from engines.text.segments import Segments, Word, in_blocks
from engines.text.tokens import Token, TokenIds, Tokeniser, is_content
from engines.text.units import Unit

_KATAKANA = regex.compile(r"[\p{Katakana}ー]+").fullmatch
_FILLER_POS = (
    "代名詞",
    "連体詞",
    "接続詞",
    "接頭辞",
    "動詞-非自立可能",
    "形容詞-非自立可能",
    "形状詞-助動詞語幹",
)
_FILLER_LEMMAS = ("願う", "教える", "事", "物")
_STEMMER = EnglishStemmer()


def all_words(
    texts: Sequence[str], lexicon: Lexicon, progress: Progress = lambda done, total: None
) -> TokenIds:
    """Japanese words in their dictionary forms, and others as written, in lower case."""
    tokeniser = Tokeniser(Unit.SURFACE, lexicon)
    segments = in_blocks(lambda some: tokeniser.ids(some).segments, texts, progress)
    counted = tokeniser.count(_unconjugated(segments))
    return replace(counted, segments=replace(counted.segments, words=segments.words))


def content_words(words: TokenIds, lexicon: Lexicon) -> TokenIds:
    """Without function words; English ones are stemmed, and ログ+イン or 領収+書 is one word."""
    segments = _with_compounds(words.segments)
    kept = np.array([is_content(word) and not _is_filler(word) for word in segments.words], bool)[
        segments.ids
    ]
    return Tokeniser(Unit.SURFACE, lexicon, stem=_stem).count(_unconjugated(segments.keep(kept)))


def located_content_words(text: str, lexicon: Lexicon) -> list[Token]:
    return Tokeniser().locate(text, content_words(all_words([text], lexicon), lexicon))


def _is_filler(word: Word) -> bool:
    return word.pos.startswith(_FILLER_POS) or word.lemma in _FILLER_LEMMAS


def _unconjugated(segments: Segments) -> Segments:
    words = [
        Word(word.lemma, word.lemma, word.base, word.pos)
        if word.lemma and not word.surface.isascii()
        else word
        for word in segments.words
    ]
    return replace(segments, words=words)


def _with_compounds(segments: Segments) -> Segments:
    words = list(segments.words)
    if not any(word.pos for word in words):
        return segments
    kinds = [
        (
            word.pos.startswith("名詞-普通名詞"),
            word.pos.startswith("接尾辞-名詞的") and len(word.surface) == 1,
            word.pos.startswith("接頭辞") and word.lemma != "御",
            bool(_KATAKANA(word.surface)),
            len(word.surface) <= 2,
        )
        for word in words
    ]
    noun, suffix, prefix, katakana, short = np.array(kinds, bool).T[:, segments.ids]
    bound = (noun[:-1] & suffix[1:]) | (prefix[:-1] & noun[1:])
    bound |= katakana[:-1] & katakana[1:] & (short[:-1] | short[1:])
    continues = np.append(False, bound & (segments.starts[1:] == segments.ends[:-1]))
    return segments.join(continues, lambda parts: Word("".join(part.surface for part in parts), pos="名詞"))


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    return _STEMMER.stemWord(word) if word.isascii() and word.isalpha() else word
