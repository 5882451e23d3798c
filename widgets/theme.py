"""Light and dark looks, and the presentation zoom."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from engines.views import Tone
from resources.colours import SERIES, TONES

_Role = QPalette.ColorRole
_ROLES = (
    (_Role.Window, "#f3f4f6", "#202327"),
    (_Role.Base, "#ffffff", "#16181b"),
    (_Role.AlternateBase, "#f7f8fa", "#1c1f22"),
    (_Role.Button, "#fafafb", "#2e3237"),
    (_Role.Mid, "#d3d7dd", "#3f444b"),
    (_Role.WindowText, "#1b1f24", "#e6e8eb"),
    (_Role.Text, "#1b1f24", "#e6e8eb"),
    (_Role.ButtonText, "#1b1f24", "#e6e8eb"),
    (_Role.ToolTipBase, "#ffffff", "#2e3237"),
    (_Role.ToolTipText, "#1b1f24", "#e6e8eb"),
    (_Role.PlaceholderText, "#5d6672", "#9aa3ae"),
    (_Role.Highlight, "#0067a3", "#2b7bb5"),
    (_Role.Accent, "#0067a3", "#2b7bb5"),
    (_Role.HighlightedText, "#ffffff", "#ffffff"),
)
_JAPANESE_FONTS = ("Yu Gothic UI", "Hiragino Sans", "Noto Sans CJK JP")
_SHEET = """
QLabel[look="title"] {{ font-size: {title:.1f}pt; font-weight: 600; }}
QLabel[look="heading"] {{ font-size: {heading:.1f}pt; font-weight: 600; }}
QLabel[look="strong"] {{ font-weight: 600; }}
QLabel[look="quiet"] {{ color: palette(placeholder-text); }}
QFrame[look="card"] {{ background: palette(base); border: 1px solid palette(mid); border-radius: 6px; }}
QPushButton[look="list"] {{ text-align: left; padding: 3px 6px; }}
QPushButton[look="primary"] {{
    background: palette(highlight); color: palette(highlighted-text); font-weight: 600;
    border: 2px solid palette(highlight); border-radius: 4px; padding: 5px 14px;
}}
QPushButton[look="primary"]:focus, QPushButton[look="primary"]:hover {{ border-color: palette(text); }}
QPushButton[look="primary"]:disabled {{ background: palette(mid); border-color: palette(mid); }}
"""


def apply_theme(application: QApplication, theme: str, zoom: float) -> None:
    """`theme` is "light", "dark", or anything else to follow the system."""
    system_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = theme == "dark" or (theme != "light" and system_dark)
    colours = {role: QColor(at_night if dark else by_day) for role, by_day, at_night in _ROLES}
    palette = QPalette(colours[_Role.Button], colours[_Role.Window])
    for role, colour in colours.items():
        palette.setColor(role, colour)
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#8c939c"))
    font = QFont(_system_font())
    size = font.pointSizeF() * zoom
    font.setPointSizeF(size)
    application.setStyleSheet("")
    application.setStyle("Fusion")
    application.setPalette(palette)
    application.setFont(font)
    application.setStyleSheet(_SHEET.format(title=1.7 * size, heading=1.15 * size))


def ink() -> QColor:
    return QApplication.palette().color(_Role.Text)


def paper() -> QColor:
    return QApplication.palette().color(_Role.Base)


def quiet() -> QColor:
    return QApplication.palette().color(_Role.PlaceholderText)


def series_colour(index: int) -> QColor:
    return _for_theme(SERIES[index % len(SERIES)])


def tone_colour(tone: Tone) -> QColor:
    return _for_theme(TONES[tone])


def _for_theme(code: str) -> QColor:
    return QColor(code).lighter(125 if paper().lightness() < 128 else 100)


@cache
def _system_font() -> QFont:
    """With a Japanese font named next, so that kanji never take their Chinese shapes."""
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    font.setFamilies([font.family(), *filter(QFontDatabase.hasFamily, _JAPANESE_FONTS)])
    font.setPointSizeF(max(font.pointSizeF(), 9.5))
    return font
