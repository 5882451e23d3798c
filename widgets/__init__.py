"""The window: panes, and one renderer for each kind of view."""

import sys

import PySide6  # noqa: F401

# PySide reads and keeps the source of every module imported after it, in case that module uses
# `from __feature__ import`. None here does, and the search takes 16 MB.
if _features := sys.modules.get("shibokensupport.feature"):
    vars(_features)["_mod_uses_pyside"] = lambda module: False
