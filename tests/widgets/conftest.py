import gc

import pytest
from PySide6.QtCore import QEvent

from widgets.application import Kotoscope
from widgets.jobs import Job


@pytest.fixture
def kotoscope(qapp, qtbot, tmp_path, monkeypatch):
    monkeypatch.setenv("KOTOSCOPE_HOME", str(tmp_path / "home"))
    running = Kotoscope(qapp)
    running.window.resize(1280, 720)
    running.window.activateWindow()
    yield running
    running.close()
    running.window.deleteLater()
    qapp.processEvents()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    gc.enable()
    assert not Job.unfinished(), "a worker thread outlived the window"


@pytest.fixture
def window(kotoscope):
    return kotoscope.window
