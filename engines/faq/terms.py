"""The words that name a cluster: rare overall, and common within it."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engines.arrays import IntArray, places_in_runs
from engines.faq.icdf import Weights, icdf, idf
from engines.faq.words import all_words, content_words
from engines.sparse_rows import document_frequencies, entry_rows
from engines.text.counts import word_counts
from engines.text.lexicon import Lexicon
from engines.text.tokens import TokenIds

TERMS_PER_CLUSTER, _KEYWORDS = 10, 3
_CLUSTERS_PER_BLOCK = 5000


def vocabulary_table(content: TokenIds) -> pa.Table:
    """Each content word's `form`, its usual spelling as `term`, and its `df`."""
    forms, terms = (pa.array(each, pa.large_string()) for each in (content.vocabulary, content.spellings))
    return pa.table({"form": forms, "term": terms, "df": document_frequencies(word_counts(content))})


def recount(texts: Sequence[str], vocabulary: pa.Table, lexicon: Lexicon) -> tuple[TokenIds, pa.Table]:
    """Some of a run's texts tokenised again, and the rows of its vocabulary that go with their words."""
    content = content_words(all_words(texts, lexicon), lexicon)
    forms = pa.array(content.vocabulary, pa.large_string())
    known = vocabulary.take(pc.index_in(forms, vocabulary["form"].combine_chunks()))
    terms = pc.coalesce(known["term"], forms)
    return content, pa.table({"form": forms, "term": terms, "df": known["df"].fill_null(1)})


def top_terms(content: TokenIds, labels: IntArray, vocabulary: pa.Table, documents: int) -> pa.Table:
    """Each label's words by ICDF x IDF, those that two of its documents share first. Label -1 has none."""
    weights = Weights(word_counts(content), labels + 1)
    wordy = np.asarray(pc.invert(pc.utf8_is_numeric(vocabulary["term"])), bool)
    alphabetical = np.asarray(pc.rank(vocabulary["term"], tiebreaker="first"), np.int32)
    rarity, tables = idf(documents, vocabulary["df"].to_numpy()), []
    for first in range(0, len(weights.sizes), _CLUSTERS_PER_BLOCK):
        block = weights.cdf[first : first + _CLUSTERS_PER_BLOCK]
        named = np.flatnonzero((entry_rows(block) + first > 0) & wordy[block.indices])
        clusters, words, cdf = entry_rows(block)[named] + first, block.indices[named], block.data[named]
        within = icdf(weights.sizes[clusters], cdf)
        order = np.lexsort((alphabetical[words], -within * rarity[words], cdf < 2, clusters))
        order = order[places_in_runs(clusters[order]) < TERMS_PER_CLUSTER]
        columns = {
            "label": clusters[order].astype(np.int64) - 1,
            "term": vocabulary["term"].take(words[order]),
            "cdf": cdf[order].astype(np.int64),
            "icdf": within[order],
            "idf": rarity[words[order]],
            "weight": within[order] * rarity[words[order]],
        }
        tables.append(pa.table(columns))
    return pa.concat_tables(tables)


def keywords(terms: pa.Table, clusters: int) -> list[str]:
    """The first few `terms`, which are sorted by label, of each cluster."""
    labels, lists = terms["label"].to_numpy(), [list[str]() for _ in range(clusters)]
    first = np.flatnonzero(places_in_runs(labels) < _KEYWORDS)
    for label, term in zip(labels[first].tolist(), terms["term"].take(first).to_pylist(), strict=True):
        lists[label].append(term)
    return [" · ".join(each) for each in lists]
