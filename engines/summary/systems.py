"""Each system's means, and which systems really differ."""

import numpy as np
import pyarrow as pa

from engines.missing import number_column
from engines.significance import holm, paired_t_tests
from engines.statistics import means_by
from engines.summary.intervals import interval_by
from engines.summary.study import Study
from engines.tables import interval_columns

MOST_COMPARED = 50


def systems_table(study: Study) -> pa.Table:
    """Best first. Every score and rating has its mean, and the interval as `NAME_low` and `NAME_high`."""
    design, scored = study.corpus.design, study.corpus.items.scored
    counts = np.bincount(design.systems[scored], minlength=len(design.system_names))
    table = {"system": pa.array(design.system_names), "rows": pa.array(counts)}
    for columns in filter(None, (study.scores, study.ratings)):
        for name, found in zip(columns, interval_by(columns, design.systems, design.clusters), strict=True):
            table |= interval_columns(name, *found)
    return pa.table(table).take(ranking(study))


def ranking(study: Study) -> list[int]:
    return np.argsort(
        -means_by(study.corpus.design.systems, study.scores[study.lead]), kind="stable"
    ).tolist()


def differences_table(study: Study) -> pa.Table:
    """Every two of the best systems, on the documents that both have, the higher ranked first."""
    design, compared = study.corpus.design, ranking(study)[:MOST_COMPARED]
    places = np.full(len(design.system_names), -1)
    places[compared] = range(len(compared))
    kept, shape = places[design.systems] >= 0, (len(design.cluster_names), len(compared))
    cells = design.clusters[kept].astype(np.int64) * len(compared) + places[design.systems[kept]]
    means = means_by(cells, study.scores[study.lead][kept], shape[0] * shape[1]).reshape(shape)
    firsts, seconds = np.triu_indices(len(compared), 1)
    documents, mean, margin, p = (each[firsts, seconds] for each in paired_t_tests(means))
    names = pa.array([design.system_names[system] for system in compared])
    figures = {"difference": mean, "low": mean - margin, "high": mean + margin, "p": p, "p_holm": holm(p)}
    return pa.table(
        {
            "system": names.take(firsts),
            "other": names.take(seconds),
            "metric": [study.lead] * len(firsts),
            "documents": documents.astype(np.int64),
            **{name: number_column(values) for name, values in figures.items()},
        }
    )
