"""A run of the GEC engine."""

import numpy as np
import pyarrow as pa

from engines.context import Context
from engines.gec import tables, wording
from engines.gec.agreement import unused_judgements
from engines.gec.edit_tables import EditTables
from engines.gec.exports import EXPORTS
from engines.gec.items import read_items
from engines.gec.labels import SENTENCE_PANEL
from engines.gec.limits import refuse_many_systems
from engines.gec.measure import Measured, measure
from engines.gec.people import with_people
from engines.gec.ranking import Estimates, Ranking, rank_systems
from engines.gec.settings import Settings
from engines.gec.stored import store
from engines.result import Measures, Result, Run
from engines.rows import Inputs
from engines.tables import row_query
from engines.views import Query
from resources.translation import tr


def compute(inputs: Inputs, settings: Settings, context: Context) -> Result:
    items = read_items(inputs, settings.blank_deletes)
    refuse_many_systems(items)
    unused = unused_judgements(inputs, items.ids, items.systems)
    measured = measure(items, settings, context)
    context.progress(tr("Ranking the systems"))
    estimates = rank_systems(measured.scores, items, measured.comparisons.scored)
    public, private = _tables(measured, estimates, settings)
    signature = wording.signature(measured, settings)
    result = Result(
        headline=wording.headline(measured, estimates, signature),
        figures=_figures(measured, estimates),
        tables=public,
        pages=(),
        signature=signature,
        method=wording.method(measured, settings, signature),
        warnings=[*wording.warnings(measured, settings), *unused],
        examples=_examples(measured, public["scores"]),
        measures=Measures(
            "scores", ("id", "system"), [each.value for each in measured.scores], ("hypothesis",)
        ),
        exports=EXPORTS if measured.plan.extractors else (),
        missing_models=[error.name for error in measured.plan.missing],
        private=private,
    )
    return with_people(result, inputs, context)


def revise(run: Run, context: Context) -> Result:
    return with_people(run.result, run.inputs, context)


def _tables(measured: Measured, estimates: Estimates, settings: Settings) -> tuple[dict[str, pa.Table], ...]:
    scores = tables.scores_table(measured)
    edits, private = EditTables(measured, scores), store(measured)
    public = {
        "scores": scores,
        "systems": tables.systems_table(measured, estimates),
        "edits": edits.edits,
        "alignments": edits.alignments,
        "error_types": edits.error_types,
    }
    if moved := measured.transport:
        public["near_misses"] = tables.near_misses_table(measured, scores, settings.uot_beta)
        public["norms"] = edits.norms
        private["edit_map"] = edits.edit_map(moved.sampled, moved.vectors)
    return public, private


def _figures(measured: Measured, estimates: Estimates) -> dict[str, float]:
    """Each metric's figure is the mean of the systems' corpus scores."""
    items, scored = measured.items, measured.comparisons.scored
    return {
        "rows": len(scored),
        "unscored": int((~scored).sum()),
        "systems": len(items.systems),
        **{each.value: float(np.nanmean(estimates[each, Ranking.CORPUS][0])) for each in measured.scores},
    }


def _examples(measured: Measured, scores: pa.Table) -> list[Query]:
    """Corrections with several edits that score low, middling and high."""
    comparisons = measured.comparisons
    busy = comparisons.scored & (measured.edits.counts[comparisons.hypothesis] > 1)
    rows = np.flatnonzero(busy if busy.any() else comparisons.scored)
    ordered = rows[np.argsort(next(iter(measured.scores.values())).sentences[rows], kind="stable")]
    chosen = dict.fromkeys(int(ordered[int(share * len(ordered))]) for share in (0.5, 0.1, 0.9))
    return [row_query(SENTENCE_PANEL, scores, row) for row in chosen]
