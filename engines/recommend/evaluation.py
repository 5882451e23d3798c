"""Each method on held-out labels: for users it has not seen, and for tags it has not seen."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from itertools import product

import numpy as np
import pyarrow as pa

from engines.arrays import BoolArray, FloatArray, IntArray, slices
from engines.context import Context
from engines.recommend import Method, Settings
from engines.recommend.blocks import rows_per_block
from engines.recommend.community import Posts, Tags
from engines.recommend.labels import Training
from engines.recommend.methods import Methods
from engines.recommend.metrics import MEASURES, measure
from engines.recommend.scoring import Part, fuse, total
from engines.statistics import folds_of, mean_interval
from engines.tables import interval_names
from resources.translation import tr

FOLDS = 5
RANDOM, POPULARITY = "random", "popularity"
FUSION_WEIGHTS = [step / 10 for step in range(11)]
_JUDGED_CELLS = 1 << 22
_FEWEST_JUDGED = 100
_HIT, _NDCG = map(MEASURES.index, ("hit_at_10", "ndcg_at_10"))


class Split(StrEnum):
    USERS = "users"
    TAGS = "tags"


@dataclass(frozen=True)
class Evaluation:
    summary: pa.Table
    by_user: pa.Table
    """For the first method."""
    curves: pa.Table
    """Quality as BM25 is mixed into the rest of each method."""
    judged: int
    labelled: int


def judged_users(posts: Posts, training: Training) -> IntArray:
    """The labelled users, or a seeded sample where their scores for all tags would take too much memory."""
    labelled = training.labelled
    most = max(_FEWEST_JUDGED, _JUDGED_CELLS // len(training.seen))
    places = folds_of([posts.users[user] for user in labelled], max(1, len(labelled)), seed=1)
    return labelled[places < most]


def evaluate(
    methods: Methods, posts: Posts, tags: Tags, training: Training, settings: Settings, context: Context
) -> Evaluation:
    users = judged_users(posts, training)
    truth = training.known[users].toarray() > 0
    summary, by_user, curves = [], [], []
    for split in Split:
        folds = _folds(split, posts, tags, training, context)
        scores, without_words = _held_out_scores(methods, folds, training, users)
        measured = {name: measure(each, truth) for name, each in scores.items()}
        summary += [
            {"method": name, "split": split.value, **_summarise(each)} for name, each in measured.items()
        ]
        first = dict(zip(MEASURES, measured[methods.variants[0].name].T, strict=True))
        names = [posts.users[user] for user in users]
        by_user.append(pa.table({"split": [split.value] * len(users), "user": names, **first}))
        bm25 = methods.words.bm25(users)
        for variant in (each for each in methods.variants if each.name in without_words):
            standardise = settings.standardise or variant.method is not Method.FUSION
            for weight in FUSION_WEIGHTS:
                mixed = total(fuse(bm25, without_words[variant.name], weight, standardise))
                means = dict(zip(MEASURES, measure(mixed, truth).mean(axis=0).tolist(), strict=True))
                curves.append({"method": variant.name, "split": split.value, "weight": weight, **means})
    return Evaluation(
        pa.Table.from_pylist(summary),
        pa.concat_tables(by_user),
        pa.Table.from_pylist(curves),
        len(users),
        len(training.labelled),
    )


def _folds(
    split: Split, posts: Posts, tags: Tags, training: Training, context: Context
) -> Iterator[tuple[Training, BoolArray, BoolArray]]:
    """What each fold learns from, and the users and tags that it scores."""
    everyone, every_tag = np.ones(len(posts.users), bool), np.ones(len(tags), bool)
    if split is Split.TAGS:
        folds = folds_of(list(tags.index), FOLDS)
        for fold in context.track(tr("Checking on unseen tags"), range(FOLDS)):
            yield training.within(everyone, folds != fold), everyone, folds == fold
    else:
        labelled, folds = training.labelled, np.full(len(posts.users), -1)
        folds[labelled] = folds_of([posts.users[user] for user in labelled], FOLDS)
        for fold in context.track(tr("Checking on unseen people"), range(FOLDS)):
            yield training.within(folds != fold, every_tag), folds == fold, every_tag


def _held_out_scores(
    methods: Methods,
    folds: Iterator[tuple[Training, BoolArray, BoolArray]],
    training: Training,
    users: IntArray,
) -> tuple[dict[str, FloatArray], dict[str, FloatArray]]:
    """Each cell as scored by the fold that held it out, with and without the part that comes from words.

    So on unseen tags, the false tags that a true one is ranked among are unseen as well.
    """
    blank = partial(np.zeros, (len(users), len(training.seen)), np.float32)
    scores: dict[str, FloatArray] = defaultdict(blank)
    without_words: dict[str, FloatArray] = defaultdict(blank)
    for fold, held_users, held_tags in folds:
        rows = np.flatnonzero(held_users[users])
        if not len(rows) or not held_tags.any():
            continue
        fitted = zip(methods.variants, methods.fit(fold, users, methods.variants), strict=True)
        for (variant, scorer), block in product(fitted, slices(len(rows), rows_per_block(len(held_tags)))):
            cells, parts = np.ix_(rows[block], held_tags), scorer.parts(users[rows[block]])
            scores[variant.name][cells] = total(parts)[:, held_tags]
            rest = scorer.mixed_in(users[rows[block]]) if scorer.mixed_in else parts
            rest.pop(Part.WORDS, None)
            # A fusion's curve is also that of its zero-shot model.
            if rest and not (variant.method is Method.ZSL and methods.asks(Method.FUSION)):
                without_words[variant.name][cells] = total(rest)[:, held_tags]
        scores[POPULARITY][np.ix_(rows, held_tags)] = fold.known.sum(axis=0)[held_tags]
    return {**scores, RANDOM: blank()}, without_words


def _summarise(by_user: FloatArray) -> dict[str, float]:
    """`low` and `high` bound Hit@10."""
    means, lows, highs = (each.tolist() for each in mean_interval(by_user))
    figures = {"hit_at_10": means[_HIT], "ndcg_at_10": means[_NDCG], "low": lows[_HIT], "high": highs[_HIT]}
    for name, *values in zip(MEASURES, means, lows, highs, strict=True):
        figures.update(zip(interval_names(name), values, strict=True))
    return figures
