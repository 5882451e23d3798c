"""What the plots share: a title, axes, a legend, and pointing at them."""

import html
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from app.plotting import baseline_text, level
from engines.arrays import FloatArray
from engines.views import Figure, Numbers
from resources.translation import Text
from widgets import theme
from widgets.layouts import Flow, clear, column, row
from widgets.text import Label, describe, shorten, tip
from widgets.views.graphs import pg
from widgets.views.host import Host, Renderer

V = TypeVar("V")
_FEWEST_LINES = 8
_SYMBOLS = ("o", "s", "t1", "d", "t", "p", "star", "+", "x")


def symbol(index: int) -> str:
    """There is one more symbol than there are colours, so the pairs take long to repeat."""
    return _SYMBOLS[index % len(_SYMBOLS)]


def floats(values: Numbers) -> FloatArray:
    return np.array(values, dtype=float)


class Picture(Renderer[V]):
    """A view that can be saved as an image."""

    view: V

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.title = Label(look="strong")
        self.box = column(self.title, on=self, margin=6, spacing=2)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.paper())


class _Canvas(pg.PlotWidget):
    clicked = Signal(QPointF)
    hovered = Signal(QPointF, QPoint)

    def __init__(self) -> None:
        super().__init__(background=theme.paper(), enableMenu=False)
        self._pressed = QPointF()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the page; with Ctrl it zooms."""
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        still = (event.position() - self._pressed).manhattanLength() < QApplication.startDragDistance()
        if still and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self._value_at(event.position().toPoint()))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            self.hovered.emit(self._value_at(event.pos()), event.globalPos())
            return True
        return super().viewportEvent(event)

    def _value_at(self, point: QPoint) -> QPointF:
        return self.getViewBox().mapSceneToView(self.mapToScene(point))


class Chart(Picture[V]):
    lines_high = 0
    """The usual height of a plot that does not depend on how much it shows."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.canvas, self._legend = _Canvas(), Flow(spacing=4)
        self.plot = self.canvas.getPlotItem()
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self.canvas.setMinimumWidth(120)
        self.canvas.setFixedHeight(self.lines_high * self.fontMetrics().height())
        self.canvas.clicked.connect(self.click)
        self.canvas.hovered.connect(self._explain)
        self.box.addWidget(self.canvas)
        self.box.addLayout(self._legend)
        for side in ("left", "bottom", "right"):
            axis = self.plot.getAxis(side)
            axis.setPen(theme.quiet())
            axis.setTextPen(theme.ink())
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=1, maxTextLevel=1, tickFont=self.font())

    def fit_within(self, room: int) -> None:
        """Be lower than usual, if that brings the whole plot into `room` and leaves it readable."""
        # From the layout's wishes, since the geometry lags behind a change of the canvas's height.
        around = self.box.heightForWidth(self.width()) - self.canvas.height()
        line, left = self.fontMetrics().height(), room - around
        usual = self.lines_high * line
        self.canvas.setFixedHeight(min(left, usual) if left >= _FEWEST_LINES * line else usual)

    def click(self, at: QPointF) -> None:
        """The user clicked at these plot coordinates."""

    def hint(self, at: QPointF) -> str:
        return ""

    def start(
        self, title: Text, x_axis: Text, y_axis: Text, names: Sequence[Text], *, shapes: bool = True
    ) -> None:
        """Clear the plot, and show a legend if there are several `names`."""
        self.plot.clear()
        self.title.show_text(title)
        describe(self.canvas, title)
        for side, name in (("bottom", x_axis), ("left", y_axis)):
            self.plot.getAxis(side).setLabel(html.escape(shorten(str(name), 60)))
            self.plot.getAxis(side).showLabel(bool(name))
        clear(self._legend)
        for index, name in enumerate(names if len(names) > 1 else ()):
            self._legend.addWidget(_legend_entry(index, name, shapes))

    def add_baseline(self, baseline: Figure | None, angle: int) -> None:
        if (value := level(baseline)) is not None:
            self.plot.addItem(
                pg.InfiniteLine(value, angle, pg.mkPen(theme.ink(), style=Qt.PenStyle.DashLine))
            )
            self._legend.addWidget(Label(f"╌╌ {baseline_text(baseline)}", wrap=False))

    def _explain(self, at: QPointF, on_screen: QPoint) -> None:
        QToolTip.showText(on_screen, tip(self.hint(at)), self)


def bar_brush(index: int) -> Any:
    """A colour, hatched differently for each series after the first."""
    tile = QPixmap(QSize(8, 8))
    tile.fill(theme.series_colour(index))
    hatches = ((), ((0, 8, 8, 0),), ((4, 0, 4, 8),), ((0, 0, 8, 8),), ((0, 8, 8, 0), (0, 0, 8, 8)))
    with QPainter(tile) as painter:
        painter.setPen(theme.paper())
        for line in hatches[index % len(hatches)]:
            painter.drawLine(*line)
    return tile if index % len(hatches) else theme.series_colour(index)


class _Swatch(QWidget):
    def __init__(self, index: int, shape: bool) -> None:
        super().__init__()
        self._index, self._shape = index, shape
        self.setFixedSize(14, 14)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self._shape:
                painter.fillRect(self.rect(), bar_brush(self._index))
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(7, 7)
            painter.scale(11, 11)
            path = pg.graphicsItems.ScatterPlotItem.Symbols[symbol(self._index)]
            painter.fillPath(path, theme.series_colour(self._index))


def _legend_entry(index: int, name: Text, shape: bool) -> QWidget:
    entry = QWidget()
    row(_Swatch(index, shape), Label(shorten(str(name), 30), wrap=False), on=entry, spacing=3).addSpacing(6)
    return entry
