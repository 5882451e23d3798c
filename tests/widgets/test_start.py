import gc
import subprocess
import sys

from resources import FOLDER

_CHECK = """
import linecache, sys
import widgets.application
from pyqtgraph.Qt import QtWidgets

assert not any("numpy" in name for name in linecache.cache)
assert "QWizard" not in vars(QtWidgets) and QtWidgets.QWizard.__name__ == "QWizard"
assert "QDial" in dir(sys.modules["PySide6.QtWidgets"])
assert not {"charset_normalizer", "numba", "pandas", "torch"} & sys.modules.keys()
"""


def test_the_window_starts_without_loading_what_it_does_not_use():
    done = subprocess.run([sys.executable, "-c", _CHECK], cwd=FOLDER.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_no_collection_can_start_by_itself_while_the_window_is_torn_down(kotoscope):
    kotoscope.close()
    assert not gc.isenabled()
