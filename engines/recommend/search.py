"""Ranking a finished run's users for a tag that was just typed."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from engines.context import Context
from engines.encoding.encoder import Encoder
from engines.latest import Latest
from engines.recommend import Method
from engines.recommend.community import Tags, read_posts
from engines.recommend.evidence import gather_evidence
from engines.recommend.meaning import PassageIndex, TagMeanings, shrunk_mean
from engines.recommend.methods import plain_scorer
from engines.recommend.ranking import rank
from engines.recommend.scoring import Part, Scorer
from engines.recommend.signals import Signals
from engines.recommend.tables import Suggestions, tabulate
from engines.recommend.words import WordIndex, tag_words, tokeniser_for
from engines.result import Run
from engines.text.language import Language
from engines.text.normal import fold
from engines.text.tokens import Tokeniser

_PEOPLE = 50


class Search:
    """By the run's first method; a zero-shot model is not kept, so `best`'s word signals stand in for it."""

    def __init__(self, run: Run, context: Context) -> None:
        self._context = replace(context, on_progress=lambda stage, done, total: None)
        self._tags, self._posts = run_tags(run), read_posts(run.inputs["posts"])
        self._words = WordIndex(self._posts, run_tokeniser(run, context), context)
        self.method = run.settings.methods[0]
        self._weights = {
            Part(name): each[0] for name, each in run.result.private["weights"].to_pydict().items()
        }
        self.passages: PassageIndex | None = None
        if (model := meaning_model(run)) and context.models.has(model):
            self.passages = PassageIndex(self._posts, Encoder(model, context, run.settings.precision))
            self._centre = shrunk_mean(self.passages.encoder.embed(self._tags.texts))
            self.passages.encoder = Encoder(model, self._context, run.settings.precision)
            self.passages.encoder.token_states(self._tags.names[:1])
        # Like the line above, this only loads and builds what the first typed tag would have to wait for.
        self.rank(self._tags.names[0])

    def rank(self, typed: str) -> Suggestions:
        listed = self._tags.index.get(fold(typed))
        tag = (
            Tags([typed], [""])
            if listed is None
            else Tags([self._tags.names[listed]], [self._tags.descriptions[listed]])
        )
        words, meanings = tag_words(self._words, tag), None
        if self.passages:
            meanings = TagMeanings(
                self.passages, self.passages.encoder.embed(tag.texts), self._centre, words, self._context
            )
        if self.method is Method.BM25 or (self.method is Method.SIMILARITY and meanings):
            scorer = plain_scorer(words, meanings)
        else:
            signals = Signals(words, meanings, self._context)
            learned = self._weights if (Part.MEANING in self._weights) == bool(meanings) else {}
            scorer = Scorer(partial(signals.weighted, weights=signals.weights | learned))
        nothing = csr_array((len(self._posts.users), 1), dtype=np.float32)
        ranking = rank(scorer, nothing, 0, _PEOPLE, self._context)
        evidence = gather_evidence(ranking.users, ranking.tags, words, meanings, scorer)
        return tabulate(self._posts, tag, ranking, evidence, nothing)


_latest = Latest[Search]()


def search_in(run: Run, context: Context) -> Search:
    """Kept for the latest run. Each answer makes a new `Run` of it, so it is known by its id."""
    model = meaning_model(run)
    key = run.result.private["origin"]["id"][0].as_py(), bool(model) and context.models.has(model)
    return _latest.get(key, lambda: Search(run, context))


def run_tags(run: Run) -> Tags:
    tags = run.result.tables["tags"]
    return Tags(tags["tag"].to_pylist(), tags["description"].to_pylist())


def run_tokeniser(run: Run, context: Context) -> Tokeniser:
    language = Language(run.result.private["origin"]["language"][0].as_py())
    return tokeniser_for(run_tags(run), run.settings.unit, context.lexicon, language)


def meaning_model(run: Run) -> str:
    """The encoder behind the run's suggestions, or "" if there was none."""
    return run.result.private["origin"]["encoder"][0].as_py()
