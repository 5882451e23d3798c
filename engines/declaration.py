"""What an engine says about itself. The form, the command line and the report are all built from this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from importlib import import_module
from typing import TYPE_CHECKING, Any

from resources.translation import Message

if TYPE_CHECKING:
    from engines.context import Context
    from engines.encoding.precision import Precision
    from engines.result import Result, Run
    from engines.rows import Inputs
    from engines.views import Query, View


class Kind(StrEnum):
    """How a role's cells are read."""

    TEXT = "text"
    KEY = "key"  # an id or a name: text without its padding
    NUMBER = "number"
    RATING = "rating"  # a number, or ○ △ ×
    DATE = "date"


@dataclass(frozen=True)
class Role:
    """What a column means to an engine.

    `aliases` are other headers, in English and Japanese, that suggest the role; `*` stands for any text.
    A role with `many` takes several columns, such as `reference_1` and `reference_2`.
    """

    name: str
    label: Message
    help: Message
    kind: Kind = Kind.TEXT
    required: bool = False
    many: bool = False
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Input:
    """A table that an engine reads. The first input is the main one; the others are optional.

    A `streamed` input may be larger than memory, and is read with `Rows.batches`.
    """

    name: str
    label: Message
    roles: tuple[Role, ...]
    streamed: bool = False


@dataclass(frozen=True)
class Preset:
    """A named group of settings, written as on the command line."""

    name: str
    label: Message
    settings: Mapping[str, str]


@dataclass(frozen=True)
class Sample:
    """Files under `resources/samples/<engine>/`, by input name, that run without any model."""

    language: str
    files: Mapping[str, str]
    settings: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Model:
    """A pretrained model that an engine can use, by its name on huggingface.co."""

    name: str
    purpose: Message
    megabytes: int
    licence: str


@dataclass(frozen=True)
class Engine:
    """An engine's declaration. Its code is imported on first use, from modules with fixed names."""

    name: str
    title: Message
    purpose: Message
    inputs: tuple[Input, ...]
    settings: type
    samples: tuple[Sample, ...]
    presets: tuple[Preset, ...] = ()
    models: tuple[Model, ...] = ()
    encodes: "Precision | None" = None
    """How a default run uses the default encoder, if it does. That is then loaded ahead of time."""
    masked_by: str = ""
    """The yes-or-no setting, if any, that hides contact details in a run's report."""

    def load(self) -> None:
        self._module("compute")
        self._module("inspector")

    def compute(self, inputs: "Inputs", settings: Any, context: "Context") -> "Result":
        return self._module("compute").compute(inputs, settings, context)

    def revise(self, run: "Run", context: "Context") -> "Result | None":
        """The result with `context.decisions` applied, if the engine's pages depend on them."""
        revise = getattr(self._module("compute"), "revise", None)
        return revise(run, context) if revise else None

    def inspect(self, run: "Run", query: "Query", context: "Context") -> "Sequence[View]":
        """The views of one example or live panel. Until the user edits a field, this needs no model."""
        return self._module("inspector").inspect(run, query, context)

    def export(self, run: "Run", name: str, context: "Context") -> bytes:
        """One of the files that the result lists under `exports`."""
        return self._module("exports").export(run, name, context)

    def _module(self, name: str) -> Any:
        return import_module(f"engines.{self.name}.{name}")
