"""Starting the window, and building it again in another language, theme or size."""

import gc
import signal
import sys
from collections.abc import Sequence
from types import TracebackType

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, QTimer, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from app.preferences import preferences, preferred_language
from app.startup import keep_pandas_from_arrow
from resources import FOLDER
from resources.translation import language, set_language
from widgets.jobs import Failure
from widgets.layouts import discard
from widgets.menus import zoom
from widgets.theme import apply_theme
from widgets.window import MainWindow, is_project
from widgets.workbench import Workbench


class Kotoscope(QObject):
    window: MainWindow

    def __init__(self, application: QApplication) -> None:
        super().__init__()
        self._application, self._translator = application, QTranslator(self)
        self.workbench = Workbench()
        # Python may collect garbage on any thread, and a widget must only be destroyed on this one.
        gc.disable()
        self._collector = QTimer(self, interval=1000)
        self._collector.timeout.connect(_collect_garbage)
        self._collector.start()
        application.setWindowIcon(QIcon(str(FOLDER / "icon.svg")))
        application.styleHints().colorSchemeChanged.connect(self._rebuild_soon)
        self._build(preferred_language(QLocale.system().name()))

    def close(self) -> None:
        """Automatic collection stays off: one that starts while Qt disconnects a signal can deadlock."""
        self._collector.stop()
        self.workbench.close()

    def _build(self, code: str) -> None:
        set_language(code)
        self._application.removeTranslator(self._translator)
        if self._translator.load(
            f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        ):
            self._application.installTranslator(self._translator)
        apply_theme(self._application, preferences().get("theme", ""), zoom())
        self.window = MainWindow(self.workbench)
        self.window.restyled.connect(self._rebuild_soon)
        self.window.show()

    def _rebuild_soon(self) -> None:
        QTimer.singleShot(0, self, self._rebuild)

    def _rebuild(self) -> None:
        old, tab = self.window, self.window.tabs.currentIndex()
        old.tabs.setFocus()
        old.remember_layout()
        discard(old)
        self._build(preferences().get("language") or language())
        self.window.tabs.setCurrentIndex(tab)


def launch(paths: Sequence[str]) -> tuple[QApplication, Kotoscope]:
    keep_pandas_from_arrow()
    # Painting calls into Python hundreds of times, and each call waits this long for a busy thread.
    sys.setswitchinterval(0.0001)
    application = QApplication(["Kotoscope"])
    application.setDesktopFileName("kotoscope")
    kotoscope = Kotoscope(application)

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        sys.__excepthook__(kind, error, trace)
        if not application.activeModalWidget():
            kotoscope.window.tell(Failure.of(error))

    def start() -> None:
        gc.freeze()
        kotoscope.window.project.start(next(filter(is_project, paths), ""))
        kotoscope.window.open_paths([path for path in paths if not is_project(path)])

    sys.excepthook = report
    QTimer.singleShot(0, start)
    return application, kotoscope


def open_window(paths: Sequence[str]) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application, kotoscope = launch(paths)
    status = application.exec()
    kotoscope.close()
    return status


def _collect_garbage() -> None:
    due = [
        generation
        for generation, count in enumerate(gc.get_count())
        if count > gc.get_threshold()[generation]
    ]
    if due:
        gc.collect(due[-1])
