"""Work kept off the window's thread. Each job gets a QThread; most hand on to the job process."""

import os
import sys
import traceback
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from PySide6.QtCore import QObject, Qt, QThread, Signal, Slot
from shiboken6 import isValid

from app.jobs.process import JobError, JobProcess, ProcessEndedError
from engines.errors import InputError, MissingModelError
from resources.translation import Text, tr


@dataclass(frozen=True)
class Failure:
    """`details` is a traceback, for failures that are not the user's to put right."""

    message: Text
    details: str = ""
    missing_model: str = ""

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        if isinstance(error, InputError):
            return cls(
                error.message, missing_model=error.name if isinstance(error, MissingModelError) else ""
            )
        if isinstance(error, ProcessEndedError):
            return cls(
                tr(
                    "The computing process stopped unexpectedly, perhaps for lack of memory. "
                    "Your data is safe: run again, or try fewer rows."
                )
            )
        details = str(error) if isinstance(error, JobError) else "".join(traceback.format_exception(error))
        return cls(tr("Something went wrong in Kotoscope itself. You can go on working."), details)


class _Worker(QThread):
    said = Signal(str, object)

    def __init__(self, work: Callable[[Callable[[str, Any], None]], Any]) -> None:
        super().__init__()
        self._work = work

    def run(self) -> None:
        try:
            self.said.emit("done", [self._work(lambda kind, value: self.said.emit(kind, [value]))])
        except Exception as error:
            self.said.emit("failed", [Failure.of(error)])


class Job(QObject):
    """Its signals arrive on the window's thread. Once cancelled or without its owner, it delivers nothing."""

    progressed = Signal(object, float, float)
    previewed = Signal(object)
    failed = Signal(object)
    cancelled = Signal()
    ended = Signal()

    _running: ClassVar[set["Job"]] = set()

    def __init__(self, owner: QObject, done: Callable[[Any], None], title: Text = "") -> None:
        super().__init__()
        self.title = title
        self.active = True
        self._owner, self._done = owner, done
        self._worker: _Worker | None = None

    def start(self, work: Callable[[Callable[[str, Any], None]], Any]) -> None:
        self._worker = _Worker(work)
        self._worker.said.connect(self._hear, Qt.ConnectionType.QueuedConnection)
        self._running.add(self)
        self._worker.start()

    def cancel(self) -> None:
        if self.active:
            self.active = False
            self.cancelled.emit()

    @classmethod
    def unfinished(cls) -> int:
        return len(cls._running)

    @classmethod
    def wait_for_all(cls) -> None:
        for job in cls._running:
            job.active = False
            if job._worker:
                job._worker.wait()

    @Slot(str, object)
    def _hear(self, kind: str, boxed: list[Any]) -> None:
        (value,) = boxed  # boxed, so that Qt hands over the object itself and converts nothing
        wanted = self.active and isValid(self._owner)
        if kind == "progress" and wanted:
            self.progressed.emit(*value)
        elif kind == "preview" and wanted:
            self.previewed.emit(value)
        elif kind in ("done", "failed") and self._worker:
            self._worker.wait()
            self._worker, self.active = None, False
            self._running.discard(self)
            self.ended.emit()
            if wanted:
                (self._done if kind == "done" else self.failed.emit)(value)


def in_thread(owner: QObject, work: Callable[[], Any], done: Callable[[Any], None]) -> Job:
    """For work that lets go of the GIL, as pyarrow's and SQLite's does."""

    def politely(relay: object) -> Any:
        """A thread that trades the GIL with the window's tends to share its core, too."""
        if sys.platform == "linux":  # where this applies to the calling thread alone
            os.nice(5)  # as the job process, which would otherwise hold it up while it has the GIL
        return work()

    job = Job(owner, done)
    job.start(politely)
    return job


class _Lane(QObject):
    """One job process, and the jobs that wait for it. Cancelling a job that has a title ends the process."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.process = JobProcess()
        self.current: Job | None = None
        self._waiting: deque[tuple[Job, Callable[..., Any], tuple[Any, ...]]] = deque()

    @property
    def jobs(self) -> list[Job]:
        return [job for job in (self.current, *(job for job, _, _ in self._waiting)) if job and job.active]

    def submit(self, job: Job, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self._waiting.append((job, function, arguments))
        self._advance()

    def _advance(self) -> None:
        while self._waiting and not self.current:
            job, function, arguments = self._waiting.popleft()
            if job.active:
                self._start(job, function, arguments)

    def _start(self, job: Job, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        if self.process.ended:
            self.process = JobProcess()
        self.current, process = job, self.process
        if job.title:
            job.cancelled.connect(self._abort)
        job.ended.connect(self._release)
        job.start(lambda relay: process.call(function, arguments, relay))

    @Slot()
    def _abort(self) -> None:
        self.process.stop()

    @Slot()
    def _release(self) -> None:
        self.current = None
        self._advance()


class Jobs(QObject):
    """Calls `function(context, *arguments)` in the job process, then `done(value)` here.

    The function must be importable by name, from `app` or `engines`.
    """

    changed = Signal()
    """The list of long jobs changed."""
    failed = Signal(object)
    """A long job failed."""

    def __init__(self) -> None:
        super().__init__()
        self._main, self._side = _Lane(self), _Lane(self)

    @property
    def long_jobs(self) -> list[Job]:
        return [job for job in self._main.jobs if job.title]

    @property
    def pid(self) -> int | None:
        return self._main.process.pid

    def run(
        self, title: Text, function: Callable[..., Any], *arguments: Any, done: Callable[[Any], None]
    ) -> Job:
        """A long job: the window shows its progress, a Cancel button and any failure."""
        job = Job(self, done, title)
        job.failed.connect(self.failed)
        job.cancelled.connect(self.changed)
        job.ended.connect(self.changed)
        self._main.submit(job, function, arguments)
        self.changed.emit()
        return job

    def ask(
        self, owner: QObject, function: Callable[..., Any], *arguments: Any, done: Callable[[Any], None]
    ) -> Job:
        """A quick job, whose caller handles `failed`. It goes to a second process while a long job runs."""
        job = Job(owner, done)
        (self._side if self.long_jobs else self._main).submit(job, function, arguments)
        return job

    def close(self) -> None:
        for lane in (self._main, self._side):
            for job in lane.jobs:
                job.active = False
            lane.process.stop()
        Job.wait_for_all()
