"""One Doc2Vec model: training it, asking it for vectors, and keeping it as plain arrays."""

import json
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from gensim.models import doc2vec_inner
from gensim.models.doc2vec import Doc2Vec

from engines.arrays import FloatArray
from engines.atomic import replacing
from engines.context import Progress
from engines.errors import InputError
from engines.statistics import SEED
from engines.summary.choices import Architecture
from engines.summary.doc2vec.recipe import Recipe
from engines.summary.doc2vec.spool import Spool
from resources.translation import tr

# gensim ignores its documented dm_mean=0, and cbow_mean is what takes effect.
_ARGUMENTS = {
    Architecture.DM_SUM: {"dm": 1, "cbow_mean": 0},
    Architecture.DM_MEAN: {"dm": 1, "cbow_mean": 1},
    Architecture.DM_CONCAT: {"dm": 1, "dm_concat": 1},
    Architecture.DBOW: {"dm": 0, "dbow_words": 0},
    Architecture.DBOW_SKIP: {"dm": 0, "dbow_words": 1},
}
_LONGEST = 10_000  # gensim reads no further in one call
_MOST_DOCUMENT_CELLS = 75_000_000
_MOST_WEIGHTS = 500_000_000
_FINAL_RATE = 0.0001
_FEWEST_INFERENCE_EPOCHS = 20


class Model:
    def __init__(self, recipe: Recipe, counts: Mapping[str, int]) -> None:
        width = recipe.size * (2 * recipe.window + 2 if recipe.architecture is Architecture.DM_CONCAT else 2)
        kept = {word: count for word, count in counts.items() if count >= recipe.min_count}
        if not kept or len(kept) * width > _MOST_WEIGHTS:
            raise InputError(
                tr(
                    "Doc2Vec cannot learn {count:word|words} at this size and window. It needs some words, "
                    "and at most {most:,}. Change the background corpus, or use a smaller size or window.",
                    count=len(kept),
                    most=_MOST_WEIGHTS // width,
                )
            )
        self.recipe, self._counts = recipe, kept
        options = {"vector_size": recipe.size, "window": recipe.window, "min_count": 1, "seed": SEED}
        self._gensim = Doc2Vec(workers=1, **options, **_ARGUMENTS[recipe.architecture])
        self._gensim.build_vocab_from_freq(dict(kept))
        self._work = np.zeros((2, self._gensim.layer1_size), np.float32)
        self._unlocked = np.ones(1, np.float32)

    def train(self, spool: Spool, progress: Progress) -> None:
        """Where a vector for every text would not fit in memory, neighbouring texts share one."""
        recipe, random = self.recipe, np.random.default_rng(SEED)
        count, total = min(spool.texts, _MOST_DOCUMENT_CELLS // recipe.size), spool.texts * recipe.epochs
        documents = (2 * random.random((count, recipe.size), np.float32) - 1) / recipe.size
        for epoch in range(recipe.epochs):
            for at, words in enumerate(spool):
                done = epoch * spool.texts + at
                if not at % 1000:
                    progress(done, total)
                self._step(words, documents, at * count // spool.texts, done / total, learn=True)

    def vector(self, words: Sequence[str]) -> FloatArray:
        """Zero for a text with no known word. gensim's own inference starts from a per-process hash."""
        vector, known = np.zeros((1, self.recipe.size), np.float32), [w for w in words if w in self._counts]
        epochs = max(self.recipe.epochs, _FEWEST_INFERENCE_EPOCHS)
        self._gensim.random.seed(SEED)
        for epoch in range(epochs if known else 0):
            self._step(known, vector, 0, epoch / epochs, learn=False)
        return vector[0]

    def save(self, path: Path) -> None:
        described = json.dumps({"recipe": self.recipe, "counts": self._counts}).encode()
        with replacing(path) as partial, partial.open("wb") as file:
            arrays = {"words": self._gensim.wv.vectors, "outputs": self._gensim.syn1neg}
            np.savez(file, description=np.frombuffer(described, np.uint8), **arrays)

    @classmethod
    def load(cls, path: Path) -> "Model":
        try:
            with np.load(path, allow_pickle=False) as stored:
                described = json.loads(stored["description"].tobytes())
                architecture, *rest = described["recipe"]
                model = cls(Recipe(Architecture(architecture), *rest), described["counts"])
                model._gensim.wv.vectors[:], model._gensim.syn1neg[:] = stored["words"], stored["outputs"]
        except (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile) as error:
            raise InputError(
                tr("{file} is not a whole Doc2Vec model. Delete it, or choose another name.", file=str(path))
            ) from error
        return model

    def _step(
        self, words: Sequence[str], documents: FloatArray, document: int, done: float, learn: bool
    ) -> None:
        """One pass over one text, at a rate that falls in a straight line."""
        model, rate = self._gensim, self.recipe.rate + (_FINAL_RATE - self.recipe.rate) * done
        options = {
            "learn_words": learn,
            "learn_hidden": learn,
            "doctag_vectors": documents,
            "doctags_lockf": self._unlocked,
        }
        if model.sg:
            step, options["train_words"] = doc2vec_inner.train_document_dbow, learn and model.dbow_words
        else:
            step = (
                doc2vec_inner.train_document_dm_concat if model.dm_concat else doc2vec_inner.train_document_dm
            )
            options["neu1"] = self._work[1]
        for start in range(0, len(words), _LONGEST):
            step(model, words[start : start + _LONGEST], [document], rate, self._work[0], **options)
