"""Kotoscope beside gec-metrics on `ten`, with libraries and models loaded and nothing cached on disk."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.gec import peers, seeda
from benchmarks.goals import note_goal
from benchmarks.timing import empty_home, print_table, run_engine, timed


def main() -> None:
    paths = seeda.files("ten", people=False)
    with tempfile.TemporaryDirectory() as folder:
        first = seeda.subset(paths, {seeda.sentence_ids()[1]}, Path(folder))
        _ours(first, "uot,errant,gleu,green")
        peers.ranked("gleu,green,errant", first)
        peers.looped(first)
        few = seeda.sample(paths, Path(folder))
        rows = [
            _race("GLEU and GREEN with TrueSkill, beside gec-metrics", paths, "gleu,green", 30),
            _race("ERRANT, beside gec-metrics", paths, "errant", 2),
            _race(f"UOT-ERRANT on {seeda.SAMPLE} sentences, beside a plain loop", few, "uot", 5),
        ]
    print_table(["Work", "Kotoscope, s", "Peer, s", "Ratio", "Ratio of CPU time", "Largest difference"], rows)


def _race(name: str, paths: dict[str, Path], metrics: str, target: float) -> list[str]:
    peer = peers.looped if metrics == "uot" else partial(peers.ranked, metrics)
    ours, theirs = timed(partial(_ours, paths, metrics)), timed(partial(peer, paths))
    ratios = (theirs.seconds / ours.seconds, theirs.cpu_seconds / ours.cpu_seconds)
    note_goal(f"GEC: {name}", ratios[0], target)
    difference = np.abs(np.subtract(ours.value, theirs.value)).max()
    return [
        name,
        f"{ours.seconds:.2f}",
        f"{theirs.seconds:.2f}",
        *(f"{each:.1f}x" for each in ratios),
        f"{difference:.0e}",
    ]


def _ours(paths: dict[str, Path], metrics: str) -> list[float]:
    """From the files to the whole result, intervals included. The first metric's sentence scores."""
    with empty_home():
        record = run_engine("gec", paths, metrics=metrics, **peers.SETTINGS)
    return record.result.tables["scores"][metrics.partition(",")[0]].to_pylist()
