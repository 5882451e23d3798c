"""Words, spans and contexts as 64-bit hashes, and sums looked up by them."""

import hashlib
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engines.arrays import BoolArray, FloatArray, IntArray

Hashes = NDArray[np.uint64]
_BASE = 0x9E3779B97F4A7C15
_POWERS = np.array([pow(_BASE, power, 1 << 64) for power in range(64)], np.uint64)


@lru_cache(maxsize=1 << 17)
def hash_of(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest(), "little")


def joined(left: Hashes, right: Hashes, length: Any = 1) -> Hashes:
    """The hash of `left` followed by `right`, which is `length` words long."""
    return left * _POWERS[length] + right


def mixed(*parts: Any) -> Hashes:
    """One key for several hashes or whole numbers."""
    key = np.zeros(np.broadcast_shapes(*map(np.shape, parts)), np.uint64)
    for part in parts:
        key = (key ^ (key >> np.uint64(29)) ^ np.asarray(part).astype(np.uint64)) * np.uint64(_BASE)
    return key


class Tally(NamedTuple):
    """Sums by key, with a row of zeros at the end for keys never seen."""

    keys: Hashes
    sums: FloatArray

    @classmethod
    def of(cls, keys: Hashes, values: FloatArray) -> "Tally":
        distinct, inverse = np.unique(keys, return_inverse=True)
        sums = [np.bincount(inverse, column, len(distinct) + 1) for column in values.T]
        return cls(distinct, np.stack(sums, axis=1).astype(np.float32))

    def __call__(self, keys: Hashes) -> FloatArray:
        at, found = locate(self.keys, keys)
        return self.sums[np.where(found, at, -1)]


def locate(ordered: Hashes, keys: Hashes) -> tuple[IntArray, BoolArray]:
    """Where each key is in a sorted array, and whether it is. Sorting the keys first spares the cache."""
    order = np.argsort(keys)
    at = np.empty(len(keys), np.int64)
    at[order] = np.searchsorted(ordered, keys[order])
    return at, keys == (ordered.take(at, mode="clip") if len(ordered) else 0)
