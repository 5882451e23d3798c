"""Heatmaps as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from app.cells import figure_text
from app.plotting import Limits, shade_limits, shade_strengths
from app.report.svg import INK, WIDTH, Drawing, clip, text_width
from engines.arrays import FloatArray
from engines.views import Heatmap
from resources.colours import WHITE_INK_FROM, cell_shade
from resources.translation import Text

_ROW_LABEL, _COLUMN_LABEL, _SMALLEST_DIGITS = 220, 170, 7
_SINE = 0.71  # column labels lean at 45 degrees


@dataclass(frozen=True)
class _Grid:
    """Where the cells are. `width` and `height` are one cell's."""

    rows: Sequence[Text]
    columns: Sequence[Text]
    left: float
    top: float
    width: float
    height: float
    leaning: bool
    digits: float
    """The size of the numbers in cells."""

    def x(self, column: float) -> float:
        return self.left + self.width * column

    def y(self, row: float) -> float:
        return self.top + self.height * row


def draw_heatmap(view: Heatmap, most: int) -> Drawing:
    """The first `most` rows and columns."""
    drawing, values = Drawing(), np.array(view.values, float).reshape(len(view.rows), len(view.columns))
    limits = shade_limits(view, values)
    grid = _grid(view, most, limits)
    _labels(drawing, view, grid)
    _cells(drawing, view, grid, np.nan_to_num(shade_strengths(values, limits)))
    _margins(drawing, view, grid)
    bottom = grid.y(len(grid.rows))
    _key(drawing, grid.left, bottom + 30, limits, view.format)
    drawing.height = max(bottom + 46, text_width(view.row_axis))
    return drawing


def _grid(view: Heatmap, most: int, limits: Limits) -> _Grid:
    rows, columns = view.rows[:most], view.columns[:most]
    beside = [*rows, view.column_margin.name if view.column_margin else ""]
    left = min(max(map(text_width, beside)), _ROW_LABEL) + 32
    room = (WIDTH - left - 100) / max(len(columns), 1)
    longest = min(max(map(text_width, columns), default=0), _COLUMN_LABEL)
    leaning = longest + 6 > room
    width = min(room, 72 if leaning else max(72, longest + 6))
    top = (longest * _SINE + 18 if leaning else 20) + (20 if view.column_axis else 0)
    digits = min(11, 11 * (width - 1) / max(text_width(figure_text(each, view.format)) for each in limits))
    return _Grid(rows, columns, left, top, width, max(14, min(26, width)), leaning, digits)


def _labels(drawing: Drawing, view: Heatmap, grid: _Grid) -> None:
    angle, anchor = (-45, "start") if grid.leaning else (0, "middle")
    for column, label in enumerate(grid.columns):
        place = f"translate({grid.x(column + 0.5):.1f} {grid.top - 9:.1f}) rotate({angle})"
        drawing.text(0, 0, label, anchor, _COLUMN_LABEL, transform=place, font_size=min(12, grid.width))
    for row, label in enumerate(grid.rows):
        drawing.text(grid.left - 6, grid.y(row + 0.5), label, "end", _ROW_LABEL)
    across = max(grid.x(len(grid.columns) / 2), text_width(view.column_axis) / 2)
    down = max(grid.y(len(grid.rows) / 2), text_width(view.row_axis) / 2)
    drawing.text(across, 8, view.column_axis, "middle")
    drawing.text(0, 0, view.row_axis, "middle", transform=f"translate(8 {down:.1f}) rotate(-90)")


def _cells(drawing: Drawing, view: Heatmap, grid: _Grid, strengths: FloatArray) -> None:
    row_names, column_names = ([clip(each, 200) for each in side] for side in (grid.rows, grid.columns))
    size = {"width": grid.width, "height": grid.height}
    for (row, row_name), (column, column_name) in product(enumerate(row_names), enumerate(column_names)):
        shown, strength = figure_text(view.values[row][column], view.format), strengths[row, column]
        hint = f"{row_name} / {column_name}: {shown}"
        drawing.add(
            "rect", hint, x=grid.x(column), y=grid.y(row), fill=cell_shade(strength), stroke="#fff", **size
        )
        if grid.digits >= _SMALLEST_DIGITS:
            ink = "#fff" if abs(strength) > WHITE_INK_FROM else INK
            drawing.text(
                grid.x(column + 0.5), grid.y(row + 0.5), shown, "middle", font_size=grid.digits, fill=ink
            )


def _margins(drawing: Drawing, view: Heatmap, grid: _Grid) -> None:
    beside, below = grid.x(len(grid.columns)) + 8, grid.y(len(grid.rows)) + 12
    if margin := view.row_margin:
        drawing.text(beside, below, margin.name, room=WIDTH - beside, font_size=11)
        for row, value in enumerate(margin.values[: len(grid.rows)]):
            drawing.text(beside, grid.y(row + 0.5), figure_text(value, view.format), font_size=11)
    if margin := view.column_margin:
        drawing.text(grid.left - 6, below, margin.name, "end", _ROW_LABEL, font_size=11)
        for column, value in enumerate(margin.values[: len(grid.columns)]):
            shown = figure_text(value, view.format)
            drawing.text(grid.x(column + 0.5), below, shown, "middle", font_size=grid.digits)


def _key(drawing: Drawing, left: float, y: float, limits: Limits, spec: str) -> None:
    low, high = limits
    drawing.text(left - 6, y + 5, figure_text(low, spec), "end", font_size=11)
    for step, strength in enumerate(shade_strengths(np.linspace(low, high, 11), limits)):
        drawing.add("rect", x=left + 10 * step, y=y, width=10, height=10, fill=cell_shade(strength))
    drawing.text(left + 116, y + 5, figure_text(high, spec), font_size=11)
