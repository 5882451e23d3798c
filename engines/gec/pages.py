"""The pages of a result, drawn from its tables."""

from collections.abc import Mapping

import pyarrow as pa
import pyarrow.compute as pc

from engines.gec.edit_tables import HYPOTHESIS, OTHER_CATEGORIES, REFERENCE
from engines.gec.labels import (
    CATEGORY,
    CATEGORY_NAMES,
    CORRECTION,
    CREDIT,
    EDIT,
    METRIC_HELP,
    SENTENCE_PANEL,
    SYSTEM,
    category_name,
)
from engines.gec.ranking import Ranking
from engines.gec.settings import Metric
from engines.tables import Tables, interval_figure, interval_names, record_of, series_of
from engines.views import (
    Bars,
    Column,
    Figures,
    Heatmap,
    Link,
    Note,
    Option,
    Page,
    Scatter,
    Series,
    Switch,
    Table,
    View,
)
from resources.translation import Text, tr

Names = Mapping[Metric, Text]

_MOST_SYSTEMS = 40
_RANKINGS: dict[Ranking, tuple[Text, Text]] = {
    Ranking.CORPUS: (tr("Overall score"), tr("Over all sentences, with a 95% interval")),
    Ranking.TRUESKILL: ("TrueSkill", tr("Skill shown in sentence-by-sentence contests, with a 95% interval")),
    Ranking.EXPECTED_WINS: (
        tr("Expected wins"),
        tr("Chance of beating another system on a sentence, with a 95% interval"),
    ),
}


def score_pages(tables: Tables, names: Names) -> list[Page]:
    pages = [_ranking(tables["systems"], names)]
    if Metric.UOT in names:
        pages.append(_near_misses())
    if tables["edits"].num_rows:
        pages.append(_error_types(tables, Metric.UOT in names))
    if Metric.UOT in names and tables["edit_map"].num_rows:
        pages.append(_edit_map())
    return pages


def _ranking(systems: pa.Table, names: Names) -> Page:
    scores = [Column(metric.value, name, METRIC_HELP[metric]) for metric, name in names.items()]
    if systems.num_rows == 1:
        figures = [interval_figure(each, record_of(systems, 0)) for each in scores]
        return Page(
            tr("Sentence scores"),
            [Figures(figures)],
            Table("scores", [CORRECTION, *scores], panel=SENTENCE_PANEL),
        )
    options = [Option(name, [_rankings(systems, metric, name)]) for metric, name in names.items()]
    options.append(
        Option(tr("All in one table"), [Table("systems", [SYSTEM, *scores], sort=f"-{scores[0].name}")])
    )
    table = Table("scores", [SYSTEM, CORRECTION, *scores[:3]], panel=SENTENCE_PANEL)
    return Page(tr("System ranking"), [Switch(tr("Score by"), options)], table)


def _rankings(systems: pa.Table, metric: Metric, name: Text) -> View:
    options = []
    for ranking, (label, axis) in _RANKINGS.items():
        column = metric + ranking
        ranked = systems.filter(pc.is_valid(systems[column])).sort_by([(column, "descending")])
        if ranked.num_rows:
            shown = ranked.slice(0, _MOST_SYSTEMS)
            keys, series = shown["system"].to_pylist(), series_of(name, shown, *interval_names(column))
            title = (
                ""
                if ranked.num_rows <= _MOST_SYSTEMS
                else tr("The best {count} systems", count=_MOST_SYSTEMS)
            )
            options.append(Option(label, [Bars(title, keys, [series], axis, Link("system", keys))]))
    return Switch(tr("Rank by"), options)


def _near_misses() -> Page:
    columns = [
        SYSTEM,
        CORRECTION,
        Column("soft", "UOT-ERRANT", METRIC_HELP[Metric.UOT]),
        Column("hard", tr("Exact only"), tr("The same formula, counting only the edits that match exactly.")),
        Column("gap", tr("Gap"), format="+.3f"),
    ]
    note = Note(
        tr(
            "The corrections whose score changes most when close edits earn credit. A large gap may "
            "mean a good edit that no reference has; open a row to judge it."
        )
    )
    plot = Scatter("", "near_misses", columns[3], columns[2], label="hypothesis")
    return Page(tr("Near misses"), [note, plot], Table("near_misses", columns, panel=SENTENCE_PANEL))


def _error_types(tables: Tables, soft: bool) -> Page:
    shares = [
        ("recall", tr("Errors fixed (recall)"), tr("Share of the reference's edits that were made exactly")),
        (
            "precision",
            tr("Edits right (precision)"),
            tr("Share of the edits made that the reference has exactly"),
        ),
        ("uot_recall", tr("Recall with partial credit"), tr("Credit earned for the reference's edits")),
        ("uot_precision", tr("Precision with partial credit"), tr("Credit earned by the edits made")),
    ][: 4 if soft else 2]
    options = [Option(label, [_by_type(tables["error_types"], name, title)]) for name, label, title in shares]
    if soft:
        options.append(Option(tr("Size of edits"), [_norms(tables["norms"])]))
    sides = {HYPOTHESIS: tr("Made"), REFERENCE: tr("Needed")}
    side = Column(
        "side",
        tr("Made or needed"),
        tr("Made by the correction, or needed according to the reference."),
        words=sides,
    )
    table = Table("edits", [SYSTEM, side, EDIT, CATEGORY, CREDIT], panel=SENTENCE_PANEL)
    return Page(tr("Error types"), [Switch(tr("Show by error type"), options)], table)


def _by_type(types: pa.Table, share: str, title: Text) -> Heatmap:
    count = "reference_edits" if share.endswith("recall") else "hypothesis_edits"
    totals = types.group_by("category").aggregate([(count, "sum")]).filter(pc.field(f"{count}_sum") > 0)
    ordered = totals.sort_by([(f"{count}_sum", "descending"), ("category", "ascending")])
    categories, counts = ordered["category"].to_pylist(), ordered[f"{count}_sum"].to_pylist()
    systems = types["system"].unique().to_pylist()[:_MOST_SYSTEMS]
    values = {(each["category"], each["system"]): each[share] for each in types.to_pylist()}
    return Heatmap(
        title,
        [
            tr("{type} ({count:,})", type=category_name(each), count=n)
            for each, n in zip(categories, counts, strict=True)
        ],
        systems,
        [[values.get((category, system)) for system in systems] for category in categories],
        row_axis=tr("error types, with their number of edits"),
        low=0,
        high=1,
        link=Link("category", categories),
    )


def _norms(norms: pa.Table) -> Bars:
    own = norms.sort_by([("norm", "descending")]).to_pydict()
    return Bars(
        tr("How much an edit of each type changes its sentence"),
        list(map(category_name, own["category"])),
        [Series(tr("Mean length of the edit vectors"), own["norm"])],
        tr("Mean length of the edit vectors"),
        Link("category", own["category"]),
    )


def _edit_map() -> Page:
    group = Column(
        "group", CATEGORY.label, words={**CATEGORY_NAMES, OTHER_CATEGORIES: tr("Less common types")}
    )
    x, y = Column("x", tr("First principal direction")), Column("y", tr("Second principal direction"))
    title = tr("Edits with a similar effect lie together. Click one to open its sentence.")
    table = Table("edit_map", [SYSTEM, EDIT, CATEGORY], panel=SENTENCE_PANEL)
    return Page(tr("Map of edits"), [Scatter(title, "edit_map", x, y, group, label="edit")], table)
