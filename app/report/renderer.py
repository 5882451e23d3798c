"""Each view kind as HTML, within a size limit, saying what it leaves out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, assert_never

import jinja2
from markupsafe import Markup

from app.cells import cell_text, figure_text, heading, is_numeric, shown_columns
from app.report.marks import marked_html
from app.report.plots import Limits, Plot, draw, only_first
from app.selection import opening_selection, select_rows
from engines import views
from engines.errors import InputError
from engines.result import Result
from resources.colours import TONES, mark_shade, note_shade
from resources.translation import Text, tr

ROWS, ROWS_ON_PAPER, CELL_CHARACTERS, TEXT_CHARACTERS = 100, 15, 300, 6000
_CONTAINERS = (views.Switch, views.Beside, views.Live)
_PLOT_LIMITS = Limits(points=2000, bars=200, side=60)


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {"number": figure_text, "heading": heading}
    environment.globals |= {"tones": TONES, "mark_shade": mark_shade, "note_shade": note_shade}
    return environment


@dataclass
class Renderer:
    """With `pictures`, the HTML is for paper: nothing folds, and each plot's SVG goes into that list."""

    result: Result
    inspect: Callable[[views.Query], Sequence[views.View]]
    room: int
    """Bytes left. A view that would take over half of them gives way to a line that says so."""
    pictures: list[str] | None = None
    conceal: Callable[[Any], Any] = lambda value: value
    """Applied to all text before any of it is cut short."""
    _macros: Any = field(default_factory=lambda: templates().get_template("views.html").module)

    def render(self, shown: Sequence[views.View]) -> Markup:
        return Markup("\n").join(map(self._fitted, shown))

    def panel(self, query: views.Query) -> Markup:
        try:
            return self.render(self.inspect(query))
        except InputError as error:
            return self.render([views.Note(error.message, views.Tone.WARNING)])

    def _fitted(self, view: views.View) -> Markup:
        before = self.room
        html = self._view(view if isinstance(view, _CONTAINERS) else self.conceal(view))
        size = len(html.encode(errors="replace"))
        if size > before // 2 and not isinstance(view, _CONTAINERS):
            title = getattr(view, "title", "") or tr("A view")
            html = self._macros.left_out([tr("Left out to keep the report small: {what}", what=title)])
            size = len(html.encode(errors="replace"))
        self.room = before - size
        return html

    def _view(self, view: views.View) -> Markup:
        match view:
            case views.Note():
                return self._macros.note(view)
            case views.Figures():
                return self._macros.figures(view, self.pictures is not None)
            case views.Table():
                return self._table(view)
            case views.Bars() | views.Lines() | views.Scatter() | views.Heatmap():
                return self._plot(view)
            case views.MarkedText():
                return self._text(view.title, view.text, view.marks, view.legend)
            case views.TextField():
                return self._text(view.label, view.value, view.marks, {}) if view.value else Markup()
            case views.Choice():
                return self._macros.control(view.label, view.options.get(view.value, view.value))
            case views.Slider():
                return self._macros.control(view.label, view.value) if view.reruns or view.saves else Markup()
            case views.Buttons():
                return Markup()
            case views.Switch():
                return self._switch(view)
            case views.Beside():
                return self._macros.beside([self._fitted(each) for each in view.views])
            case views.Live():
                return self.panel(views.Query(view.panel))
        assert_never(view)

    def _switch(self, view: views.Switch) -> Markup:
        """Later options get half of the room at most, so that the pages after them are not starved."""
        paper, floor = self.pictures is not None, self.room // 2
        options: list[tuple[Text, Markup]] = []
        for option in view.options:
            if options and (paper or self.room < floor):
                break
            options.append((self.conceal(option.label), self.render(option.views)))
        return self._macros.switch(
            self.conceal(view.label),
            options,
            only_first(len(options), len(view.options), tr("choices")),
            paper,
        )

    def _table(self, view: views.Table) -> Markup:
        table = self.result.table(view.source)
        columns = shown_columns(table, view.columns)
        most = ROWS if self.pictures is None else ROWS_ON_PAPER
        first = table.take(select_rows(table, columns, opening_selection(view))[:most])
        cells = [
            [cell_text(value, each) for value in self.conceal(first[each.name].to_pylist())]
            for each in columns
        ]
        omitted = only_first(first.num_rows, table.num_rows, tr("rows"))
        if any(len(cell) > CELL_CHARACTERS for column in cells for cell in column):
            omitted.append(tr("Cells are cut at {count:,} characters.", count=CELL_CHARACTERS))
        rows = [[_shortened(cell) for cell in row] for row in zip(*cells, strict=True)]
        numeric = [is_numeric(table, each) for each in columns]
        return self._macros.table(view.title, self.conceal(columns), numeric, rows, omitted)

    def _plot(self, view: Plot) -> Markup:
        points = self.result.table(view.source) if isinstance(view, views.Scatter) else None
        drawing, omitted = draw(view, points, _PLOT_LIMITS, self.conceal)
        picture = drawing.markup(view.title)
        if self.pictures is not None:
            self.pictures.append(str(picture))
            picture = Markup('<img src="picture:{}">').format(len(self.pictures) - 1)
        return self._macros.plot(view.title, picture, omitted)

    def _text(self, title: Text, text: str, marks: Sequence[views.Mark], legend: Any) -> Markup:
        omitted = only_first(TEXT_CHARACTERS, len(text), tr("characters"))
        return self._macros.text(title, marked_html(text[:TEXT_CHARACTERS], marks), legend, omitted)


def _shortened(cell: str) -> str:
    return cell if len(cell) <= CELL_CHARACTERS else cell[:CELL_CHARACTERS] + "…"
