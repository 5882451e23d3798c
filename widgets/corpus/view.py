"""The selected corpus: what the import did, its rows with their roles, and its details."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter, QWidget

from app.corpus import Corpus
from app.corpus_profile import longest_column
from app.files.source import Source
from app.project.contents import Contents
from app.roles import Roles, is_unsettled
from app.setups import use_of, with_role
from engines.declaration import Input, Kind, Role
from resources.translation import tr
from widgets.corpus.details import Details
from widgets.corpus.opening import Opener
from widgets.corpus.preview import LONGEST_NOTE, in_brief, preview
from widgets.layouts import Flow, clear, column, row
from widgets.text import Label, button, message_box, shorten
from widgets.turns import in_turn
from widgets.views.host import Host
from widgets.views.table import TableView
from widgets.workbench import Workbench


class CorpusView(QWidget):
    """Draws only while it is on screen, and one part at a time."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._workbench, self.opener = workbench, Opener(self, workbench)
        self.corpus: Corpus | None = None
        self._drawn: dict[str, object] = {}
        self.opener.opened.connect(self.show_corpus)
        self._title, self.notes, self._questions = Label(look="heading"), Label(), column()
        self.notes.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._all_notes = button(tr("Show all notes"), self._show_notes)
        self.table = TableView(Host(self))
        self.table.grid.clicked.connect(self._show_words)
        self.table.grid.activated.connect(self._show_words)
        self.details = Details(workbench, self.table)
        self._nothing = Label(
            tr("Open a file, drop one on this window, or paste a table (Ctrl+V), to see its rows here."),
            "quiet",
        )
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._content = QWidget()
        self._arrange()
        workbench.document.changed.connect(self._draw_soon)
        workbench.engine_changed.connect(self._draw_soon)

    def show_corpus(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._draw_soon()

    def showEvent(self, event: QShowEvent) -> None:
        self._draw_soon()

    def _arrange(self) -> None:
        def on_corpus(act: Callable[[Corpus], None]) -> Callable[[], object]:
            return lambda: act(self.corpus) if self.corpus else None

        heading = row(
            self._title,
            button(tr("Reading options…"), on_corpus(self.opener.read_again)),
            button(tr("Join another table…"), on_corpus(self.opener.join)),
            button(tr("Word lists…"), self.opener.edit_word_lists),
        )
        heading.setStretch(0, 1)
        panes = QSplitter(childrenCollapsible=False)
        panes.addWidget(self.table)
        panes.addWidget(self.details)
        panes.setSizes([640, 360])
        notes = row(self.notes, self._all_notes)
        notes.setStretch(0, 1)
        column(heading, notes, self._questions, panes, on=self._content).setStretch(3, 1)
        column(self._nothing, self._content, on=self, margin=8)
        self._content.hide()

    def _draw_soon(self, before: Contents | None = None, after: Contents | None = None) -> None:
        if self.isVisible():
            in_turn(self, self._draw)

    def _draw(self) -> None:
        contents = self._workbench.document.contents
        if self.corpus not in contents.corpora:
            self.corpus = contents.corpora[-1] if contents.corpora else None
        self._nothing.setVisible(not self.corpus)
        self._content.setVisible(bool(self.corpus))
        if not (corpus := self.corpus):
            return
        engine = self._workbench.engine
        declared, roles = use_of(engine, self._workbench.document.setup(engine.name), corpus)
        steps: dict[str, tuple[object, Callable[[], None]]] = {
            "notes": (corpus.id, partial(self._draw_notes, corpus)),
            "rows": ((corpus.id, declared, roles), partial(self._draw_rows, corpus, declared, roles)),
            "details": (
                corpus.id,
                lambda: self.details.show_corpus(corpus, _main_text(corpus, declared, roles)),
            ),
            "words": (contents.lexicon, self.details.refresh),
        }
        for name, (state, draw) in steps.items():
            if self._drawn.get(name) != state:
                self._drawn[name] = state
                if name == "details":
                    self._drawn["words"] = contents.lexicon
                draw()
                in_turn(self, self._draw)
                return

    def _draw_notes(self, corpus: Corpus) -> None:
        notes = list(corpus.notes)
        if Source.parse(corpus.source).rows > corpus.table.num_rows:
            notes.append(tr("Only the first rows are shown; runs read the rest from the file."))
        self._title.setText(shorten(corpus.name, 60))
        self.notes.show_text(in_brief(notes))
        self._all_notes.setVisible(any(len(str(note)) > LONGEST_NOTE for note in notes))
        self.table.start_afresh()

    def _show_notes(self) -> None:
        if self.corpus:
            box = message_box(self, in_brief(self.corpus.notes), "\n\n".join(map(str, self.corpus.notes)))
            box.setIcon(box.Icon.Information)
            box.addButton(box.StandardButton.Ok)
            box.open()

    def _draw_rows(self, corpus: Corpus, declared: Input | None, roles: Roles) -> None:
        self.table.show_view(preview(corpus, declared, roles))
        clear(self._questions)
        for role in declared.roles if declared else ():
            given = roles[role.name]
            if declared and is_unsettled(role, given):
                answers = Flow()
                answers.addWidget(
                    Label(f"⚠ {tr('Which column is “{role}”?', role=role.label)}", "strong", wrap=False)
                )
                for header in (given or corpus.table.column_names)[:12]:
                    answers.addWidget(
                        button(shorten(header, 30), partial(self._answer, declared, role, header))
                    )
                self._questions.addLayout(answers)
                return

    def _answer(self, declared: Input, role: Role, header: str) -> None:
        document, engine = self._workbench.document, self._workbench.engine.name
        document.set_setup(engine, with_role(document.setup(engine), declared.name, role.name, (header,)))

    def _show_words(self, index: QModelIndex) -> None:
        """The row number stands for the column that the overview is about."""
        at = index.column() or self.details.columns.currentIndex() + 1
        self.details.show_text(self.table.model.text(index.row(), at))


def _main_text(corpus: Corpus, declared: Input | None, roles: Roles) -> str:
    texts = [
        role for role in (declared.roles if declared else ()) if role.kind is Kind.TEXT and role.required
    ]
    return next((header for role in texts for header in roles[role.name]), "") or longest_column(corpus.table)
