"""Hard Japanese words and phrases, replaced from a list."""

from collections.abc import Iterator, Mapping

from engines.simplify.choice import Edit, written
from engines.simplify.rules.conjugation import Form, conjugation_of, inflect, replace_adjective, replace_verb
from engines.simplify.sentence import Sentence, read
from engines.text.japanese import Morpheme
from engines.text.normal import normalise

_NOMINAL = ("名詞", "接尾辞-名詞的", "代名詞", "記号-文字")
_TIMES = {"際": "とき", "とき": "とき", "時": "とき", "場合": "とき", "前": "前"}


class JapaneseWords:
    """An entry matches whole words, the last of them in any conjugation. The longest entry wins."""

    def __init__(self, rewrites: Mapping[str, str]) -> None:
        self._rewrites = {normalise(hard).lower(): easy for hard, easy in rewrites.items()}
        self._beginnings = {hard[:size] for hard in self._rewrites for size in range(1, len(hard) + 1)}

    def __call__(self, sentence: Sentence) -> Iterator[Edit]:
        reached = 0
        for first in range(len(sentence.words)):
            for at, hard in reversed(list(self._matches(sentence, first))) if first >= reached else ():
                if normalise(self._rewrites[hard]).lower() == hard:
                    reached = at + 1
                    break
                if edit := self._edit(sentence, first, at, hard):
                    reached = edit.last
                    yield edit
                    break

    def _matches(self, sentence: Sentence, first: int) -> Iterator[tuple[int, str]]:
        run = ""
        for at in range(first, len(sentence.words)):
            word = sentence.words[at]
            conjugates = word.pos.startswith(("動詞", "形容詞"))
            if (hard := run + (word.base if conjugates else sentence.forms[at])) in self._rewrites:
                yield at, hard
            run += sentence.forms[at]
            if word.pos.startswith("名詞") and run + "する" in self._rewrites and _is_verbal(sentence, at):
                yield at, run + "する"
            if run not in self._beginnings:
                break

    def _edit(self, sentence: Sentence, first: int, at: int, hard: str) -> Edit | None:
        word, easy, worth = sentence.words[at], self._rewrites[hard], 1 + len(hard) / 10
        if sentence.quotes(first) or not _stands_free(sentence, first, easy):
            return None
        if sentence.word(first - 1).pos == "接頭辞":
            first -= 1
        if hard.endswith("する") and word.pos.startswith("名詞"):
            return _verbal_noun(sentence, first, at, _by_object(sentence, first, at, easy), worth)
        if word.pos.startswith("動詞"):
            verb = _by_object(sentence, first, at, easy)
            if conjugation_of(verb):
                return replace_verb(sentence, first, at, verb, worth)
            return (
                written(sentence, first, at + 1, easy, worth)
                if word.conjugation_form.startswith("連体")
                else None
            )
        if word.pos.startswith("形容詞"):
            return replace_adjective(sentence, first, at, easy, worth)
        following = sentence.word(at + 1)
        if _compounds(word, read(easy, sentence.language).words[-1], following):
            return None
        if easy in ("と", "か"):
            first, at = first - (sentence.form(first - 1) == "、"), at + (following.surface == "、")
            if not _is_nominal(sentence.word(first - 1)):
                return None
        return written(sentence, first, at + 1, easy, worth)


def time_edits(sentence: Sentence) -> Iterator[Edit]:
    """際 and 場合 as とき, where they end a clause."""
    for at, word in enumerate(sentence.words):
        if word.surface in ("際", "場合") and sentence.form(at + 1) in ("は", "に", "、"):
            before = sentence.word(at - 1)
            if before.conjugation_form or before.surface == "の":
                yield written(sentence, at, at + 1, "とき", 0.5)


def _is_nominal(word: Morpheme) -> bool:
    return word.pos.startswith((*_NOMINAL, "補助記号-括弧閉"))


def _stands_free(sentence: Sentence, first: int, easy: str) -> bool:
    """Whether the match begins a phrase of its own, and not in the middle of a compound."""
    word, before = sentence.words[first], sentence.word(first - 1)
    if word.pos.startswith(("助詞", "接尾辞")):
        return _is_nominal(before) and not before.pos.startswith("名詞-数詞")
    if before.pos == "接頭辞":
        return before.surface in ("ご", "お") and word.pos.startswith("名詞")
    if before.surface in ("を", "が") and before.surface in read(easy, sentence.language).forms:
        return False
    if word.pos.startswith(("名詞", "形状詞", "形容詞")) and before.pos.startswith((*_NOMINAL, "形状詞")):
        return before.pos.endswith("副詞可能") and word.pos.endswith("サ変可能")
    return not (before.pos.startswith("動詞") and before.conjugation_form.startswith("連用"))


def _compounds(word: Morpheme, ending: Morpheme, following: Morpheme) -> bool:
    """Whether the next word is bound to the old one in a way that the new one, ending in `ending`, is not."""
    if ending.pos.startswith(("副詞", "接続詞")) or word.pos.startswith("副詞"):
        return following.surface in ("の", "を", "が") or following.pos.startswith(("接尾辞", "助動詞"))
    if word.pos.startswith(_NOMINAL) and not ending.pos.startswith("連体詞"):
        bound = (
            following.pos.startswith((*_NOMINAL, "接尾辞", "接頭辞", "形状詞", "形容詞-一般"))
            and following.surface != "等"
        )
        return bound or following.base in ("する", "できる") or following.surface == "な"
    return False


def _is_verbal(sentence: Sentence, at: int) -> bool:
    """利用できる, 利用可能です, and 利用の際 with nothing else to modify 利用."""
    following = sentence.word(at + 1)
    return (
        following.lemma == "出来る"
        or (following.surface == "可能" and sentence.form(at + 2) == "です")
        or (following.surface == "の" and sentence.form(at + 2) in _TIMES)
    )


def _verbal_noun(sentence: Sentence, first: int, at: int, verb: str, worth: float) -> Edit | None:
    if not conjugation_of(verb) or sentence.form(first - 1) in ("の", "な"):
        return None
    plain = inflect(verb, Form.PLAIN)
    if sentence.form(at + 1) == "の":
        return written(sentence, first, at + 3, plain + _TIMES[sentence.form(at + 2)], worth)
    if sentence.form(first - 1) == "が":
        first, plain = first - 1, "を" + plain
    if sentence.form(at + 1) == "可能":
        return written(sentence, first, at + 3, plain + "ことができます", worth)
    return replace_verb(sentence, first, at + 1, plain + "ことができる", worth)


def _by_object(sentence: Sentence, first: int, at: int, easy: str) -> str:
    """Of 始める/始まる, the first where the clause has an object or is passive."""
    if "/" not in easy:
        return easy
    transitive, intransitive = easy.split("/", 1)
    marker = next((form for form in reversed(sentence.forms[:first]) if form in ("を", "が", "は")), "")
    return transitive if marker == "を" or sentence.word(at + 1).lemma in ("れる", "せる") else intransitive
