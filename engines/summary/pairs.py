"""Candidates paired with their references, over distinct texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from engines.arrays import BoolArray, FloatArray, IntArray, numbered, offsets_of, owners_of
from engines.rows import Rows
from engines.statistics import ratio
from engines.text.letters import has_letter


@dataclass(frozen=True)
class Pairs:
    """`candidates` and `references` index `texts`. Item `i` has the pairs `offsets[i]:offsets[i + 1]`."""

    texts: list[str]
    candidates: IntArray
    references: IntArray
    offsets: IntArray

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, items: slice) -> "Pairs":
        offsets = self.offsets[items.start : items.stop + 1]
        own = slice(offsets[0], offsets[-1])
        return Pairs(self.texts, self.candidates[own], self.references[own], offsets - offsets[0])

    def compact(self) -> "Pairs":
        """Without the texts that no pair uses."""
        used, (candidates, references) = np.unique([self.candidates, self.references], return_inverse=True)
        return Pairs([self.texts[at] for at in used.tolist()], candidates, references, self.offsets)

    def cosines(self, vectors: FloatArray) -> FloatArray:
        """Of each pair, from a unit vector for each text."""
        products = np.einsum("pd,pd->p", vectors[self.candidates], vectors[self.references], dtype=np.float64)
        return products.clip(-1, 1)

    def total(self, values: FloatArray) -> FloatArray:
        """Each item's sum over its pairs, along the last axis."""
        return values if len(self) == len(self.candidates) else np.add.reduceat(values, self.offsets[:-1], -1)

    def best(self, merit: FloatArray) -> IntArray:
        """Each item's first pair with the highest merit."""
        return np.lexsort((-merit, owners_of(np.diff(self.offsets))))[self.offsets[:-1]]

    def combine(self, values: FloatArray, best: bool) -> FloatArray:
        """Each item's highest or mean value, leaving out NaN."""
        if best:
            return values[self.best(values)]
        known = ~np.isnan(values)
        return ratio(self.total(np.where(known, values, 0.0)), self.total(known * 1.0), np.nan)


@dataclass(frozen=True)
class Items:
    """The rows to score. `cells[0]` is each row's candidate and the rest its references, in `texts`."""

    texts: list[str]
    cells: IntArray

    @classmethod
    def of(cls, candidates: Sequence[str], *references: Sequence[str]) -> "Items":
        texts, cells = numbered(chain(candidates, *references))
        return cls(texts, cells.reshape(1 + len(references), -1))

    @classmethod
    def read(cls, rows: Rows) -> "Items":
        return cls.of(
            rows.texts("candidate"), *(each.to_pylist() for each in rows.columns("reference").values())
        )

    @cached_property
    def worded(self) -> BoolArray:
        """Which cells hold more than spaces and punctuation."""
        return np.fromiter(map(bool, map(has_letter, self.texts)), bool, len(self.texts))[self.cells]

    @cached_property
    def scored(self) -> BoolArray:
        return np.asarray(self.worded[1:].any(axis=0))

    @cached_property
    def pairs(self) -> Pairs:
        """Of the rows that have a reference."""
        rows, columns = np.nonzero(self.worded[1:].T)
        offsets = offsets_of(self.worded[1:].sum(axis=0)[self.scored])
        return Pairs(self.texts, self.cells[0, rows], self.cells[columns + 1, rows], offsets)

    def spread(self, values: FloatArray, empty: float = 0.0) -> FloatArray:
        """A value for every row: `empty` for a candidate without words, and NaN without a reference."""
        spread = np.full(len(self.scored), np.nan)
        spread[self.scored] = values
        spread[self.scored & ~self.worded[0]] = empty
        return spread
