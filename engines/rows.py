"""An input table as an engine sees it: columns found by role, and already typed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engines.arrays import BoolArray, FloatArray, IntArray
from engines.tables import coded
from resources.translation import Message, some, tr


@dataclass(frozen=True, eq=False)
class Rows:
    """Text is `large_string`, never null. Numbers are float64 and dates date32, null where empty."""

    name: str
    roles: Mapping[str, Mapping[str, pa.ChunkedArray]]
    """Role, then the header of each column that has it."""
    table: pa.Table
    """Every column of the file as text, with or without a role."""
    lines: IntArray
    """Each row's number in the file, as a spreadsheet shows it."""

    def __len__(self) -> int:
        return self.table.num_rows

    def __contains__(self, role: str) -> bool:
        return bool(self.roles.get(role))

    def columns(self, role: str) -> Mapping[str, pa.ChunkedArray]:
        """The columns of a role that takes several, by header; empty when it has none."""
        return self.roles.get(role, {})

    def column(self, role: str) -> pa.ChunkedArray:
        return next(iter(self.roles[role].values()))

    def header(self, role: str) -> str:
        return next(iter(self.roles[role]))

    def texts(self, role: str) -> list[str]:
        """All empty where no column has the role."""
        return self.column(role).to_pylist() if role in self else [""] * len(self)

    def cells(self, role: str) -> list[tuple[str, ...]]:
        """Each row's texts in a role that takes several columns."""
        columns = [column.to_pylist() for column in self.columns(role).values()]
        return list(zip(*columns, strict=True)) if columns else [()] * len(self)

    def blank(self, role: str) -> BoolArray:
        cells = self.column(role)
        return np.asarray(pc.or_(pc.equal(cells, ""), pc.utf8_is_space(cells)), bool)

    def ids(self) -> pa.ChunkedArray:
        """What each row goes by: its `id`, or else its number in the file."""
        return self.column("id") if "id" in self else pa.chunked_array([self.lines]).cast(pa.large_string())

    def text(self, role: str, row: int) -> str:
        return self.column(role)[row].as_py()

    def numbers(self, role: str) -> FloatArray:
        """NaN where the cell is empty."""
        return np.asarray(self.column(role), dtype=np.float64)

    def groups(self, role: str) -> tuple[list[str], IntArray]:
        """The role's distinct values in order of first appearance, and each row's index into them."""
        values, indices = coded(self.column(role))
        return values.to_pylist(), indices

    def batches(self, role: str, size: int = 10_000) -> Iterator[list[str]]:
        column = self.column(role)
        for start in range(0, len(column), size):
            yield column.slice(start, size).to_pylist()

    def place(self, row: int) -> Message:
        """Where a row is, to open a message with."""
        return tr("{file}, row {line}", file=self.name, line=int(self.lines[row]))

    def listed(self, chosen: BoolArray | Sequence[bool]) -> Message:
        """The numbers of the first few chosen rows, for a warning."""
        return some(map(str, self.lines[np.flatnonzero(chosen)].tolist()))


Inputs = Mapping[str, Rows]
"""By input name; an optional input that was not given is absent."""
