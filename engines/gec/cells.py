"""Every hypothesis edit beside every reference edit, for many pairs of corrections, as flat arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engines.arrays import BoolArray, FloatArray, IntArray, numbered, offsets_of, owners_of, run_positions
from engines.gec.edits import Edit
from engines.statistics import sums_by


@dataclass(frozen=True)
class EditSets:
    """The edits of each correction. Laid end to end, they have numbers."""

    by_correction: Sequence[Sequence[Edit]]

    @cached_property
    def all(self) -> list[Edit]:
        return [edit for own in self.by_correction for edit in own]

    @cached_property
    def counts(self) -> IntArray:
        return np.array(list(map(len, self.by_correction)), np.int64)

    @cached_property
    def offsets(self) -> IntArray:
        return offsets_of(self.counts)

    @cached_property
    def identities(self) -> IntArray:
        """Equal for edits of one source that match exactly."""
        return numbered(edit.key for edit in self.all)[1]

    def members(self, corrections: IntArray) -> tuple[IntArray, IntArray]:
        """The edits of each of `corrections`, and for each edit its position in that list."""
        counts = self.counts[corrections]
        return run_positions(self.offsets[corrections], counts), owners_of(counts)


class Cells:
    """A matrix for each pair, with a row for each hypothesis edit, laid end to end.

    `rows` and `columns` number the matrices' rows and columns in the same way; they and `pair`,
    `hypothesis_edit` and `reference_edit` have an entry for each cell.
    """

    def __init__(self, edits: EditSets, pairs: IntArray) -> None:
        heights, widths = edits.counts[pairs].T
        self.pairs, self.offsets = len(pairs), offsets_of(heights * widths)
        self.row_edits, self.row_pairs = edits.members(pairs[:, 0])
        self.column_edits, self.column_pairs = edits.members(pairs[:, 1])
        self.rows = owners_of(widths[self.row_pairs])
        self.columns = run_positions(offsets_of(widths)[self.row_pairs], widths[self.row_pairs])
        self.pair = self.row_pairs[self.rows]
        self.hypothesis_edit, self.reference_edit = self.row_edits[self.rows], self.column_edits[self.columns]
        self.exact: BoolArray = (
            edits.identities[self.hypothesis_edit] == edits.identities[self.reference_edit]
        )

    def row_sums(self, values: FloatArray | BoolArray) -> FloatArray:
        return sums_by(self.rows, values * 1.0, len(self.row_edits))

    def column_sums(self, values: FloatArray | BoolArray) -> FloatArray:
        return sums_by(self.columns, values * 1.0, len(self.column_edits))
