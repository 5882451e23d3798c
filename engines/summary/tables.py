"""The tables of scores and correlations."""

import numpy as np
import pyarrow as pa

from engines.arrays import crossed
from engines.missing import number_column
from engines.statistics import means_by
from engines.summary.breakdown import Buckets, bands
from engines.summary.study import Study
from resources.translation import tr

FLAGS = {"empty_candidate": tr("Empty summary"), "no_reference": tr("No reference")}
_NAMES = [(name, pa.string()) for name in ("metric", "rating", "level")]
_CORRELATIONS = pa.schema(
    [
        *_NAMES,
        *((name, pa.float64()) for name in ("pearson", "spearman", "kendall", "low", "high")),
        ("n", pa.int64()),
    ]
)
_TESTS = pa.schema(
    [
        *_NAMES,
        ("best", pa.string()),
        *((name, pa.float64()) for name in ("difference", "p_williams", "p_permutation")),
    ]
)


def scores_table(study: Study) -> pa.Table:
    rows, items = study.corpus.rows, study.corpus.items
    flags = pa.array(["", *FLAGS]).take(np.where(items.scored, ~items.worded[0], 2))
    keys = {role: rows.column(role) for role in ("id", "system", "group") if role in rows}
    numbers = {name: number_column(values) for name, values in {**study.scores, **study.ratings}.items()}
    return pa.table({**keys, "candidate": rows.column("candidate"), "flag": flags, **numbers})


def columns_table(study: Study) -> pa.Table:
    kinds = ["score"] * len(study.scores) + ["rating"] * len(study.ratings)
    return pa.table({"name": [*study.scores, *study.ratings], "kind": kinds})


def examples_table(study: Study, scores: pa.Table, all_buckets: list[Buckets]) -> pa.Table:
    """What pages list and filter on, row for row with the input."""
    shown = {"id", "system", "candidate", "flag", study.rating, *study.key_metrics}
    labels, band = bands(study.scores[study.lead])
    return pa.table(
        {
            **{name: scores[name] for name in scores.column_names if name in shown},
            **{f"by {each.name}": each.column() for each in all_buckets},
            "band": pa.array(labels).take(band),
            "disagreement": number_column(np.abs(study.disagreement)),
        }
    )


def groups_table(study: Study) -> pa.Table:
    """The means of each system's dialogs."""
    design, rows = study.corpus.design, study.corpus.rows
    dialogs = crossed(design.clusters, design.systems)
    first = np.unique(dialogs, return_index=True)[1]
    keys = {role: rows.column(role).take(first) for role in ("group", "system") if role in rows}
    means = {name: means_by(dialogs, values) for name, values in {**study.scores, **study.ratings}.items()}
    return pa.table({**keys, "rows": np.bincount(dialogs), **{k: number_column(v) for k, v in means.items()}})


def correlations_table(study: Study) -> pa.Table:
    """`n` counts what was correlated: summaries, documents, systems or dialogs."""
    found = []
    for rating, levels in study.agreements.items():
        for level, agreement in levels.items():
            *coefficients, counts = agreement.coefficients.T
            figures = map(number_column, (*coefficients, *agreement.interval))
            names = _repeated(agreement.metrics, rating, level)
            found.append(pa.record_batch([*names, *figures, counts.astype(np.int64)], schema=_CORRELATIONS))
    return pa.Table.from_batches(found, _CORRELATIONS).combine_chunks()


def tests_table(study: Study) -> pa.Table:
    """Each metric against the best of its rating and level."""
    found = []
    for rating, levels in study.agreements.items():
        for level, agreement in levels.items():
            best = agreement.ranking[0]
            figures = map(
                number_column, (agreement.pearson - agreement.pearson[best], *agreement.against_best)
            )
            names = _repeated(agreement.metrics, rating, level, agreement.metrics[best])
            found.append(pa.record_batch([*names, *figures], schema=_TESTS))
    return pa.Table.from_batches(found, _TESTS).combine_chunks()


def _repeated(metrics: list[str], *names: str) -> list[list[str]]:
    return [metrics, *([str(name)] * len(metrics) for name in names)]
