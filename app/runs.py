"""Running an engine, and asking a finished run about its examples."""

import hashlib
import json
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import datetime
from functools import cached_property
from typing import Any

from app.corpus import Corpus
from engines import NAMES, load_engine
from engines.context import Context
from engines.declaration import Engine
from engines.encoding import default_encoder
from engines.result import Result, Run
from engines.rows import Inputs
from engines.settings import former_values, parse_settings, spell_settings
from engines.text.language import detect_language
from engines.text.lexicon import Lexicon
from engines.views import Decision, Query, View
from resources import VERSION


class _Derives:
    """What is cached on an instance stays in the process that derived it."""

    def __getstate__(self: Any) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}


@dataclass(frozen=True)
class Request(_Derives):
    """Everything that a run depends on. `corpora` and `roles` are by input name."""

    engine: str
    corpora: Mapping[str, Corpus]
    roles: Mapping[str, Mapping[str, Sequence[str]]]
    settings: Mapping[str, str] = field(default_factory=dict)
    lexicon: Lexicon = field(default_factory=Lexicon)
    decisions: tuple[Decision, ...] = ()

    @cached_property
    def inputs(self) -> Inputs:
        from app.roles import bind_roles

        return {
            declared.name: bind_roles(declared, self.corpora[declared.name], self.roles[declared.name])
            for declared in load_engine(self.engine).inputs
            if declared.name in self.corpora
        }


@dataclass(frozen=True, eq=False)
class Record(_Derives):
    """A finished run. Its request spells out every setting, so later defaults cannot change it."""

    request: Request
    result: Result
    version: str = VERSION
    finished: str = field(default_factory=lambda: datetime.now().astimezone().isoformat(timespec="seconds"))
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def __post_init__(self) -> None:
        """A run stored before a setting existed is given the value that it was made with."""
        former = former_values(self.engine.settings) if self.request.engine in NAMES else {}
        if former.keys() - self.request.settings.keys():
            settings = former | dict(self.request.settings)
            object.__setattr__(self, "request", replace(self.request, settings=settings))

    @property
    def engine(self) -> Engine:
        return load_engine(self.request.engine)

    @cached_property
    def run(self) -> Run:
        return Run(
            self.request.inputs, parse_settings(self.engine.settings, self.request.settings), self.result
        )

    @property
    def signature(self) -> str:
        """One line to quote beside a figure."""
        parts = {"engine": self.request.engine, **self.result.signature}
        if self.request.lexicon:
            parts["word_lists"] = _short_hash(asdict(self.request.lexicon))
        if self.request.decisions:
            parts["decisions"] = _short_hash([asdict(decision) for decision in self.request.decisions])
        return "|".join(f"{key}:{value}" for key, value in {**parts, "version": self.version}.items())


def execute(context: Context, request: Request) -> Record:
    engine = load_engine(request.engine)
    settings = parse_settings(engine.settings, request.settings)
    request = replace(request, settings=spell_settings(settings))
    return Record(
        request, engine.compute(request.inputs, settings, _within(context, request, request.decisions))
    )


def warm_up(context: Context, name: str, corpus: Corpus) -> None:
    """Load an engine's code, and the encoder for this corpus, while the user is still looking at things."""
    engine = load_engine(name)
    engine.load()
    rows = [" ".join(row.values()) for row in corpus.table.slice(0, 50).to_pylist()]
    if engine.encodes and context.models.has(encoder := default_encoder(detect_language(rows))):
        from engines.encoding.encoder import Encoder

        Encoder(encoder, context, engine.encodes).network()


def revise(context: Context, record: Record, decisions: tuple[Decision, ...]) -> Record | None:
    """A new record with `decisions` applied, or None when the engine's pages do not depend on them."""
    result = record.engine.revise(record.run, _within(context, record.request, decisions))
    if result is None:
        return None
    return Record(replace(record.request, decisions=decisions), result, finished=record.finished)


def inspect(
    context: Context, record: Record, query: Query, decisions: tuple[Decision, ...]
) -> Sequence[View]:
    return record.engine.inspect(record.run, query, _within(context, record.request, decisions))


def export(context: Context, record: Record, name: str, decisions: tuple[Decision, ...]) -> bytes:
    return record.engine.export(record.run, name, _within(context, record.request, decisions))


def _within(context: Context, request: Request, decisions: tuple[Decision, ...]) -> Context:
    return replace(context, lexicon=request.lexicon, decisions=decisions)


def _short_hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:8]
