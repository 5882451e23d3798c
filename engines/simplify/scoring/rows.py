"""Everything that is measured of each output."""

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from engines.arrays import FloatArray, numbered, offsets_of
from engines.context import Context
from engines.encoding import default_encoder
from engines.readability import Analyser, english_readability, japanese_readability
from engines.simplify.facts import compare
from engines.simplify.items import Items
from engines.simplify.recent import Recent
from engines.simplify.scoring.features import FEATURES, Yardstick
from engines.simplify.scoring.overlap import SHAPE, Triples, overlap_statistics
from engines.simplify.scoring.tokens import score_tokens
from engines.simplify.sentence import read_all
from engines.text.japanese import Morpheme
from engines.text.language import Language
from resources.translation import tr

_BLOCK = 4000
_MOST_BYTES_KEPT = 100 << 20
_OVERLAP_SIZE = math.prod(SHAPE)
_COLUMNS = (*(each.column for each in FEATURES), "source_readability", "readability")


@dataclass(frozen=True)
class Scored:
    """`overlap` is all zeros for a row without references. `measures` are by column name."""

    items: Items
    overlap: FloatArray
    measures: dict[str, FloatArray]
    changed_facts: Sequence[str]


class _Row(NamedTuple):
    source: str
    output: str
    references: tuple[str, ...]
    language: Language


def triples_of(items: Items) -> Triples:
    return _triples(_rows_of(items))


def features_of(triples: Triples, languages: Sequence[Language]) -> FloatArray:
    """A row for each output, and a column for each of `FEATURES`."""
    tokens, spelled = triples.tokens, np.array([word.surface for word in triples.tokens.words], object)

    def words(text: int) -> list[str]:
        return spelled[tokens.ids[tokens.offsets[text] : tokens.offsets[text + 1]]].tolist()

    rows = zip(triples.offsets.tolist(), languages, strict=False)
    return np.array(
        [Yardstick(words(text), language)(words(text + 1)) for text, language in rows], np.float64
    )


def readability_of(texts: Sequence[str], language: Language, analyse: Analyser | None = None) -> FloatArray:
    """jReadability or Flesch's reading ease: higher is easier in both."""
    distinct, indices = numbered(texts)
    if language is Language.JAPANESE:
        return japanese_readability(distinct, analyse).jreadability[indices]
    return english_readability(distinct).flesch[indices]


def score_rows(items: Items, context: Context, meaning: bool) -> Scored:
    rows, measure = _rows_of(items), _measurer(items.language, tuple(context.lexicon.compounds))
    numbers, facts = np.empty((len(items), _OVERLAP_SIZE + len(_COLUMNS))), np.empty(len(items), object)
    # Rows of one text go together, so that its source and references are read once for all systems.
    order = np.argsort(items.texts, kind="stable")
    for block in context.blocks(tr("Scoring and checking facts"), len(items), _BLOCK):
        some = order[block]
        numbers[some], facts[some] = zip(*measure(rows[at] for at in some.tolist()), strict=True)
    measures = dict(zip(_COLUMNS, numbers[:, _OVERLAP_SIZE:].T, strict=True))
    if meaning:
        measures["meaning"] = _meaning_kept(items, context)
    return Scored(items, numbers[:, :_OVERLAP_SIZE].reshape(-1, *SHAPE), measures, facts.tolist())


def _rows_of(items: Items) -> list[_Row]:
    return list(map(_Row, items.sources, items.outputs, items.references, items.languages))


def _triples(rows: Sequence[_Row]) -> Triples:
    texts = [text for row in rows for text in (row.source, row.output, *row.references)]
    sizes = np.array([2 + len(row.references) for row in rows])
    is_japanese = np.repeat([row.language is Language.JAPANESE for row in rows], sizes)
    return Triples(score_tokens(texts, is_japanese), offsets_of(sizes))


@lru_cache(maxsize=1)
def _measurer(usual: Language, terms: tuple[str, ...]) -> Recent[_Row, tuple[FloatArray, str]]:
    """A rerun measures only the rows that are new, such as those whose output changed."""
    return Recent(partial(_measured, usual, terms), _bytes_held, _MOST_BYTES_KEPT)


def _measured(usual: Language, terms: Sequence[str], rows: Sequence[_Row]) -> list[tuple[FloatArray, str]]:
    """Each row's overlap statistics and `_COLUMNS` end to end, and its changed facts."""
    triples = _triples(rows)
    numbers = np.column_stack(
        [
            overlap_statistics(triples).reshape(len(rows), -1),
            features_of(triples, [row.language for row in rows]),
            _reading_ease(rows, usual),
        ]
    )
    return list(zip(map(np.copy, numbers), _changed_facts(rows, terms), strict=True))


def _bytes_held(row: _Row, measured: tuple[FloatArray, str]) -> int:
    return sum(map(sys.getsizeof, (row, row.source, row.output, *row.references, *measured)))


def _morphemes(texts: Sequence[str]) -> list[Sequence[Morpheme]]:
    return [sentence.words for sentence in read_all(texts, [Language.JAPANESE] * len(texts))]


def _reading_ease(rows: Sequence[_Row], usual: Language) -> FloatArray:
    """Of the source and the output, or NaN for a row that is not in the usual language."""
    texts = [text for row in rows for text in (row.source, row.output)]
    ease = readability_of(texts, usual, _morphemes).reshape(-1, 2)
    return np.where([[row.language is usual] for row in rows], ease, np.nan)


def _changed_facts(rows: Sequence[_Row], terms: Sequence[str]) -> list[str]:
    changed = [row for row in rows if row.source != row.output]
    texts = [*(row.source for row in changed), *(row.output for row in changed)]
    sentences = read_all(texts, [row.language for row in changed] * 2)
    found = {
        row: "; ".join(map(str, compare(source, output, terms)))
        for row, source, output in zip(changed, sentences, sentences[len(changed) :], strict=False)
    }
    return [found.get(row, "") for row in rows]


def _meaning_kept(items: Items, context: Context) -> FloatArray:
    """The cosine of the two embeddings. A copy keeps all and an empty output nothing, unencoded."""
    from engines.encoding.encoder import Encoder

    pairs = list(zip(items.sources, items.outputs, strict=True))
    kept = np.array([float(source == output) for source, output in pairs])
    rows = [
        row
        for row, (source, output) in enumerate(pairs)
        if source != output and source.strip() and output.strip()
    ]
    if rows:
        vectors = Encoder(default_encoder(items.language), context).embed(
            [text for row in rows for text in pairs[row]]
        )
        kept[rows] = np.einsum("rd,rd->r", vectors[0::2], vectors[1::2])
    return kept
