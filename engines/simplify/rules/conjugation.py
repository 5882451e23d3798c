"""Putting a Japanese verb or adjective into the form of the one it replaces."""

from enum import IntEnum

from engines.simplify.choice import Edit, written
from engines.simplify.sentence import Sentence, read
from engines.text.language import Language


class Form(IntEnum):
    NEGATIVE = 0  # before ない
    STEM = 1  # before ます
    PLAIN = 2
    CONDITIONAL = 3  # before ば
    VOLITIONAL = 4
    TE = 5
    PASSIVE = 6  # less its る
    CAUSATIVE = 7


_FIVE_STEP = {
    "う": "わ い う え おう って",
    "く": "か き く け こう いて",
    "ぐ": "が ぎ ぐ げ ごう いで",
    "す": "さ し す せ そう して",
    "つ": "た ち つ て とう って",
    "ぬ": "な に ぬ ね のう んで",
    "ぶ": "ば び ぶ べ ぼう んで",
    "む": "ま み む め もう んで",
    "る": "ら り る れ ろう って",
}
_ONE_STEP = ("", "", "る", "れ", "よう", "て", "られ", "させ")
_SURU = ("し", "し", "する", "すれ", "しよう", "して", "され", "させ")
_KURU = ("こ", "き", "くる", "くれ", "こよう", "きて", "こられ", "こさせ")
_FORMS = {
    "未然": Form.NEGATIVE,
    "連用": Form.STEM,
    "終止": Form.PLAIN,
    "連体": Form.PLAIN,
    "仮定": Form.CONDITIONAL,
}
_AFTER_TE = {"て": "", "で": "", "た": "", "だ": "", "たら": "ら", "だら": "ら", "たり": "り", "だり": "り"}
_ADJECTIVE_ENDINGS = ("かっ", "けれ", "く", "い")


def conjugation_of(phrase: str) -> str:
    """The conjugation type of a phrase ending in a verb or adjective in dictionary form, or nothing."""
    if phrase.endswith("ある"):
        return "五段-ラ行"
    framed = read(f"を{phrase}こと", Language.JAPANESE)
    last = framed.word(len(framed.words) - 2)
    plain = last.conjugation_form.startswith(("終止", "連体")) and phrase.endswith(last.surface)
    return last.conjugation_type if plain and last.lemma not in ("だ", "です", "ます", "た", "ない") else ""


def inflect(verb: str, form: Form) -> str:
    kind = conjugation_of(verb)
    if verb.endswith("する") and not kind.startswith("五段"):
        return verb[:-2] + _SURU[form]
    if kind == "カ行変格" and verb.endswith("くる"):
        return verb[:-2] + _KURU[form]
    if not kind.startswith("五段"):
        return verb[:-1] + _ONE_STEP[form]
    endings = _FIVE_STEP[verb[-1]].split()
    if verb.endswith(("行く", "いく")):
        endings[Form.TE] = "って"
    return verb[:-1] + [*endings, endings[0] + "れ", endings[0] + "せ"][form]


def replace_verb(sentence: Sentence, first: int, at: int, verb: str, worth: float = 1.0) -> Edit | None:
    """Write `verb` for the words from `first` to the verb `at`, with the endings that change along with it.

    None where it has no form that fits.
    """
    stative = verb.endswith(("ある", "できる"))
    if stative and sentence.form(at + 1) in ("て", "で") and sentence.word(at + 2).base in ("いる", "おる"):
        at += 2
    word, ending = sentence.words[at], sentence.word(at + 1)
    form = Form.VOLITIONAL if word.conjugation_form == "意志推量形" else _FORMS.get(word.conjugation_form[:2])
    if form is None or word.conjugation_type.startswith("文語"):
        return None
    if form is Form.STEM and ending.surface in _AFTER_TE and ending.pos.startswith("助"):
        te = inflect(verb, Form.TE)
        past = te[:-1] + ("た" if te[-1] == "て" else "だ") + _AFTER_TE[ending.surface]
        return written(sentence, first, at + 2, te if ending.surface in ("て", "で") else past, worth)
    if form is Form.NEGATIVE and ending.lemma in ("れる", "られる", "せる", "させる"):
        passive = ending.lemma.endswith("れる")
        # After a one-step verb, られる may mean "can", which the れる of another verb would not.
        ambiguous = ending.lemma == "られる" and conjugation_of(verb).startswith(("五段", "サ行"))
        # 申請された人 is more likely respectful than passive.
        ambiguous |= "人" in sentence.forms[at + 2 : at + 4]
        if stative or ambiguous or verb in ("する", "もらう") or "を" in verb or "が" in verb[:-2]:
            return None
        return replace_verb(
            sentence, first, at + 1, inflect(verb, Form.PASSIVE if passive else Form.CAUSATIVE) + "る", worth
        )
    if form is Form.NEGATIVE and (verb.endswith("ある") or (ending.lemma == "ず" and verb.endswith("する"))):
        return None
    text = inflect(verb, form)
    if form is Form.STEM and ending.surface == "、" and len(text) == 1:
        text = inflect(verb, Form.TE)
    return written(sentence, first, at + 1, text, worth)


def replace_adjective(sentence: Sentence, first: int, at: int, adjective: str, worth: float) -> Edit | None:
    ending = next((each for each in _ADJECTIVE_ENDINGS if sentence.forms[at].endswith(each)), None)
    if ending is None or (ending != "い" and conjugation_of(adjective) != "形容詞"):
        return None
    stem = adjective[:-2] + "よ" if ending != "い" and adjective.endswith("ちいい") else adjective[:-1]
    return written(sentence, first, at + 1, adjective if ending == "い" else stem + ending, worth)
