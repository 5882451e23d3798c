"""Training within a budget of time and steps. The best checkpoint is kept, and a killed run resumes."""

import itertools
import math
import random
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import torch

from engines.arrays import slices
from engines.context import Context
from engines.errors import InputError
from engines.simplify import kept
from engines.simplify.controls import Controls
from engines.simplify.pairs import Pairs
from engines.simplify.scoring.features import Yardstick
from engines.simplify.sentence import Sentence
from engines.simplify.settings import Method, Settings
from engines.simplify.transformer.curve import loss_curve
from engines.simplify.transformer.labels import Labelling
from engines.simplify.transformer.model import DEVICE, Backend, half_precision, set_weights, weights_of
from resources.translation import tr

RESUME_FILE = "resume.safetensors"
_CHECKS = 12
_MOST_STEPS_UNCHECKED = 500
_MOST_SECONDS_UNSAVED = 60
_WARM_UP = 30
_HELD_OUT = 200
_LABEL_SHARES = (0.3, 0.8)
_MOMENTS = ("step", "exp_avg", "exp_avg_sq")


class Example(NamedTuple):
    source: Sentence
    labels: list[str]
    target: Sentence


@dataclass
class Progress:
    step: int = 0
    seconds: float = 0.0
    curve: list[tuple[int, float, float]] = field(default_factory=list)

    def share(self, settings: Settings) -> float:
        return max(self.step / settings.steps, self.seconds / 60 / settings.minutes)


def train_transformer(
    pairs: Pairs, settings: Settings, labelling: Labelling, folder: Path, context: Context
) -> None:
    """Leaves the best checkpoint in `folder`, with "finished" among its notes once the budget is spent."""
    context.progress(tr("Preparing the Transformer"))
    torch.manual_seed(0)
    learning, held_out = pairs.hold_out(_HELD_OUT)
    backend, vocabulary = _new_backend(learning, settings, labelling, context)
    backend.module.to(DEVICE)
    backend.keep(folder)
    notes = {"method": Method.TRANSFORMER, "language": pairs.language, "levels": pairs.level_names}
    notes |= {"labels": labelling.kinds, "place": labelling.place, "vocabulary": vocabulary}
    examples = _examples(learning, labelling)
    notes["trained_labels"] = sorted({label for example in examples for label in example.labels})
    trainer = _Trainer(backend, folder, notes)
    progress, losses = trainer.progress, []
    checked, saved = progress.share(settings), progress.seconds
    began = time.monotonic() - progress.seconds
    development = _examples(held_out, labelling)
    for batch in itertools.islice(_batches(examples, backend.batch), progress.step, None):
        context.progress(tr("Training the Transformer"), min(progress.share(settings), 1), 1)
        losses.append(trainer.learn(batch, 1 - progress.share(settings)))
        progress.seconds = time.monotonic() - began
        share = progress.share(settings)
        if (
            int(share * _CHECKS) > int(checked * _CHECKS)
            or len(losses) == _MOST_STEPS_UNCHECKED
            or share >= 1
        ):
            trainer.check(development, sum(losses) / len(losses))
            checked, saved, losses = share, progress.seconds, []
            context.preview([loss_curve(progress.curve)])
        elif progress.seconds - saved > _MOST_SECONDS_UNSAVED:
            trainer.save()
            saved = progress.seconds
        if share >= 1:
            break
    trainer.finish()


def _new_backend(
    pairs: Pairs, settings: Settings, labelling: Labelling, context: Context
) -> tuple[Backend, Any]:
    if not settings.checkpoint:
        from engines.simplify.transformer.scratch import Scratch, learn_vocabulary

        vocabulary = learn_vocabulary(pairs, settings.size, labelling)
        return Scratch(labelling, **vocabulary), vocabulary
    from engines.simplify.transformer.pretrained import Pretrained

    backend = Pretrained(labelling, context.models.folder(settings.checkpoint), weights=True)
    readable = backend.can_read(pairs.sources[:1000])
    if sum(readable) < len(readable) / 2:
        raise InputError(
            tr(
                "{model} lacks characters that most of the training pairs use. Choose a checkpoint for their "
                "language, or none.",
                model=settings.checkpoint,
            )
        )
    return backend, None


