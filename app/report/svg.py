"""Drawing: shapes, labels, scales and legends, in the subset of SVG that both browsers and Qt read."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TypeGuard

from markupsafe import Markup, escape

from resources.colours import SERIES
from resources.translation import Text

WIDTH = 720
FONT = 12
INK, GRID = "#1f2933", "#dfe3e8"
_FAMILIES = "'Yu Gothic UI', 'Hiragino Sans', 'Noto Sans CJK JP', sans-serif"
_SHAPES = (
    "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "m-3-3h6v6h-6z",
    "m0-4l4 7h-8z",
    "m0-4l4 4-4 4-4-4z",
    "m0 4l4-7h-8z",
    "m-1-4h2v3h3v2h-3v3h-2v-3h-3v-2h3z",
    "m4 0l-7 4v-8z",
)


@dataclass
class Drawing:
    height: float = 0
    parts: list[str] = field(default_factory=list)

    def add(self, tag: str, hint: Text = "", content: Text = "", /, **attributes: str | float) -> None:
        spelled = "".join(
            f' {name.replace("_", "-")}="{escape(value) if isinstance(value, str) else round(value, 2)}"'
            for name, value in attributes.items()
        )
        title = f"<title>{escape(clip(hint, 1500))}</title>" if hint else ""
        shape = f"<{tag}{spelled}>{escape(str(content))}</{tag}>"
        self.parts.append(f"<g>{title}{shape}</g>" if title else shape)

    def text(
        self, x: float, y: float, text: Text, anchor: str = "start", room: float = WIDTH, **style: str | float
    ) -> None:
        """A line centred on `y`. What does not fit in `room` shows on hover."""
        shown = clip(text, room)
        hint = text if shown != str(text) else ""
        self.add("text", hint, shown, x=x, y=y + FONT / 3, text_anchor=anchor, **style)

    def line(
        self, x1: float, y1: float, x2: float, y2: float, stroke: str = INK, **style: str | float
    ) -> None:
        self.add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=stroke, **style)

    def point(self, x: float, y: float, series: int, hint: Text = "", opacity: float = 1) -> None:
        outline = f"M{x:.1f} {y:.1f}{_SHAPES[series % len(_SHAPES)]}"
        self.add("path", hint, d=outline, fill=colour(series), fill_opacity=opacity)

    def legend(self, names: Sequence[Text]) -> None:
        """Add rows of series names below what is drawn so far."""
        x = 8.0
        self.height += 20 if names else 0
        for series, name in enumerate(names):
            room = min(text_width(name), 220)
            if x + room + 20 > WIDTH:
                x, self.height = 8, self.height + 20
            self.point(x + 4, self.height - 10, series)
            self.text(x + 14, self.height - 10, name, room=room)
            x += room + 32

    def framed(self, title: Text) -> Markup:
        """For a file of its own: on white, under its title, and with no hover text to give rows away."""
        frame, top = Drawing(), 30 if title else 8
        frame.height = self.height + top + 6
        frame.add("rect", width=WIDTH, height=frame.height, fill="#fff")
        frame.text(8, 15, title, room=WIDTH * 0.88, font_size=13, font_weight="bold")
        shapes = re.sub("<title>[^<]*</title>", "", "".join(self.parts))
        frame.parts.append(f'<g transform="translate(0 {top})">{shapes}</g>')
        return frame.markup(title)

    def markup(self, title: Text) -> Markup:
        return Markup(
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {math.ceil(self.height)}" '
            f'width="{WIDTH}" height="{math.ceil(self.height)}" font-family="{_FAMILIES}" '
            f'role="img" aria-label="{escape(clip(title, 1500))}" font-size="{FONT}" fill="{INK}">'
            f"{''.join(self.parts)}</svg>"
        )


@dataclass(frozen=True)
class Scale:
    """Maps `ticks[0]`..`ticks[-1]` onto the positions `start`..`end`."""

    ticks: Sequence[float]
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return self.start + share * (self.end - self.start)


def round_ticks(values: Iterable[float | None]) -> list[float]:
    """A few round numbers that span `values`."""
    finite = list(filter(known, values)) or [0.0, 1.0]
    low, high = min(finite), max(finite)
    if math.isclose(low, high, abs_tol=1e-12):
        margin = abs(low) / 2 if abs(low) > 1e-9 else 1
        low, high = low - (margin if low else 0), high + margin
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(power * each for each in (1, 2, 5, 10, 20) if power * each >= (high - low) / 6)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [index * step for index in range(first, last + 1)]


def tick_text(value: float, spec: str = "") -> str:
    return f"{value * 100:,.10g}%" if spec.endswith("%") else f"{value:,.10g}"


def known(value: float | None) -> TypeGuard[float]:
    return value is not None and math.isfinite(value)


def colour(series: int) -> str:
    return SERIES[series % len(SERIES)]


def text_width(text: Text) -> float:
    """An estimate, since the reader's font is unknown."""
    return sum(map(_advance, str(text)[:200]))


def clip(text: Text, room: float) -> str:
    """`text` on one line no wider than `room`, without the control characters that XML forbids."""
    line = str(text)[:200]
    if not line.isprintable():
        line = "".join(each if each.isprintable() else " " for each in line)
    if len(line) * FONT <= room or text_width(line) <= room:
        return line
    used = float(FONT)
    for index, character in enumerate(line):
        used += _advance(character)
        if used > room:
            return line[:index] + "…"
    return line


@cache
def _advance(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WFA":
        return FONT
    return FONT * (0.7 if character.isupper() else 0.57)
