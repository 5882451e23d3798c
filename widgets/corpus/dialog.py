"""What the import dialogs share: choices above, and below them the table that those choices give."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QWidget

from app.corpus import Corpus
from app.files.attempts import Attempt
from app.setups import place_corpus, use_of
from resources.translation import Text, tr
from widgets.corpus.preview import in_brief, preview
from widgets.jobs import Failure, Job
from widgets.layouts import column
from widgets.text import ComboBox, Label, caption, describe
from widgets.views.host import Host
from widgets.views.table import TableView
from widgets.workbench import Workbench

_ACROSS = 3


class PreviewDialog(QDialog):
    chosen = Signal(object)
    """The corpus that the user accepted."""

    def __init__(self, parent: QWidget, workbench: Workbench, title: Text, accept: Text) -> None:
        super().__init__(parent)
        self.setWindowTitle(str(title))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.workbench = workbench
        self.corpus: Corpus | None = None
        self._job: Job | None = None
        self._choices = QGridLayout()
        self._cells: dict[QWidget, QWidget] = {}
        self.said, self.table = Label(), TableView(Host(self))
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.ok = self.buttons.addButton(caption(accept), QDialogButtonBox.ButtonRole.AcceptRole)
        self.ok.setProperty("look", "primary")
        self.ok.setDefault(True)
        self.ok.clicked.connect(lambda: self.chosen.emit(self.corpus))
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        keeps_room = self.table.sizePolicy()
        keeps_room.setRetainSizeWhenHidden(True)
        self.table.setSizePolicy(keeps_room)
        self.box = column(self._choices, self.said, self.table, self.buttons, on=self, margin=12, spacing=10)
        self.box.setStretch(2, 1)
        self.resize(parent.window().size() * 0.8)

    def add_choice(self, name: Text, help: Text, options: Mapping[str, Text], chosen: str) -> ComboBox:
        combo = ComboBox()
        combo.offer(dict(options), chosen)
        combo.activated.connect(lambda: self.refresh())
        self.add_control(name, help, combo)
        return combo

    def add_control(self, name: Text, help: Text, control: QWidget) -> None:
        self._cells[control] = cell = QWidget(self)
        column(Label(name, "strong"), control, on=cell, spacing=2)
        describe(control, name, help)
        self.show_controls({})

    def show_controls(self, wanted: Mapping[QWidget, bool]) -> None:
        """Lay out all but those that are not `wanted`, without gaps."""
        for cell in self._cells.values():
            self._choices.removeWidget(cell)
        for control, cell in self._cells.items():
            cell.setVisible(wanted.get(control, True))
            if wanted.get(control, True):
                self._choices.addWidget(cell, *divmod(self._choices.count(), _ACROSS))
        for at in range(_ACROSS):
            self._choices.setColumnStretch(at, 1)

    def refresh(self) -> None:
        raise NotImplementedError

    def attempt(self, function: Callable[..., Attempt], *arguments: Any) -> None:
        if self._job:
            self._job.cancel()
        self._allow(None)
        self.said.setText(str(tr("Reading…")))
        self._job = self.workbench.jobs.ask(self, function, *arguments, done=self.show_attempt)
        self._job.failed.connect(self._show_failure)

    def show_attempt(self, attempt: Attempt) -> None:
        self._allow(corpus := attempt.corpus)
        self.table.setVisible(corpus is not None)
        self.said.setText(in_brief(corpus.notes) if corpus else f"⚠ {attempt.problem}")
        if corpus:
            engine, setup = place_corpus(self.workbench.document.contents, self.workbench.engine, corpus)
            self.table.show_view(preview(corpus, *use_of(engine, setup, corpus)))

    def _show_failure(self, failure: Failure) -> None:
        self.said.setText(f"⚠ {failure.message}")

    def _allow(self, corpus: Corpus | None) -> None:
        self.corpus = corpus
        for each in self.buttons.buttons():
            if self.buttons.buttonRole(each) == QDialogButtonBox.ButtonRole.AcceptRole:
                each.setEnabled(corpus is not None)
