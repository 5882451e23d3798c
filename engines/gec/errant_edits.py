"""English edits from the `errant` package, which needs spaCy's small English model."""

import hashlib
import json
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from types import SimpleNamespace
from typing import Any

import numpy as np

from engines.context import Context
from engines.encoding.cache import VectorCache
from engines.gec.alignment import Features, Operation, align, runs
from engines.gec.comparisons import Correction
from engines.gec.edits import Edit, Region, make_edit
from engines.importing import hidden
from engines.text.language import SPACY_MODEL
from resources.translation import tr

_CORRECTIONS_PER_ROUND = 1024
_PARSER_BATCH = 64
# ERRANT merges a run of changed words in time that grows with the fourth power of its length.
_LONGEST_RUN = 80


class Errant:
    """Raises `MissingModelError`. Spans and types are cached on disk, so a rerun loads no parser."""

    def __init__(self, context: Context) -> None:
        self._context = context
        folder = context.models.folder(SPACY_MODEL)
        self._model, about = str(folder), json.loads((folder / "meta.json").read_bytes())
        self.version = f"errant-{version('errant')}+{about['lang']}_{about['name']}-{about['version']}"

    def edits(self, corrections: Sequence[Correction]) -> list[list[Edit]]:
        store = VectorCache(self._context.models.cache)
        keys = [self._key(each) if each.source.words != each.target.words else b"" for each in corrections]
        found = {b"": b"[]", **store.get(keys)}
        missing = list(
            {key: each for key, each in zip(keys, corrections, strict=True) if key not in found}.items()
        )
        for block in self._context.blocks(tr("Finding edits"), len(missing), _CORRECTIONS_PER_ROUND):
            new_keys, some = zip(*missing[block], strict=True)
            annotated = (json.dumps(each).encode() for each in _annotate(_annotator(self._model), some))
            store.put(new := dict(zip(new_keys, annotated, strict=True)))
            found |= new
        return [
            [make_edit(each, Region(*region), kind) for *region, kind in json.loads(found[key])]
            for key, each in zip(keys, corrections, strict=True)
        ]

    def _key(self, correction: Correction) -> bytes:
        lines = [self.version, *(" ".join(each.words) for each in correction)]
        return hashlib.sha256("\n".join(lines).encode()).digest()[:16]


@cache
def _annotator(model: str) -> Any:
    with hidden("torch"):  # which thinc would load, for a second, only to offer wrappers
        import errant
        import spacy
        from thinc.api import use_ops

    # NumPy multiplies the parser's matrices twice as fast as thinc's own BLIS.
    with use_ops("numpy", use_blis=False):
        return errant.load("en", spacy.load(model, exclude=["ner", "senter"]))


def _annotate(annotator: Any, corrections: Sequence[Correction]) -> list[list[tuple[Any, ...]]]:
    from spacy.tokens import Doc

    sentences = list(dict.fromkeys(each for both in corrections for each in both))
    unparsed = (Doc(annotator.nlp.vocab, each.words) for each in sentences)
    parsed = dict(zip(sentences, annotator.nlp.pipe(unparsed, batch_size=_PARSER_BATCH), strict=True))
    features = {each: _features(doc, each.words) for each, doc in parsed.items()}
    annotated = []
    for source, target in corrections:
        edits = []
        for run in _mergeable_runs(features[source], features[target]):
            edits += annotator.merge(SimpleNamespace(orig=parsed[source], cor=parsed[target], align_seq=run))
        typed = map(annotator.classify, edits)
        annotated.append([(e.o_start, e.o_end, e.c_start, e.c_end, e.type) for e in typed if e.type != "UNK"])
    return annotated


def _mergeable_runs(source: Features, target: Features) -> list[list[tuple[Any, ...]]]:
    """ERRANT's own alignment, from the compiled aligner, in the notation of its merger."""
    found: list[list[tuple[Any, ...]]] = []
    for run in runs(align(source, target)):
        size = _LONGEST_RUN if any(step.operation == Operation.SUBSTITUTE for step in run) else len(run)
        named = [(Operation(operation).name[0], *region) for operation, *region in run]
        found += [named[start : start + size] for start in range(0, len(run), size)]
    return found


def _features(doc: Any, words: list[str]) -> Features:
    from spacy.symbols import ADJ, ADV, NOUN, VERB

    codes = doc.to_array(["ORTH", "LOWER", "LEMMA", "POS", "POS"]).view(np.int64).reshape(-1, 5)
    codes[:, -1] = [pos in (ADJ, ADV, NOUN, VERB) for pos in codes[:, -1].tolist()]
    return Features(codes, words)
