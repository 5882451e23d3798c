"""Any plot as SVG: cut to size for a report, or whole for a file of its own."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa

from app.plotting import coordinates
from app.report.charts import draw_bars, draw_lines, draw_scatter
from app.report.heatmap import draw_heatmap
from app.report.svg import Drawing
from engines.views import Bars, Heatmap, Lines, Scatter
from resources.translation import Text, tr

Plot: TypeAlias = Bars | Lines | Scatter | Heatmap


@dataclass(frozen=True)
class Limits:
    points: int = sys.maxsize
    bars: int = sys.maxsize
    side: int = sys.maxsize
    """Of a heatmap."""


def plot_file(view: Plot, table: pa.Table | None) -> str:
    return str(draw(view, table, Limits())[0].framed(view.title))


def draw(
    view: Plot, table: pa.Table | None, most: Limits, conceal: Callable[[Any], Any] = list
) -> tuple[Drawing, list[Text]]:
    """The drawing, and what it leaves out. A scatter plot's points come from `table`, through `conceal`."""
    match view:
        case Bars():
            kept = replace(view, labels=view.labels[: most.bars])
            return draw_bars(kept), only_first(most.bars, len(view.labels), tr("bars"))
        case Lines():
            step = max(1, -(-len(view.x) // most.points))
            return draw_lines(view, step), [tr("One point in {step:,} is drawn.", step=step)] * (step > 1)
        case Heatmap():
            omitted = only_first(most.side, len(view.rows), tr("rows"))
            omitted += only_first(most.side, len(view.columns), tr("columns"))
            return draw_heatmap(view, most.side), omitted
    return _scatter(view, table, most.points, conceal)


def only_first(shown: int, count: int, things: Text) -> list[Text]:
    if count <= shown:
        return []
    return [
        tr(
            "Only the first {shown:,} of {count:,} {things} are shown.",
            shown=shown,
            count=count,
            things=things,
        )
    ]


def _scatter(
    view: Scatter, table: pa.Table, most: int, conceal: Callable[[Any], Any]
) -> tuple[Drawing, list[Text]]:
    rows = placed = np.flatnonzero(~np.isnan(coordinates(view, table)[0]))
    omitted: list[Text] = []
    if len(placed) > most:
        rows = np.sort(np.random.default_rng(0).choice(placed, most, replace=False))
        omitted = [tr("A random {shown:,} of {count:,} points are drawn.", shown=most, count=len(placed))]
    names = {view.x.name, view.y.name, view.label, view.group.name if view.group else ""} - {""}
    return draw_scatter(view, conceal(table.select(list(names)).take(rows).to_pylist())), omitted
