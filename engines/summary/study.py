"""The scores and ratings of a run, and everything that follows from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from engines.arrays import FloatArray
from engines.errors import InputError
from engines.latest import Latest
from engines.rating import Examples, rating_columns
from engines.result import Run
from engines.rows import Rows
from engines.statistics import standardise
from engines.summary.agreement import Agreement, Level, agreements
from engines.summary.choices import METRIC_NAMES, Measure, Metric, Variant
from engines.summary.columns import rouge_column, rouge_parts
from engines.summary.design import Design
from engines.summary.pairs import Items
from engines.summary.settings import Settings
from engines.text.language import Language, detect_language, has_japanese
from engines.text.units import Unit
from engines.views import Decision
from resources.translation import some, tr

_OWN_COLUMNS = {"id", "system", "group", "candidate", "flag", "rows", "disagreement", "band", *METRIC_NAMES}


@dataclass(frozen=True, eq=False)
class Corpus:
    """What follows from the input alone."""

    rows: Rows
    items: Items
    design: Design
    language: Language

    @cached_property
    def has_japanese(self) -> bool:
        return any(map(has_japanese, self.items.texts))

    @cached_property
    def examples(self) -> Examples:
        candidates, *references = ([self.items.texts[at] for at in row] for row in self.items.cells.tolist())
        return Examples(
            [*((tr("Reference summary"), each) for each in references), (tr("Summary"), candidates)]
        )

    def ratings(self, decisions: Sequence[Decision]) -> dict[str, FloatArray]:
        """The file's, then those made in the rating pane, each under a name that no other column has."""
        given = [(name, np.asarray(cells, np.float64)) for name, cells in self.rows.columns("rating").items()]
        made = rating_columns(self.examples, decisions) if decisions else {}
        ratings: dict[str, FloatArray] = {}
        for name, values in (*given, *made.items()):
            while name in _OWN_COLUMNS or name in rouge_parts() or name in ratings:
                name += "_rating"
            ratings[name] = values
        return ratings


_latest = Latest[Corpus]()


def corpus_of(rows: Rows) -> Corpus:
    """A rerun or a revision binds the same table anew, and gets the same corpus."""
    roles = {role: list(columns.items()) for role, columns in rows.roles.items()}
    return _latest.get((rows.name, rows.lines.tobytes(), roles, rows.table), lambda: _read(rows))


def _read(rows: Rows) -> Corpus:
    items = Items.read(rows)
    return Corpus(rows, items, Design.of(rows, items), detect_language(items.texts))


@dataclass(frozen=True, eq=False)
class Study:
    corpus: Corpus
    settings: Settings
    scores: Mapping[str, FloatArray]
    ratings: Mapping[str, FloatArray]

    @cached_property
    def unit(self) -> Unit:
        """The unit to lead with: the one that papers in the language usually report."""
        usual = Unit.CONTENT if self.corpus.language is Language.JAPANESE else Unit.SURFACE
        return usual if usual in self.settings.units else self.settings.units[0]

    @cached_property
    def key_metrics(self) -> list[str]:
        """The few that pages show, beginning with the one that ranks the systems."""
        usual = [each for each in (Variant.ONE, Variant.TWO, Variant.L) if each in self.settings.variants]
        rouges = [rouge_column(each, Measure.F, self.unit) for each in usual or self.settings.variants[:3]]
        others = sorted(map(str, Metric), key=lambda metric: metric == Metric.LENGTH)
        ordered = dict.fromkeys([self.settings.rank_by or "", *rouges, *others])
        return [name for name in ordered if name in self.scores]

    @property
    def lead(self) -> str:
        return self.key_metrics[0]

    @property
    def rating(self) -> str:
        return main_rating(self.ratings, self.settings)

    @cached_property
    def agreements(self) -> dict[str, dict[Level, Agreement]]:
        """By rating, the main one first. A rating that is too sparse to correlate is left out."""
        names = sorted(self.ratings, key=lambda name: name != self.rating)
        found = {name: agreements(self.scores, self.ratings[name], self.corpus.design) for name in names}
        return {name: levels for name, levels in found.items() if levels}

    @property
    def agreement(self) -> Agreement | None:
        """With the main rating, summary by summary."""
        return self.agreements.get(self.rating, {}).get(Level.ITEM)

    @cached_property
    def disagreement(self) -> FloatArray:
        """How far the lead metric is above the main rating, in standard deviations of each."""
        gaps = np.full(len(self.corpus.rows), np.nan)
        if self.rating:
            both = np.column_stack([self.scores[self.lead], self.ratings[self.rating]])
            known = ~np.isnan(both).any(axis=1)
            gaps[known] = standardise(both[known]) @ (1, -1)
        return gaps


def main_rating(ratings: Mapping[str, FloatArray], settings: Settings) -> str:
    """Empty without ratings."""
    return next((name for name in ratings if name == settings.main_rating), next(iter(ratings), ""))


def check_chosen(chosen: str | None, available: Sequence[str], setting: str) -> None:
    if chosen and chosen not in available:
        raise InputError(
            tr(
                'The setting {name} is "{chosen}", but this run has no such column. '
                "Use auto, or one of: {names}.",
                name=setting,
                chosen=chosen,
                names=some(available),
            )
        )


@lru_cache(maxsize=2)
def study_of(run: Run) -> Study:
    """From the stored result, with no model."""
    table, kinds = run.result.table("scores"), run.result.table("columns").to_pydict()
    columns: dict[str, dict[str, FloatArray]] = {"score": {}, "rating": {}}
    for name, kind in zip(kinds["name"], kinds["kind"], strict=True):
        columns[kind][name] = np.asarray(table[name], np.float64)
    return Study(corpus_of(run.inputs["items"]), run.settings, columns["score"], columns["rating"])
