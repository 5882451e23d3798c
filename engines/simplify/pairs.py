"""Training pairs, read and ready for either trained model."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from engines.arrays import numbered
from engines.simplify.sentence import Sentence, read_all
from engines.statistics import folds_of
from engines.text.language import Language

LONGEST = 128


@dataclass(frozen=True)
class Pairs:
    sources: Sequence[str]
    targets: Sequence[str]
    levels: Sequence[str]
    language: Language

    def __len__(self) -> int:
        return len(self.sources)

    @cached_property
    def sentences(self) -> list[tuple[Sentence, Sentence]]:
        read = read_all([*self.sources, *self.targets], [self.language] * 2 * len(self))
        return list(zip(read[: len(self)], read[len(self) :], strict=True))

    @property
    def level_names(self) -> list[str]:
        return sorted(set(self.levels) - {""})

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps([self.sources, self.targets, self.levels]).encode()).hexdigest()

    def take(self, rows: Sequence[int]) -> "Pairs":
        columns = ([column[row] for row in rows] for column in (self.sources, self.targets, self.levels))
        return Pairs(next(columns), next(columns), next(columns), self.language)

    def folds(self, count: int) -> list[int]:
        """A fold for each pair, the same for all rewrites of one source."""
        distinct, indices = numbered(self.sources)
        return folds_of(distinct, count)[indices].tolist()

    def hold_out(self, most: int) -> tuple["Pairs", "Pairs"]:
        """Training and development pairs: a tenth of the sources, or about `most` pairs if that is fewer."""
        folds = self.folds(max(10, len(self) // most))
        kept, held = ([row for row, fold in enumerate(folds) if (fold > 0) is side] for side in (True, False))
        return self.take(kept), self.take(held)
