"""One text as the engines cut it into words."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from app.files.account import text_table
from engines.context import Context
from engines.importing import hidden
from engines.text.language import SPACY_MODEL, Language, has_japanese, language_of
from engines.text.lexicon import Lexicon
from engines.text.units import Unit
from engines.views import Action, Column, Decision, Mark, MarkedText, Note, Table, Tone, View
from resources.translation import Text, tr

if TYPE_CHECKING:
    from engines.text.tokens import Token

_SHOWN_CHARACTERS = 2000
_PARTS_OF_SPEECH: dict[str, Text] = {
    code: name
    for codes, name in (
        ("名詞 NOUN", tr("noun")),
        ("固有名詞 PROPN", tr("proper noun")),
        ("数詞 NUM", tr("numeral")),
        ("代名詞 PRON", tr("pronoun")),
        ("動詞 VERB", tr("verb")),
        ("助動詞 AUX", tr("auxiliary verb")),
        ("形容詞 ADJ", tr("adjective")),
        ("形状詞", tr("adjectival noun")),
        ("副詞 ADV", tr("adverb")),
        ("連体詞 DET", tr("determiner")),
        ("助詞 PART", tr("particle")),
        ("ADP", tr("preposition")),
        ("接続詞 CCONJ SCONJ", tr("conjunction")),
        ("感動詞 INTJ", tr("interjection")),
        ("接頭辞", tr("prefix")),
        ("接尾辞", tr("suffix")),
        ("記号 補助記号 PUNCT SYM", tr("symbol")),
    )
    for code in codes.split()
}


def token_views(context: Context, text: str, lexicon: Lexicon) -> list[View]:
    """A mark's actions carry a `Decision`: its kind names a list of the `Lexicon`, its subject a word."""
    from engines.text.tokens import Punctuation, Tokeniser

    shown = text[:_SHOWN_CHARACTERS]
    tokens = Tokeniser(Unit.SURFACE, lexicon, Punctuation.KEEP).tokens(shown)
    counted = {token.start: token.form for token in Tokeniser(Unit.CONTENT, lexicon).tokens(shown)}
    listed = {token.start for token in tokens}
    # Stop words have no token, but the user has to see that they were understood.
    stopped = (
        Tokeniser(Unit.SURFACE, Lexicon(lexicon.entries), Punctuation.KEEP).tokens(shown) if lexicon else []
    )
    tokens = sorted(
        [*tokens, *(each for each in stopped if each.start not in listed)], key=lambda each: each.start
    )
    if not tokens:
        return [Note(tr("This cell has no words."), Tone.MUTED)]
    marks = [
        _mark(shown, token, following, counted)
        for token, following in zip(tokens, [*tokens[1:], None], strict=True)
    ]
    legend = {Tone.GOOD: tr("counted as a content word"), Tone.MUTED: tr("not counted")}
    views: list[View] = [
        MarkedText("", shown, marks, legend),
        Note(tr("Click a word to make it a stop word, or to join it to the next."), Tone.MUTED),
        _table(context, shown, tokens, counted),
    ]
    if len(shown) < len(text):
        views.append(Note(tr("Only the first {n:,} characters are shown.", n=len(shown)), Tone.MUTED))
    return views


def _mark(text: str, token: "Token", following: "Token | None", counted: dict[int, str]) -> Mark:
    word = text[token.start : token.end]
    actions = [Action(tr("Make “{word}” a stop word", word=word), [Decision("stop_words", word)])]
    if following:
        both = " ".join(text[token.start : following.end].split())
        actions.append(Action(tr("Keep “{word}” as one word", word=both), [Decision("compounds", both)]))
    return Mark(token.start, token.end, Tone.GOOD if token.start in counted else Tone.MUTED, actions=actions)


def _table(context: Context, text: str, tokens: Sequence["Token"], counted: dict[int, str]) -> Table:
    from engines.text.tokens import lemma_of

    columns = {
        "word": [text[token.start : token.end] for token in tokens],
        "lemma": [counted.get(token.start) or lemma_of(token.word) for token in tokens],
        "pos": _parts_of_speech(context, text, tokens),
    }
    described = [
        Column("word", tr("Word")),
        Column("lemma", tr("Dictionary form"), tr("The form under which the word is counted.")),
        Column("pos", tr("Part of speech"), words=_PARTS_OF_SPEECH),
    ]
    return Table(text_table(columns.items()), described)


def _parts_of_speech(context: Context, text: str, tokens: Sequence["Token"]) -> list[str]:
    """From MeCab, or for English from spaCy where its model is installed."""
    if has_japanese(text):
        levels = (token.word.pos.split("-")[:2] for token in tokens)
        return [each[-1] if each[-1] in ("固有名詞", "数詞") else each[0] for each in levels]
    if language_of(text) is not Language.ENGLISH or not context.models.has(SPACY_MODEL):
        return [""] * len(tokens)
    words = _english_tagger(context.models.folder(SPACY_MODEL))(text)
    tags = {at: word.pos_ for word in words for at in range(word.idx, word.idx + len(word))}
    return [tags.get(token.end - 1, "") for token in tokens]


@cache
def _english_tagger(folder: Path) -> Any:
    with hidden("torch"):
        import spacy

    return spacy.load(folder, exclude=["parser", "ner", "lemmatizer"])
