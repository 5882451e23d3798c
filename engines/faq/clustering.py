"""Topics without a given number: small communities of the neighbour graph, merged while they are alike."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from engines.arrays import FloatArray, IntArray
from engines.context import Progress
from engines.faq.communities import communities
from engines.faq.neighbours import nearest
from engines.faq.vectors import (
    Vectors,
    cosines_without_self,
    membership,
    paired_dots,
    scaled,
    squared_lengths,
)
from engines.statistics import ratio

NEIGHBOURS = 15
_LINK_WEIGHT = 3.0
_WORD_WEIGHT = 0.5
_VOTE_WEIGHT = 0.2


class Scale(NamedTuple):
    """Cosines below `related` are chance. `resolution` and `alike` are those of the middle breadth."""

    related: float
    resolution: float
    alike: float


EMBEDDING_SCALE = Scale(related=0.35, resolution=8, alike=0.7)
WORD_SCALE = Scale(related=0.07, resolution=5, alike=0.38)


def find_clusters(
    vectors: Vectors,
    breadth: float = 0.5,
    words: sparse.csr_array | None = None,
    progress: Progress = lambda done, total: None,
) -> IntArray:
    """A label for each unit vector. One that is related to no other gets a label of its own.

    With `words`, the same texts' TF-IDF rows, shared words decide between equally close neighbours.
    """
    scale = EMBEDDING_SCALE if isinstance(vectors, np.ndarray) else WORD_SCALE
    graph = _neighbour_graph(*_neighbours(vectors, words, progress), scale.related)
    labels = communities(graph, scale.resolution * 16 ** (0.5 - breadth))
    labels = _merge_alike(vectors, graph, labels, scale.alike * 4 ** (0.5 - breadth))
    for _ in range(2 if graph.nnz else 0):
        labels = _settle(vectors, graph, labels)
    return labels


def _neighbours(
    vectors: Vectors, words: sparse.csr_array | None, progress: Progress
) -> tuple[IntArray, FloatArray]:
    if words is None:
        return nearest(vectors, NEIGHBOURS, progress)
    found, cosines = nearest(vectors, 2 * NEIGHBOURS, progress)
    rows = np.repeat(np.arange(len(found)), found.shape[1])
    shared = paired_dots(words, rows, words, np.maximum(found.ravel(), 0)).reshape(found.shape)
    order = np.argsort(-(cosines + _WORD_WEIGHT * shared), axis=1, kind="stable")[:, :NEIGHBOURS]
    return np.take_along_axis(found, order, 1), np.take_along_axis(cosines, order, 1)


def _neighbour_graph(found: IntArray, cosines: FloatArray, related: float) -> sparse.csr_array:
    """Weights fall with a neighbour's rank, so that tight and loose topics count the same."""
    weights = np.clip(2 * (cosines / related - 1), 0, 1) / (2 + np.arange(NEIGHBOURS))
    rows, ranks = np.nonzero(weights)
    graph = sparse.csr_array((weights[rows, ranks], (rows, found[rows, ranks])), (len(found), len(found)))
    return graph + graph.T


def _merge_alike(vectors: Vectors, graph: sparse.csr_array, labels: IntArray, alike: float) -> IntArray:
    """Join groups that are each other's best match, until no likeness reaches `alike`."""
    count = int(labels.max(initial=-1)) + 1
    groups = membership(labels, count)
    sums, sizes, links = groups @ vectors, groups.sum(axis=1), groups @ graph @ groups.T
    # Many near-copies fill each other's lists of neighbours, and would be islands in the graph.
    near, _ = nearest(scaled(sums, 1 / sizes), 5)
    rows, ranks = np.nonzero(near >= 0)
    near_pairs = sparse.csr_array((np.full(len(rows), 1e-9), (rows, near[rows, ranks])), links.shape)
    links = links + near_pairs + near_pairs.T
    while len(pairs := _mutual_best(sums, sizes, links, alike)):
        target = np.arange(len(sizes))
        target[pairs[:, 1]] = pairs[:, 0]
        kept, target = np.unique(target, return_inverse=True)
        groups = membership(target, len(kept))
        labels, sums, sizes, links = target[labels], groups @ sums, groups @ sizes, groups @ links @ groups.T
    return labels


def _settle(vectors: Vectors, graph: sparse.csr_array, labels: IntArray) -> IntArray:
    """Move each vector to the group whose centre, without it, is nearest, and that has its neighbours."""
    groups = membership(labels, int(labels.max()) + 1)
    links = (graph @ groups.T).tocoo()
    rows, choices = links.coords
    sums, own = groups @ vectors, choices == labels[rows]
    dots = paired_dots(vectors, rows, sums, choices)
    cosines = cosines_without_self(dots, squared_lengths(sums)[choices], own)
    order = np.lexsort((cosines + _VOTE_WEIGHT * links.data / graph.sum(axis=1)[rows], rows))
    best = order[np.diff(rows[order], append=-1) != 0]
    settled = labels.copy()
    settled[rows[best]] = choices[best]
    return settled


def _mutual_best(sums: Vectors, sizes: FloatArray, links: sparse.csr_array, alike: float) -> IntArray:
    """Likeness is the mean cosine between two groups, plus thrice the share of their links that join them."""
    pairs, volumes = sparse.triu(links, 1, format="coo"), links.sum(axis=1)
    first, second = pairs.coords
    cosines = paired_dots(sums, first, sums, second) / (sizes[first] * sizes[second])
    likeness = cosines + _LINK_WEIGHT * ratio(pairs.data, np.sqrt(volumes[first] * volumes[second]) + 1e-3)
    order = np.argsort(-likeness, kind="stable")[: np.count_nonzero(likeness >= alike)]
    ends = np.column_stack([first[order], second[order]])
    is_best = np.zeros(ends.size, bool)
    is_best[np.unique(ends, return_index=True)[1]] = True
    return ends[is_best.reshape(-1, 2).all(axis=1)]


def by_size(labels: IntArray, smallest: int = 1) -> tuple[IntArray, IntArray]:
    """Labels from 0 for the largest cluster, and -1 in those too small; and what each was before."""
    sizes = np.bincount(labels + 1)[1:]
    before = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= smallest)]
    renumbered = np.full(len(sizes) + 1, -1)
    renumbered[before] = np.arange(len(before))
    return renumbered[labels], before
