"""Asking for a file, or for a yes. None of these blocks."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QStandardPaths, QTimer
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from app.preferences import preferences, set_preference
from resources.translation import Text
from widgets.text import caption, message_box


class _FileDialog(QFileDialog):
    """A window keeps one to open with and one to save with: deleting one waits for Qt to write to disk."""

    def __init__(self, window: QWidget, name: str) -> None:
        super().__init__(window)
        self.setObjectName(name)
        self._suffixes: dict[str, str] = {}
        self._take: Callable[[Path], None] = lambda path: None
        self.fileSelected.connect(lambda file: self._take(Path(file)))
        self.filterSelected.connect(self._follow_kind)
        self.finished.connect(self._forget)

    @classmethod
    def of(cls, window: QWidget, name: str) -> "_FileDialog":
        return window.findChild(cls, name) or cls(window, name)

    @property
    def suffix(self) -> str:
        return self._suffixes.get(self.selectedNameFilter(), next(iter(self._suffixes.values())))

    def ask(self, title: Text, kinds: Mapping[str, Text], name: str, take: Callable[[Path], None]) -> None:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        self.setWindowTitle(str(title))
        self.setDirectory(preferences().get("export_folder", documents))
        self.setNameFilters([f"{label} (*{suffix})" for suffix, label in kinds.items()])
        self._suffixes, self._take = dict(zip(self.nameFilters(), kinds, strict=True)), take
        self.selectNameFilter(self.nameFilters()[0])
        self._follow_kind()
        self.selectFile(name)
        self.open()

    def _follow_kind(self) -> None:
        self.setDefaultSuffix(self.suffix)

    def _forget(self) -> None:
        """`take` may hold a large table."""
        self._take = lambda path: None


def ask_to_open(
    window: QWidget, title: Text, kinds: Mapping[str, Text], chosen: Callable[[Path], None]
) -> None:
    dialog = _FileDialog.of(window, "open")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.ask(title, kinds, "", chosen)


def ask_to_save(
    window: QWidget, title: Text, stem: str, kinds: Mapping[str, Text], chosen: Callable[[Path], None]
) -> None:
    """`kinds` are labels by suffix. The path that `chosen` gets ends in one of them."""

    def take(path: Path) -> None:
        whole = path.with_name(path.name + dialog.suffix)
        set_preference("export_folder", str(path.parent))
        if path.suffix.lower() in kinds:
            chosen(path)
        elif whole.exists():  # the dialog has not asked about this one
            QTimer.singleShot(0, window, lambda: ask_to_save(window, title, path.name, kinds, chosen))
        else:
            chosen(whole)

    dialog = _FileDialog.of(window, "save")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.ask(title, kinds, re.sub(r'[\x00-\x1f\\/:*?"<>|]', "-", stem)[:60] + next(iter(kinds)), take)


def ask(window: QWidget, question: Text, *answers: tuple[Text, Callable[[], object]]) -> None:
    """A button for each answer, and Cancel, which is the default."""
    box = message_box(window, question)
    for label, act in answers:
        button = box.addButton(caption(label), QMessageBox.ButtonRole.AcceptRole)
        button.clicked.connect(lambda _=False, act=act: QTimer.singleShot(0, window, act))
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()
