"""The figures of docs/simplify.md. Trained models are kept, so a second run is quick."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np

from app.runs import Record
from benchmarks.csv_files import read_rows
from benchmarks.simplify.data import FOLDER, TESTS, TRAINING, as_file, pairs_of
from benchmarks.timing import print_table, run_engine, timed
from engines.correlation import correlate
from engines.simplify import T5_SMALL
from engines.simplify.editor.difficulty import Level, level_of
from engines.simplify.scoring.features import BUCKETS, FEATURES, Yardstick
from engines.simplify.sentence import read_all
from engines.text.language import Language

# Budgets are in steps, so that the figures do not depend on the machine.
_UNHURRIED = {"minutes": "10000", "meaning": "false"}
_STUDY_STEPS, _CONTROL_STEPS, _T5_STEPS = "300", "600", "150"
_FEWEST_PAIRS = 20


def _run(name: str, **settings: str) -> Record:
    return run_engine("simplify", {"items": TESTS[name], "train": TRAINING[name]}, **_UNHURRIED, **settings)


def _with_interval(system: dict[str, Any], score: str) -> str:
    return f"{system[score]:.1f} ({system[f'{score}_low']:.1f}–{system[f'{score}_high']:.1f})"


def _scores(system: dict[str, Any]) -> list[str]:
    return [_with_interval(system, "sari"), _with_interval(system, "bleu"), f"{system['facts_changed']:.0%}"]


def defaults() -> None:
    rows = []
    for name in TESTS:
        for model in ("rules", "edits"):
            own, copy = _run(name, model=model).result.tables["systems"].to_pylist()
            rows += [
                [name, each["system"], *_scores(each)]
                for each in ([copy, own] if model == "rules" else [own])
            ]
    print_table(["Data", "Model", "SARI", "BLEU", "Outputs with a fact flagged"], rows)


def t5() -> None:
    """The control is chosen on the sources that training holds out."""
    settings = {"model": "transformer", "checkpoint": T5_SMALL, "steps": _T5_STEPS}
    (learning, held_out), references = pairs_of("asset").hold_out(400), defaultdict(list)
    for source, target in zip(held_out.sources, held_out.targets, strict=True):
        references[source].append(target)
    header = ["source", *(f"reference_{at}" for at in range(1, 11))]
    with (
        as_file(header, [[source, *own[:10]] for source, own in references.items()]) as items,
        as_file(["source", "target"], list(zip(learning.sources, learning.targets, strict=True))) as train,
    ):

        def run(file: Any, distance: str) -> Record:
            return run_engine(
                "simplify", {"items": file, "train": train}, **_UNHURRIED, **settings, edit_distance=distance
            )

        tried = {distance: run(items, distance).result.figures for distance in ("13", "19", "25")}
        best = max(tried, key=lambda distance: tried[distance]["sari"])
        system = run(TESTS["asset"], best).result.tables["systems"].to_pylist()[0]
    print_table(
        ["Held out: edit_distance", "SARI", "BLEU"],
        [[key, f"{each['sari']:.1f}", f"{each['bleu']:.1f}"] for key, each in tried.items()],
    )
    print_table(
        ["Test: edit_distance", "SARI", "BLEU", "Outputs with a fact flagged"], [[best, *_scores(system)]]
    )


def study() -> None:
    clock = timed(lambda: _run("matcha", study="true", model="transformer", steps=_STUDY_STEPS))
    systems = clock.value.result.tables["systems"].to_pylist()
    print_table(
        ["Condition", "SARI", "BLEU", "Outputs with a fact flagged"],
        [[each["system"], *_scores(each)] for each in systems],
    )
    print(f"{_STUDY_STEPS} steps a model, {clock.cpu_seconds:.0f} CPU seconds in all\n")


def controls() -> None:
    """Each feature's mean over 100 test sentences, as its control passes through the buckets that have
    data."""
    rows, pairs = [], pairs_of("matcha")
    measured = np.array([Yardstick(old.forms, pairs.language)(new.forms) for old, new in pairs.sentences])
    with as_file(["source"], [[row["source"]] for row in read_rows(TESTS["matcha"])[::5][:100]]) as items:
        for model in ("edits", "transformer"):
            files = {"items": items, "train": TRAINING["matcha"]}
            first = run_engine("simplify", files, **_UNHURRIED, model=model, steps=_CONTROL_STEPS)
            kept = {"trained": first.result.signature["trained"], "meaning": "false"}
            for feature, values in zip(FEATURES, measured.T, strict=True):
                counts = Counter(map(feature.bucket, values[~np.isnan(values)]))
                asked = [feature.middle(at) for at in range(BUCKETS) if counts[at] >= _FEWEST_PAIRS]
                runs = (
                    run_engine("simplify", {"items": items}, **kept, **{feature.setting: str(each)})
                    for each in asked
                )
                means = [run.result.figures[feature.column] for run in runs]
                spearman = correlate(np.array(asked, float), np.array(means)).spearman
                spans = (f"{each[0]:.2f} to {each[-1]:.2f}" for each in (asked, means))
                rows.append([model, feature.setting, len(asked), *spans, f"{spearman:.2f}"])
    print_table(["Model", "Control", "Buckets", "Asked", "Achieved", "Spearman"], rows)


def words() -> None:
    """Shading against graded words that MeCab reads as one word."""
    graded = read_rows(FOLDER / "japanese_word_levels.tsv")
    sentences = read_all([row["word"] for row in graded], [Language.JAPANESE] * len(graded))
    counts = Counter(
        (row["level"], level_of(each, 0))
        for row, each in zip(graded, sentences, strict=True)
        if len(each.words) == 1
    )
    rows = []
    for grade in ("初級", "中級", "上級"):
        own = [counts[grade, level] for level in Level]
        rows.append([grade, f"{sum(own):,}", *(f"{count / sum(own):.0%}" for count in own)])
    print_table(["Graded", "Words", "Not shaded", "Light", "Dark"], rows)


PARTS = {"defaults": defaults, "study": study, "controls": controls, "t5": t5, "words": words}
