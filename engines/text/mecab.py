"""MeCab on several cores.

mecab-python3 holds the GIL while it parses, so this calls the C interface of the library that it ships.
"""

import ctypes
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import MeCab
import pyarrow as pa
import pyarrow.compute as pc

from engines.arrays import slices
from engines.cores import on_cores

_TEXTS_PER_TASK = 1000
# MeCab stops at a NUL, and tabs and line breaks separate its output.
_CONTROLS = bytes.maketrans(bytes(range(32)), b" " * 32)
# Its lattice grows with the text, and its path costs overflow on very long ones.
_LONGEST = 4000
_PIECE = re.compile(rf".{{1,{_LONGEST}}}(?:$|(?<=[。！？!? ]))|.{{{_LONGEST}}}")

# Windows looks for a function in the named library alone; elsewhere, also in those that it links to.
_LIBRARY = ctypes.CDLL(str(next(Path(MeCab.__file__).parent.glob("libmecab.dll"), MeCab._MeCab.__file__)))


def _function(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    return ctypes.CFUNCTYPE(result, *arguments)((name, _LIBRARY))


_new_model = _function("mecab_model_new", ctypes.c_void_p, ctypes.c_int, ctypes.POINTER(ctypes.c_char_p))
_new_tagger = _function("mecab_model_new_tagger", ctypes.c_void_p, ctypes.c_void_p)
_destroy = _function("mecab_destroy", None, ctypes.c_void_p)
_parse = _function("mecab_sparse_tostr", ctypes.c_char_p, ctypes.c_void_p, ctypes.c_char_p)


class Parser:
    """MeCab with these command-line options, which a `MeCab.Tagger` has been seen to accept."""

    def __init__(self, options: Sequence[str]) -> None:
        arguments = [each.encode() for each in ("mecab", *options)]
        self._model = _new_model(len(arguments), (ctypes.c_char_p * len(arguments))(*arguments))
        if not self._model:
            raise MemoryError("MeCab could not map its dictionary")

    def lines(self, texts: Sequence[str]) -> pa.ListArray:
        """What MeCab prints for each text, split at line breaks, with the distinct lines as a dictionary."""
        tasks = [texts[block] for block in slices(len(texts), _TEXTS_PER_TASK)]
        return pa.concat_arrays(list(on_cores(self._lines, tasks or [texts])))

    def _lines(self, texts: Sequence[str]) -> pa.ListArray:
        tagger = _new_tagger(self._model)
        try:
            printed = [
                _parse(tagger, data) if len(data) <= _LONGEST else _parse_long(tagger, data.decode())
                for data in [text.encode().translate(_CONTROLS) for text in texts]
            ]
        finally:
            _destroy(tagger)
        lines = pc.split_pattern(pa.array(printed, pa.large_binary()), "\n")
        return pa.ListArray.from_arrays(lines.offsets, lines.values.dictionary_encode())


def _parse_long(tagger: int, text: str) -> bytes:
    """MeCab prints a space with the word after it, so those that end a piece are put back."""
    pieces = [piece.encode() for piece in _PIECE.findall(text)]
    return b"".join(_parse(tagger, piece) + piece[len(piece.rstrip(b" ")) :] for piece in pieces)
