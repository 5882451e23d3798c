"""What a run says about itself: signature, headline, method and warnings."""

import numpy as np

from engines.arrays import FloatArray
from engines.gec import ranking
from engines.gec.exact import BERTSCORE_LAYER
from engines.gec.labels import metric_names
from engines.gec.measure import Measured
from engines.gec.settings import EXTRACTOR_NAMES, METRIC_NAMES, Convention, Extractor, Metric, Settings, Units
from engines.gec.transport import REGULARISATION
from engines.gec.uot import SCALE
from engines.statistics import RESAMPLES, percentile_interval
from engines.text.japanese import dictionary_name
from engines.text.language import Language
from resources.translation import Text, tr

_FEWEST_SENTENCES = 10


def signature(measured: Measured, settings: Settings) -> dict[str, str]:
    plan = measured.plan
    parts = {
        "metrics": ",".join(plan.metrics),
        "language": ",".join(sorted(set(plan.languages))),
        "units": settings.units.value,
        "references": str(measured.comparisons.present.sum(axis=1).max()),
        "blank_reference": "deletion" if settings.blank_deletes else "absent",
    }
    if Language.JAPANESE in plan.languages:
        parts["dictionary"] = dictionary_name()
    if plan.extractors:
        toolkit = plan.errant.version if plan.errant else ""
        used = (toolkit if each is Extractor.ERRANT else each.value for each in plan.extractors.values())
        parts["edits"] = ",".join(dict.fromkeys(used))
    if Metric.UOT in plan.metrics:
        parts["encoder"] = ",".join(dict.fromkeys(plan.encoders.values()))
        parts["convention"], parts["beta"] = settings.convention.value, f"{settings.uot_beta:g}"
        parts["scale"] = f"{SCALE:g}" if settings.convention is Convention.BOUNDED else "none"
        parts["reg"] = f"{REGULARISATION:g}"
    if Metric.PT_ERRANT in plan.metrics:
        parts["bertscore"] = ",".join(
            f"{name}@{BERTSCORE_LAYER}" for name in dict.fromkeys(plan.berts.values())
        )
    return parts


def headline(measured: Measured, estimates: ranking.Estimates, signed: dict[str, str]) -> list[Text]:
    metric, name = next(iter(metric_names(signed).items()))
    values, resampled = estimates[metric, ranking.Ranking.CORPUS]
    order = np.argsort(-values, kind="stable")[: (~np.isnan(values)).sum()]
    names, first = measured.items.systems, order[0]
    low, high = map(float, percentile_interval(resampled[:, first]))
    stated = {"score": float(values[first]), "metric": name, "low": low, "high": high}
    if len(order) == 1:
        count = int(measured.comparisons.scored.sum())
        return [
            tr(
                "{count:correction scores|corrections score} {score:.3f} on {metric} "
                "(95% interval {low:.3f} to {high:.3f}).",
                count=count,
                **stated,
            )
        ]
    best = tr(
        "{system} scores highest, with {score:.3f} on {metric} (95% interval {low:.3f} to {high:.3f}).",
        system=names[first],
        **stated,
    )
    if values[first] == values[order[1]]:
        best = tr(
            "{system} and {other} tie for first, with {score:.3f} on {metric}.",
            system=names[first],
            other=names[order[1]],
            score=stated["score"],
            metric=name,
        )
        return [best]
    return [best, _lead(resampled[:, first] - resampled[:, order[1]], names[order[1]], measured)]


def _lead(resampled: FloatArray, second: str, measured: Measured) -> Text:
    if measured.items.sentence.max() + 1 < _FEWEST_SENTENCES:
        return tr(
            "There are too few sentences to tell whether its lead over {system} is real.", system=second
        )
    if percentile_interval(resampled)[0] > 0:
        return tr("Its lead over {system} holds when the sentences are resampled.", system=second)
    return tr("Its lead over {system} could be down to the choice of sentences.", system=second)


