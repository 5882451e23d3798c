"""Use the real window on some files, and print what it cost as JSON. `processes` starts this.

With an engine and no files it runs that engine's samples; with files and no engine it only browses them.
"""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.memory import megabytes

_CHANGES = {
    "summary": {"convention": "perl"},
    "gec": {"beta": "1"},
    "faq": {"breadth": "0.6"},
    "recommend": {"top": "5"},
    "simplify": {"edit_distance": "3"},
}


class Clock:
    """Times phases. A stall is the longest wait for a timer that is due every millisecond.

    `work` is the longest that the window's own thread computed between two beats, whatever else ran.
    """

    def __init__(self) -> None:
        from PySide6.QtCore import Qt, QTimer

        self.seconds: dict[str, float] = {}
        self.stalls: dict[str, float] = {}
        self.work: dict[str, float] = {}
        self._phase, self._last = "", (0.0, 0.0)
        self._timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._beat)
        self._timer.start()

    @contextmanager
    def phase(self, name: str) -> Iterator[None]:
        self._phase = name
        self._last = started, _ = time.perf_counter(), time.thread_time()
        yield
        self._beat()
        self.seconds[name] = self.seconds.get(name, 0.0) + time.perf_counter() - started
        self._phase = ""

    def _beat(self) -> None:
        now = time.perf_counter(), time.thread_time()
        if self._phase:
            for longest, end, start in zip((self.stalls, self.work), now, self._last, strict=True):
                longest[self._phase] = max(longest.get(self._phase, 0.0), end - start)
        self._last = now


def main(launched: float, engine: str, files: list[str]) -> dict[str, Any]:
    from widgets.application import launch

    application, kotoscope = launch([])
    window = kotoscope.window
    while not window.windowHandle().isExposed():
        application.processEvents()
    application.processEvents()
    measured: dict[str, Any] = {"start": time.time() - launched}

    while time.time() - launched < measured["start"] + 1:
        application.processEvents()
        time.sleep(0.01)
    measured["idle_mb"] = megabytes(peak=False)

    from benchmarks.window_tour import Tour

    clock = Clock()
    tour = Tour(window, clock.phase)
    if engine:
        tour.choose(engine)
    if files:
        tour.open(files)
    if engine:
        for language in [""] if files else ["en", "ja"]:
            tour.run(engine, language, _CHANGES[engine])
            tour.look_at_result()
    if engine or files:
        measured["peak_mb"] = megabytes() + megabytes(window.workbench.jobs.pid)
        tour.look_at_corpus()
        if engine:
            tour.use_history()
        with tempfile.TemporaryDirectory() as folder:
            if engine:
                tour.export(Path(folder))
            tour.save_and_reopen(Path(folder))
    kotoscope.close()
    return measured | {"seconds": clock.seconds, "stalls": clock.stalls, "work": clock.work}


if __name__ == "__main__":
    print(json.dumps(main(float(sys.argv[1]), sys.argv[2], sys.argv[3:])))
