"""The tables of scores: by row and by system."""

import numpy as np
import pyarrow as pa

from engines.gec.exact import exact_counts
from engines.gec.measure import Measured
from engines.gec.ranking import Estimates, Ranking
from engines.gec.scores import edit_scores, precision_recall
from engines.gec.settings import Metric
from engines.missing import number_column
from engines.statistics import percentile_interval, sums_by
from engines.tables import interval_columns

MOST_NEAR_MISSES = 500
_LEAST_GAP = 0.005


def scores_table(measured: Measured) -> pa.Table:
    items, scored = measured.items, measured.comparisons.scored
    columns = {
        "row": np.arange(len(scored)),
        "id": items.ids,
        "system": pa.array(items.systems).take(items.system),
        "source": items.sources,
        "hypothesis": items.hypotheses,
        **{metric.value: number_column(own.sentences) for metric, own in measured.scores.items()},
    }
    if measured.plan.extractors:
        columns["best_reference"] = pa.array(measured.shown + 1, mask=~scored)
    return pa.table(columns)


def systems_table(measured: Measured, estimates: Estimates) -> pa.Table:
    items = measured.items
    sentences = np.bincount(items.system[measured.comparisons.scored], minlength=len(items.systems))
    unknown = np.full(len(sentences), np.nan)
    columns = {"system": items.systems, "sentences": sentences}
    for metric, own in measured.scores.items():
        for ranking in Ranking:
            value, resampled = estimates.get((metric, ranking), (unknown, unknown[None]))
            columns |= interval_columns(metric + ranking, value, *percentile_interval(resampled))
        if own.reference is not None:
            shares = np.where(sentences > 0, precision_recall(sums_by(items.system, own.statistics)), np.nan)
            columns[f"{metric}_precision"], columns[f"{metric}_recall"] = map(number_column, shares)
    return pa.table(columns)


def near_misses_table(measured: Measured, scores: pa.Table, beta: float) -> pa.Table:
    """Exact matching is scored with UOT-ERRANT's beta here, so that only the matching differs."""
    soft = measured.scores[Metric.UOT].sentences
    hard = edit_scores(
        exact_counts(measured.cells), measured.comparisons, measured.items.system, beta
    ).sentences
    gap = np.nan_to_num(soft - hard)
    rows = np.argsort(-np.abs(gap), kind="stable")[: min(MOST_NEAR_MISSES, (np.abs(gap) > _LEAST_GAP).sum())]
    named = scores.select(["row", "id", "system", "hypothesis"]).take(rows).to_pydict()
    return pa.table({**named, "soft": soft[rows], "hard": hard[rows], "gap": gap[rows]})
