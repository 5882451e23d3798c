"""Any other encoder, through sentence-transformers."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer
from transformers.utils import logging

from engines.arrays import FloatArray
from engines.encoding.layers import DEVICE, speed_up

_LONGEST = 512


class LibraryModel:
    batch_tokens = 1024 if DEVICE.type == "cpu" else 16_384
    side_by_side = False

    def __init__(self, folder: Path) -> None:
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        self._model = (
            SentenceTransformer(str(folder), device=str(DEVICE), local_files_only=True).float().eval()
        )
        speed_up(self._model.transformers_model)
        self.tokenizer = Tokenizer.from_str(self._model.tokenizer.backend_tokenizer.to_str())
        self.longest = min(self._model.max_seq_length or _LONGEST, _LONGEST)
        self.layers = self._model.transformers_model.config.num_hidden_layers

    @torch.inference_mode()
    def token_states(self, batch: Sequence[Sequence[int]], layer: int = -1) -> list[FloatArray]:
        output = self._model.transformers_model(**self._padded(batch), output_hidden_states=layer != -1)
        states = (output.last_hidden_state if layer == -1 else output.hidden_states[layer]).cpu().numpy()
        return [own[: len(ids)] for own, ids in zip(states, batch, strict=True)]

    @torch.inference_mode()
    def sentence_vectors(self, batch: Sequence[Sequence[int]]) -> FloatArray:
        return self._model(self._padded(batch))["sentence_embedding"].cpu().numpy()

    def _padded(self, batch: Sequence[Sequence[int]]) -> dict[str, torch.Tensor]:
        lengths = np.array([len(ids) for ids in batch])
        mask = np.arange(max(1, lengths.max())) < lengths[:, None]
        ids = np.full(mask.shape, self._model.tokenizer.pad_token_id or 0)
        ids[mask] = np.concatenate(batch)
        tensors = {"input_ids": ids, "attention_mask": mask.astype(np.int64)}
        return {name: torch.from_numpy(each).to(DEVICE) for name, each in tensors.items()}
