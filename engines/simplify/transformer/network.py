"""An encoder-decoder Transformer that can also copy a word of its input, and decodes from a cache.

Without copying, a model needs far more than minutes to learn to repeat a name that it has never seen.
"""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, scaled_dot_product_attention

from engines.simplify.settings import Size

PAD, UNKNOWN, END = range(3)
POSITIONS = 320
PADDING_STEP = 4
"""A CPU compiles a kernel for each new shape of bfloat16 product, so batches come in few lengths."""
_REACH = 16
_DROPOUT = 0.1


class Shape(NamedTuple):
    layers: int
    heads: int
    width: int
    feed_forward: int
    words: int
    """How many it can read; it can write those that pairs most often bring in, a third of them."""
    rate: float


SHAPES = {
    Size.TINY: Shape(1, 2, 48, 96, 3000, 6e-3),
    Size.SMALL: Shape(2, 4, 128, 384, 7500, 3e-3),
    Size.PAPER: Shape(6, 16, 512, 2048, 48000, 1e-4),
}


class Place(NamedTuple):
    """Where the output so far stands against the input, at each step."""

    cursor: Tensor
    """The input position after the last word that was copied."""
    fresh: Tensor
    """Words written since then."""
    edits: Tensor
    """Words written or skipped so far, other than by copying the next one."""


class Attention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads = shape.heads
        self.query, self.out = nn.Linear(shape.width, shape.width), nn.Linear(shape.width, shape.width)
        self.key_value = nn.Linear(shape.width, 2 * shape.width)

    def memory(self, states: Tensor) -> Tensor:
        """Keys and values, by batch, key or value, head and position."""
        return self.key_value(states).unflatten(-1, (2, self.heads, -1)).permute(0, 2, 3, 1, 4)

    def forward(self, states: Tensor, memory: Tensor, mask: Tensor | None, causal: bool = False) -> Tensor:
        query = self.query(states).unflatten(-1, (self.heads, -1)).transpose(1, 2)
        mixed = scaled_dot_product_attention(query, *memory.unbind(1), attn_mask=mask, is_causal=causal)
        return self.out(mixed.transpose(1, 2).flatten(2))


class Layer(nn.Module):
    def __init__(self, shape: Shape, decodes: bool) -> None:
        super().__init__()
        self.own, self.cross = Attention(shape), Attention(shape) if decodes else None
        self.norms = nn.ModuleList(nn.LayerNorm(shape.width) for _ in range(2 + decodes))
        self.feed = nn.Sequential(
            nn.Linear(shape.width, shape.feed_forward), nn.ReLU(), nn.Linear(shape.feed_forward, shape.width)
        )

    def forward(
        self, states: Tensor, mask: Tensor, source: Tensor | None = None, past: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """The new states, and this layer's keys and values so far."""
        normed = self.norms[0](states)
        memory = self.own.memory(normed)
        if past is not None:
            memory = torch.cat([past, memory], dim=3)
        if self.cross is None:
            states = states + self.own(normed, memory, mask)
        else:
            states = states + self.own(normed, memory, None, causal=past is None)
            states = states + self.cross(self.norms[2](states), source, mask)
        return states + dropout(self.feed(self.norms[1](states)), _DROPOUT, self.training), memory


class Encoded(NamedTuple):
    states: Tensor
    keys: Tensor
    mask: Tensor
    memories: Tensor
    """By batch, then decoder layer."""


class Network(nn.Module):
    def __init__(self, shape: Shape, readable: int, writable: int) -> None:
        super().__init__()
        width = shape.width
        self.words, self.positions = nn.Embedding(readable, width), nn.Embedding(POSITIONS, width)
        self.progress = nn.ModuleList(nn.Embedding(2 * _REACH + 1, width) for _ in range(3))
        for table in (self.words, self.positions, *self.progress):
            nn.init.normal_(table.weight, std=0.3 if table is self.words else 0.1)
        self.nearby = nn.Linear(3 * width, width)
        self.encoder = nn.ModuleList(Layer(shape, False) for _ in range(shape.layers))
        self.decoder = nn.ModuleList(Layer(shape, True) for _ in range(shape.layers))
        self.encoded_norm, self.decoded_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.at_cursor, self.copy_key = nn.Linear(width, width), nn.Linear(width, width)
        self.write, self.jump = nn.Linear(width, writable), nn.Linear(width, 2 * _REACH + 1)
        with torch.no_grad():
            self.jump.bias[_REACH] = math.log(writable)

    def encode(self, source: Tensor) -> Encoded:
        words, mask = self._embed(source), (source != PAD)[:, None, None]
        padded = nn.functional.pad(words * mask[:, 0].mT, (0, 0, 1, 1))
        nearby = self.nearby(torch.cat([padded[:, :-2], words, padded[:, 2:]], dim=-1))
        states = words + nearby + self.positions.weight[: source.shape[1]]
        for layer in self.encoder:
            states, _ = layer(states, mask)
        states = self.encoded_norm(states)
        memories = torch.stack([layer.cross.memory(states) for layer in self.decoder], dim=1)
        return Encoded(states, self.copy_key(states), mask, memories)

    def decode(
        self, encoded: Encoded, previous: Tensor, place: Place, past: list[Tensor] | None = None
    ) -> tuple[Tensor, list[Tensor]]:
        """Scores for writing each word, then for copying each position, and the next step's cache."""
        steps = torch.arange(previous.shape[1], device=previous.device) + (past[0].shape[3] if past else 0)
        under = encoded.states.gather(1, place.cursor[..., None].expand(-1, -1, encoded.states.shape[-1]))
        states = self._embed(previous) + self.positions(steps) + self.at_cursor(under)
        counts = (steps - place.cursor, place.fresh, place.edits - _REACH)
        for table, count in zip(self.progress, counts, strict=True):
            states = states + table(_bucket(count))
        cache = []
        for at, layer in enumerate(self.decoder):
            states, memory = layer(states, encoded.mask, encoded.memories[:, at], past[at] if past else None)
            cache.append(memory)
        states = self.decoded_norm(states)
        distance = torch.arange(encoded.states.shape[1], device=previous.device) - place.cursor[..., None]
        copying = states @ encoded.keys.mT / states.shape[-1] ** 0.5 + self.jump(states).gather(
            2, _bucket(distance)
        )
        return torch.cat([self.write(states), copying], dim=-1), cache

    def _embed(self, ids: Tensor) -> Tensor:
        known = ids.where(ids < self.words.num_embeddings, UNKNOWN)
        return dropout(self.words(known), _DROPOUT, self.training)


def advance(place: Place, source: Tensor, word: Tensor, before: Tensor, rare: Tensor) -> Place:
    """The place after writing `word`, which follows `before`. It counts as copied from a position just ahead
    of the cursor, from one where it follows the same word, or from anywhere if it is `rare`."""
    distance = torch.arange(source.shape[1], device=source.device) - place.cursor[:, None]
    sure = 2 * ((distance >= 0) & (distance < 3)) + 2 * (source.roll(1, 1) == before[:, None]) + rare[:, None]
    best, at = ((source == word[:, None]) * (sure - distance.abs() / 400)).max(dim=1)
    copied = best > 0.1
    skipped = (at - place.cursor - place.fresh).clamp(min=0)
    cursor = torch.where(copied, (at + 1).minimum((source == END).int().argmax(dim=1)), place.cursor)
    return Place(cursor, (place.fresh + 1) * ~copied, place.edits + torch.where(copied, skipped, 1))


def _bucket(count: Tensor) -> Tensor:
    return count.clamp(-_REACH, _REACH) + _REACH
