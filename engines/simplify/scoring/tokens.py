"""The tokens that SARI and BLEU are defined on. No word list changes them, so scores stay comparable."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa

from engines.arrays import BoolArray, IntArray, offsets_of, run_positions
from engines.tables import coded
from engines.text import japanese
from engines.text.segments import Segments, Word
from engines.text.splitting import Cut, split


def score_tokens(texts: Sequence[str], is_japanese: BoolArray) -> Segments:
    """MeCab's surface forms for Japanese, and lower-cased 13a tokens for the rest. Equal tokens share an id.

    Only `words`, `ids` and `offsets` are meaningful.
    """
    keys = list(zip(is_japanese.tolist(), texts, strict=True))
    distinct = sorted(dict.fromkeys(keys), key=lambda key: key[0])
    segments = _spaced([text for in_japanese, text in distinct if not in_japanese])
    if is_japanese.any():
        segments += japanese.segment([text for in_japanese, text in distinct if in_japanese])
        ids, words = _numbered([word.surface for word in segments.words], segments.ids)
        segments = replace(segments, words=words, ids=ids)
    place = {key: at for at, key in enumerate(distinct)}
    return segments.take(np.fromiter(map(place.__getitem__, keys), np.int64, len(keys)))


def _numbered(surfaces: list[str], ids: IntArray) -> tuple[IntArray, list[Word]]:
    """`ids` into `surfaces`, as ids into its distinct words."""
    distinct, indices = coded(pa.array(surfaces, pa.large_string()))
    return indices[ids], list(map(Word, distinct.to_pylist()))


def _chunk_tokens(chunk: str) -> list[str]:
    """The 13a tokens of a run of characters without spaces."""
    if chunk.isalnum():
        return [chunk]
    if chunk[-1] in ".,;:)" and chunk[:-1].isalnum():
        return [chunk[:-1], chunk[-1]]
    return _tokeniser()(chunk).split()


def _spaced(texts: Sequence[str]) -> Segments:
    """No rule of 13a looks across a space, so each distinct chunk between spaces is tokenised once."""
    chunks = split([text.lower().replace("-\n", "") for text in texts], Cut.WHITESPACE)
    pieces = [_chunk_tokens(word.surface) for word in chunks.words]
    counts = np.fromiter(map(len, pieces), np.int64, len(pieces))
    lengths = counts[chunks.ids]
    ids = run_positions(offsets_of(counts)[chunks.ids], lengths)
    ids, words = _numbered(list(chain.from_iterable(pieces)), ids)
    unplaced = np.zeros(len(ids), np.int32)
    return Segments(words, ids, unplaced, unplaced, offsets_of(lengths)[chunks.offsets])


@cache
def _tokeniser() -> Any:
    from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

    return Tokenizer13a()
