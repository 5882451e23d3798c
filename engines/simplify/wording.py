"""What a result says about itself: headline, key figures, warnings, signature and method."""

from collections import Counter
from collections.abc import Sequence

import pyarrow.compute as pc

from engines.encoding import default_encoder
from engines.rows import Inputs
from engines.settings import spell_settings
from engines.simplify.controls import Controls
from engines.simplify.items import Items
from engines.simplify.models import Trained
from engines.simplify.pages.names import system_name
from engines.simplify.pairs import Pairs
from engines.simplify.rewriting import KEPT_NAMES
from engines.simplify.scoring.features import FEATURES
from engines.simplify.settings import Method, Settings
from engines.tables import Tables
from engines.text.japanese import dictionary_name
from engines.text.language import Language
from resources.translation import Text, some, tr

_KEY_FIGURES = (
    "sari",
    "bleu",
    "sari_add",
    "sari_keep",
    "sari_delete",
    "readability",
    "meaning",
    "facts_changed",
)


def headline(tables: Tables, method: Method | None, study: bool) -> list[Text]:
    *systems, copy = tables["systems"].to_pylist()
    outputs, lines = tables["outputs"], list[Text]()
    flagged = pc.sum(pc.not_equal(outputs["changed_facts"], "")).as_py()
    if method and not study:
        changed = pc.sum(pc.not_equal(outputs["source"], outputs["output"])).as_py()
        lines.append(tr("Rewrote {changed:,} of {rows:text|texts}.", changed=changed, rows=outputs.num_rows))
    scored = [
        each
        for each in systems
        if each["sari"] is not None and not (study and each["system"].endswith("gold"))
    ]
    if scored:
        best = max(scored, key=lambda each: each["sari"])
        scores = tr(
            "SARI {sari:.1f} (95% interval {low:.1f} to {high:.1f}) with BLEU {bleu:.1f}, where leaving "
            "the text unchanged scores {copy_sari:.1f} and {copy_bleu:.1f}.",
            sari=best["sari"],
            low=best["sari_low"],
            high=best["sari_high"],
            bleu=best["bleu"],
            copy_sari=copy["sari"],
            copy_bleu=copy["bleu"],
        )
        name = system_name(best["system"]) if study else best["system"]
        lines.append(
            tr("{system} has the highest SARI. {scores}", system=name, scores=scores)
            if len(scored) > 1
            else scores
        )
    if study and lines:
        return lines
    if flagged:
        lines.append(
            tr("Check {rows:output|outputs} where a fact may have been lost, added or changed.", rows=flagged)
        )
    else:
        lines.append(
            tr(
                "In this run's outputs, the fact check found no number, date, name or negation lost or "
                "changed. What you type is checked in the editor."
            )
        )
    return lines


def figures(tables: Tables, method: Method | None) -> dict[str, float]:
    """One system's figures go by their plain names; with several, each name ends in the system's."""
    *systems, copy = tables["systems"].to_pylist()
    found = {}
    if method or len(systems) == 1:
        found = {name: systems[0].get(name) for name in (*_KEY_FIGURES, *(each.column for each in FEATURES))}
    if len(systems) > 1:
        found |= {f"{name}_{each['system']}": each[name] for each in systems for name in ("sari", "bleu")}
    found |= {f"copy_{name}": copy[name] for name in ("sari", "bleu", "readability")}
    return {name: value for name, value in found.items() if value is not None} | {
        "rows": tables["outputs"].num_rows
    }


