"""Lists of views, and the views that hold others."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from engines import views
from widgets.layouts import column, discard, row
from widgets.text import ComboBox, Label, describe
from widgets.turns import Step, in_turn
from widgets.views.bars import BarsView
from widgets.views.controls import ButtonsView, ChoiceView, SliderView
from widgets.views.heatmap import HeatmapView
from widgets.views.host import Host, Renderer
from widgets.views.lines import LinesView
from widgets.views.marked import MarkedTextView, TextFieldView
from widgets.views.notes import FiguresView, NoteView
from widgets.views.scatter import ScatterView
from widgets.views.table import InlineTableView

_Slot = tuple[type, str, int]
"""A kind of view, its key if it has one, and how many like it come before."""


class ViewStack(Renderer[Sequence[views.View]]):
    """Reuses the renderers it has, so that focus and scrolling survive an update."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.box = column(on=self, spacing=10)
        self._shown: dict[_Slot, Renderer[Any]] = {}

    def show_view(self, view: Sequence[views.View]) -> None:
        kinds = [(type(each), getattr(each, "key", "")) for each in view]
        slots = [(*kind, kinds[:at].count(kind)) for at, kind in enumerate(kinds)]
        for slot in self._shown.keys() - set(slots):
            self.box.removeWidget(self._shown[slot])
            discard(self._shown.pop(slot))
        steps: list[Step] = []
        for at, (slot, each) in enumerate(zip(slots, view, strict=True)):
            steps += [partial(self._make, slot), partial(self._draw, at, slot, each)]
        in_turn(self, *steps)

    def _make(self, slot: _Slot) -> None:
        if slot not in self._shown:
            self._shown[slot] = (RENDERERS | self.host.renderers)[slot[0]](self.host)

    def _draw(self, at: int, slot: _Slot, view: views.View) -> None:
        if self.box.indexOf(renderer := self._shown[slot]) != at:
            self.box.removeWidget(renderer)
            self._place(at, renderer)
        renderer.show_view(view)

    def _place(self, at: int, renderer: Renderer[Any]) -> None:
        self.box.insertWidget(at, renderer)


class _Across(ViewStack):
    def _place(self, at: int, renderer: Renderer[Any]) -> None:
        self.box.insertWidget(at, renderer, 1, Qt.AlignmentFlag.AlignTop)


class BesideView(Renderer[views.Beside]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._stack = _Across(host)
        self._needed = 0
        column(self._stack, on=self).setSizeConstraints(
            QBoxLayout.SizeConstraint.SetNoConstraint, QBoxLayout.SizeConstraint.SetDefaultConstraint
        )

    def show_view(self, view: views.Beside) -> None:
        self._needed = sum(11 if isinstance(each, views.Choice) else 17 for each in view.views)
        self._turn()
        self._stack.show_view(view.views)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._turn()

    def _turn(self) -> None:
        fits = self.width() >= self._needed * self.fontMetrics().height()
        self._stack.box.setDirection(
            QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom
        )


class SwitchView(Renderer[views.Switch]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._options: Sequence[views.Option] = ()
        self._label, self.choice, self._stack = Label(wrap=False), ComboBox(), ViewStack(host)
        self.choice.activated.connect(self._show_option)
        column(row(self._label, self.choice), self._stack, on=self)

    def show_view(self, view: views.Switch) -> None:
        self._options, before = view.options, self.choice.currentText()
        self._label.setText(str(view.label))
        describe(self.choice, view.label)
        self.choice.offer({str(at): option.label for at, option in enumerate(view.options)}, "0")
        self.choice.setCurrentIndex(max(0, self.choice.findText(before)))
        self._show_option()

    def _show_option(self) -> None:
        self._stack.show_view(self._options[self.choice.currentIndex()].views if self._options else ())


RENDERERS: dict[type, Callable[[Host], Renderer[Any]]] = {
    views.Note: NoteView,
    views.Figures: FiguresView,
    views.Table: InlineTableView,
    views.Bars: BarsView,
    views.Lines: LinesView,
    views.Scatter: ScatterView,
    views.Heatmap: HeatmapView,
    views.MarkedText: MarkedTextView,
    views.TextField: TextFieldView,
    views.Choice: ChoiceView,
    views.Slider: SliderView,
    views.Buttons: ButtonsView,
    views.Switch: SwitchView,
    views.Beside: BesideView,
}
