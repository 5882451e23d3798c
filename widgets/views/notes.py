"""Paragraphs and key figures."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame

from app.cells import figure_text
from engines.views import Figure, Figures, Note, Tone
from resources.colours import note_shade
from resources.translation import tr
from widgets import theme
from widgets.layouts import Flow, clear, column
from widgets.text import Label, describe, shorten
from widgets.views.host import Host, Renderer

_SIGNS = {Tone.WARNING: "⚠ ", Tone.BAD: "✕ ", Tone.GOOD: "✓ "}
_UNBOXED = (Tone.PLAIN, Tone.MUTED)


class NoteView(Renderer[Note]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._tone = Tone.PLAIN
        self._title, self._plain, self._muted = Label(look="strong"), Label(), Label(look="quiet")
        self._box = column(self._title, self._plain, self._muted, on=self, spacing=2)
        for label in (self._plain, self._muted):
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def show_view(self, view: Note) -> None:
        self._tone, text = view.tone, _SIGNS.get(view.tone, "") + str(view.text)
        self._box.setContentsMargins(*((0, 0, 0, 0) if view.tone in _UNBOXED else (10, 5, 6, 5)))
        self._title.show_text(view.title)
        self._plain.show_text("" if view.tone == Tone.MUTED else text)
        self._muted.show_text(text if view.tone == Tone.MUTED else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._tone not in _UNBOXED:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), QColor(note_shade(self._tone, theme.paper().name())))
                painter.fillRect(0, 0, 3, self.height(), theme.tone_colour(self._tone))


class FiguresView(Renderer[Figures]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._title, self._flow = Label(look="strong"), Flow()
        self._cards: list[_Card] = []
        column(self._title, self._flow, on=self, spacing=4)

    def show_view(self, view: Figures) -> None:
        self._title.show_text(view.title)
        if len(self._cards) != len(view.items):
            clear(self._flow)
            self._cards = [_Card() for _ in view.items]
            for card in self._cards:
                self._flow.addWidget(card)
        for card, figure in zip(self._cards, view.items, strict=True):
            card.show_figure(figure)


class _Card(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._labels = [Label(look=look, wrap=False) for look in ("quiet", "heading", "quiet")]
        column(*self._labels, on=self, spacing=0).setContentsMargins(9, 4, 9, 4)

    def show_figure(self, figure: Figure) -> None:
        bounded = figure.low is not None and figure.high is not None
        interval = interval_text(figure.low, figure.high, figure.format) if bounded else ""
        texts = (str(figure.label), figure_text(figure.value, figure.format), interval)
        for label, text in zip(self._labels, texts, strict=True):
            label.show_text(shorten(text, 60))
        describe(self, " ".join(texts), figure.help)


def interval_text(low: float | None, high: float | None, spec: str) -> str:
    return str(tr("95%: {low} to {high}", low=figure_text(low, spec), high=figure_text(high, spec)))
