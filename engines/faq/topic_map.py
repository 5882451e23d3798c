"""Places on a plane for the best enquiries of the largest topics."""

import numpy as np
import pyarrow as pa

from engines.arrays import FloatArray, IntArray, places_in_runs
from engines.faq.icdf import tfidf_vectors
from engines.faq.space import Space
from engines.projection import grouped_plane
from engines.statistics import SEED
from engines.text.counts import word_counts

MOST_TOPICS, MOST_PER_TOPIC, _MOST_ONE_OFFS = 80, 150, 40


def map_table(space: Space, embeddings: FloatArray | None, labels: IntArray, merit: IntArray) -> pa.Table:
    """`row`, `x` and `y`. Labels are numbered by size, and each one-off finds a place of its own."""
    order = np.lexsort((merit, labels))
    most = np.select([labels[order] < 0, labels[order] < MOST_TOPICS], [_MOST_ONE_OFFS, MOST_PER_TOPIC], 0)
    shown = order[places_in_runs(labels[order]) < most]
    vectors = _sketch(space, shown) if embeddings is None else embeddings[shown]
    points = grouped_plane(vectors, np.where(labels[shown] < 0, -1 - np.arange(len(shown)), labels[shown]))
    return pa.table({"row": space.documents.rows[shown], "x": points[:, 0], "y": points[:, 1]})


def _sketch(space: Space, shown: IntArray) -> FloatArray:
    """TF-IDF rows under a random projection, which keeps their angles."""
    words = tfidf_vectors(word_counts(space.documents.content)[shown])
    words = words[:, np.unique(words.indices)]
    return words @ np.random.default_rng(SEED).standard_normal((words.shape[1], 256), np.float32)
