"""The paper's two figures."""

from typing import Any

from engines.simplify.pages.names import BLEU, FEATURE_COLUMNS, SARI
from engines.simplify.scoring.features import BUCKETS, FEATURES, Feature
from engines.tables import Tables
from engines.views import Column, Heatmap, Lines, Option, Page, Series, Switch, Table
from resources.translation import tr


def study_pages(tables: Tables) -> list[Page]:
    pairs, outputs = tables["feature_histograms"].to_pylist(), tables["label_histograms"].to_pylist()
    by_level = [Option(each.label, [_by_level(each, pairs)]) for each in FEATURES]
    by_label = [
        Option(
            control.label,
            [_by_label(control, each, outputs) for each in sorted(FEATURES, key=control.__ne__)],
        )
        for control in FEATURES
    ]
    columns = [
        Column("control", tr("Label varied"), words={each.setting: each.label for each in FEATURES}),
        Column("asked", tr("Asked"), format=".2f"),
        *FEATURE_COLUMNS,
        SARI,
        BLEU,
        Column("best_for", tr("Best for level")),
    ]
    return [
        Page(tr("Training pairs"), [Switch(tr("Show"), by_level)]),
        Page(
            tr("Effect of labels"), [Switch(tr("Label varied"), by_label)], Table("label_response", columns)
        ),
    ]


def _middles(feature: Feature) -> list[float]:
    return [feature.middle(bucket) for bucket in range(BUCKETS)]


def _by_level(feature: Feature, rows: list[dict[str, Any]]) -> Lines:
    shares: dict[str, list[float]] = {}
    for row in rows:
        if row["feature"] == feature.setting:
            shares.setdefault(row["level"], []).append(row["share"])
    series = [Series(level or tr("Training pairs"), values) for level, values in shares.items()]
    title = tr("{feature} of the training pairs, by level", feature=feature.label)
    return Lines(title, _middles(feature), series, feature.label, tr("Share of pairs"))


def _by_label(control: Feature, feature: Feature, rows: list[dict[str, Any]]) -> Heatmap:
    """A histogram in each row. For another feature than the control's, it shows the side effect."""
    shares = [
        row["share"] for row in rows if (row["control"], row["feature"]) == (control.setting, feature.setting)
    ]
    return Heatmap(
        tr("{feature} of the outputs, as the label varies", feature=feature.label),
        [f"{value:g}" for value in _middles(control)],
        [f"{value:g}" for value in _middles(feature)],
        [shares[start : start + BUCKETS] for start in range(0, len(shares), BUCKETS)],
        tr("{feature}, asked", feature=control.label),
        tr("{feature}, achieved", feature=feature.label),
        0,
        1,
    )
