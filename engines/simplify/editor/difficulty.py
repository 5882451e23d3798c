"""How hard a word is for a learner, estimated from how rare it is."""

from enum import IntEnum
from functools import cache

from engines.simplify.facts.names import is_name
from engines.simplify.rules.lists import bundled_rewrites
from engines.simplify.scoring.features import log_ranks
from engines.simplify.sentence import Sentence, read
from engines.text.language import Language, has_japanese

_CONTENT = ("名詞-普通名詞", "動詞", "形容詞", "形状詞-一般", "形状詞-タリ", "副詞")
_RANKS = {Language.JAPANESE: (3000, 14000), Language.ENGLISH: (4000, 12000)}
# Words of Chinese origin are common in writing long before a learner meets them.
_KANGO = 2.5
_ENGLISH_ENDINGS = ("", "s", "es", "d", "ed", "ing", "ly", "er", "est", "'s", "’s")


class Level(IntEnum):
    EASY = 0
    INTERMEDIATE = 1
    ADVANCED = 2


def level_of(sentence: Sentence, at: int) -> Level:
    """Names, numbers, function words and the words that the rewrite lists bring in count as easy."""
    word, ranks = sentence.words[at], log_ranks(sentence.language)
    if is_name(sentence, at) or word.base in _easy_words(sentence.language):
        return Level.EASY
    if sentence.japanese:
        if not word.pos.startswith(_CONTENT) or not has_japanese(word.surface):
            return Level.EASY
        rank = min(map(ranks.rank, (word.surface, word.base, word.lemma))) * (
            _KANGO if word.origin == "漢" else 1
        )
    elif word.surface.replace("-", "").replace("'", "").isalpha() and len(word.surface) > 3:
        parts = word.lemma.split("-")
        rank = max(
            min(ranks.rank(part.removesuffix(ending)) for ending in _ENGLISH_ENDINGS) for part in parts
        )
    else:
        return Level.EASY
    return Level(sum(rank > limit for limit in _RANKS[sentence.language]))


@cache
def _easy_words(language: Language) -> frozenset[str]:
    return frozenset(
        word.base for word in read(" ".join(bundled_rewrites(language).values()), language).words
    )
