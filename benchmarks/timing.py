"""Clocks, data and tables that the benchmarks share."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from app.files import read_corpus
from app.models import ModelStore
from app.roles import guess_roles
from app.runs import Record, Request, execute
from engines import load_engine
from engines.context import Context

T = TypeVar("T")
DATA = Path(os.environ.get("KOTOSCOPE_DATA", Path(__file__).parents[2] / "shared" / "data"))


class Timed(NamedTuple, Generic[T]):
    seconds: float
    cpu_seconds: float
    value: T


def timed(work: Callable[[], T], repeats: int = 1) -> Timed[T]:
    """The fastest of `repeats` calls."""
    calls = []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        value = work()
        calls.append(Timed(time.perf_counter() - wall, time.process_time() - cpu, value))
    return min(calls, key=lambda call: call.seconds)


def in_new_process(work: Callable[..., T], *arguments: object) -> T:
    """So that its imports and its peak memory are its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def run_engine(name: str, files: Mapping[str, Path], **settings: str) -> Record:
    """From the files on disk to the result, as `kotoscope run` does it."""
    declared = {each.name: each for each in load_engine(name).inputs}
    corpora = {key: read_corpus(str(path)) for key, path in files.items()}
    roles = {key: guess_roles(declared[key], each.table.column_names, {}) for key, each in corpora.items()}
    return execute(Context(ModelStore()), Request(name, corpora, roles, settings))


@contextmanager
def empty_home() -> Iterator[Path]:
    """Work without the user's cached vectors, preferences and projects."""
    before = os.environ.get("KOTOSCOPE_HOME", "")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["KOTOSCOPE_HOME"] = folder
        try:
            yield Path(folder)
        finally:
            os.environ["KOTOSCOPE_HOME"] = before


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """As Markdown, ready for the docs."""
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
