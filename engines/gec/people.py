"""The part of a result that depends on people's judgements, whether they came in a file or were made here."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa

from engines.context import Context
from engines.gec import agreement
from engines.gec.labels import SYSTEM, metric_names
from engines.gec.pages import Names, score_pages
from engines.missing import number_column
from engines.rating import RATING_TABLES, Examples, rating_columns, rating_page, rating_tables
from engines.result import Result
from engines.rows import Inputs, Rows
from engines.tables import Tables, series_of
from engines.views import Bars, Column, Figure, Note, Option, Page, Scatter, Switch, Table
from resources.translation import Text, tr

_OWN_TABLES = ("correlations", "pairwise", *RATING_TABLES)
_OWN_FIGURES = ("_pearson", "_spearman", "_accuracy")
_LEVELS: dict[str, Text] = {"system": tr("Overall score"), "trueskill": "TrueSkill"}
_RATING = Column("rating", tr("People's rating"))


@lru_cache(maxsize=2)
def rated_examples(items: Rows) -> Examples:
    """Raters see no reference, so that a good correction which no reference has is not marked down."""
    return Examples(
        [
            (tr("Original sentence"), items.texts("source")),
            (tr("Corrected sentence"), items.texts("hypothesis")),
        ]
    )


def with_people(result: Result, inputs: Inputs, context: Context) -> Result:
    """`result` with its pages, and with agreement worked out afresh."""
    names, examples = metric_names(result.signature), rated_examples(inputs["items"])
    tables = {name: table for name, table in result.tables.items() if name not in _OWN_TABLES}
    scores, systems = tables["scores"], tables["systems"]
    rated = rating_columns(examples, context.decisions)
    people = agreement.judgements(inputs, scores, systems["system"].to_pylist(), rated)
    tables["systems"] = systems = systems.drop_columns({"rating"} & set(systems.column_names))
    if not np.isnan(people.systems).all():
        tables["systems"] = systems.append_column("rating", number_column(people.systems))
    tables["correlations"] = agreement.correlations(people, systems, list(names))
    if len(people.preferred):
        tables["pairwise"] = agreement.pairwise_accuracy(people, scores, list(names))
    tables |= rating_tables(examples, context.decisions)
    kept = {name: value for name, value in result.figures.items() if not name.endswith(_OWN_FIGURES)}
    pages = [*score_pages({**result.private, **tables}, names), _agreement(tables, names), rating_page()]
    return replace(result, tables=tables, figures=kept | _figures(tables), pages=pages)


def _figures(tables: Tables) -> dict[str, float]:
    figures = {
        f"{each['metric']}_{each['level']}_{name}": each[name]
        for each in tables["correlations"].to_pylist()
        for name in ("pearson", "spearman")
    }
    for each in tables["pairwise"].to_pylist() if "pairwise" in tables else ():
        figures[f"{each['metric']}_accuracy"] = each["accuracy"]
    return {name: value for name, value in figures.items() if value is not None}


def _agreement(tables: Tables, names: Names) -> Page:
    title, options, table = tr("Agreement with people"), [], None
    correlated = [each for each in tables["correlations"].to_pylist() if each["pearson"] is not None]
    for metric, name in names.items():
        if plots := [_plot(each, name) for each in correlated if each["metric"] == metric]:
            options.append(Option(name, [Switch(tr("Rank by"), plots)]))
    if correlated:
        options.append(Option(tr("All, system by system"), [_correlations(names)]))
        scores = [Column(metric.value, name) for metric, name in names.items()]
        table = Table("systems", [SYSTEM, _RATING, *scores], sort="-rating")
    if "pairwise" in tables:
        options.append(Option(tr("All, sentence by sentence"), [_accuracy(tables["pairwise"], names)]))
    if not options:
        note = tr(
            "To see which score agrees best with people, rate some corrections on the next page, or add "
            "a file of ratings or rankings. It takes two corrections of one sentence, or three systems."
        )
        return Page(title, [Note(note)])
    return Page(title, [Switch(tr("Score by"), options)], table)


def _plot(correlation: Mapping[str, Any], name: Text) -> Option:
    title = tr(
        "A point for each system: Pearson {pearson:.3f}, Spearman {spearman:.3f}",
        pearson=correlation["pearson"],
        spearman=correlation["spearman"],
    )
    x = Column(correlation["metric"] + agreement.LEVELS[correlation["level"]], name)
    return Option(_LEVELS[correlation["level"]], [Scatter(title, "systems", x, _RATING, label="system")])


def _accuracy(pairwise: pa.Table, names: Names) -> Bars:
    return Bars(
        tr(
            "How often a score prefers the correction that people preferred ({count:pair|pairs})",
            count=pairwise["pairs"][0].as_py(),
        ),
        list(names.values()),
        [series_of(tr("Pairwise accuracy"), pairwise, "accuracy", "low", "high")],
        tr("Pairwise accuracy"),
        baseline=Figure(tr("Tossing a coin"), 0.5),
    )


def _correlations(names: Names) -> Table:
    columns = [
        Column("metric", tr("Score by"), words={metric.value: name for metric, name in names.items()}),
        Column("level", tr("Rank by"), words=_LEVELS),
        Column("pearson", "Pearson", tr("1 when the scores rise in a straight line with people's ratings.")),
        Column("spearman", "Spearman", tr("1 when the scores put the systems in people's order.")),
        Column("systems", tr("Systems compared")),
    ]
    return Table("correlations", columns)
