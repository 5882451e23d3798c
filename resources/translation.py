"""Messages that are put into the user's language when shown, so a stored result can be read in either."""

import json
import string
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from resources import FOLDER

LANGUAGES = {"en": "English", "ja": "日本語"}
_language = "en"


@dataclass(frozen=True)
class Message:
    """An English template and its values; `str()` gives it in the current language."""

    template: str
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        template = catalogue(_language).get(self.template, self.template)
        return _Formatter().vformat(template, (), self.values)


Text = Message | str
"""Anything shown. A plain `str` is the user's own text or a proper name, and is never translated."""


def tr(template: str, /, **values: "Text | float | Sequence[Text]") -> Message:
    """Mark a literal for translation.

    Fields take Python's format specs. `{n:row|rows}` gives "1 row" or "1,200 rows", and a list or tuple
    is joined with the language's comma.
    """
    return Message(template, values)


def some(items: Iterable[Text], most: int = 5) -> Message:
    """The first few of `items`, with a count of the rest."""
    listed = tuple(items)
    if len(listed) <= most:
        return tr("{items}", items=listed)
    return tr("{items} and {more:,} more", items=listed[:most], more=len(listed) - most)


def paragraph(sentences: Iterable[Text]) -> str:
    """Japanese has no space between sentences."""
    return ("" if _language == "ja" else " ").join(map(str, sentences))


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language
    _language = code if code in LANGUAGES else "en"


@cache
def catalogue(code: str) -> dict[str, str]:
    files = sorted((FOLDER / "translations" / code).glob("*.json"))
    return {english: local for file in files for english, local in json.loads(file.read_bytes()).items()}


class _Formatter(string.Formatter):
    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[Any, str]:
        # Templates also arrive in project files, so a field is a name and never an attribute path.
        return kwargs[field_name], field_name

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, several = format_spec.split("|")
            return f"{value:,} {one if value == 1 else several}"
        if isinstance(value, list | tuple):
            return ("、" if _language == "ja" else ", ").join(map(str, value))
        return format(str(value) if isinstance(value, Message) else value, format_spec)
