"""Getting a trained model: from disk if the same training was done before, or else by training it."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from engines.context import Context
from engines.errors import InputError
from engines.simplify import kept
from engines.simplify.pairs import Pairs
from engines.simplify.rewriter import Rewriter
from engines.simplify.settings import Method, Settings
from engines.simplify.transformer.labels import EVERY_LABEL, Labelling
from resources.translation import tr

FEWEST_SOURCES = 10


class Trained(NamedTuple):
    rewriter: Rewriter
    folder: Path
    notes: dict[str, Any]

    @property
    def method(self) -> Method:
        return Method(self.notes["method"])


def train(
    method: Method, pairs: Pairs, settings: Settings, context: Context, labels: tuple[str, ...] = EVERY_LABEL
) -> Trained:
    if len(set(pairs.sources)) < FEWEST_SOURCES:
        raise InputError(
            tr(
                "Training needs pairs for at least {fewest} different sentences, and there are {count}. "
                "Add more, or rewrite with rules.",
                fewest=FEWEST_SOURCES,
                count=len(set(pairs.sources)),
            )
        )
    recipe: tuple[object, ...] = ()
    if method is Method.TRANSFORMER:
        start = settings.checkpoint or str(settings.size)
        recipe = (start, float(settings.minutes), settings.steps, str(settings.label_place), labels)
    folder = kept.folder_for(context, method, pairs.digest, *recipe)
    if not ((folder / kept.MODEL_FILE).is_file() and load(folder).notes.get("finished")):
        if method is Method.EDITS:
            from engines.simplify.edits.training import train_edits

            kept.write(folder / kept.MODEL_FILE, train_edits(pairs, context).stored())
        else:
            from engines.simplify.transformer.training import train_transformer

            train_transformer(pairs, settings, Labelling(labels, settings.label_place), folder, context)
    return load(folder)


def load(folder: Path) -> Trained:
    return _load(folder, (folder / kept.MODEL_FILE).stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _load(folder: Path, modified: int) -> Trained:
    """The last model stays in the process, so that a slider answers at once."""
    stored = kept.read(folder / kept.MODEL_FILE)
    rewriter: Rewriter
    if stored.notes["method"] == Method.EDITS:
        from engines.simplify.edits.model import EditModel

        rewriter = EditModel.restored(stored)
    else:
        from engines.simplify.transformer.model import TransformerModel

        rewriter = TransformerModel.restored(stored, folder)
    return Trained(rewriter, folder, dict(stored.notes))
