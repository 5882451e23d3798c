"""The `rules` model: listed rewrites, plain politeness and split sentences, with no training."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial

from engines.simplify.choice import Edit
from engines.simplify.controls import Controls
from engines.simplify.rewriter import Care, Rewrite, rewrite_in_passes
from engines.simplify.rules import clauses, english
from engines.simplify.rules.asides import aside_edits
from engines.simplify.rules.honorifics import honorific_edits
from engines.simplify.rules.japanese_words import JapaneseWords, time_edits
from engines.simplify.rules.lists import bundled_rewrites
from engines.simplify.sentence import Sentence, per_sentence
from engines.simplify.settings import FREE, LITERAL, SUMMARY
from engines.text.language import Language, has_japanese

Entries = tuple[tuple[str, str], ...]
Step = Callable[[Sentence, Controls], Sequence[Edit]]


class Rules:
    """The user's `own` entries take the place of bundled ones for the same wording."""

    levels = (LITERAL, FREE, SUMMARY)
    languages = (Language.JAPANESE, Language.ENGLISH)
    longest = 400

    def __init__(self, own: Entries = ()) -> None:
        self._own = own

    def rewrite(
        self, sentences: Sequence[Sentence], controls: Sequence[Controls], care: Care
    ) -> list[Rewrite]:
        steps: list[Step] = [_honorifics, self._words, _asides, _splits, _endings]
        kept = [hard for hard, easy in self._own if hard == easy]
        passes = [partial(_each, step) for step in steps]
        return rewrite_in_passes(passes, sentences, controls, Care([*care.terms, *kept], care.facts))

    def replacements(self, sentence: Sentence) -> Iterator[Edit]:
        return (self._japanese if sentence.japanese else self._english)(sentence)

    def _words(self, sentence: Sentence, controls: Controls) -> Sequence[Edit]:
        return _reworded(sentence, self)

    @cached_property
    def _japanese(self) -> JapaneseWords:
        return JapaneseWords(bundled_rewrites(Language.JAPANESE) | dict(self._own))

    @cached_property
    def _english(self) -> english.EnglishWords:
        own = {hard: easy for hard, easy in self._own if not has_japanese(hard)}
        return english.EnglishWords(bundled_rewrites(Language.ENGLISH) | own)


@lru_cache(maxsize=2)
def rules_with(own: Entries) -> Rules:
    return Rules(own)


def _each(step: Step, sentences: Sequence[Sentence], controls: Sequence[Controls]) -> list[Sequence[Edit]]:
    return list(map(step, sentences, controls))


@per_sentence
def _reworded(sentence: Sentence, rules: Rules) -> Sequence[Edit]:
    return (*rules.replacements(sentence), *(time_edits(sentence) if sentence.japanese else ()))


def _honorifics(sentence: Sentence, controls: Controls) -> Sequence[Edit]:
    return honorific_edits(sentence) if sentence.japanese else ()


def _asides(sentence: Sentence, controls: Controls) -> Sequence[Edit]:
    if controls.level == SUMMARY:
        return list(aside_edits(sentence, 1.0))
    return list(aside_edits(sentence, -0.2)) if controls.steers else ()


def _splits(sentence: Sentence, controls: Controls) -> Sequence[Edit]:
    if controls.level == LITERAL:
        return ()
    return list(clauses.split_edits(sentence) if sentence.japanese else english.split_edits(sentence))


def _endings(sentence: Sentence, controls: Controls) -> Sequence[Edit]:
    return list(clauses.ending_edits(sentence)) if sentence.japanese and controls.level != LITERAL else ()
