"""A loaded transformer: cutting texts into pieces that fit it, and running them in batches on every core."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, Protocol

import torch
from tokenizers import Tokenizer

from engines.arrays import FloatArray
from engines.encoding import RECIPES
from engines.encoding.minilm import MiniLm
from engines.errors import InputError
from resources.translation import tr

Batch = Sequence[Sequence[int]]


class Piece(NamedTuple):
    """As much of text number `text` as the model reads at once. Special tokens have the span (0, 0)."""

    text: int
    ids: list[int]
    spans: list[tuple[int, int]]


class Transformer(Protocol):
    tokenizer: Tokenizer
    longest: int
    layers: int
    batch_tokens: int
    side_by_side: bool
    """Whether each core takes a batch of its own, which is quicker than sharing out every product."""

    def token_states(self, batch: Batch, layer: int = -1) -> list[FloatArray]: ...

    def sentence_vectors(self, batch: Batch) -> FloatArray:
        """Through the model's own pooling."""


class Network:
    def __init__(self, model: Transformer) -> None:
        self.model = model
        model.tokenizer.no_padding()
        model.tokenizer.no_truncation()
        self._room = model.longest - model.tokenizer.num_special_tokens_to_add(False)

    def cut(self, texts: Sequence[str]) -> list[Piece]:
        """Every token of every text, in order; a long text becomes pieces of about equal length."""
        pieces, tokenizer = [], self.model.tokenizer
        for text, encoding in enumerate(tokenizer.encode_batch(list(texts), add_special_tokens=False)):
            if len(encoding) > self._room:
                count = -(-len(encoding) // self._room)
                encoding.truncate(-(-len(encoding) // count))
            whole = tokenizer.post_process(encoding)
            pieces += [Piece(text, part.ids, part.offsets) for part in (whole, *whole.overflowing)]
        return pieces

    def run(
        self, pieces: Sequence[Piece], work: Callable[[Batch], Sequence[FloatArray] | FloatArray]
    ) -> Iterator[tuple[int, FloatArray]]:
        """Each piece's index and what `work` makes of it, in batches of similar lengths, longest first."""
        order, batches, start = sorted(range(len(pieces)), key=lambda at: -len(pieces[at].ids)), [], 0
        while start < len(order):
            size = max(1, self.model.batch_tokens // max(1, len(pieces[order[start]].ids)))
            batches.append(order[start : start + size])
            start += size
        apply = _cores().map if self.model.side_by_side else map
        for chosen, made in zip(
            batches, apply(lambda chosen: work([pieces[at].ids for at in chosen]), batches), strict=True
        ):
            yield from zip(chosen, made, strict=True)


@lru_cache(maxsize=3)
def load_network(name: str, folder: Path, half: bool) -> Network:
    try:
        if name in RECIPES:
            return Network(MiniLm(folder, RECIPES[name], half))
        from engines.encoding.library import LibraryModel

        return Network(LibraryModel(folder))
    except Exception as error:  # tokenizers and safetensors raise nothing narrower for a damaged file
        raise InputError(
            tr("{folder} could not be loaded as an encoder: {cause}", folder=str(folder), cause=str(error))
        ) from error


@cache
def _cores() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(torch.get_num_threads(), initializer=torch.set_num_threads, initargs=(1,))
