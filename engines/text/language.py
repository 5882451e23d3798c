"""Telling Japanese from English, and both from the rest."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

import regex

from resources.translation import tr

SPACY_MODEL = "spacy/en_core_web_sm"
_JAPANESE = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Han}]")
# A quicker test: all Japanese passes it, and what the group holds is surely Japanese.
_FAR_EAST = re.compile("(?=[\u2e80-\U0010ffff])([ぁ-ゖァ-ヺ一-鿿])?")
_LATIN = regex.compile(r"\p{Latin}")
_LETTER = regex.compile(r"\p{L}")
_SAMPLE = 500


class Language(StrEnum):
    JAPANESE = "ja"
    ENGLISH = "en"
    OTHER = "other"


LANGUAGE_NAMES = {
    Language.JAPANESE: tr("Japanese"),
    Language.ENGLISH: tr("English or another Latin-script language"),
    Language.OTHER: tr("another language"),
}


def has_japanese(text: str) -> bool:
    east = None if text.isascii() else _FAR_EAST.search(text)
    return east is not None and (east[1] is not None or _JAPANESE.search(text, east.start()) is not None)


def language_of(text: str) -> Language:
    """By script. A Japanese character says about as much as three Latin letters, and counts as many."""
    start = text[:400]
    japanese, latin, letters = (len(script.findall(start)) for script in (_JAPANESE, _LATIN, _LETTER))
    weights = {
        Language.ENGLISH: latin,
        Language.JAPANESE: 3 * japanese,
        Language.OTHER: letters - latin - japanese,
    }
    return max(weights, key=weights.__getitem__)


def detect_language(texts: Sequence[str]) -> Language:
    """The language of most texts, judged on an evenly spaced sample."""
    sample = texts[:: max(1, len(texts) // _SAMPLE)]
    votes = Counter(language_of(text) for text in sample if _LETTER.search(text))
    return max(Language, key=votes.__getitem__) if votes else Language.ENGLISH
