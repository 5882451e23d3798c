"""The Export menu, and the menu on every table and plot."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget
from shiboken6 import isValid

from app import exporting
from app.cells import heading
from app.runs import Record
from app.whole_file import remove_partials
from engines.arrays import IntArray
from engines.views import Column, Decision, Scatter
from resources.translation import Text, tr
from widgets.project import printing
from widgets.project.dialogs import ask_to_save
from widgets.results.pane import ResultsPane
from widgets.text import caption, shorten
from widgets.views.chart import Picture
from widgets.views.table import TableView
from widgets.workbench import Workbench

_TABLE_KINDS: dict[str, Text] = {
    ".xlsx": tr("Excel workbook"),
    ".csv": tr("CSV for Excel"),
    ".md": "Markdown",
    ".tex": "LaTeX",
}
_PLOT_KINDS = {".png": tr("PNG image"), ".svg": tr("SVG drawing")}
_COPIES = {".tsv": tr("Copy the table"), ".md": tr("Copy as Markdown"), ".tex": tr("Copy as LaTeX")}
_NOTICE_MS = 8000


class Exports(QObject):
    def __init__(self, window: QMainWindow, workbench: Workbench) -> None:
        super().__init__(window)
        self._window, self._workbench = window, workbench
        window.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        window.customContextMenuRequested.connect(self._pop_up)

    def fill_menu(self, menu: QMenu) -> None:
        """Each time that it opens, since it lists what is on screen."""
        for submenu in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            submenu.deleteLater()
        menu.clear()
        # A run's files are offered only while it is in view, as another run or a comparison may be.
        in_view = any(pane.isVisible() for pane in self._window.findChildren(ResultsPane))
        record = self._workbench.record if in_view else None
        for label, act in (
            (tr("Report as a web page…"), self.save_report),
            (tr("Report as PDF…"), self.save_pdf),
        ):
            menu.addAction(str(label), act).setEnabled(record is not None)
        for file in record.result.exports if record else ():
            menu.addAction(caption(file.label) + "…", partial(self.save_export, file.name))
        menu.addSeparator()
        whole = menu.addMenu(str(tr("Complete table")))
        for name, table in record.result.tables.items() if record else ():
            whole.addAction(caption(name) + "…", partial(self.save_table, name, table, (), None))
        tables, plots = menu.addMenu(str(tr("Table as shown"))), menu.addMenu(str(tr("Plot")))
        for widget in self._window.findChildren(QWidget):
            if isinstance(widget, TableView) and widget.isVisible() and widget.model.columns:
                self._add_table_entries(tables.addMenu(caption(_table_title(widget))), widget)
            elif isinstance(widget, Picture) and widget.isVisible():
                title = shorten(widget.title.text(), 60) or str(tr("Plot"))
                plots.addAction(caption(title) + "…", partial(self.save_plot, widget))
        for submenu in (whole, tables, plots):
            submenu.setEnabled(not submenu.isEmpty())

    def save_report(self) -> None:
        def save(record: Record, path: Path) -> None:
            self._save(path, exporting.save_report, record, self._decisions(record), self._name(record))

        self._ask_for_run({".html": tr("Web page")}, "report", save)

    def save_pdf(self) -> None:
        def save(record: Record, path: Path) -> None:
            self._save(path, printing.save_pdf, record, self._decisions(record), self._name(record), _fonts())

        self._ask_for_run({".pdf": "PDF"}, "report", save)

    def save_export(self, name: str) -> None:
        def save(record: Record, path: Path) -> None:
            self._save(path, exporting.save_export, record, self._decisions(record), name)

        suffix = Path(name).suffix.lower()
        self._ask_for_run({suffix: suffix[1:].upper()}, Path(name).stem, save)

    def save_table(
        self, name: str, table: pa.Table, columns: Sequence[Column], rows: IntArray | None
    ) -> None:
        def save(path: Path) -> None:
            self._save(path, exporting.save_table, table, columns, rows)

        ask_to_save(self._window, tr("Save the table"), name, _TABLE_KINDS, save)

    def save_plot(self, picture: Picture[Any]) -> None:
        """Drawn as in the report: whole and on white, whatever the theme and the pane's width."""
        view = picture.view
        points = picture.host.table(view.source) if isinstance(view, Scatter) else None

        def save(path: Path) -> None:
            self._save(path, printing.save_plot, view, points, _fonts())

        ask_to_save(self._window, tr("Save the plot"), str(view.title or tr("Plot")), _PLOT_KINDS, save)

    def _pop_up(self, point: QPoint) -> None:
        widget: QWidget | None = self._window.childAt(point)
        while widget and not isinstance(widget, TableView | Picture):
            widget = widget.parentWidget()
        if widget:
            menu = QMenu(self._window)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            if isinstance(widget, TableView):
                self._add_table_entries(menu, widget)
            elif isinstance(widget, Picture):
                menu.addAction(str(tr("Save the plot")) + "…", partial(self.save_plot, widget))
            menu.popup(self._window.mapToGlobal(point))

    def _add_table_entries(self, menu: QMenu, view: TableView) -> None:
        shown = view.model.table, view.model.columns, view.model.rows
        menu.addAction(str(tr("Save the table")) + "…", partial(self.save_table, _table_title(view), *shown))
        for suffix, label in _COPIES.items():
            menu.addAction(str(label), partial(self._copy, *shown, suffix))

    def _copy(self, *arguments: Any) -> None:
        def done(text: str) -> None:
            QApplication.clipboard().setText(text)
            self._say(tr("The table is on the clipboard."))

        self._workbench.jobs.ask(self, exporting.copy_table, *arguments, done=done).failed.connect(
            self._workbench.failed
        )

    def _ask_for_run(self, kinds: dict[str, Text], stem: str, save: Callable[[Record, Path], None]) -> None:
        """The run is looked up afterwards, by when the last edit has been applied to it."""

        def chosen(path: Path) -> None:
            latest = self._workbench.record
            if asked:
                save(latest if latest and latest.finished == asked.finished else asked, path)

        asked = self._workbench.record
        ask_to_save(self._window, tr("Save as"), stem, kinds, chosen)

    def _save(self, path: Path, function: Callable[..., None], *arguments: Any) -> None:
        title = tr("Saving {file}", file=path.name)
        job = self._workbench.jobs.run(title, function, *arguments, path, done=lambda _: self._saved(path))
        job.cancelled.connect(lambda: job.ended.connect(partial(remove_partials, path)))

    def _saved(self, path: Path) -> None:
        self._say(tr("Saved as {file}", file=str(path)))

    def _say(self, text: Text) -> None:
        if isValid(self._window):
            self._window.statusBar().showMessage(str(text), _NOTICE_MS)

    def _decisions(self, record: Record) -> tuple[Decision, ...]:
        return self._workbench.document.decisions(record.request.engine)

    def _name(self, record: Record) -> str:
        return self._workbench.document.contents.names.get(record.id, "")


def _fonts() -> list[str]:
    return QApplication.font().families()


def _table_title(view: TableView) -> str:
    headings = list(map(heading, view.model.columns))
    return shorten(str(view.view.title or tr("{items}", items=headings)), 40)
