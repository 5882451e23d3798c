"""Quality on the teaching data. Constants were chosen on one half of its users; the other half confirms."""

import tempfile
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pyarrow as pa

from benchmarks.csv_files import read_rows, write_rows
from benchmarks.timing import DATA, print_table, run_engine
from engines import load_engine
from engines.arrays import BoolArray, FloatArray
from engines.recommend.metrics import MEASURES, measure
from engines.statistics import folds_of, mean_interval

FILES = {name: DATA / "recommend" / f"teaching_{name}.csv" for name in ("posts", "tags", "labels")}
_HIT, _NDCG, _ALL_TAGS = map(MEASURES.index, ("hit_at_10", "ndcg_at_10", "all_tags_ndcg_at_10"))
_HEADER = ("Hit@10 (95% interval)", "nDCG@10", "nDCG@10, all tags")
_SHUFFLES = 2
_run = partial(run_engine, "recommend", precision="float32")  # the same figures on every processor


class Teaching:
    def __init__(self) -> None:
        self.posts, tags, self.labels = (
            [list(row.values()) for row in read_rows(path)] for path in FILES.values()
        )
        self.users, self.tags = sorted({user for _, user, _ in self.posts}), [tag for (tag,) in tags]
        self.confirming = folds_of(self.users, 2, seed=7) == 1
        self.truth = self.matrix(self.labels, 1.0) > 0

    def matrix(self, pairs: Sequence[Sequence[str]], values: FloatArray | float) -> FloatArray:
        matrix = np.zeros((len(self.users), len(self.tags)), np.float32)
        rows, columns = zip(
            *((self.users.index(user), self.tags.index(tag)) for user, tag in pairs), strict=True
        )
        matrix[rows, columns] = values
        return matrix

    def suggestions(self, files: Mapping[str, Path], method: str, precision: str = "float32") -> pa.Table:
        return _run(files, methods=method, top=str(len(self.tags)), precision=precision).result.tables[
            "recommendations"
        ]

    def scores(self, suggested: pa.Table, column: str = "score") -> FloatArray:
        pairs = list(zip(suggested["user"].to_pylist(), suggested["tag"].to_pylist(), strict=True))
        return self.matrix(pairs, suggested[column].to_numpy())


def report() -> None:
    data = Teaching()
    unlabelled = {name: FILES[name] for name in ("posts", "tags")}
    suggested = {method: data.suggestions(unlabelled, method) for method in ("best", "bm25", "similarity")}
    rows = [
        (f"`{method}`, no labels", *_figures(measure(data.scores(each), data.truth), data.confirming))
        for method, each in suggested.items()
    ]
    for method in ("best", "zsl", "fusion"):
        tables = _run(FILES, methods=method).result.tables
        for split in ("users", "tags"):
            by_user = tables["evaluation_by_user"].filter(pa.compute.field("split") == split).sort_by("user")
            measured = np.column_stack([by_user[name] for name in MEASURES])
            rows.append((f"`{method}`, unseen {split}", *_figures(measured, data.confirming)))
    print_table(("Method", *_HEADER, "Hit@10, confirming half"), rows)
    print_table(
        ("Baseline", "Unseen", *_HEADER), _summary(tables["evaluation"].to_pylist(), ("popularity", "random"))
    )
    _report_untrained()
    _report_strengths(data, suggested["best"])
    with tempfile.TemporaryDirectory() as folder:
        _report_shuffled(data, Path(folder))
        _report_own_labels(data, Path(folder))


def report_paper() -> None:
    """The first run encodes every post with BERT, which takes about ten minutes of one core."""
    (preset,) = load_engine("recommend").presets
    rows = _run(FILES, **preset.settings).result.tables["evaluation"].to_pylist()
    names = list(dict.fromkeys(row["method"] for row in rows))
    cells = {(name, split): (hit, ndcg) for name, split, hit, ndcg, _ in _summary(rows, names)}
    header = ("Method", "Unseen users, Hit@10", "nDCG@10", "Unseen tags, Hit@10", "nDCG@10")
    print_table(header, [(name, *cells[name, "users"], *cells[name, "tags"]) for name in names])


def _report_untrained() -> None:
    with patch("engines.recommend.zero_shot._STEPS", 0):
        rows = _run(FILES, methods="zsl").result.tables["evaluation"].to_pylist()
    print_table(("Before training", "Unseen", *_HEADER), _summary(rows, ("zsl",)))


