"""Finding a text's figures: its numbers, dates, times, amounts, phone numbers and addresses."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from engines.simplify.facts.fact import Fact, Kind
from engines.simplify.facts.numerals import KANJI
from engines.simplify.facts.patterns import patterns
from engines.simplify.sentence import Sentence
from engines.text.normal import normalise, original_spans

# Kanji that MeCab reads as a numeral, in words that count nothing.
_IDIOMS = re.compile(
    "一番|一度|一層|一種|一時|一部|一緒|一体|一気|一面|一目|一口|一息|一見|一定|万一|万が一|十分[なにだで]"
)
_NUMERAL, _WITH_COUNTER = re.compile(f"[{KANJI}]"), re.compile(f"[{KANJI}]+[人つ日月]")
_MAY_HOLD = re.compile(
    rf"[\d{KANJI}a-zA-Z日]|正午|曜|\(.[)・]|ひと[りつ]|ふた[りつ]|きょう|あした|きのう"
).search
_PRONOUN_ONE = re.compile(r"(?:\b(?:no|the|this|that|which|any|each|every|some|new) one)$", re.IGNORECASE)
_RANGE = re.compile(r" ?(?:\(.\))?(?:から|より|[~〜\-−–・、と]) ?")


def figures_in(sentence: Sentence) -> list[Fact]:
    text, found_facts = normalise(sentence.text), []
    if sentence.japanese:
        text = _hide_kanji_in_words(text, sentence)
    lowered = text.lower()
    for kind, cue, spelling, reader in patterns(sentence.japanese) if _MAY_HOLD(text) else ():
        if cue.search(lowered) and (matches := list(spelling.finditer(text))):
            found_facts += [(*found.span(), kind, reader(found)) for found in matches if _counts(found)]
            text = _hidden(text, matches)
    return _completed(sentence.text, list(_placed(sentence.text, sorted(found_facts)))) if found_facts else []


def _hidden(text: str, matches: list[re.Match[str]]) -> str:
    letters = list(text)
    for found in matches:
        letters[found.start() : found.end()] = "\0" * len(found[0])
    return "".join(letters)


def _completed(text: str, facts: list[Fact]) -> list[Fact]:
    """A range's end takes what it leaves unsaid: 3月5日から7日 ends in March, 午後1時から3時 at 15:00."""
    figures = [at for at, fact in enumerate(facts) if not fact.value.isalpha()]
    for one, other in pairwise(figures):
        start, end = facts[one], facts[other]
        if start.kind is not end.kind or not _RANGE.fullmatch(normalise(text[start.end : end.start])):
            continue
        if (
            start.kind is Kind.DATE
            and re.fullmatch(r"\d+d", end.value)
            and (month := re.search(r"\d+m ", start.value))
        ):
            facts[other] = end._replace(value=month[0] + end.value)
        elif start.kind is Kind.TIME and start.text.startswith("午後") and end.text[0].isnumeric():
            hour, minute = end.value.split(":")
            facts[other] = end._replace(value=f"{int(hour) + 12 * (int(hour) < 12)}:{minute}")
    return facts


def _counts(found: re.Match[str]) -> bool:
    """In "no one", "this one" and "one of the", the word is a pronoun."""
    if found[0].lower() != "one":
        return True
    before, after = found.string[max(0, found.start() - 8) : found.end()], found.string[found.end() :]
    return not (_PRONOUN_ONE.search(before) or after.startswith((" of ", " another", "'s")))


def _hide_kanji_in_words(text: str, sentence: Sentence) -> str:
    """Leave only the kanji numerals that count something: not those of 一般, 千葉 or 九州."""
    if not _NUMERAL.search(text):
        return text
    letters, at = list(text), 0
    for index, word in enumerate(sentence.words):
        at = max(at, text.find(word.surface, at))
        if _NUMERAL.search(word.surface) and not _is_counting(sentence, index, text, at):
            letters[at : at + len(word.surface)] = _NUMERAL.sub("\0", word.surface)
        at += len(word.surface)
    return "".join(letters)


def _is_counting(sentence: Sentence, index: int, text: str, at: int) -> bool:
    """Whether the word `index`, which starts at `text[at]`, gives a number."""
    word, before = sentence.words[index], sentence.form(index - 1)
    if before in ("数", "何") or word.surface[0] in "数何":
        return False
    if before in ("時", "午前", "午後"):
        return True
    numeral = word.pos.startswith("名詞-数詞") or before.isdecimal() or _WITH_COUNTER.fullmatch(word.surface)
    return bool(numeral) and not (word.surface == "一" and _IDIOMS.match(text, at))


def _placed(text: str, found: list[tuple[int, int, Kind, str]]) -> Iterator[Fact]:
    starts, ends = original_spans(text, *(np.array([each[side] for each in found]) for side in (0, 1)))
    for start, end, (_, _, kind, value) in zip(starts.tolist(), ends.tolist(), found, strict=True):
        yield Fact(kind, value, start, end, text[start:end])
