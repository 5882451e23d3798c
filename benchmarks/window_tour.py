"""Everything that a user does in the window, each step as a named phase for `window_probe` to time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from engines import load_engine
from tests.widgets import driving
from tests.widgets.project import menus
from widgets.views.bars import BarsView
from widgets.views.scatter import ScatterView
from widgets.views.stack import SwitchView
from widgets.views.table import TableView
from widgets.window import MainWindow

_CONTROL, _LEFT = Qt.KeyboardModifier.ControlModifier, Qt.MouseButton.LeftButton
_FRAME_MS = 16
_COPIED_ROWS = 10_000


class Tour:
    def __init__(self, window: MainWindow, phase: Callable[[str], AbstractContextManager[None]]) -> None:
        self._window, self._workbench, self._phase = window, window.workbench, phase

    @contextmanager
    def _step(self, name: str) -> Iterator[None]:
        with self._phase(name):
            yield
            driving.settle(self._window)
        assert driving.messages(self._window) == []

    def choose(self, engine: str) -> None:
        with self._step("choose the task"):
            self._workbench.choose_engine(load_engine(engine))

    def open(self, files: Sequence[str]) -> None:
        with self._step("open"):
            self._window.open_paths(files)

    def run(self, engine: str, sample: str, changes: Mapping[str, str]) -> None:
        """The open files, or the sample in this language; then again with `changes`."""
        button = self._window.start.samples[engine, sample] if sample else self._window.setup.run_button
        with self._step("run"):
            button.click()
        assert self._workbench.record
        with self._step("rerun"):
            self._workbench.rerun(self._workbench.record.request, changes)

    def look_at_result(self) -> None:
        results = self._window.results
        for at in range(results.tabs.count()):
            with self._step(f"page {at}"):
                results.tabs.setCurrentIndex(at)
            page = results.page
            for switch in driving.shown(page, SwitchView)[:1]:
                with self._step("switch"):
                    driving.choose(switch.choice, str(switch.choice.count() - 1))
            if page.table and page.table.model.rowCount() > 1:
                self._browse(page.table, "")
            for scatter in driving.shown(page, ScatterView)[:1]:
                self._explore(scatter)
            for bars in driving.shown(page, BarsView)[:1]:
                with self._step("filter"):
                    driving.click_plot(bars, 0, 0)

    def look_at_corpus(self) -> None:
        data = self._window.data
        with self._step("corpus"):
            self._window.tabs.setCurrentWidget(data)
        for bars in driving.shown(data.details, BarsView):
            with self._step("corpus: filter"):
                driving.click_plot(bars, 0, 0)
                data.table.search.clear()
                data.table.show_all()
        self._browse(data.table, "corpus: ")
        with self._step("corpus: copy"):
            data.table.keep_rows(np.arange(_COPIED_ROWS))
            driving.settle(self._window)
            submenu = menus.entry(self._window.menuBar(), "Export", "Table as shown", "").menu()
            menus.entry(submenu, "Copy the table").trigger()

    def use_history(self) -> None:
        history = self._window.project.history
        with self._step("history"):
            self._window.tabs.setCurrentWidget(history)
        with self._step("compare"):
            history.buttons["compare"].click()
        assert history.comparison
        for at in range(history.comparison.tabs.count()):
            with self._step("compare"):
                history.comparison.tabs.setCurrentIndex(at)
        for record in self._workbench.document.contents.records[-2:]:
            with self._step("switch runs"):
                self._workbench.show_record(record)

    def export(self, folder: Path) -> None:
        with self._step("page 0"):
            self._window.results.tabs.setCurrentIndex(0)
        for file, labels in (
            ("report.html", ["Report as a web page"]),
            ("table.csv", ["Table as shown", "", "Save the table"]),
            ("plot.png", ["Plot", ""]),
        ):
            if menus.entry(self._window.menuBar(), "Export", labels[0]).isEnabled():
                self._pick("export", ["Export", *labels], folder / file)

    def save_and_reopen(self, folder: Path) -> None:
        project = folder / "tour.kotoscope"
        self._pick("save the project", ["File", "Save the project as"], project)
        for name, act in (
            ("new project", self._window.project.new),
            ("open the project", lambda: self._window.open_paths([str(project)])),
            ("new project", self._window.project.new),
        ):
            with self._step(name):
                act()

    def _pick(self, name: str, labels: Sequence[str], file: Path) -> None:
        with self._step("file dialog"):
            menus.entry(self._window.menuBar(), *labels).trigger()
        with self._step(name):
            menus.type_file(self._window, file)
        assert file.exists()

    def _browse(self, table: TableView, prefix: str) -> None:
        with self._step(f"{prefix}select"):
            driving.select_row(table, 1)
        for section in (table.model.columnCount() - 1, table.model.columnCount() // 2):
            with self._step(f"{prefix}sort"):
                table.sort_by(section)
        with self._step(f"{prefix}scroll"):
            bar = table.grid.verticalScrollBar()
            for position in np.linspace(0, bar.maximum(), 10).astype(int).tolist():
                bar.setValue(position)
                driving.pause(_FRAME_MS)
        table.grid.setFocus()
        for name, key in (("select", Qt.Key.Key_End), ("select", Qt.Key.Key_A), ("copy", Qt.Key.Key_C)):
            with self._step(prefix + name):
                QTest.keyClick(table.grid, key, _CONTROL)
        for text in ("a", ""):
            with self._step(f"{prefix}search"):
                table.search.setText(text)

    def _explore(self, scatter: ScatterView) -> None:
        viewport: QWidget = scatter.canvas.viewport()
        middle = viewport.rect().center()
        with self._step("scroll"):
            self._window.results.page.area.ensureWidgetVisible(scatter)
        with self._step("hover"):
            QTest.mouseMove(viewport, middle)
            QApplication.sendEvent(viewport, QHelpEvent(QEvent.Type.ToolTip, middle, middle))
        QToolTip.hideText()
        with self._step("zoom"):
            for notch in (120, 120, 120, -120):
                at, keys = QPointF(middle), (Qt.MouseButton.NoButton, _CONTROL)
                wheel = QWheelEvent(
                    at, at, QPoint(), QPoint(0, notch), *keys, Qt.ScrollPhase.NoScrollPhase, False
                )
                QApplication.sendEvent(viewport, wheel)
                driving.pause(_FRAME_MS)
        with self._step("pan"):
            QTest.mousePress(viewport, _LEFT, pos=middle)
            for step in range(10):
                QTest.mouseMove(viewport, end := middle + QPoint(6 * step, 0))
                driving.pause(_FRAME_MS)
            QTest.mouseRelease(viewport, _LEFT, pos=end)
        for row in scatter.drawn[:1]:
            with self._step("click a point"):
                driving.click_plot(scatter, scatter.points.x[row], scatter.points.y[row])
