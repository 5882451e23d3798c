"""Rankers against votes, clusters against intents, and what padding does to a rank."""

from functools import partial

import numpy as np

from benchmarks.faq import running
from benchmarks.faq.running import (
    CLUSTERED,
    RANKED,
    agreement,
    bertopic_labels,
    columns,
    embeddings,
    found_labels,
)
from benchmarks.timing import print_table
from engines.encoding.precision import Precision
from engines.faq import ENGINE
from engines.faq.ndcg import adjusted_ndcg
from engines.result import Result
from engines.statistics import folds_of
from engines.text.sentences import sentence_spans

run = partial(running.run, precision="float32")  # the same figures on every processor
PADDING = {
    "signature": "\n\nHead of Regional Logistics and Procurement\nExample Trading Group, 4 Harbour Road\n"
    "Winner of the supplier of the year award. Visit our stand at the spring fair and try our new range.",
    "unrelated text": " The committee met on a rainy afternoon to discuss the new footbridge over the canal. "
    "Two members thought that oak would last longer than steel, and the vote was put off until the autumn.",
    "repeated sentence": "",
}


def main() -> None:
    _rankers()
    _padding()
    _clusters()


def _rankers() -> None:
    cells: dict[str, list[str]] = {}
    for name in RANKED:
        table = columns(name)
        result = run(table, **ENGINE.presets[0].settings)
        figures = _intervals(result)
        for ranker in ("typical", "learned"):
            figures[f"{ranker}, held-out half"] = f"{_held_out(result, ranker):.3f}"
        without = _intervals(run(table, similarity="tfidf"))
        figures |= {f"{ranker}, no model": without[ranker] for ranker in ("typical", "learned")}
        shuffled = [
            run({**table, "votes": _shuffled(table, seed)}).figures["adjusted_ndcg"] for seed in range(5)
        ]
        figures["learned, mean of 5 shuffles of the votes"] = f"{np.mean(shuffled):.3f}"
        for ranker, figure in figures.items():
            cells.setdefault(ranker, []).append(figure)
    print_table(["Adjusted NDCG", *RANKED], [[ranker, *each] for ranker, each in cells.items()])


def _intervals(result: Result) -> dict[str, str]:
    rows = result.tables["evaluation"].to_pylist()
    return {row["ranker"]: "{adjusted_ndcg:.3f} ({low:.3f}-{high:.3f})".format(**row) for row in rows}


def _held_out(result: Result, ranker: str) -> float:
    """On the clusters whose figures played no part in choosing the rankers' constants."""
    ranking = result.tables["ranking"]
    names, labels = np.unique(ranking["cluster"].to_pylist(), return_inverse=True)
    by_cluster = adjusted_ndcg(ranking[ranker].to_numpy(), ranking["votes"].to_numpy(), labels, len(names))
    return float(np.nanmean(by_cluster[folds_of(names.tolist(), 2, seed=7) == 1]))


def _shuffled(table: dict[str, list[str]], seed: int) -> list[str]:
    clusters, votes = np.array(table["cluster"]), np.array(table["votes"])
    at_random = np.lexsort((np.random.default_rng(seed).random(len(votes)), clusters))
    votes[np.argsort(clusters, kind="stable")] = votes[at_random]
    return votes.tolist()


def _padding() -> None:
    rows = []
    for label, settings in (
        ("typical", {"rankers": "typical"}),
        ("typical, no model", {"rankers": "typical", "similarity": "tfidf"}),
        ("cti2", {"rankers": "cti2"}),
    ):
        rows += [[label, name, *_risen(columns(name), settings)] for name in RANKED]
    print_table(["Documents that rose, of 200", "Data", *PADDING], rows)


def _risen(table: dict[str, list[str]], settings: dict[str, str]) -> list[int]:
    """One document is padded in each of 200 clusters."""
    chosen, counts = np.unique(table["cluster"], return_index=True)[1][:200], []
    before = run(table, **settings).tables["ranking"]["rank"].to_numpy()
    for padding in PADDING.values():
        texts = list(table["text"])
        for row in chosen:
            texts[row] += padding or " " + texts[row][slice(*sentence_spans(texts[row])[0])]
        after = run({**table, "text": texts}, **settings).tables["ranking"]["rank"].to_numpy()
        counts.append(int((after < before)[chosen].sum()))
    return counts


def _clusters() -> None:
    rows = []
    for name in CLUSTERED:
        table = columns(name)
        texts, intents = table["text"], table["intent"]
        found = {
            "Kotoscope": found_labels(run({"text": texts})),
            "Kotoscope, no model": found_labels(run({"text": texts}, similarity="tfidf")),
            "BERTopic": bertopic_labels(texts, embeddings(texts, Precision.FLOAT32)),
        }
        rows += [
            [name, method, f"{agreement(intents, each):.3f}", each.max() + 1, f"{(each < 0).mean():.1%}"]
            for method, each in found.items()
        ]
    print_table(["Data", "Method", "Adjusted mutual information", "Clusters", "One-offs"], rows)
