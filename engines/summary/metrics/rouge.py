"""ROUGE in each unit."""

from collections.abc import Iterator

import numpy as np

from engines.arrays import FloatArray
from engines.summary.choices import VARIANT_NAMES, Convention, Measure, References, Variant
from engines.summary.columns import rouge_column
from engines.summary.measuring import Measured, Task
from engines.summary.rouge.scores import rouge, variants_of
from engines.summary.settings import Settings
from engines.text.units import UNIT_NAMES, Unit
from resources.translation import Text, tr

_ROWS_PER_BLOCK = 3200


def measure(task: Task) -> Measured:
    settings, scores = task.settings, {}
    for unit in settings.units:
        task.context.progress(tr("Splitting texts into words"))
        found = list(_in_blocks(task, unit))
        for variant in found[0]:
            for name, values in zip(Measure, np.hstack([each[variant] for each in found]), strict=True):
                scores[rouge_column(variant, name, unit)] = task.items.spread(values)
    signature = {"units": ",".join(settings.units), "convention": str(settings.convention)}
    return Measured(scores, signature, _method(settings))


def _in_blocks(task: Task, unit: Unit) -> Iterator[dict[Variant, FloatArray]]:
    texts, pairs = task.counter.sequences(unit), task.items.pairs
    task.check_lengths(texts.ends - texts.starts)
    stage = tr("ROUGE: {unit}", unit=UNIT_NAMES[unit])
    return task.context.on_cores(
        stage, lambda block: rouge(texts, pairs[block], task.settings), len(pairs), _ROWS_PER_BLOCK
    )


def _method(settings: Settings) -> list[Text]:
    names = [VARIANT_NAMES[variant] for variant in variants_of(settings)]
    units = [UNIT_NAMES[unit] for unit in settings.units]
    sentences = [
        tr(
            "{variants} follow the script ROUGE-1.5.5, and were counted on: {units}.",
            variants=names,
            units=units,
        )
        if settings.convention is Convention.PERL
        else tr(
            "{variants} follow Lin's (2004) formulas, and were counted on: {units}.",
            variants=names,
            units=units,
        )
    ]
    if settings.references is References.BEST:
        sentences.append(tr("Of several references, the best matching one was used."))
    if settings.stem:
        sentences.append(tr("English words were stemmed by Porter's algorithm."))
    if settings.poliinfo:
        sentences.append(tr("Content words were joined into compounds as in PoliInfo-2."))
    if settings.token_limit:
        sentences.append(tr("Texts were cut after {count:,} tokens.", count=settings.token_limit))
    return list(sentences)
