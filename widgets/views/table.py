"""Tables: virtual, sortable and searchable."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView, QLineEdit, QTableView

from app.cells import shown_columns
from app.selection import Selection, opening_selection, select_rows
from engines.arrays import IntArray
from engines.tables import row_query
from engines.views import Column, Query, Table
from resources.translation import tr
from widgets.jobs import Job, in_thread
from widgets.layouts import column, row
from widgets.text import Label, button, caption, describe, shorten
from widgets.views.host import Host, Renderer
from widgets.views.table_model import TableModel

_SELECTED_AT_ONCE = 2000
_MEASURED_ROWS = 12
_INLINE_ROWS = 10


class TableView(Renderer[Table]):
    """A page's table, which its charts filter."""

    def __init__(self, host: Host, *, opens_first: bool = False) -> None:
        super().__init__(host)
        self._opens_first = opens_first
        self._fitted: list[int] = []
        self.model, self.grid = TableModel(self), QTableView()
        self.selection = Selection()
        self.selected: int | None = None
        self._table, self._columns = pa.table({}), list[Column]()
        self._job: Job | None = None
        self._title, self.count = Label(look="strong", wrap=False), Label(look="quiet", wrap=False)
        self.search = QLineEdit(placeholderText=str(tr("Search")), clearButtonEnabled=True)
        self.chip = button("", self.show_all)
        self._typing = QTimer(self, singleShot=True, interval=120)
        self._typing.timeout.connect(lambda: self._select(search=self.search.text()))
        self.search.textChanged.connect(lambda: self._typing.start())
        describe(self.search, tr("Search"))
        describe(self.chip, tr("Show all rows"), tr("Show all rows"))
        self._set_up_grid()
        column(row(self._title, self.chip, self.search, self.count), self.grid, on=self, spacing=4)
        self.chip.hide()

    @property
    def busy(self) -> bool:
        return self._typing.isActive() or bool(self._job and self._job.active)

    def show_view(self, view: Table) -> None:
        self.view, table = view, self.host.table(view.source)
        columns = list(shown_columns(table, view.columns))
        if [each.name for each in columns] != [each.name for each in self._columns]:
            self.selection = opening_selection(view, self.search.text())
            self.selected = None
            self.chip.hide()
        self._table, self._columns = table, columns
        self._title.show_text(shorten(str(view.title), 40))
        describe(self.grid, view.title or tr("Table"))
        self._select(keep_place=True)

    def start_afresh(self) -> None:
        """Forget the search, filter and selected row, ahead of an unrelated table."""
        self.search.clear()
        self.chip.hide()
        self.selection, self.selected = Selection(), None

    def keep_key(self, name: str, key: str | int, label: str) -> None:
        self._narrow(label, column=name, key=key, rows=None)

    def keep_rows(self, rows: Sequence[int] | IntArray, label: str = "") -> None:
        self._narrow(label or str(tr("Chosen point")), column="", rows=rows)

    def show_all(self) -> None:
        self.chip.hide()
        self._select(column="", rows=None)

    def select_next(self) -> None:
        self.grid.selectRow(min(self.grid.currentIndex().row() + 1, self.model.rowCount() - 1))

    def open_selected(self) -> None:
        if (query := self.query()) and query.panel:
            self.host.opened.emit(query, self)

    def query(self) -> Query | None:
        """For the selected row."""
        if self.selected is None or self.selected >= self._table.num_rows:
            return None
        return row_query(self.view.panel, self._table, self.selected)

    def resizeEvent(self, event: QResizeEvent) -> None:
        widths = [self.grid.columnWidth(at) for at in range(len(self._fitted) - 1)]
        if widths == self._fitted[:-1] and event.size().width() != event.oldSize().width():
            self._fit_columns()  # but not once the user has dragged one

    def _set_up_grid(self) -> None:
        self.grid.setModel(self.model)
        self.grid.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.grid.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.grid.setAlternatingRowColors(True)
        self.grid.setShowGrid(False)
        self.grid.setWordWrap(False)
        self.grid.setTabKeyNavigation(False)
        self.grid.selectionModel().selectionChanged.connect(self._open_row)
        self.grid.activated.connect(self.open_selected)
        self.grid.clicked.connect(self.open_selected)
        # Qt's own search as you type would read every row through Python.
        self.grid.keyboardSearch = self._search_for  # type: ignore[method-assign]
        # Qt's own Copy would take the cell as it is shown, cut short and on one line.
        QShortcut(
            QKeySequence.StandardKey.Copy, self.grid, self._copy, context=Qt.ShortcutContext.WidgetShortcut
        )
        rows, header = self.grid.verticalHeader(), self.grid.horizontalHeader()
        rows.hide()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 8)
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.sectionClicked.connect(self.sort_by)

    def sort_by(self, section: int) -> None:
        name = self._columns[section].name
        self._select(sort=name, descending=self.selection.sort == name and not self.selection.descending)

    def _search_for(self, text: str, /) -> None:
        if self.search.isVisible() and text.strip():
            self.search.setFocus()
            self.search.setText(text)

    def _copy(self) -> None:
        if (cell := self.grid.currentIndex()).isValid():
            QApplication.clipboard().setText(self.model.text(cell.row(), cell.column()))

    def _narrow(self, label: str, **changes: Any) -> None:
        self.chip.setText(caption(shorten(label, 24)) + "  ✕")
        self.chip.show()
        self._select(open_first=True, **changes)

    def _select(self, keep_place: bool = False, open_first: bool = False, **changes: Any) -> None:
        self.selection = replace(self.selection, **changes)
        if self._job:
            self._job.cancel()
        work = partial(select_rows, self._table, self._columns, self.selection)
        done = partial(self._show_rows, keep_place, open_first)
        if self._table.num_rows <= _SELECTED_AT_ONCE and not self.selection.search:
            done(work())
        else:
            self._job = in_thread(self, work, done)

    def _show_rows(self, keep_place: bool, open_first: bool, rows: IntArray) -> None:
        names, scrolled = [each.name for each in self._columns], self.grid.verticalScrollBar().value()
        same_columns = names == [each.name for each in self.model.columns] and len(self.model.rows)
        self.model.show_rows(self._table, self._columns, rows)
        if not same_columns:
            self._fit_columns()
        order = Qt.SortOrder.DescendingOrder if self.selection.descending else Qt.SortOrder.AscendingOrder
        sorted_by = names.index(self.selection.sort) if self.selection.sort in names else -1
        self.grid.horizontalHeader().setSortIndicator(sorted_by, order)
        shown, total = len(rows), self._table.num_rows
        count = (
            tr("{n:row|rows}", n=total)
            if shown == total
            else tr("{shown:,} of {total:,}", shown=shown, total=total)
        )
        self.count.setText(str(count))
        if open_first or (
            self._opens_first and self.view.panel and self.selected is None and self.isVisible()
        ):
            self.grid.selectRow(0)
        elif self.selected is not None and len(places := np.flatnonzero(rows == self.selected)):
            self.grid.selectionModel().blockSignals(True)
            self.grid.selectRow(int(places[0]))
            self.grid.selectionModel().blockSignals(False)
        self.grid.verticalScrollBar().setValue(scrolled if keep_place else 0)

    def _fit_columns(self) -> None:
        """Each column as wide as its first cells, with long texts sharing what room is left."""
        metrics, line, widths = self.fontMetrics(), self.fontMetrics().height(), []
        for at in range(min(self.model.columnCount(), 40)):
            texts = (
                self.model.opening(each, at)[:50] for each in range(min(_MEASURED_ROWS, len(self.model.rows)))
            )
            header = metrics.horizontalAdvance(self.model.headerData(at, Qt.Orientation.Horizontal)) + line
            widths.append((header + 10, max(map(metrics.horizontalAdvance, texts), default=0) + 22))
        long = [at for at, (_, cells) in enumerate(widths) if cells > 11 * line]
        taken = sum(max(each) for at, each in enumerate(widths) if at not in long)
        share = max(8 * line, (self.width() - taken - 24) // max(len(long), 1))
        self.grid.horizontalHeader().setStretchLastSection(len(widths) - 1 in long)
        self._fitted = [
            max(header, share if at in long else cells) for at, (header, cells) in enumerate(widths)
        ]
        for at, width in enumerate(self._fitted):
            self.grid.setColumnWidth(at, width)

    def _open_row(self) -> None:
        if selection := self.grid.selectionModel().selection():
            self.selected = int(self.model.rows[selection.first().top()])
            self.open_selected()


class InlineTableView(TableView):
    """A table among other views: as tall as its first rows."""

    def show_view(self, view: Table) -> None:
        super().show_view(view)
        rows, grid = self._table.num_rows, self.grid
        for widget in (self.search, self.count):
            widget.setVisible(rows > 2 * _INLINE_ROWS or bool(self.search.text()))
        chrome = grid.horizontalHeader().sizeHint().height() + grid.horizontalScrollBar().sizeHint().height()
        grid.setFixedHeight(chrome + min(rows, _INLINE_ROWS) * grid.verticalHeader().defaultSectionSize() + 4)
