"""A trained Transformer as a rewriter: of each sentence's outputs, the best that keeps its facts."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from engines.arrays import slices
from engines.simplify.controls import Controls
from engines.simplify.facts import breaks_facts
from engines.simplify.kept import Stored
from engines.simplify.pairs import LONGEST
from engines.simplify.rewriter import Care, Rewrite
from engines.simplify.scoring.features import Yardstick
from engines.simplify.sentence import Sentence, read_all
from engines.simplify.settings import LabelPlace
from engines.simplify.transformer.labels import Labelling
from engines.text.language import Language

_BEAMS = 4
_BATCH = 32
# What coming one bucket closer to a control is worth, in mean log chance per word.
_PULL = 0.5
DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


class Backend(Protocol):
    module: Any
    rate: float
    batch: int

    def keep(self, folder: Path) -> None: ...

    def loss(
        self, sources: Sequence[Sentence], labels: Sequence[list[str]], targets: Sequence[Sentence]
    ) -> Any: ...

    def generate(
        self, sources: Sequence[Sentence], labels: Sequence[list[str]], beams: int
    ) -> list[list[tuple[str, float]]]: ...


@contextmanager
def half_precision() -> Iterator[None]:
    """bfloat16 products where the hardware has them; elsewhere they are slower than float32."""
    if DEVICE.type == "cpu":
        capable = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        # The fused kernel's bfloat16 backward pass takes longer than the rest of a step together.
        with torch.autocast("cpu", torch.bfloat16, capable), sdpa_kernel(SDPBackend.MATH):
            yield
    else:
        with torch.autocast(
            DEVICE.type, torch.bfloat16, DEVICE.type == "cuda" and torch.cuda.is_bf16_supported()
        ):
            yield


def weights_of(backend: Backend) -> dict[str, np.ndarray]:
    return {
        f"weights.{name}": each.detach().cpu().numpy() for name, each in backend.module.named_parameters()
    }


def set_weights(backend: Backend, stored: Stored) -> None:
    weights = stored.group("weights")
    with torch.no_grad():
        for name, parameter in backend.module.named_parameters():
            parameter.copy_(torch.from_numpy(weights[name]))


@dataclass(frozen=True)
class TransformerModel:
    """`notes` hold what it was trained on and for how long, and its loss curve."""

    backend: Backend
    labelling: Labelling
    notes: Mapping[str, Any]
    longest = LONGEST

    @property
    def levels(self) -> Sequence[str]:
        return self.notes["levels"]

    @property
    def languages(self) -> Sequence[Language]:
        return [Language(self.notes["language"])]

    @classmethod
    def restored(cls, stored: Stored, folder: Path) -> "TransformerModel":
        labelling = Labelling(stored.notes["labels"], LabelPlace(stored.notes["place"]))
        backend: Backend
        if vocabulary := stored.notes["vocabulary"]:
            from engines.simplify.transformer.scratch import Scratch

            backend = Scratch(labelling, **vocabulary)
        else:
            from engines.simplify.transformer.pretrained import Pretrained

            backend = Pretrained(labelling, folder, weights=False)
        set_weights(backend, stored)
        backend.module.to(DEVICE).eval()
        return cls(backend, labelling, stored.notes)

    def rewrite(
        self, sentences: Sequence[Sentence], controls: Sequence[Controls], care: Care
    ) -> list[Rewrite]:
        """A briefly trained model edits too little, so an output that misses its controls goes in again.

        Without the fact check, as in the study, the output is the labels' work alone: the first, greedy one.
        """
        asked = list(zip(sentences, controls, strict=True))
        outputs = self._generate(sentences, controls, _BEAMS if care.facts else 1)
        drafts = [_pick(*pair, own, care) for pair, own in zip(asked, outputs, strict=True)]
        again = {
            row: draft
            for row, draft in enumerate(drafts)
            if care.facts and draft and len(draft.words) <= LONGEST and _miss(*asked[row], draft) > 1
        }
        outputs = self._generate(list(again.values()), [controls[row] for row in again], _BEAMS)
        for (row, first), own in zip(again.items(), outputs, strict=True):
            second = _pick(*asked[row], own, care)
            if second and _miss(*asked[row], second) < _miss(*asked[row], first):
                drafts[row] = second
        return [
            Rewrite((draft or source).text, held=draft is None)
            for source, draft in zip(sentences, drafts, strict=True)
        ]

    def _generate(
        self, sentences: Sequence[Sentence], controls: Sequence[Controls], beams: int
    ) -> list[dict[str, float]]:
        """Each sentence's outputs with their scores, decoded in batches of about one length."""
        labelled = {
            each: self.labelling.nearest(each, self.notes["trained_labels"]) for each in set(controls)
        }
        order = sorted(range(len(sentences)), key=lambda row: len(sentences[row].words))
        outputs: dict[int, list[tuple[str, float]]] = {}
        for block in slices(len(order), _BATCH):
            rows = order[block]
            labels = [labelled[controls[row]] for row in rows]
            with torch.inference_mode():
                outputs.update(
                    zip(
                        rows,
                        self.backend.generate([sentences[row] for row in rows], labels, beams),
                        strict=True,
                    )
                )
        return [dict(reversed(outputs[row])) for row in range(len(sentences))]


def _miss(source: Sentence, controls: Controls, draft: Sentence) -> float:
    return controls.miss(Yardstick(source.forms, source.language)(draft.forms))


def _pick(source: Sentence, controls: Controls, outputs: dict[str, float], care: Care) -> Sentence | None:
    drafts = [draft for draft in read_all(list(outputs), [source.language] * len(outputs)) if draft.words]
    drafts.sort(key=lambda draft: _PULL * _miss(source, controls, draft) - outputs[draft.text])
    terms = [term for term in care.terms if term in source.text]
    for draft in drafts:
        has_terms = all(term in draft.text for term in terms)
        if not care.facts or (has_terms and not breaks_facts(source, draft, controls.may_drop_facts)):
            return draft
    return None
