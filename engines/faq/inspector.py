"""The panels: one enquiry, one entry of the draft, and the search box."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
import pyarrow as pa

from engines.context import Context
from engines.faq.boilerplate import set_aside, without
from engines.faq.draft import Draft, current_draft
from engines.faq.edits import NEW_ENTRY, ONE_OFFS, Edit, anchor_of, halves
from engines.faq.pages import ENQUIRY, ONE_OFFS_NAME, RANK, TOPIC
from engines.faq.reasons import reason, shaded_text
from engines.faq.search import by_meaning, matching_entries
from engines.result import Run
from engines.text.masking import contact_details
from engines.views import (
    Action,
    Buttons,
    Choice,
    Column,
    Decision,
    Mark,
    Note,
    Query,
    Table,
    TextField,
    Tone,
    View,
)
from resources.translation import Text, tr

_MOST_CHOICES, _MOST_LISTED, _MOST_SPLIT = 500, 200, 3000


def inspect(run: Run, query: Query, context: Context) -> Sequence[View]:
    draft = current_draft(run, context)
    if query.panel == "search":
        return _search(draft, query.fields.get("search", ""), context)
    row = query.record["row"]
    if query.panel == "entry" and draft.entry_of[row] < len(draft):
        return _entry(draft, int(draft.entry_of[row]), query)
    return _document(draft, row)


def _document(draft: Draft, row: int) -> list[View]:
    stored, entry, rows = draft.stored, int(draft.entry_of[row]), np.array([row])
    title = tr("Enquiry {id}", id=stored.table("ranking")["id"][row].as_py())
    here = draft.anchor(entry) if entry < len(draft) else ONE_OFFS
    options = {**_entries(draft, entry), NEW_ENTRY: tr("A new topic of its own"), ONE_OFFS: ONE_OFFS_NAME}
    move = Choice("move", tr("Topic"), here, Decision(Edit.MOVE, anchor_of(stored.keys[rows])), options)
    answer = draft.as_answers(rows)[0] if "answer" in stored.rows else ""
    views: list[View] = [shaded_text(draft, row, title), move, *reason(draft, row)]
    if answer:
        views.append(Note(answer, title=tr("Answer")))
    if entry < len(draft):
        picks = (
            (
                tr("Use as the FAQ's question"),
                Edit.QUESTION,
                draft.as_questions(rows)[0],
                draft.questions[entry],
            ),
            (tr("Use its answer in the FAQ"), Edit.ANSWER, answer, draft.answers[entry]),
        )
        actions = [
            Action(label, [Decision(edit, here, text)])
            for label, edit, text, now in picks
            if text not in ("", now)
        ]
        views.insert(2, Buttons(actions))
    return views


def _entry(draft: Draft, entry: int, query: Query) -> list[View]:
    anchor, members, mask = draft.anchor(entry), draft.members(entry), draft.stored.run.settings.mask

    def field(edit: Edit, label: Text, value: str, lines: int, placeholder: Text = "") -> TextField:
        value = query.fields.get(edit, value)
        details = contact_details(value) if mask else ()
        marks = [
            Mark(start, end, Tone.WARNING, hint=tr("Saved as {label}", label=name))
            for start, end, name in details
        ]
        return TextField(edit.value, label, value, Decision(edit, anchor), lines, placeholder, marks)

    hidden, as_of = bool(draft.hidden[entry]), f"{draft.stored.run.settings.breadth} {len(members)}"
    label = tr("Put back in the FAQ") if hidden else tr("Hide from the FAQ")
    others = {each: title for each, title in _entries(draft, entry).items() if each != anchor}
    listed = members[:_MOST_LISTED]
    ranking = pa.table({"row": listed, "rank": draft.ranks[listed], "content": draft.stored.contents(listed)})
    return [
        field(Edit.QUESTION, tr("Question"), draft.questions[entry], 2),
        field(Edit.ANSWER, tr("Answer"), draft.answers[entry], 5, tr("Write the answer here")),
        field(Edit.NAME, tr("Topic name"), draft.written(entry, Edit.NAME) or "", 1, draft.keywords[entry]),
        Buttons(
            [Action(label, [Decision(Edit.HIDE, anchor, "" if hidden else as_of)]), *_split(draft, entry)]
        ),
        Choice(
            "merge", tr("Merge into"), "", Decision(Edit.MERGE, anchor), {"": tr("Choose a topic…"), **others}
        ),
        Table(ranking, [RANK, ENQUIRY], tr("Its best enquiries"), "document"),
    ]


def _split(draft: Draft, entry: int) -> list[Action]:
    members = draft.members(entry)
    members = members[:: 1 + len(members) // _MOST_SPLIT]
    if len(members) < 2 or not (second := halves(draft.stored.vectors(members))).any():
        return []
    sides = "|".join(anchor_of(draft.stored.keys[members[side]]) for side in (~second, second))
    return [Action(tr("Split in two"), [Decision(Edit.SPLIT, sides)])]


def _entries(draft: Draft, own: int) -> dict[str, Text]:
    """The largest entries, and `own`, by anchor."""
    listed = dict.fromkeys([*islice(range(len(draft)), _MOST_CHOICES), own])
    return {draft.anchor(entry): draft.titles[entry] for entry in listed if entry < len(draft)}


def _search(draft: Draft, typed: str, context: Context) -> list[View]:
    box = TextField(
        "search", tr("Is a new question covered?"), typed, placeholder=tr("Type or paste an enquiry")
    )
    if not (question := without(typed, set_aside(typed))):
        return [box]
    entries, cosines = matching_entries(draft, question, context)
    if not len(entries):
        return [box, Note(tr("No topic is close to this question."))]
    found = pa.table(
        {
            "row": draft.best[entries],
            "match": cosines,
            "question": [draft.questions[entry] for entry in entries],
            "topic": [draft.titles[entry] for entry in entries],
        }
    )
    title = tr("Closest in meaning") if by_meaning(draft, context) else tr("Closest in shared words")
    columns = [Column("match", tr("Closeness"), format=".2f"), Column("question", tr("Question")), TOPIC]
    return [box, Table(found, columns, title, "entry")]
