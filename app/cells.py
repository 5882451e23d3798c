"""A table's cells as people read them."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from engines.views import Column
from resources.translation import Message, Text

if TYPE_CHECKING:
    import pyarrow as pa


def shown_columns(table: "pa.Table", columns: Sequence[Column]) -> Sequence[Column]:
    return columns or [Column(name) for name in table.column_names]


def heading(column: Column) -> str:
    return str(column.label or column.name)


def is_numeric(table: "pa.Table", column: Column) -> bool:
    from pyarrow import types

    kind = table.schema.field(column.name).type
    return not column.words and (types.is_integer(kind) or types.is_floating(kind))


def cell_text(value: Any, column: Column) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if (word := column.words.get(str(value))) is not None:
        return str(word)
    if isinstance(value, bool):
        return "✓" if value else ""
    return format(value, column.format) if isinstance(value, float) else str(value)


def figure_text(value: float | Text | None, spec: str) -> str:
    if isinstance(value, str | Message):
        return str(value)
    return "–" if value is None or math.isnan(value) else format(value, spec)
