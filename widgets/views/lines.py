"""Lines, with bands for their intervals."""

import numpy as np
from PySide6.QtCore import QPointF

from app.cells import figure_text
from engines.views import Lines
from widgets import theme
from widgets.text import shorten
from widgets.views.chart import Chart, floats, symbol
from widgets.views.graphs import pg

_MOST_SYMBOLS = 25
_MOST_LABELS = 6
_MOST_SMOOTH = 500  # Qt is many times slower with a wide or antialiased pen


class LinesView(Chart[Lines]):
    lines_high = 15

    def show_view(self, view: Lines) -> None:
        self.view, x = view, floats(view.x)
        self.start(view.title, view.x_axis, view.y_axis, [series.name for series in view.series])
        self.plot.showGrid(y=True, alpha=0.25)
        smooth = len(x) < _MOST_SMOOTH
        for index, series in enumerate(view.series):
            colour, y = theme.series_colour(index), floats(series.values)
            known = ~np.isnan(y)
            if len(series.low):
                edges = [
                    pg.PlotCurveItem(x[known], floats(each)[known]) for each in (series.low, series.high)
                ]
                self.plot.addItem(pg.FillBetweenItem(*edges, brush=pg.mkBrush(*colour.getRgb()[:3], 45)))  # type: ignore[index]
            pen = pg.mkPen(colour, width=2 if smooth else 1)
            self.plot.addItem(pg.PlotCurveItem(x[known], y[known], pen=pen, antialias=smooth))
            some = np.flatnonzero(known)[:: max(1, known.sum() // _MOST_SYMBOLS)]
            self.plot.addItem(
                pg.ScatterPlotItem(x[some], y[some], symbol=symbol(index), pen=None, brush=colour, size=8)
            )
        self.add_baseline(view.baseline, 0)
        ticks = [(at, shorten(str(label), 14)) for at, label in zip(view.x, view.x_labels, strict=False)]
        self.plot.getAxis("bottom").setTicks([ticks[:: -(-len(ticks) // _MOST_LABELS)]] if ticks else None)
        self.plot.autoRange(padding=0.06)

    def hint(self, at: QPointF) -> str:
        view = self.view
        if not len(view.x):
            return ""
        nearest = int(np.abs(floats(view.x) - at.x()).argmin())
        place = view.x_labels[nearest] if view.x_labels else f"{view.x_axis}: {view.x[nearest]:g}"
        return "\n".join(
            [
                str(place),
                *(f"{each.name}: {figure_text(each.values[nearest], '.4g')}" for each in view.series),
            ]
        )
