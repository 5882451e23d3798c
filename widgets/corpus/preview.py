"""A corpus as a table whose headers show the roles."""

from collections.abc import Sequence

import pyarrow as pa

from app.corpus import Corpus
from app.roles import Roles
from engines.declaration import Input, Role
from engines.text.normal import fold
from engines.views import Column, Table
from resources.translation import Text, paragraph, tr
from widgets.text import shorten

LONGEST_NOTE = 200
LINE = " "
"""The column of row numbers. No header is only a space."""


def preview(corpus: Corpus, declared: Input | None, roles: Roles) -> Table:
    played = {
        header: role
        for role in (declared.roles if declared else ())
        for header in roles.get(role.name, ())
        if role.many or len(roles[role.name]) == 1
    }
    columns = [_column(header, played.get(header)) for header in corpus.table.column_names]
    number = Column(LINE, tr("Row"), tr("The row's number in the file."))
    return Table(corpus.table.add_column(0, LINE, pa.array(corpus.lines)), [number, *columns])


def in_brief(notes: Sequence[Text]) -> str:
    return paragraph(shorten(str(note), LONGEST_NOTE) for note in notes)


def _column(header: str, role: Role | None) -> Column:
    if role is None:
        return Column(header)
    said = fold(header) == fold(str(role.label))
    return Column(header, f"{header} ✓" if said else f"{header} → {role.label}", role.help)
