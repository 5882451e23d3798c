"""Hiding contact details in a report, for runs whose settings ask for it."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from app.runs import Record
from engines.views import Choice, Mark
from resources.translation import Message

_NOT_SHOWN: dict[type, set[str]] = {Message: {"template"}, Choice: {"value"}, Mark: {"actions"}}


def wants_masking(record: Record) -> bool:
    return record.request.settings.get(record.engine.masked_by) == "true"


def concealed(value: Any) -> Any:
    """A view, message or row with contact details as dots, one to a character so that marks stay put."""
    from engines.text.masking import contact_details

    if type(value) is str:
        for start, end, _ in contact_details(value):
            value = value[:start] + "•" * (end - start) + value[end:]
    elif isinstance(value, list | tuple):
        value = list(map(concealed, value))
    elif isinstance(value, Mapping):
        value = {key: concealed(each) for key, each in value.items()}
    elif dataclasses.is_dataclass(value) and not isinstance(value, type):
        names = {each.name for each in dataclasses.fields(value)} - _NOT_SHOWN.get(type(value), set())
        value = dataclasses.replace(value, **{name: concealed(getattr(value, name)) for name in names})
    return value
