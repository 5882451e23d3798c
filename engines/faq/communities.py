"""Communities of a weighted graph, by the Louvain method."""

import numpy as np
from numba import njit
from scipy import sparse

from engines.arrays import FloatArray, IntArray
from engines.faq.vectors import membership
from engines.statistics import SEED

_ROUNDS = 3
_SWEEPS = 30


def communities(graph: sparse.csr_array, resolution: float) -> IntArray:
    """A community for each node of a symmetric graph, with high modularity at `resolution`.

    Each round starts from the one before, which frees the nodes that an early merge had trapped.
    """
    random = np.random.default_rng(SEED)
    labels = np.arange(graph.shape[0])
    for _ in range(_ROUNDS if graph.nnz else 0):
        labels = _louvain(graph, labels, resolution / graph.sum(), random)
    return labels


def _louvain(graph: sparse.csr_array, start: IntArray, cost: float, random: np.random.Generator) -> IntArray:
    node_of, labels = np.arange(len(start)), start.copy()
    while True:
        arrays = graph.indptr.astype(np.int64), graph.indices.astype(np.int64), graph.data.astype(np.float64)
        _move_nodes(*arrays, labels, random.permutation(len(labels)), cost)
        kept, labels = np.unique(labels, return_inverse=True)
        node_of = labels[node_of]
        if len(kept) == len(labels):
            return node_of
        groups = membership(labels, len(kept))
        graph, labels = (groups @ graph @ groups.T).tocsr(), np.arange(len(kept))


@njit(cache=True, nogil=True)
def _move_nodes(
    bounds: IntArray, targets: IntArray, weights: FloatArray, labels: IntArray, order: IntArray, cost: float
) -> None:
    """Move each node to the neighbouring community that gains most, until none moves."""
    degrees, volumes, links = np.zeros(len(labels)), np.zeros(len(labels)), np.zeros(len(labels))
    for node in range(len(labels)):
        degrees[node] = weights[bounds[node] : bounds[node + 1]].sum()
        volumes[labels[node]] += degrees[node]
    for _ in range(_SWEEPS):
        moved = False
        for node in order:
            edges, own = range(bounds[node], bounds[node + 1]), labels[node]
            for edge in edges:
                if targets[edge] != node:
                    links[labels[targets[edge]]] += weights[edge]
            volumes[own] -= degrees[node]
            best, most = own, links[own] - cost * degrees[node] * volumes[own]
            for edge in edges:
                other = labels[targets[edge]]
                gain = links[other] - cost * degrees[node] * volumes[other]
                if gain > most + 1e-12:
                    best, most = other, gain
            for edge in edges:
                links[labels[targets[edge]]] = 0.0
            volumes[best] += degrees[node]
            labels[node], moved = best, moved or best != own
        if not moved:
            break
