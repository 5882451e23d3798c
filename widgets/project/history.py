"""The project's runs: open, name, repeat, compare and delete them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QInputDialog,
    QStackedWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from app import exporting
from app.folders import data_folder
from app.project.contents import Contents
from app.project.history import changed_from_defaults, finished_at, run_name, setting_label
from app.runs import Record
from engines.result import Result
from resources.translation import Text, paragraph, tr
from widgets.layouts import Flow, column, discard
from widgets.project.comparison import ComparisonView
from widgets.text import Label, button, describe, shorten, tip
from widgets.workbench import Workbench


class HistoryPane(QStackedWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._workbench, self._document = workbench, workbench.document
        self._listed: list[Record] = []
        self._stale = True
        self.comparison: ComparisonView | None = None
        self.list, self.note = QTreeWidget(), Label()
        self.list.setRootIsDecorated(False)
        self.list.setAlternatingRowColors(True)
        self.list.setHeaderLabels(list(map(str, (tr("Name"), tr("Data"), tr("Finished"), tr("Settings")))))
        self.list.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.list.itemSelectionChanged.connect(self._show_choice)
        self.list.itemActivated.connect(self._open)
        self.note.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        describe(self.list, tr("History"))
        actions: dict[str, tuple[Text, Callable[[], None]]] = {
            "open": (tr("Show the result"), self._open),
            "compare": (tr("Compare"), self._compare),
            "rename": (tr("Rename…"), self._rename),
            "rerun": (tr("Run again"), self._rerun),
            "command": (tr("Copy as command"), self._copy_command),
            "delete": (tr("Delete"), self._delete),
        }
        self.buttons, bar, page = {name: button(*each) for name, each in actions.items()}, Flow(), QWidget()
        for each in self.buttons.values():
            bar.addWidget(each)
        for keys, name in (("F2", "rename"), ("Del", "delete")):
            QShortcut(
                QKeySequence(keys),
                self.list,
                self.buttons[name].click,
                context=Qt.ShortcutContext.WidgetShortcut,
            )
        column(bar, self.list, self.note, on=page, margin=8)
        self.addWidget(page)
        self._document.changed.connect(self._follow)
        self._document.file.switched.connect(self._show_list)

    @property
    def chosen(self) -> list[Record]:
        """Oldest first."""
        rows = sorted(map(self.list.indexOfTopLevelItem, self.list.selectedItems()), reverse=True)
        return [self._listed[row] for row in rows]

    def showEvent(self, event: object) -> None:
        if self._stale:
            self._fill()

    def _follow(self, before: Contents, after: Contents) -> None:
        if before.records is not after.records or before.names is not after.names:
            self._stale = True
            if self.isVisible():
                self._fill()

    def _fill(self) -> None:
        contents, chosen = self._document.contents, set(self.chosen)
        self.list.clear()
        self._listed, self._stale = list(reversed(contents.records)), False
        for record in self._listed:
            cells = _cells(contents, record)
            item = QTreeWidgetItem(self.list, [shorten(each, 200) for each in cells])
            for at, text in enumerate(cells):
                item.setToolTip(at, tip(text))
            item.setSelected(record in chosen)
        if self._listed and not self.chosen:
            self.list.setCurrentItem(self.list.topLevelItem(0))  # type: ignore[arg-type]
        for at in range(3):
            widest = min(self.list.sizeHintForColumn(at), 14 * self.fontMetrics().height())
            self.list.setColumnWidth(at, max(widest, self.list.header().sectionSizeHint(at)) + 14)
        self._show_choice()

    def _show_choice(self) -> None:
        chosen = self.chosen
        for name, each in self.buttons.items():
            each.setEnabled(bool({"compare": self._pair(), "delete": chosen}.get(name, len(chosen) == 1)))
        hint = tr(
            "Compare sets a run beside the one before it. For any two runs of one engine, "
            "select both with Ctrl or ⌘ held down."
        )
        headline = paragraph(chosen[0].result.headline) if len(chosen) == 1 else ""
        empty = tr("Every run is listed here, with its settings. There is none yet.")
        self.note.show_text(f"{headline}\n\n{hint}".strip() if self._listed else empty)

    def _pair(self) -> list[Record]:
        """The two chosen runs, or the chosen one and the same engine's run before it."""
        pair = self.chosen
        if len(pair) == 1:
            earlier = self._listed[self._listed.index(pair[0]) + 1 :]
            pair = [each for each in earlier if each.engine is pair[0].engine][:1] + pair
        return pair if len(pair) == 2 and pair[0].engine is pair[1].engine else []

    def _open(self) -> None:
        for record in self.chosen[-1:]:
            self._workbench.show_record(record)

    def _rerun(self) -> None:
        self._workbench.rerun(self.chosen[0].request, {})

    def _rename(self) -> None:
        record, dialog = self.chosen[0], QInputDialog(self)
        dialog.setWindowTitle("Kotoscope")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setLabelText(str(tr("A name for this run, which is also the title of its report")))
        dialog.setTextValue(self._document.contents.names.get(record.id, ""))
        dialog.textValueSelected.connect(lambda name: self._document.name_record(record.id, name.strip()))
        dialog.open()

    def _delete(self) -> None:
        self._document.delete_records({each.id for each in self.chosen})
        self.note.show_text(tr("Deleted. Undo, in the Edit menu, brings it back."))

    def _compare(self) -> None:
        first, second = self._pair()
        names = run_name(self._document.contents, first), run_name(self._document.contents, second)
        self._ask(
            tr("Comparing the runs"),
            partial(self._show_comparison, names),
            exporting.compare_runs,
            first,
            second,
        )

    def _show_comparison(self, names: tuple[str, str], result: Result) -> None:
        self._show_list()
        self.comparison = ComparisonView(result, names, self._show_list)
        self.setCurrentIndex(self.addWidget(self.comparison))
        self.comparison.back.setFocus()

    def _show_list(self) -> None:
        if self.comparison:
            self.removeWidget(self.comparison)
            discard(self.comparison)
            self.comparison = None

    def _copy_command(self) -> None:
        project = self._document.file.path
        folder = (
            project.with_name(f"{project.stem}-files") if project else data_folder().absolute() / "commands"
        )
        self._ask(
            tr("Checking the run's files"), self._copied, exporting.make_command, self.chosen[0], folder
        )

    def _copied(self, command: Any) -> None:
        QApplication.clipboard().setText(command.line)
        lines: list[Text] = [tr("This command is on the clipboard:"), shorten(command.line, 500)]
        if command.files:
            lines.append(
                tr("It reads edits or data that were saved in {folder}.", folder=str(command.files[0].parent))
            )
        self.note.show_text("\n".join(map(str, lines)))

    def _ask(self, title: Text, done: Callable[[Any], None], *call: Any) -> None:
        self.note.show_text(f"{title}…")
        job = self._workbench.jobs.ask(self, *call, done=done)
        job.ended.connect(self._show_choice)
        job.failed.connect(self._workbench.failed)


def _cells(contents: Contents, record: Record) -> list[str]:
    settings = [
        f"{setting_label(record, name)}: {value}" for name, value in changed_from_defaults(record).items()
    ]
    return [
        run_name(contents, record),
        ", ".join(each.name for each in record.request.corpora.values()),
        f"{finished_at(record):%Y-%m-%d %H:%M}",
        "; ".join(settings) or str(tr("Defaults")),
    ]
