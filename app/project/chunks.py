"""Tables as pieces of Arrow IPC, a column at a time, so that tables with a column in common share it."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

_CHUNK_BYTES = 4 << 20


def schema_chunk(table: pa.Table) -> pa.Buffer:
    return as_chunk(table.schema.empty_table())


def column_chunks(column: pa.ChunkedArray) -> Iterator[pa.Buffer]:
    # A power of two, so that changing one cell seldom moves the boundaries between chunks.
    rows = 1 << (_CHUNK_BYTES * len(column) // max(column.nbytes, 1)).bit_length() >> 1 or 1
    for start in range(0, len(column), rows):
        yield as_chunk(pa.table({"cells": pa.concat_arrays(column.slice(start, rows).chunks)}))


def joined(schema: pa.Table, columns: Sequence[Sequence[pa.Table]]) -> pa.Table:
    arrays = [
        pa.chunked_array([array for piece in pieces for array in piece[0].chunks], field.type)
        for field, pieces in zip(schema.schema, columns, strict=True)
    ]
    return pa.Table.from_arrays(arrays, schema=schema.schema)


def read_chunk(stream: pa.Buffer) -> pa.Table:
    table = pa.ipc.open_stream(stream).read_all()
    table.validate(full=True)
    return table


def compressed(stream: pa.Buffer) -> pa.Buffer:
    return pa.compress(stream, "zstd")


def decompressed(data: bytes) -> pa.Buffer:
    return pa.input_stream(pa.py_buffer(data), compression="zstd").read_buffer()


def as_chunk(table: pa.Table) -> pa.Buffer:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)
    return sink.getvalue()
