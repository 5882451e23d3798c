"""The paper's tables as heatmaps: ROUGE by variant, unit and measure, and Doc2Vec by variant and window."""

from collections.abc import Mapping

from engines.missing import number, numbers
from engines.statistics import known_mean
from engines.summary import DOC2VEC_GRID
from engines.summary.agreement import Agreement
from engines.summary.choices import (
    ARCHITECTURE_NAMES,
    MEASURE_NAMES,
    VARIANT_NAMES,
    Architecture,
    Measure,
    Metric,
)
from engines.summary.columns import doc2vec_column, rouge_column
from engines.summary.pages.agreement import by_level
from engines.summary.rouge.scores import variants_of
from engines.summary.settings import Settings
from engines.summary.study import Study
from engines.text.units import UNIT_NAMES
from engines.views import Action, Buttons, Heatmap, Page, View
from resources.translation import Text, tr


def grids_page(study: Study) -> list[Page]:
    """Correlations when there are ratings, and otherwise mean scores. No page when there is no grid."""
    settings = study.settings
    means = {name: number(float(known_mean(each))) for name, each in study.scores.items()}
    views = _grids(means, tr("mean score"), settings)
    if not views:
        return []

    def correlations(agreement: Agreement, rating: str) -> list[View]:
        values = dict(zip(agreement.metrics, numbers(agreement.pearson), strict=True))
        return _grids(values, tr("correlation with {rating}", rating=rating), settings)

    if study.agreements:
        views = [by_level(study, correlations)]
    if doc2vec_column(Architecture.DBOW_SKIP, 15) not in study.scores:
        metrics = ",".join(dict.fromkeys([*settings.metrics, Metric.DOC2VEC]))
        action = Action(
            tr("Add the Doc2Vec grid (trains 13 models)"), settings={"metrics": metrics, **DOC2VEC_GRID}
        )
        views.append(Buttons([action]))
    return [Page(tr("Grids"), views)]


def _grids(values: Mapping[str, float | None], figure: Text, settings: Settings) -> list[View]:
    variants, windows = variants_of(settings), settings.doc2vec_windows
    rows = [(measure, unit) for measure in (Measure.RECALL, Measure.F) for unit in settings.units]
    architectures = settings.doc2vec_variants or [
        each for each in Architecture if doc2vec_column(each, windows[0]) in values
    ]
    grids = [
        Heatmap(
            tr("{metric}: {figure}", metric="ROUGE", figure=figure),
            [
                tr("{unit}, {measure}", unit=UNIT_NAMES[unit], measure=MEASURE_NAMES[measure])
                for measure, unit in rows
            ],
            [VARIANT_NAMES[variant].removeprefix("ROUGE-") for variant in variants],
            [[values.get(rouge_column(variant, *row)) for variant in variants] for row in rows],
            format=".3f",
        ),
        Heatmap(
            tr("{metric}: {figure}", metric="Doc2Vec", figure=figure),
            [tr("Window {window}", window=window) for window in windows],
            [ARCHITECTURE_NAMES[each] for each in architectures],
            [[values.get(doc2vec_column(each, window)) for each in architectures] for window in windows],
            format=".3f",
        ),
    ]
    return [grid for grid in grids if any(cell is not None for row in grid.values for cell in row)]
