"""The user's edits, replayed in order on whatever clusters a run has.

An edit names an entry by an anchor: the content hashes of its best enquiries when it was first edited. The
cluster that holds most of those is the entry, however the rows or the breadth have changed since.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import numpy as np

from engines.arrays import BoolArray, FloatArray, IntArray
from engines.faq.stored import Stored
from engines.faq.vectors import Vectors, cosines_without_self, dense, membership, squared_lengths
from engines.statistics import SEED
from engines.views import Decision

ANCHOR_SIZE = 12
ONE_OFFS, NEW_ENTRY = "one-offs", "new"


class Edit(StrEnum):
    """A decision's subject is an anchor: for a move of one enquiry, and for a split two joined by "|"."""

    QUESTION = "question"
    ANSWER = "answer"
    NAME = "name"
    HIDE = "hide"  # the value is "BREADTH SIZE" when it was hidden, or empty to show it again
    MERGE = "merge"  # the value is the anchor of the entry to join
    MOVE = "move"  # likewise, or ONE_OFFS or NEW_ENTRY
    SPLIT = "split"


def anchor_of(keys: IntArray) -> str:
    """`keys` are the best first."""
    return ",".join(f"{key:x}" for key in list(dict.fromkeys(keys[:500].tolist()))[:ANCHOR_SIZE])


def halves(vectors: Vectors) -> BoolArray:
    """Two-means from the first principal direction. True for the half without the first vector."""
    direction: FloatArray = np.random.default_rng(SEED).normal(size=(vectors.shape[0],))
    for _ in range(20):
        direction = vectors @ (vectors.T @ (direction - direction.mean()).astype(np.float32))
        direction /= max(np.abs(direction).max(), 1e-20)
    second = direction > direction.mean() + 1e-6
    for _ in range(5):
        moved = _nearer_second(vectors, second.astype(np.int64))
        second = moved if 0 < moved.sum() < len(moved) else second
    return second != second[0]


def _nearer_second(vectors: Vectors, sides: IntArray) -> BoolArray:
    """Whether each vector is nearer to the rest of side 1 than to that of side 0. Side -1 is neither."""
    sums = dense(membership(sides, 2) @ vectors)
    cosines = cosines_without_self(vectors @ sums.T, squared_lengths(sums), sides[:, None] == (0, 1))
    return cosines[:, 1] > cosines[:, 0]


