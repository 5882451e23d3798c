"""The project's commands: New, Open, Save As, undo and redo, and what says that work is safe."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from app.project import SUFFIX, places
from app.project.contents import Contents
from engines import load_engine
from resources.translation import Text, tr
from widgets.project.banner import Banner
from widgets.project.dialogs import ask, ask_to_open, ask_to_save
from widgets.project.exports import Exports
from widgets.project.history import HistoryPane
from widgets.project.recent import RecentProjects, leftover_name
from widgets.text import Label, caption
from widgets.workbench import Workbench

_KINDS = {SUFFIX: tr("Kotoscope project")}


class ProjectCommands(QObject):
    """One for each window."""

    def __init__(self, window: QMainWindow, workbench: Workbench) -> None:
        super().__init__(window)
        self._window, self._workbench = window, workbench
        self._document, self._file = workbench.document, workbench.document.file
        self.history, self.recent = HistoryPane(workbench), RecentProjects(self._open)
        self.exports, self.banner = Exports(window, workbench), Banner(window)
        self.status = Label(look="quiet", wrap=False)
        self._undo, self._redo = QAction(self), QAction(self)
        self._shown: tuple[object, ...] = (None, None)
        self._offering = False
        window.statusBar().addWidget(self.status)
        self.recent.found.connect(self._offer_leftover)
        self.recent.failed.connect(workbench.failed)
        self._file.failed.connect(self._tell)
        self._file.switched.connect(self._show_project)
        self._file.state_changed.connect(self._show_state)
        self._document.changed.connect(self._name_steps)
        self._show_state()
        self._name_steps()
        QTimer.singleShot(0, self, self.recent.refresh)

    def fill_menus(self, file: QMenu, edit: QMenu, export: QMenu) -> None:
        file.addAction(str(tr("New project")), QKeySequence.StandardKey.New, self.new)
        file.addAction(str(tr("Open a project…")), "Ctrl+Shift+O", self.choose)
        recent = file.addMenu(str(tr("Recent projects")))
        recent.aboutToShow.connect(partial(self._fill_recent, recent))
        file.addAction(str(tr("Save the project")), QKeySequence.StandardKey.Save, self.save)
        file.addAction(str(tr("Save the project as…")), "Ctrl+Shift+S", self.save_as)
        for action, keys, act in (
            (self._undo, QKeySequence.StandardKey.Undo, self._document.undo),
            (self._redo, QKeySequence.StandardKey.Redo, self._document.redo),
        ):
            action.setShortcuts(keys)
            action.triggered.connect(act)
            edit.addAction(action)
        self.exports.fill_menu(export)
        export.aboutToShow.connect(partial(self.exports.fill_menu, export))

    def start(self, path: str) -> None:
        """Once, after launch: open this project, or with none, offer unnamed work from earlier."""
        if path:
            self.open(path)
        else:
            self._offering = True
            self.recent.refresh()

    def new(self) -> None:
        self._leave(self._file.new)

    def choose(self) -> None:
        ask_to_open(self._window, tr("Open a project…"), _KINDS, self._open)

    def open(self, path: str) -> None:
        self._open(Path(path))

    def save(self) -> None:
        """Every change is saved already; what may be missing is a name."""
        self._end_typing()
        (self._file.retry if self._file.path else self.save_as)()

    def save_as(self) -> None:
        self._end_typing()
        stem = self._file.path.stem if self._file.path else str(tr("My project"))
        ask_to_save(self._window, tr("Save the project as…"), stem, _KINDS, self._file.save_as)

    def may_close(self) -> bool:
        self._file.retry()
        self._file.wait()
        if self._file.problem:
            self._ask_about_unsaved(self._window.close)
            return False
        self._file.close()
        return True

    def _open(self, path: Path) -> None:
        self._leave(partial(self._file.open, path))

    def _leave(self, switch: Callable[[], None]) -> None:
        """A job must not deliver into the next project."""

        def stop_and_switch() -> None:
            for job in self._workbench.jobs.long_jobs:
                job.cancel()
            self._leave(switch)

        self._end_typing()
        if any(job.active for job in self._workbench.jobs.long_jobs):
            question = tr("Kotoscope is still working on this project. Stop, and leave it?")
            ask(self._window, question, (tr("Stop and leave"), stop_and_switch))
        elif self._file.problem:
            self._ask_about_unsaved(switch)
        else:
            switch()

    def _ask_about_unsaved(self, then: Callable[[], object]) -> None:
        def abandon() -> None:
            self._file.abandon_changes()
            then()

        cause = self._file.problem.message if self._file.problem else ""
        answers = (tr("Save the project as…"), self.save_as), (tr("Lose the changes"), abandon)
        ask(self._window, tr("Your latest changes are not saved. {cause}", cause=cause), *answers)

    def _end_typing(self) -> None:
        """A field saves what was typed when it loses the focus."""
        if field := self._window.focusWidget():
            field.clearFocus()
            field.setFocus()

    def _tell(self, failure: object) -> None:
        self.recent.refresh()
        self._workbench.failed.emit(failure)

    def _show_project(self, contents: Contents) -> None:
        latest = contents.records[-1] if contents.records else None
        name = latest.request.engine if latest else next(reversed(list(contents.setups)), "")
        self._workbench.choose_engine(load_engine(name) if name else self._workbench.engine)
        if self._workbench.record is not latest:
            self._workbench.show_record(latest)

    def _show_state(self) -> None:
        file = self._file
        self._window.setWindowTitle(f"{file.path.stem} – Kotoscope" if file.path else "Kotoscope")
        self.status.setText(str(self._state()))
        if not file.busy and self._shown != (shown := (file.problem, file.started and (file.path or ""))):
            self._shown = shown
            self.banner.hide()
            self.recent.refresh()
            if file.problem:
                text = tr("Your latest changes are not saved. {cause}", cause=file.problem.message)
                self.banner.offer(
                    text, (tr("Save the project as…"), self.save_as), (tr("Try again"), file.retry)
                )

    def _state(self) -> Text:
        if self._file.problem:
            return tr("Not saved")
        if self._file.busy:
            return tr("Saving…") if self._file.unsaved else tr("Working…")
        if self._file.path:
            return tr("All changes saved")
        return tr("All changes saved, in an unnamed project") if self._file.started else ""

    def _offer_leftover(self) -> None:
        if self._offering and self.recent.leftovers and not self._file.started:
            newest = self.recent.leftovers[0]
            answers = (tr("Restore"), partial(self._open, newest.path)), (tr("Not now"), self.banner.hide)
            self.banner.offer(
                tr("Your earlier work is still here: {name}", name=leftover_name(newest)), *answers
            )
        self._offering = False

    def _fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for each in self.recent.leftovers:
            menu.addAction(caption(leftover_name(each)), partial(self._open, each.path))
        for path in places.recent_projects():
            menu.addAction(caption(str(path)), partial(self._open, path))
        if menu.isEmpty():
            menu.addAction(str(tr("None yet"))).setEnabled(False)

    def _name_steps(self) -> None:
        undoable, redoable = self._document.undoable, self._document.redoable
        self._undo.setText(str(tr("Undo {edit}", edit=undoable[-1][0]) if undoable else tr("Undo")))
        self._redo.setText(str(tr("Redo {edit}", edit=redoable[-1][0]) if redoable else tr("Redo")))
        self._undo.setEnabled(bool(undoable))
        self._redo.setEnabled(bool(redoable))
