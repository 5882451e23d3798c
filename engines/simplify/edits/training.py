"""Learning edits from pairs. A pair's candidates are judged only on counts from the other folds."""

from collections import Counter
from functools import partial
from typing import NamedTuple

import numpy as np

from engines.arrays import FloatArray, IntArray, span_sums
from engines.context import Context
from engines.errors import InputError
from engines.simplify.edits.candidates import (
    Candidates,
    context_keys,
    find_candidates,
    gram_keys,
    of_rule,
    traits_of,
    word_keys,
)
from engines.simplify.edits.evidence import AFTER_LEFT, MADE, weigh
from engines.simplify.edits.hashing import Hashes, Tally, joined, locate, mixed
from engines.simplify.edits.inventory import LONGEST_TARGET, Inventory, learn_inventory
from engines.simplify.edits.model import EditModel, level_hashes
from engines.simplify.edits.scorer import fit_scorer
from engines.simplify.edits.stream import Stream
from engines.simplify.pairs import Pairs
from engines.statistics import SEED
from resources.translation import tr

_FOLDS = 10
_MOST_EXAMPLES = 700_000


def train_edits(pairs: Pairs, context: Context) -> EditModel:
    context.progress(tr("Aligning the training pairs"))
    sources, targets = (Stream(side) for side in zip(*pairs.sentences, strict=True))
    rewrites = Counter(pairs.sources)
    weights = np.array([1 / rewrites[source] for source in pairs.sources])
    inventory, made = learn_inventory(sources, targets, weights)

    context.progress(tr("Counting edits in context"))
    found = find_candidates(sources, inventory)
    pair, folds, levels = (
        sources.owner[found.first],
        np.array(pairs.folds(_FOLDS)),
        level_hashes(pairs.levels),
    )
    in_target = _InTarget(targets)
    labels = _outcomes(sources, in_target, inventory, found, made)
    counted = np.column_stack([np.ones(len(pair)), labels]) * weights[pair, None]
    sample = np.random.default_rng(SEED).permutation(len(pair))[:_MOST_EXAMPLES]
    own, source_folds = folds[pair[sample]], folds[sources.owner]
    survived = (
        np.column_stack([np.ones(len(sources.words)), in_target.spans(sources, 1)])
        * weights[sources.owner, None]
    )
    contexts = [_count(keys, counted, folds[pair], own) for keys in context_keys(sources, found, levels)]
    grams = [
        _count(keys, weights[targets.owner, None], folds[targets.owner], own) for keys in gram_keys(targets)
    ]
    words = [_count(keys, survived, source_folds, source_folds) for keys in word_keys(sources)]
    survival = [look(keys) for look, keys in zip(words, word_keys(sources), strict=True)]
    evidence = weigh(sources, inventory, found.take(sample), levels, contexts, grams, survival)
    usable = evidence.fits & (evidence.times_made > 1e-3)
    if not usable.any():
        raise InputError(
            tr(
                "No edit recurs in the training pairs, so there is nothing to learn. Add more pairs, or "
                "rewrite with rules."
            )
        )
    scorer = fit_scorer(
        evidence.features[usable],
        labels[sample[usable], : AFTER_LEFT - MADE].astype(np.float32),
        partial(context.progress, tr("Learning which edits to make")),
    )
    tallies = {"contexts": contexts, "grams": grams, "words": words}
    whole = {name: [each.whole for each in group] for name, group in tallies.items()}
    return EditModel(pairs.language, pairs.level_names, inventory, whole, scorer)


class _OutOfFold(NamedTuple):
    """Sums over all pairs, looked up without the fold of each row that asks."""

    whole: Tally
    by_fold: Tally
    asking: IntArray

    def __call__(self, keys: Hashes) -> FloatArray:
        return self.whole(keys) - self.by_fold(mixed(keys, self.asking))


def _count(keys: Hashes, values: FloatArray, folds: IntArray, asking: IntArray) -> _OutOfFold:
    return _OutOfFold(Tally.of(keys, values), Tally.of(mixed(keys, folds), values), asking)


class _InTarget:
    """Whether a pair's target holds a span. A span may begin on the blank before its sentence."""

    def __init__(self, targets: Stream) -> None:
        pairs = np.roll(targets.owner, -1)
        self._keys = np.sort([mixed(pairs, each) for each in targets.grams(LONGEST_TARGET + 2)], axis=None)

    def __call__(self, pairs: IntArray, spans: Hashes) -> FloatArray:
        return locate(self._keys, mixed(pairs, spans))[1].astype(np.float32)

    def spans(self, sources: Stream, length: int) -> FloatArray:
        """For the span that starts at each position of the sources."""
        return self(np.roll(sources.owner, -1), sources.grams(length)[-1])


def _outcomes(
    sources: Stream, in_target: _InTarget, inventory: Inventory, found: Candidates, made: Hashes
) -> FloatArray:
    """A context's columns from `MADE` on: whether the pair made this edit, and its target's share of what the
    edit adds and of what it removes."""
    first, last, pair = found.first, found.last, sources.owner[found.first]
    new = of_rule(inventory.table["target"], found, np.zeros_like(found.key))
    before, after = joined(sources.words[first - 1], new, found.size), sources.words[last]
    shares = [in_target(pair, span) for span in (new, before, joined(new, after), joined(before, after))]
    added = np.where(found.size > 0, np.mean(shares, axis=0), shares[-1])
    words, pairs = in_target.spans(sources, 1), in_target.spans(sources, 2)
    kept = (
        span_sums(words, first, last) / (last - first)
        + span_sums(pairs, first - 1, last) / (last - first + 1)
    ) / 2
    traits = traits_of(inventory, found)
    kept = np.where(traits.inserts > 0, np.minimum(pairs[first - 1], pairs[last - 1]), kept)
    # Alignment misses an edit that is part of a larger one, where the new words still stand by a neighbour.
    gone = span_sums(words * (1 - sources.traits.function), first, last) == 0
    lexical = (traits.gained > 0) & (traits.lost > 0)
    within = lexical & gone & (np.maximum(shares[1], shares[2]) > 0)
    done = locate(made, mixed(first, last, new))[1] | within
    return np.column_stack([done, added, kept, done * shares[1], done * shares[2]])
