"""The metrics that need nothing but the words: TF-IDF cosine, BLEU, chrF and length."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engines.arrays import FloatArray
from engines.sparse_rows import document_frequencies
from engines.statistics import f_score, ratio
from engines.summary.choices import Metric
from engines.summary.counting import WORD_UNITS
from engines.summary.measuring import Measured, Task
from engines.summary.rouge.overlap import Matcher, Sequences
from engines.text.counts import word_counts
from engines.text.language import has_japanese
from engines.text.splitting import Cut, split
from engines.text.tokens import Punctuation, Tokeniser
from engines.text.units import Unit
from resources.translation import tr

_CHRF_ORDER, _CHRF_BETA = 6, 2
_MOST_CHARACTERS = 200_000
_PAIRS_PER_BLOCK = 5000


def measure(task: Task) -> Measured:
    metrics = {Metric.TFIDF: _tfidf, Metric.BLEU: _bleu, Metric.CHRF: _chrf, Metric.LENGTH: _length}
    return sum((score(task) for metric, score in metrics.items() if metric in task.metrics), Measured())


def _length(task: Task) -> Measured:
    """In words as written, unless the run counts no words at all."""
    units = task.settings.units
    unit = Unit.SURFACE if set(units) & set(WORD_UNITS) else units[0]
    lengths = np.diff(task.counter.ids(unit).offsets)[task.items.cells[0, task.items.scored]]
    return Measured({"length": task.items.spread(lengths)})


def _tfidf(task: Task) -> Measured:
    """Counts times ln((1 + texts) / (1 + texts with the word)) + 1. An edit keeps the run's own weights."""
    counted, pairs = task.counter.ids(Unit.LEMMA), task.items.pairs
    vectors = word_counts(counted).astype(float)
    words = pa.array(counted.vocabulary, pa.large_string())
    if "idf" in task.stored:
        stored = task.stored["idf"]
        weights = stored["idf"].take(pc.index_in(words, stored["word"])).fill_null(pc.max(stored["idf"]))
        idf = np.asarray(weights, np.float64)
    else:
        idf = np.log((1 + len(counted)) / (1 + document_frequencies(vectors))) + 1
    vectors.data *= idf[vectors.indices]
    norms = np.sqrt((vectors * vectors).sum(axis=1))
    products = (vectors[pairs.candidates] * vectors[pairs.references]).sum(axis=1)
    cosines = ratio(products, norms[pairs.candidates] * norms[pairs.references]).round(14)
    method = tr(
        "TF-IDF weighs dictionary forms by their smoothed inverse frequency among the distinct texts."
    )
    return Measured(
        {"tfidf": task.combine(cosines)}, {}, [method], private={"idf": pa.table({"word": words, "idf": idf})}
    )


def _bleu(task: Task) -> Measured:
    import sacrebleu

    pairs, texts = task.items.pairs, list(task.items.texts)
    japanese = [at for at, text in enumerate(texts) if has_japanese(text)]
    tokeniser = Tokeniser(
        Unit.SURFACE, task.context.lexicon, Punctuation.KEEP, False, task.settings.dictionary
    )
    counted = tokeniser.ids([texts[at] for at in japanese])
    for index, at in enumerate(japanese):
        texts[at] = " ".join(counted.forms(index))
    bleu, scores = sacrebleu.BLEU(effective_order=True), np.zeros(len(pairs))
    for block in task.context.blocks("BLEU", len(pairs), 500):
        for item in range(block.start, block.stop):
            own = slice(*pairs.offsets[item : item + 2])
            candidate, references = (
                texts[pairs.candidates[own.start]],
                [texts[at] for at in pairs.references[own]],
            )
            together = [[each] for each in references] if task.best else [references]
            scores[item] = max(bleu.sentence_score(candidate, each).score for each in together)
    method = tr("BLEU is sacreBLEU's sentence score with 13a tokens, after MeCab for Japanese.")
    signature = {"bleu": f"sacrebleu{sacrebleu.__version__}-13a-exp-eff"}
    return Measured({"bleu": task.items.spread(scores.round(10))}, signature, [method])


def _chrf(task: Task) -> Measured:
    characters, pairs = split(task.items.texts, Cut.CHARACTERS), task.items.pairs
    starts, ends = characters.offsets[:-1], characters.offsets[1:]
    task.check_lengths(ends - starts, _MOST_CHARACTERS)
    texts = Sequences(characters.ids, starts, ends, np.zeros(0, np.uint8), len(characters.words))
    scores = [
        chrf(Matcher(texts, pairs.references[block], pairs.candidates[block]))
        for block in task.context.blocks("chrF", len(pairs.candidates), _PAIRS_PER_BLOCK)
    ]
    best = pairs.combine(np.concatenate(scores), best=True)
    method = tr("chrF counts runs of up to 6 characters with β = 2, against the best reference.")
    return Measured({"chrf": task.items.spread(best)}, {"chrf": "nc6-nw0-beta2"}, [method])


def chrf(matcher: Matcher) -> FloatArray:
    """F of the precision and recall, each averaged over the orders that both texts are long enough for."""
    hits, reference, candidate = np.stack([matcher.ngrams(n + 1)[:3] for n in range(_CHRF_ORDER)], axis=1)
    orders = ((reference > 0) & (candidate > 0)).sum(axis=0)
    precision, recall = (ratio(ratio(hits, total).sum(axis=0), orders) for total in (candidate, reference))
    return f_score(precision, recall, _CHRF_BETA)
