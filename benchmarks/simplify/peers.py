"""SARI as its definition reads."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from benchmarks.csv_files import read_rows


def sari_from_files(files: Mapping[str, Path]) -> list[float]:
    """Of each system."""
    references = {
        row["id"]: [text for name, text in row.items() if name.startswith("reference")]
        for row in read_rows(files["references"])
    }
    by_system = defaultdict(list)
    for row in read_rows(files["items"]):
        by_system[row["system"]].append((row["source"], row["output"], references[row["id"]]))
    return [counter_sari(*zip(*rows, strict=True)) for rows in by_system.values()]


def counter_sari(
    sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]]
) -> float:
    """The definition, written down with Counters."""
    from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

    tokenise, sums = Tokenizer13a(), np.zeros((3, 4, 3))
    for source, output, own in zip(sources, outputs, references, strict=True):
        texts = [tokenise(text.lower()).split() for text in (source, output, *own)]
        for order in range(4):
            old, new, *theirs = (
                Counter(zip(*(words[at:] for at in range(order + 1)), strict=False)) for words in texts
            )
            wanted: Counter = Counter()
            for counts in theirs:
                wanted.update(counts)
            old, new = (
                Counter({gram: count * len(own) for gram, count in each.items()}) for each in (old, new)
            )
            added = (Counter(each.keys() - old.keys()) for each in (new, wanted))
            for at, (ours, right) in enumerate([added, (old & new, old & wanted), (old - new, old - wanted)]):
                sums[at, order] += (ours & right).total(), ours.total(), right.total()
    return float(100 * np.mean(2 * sums[..., 0] / np.maximum(sums[..., 1] + sums[..., 2], 1)))
