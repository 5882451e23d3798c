"""Facts that a rewrite lost, added or changed."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from string import ascii_lowercase

from engines.simplify.facts.fact import Change, Fact, Kind
from engines.simplify.facts.figures import figures_in
from engines.simplify.facts.names import names_in
from engines.simplify.facts.negation import negations_in, negative_words
from engines.simplify.sentence import Sentence, per_sentence
from engines.text.normal import fold
from engines.text.tokens import function_words

_LETTERS = frozenset(ascii_lowercase)
_BOUND_AFTER = re.compile(
    r"\W?[^\W\d]??(?:(?P<upper>以下|未満|以内|まで|以前)|以上|以降|以後|から|を?超)"
    r"|[a-z ]{0,8} (?:or|and) (?:(?P<below>under|less|fewer|younger|below)|over|more|older|above)"
)
_BOUND_BEFORE = re.compile(
    r"\b(?:(?P<upper>under|below|less than|fewer than|up to|at most|maximum of|within|before|until|prior to"
    r"|no later than)|over|above|more than|at least|minimum of|after|in excess of|subsequent to) $",
    re.IGNORECASE,
)


def compare(source: Sentence, output: Sentence, terms: Sequence[str] = ()) -> list[Change]:
    """Every difference in facts. `terms` are the user's own names for things."""
    if source.text == output.text:
        return []
    before, after = _stated(source), _stated(output)
    return [
        *_paired(_missing(before, after), _missing(after, before)),
        *_rearranged(before, after),
        *_negations(source, output),
        *_paired(_unnamed(source, output, terms), _unnamed(output, source, terms)),
    ]


def breaks_facts(source: Sentence, output: Sentence, may_drop: bool = False) -> bool:
    """Whether a model must not give this output. Names are reported, but are guesses and bar nothing.

    With `may_drop`, a fact may go missing, but a negation only together with what it negates.
    """
    if source.text == output.text:
        return False
    before, after = _stated(source), _stated(output)
    if _missing(after, before) or any(_rearranged(before, after)):
        return True
    if not may_drop:
        fewer = len(after) < len(before) or negative_words(output) < negative_words(source)
        return bool(fewer or _missing(before, after) or _negations(source, output))
    return any(new or (old and old.about in _lemmas(output)) for old, new in _negations(source, output))


@per_sentence
def _stated(sentence: Sentence) -> Sequence[Fact]:
    return [
        _with_subject(sentence, fact)._replace(bound=_bound(sentence.text, fact))
        for fact in figures_in(sentence)
    ]


@per_sentence
def _negated(sentence: Sentence) -> Sequence[Fact]:
    return [_with_subject(sentence, fact) for fact in negations_in(sentence)]


@per_sentence
def _named(sentence: Sentence, terms: tuple[str, ...]) -> Sequence[Fact]:
    """Each name once. Months and eras belong to their dates."""
    in_figures = {at for fact in _stated(sentence) for at in range(fact.start, fact.end)}
    return list(
        {name.value: name for name in names_in(sentence, terms) if name.start not in in_figures}.values()
    )


@lru_cache(maxsize=64)
def _lemmas(sentence: Sentence) -> Counter[str]:
    return Counter(word.lemma for word in sentence.words)


def _with_subject(sentence: Sentence, fact: Fact) -> Fact:
    at = bisect_right(sentence.words, fact.start, key=lambda word: word.end)
    for word in reversed(sentence.words[max(0, at - 3) : at]):
        telling = (
            word.surface[0].isalpha() and not word.pos.startswith("助") and word.lemma not in function_words()
        )
        if telling and (_lemmas(sentence)[word.lemma] == 1 or word.pos.startswith("名詞")):
            return fact._replace(subject=word.lemma)
    return fact


def _bound(text: str, fact: Fact) -> str:
    found = _BOUND_AFTER.match(text, fact.end) or _BOUND_BEFORE.search(
        text, max(0, fact.start - 16), fact.start
    )
    return "" if not found else "<" if any(found.groups()) else ">"


