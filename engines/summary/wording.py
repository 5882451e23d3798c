"""What a result says in words and key figures."""

import numpy as np
import pyarrow as pa

from engines.significance import SIGNIFICANCE
from engines.statistics import RESAMPLES, SEED, known_mean
from engines.summary.agreement import Agreement
from engines.summary.choices import Metric
from engines.summary.columns import format_of, label_of
from engines.summary.fitting import FEWEST_RATINGS, FOLDS
from engines.summary.measuring import Measured
from engines.summary.settings import Settings
from engines.summary.study import Corpus, Study
from engines.tables import Tables, interval_names, record_of
from engines.text.japanese import dictionary_name
from engines.text.language import LANGUAGE_NAMES
from resources.translation import Message, Text, tr

ENOUGH_SYSTEMS = 10
ENOUGH_RATINGS = 30
FEW_SYSTEMS = tr(
    "There are too few systems to tell which metric ranks systems best; that takes about {enough} or more. "
    "Go by the agreement on each summary instead.",
    enough=ENOUGH_SYSTEMS,
)
_UNFITTED = tr(
    "The fitted combination needs at least {ratings} ratings, on {folds} documents or more. "
    "Add a rating column, or rate summaries yourself.",
    ratings=FEWEST_RATINGS,
    folds=FOLDS,
)
_UNCORRELATED = tr(
    "No metric can be compared with the ratings yet. That takes three ratings, not all the same."
)


def preparation(corpus: Corpus, settings: Settings) -> Measured:
    """The signature, method and warnings that every metric shares."""
    items = corpus.items
    signature = {"metrics": ",".join(settings.metrics), "language": str(corpus.language)}
    method = [tr("The texts were detected as {language}.", language=LANGUAGE_NAMES[corpus.language])]
    if corpus.has_japanese:
        signature["dictionary"] = dictionary_name(settings.dictionary)
        method.append(
            tr("Japanese was split by MeCab with {dictionary}.", dictionary=signature["dictionary"])
        )
    signature["references"] = f"{len(items.cells) - 1}-{settings.references}"
    options = {name: getattr(settings, name) for name in ("stem", "poliinfo", "token_limit")}
    signature |= {name: str(value).lower() for name, value in options.items() if value}
    signature["bootstrap"] = f"{RESAMPLES}-seed{SEED}"
    method.append(
        tr(
            "A system's score is its plain mean. Intervals are 95% percentile intervals of {count:,} "
            "bootstrap resamples of the documents. Systems were compared by paired t-tests with Holm's "
            "correction.",
            count=RESAMPLES,
        )
    )
    if Metric.FITTED in settings.metrics:
        method.append(
            tr(
                "The metrics were combined by kernel ridge regression, scored on {folds} held-out folds.",
                folds=FOLDS,
            )
        )
    return Measured({}, signature, method, _row_warnings(corpus))


def _row_warnings(corpus: Corpus) -> list[Text]:
    items, warnings = corpus.items, list[Text]()
    if (empty := items.scored & ~items.worded[0]).any():
        warnings.append(
            tr(
                "A summary that is empty, or only punctuation, scores 0. See {count:row|rows}: {lines}.",
                count=int(empty.sum()),
                lines=corpus.rows.listed(empty),
            )
        )
    if (unscored := ~items.scored).any():
        warnings.append(
            tr(
                "A summary with no reference is left unscored. See {count:row|rows}: {lines}.",
                count=int(unscored.sum()),
                lines=corpus.rows.listed(unscored),
            )
        )
    return warnings


def rating_warnings(study: Study) -> list[Text]:
    few_systems = "system" in study.corpus.rows and len(study.corpus.design.system_names) < ENOUGH_SYSTEMS
    applies = {
        FEW_SYSTEMS: few_systems and bool(study.agreements),
        _UNFITTED: Metric.FITTED in study.settings.metrics and Metric.FITTED not in study.scores,
        _UNCORRELATED: bool(study.corpus.rows.columns("rating")) and not study.agreements,
    }
    return [warning for warning, applying in applies.items() if applying]


def is_about_ratings(warning: Text) -> bool:
    return warning in (FEW_SYSTEMS, _UNFITTED, _UNCORRELATED)


def figures(study: Study) -> dict[str, float]:
    items = study.corpus.items
    found = {name: float(known_mean(study.scores[name])) for name in study.key_metrics}
    for level, agreement in study.agreements.get(study.rating, {}).items():
        found[f"best_pearson_{level}"] = float(agreement.pearson[agreement.ranking[0]])
    counts = {"scored": items.scored, "unscored": ~items.scored, "empty": items.scored & ~items.worded[0]}
    counted = {name: float(rows.sum()) for name, rows in counts.items()}
    return {name: value for name, value in found.items() if not np.isnan(value)} | counted


def headline(study: Study, tables: Tables) -> list[Text]:
    scores = _on_systems(study, tables) if "differences" in tables else _on_scores(study, tables["systems"])
    return [scores, *([_on_metrics(study.agreement, study.rating)] if study.agreement else [])]


def _on_scores(study: Study, systems: pa.Table) -> Message:
    only = record_of(systems, 0)
    mean = _spell(study.lead, *(only[name] for name in interval_names(study.lead)))
    return tr(
        "{metric} averages {mean} over {count:summary|summaries}.",
        metric=label_of(study.lead),
        mean=mean,
        count=only["rows"],
    )


def _on_systems(study: Study, tables: Tables) -> Message:
    best, second = tables["systems"].slice(0, 2).to_pylist()
    p, lead = (tables["differences"][name][0].as_py() for name in ("p_holm", "difference"))
    if p is None:
        verdict = tr("It shares too few documents with {other} to test its lead.", other=second["system"])
    elif p < SIGNIFICANCE and lead > 0:
        verdict = tr("Its lead over {other} is more than chance.", other=second["system"])
    else:
        verdict = tr("Its lead over {other} could be chance.", other=second["system"])
    return tr(
        "{system} is the best of {count} systems by {metric}, at {mean}. {verdict}",
        system=best["system"],
        count=tables["systems"].num_rows,
        metric=label_of(study.lead),
        mean=_spell(study.lead, best[study.lead]),
        verdict=verdict,
    )


def _on_metrics(agreement: Agreement, rating: str) -> Message:
    best, *others = agreement.ranking
    tied = [agreement.metrics[at] for at in others if not agreement.against_best[1][at] < SIGNIFICANCE]
    count = int(agreement.coefficients[best, -1])
    verdict: Text = ""
    if count < ENOUGH_RATINGS:
        verdict = tr("With only {count} ratings, this may well change.", count=count)
    elif Metric.LENGTH in tied:
        verdict = tr("It does not clearly beat the summary's length alone.")
    elif tied:
        verdict = tr("{count:other metric|other metrics} may be as good.", count=len(tied))
    elif others:
        verdict = tr("It is clearly ahead of the rest.")
    return tr(
        "{metric} agrees best with {rating}, at a correlation of {pearson}. {verdict}",
        metric=label_of(agreement.metrics[best]),
        rating=rating,
        pearson=_spell("", agreement.pearson[best], *(bound[best] for bound in agreement.interval)),
        verdict=verdict,
    )


def _spell(column: str, *values: float | None) -> Text:
    """A figure, with its interval if it has one."""
    spelled = [
        format(value, format_of(column)) for value in values if value is not None and not np.isnan(value)
    ]
    if len(spelled) < 3:
        return spelled[0] if spelled else "—"
    return tr("{value} (95% interval {low} to {high})", value=spelled[0], low=spelled[1], high=spelled[2])
