"""Scatter plots of any size. Where points crowd, one stands for its neighbours until the user zooms in."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from PySide6.QtCore import QPointF, Qt, QTimer

from app.cells import heading
from app.plotting import coordinates
from engines.arrays import FloatArray, IntArray
from engines.views import Scatter
from resources.translation import Text, tr
from widgets import theme
from widgets.jobs import Job, in_thread
from widgets.text import describe, shorten
from widgets.views.chart import Chart, symbol
from widgets.views.graphs import pg
from widgets.views.host import Host

_MOST_POINTS = 3000
_MOST_GROUPS = 12
_MOST_LABELS = 16
_REACH_PIXELS = 12


class _Points(NamedTuple):
    x: FloatArray
    y: FloatArray
    groups: IntArray
    names: list[Text]


class ScatterView(Chart[Scatter]):
    lines_high = 17

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.drawn: IntArray = np.arange(0)
        self.points = _Points(np.zeros(0), np.zeros(0), self.drawn, [])
        self._layers: list[pg.ScatterPlotItem] = []
        self._job: Job | None = None
        self._zoomed = QTimer(self, singleShot=True, interval=60)
        self._zoomed.timeout.connect(self._thin)
        self.plot.setMouseEnabled(True, True)
        self.plot.showButtons()
        self.plot.autoBtn.clicked.connect(self._show_everything)
        self.plot.sigRangeChanged.connect(self._range_changed)
        self.canvas.setCursor(Qt.CursorShape.PointingHandCursor)
        describe(
            self.title,
            "",
            tr("Click a point to open it. Drag to move, and hold Ctrl while scrolling to zoom."),
        )

    @property
    def busy(self) -> bool:
        return self._zoomed.isActive() or bool(self._job and self._job.active)

    def show_view(self, view: Scatter) -> None:
        self.view, table = view, self.host.table(view.source)
        self._table = table
        if self._job:
            self._job.cancel()
        self._job = in_thread(self, lambda: _points(table, view), self._show_points)

    def click(self, at: QPointF) -> None:
        if (row := self._nearest(at)) is None:
            return
        if self.view.link:
            key = self._table[self.view.link][row].as_py()
            self.host.filtered.emit(self.view.link, "" if key is None else key, self._label(row) or str(key))
        else:
            x, y = self.points.x, self.points.y
            self.host.picked.emit(np.flatnonzero((x == x[row]) & (y == y[row])))

    def hint(self, at: QPointF) -> str:
        if (row := self._nearest(at)) is None:
            return ""
        axes = ((self.view.x, self.points.x), (self.view.y, self.points.y))
        lines = [self._label(row), str(self.points.names[self.points.groups[row]])]
        lines += [f"{heading(axis)}: {values[row]:{axis.format}}" for axis, values in axes]
        return "\n".join(filter(None, lines))

    def _show_points(self, points: _Points) -> None:
        self.points, view = points, self.view
        self.start(view.title, heading(view.x), heading(view.y), points.names)
        self._layers = []
        for index in range(len(points.names)):
            colour = theme.series_colour(index)
            colour.setAlpha(230 if len(points.x) < 200 else 130)
            size = 10 if len(points.x) < 200 else 6
            self._layers.append(pg.ScatterPlotItem(symbol=symbol(index), size=size, pen=None, brush=colour))
            self.plot.addItem(self._layers[-1])
        if view.label and len(points.x) <= _MOST_LABELS:
            for row in np.flatnonzero(~np.isnan(points.x + points.y)):
                label = pg.TextItem(shorten(self._label(int(row)), 18), theme.quiet(), anchor=(0.5, 1.05))
                label.setPos(points.x[row], points.y[row])
                self.plot.addItem(label, ignoreBounds=True)
        self._show_everything()
        self._thin()

    def _show_everything(self) -> None:
        x, y = self.points.x, self.points.y
        if (~np.isnan(x + y)).any():
            spans = {"xRange": (np.nanmin(x), np.nanmax(x)), "yRange": (np.nanmin(y), np.nanmax(y))}
            self.plot.setRange(**spans, padding=0.12 if len(x) <= _MOST_LABELS else 0.04)

    def _range_changed(self) -> None:
        if len(self.points.x) > _MOST_POINTS:
            self._zoomed.start()

    def _thin(self) -> None:
        self._zoomed.stop()
        if self._job and self._job.active:
            self._zoomed.start()
        else:
            points, area = self.points, self.plot.viewRange()
            self._job = in_thread(self, lambda: representatives(points.x, points.y, area), self._draw)

    def _draw(self, rows: IntArray) -> None:
        self.drawn = rows
        for index, layer in enumerate(self._layers):
            own = rows[self.points.groups[rows] == index]
            layer.setData(self.points.x[own], self.points.y[own])

    def _nearest(self, at: QPointF) -> int | None:
        width, height = self.plot.getViewBox().viewPixelSize()
        rows = self.drawn[self.drawn < len(self.points.x)]
        away = np.hypot((self.points.x[rows] - at.x()) / width, (self.points.y[rows] - at.y()) / height)
        return int(rows[away.argmin()]) if len(rows) and away.min() <= _REACH_PIXELS else None

    def _label(self, row: int) -> str:
        return shorten(str(self._table[self.view.label][row].as_py()), 200) if self.view.label else ""


def representatives(x: FloatArray, y: FloatArray, area: list[list[float]]) -> IntArray:
    """Every point if they are few. Otherwise one in each occupied cell of a grid over `area`, so that no
    outlier is lost, and an even sample of the rest, so that density still shows."""
    if len(x) <= _MOST_POINTS:
        return np.flatnonzero(~np.isnan(x + y))
    (left, right), (bottom, top) = area
    rows = np.flatnonzero((x >= left) & (x <= right) & (y >= bottom) & (y <= top))
    across = ((x[rows] - left) / (right - left) * 63).astype(np.int32)
    up = ((y[rows] - bottom) / (top - bottom) * 39).astype(np.int32)
    grid = np.full((64, 40), -1)
    grid[across, up] = rows
    sample = np.random.default_rng(0).choice(rows, min(len(rows), _MOST_POINTS), replace=False)
    return np.union1d(grid[grid >= 0], sample)


def _points(table: pa.Table, view: Scatter) -> _Points:
    x, y = coordinates(view, table)
    if not view.group:
        return _Points(x, y, np.zeros(len(x), np.int32), [""])
    encoded = pc.dictionary_encode(
        table[view.group.name].cast(pa.large_string()).fill_null("").combine_chunks()
    )
    codes = np.asarray(encoded.indices)
    by_size = np.argsort(-np.bincount(codes), kind="stable")
    keys = encoded.dictionary.take(by_size[:_MOST_GROUPS]).to_pylist()
    names: list[Text] = [view.group.words.get(key, key) for key in keys]
    if len(by_size) > _MOST_GROUPS:
        names[-1] = tr("All others")
    return _Points(x, y, np.minimum(np.argsort(by_size), _MOST_GROUPS - 1)[codes], names)
