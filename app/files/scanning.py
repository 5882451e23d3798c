"""Cutting separated text into cells.

A cell is quoted only if its closing mark is followed by a separator or a line end. Any other mark is
text, so a stray one cannot swallow the rows after it, as it does in the usual CSV parsers.

The text is first cut into pieces at every separator and line end. The pieces that a pair of marks
encloses are then one cell.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from app.files.limits import CELL_CHARACTERS
from engines.arrays import BoolArray, IntArray

_QUOTE, _LINE_FEED, _SPACE = b'"\n '
_LONGEST_CELL = 4 * CELL_CHARACTERS


class Dialect(NamedTuple):
    separator: str
    """Empty for a single column."""
    quoting: bool = True
    padded: bool = False
    """A space follows each separator."""


class Scanned(NamedTuple):
    rows: pa.LargeListArray
    stray: IntArray
    """The rows in which a quotation mark opens a cell but does not close it."""
    used: int
    """How many bytes these rows took."""

    @property
    def widths(self) -> IntArray:
        return np.diff(self.rows.offsets.to_numpy())


class _Openings(NamedTuple):
    """The pieces that begin with a quotation mark."""

    first: IntArray
    last: IntArray
    """The piece that holds the closing mark; the first again if that mark does not end a cell."""
    close: IntArray
    """Where the closing mark is, or the length of the text if there is none."""
    quoted: BoolArray
    escaped: BoolArray
    """Whether doubled marks stand inside."""


def scan(data: bytes, dialect: Dialect, *, final: bool = True) -> Scanned:
    """`data` is UTF-8 and ends in a line feed. Unless `final`, a row that may go on is left unread."""
    text = np.frombuffer(data, np.uint8)
    starts, breaks = _pieces(text, dialect)
    marked = np.flatnonzero(text[starts] == _QUOTE) if dialect.quoting else starts[:0]
    openings = _outermost(_openings(text, marked, starts, breaks))
    first, last, close, quoted, escaped = openings

    is_cell = ~_within(len(starts), first + 1, last + 1)
    unclosed = first[(close == len(data)) & (len(data) - starts[first] < _LONGEST_CELL)]
    if len(unclosed) and not final:
        is_cell[unclosed[0] :] = False
    ends = breaks.copy()
    starts[first[quoted]] += 1
    ends[first[quoted]] = close[quoted]
    breaks[first] = breaks[last]

    cells = np.flatnonzero(is_cell)
    offsets = np.append(0, np.flatnonzero(text[breaks[cells]] == _LINE_FEED) + 1)
    cells = cells[: offsets[-1]]
    texts = _texts(data, starts[cells], ends[cells], _places(first[quoted & escaped], cells))
    stray = np.searchsorted(offsets, _places(first[~quoted], cells), side="right") - 1
    used = int(breaks[cells[-1]]) + 1 if len(cells) else 0
    return Scanned(pa.LargeListArray.from_arrays(offsets, texts), np.unique(stray), used)


def _pieces(text: IntArray, dialect: Dialect) -> tuple[IntArray, IntArray]:
    """Where each starts, and where the separator or line feed after it is."""
    breaks = np.flatnonzero((text == _LINE_FEED) | (text == ord(dialect.separator or "\n")))
    starts = np.append(0, breaks + 1)[:-1]
    if dialect.padded:
        starts += (text[starts] == _SPACE) & (text[starts - 1] != _LINE_FEED) & (starts < breaks)
    return starts, breaks


def _openings(text: IntArray, first: IntArray, starts: IntArray, breaks: IntArray) -> _Openings:
    """A cell closes where a run of marks leaves an even number of them since its start."""
    first = first[starts[first] < breaks[first]]
    marks = np.flatnonzero(text == _QUOTE) if len(first) else first
    run_ends = np.flatnonzero(text[marks + 1] != _QUOTE)
    opener = np.searchsorted(marks, starts[first])
    closer = np.empty_like(opener)
    for parity in (0, 1):
        others, own = np.append(run_ends[run_ends & 1 != parity], len(marks)), opener & 1 == parity
        closer[own] = others[np.searchsorted(others, opener[own])]
    close = np.append(marks, len(text))[closer]
    last = np.minimum(np.searchsorted(breaks, close), len(breaks) - 1)
    quoted = _only_spaces(text, close + 1, breaks[last])
    return _Openings(first, np.where(quoted, last, first), close, quoted, closer > opener + 1)


def _only_spaces(text: IntArray, starts: IntArray, ends: IntArray) -> BoolArray:
    only, longer = starts == ends, np.flatnonzero(starts < ends)
    for at in longer[text[ends[longer] - 1] == _SPACE].tolist():
        only[at] = not text[starts[at] : ends[at]].tobytes().strip(b" ")
    return only


def _outermost(openings: _Openings) -> _Openings:
    """Without those that lie inside an earlier quoted cell."""
    first, last = openings.first, openings.last
    enclosing = np.flatnonzero(first[1:] <= last[:-1])
    beyond = np.searchsorted(first, last[enclosing], side="right")
    kept, reach = np.ones(len(first), bool), 0
    for at, following in zip(enclosing.tolist(), beyond.tolist(), strict=True):
        if at >= reach:
            kept[at + 1 : following], reach = False, following
    return _Openings._make(each[kept] for each in openings)


def _within(count: int, starts: IntArray, ends: IntArray) -> BoolArray:
    """Which of `count` places lie in one of these spans, which do not overlap."""
    lengths = np.diff(np.column_stack([starts, ends]).ravel(), prepend=0, append=count)
    return np.repeat(np.arange(len(lengths)) & 1 == 1, lengths)


def _places(pieces: IntArray, cells: IntArray) -> IntArray:
    """The numbers of the cells that start with these pieces, for those that were read."""
    places = np.searchsorted(cells, pieces)
    return places[places < len(cells)]


def _texts(data: bytes, starts: IntArray, ends: IntArray, escaped: IntArray) -> pa.LargeStringArray:
    """The data is seen as cells and the gaps between them in turn, so that taking the cells is one call."""
    count, bounds = max(0, 2 * len(starts) - 1), np.append(np.column_stack([starts, ends]), 0)
    texts = pa.LargeStringArray.from_buffers(count, pa.py_buffer(bounds), pa.py_buffer(data))
    cells = np.arange(0, count, 2)
    if len(escaped):
        undoubled = pc.replace_substring(texts.take(cells[escaped]), '""', '"')
        texts = pa.concat_arrays([texts, undoubled])
        cells[escaped] = np.arange(count, len(texts))
    return texts.take(cells)
