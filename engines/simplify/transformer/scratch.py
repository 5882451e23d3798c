"""A Transformer trained from nothing, on whole words."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from engines.simplify.pairs import Pairs
from engines.simplify.sentence import Sentence
from engines.simplify.settings import Size
from engines.simplify.transformer.labels import Labelling
from engines.simplify.transformer.network import (
    END,
    PAD,
    PADDING_STEP,
    POSITIONS,
    SHAPES,
    UNKNOWN,
    Encoded,
    Network,
    Place,
    advance,
)

_SPECIAL = ["\0pad", "\0unknown", "\0end"]
_COMMON = 60
_NEVER = -1e4


def pieces(sentence: Sentence) -> list[str]:
    """Each word in the user's characters, with the space before it, so that joining them loses nothing."""
    ends = [0, *(word.end for word in sentence.words)]
    spelled = [sentence.text[start:end] for start, end in pairwise(ends) if start < end]
    return spelled if sentence.japanese else [" " + spelled[0].lstrip(), *spelled[1:]]


def learn_vocabulary(pairs: Pairs, size: Size, labelling: Labelling) -> dict[str, Any]:
    """The arguments for `Scratch`: first the words it can write, the commonest in front, then the rest."""
    seen: Counter[str] = Counter()
    brought: Counter[str] = Counter()
    for source in dict.fromkeys(source for source, _ in pairs.sentences):
        seen.update(pieces(source))
    for source, target in pairs.sentences:
        brought.update(set(pieces(target)) - set(pieces(source)))
    most = SHAPES[size].words
    writable = [
        word for word, times in sorted(brought.items(), key=lambda item: (-item[1], item[0])) if times > 1
    ]
    common = [word for word, _ in seen.most_common(_COMMON)]
    words = list(dict.fromkeys([*_SPECIAL, *common, *writable[: most // 3]]))
    readable = [word for word, times in seen.most_common(most) if times > 2]
    labels = labelling.every(pairs.level_names)
    return {"size": size, "words": list(dict.fromkeys([*words, *labels, *readable])), "writable": len(words)}


class Scratch:
    batch = 32

    def __init__(self, labelling: Labelling, size: str, words: list[str], writable: int) -> None:
        self.module = Network(SHAPES[Size(size)], len(words), writable)
        self.rate = SHAPES[Size(size)].rate
        self._labelling, self._words, self._writable = labelling, words, writable
        self._ids = {word: at for at, word in enumerate(words)}

    def keep(self, folder: Path) -> None:
        """It needs no file besides its weights and notes."""

    def loss(
        self, sources: Sequence[Sentence], labels: Sequence[list[str]], targets: Sequence[Sentence]
    ) -> Tensor:
        source, copyable, place, names = self._inputs(sources, labels)
        target = self._padded(
            [
                [*(self._id(word, own) for word in pieces(each)), END]
                for each, own in zip(targets, names, strict=True)
            ]
        )
        previous, places = torch.nn.functional.pad(target[:, :-1], (1, 0)), [place]
        for step in range(target.shape[1] - 1):
            places.append(
                advance(places[-1], source, target[:, step], previous[:, step], target[:, step] > _COMMON)
            )
        stacked = Place(*(torch.stack(each, dim=1) for each in zip(*places, strict=True)))
        scores, _ = self.module.decode(self.module.encode(source), previous, stacked)
        real = target != PAD
        rows, wanted, scores = real.nonzero()[:, 0], target[real], scores[real].float()
        scores[:, self._writable :].masked_fill_(~copyable[rows], _NEVER)
        chances = scores.log_softmax(dim=-1)
        matches = source[rows] == wanted[:, None]
        written = chances.gather(1, wanted.where(wanted < self._writable, UNKNOWN)[:, None])
        written = written.masked_fill(((wanted >= self._writable) & matches.any(dim=1))[:, None], _NEVER)
        copied = chances[:, self._writable :].masked_fill(~matches, _NEVER)
        return -torch.cat([written, copied], dim=1).logsumexp(dim=1).mean()

    def generate(
        self, sources: Sequence[Sentence], labels: Sequence[list[str]], beams: int
    ) -> list[list[tuple[str, float]]]:
        """Beam search. Each source's finished outputs, with their mean log chance per word."""
        source, copyable, place, names = self._inputs(sources, labels)
        encoded, owners = self.module.encode(source), torch.arange(len(sources), device=source.device)
        written, totals, cache = (
            torch.zeros_like(source[:, :1]),
            torch.zeros(len(sources), device=source.device),
            None,
        )
        finished: list[list[tuple[str, float]]] = [[] for _ in sources]
        open_beams = torch.full_like(owners, beams)
        for step in range(1, min(2 * source.shape[1] + 12, POSITIONS)):
            own = Encoded(*(part[owners] for part in encoded))
            scores, cache = self.module.decode(
                own, written[:, -1:], Place(*(part[:, None] for part in place)), cache
            )
            chances, words = self._likeliest(scores[:, 0].float(), source[owners], copyable[owners], beams)
            parents, totals, words = _best_per_owner(totals[:, None] + chances, words, owners, open_beams)
            owners, ended = owners[parents], words == END
            for owner, ids, total in zip(
                owners[ended].tolist(),
                written[parents[ended], 1:].tolist(),
                totals[ended].tolist(),
                strict=True,
            ):
                finished[owner].append((self._text(ids, names[owner]), total / step))
                open_beams[owner] -= 1
            parents, totals, words, owners = (each[~ended] for each in (parents, totals, words, owners))
            if not len(parents):
                break
            earlier = Place(*(part[parents] for part in place))
            place = advance(earlier, source[owners], words, written[parents, -1], words > _COMMON)
            written = torch.cat([written[parents], words[:, None]], dim=1)
            cache = [memory[parents] for memory in cache]
        return finished

    def _likeliest(
        self, scores: Tensor, source: Tensor, copyable: Tensor, count: int
    ) -> tuple[Tensor, Tensor]:
        """The log chances and ids of the likeliest next words, summing each one's ways of being written."""
        scores[:, self._writable :].masked_fill_(~copyable, _NEVER)
        chances = scores.softmax(dim=-1)
        first = (source[:, :, None] == source[:, None, :]).int().argmax(dim=2)
        slots = torch.where(source < self._writable, source, self._writable + first)
        merged = torch.nn.functional.pad(chances[:, : self._writable], (0, source.shape[1]))
        merged.scatter_add_(1, slots, chances[:, self._writable :])
        merged[:, :END] = 0
        best, slot = merged.topk(count)
        copied = source.gather(1, (slot - self._writable).clamp(min=0))
        return best.log(), torch.where(slot < self._writable, slot, copied)

    def _inputs(
        self, sources: Sequence[Sentence], labels: Sequence[list[str]]
    ) -> tuple[Tensor, Tensor, Place, list[dict[str, int]]]:
        """Ids, which of them may be copied, the first place, and each source's own ids for unknown words."""
        names: list[dict[str, int]] = [{} for _ in sources]
        rows, copyable = [], []
        for sentence, own_labels, own in zip(sources, labels, names, strict=True):
            words = self._labelling.attach([*pieces(sentence), _SPECIAL[END]], own_labels)
            rows.append([self._id(word, own) for word in words])
            copyable.append([word not in own_labels for word in words])
        mask = self._padded(copyable)
        start = mask.argmax(dim=1)
        return self._padded(rows), mask.bool(), Place(start, 0 * start, 0 * start), names

    def _id(self, word: str, own: dict[str, int]) -> int:
        return self._ids.get(word) or own.setdefault(word, len(self._words) + len(own))

    def _text(self, ids: Sequence[int], own: dict[str, int]) -> str:
        unknown, known = list(own), len(self._words)
        return "".join(self._words[at] if at < known else unknown[at - known] for at in ids).strip()

    def _padded(self, rows: Sequence[Sequence[int]]) -> Tensor:
        longest = max(map(len, rows))
        padded = [[*row, *[PAD] * (longest + -longest % PADDING_STEP - len(row))] for row in rows]
        return torch.tensor(padded, dtype=torch.long, device=self.module.words.weight.device)


def _best_per_owner(
    totals: Tensor, words: Tensor, owners: Tensor, room: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """The beams, totals and words of the continuations that stay: as many per source as it has `room`."""
    order = totals.flatten().argsort(descending=True, stable=True)
    order = order[owners[order // totals.shape[1]].argsort(stable=True)]
    owner = owners[order // totals.shape[1]]
    rank = torch.arange(len(order), device=order.device) - torch.searchsorted(owner, owner)
    kept = order[rank < room[owner]]
    return kept // totals.shape[1], totals.flatten()[kept], words.flatten()[kept]
