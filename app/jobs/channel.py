"""Messages between the window and its own job process. This is the only use of pickle; none is stored."""

import io
import pickle
import uuid
from collections.abc import Iterable, MutableMapping
from enum import StrEnum
from multiprocessing.connection import Connection
from typing import Any

import numpy as np
import pyarrow as pa

from app.corpus import Corpus
from app.project.chunks import as_chunk, read_chunk
from app.runs import Record
from engines.views import Tone

_CHUNK = 1 << 20  # copying this much holds the GIL for well under a millisecond
_LARGE = 1 << 16
_CHEAP_TO_COPY = 1 << 23


class Channel:
    """One end of a pipe. Corpora, records and large tables cross it once, and after that go by name."""

    def __init__(self, connection: Connection, held: MutableMapping[str, Any]) -> None:
        self._connection = connection
        self._held = held

    @property
    def names(self) -> list[str]:
        return list(self._held)

    def keep_only(self, names: Iterable[str]) -> None:
        for name in self._held.keys() - set(names):
            del self._held[name]

    def send(self, message: object) -> None:
        stream = io.BytesIO()
        pickler = _Pickler(stream, self._held)
        pickler.dump(message)
        pickler.dump(dict(pickler.new.values()))
        self._held.update(pickler.new.values())
        self._connection.send((stream.getvalue(), [buffer.nbytes for buffer in pickler.buffers]))
        for buffer in pickler.buffers:
            for start in range(0, buffer.nbytes, _CHUNK):
                self._connection.send_bytes(buffer[start : start + _CHUNK])

    def receive(self) -> Any:
        data, sizes = self._connection.recv()
        buffers = [np.empty(size, np.uint8).data for size in sizes]
        for buffer in buffers:
            for start in range(0, buffer.nbytes, _CHUNK):
                self._connection.recv_bytes_into(buffer, start)
        unpickler = _Unpickler(io.BytesIO(data), buffers=buffers)
        unpickler.held = self._held
        message = unpickler.load()
        self._held.update(unpickler.load())
        return message

    def close(self) -> None:
        self._connection.close()
        self._held.clear()


class _Pickler(pickle.Pickler):
    def __init__(self, stream: io.BytesIO, held: MutableMapping[str, Any]) -> None:
        buffers: list[memoryview] = []
        super().__init__(stream, 5, buffer_callback=lambda buffer: _in_band(buffer, buffers))
        self.buffers = buffers
        self.new: dict[int, tuple[str, object]] = {}
        self._known = {id(value): (name, value) for name, value in held.items()}

    def reducer_override(self, value: object) -> Any:
        # Pickle takes a table apart column by column with the GIL held; it only pays where it saves a copy.
        if isinstance(value, pa.Table) and value.get_total_buffer_size() < _CHEAP_TO_COPY:
            return read_chunk, (as_chunk(value),)
        # An engine's own enum goes as text, as in a project, or the window would import that engine.
        own = isinstance(value, StrEnum) and not isinstance(value, Tone)
        return (str, (str(value),)) if own else NotImplemented

    def persistent_id(self, value: object) -> str | None:
        if id(value) in self._known:
            return self._known[id(value)][0]
        large = isinstance(value, pa.Table) and value.get_total_buffer_size() > _LARGE
        if large or isinstance(value, Corpus | Record):
            self.new.setdefault(id(value), (uuid.uuid4().hex, value))
        return None


class _Unpickler(pickle.Unpickler):
    held: MutableMapping[str, Any]

    def persistent_load(self, name: str) -> Any:
        return self.held[name]


def _in_band(buffer: pickle.PickleBuffer, apart: list[memoryview]) -> bool:
    if buffer.raw().nbytes < _LARGE:
        return True
    apart.append(buffer.raw())
    return False
