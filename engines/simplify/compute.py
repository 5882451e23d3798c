"""A run of the engine: score the outputs that came with the texts, or make them first."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import pyarrow as pa

from engines.context import Context
from engines.encoding import default_encoder
from engines.errors import InputError, MissingModelError
from engines.missing import number_column
from engines.rating import RATING_TABLES, rating_columns, rating_page, rating_tables
from engines.result import Export, Measures, Result, Run
from engines.rows import Inputs
from engines.simplify import kept, models, wording
from engines.simplify.editor.draft import starting_rows
from engines.simplify.inspector import rated_examples
from engines.simplify.items import Items, own_rewrites, read_items, read_pairs
from engines.simplify.pages.results import editor_page, examples, outputs_page, scores_page, training_page
from engines.simplify.pages.study import study_pages
from engines.simplify.pairs import Pairs
from engines.simplify.rewriter import Care, Rewriter
from engines.simplify.rewriting import controls_for, levels_of, rewrite_texts
from engines.simplify.rules import rules_with
from engines.simplify.scoring.tables import score_systems
from engines.simplify.settings import Method, Settings
from engines.simplify.study import DOMAIN, JOINT, run_study
from engines.text.language import Language
from engines.views import Page
from resources.translation import Text, tr

_EXPORTS = (
    Export("easy.html", tr("The editor's text as a web page")),
    Export("easy.docx", tr("The editor's text as a Word document")),
    Export("easy.txt", tr("The editor's text as plain text")),
)


@dataclass(frozen=True)
class Made:
    """The outputs to score, and how they came about. With no `method`, they came with the input."""

    items: Items
    method: Method | None = None
    trained: models.Trained | None = None
    notes: Sequence[str] = ()
    warnings: Sequence[Text] = ()
    study: dict[str, pa.Table] = field(default_factory=dict)
    private: dict[str, pa.Table] = field(default_factory=dict)


def compute(inputs: Inputs, settings: Settings, context: Context) -> Result:
    items = read_items(inputs)
    made = Made(items) if "output" in inputs["items"] else _make(items, inputs, settings, context)
    encoder = default_encoder(items.language)
    missing = [encoder] if settings.meaning and not context.models.has(encoder) else []
    outputs, systems = score_systems(made.items, context, settings.meaning and not missing)
    tables = {"outputs": outputs.slice(0, len(items)), "systems": systems, **made.study}
    if made.study:
        tables["study_outputs"] = outputs
    elif made.method:
        tables["outputs"] = outputs.append_column("note", pa.array(made.notes, pa.string()))
    result = Result(
        headline=wording.headline(tables, made.method, bool(made.study)),
        figures=wording.figures(tables, made.method),
        tables=tables,
        pages=_pages(made, tables, "train" in inputs),
        signature=wording.signature(
            made.items, made.method, made.trained, settings, "meaning" in outputs.column_names
        ),
        method=wording.method(made.method, made.trained, bool(made.study)),
        warnings=[
            *made.warnings,
            *wording.warnings(inputs, items, tables, settings),
            *(MissingModelError(name).message for name in missing),
        ],
        examples=examples(tables["outputs"]),
        measures=_measures(tables["outputs"]),
        exports=_EXPORTS,
        missing_models=missing,
        private=made.private,
    )
    return revise(Run(inputs, settings, result), context)


def revise(run: Run, context: Context) -> Result:
    """Take in the ratings made since. What is typed in the editor never changes a score."""
    tables = {name: table for name, table in run.result.tables.items() if name not in RATING_TABLES}
    outputs = tables["outputs"].drop_columns(
        [name for name in tables["outputs"].column_names if name.startswith("rated_")]
    )
    if any(decision.kind == "rating" for decision in context.decisions):
        rated = rated_examples(run)
        for name, values in rating_columns(rated, context.decisions).items():
            outputs = outputs.append_column(name, number_column(values))
        tables |= rating_tables(rated, context.decisions)
    return replace(run.result, tables=tables | {"outputs": outputs})


def _make(items: Items, inputs: Inputs, settings: Settings, context: Context) -> Made:
    if settings.trained and not settings.study:
        trained = models.load(kept.find(context, settings.trained))
        if settings.model not in (None, trained.method):
            raise InputError(
                tr(
                    'The kept model is of the kind "{kind}", not "{asked}". Leave the model setting '
                    "automatic.",
                    kind=trained.method,
                    asked=settings.model,
                )
            )
        return _rewritten(items, trained.rewriter, trained, settings, context)
    method = settings.model or (Method.TRANSFORMER if settings.study or settings.checkpoint else None)
    method = method or (Method.EDITS if "train" in inputs else Method.RULES)
    if method is Method.RULES and not settings.study:
        return _rewritten(items, rules_with(own_rewrites(inputs)), None, settings, context)
    pairs, warnings = _pairs(items, inputs, method, context)
    if settings.study:
        warnings += wording.seen_in_training(items, pairs)
        study = run_study(method, items, pairs, settings, context)
        main = DOMAIN if DOMAIN in study.outputs else JOINT
        everyone = items.written_by({main: study.outputs[main]} | study.outputs)
        return Made(everyone, method, study.trained[main], warnings=warnings, study=study.tables)
    trained = models.train(method, pairs, settings, context)
    made = _rewritten(items, trained.rewriter, trained, settings, context)
    return replace(made, warnings=[*warnings, *made.warnings, *wording.seen_in_training(items, pairs)])


def _pairs(items: Items, inputs: Inputs, method: Method, context: Context) -> tuple[Pairs, list[Text]]:
    if "train" not in inputs or method is Method.RULES:
        raise InputError(
            tr(
                "This needs training pairs and a model that learns from them. Add the pairs, or rewrite "
                "with rules."
            )
        )
    context.progress(tr("Reading the training pairs"))
    pairs, warnings = read_pairs(inputs["train"])
    _check_language(items, [pairs.language])
    return pairs, warnings


def _check_language(items: Items, known: Sequence[Language]) -> None:
    if items.language not in known:
        raise InputError(
            tr(
                "The texts and the training pairs are in different languages. Use pairs in the texts' "
                "language."
            )
        )


def _rewritten(
    items: Items, rewriter: Rewriter, trained: models.Trained | None, settings: Settings, context: Context
) -> Made:
    _check_language(items, rewriter.languages)
    controls, care = controls_for(settings, items.levels, rewriter), Care(context.lexicon.compounds)
    made = rewrite_texts(rewriter, items.sources, items.languages, controls, care, context.progress)
    method = trained.method if trained else Method.RULES
    opening = [pair for each in made[: starting_rows(items.sources)] for pair in each.sentences]
    return Made(
        items.written_by({str(method): [each.text for each in made]}),
        method,
        trained,
        [each.note for each in made],
        wording.unknown_levels(items, controls) + wording.unfinished(trained),
        private={
            "levels": pa.table({"level": levels_of(rewriter)}),
            "sentences": pa.table({"source": [a for a, _ in opening], "output": [b for _, b in opening]}),
        },
    )


def _pages(made: Made, tables: dict[str, pa.Table], can_train: bool) -> list[Page]:
    scores, rows = scores_page(tables["systems"], made.items.language), outputs_page(tables)
    if made.study:
        return [scores, *study_pages(tables), rows, rating_page()]
    if made.trained:
        return [scores, rows, training_page(made.trained, can_train), editor_page(), rating_page()]
    return (
        [editor_page(), rows, scores, rating_page()]
        if made.method
        else [scores, rows, editor_page(), rating_page()]
    )


def _measures(outputs: pa.Table) -> Measures:
    columns = (
        "sari",
        "bleu",
        "meaning",
        "readability",
        "compression_ratio",
        "edit_distance",
        "word_rank_ratio",
    )
    measured = [
        name
        for name in columns
        if name in outputs.column_names and outputs[name].null_count < outputs.num_rows
    ]
    several = len(outputs["system"].unique()) > 1
    return Measures(
        "outputs", ["system", "source"] if several else ["source"], measured, ["source", "output"]
    )
