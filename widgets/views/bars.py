"""Horizontal bars with intervals."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QResizeEvent

from app.cells import figure_text
from app.plotting import level
from engines.views import Bars
from widgets import theme
from widgets.text import shorten
from widgets.views.chart import Chart, bar_brush, floats
from widgets.views.graphs import pg
from widgets.views.host import Host
from widgets.views.notes import interval_text

_THICKNESS = 0.74


class _BarItem(pg.GraphicsObject):
    """Paints in pixels, so that a hatch keeps its size however the plot is scaled."""

    def __init__(self, bars: list[QRectF], brush: QBrush) -> None:
        super().__init__()
        self._bars, self._brush = bars, brush

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def paint(self, painter: QPainter, *options: object) -> None:
        to_pixels = painter.transform()
        painter.resetTransform()
        for bar in self._bars:
            painter.fillRect(to_pixels.mapRect(bar), self._brush)


class BarsView(Chart[Bars]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.view = Bars("", (), ())
        self.plot.invertY()
        for side in ("left", "right"):
            self.plot.getAxis(side).setStyle(
                tickLength=0, textFillLimits=[(0, 9)], hideOverlappingLabels=False
            )
            self.plot.getAxis(side).setPen(pg.mkPen(None))

    def show_view(self, view: Bars) -> None:
        self.view = view
        self.start(view.title, view.axis, "", [series.name for series in view.series], shapes=False)
        rows, thickness = np.arange(len(view.labels)), _THICKNESS / max(len(view.series), 1)
        extent, written = [0.0], []
        for index, series in enumerate(view.series):
            values, middles = floats(series.values), rows - _THICKNESS / 2 + (index + 0.5) * thickness
            bars = [
                QRectF(0, y - thickness / 2, x, thickness)
                for x, y in zip(np.nan_to_num(values), middles, strict=True)
            ]
            self.plot.addItem(_BarItem(bars, QBrush(bar_brush(index))), ignoreBounds=True)
            if len(series.low):
                ends = np.column_stack([floats(series.low), floats(series.high)]).ravel()
                known = np.repeat(~np.isnan(ends.reshape(-1, 2)).any(axis=1), 2)
                pen = pg.mkPen(theme.ink(), width=1.5)
                self.plot.addItem(
                    pg.PlotCurveItem(ends[known], np.repeat(middles, 2)[known], connect="pairs", pen=pen)
                )
                extent += ends.tolist()
            extent += values.tolist()
            written += [(y, figure_text(x, view.format)) for y, x in zip(middles, series.values, strict=True)]
        if (baseline := level(view.baseline)) is not None:
            extent.append(baseline)
        self.add_baseline(view.baseline, 90)
        low, high = np.nanmin(extent), np.nanmax(extent)
        self.plot.setRange(
            xRange=(low, high + (0.03 * (high - low) or 1)), yRange=(-0.6, len(rows) - 0.4), padding=0
        )
        counts = 1 < high - low <= 20 and all(each % 1 == 0 for each in extent)
        self.plot.getAxis("bottom").setTickSpacing(*((5, 1) if counts else (None, None)))
        self.plot.showAxis("right")
        self._label_side("right", written)
        self._label_rows()
        line = self.fontMetrics().height()
        self.canvas.setFixedHeight(
            int(len(rows) * line * (0.1 + len(view.series)) + (3.4 if view.axis else 2.2) * line)
        )
        self.canvas.setCursor(Qt.CursorShape.PointingHandCursor if view.link else Qt.CursorShape.ArrowCursor)

    def click(self, at: QPointF) -> None:
        if (link := self.view.link) and 0 <= (row := round(at.y())) < len(link.keys):
            self.host.filtered.emit(link.column, link.keys[row], str(self.view.labels[row]))

    def hint(self, at: QPointF) -> str:
        view, row = self.view, round(at.y())
        if not 0 <= row < len(view.labels):
            return ""
        lines = [str(view.labels[row])]
        for series in view.series:
            lines.append(f"{series.name}: {figure_text(series.values[row], view.format)}")
            if len(series.low):
                lines.append(interval_text(series.low[row], series.high[row], view.format))
        return "\n".join(lines)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._label_rows()

    def _label_rows(self) -> None:
        room, elide = max(60, int(0.42 * self.width())), self.fontMetrics().elidedText
        labels = (
            elide(shorten(str(label), 120), Qt.TextElideMode.ElideRight, room) for label in self.view.labels
        )
        self._label_side("left", list(enumerate(labels)))

    def _label_side(self, side: str, ticks: list[tuple[float, str]]) -> None:
        axis = self.plot.getAxis(side)
        axis.setTicks([ticks])
        axis.setWidth(max((self.fontMetrics().horizontalAdvance(text) for _, text in ticks), default=0) + 12)