def _report_strengths(data: Teaching, suggested: pa.Table) -> None:
    rows = []
    for strength in ("strong", "moderate", "weak", "none"):
        chosen = suggested.filter(
            (pa.compute.field("rank") <= 10) & (pa.compute.field("strength") == strength)
        )
        cells = (data.scores(chosen, "rank") > 0) & data.confirming[:, None]
        rows.append((strength, cells.sum(), f"{data.truth[cells].mean():.0%}"))
    print_table(("Evidence", "Top-10 suggestions, confirming half", "Among the labels"), rows)


def _report_shuffled(data: Teaching, folder: Path) -> None:
    """Posts dealt out to the wrong users, beside a ranking that knows nothing of the user.

    Without labels that is another user's ranking, and with labels it is popularity.
    """
    hits: dict[str, list[tuple[float, float]]] = {}
    for seed in range(_SHUFFLES):
        owners = np.random.default_rng(seed).permutation([user for _, user, _ in data.posts])
        dealt = zip(owners, (text for _, _, text in data.posts), strict=True)
        files = {**FILES, "posts": write_rows(folder / "posts.csv", ("user", "text"), dealt)}
        for method in ("best", "bm25", "similarity"):
            scores = data.scores(data.suggestions({name: files[name] for name in ("posts", "tags")}, method))
            own, anyone = _hit(scores, data.truth), _hit(np.roll(scores, 1, axis=0), data.truth)
            hits.setdefault(f"`{method}`, no labels", []).append((own, anyone))
        rows = _run(files, methods="best,zsl,fusion").result.tables["evaluation"].to_pylist()
        hit = {row["method"]: row["hit_at_10"] for row in rows if row["split"] == "users"}
        for method in ("best", "zsl", "fusion"):
            hits.setdefault(f"`{method}`, unseen users", []).append((hit[method], hit["popularity"]))
    means = [(name, *(f"{mean:.3f}" for mean in np.mean(each, axis=0))) for name, each in hits.items()]
    print_table(("Method", "Hit@10, shuffled posts", "Knowing nothing of the user"), means)


def _report_own_labels(data: Teaching, folder: Path) -> None:
    """A third of the labels hidden, so that users have labels of their own for co-occurrence to work from."""
    shown = [
        pair
        for pair, draw in zip(data.labels, np.random.default_rng(0).random(len(data.labels)), strict=True)
        if draw > 1 / 3
    ]
    files = {**FILES, "labels": write_rows(folder / "labels.csv", ("user", "tag"), shown)}
    reasons = _run(files, top=str(len(data.tags))).result.private["reasons"]
    known = data.matrix(shown, 1.0) > 0
    scores, hidden = np.where(known, -np.inf, data.scores(reasons)).astype(np.float32), data.truth & ~known
    rows: list[tuple[str, FloatArray]] = [
        ("with", scores),
        ("without", scores - data.scores(reasons, "together")),
    ]
    print_table(
        ("Co-occurrence", "Hit@10 of hidden labels"),
        [(name, f"{_hit(each, hidden):.3f}") for name, each in rows],
    )


def _hit(scores: FloatArray, truth: BoolArray) -> float:
    labelled = truth.any(axis=1)
    return float(measure(scores[labelled], truth[labelled])[:, _HIT].mean())


def _figures(by_user: FloatArray, confirming: BoolArray) -> tuple[str, ...]:
    means, lows, highs = mean_interval(by_user)
    hit = f"{means[_HIT]:.3f} ({lows[_HIT]:.3f} to {highs[_HIT]:.3f})"
    return hit, f"{means[_NDCG]:.3f}", f"{means[_ALL_TAGS]:.3f}", f"{by_user[confirming, _HIT].mean():.3f}"


def _summary(rows: list[dict], names: Sequence[str]) -> list[tuple[str, ...]]:
    return [
        (
            row["method"],
            row["split"],
            "{hit_at_10:.3f} ({low:.3f} to {high:.3f})".format(**row),
            f"{row['ndcg_at_10']:.3f}",
            f"{row['all_tags_ndcg_at_10']:.3f}",
        )
        for row in rows
        if row["method"] in names
    ]
