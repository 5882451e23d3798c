"""Declaring an engine's settings, and moving them to and from the text that users type."""

import dataclasses
import math
import types
import typing
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from engines.errors import InputError
from resources.translation import Message, Text, tr

_TRUTH = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}
AUTOMATIC = "auto"


@dataclass(frozen=True)
class Setting:
    """One field of a settings dataclass.

    Its annotation is `bool`, `int`, `float`, `str` or a `StrEnum`; `tuple[X, ...]` for a list; or
    `X | None`, where None lets the engine choose and is typed as "auto".
    """

    name: str
    item: type
    many: bool
    optional: bool
    default: Any
    label: Message
    help: Message
    choices: Mapping[Any, Text]
    low: float
    high: float
    advanced: bool
    folder: bool
    file: bool
    formerly: Any

    def parse(self, text: str) -> Any:
        if self.optional and text.strip().lower() in ("", AUTOMATIC):
            return None
        if not self.many:
            return self._parse_item(text.strip())
        parts = [part.strip() for part in unicodedata.normalize("NFKC", text).split(",") if part.strip()]
        if not parts:
            raise InputError(tr("The setting {name} needs at least one value.", name=self.name))
        return tuple(dict.fromkeys(map(self._parse_item, parts)))

    def spell(self, value: Any) -> str:
        """The text that `parse` turns back into `value`."""
        if value is None:
            return AUTOMATIC
        if isinstance(value, tuple | list):
            return ",".join(map(self.spell, value))
        return str(value).lower() if isinstance(value, bool) else str(value)

    def in_words(self, text: str) -> Message:
        """A spelled value as the form shows it."""
        words: dict[str, Text] = {self.spell(value): label for value, label in self.choices.items()}
        words |= {"true": tr("Yes"), "false": tr("No")} if self.item is bool else {}
        words |= {AUTOMATIC: tr("Automatic")} if self.optional else {}
        return tr(
            "{items}", items=[words.get(part, part) for part in (text.split(",") if self.many else [text])]
        )

    def accepts(self) -> Message:
        if self.choices:
            return tr("one of {choices}", choices=[str(choice) for choice in self.choices])
        if self.item is bool:
            return tr("true or false")
        if self.item is int:
            return tr("a whole number from {low:,.0f} to {high:,.0f}", low=self.low, high=self.high)
        if self.item is float:
            return tr("a number from {low:g} to {high:g}", low=self.low, high=self.high)
        return tr("text")

    def _parse_item(self, text: str) -> Any:
        if self.item is str and not self.choices:
            return text
        folded = unicodedata.normalize("NFKC", text).lower()
        try:
            if self.choices:
                return {str(choice).lower(): choice for choice in self.choices}[folded]
            value = _TRUTH[folded] if self.item is bool else self.item(folded)
        except (KeyError, ValueError):
            value = math.nan
        if not self.low <= value <= self.high:
            raise InputError(
                tr(
                    'The setting {name} takes {accepted}, not "{text}".',
                    name=self.name,
                    accepted=self.accepts(),
                    text=text,
                )
            )
        return value


def setting(
    default: Any,
    label: Message,
    help: Message,
    *,
    choices: Mapping[Any, Text] | None = None,
    low: float = -math.inf,
    high: float = math.inf,
    advanced: bool = False,
    folder: bool = False,
    file: bool = False,
    formerly: Any = None,
) -> Any:
    """A dataclass field. Enums give labelled `choices`, numbers a range, and paths `folder` or `file`.

    A setting added after a release gives `formerly`, if that release did not behave as its default does.
    """
    described = {
        "label": label,
        "help": help,
        "choices": choices or {},
        "low": low,
        "high": high,
        "advanced": advanced,
        "folder": folder,
        "file": file,
        "formerly": formerly,
    }
    return dataclasses.field(default=default, metadata=described)


@cache
def describe(settings: type) -> dict[str, Setting]:
    hints = typing.get_type_hints(settings)
    described = {}
    for field in dataclasses.fields(settings):
        hint = hints[field.name]
        if optional := isinstance(hint, types.UnionType):
            hint = typing.get_args(hint)[0]
        if many := typing.get_origin(hint) is tuple:
            hint = typing.get_args(hint)[0]
        described[field.name] = Setting(field.name, hint, many, optional, field.default, **field.metadata)
    return described


def parse_settings(settings: type, typed: Mapping[str, str]) -> Any:
    """An instance of `settings`: its defaults, but for what was `typed`."""
    described = describe(settings)
    for name in typed.keys() - described.keys():
        raise InputError(
            tr('There is no setting "{name}". Choose from: {names}.', name=name, names=list(described))
        )
    return settings(**{name: described[name].parse(text) for name, text in typed.items()})


def former_values(settings: type) -> dict[str, str]:
    added = (each for each in describe(settings).values() if each.formerly is not None)
    return {each.name: each.spell(each.formerly) for each in added}


def spell_settings(settings: Any) -> dict[str, str]:
    described = describe(settings.__class__)
    return {name: each.spell(getattr(settings, name)) for name, each in described.items()}
