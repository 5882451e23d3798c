"""Which rows of a table to show, and in what order."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engines.arrays import IntArray
from engines.text.normal import normalise
from engines.views import Column, Table

_FULL_WIDTH = {point: point + 0xFEE0 for point in range(0x21, 0x7F)}


@dataclass(frozen=True)
class Selection:
    """`column` and `key` keep the rows that have that value; `rows` keeps just those."""

    search: str = ""
    sort: str = ""
    descending: bool = False
    column: str = ""
    key: str | int = ""
    rows: Sequence[int] | IntArray | None = None


def opening_selection(view: Table, search: str = "") -> Selection:
    return Selection(search, view.sort.removeprefix("-"), view.sort.startswith("-"))


def select_rows(table: pa.Table, columns: Sequence[Column], selection: Selection) -> IntArray:
    kept = np.ones(table.num_rows, bool)
    if selection.rows is not None:
        kept &= np.isin(np.arange(table.num_rows), selection.rows)
    if selection.column in table.column_names:
        cells = table[selection.column].cast(pa.large_string()).fill_null("")
        kept &= np.asarray(pc.equal(cells, str(selection.key)))
    for word in selection.search.split():
        kept &= np.any([_holds(table[column.name], column, word) for column in columns], axis=0)
    rows = np.flatnonzero(kept)
    if selection.sort not in table.column_names:
        return rows
    keys = _sortable(table[selection.sort] if kept.all() else table[selection.sort].filter(kept))
    return rows[
        np.asarray(pc.array_sort_indices(keys, "descending" if selection.descending else "ascending"))
    ]


def _holds(cells: pa.ChunkedArray, column: Column, word: str) -> np.ndarray:
    """Whatever the case, and whether letters and digits are full-width or not."""
    found = np.zeros(len(cells), bool)
    if pa.types.is_floating(cells.type) or pa.types.is_nested(cells.type):
        return found
    texts = cells.cast(pa.large_string()).fill_null("")
    spellings = {word, normalise(word), word.translate(_FULL_WIDTH)}
    spellings |= {code for code, shown in column.words.items() if word.casefold() in str(shown).casefold()}
    for spelling in spellings:
        found |= np.asarray(pc.match_substring(texts, spelling, ignore_case=True))
    return found


def _sortable(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Text that is all numbers sorts as numbers: 2 before 10."""
    if pa.types.is_floating(cells.type) or pa.types.is_integer(cells.type):
        return cells
    texts = cells.cast(pa.large_string())
    for numeric in (pa.int64(), pa.float64()):
        with suppress(pa.ArrowInvalid):
            texts[:100].filter(pc.not_equal(texts[:100], "")).cast(numeric)
            return pc.if_else(pc.equal(texts, ""), None, texts).cast(numeric)
    return texts
