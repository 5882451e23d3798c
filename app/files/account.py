"""The record of one import, in which every row of the file ends up read or skipped for a reason."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from app.files import limits
from app.files.source import ENCODINGS
from engines.arrays import BoolArray, IntArray
from resources.translation import Message, Text, some, tr


class Block(NamedTuple):
    """Some rows of a table, and their numbers in the file."""

    table: pa.Table
    lines: IntArray


@dataclass
class Account:
    name: str
    rows: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    """By reason: empty, title, header, closing or column."""
    remarks: list[Text] = field(default_factory=list)
    short: list[int] = field(default_factory=list)
    stray: list[int] = field(default_factory=list)
    unnamed: list[str] = field(default_factory=list)
    """The names made up for columns that had none."""
    is_text: bool = False
    encoding: str = ""
    separator: str = ""
    header: int | None = None
    sheet: str = ""
    sheets: Sequence[str] = ()

    def place(self, line: int) -> Message:
        return tr("{file}, row {line}", file=self.name, line=int(line))

    def include(self, part: "Account") -> None:
        """Of several files, the encoding worth a note is one other than UTF-8."""
        if self.encoding in ("", "utf-8"):
            self.encoding = part.encoding

    def admit(self, block: Block) -> Block:
        """The block without its empty rows, once it is known to be within the limits."""
        for column in block.table.columns:
            if (pc.max(pc.binary_length(column)).as_py() or 0) > limits.CELL_CHARACTERS:
                long = np.asarray(pc.utf8_length(column)) > limits.CELL_CHARACTERS
                if long.any():
                    raise limits.long_cell(self.place(block.lines[long.argmax()]))
        block = self.skip(block, empty_rows(block.table), "empty")
        self.rows += block.table.num_rows
        return block

    def skip(self, block: Block, rows: BoolArray, reason: str) -> Block:
        if not rows.any():
            return block
        self.skipped[reason] += int(rows.sum())
        return Block(block.table.filter(pa.array(~rows)), block.lines[~rows])

    def notes(self) -> list[Text]:
        notes: list[Text] = [self._totals()]
        if self.encoding not in ("", "utf-8"):
            encoding = ENCODINGS.get(self.encoding, self.encoding)
            notes.append(
                tr(
                    "Read as {encoding}; if the text looks garbled, choose another encoding.",
                    encoding=encoding,
                )
            )
        if self.short:
            short = some(map(str, self.short))
            notes.append(tr("Rows with too few cells were filled with empty ones: {rows}.", rows=short))
        if self.stray:
            stray = some(map(str, self.stray))
            notes.append(tr("Rows with an unpaired quotation mark were kept as typed: {rows}.", rows=stray))
        return notes + list(dict.fromkeys(self.remarks))

    def _totals(self) -> Message:
        count = self.skipped
        reasons = {
            "empty": tr("{n:empty row|empty rows}", n=count["empty"]),
            "title": tr("{n:title row|title rows}", n=count["title"]),
            "header": tr("{n:repeated header|repeated headers}", n=count["header"]),
            "closing": tr("{n:total or closing row|total or closing rows}", n=count["closing"]),
            "column": tr("{n:empty column|empty columns}", n=count["column"]),
        }
        skipped = [text for reason, text in reasons.items() if count[reason]]
        if not skipped:
            return tr("{n:row|rows} read.", n=self.rows)
        *others, last = skipped
        listed = tr("{others} and {last}", others=others, last=last) if others else last
        return tr("{n:row|rows} read; {skipped} skipped.", n=self.rows, skipped=listed)


def blank(cells: pa.ChunkedArray) -> BoolArray:
    return np.asarray(pc.utf8_is_space(cells)) | (np.asarray(pc.binary_length(cells)) == 0)


def empty_rows(table: pa.Table) -> BoolArray:
    empty = np.ones(table.num_rows, bool)
    for column in table.columns:
        empty &= blank(column)
        if not empty.any():
            break
    return empty


def text_table(columns: Iterable[tuple[str, Sequence[str]]]) -> pa.Table:
    return pa.table({name: pa.array(cells, pa.large_string()) for name, cells in columns})
