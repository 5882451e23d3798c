"""The FAQ as it stands: entries by size, each with its enquiries best first, a question and an answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engines.arrays import BoolArray, IntArray, offsets_of, places_in_runs
from engines.context import Context
from engines.faq.boilerplate import set_aside, without
from engines.faq.clustering import by_size
from engines.faq.edits import Edit, Replay, anchor_of
from engines.faq.stored import Stored
from engines.faq.terms import keywords, recount, top_terms
from engines.latest import Latest
from engines.result import Run
from engines.text.sentences import sentence_spans
from engines.views import Decision

_LONG_QUESTION = 200
_TELLING_SUBJECT = 24  # bytes, which suits both languages; "Help needed" and お問い合わせ are shorter


@dataclass(frozen=True, eq=False)
class Draft:
    """Entries are numbered from 0, the largest first. The one-offs follow, as number `len(draft)`."""

    stored: Stored
    edits: Replay
    labels: IntArray
    """Each entry's label in `edits`."""
    entry_of: IntArray
    order: IntArray
    """All rows, by entry and then by rank."""

    @classmethod
    def of(cls, stored: Stored, decisions: Sequence[Decision]) -> "Draft":
        edits = Replay.of(stored, decisions)
        entry_of, labels = by_size(edits.labels)
        entry_of[entry_of < 0] = len(labels)
        return cls(stored, edits, labels, entry_of, np.lexsort((stored.merit, edits.arrivals, entry_of)))

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def offsets(self) -> IntArray:
        return offsets_of(np.bincount(self.entry_of, minlength=len(self) + 1))

    @property
    def sizes(self) -> IntArray:
        return np.diff(self.offsets)[:-1]

    @property
    def best(self) -> IntArray:
        return self.order[self.offsets[:-2]]

    @cached_property
    def ranks(self) -> IntArray:
        ranks = np.empty_like(self.order)
        ranks[self.order] = places_in_runs(self.entry_of[self.order]) + 1
        return ranks

    def members(self, entry: int) -> IntArray:
        return self.order[self.offsets[entry] : self.offsets[entry + 1]]

    def anchor(self, entry: int) -> str:
        known = self.edits.anchors.get(int(self.labels[entry]))
        return known or anchor_of(self.stored.keys[self.members(entry)])

    @cached_property
    def ids(self) -> list[str]:
        """The user's own cluster names, or else the entries' numbers from 1."""
        names = self.stored.names
        if not names:
            return [str(entry + 1) for entry in range(len(self))]
        mark = "+" * (1 + max(len(name) - len(name.lstrip("+")) for name in names))
        labels = self.labels.tolist()
        return [names[label] if label < len(names) else f"{mark}{label - len(names) + 1}" for label in labels]

    @cached_property
    def terms(self) -> pa.Table:
        """By entry, in the column `label`. Only the entries that edits changed are counted again."""
        stored, moved = self.stored, self.edits.labels != self.stored.labels
        changed = np.union1d(self.edits.labels[moved], stored.labels[moved])
        terms = stored.table("found_terms")
        if not moved.any():
            return terms
        if len(rows := np.flatnonzero(np.isin(self.edits.labels, changed[changed >= 0]))):
            content, vocabulary = recount(stored.contents(rows), stored.table("vocabulary"), stored.lexicon)
            counted = top_terms(content, self.edits.labels[rows], vocabulary, len(moved))
            terms = pa.concat_tables([terms.filter(~np.isin(terms["label"], changed)), counted])
        entries = pc.index_in(terms["label"], pa.array(self.labels, pa.int64()))
        return terms.set_column(0, "label", entries).drop_null().sort_by("label")

    @cached_property
    def keywords(self) -> list[str]:
        return keywords(self.terms, len(self))

    @cached_property
    def names(self) -> list[str]:
        return self._written_or(
            Edit.NAME, [words or own for words, own in zip(self.keywords, self.ids, strict=True)]
        )

    @cached_property
    def titles(self) -> list[str]:
        """Names that tell every entry apart."""
        return [
            name if name == own else f"{own}. {name}" for own, name in zip(self.ids, self.names, strict=True)
        ]

    @cached_property
    def questions(self) -> list[str]:
        return self._written_or(Edit.QUESTION, self.as_questions(self.best))

    @cached_property
    def answers(self) -> list[str]:
        """Unless the user chose or wrote one, that of the best enquiry that has any."""
        answers = [""] * len(self)
        if "answer" in self.stored.rows:
            given = ~self.stored.rows.blank("answer")
            rows = self.order[(given & (self.entry_of < len(self)))[self.order]]
            rows = rows[places_in_runs(self.entry_of[rows]) == 0]
            for entry, answer in zip(self.entry_of[rows].tolist(), self.as_answers(rows), strict=True):
                answers[entry] = answer
        return self._written_or(Edit.ANSWER, answers, blank_counts=True)

    @cached_property
    def hidden(self) -> BoolArray:
        return np.array([bool(self.written(entry, Edit.HIDE)) for entry in range(len(self))], bool)

    def written(self, entry: int, edit: Edit) -> str | None:
        return self.edits.written.get(int(self.labels[entry]), {}).get(edit)

    def as_questions(self, rows: IntArray) -> list[str]:
        """On one line: a subject line that says enough, or else the enquiry or its opening sentences."""
        source = self.stored.rows
        titles = source.column("title").take(rows).to_pylist() if "title" in source else [""] * len(rows)
        return list(map(_as_question, self.stored.contents(rows), titles))

    def as_answers(self, rows: IntArray) -> list[str]:
        answers, clean = (
            self.stored.rows.column("answer").take(rows).to_pylist(),
            self.stored.run.settings.set_aside,
        )
        return [without(answer, set_aside(answer) if clean else ()) for answer in answers]

    def _written_or(self, edit: Edit, defaults: list[str], blank_counts: bool = False) -> list[str]:
        for entry in np.flatnonzero(np.isin(self.labels, list(self.edits.written))).tolist():
            if (text := self.written(entry, edit)) is not None and (blank_counts or text.strip()):
                defaults[entry] = text
        return defaults


_latest = Latest[Draft]()


def current_draft(run: Run, context: Context) -> Draft:
    """The draft under the user's latest decisions, made once for all the panels that ask."""
    key = run, tuple(context.decisions)
    return _latest.get(key, lambda: Draft.of(Stored(run, context.lexicon), context.decisions))


def _as_question(content: str, title: str) -> str:
    if title.strip():
        subject, _, body = content.partition("\n")
        is_telling = len(subject.encode()) >= _TELLING_SUBJECT or subject.endswith(("?", "？"))
        content = subject if is_telling or not 0 < len(body) <= _LONG_QUESTION else body
    if len(content) > _LONG_QUESTION:
        content = content[: next((end for _, end in sentence_spans(content) if end > _LONG_QUESTION), None)]
    return " ".join(content.split())
