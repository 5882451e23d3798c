"""The tabs of a result."""

import numpy as np

from engines.summary.breakdown import Buckets
from engines.summary.pages.agreement import disagreement_page, metrics_page, own_rating_page
from engines.summary.pages.grids import grids_page
from engines.summary.pages.scores import breakdown_page, differences_page, scores_page, systems_page
from engines.summary.study import Study
from engines.tables import Tables
from engines.views import Page, Query


def pages_of(study: Study, tables: Tables, buckets: list[Buckets]) -> list[Page]:
    """Several systems lead with their ranking, and one system with how its scores relate to the ratings."""
    rated = [disagreement_page(study)] if study.agreement else []
    rated += [metrics_page(study, tables["correlations"])] if study.agreements else []
    if "differences" in tables:
        pages = [systems_page(study, tables["systems"]), differences_page(study, tables), *reversed(rated)]
    elif study.corpus.rows.columns("rating"):
        pages = [*rated, scores_page(study, tables["systems"])]
    else:
        pages = [scores_page(study, tables["systems"]), *reversed(rated)]
    return [
        *pages,
        *grids_page(study),
        breakdown_page(study, tables["breakdown"], buckets),
        own_rating_page(study),
    ]


def telling_examples(study: Study) -> list[Query]:
    """The best and the worst, and those that the metric most overrates and underrates."""
    rows: list[int] = []
    for values in (study.scores[study.lead], study.disagreement):
        if not np.isnan(values).all():
            rows += [int(np.nanargmax(values)), int(np.nanargmin(values))]
    return [Query("example", row) for row in dict.fromkeys(rows or [0])]