def warnings(inputs: Inputs, items: Items, tables: Tables, settings: Settings) -> list[Text]:
    rows, found = inputs["items"], list[Text]()

    bare = [not own for own in items.references]
    if any(bare) and (not all(bare) or "references" in inputs):
        found.append(
            tr(
                "Rows without a reference rewrite are left out of SARI and BLEU (rows {rows}).",
                rows=rows.listed(bare),
            )
        )
    if len(set(tables["systems"]["rows"].to_pylist())) > 1:
        found.append(
            tr("The systems did not all rewrite the same texts, so their scores are not directly comparable.")
        )
    if "note" in tables["outputs"].column_names:
        notes = tables["outputs"]["note"].to_pylist()
        for note in sorted(set(notes) - {""}):
            found.append(
                tr(
                    "{note} (rows {rows}).",
                    note=KEPT_NAMES[note],
                    rows=rows.listed([each == note for each in notes]),
                )
            )
    if "output" in rows and (settings.model or settings.study or settings.trained or "train" in inputs):
        found.append(tr("The file has finished rewrites, so they were scored and no model was used."))
    return found


def unknown_levels(items: Items, controls: Sequence[Controls]) -> list[Text]:
    unknown = {
        level for level, asked in zip(items.levels, controls, strict=True) if level and not asked.level
    }
    warning = tr(
        "This model does not know the levels {levels}, and rewrote those rows as usual.",
        levels=some(sorted(unknown)),
    )
    return [warning] if unknown else []


def unfinished(trained: Trained | None) -> list[Text]:
    stopped = trained and not trained.notes.get("finished")
    return (
        [tr("This model's training was cancelled. Run the same training again to finish it.")]
        if stopped
        else []
    )


def seen_in_training(items: Items, pairs: Pairs) -> list[Text]:
    trained = set(pairs.sources)
    seen = sum(
        bool(own) and source.strip() in trained
        for source, own in zip(items.sources, items.references, strict=True)
    )
    warning = tr(
        "The training pairs hold {rows:text|texts} that are also scored, so the scores are too high.",
        rows=seen,
    )
    return [warning] if seen else []


def signature(
    items: Items, method: Method | None, trained: Trained | None, settings: Settings, meaning: bool
) -> dict[str, str]:
    counts = Counter(map(len, filter(None, items.references)))
    parts = {
        "language": str(items.language),
        "tokens": dictionary_name() if items.language is Language.JAPANESE else "13a-lowercase",
        "references": "var" if len(counts) > 1 else str(next(iter(counts), 0)),
    }
    if meaning:
        parts["encoder"] = default_encoder(items.language)
    if method:
        spelled = spell_settings(settings)
        asked = [
            name
            for name in ("level", *(each.setting for each in FEATURES))
            if getattr(settings, name) is not None
        ]
        parts |= {"model": str(method)} | {name: spelled[name] for name in asked}
    if trained:
        parts["trained"] = trained.folder.name
        parts |= {"steps": str(trained.notes["step"])} if "step" in trained.notes else {}
    return parts


def method(used: Method | None, trained: Trained | None, study: bool) -> list[Text]:
    rewriting = {
        Method.RULES: tr(
            "Texts were rewritten by rules: a model-written list of replacements, inflected to fit, plain "
            "polite forms, and splits at clause boundaries."
        ),
        Method.EDITS: tr(
            "Texts were rewritten with replacements, deletions and splits extracted from aligned training "
            "pairs and scored in context by a small neural network."
        ),
        Method.TRANSFORMER: tr(
            "Texts were rewritten by a Transformer trained for {steps:,} steps, with level and feature "
            "labels added to its input.",
            steps=trained.notes.get("step", 0) if trained else 0,
        ),
    }
    selection = tr(
        "Best labels were chosen by SARI plus BLEU on pairs held out from training. Gold labels come from "
        "each text's first reference, and are an upper bound. No fact check constrained the outputs."
    )
    scoring = tr(
        "SARI follows EASSE and BLEU follows sacreBLEU, on lower-cased 13a tokens or MeCab's surface "
        "forms. Intervals are 95% bootstrap intervals over texts. Readability is Flesch's reading ease, or "
        "jReadability for Japanese."
    )
    return [*([rewriting[used]] if used else []), *([selection] if study else []), scoring]
