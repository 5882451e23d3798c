"""The replacements and the shapes of deletion that training pairs show, found by aligning each pair."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from engines.arrays import FloatArray, IntArray, places_in_runs
from engines.simplify.edits.hashing import Hashes, Tally, mixed
from engines.simplify.edits.stream import Stream, is_function
from engines.simplify.scoring.features import log_ranks
from engines.simplify.sentence import Sentence

LONGEST_SOURCE, LONGEST_TARGET, LONGEST_DELETION = 5, 7, 24
_ALTERNATIVES = 8
_RAREST = 0.01
_FEWEST_DELETIONS = 3


class Block(NamedTuple):
    """The source's words `first:last` became the target's `start:end`."""

    first: int
    last: int
    start: int
    end: int


class RuleTraits(NamedTuple):
    """Of one rule, or a column for many."""

    lost: Any
    """How many words with a meaning of their own it takes away, and how many it brings in."""
    gained: Any
    likeness: Any
    """Of the two spellings."""
    rarity: Any
    """The log rank of the rarest word that it writes."""
    inserts: Any
    """Whether it only adds words."""
    opens: Any
    """Whether its first word has a meaning of its own."""


@dataclass(frozen=True)
class Inventory:
    """Rule `r` writes `texts[r]` for the span whose hash is `table["source"][r]`. Rules are sorted by it."""

    table: dict[str, Hashes]
    traits: FloatArray
    """A row of `RuleTraits` for each rule."""
    texts: Sequence[str]
    forms: Sequence[Sequence[str]]
    shapes: Hashes
    """Sorted keys of the deletions, by the classes of the words at their ends."""

    @cached_property
    def sizes(self) -> IntArray:
        return np.array([len(forms) for forms in self.forms], np.int64)


def shape_of(stream: Stream, first: IntArray, last: IntArray) -> Hashes:
    """Japanese phrases end in their function word, and English ones begin with it."""
    inner = stream.classes[last - 1] if stream.sentences[0].japanese else np.minimum(last - first, 2)
    return mixed(stream.classes[first], inner, stream.classes[last])


def learn_inventory(sources: Stream, targets: Stream, weights: FloatArray) -> tuple[Inventory, Hashes]:
    """The inventory, and a key for each edit that a pair made: its span and its new words."""
    found = [(pair, *block) for pair in range(len(weights)) for block in _blocks(sources, targets, pair)]
    pair, first, last, start, end = np.array(found, np.int64).reshape(-1, 5).T
    first, last = (sources.starts[pair] + at for at in (first, last))
    start, end = (targets.starts[pair] + at for at in (start, end))
    short = last - first <= LONGEST_SOURCE
    source_grams = np.stack(sources.grams(LONGEST_SOURCE))
    old = source_grams[np.minimum(last - first, LONGEST_SOURCE) - 1, first]
    new = np.where(end > start, np.stack(targets.grams(LONGEST_TARGET))[end - start - 1, start], 0).astype(
        np.uint64
    )

    deleted = (end == start) & (last - first <= LONGEST_DELETION)
    shapes, times = np.unique(shape_of(sources, first[deleted], last[deleted]), return_counts=True)

    rule = mixed(old, new)
    made = Tally.of(rule[short], weights[pair[short], None])(rule)[:, 0]
    inside = np.arange(LONGEST_SOURCE)[:, None] < sources.left
    seen = Tally.of(source_grams[inside], np.broadcast_to(weights[sources.owner], inside.shape)[inside, None])
    usable = np.flatnonzero(short & (made >= _RAREST * seen(old)[:, 0]))
    usable = usable[np.unique(rule[usable], return_index=True)[1]]
    usable = usable[np.lexsort((-made[usable], old[usable]))]
    kept = usable[places_in_runs(old[usable]) < _ALTERNATIVES]

    table = {"source": old[kept], "target": new[kept]}
    for name, column in (("word", targets.words), ("class", targets.classes)):
        table |= {f"first_{name}": column[start[kept]], f"last_{name}": column[end[kept] - 1]}
    shown = [
        (sources.sentences[found[at][0]], targets.sentences[found[at][0]], Block(*found[at][1:]))
        for at in kept
    ]
    inventory = Inventory(
        table,
        np.array([_traits(*each) for each in shown], np.float32).reshape(-1, len(RuleTraits._fields)),
        [_text(target, block.start, block.end) for _, target, block in shown],
        [target.forms[block.start : block.end] for _, target, block in shown],
        shapes[times >= _FEWEST_DELETIONS],
    )
    return inventory, np.unique(mixed(first, last, new))


def _traits(source: Sentence, target: Sentence, block: Block) -> RuleTraits:
    sides = source.words[block.first : block.last], target.words[block.start : block.end]
    old, new = ({word.lemma for word in side if not is_function(word)} for side in sides)
    spellings = ("".join(word.surface for word in side) for side in sides)
    rarity = max((log_ranks(target.language)[word.surface] for word in sides[1]), default=0)
    inserts = {word.surface for word in sides[0]} <= {word.surface for word in sides[1]}
    opens = bool(sides[1]) and not is_function(sides[1][0])
    return RuleTraits(
        len(old - new), len(new - old), Indel.normalized_similarity(*spellings), rarity / 5, inserts, opens
    )


def _text(target: Sentence, start: int, end: int) -> str:
    text = target.spelled(start, end)
    opens = start == 0 and not target.japanese and text[1:2] == text[1:2].lower() and target.form(0) != "i"
    return text[:1].lower() + text[1:] if opens else text


def _blocks(sources: Stream, targets: Stream, pair: int) -> Iterator[Block]:
    """Edits that stand alone: none moves a word, brings in or replaces a name, or leaves a bracket open."""
    source, target = sources.sentences[pair], targets.sentences[pair]
    old, new = (
        [column[stream.starts[pair] :][: stream.lengths[pair]].tolist() for column in stream.traits]
        for stream in (sources, targets)
    )
    in_source, in_target = (Counter(word.lemma for word in each.words) for each in (source, target))
    for block in _differences(source.forms, target.forms):
        first, last, start, end = block
        if first == last or end - start > LONGEST_TARGET or sum(old[4][first:last]) != sum(new[4][start:end]):
            continue
        gone = {source.words[at].lemma: at for at in range(first, last) if not old[0][at]}
        come = {target.words[at].lemma: at for at in range(start, end) if not new[0][at]}
        lost, gained = gone.keys() - come.keys(), come.keys() - gone.keys()
        moved = any(in_target[word] >= in_source[word] for word in lost) or any(
            in_source[word] >= in_target[word] for word in gained
        )
        named = end > start and (
            any(old[1][gone[word]] for word in lost) or any(new[1][come[word]] for word in gained)
        )
        if not (moved or named or _depends_on_distant_words(source, target, block)):
            yield block


def _depends_on_distant_words(source: Sentence, target: Sentence, block: Block) -> bool:
    """A quotation mark is placed by the whole sentence, and いる or ある after て by the verb before it."""
    if block.end == block.start:
        return False
    old, new = source.words[block.first], target.words[block.start]
    swaps_auxiliary = (
        source.form(block.first - 1) in ("て", "で") and old.base in ("いる", "ある") and new.base != old.base
    )
    return swaps_auxiliary or any(mark in target.spelled(block.start, block.end) for mark in '"“”')


def _differences(source: Sequence[str], target: Sequence[str]) -> Iterator[Block]:
    """Each gap between matching runs, and each two gaps a word apart. An insertion takes a neighbour."""
    gaps, first, start = [], 0, 0
    for last, end, size in Indel.opcodes(source, target).as_matching_blocks():
        if last > first or end > start:
            gaps.append(Block(first, last, start, end))
        first, start = last + size, end + size
    for gap, following in zip(gaps, [*gaps[1:], None], strict=False):
        if gap.first < gap.last:
            yield gap
        else:
            if gap.first > 0:
                yield gap._replace(first=gap.first - 1, start=gap.start - 1)
            if gap.last < len(source):
                yield gap._replace(last=gap.last + 1, end=gap.end + 1)
        if following and following.first - gap.last == 1:
            yield Block(gap.first, following.last, gap.start, following.end)
