"""Cutting text by the class of each character, for everything that does not go through MeCab."""

from collections.abc import Sequence
from enum import Enum
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from numba import njit

from engines.arrays import IntArray
from engines.text.segments import Segments, Surfaces

_GAP, _JOINS, _ALONE = 0, 1, 2
_PADDING = " " * 8
_SCRAMBLE, _HALF = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)
_LAST_LETTER = 0x32400
_SPACE = r"[\s\x00-\x1f]"
_LETTER = r"[\p{L}\p{N}\p{M}]"
_UNSPACED = r"[\p{Han}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"


class Cut(Enum):
    """The class of any character, then the exceptions, of which the last that fits applies."""

    WORDS = (_GAP, ((_LETTER, _JOINS), (_UNSPACED, _ALONE)))
    WORDS_AND_SYMBOLS = (_ALONE, ((_LETTER, _JOINS), (_UNSPACED, _ALONE), (_SPACE, _GAP)))
    CHARACTERS = (_ALONE, ((_SPACE, _GAP),))
    WHITESPACE = (_JOINS, ((r"[\s\x1c-\x1f]", _GAP),))


def split(texts: Sequence[str], cut: Cut, lower: bool = False) -> Segments:
    """With `lower`, A to Z are read as a to z, which leaves fewer distinct words to describe."""
    array = pa.array([*texts, _PADDING], pa.large_string())
    _, bounds, buffer = (pc.ascii_lower(array) if lower else array).buffers()
    text_bounds, data = np.frombuffer(bounds, np.int64, len(texts) + 1), np.frombuffer(buffer, np.uint8)
    eights = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    lines, ids, starts, ends, offsets = _split(data, eights, text_bounds, _classes(cut))
    return Segments(Surfaces(lines.tobytes().decode().split("\n")[:-1]), ids, starts, ends, offsets)


