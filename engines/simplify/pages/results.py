"""The pages of scores, outputs and training."""

import pyarrow as pa
import pyarrow.compute as pc

from engines.simplify.models import Trained
from engines.simplify.pages.names import (
    BLEU,
    FEATURE_COLUMNS,
    MEANING,
    SARI,
    SYSTEM_NAMES,
    readability_column,
    system_name,
)
from engines.simplify.rewriting import KEPT_NAMES
from engines.simplify.transformer.curve import loss_curve
from engines.tables import interval_names, row_query, series_of
from engines.text.language import Language
from engines.views import (
    Action,
    Bars,
    Buttons,
    Column,
    Live,
    Note,
    Option,
    Page,
    Query,
    Scatter,
    Switch,
    Table,
    View,
)
from resources.translation import Text, tr

EXAMPLE_PANEL, EDITOR_PANEL = "example", "editor"
_MOST_BARS = 60
_SYSTEM = Column("system", tr("System"), words=SYSTEM_NAMES)
_FACTS = Column(
    "facts_changed",
    tr("Facts changed"),
    tr("The share of outputs that lost, added or changed a fact."),
    ".0%",
)
_PARTS = [
    Column("sari_add", tr("Adding"), format=".1f"),
    Column("sari_keep", tr("Keeping"), format=".1f"),
    Column("sari_delete", tr("Deleting"), format=".1f"),
]


def editor_page() -> Page:
    return Page(tr("Editor"), [Live(EDITOR_PANEL)])


def scores_page(systems: pa.Table, language: Language) -> Page:
    """SARI is never shown without BLEU, nor either without the copy baseline."""
    judged = systems["sari"].null_count < systems.num_rows
    others = [readability_column(language), *([MEANING] if "meaning" in systems.column_names else []), _FACTS]
    groups: list[tuple[Text, list[Column]]] = (
        [(tr("SARI and BLEU"), [SARI, BLEU]), (tr("The parts of SARI"), _PARTS)] if judged else []
    )
    groups += [(column.label, [column]) for column in (*others, *FEATURE_COLUMNS)]
    shown = systems.slice(max(0, systems.num_rows - _MOST_BARS))
    labels, options = list(map(system_name, shown["system"].to_pylist())), []
    for title, columns in groups:
        series = [series_of(each.label, shown, *interval_names(each.name)) for each in columns]
        options.append(Option(title, [Bars(title, labels, series, format=columns[0].format)]))
    columns = [_SYSTEM, *([SARI, BLEU] if judged else []), *others, *FEATURE_COLUMNS]
    return Page(tr("Scores"), [Switch(tr("Show"), options)], Table("systems", columns))


def outputs_page(tables: dict[str, pa.Table]) -> Page:
    name = "study_outputs" if "study_outputs" in tables else "outputs"
    outputs = tables[name]
    several, judged = len(outputs["system"].unique()) > 1, outputs["sari"].null_count < outputs.num_rows
    columns = [
        *([_SYSTEM] if several else []),
        Column("source", tr("Original text")),
        Column("output", tr("Rewrite")),
        Column("changed_facts", tr("Facts to check")),
        *([SARI, BLEU] if judged else []),
    ]
    if "note" in outputs.column_names and pc.any(pc.not_equal(outputs["note"], "")).as_py():
        columns.append(Column("note", tr("Remark"), words=KEPT_NAMES))
    plot = Scatter(
        tr("Reading ease of each text, before and after"),
        name,
        Column("source_readability", tr("Original text"), format=".1f"),
        Column("readability", tr("Rewrite"), format=".1f"),
        _SYSTEM if several else None,
        label="output",
    )
    return Page(tr("Rewrites"), [plot], Table(name, columns, panel=EXAMPLE_PANEL))


def training_page(trained: Trained, can_train: bool) -> Page:
    kept = tr(
        'This model is kept as "{name}". Give that as the kept model to use it again without the training '
        "pairs.",
        name=trained.folder.name,
    )
    views: list[View] = [loss_curve(trained.notes["curve"])] if "curve" in trained.notes else []
    study = Action(
        tr("Run the paper's study"), settings={"model": "transformer", "study": "true", "trained": ""}
    )
    return Page(tr("Training"), [*views, Note(kept), *([Buttons([study])] if can_train else [])])


def examples(outputs: pa.Table) -> list[Query]:
    """The most changed output that kept its facts, and the first that did not."""
    flagged = pc.not_equal(outputs["changed_facts"], "")
    distances = pc.if_else(flagged, -1, outputs["edit_distance"])
    rows = dict.fromkeys([pc.index(distances, pc.max(distances)).as_py(), pc.index(flagged, True).as_py()])
    return [row_query(EXAMPLE_PANEL, outputs, row) for row in rows if row >= 0]
