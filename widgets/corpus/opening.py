"""The ways in which a corpus enters, changes in, or leaves the project."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from app.corpus import Corpus
from app.files.attempts import Attempt, prepare_to_read, try_reading
from app.files.source import SUFFIXES, Source
from app.setups import with_corpus
from engines import NAMES, load_engine
from resources.translation import tr
from widgets.corpus.combining import JoinDialog, LinesDialog
from widgets.corpus.dialog import PreviewDialog
from widgets.corpus.reading import ReadingDialog
from widgets.corpus.word_lists import WordListsDialog
from widgets.jobs import Failure
from widgets.text import caption, message_box
from widgets.workbench import Workbench

_Keep = Callable[[Corpus], None]


class Opener(QObject):
    opened = Signal(object)
    """A corpus that is new in the project."""

    def __init__(self, owner: QWidget, workbench: Workbench) -> None:
        super().__init__(owner)
        self._owner, self._workbench = owner, workbench

    def choose_files(self) -> None:
        self._workbench.jobs.ask(self, prepare_to_read, done=lambda _: None)
        self.open_files(
            QFileDialog.getOpenFileNames(self._owner, str(tr("Open a file…")), filter=_kinds())[0]
        )

    def open_files(self, paths: Sequence[str]) -> None:
        for path in paths:
            self._read(Source(path), self._add)

    def choose_folder(self) -> None:
        if path := QFileDialog.getExistingDirectory(self._owner, str(tr("Open a folder of texts…"))):
            self.open_files([path])

    def choose_background(self) -> None:
        title = str(tr("Open a large background corpus…"))
        if path := QFileDialog.getOpenFileName(self._owner, title, filter=_kinds())[0]:
            self._read(Source(path, streamed=True), self._add_background)

    def choose_line_files(self) -> None:
        if paths := QFileDialog.getOpenFileNames(self._owner, str(tr("Combine line files…")))[0]:
            self._open(LinesDialog(self._owner, self._workbench, paths), self._add)

    def paste(self) -> None:
        copied = QApplication.clipboard().mimeData()
        if copied and (paths := [url.toLocalFile() for url in copied.urls() if url.isLocalFile()]):
            self.open_files(paths)
        elif text := QApplication.clipboard().text():
            self._offer_options(Source(text=text), self._add)
        else:
            self._workbench.failed.emit(
                Failure(tr("The clipboard holds no text. Copy some cells or text first."))
            )

    def read_again(self, corpus: Corpus) -> None:
        dialog = ReadingDialog(self._owner, self._workbench, Source.parse(corpus.source), corpus)
        dialog.added.connect(self._add)
        self._open(dialog, partial(self._replace, corpus))

    def join(self, corpus: Corpus) -> None:
        """To another open table; if there is none, to a file that is asked for first."""
        title = str(tr("Join another table"))
        if others := [each for each in self._workbench.document.contents.corpora if each.id != corpus.id]:
            self._open(
                JoinDialog(self._owner, self._workbench, corpus, others), partial(self._replace, corpus)
            )
        elif path := QFileDialog.getOpenFileName(self._owner, title, filter=_kinds())[0]:
            self._read(Source(path), partial(self._add_and_join, corpus))

    def remove(self, corpus: Corpus) -> None:
        document = self._workbench.document
        document.change(corpora=tuple(each for each in document.contents.corpora if each.id != corpus.id))

    def edit_word_lists(self) -> None:
        WordListsDialog(self._owner, self._workbench.document).open()

    def _read(self, source: Source, keep: _Keep) -> None:
        def finish(attempt: Attempt) -> None:
            if attempt.corpus:
                keep(attempt.corpus)
            else:
                self._refuse(attempt, source, keep)

        self._workbench.jobs.run(tr("Reading the file"), try_reading, source, done=finish)

    def _refuse(self, attempt: Attempt, source: Source, keep: _Keep) -> None:
        box = message_box(self._owner.window(), attempt.problem)
        box.addButton(box.StandardButton.Ok)
        if attempt.account.is_text or attempt.account.sheets:
            options = box.addButton(caption(tr("Reading options…")), box.ButtonRole.ActionRole)
            options.clicked.connect(lambda: self._offer_options(source, keep))
        box.open()

    def _offer_options(self, source: Source, keep: _Keep) -> None:
        self._open(ReadingDialog(self._owner, self._workbench, source), keep)

    def _open(self, dialog: PreviewDialog, keep: _Keep) -> None:
        dialog.chosen.connect(keep)
        dialog.open()

    def _add(self, corpus: Corpus) -> None:
        self._workbench.place(corpus)
        self.opened.emit(corpus)

    def _add_background(self, corpus: Corpus) -> None:
        document = self._workbench.document
        document.add_corpus(corpus)
        for engine in map(load_engine, NAMES):
            for declared in (each for each in engine.inputs if each.streamed):
                document.set_setup(
                    engine.name, with_corpus(document.setup(engine.name), declared.name, corpus)
                )
        self.opened.emit(corpus)

    def _add_and_join(self, main: Corpus, other: Corpus) -> None:
        self._workbench.document.add_corpus(other)
        self.join(main)

    def _replace(self, old: Corpus, new: Corpus) -> None:
        """Forms that used the old corpus use the new one. Finished runs keep what they ran on."""
        contents = self._workbench.document.contents
        setups = {
            engine: replace(
                setup, corpora={name: new.id if key == old.id else key for name, key in setup.corpora.items()}
            )
            for engine, setup in contents.setups.items()
        }
        corpora = tuple(new if each.id == old.id else each for each in contents.corpora)
        self._workbench.document.change(corpora=corpora, setups=setups)
        self.opened.emit(new)


def _kinds() -> str:
    patterns = " ".join(f"*.{suffix}" for suffix in SUFFIXES)
    return f"{tr('Tables and texts')} ({patterns});;{tr('All files')} (*)"
