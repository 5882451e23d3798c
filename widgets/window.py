"""The main window: corpora and the engine on the left, results in the middle, the example on the right."""

from collections.abc import Sequence

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QTabWidget, QToolTip, QWidget

from app.corpus import Corpus
from app.preferences import preferences, set_preference
from app.project import SUFFIX
from resources.translation import tr
from widgets.corpus.pane import CorpusList
from widgets.corpus.view import CorpusView
from widgets.jobs import Failure
from widgets.layouts import column
from widgets.menus import build_menus
from widgets.models import ModelsPane
from widgets.progress import ProgressStrip
from widgets.project.pane import ProjectCommands
from widgets.results.example import ExamplePane
from widgets.results.pane import ResultsPane
from widgets.results.session import Session
from widgets.setup.pane import SetupPane
from widgets.start import StartPage
from widgets.text import caption, describe, message_box
from widgets.workbench import Workbench


class MainWindow(QMainWindow):
    restyled = Signal()
    """The language, theme or zoom was changed."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.setWindowTitle("Kotoscope")
        self.setAcceptDrops(True)
        self.workbench = workbench
        self.project = ProjectCommands(self, workbench)
        self.corpora, self.setup = CorpusList(workbench), SetupPane(workbench)
        self.start = StartPage(workbench, self.corpora.opener, self.project.recent)
        self.data, self.results = CorpusView(workbench), ResultsPane(workbench)
        self.models, self.example = ModelsPane(workbench), ExamplePane()
        self.progress = ProgressStrip(workbench.jobs)
        self.tabs, self._panes = QTabWidget(), QSplitter(childrenCollapsible=False)
        self._arrange()
        build_menus(self)
        self.corpora.selected.connect(self._show_corpus)
        self.results.session_changed.connect(self._show_session)
        self.tabs.currentChanged.connect(self._show_example_with_results)
        self.example.filled.connect(self._show_example_with_results)
        workbench.started.connect(self._show_results)
        workbench.record_changed.connect(self._show_record)
        workbench.model_wanted.connect(self._offer_model)
        workbench.failed.connect(self.tell)
        self._show_session(self.results.session)
        self._show_example_with_results()

    def open_paths(self, paths: Sequence[str]) -> None:
        for project in filter(is_project, paths):
            self.project.open(project)
        if files := [path for path in paths if not is_project(path)]:
            self.corpora.opener.open_files(files)

    def tell(self, failure: Failure) -> None:
        box = message_box(self, failure.message, failure.details)
        box.addButton(box.StandardButton.Ok)
        if failure.details:
            copy = box.addButton(caption(tr("Copy the details")), box.ButtonRole.ActionRole)
            copy.clicked.connect(lambda: QApplication.clipboard().setText(failure.details))
        if failure.missing_model:
            get = box.addButton(caption(tr("Get the model…")), box.ButtonRole.ActionRole)
            get.clicked.connect(lambda: self._offer_model(failure.missing_model))
        box.open()

    def explain(self) -> None:
        if widget := QApplication.focusWidget():
            QToolTip.showText(widget.mapToGlobal(widget.rect().bottomLeft()), widget.toolTip(), widget)

    def focus_next_pane(self) -> None:
        panes = [
            pane for at in range(self._panes.count()) if (pane := self._panes.widget(at)) and pane.isVisible()
        ]
        holding = [at for at, pane in enumerate(panes) if pane.isAncestorOf(self.focusWidget())]
        pane = panes[(holding[0] + 1) % len(panes) if holding else 0]
        for widget in pane.findChildren(QWidget):
            if widget.isVisible() and widget.isEnabled() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                widget.setFocus(Qt.FocusReason.TabFocusReason)
                return

    def remember_layout(self) -> None:
        for name, state in (("geometry", self.saveGeometry()), ("panes", self._panes.saveState())):
            set_preference(name, bytes(state.data()).hex())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_paths([url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        self.tabs.setFocus()  # a field saves what was typed when it loses the focus
        event.setAccepted(self.project.may_close())
        self.remember_layout()

    def _arrange(self) -> None:
        for page, title in (
            (self.start, tr("Start")),
            (self.data, tr("Data")),
            (self.results, tr("Results")),
            (self.project.history, tr("History")),
            (self.models, tr("Models")),
        ):
            self.tabs.addTab(page, caption(title))
        describe(self.tabs.tabBar(), tr("Sections"))
        left = QWidget(minimumWidth=14 * self.fontMetrics().height())
        column(self.corpora, self.setup, self.progress, on=left, spacing=0).setStretch(1, 1)
        for pane in (left, self.tabs, self.example):
            self._panes.addWidget(pane)
        self.example.setMinimumWidth(260)
        self._panes.setStretchFactor(1, 3)
        self._panes.setStretchFactor(2, 1)
        self._panes.setSizes([280, 620, 380])
        self.setCentralWidget(self._panes)
        self.resize(self.screen().availableSize().boundedTo(QSize(1440, 900)))
        remembered = preferences()
        self.restoreGeometry(QByteArray.fromHex(remembered.get("geometry", "").encode()))
        self._panes.restoreState(QByteArray.fromHex(remembered.get("panes", "").encode()))

    def _show_corpus(self, corpus: Corpus) -> None:
        self.tabs.setCurrentWidget(self.data)
        self.data.show_corpus(corpus)

    def _show_results(self) -> None:
        self.tabs.setCurrentWidget(self.results)

    def _show_record(self) -> None:
        if self.workbench.record:
            self._show_results()

    def _show_session(self, session: Session | None) -> None:
        self.example.show_session(session)
        if session:
            session.exported.connect(self.project.exports.save_export)

    def _show_example_with_results(self) -> None:
        self.example.setVisible(self.tabs.currentWidget() is self.results and self.example.wanted)

    def _offer_model(self, name: str) -> None:
        self.tabs.setCurrentWidget(self.models)
        self.models.offer(name)


def is_project(path: str) -> bool:
    return path.lower().endswith(SUFFIX)
