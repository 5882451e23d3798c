"""SARI beside a plain Counter version, BLEU beside sacreBLEU, and whole runs."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from sacrebleu.metrics import BLEU
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from sacrebleu.tokenizers.tokenizer_re import TokenizerRegexp

from benchmarks.csv_files import read_rows
from benchmarks.goals import note_goal
from benchmarks.simplify.data import FOLDER, TESTS, TRAINING
from benchmarks.timing import empty_home, print_table, run_engine, timed
from engines.simplify.items import Items
from engines.simplify.scoring.overlap import bleu, overlap_statistics, sari
from engines.simplify.scoring.rows import triples_of
from engines.text.language import Language


def counter_sari(
    sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]]
) -> float:
    """The definition, written down with Counters."""
    tokenise, sums = Tokenizer13a(), np.zeros((3, 4, 3))
    for source, output, own in zip(sources, outputs, references, strict=True):
        texts = [tokenise(text.lower()).split() for text in (source, output, *own)]
        for order in range(4):
            old, new, *theirs = (
                Counter(zip(*(words[at:] for at in range(order + 1)), strict=False)) for words in texts
            )
            wanted: Counter = Counter()
            for counts in theirs:
                wanted.update(counts)
            old, new = (
                Counter({gram: count * len(own) for gram, count in each.items()}) for each in (old, new)
            )
            added = (Counter(each.keys() - old.keys()) for each in (new, wanted))
            for at, (ours, right) in enumerate([added, (old & new, old & wanted), (old - new, old - wanted)]):
                sums[at, order] += (ours & right).total(), ours.total(), right.total()
    return float(100 * np.mean(2 * sums[..., 0] / np.maximum(sums[..., 1] + sums[..., 2], 1)))


def _afresh(work: Callable[[], tuple[float, ...]]) -> tuple[float, ...]:
    for tokeniser in (Tokenizer13a, TokenizerRegexp):
        tokeniser.__call__.cache_clear()
    return work()


def _scoring() -> None:
    """From raw text, with ten references, on one system's outputs: no text repeats."""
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


def _runs() -> None:
    jobs = {
        "Score 2,154 outputs": {"items": FOLDER / "asset_outputs.csv", "references": TESTS["asset"]},
        "Rules, 537 Japanese texts": {"items": TESTS["matcha"]},
        "Train edits on 15,005 pairs, and rewrite 537": {
            "items": TESTS["matcha"],
            "train": TRAINING["matcha"],
        },
    }
    with empty_home():
        clocks = {
            name: timed(partial(run_engine, "simplify", files, meaning="false"))
            for name, files in jobs.items()
        }
    note_goal("Simplify: training `edits` on 15,005 pairs", list(clocks.values())[-1].seconds, 120, "s")
    print_table(
        ["Run", "Seconds", "CPU seconds"],
        [[name, f"{each.seconds:.1f}", f"{each.cpu_seconds:.1f}"] for name, each in clocks.items()],
    )


def report() -> None:
    _scoring()
    _runs()
