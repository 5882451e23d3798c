"""How a run is described in the history."""

from datetime import datetime

from app.project.contents import Contents
from app.runs import Record
from engines.settings import describe, spell_settings


def run_name(contents: Contents, record: Record) -> str:
    return contents.names.get(record.id) or f"{record.engine.title} {finished_at(record):%H:%M:%S}"


def finished_at(record: Record) -> datetime:
    return datetime.fromisoformat(record.finished).astimezone()


def changed_from_defaults(record: Record) -> dict[str, str]:
    defaults = spell_settings(record.engine.settings())
    return {name: value for name, value in record.request.settings.items() if defaults.get(name) != value}


def setting_label(record: Record, name: str) -> str:
    """A stored run may have a setting that the engine no longer declares."""
    described = describe(record.engine.settings)
    return str(described[name].label) if name in described else name
