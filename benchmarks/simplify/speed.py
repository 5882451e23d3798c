"""SARI beside a plain Counter version, BLEU beside sacreBLEU, and whole runs."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import numpy as np
from sacrebleu.metrics import BLEU
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from sacrebleu.tokenizers.tokenizer_re import TokenizerRegexp

from app.startup import prepare_to_compute
from benchmarks.csv_files import read_rows
from benchmarks.goals import note_goal
from benchmarks.simplify.data import FOLDER, TESTS, TRAINING
from benchmarks.simplify.peers import counter_sari
from benchmarks.timing import empty_home, in_new_process, print_table, run_engine, timed
from engines.simplify.items import Items
from engines.simplify.scoring.overlap import bleu, overlap_statistics, sari
from engines.simplify.scoring.rows import triples_of
from engines.text.language import Language
from resources import FOLDER as RESOURCES

_OUTPUTS = 2154
_SCORING = f"Score {_OUTPUTS:,} outputs"
_TRAINING = "Train edits on 15,005 pairs, and rewrite 537"


def _afresh(work: Callable[[], tuple[float, ...]]) -> tuple[float, ...]:
    for tokeniser in (Tokenizer13a, TokenizerRegexp):
        tokeniser.__call__.cache_clear()
    return work()


def _scoring() -> float:
    """From raw text, with ten references, on one system's outputs: no text repeats. Gives Counters' rate."""
    tests = read_rows(TESTS["asset"])
    sources, references = (
        [row["source"] for row in tests],
        [tuple(row[f"reference_{at}"] for at in range(1, 11)) for row in tests],
    )
    outputs = [row["output"] for row in read_rows(FOLDER / "asset_outputs.csv") if row["system"] == "ACCESS"]

    def ours() -> tuple[float, float]:
        blank = [""] * len(sources)
        sums = overlap_statistics(
            triples_of(Items(sources, blank, blank, references, blank, outputs, Language.ENGLISH))
        ).sum(axis=0)
        return float(sari(sums)), float(bleu(sums))

    contenders: dict[str, Callable[[], tuple[float, ...]]] = {
        "Kotoscope, SARI and BLEU": ours,
        "Counters, SARI": lambda: (counter_sari(sources, outputs, references),),
        "sacreBLEU, BLEU": lambda: (
            BLEU(lowercase=True).corpus_score(outputs, list(zip(*references, strict=True))).score,
        ),
    }
    clocks = {name: timed(partial(_afresh, work), 5) for name, work in contenders.items()}
    fastest = next(iter(clocks.values())).cpu_seconds
    note_goal("Simplify: SARI, against Counters", clocks["Counters, SARI"].cpu_seconds / fastest, 10)
    print_table(
        ["Scorer", "Sentences per CPU second", "Kotoscope's rate over it", "Scores"],
        [
            [
                name,
                f"{len(sources) / clock.cpu_seconds:,.0f}",
                f"{clock.cpu_seconds / fastest:.1f}x",
                np.round(clock.value, 2),
            ]
            for name, clock in clocks.items()
        ],
    )
    return len(sources) / clocks["Counters, SARI"].cpu_seconds


def _first_and_second_run(files: Mapping[str, Path], changed: Mapping[str, str]) -> list[float]:
    """CPU seconds, in a process that has loaded the engine on its samples alone."""
    prepare_to_compute()
    for sample in (RESOURCES / "samples" / "simplify").glob("*.csv"):
        run_engine("simplify", {"items": sample}, meaning="false")
    return [
        timed(partial(run_engine, "simplify", files, meaning="false", **settings)).cpu_seconds
        for settings in ({}, changed)
    ]


def _runs(counters_rate: float) -> None:
    """From the files to the result, without the encoder."""
    steered = {"edit_distance": "3"}
    jobs = {
        _SCORING: ({"items": FOLDER / "asset_outputs.csv", "references": TESTS["asset"]}, {}),
        "Rules, 359 English texts": ({"items": TESTS["asset"]}, steered),
        "Rules, 537 Japanese texts": ({"items": TESTS["matcha"]}, steered),
        _TRAINING: ({"items": TESTS["matcha"], "train": TRAINING["matcha"]}, steered),
    }
    with empty_home():
        seconds = {name: in_new_process(_first_and_second_run, *job) for name, job in jobs.items()}
    note_goal("Simplify: training `edits` on 15,005 pairs", seconds[_TRAINING][0], 120, "s")
    rate = _OUTPUTS / seconds[_SCORING][0]
    note_goal("Simplify: a whole scoring run, against Counters' SARI alone", rate / counters_rate, 10)
    print_table(
        ["Run", "CPU seconds", "Rerun"],
        [[name, *(f"{each:.2f}" for each in both)] for name, both in seconds.items()],
    )


def report() -> None:
    _runs(_scoring())
