"""What is known about who has which tag: the label file, and the user's own answers."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from engines.arrays import BoolArray, IntArray
from engines.recommend.community import Posts, Tags
from engines.rows import Rows
from engines.text.normal import fold
from engines.views import Decision

_DECISION = "tag"
_UNUSED = pa.schema(
    {"user": pa.string(), "tag": pa.string(), "problem": pa.string(), "row": pa.int64()}.items()
)


class Answer(StrEnum):
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    NONE = ""


Answers = dict[tuple[str, str], tuple[str, Answer]]
"""By user and folded tag: the tag as spelled, and the answer."""


@dataclass(frozen=True, eq=False)
class Training:
    """What a method may learn from: users × tags matrices of ones, empty outside the `seen` tags."""

    known: csr_array
    rejected: csr_array
    seen: BoolArray

    @property
    def labelled(self) -> IntArray:
        """The users who have a known tag."""
        return np.flatnonzero(np.diff(self.known.indptr))

    def within(self, users: BoolArray, tags: BoolArray) -> "Training":
        def kept(pairs: csr_array) -> csr_array:
            masked = csr_array(pairs.multiply(users[:, None]).multiply(tags))
            masked.eliminate_zeros()
            return masked

        return Training(kept(self.known), kept(self.rejected), self.seen & tags)


@dataclass(frozen=True, eq=False)
class Labels:
    training: Training
    filed: csr_array
    """The pairs of the label file alone."""
    unused: pa.Table
    """Labels and answers that name an unknown user or tag."""


def decide(user: str, tag: str, answer: Answer) -> Decision:
    return Decision(_DECISION, json.dumps([user, tag], ensure_ascii=False), answer.value)


def read_answers(decisions: Iterable[Decision]) -> Answers:
    answers: Answers = {}
    for decision in decisions:
        if decision.kind == _DECISION:
            user, tag = json.loads(decision.subject)
            answers[user, fold(tag)] = tag, Answer(decision.value)
    return {pair: given for pair, given in answers.items() if given[1]}


def read_labels(source: Rows | None, answers: Answers, posts: Posts, tags: Tags) -> Labels:
    """An answer overrules the file."""
    users = {user: at for at, user in enumerate(posts.users)}
    pairs: dict[Answer, set[tuple[int, int]]] = {answer: set() for answer in Answer}
    unused = []
    given: list[tuple[str, str, int | None, Answer]] = []
    if source is not None:
        filed = zip(source.texts("user"), source.texts("tag"), source.lines.tolist(), strict=True)
        given += [(user, tag, line, Answer.NONE) for user, tag, line in filed]
    given += [(user, tag, None, answer) for (user, _), (tag, answer) in answers.items()]
    for user, tag, line, answer in given:
        if user in users and (column := tags.index.get(fold(tag))) is not None:
            pairs[answer].add((users[user], column))
        else:
            problem = "unknown_tag" if user in users else "unknown_user"
            unused.append({"user": user, "tag": tag, "problem": problem, "row": line})

    def matrix(cells: set[tuple[int, int]]) -> csr_array:
        rows, columns = np.array(sorted(cells), np.int32).reshape(-1, 2).T
        return csr_array((np.ones(len(cells), np.float32), (rows, columns)), (len(users), len(tags)))

    known = (pairs[Answer.NONE] | pairs[Answer.ACCEPTED]) - pairs[Answer.REJECTED]
    training = Training(matrix(known), matrix(pairs[Answer.REJECTED]), np.ones(len(tags), bool))
    return Labels(training, matrix(pairs[Answer.NONE]), pa.Table.from_pylist(unused, _UNUSED))
