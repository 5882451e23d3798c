"""How far each metric agrees with people: over systems, and over pairs of corrections of one sentence."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pyarrow as pa

from engines.arrays import FloatArray, IntArray, numbered
from engines.correlation import correlate
from engines.errors import InputError
from engines.gec.ranking import Ranking, expected_wins
from engines.missing import number, number_column
from engines.rows import Inputs, Rows
from engines.statistics import mean_interval, means_by
from resources.translation import Text, some, tr

LEVELS = {"system": Ranking.CORPUS, "trueskill": Ranking.TRUESKILL}
_CORRELATIONS = pa.schema(
    [("metric", pa.string()), ("level", pa.string())]
    + [(name, pa.float64()) for name in ("pearson", "spearman", "kendall")]
    + [("systems", pa.int64())]
)


@dataclass(frozen=True)
class Judgements:
    systems: FloatArray
    """People's rating of each system, NaN where there is none."""
    preferred: IntArray
    """Two rows at a time: one that people put above the other."""


def judgements(
    inputs: Inputs, scores: pa.Table, systems: list[str], rated: Mapping[str, FloatArray]
) -> Judgements:
    """A system's rating is the one given, else its expected wins in the rankings, else its mean `rated`."""
    _, system = numbered(scores["system"].to_pylist())
    preferred = _ranked_pairs(inputs["rankings"], scores) if "rankings" in inputs else []
    if "ratings" in inputs:
        rating = _system_ratings(inputs["ratings"], systems)
    elif preferred:
        rating = _wins(system[np.array(preferred)], len(systems))
    else:
        rating = means_by(system, next(iter(rated.values()), np.full(len(system), np.nan)))
    for values in rated.values():
        rows = np.flatnonzero(~np.isnan(values))
        sources = scores["source"].take(rows).to_pylist()
        preferred += _ordered_pairs(zip(sources, rows.tolist(), -values[rows], strict=True))
    return Judgements(rating, np.array(preferred, np.int64).reshape(-1, 2))


def correlations(people: Judgements, systems: pa.Table, metrics: Sequence[str]) -> pa.Table:
    rows = []
    for metric in metrics if not np.isnan(people.systems).all() else ():
        for level, ranking in LEVELS.items():
            *values, count = correlate(np.asarray(systems[metric + ranking], np.float64), people.systems)
            rows.append(
                dict(zip(_CORRELATIONS.names, (str(metric), level, *map(number, values), count), strict=True))
            )
    return pa.Table.from_pylist(rows, _CORRELATIONS)


def pairwise_accuracy(people: Judgements, scores: pa.Table, metrics: Sequence[str]) -> pa.Table:
    """How often a metric orders two corrections as people did. A tie counts half, as a coin would."""
    values = np.column_stack([np.asarray(scores[metric], np.float64) for metric in metrics])
    better, worse = people.preferred.T
    agreed = (np.sign(values[better] - values[worse]) + 1) / 2
    _, sentences = numbered(scores["source"].take(better).to_pylist())
    accuracy, low, high = mean_interval(agreed, clusters=sentences)
    return pa.table(
        {
            "metric": list(map(str, metrics)),
            "accuracy": number_column(accuracy),
            "low": number_column(low),
            "high": number_column(high),
            "pairs": (~np.isnan(agreed)).sum(axis=0),
            "ties": (agreed == 0.5).sum(axis=0),
        }
    )


def unused_judgements(inputs: Inputs, ids: Sequence[str], systems: Sequence[str]) -> list[Text]:
    """Warnings about what people judged and the run does not have; an error if that is everything."""
    warnings: list[Text] = []
    checks = (("ratings", "system", systems), ("rankings", "system", systems), ("rankings", "id", ids))
    for name, role, known in checks:
        listed = inputs[name].groups(role)[0] if name in inputs else []
        if unknown := sorted(set(listed) - set(known)):
            values: dict[str, Text] = {
                "file": inputs[name].name,
                "column": inputs[name].header(role),
                "names": some(unknown),
            }
            if len(unknown) == len(listed):
                raise InputError(
                    tr(
                        '{file}: nothing in "{column}" ({names}) is among the corrections. Spell them as '
                        "the corrections' file does.",
                        **values,
                    )
                )
            warnings.append(
                tr(
                    '{file}: rows whose "{column}" is {names} have no correction here, and were left out.',
                    **values,
                )
            )
    return warnings


def _system_ratings(ratings: Rows, systems: list[str]) -> FloatArray:
    names, labels = ratings.groups("system")
    means = dict(zip(names, means_by(labels, ratings.numbers("rating")), strict=True))
    return np.array([means.get(name, np.nan) for name in systems])


def _wins(games: IntArray, count: int) -> FloatArray:
    """From each game's winner and loser."""
    played, players = np.unique(games, return_inverse=True)
    wins, rating = np.zeros((len(played), len(played))), np.full(count, np.nan)
    np.add.at(wins, tuple(players.reshape(-1, 2).T), 1)
    rating[played] = expected_wins(wins)
    return rating


def _ranked_pairs(rankings: Rows, scores: pa.Table) -> list[tuple[int, int]]:
    rows = {
        key: row
        for row, key in enumerate(zip(*(scores[name].to_pylist() for name in ("id", "system")), strict=True))
    }
    ids = rankings.texts("id")
    groups = zip(ids, rankings.texts("ranking"), strict=True)
    ranked = zip(
        groups, zip(ids, rankings.texts("system"), strict=True), rankings.numbers("rank"), strict=True
    )
    return _ordered_pairs(
        (group, rows[key], rank) for group, key, rank in ranked if key in rows and not np.isnan(rank)
    )


def _ordered_pairs(ranked: Iterable[tuple[Hashable, int, float]]) -> list[tuple[int, int]]:
    """From each row's group and rank: every two rows of a group whose ranks differ, the lower first."""
    groups = defaultdict(list)
    for group, row, rank in ranked:
        groups[group].append((rank, row))
    pairs = (pair for group in groups.values() for pair in combinations(sorted(group), 2))
    return [(better, worse) for (high, better), (low, worse) in pairs if high < low and better != worse]
