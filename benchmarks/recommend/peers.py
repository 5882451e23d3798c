"""The ten best tags of each user, by bm25s."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.csv_files import read_rows
from engines.arrays import IntArray


def bm25s_from_files(language: str, files: Mapping[str, Path]) -> IntArray:
    posts = ((row["user"], row["text"]) for row in read_rows(files["posts"]))
    return through_bm25s(posts, (row["tag"] for row in read_rows(files["tags"])), language)


def through_bm25s(posts: Iterable[tuple[str, str]], tags: Iterable[str], language: str) -> IntArray:
    """bm25s ranks documents for a query, so each user's tags come from the scores of all queries."""
    import bm25s

    split, by_user = _splitter(language), dict[str, list[str]]()
    for user, text in posts:
        by_user.setdefault(user, []).append(split(text))
    tokenise = partial(bm25s.tokenize, stopwords="en", show_progress=False)
    index = bm25s.BM25(k1=1.2, b=0.75, method="lucene")
    index.index(tokenise([" ".join(each) for each in by_user.values()]), show_progress=False)
    queries = tokenise(list(map(split, tags)), return_ids=False)
    scores = np.zeros((len(queries), len(by_user)), np.float32)
    for row, query in zip(scores, queries, strict=True):
        if query:
            row[:] = index.get_scores(query)
    tops = []
    for start in range(0, len(by_user), 256):
        block = -np.ascontiguousarray(scores[:, start : start + 256].T)
        top = np.argpartition(block, 10, axis=1)[:, :10]
        tops.append(np.take_along_axis(top, np.argsort(np.take_along_axis(block, top, 1)), 1))
    return np.concatenate(tops)


def _splitter(language: str) -> Callable[[str], str]:
    import MeCab

    return MeCab.Tagger("-Owakati").parse if language == "ja" else str
