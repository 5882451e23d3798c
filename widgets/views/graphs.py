"""pyqtgraph, imported so that Qt's classes are still set up only when first used.

PySide sets a class up when it is first looked at. pyqtgraph looks at every name that `dir` lists in order
to copy it, which takes 9 MB and 0.07 s. Here it is shown no names, and its copies look them up on demand.
"""

import sys
from contextlib import ExitStack
from functools import partial
from types import ModuleType
from typing import Any

from PySide6 import QtCore, QtGui, QtWidgets


def _import_sparingly() -> Any:
    with ExitStack() as restore:
        for module in (QtCore, QtGui, QtWidgets):
            copy = ModuleType(module.__name__.replace("PySide6", "pyqtgraph.Qt"))
            vars(copy)["__getattr__"] = partial(getattr, module)
            sys.modules.setdefault(copy.__name__, copy)
            restore.callback(setattr, module, "__dir__", module.__dir__)
            vars(module)["__dir__"] = list
        import pyqtgraph

    return pyqtgraph


pg = _import_sparingly()
