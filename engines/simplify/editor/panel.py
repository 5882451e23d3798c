"""The editor's views."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engines.missing import numbers
from engines.simplify.choice import apply
from engines.simplify.editor.advice import Advice, Problem, advise
from engines.simplify.editor.draft import Draft, Line, decide, too_long
from engines.simplify.editor.finished import FURIGANA, ON, SPACES
from engines.simplify.editor.preview import preview_views
from engines.simplify.facts import Change, compare
from engines.simplify.pages.marks import fact_marks
from engines.simplify.pages.names import fact_notes, readability_column
from engines.simplify.rewriting import KEPT_NAMES
from engines.simplify.rules import Rules
from engines.simplify.scoring.rows import readability_of
from engines.simplify.sentence import Sentence, read
from engines.text.language import Language
from engines.text.lexicon import Lexicon
from engines.views import (
    Action,
    Beside,
    Buttons,
    Choice,
    Figure,
    Figures,
    Mark,
    MarkedText,
    Note,
    TextField,
    Tone,
    View,
)
from resources.translation import Text, some, tr

_PAGE = 12
_SHADES = {Problem.HARDER_WORD: 0.3, Problem.HARD_WORD: 0.8}
_LEGEND = {
    Tone.WEIGHT: tr("hard word: the darker, the harder"),
    Tone.WARNING: tr("hard grammar"),
    Tone.BAD: tr("fact to check"),
}


class _Checked(NamedTuple):
    source: Sentence
    output: Sentence
    before: list[Advice]
    after: list[Advice]
    changes: list[Change]


def editor_views(draft: Draft, page: str) -> list[View]:
    pasted, key = draft.values.get(draft.text_key, ""), draft.text_key
    hint = tr("Until you do, the sentences below are those of the run.")
    views: list[View] = [
        TextField(key, tr("Paste or type a text"), pasted, decide(key), lines=2, placeholder=hint)
    ]
    if error := too_long(draft):
        return [*views, Note(error.message, Tone.WARNING)]
    if not draft.lines:
        return views
    terms, stops = tuple(draft.lexicon.compounds), tuple(draft.lexicon.stop_words)
    checked = [
        _check(line.source, line.output, line.language, draft.rules, terms, stops) for line in draft.lines
    ]
    start = min(int(page), (len(checked) - 1) // _PAGE) * _PAGE
    shown = range(start, min(start + _PAGE, len(checked)))
    views += [_summary(draft, checked), _buttons(draft), _toolbar(draft, start), *_notices(draft, checked)]
    views += preview_views(draft, [draft.lines[at] for at in shown])
    for at in shown:
        views += _sentence(at + 1, draft.lines[at], checked[at], legend=at == start)
    return views


@lru_cache(maxsize=4096)
def _check(
    source: str, output: str, language: Language, rules: Rules, terms: tuple[str, ...], stops: tuple[str, ...]
) -> _Checked:
    old, new, lexicon = read(source, language), read(output, language), Lexicon(terms, (), stops)
    return _Checked(
        old, new, advise(old, rules, lexicon), advise(new, rules, lexicon), compare(old, new, terms)
    )


@lru_cache(maxsize=4)
def _ease(text: str, language: Language) -> str:
    (ease,) = numbers(readability_of([text], language))
    return "–" if ease is None else f"{ease:.1f}"


def _summary(draft: Draft, checked: Sequence[_Checked]) -> Figures:
    ease = [_ease(text, draft.language) for text in (draft.text, draft.output)]
    column = readability_column(draft.language)

    def counts(words: bool) -> str:
        sides = ([each.before for each in checked], [each.after for each in checked])
        return " → ".join(
            str(sum((a.problem in _SHADES) is words for own in side for a in own)) for side in sides
        )

    return Figures(
        [
            Figure(column.label, " → ".join(ease), column.help),
            Figure(tr("Hard words"), counts(True), tr("Click a shaded word in the rewrite for suggestions.")),
            Figure(
                tr("Hard grammar"),
                counts(False),
                tr("Long sentences, passives, double negatives and honorifics."),
            ),
            Figure(tr("Facts to check"), sum(len(each.changes) for each in checked), format="d"),
        ]
    )


def _toolbar(draft: Draft, start: int) -> View:
    count, controls = len(draft.lines), list[View]()
    if count > _PAGE:
        pages: dict[str, Text] = {
            str(first // _PAGE): tr(
                "{first} to {last} of {count}", first=first + 1, last=min(first + _PAGE, count), count=count
            )
            for first in range(0, count, _PAGE)
        }
        controls.append(Choice("page", tr("Sentences"), str(start // _PAGE), options=pages))
    if draft.language is Language.JAPANESE:
        for key, label in ((FURIGANA, tr("Furigana")), (SPACES, tr("Spaces between phrases"))):
            options = {"": tr("Leave out"), ON: tr("Put in")}
            controls.append(Choice(key, label, draft.values.get(key, ""), decide(key), options))
    return Beside(controls)


def _notices(draft: Draft, checked: Sequence[_Checked]) -> Iterator[View]:
    if flagged := [str(at) for at, each in enumerate(checked, 1) if each.changes]:
        yield Note(
            tr("Facts differ from the original in these sentences: {numbers}.", numbers=some(flagged, 12)),
            Tone.BAD,
        )
    if draft.rows_left_out:
        yield Note(
            tr(
                "The editor holds the beginning of the file, and leaves out {rows:row|rows}.",
                rows=draft.rows_left_out,
            ),
            Tone.MUTED,
        )


def _sentence(number: int, line: Line, checked: _Checked, legend: bool) -> Iterator[View]:
    before = [_mark(each, _hint(each)) for each in checked.before] + fact_marks(checked.changes, 0)
    after = [_mark(each, each.problem.value, _offers(line, checked.output, each)) for each in checked.after]
    after += fact_marks(checked.changes, 1)
    yield Beside(
        [
            MarkedText(
                tr("{number}. Original", number=number), line.source, before, _LEGEND if legend else {}
            ),
            TextField(line.key, tr("Easy version"), line.output, decide(line.key), lines=2, marks=after),
        ]
    )
    yield from fact_notes(checked.changes)
    if problems := [
        *dict.fromkeys(each.problem.value for each in checked.after if each.problem not in _SHADES)
    ]:
        yield Note(tr("{items}", items=problems), Tone.WARNING)
    if line.note:
        yield Note(KEPT_NAMES[line.note], Tone.WARNING)
    if line.output != line.suggested:
        yield Buttons([Action(tr("Go back to the suggested rewrite"), [decide(line.key, line.suggested)])])


def _mark(advice: Advice, hint: Text, actions: Sequence[Action] = ()) -> Mark:
    tone = Tone.WEIGHT if advice.problem in _SHADES else Tone.WARNING
    return Mark(advice.start, advice.end, tone, _SHADES.get(advice.problem, 1.0), hint, actions=actions)


def _hint(advice: Advice) -> Text:
    if not advice.edits:
        return advice.problem.value
    return tr(
        "{problem} → {wordings}", problem=advice.problem.value, wordings=[edit.text for edit in advice.edits]
    )


def _offers(line: Line, output: Sentence, advice: Advice) -> list[Action]:
    return [
        Action(
            tr("Split the sentence") if advice.problem is Problem.LONG else edit.text,
            [decide(line.key, apply(output, [edit]))],
        )
        for edit in advice.edits
    ]


def _buttons(draft: Draft) -> Buttons:
    files = {
        "easy.docx": tr("Save for Word…"),
        "easy.html": tr("Save as a web page…"),
        "easy.txt": tr("Save as text…"),
    }
    edit = Action(tr("Edit the original text"), [decide(draft.text_key, draft.original)])
    saving = [Action(label, export=name) for name, label in files.items()]
    return Buttons(saving if draft.values.get(draft.text_key) else [*saving, edit])
