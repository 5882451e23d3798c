"""The paper's textual and readability metrics, a column each."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engines.arrays import FloatArray
from engines.faq.documents import Documents
from engines.readability import English, Japanese, english_readability, japanese_readability
from engines.sparse_rows import entry_rows
from engines.statistics import ratio, sums_by
from engines.text.counts import word_counts
from engines.text.language import Language, has_japanese, language_of

_COUNTED = {
    "paragraphs": r"\n+",
    "questions": r"\?",
    "exclamations": r"!",
    "links": r"https?://|www\.",
    "code": r"`+|\$+|<code>",
}
_SHARES = {"capitals": r"\p{Lu}", "digits": r"\p{Nd}", "punctuation": r"[\p{P}\p{S}]"}
_FLAGS = {"opens_with_capital": r"^\p{Lu}", "ends_with_question": r"(\?|か。?)$"}
_TAG_SEPARATOR = re.compile(r"[,;|、，；<>]")


def textual_metrics(documents: Documents) -> dict[str, FloatArray]:
    """Counts are on a log scale."""
    texts, counts = pa.array(documents.texts, pa.large_string()), word_counts(documents.words)

    def matches(pattern: str) -> FloatArray:
        return pc.count_substring_regex(texts, pattern).to_numpy()

    characters, words = pc.utf8_length(texts).to_numpy(), counts.sum(axis=1)
    shares = counts.data / words[entry_rows(counts)]
    counted = {name: matches(pattern) for name, pattern in _COUNTED.items()} | {
        "characters": characters,
        "words": words,
        "distinct_words": np.diff(counts.indptr),
        "sentences": matches(r"[.!?]+(\s|$)|。"),
        "tags": tag_counts(documents),
    }
    return {
        **{name: np.log1p(values) for name, values in counted.items()},
        **{name: ratio(matches(pattern), characters) for name, pattern in _SHARES.items()},
        **{name: np.asarray(pc.match_substring_regex(texts, each), float) for name, each in _FLAGS.items()},
        "inner_capitals": ratio(matches(r" \p{Lu}\p{Ll}"), words),
        "entropy": sums_by(entry_rows(counts), -shares * np.log2(shares), len(documents)),
    }


def readability_metrics(documents: Documents) -> dict[str, FloatArray]:
    """English indices for English documents and Japanese ones for Japanese, with NaN for the others."""
    texts = documents.texts
    japanese = np.array([has_japanese(text) and language_of(text) is Language.JAPANESE for text in texts])
    metrics = {name: np.full(len(texts), np.nan) for name in (*English._fields, *Japanese._fields)}
    for chosen, measure in ((~japanese, english_readability), (japanese, japanese_readability)):
        for name, values in measure([texts[at] for at in np.flatnonzero(chosen)])._asdict().items():
            metrics[name][chosen] = values
    return metrics


def tag_counts(documents: Documents) -> FloatArray:
    """Spaces separate tags only in a column that uses nothing else to."""
    if "tags" not in documents.source:
        return np.zeros(len(documents))
    cells = documents.source.texts("tags")
    split = _TAG_SEPARATOR.split if any(map(_TAG_SEPARATOR.search, cells)) else str.split
    return np.array([len({tag.strip() for tag in split(cell)} - {""}) for cell in cells], float)[
        documents.rows
    ]


def standardised(metrics: dict[str, FloatArray]) -> FloatArray:
    """A column for each metric that varies, in standard deviations up to 3. A missing value is average."""
    columns = [
        np.clip(np.nan_to_num((values - np.nanmean(values)) / np.nanstd(values)), -3, 3)
        for values in metrics.values()
        if np.fmax.reduce(values) > np.fmin.reduce(values)
    ]
    return np.column_stack(columns or [np.zeros(len(next(iter(metrics.values()))))]).astype(np.float32)
