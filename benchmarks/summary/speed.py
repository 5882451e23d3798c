"""ROUGE and chrF from raw text beside their peers, and the cost of a whole run."""

import os
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import fast_rouge
import MeCab
import sacrebleu
from rouge_score.rouge_scorer import RougeScorer
from rouge_score_rs.rouge_scorer import RougeScorer as RustScorer
from sumeval.metrics.rouge import RougeCalculator

from app.models import ModelStore
from benchmarks.csv_files import read_rows, write_rows
from benchmarks.goals import note_goal
from benchmarks.summary.quality import JSTS_TRAIN, REALSUMM
from benchmarks.timing import empty_home, print_table, run_engine, timed
from engines.context import Context
from engines.summary.choices import Metric, Variant
from engines.summary.counting import Counter
from engines.summary.measuring import Task, measure
from engines.summary.pairs import Items
from engines.summary.settings import Settings
from engines.summary.study import study_of
from engines.summary.tables import correlations_table, tests_table
from engines.text.units import Unit

Texts = tuple[Sequence[str], Sequence[str]]
_EIGHT = Settings(metrics=(Metric.ROUGE,), units=(Unit.SURFACE,))
_THREE = replace(_EIGHT, variants=(Variant.ONE, Variant.TWO, Variant.L))
_CHRF = Settings(metrics=(Metric.CHRF,))
_PEER_VARIANTS = ["rouge1", "rouge2", "rougeL"]
_SLOW_PEER_STEP = 5
_LARGE_ROWS = 100_000


class Rate(NamedTuple):
    """In pairs."""

    per_second: float
    per_cpu_second: float


def main() -> None:
    os.environ["RAYON_NUM_THREADS"] = "1"
    english, japanese = _read(REALSUMM), _read(JSTS_TRAIN)
    rows = []
    for work, ours, peer, theirs, target, clock in _comparisons(english, japanese):
        ratios = Rate(*(own / other for own, other in zip(ours, theirs, strict=True)))
        note_goal(
            f"Summary: {work}, against {peer}, {clock.replace('_', ' ')}", getattr(ratios, clock), target
        )
        rates = (f"{each.per_cpu_second:,.0f}" for each in (ours, theirs))
        rows.append([work, peer, *rates, *(f"{each:.2f}x" for each in ratios[::-1]), f"{target}x"])
    print_table(
        ["Work", "Peer", "Pairs per CPU second", "The peer's", "Ratio", "By the clock", "Target"], rows
    )
    print_table(
        ["Work", "CPU seconds"],
        [[work, f"{seconds:.2f}"] for work, seconds in _whole_runs(english, japanese)],
    )


def _comparisons(english: Texts, japanese: Texts) -> Iterator[tuple[str, Rate, str, Rate, float, str]]:
    """The Rust scorers could use every core too, so they go by CPU time, and the rest by the clock."""
    google, rust = RougeScorer(_PEER_VARIANTS), RustScorer(_PEER_VARIANTS)
    # sumeval asks MeCab for an output format that UniDic lacks, and never reads it.
    with patch("MeCab.Tagger", return_value=MeCab.Tagger()):
        sumeval = RougeCalculator(stopwords=False, lang="ja")
    chrf = sacrebleu.CHRF()

    def by_sumeval(*pair: str) -> object:
        return sumeval.rouge_n(*pair, 1), sumeval.rouge_n(*pair, 2), sumeval.rouge_l(*pair)

    for work, settings, texts, peer, score, target in (
        ("8 variants, REALSumm", _EIGHT, english, "rouge-score 1/2/L", google.score, 25),
        ("8 variants, JSTS", _EIGHT, japanese, "sumeval 1/2/L", by_sumeval, 8),
        ("chrF, REALSumm", _CHRF, english, "sacreBLEU", lambda c, r: chrf.sentence_score(c, [r]), 2),
    ):
        yield work, _ours(settings, texts), peer, _each(score, texts), target, "per_second"
    unrepeated = _unrepeated(english, len(english[0]))
    for work, texts, target in (("1/2/L, REALSumm", english, 2), ("1/2/L, nothing repeated", unrepeated, 1)):
        ours = _ours(_THREE, texts, 30)
        for peer, batch in (
            ("rouge-score-rs", rust.score_batch),
            ("rouge-rust", fast_rouge.score_batch_flat),
        ):
            theirs = _rate(partial(batch, texts[1], texts[0]), texts, 30)
            yield work, ours, peer, theirs, target, "per_cpu_second"


def _ours(settings: Settings, texts: Texts, repeats: int = 5) -> Rate:
    context = Context(ModelStore())

    def score() -> object:
        items = Items.of(*texts)
        counter = Counter(items.texts, settings, context.lexicon)
        return measure(Task(items, frozenset(settings.metrics), settings, "", counter, context, str))

    return _rate(score, texts, repeats)


def _each(score: Callable[[str, str], Any], texts: Texts) -> Rate:
    """These peers keep nothing between pairs, so an even sample gives their rate."""
    sample = texts[0][::_SLOW_PEER_STEP], texts[1][::_SLOW_PEER_STEP]
    return _rate(lambda: list(map(score, *sample)), sample, 3)


def _rate(work: Callable[[], Any], texts: Texts, repeats: int) -> Rate:
    fastest = timed(work, repeats)
    return Rate(len(texts[0]) / fastest.seconds, len(texts[0]) / fastest.cpu_seconds)


def _whole_runs(english: Texts, japanese: Texts) -> list[tuple[str, float]]:
    study = study_of(run_engine("summary", {"items": REALSUMM}).run)
    study = replace(
        study, corpus=replace(study.corpus, design=replace(study.corpus.design))
    )  # remembers nothing
    statistics = timed(lambda: (correlations_table(study), tests_table(study))).cpu_seconds
    note_goal("Summary: every correlation and test on REALSumm", statistics, 2, "s")
    found = [("Every correlation, interval and test on REALSumm (73 metrics; target 2)", statistics)]
    with empty_home() as folder:
        for name, texts in (("English", english), ("Japanese", japanese)):
            path = _write(folder / f"{name}.csv", _unrepeated(texts, _LARGE_ROWS))
            seconds = timed(partial(run_engine, "summary", {"items": path})).cpu_seconds
            found.append((f"A default run on {_LARGE_ROWS:,} rated {name} rows, nothing repeated", seconds))
    return found


def _read(path: Path) -> Texts:
    rows = read_rows(path)
    return [row["candidate"] for row in rows], [row["reference"] for row in rows]


def _unrepeated(texts: Texts, count: int) -> Texts:
    """Each text ends in its own pair of numbers."""
    candidates, references = (
        [f"{side[row % len(side)]} {row // 300} {row % 300}" for row in range(count)] for side in texts
    )
    return candidates, references


def _write(path: Path, texts: Texts) -> Path:
    grade = random.Random(0).randint
    rows = ([row // 10, row % 10, *pair, grade(1, 5)] for row, pair in enumerate(zip(*texts, strict=True)))
    return write_rows(path, ["id", "system", "candidate", "reference", "rating"], rows)
