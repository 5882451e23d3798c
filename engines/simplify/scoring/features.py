"""The paper's three features of a rewrite, and the ten buckets that turn each into a label."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from engines.text.language import Language
from engines.text.normal import fold
from resources.translation import Message, tr

BUCKETS = 10


@dataclass(frozen=True)
class Feature:
    """`setting` is the control that asks for a value, and `column` the column that holds the one achieved."""

    setting: str
    column: str
    label: Message
    start: float
    width: float

    def bucket(self, value: float) -> int:
        return min(max(math.floor((value - self.start) / self.width + 1e-9), 0), BUCKETS - 1)

    def middle(self, bucket: int) -> float:
        """A value that asks for the bucket. Edit distances are whole, so the middle of 0 to 2 is 1."""
        return round(self.start + self.width * bucket + (self.width - (self.width > 1)) / 2, 4)


FEATURES = (
    Feature("compression", "compression_ratio", tr("Length ratio"), 0.07, 0.2),
    Feature("edit_distance", "edit_distance", tr("Words changed"), 0, 3),
    Feature("word_rank", "word_rank_ratio", tr("Word rarity ratio"), 0.95, 0.02),
)


class Measured(NamedTuple):
    """In the order of `FEATURES`. A ratio is NaN where a side has no words to measure."""

    compression: float
    edit_distance: float
    word_rank: float


class Yardstick:
    """Measures rewrites of one source. Texts are given as their words."""

    def __init__(self, source: Sequence[str], language: Language) -> None:
        self._source = source
        self._ranks = log_ranks(language)
        self._rarity = self.rarity(source)

    def __call__(self, output: Sequence[str]) -> Measured:
        return Measured(
            len(output) / len(self._source) if self._source else math.nan,
            Levenshtein.distance(self._source, output),
            self.rarity(output) / self._rarity,
        )

    def rarity(self, words: Sequence[str]) -> float:
        """The third quartile of the words' log frequency ranks."""
        ranks = sorted(filter(None, map(self._ranks.__getitem__, words)))
        if not ranks:
            return math.nan
        below, share = divmod(3 * (len(ranks) - 1), 4)
        return ranks[below] + (share and share / 4 * (ranks[below + 1] - ranks[below]))


class LogRanks(dict[str, float]):
    """log(1 + rank) of any word: 0 for one without letters, and the last rank for one that is not listed."""

    def __init__(self, ranks: dict[str, int]) -> None:
        self.ranks = ranks

    def rank(self, word: str) -> int:
        return self.ranks.get(fold(word), len(self.ranks) + 1)

    def __missing__(self, word: str) -> float:
        self[word] = math.log(1 + self.rank(word)) if any(map(str.isalpha, word)) else 0.0
        return self[word]


@cache
def log_ranks(language: Language) -> LogRanks:
    """From wordfreq's list of words seen once in a million. Equally frequent words share a rank."""
    from wordfreq import get_frequency_list

    ranks: dict[str, int] = {}
    for equals in get_frequency_list("ja" if language is Language.JAPANESE else "en", "small"):
        ranks.update(dict.fromkeys(equals, len(ranks) + 1))
    return LogRanks(ranks)
