"""Heatmaps, with margins and labels that stay readable."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QMouseEvent,
    QMoveEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextOption,
)
from PySide6.QtWidgets import QFrame, QScrollArea, QToolTip, QWidget

from app.cells import figure_text
from app.plotting import shade_limits, shade_strengths
from engines.views import Heatmap
from resources.colours import WHITE_INK_FROM, cell_shade
from resources.translation import Text, tr
from widgets import theme
from widgets.text import Label, describe, shorten, tip
from widgets.views.chart import Picture, floats
from widgets.views.host import Host

_MARGIN_GAP = 5
_SHADES = 24
_CENTRE, _MIDDLE = Qt.AlignmentFlag.AlignCenter, Qt.AlignmentFlag.AlignVCenter


class HeatmapView(Picture[Heatmap]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.cells, self._area, self._key = _Cells(host), QScrollArea(), Label(look="quiet")
        self._area.setWidget(self.cells)
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.viewport().setAutoFillBackground(False)
        self.box.addWidget(self._area)
        self.box.addWidget(self._key)

    def show_view(self, view: Heatmap) -> None:
        self.view = view
        self.title.show_text(view.title)
        describe(self.cells, view.title)
        self.cells.show_view(view)
        key: list[Text] = [tr("Rows: {name}", name=view.row_axis)] if view.row_axis else []
        key += [tr("Columns: {name}", name=view.column_axis)] if view.column_axis else []
        low, high = (format(end, view.format) for end in self.cells.limits)
        key.append(
            tr("Shade: {low} to {high}", low=low, high=high)
            if self.cells.values.size
            else tr("Nothing to show")
        )
        self._key.setText("  ·  ".join(map(str, key)))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.cells.fit(room := self.width() - 14)
        bar = self._area.horizontalScrollBar().sizeHint().height() if self.cells.width() > room else 0
        self._area.setFixedHeight(self.cells.height() + bar)
        self._area.setMinimumWidth(80)


class _Cells(QWidget):
    """The margins are one more row and column, set a little apart.

    The rows' labels and margin stay in view while the columns between them scroll.
    """

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self._hovered: tuple[int, int] | None = None
        self.setMouseTracking(True)
        self.show_view(Heatmap("", (), (), ()))

    def show_view(self, view: Heatmap) -> None:
        self._view, rows, columns = view, len(view.rows), len(view.columns)
        self._rows = [*map(str, view.rows), *([str(view.column_margin.name)] if view.column_margin else [])]
        self._columns = [*map(str, view.columns), *([str(view.row_margin.name)] if view.row_margin else [])]
        self.values = np.full((len(self._rows), len(self._columns)), np.nan)
        self.values[:rows, :columns] = np.array(view.values, dtype=float).reshape(rows, columns)
        if view.row_margin:
            self.values[:rows, -1] = floats(view.row_margin.values)
        if view.column_margin:
            self.values[-1, :columns] = floats(view.column_margin.values)
        self.limits = shade_limits(view, self.values)
        strengths = shade_strengths(self.values, self.limits)
        self._strengths = np.rint(strengths * _SHADES) / _SHADES
        self.update()

    def fit(self, room: int) -> None:
        measure, line = self.fontMetrics().horizontalAdvance, self.fontMetrics().height()
        widest_row, widest_column = (
            max((measure(each[:60]) for each in side), default=0) for side in (self._rows, self._columns)
        )
        self._left = min(widest_row + 8, max(4 * line, int(0.36 * room)))
        self._wide = int(
            np.clip((room - self._left - _MARGIN_GAP) // max(len(self._columns), 1), line, 7 * line)
        )
        self._numbered = self._wide >= measure(format(-abs(self.limits[1]), self._view.format)) + 2
        self._high = line + (8 if len(self._rows) <= 16 else 1)
        lines = 1 if widest_column <= self._wide - 4 else 2 + (widest_column > 1.5 * self._wide)
        self._upright = lines > 1 and self._wide < 4 * line
        self._top = min(widest_column, 8 * line) + 8 if self._upright else lines * line + 4
        self.resize(
            self._left + self._wide * len(self._columns) + _MARGIN_GAP,
            self._top + self._high * len(self._rows) + _MARGIN_GAP,
        )

    def cell_rect(self, row: int, column: int) -> QRect:
        x = self._left + column * self._wide if column < len(self._view.columns) else self._margin_left
        y = self._top + row * self._high + _MARGIN_GAP * (row >= len(self._view.rows))
        return QRect(x, y, self._wide - 1, self._high - 1)

    def moveEvent(self, event: QMoveEvent) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = event.rect()
        rows = self._spanned(area.top() - self._top, area.height(), self._high, len(self._rows))
        columns = self._spanned(area.left() - self._left, area.width(), self._wide, len(self._view.columns))
        with QPainter(self) as painter:
            painter.fillRect(area, theme.paper())
            self._paint_columns(painter, rows, columns)
            if self._view.row_margin:
                painter.fillRect(
                    self._margin_left - _MARGIN_GAP, 0, self.width(), self.height(), theme.paper()
                )
                self._paint_columns(painter, rows, [len(self._view.columns)])
            self._paint_row_labels(painter, rows)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._cell_at(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        row, link = self._cell_near(event.position().toPoint())[0], self._view.link
        if link and 0 <= row < len(link.keys):
            self._host.filtered.emit(link.column, link.keys[row], self._rows[row])

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        row, column = self._cell_near(event.pos())
        lines = [
            labels[at] for labels, at in ((self._rows, row), (self._columns, column)) if 0 <= at < len(labels)
        ]
        lines += [figure_text(self.values[row, column], self._view.format)] if len(lines) == 2 else []
        QToolTip.showText(event.globalPos(), tip("\n".join(lines)), self)
        return True

    @property
    def _margin_left(self) -> int:
        in_view = self.parentWidget()
        right = min(self.width(), in_view.width() - self.x()) if in_view else self.width()
        return right - self._wide

    @staticmethod
    def _spanned(start: int, length: int, pitch: int, count: int) -> range:
        return range(max(start // pitch - 1, 0), min((start + length) // pitch + 1, count))

    def _paint_columns(self, painter: QPainter, rows: range, columns: Sequence[int]) -> None:
        ink, white, paper = theme.ink(), QColor("white"), theme.paper().name()
        for row, column in product(rows, columns):
            if math.isnan(strength := float(self._strengths[row, column])):
                continue
            area = self.cell_rect(row, column)
            margin = row >= len(self._view.rows) or column >= len(self._view.columns)
            painter.fillRect(area, _shade(-abs(strength) if margin else strength, paper))
            if self._numbered:
                painter.setPen(white if abs(strength) > WHITE_INK_FROM else ink)
                painter.drawText(area, _CENTRE, format(self.values[row, column], self._view.format))
        painter.setPen(ink)
        if self._hovered and self._hovered[1] in columns:
            painter.drawRect(self.cell_rect(*self._hovered).adjusted(0, 0, -1, -1))
        for column in columns:
            self._paint_column_label(painter, column)

    def _paint_row_labels(self, painter: QPainter, rows: range) -> None:
        painter.fillRect(-self.x(), 0, self._left, self.height(), theme.paper())
        for row in rows:
            area = QRect(-self.x(), self.cell_rect(row, 0).y(), self._left - 6, self._high)
            label = self._elide(self._rows[row], area.width())
            painter.drawText(area, Qt.AlignmentFlag.AlignRight | _MIDDLE, label)

    def _paint_column_label(self, painter: QPainter, column: int) -> None:
        x, label = self.cell_rect(0, column).x(), self._columns[column]
        if not self._upright:
            wrapped = QTextOption(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
            wrapped.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
            area = QRect(x + 2, 0, self._wide - 4, self._top - 2)
            painter.drawText(area, self._elide(label, int(2.3 * self._wide)), wrapped)
            return
        painter.save()
        painter.translate(x, self._top - 4)
        painter.rotate(-90)
        painter.drawText(QRect(0, 0, self._top - 4, self._wide), _MIDDLE, self._elide(label, self._top - 4))
        painter.restore()

    def _elide(self, label: str, width: int) -> str:
        return self.fontMetrics().elidedText(shorten(label, 80), Qt.TextElideMode.ElideMiddle, width)

    def _cell_near(self, point: QPoint) -> tuple[int, int]:
        row = (point.y() - self._top) // self._high
        if self._view.row_margin and 0 <= point.x() - self._margin_left < self._wide:
            return row, len(self._view.columns)
        return row, -1 if point.x() + self.x() < self._left else (point.x() - self._left) // self._wide

    def _cell_at(self, point: QPoint) -> tuple[int, int] | None:
        row, column = self._cell_near(point)
        return (row, column) if 0 <= row < len(self._rows) and 0 <= column < len(self._columns) else None

    def _hover(self, cell: tuple[int, int] | None) -> None:
        if cell != self._hovered:
            for changed in filter(None, (cell, self._hovered)):
                self.update(self.cell_rect(*changed))
            self._hovered = cell
            row, column = cell or (len(self._rows), len(self._columns))
            self._host.lit.emit(
                (*self._view.row_keys[row : row + 1], *self._view.column_keys[column : column + 1])
            )


@cache
def _shade(strength: float, paper: str) -> QColor:
    return QColor(cell_shade(strength, paper))
