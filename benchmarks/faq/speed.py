"""Clustering beside BERTopic, and the two large jobs, each in a process of its own for its peak memory."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

from benchmarks.faq.running import (
    CLUSTERED,
    agreement,
    bertopic_labels,
    columns,
    embeddings,
    found_labels,
    run,
)
from benchmarks.goals import note_goal
from benchmarks.memory import megabytes
from benchmarks.timing import Timed, in_new_process, print_table, run_engine, timed
from engines.faq.clustering import find_clusters


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        in_new_process(partial(_write_million, path := Path(folder) / "million.csv"))
        rows = [in_new_process(partial(_rank_million, path)), in_new_process(_cluster_embeddings)]
    print_table(["Job", "Seconds", "CPU seconds", "Peak MB"], rows)
    header = ["Data", "Method", "Seconds", "CPU seconds", "Adjusted mutual information"]
    print_table(header, [row for name in CLUSTERED for row in _beside_bertopic(name)])


def _beside_bertopic(name: str) -> list[list[object]]:
    """The faster of two calls, so that neither side pays for encoding, imports or compiling."""
    table = columns(name)
    texts, vectors = table["text"], embeddings(table["text"])
    calls = {
        "Kotoscope, the whole run": timed(lambda: found_labels(run({"text": texts})), 2),
        "BERTopic": timed(lambda: bertopic_labels(texts, vectors), 2),
    }
    ours, theirs = calls.values()
    note_goal(f"FAQ: clustering {name}, against BERTopic", theirs.seconds / ours.seconds, 2)
    return [
        [name, method, f"{seconds:.2f}", f"{cpu:.2f}", f"{agreement(table['intent'], labels):.3f}"]
        for method, (seconds, cpu, labels) in calls.items()
    ]


def _write_million(path: Path) -> list[object]:
    """Question titles, each made distinct by two words out of 100,000, in 100,000 clusters."""
    from wordfreq import top_n_list

    random, titles, words = (
        np.random.default_rng(0),
        columns("travel_duplicates")["text"],
        top_n_list("en", 100_000),
    )
    drawn = random.integers([len(titles), len(words), len(words), 100_000], size=(1_000_000, 4))
    texts = [f"{titles[title]} {words[first]} {words[second]}" for title, first, second, _ in drawn]
    pyarrow.csv.write_csv(pa.table({"text": texts, "cluster": drawn[:, 3]}), path)
    return []


def _rank_million(path: Path) -> list[object]:
    return _row(
        "CTI2 on 1,000,000 documents", timed(lambda: run_engine("faq", {"documents": path}, rankers="cti2"))
    )


def _cluster_embeddings() -> list[object]:
    """Real embeddings, each blended with another of its intent and blurred, so that none is a copy."""
    table, random = columns("banking77_test"), np.random.default_rng(0)
    real, intents = embeddings(table["text"])[np.argsort(table["intent"])], np.arange(100_000) % 77
    vectors = random.standard_normal((len(intents), real.shape[1]), np.float32) * np.float32(0.03)
    for _ in range(2):
        vectors += real[40 * intents + random.integers(40, size=len(intents))]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    call = timed(lambda: find_clusters(vectors))
    found = f"{len(np.unique(call.value))} clusters, AMI {agreement(intents.tolist(), call.value):.2f}"
    return _row(f"Clustering 100,000 embeddings ({found})", call)


def _row(job: str, call: Timed) -> list[object]:
    peak = round(megabytes())
    note_goal(f"FAQ: {job}", call.seconds, 60, "s")
    note_goal(f"FAQ: {job}, peak memory", peak, 2000, "MB")
    return [job, f"{call.seconds:.1f}", f"{call.cpu_seconds:.1f}", peak]
