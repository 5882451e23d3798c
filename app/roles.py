"""Which column plays which role."""

import re
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase

import pyarrow as pa

from app.corpus import Corpus
from app.files.dates import read_dates
from app.files.numbers import read_numbers
from app.files.source import Source
from app.files.values import Values, key_cells
from engines.declaration import Input, Kind, Role
from engines.errors import InputError
from engines.rows import Rows
from engines.text.normal import fold
from resources.translation import Message, some, tr

Roles = Mapping[str, Sequence[str]]
"""The headers that play each role. Several, for a role that takes one, are a question for the user."""

_COPY = re.compile(r" \(\d+\)$")
_NUMBER = re.compile(r"_?\d+$")


def guess_roles(declared: Input, headers: Sequence[str], chosen: Roles) -> Roles:
    """`chosen`, and for every other role the columns that its name, or else its aliases, suggest."""
    roles = {name: list(each) for name, each in chosen.items()}
    taken = {header for each in roles.values() for header in each}
    free = {header: _plain(_COPY.sub("", header)) for header in headers if header not in taken}
    for suggests in (_is_name, _is_alias, _fits_pattern):
        for role in declared.roles:
            if role.name not in roles and (found := [each for each in free if suggests(role, free[each])]):
                roles[role.name] = found
                free = {header: plain for header, plain in free.items() if header not in found}
    required = [role for role in declared.roles if role.required]
    if len(headers) == len(free) == len(required) == 1:
        roles.setdefault(required[0].name, list(free))
    return {role.name: roles.get(role.name, []) for role in declared.roles}


def is_unsettled(role: Role, headers: Sequence[str]) -> bool:
    """Whether a required role has no column, or a role that takes one has several."""
    return (role.required and not headers) or (len(headers) > 1 and not role.many)


def role_question(declared: Input, corpus: Corpus, roles: Roles) -> Message | None:
    """What the user must settle before the corpus can be run, if anything. Reads no cell."""
    headers = corpus.table.column_names
    for role in declared.roles:
        given = roles.get(role.name, ())
        option = f"--map {declared.name}.{role.name}=COLUMN"
        if (role.required and not given) or any(header not in headers for header in given):
            return tr(
                '{file} has no column for "{role}". Its columns are: {names}. '
                "Choose one under Task in the window, or with {option}.",
                file=corpus.name,
                role=role.label,
                names=some(headers, 30),
                option=option,
            )
        if len(given) > 1 and not role.many:
            return tr(
                'In {file}, "{role}" could be any of: {names}. '
                "Choose one under Task in the window, or with {option}.",
                file=corpus.name,
                role=role.label,
                names=list(given),
                option=option,
            )
    return None


def bind_roles(declared: Input, corpus: Corpus, roles: Roles) -> Rows:
    if question := role_question(declared, corpus, roles):
        raise InputError(question)
    source = Source.parse(corpus.source)
    columns = {
        role.name: {header: _typed(corpus, header, role.kind, source) for header in roles.get(role.name, ())}
        for role in declared.roles
    }
    if source.rows <= corpus.table.num_rows:
        return Rows(corpus.name, columns, corpus.table, corpus.lines)
    if not declared.streamed:
        raise InputError(
            tr(
                "{file} was opened as a background corpus. Open it as a file to use it here.",
                file=corpus.name,
            )
        )
    from app.files.streamed import StreamedRows

    return StreamedRows(corpus.name, columns, corpus.table, corpus.lines, source)


def _plain(header: str) -> str:
    return re.sub(r"[ \-]", "_", fold(header))


def _is_name(role: Role, header: str) -> bool:
    return header == role.name or (role.many and _NUMBER.sub("", header) == role.name)


def _is_alias(role: Role, header: str) -> bool:
    stems = {header, _NUMBER.sub("", header)} if role.many else {header}
    return any(
        fnmatchcase(stem, _pattern(alias)) for alias in role.aliases if "*" not in alias for stem in stems
    )


def _fits_pattern(role: Role, header: str) -> bool:
    return any(fnmatchcase(header, _pattern(alias)) for alias in role.aliases)


def _pattern(alias: str) -> str:
    """A hyphen between brackets is a range."""
    return fold(alias) if "[" in alias else _plain(alias)


def _typed(corpus: Corpus, header: str, kind: Kind, source: Source) -> pa.ChunkedArray:
    if kind is Kind.TEXT:
        return corpus.table[header]
    if kind is Kind.KEY:
        return key_cells(corpus.table[header])
    if kind is Kind.DATE:
        return read_dates(Values(corpus, header), source)
    return read_numbers(Values(corpus, header), source, rating=kind is Kind.RATING)
