"""The methods that a run asks for, ready to be fitted on all labels or on a fold of them."""

from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from engines.arrays import FloatArray, IntArray
from engines.berts import ENGLISH_BERT, MULTILINGUAL_BERT
from engines.context import Context
from engines.encoding import default_encoder
from engines.encoding.encoder import Encoder, Pooling
from engines.errors import InputError, MissingModelError
from engines.recommend import EMBEDDING_NAMES, LOSS_NAMES, METHOD_NAMES, Embedding, Loss, Method, Settings
from engines.recommend.community import Posts, Tags
from engines.recommend.labels import Training
from engines.recommend.learning import Learned, text_parts
from engines.recommend.meaning import PassageIndex, TagMeanings, shrunk_mean
from engines.recommend.scoring import Part, Parts, Scorer, fuse
from engines.recommend.signals import Signals
from engines.recommend.words import TagWords, WordIndex, tag_words, tokeniser_for
from engines.text.language import Language, detect_language
from resources.translation import Text, tr

if TYPE_CHECKING:
    from engines.recommend.zero_shot import Embedded, ZeroShot

TRAINED = (Method.ZSL, Method.FUSION)
_MOST_ZERO_SHOT_PAIRS = 2_000_000_000


@dataclass(frozen=True)
class Variant:
    """One row of the evaluation. `name` is the method's own, unless the run has several forms of it."""

    name: str
    label: Text
    method: Method
    embedding: Embedding = Embedding.FASTTEXT
    loss: Loss = Loss.CROSS_ENTROPY


