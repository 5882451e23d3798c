"""From an engine's form to a request, and sensible first choices for a new corpus."""

from collections.abc import Sequence
from dataclasses import replace

from app.corpus import Corpus
from app.project.contents import Contents, Setup
from app.roles import Roles, guess_roles
from app.runs import Request
from engines import NAMES, load_engine
from engines.declaration import Engine, Input
from engines.errors import InputError
from resources.translation import tr


def corpora_of(contents: Contents, setup: Setup) -> dict[str, Corpus]:
    by_id = {corpus.id: corpus for corpus in contents.corpora}
    return {name: by_id[key] for name, key in setup.corpora.items() if key in by_id}


def roles_of(declared: Input, corpus: Corpus, setup: Setup) -> Roles:
    """What the user chose, where those columns still exist, and a guess for the rest."""
    headers = corpus.table.column_names
    chosen = {
        role: each for role, each in setup.roles.get(declared.name, {}).items() if set(each) <= set(headers)
    }
    return guess_roles(declared, headers, chosen)


def request_for(contents: Contents, engine: Engine) -> Request:
    setup = contents.setups.get(engine.name, Setup())
    corpora = corpora_of(contents, setup)
    if engine.inputs[0].name not in corpora:
        raise InputError(tr("Open a file or paste some text first, or try a sample from the Start page."))
    roles = {
        each.name: roles_of(each, corpora[each.name], setup) for each in engine.inputs if each.name in corpora
    }
    return Request(
        engine.name, corpora, roles, setup.settings, contents.lexicon, contents.decisions.get(engine.name, ())
    )


def setup_for(request: Request) -> Setup:
    return Setup(
        {name: corpus.id for name, corpus in request.corpora.items()}, request.roles, request.settings
    )


def with_corpus(setup: Setup, name: str, corpus: Corpus | None) -> Setup:
    """`setup` with another corpus, or none, as one input. That input's roles are guessed afresh."""
    corpora = {key: each for key, each in setup.corpora.items() if key != name}
    roles = {key: each for key, each in setup.roles.items() if key != name}
    return replace(setup, corpora=corpora | ({name: corpus.id} if corpus else {}), roles=roles)


def with_role(setup: Setup, name: str, role: str, headers: Sequence[str]) -> Setup:
    return replace(setup, roles={**setup.roles, name: {**setup.roles.get(name, {}), role: headers}})


def use_of(engine: Engine, setup: Setup, corpus: Corpus) -> tuple[Input | None, Roles]:
    """Which of the engine's inputs the corpus is, if any, and its roles there."""
    declared = next((each for each in engine.inputs if setup.corpora.get(each.name) == corpus.id), None)
    return declared, roles_of(declared, corpus, setup) if declared else {}


def place_corpus(contents: Contents, current: Engine, corpus: Corpus) -> tuple[Engine, Setup]:
    """The engine and input whose roles a newly opened corpus fits best, preferring the current engine."""
    has_main = current.inputs[0].name in corpora_of(contents, contents.setups.get(current.name, Setup()))
    places = [(current, each) for each in current.inputs[: None if has_main else 1] if not each.streamed]
    places += [(engine, engine.inputs[0]) for engine in map(load_engine, NAMES) if engine is not current]
    engine, declared = max(places, key=lambda place: _fit(place[1], corpus))
    setup = contents.setups.get(engine.name, Setup())
    if declared is engine.inputs[0]:
        # Tables that went with the last main input, such as its references, would be wrong for this one.
        setup = _with_unused(contents, engine, Setup(settings=setup.settings))
    return engine, with_corpus(setup, declared.name, corpus)


def _with_unused(contents: Contents, engine: Engine, setup: Setup) -> Setup:
    """Give the optional inputs the corpora that were opened too early to have a use."""
    used = {
        corpus.id
        for name, each in contents.setups.items()
        for declared in load_engine(name).inputs
        if (corpus := corpora_of(contents, each).get(declared.name)) and any(_fit(declared, corpus))
    }
    used |= {corpus.id for record in contents.records for corpus in record.request.corpora.values()}
    for corpus in (each for each in contents.corpora if each.id not in used):
        fits = {each.name: _fit(each, corpus) for each in engine.inputs[1:] if not each.streamed}
        if fits and any(fits[best := max(fits, key=fits.__getitem__)]):
            setup = with_corpus(setup, best, corpus)
    return setup


def _fit(declared: Input, corpus: Corpus) -> tuple[int, int]:
    """How many columns get a role, and how many of those roles are required; nothing if one is missing."""
    roles = guess_roles(declared, corpus.table.column_names, {})
    required = [role.name for role in declared.roles if role.required]
    if not all(roles.get(name) for name in required):
        return 0, 0
    return sum(len(roles[role.name][: None if role.many else 1]) for role in declared.roles), len(required)
