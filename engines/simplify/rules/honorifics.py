"""Respectful and humble Japanese, turned into plain です and ます."""

import re
from collections.abc import Sequence

from engines.simplify.choice import Edit, written
from engines.simplify.rules.conjugation import Form, inflect, replace_verb
from engines.simplify.sentence import Sentence, per_sentence, read, word_set

_BEG = r"、?(?:よろしく|宜しく)?お願い(?:いたし|致し|申し上げ|し)ます"
_PLEASE = re.compile(
    rf"(?:くださ|下さ|いただ|頂|賜)[いきけり]ますように?{_BEG}|(?:ください|下さい)(?!ま[すし])(?:ませ(?!ん))?|願います"
)
_PLEASE_SO = re.compile(rf"ように?{_BEG}")
_HUMBLE = ("致す", "為る", "申し上げる", "為さる")
_FIXED = word_set("飯 存じ 存知 覧 苦労 無沙汰 馳走 朱印 利益 神体 本尊 当地 褒美 縁")
_GREETINGS = ("ありがとう", "おはよう", "おめでとう", "有難う")
_PEOPLE = {
    "お住まい": "住んでいる",
    "お持ち": "持っている",
    "お困り": "困っている",
    "お探し": "探している",
    "お勤め": "働いている",
}


@per_sentence
def honorific_edits(sentence: Sentence) -> Sequence[Edit]:
    edits, reached = [], 0
    for at in range(len(sentence.words)):
        if at >= reached and (
            edit := _prefixed(sentence, at) or _auxiliary(sentence, at) or _noun(sentence, at)
        ):
            reached = edit.last
            if not sentence.quotes(at):
                edits.append(edit)
    return tuple(edits)


def _through(sentence: Sentence, at: int, pattern: re.Pattern[str]) -> int:
    """The word after those from `at` on that spell the pattern, or 0."""
    found = pattern.match("".join(sentence.forms[at : at + 14]))
    size, last = found.end() if found else -1, at
    while size > 0:
        size, last = size - len(sentence.forms[last]), last + 1
    return last if size == 0 else 0


def _prefixed(sentence: Sentence, at: int) -> Edit | None:
    """お or ご, a verb's stem, and an honorific ending: ご利用いただけます, お待ちください."""
    if sentence.forms[at] not in ("お", "ご", "御") or sentence.words[at].pos != "接頭辞":
        return None
    for end in range(at + 2, min(at + 5, len(sentence.words))):
        if (verb := _verb_of(sentence, at + 1, end)) and (edit := _ending(sentence, at, end, verb)):
            return edit
    word = sentence.word(at + 1)
    if sentence.forms[at] == "ご" and word.origin == "漢" and word.surface not in _FIXED:
        return written(sentence, at, at + 2, sentence.spelled(at + 1, at + 2))
    return None


def _verb_of(sentence: Sentence, first: int, last: int) -> str:
    stem = sentence.spelled(first, last)
    if stem in ("覧", "越し", "願い", "遠慮", "いで", "休み", "世話"):
        return {"覧": "見る", "越し": "来る", "願い": "お願いする"}.get(stem, "")
    if last == first + 1 and "サ変" in sentence.words[first].pos and sentence.words[first].origin != "和":
        return stem + "する"
    *before, word, _ = read("を" + stem + "ます", sentence.language).words
    whole = len(before) == 1 or all(each.pos.startswith("動詞") for each in before[1:])
    if (
        whole
        and word.conjugation_form.startswith("連用")
        and word.base not in ("する", "いたす", "くださる", "いただく")
    ):
        return (
            ""
            if len(before) > 1 and word.pos.endswith("非自立可能")
            else stem.removesuffix(word.surface) + word.base
        )
    return ""


