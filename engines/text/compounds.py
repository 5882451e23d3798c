"""Keeping the entries of the user's word lists whole."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from engines.arrays import IntArray
from engines.text.japanese import is_known, segment
from engines.text.language import has_japanese
from engines.text.lexicon import Lexicon
from engines.text.normal import fold
from engines.text.segments import Segments, Word

_LATIN_RUN = re.compile("[a-z0-9]{2}").fullmatch


def segment_around(texts: Sequence[str], compounds: Sequence[str], dictionary: str) -> Segments:
    """Cut Japanese so that no token lies across the edge of a compound: 外国|人|参政|権, not 外国|人参|政権.

    Such a text is cut again with a space at each edge. A compound that lies wholly inside one dictionary
    word, as 本 does in 日本, is only a coincidence, and is left there.
    """
    segments = segment(texts, dictionary)
    found = np.array(list(_occurrences(texts, compounds)), np.int64).reshape(-1, 3)
    if not len(found) or not len(segments.ids):
        return segments
    edges = found[:, :1] << 32 | found[:, 1:]
    starts, ends = (segments.places(side) for side in (segments.starts, segments.ends))
    first, last = np.searchsorted(ends, edges[:, 0], side="right"), np.searchsorted(starts, edges[:, 1]) - 1
    crossed = (starts[first] < edges[:, 0]) | (ends[last] > edges[:, 1])
    for at in np.flatnonzero(crossed & (first == last)).tolist():
        crossed[at] = not is_known(segments.words[segments.ids[first[at]]].surface, dictionary)
    spaces = np.unique(edges[crossed])
    return _cut_again(texts, segments, spaces, dictionary) if len(spaces) else segments


def join_entries(segments: Segments, lexicon: Lexicon) -> Segments:
    """Make one word of each run of tokens that spells an entry of the user's lists, the longest first.

    A run has spaces only where the entry has, so "in to" is not "into". Japanese may leave them out.
    """
    listed = list(map(fold, lexicon.entries))
    entries = {entry.replace(" ", ""): entry for entry in listed if has_japanese(entry)} | {
        e: e for e in listed
    }
    beginnings = _beginnings(entries)
    spelled = [fold(word.surface) for word in segments.words]
    spaced = np.append(False, segments.starts[1:] > segments.ends[:-1])
    continues = np.zeros(len(segments.ids), bool)
    opening = np.flatnonzero(np.array([word in beginnings for word in spelled], bool)[segments.ids])
    limits = segments.offsets[np.searchsorted(segments.offsets, opening, side="right")]
    for first, limit in zip(opening.tolist(), limits.tolist(), strict=True):
        run, last = spelled[segments.ids[first]], first
        while not continues[first] and run in beginnings and (last := last + 1) < limit:
            run += " " * bool(spaced[last]) + spelled[segments.ids[last]]
            if run in entries:
                continues[first + 1 : last + 1] = True
    by_letters = {spelling.replace(" ", ""): entry for spelling, entry in entries.items()}

    def combine(parts: Sequence[Word]) -> Word:
        entry = by_letters["".join(fold(part.surface) for part in parts).replace(" ", "")]
        return Word(entry, entry, entry, "名詞-普通名詞-一般" if parts[0].pos else "")

    return segments.join(continues, combine)


def _beginnings(entries: Iterable[str]) -> set[str]:
    return {entry[:length] for entry in entries for length in range(1, len(entry))}


def _occurrences(texts: Sequence[str], compounds: Sequence[str]) -> Iterator[tuple[int, int, int]]:
    """Each text, start and end, the leftmost and longest first, but none that splits a Latin word."""
    entries = {fold(entry).replace(" ", "") for entry in compounds} - {""}
    if not entries:
        return
    beginnings = _beginnings(entries)
    openings = re.compile(f"[{re.escape(''.join({entry[0] for entry in entries}))}]")
    for index, own in enumerate(texts):
        # İ is the one letter whose lower case is longer.
        text, reached = own.replace("İ", "I").lower(), 0
        for opening in openings.finditer(text):
            start = end = opening.start()
            if start < reached or _LATIN_RUN(text, start - 1, start + 1):
                continue
            while end < len(text) and (end == start or text[start:end] in beginnings):
                end += 1
                if text[start:end] in entries and not _LATIN_RUN(text, end - 1, end + 1):
                    reached = end
            if reached > start:
                yield index, start, reached


def _cut_again(texts: Sequence[str], segments: Segments, spaces: IntArray, dictionary: str) -> Segments:
    changed, counts = np.unique(spaces >> 32, return_counts=True)
    cuts = np.split(spaces & 0xFFFFFFFF, np.cumsum(counts)[:-1])
    spaced = [
        " ".join(texts[text][start:end] for start, end in zip([0, *own], [*own, None], strict=True))
        for text, own in zip(changed.tolist(), cuts, strict=True)
    ]
    again = segment(spaced, dictionary)
    inserted = np.concatenate([at << 32 | (own + np.arange(len(own))) for at, own in enumerate(cuts)])
    starts = again.places(again.starts)
    moved = np.searchsorted(inserted, starts) - np.searchsorted(inserted, starts >> 32 << 32)
    again = replace(
        again, starts=again.starts - moved.astype(np.int32), ends=again.ends - moved.astype(np.int32)
    )
    order = np.arange(len(texts))
    order[changed] = len(texts) + np.arange(len(changed))
    return (segments + again).take(order)
