"""An Arrow table as a Qt model. Only the cells on screen are ever turned into Python values."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from app.cells import cell_text, heading, is_numeric
from engines.arrays import IntArray
from engines.views import Column
from widgets.text import shorten, tip

_Index = QModelIndex | QPersistentModelIndex
_GAP = "\u2002"  # keeps a number off the text in the next column
_OPENING_BYTES = 4000
_ROOT = QModelIndex()
_DISPLAY, _TIP, _ALIGNMENT = (
    role.value
    for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.TextAlignmentRole)
)
_LEFT, _RIGHT = (
    (side | Qt.AlignmentFlag.AlignVCenter).value
    for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


class TableModel(QAbstractTableModel):
    """Shows `rows` of `table`, in that order."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table = pa.table({})
        self.columns: Sequence[Column] = ()
        self.rows: IntArray = np.arange(0)
        self._cells: list[pa.ChunkedArray] = []
        self._alignments: list[int] = []

    def show_rows(self, table: pa.Table, columns: Sequence[Column], rows: IntArray) -> None:
        self.beginResetModel()
        self.table, self.columns, self.rows = table, columns, rows
        self._cells = [table[each.name] for each in columns]
        self._alignments = [_RIGHT if is_numeric(table, each) else _LEFT for each in columns]
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: _Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return shorten(self.opening(index.row(), index.column()), 160) + _GAP
        if role == _ALIGNMENT:
            return self._alignments[index.column()]
        return tip(self.opening(index.row(), index.column())) if role == _TIP else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TIP, _ALIGNMENT) or orientation != Qt.Orientation.Horizontal:
            return None
        column = self.columns[section]
        if role == _ALIGNMENT:
            return self._alignments[section]
        label = heading(column)
        return shorten(label, 60) + _GAP if role == _DISPLAY else tip(f"{label}\n{column.help}".strip())

    def text(self, row: int, column: int) -> str:
        return cell_text(self._cells[column][int(self.rows[row])].as_py(), self.columns[column])

    def opening(self, row: int, column: int) -> str:
        """As much of the text as is ever shown. A cell may hold megabytes."""
        cell = self._cells[column][int(self.rows[row])]
        if isinstance(cell, pa.StringScalar) and cell.is_valid and cell.as_buffer().size > _OPENING_BYTES:
            return cell.as_buffer()[:_OPENING_BYTES].to_pybytes().decode(errors="ignore")
        return cell_text(cell.as_py(), self.columns[column])
