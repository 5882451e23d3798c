"""Reading a result's Arrow tables, and the columns that hold a figure with its interval."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa

from engines.arrays import FloatArray, IntArray
from engines.missing import number_column
from engines.views import Column, Figure, Query, Series
from resources.translation import Text

Tables = Mapping[str, pa.Table]


def record_of(table: pa.Table, row: int) -> dict[str, Any]:
    return table.slice(row, 1).to_pylist()[0]


def row_query(panel: str, table: pa.Table, row: int) -> Query:
    """What selecting the row would ask of the inspector."""
    return Query(panel, row, record_of(table, row))


def coded(column: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, IntArray]:
    """The distinct values in order of first appearance, and each cell's index into them."""
    whole = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
    encoded = whole.dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy()


def interval_names(name: str) -> tuple[str, str, str]:
    return name, f"{name}_low", f"{name}_high"


def interval_columns(name: str, *figure_low_high: FloatArray) -> dict[str, pa.Array]:
    return dict(zip(interval_names(name), map(number_column, figure_low_high), strict=True))


def interval_figure(column: Column, record: Mapping[str, Any]) -> Figure:
    value, low, high = (record[name] for name in interval_names(column.name))
    return Figure(column.label, value, column.help, low, high, column.format)


def series_of(label: Text, table: pa.Table, *columns: str) -> Series:
    """From a figure's column, then those of its interval where the table has them."""
    figure, *bounds = columns
    shown = (figure, *(name for name in bounds if name in table.column_names))
    return Series(label, *(table[name].to_pylist() for name in shown))
