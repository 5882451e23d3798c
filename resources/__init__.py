"""Samples, word lists, translations and icons that ship with Kotoscope."""

from pathlib import Path

VERSION = "0.2.0"
FOLDER = Path(__file__).parent
