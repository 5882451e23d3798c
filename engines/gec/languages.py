"""Which language a sentence is treated as. That settles its tokeniser, extractor and encoder."""

import re
from collections.abc import Sequence

from engines.gec.word_classes import is_english_word
from engines.text.language import Language, language_of

_LATIN_WORD = re.compile(r"[A-Za-z]+")
_LOWER_CASE_WORD = re.compile(r"\b[a-zß-ɏ]{2,}\b")
_SAMPLE = 200
_LEAST_WORDS = 10
_ENGLISH_SHARE = 0.6


def languages_of(texts: Sequence[str]) -> list[Language]:
    """By each text's own script. Latin letters mean English, unless too few of the words in them are."""
    scripts = {text: _script(text) for text in dict.fromkeys(texts)}
    latin = [text for text, script in scripts.items() if script is Language.ENGLISH]
    if not _could_be_english(latin[:: max(1, len(latin) // _SAMPLE)]):
        scripts |= dict.fromkeys(latin, Language.OTHER)
    return [scripts[text] for text in texts]


def _script(text: str) -> Language:
    # A whole Latin word counts as one Japanese character, so product names do not outvote the sentence.
    return Language.ENGLISH if text.isascii() else language_of(_LATIN_WORD.sub("www", text))


def _could_be_english(texts: Sequence[str]) -> bool:
    words = _LOWER_CASE_WORD.findall(" ".join(texts))
    if len(set(words)) < _LEAST_WORDS or words.count("the") > len(words) / 50:
        return True
    return sum(map(is_english_word, words)) >= _ENGLISH_SHARE * len(words)
