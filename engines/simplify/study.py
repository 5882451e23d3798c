"""The paper's study: Single, Joint, a domain label, and each feature label at its best and at gold."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from engines.arrays import FloatArray
from engines.context import Context
from engines.errors import InputError
from engines.missing import number
from engines.simplify import models
from engines.simplify.controls import Controls
from engines.simplify.items import Items
from engines.simplify.pairs import Pairs
from engines.simplify.rewriter import Care
from engines.simplify.rewriting import rewrite_texts
from engines.simplify.scoring.features import BUCKETS, FEATURES, Feature
from engines.simplify.scoring.overlap import bleu, overlap_statistics, sari
from engines.simplify.scoring.rows import features_of, triples_of
from engines.simplify.settings import Method, Settings
from engines.simplify.transformer.labels import LEVEL
from engines.statistics import known_mean
from resources.translation import tr

SINGLE, JOINT, DOMAIN = "single", "joint", "domain"
_DEVELOPMENT = 200
_MOST_LEVELS = 6


class Study(NamedTuple):
    outputs: dict[str, Sequence[str]]
    """By condition."""
    tables: dict[str, pa.Table]
    trained: dict[str, models.Trained]


@dataclass(frozen=True)
class _Bench:
    method: Method
    settings: Settings
    context: Context

    def train(self, pairs: Pairs, *labels: str) -> models.Trained:
        """`edits` takes its features as controls when it rewrites, and needs no model for each."""
        shown = pairs if LEVEL in labels else replace(pairs, levels=[""] * len(pairs))
        return models.train(self.method, shown, self.settings, self.context, labels)

    def outputs(self, trained: models.Trained, items: Items, controls: Sequence[Controls]) -> list[str]:
        made = rewrite_texts(
            trained.rewriter,
            items.sources,
            items.languages,
            controls,
            Care(facts=False),
            self.context.progress,
        )
        return [each.text for each in made]


def run_study(method: Method, items: Items, pairs: Pairs, settings: Settings, context: Context) -> Study:
    """Best labels are picked, for each level, on pairs held out from the training file."""
    _check(items, pairs)
    learning, held_out = pairs.hold_out(_DEVELOPMENT)
    names = learning.level_names
    usual = Counter(learning.levels).most_common(1)[0][0]
    levels = [
        level if level in names else usual for level in (settings.level or each for each in items.levels)
    ]
    singles = [name for name in names if name in levels] if len(names) > 1 else []
    count = 1 + len(FEATURES) + (len(singles) + 1 if singles else 0)
    bench = _Bench(method, replace(settings, minutes=settings.minutes / count), context)
    outputs: dict[str, Any] = {SINGLE: list(items.sources)} if singles else {}
    trained = {}
    for name in singles:
        rows = [row for row, level in enumerate(levels) if level == name]
        model = bench.train(
            learning.take([row for row, level in enumerate(learning.levels) if level == name])
        )
        for row, text in zip(
            rows, bench.outputs(model, items.take(rows), [Controls()] * len(rows)), strict=True
        ):
            outputs[SINGLE][row] = text
    trained[JOINT] = bench.train(learning)
    outputs[JOINT] = bench.outputs(trained[JOINT], items, [Controls()] * len(items))
    if singles:
        trained[DOMAIN] = bench.train(learning, LEVEL)
        outputs[DOMAIN] = bench.outputs(trained[DOMAIN], items, [Controls(level=level) for level in levels])
    gold = _features(replace(items, outputs=[own[0] if own else "" for own in items.references]))
    response, spread, development = [], [], _as_items(held_out)
    for feature, own in zip(FEATURES, gold.T.tolist(), strict=True):
        model = bench.train(learning, feature.setting)
        best, rows_of_response, rows_of_spread = _sweep(bench, model, feature, development)
        response += rows_of_response
        spread += rows_of_spread
        asked: dict[str, Sequence[float | None]] = {
            "best": [feature.middle(best[level]) for level in levels],
            "gold": list(map(number, own)),
        }
        for kind, values in asked.items():
            controls = [Controls().asking(feature, value) for value in values]
            outputs[f"{feature.setting}_{kind}"] = bench.outputs(model, items, controls)
    tables = {
        "feature_histograms": _histograms(pairs),
        "label_response": response,
        "label_histograms": spread,
    }
    return Study(outputs, {name: pa.Table.from_pylist(rows) for name, rows in tables.items()}, trained)


def _check(items: Items, pairs: Pairs) -> None:
    if not any(items.references):
        raise InputError(
            tr("The study scores against reference rewrites. Add a column of them, or turn the study off.")
        )
    if len(pairs.level_names) > _MOST_LEVELS:
        raise InputError(
            tr(
                "The study trains a model for each level and takes {most} at most, but the pairs have "
                "{count}. Check the level column.",
                most=_MOST_LEVELS,
                count=len(pairs.level_names),
            )
        )


def _as_items(pairs: Pairs) -> Items:
    """A row for each source and level, with all its targets as references."""
    targets: dict[tuple[str, str], tuple[str, ...]] = defaultdict(tuple)
    for source, target, level in zip(pairs.sources, pairs.targets, pairs.levels, strict=True):
        targets[source, level] += (target,)
    sources, levels = zip(*targets, strict=True)
    blank = [""] * len(sources)
    return Items(sources, blank, levels, list(targets.values()), blank, blank, pairs.language)


def _features(items: Items) -> FloatArray:
    return features_of(triples_of(replace(items, references=[()] * len(items))), items.languages)


def _sweep(
    bench: _Bench, model: models.Trained, feature: Feature, items: Items
) -> tuple[dict[str, int], list[dict[str, Any]], list[dict[str, Any]]]:
    """Try each label. The best has the highest SARI plus BLEU, as either alone rewards a bad rewrite."""
    response, spread, overlaps = [], [], []
    for bucket in range(BUCKETS):
        controls = [Controls().asking(feature, feature.middle(bucket))] * len(items)
        triples = triples_of(replace(items, outputs=bench.outputs(model, items, controls)))
        achieved = features_of(triples, items.languages)
        overlaps.append(overlap_statistics(triples))
        sums, means = overlaps[-1].sum(axis=0), known_mean(achieved)
        label = {"control": feature.setting, "label": bucket, "asked": float(feature.middle(bucket))}
        scores = {"sari": float(sari(sums)), "bleu": float(bleu(sums))}
        response.append(
            label | scores | {each.column: number(mean) for each, mean in zip(FEATURES, means, strict=True)}
        )
        spread += [label | row for row in _shares(achieved)]

    def best_on(rows: Any) -> int:
        sums = np.stack(overlaps)[:, rows].sum(axis=1)
        return int(np.argmax(sari(sums) + bleu(sums)))

    overall = best_on(slice(None))
    best = defaultdict(
        lambda: overall, {level: best_on(np.array(items.levels) == level) for level in set(items.levels)}
    )
    for row in response:
        row["best_for"] = ", ".join(level or "all" for level in sorted(best) if best[level] == row["label"])
    return best, response, spread


def _histograms(pairs: Pairs) -> list[dict[str, Any]]:
    blank = [""] * len(pairs)
    achieved = _features(
        Items(pairs.sources, blank, blank, [()] * len(pairs), blank, pairs.targets, pairs.language)
    )
    levels = np.array(pairs.levels)
    return [
        {"level": level} | row
        for level in sorted(set(pairs.levels))
        for row in _shares(achieved[levels == level])
    ]


def _shares(achieved: FloatArray) -> list[dict[str, Any]]:
    rows = []
    for feature, values in zip(FEATURES, achieved.T, strict=True):
        counts = Counter(map(feature.bucket, values[~np.isnan(values)].tolist()))
        rows += [
            {
                "feature": feature.setting,
                "bucket": at,
                "count": counts[at],
                "share": counts[at] / max(1, counts.total()),
            }
            for at in range(BUCKETS)
        ]
    return rows
