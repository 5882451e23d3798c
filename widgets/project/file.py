"""Keeping the open project on disk. One thing is done at a time, and never on the window's thread."""

from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEventLoop, QObject, Signal

from app.project import places
from app.project.contents import Contents
from app.project.errors import ReadOnlyError, gone
from app.project.store import Store
from engines.errors import InputError
from resources.translation import tr
from widgets.jobs import Failure, in_thread


class ProjectFile(QObject):
    state_changed = Signal()
    saved = Signal(object)
    """These contents will survive a crash."""
    switched = Signal(object)
    """Another project is open, with these contents."""
    failed = Signal(object)
    """A project could not be opened or saved under a new name."""

    def __init__(self, parent: QObject, contents: Contents) -> None:
        super().__init__(parent)
        self._wanted = self._stored = contents
        self._store: Store | None = None
        self._requests: deque[Callable[[], None]] = deque()
        self.busy = False
        self.problem: Failure | None = None
        """Why the latest changes are not on the disk."""

    @property
    def path(self) -> Path | None:
        """None while the project has no name."""
        named = self._store and self._store.path.parent != places.unnamed_folder()
        return self._store.path if self._store and named else None

    @property
    def started(self) -> bool:
        return self._store is not None

    @property
    def unsaved(self) -> bool:
        return self._wanted is not self._stored

    def keep(self, contents: Contents) -> None:
        """Changes that arrive during a save go into the next one together."""
        self._wanted = contents
        self.retry()

    def retry(self) -> None:
        self._advance(after_failure=False)

    def abandon_changes(self) -> None:
        self._stored, self.problem = self._wanted, None
        self.retry()

    def new(self) -> None:
        self._request(partial(self._switch, None, Contents()))

    def open(self, path: Path) -> None:
        self._request(partial(self._open, path))

    def save_as(self, path: Path) -> None:
        self._request(partial(self._save_as, path))

    def wait(self) -> None:
        """Until nothing is left to do. The window is drawn meanwhile, but takes no input."""
        loop = QEventLoop()
        self.state_changed.connect(loop.quit)
        while self.busy:
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    def close(self) -> None:
        self._request(self._release)
        self.wait()

    def _request(self, step: Callable[[], None]) -> None:
        self._requests.append(step)
        self.retry()

    def _advance(self, after_failure: bool) -> None:
        """Unsaved changes come first. After a failure they wait for the next change or request."""
        if not self.busy and self.unsaved and not after_failure:
            self._save()
        while not self.busy and self._requests:
            self._requests.popleft()()
        self.state_changed.emit()

    def _start(
        self, work: Callable[[], Any], done: Callable[[Any], None], failed: Callable[[Failure], None]
    ) -> None:
        def end(then: Callable[[Any], None], value: Any) -> None:
            self.busy = False
            then(value)
            self._advance(after_failure=self.problem is not None)

        self.busy = True
        in_thread(self, work, partial(end, done)).failed.connect(partial(end, failed))

    def _save(self) -> None:
        contents, folder = self._wanted, places.unnamed_folder()

        def work() -> None:
            self._store = self._store or places.create_unnamed(folder)
            self._store.save(contents)

        self._start(work, lambda _: self._acknowledge(contents), partial(setattr, self, "problem"))

    def _acknowledge(self, contents: Contents) -> None:
        self._stored, self.problem = contents, None
        self.saved.emit(contents)

    def _save_as(self, path: Path) -> None:
        contents, old, unnamed = self._wanted, self._store, self.path is None

        def write() -> None:
            if old and old.path.resolve() == path.resolve():
                if old.present:
                    return old.save(contents)
                old.close()  # closing it later would delete the new file's journal
            self._store = Store.create(path, contents)
            return _let_go(old, discard=unnamed)

        def work() -> None:
            write()
            places.set_recent(path.absolute())

        self._start(work, lambda _: self._acknowledge(contents), self.failed.emit)

    def _open(self, path: Path) -> None:
        def work() -> tuple[Store | None, Contents]:
            opened = _load(path)
            if path.absolute().parent != places.unnamed_folder():
                places.set_recent(path.absolute())
            return opened

        def done(opened: tuple[Store | None, Contents]) -> None:
            self._requests.appendleft(partial(self._switch, *opened, path.name))

        def failed(failure: Failure) -> None:
            if failure.message == gone(path).message:
                places.set_recent(path.absolute(), listed=False)
            self.failed.emit(failure)

        if not self._store or self._store.path.resolve() != path.resolve():
            self._start(work, done, failed)

    def _switch(self, store: Store | None, contents: Contents, name: str = "") -> None:
        if self.problem:  # changes made while the other project was loading could not be saved
            self._start(partial(_let_go, store, False), lambda _: None, self.failed.emit)
            self.failed.emit(self.problem)
            return
        self._release()
        self._store, self._wanted, self._stored = store, contents, contents
        self.switched.emit(contents)
        if name and not store:
            note = tr("{file} is read-only, so this is a copy. Use Save As to keep changes.", file=name)
            self.failed.emit(Failure(note))

    def _release(self) -> None:
        """An unnamed project stays on disk, to be offered back, unless it holds only samples."""
        if self._store:
            discard = self.path is None and not places.holds_work(self._stored)
            self._start(partial(_let_go, self._store, discard), lambda _: None, self.failed.emit)
            self._store = None


def _load(path: Path) -> tuple[Store | None, Contents]:
    """A read-only project comes without its store."""
    with suppress(ReadOnlyError), ExitStack() as unless_loaded:
        store = unless_loaded.enter_context(closing(Store(path)))
        contents = store.load()
        unless_loaded.pop_all()
        return store, contents
    with closing(Store(path, read_only=True)) as store:
        return None, store.load()


def _let_go(store: Store | None, discard: bool) -> None:
    if store:
        store.close()
        if discard:
            with suppress(InputError):
                places.discard_leftover(store.path)
