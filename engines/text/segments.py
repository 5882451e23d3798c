"""Many texts cut into words, held as flat arrays. Each distinct word is described once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from engines.arrays import BoolArray, IntArray, offsets_of, owners_of, run_positions, slices

_BLOCK = 50_000


class Word(NamedTuple):
    """`lemma` (UniDic's lexeme), `base` (the dictionary form as spelled here) and `pos` come from MeCab."""

    surface: str
    lemma: str = ""
    base: str = ""
    pos: str = ""


class Surfaces(Sequence[Word]):
    """Words that have only a surface. Making a `Word` of each costs more than finding them, so it waits."""

    def __init__(self, surfaces: list[str]) -> None:
        self.surfaces = surfaces

    def __len__(self) -> int:
        return len(self.surfaces)

    def __getitem__(self, at: Any) -> Any:
        return self._words[at]

    def __iter__(self) -> Iterator[Word]:
        return iter(self._words)

    @cached_property
    def _words(self) -> list[Word]:
        return list(map(Word, self.surfaces))


@dataclass(frozen=True)
class Segments:
    """Text `t` has the tokens `offsets[t]:offsets[t + 1]`; `starts` and `ends` are within that text."""

    words: Sequence[Word]
    ids: IntArray
    starts: IntArray
    ends: IntArray
    offsets: IntArray

    def places(self, within: IntArray) -> IntArray:
        """`starts` or `ends` as numbers that rise through all the texts: `text << 32 | place`."""
        return owners_of(np.diff(self.offsets)) << 32 | within

    def keep(self, kept: BoolArray) -> "Segments":
        at = np.flatnonzero(kept)
        offsets = np.searchsorted(at, self.offsets)
        return Segments(self.words, self.ids.take(at), self.starts.take(at), self.ends.take(at), offsets)

    def take(self, texts: IntArray) -> "Segments":
        lengths = np.diff(self.offsets)[texts]
        at = run_positions(self.offsets[texts], lengths)
        return Segments(self.words, self.ids[at], self.starts[at], self.ends[at], offsets_of(lengths))

    def join(self, continues: BoolArray, combine: Callable[[Sequence[Word]], Word]) -> "Segments":
        """Make one word of each token and those that continue it. No word spans two texts."""
        first = np.append(~continues, True)
        first[self.offsets] = True
        bounds = np.flatnonzero(first)
        ids = self.ids.copy()
        joined: dict[tuple[int, ...], int] = {}
        for run in np.flatnonzero(np.diff(bounds) > 1):
            parts = tuple(self.ids[bounds[run] : bounds[run + 1]].tolist())
            ids[bounds[run]] = joined.setdefault(parts, len(self.words) + len(joined))
        words = [*self.words, *(combine([self.words[part] for part in parts]) for parts in joined)]
        heads, tails = bounds[:-1], bounds[1:] - 1
        offsets = np.searchsorted(bounds, self.offsets)
        return Segments(words, ids[heads], self.starts[heads], self.ends[tails], offsets)

    def __add__(self, other: "Segments") -> "Segments":
        return Segments(
            [*self.words, *other.words],
            np.concatenate([self.ids, other.ids + len(self.words)]),
            np.concatenate([self.starts, other.starts]),
            np.concatenate([self.ends, other.ends]),
            np.concatenate([self.offsets, other.offsets[1:] + len(self.ids)]),
        )


def in_blocks(
    cut: Callable[[Sequence[str]], Segments],
    texts: Sequence[str],
    progress: Callable[[float, float], None] = lambda done, total: None,
) -> Segments:
    """`cut(texts)`, a block at a time, so that a long job shows its progress."""
    if len(texts) <= _BLOCK:
        return cut(texts)
    numbers: dict[Word, int] = {}
    blocks = []
    for part in slices(len(texts), _BLOCK):
        progress(part.start, len(texts))
        block = cut(texts[part])
        renumbered = np.array([numbers.setdefault(word, len(numbers)) for word in block.words], np.int32)
        blocks.append((renumbered[block.ids], block.starts, block.ends, np.diff(block.offsets)))
    ids, starts, ends, lengths = map(np.concatenate, zip(*blocks, strict=True))
    return Segments(list(numbers), ids, starts, ends, offsets_of(lengths))
