"""Ranked pairs and their evidence, as tables."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from engines.arrays import IntArray, places_in_runs
from engines.recommend.community import Posts, Tags
from engines.recommend.evidence import SHOWN_POSTS, Evidence, Strength, window
from engines.recommend.labels import Answers
from engines.recommend.ranking import Ranking
from engines.recommend.scoring import total
from engines.recommend.words import EXCERPT
from engines.text.normal import fold

_RANKED = ("score", "evidence", "strength", "matching_posts", "post", "known")


@dataclass(frozen=True)
class Suggestions:
    recommendations: pa.Table
    experts: pa.Table
    reasons: pa.Table
    """Every ranked pair, with all that the inspector shows. `row_1` and so on are rows of the input."""


def tabulate(posts: Posts, tags: Tags, ranking: Ranking, evidence: Evidence, filed: csr_array) -> Suggestions:
    """People with no evidence at all are left off a tag's list."""
    users, columns, first = ranking.users, ranking.tags, evidence.posts[:, 0]
    pairs = pa.table(
        {
            "user": pa.array(posts.users).take(users),
            "tag": pa.array(tags.names).take(columns),
            "score": total(ranking.parts).astype(np.float64),
            "strength": pa.array([each.value for each in Strength]).take(evidence.strength),
            "matching_posts": evidence.matching,
            "posts": posts.counts[users],
            "post": posts.names.take(pa.array(first, mask=first < 0)).fill_null(""),
            "known": np.isin(users * len(tags) + columns, np.ravel_multi_index(filed.nonzero(), filed.shape)),
            **{part.value: values for part, values in ranking.parts.items()},
            **_shown_posts(posts, evidence),
        }
    )
    quoted = pairs.append_column("evidence", _excerpts(posts, first, evidence.starts[:, 0]))
    for_tags = ranking.for_tags[evidence.strength[ranking.for_tags] > 0]
    return Suggestions(
        _ranked(quoted, ranking.for_users, users, ("user", "tag")),
        _ranked(quoted, for_tags, columns, ("tag", "user")),
        pairs,
    )


def with_answers(ranked: pa.Table, answers: Answers) -> pa.Table:
    """With a `status`: the user's answer, or else "known" for a pair of the label file."""
    status = np.where(np.asarray(ranked["known"], bool), "known", "").astype(object)
    answered = pc.is_in(ranked["user"], pa.array({user for user, _ in answers}, pa.string()))
    rows = np.flatnonzero(np.asarray(answered, bool))
    for row, pair in zip(rows, ranked.select(["user", "tag"]).take(rows).to_pylist(), strict=True):
        if given := answers.get((pair["user"], fold(pair["tag"]))):
            status[row] = given[1].value
    kept = [name for name in ranked.column_names if name != "status"]
    return ranked.select(kept).append_column("status", pa.array(status, pa.string()))


def answer_table(answers: Answers) -> pa.Table:
    rows = [
        {"user": user, "tag": tag, "status": answer.value} for (user, _), (tag, answer) in answers.items()
    ]
    return pa.Table.from_pylist(rows, pa.schema(dict.fromkeys(("user", "tag", "status"), pa.string())))


def _ranked(pairs: pa.Table, chosen: IntArray, groups: IntArray, keys: tuple[str, str]) -> pa.Table:
    ranks = places_in_runs(groups[chosen]) + 1
    return pairs.select([*keys, *_RANKED]).take(chosen).add_column(2, "rank", pa.array(ranks))


def _shown_posts(posts: Posts, evidence: Evidence) -> dict[str, pa.Array]:
    columns = {}
    for at in range(SHOWN_POSTS):
        absent = evidence.posts[:, at] < 0
        columns[f"row_{at + 1}"] = pa.array(posts.rows[evidence.posts[:, at]].astype(np.int32), mask=absent)
        columns[f"start_{at + 1}"] = pa.array(evidence.starts[:, at].astype(np.int32))
        columns[f"close_{at + 1}"] = pa.array(evidence.close[:, at])
    return columns


def _excerpts(posts: Posts, chosen: IntArray, starts: IntArray) -> pa.Array:
    texts, excerpts = [*posts.texts, ""], []
    for post, start in zip(chosen.tolist(), starts.tolist(), strict=True):
        first, last = window(texts[post], start, EXCERPT)
        excerpts.append(texts[post][first:last])
    return pa.array(excerpts, pa.large_string())
