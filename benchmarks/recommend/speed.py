"""Speed and memory at the paper's scale, on generated posts: 20,000 users, 200,000 posts, 8,500 tags."""

import tempfile
import zlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.sparse import csr_array

from app.models import ModelStore
from app.runs import Record, inspect
from benchmarks.csv_files import write_rows
from benchmarks.goals import note_goal
from benchmarks.memory import megabytes
from benchmarks.recommend.peers import through_bm25s
from benchmarks.recommend.quality import FILES
from benchmarks.timing import Timed, in_new_process, print_table, run_engine, timed
from engines.arrays import IntArray
from engines.context import Context
from engines.encoding.encoder import Encoder, Passages, Pooling
from engines.recommend.community import listed_tags, merge_tags, read_posts
from engines.recommend.methods import plain_scorer
from engines.recommend.ranking import rank
from engines.recommend.words import WordIndex, tag_words
from engines.rows import Inputs
from engines.text.tokens import Tokeniser
from engines.views import Query

USERS, POSTS, TAGS, WORDS_PER_POST = 20_000, 200_000, 8_500, 25
_TYPED = ("group theory", "oral exams", "teaching fractions", "music", "statistics software", "chess")


def report() -> None:
    with tempfile.TemporaryDirectory() as english, tempfile.TemporaryDirectory() as japanese:
        files = {"en": generate(Path(english), "en"), "ja": generate(Path(japanese), "ja")}
        large = in_new_process(_best_at_scale, files["en"])
        rows = [row for language, each in files.items() for row in _bm25(language, each)]
    print_table(("BM25, top 10 for every user", "Seconds", "CPU seconds", "Times faster than bm25s"), rows)
    typed = f"{_slowest_search(run_engine('recommend', FILES)):.0f} ms"
    print_table(("Work", "Measured"), [*large, ("Slowest typed tag, teaching data", typed)])


def generate(folder: Path, language: str) -> dict[str, Path]:
    """Words at their everyday frequencies. A few users write much, and a tag has one to three words."""
    import wordfreq

    random, joiner = np.random.default_rng(0), " " if language == "en" else ""
    words = np.array([word for word in wordfreq.top_n_list(language, 50_000) if word.isalpha()], object)
    frequencies = np.array([wordfreq.get_frequency_dict(language)[word] for word in words])
    texts = words[random.choice(len(words), (POSTS, WORDS_PER_POST), p=frequencies / frequencies.sum())]
    activity = random.lognormal(size=USERS)
    users = np.concatenate(
        [np.arange(USERS), random.choice(USERS, POSTS - USERS, p=activity / activity.sum())]
    )
    drawn = (joiner.join(words[random.integers(200, 15_000, random.integers(1, 4))]) for _ in range(2 * TAGS))
    tags = list(dict.fromkeys(drawn))[:TAGS]
    tables: dict[str, list[tuple]] = {
        "posts": [("user", "text"), *zip(users, map(joiner.join, texts), strict=True)],
        "tags": [("tag",), *zip(tags, strict=True)],
        "labels": [("user", "tag"), *((user, tags[int(TAGS * random.random() ** 3)]) for user in users)],
    }
    return {
        name: write_rows(folder / f"{name}.csv", header, rows) for name, (header, *rows) in tables.items()
    }


def _bm25(language: str, files: dict[str, Path]) -> list[tuple[str, ...]]:
    unlabelled = {name: files[name] for name in ("posts", "tags")}
    whole = timed(partial(run_engine, "recommend", unlabelled, methods="bm25"), 2)
    inputs = whole.value.request.inputs
    posts = list(zip(inputs["posts"].texts("user"), inputs["posts"].texts("text"), strict=True))
    peer = timed(partial(through_bm25s, posts, inputs["tags"].texts("tag"), language), 2)
    named: dict[str, Timed] = {
        "bm25s": peer,
        "Kotoscope": timed(partial(_through_kotoscope, inputs), 2),
        "Kotoscope, from the files, with evidence, people per tag and pages": whole,
    }
    note_goal(
        f"Recommend: BM25 top 10 ({language}), against bm25s", peer.seconds / named["Kotoscope"].seconds, 2
    )
    return [
        (
            f"{language}: {name}",
            f"{each.seconds:.2f}",
            f"{each.cpu_seconds:.2f}",
            f"{peer.seconds / each.seconds:.2f}",
        )
        for name, each in named.items()
    ]


def _through_kotoscope(inputs: Inputs) -> IntArray:
    context, posts = Context(ModelStore()), read_posts(inputs["posts"])
    words = tag_words(WordIndex(posts, Tokeniser(), context), merge_tags(listed_tags(inputs["tags"])))
    ranking = rank(
        plain_scorer(words, None), csr_array((len(posts.users), words.names.shape[0])), 10, 1, context
    )
    return ranking.tags[ranking.for_users]


def _best_at_scale(files: dict[str, Path]) -> list[tuple[str, str]]:
    """Random vectors stand in for encoded posts. The model is loaded too, and encodes typed tags."""
    encode = Encoder.passages

    def passages(encoder: Encoder, texts: Sequence[str], pooling: Pooling = Pooling.MODEL) -> Passages:
        if len(texts) == 1:
            return encode(encoder, texts, pooling)
        encoder.network()
        vectors = np.random.default_rng(zlib.crc32(texts[0].encode())).standard_normal(
            (len(texts), 384), np.float32
        )
        return Passages(
            vectors, np.arange(len(texts) + 1), np.zeros((len(texts), 2), int), np.ones(len(texts), int)
        )

    with patch.object(Encoder, "passages", passages):
        run = timed(partial(run_engine, "recommend", files))
        typed = _slowest_search(run.value)
    peak = megabytes() / 1000
    note_goal("Recommend: peak memory of `best` on 200,000 encoded posts", peak, 2, "GB")
    note_goal("Recommend: a typed tag, 200,000 posts", typed, 200, "ms")
    return [
        (
            "`best` with labels and evaluation, 200,000 encoded posts",
            f"{run.seconds:.0f} s ({run.cpu_seconds:.0f} of CPU)",
        ),
        (
            "Its peak memory, search included",
            f"{peak:.2f} GB",
        ),
        ("Slowest typed tag, 200,000 posts", f"{typed:.0f} ms"),
    ]


def _slowest_search(record: Record) -> float:
    """In milliseconds, once the page is open."""
    ask = partial(inspect, Context(ModelStore()), record, decisions=())
    ask(Query("search"))
    return 1000 * max(timed(partial(ask, Query("search", fields={"tag": tag}))).seconds for tag in _TYPED)
