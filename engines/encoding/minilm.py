"""The two default encoders, run straight from their weights.

Importing transformers and sentence-transformers takes longer than encoding most corpora. Here texts also lie
end to end with no padding, so a text's states do not depend on its batch.
"""

import json
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch.nn.functional import layer_norm, scaled_dot_product_attention

from engines.arrays import FloatArray, offsets_of, run_positions
from engines.encoding import Recipe
from engines.encoding.encoder import unit_vectors
from engines.encoding.layers import DEVICE, Linear

Step = Callable[[torch.Tensor], torch.Tensor]


class _Layer(NamedTuple):
    project: Step
    mix: Step
    settle_mixed: Step
    widen: Step
    narrow: Step
    settle: Step


class MiniLm:
    """BERT (Devlin et al., 2019), for inference only."""

    batch_tokens = 512 if DEVICE.type == "cpu" else 16_384  # on a CPU, activations stay in its cache
    side_by_side = DEVICE.type == "cpu"

    def __init__(self, folder: Path, recipe: Recipe, half: bool) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.longest, self._normalised = recipe
        config = json.loads((folder / "config.json").read_bytes())
        self.layers, self._heads = config["num_hidden_layers"], config["num_attention_heads"]
        weights = {
            name: each.float().to(DEVICE) for name, each in load_file(folder / "model.safetensors").items()
        }

        def linear(*names: str, gelu: bool = False) -> Step:
            weight, bias = (
                torch.cat([weights[f"{name}.{part}"] for name in names]) for part in ("weight", "bias")
            )
            return Linear(weight.bfloat16(), bias.bfloat16(), gelu) if half else Linear(weight, bias, gelu)

        def norm(name: str) -> Step:
            weight, bias = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
            return partial(
                layer_norm,
                normalized_shape=weight.shape,
                weight=weight,
                bias=bias,
                eps=config["layer_norm_eps"],
            )

        self._words, self._places, self._segments = (
            weights[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
        )
        self._settle = norm("embeddings")
        self._stack = [
            _Layer(
                linear(*(f"{at}.attention.self.{name}" for name in ("query", "key", "value"))),
                linear(f"{at}.attention.output.dense"),
                norm(f"{at}.attention.output"),
                linear(f"{at}.intermediate.dense", gelu=True),
                linear(f"{at}.output.dense"),
                norm(f"{at}.output"),
            )
            for at in (f"encoder.layer.{number}" for number in range(self.layers))
        ]

    @torch.inference_mode()
    def token_states(self, batch: Sequence[Sequence[int]], layer: int = -1) -> list[FloatArray]:
        lengths = np.array([len(ids) for ids in batch])
        ids, places = np.concatenate(batch), run_positions(np.zeros_like(lengths), lengths)
        states = self._settle(self._words[ids] + self._segments[0] + self._places[places])
        runs = [(len(list(same)), length) for length, same in groupby(lengths.tolist())]
        for each in self._stack[: None if layer == -1 else layer]:
            states = each.settle_mixed(states.add_(each.mix(self._attend(each.project(states), runs))))
            states = each.settle(states.add_(each.narrow(each.widen(states))))
        return np.split(states.cpu().numpy(), offsets_of(lengths)[1:-1])

    def sentence_vectors(self, batch: Sequence[Sequence[int]]) -> FloatArray:
        means = np.stack([states.mean(axis=0) for states in self.token_states(batch)])
        return unit_vectors(means) if self._normalised else means

    def _attend(self, projected: torch.Tensor, runs: Sequence[tuple[int, int]]) -> torch.Tensor:
        """Each run is a count of texts and the length that they share, so none needs a mask."""
        parts = projected.float().split([count * length for count, length in runs])
        attended = [
            scaled_dot_product_attention(*part.view(*run, 3, self._heads, -1).permute(2, 0, 3, 1, 4))
            for part, run in zip(parts, runs, strict=True)
        ]
        return torch.cat([each.transpose(1, 2).flatten(2).flatten(0, 1) for each in attended])