class _Trainer:
    def __init__(self, backend: Backend, folder: Path, notes: dict[str, Any]) -> None:
        self._backend, self._folder, self._notes = backend, folder, notes
        self._parameters = [each for each in backend.module.parameters() if each.requires_grad]
        self._optimiser = torch.optim.Adam(self._parameters, betas=(0.9, 0.98), fused=True)
        self.progress = Progress()
        if (folder / RESUME_FILE).is_file():
            self._resume(kept.read(folder / RESUME_FILE))

    def learn(self, batch: list[Example], left: float) -> float:
        """One step. The rate warms up, and falls to nothing over the last half of the budget."""
        self.progress.step += 1
        step = self.progress.step
        torch.manual_seed(step)
        self._optimiser.param_groups[0]["lr"] = self._backend.rate * max(0, min(step / _WARM_UP, 1, 2 * left))
        self._backend.module.train().zero_grad()
        with half_precision():
            loss = self._backend.loss(*zip(*batch, strict=True))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._parameters, 1.0, foreach=True)
        self._optimiser.step()
        return loss.item()

    def check(self, development: list[Example], training_loss: float) -> None:
        self._backend.module.eval()
        ordered = sorted(development, key=_lengths)
        with torch.no_grad(), half_precision():
            batches = [ordered[block] for block in slices(len(ordered), 32)]
            losses = [self._backend.loss(*zip(*batch, strict=True)).item() * len(batch) for batch in batches]
        loss, curve = sum(losses) / len(ordered), self.progress.curve
        best = min((point[2] for point in curve), default=math.inf)
        curve.append((self.progress.step, training_loss, loss))
        self.save(best=loss < best)

    def save(self, best: bool = False) -> None:
        weights, progress = weights_of(self._backend), asdict(self.progress)
        moments = {
            f"{name}.{at}": state[name].cpu().numpy()
            for at, state in self._optimiser.state_dict()["state"].items()
            for name in _MOMENTS
        }
        if best:
            kept.write(self._folder / kept.MODEL_FILE, kept.Stored(weights, self._notes | progress))
        kept.write(self._folder / RESUME_FILE, kept.Stored(weights | moments, progress))

    def finish(self) -> None:
        best = kept.read(self._folder / kept.MODEL_FILE)
        notes = self._notes | asdict(self.progress) | {"finished": True}
        kept.write(self._folder / kept.MODEL_FILE, kept.Stored(best.arrays, notes))
        (self._folder / RESUME_FILE).unlink()

    def _resume(self, stored: kept.Stored) -> None:
        set_weights(self._backend, stored)
        moments = {name: stored.group(name) for name in _MOMENTS}
        state = {
            int(at): {name: torch.from_numpy(moments[name][at]) for name in _MOMENTS}
            for at in moments["step"]
        }
        self._optimiser.load_state_dict(self._optimiser.state_dict() | {"state": state})
        self.progress = Progress(**stored.notes)


def _examples(pairs: Pairs, labelling: Labelling) -> list[Example]:
    """Each pair with its own labels; where there are several kinds, with a random few of them."""
    chance, examples = random.Random(0), []
    for (source, target), level in zip(pairs.sentences, pairs.levels, strict=True):
        labels = labelling.labels(Controls(*Yardstick(source.forms, pairs.language)(target.forms), level))
        share = chance.choice(_LABEL_SHARES) if len(labelling.kinds) > 1 else 1
        examples.append(Example(source, [label for label in labels if chance.random() < share], target))
    return examples


def _batches(examples: list[Example], size: int) -> Iterator[list[Example]]:
    """Without end, in a seeded order, each of examples about as long."""
    chance = random.Random(0)
    while True:
        ordered = sorted(chance.sample(examples, len(examples)), key=_lengths)
        batches = [ordered[block] for block in slices(len(ordered), size)]
        yield from chance.sample(batches, len(batches))


def _lengths(example: Example) -> tuple[int, int]:
    """In steps of a quarter, so that a batch wastes little on padding and still differs between epochs."""
    source, target = (round(math.log(len(side.text) + 1, 1.25)) for side in (example.source, example.target))
    return source, target