def _ending(sentence: Sentence, first: int, at: int, verb: str) -> Edit | None:
    word, te = sentence.words[at], inflect(verb, Form.TE)
    if last := _through(sentence, at, _PLEASE):
        return written(sentence, first, last, te + "ください")
    if word.lemma in _HUMBLE:
        return (
            None if word.lemma == "為る" and verb == "お願いする" else replace_verb(sentence, first, at, verb)
        )
    if word.surface == "に" and sentence.word(at + 1).lemma == "成る":
        can = sentence.word(at + 1).base == "なれる"
        return replace_verb(sentence, first, at + 1, verb + "ことができる" * can)
    if word.base in ("いただける", "頂ける", "できる"):
        asks = word.base != "できる" and {"か", "ば", "と", "たら"} & set(sentence.forms[at + 1 : at + 4])
        return replace_verb(sentence, first, at, te + "もらえる" if asks else verb + "ことができる")
    if word.lemma == "頂く":
        thanks = {"ありがとう", "誠に"} & set(
            sentence.forms[at + 1 : at + 4]
        ) and word.conjugation_form == "連用形-一般"
        return (
            written(sentence, first, at + 1, te + "くれて")
            if thanks
            else replace_verb(sentence, first, at, te + "もらう")
        )
    if word.surface == "の" and sentence.form(at + 1) in ("うえ", "上"):
        return written(sentence, first, at + 2 + (sentence.form(at + 2) == "で"), te)
    return None


def _auxiliary(sentence: Sentence, at: int) -> Edit | None:
    word, following = sentence.words[at], sentence.word(at + 1)
    after_te = sentence.form(at - 1) in ("て", "で") and sentence.word(at - 1).pos == "助詞-接続助詞"
    if after_te and (last := _through(sentence, at, _PLEASE)) and last > at + 1:
        return written(sentence, at, last, "ください")
    if (
        sentence.form(at - 1) == "を"
        and word.lemma in ("賜る", "頂く")
        and (last := _through(sentence, at, _PLEASE))
    ):
        return written(sentence, at, last, "お願いします")
    if word.surface == "ない" and word.pos == "助動詞" and (last := _through(sentence, at + 1, _PLEASE_SO)):
        return written(sentence, at, last, "ないでください")
    if (
        word.base == "する"
        and sentence.forms[at + 1 : at + 3] == ["せ", "て"]
        and sentence.word(at + 3).base in ("いただく", "頂く")
    ):
        return replace_verb(sentence, at, at + 3, "する")
    if word.lemma == "致す" or (word.base == "なさる" and word.conjugation_form != "命令形"):
        return replace_verb(sentence, at, at, "する")
    if word.base == "おる" and after_te:
        if following.surface == "、":
            return written(sentence, at, at + 1, "いて")
        return None if following.lemma in ("ず", "れる") else replace_verb(sentence, at, at, "いる")
    if word.surface == "で" and sentence.forms[at + 1 : at + 3] == ["ござい", "ます"]:
        return written(sentence, at, at + 3, "です")
    if word.surface == "ござい" and sentence.form(at - 1) not in _GREETINGS:
        return written(sentence, at, at + 1, "あり")
    if (
        word.surface == "さ"
        and following.surface in ("れる", "れ")
        and _is_person(sentence, at + 2 + (sentence.form(at + 2) == "た"))
    ):
        # 希望される方 is respectful, but 認定された方 is passive.
        respectful = following.surface == "れる" and "を" in sentence.forms[max(0, at - 2) : at]
        return written(sentence, at, at + 2, "する") if respectful else None
    return None


def _noun(sentence: Sentence, at: int) -> Edit | None:
    word = sentence.words[at]
    for size in (1, 2):
        if (state := _PEOPLE.get("".join(sentence.forms[at : at + size]))) and sentence.forms[
            at + size : at + size + 2
        ] == ["の", "方"]:
            return written(sentence, at, at + size + 2, state + "人")
    if _is_person(sentence, at):
        return written(sentence, at, at + 1, "人")
    if (
        word.surface == "は"
        and sentence.forms[at + 1 : at + 4] == ["ご", "遠慮", "ください"]
        and "サ変" in sentence.word(at - 1).pos
    ):
        return written(sentence, at, at + 4, "はしないでください")
    return None


def _is_person(sentence: Sentence, at: int) -> bool:
    """方 as a polite "person", and not as the "side" of 行く方がいい or 北の方."""
    before = sentence.word(at - 1)
    if (
        sentence.form(at) != "方"
        or sentence.form(at + 1) in ("が", "々")
        or sentence.word(at + 1).pos.startswith("名詞")
    ):
        return False
    if before.surface == "の":
        return sentence.form(at - 2) in word_set("以上 以下 未満 希望 歳 在住 高齢 対象 初めて 外国 一般")
    return before.conjugation_form.startswith(("連体", "終止"))