def method(measured: Measured, settings: Settings, signed: dict[str, str]) -> list[Text]:
    text: list[Text] = [
        tr(
            "Corrections were scored with {metrics}, against up to {count:reference|references} each.",
            metrics=list(metric_names(signed).values()),
            count=int(signed["references"]),
        ),
        tr("The text was split at its spaces.")
        if settings.units is Units.WHITESPACE
        else tr("The text was split into words and punctuation, by MeCab where it is Japanese."),
    ]
    if extractors := [EXTRACTOR_NAMES[each] for each in dict.fromkeys(measured.plan.extractors.values())]:
        text.append(
            tr("Edits were found by {extractors}; exact matches were scored by F0.5.", extractors=extractors)
        )
    if Metric.UOT in measured.scores:
        values = {"encoder": signed["encoder"], "beta": signed["beta"]}
        text.append(
            tr("UOT-ERRANT followed the published formula, with {encoder} and beta {beta}.", **values)
            if settings.convention is Convention.PAPER
            else tr(
                "UOT-ERRANT used {encoder} and beta {beta}, in a bounded form that differs from the "
                "published one: every edit had the same mass, exact matches cost nothing, and the mass moved "
                "was divided by what each side moves to itself.",
                **values,
            )
        )
    return [
        *text,
        tr(
            "Intervals are 95% bootstrap intervals over sentences "
            "({count:,} resamples; {fewer} for TrueSkill).",
            count=RESAMPLES,
            fewer=ranking.TRUESKILL_RESAMPLES,
        ),
    ]


def warnings(measured: Measured, settings: Settings) -> list[Text]:
    plan, items, comparisons = measured.plan, measured.items, measured.comparisons
    found: list[Text] = [error.message for error in plan.missing]
    if skipped := [METRIC_NAMES[each] for each in settings.metrics if each not in plan.metrics]:
        found.append(tr("These scores need that model, and were left out: {metrics}.", metrics=skipped))
    if plan.extractors.get(Language.ENGLISH) is Extractor.BUILTIN and settings.edits is None:
        found.append(tr("The built-in aligner found the edits, so scores differ a little from ERRANT's."))

    if (chosen := ~comparisons.scored).any():
        found.append(
            tr("These rows have no reference, and so no score: {rows}.", rows=items.rows.listed(chosen))
        )
    if any(empty := [not text.strip() for text in items.hypotheses]):
        found.append(
            tr(
                "The correction is empty in these rows, and counts as deleting the sentence: {rows}.",
                rows=items.rows.listed(empty),
            )
        )
    if any(empty := [any(cell is not None and not cell.strip() for cell in own) for own in items.references]):
        found.append(
            tr(
                "A reference is empty in these rows, and counts as deleting the sentence: {rows}. If there "
                "is just no such reference, set blank_reference to absent.",
                rows=items.rows.listed(empty),
            )
        )
    if measured.transport:
        long = np.isin(np.arange(len(comparisons.corrections)), measured.transport.in_parts)
        if (chosen := comparisons.largest(long.astype(np.int64)) > 0).any():
            found.append(
                tr(
                    "These rows are longer than the encoder reads at once, so it read them in parts: {rows}.",
                    rows=items.rows.listed(chosen),
                )
            )
    return found + _comparability(measured)


def _comparability(measured: Measured) -> list[Text]:
    items, scored, found = measured.items, measured.comparisons.scored, []
    if scored.sum() < len(np.unique(items.sentence[scored])) * len(items.systems):
        found.append(
            tr("Not every system corrected every sentence, so their scores are not strictly comparable.")
        )
    if ranking.games(items, ranking.contested_sentences(items, scored)) > ranking.MOST_GAMES:
        found.append(
            tr(
                "TrueSkill and expected wins were left out: they would take more than {most:,} comparisons.",
                most=ranking.MOST_GAMES,
            )
        )
    return list(found)
