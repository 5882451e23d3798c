"""What a column of texts is like: its lengths, duplicates, empty cells and frequent words."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from app.corpus import Corpus
from app.files.account import blank
from engines.arrays import IntArray
from engines.context import Context
from engines.text.lexicon import Lexicon
from engines.views import Bars, Figure, Figures, Link, Note, Series, Tone, View
from resources.translation import tr

LENGTH, WORD, KIND = "length", "word", "kind"
"""The names under which the views ask for rows."""
EMPTY, DUPLICATES = "empty", "duplicates"

_BINS = 8
_WORDS = 15
_AFFIXES = ("接頭", "接尾")
_COUNTED_CHARACTERS = 500_000


@dataclass(frozen=True)
class Profile:
    views: list[View]
    empty: int
    duplicates: int


def profile(context: Context, corpus: Corpus, header: str, lexicon: Lexicon) -> Profile:
    cells = corpus.table[header]
    filled = ~blank(cells)
    lengths = np.asarray(pc.utf8_length(cells))
    empty = int((~filled).sum())
    duplicates = int(filled.sum()) - int(np.count_nonzero(np.bincount(_values(cells)[filled])))
    median = float(np.median(lengths[filled])) if filled.any() else None
    figures = [
        Figure(tr("Typical length"), median, tr("The median number of characters in a cell."), format=",.0f"),
        Figure(tr("Empty cells"), empty, tr("Cells that hold nothing, or only spaces."), format=",.0f"),
        Figure(tr("Duplicates"), duplicates, tr("Cells that repeat an earlier cell exactly."), format=",.0f"),
    ]
    views: list[View] = [Figures(figures)]
    if filled.any():
        views += [_histogram(lengths[filled]), *_frequent_words(cells, lengths, lexicon)]
    return Profile(views, empty, duplicates)


def rows_of(context: Context, corpus: Corpus, header: str, name: str, key: str) -> IntArray:
    """The rows behind a figure, or behind a bar of the histogram."""
    cells = corpus.table[header]
    empty = blank(cells)
    if name == LENGTH:
        low, high = map(int, key.split())
        lengths = np.asarray(pc.utf8_length(cells))
        return np.flatnonzero((low <= lengths) & (lengths <= high) & ~empty)
    if key == EMPTY:
        return np.flatnonzero(empty)
    values = _values(cells)
    return np.flatnonzero((np.bincount(values)[values] > 1) & ~empty)


def longest_column(table: pa.Table) -> str:
    """Judged on the first rows, which is quick enough for the window's thread."""
    head = table.slice(0, 200)
    return max(table.column_names[:100], key=lambda name: pc.sum(pc.binary_length(head[name])).as_py() or 0)


def _values(cells: pa.ChunkedArray) -> IntArray:
    """Equal cells get the same number. Ranking them copies no text, as a hash table of them would."""
    return np.asarray(pc.rank(cells, tiebreaker="dense")).view(np.int64)


def _histogram(lengths: IntArray) -> Bars:
    """Bins of a round width. The longest hundredth shares the last one, so that it cannot squash the rest."""
    low, high = int(lengths.min()), int(np.quantile(lengths, 0.99))
    widths = (step * 10**power for power in range(7) for step in (1, 2, 5))
    width = next(each for each in widths if high // each - low // each < _BINS)
    starts = np.arange(low // width, high // width + 1) * width
    ends = [*(starts[1:] - 1), max(starts[-1] + width - 1, lengths.max())]
    counts = np.bincount(np.searchsorted(starts, lengths, side="right") - 1, minlength=len(starts))
    bins = [(max(1, int(start)), int(end)) for start, end in zip(starts, ends, strict=True)]
    return Bars(
        tr("Length in characters"),
        [f"{start:,}" if start == end else f"{start:,}–{end:,}" for start, end in bins],
        [Series(tr("Rows"), counts.tolist())],
        link=Link(LENGTH, [f"{start} {end}" for start, end in bins]),
        format=",.0f",
    )


def _frequent_words(cells: pa.ChunkedArray, lengths: IntArray, lexicon: Lexicon) -> list[View]:
    from engines.text.tokens import Tokeniser

    order = np.random.default_rng(0).permutation(len(cells))
    counted = max(1, int(np.searchsorted(np.cumsum(lengths[order]), _COUNTED_CHARACTERS, side="right")))
    # `take` would first copy the whole column into one piece.
    sample = cells.filter(np.isin(np.arange(len(cells)), order[:counted], kind="table"))
    tokens = Tokeniser(lexicon=lexicon).ids(sample.to_pylist())
    is_affix = np.array([word.pos.startswith(_AFFIXES) for word in tokens.segments.words], bool)
    counts = np.bincount(tokens.ids[~is_affix[tokens.segments.ids]], minlength=len(tokens.vocabulary))
    top = [at for at in np.argsort(-counts, kind="stable")[:_WORDS].tolist() if counts[at]]
    if not top:
        return []
    forms = [tokens.vocabulary[at] for at in top]
    words = [form if form.isascii() else tokens.spellings[at] for form, at in zip(forms, top, strict=True)]
    series = [Series(tr("Occurrences"), counts[top].tolist())]
    views: list[View] = [
        Bars(tr("Most frequent words"), words, series, link=Link(WORD, words), format=",.0f")
    ]
    if counted < len(cells):
        views.append(Note(tr("Words were counted in {n:,} rows picked at random.", n=counted), Tone.MUTED))
    return views
