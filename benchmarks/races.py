"""`kotoscope run` beside a script that gives the same files to a peer, both in new processes.

Kotoscope's time includes starting Python, every interval, the tables and the report. The peer's begins once
its process is up and ends with the scores in memory.
"""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.faq.running import bertopic_from_file
from benchmarks.gec import peers, seeda
from benchmarks.goals import note_goal
from benchmarks.processes import through_command
from benchmarks.recommend.peers import bm25s_from_files
from benchmarks.recommend.speed import generate
from benchmarks.simplify.peers import sari_from_files
from benchmarks.timing import in_new_process, print_table, timed
from benchmarks.workloads import scored_outputs, write_inputs, write_tables

Files = Mapping[str, Path]


class Race(NamedTuple):
    work: str
    engine: str
    files: Files
    settings: Mapping[str, str]
    peer: Callable[[Files], object]
    target: float


def races(folder: Path) -> Iterator[Race]:
    """Each one's files replace the last one's in `folder`."""
    ten = seeda.files("ten", people=False)
    for work, metrics, target in (
        ("GLEU and GREEN with TrueSkill", "gleu,green", 30),
        ("ERRANT", "errant", 2),
    ):
        settings = {"metrics": metrics, **peers.SETTINGS}
        yield Race(f"{work}; gec-metrics", "gec", ten, settings, partial(peers.ranked, metrics), target)
    few, settings = seeda.sample(ten, folder), {"metrics": "uot", **peers.SETTINGS}
    yield Race(f"UOT-ERRANT, {seeda.SAMPLE} sentences; a plain loop", "gec", few, settings, peers.looped, 5)
    for language in ("en", "ja"):
        files = write_inputs("faq", language, 1, folder)
        yield Race(f"Encoding and clustering ({language}); BERTopic", "faq", files, {}, bertopic_from_file, 2)
    for language in ("en", "ja"):
        files = {name: path for name, path in generate(folder, language).items() if name != "labels"}
        peer = partial(bm25s_from_files, language)
        yield Race(f"BM25 ({language}); bm25s", "recommend", files, {"methods": "bm25"}, peer, 2)
    for times in (1, 10):
        files, settings = write_tables(scored_outputs(), times, folder), {"meaning": "false"}
        yield Race(
            f"SARI, {2154 * times:,} outputs; Counters", "simplify", files, settings, sari_from_files, 10
        )


def _seconds(peer: Callable[[Files], object], files: Files) -> float:
    return timed(partial(peer, files)).seconds


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for work, engine, files, settings, peer, target in races(Path(folder)):
            ours, theirs = through_command(engine, files, settings)[0], in_new_process(_seconds, peer, files)
            note_goal(f"From the files, in a new process: {work}", theirs / ours, target)
            rows.append((work, f"{ours:.1f} s", f"{theirs:.1f} s", f"{theirs / ours:.1f}x", f"{target}x"))
    print_table(("Work; peer", "Kotoscope", "Peer", "Ratio", "Target"), rows)


if __name__ == "__main__":
    main()
