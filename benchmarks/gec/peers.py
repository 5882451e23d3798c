"""gec-metrics, and UOT-ERRANT as a plain loop over POT and the encoder."""

import sys
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import Any

import numpy as np

from app.models import ModelStore
from benchmarks.gec import seeda
from engines.arrays import FloatArray
from engines.encoding import ENGLISH_ENCODER

SETTINGS = {"units": "whitespace", "edits": "errant", "convention": "paper"}
"""Those with which Kotoscope computes what these peers do."""


def ranked(metrics: str, paths: Mapping[str, Path]) -> list[float]:
    """Sentence scores, corpus scores and, for n-grams, TrueSkill. Returns the first metric's of each row."""
    sources, systems, references = seeda.as_lists(paths)
    found = []
    for name in metrics.split(","):
        metric = _loaded(name)
        found.append([metric.score_sentence(sources, own, references) for own in systems])
        if name != "errant":
            metric.run_trueskill(metric.make_pairwise_scores(found[-1]))
        metric.rank_systems(sources, systems, references)
    return np.ravel(found[0], order="F").tolist()


def looped(paths: Mapping[str, Path]) -> list[float]:
    sources, systems, references = seeda.as_lists(paths)
    return [
        _loaded("uot").score(source, own[at], [column[at] for column in references])
        for at, source in enumerate(sources)
        for own in systems
    ]


@cache
def _loaded(name: str) -> Any:
    return PlainUot(ModelStore().folder(ENGLISH_ENCODER)) if name == "uot" else gec_metric(name)()


def gec_metric(name: str) -> Any:
    """A metric's class, loaded around the package's `__init__`, which imports every model it knows."""
    spec = find_spec("gec_metrics") if "gec_metrics.metrics" not in sys.modules else None
    if spec and spec.origin:
        folder = Path(spec.origin).parent
        for package, path in (("gec_metrics", folder), ("gec_metrics.metrics", folder / "metrics")):
            sys.modules[package] = module_from_spec(ModuleSpec(package, None, is_package=True))
            sys.modules[package].__path__ = [str(path)]
    return getattr(import_module(f"gec_metrics.metrics.{name}"), name.upper().replace("_", ""))


class PlainUot:
    """The published formula, one hypothesis and reference at a time. Only the edits are remembered."""

    def __init__(self, folder: Path) -> None:
        from transformers import AutoModel, AutoTokenizer

        self._errant = gec_metric("errant")()
        self._tokenizer, self._model = (
            AutoTokenizer.from_pretrained(folder),
            AutoModel.from_pretrained(folder),
        )

    def score(self, source: str, hypothesis: str, references: Sequence[str]) -> float:
        return max(self._against(source, hypothesis, reference) for reference in references)

    def _against(self, source: str, hypothesis: str, reference: str) -> float:
        import ot

        ours, theirs = self._vectors(source, hypothesis), self._vectors(source, reference)
        a, b = np.linalg.norm(ours, axis=1), np.linalg.norm(theirs, axis=1)
        if not (a.sum() and b.sum()):
            return float(a.sum() == b.sum())
        cost = np.linalg.norm(ours[a > 0, None] - theirs[b > 0], axis=2)
        moved = ot.unbalanced.sinkhorn_stabilized_unbalanced(a[a > 0], b[b > 0], cost, 0.1, 0.1).sum()
        return 1.25 * moved / (a.sum() + 0.25 * b.sum())

    def _vectors(self, source: str, target: str) -> FloatArray:
        import torch

        edits = self._errant.edit_extraction(source, target)
        kept = [edits, *([other for other in edits if other is not edit] for edit in edits)]
        batch = self._tokenizer(
            [self._errant.apply_edits(source, each) for each in kept], padding=True, return_tensors="pt"
        )
        with torch.inference_mode():
            states, mask = self._model(**batch).last_hidden_state, batch["attention_mask"][..., None]
            means = ((states * mask).sum(1) / mask.sum(1)).double().numpy()
        return means[0] - means[1:]