@dataclass(eq=False)
class Replay:
    """`labels` after the edits; for edited labels, their anchor and what the user wrote."""

    stored: Stored
    labels: IntArray
    arrivals: IntArray
    """Rows that joined an entry later count higher, and rank after those that were there."""
    anchors: dict[int, str] = field(default_factory=dict)
    written: dict[int, dict[str, str]] = field(default_factory=dict)
    orphans: int = 0
    _claimed: dict[str, int] = field(default_factory=dict)
    _added: int = 0

    @classmethod
    def of(cls, stored: Stored, decisions: Sequence[Decision]) -> "Replay":
        replay = cls(stored, stored.labels.copy(), np.zeros(len(stored.labels), np.int32))
        for decision in decisions:
            replay.orphans += not replay._apply(decision)
        replay._spare_the_unhidden()
        return replay

    def _apply(self, decision: Decision) -> bool:
        """False where the enquiries that the edit was made on are not in this run."""
        if decision.kind == Edit.SPLIT:
            return self._split(*decision.subject.partition("|")[::2])
        if decision.kind == Edit.MOVE:
            return self._move(decision.subject, decision.value)
        if (label := self._claim(decision.subject)) is None:
            return False
        if decision.kind == Edit.MERGE:
            return not decision.value or self._merge(label, self._claim(decision.value))
        self.written.setdefault(label, {})[decision.kind] = decision.value
        return True

    def _claim(self, anchor: str) -> int | None:
        """The entry's label. Two entries that now fall in one cluster share it out, so both survive."""
        if anchor not in self._claimed:
            rows = self._rows(anchor)
            if not len(rows):
                return None
            label = self._home(rows)
            if label < 0:
                label = self._new_label(rows[self.labels[rows] < 0])
            elif label in self.anchors:
                label = self._part(label, self._rows(self.anchors[label]), rows)
            self._claimed[anchor] = label
            self.anchors.setdefault(label, anchor)
        return self._claimed[anchor]

    def _merge(self, label: int, target: int | None) -> bool:
        if target is not None and target != label:
            self._join(np.flatnonzero(self.labels == label), target)
            self._claimed = {each: target if old == label else old for each, old in self._claimed.items()}
            taken = {kind: text for kind, text in self.written.pop(label, {}).items() if kind != Edit.HIDE}
            own = {kind: text for kind, text in self.written.get(target, {}).items() if text}
            self.written[target] = taken | own
        return target is not None

    def _move(self, enquiry: str, target: str) -> bool:
        rows = self._rows(enquiry)
        if not len(rows):
            return False
        if target == NEW_ENTRY:
            self._new_label(rows)
        elif (label := -1 if target == ONE_OFFS else self._claim(target)) is None:
            return False
        else:
            self._join(rows[self.labels[rows] != label], label)
        return True

    def _split(self, staying: str, leaving: str) -> bool:
        first, second = self._rows(staying), self._rows(leaving)
        if len(first) and len(second) and (label := self._home(first)) == self._home(second) >= 0:
            self._part(label, first, second)
        return bool(len(first) and len(second))

    def _spare_the_unhidden(self) -> None:
        """At a greater breadth a hidden entry may take in other topics, and those stay in the draft."""
        for label, written in self.written.items():
            breadth, size = map(float, (written.get(Edit.HIDE) or "inf inf").split())
            if breadth >= self.stored.run.settings.breadth or self.stored.names:
                continue
            own = self._rows(self.anchors[label])
            while len(members := self._best_first(np.flatnonzero(self.labels == label))) > 1.3 * size:
                second = halves(self.stored.vectors(members))
                stranger = min((members[second], members[~second]), key=lambda half: np.isin(own, half).sum())
                if not len(leaving := np.setdiff1d(stranger, own)):
                    break
                self._new_label(leaving)

    def _part(self, label: int, staying: IntArray, leaving: IntArray) -> int:
        """A new label for `leaving` and the members nearer to them; the old one if they mostly overlap."""
        members = self._best_first(np.flatnonzero(self.labels == label))
        stays, leaves = np.isin(members, staying), np.isin(members, leaving)
        if np.count_nonzero(stays & leaves) >= 0.5 * min(stays.sum(), leaves.sum()):
            return label
        sides = np.select([stays, leaves], [0, 1], -1)
        nearer = _nearer_second(self.stored.vectors(members), sides)
        return self._new_label(members[np.where(sides < 0, nearer, sides == 1)])

    def _join(self, rows: IntArray, label: int) -> None:
        self.labels[rows] = label
        self.arrivals[rows] = self.arrivals.max() + 1

    def _new_label(self, rows: IntArray) -> int:
        self._added += 1
        self.labels[rows] = label = int(self.stored.labels.max()) + self._added
        return label

    def _home(self, rows: IntArray) -> int:
        """The label that most of an anchor's rows have, the better ones counting more."""
        labels, at = np.unique(self.labels[rows], return_inverse=True)
        return int(labels[np.bincount(at, 1 / (1 + np.arange(len(rows)))).argmax()])

    def _rows(self, anchor: str) -> IntArray:
        order, keys = self._by_key
        wanted = [int(key, 16) for key in anchor.split(",") if key]
        spans = zip(np.searchsorted(keys, wanted), np.searchsorted(keys, wanted, side="right"), strict=True)
        return np.concatenate([order[:0], *(order[start:end] for start, end in spans)])

    def _best_first(self, rows: IntArray) -> IntArray:
        return rows[np.argsort(self.stored.merit[rows])]

    @cached_property
    def _by_key(self) -> tuple[IntArray, IntArray]:
        order = np.argsort(self.stored.keys)
        return order, self.stored.keys[order]
