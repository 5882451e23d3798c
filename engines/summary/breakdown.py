"""Scores by length, or by any other column of the file."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engines.arrays import BoolArray, FloatArray, IntArray
from engines.missing import number_column
from engines.summary.intervals import interval_by
from engines.summary.study import Corpus, Study
from engines.tables import coded
from resources.translation import Text, tr

_RANGES = 5
_MOST_VALUES = 30
_BLANK, _OTHERS = "—", "…"


class Buckets(NamedTuple):
    """`labels[indices[row]]` is a row's bucket."""

    name: str
    title: Text
    labels: list[str]
    indices: IntArray

    def column(self) -> pa.Array:
        return pa.array(self.labels).take(self.indices)


@lru_cache(maxsize=1)
def buckets_of(corpus: Corpus) -> list[Buckets]:
    """Lengths are in characters, which mean the same in every unit."""
    return list(_all_buckets(corpus))


def breakdown_table(study: Study, all_buckets: list[Buckets]) -> pa.Table:
    score, parts = study.scores[study.lead], []
    for name, _, labels, indices in all_buckets:
        (found,) = interval_by({study.lead: score}, indices, study.corpus.design.clusters)
        keys = {"by": [name] * len(labels), "bucket": labels, "metric": [study.lead] * len(labels)}
        means = dict(zip(("mean", "low", "high"), map(number_column, found), strict=True))
        parts.append(
            pa.table({**keys, "rows": np.bincount(indices[~np.isnan(score)], minlength=len(labels)), **means})
        )
    return pa.concat_tables(parts).combine_chunks()


def bands(values: FloatArray, count: int = 10) -> tuple[list[str], IntArray]:
    """Even steps over round numbers, for a histogram."""
    known = values[~np.isnan(values)]
    low, high = np.floor(known.min(initial=0)), np.ceil(known.max(initial=1))
    edges = np.linspace(low, high, count + 1).round(9)
    labels = [f"{edges[at]:g}–{edges[at + 1]:g}" for at in range(count)]
    return _with_blanks(labels, np.searchsorted(edges[1:-1], values, side="right"), np.isnan(values))


def _all_buckets(corpus: Corpus) -> Iterator[Buckets]:
    rows, items = corpus.rows, corpus.items
    lengths = np.fromiter(map(len, items.texts), np.float64, len(items.texts))[items.cells]
    yield Buckets("candidate_length", tr("Summary length in characters"), *_ranges(lengths[0]))
    yield Buckets("reference_length", tr("Reference length in characters"), *_ranges(lengths[1:].max(axis=0)))
    texts = {header for role in ("candidate", "reference", "system") for header in rows.columns(role)}
    for header in rows.table.column_names:
        name = header + "_column" * header.endswith("_length")
        if header in rows.columns("rating"):
            yield Buckets(name, header, *_ranges(np.asarray(rows.columns("rating")[header], np.float64)))
        elif header not in texts and (found := _from_cells(rows.table[header], header in rows.columns("id"))):
            yield Buckets(name, header, *found)


def _from_cells(cells: pa.ChunkedArray, is_id: bool) -> tuple[list[str], IntArray] | None:
    """None for a column that divides nothing: one value, or free text."""
    values, indices = coded(pc.utf8_trim_whitespace(cells))
    if len(values) < 2 or (is_id and len(values) > _MOST_VALUES):
        return None
    if not is_id and pc.all(pc.match_substring_regex(values, r"^(-?\d{1,15}(\.\d+)?)?$")).as_py():
        return _ranges(np.array([float(value or "nan") for value in values.to_pylist()])[indices])
    if len(values) > max(_MOST_VALUES, len(indices) // 2):
        return None
    commonest = np.argsort(-np.bincount(indices), kind="stable")
    labels = [value or _BLANK for value in values.take(commonest[:_MOST_VALUES]).to_pylist()]
    places = np.minimum(np.argsort(commonest), _MOST_VALUES)[indices]
    return labels + [_OTHERS] * (len(values) > _MOST_VALUES), places


def _ranges(values: FloatArray) -> tuple[list[str], IntArray]:
    """A few values stand for themselves; more are cut into ranges with about as many rows each."""
    blank = np.isnan(values)
    starts = distinct = np.unique(values[~blank])
    if len(distinct) > 2 * _RANGES:
        starts = np.unique(np.quantile(values[~blank], np.arange(_RANGES) / _RANGES, method="lower"))
    ends = [*distinct[np.searchsorted(distinct, starts[1:]) - 1], *distinct[-1:]]
    labels = ["–".join(dict.fromkeys(map(_spell, each))) for each in zip(starts, ends, strict=True)]
    return _with_blanks(labels, np.searchsorted(starts, values, side="right") - 1, blank)


def _spell(value: float) -> str:
    return f"{value:.0f}" if value == round(value) else f"{value:.4g}"


def _with_blanks(labels: list[str], indices: IntArray, blank: BoolArray) -> tuple[list[str], IntArray]:
    return labels + [_BLANK] * bool(blank.any()), np.where(blank, len(labels), indices)
