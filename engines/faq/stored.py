"""What a run keeps so that edits, examples and exports need no model. Arrays are in the file's order."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engines.arrays import FloatArray, IntArray, slices
from engines.faq.boilerplate import Aside, Part
from engines.faq.icdf import tfidf_vectors
from engines.faq.terms import recount
from engines.faq.vectors import Vectors, unit
from engines.result import Run
from engines.rows import Rows
from engines.text.counts import word_counts
from engines.text.lexicon import Lexicon


def packed_vectors(vectors: FloatArray) -> pa.Array:
    """A byte for each dimension, which is plenty for telling topics apart."""
    peaks = np.maximum(np.maximum(vectors.max(axis=1), -vectors.min(axis=1)), 1e-9)[:, None]
    packed = np.empty(vectors.shape, np.int8)
    for block in slices(len(vectors), 8192):
        packed[block] = np.rint(127 * vectors[block] / peaks[block])
    return pa.Array.from_buffers(pa.binary(vectors.shape[-1]), len(packed), [None, pa.py_buffer(packed)])


@dataclass(frozen=True, eq=False)
class Stored:
    run: Run
    lexicon: Lexicon

    def table(self, name: str) -> pa.Table:
        return self.run.result.table(name)

    @property
    def rows(self) -> Rows:
        return self.run.inputs["documents"]

    @cached_property
    def labels(self) -> IntArray:
        """Each row's cluster before any edit, or -1 for a one-off."""
        return self.table("documents")["label"].to_numpy()

    @cached_property
    def merit(self) -> IntArray:
        """Each row's place among all rows by the default score, with ties already broken."""
        return self.table("documents")["merit"].to_numpy()

    @cached_property
    def keys(self) -> IntArray:
        return self.table("documents")["key"].to_numpy()

    @cached_property
    def names(self) -> list[str]:
        """The user's own cluster names by label; none where clusters were found."""
        return self.table("names")["name"].to_pylist()

    @property
    def default_ranker(self) -> str:
        return self.run.result.signature["ranker"]

    @property
    def model(self) -> str:
        """The encoder whose vectors are stored, if any are."""
        return self.run.result.signature["similarity"] if "vectors" in self.run.result.private else ""

    def contents(self, rows: IntArray) -> list[str]:
        """Texts without what was set aside."""
        return self.table("ranking")["content"].take(rows).to_pylist()

    def asides(self, row: int) -> list[Aside]:
        own = self.table("asides").filter(pc.field("row") == row).to_pylist()
        return [Aside(each["start"], each["end"], Part(each["part"])) for each in own]

    def vectors(self, rows: IntArray) -> Vectors:
        """Unit vectors that are comparable with each other."""
        if not self.model:
            content, _ = recount(self.contents(rows), self.table("vocabulary"), self.lexicon)
            return tfidf_vectors(word_counts(content))
        packed = self.table("vectors")["vector"].take(rows).combine_chunks()
        values = np.frombuffer(packed.buffers()[1], np.int8, len(rows) * packed.type.byte_width)
        return unit(values.reshape(len(rows), packed.type.byte_width).astype(np.float32))
