"""Normalising text for matching, and finding the way back to the user's own characters."""

import unicodedata
from functools import cache

import numpy as np
import regex

from engines.arrays import IntArray

_GRAPHEME = regex.compile(r"\X")


def normalise(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def fold(text: str) -> str:
    """The same for texts that differ only in case, width or spacing."""
    return " ".join(normalise(text).casefold().split())


def original_spans(text: str, starts: IntArray, ends: IntArray) -> tuple[IntArray, IntArray]:
    """Spans of `normalise(text)` as spans of `text`."""
    normal = normalise(text)
    if normal == text or normal == "".join(map(_first_normal, text)):
        return starts, ends
    graphemes = _GRAPHEME.findall(text)
    before = np.cumsum([0, *map(len, graphemes)])
    after = np.cumsum([0, *(len(normalise(grapheme)) for grapheme in graphemes)])
    first = np.searchsorted(after, starts, side="right") - 1
    return before[first], before[np.minimum(np.searchsorted(after, ends), len(graphemes))]


@cache
def _first_normal(character: str) -> str:
    return normalise(character)[0]
