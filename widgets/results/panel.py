"""Views that an engine's inspector supplies, and supplies again whenever the user changes something."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from engines.views import Action, Control, Live, Note, Query, Tone, View
from resources.translation import tr
from widgets.jobs import Failure, Job
from widgets.layouts import column
from widgets.results.session import Session
from widgets.text import button
from widgets.turns import in_turn
from widgets.views.host import Host, Renderer
from widgets.views.notes import NoteView
from widgets.views.stack import ViewStack
from widgets.views.table import TableView

_PATIENCE_MS = 400


class Panel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.host = session, session.host(self)
        self.query: Query | None = None
        self.views: Sequence[View] = ()
        self._table: TableView | None = None
        self._job: Job | None = None
        self._saved: dict[str, str] = {}
        self._outdated = False
        self._missing_model = ""
        self.stack, self.status = ViewStack(self.host), NoteView(self.host)
        self._get_model = button(
            tr("Get the model…"), lambda: session.workbench.model_wanted.emit(self._missing_model)
        )
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(lambda: self._say(Note(tr("Working…"), Tone.MUTED)))
        column(self.status, self._get_model, self.stack, on=self)
        self._say(None)
        self.host.edited.connect(self._edit)
        self.host.settled.connect(self._save)
        self.host.left.connect(self._release)
        self.host.acted.connect(self._act)
        session.refreshed.connect(self._refresh)
        session.undone.connect(self._forget_saved)

    def open(self, query: Query, table: TableView | None = None) -> None:
        self.query, self._table = query, table
        self._set_outdated(True)
        self.host.fields.clear()
        self.host.fields.update(query.fields)
        self._saved.clear()
        self._ask()

    def shows(self, query: Query, table: TableView | None) -> bool:
        return bool(self.query and table and self._table is table and self.query.row == query.row)

    def _ask(self) -> None:
        if self._job:
            self._job.cancel()
        if not self._patience.isActive():
            self._patience.start()
        if self.query and not self._session.revising:
            self._job = self._session.inspect(
                self, replace(self.query, fields=dict(self.host.fields)), self._show
            )
            self._job.failed.connect(self._fail)

    def _show(self, views: Sequence[View]) -> None:
        self.views = views
        self._say(None)
        self.stack.show_view(views)
        in_turn(self, partial(setattr, self, "_outdated", False))

    def _set_outdated(self, outdated: bool) -> None:
        self._outdated = outdated
        in_turn(self)

    def _fail(self, failure: Failure) -> None:
        if self._outdated:
            self._show(())
        self._missing_model = failure.missing_model
        self._say(Note(failure.message, Tone.WARNING))
        self._get_model.setVisible(bool(failure.missing_model))
        if failure.details:
            self._session.workbench.failed.emit(failure)

    def _say(self, note: Note | None) -> None:
        self._patience.stop()
        self._get_model.hide()
        self.status.setVisible(note is not None)
        if note:
            self.status.show_view(note)

    def _edit(self, control: Control, value: str) -> None:
        self.host.fields[control.key] = value
        self._ask()

    def _save(self, control: Control, value: str) -> None:
        if control.saves:
            before, self._saved[control.key] = self._saved.get(control.key), value
            draft = None if before is None else replace(control.saves, value=before)
            self._session.decide([replace(control.saves, value=value)], draft)

    def _release(self, control: Control) -> None:
        """A saved value now reaches the engine as a decision, so it stops being a field."""
        if control.key in self._saved and self._saved.pop(control.key) == self.host.fields.get(control.key):
            del self.host.fields[control.key]

    def _forget_saved(self) -> None:
        for key in self._saved:
            self.host.fields.pop(key, None)
        self._saved.clear()

    def _act(self, action: Action) -> None:
        if self._outdated:
            return  # a second key press must not decide the example that was just left
        self._set_outdated(bool(action.decisions))
        self._session.act(action)
        self.host.fields.update(action.fields)
        if action.advance and self._table and isValid(self._table):
            self._table.select_next()
        elif action.fields:
            self._ask()

    def _refresh(self) -> None:
        if self._table and isValid(self._table):
            self.query = self._table.query()
        if self.query:
            self._ask()
        elif self.views:
            self._show(())


class LiveView(Renderer[Live]):
    def __init__(self, session: Session, host: Host) -> None:
        super().__init__(host)
        self.panel = Panel(session)
        self.panel.host.filtered.connect(host.filtered)
        column(self.panel, on=self)

    def show_view(self, view: Live) -> None:
        if not self.panel.query or self.panel.query.panel != view.panel:
            self.panel.open(Query(view.panel))
