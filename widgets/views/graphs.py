"""pyqtgraph, imported so that Qt's classes are still set up only when first used.

PySide sets a class up when it is first looked at. pyqtgraph looks at every name that `dir` lists in order
to copy it, which takes 9 MB and 0.07 s. Here it is shown no names, and its copies look them up on demand.
"""

import sys
from functools import partial
from types import ModuleType

from PySide6 import QtCore, QtGui, QtWidgets

__all__ = ["pg"]

for _module in (QtCore, QtGui, QtWidgets):
    _copy = ModuleType(_module.__name__.replace("PySide6", "pyqtgraph.Qt"))
    vars(_copy)["__getattr__"] = partial(getattr, _module)
    sys.modules.setdefault(_copy.__name__, _copy)
    vars(_module)["__dir__"] = list

import pyqtgraph as pg  # noqa: E402

for _module in (QtCore, QtGui, QtWidgets):
    del vars(_module)["__dir__"]
