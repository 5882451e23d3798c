"""Everything that is measured of each output."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engines.arrays import FloatArray, numbered, offsets_of
from engines.context import Context
from engines.encoding import default_encoder
from engines.readability import english_readability, japanese_readability
from engines.simplify.facts import compare
from engines.simplify.items import Items
from engines.simplify.scoring.features import FEATURES, Yardstick
from engines.simplify.scoring.overlap import Triples, overlap_statistics
from engines.simplify.scoring.tokens import score_tokens
from engines.simplify.sentence import read_all
from engines.text.language import Language
from resources.translation import tr

_BLOCK = 4000


@dataclass(frozen=True)
class Scored:
    """`overlap` is all zeros for a row without references. `measures` are by column name."""

    items: Items
    overlap: FloatArray
    measures: dict[str, FloatArray]
    changed_facts: Sequence[str]


def triples_of(items: Items) -> Triples:
    texts = [
        text
        for *pair, own in zip(items.sources, items.outputs, items.references, strict=True)
        for text in (*pair, *own)
    ]
    sizes = np.array([2 + len(own) for own in items.references])
    is_japanese = np.repeat([language is Language.JAPANESE for language in items.languages], sizes)
    return Triples(score_tokens(texts, is_japanese), offsets_of(sizes))


def features_of(triples: Triples, languages: Sequence[Language]) -> FloatArray:
    """A row for each output, and a column for each of `FEATURES`."""
    tokens, spelled = triples.tokens, np.array([word.surface for word in triples.tokens.words], object)

    def words(text: int) -> list[str]:
        return spelled[tokens.ids[tokens.offsets[text] : tokens.offsets[text + 1]]].tolist()

    rows = zip(triples.offsets.tolist(), languages, strict=False)
    return np.array(
        [Yardstick(words(text), language)(words(text + 1)) for text, language in rows], np.float64
    )


def readability_of(texts: Sequence[str], language: Language) -> FloatArray:
    """jReadability or Flesch's reading ease: higher is easier in both."""
    distinct, indices = numbered(texts)
    if language is Language.JAPANESE:
        return japanese_readability(distinct).jreadability[indices]
    return english_readability(distinct).flesch[indices]


def score_rows(items: Items, context: Context, meaning: bool) -> Scored:
    overlap, features, facts = [], [], []
    # Rows of one text go together, so that its source and references are read once for all systems.
    order = np.argsort(items.texts, kind="stable")
    for block in context.blocks(tr("Scoring and checking facts"), len(items), _BLOCK):
        some = items.take(order[block].tolist())
        triples = triples_of(some)
        overlap.append(overlap_statistics(triples))
        features.append(features_of(triples, some.languages))
        facts += _changed_facts(some, context.lexicon.compounds)
    back = np.argsort(order)
    measures = {
        each.column: values for each, values in zip(FEATURES, np.concatenate(features)[back].T, strict=True)
    }
    context.progress(tr("Measuring readability"))
    comparable = np.array([language is items.language for language in items.languages] * 2)
    ease = np.where(comparable, readability_of([*items.sources, *items.outputs], items.language), np.nan)
    measures["source_readability"], measures["readability"] = ease.reshape(2, -1)
    if meaning:
        measures["meaning"] = _meaning_kept(items, context)
    return Scored(items, np.concatenate(overlap)[back], measures, [facts[at] for at in back])


def _changed_facts(items: Items, terms: Sequence[str]) -> list[str]:
    changed = items.take([row for row in range(len(items)) if items.sources[row] != items.outputs[row]])
    sentences = read_all([*changed.sources, *changed.outputs], changed.languages * 2)
    found = {
        (source.text, output.text): "; ".join(map(str, compare(source, output, terms)))
        for source, output in dict.fromkeys(zip(sentences, sentences[len(changed) :], strict=False))
    }
    return [found.get(pair, "") for pair in zip(items.sources, items.outputs, strict=True)]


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
