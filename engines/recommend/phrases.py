"""Proposing tags: the noun phrases that set some users apart from the rest, and from everyday language."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from engines.arrays import owners_of
from engines.context import Context
from engines.errors import InputError
from engines.recommend.community import Posts
from engines.text.language import Language, detect_language
from engines.text.normal import fold
from engines.text.tokens import Token, Tokeniser
from resources.translation import tr

_MOST_POSTS, _MOST_CHARACTERS = 10_000, 3_000_000
_LONGEST = 3
_RAREST = 1e-6
_NOUNS = ("名詞-普通名詞", "名詞-固有名詞", "名詞-一般", "名詞-サ変", "接尾辞-名詞的", "名詞-接尾", "接頭辞")
_NOT_TOPICS = ("副詞可能", "助数詞", "人名")
_BEFORE_A_NOUN = re.compile("a|an|the|my|our|your|their|his|her|its|of|about|with|for|in|on").fullmatch


@dataclass
class _Phrase:
    spellings: Counter[str] = field(default_factory=Counter)
    posts: set[int] = field(default_factory=set)
    as_noun: int = 0


def propose_tags(posts: Posts, most: int, context: Context) -> list[str]:
    """From evenly spaced posts where there are very many."""
    import wordfreq

    context.progress(tr("Proposing tags"))
    step = max(len(posts) // _MOST_POSTS, sum(map(len, posts.texts)) // _MOST_CHARACTERS) + 1
    texts, owners = posts.texts[::step], owners_of(posts.counts)[::step]
    phrases, length = _collect(texts, Tokeniser(lexicon=context.lexicon))
    language = "ja" if detect_language(texts) is Language.JAPANESE else "en"
    everyday, written = wordfreq.get_frequency_dict(language, "small"), np.bincount(owners)
    scores = {}
    for words, phrase in phrases.items():
        if len(phrase.posts) > 1 and 3 * phrase.as_noun >= phrase.spellings.total():
            usual = min(everyday.get(word, _RAREST) for word in words) / 20 ** (len(words) - 1)
            keyness = math.log(phrase.spellings.total() / length / max(usual, _RAREST))
            scores[words] = min(keyness, 6) * _concentration(owners[sorted(phrase.posts)], written)
    chosen: list[tuple[str, ...]] = []
    for words in sorted(scores, key=lambda words: (-scores[words], words)):
        if (
            scores[words] > 0
            and len(chosen) < most
            and not any(_repeats(words, each, phrases) for each in chosen)
        ):
            chosen.append(words)
    if not chosen:
        raise InputError(
            tr(
                "No topic comes up often enough in {file} to propose tags. Open or paste a list of tags, "
                "one to a line under the header tag (--input tags=FILE).",
                file=posts.source.name,
            )
        )
    return [phrases[words].spellings.most_common(1)[0][0] for words in chosen]


def _concentration(owners: np.ndarray, written: np.ndarray) -> float:
    """High for a phrase in many posts, unless it is in most, and more so when its writers return to it."""
    users, own = np.unique(owners, return_counts=True)
    share = len(owners) / written.sum()
    returns = (own - 1).sum() / (written[users] - 1).sum().clip(1)
    return (
        math.log(len(owners)) * (1 - share) ** 4 * (1 + math.log1p(returns / share) / 2) * min(len(users), 2)
    )


def _repeats(words: Sequence[str], other: Sequence[str], phrases: dict) -> bool:
    """Whether the two share a word, and one is mostly found in the posts of the other."""
    own, others = phrases[words].posts, phrases[other].posts
    return bool(set(words) & set(other)) and 2 * len(own & others) > max(len(own), len(others))


def _collect(texts: Sequence[str], tokeniser: Tokeniser) -> tuple[dict[tuple[str, ...], _Phrase], int]:
    phrases: dict[tuple[str, ...], _Phrase] = defaultdict(_Phrase)
    counted = tokeniser.ids(texts)
    for post, text in enumerate(texts):
        for tokens, as_noun in _candidates(text, tokeniser.locate(text, counted, post)):
            spelling = text[tokens[0].start : tokens[-1].end]
            if len(spelling) > (2 if spelling.isascii() else 1):
                phrase = phrases[tuple(fold(token.word.base or token.form) for token in tokens)]
                phrase.spellings[spelling] += 1
                phrase.posts.add(post)
                phrase.as_noun += as_noun
    return phrases, len(counted.ids)


def _candidates(text: str, tokens: list[Token]) -> Iterator[tuple[list[Token], bool]]:
    """In Japanese, whole runs of nouns. Elsewhere there are no parts of speech, so any few content words that
    end a run, and whether they stand where a noun would: after an article or preposition."""
    for run in _runs(text, tokens):
        if run[0].word.pos:
            if len(run) <= _LONGEST + 1 and not run[0].word.pos.startswith(("接尾", "名詞-接尾")):
                yield run, True
            continue
        before = text[max(0, run[0].start - 8) : run[0].start].lower().split()[-1:]
        opens = any(map(_BEFORE_A_NOUN, before))
        for end in range(1, len(run) + 1):
            for start in range(max(0, end - _LONGEST), end):
                inflected = run[end - 1].word.surface.endswith(("ed", "ly"))
                yield run[start:end], opens and end == len(run) and not inflected


def _runs(text: str, tokens: list[Token]) -> Iterator[list[Token]]:
    """Possible parts of a noun phrase, with nothing between them but a space or a hyphen."""
    for fits, group in groupby(tokens, _fits):
        if fits:
            run: list[Token] = []
            for token in group:
                if run and text[run[-1].end : token.start] not in ("", " ", "-"):
                    yield run
                    run = []
                run.append(token)
            yield run


def _fits(token: Token) -> bool:
    pos = token.word.pos
    if pos:
        return pos.startswith(_NOUNS) and not any(kind in pos for kind in _NOT_TOPICS)
    return token.word.surface.isalpha() and token.word.surface.lower() not in ("http", "https", "www", "com")
