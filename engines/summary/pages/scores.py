"""Pages of scores: by system, as a histogram, and by bucket."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engines.missing import numbers
from engines.significance import SIGNIFICANCE
from engines.statistics import means_by
from engines.summary.breakdown import Buckets, bands
from engines.summary.choices import Metric
from engines.summary.columns import format_of, label_of, score_column
from engines.summary.pages.listing import listing
from engines.summary.study import Study
from engines.summary.systems import ranking
from engines.tables import Tables, interval_figure, interval_names, record_of, series_of
from engines.text.language import LANGUAGE_NAMES
from engines.views import (
    Bars,
    Column,
    Figures,
    Heatmap,
    Link,
    Note,
    Option,
    Page,
    Series,
    Switch,
    Table,
    Tone,
)
from resources.translation import tr

_MOST_BARS = 60
_MOST_SERIES = 2


def systems_page(study: Study, systems: pa.Table) -> Page:
    options = [
        Option(label_of(name), [_system_bars(systems, name)]) for name in (*study.key_metrics, *study.ratings)
    ]
    return Page(
        tr("Systems"), [Switch(tr("Score"), options), _language(study)], listing(study, study.key_metrics[:3])
    )


def scores_page(study: Study, systems: pa.Table) -> Page:
    shown = [study.lead, *(each for each in study.key_metrics[1:] if each != Metric.LENGTH)]
    means = [interval_figure(score_column(name), record_of(systems, 0)) for name in shown]
    labels, band = bands(study.scores[study.lead])
    counts = Series(tr("Summaries"), np.bincount(band, minlength=len(labels)).tolist())
    title = tr("How many summaries reach each {metric}", metric=label_of(study.lead))
    histogram = Bars(title, labels, [counts], tr("Summaries"), Link("band", labels), format=",.0f")
    return Page(
        tr("Scores"), [Figures(means), histogram, _language(study)], listing(study, study.key_metrics[:3])
    )


def differences_page(study: Study, tables: Tables) -> Page:
    pairs = tables["differences"].to_pylist()
    names = list(dict.fromkeys(pair[side] for pair in pairs for side in ("system", "other")))
    real = [pair for pair in pairs if pair["p_holm"] is not None and pair["p_holm"] < SIGNIFICANCE]
    leads = {(pair["system"], pair["other"]): pair["difference"] for pair in real}
    form = format_of(study.lead)
    grid = Heatmap(
        tr("Leads in {metric} that are more than chance", metric=label_of(study.lead)),
        names[:-1],
        names[1:],
        [[leads.get((system, other)) for other in names[1:]] for system in names[:-1]],
        tr("System"),
        tr("Compared with"),
        link=Link("system", names[:-1]),
        format=form,
    )
    note = tr(
        "{real} of {count:pair|pairs} of systems differ by more than chance, allowing for their number.",
        real=len(real),
        count=len(pairs),
    )
    columns = [
        Column("system", tr("System")),
        Column("other", tr("Compared with")),
        Column(
            "difference",
            tr("Ahead by"),
            tr("The mean difference on the documents that both systems have."),
            form,
        ),
        Column("low", tr("At least"), tr("The lower end of the 95% interval."), form),
        Column("high", tr("At most"), tr("The upper end of the 95% interval."), form),
        Column(
            "p_holm",
            tr("Adjusted p"),
            tr("By a paired t-test with Holm's correction. Under 0.05 is more than chance."),
            ".2g",
        ),
    ]
    return Page(tr("Differences"), [Note(note), *[grid] * bool(real)], Table("differences", columns))


def breakdown_page(study: Study, breakdown: pa.Table, all_buckets: list[Buckets]) -> Page:
    options = [Option(each.title, [_bucket_bars(study, breakdown, each)]) for each in all_buckets]
    return Page(tr("Breakdown"), [Switch(tr("Divide by"), options)], listing(study, [study.lead]))


def _system_bars(systems: pa.Table, name: str) -> Bars:
    shown = systems.sort_by([(name, "descending")]).slice(0, _MOST_BARS)
    names = shown["system"].to_pylist()
    title = tr("Mean of each system, with its 95% interval")
    if systems.num_rows > _MOST_BARS:
        title = tr("Means of the best {count} systems, with their 95% intervals", count=_MOST_BARS)
    series = series_of(label_of(name), shown, *interval_names(name))
    return Bars(title, names, [series], label_of(name), Link("system", names), format=format_of(name))


def _bucket_bars(study: Study, breakdown: pa.Table, buckets: Buckets) -> Bars:
    """With few buckets, the best systems stand beside the whole."""
    own, design = breakdown.filter(pc.field("by") == buckets.name), study.corpus.design
    series = [series_of(tr("All summaries"), own, "mean", "low", "high")]
    if len(design.system_names) > 1 and len(buckets.labels) <= 6:
        for system in ranking(study)[:_MOST_SERIES]:
            rows = design.systems == system
            means = means_by(buckets.indices[rows], study.scores[study.lead][rows], len(buckets.labels))
            series.append(Series(design.system_names[system], numbers(means)))
    labels = [
        f"{label} (n={count:,})" for label, count in zip(buckets.labels, own["rows"].to_pylist(), strict=True)
    ]
    link = Link(f"by {buckets.name}", buckets.labels)
    return Bars(buckets.title, labels, series, label_of(study.lead), link, format=format_of(study.lead))


def _language(study: Study) -> Note:
    return Note(
        tr("Detected language: {language}", language=LANGUAGE_NAMES[study.corpus.language]), Tone.MUTED
    )