def _missing(facts: Sequence[Fact], others: Sequence[Fact]) -> list[Fact]:
    """Those whose value `others` lack. Saying a thing twice or once is no change."""
    values = {other.value for other in others}
    if not (absent := [fact for fact in facts if fact.value not in values]):
        return []
    # 3日 may be a date or a span of days, 2020 a year or a number, and a unit may be left understood.
    own = {fact.value for fact in facts}
    bare = {_bare(other): other.value for other in others if other.value not in own}
    return [
        fact for fact in absent if not (_bare(fact) in bare and _may_equal(fact.value, bare[_bare(fact)]))
    ]


def _bare(fact: Fact) -> str:
    return re.sub(r"[dy]$| day$| year$| person$", "", fact.value)


def _may_equal(one: str, other: str) -> bool:
    units = {value.lstrip("-0123456789. ")[:1] for value in (one, other)}
    return len(units - {""}) < 2


def _paired(lost: list[Fact], added: list[Fact]) -> Iterator[Change]:
    """A fact that went and one of its kind that came make one change."""
    for fact in lost:
        successor = next((other for other in added if other.kind is fact.kind), None)
        if successor:
            added.remove(successor)
        yield Change(fact, successor)
    yield from (Change(None, fact) for fact in added)


def _rearranged(before: Sequence[Fact], after: Sequence[Fact]) -> Iterator[Change]:
    """Figures that are still there, but swapped between subjects or turned from "over" to "under"."""
    old, new = _once(before), _once(after)
    subjects = Counter(fact.subject for fact in before)
    by_subject = {fact.subject: fact for fact in new.values() if fact.subject and subjects[fact.subject] == 1}
    for value, fact in old.items():
        if value not in new:
            continue
        rival = by_subject.get(fact.subject)
        if {fact.bound, new[value].bound} == {"<", ">"}:
            yield Change(fact._replace(text=_limit(fact)), new[value]._replace(text=_limit(new[value])))
        elif (
            rival
            and rival.value != value
            and rival.kind is fact.kind
            and rival.value in old
            and old[rival.value].subject == new[value].subject
        ):
            yield Change(fact, rival)


def _limit(fact: Fact) -> str:
    return f"{fact.bound} {fact.text}"


def _once(facts: Sequence[Fact]) -> dict[str, Fact]:
    counts = Counter(fact.value for fact in facts)
    return {fact.value: fact for fact in facts if counts[fact.value] == 1}


def _negations(source: Sentence, output: Sentence) -> list[Change]:
    """A different number of negations, or one that moved between two words that both texts have."""
    before, after = list(_negated(source)), list(_negated(output))
    if not before and not after:
        return []
    old, new = _lemmas(source), _lemmas(output)
    shared = {lemma for lemma, count in old.items() if new[lemma] == count}

    def moved(one: Fact, other: Fact) -> bool:
        if one.about != other.about:
            return {one.about, other.about} <= shared
        return old[one.about] > 1 and one.subject != other.subject and {one.subject, other.subject} <= shared

    changes = []
    for matches in (
        lambda one, other: one.about == other.about and not moved(one, other),
        lambda *pair: not moved(*pair),
        moved,
    ):
        for fact in list(before):
            if same := next((other for other in after if matches(fact, other)), None):
                before.remove(fact)
                after.remove(same)
                changes += [Change(fact, same)] if matches is moved else []
    return [*changes, *_paired(before, after)]


def _unnamed(sentence: Sentence, other: Sentence, terms: Sequence[str]) -> list[Fact]:
    """Names in `sentence` that `other` does not spell anywhere."""
    spelled, names = fold(other.text), _named(sentence, tuple(terms))
    return [name for name in names if not _spells(spelled, name.value)]


def _spells(text: str, name: str) -> bool:
    """A name in Latin letters has to stand as a word."""
    at = text.find(name)
    while (
        at >= 0
        and name.isascii()
        and not _LETTERS.isdisjoint((text[at - 1 : at], text[at + len(name) : at + len(name) + 1]))
    ):
        at = text.find(name, at + 1)
    return at >= 0


__all__ = ["Change", "Fact", "Kind", "breaks_facts", "compare"]
