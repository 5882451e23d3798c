"""What makes a sentence hard, and what could be written instead."""

from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from engines.simplify.choice import Edit, unprotected, written
from engines.simplify.editor.difficulty import Level, level_of
from engines.simplify.facts.negation import negations_in
from engines.simplify.rules import Rules, clauses, english
from engines.simplify.rules.honorifics import honorific_edits
from engines.simplify.rules.lists import suggestions
from engines.simplify.sentence import Sentence
from engines.text.lexicon import Lexicon
from engines.text.normal import normalise
from engines.text.sentences import sentence_spans
from resources.translation import tr

_LONG_IN_CHARACTERS, _LONG_IN_WORDS = 50, 25
_NEAR = 12
_RESPECTFUL = (
    "いただく",
    "頂く",
    "申す",
    "申し上げる",
    "参る",
    "伺う",
    "存じる",
    "いらっしゃる",
    "おっしゃる",
    "賜る",
    "承る",
)


class Problem(Enum):
    HARDER_WORD = tr("A harder word")
    HARD_WORD = tr("A hard word")
    LONG = tr("Long sentence: say one thing in each sentence")
    PASSIVE = tr("Passive: say who does it")
    DOUBLE_NEGATIVE = tr("Double negative: say it directly")
    HONORIFIC = tr("Honorific: plain です and ます are easier")


class Advice(NamedTuple):
    """About the characters `start:end`. Each of `edits` is one way out."""

    problem: Problem
    start: int
    end: int
    edits: Sequence[Edit] = ()


def advise(text: Sentence, rules: Rules, lexicon: Lexicon) -> list[Advice]:
    """`text` may hold several sentences. The user's own terms and stop words are never called hard."""
    known = [*lexicon.compounds, *lexicon.stop_words]
    return [*_structure(text), *_hard_words(text, rules, known), *_honorifics(text)]


def _about(text: Sentence, problem: Problem, first: int, last: int, edits: Sequence[Edit] = ()) -> Advice:
    return Advice(problem, text.words[first].start, text.words[last - 1].end, edits)


def _hard_words(text: Sentence, rules: Rules, known: Sequence[str]) -> Iterator[Advice]:
    offers: dict[tuple[int, int], list[Edit]] = {}
    for edit in [*rules.replacements(text), *_explanations(text)]:
        offers.setdefault((edit.first, edit.last), []).append(edit)
    covered = {at for first, last in offers for at in range(first, last)}
    levels = [level_of(text, at) for at in range(len(text.words))]
    offers |= {(at, at + 1): [] for at, level in enumerate(levels) if level and at not in covered}
    for first, last, *_ in unprotected(text, [Edit(*span, "", (), 0) for span in sorted(offers)], known):
        problem = Problem.HARD_WORD if max(levels[first:last]) is Level.ADVANCED else Problem.HARDER_WORD
        yield _about(text, problem, first, last, offers[first, last])


def _explanations(text: Sentence) -> Iterator[Edit]:
    listed, reached = suggestions(text.language), 0
    for first in range(len(text.words)):
        for last in range(min(first + 4, len(text.words)), first, -1) if first >= reached else ():
            if found := listed.get(("" if text.japanese else " ").join(text.forms[first:last])):
                reached = last
                if text.word(last).base not in ("する", "できる"):
                    yield from (written(text, first, last, easy) for easy in found)
                break


def _honorifics(text: Sentence) -> Iterator[Advice]:
    edits = honorific_edits(text) if text.japanese else ()
    yield from (_about(text, Problem.HONORIFIC, edit.first, edit.last, [edit]) for edit in edits)
    for at, word in enumerate(text.words):
        if word.base in _RESPECTFUL and not any(edit.first <= at < edit.last for edit in edits):
            yield _about(text, Problem.HONORIFIC, at, at + 1)


def _structure(text: Sentence) -> Iterator[Advice]:
    splits = list(clauses.split_edits(text) if text.japanese else english.split_edits(text))
    for start, end in sentence_spans(text.text):
        if _is_long(text.text[start:end], text.japanese):
            yield Advice(
                Problem.LONG,
                end - 1,
                end,
                [edit for edit in splits if start <= text.words[edit.first].start < end],
            )
    yield from (_about(text, Problem.PASSIVE, *span) for span in _passives(text))
    negations = negations_in(text)
    for one, other in pairwise(negations):
        between = text.text[one.end : other.start]
        if len(between) <= (5 if text.japanese else _NEAR) and not any(sign in between for sign in "、。,.;"):
            yield Advice(Problem.DOUBLE_NEGATIVE, one.start, other.end)


def _is_long(sentence: str, japanese: bool) -> bool:
    """Digits and addresses do not make a Japanese sentence long."""
    if japanese:
        return sum(not letter.isascii() for letter in normalise(sentence)) > _LONG_IN_CHARACTERS
    return len(sentence.split()) > _LONG_IN_WORDS


def _passives(text: Sentence) -> Iterator[tuple[int, int]]:
    for at, word in enumerate(text.words):
        if text.japanese and word.lemma in ("れる", "られる") and at:
            yield at - 1, at + 1
        elif word.lemma in english.BE:
            verb = (
                at + 1 + (text.form(at + 1) in ("not", "also", "never") or text.form(at + 1).endswith("ly"))
            )
            if (text.word(verb).pos == "-ed" and len(text.form(verb)) > 4) or text.form(
                verb
            ) in english.participles():
                yield at, verb + 1
