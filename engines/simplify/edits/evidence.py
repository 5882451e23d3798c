"""What training says of a candidate: how it fared in like contexts, and how usual its seams are."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from engines.arrays import BoolArray, FloatArray, span_sums
from engines.simplify.edits.candidates import (
    Candidates,
    context_keys,
    junction_keys,
    of_rule,
    plain_features,
    traits_of,
)
from engines.simplify.edits.hashing import Hashes
from engines.simplify.edits.inventory import Inventory
from engines.simplify.edits.stream import Stream

SEEN, MADE, ADDED, KEPT, AFTER_LEFT, BEFORE_RIGHT = range(6)
"""The columns of a context's sums. The last two count targets with the new words beside that neighbour."""
_BY_LEVEL = 6


class Lookup(Protocol):
    def __call__(self, keys: Hashes, /) -> FloatArray: ...


class Evidence(NamedTuple):
    features: FloatArray
    times_made: FloatArray
    fits: BoolArray
    leans: BoolArray
    """For the left side and the right: whether the new words differ in class from those they replace."""


def weigh(
    stream: Stream,
    inventory: Inventory,
    found: Candidates,
    levels: Hashes,
    contexts: Sequence[Lookup],
    grams: Sequence[Lookup],
    survival: Sequence[FloatArray],
) -> Evidence:
    """An edit fits when each seam joins classes that training text joins, and each of its ends either has the
    class of the word it replaces or was seen beside this class of neighbour."""
    outcomes = [look(keys) for look, keys in zip(contexts, context_keys(stream, found, levels), strict=True)]
    no_level = (levels == 0)[stream.owner[found.first], None]
    outcomes[_BY_LEVEL] = np.where(no_level, outcomes[0], outcomes[_BY_LEVEL])
    seams = [
        [look(key)[:, 0] for key in keys]
        for look, keys in zip(grams, junction_keys(stream, inventory, found), strict=True)
    ]
    prior = (outcomes[0][:, MADE:AFTER_LEFT] + 0.05) / (outcomes[0][:, :MADE] + 1)
    columns = [np.log(0.3 + np.maximum(count, 0)) / 3 for counts in seams for count in counts]
    for sums in outcomes:
        rates = np.clip((sums[:, MADE:AFTER_LEFT] + prior) / (sums[:, :MADE] + 1), 1e-3, 1)
        columns += [np.log1p(np.maximum(sums[:, SEEN], 0)), np.log(rates[:, 0]), *np.sqrt(rates[:, 1:]).T]
    for sums in survival:
        kept = (sums[:, 1] + 0.7) / (np.maximum(sums[:, 0], 0) + 1)
        columns += [span_sums(kept, found.first, found.last) / (found.last - found.first)]
        columns += [kept[found.first - 1], kept[found.first], kept[found.last - 1], kept[found.last]]
    features = np.array([*columns, *plain_features(stream, inventory, found)], np.float32).T

    old = stream.classes[found.first], stream.classes[found.last - 1]
    new = (
        of_rule(inventory.table[f"{end}_class"], found, np.zeros_like(found.key)) for end in ("first", "last")
    )
    leans = np.stack([a != b for a, b in zip(old, new, strict=True)], axis=1)
    attested = np.stack([outcomes[1][:, AFTER_LEFT], outcomes[2][:, BEFORE_RIGHT]], axis=1) > 1e-3
    if stream.sentences[0].japanese:
        # After a particle, any word with a meaning of its own may begin the phrase that another began.
        function = stream.traits.function
        leans[:, 0] &= ~(
            (function[found.first - 1] > function[found.first]) & (traits_of(inventory, found).opens > 0)
        )
    fits = (~leans | attested).all(axis=1) & (np.minimum(*seams[2][:2]) > 1e-3)
    return Evidence(features, outcomes[0][:, MADE], fits, leans)
