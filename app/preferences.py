"""The few choices that belong to the user and not to a project."""

import json
import locale
import os
import threading
from contextlib import suppress

from app.folders import data_folder
from app.whole_file import partial_path

_WRITING = threading.Lock()


def preferences() -> dict[str, str]:
    with suppress(OSError, ValueError):
        return dict(json.loads((data_folder() / "preferences.json").read_bytes()))
    return {}


def set_preference(name: str, value: str) -> None:
    """Best effort: a preference that cannot be saved is not worth interrupting the user for."""
    with _WRITING, suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        with partial_path(data_folder() / "preferences.json") as partial:
            partial.write_text(json.dumps(preferences() | {name: value}), "utf-8")


def preferred_language(system: str = "") -> str:
    """`KOTOSCOPE_LANGUAGE`, else the language chosen in the window, else the system's."""
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    system = system or next(filter(None, variables), None) or locale.getlocale()[0] or "en"
    return (os.environ.get("KOTOSCOPE_LANGUAGE") or preferences().get("language") or system)[:2].lower()
