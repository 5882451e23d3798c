"""The page that shows how good the suggestions are, always beside chance."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from engines.recommend.evaluation import FUSION_WEIGHTS, POPULARITY, RANDOM, Evaluation, Split
from engines.recommend.methods import Variant
from engines.tables import interval_names
from engines.views import Bars, Column, Figure, Lines, Option, Page, Series, Switch, Table, View
from resources.translation import Text, tr

SPLIT_NAMES: dict[str, Text] = {Split.USERS.value: tr("Unseen people"), Split.TAGS.value: tr("Unseen tags")}
_TOO_EASY = 0.2

Rows = dict[tuple[str, str], dict[str, Any]]


def rows_of(evaluation: Evaluation) -> Rows:
    """By method and split."""
    return {(row["method"], row["split"]): row for row in evaluation.summary.to_pylist()}


def telling_cutoff(rows: Rows) -> int:
    """10, unless there are so few tags that guessing would often put the true one in the top 10."""
    chance = rows[RANDOM, Split.USERS]
    return next((k for k in (10, 5) if chance[f"hit_at_{k}"] <= _TOO_EASY), 1)


def quality_page(evaluation: Evaluation, variants: list[Variant]) -> Page:
    names = {each.name: each.label for each in variants} | {POPULARITY: tr("Most popular tags")}
    rows = rows_of(evaluation)
    k = telling_cutoff(rows)
    hit = f"hit_at_{k}"
    axis = tr("True tag in the top {k} (Hit@{k})", k=k) if k > 1 else tr("True tag ranked first (Hit@1)")
    chance = Figure(tr("Guessing"), rows[RANDOM, Split.USERS][hit])
    series = [
        Series(label, *([rows[name, split][each] for name in names] for each in interval_names(hit)))
        for split, label in SPLIT_NAMES.items()
    ]
    title = tr("How often a hidden label is found again")
    curves = [
        Lines(
            tr("Quality by weight of BM25: {method}", method=names[name]),
            FUSION_WEIGHTS,
            own,
            tr("Weight of BM25"),
            f"Hit@{k}",
            baseline=chance,
        )
        for name, own in _curves(evaluation, hit).items()
    ]
    views: list[View] = [Bars(title, list(names.values()), series, axis, baseline=chance), *curves]
    if len(curves) > 1:
        views[1:] = [Switch(tr("Plot to show"), [Option(each.title, [each]) for each in curves])]
    columns = _columns(names | {RANDOM: chance.label}, k)
    return Page(tr("How good is it?"), views, Table("evaluation", columns))


def _curves(evaluation: Evaluation, measure: str) -> dict[str, list[Series]]:
    curves: dict[str, list[Series]] = {}
    for (name, split), points in groupby(evaluation.curves.to_pylist(), itemgetter("method", "split")):
        curves.setdefault(name, []).append(Series(SPLIT_NAMES[split], [point[measure] for point in points]))
    return curves


def _columns(names: dict[str, Text], k: int) -> list[Column]:
    return [
        Column("method", tr("Way to match"), words=names),
        Column("split", tr("Checked on"), words=SPLIT_NAMES),
        Column(
            f"hit_at_{k}",
            f"Hit@{k}",
            tr("How often a true tag is within that rank, among up to 99 false ones."),
        ),
        Column(f"hit_at_{k}_low", tr("95% from")),
        Column(f"hit_at_{k}_high", tr("95% to")),
        Column("ndcg_at_10", "nDCG@10", tr("Like Hit@10, but a higher place counts for more.")),
        Column(
            "all_tags_ndcg_at_10",
            tr("nDCG@10, all tags"),
            tr("How good the top 10 of the whole tag list is; 1 is perfect."),
        ),
    ]
