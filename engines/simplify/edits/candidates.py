"""Every place where a learned edit could be made, and the keys by which its context is counted."""

from typing import NamedTuple

import numpy as np

from engines.arrays import IntArray, run_positions, span_sums
from engines.simplify.edits.hashing import Hashes, locate, mixed
from engines.simplify.edits.inventory import LONGEST_DELETION, LONGEST_SOURCE, Inventory, RuleTraits, shape_of
from engines.simplify.edits.stream import Stream
from engines.simplify.scoring.features import log_ranks

BY_SHAPE = -1


class Candidates(NamedTuple):
    """Replace the stream's positions `first:last` by rule `rule`, or delete them for their shape."""

    first: IntArray
    last: IntArray
    rule: IntArray
    key: Hashes
    """The same wherever the same edit is made."""
    size: IntArray
    """How many words it writes."""

    def take(self, rows: IntArray) -> "Candidates":
        return Candidates(self.first[rows], self.last[rows], self.rule[rows], self.key[rows], self.size[rows])


def find_candidates(stream: Stream, inventory: Inventory) -> Candidates:
    parts, sources = [], inventory.table["source"]
    for length, grams in enumerate(stream.grams(LONGEST_SOURCE), 1):
        at = np.flatnonzero(stream.left >= length)
        begin, found = locate(sources, grams[at])
        at, begin = at[found], begin[found]
        counts = np.searchsorted(sources, grams[at], side="right") - begin
        rule, first = run_positions(begin, counts), np.repeat(at, counts)
        key = mixed(sources[rule], inventory.table["target"][rule])
        parts.append((first, first + length, rule, key, inventory.sizes[rule]))
    nesting = np.concatenate(([0], np.cumsum(stream.traits.nesting)))
    for length in range(1, LONGEST_DELETION + 1):
        at = np.flatnonzero((stream.left >= length) & (3 * length <= 2 * stream.lengths[stream.owner]))
        shapes = shape_of(stream, at, at + length)
        found = locate(inventory.shapes, shapes)[1] & (nesting[at] == nesting[at + length])
        at = at[found]
        parts.append(
            (at, at + length, np.full(len(at), BY_SHAPE), shapes[found], np.zeros(len(at), np.int64))
        )
    return Candidates(*map(np.concatenate, zip(*parts, strict=True)))


def of_rule(column: Hashes, found: Candidates, otherwise: Hashes) -> Hashes:
    """A column of the inventory for each candidate that writes something, and `otherwise` for a deletion."""
    return np.where(found.size > 0, np.append(column, np.uint64(0))[found.rule], otherwise)


def traits_of(inventory: Inventory, found: Candidates) -> RuleTraits:
    """A column for each trait, and zeros for a deletion by shape."""
    return RuleTraits(*np.pad(inventory.traits, ((0, 1), (0, 0)))[found.rule].T)


def word_keys(stream: Stream) -> list[Hashes]:
    """At each position, what the chance of its word being kept is counted by."""
    words, classes = stream.words, stream.classes
    return [
        words,
        mixed(words, np.roll(words, -1)),
        mixed(np.roll(words, 1), words),
        mixed(np.roll(classes, 1), classes, np.roll(classes, -1)),
    ]


def context_keys(stream: Stream, found: Candidates, levels: Hashes) -> list[Hashes]:
    """The edit alone, after the class on its left, before that on its right, and in narrower contexts."""
    words, classes, first, last = stream.words, stream.classes, found.first, found.last
    contexts = [
        (),
        (classes[first - 1],),
        (classes[last],),
        (words[first - 1],),
        (words[last],),
        (classes[first - 1], classes[last], classes[last + 1]),
        (levels[stream.owner[first]],),
        (words[first], words[last - 1], classes[last + 2]),
    ]
    return [mixed(found.key, *context) for context in contexts]


def junction_keys(stream: Stream, inventory: Inventory, found: Candidates) -> list[list[Hashes]]:
    """For pairs and triples of words, then of classes: the two new junctions, then the two old."""
    keys = []
    for name, column in (("word", stream.words), ("class", stream.classes)):
        first, last = found.first, found.last
        head = of_rule(inventory.table[f"first_{name}"], found, column[last])
        tail = of_rule(inventory.table[f"last_{name}"], found, column[first - 1])
        ends = ((head, tail), (column[first], column[last - 1]))
        keys.append([key for a, b in ends for key in (mixed(column[first - 1], a), mixed(b, column[last]))])
        keys.append(
            [
                key
                for a, b in ends
                for key in (
                    mixed(column[first - 2], column[first - 1], a),
                    mixed(b, column[last], column[last + 1]),
                )
            ]
        )
    return keys


def gram_keys(stream: Stream) -> list[Hashes]:
    """What `junction_keys` are looked up in, at each position."""
    return [
        mixed(*(np.roll(column, -step) for step in range(length)))
        for column in (stream.words, stream.classes)
        for length in (2, 3)
    ]


def plain_features(stream: Stream, inventory: Inventory, found: Candidates) -> list[np.ndarray]:
    """Lengths, places and kinds of words, which need no counts."""
    first, last, traits = found.first, found.last, stream.traits
    begin, length = stream.starts[stream.owner[first]], stream.lengths[stream.owner[first]]
    rarity = np.zeros(len(stream.words))
    ranks = log_ranks(stream.sentences[0].language)
    rarity[stream.left > 0] = [ranks[form] for sentence in stream.sentences for form in sentence.forms]
    inside = [span_sums(column, first, last) for column in (1 - traits.function, *traits[1:4])]
    around = [
        span_sums(column, *span)
        for column in (traits.verb, traits.comma)
        for span in ((begin, first), (last, begin + length))
    ]
    counts = [last - first, found.size, length, first - begin, begin + length - last, *inside, *around]
    return [
        *(np.log1p(count.astype(np.float32)) for count in counts),
        span_sums(rarity, first, last) / (last - first) / 5,
        rarity[first - 1] / 5,
        rarity[last] / 5,
        span_sums(traits.nesting, begin, first) > 0,
        found.rule == BY_SHAPE,
        found.size == 0,
        *traits_of(inventory, found),
    ]
