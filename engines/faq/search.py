"""Finding the entry that answers a new question."""

from functools import lru_cache

import numpy as np
from scipy import sparse

from engines.arrays import FloatArray, IntArray
from engines.context import Context
from engines.faq.clustering import EMBEDDING_SCALE, WORD_SCALE
from engines.faq.draft import Draft
from engines.faq.icdf import smooth_idf, tfidf_rows
from engines.faq.terms import recount
from engines.faq.vectors import dense, membership, unit
from engines.faq.words import located_content_words
from engines.text.counts import word_counts
from engines.text.normal import normalise

_MOST_ROWS, _FEWEST_PER_ENTRY = 20_000, 3


def matching_entries(draft: Draft, question: str, context: Context) -> tuple[IntArray, FloatArray]:
    """Up to three related entries, best first, with the cosine to their centres."""
    if by_meaning(draft, context):
        from engines.encoding.encoder import Encoder

        encoder = Encoder(draft.stored.model, context, draft.stored.run.settings.precision)
        vector = encoder.embed([normalise(question)])[0]
        cosines, least = _centres(draft) @ vector, EMBEDDING_SCALE.related
    else:
        centres, columns, weights = _word_centres(draft)
        forms = sorted({token.form for token in located_content_words(question, context.lexicon)})
        known = [columns[form] for form in forms if form in columns]
        unseen = smooth_idf(len(draft.order), np.ones(len(forms) - len(known), np.int64))
        length = max(np.linalg.norm([*weights[known], *unseen]), 1e-9)
        cosines, least = centres[:, known] @ weights[known] / length, WORD_SCALE.related
    best = np.argsort(-cosines, kind="stable")[:3]
    best = best[cosines[best] >= least]
    return best, cosines[best]


def by_meaning(draft: Draft, context: Context) -> bool:
    return bool(draft.stored.model) and context.models.has(draft.stored.model)


def _representatives(draft: Draft) -> IntArray:
    most = max(_FEWEST_PER_ENTRY, _MOST_ROWS // max(1, len(draft)))
    return np.flatnonzero((draft.ranks <= most) & (draft.entry_of < len(draft)))


@lru_cache(maxsize=1)
def _centres(draft: Draft) -> FloatArray:
    rows = _representatives(draft)
    return dense(unit(membership(draft.entry_of[rows], len(draft)) @ draft.stored.vectors(rows)))


@lru_cache(maxsize=1)
def _word_centres(draft: Draft) -> tuple[sparse.csr_array, dict[str, int], FloatArray]:
    stored, rows = draft.stored, _representatives(draft)
    content, vocabulary = recount(stored.contents(rows), stored.table("vocabulary"), stored.lexicon)
    weights = smooth_idf(len(draft.order), vocabulary["df"].to_numpy())
    centres = unit(membership(draft.entry_of[rows], len(draft)) @ tfidf_rows(word_counts(content), weights))
    return centres, {form: column for column, form in enumerate(content.vocabulary)}, weights
