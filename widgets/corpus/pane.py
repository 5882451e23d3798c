"""The list of corpora."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QToolButton, QWidget

from app.corpus import Corpus
from app.project.contents import Contents
from resources.translation import tr
from widgets.corpus.opening import Opener
from widgets.layouts import column, row
from widgets.text import Label, button, describe, tip
from widgets.workbench import Workbench


class CorpusList(QWidget):
    selected = Signal(object)
    """The user opened or clicked this corpus."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._workbench, self.list, self.opener = workbench, QListWidget(), Opener(self, workbench)
        self.opener.opened.connect(self._show_opened)
        self._ways = QMenu(self)
        for label, keys, act in (
            (tr("Open a file…"), "Ctrl+O", self.opener.choose_files),
            (tr("Open a folder of texts…"), "", self.opener.choose_folder),
            (tr("Paste a table or text…"), "Ctrl+V", self.opener.paste),
            (tr("Combine line files…"), "", self.opener.choose_line_files),
            (tr("Open a large background corpus…"), "", self.opener.choose_background),
            (tr("Word lists…"), "", self.opener.edit_word_lists),
        ):
            self._ways.addAction(str(label), QKeySequence(keys), act)
        more = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        more.setText("⋯")
        more.setMenu(self._ways)
        more.setStyleSheet("::menu-indicator { image: none }")
        describe(more, tr("More ways to add data"), tr("More ways to add data"))
        self._set_up_list()
        heading = row(
            Label(tr("Data"), "heading", wrap=False),
            None,
            button(tr("Open a file…"), self.opener.choose_files),
            more,
        )
        column(heading, self.list, on=self).setContentsMargins(10, 10, 10, 0)
        workbench.document.changed.connect(self._follow)
        self._follow(Contents(), workbench.document.contents)

    def fill_menu(self, menu: QMenu) -> None:
        menu.addActions(self._ways.actions())

    def _set_up_list(self) -> None:
        describe(self.list, tr("Data"))
        self.list.setFixedHeight(4 * self.fontMetrics().height())
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for signal in (self.list.itemClicked, self.list.itemActivated):
            signal.connect(lambda: self._on_current(self._pick))
        remove = self.list.addAction(
            str(tr("Remove from the project")),
            QKeySequence("Del"),
            lambda: self._on_current(self.opener.remove),
        )
        remove.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)

    def _on_current(self, act: Callable[[Corpus], None]) -> None:
        if self.list.currentRow() >= 0:
            act(self._workbench.document.contents.corpora[self.list.currentRow()])

    def _pick(self, corpus: Corpus) -> None:
        self._workbench.take_up(corpus)
        self.selected.emit(corpus)

    def _show_opened(self, corpus: Corpus) -> None:
        self.list.setCurrentRow(self._workbench.document.contents.corpora.index(corpus))
        self.selected.emit(corpus)

    def _follow(self, before: Contents, after: Contents) -> None:
        if before.corpora is not after.corpora:
            self.list.clear()
            for corpus in after.corpora:
                QListWidgetItem(corpus.name, self.list).setToolTip(tip("\n".join(map(str, corpus.notes[:3]))))