class Methods:
    def __init__(self, posts: Posts, tags: Tags, settings: Settings, context: Context) -> None:
        self._posts, self._tags, self._settings, self._context = posts, tags, settings, context
        self.language = detect_language(posts.texts)
        english = self.language is Language.ENGLISH is detect_language(tags.texts)
        self.encoder = settings.encoder or default_encoder(Language.ENGLISH if english else Language.OTHER)
        self.bert = settings.bert or (ENGLISH_BERT if english else MULTILINGUAL_BERT)
        self.missing: list[MissingModelError] = []
        self.variants = self._available(_variants(settings))
        self._refuse_endless_work()
        tokeniser = tokeniser_for(tags, settings.unit, context.lexicon, self.language)
        self.words = tag_words(WordIndex(posts, tokeniser, context), tags)
        embeddings = dict.fromkeys(each.embedding for each in self.variants if each.method in TRAINED)
        self._embedded = {embedding: self._embed(embedding) for embedding in embeddings}
        self.meanings = self._meanings() if self.asks(Method.BEST, Method.SIMILARITY) else None
        self.signals = Signals(self.words, self.meanings, context)

    @property
    def leading_meanings(self) -> TagMeanings | None:
        """The meanings, if the method that makes the suggestions uses them."""
        return self.meanings if self.variants[0].method in (Method.BEST, Method.SIMILARITY) else None

    def asks(self, *methods: Method) -> bool:
        return any(variant.method in methods for variant in self.variants)

    def fit(self, training: Training, learners: IntArray, variants: list[Variant]) -> list[Scorer]:
        @cache
        def zero_shot(embedding: Embedding, loss: Loss) -> "ZeroShot":
            from engines.recommend.zero_shot import ZeroShot

            return ZeroShot(self._posts, self._embedded[embedding], training, loss)

        def scorer(variant: Variant) -> Scorer:
            if variant.method in TRAINED:
                return self._trained(variant.method, zero_shot(variant.embedding, variant.loss))
            if variant.method is not Method.BEST:
                return plain_scorer(
                    self.words, self.meanings if variant.method is Method.SIMILARITY else None
                )
            if not training.known.nnz:
                return Scorer(partial(text_parts, self.signals), weights=self.signals.weights)
            learned = Learned(self.signals, training, learners)
            return Scorer(learned.parts, weights=learned.weights)

        return list(map(scorer, variants))

    def _trained(self, method: Method, model: "ZeroShot") -> Scorer:
        alone = Scorer(lambda users: {Part.ZERO_SHOT: model.scores(users)}, model.post_scores)
        if method is Method.ZSL:
            return alone
        weight, standardise = self._settings.weight, self._settings.standardise

        def drivers(posts: IntArray, tags: IntArray) -> FloatArray:
            matches = self.words.match(posts, tags)[0].clip(max=1)
            return weight * matches + (1 - weight) * (1 + np.tanh(model.post_scores(posts, tags) / 2)) / 2

        def parts(users: IntArray) -> Parts:
            return fuse(self.words.bm25(users), model.scores(users), weight, standardise)

        return Scorer(parts, drivers, mixed_in=alone.parts)

    def _available(self, variants: list[Variant]) -> list[Variant]:
        """Go without a model that is absent, unless the suggestions themselves or a named model need it."""
        kept = []
        for variant in variants:
            model = {Method.BEST: self.encoder, Method.SIMILARITY: self.encoder}.get(variant.method)
            model = self.bert if variant.embedding is Embedding.BERT else model
            if model is None or self._context.models.has(model):
                kept.append(variant)
                continue
            chosen = model in (self._settings.encoder, self._settings.bert)
            if chosen or (variant is variants[0] and variant.method is not Method.BEST):
                raise MissingModelError(model)
            if all(error.name != model for error in self.missing):
                self.missing.append(MissingModelError(model))
            if variant.method is Method.BEST:
                kept.append(variant)
        return kept

    def _refuse_endless_work(self) -> None:
        if self.asks(*TRAINED) and len(self._posts) * len(self._tags) > _MOST_ZERO_SHOT_PAIRS:
            raise InputError(
                tr(
                    "The zero-shot model scores every post against every tag, and takes at most {most:,} "
                    "such pairs. Use fewer posts or tags, or another method.",
                    most=_MOST_ZERO_SHOT_PAIRS,
                )
            )

    def _meanings(self) -> TagMeanings | None:
        if not self._context.models.has(self.encoder):
            return None
        index = PassageIndex(self._posts, Encoder(self.encoder, self._context, self._settings.precision))
        vectors = index.encoder.embed(self._tags.texts)
        return TagMeanings(index, vectors, shrunk_mean(vectors), self.words, self._context)

    def _embed(self, embedding: Embedding) -> "Embedded":
        from engines.recommend.zero_shot import reduce_vectors

        texts = [*self._posts.texts, *self._tags.texts]
        if embedding is Embedding.BERT:
            vectors = Encoder(self.bert, self._context).vectors(texts, Pooling.FIRST)
        else:
            from engines.recommend.word_vectors import fasttext_vectors

            vectors = fasttext_vectors(
                texts, self.words.index.tokeniser, self._settings.fasttext, self._context
            )
        return reduce_vectors(vectors[: len(self._posts)], vectors[len(self._posts) :])


def plain_scorer(words: TagWords, meanings: TagMeanings | None) -> Scorer:
    """`similarity` given `meanings`, and otherwise `bm25`."""
    if meanings:
        return Scorer(lambda users: {Part.MEANING: meanings.highest_cosine(users)}, meanings.cosine)
    return Scorer(lambda users: {Part.WORDS: words.bm25(users)})


def _variants(settings: Settings) -> list[Variant]:
    forms = list(product(settings.embeddings, settings.losses))
    variants = []
    for method in settings.methods:
        if method not in TRAINED:
            variants.append(Variant(method.value, METHOD_NAMES[method], method))
            continue
        for embedding, loss in forms:
            name = f"{method}_{embedding}_{loss}" if len(forms) > 1 else method.value
            details = (EMBEDDING_NAMES[embedding], LOSS_NAMES[loss])
            label = tr("{method} ({details})", method=METHOD_NAMES[method], details=details)
            variants.append(Variant(name, label, method, embedding, loss))
    return variants
