"""What a fact is, and how one can differ between a text and its rewrite."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    NUMBER = "number"
    DATE = "date"
    TIME = "time"
    AMOUNT = "amount"
    PHONE = "phone"
    URL = "url"
    NAME = "name"
    NEGATION = "negation"


class Fact(NamedTuple):
    """`value` is the same for every spelling of the fact. `start` and `end` are in the user's own text."""

    kind: Kind
    value: str
    start: int
    end: int
    text: str
    subject: str = ""
    """The word before it that tells it from its like: 大人 in 大人は500円, "cats" in "cats may not"."""
    about: str = ""
    """The word that a negation negates."""
    bound: str = ""
    """Whether a figure is an upper limit ("<") or a lower one (">")."""


class Change(NamedTuple):
    """Lost when there is no `after`, and added when there is no `before`."""

    before: Fact | None
    after: Fact | None

    @property
    def kind(self) -> Kind:
        return next(fact.kind for fact in self if fact)

    def __str__(self) -> str:
        if self.before and self.after:
            return f"{self.kind} changed: {self.before.text} → {self.after.text}"
        return f"{self.kind} {'lost' if self.before else 'added'}: {next(fact.text for fact in self if fact)}"
