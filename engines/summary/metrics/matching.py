"""BERTScore and word mover's similarity, from one pass of the encoder."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pyarrow as pa

from engines.bertscore import greedy_match
from engines.encoding.encoder import Encoder, TokenStates
from engines.encoding.pairs import Pair, compare_tokens
from engines.errors import InputError
from engines.statistics import f_score
from engines.summary.alignment import Alignment, move_words, nearest_links
from engines.summary.choices import Metric
from engines.summary.measuring import Measured, Task
from resources.translation import Text, tr

MOST_TOKENS = 4000
_ROWS_KEPT = 10_000


def measure(task: Task) -> Measured:
    """The first rows keep their alignment with the best reference, so that it opens without the model."""
    pairs, metrics = (
        task.items.pairs,
        [each for each in (Metric.BERTSCORE, Metric.MOVER) if each in task.metrics],
    )
    texts = [
        (pairs.texts[c], pairs.texts[r]) for c, r in zip(pairs.candidates, pairs.references, strict=True)
    ]
    aligned, scores, private = _align_all(task, texts, metrics), {}, {}
    for metric in metrics:
        values, precision, recall = np.array([Alignment.unpack(each).scores for each in aligned[metric]]).T
        best = pairs.best(values)[:_ROWS_KEPT]
        scores[metric.value] = task.combine(values)
        if metric is Metric.BERTSCORE:
            scores |= {
                "bertscore_recall": task.combine(recall),
                "bertscore_precision": task.combine(precision),
            }
        kept = {
            "row": np.flatnonzero(task.items.scored)[:_ROWS_KEPT],
            "reference": best - pairs.offsets[: len(best)],
            "alignment": pa.array([aligned[metric][at] for at in best], pa.large_binary()),
        }
        private[metric.value] = pa.table(kept)
    layer = "last" if task.settings.layer is None else str(task.settings.layer)
    return Measured(
        scores, {"encoder": task.encoder, "layer": layer}, _method(task, metrics), private=private
    )


def _align_all(task: Task, pairs: Sequence[Pair], metrics: Sequence[Metric]) -> dict[Metric, list[bytes]]:
    encoder = Encoder(task.encoder, task.context)
    layer = -1 if task.settings.layer is None else task.settings.layer
    comparisons = {f"{metric} alignment": partial(_align, metric) for metric in metrics}
    found = compare_tokens(
        encoder, pairs, layer, comparisons, task.context, partial(_check_fit, task, encoder, layer)
    )
    return dict(zip(metrics, found.values(), strict=True))


def _align(metric: Metric, candidate: TokenStates, reference: TokenStates) -> bytes:
    ours, theirs = candidate.spans[:, 1] > 0, reference.spans[:, 1] > 0
    cosines = candidate.states[ours] @ reference.states[theirs].T
    if metric is Metric.MOVER:
        similarity, links = move_words(cosines)
        scores = np.full(3, similarity)
    else:
        shares, links = greedy_match(candidate, reference).clip(max=1), nearest_links(cosines)
        scores = np.append(f_score(*shares), shares)
    return Alignment(scores, candidate.spans[ours], reference.spans[theirs], links).pack()


def _check_fit(task: Task, encoder: Encoder, layer: int) -> None:
    network, texts = encoder.network(), task.items.texts
    layers = network.model.layers
    if layer > layers:
        raise InputError(
            tr("{model} has {count} layers. Choose one of them.", model=encoder.name, count=layers)
        )
    long = [at for at, text in enumerate(texts) if len(text) > MOST_TOKENS // 4]
    lengths = np.zeros(len(texts), np.int64)
    for piece in network.cut([texts[at] for at in long]):
        lengths[long[piece.text]] += len(piece.ids)
    task.check_lengths(lengths, MOST_TOKENS)


def _method(task: Task, metrics: Sequence[Metric]) -> list[Text]:
    sentences = {
        Metric.BERTSCORE: tr("BERTScore is F with no idf and no baseline, on {model}.", model=task.encoder),
        Metric.MOVER: tr(
            "Word mover's similarity is the mean cosine under the optimal transport between the "
            "tokens of {model}.",
            model=task.encoder,
        ),
    }
    return [sentences[metric] for metric in metrics]
