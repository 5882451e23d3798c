"""A text with marks on it, to read or to edit."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QFontMetrics,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QSyntaxHighlighter,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QMenu, QTextEdit, QToolTip

from engines.views import Mark, Tone
from resources.colours import mark_shade
from widgets import theme
from widgets.text import caption, tip
from widgets.views.host import Host

_Line = QTextCharFormat.UnderlineStyle
_UNDERLINES = {
    Tone.GOOD: _Line.SingleUnderline,
    Tone.BAD: _Line.WaveUnderline,
    Tone.WARNING: _Line.DotLine,
    Tone.ADDED: _Line.DashUnderline,
}
_RUBY_SCALE = 0.55


def mark_format(tone: Tone, weight: float = 1.0) -> QTextCharFormat:
    look, colour = QTextCharFormat(), theme.tone_colour(tone)
    if tone == Tone.MUTED:
        look.setForeground(colour)
        look.setFontItalic(True)
    elif tone != Tone.PLAIN:
        look.setBackground(QColor(mark_shade(tone, weight, theme.paper().name())))
        look.setUnderlineStyle(_UNDERLINES.get(tone, _Line.NoUnderline))
        look.setUnderlineColor(colour)
        look.setFontStrikeOut(tone == Tone.REMOVED)
    return look


def qt_positions(text: str) -> list[int]:
    """Qt's position for each code point offset: it counts UTF-16 units, and CR LF as one."""
    widths = (
        0 if each == "\0" else 1 + (each > "\uffff")
        for each in text.replace("\0", " ").replace("\r\n", "\0\n")
    )
    return list(accumulate(widths, initial=0))


class _Marker(QSyntaxHighlighter):
    """Formats without touching the text, so undo and input methods are left alone."""

    spans: list[tuple[int, int, QTextCharFormat]]

    def highlightBlock(self, text: str) -> None:
        first, length = self.currentBlock().position(), self.currentBlock().length()
        for start, end, look in self.spans:
            if start < first + length and end > first:
                self.setFormat(max(start - first, 0), end - max(start, first), look)


class TextBox(QTextEdit):
    """As tall as its text, between `fewest` and `most` lines."""

    left = Signal()

    def __init__(self, host: Host) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True)
        self.fewest, self.most = 1, 30
        self.marks: list[tuple[int, int, Mark]] = []
        self._host = host
        self._marker = _Marker(self.document())
        self._marker.spans = []
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.setMouseTracking(True)
        self.setMinimumWidth(80)
        host.lit.connect(self.light)

    @property
    def text(self) -> str:
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def show_marks(self, text: str, marks: Sequence[Mark]) -> None:
        positions = qt_positions(text)
        self.marks = [
            (positions[mark.start], positions[min(mark.end, len(text))], mark)
            for mark in marks
            if mark.start <= len(text)
        ]
        looks = {key: mark_format(*key) for key in {(mark.tone, round(mark.weight, 1)) for mark in marks}}
        self._marker.spans = [
            (start, end, looks[mark.tone, round(mark.weight, 1)])
            for start, end, mark in self.marks
            if mark.tone != Tone.PLAIN
        ]
        self._marker.spans += [
            (start, end, self._spread(mark)) for start, end, mark in self.marks if mark.ruby
        ]
        self._marker.rehighlight()
        if self.isReadOnly() and any(mark.ruby for mark in marks):
            self._make_room_for_ruby()
        self._fit()

    def light(self, keys: Sequence[str]) -> None:
        selections = []
        for start, end, mark in self.marks:
            if mark.key and mark.key in keys:
                selection = QTextEdit.ExtraSelection()
                # An empty mark has nothing to light, so its neighbours stand in for it.
                selection.cursor = (
                    self._cursor(start, end) if end > start else self._cursor(start - 1, end + 1)
                )
                selection.format.setBackground(self.palette().highlight())
                selection.format.setForeground(self.palette().highlightedText())
                selections.append(selection)
        self.setExtraSelections(selections)

    def marks_at(self, point: QPoint) -> list[Mark]:
        cursor = self.cursorForPosition(point)
        at = cursor.position()
        under = at - (point.x() < self.cursorRect(cursor).x())
        return [mark for start, end, mark in self.marks if start <= under < end or start == end == at]

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            hints = dict.fromkeys(str(mark.hint) for mark in self.marks_at(event.pos()) if mark.hint)
            QToolTip.showText(event.globalPos(), tip("\n".join(hints)), self)
            return True
        return super().viewportEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        offers = any(mark.actions for mark in self.marks_at(event.position().toPoint()))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if offers else Qt.CursorShape.IBeamCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            self._offer(event.position().toPoint())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._offer(self.cursorRect().center() + QPoint(2, 0))
        elif self.most == 1 and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            small = self.font()
            small.setPointSizeF(small.pointSizeF() * _RUBY_SCALE)
            painter.setFont(small)
            for start, end, mark in self.marks:
                if start == end or mark.ruby:
                    self._paint_beside(painter, start, end, mark)

    def _paint_beside(self, painter: QPainter, start: int, end: int, mark: Mark) -> None:
        first, last = (self.cursorRect(self._cursor(at, at)) for at in (start, end))
        if start == end:
            painter.setPen(QPen(theme.tone_colour(mark.tone), 3))
            painter.drawLine(first.topLeft(), first.bottomLeft())
            return
        right = last.x() if last.y() == first.y() else self.viewport().width()
        height = QFontMetrics(painter.font()).height()
        painter.setPen(theme.ink())
        above = QRectF(first.x(), first.y() - 0.75 * height, right - first.x(), height)
        painter.drawText(above, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, mark.ruby)

    def _offer(self, point: QPoint) -> None:
        if actions := [action for mark in self.marks_at(point) for action in mark.actions]:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for action in actions:
                menu.addAction(caption(action.label), partial(self._host.acted.emit, action))
            menu.popup(self.viewport().mapToGlobal(point))

    def _spread(self, mark: Mark) -> QTextCharFormat:
        """Space a word's characters out where its reading is wider, so that readings never overlap."""
        look, length = mark_format(mark.tone, mark.weight), max(1, mark.end - mark.start)
        look.setFontLetterSpacingType(QFont.SpacingType.PercentageSpacing)
        look.setFontLetterSpacing(100 * max(1, _RUBY_SCALE * len(mark.ruby) / length))
        return look

    def _make_room_for_ruby(self) -> None:
        room, spacing = _RUBY_SCALE * self.fontMetrics().height(), QTextBlockFormat()
        spacing.setLineHeight(room, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
        self._cursor(0, self.document().characterCount()).mergeBlockFormat(spacing)
        frame = self.document().rootFrame().frameFormat()
        frame.setTopMargin(room + 4)
        self.document().rootFrame().setFrameFormat(frame)

    def _cursor(self, start: int, end: int) -> QTextCursor:
        cursor, last = QTextCursor(self.document()), self.document().characterCount() - 1
        cursor.setPosition(min(max(start, 0), last))
        cursor.setPosition(min(end, last), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _fit(self) -> None:
        line, frame = self.fontMetrics().lineSpacing(), 2 * self.frameWidth()
        margins = 2 * self.document().documentMargin()
        wanted = min(self.document().size().height(), max(self.most, 4) * line + margins)
        self.setFixedHeight(int(max(wanted, self.fewest * line + margins)) + frame + 1)
