"""Colours for the window and the report."""

SERIES = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c8c8c", "#b8a800")
"""After Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness."""

TONES = {
    "plain": "#8c8c8c",
    "good": "#0072b2",
    "bad": "#d55e00",
    "warning": "#e69f00",
    "added": "#009e73",
    "removed": "#d55e00",
    "weight": "#e69f00",
    "muted": "#8c8c8c",
}

WHITE_INK_FROM = 0.65
"""A heatmap's cell that is stronger than this has white digits."""
_WHITE = "#ffffff"


def mark_shade(tone: str, weight: float = 1.0, paper: str = _WHITE) -> str:
    """Behind marked text."""
    return _tint(TONES[tone], (0.6 if tone == "weight" else 0.25) * min(max(weight, 0), 1), paper)


def note_shade(tone: str, paper: str = _WHITE) -> str:
    return _tint(TONES[tone], 0.13, paper)


def cell_shade(strength: float, paper: str = _WHITE) -> str:
    """A heatmap's cell, from -1 (orange) to 1 (blue)."""
    return _tint(TONES["bad" if strength < 0 else "good"], 0.05 + 0.95 * abs(strength), paper)


def _tint(colour: str, strength: float, paper: str) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(paper[1:]), strict=True)
    return "#" + bytes(round(strength * own + (1 - strength) * behind) for own, behind in pairs).hex()
