"""Hard English words replaced from a list and inflected to fit, and long sentences split."""

import re
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import cache

from engines.simplify.choice import Edit, written
from engines.simplify.rules.lists import rows_of
from engines.simplify.sentence import Sentence, read, word_set
from engines.text.language import Language
from engines.text.tokens import function_words

LONG_SENTENCE = 15
"""In words."""
DETERMINERS = word_set(
    "a an the this that these those my your his her its our their any some each every no all"
)
BE = frozenset(["am", "is", "are", "was", "were", "be", "been", "being"])
_SUBJECTS = frozenset(["i", "you", "he", "she", "it", "we", "they"])
_OBJECTS = frozenset(["me", "you", "him", "her", "it", "us", "them"])
_BEFORE_VERB = _SUBJECTS | word_set(
    "to not will would can cannot could may might must shall should please who which and"
)
_OPENS_CLAUSE = word_set("if when unless although while because whether should that where")
_PARTICLES = (" up", " out", " off", " down", " back", " away")
_DOUBLES = re.compile(r"^[^aeiou]*[aeiou][bdgmnpt]$|(?:mit|cur|fer|pel)$")


class Use(Enum):
    FIXED = auto()
    NOUN = auto()
    PRESENT = auto()
    GERUND = auto()
    PAST = auto()


class EnglishWords:
    def __init__(self, rewrites: Mapping[str, str]) -> None:
        self._entries = {
            tuple(read(spelled, Language.ENGLISH).forms): (use, form, participle)
            for hard, easy in rewrites.items()
            for spelled, use, form, participle in _inflections(hard.lower(), easy)
        }
        self._longest = max(map(len, self._entries))
        self._openers = {forms[0] for forms in self._entries}

    def __call__(self, sentence: Sentence) -> Iterator[Edit]:
        reached = 0
        for first, form in enumerate(sentence.forms):
            if first < reached or form not in self._openers or _in_name(sentence, first):
                continue
            for last in range(min(first + self._longest, len(sentence.forms)), first, -1):
                entry = self._entries.get(tuple(sentence.forms[first:last]))
                if entry and (easy := _fitted(sentence, first, last, *entry)):
                    reached = last
                    if easy.lower() != sentence.spelled(first, last).lower():
                        yield written(sentence, first, last, easy, 1 + (last - first) / 10)
                    break


def split_edits(sentence: Sentence) -> Iterator[Edit]:
    """Between two main clauses, and never after a word that may make both of them subordinate."""
    count = len(sentence.words)
    for at, form in enumerate(sentence.forms[: count - 4] if count >= LONG_SENTENCE else ()):
        if form in _OPENS_CLAUSE:
            return
        if at < 4 or sentence.depths[at]:
            continue
        following = sentence.form(at + 1)
        if form == ";" and following in _SUBJECTS | {"there", "this", "however"}:
            yield written(sentence, at, at + 1, ".")
        elif (
            form == ","
            and following in ("and", "but", "so")
            and sentence.form(at + 2) in _SUBJECTS | {"there"}
        ):
            yield written(sentence, at, at + 1 + (following == "and"), ".")


def plural(word: str) -> str:
    """Also the third person of a verb."""
    if word == "have":
        return "has"
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh", "do", "go")) else "s")


def _suffixed(verb: str, suffix: str) -> str:
    if suffix == "ed" and re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ied"
    if suffix == "ing" and verb.endswith("ie"):
        return verb[:-2] + "ying"
    if verb.endswith("e") and not (suffix == "ing" and verb.endswith("ee")):
        return verb[:-1] + suffix
    return verb + verb[-1] * bool(_DOUBLES.search(verb)) + suffix


@cache
def _irregular() -> dict[str, list[str]]:
    return {verb: forms for verb, *forms in rows_of("irregular_verbs_en")}


@cache
def participles() -> frozenset[str]:
    return frozenset(forms[1] for forms in _irregular().values())


def _verb_forms(phrase: str) -> list[str]:
    verb, space, rest = phrase.partition(" ")
    past = _irregular().get(verb) or [_suffixed(verb, "ed")] * 2
    return [form + space + rest for form in (verb, plural(verb), _suffixed(verb, "ing"), *past)]


def _inflections(hard: str, easy: str) -> Iterator[tuple[str, Use, str, str]]:
    """Each spelling of an entry, its use, its replacement, and the replacement as a participle."""
    if hard.endswith(" (verb)"):
        old, new = _verb_forms(hard.removesuffix(" (verb)")), _verb_forms(easy)
        yield old[4], Use.PAST, new[4], new[4]
        uses = (Use.PRESENT, Use.PRESENT, Use.GERUND, Use.PAST)
        yield from ((spelled, use, form, new[4]) for spelled, use, form in zip(old, uses, new, strict=False))
    elif hard.endswith(" (noun)"):
        noun = hard.removesuffix(" (noun)")
        yield noun, Use.NOUN, easy, ""
        if " " not in easy:
            yield plural(noun), Use.NOUN, "people" if easy == "person" else plural(easy), ""
    else:
        yield hard, Use.FIXED, easy, ""


def _in_name(sentence: Sentence, at: int) -> bool:
    """Capitalised inside the sentence, or at its start before another capital."""
    capitals = [sentence.word(each).surface[:1].isupper() for each in (at, at + 1)]
    return capitals[0] and (capitals[1] or sentence.form(at - 1) not in ("", ".", "!", "?", ":"))


def _fitted(sentence: Sentence, first: int, last: int, use: Use, easy: str, participle: str) -> str:
    """The replacement, or nothing where the neighbours suggest another part of speech."""
    before, after = sentence.form(first - 1), sentence.form(last)
    if before.endswith("ly") or before in ("also", "never", "then"):
        before = sentence.form(first - 2)
    if use is Use.FIXED:
        counts = easy in ("more", "many", "enough", "much") and before in DETERMINERS - {"any", "some", "no"}
        return "" if counts or (easy == "only" and before in DETERMINERS) else easy
    if use is Use.NOUN:
        modifies = (
            after.isalpha() and after not in function_words() and not sentence.forms[first].endswith("s")
        )
        return "" if modifies else easy
    if before in DETERMINERS - {"that"} or (easy.endswith(_PARTICLES) and after in _OBJECTS):
        return ""
    takes_object = after in DETERMINERS | _OBJECTS or after[:1].isdigit()
    if use is Use.PRESENT:
        return easy if before in _BEFORE_VERB or takes_object else ""
    if use is Use.GERUND:
        return easy if before in BE or takes_object else ""
    if before in ("have", "has", "had", "having"):
        return participle
    if before in BE or after == "by":
        return "" if participle.startswith(("got", "had", "come", "gone")) else participle
    return easy if before in _SUBJECTS or takes_object or easy == participle != "got" else ""
