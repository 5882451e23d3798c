"""The settings with every automatic choice made, less what needs a model that is not here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from engines.berts import ENGLISH_BERT, MULTILINGUAL_BERT
from engines.context import Context
from engines.encoding import default_encoder
from engines.errors import InputError, MissingModelError
from engines.gec.errant_edits import Errant
from engines.gec.items import Items
from engines.gec.languages import languages_of
from engines.gec.settings import NGRAM_METRICS, Extractor, Metric, Settings
from engines.text.language import Language
from resources.translation import tr

T = TypeVar("T")


@dataclass(frozen=True)
class Plan:
    languages: list[Language]
    """By row."""
    metrics: list[Metric]
    extractors: Mapping[Language, Extractor]
    """Empty when no metric counts edits."""
    errant: Errant | None
    encoders: Mapping[Language, str]
    berts: Mapping[Language, str]
    missing: list[MissingModelError]


def make_plan(items: Items, settings: Settings, context: Context) -> Plan:
    languages = [settings.language] * len(items.sources) if settings.language else _detect(items)
    spoken = sorted(set(languages))
    metrics, missing = list(settings.metrics), []

    def attempt(load: Callable[[], T], dependants: Sequence[Metric]) -> T | None:
        try:
            return load()
        except MissingModelError as error:
            missing.append(error)
            metrics[:] = [metric for metric in metrics if metric not in dependants]
            return None

    counting_edits, errant = [metric for metric in metrics if metric not in NGRAM_METRICS], None
    if counting_edits and settings.edits is Extractor.ERRANT:
        _refuse_japanese(items, languages)
        errant = attempt(partial(Errant, context), counting_edits)
    elif counting_edits and settings.edits is None and Language.ENGLISH in spoken:
        errant = attempt(partial(Errant, context), [])
    encoders = {each: settings.encoder or default_encoder(each) for each in spoken}
    berts = {each: ENGLISH_BERT if each is Language.ENGLISH else MULTILINGUAL_BERT for each in spoken}
    for metric, models in ((Metric.UOT, encoders), (Metric.PT_ERRANT, berts)):
        for name in dict.fromkeys(models.values()) if metric in metrics else ():
            attempt(partial(context.models.folder, name), [metric])
    if not metrics:
        raise missing[0]
    extractors = {
        each: Extractor.ERRANT
        if errant and (settings.edits or each is Language.ENGLISH)
        else Extractor.BUILTIN
        for each in (spoken if set(metrics) & set(counting_edits) else ())
    }
    return Plan(languages, metrics, extractors, errant, encoders, berts, missing)


def _detect(items: Items) -> list[Language]:
    rows = zip(items.sources, items.references, items.hypotheses, strict=True)
    return languages_of([source.strip() or next(filter(None, cells), own) for source, cells, own in rows])


def _refuse_japanese(items: Items, languages: Sequence[Language]) -> None:
    if Language.JAPANESE in languages:
        raise InputError(
            tr(
                "{place} is in Japanese, and the ERRANT toolkit reads only English. Set edits to builtin.",
                place=items.rows.place(languages.index(Language.JAPANESE)),
            )
        )
