"""MeCab on several cores.

mecab-python3 holds the GIL while it parses, and printing the words takes half as long again as finding them.
So this calls the C interface of the library that it ships, and reads the best path from MeCab's own nodes.
"""

import csv
import ctypes
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import MeCab
import numpy as np
import pyarrow as pa
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

from engines.arrays import IntArray, offsets_of, slices
from engines.cores import on_cores

_TEXTS_PER_TASK = 1000  # larger tasks have fewer distinct words to look up, but share out less evenly
_CONTROLS = bytes.maketrans(bytes(range(32)), b" " * 32)  # MeCab stops at a NUL
# Its lattice grows with the text, and its path costs overflow on very long ones.
_LONGEST = 4000
_PIECE = re.compile(rf".{{1,{_LONGEST}}}(?:$|(?<=[。！？!? ]))|.{{{_LONGEST}}}")
# Where these fields lie in mecab.h's `mecab_node_t`, in bytes. The last two are 2 bytes and 1 byte long.
_NEXT, _SURFACE, _FEATURE, _LENGTH, _UNKNOWN = 8, 48, 56, 68, 79
_HEAD = 9

# Windows looks for a function in the named library alone; elsewhere, also in those that it links to.
_LIBRARY = ctypes.CDLL(str(next(Path(MeCab.__file__).parent.glob("libmecab.dll"), MeCab._MeCab.__file__)))


def _function(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    return ctypes.CFUNCTYPE(result, *arguments)((name, _LIBRARY))


_new_model = _function("mecab_model_new", ctypes.c_void_p, ctypes.c_int, ctypes.POINTER(ctypes.c_char_p))
_new_tagger = _function("mecab_model_new_tagger", ctypes.c_void_p, ctypes.c_void_p)
_destroy = _function("mecab_destroy", None, ctypes.c_void_p)
_TO_NODES = ctypes.cast(_LIBRARY.mecab_sparse_tonode, ctypes.c_void_p).value


class Entry(NamedTuple):
    surface: str
    known: bool
    features: list[str]


class Parser:
    """MeCab with these command-line options, which a `MeCab.Tagger` has been seen to accept."""

    def __init__(self, options: Sequence[str]) -> None:
        arguments = [each.encode() for each in ("mecab", *options)]
        self._model = _new_model(len(arguments), (ctypes.c_char_p * len(arguments))(*arguments))
        if not self._model:
            raise MemoryError("MeCab could not map its dictionary")

    def parse(
        self, texts: Sequence[str], number: Callable[[Entry], int]
    ) -> tuple[IntArray, IntArray, IntArray]:
        """Every token's `number`, asked once for each entry, and its end; then each text's offset."""
        number_of = cache(lambda key: number(_entry(key)))
        size = min(max(_TEXTS_PER_TASK, len(texts) // 32), 8 * _TEXTS_PER_TASK)
        tasks, found = [texts[block] for block in slices(len(texts), size)], []
        for keys, ends, counts in on_cores(self._tokens, tasks or [texts]):
            numbers = np.fromiter(map(number_of, keys.dictionary.to_pylist()), np.int32)
            found.append((numbers.take(keys.indices.to_numpy()), ends, counts))
        ids, ends, counts = map(np.concatenate, zip(*found, strict=True))
        return ids, ends, offsets_of(counts)

    def _tokens(self, texts: Sequence[str]) -> tuple[pa.DictionaryArray, IntArray, IntArray]:
        strings = [_c_strings(text) for text in texts]
        bounds = offsets_of(np.fromiter(map(len, strings), np.int64, len(strings)))
        tagger = _new_tagger(self._model)
        try:
            keys, edges, ends, counts = _walk(
                _TO_NODES, tagger, np.frombuffer(b"".join(strings), np.uint8), bounds
            )
        finally:
            _destroy(tagger)
        tokens = pa.Array.from_buffers(
            pa.large_binary(), len(ends), [None, *map(pa.py_buffer, (edges, keys))]
        )
        return tokens.dictionary_encode(), ends, counts


def _entry(key: bytes) -> Entry:
    features = (ctypes.c_char_p.from_buffer_copy(key).value or b"").decode()
    return Entry(key[_HEAD:].decode(), not key[8], next(csv.reader([features])))


def _c_strings(text: str) -> bytes:
    data = text.encode().translate(_CONTROLS)
    if len(text) > _LONGEST:
        data = "\0".join(_PIECE.findall(data.decode())).encode()
    return data + b"\0"


@intrinsic
def _read(typing: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(builder.inttoptr(values[0], values[0].type.as_pointer()), align=1)

    return types.int64(types.int64), emit


@intrinsic
def _call(typing: Any, function: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(values[0].type, [each.type for each in values[1:]])
        return builder.call(builder.inttoptr(values[0], kind.as_pointer()), values[1:])

    return types.int64(types.int64, types.int64, types.int64), emit


@njit(cache=True, nogil=True)
def _walk(to_nodes: int, tagger: int, data: IntArray, bounds: IntArray) -> tuple[IntArray, ...]:
    """Each token's key and its end in characters, and each text's count of tokens.

    A key is the address of the word's features in the dictionary and whether it is unknown (`_HEAD`
    bytes in all), then its surface.
    """
    keys, edges = np.empty((_HEAD + 1) * len(data), np.uint8), np.empty(len(data) + 1, np.int64)
    ends, counts = np.empty(len(data), np.int32), np.zeros(len(bounds) - 1, np.int64)
    base, tokens, edges[0] = np.int64(data.ctypes.data), 0, 0
    for text in range(len(counts)):
        at, characters = bounds[text], 0
        while at < bounds[text + 1]:
            opening = _call(to_nodes, tagger, base + at)
            if not opening:
                raise RuntimeError("MeCab found no path through a text")
            # The first and the last node stand for the edges of the text.
            node = _read(opening + _NEXT)
            while _read(node + _NEXT):
                start, length = _read(node + _SURFACE) - base, _read(node + _LENGTH) & 0xFFFF
                filled, features = edges[tokens], _read(node + _FEATURE)
                for byte in range(8):
                    keys[filled + byte] = features >> 8 * byte & 0xFF
                keys[filled + 8] = _read(node + _UNKNOWN) & 0xFF
                for byte in range(length):
                    keys[filled + _HEAD + byte] = data[start + byte]
                while at < start + length:
                    at, characters = at + 1, characters + (data[at] >> 6 != 2)
                ends[tokens], edges[tokens + 1] = characters, filled + _HEAD + length
                node, tokens, counts[text] = _read(node + _NEXT), tokens + 1, counts[text] + 1
            while data[at]:
                at, characters = at + 1, characters + (data[at] >> 6 != 2)
            at += 1
    return keys[: edges[tokens]], edges[: tokens + 1], ends[:tokens].copy(), counts
