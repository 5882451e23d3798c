"""Bars, lines and scatter plots as SVG."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from app.cells import cell_text, figure_text, heading
from app.plotting import baseline_text, level
from app.report.svg import (
    GRID,
    INK,
    WIDTH,
    Drawing,
    Scale,
    colour,
    known,
    round_ticks,
    text_width,
    tick_text,
)
from engines.views import Bars, Figure, Lines, Scatter, Series
from resources.translation import Text

_DASHES = ("none", "7 3", "2 3", "9 3 2 3")
_PLOT_HEIGHT = 280
_MOST_IN_LEGEND = 24


def draw_bars(view: Bars) -> Drawing:
    drawing, several = Drawing(), len(view.series) > 1
    drawing.legend([series.name for series in view.series] if several else [])
    left = min(max(map(text_width, view.labels), default=0), 280) + 12
    thickness = 13 if several else 16
    pitch = thickness * len(view.series) + 7
    top = drawing.height + (22 if view.baseline else 6)
    bottom = top + pitch * len(view.labels)
    x = Scale(round_ticks([0, *_extent(view.series, view.baseline)]), left, WIDTH - 76)
    _bottom_axis(
        drawing, x, top, bottom, view.axis, [(each, tick_text(each, view.format)) for each in x.ticks]
    )
    for row, label in enumerate(view.labels):
        drawing.text(left - 8, top + pitch * (row + 0.5), label, "end", left - 11)
        for index, series in enumerate(view.series):
            y = top + pitch * row + 3.5 + thickness * (index + 0.5)
            end = _bar(drawing, x, y, thickness - 1, series, row, index)
            if several:
                drawing.point(end + 9, y, index)
            shown = figure_text(series.values[row], view.format)
            drawing.text(end + (17 if several else 5), y, shown, font_size=11)
    drawing.line(x(0), top, x(0), bottom)
    if (base := level(view.baseline)) is not None:
        drawing.line(x(base), top - 4, x(base), bottom, stroke_dasharray="4 3")
        drawing.text(
            x(base), top - 12, baseline_text(view.baseline), "end" if x(base) > WIDTH / 2 else "start"
        )
    return drawing


def draw_lines(view: Lines, step: int) -> Drawing:
    """Every `step`-th point of each series."""
    drawing = Drawing()
    drawing.legend([series.name for series in view.series] if len(view.series) > 1 else [])
    named = None
    if view.x_labels:
        every = 1 + int(len(view.x) * (max(map(text_width, view.x_labels)) + 16) / (WIDTH - 100))
        named = list(zip(view.x, view.x_labels, strict=False))[::every]
    x, y = _frame(drawing, view.x, list(_extent(view.series, view.baseline)), view.x_axis, view.y_axis, named)
    for index, series in enumerate(view.series):
        for present, stretch in groupby(range(0, len(view.x), step), lambda at: known(series.values[at])):  # noqa: B023
            if present:
                _curve(drawing, [(x(view.x[at]), at) for at in stretch], y, series, index)
    if (base := level(view.baseline)) is not None:
        drawing.line(x.start, y(base), x.end, y(base), stroke_dasharray="4 3")
        drawing.text(x.end, y(base) - 9, baseline_text(view.baseline), "end")
    return drawing


def draw_scatter(view: Scatter, points: Sequence[dict[str, Any]]) -> Drawing:
    drawing = Drawing()
    groups = [cell_text(point[view.group.name], view.group) or "–" if view.group else "" for point in points]
    order = {name: index for index, name in enumerate(dict.fromkeys(groups))}
    across, up = ([point[column.name] for point in points] for column in (view.x, view.y))
    x, y = _frame(drawing, across, up, heading(view.x), heading(view.y))
    for point, group in zip(points, groups, strict=True):
        place = x(point[view.x.name]), y(point[view.y.name])
        name = str(point[view.label] or "")[:60] if view.label else ""
        drawing.point(
            *place, order[group], f"{name} {group[:40]}".strip(), 0.9 if len(points) < 200 else 0.55
        )
        if name and len(points) <= 15:
            side = -1 if place[0] > WIDTH - 150 else 1
            drawing.text(
                place[0] + 7 * side, place[1], name, "start" if side > 0 else "end", 130, font_size=11
            )
    drawing.legend(list(order) if 1 < len(order) <= _MOST_IN_LEGEND else [])
    return drawing


def _bar(drawing: Drawing, x: Scale, y: float, height: float, series: Series, row: int, index: int) -> float:
    """Draw one bar with its interval, and return where it ends on the right."""
    value = series.values[row]
    if not known(value):
        return x(0)
    start, end = sorted((x(0), x(value)))
    drawing.add("rect", x=start, y=y - height / 2, width=end - start, height=height, fill=colour(index))
    if interval := _interval(series, row):
        low, high = map(x, interval)
        outline = f"M{low:.1f} {y - 3:.1f}v6m0-3H{high:.1f}m0-3v6"
        drawing.add("path", d=outline, stroke=INK, stroke_width=1.3, fill="none")
        return max(end, high)
    return end


def _curve(drawing: Drawing, places: list[tuple[float, int]], y: Scale, series: Series, index: int) -> None:
    band = [(x, interval) for x, at in places if (interval := _interval(series, at))]
    if band:
        outline = [(x, y(low)) for x, (low, _) in band] + [(x, y(high)) for x, (_, high) in band[::-1]]
        drawing.add("polygon", points=_spelled(outline), fill=colour(index), fill_opacity=0.15)
    points = [(x, y(series.values[at] or 0)) for x, at in places]
    dashes = _DASHES[index % len(_DASHES)]
    drawing.add(
        "polyline",
        points=_spelled(points),
        fill="none",
        stroke=colour(index),
        stroke_width=2,
        stroke_dasharray=dashes,
    )
    for point in points[:: 1 + len(points) // 30]:
        drawing.point(*point, index)


def _frame(
    drawing: Drawing,
    across: Sequence[float | None],
    up: Sequence[float | None],
    x_axis: Text,
    y_axis: Text,
    named: Sequence[tuple[float, Text]] | None = None,
) -> tuple[Scale, Scale]:
    top = drawing.height + 12
    y = Scale(round_ticks(up), top + _PLOT_HEIGHT, top)
    left = max(text_width(tick_text(each)) for each in y.ticks) + 36
    x = Scale(round_ticks(across), left, WIDTH - 36)
    for tick in y.ticks:
        drawing.line(left, y(tick), x.end, y(tick), GRID)
        drawing.text(left - 8, y(tick), tick_text(tick), "end")
    turned = f"translate(10 {top + _PLOT_HEIGHT / 2}) rotate(-90)"
    drawing.text(0, 0, y_axis, "middle", _PLOT_HEIGHT + 20, transform=turned)
    _bottom_axis(drawing, x, top, y.start, x_axis, named or [(each, tick_text(each)) for each in x.ticks])
    return x, y


def _bottom_axis(
    drawing: Drawing, x: Scale, top: float, bottom: float, title: Text, ticks: Sequence[tuple[float, Text]]
) -> None:
    for value, label in ticks:
        drawing.line(x(value), top, x(value), bottom + 3, GRID)
        drawing.text(x(value), bottom + 13, label, "middle", 2 * min(x(value), WIDTH - x(value)))
    drawing.text((x.start + x.end) / 2, bottom + 32, title, "middle")
    drawing.height = bottom + (44 if title else 24)


def _interval(series: Series, at: int) -> tuple[float, float] | None:
    if not (len(series.low) and len(series.high)):
        return None
    low, high = series.low[at], series.high[at]
    return (low, high) if known(low) and known(high) else None


def _extent(each_series: Sequence[Series], baseline: Figure | None) -> Iterator[float | None]:
    yield level(baseline)
    for series in each_series:
        yield from (*series.values, *series.low, *series.high)


def _spelled(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