@cache
def _classes(cut: Cut) -> IntArray:
    default, exceptions = cut.value
    characters = np.arange(_LAST_LETTER, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    classes = np.full(0x110000, default, np.uint8)
    for pattern, kind in exceptions:
        for run in regex.finditer(pattern + "+", characters):
            classes[run.start() : run.end()] = kind
    return classes


@njit(cache=True, nogil=True)
def _split(data: IntArray, eights: IntArray, bounds: IntArray, classes: IntArray) -> tuple[IntArray, ...]:
    """Walk UTF-8 bytes, and give the distinct words as lines, then the fields of `Segments`.

    `eights[at]` is the eight bytes from `at` as one number. Pages never written cost no memory, and
    unsigned indices spare numba its test for a negative one.
    """
    tokens = np.empty((3, len(data)), np.int32)
    ids, starts, ends = tokens[0], tokens[1], tokens[2]
    offsets, table, words = np.zeros(len(bounds), np.int64), np.zeros((1 << 12, 4), np.int64), 0
    for text in range(len(bounds) - 1):
        first, base, end = offsets[text], bounds[text], bounds[text + 1]
        count, narrow = _scan(data[base:end], classes, starts[first:], ends[first:])
        last = offsets[text + 1] = first + count
        done = first
        while done < last:
            if 2 * words >= len(table):
                table = _grown(table)
            until = min(last, done + 3 * len(table) // 4 - words)
            words = _number(eights, base, starts[done:until], ends[done:until], table, words, ids[done:until])
            done = until
        if not narrow:
            _count_characters(data[base:end], starts[first:last], ends[first:last])
    return _spell(data, table, words), ids[: offsets[-1]], starts[: offsets[-1]], ends[: offsets[-1]], offsets


@njit(cache=True, nogil=True)
def _scan(data: IntArray, classes: IntArray, starts: IntArray, ends: IntArray) -> tuple[int, bool]:
    """Write the bytes at which one text's tokens start and end. Returns their count, and if all is ASCII.

    Every place is written, and kept only if it is an edge: a branch would be mispredicted at each word.
    """
    opened = closed = at = 0
    previous, narrow = _GAP, True
    while at < len(data):
        point, following = np.int64(data[np.uint64(at)]), at + 1
        if point >= 0x80:
            width = 2 if point < 0xE0 else 3 if point < 0xF0 else 4
            point &= 0xFF >> (width + 1)
            for byte in range(1, width):
                point = point << 6 | data[at + byte] & 0x3F
            following, narrow = at + width, False
        kind = int(classes[np.uint64(point)])
        starts[np.uint64(opened)] = ends[np.uint64(closed)] = at
        opened, closed = opened + int(kind > previous & _JOINS), closed + int(previous > kind & _JOINS)
        at, previous = following, kind
    ends[closed] = at
    return opened, narrow


@njit(cache=True, nogil=True, inline="always")
def _eight(eights: IntArray, at: int, end: int) -> np.uint64:
    return eights[np.uint64(at)] << np.uint64(8 * max(0, 8 - (end - at)))


@njit(cache=True, nogil=True)
def _number(
    eights: IntArray, base: int, starts: IntArray, ends: IntArray, table: IntArray, words: int, ids: IntArray
) -> int:
    """Look tokens up in a hash table, whose rows are a word's key, size, number and first byte."""
    mask = np.uint64(len(table) - 1)
    for token in range(len(ids)):
        start, end = base + starts[token], base + ends[token]
        key = _eight(eights, start, end)
        for at in range(start + 8, end, 8):
            key = (key ^ key >> _HALF) * _SCRAMBLE ^ _eight(eights, at, end)
        slot = _slot(key) & mask
        while table[slot, 1]:
            same = table[slot, 0] == np.int64(key) and table[slot, 1] == end - start
            # A key of up to eight bytes is the word itself.
            if same and end - start > 8:
                apart = table[slot, 3] - start
                for at in range(start, end, 8):
                    same &= _eight(eights, at, end) == _eight(eights, at + apart, end + apart)
            if same:
                break
            slot = (slot + np.uint64(1)) & mask
        else:
            table[slot, 0], table[slot, 1], table[slot, 2], table[slot, 3] = key, end - start, words, start
            words += 1
        ids[token] = table[slot, 2]
    return words


@njit(cache=True, nogil=True, inline="always")
def _slot(key: np.uint64) -> np.uint64:
    return ((key ^ key >> _HALF) * _SCRAMBLE) >> _HALF


@njit(cache=True, nogil=True)
def _grown(table: IntArray) -> IntArray:
    grown = np.zeros((4 * len(table), 4), np.int64)
    for row in range(len(table)):
        if table[row, 1]:
            slot = np.int64(_slot(np.uint64(table[row, 0]))) & len(grown) - 1
            while grown[slot, 1]:
                slot = (slot + 1) & len(grown) - 1
            for field in range(4):
                grown[slot, field] = table[row, field]
    return grown


@njit(cache=True, nogil=True)
def _count_characters(data: IntArray, starts: IntArray, ends: IntArray) -> None:
    """Turn places in bytes into places in characters."""
    at = characters = 0
    for token in range(len(starts)):
        for places in (starts, ends):
            while at < places[token]:
                at, characters = at + 1, characters + (data[np.uint64(at)] >> 6 != 2)
            places[token] = characters


@njit(cache=True, nogil=True)
def _spell(data: IntArray, table: IntArray, words: int) -> IntArray:
    rows, size = np.empty(words, np.int64), words
    for row in range(len(table)):
        if table[row, 1]:
            rows[table[row, 2]], size = row, size + int(table[row, 1])
    lines, filled = np.empty(size, np.uint8), 0
    for found in rows:
        for at in range(table[found, 3], table[found, 3] + table[found, 1]):
            lines[filled], filled = data[at], filled + 1
        lines[filled], filled = ord("\n"), filled + 1
    return lines
