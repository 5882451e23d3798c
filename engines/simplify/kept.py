"""Trained models on disk: a folder each, holding plain arrays and JSON in a safetensors file."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from engines.atomic import replacing
from engines.context import Context
from engines.errors import InputError
from resources.translation import some, tr

MODEL_FILE = "simplify.safetensors"
FORMAT = 1


class Stored(NamedTuple):
    arrays: Mapping[str, np.ndarray]
    notes: Mapping[str, Any]

    def group(self, prefix: str) -> dict[str, np.ndarray]:
        """The arrays named `prefix.NAME`, by NAME and in its order."""
        names = sorted(name for name in self.arrays if name.startswith(prefix + "."))
        return {name.removeprefix(prefix + "."): self.arrays[name] for name in names}


def folder_for(context: Context, method: str, *recipe: object) -> Path:
    """Named after all that the model depends on, so that the same training is never done twice."""
    digest = hashlib.sha256(repr((FORMAT, *recipe)).encode()).hexdigest()[:10]
    return context.models.kept / "simplify" / f"{method}-{digest}"


def find(context: Context, name: str) -> Path:
    home = context.models.kept / "simplify"
    for folder in (home / name, Path(name).expanduser()):
        if (folder / MODEL_FILE).is_file():
            return folder
    kept = sorted(file.parent.name for file in home.glob(f"*/{MODEL_FILE}"))
    raise InputError(
        tr(
            'There is no trained model "{name}" on this computer. Train it again, or choose its folder. '
            "Kept here: {kept}.",
            name=name,
            kept=some(kept) if kept else tr("none"),
        )
    )


def write(file: Path, stored: Stored) -> None:
    arrays = {name: np.ascontiguousarray(array) for name, array in stored.arrays.items()}
    with replacing(file) as partial:
        save_file(arrays, partial, {"format": str(FORMAT), "notes": json.dumps(stored.notes)})


def read(file: Path) -> Stored:
    try:
        with safe_open(file, "np") as opened:
            described = opened.metadata() or {}
            if described.get("format") == str(FORMAT):
                names = opened.keys()
                return Stored(
                    {name: opened.get_tensor(name) for name in names}, json.loads(described["notes"])
                )
    except SafetensorError:
        pass
    raise InputError(
        tr(
            "{file} is damaged, or was made by another version of Kotoscope. Delete its folder and train "
            "again.",
            file=str(file),
        )
    )
