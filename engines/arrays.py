"""Names for NumPy arrays, and the indexing of runs that are laid end to end in one."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import count
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

FloatArray = NDArray[np.floating[Any]]
IntArray = NDArray[np.integer[Any]]
BoolArray = NDArray[np.bool_]
Key = TypeVar("Key", bound=Hashable)


def offsets_of(lengths: IntArray) -> IntArray:
    """Where each of several runs starts when they are laid end to end, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def run_positions(starts: IntArray, lengths: IntArray) -> IntArray:
    """`range(start, start + length)` for each run, laid end to end."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def owners_of(lengths: IntArray) -> IntArray:
    """The run that each position belongs to."""
    return np.repeat(np.arange(len(lengths)), lengths)


def places_in_runs(labels: IntArray) -> IntArray:
    """Each position's place in its run of equal labels, from 0."""
    starts = np.flatnonzero(np.append(True, labels[1:] != labels[:-1]))
    return np.arange(len(labels)) - np.repeat(starts, np.diff(starts, append=len(labels)))


def span_sums(values: np.ndarray, first: IntArray, last: IntArray) -> np.ndarray:
    """`values[first:last].sum()` for each span."""
    running = np.concatenate(([0], np.cumsum(values)))
    return running[last] - running[first]


def numbered(keys: Iterable[Key]) -> tuple[list[Key], IntArray]:
    """The distinct keys in order of first appearance, and each key's index into them."""
    numbers: dict[Key, int] = defaultdict(count().__next__)
    indices = np.fromiter(map(numbers.__getitem__, keys), np.int64)
    return list(numbers), indices


def crossed(first: IntArray, second: IntArray) -> IntArray:
    """A number for each combination that occurs, in ascending order."""
    return np.unique(first.astype(np.int64, copy=False) << 32 | second, return_inverse=True)[1]


def slices(length: int, size: int) -> Iterator[slice]:
    return (slice(start, min(start + size, length)) for start in range(0, length, size))
