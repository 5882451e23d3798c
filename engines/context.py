"""What a running engine may ask of the application."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeVar

from engines.arrays import slices
from engines.cores import on_cores
from engines.text.lexicon import Lexicon
from engines.views import Decision, View
from resources.translation import Text

T = TypeVar("T")
Progress = Callable[[float, float], None]
"""`Context.progress` with its stage filled in, for a method that needs nothing else of the context."""


class Models(Protocol):
    @property
    def cache(self) -> Path:
        """A folder for what can be computed again."""

    @property
    def kept(self) -> Path:
        """A folder for models that the user trained."""

    def folder(self, name: str) -> Path:
        """Where a pretrained model is, without touching the network. Raises `MissingModelError`."""

    def has(self, name: str) -> bool: ...


@dataclass(frozen=True)
class Context:
    """Cancel ends the job's process at any moment, so whatever an engine writes, it writes atomically."""

    models: Models
    lexicon: Lexicon = field(default_factory=Lexicon)
    decisions: tuple[Decision, ...] = ()
    """What the user has decided in this engine's views, oldest first."""
    on_progress: Callable[[Text, float, float], None] = lambda stage, done, total: None
    on_preview: Callable[[Sequence[View]], None] = lambda views: None

    def progress(self, stage: Text, done: float = 0, total: float = 0) -> None:
        """Report the current stage; a `total` of 0 means that its length is unknown."""
        self.on_progress(stage, done, total)

    def track(self, stage: Text, items: Sequence[T]) -> Iterator[T]:
        for done, item in enumerate(items):
            self.progress(stage, done, len(items))
            yield item

    def blocks(self, stage: Text, count: int, size: int) -> Iterator[slice]:
        """Slices that cover `count` items, with progress."""
        for block in slices(count, size):
            self.progress(stage, block.start, count)
            yield block

    def on_cores(self, stage: Text, work: Callable[[slice], T], count: int, size: int) -> Iterator[T]:
        """What `work` makes of each of `blocks`, several at a time."""
        made = on_cores(work, list(slices(count, size)))
        return (each for _, each in zip(self.blocks(stage, count, size), made, strict=True))

    def preview(self, views: Sequence[View]) -> None:
        """Show views, such as a loss curve, while the job is still running."""
        self.on_preview(views)
