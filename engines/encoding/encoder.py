"""Texts as vectors. Each distinct text is encoded once, none is cut short, and vectors are cached."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engines.arrays import FloatArray, IntArray, numbered, offsets_of, run_positions, slices
from engines.context import Context
from engines.encoding.cache import VectorCache
from engines.encoding.precision import Precision, number_format
from resources.translation import tr

if TYPE_CHECKING:
    from engines.encoding.network import Batch, Network, Transformer

_TEXTS_PER_ROUND = 2048
_HEADER = 3  # a cached row is its passage's start, end and token count, then the vector


class Pooling(StrEnum):
    MODEL = "model"  # what sentence-transformers gives
    MEAN = "mean"  # the mean of the last hidden states
    FIRST = "first"  # the last hidden state of [CLS]


class Passages(NamedTuple):
    """Text `t` has the passages `offsets[t]:offsets[t + 1]`, at least one. Vectors are not normalised."""

    vectors: FloatArray
    offsets: IntArray
    spans: IntArray
    tokens: IntArray


class TokenStates(NamedTuple):
    """One text's tokens. Special tokens have the span (0, 0)."""

    states: FloatArray
    ids: IntArray
    spans: IntArray


class Encoder:
    """Any sentence-transformers or Hugging Face encoder, by name or folder. Raises `MissingModelError`.

    The model is loaded only when a text is not in the cache, and then stays loaded in the process.
    """

    def __init__(self, name: str, context: Context, precision: Precision = Precision.FLOAT32) -> None:
        self.name, self.number_format = name, number_format(name, precision)
        self._context = context
        self._folder = context.models.folder(name)
        self.cache = VectorCache(context.models.cache)
        files = sorted((file.name, file.stat()) for file in self._folder.iterdir() if file.is_file())
        self._identity = repr(
            [self.number_format, *((name, stat.st_size, stat.st_mtime_ns) for name, stat in files)]
        ).encode()

    def network(self) -> "Network":
        self._context.progress(tr("Loading {model}", model=self.name))
        return self._load()

    def cache_keys(self, purpose: str, texts: Iterable[str]) -> list[bytes]:
        salt = hashlib.sha256(self._identity + purpose.encode()).digest()
        return [hashlib.sha256(salt + text.encode()).digest()[:16] for text in texts]

    def embed(self, texts: Sequence[str]) -> FloatArray:
        """A unit vector for each text."""
        return unit_vectors(self.vectors(texts))

    def vectors(self, texts: Sequence[str], pooling: Pooling = Pooling.MODEL) -> FloatArray:
        """A vector for each text, not normalised; a long text's passages are averaged by their length."""
        vectors, offsets, _, tokens = self.passages(texts, pooling)
        if len(vectors) == len(texts):
            return vectors
        totals = np.repeat(np.add.reduceat(tokens, offsets[:-1]), np.diff(offsets))
        return np.add.reduceat(vectors * (tokens / totals).astype(np.float32)[:, None], offsets[:-1])

    def passages(self, texts: Sequence[str], pooling: Pooling = Pooling.MODEL) -> Passages:
        distinct, places = numbered(texts)
        data, counts = bytearray(), []
        for value in self._stored(distinct, pooling):
            counts.append(int.from_bytes(value[:4], "little"))
            data += memoryview(value)[4:]
        lengths = np.array(counts, np.int64)
        rows = np.frombuffer(data, "<f4").reshape(lengths.sum(), -1 if counts else _HEADER)
        if len(distinct) < len(texts):
            rows, lengths = rows[run_positions(offsets_of(lengths)[places], lengths[places])], lengths[places]
        header = rows[:, :_HEADER].astype(np.int64)
        return Passages(rows[:, _HEADER:], offsets_of(lengths), header[:, :2], header[:, 2])

    def token_states(self, texts: Sequence[str], layer: int = -1) -> list[TokenStates]:
        """Every token's hidden state. These are not cached, and are large: ask for a block at a time."""
        network = self._load()
        pieces = network.cut(texts)
        states = dict(network.run(pieces, partial(network.model.token_states, layer=layer)))
        parts: list[list[TokenStates]] = [[] for _ in texts]
        for at, (text, ids, spans) in enumerate(pieces):
            parts[text].append(TokenStates(states[at], np.array(ids), np.array(spans).reshape(-1, 2)))
        return [TokenStates(*map(np.concatenate, zip(*own, strict=True))) for own in parts]

    def _load(self) -> "Network":
        from engines.encoding.network import load_network

        return load_network(self.name, self._folder, self.number_format == "bfloat16")

    def _stored(self, texts: Sequence[str], pooling: Pooling) -> Iterator[bytes]:
        """Each text's cached form. Each round is cached as it ends, so that a cancelled run loses little."""
        reached, network = offsets_of(np.fromiter(map(len, texts), np.int64, len(texts))), None
        for part in slices(len(texts), _TEXTS_PER_ROUND):
            some = texts[part]
            keys = self.cache_keys(pooling, some)
            found = self.cache.get(keys)
            if missing := {key: text for key, text in zip(keys, some, strict=True) if key not in found}:
                network = network or self.network()
                share = reached[part.start], reached[part.stop], reached[-1]
                made = dict(
                    zip(missing, self._encode(network, list(missing.values()), pooling, share), strict=True)
                )
                self.cache.put(made)
                found |= made
            yield from map(found.__getitem__, keys)

    def _encode(
        self, network: "Network", texts: Sequence[str], pooling: Pooling, share: tuple[int, int, int]
    ) -> list[bytes]:
        """For the progress bar, `share` is where these texts start and end in the job, and its length."""
        pieces, (done, end, total) = network.cut(texts), map(float, share)
        per_token = (end - done) / max(1, sum(len(piece.ids) for piece in pieces))
        stage, vectors = tr("Encoding texts"), {}
        for at, vector in network.run(pieces, partial(_pool, network.model, pooling)):
            self._context.progress(stage, done, total)
            vectors[at], done = vector, done + per_token * len(pieces[at].ids)
        rows: list[list[bytes]] = [[] for _ in texts]
        for at, piece in enumerate(pieces):
            spans = [span for span in piece.spans if span[1]] or [(0, 0)]
            header = (spans[0][0], spans[-1][1], max(1, len(piece.ids)))
            rows[piece.text].append(np.concatenate([header, vectors[at]]).astype("<f4").tobytes())
        return [len(own).to_bytes(4, "little") + b"".join(own) for own in rows]


def unit_vectors(vectors: FloatArray) -> FloatArray:
    """Zero vectors stay zero."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32(1e-12))


def _pool(model: "Transformer", pooling: Pooling, batch: "Batch") -> FloatArray:
    if pooling is Pooling.MODEL:
        return model.sentence_vectors(batch)
    kept = slice(1) if pooling is Pooling.FIRST else slice(None)
    return np.stack([own[kept].sum(axis=0) / max(1, len(own[kept])) for own in model.token_states(batch)])
