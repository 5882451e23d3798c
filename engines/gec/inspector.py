"""One sentence: its scores and the reason for them, again as the user retypes the correction."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from engines.context import Context
from engines.gec.explanation import LEGEND, Explanation
from engines.gec.items import Items
from engines.gec.labels import METRIC_HELP, metric_names
from engines.gec.measure import measure
from engines.gec.people import rated_examples
from engines.gec.scores import f_of_counts, precision_recall
from engines.gec.settings import NGRAM_METRICS, Extractor, Metric
from engines.gec.stored import Edited, Example, Match, load_example, store
from engines.rating import RATING_PANEL, rating_panel
from engines.result import Run
from engines.tables import record_of
from engines.text.language import Language
from engines.views import (
    Action,
    Buttons,
    Choice,
    Figure,
    Figures,
    MarkedText,
    Note,
    Query,
    TextField,
    Tone,
    View,
)
from resources.translation import Text, tr

# CLEME's weights depend on the other rows, and PT-ERRANT takes seconds.
_LIVE_METRICS = (Metric.UOT, Metric.ERRANT, *NGRAM_METRICS)


def inspect(run: Run, query: Query, context: Context) -> Sequence[View]:
    if query.panel == RATING_PANEL:
        return rating_panel(rated_examples(run.inputs["items"]), query, context.decisions)
    row = query.record.get("row", query.row)
    example = load_example(run.result.private, row)
    source, written = (each.text for each in example.hypothesis.correction)
    if not example.matches:
        note = Note(tr("This row has no reference, and so no score."), Tone.WARNING)
        return [
            note,
            MarkedText(tr("Original sentence"), source),
            MarkedText(tr("Corrected sentence"), written),
        ]
    typed, notes = query.fields.get("hypothesis", written), list[View]()
    scores = record_of(run.result.tables["scores"], row)
    if typed != written:
        example, scores, notes = _rescore(run, row, example, typed, context)
        notes.append(Buttons([Action(tr("Restore the correction"), fields={"hypothesis": written})]))
    elif "edits" not in run.result.signature:
        example = _rescore(run, row, example, typed, context)[0]
    chosen = query.fields.get("reference", "")
    number = int(chosen) if chosen in map(str, example.matches) else example.best
    # One line of figures on top leaves the heatmap in sight on a small screen.
    first, *rest = _figures(run, scores)
    return [first, *_explain(example, number, run.settings.uot_beta), *rest, *notes]


def _rescore(
    run: Run, row: int, example: Example, typed: str, context: Context
) -> tuple[Example, dict[str, float], list[View]]:
    """Through the same code as a run, on this one row."""
    source, signature = example.hypothesis.correction.source, run.result.signature
    texts = {number: match.reference.correction.target.text for number, match in example.matches.items()}
    references = tuple(texts.get(number) for number in range(1, max(texts) + 1))
    rows, only = run.inputs["items"], np.zeros(1, np.int64)
    items = Items(
        replace(rows, lines=rows.lines[row:]), [""], [source.text], [typed], [references], only, only, [""]
    )
    # Left to choose, English falls back on the built-in aligner, with a note, where spaCy's model is gone.
    toolkit = None if source.language is Language.ENGLISH else run.settings.edits
    settings = replace(
        run.settings,
        metrics=tuple({Metric.ERRANT, *metric_names(signature)} & set(_LIVE_METRICS)),
        language=source.language,
        edits=toolkit if Extractor.ERRANT in signature.get("edits", "") else Extractor.BUILTIN,
    )
    measured = measure(items, settings, context)
    scores = {metric.value: float(own.sentences[0]) for metric, own in measured.scores.items()}
    return (
        load_example(store(measured), 0),
        scores,
        [Note(each.message, Tone.WARNING) for each in measured.plan.missing],
    )


def _figures(run: Run, scores: Mapping[str, float]) -> list[Figures]:
    names = metric_names(run.result.signature)
    figures = [Figure(name, scores.get(metric), METRIC_HELP[metric]) for metric, name in names.items()]
    return [Figures(some) for some in (figures[:2], figures[2:]) if some]


def _explain(example: Example, number: int, beta: float) -> list[View]:
    match = example.matches[number]
    explanation = Explanation(example.hypothesis, match)
    made, needed = explanation.made, explanation.needed
    source, hypothesis = example.hypothesis.correction
    views: list[View] = [
        MarkedText(
            tr("Original sentence"), source.text, [*needed.marks(in_source=True), *made.marks(in_source=True)]
        ),
        TextField(
            "hypothesis",
            tr("Correction (retype it to rescore)"),
            hypothesis.text,
            lines=2,
            marks=made.marks(),
        ),
    ]
    if len(example.matches) > 1:
        options = {str(each): _option(each, example, beta) for each in example.matches}
        views.append(Choice("reference", tr("Compare with"), str(number), options=options))
    reference = MarkedText(
        tr("Reference correction"), match.reference.correction.target.text, needed.marks(), LEGEND
    )
    return [
        *views,
        reference,
        explanation.heatmaps(),
        *_shares(example.hypothesis, match),
        *explanation.table(),
    ]


def _option(number: int, example: Example, beta: float) -> Text:
    name = tr("Reference no. {number}", number=number)
    if (counts := example.matches[number].counts) is not None:
        name = tr("{reference}: {score:.3f}", reference=name, score=float(f_of_counts(counts, beta)))
    return tr("{reference} (the closest)", reference=name) if number == example.best else name


def _shares(hypothesis: Edited, match: Match) -> list[View]:
    if match.reference.edits and not hypothesis.edits:
        return [Note(tr("The correction changes nothing, so it misses every edit of the reference."))]
    if hypothesis.edits and not match.reference.edits:
        return [Note(tr("The reference changes nothing, so every edit made counts as needless."))]
    if match.counts is None or not hypothesis.edits:
        return []
    precision, recall = map(float, precision_recall(match.counts))
    return [
        Note(
            tr(
                "With partial credit, the edits made are {precision:.0%} right (precision), and cover "
                "{recall:.0%} of the reference's (recall).",
                precision=precision,
                recall=recall,
            )
        )
    ]
