"""What every method has in common: a score that is the sum of named parts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import reduce

import numpy as np

from engines.arrays import FloatArray, IntArray
from engines.statistics import standardise


class Part(StrEnum):
    WORDS = "words"
    RELATED = "related_words"
    MEANING = "meaning"
    COMMON = "common"
    ALIKE = "alike"
    TOGETHER = "together"
    ZERO_SHOT = "zero_shot"


Parts = dict[Part, FloatArray]
"""Each is users × tags."""


@dataclass(frozen=True)
class Scorer:
    parts: Callable[[IntArray], Parts]
    """For some users, in rising order."""
    drivers: Callable[[IntArray, IntArray], FloatArray] | None = None
    """The score of pairs of a post and a tag, for a method that has its own idea of which post counts."""
    weights: Mapping[Part, float] = field(default_factory=dict)
    mixed_in: Callable[[IntArray], Parts] | None = None
    """For a fusion: the scores that BM25 is mixed with, as they were before."""


def total(parts: Parts) -> FloatArray:
    return reduce(np.add, parts.values()).astype(np.float32, copy=False)


def fuse(words: FloatArray, other: FloatArray, weight: float, on_one_scale: bool) -> Parts:
    """w BM25 + (1 - w) other, the paper's equation 8."""
    if on_one_scale:
        words, other = standardise(words, axis=1), standardise(other, axis=1)
    return {Part.WORDS: weight * words, Part.ZERO_SHOT: (1 - weight) * other}
