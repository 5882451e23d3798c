"""Ratings as decisions, and as columns."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from engines.arrays import FloatArray
from engines.missing import number, number_column
from engines.rating.examples import Examples
from engines.rating.reliability import krippendorff_alpha
from engines.rating.scales import DEFAULT_SCALE
from engines.statistics import known_mean
from engines.views import Decision

KIND = "rating"
RATING_TABLES = ("ratings", "raters")
SKIPPED = "skipped"
WITHDRAWN = ""


class Question(NamedTuple):
    """One rater, asked about one example on one criterion. Ratings on different scales are never mixed."""

    example: str
    criterion: str
    scale: str
    rater: str

    @property
    def column(self) -> str:
        return f"rated_{self.criterion}" + ("" if self.scale == DEFAULT_SCALE else f"_{self.scale}")

    def answer(self, value: str) -> Decision:
        return Decision(KIND, json.dumps(self, ensure_ascii=False), value)


class Sheet(NamedTuple):
    """The ratings of one column: a row for each example that has any, and a column for each rater."""

    column: str
    examples: list[str]
    raters: list[str]
    values: FloatArray

    @property
    def shared(self) -> int:
        """How many examples have two ratings or more."""
        return int(((~np.isnan(self.values)).sum(axis=1) > 1).sum())


def answers_of(decisions: Sequence[Decision]) -> dict[Question, str]:
    """The answers that stand, the latest last."""
    answers: dict[str, str] = {}
    for decision in decisions:
        if decision.kind == KIND:
            answers.pop(decision.subject, None)
            answers[decision.subject] = decision.value
    return {Question(*json.loads(subject)): value for subject, value in answers.items() if value != WITHDRAWN}


def sheets_of(examples: Examples, decisions: Sequence[Decision]) -> Iterator[Sheet]:
    """Of the ratings that concern these examples."""
    given: dict[str, dict[Question, float]] = {}
    for question, value in answers_of(decisions).items():
        if value != SKIPPED and question.example in examples.shuffled:
            given.setdefault(question.column, {})[question] = float(value)
    for column, ratings in sorted(given.items()):
        keys, rows = np.unique([question.example for question in ratings], return_inverse=True)
        raters, columns = np.unique([question.rater for question in ratings], return_inverse=True)
        values = np.full((len(keys), len(raters)), np.nan)
        values[rows, columns] = list(ratings.values())
        yield Sheet(column, keys.tolist(), raters.tolist(), values)


def rating_columns(examples: Examples, decisions: Sequence[Decision]) -> dict[str, FloatArray]:
    """Each criterion's mean over its raters, by a name such as `rated_overall`."""
    columns = {}
    for sheet in sheets_of(examples, decisions):
        means = dict(zip(sheet.examples, known_mean(sheet.values, axis=1), strict=True))
        columns[sheet.column] = np.array([means.get(key, np.nan) for key in examples.keys])
    return columns


def rating_tables(examples: Examples, decisions: Sequence[Decision]) -> dict[str, pa.Table]:
    """The `RATING_TABLES`, or nothing before the first rating."""
    singles, summaries = [], []
    for sheet in sheets_of(examples, decisions):
        rated, raters = np.nonzero(~np.isnan(sheet.values))
        outputs = [examples.columns[-1][1][examples.shuffled[sheet.examples[at]]] for at in rated]
        single = {
            "example": [sheet.examples[at] for at in rated],
            "output": outputs,
            "rating": [sheet.column] * len(rated),
            "rater": [sheet.raters[at] for at in raters],
            "value": number_column(sheet.values[rated, raters]),
        }
        summary = {
            "rating": [sheet.column],
            "raters": [len(sheet.raters)],
            "examples": [len(sheet.examples)],
            "shared_examples": [sheet.shared],
            "alpha": pa.array([number(krippendorff_alpha(sheet.values))], pa.float64()),
        }
        singles.append(pa.table(single))
        summaries.append(pa.table(summary))
    return (
        dict(zip(RATING_TABLES, map(pa.concat_tables, (singles, summaries)), strict=True)) if singles else {}
    )
