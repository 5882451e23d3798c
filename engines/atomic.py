"""Writing a trained model so that Cancel, which kills the process, cannot leave half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """A path to write to, which becomes `file` if the block succeeds. What killed writers left then goes."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_suffix(f".{os.getpid()}.partial")
    yield partial
    partial.replace(file)
    for abandoned in file.parent.glob(f"{file.stem}.*.partial"):
        abandoned.unlink(missing_ok=True)
