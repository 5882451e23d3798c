"""TrueSkill for two players (Herbrich, Minka and Graepel, 2006), with the constants that SEEDA uses."""

import math
from functools import cache, partial
from statistics import NormalDist

import numpy as np
from numba import njit

from engines.arrays import FloatArray, IntArray, slices
from engines.cores import on_cores

SIGMA, BETA, DRAW_PROBABILITY = 0.5, 0.25, 0.25
_DRAW_MARGIN = NormalDist().inv_cdf((DRAW_PROBABILITY + 1) / 2) * math.sqrt(2) * BETA
_REACH, _NODES_PER_UNIT = 12, 128
_ORDERS_PER_TASK = 52


def trueskill(scores: FloatArray, orders: IntArray) -> FloatArray:
    """Each system's mean skill, for each row of `orders`.

    `scores` is by sentence and system. For each sentence in the order, every two systems that have a
    score play once, and equal scores draw.
    """
    play = partial(_play, np.ascontiguousarray(scores), table=_normal_table())
    shares = [np.ascontiguousarray(orders[some].T) for some in slices(len(orders), _ORDERS_PER_TASK)]
    return np.concatenate(list(on_cores(play, shares)))


@cache
def _normal_table() -> FloatArray:
    """The normal distribution and its density on a grid; a bootstrap needs them millions of times."""
    grid = np.arange(-_REACH * _NODES_PER_UNIT, _REACH * _NODES_PER_UNIT + 1) / _NODES_PER_UNIT
    below = [math.erfc(-x / math.sqrt(2)) / 2 for x in grid]
    return np.stack([below, np.exp(-(grid**2) / 2) / math.sqrt(2 * math.pi)], axis=1)


@njit(cache=True, inline="always", fastmath={"contract"})
def _normal(x: float, table: FloatArray) -> tuple[float, float]:
    """Both by Taylor's series from the nearest node, to about 1e-8."""
    x = min(max(x, -_REACH), _REACH)
    node = np.uint64((x + _REACH) * _NODES_PER_UNIT + 0.5)
    at = node / _NODES_PER_UNIT - _REACH
    step, density = x - at, table[node, 1]
    return (
        table[node, 0] + density * step * (1 - 0.5 * at * step),
        density * (1 - step * (at - 0.5 * (at * at - 1) * step)),
    )


@njit(cache=True, nogil=True, error_model="numpy", fastmath={"contract"})
def _play(scores: FloatArray, orders: IntArray, table: FloatArray) -> FloatArray:
    """The orders advance side by side, since within one each game has to wait for the last."""
    systems, lanes = scores.shape[1], orders.shape[1]
    mean, variance = np.zeros((systems, lanes)), np.full((systems, lanes), SIGMA**2)
    for sentences in orders:
        score = scores[sentences].T.copy()
        for a in range(systems):
            for b in range(a + 1, systems):
                for lane in range(lanes):
                    lead, gap = score[a, lane] - score[b, lane], mean[a, lane] - mean[b, lane]
                    if math.isnan(lead):
                        continue
                    unit = 1 / math.sqrt(2 * BETA**2 + variance[a, lane] + variance[b, lane])
                    # Seen from the winner, or in a draw from the weaker side. Only a draw has a `low` bound.
                    drawn = 1.0 if lead == 0 else 0.0
                    side = math.copysign(1.0, lead - drawn * gap)
                    high = (side * gap + (2 * drawn - 1) * _DRAW_MARGIN) * unit
                    low = (side * gap - _DRAW_MARGIN) * unit
                    below_high, at_high = _normal(high, table)
                    below_low, at_low = _normal(low, table)
                    inverse = 1 / max(below_high - drawn * below_low, 1e-300)
                    v = (at_high - drawn * at_low) * inverse
                    w = v * v + (high * at_high - drawn * low * at_low) * inverse
                    mean[a, lane] += side * v * unit * variance[a, lane]
                    mean[b, lane] -= side * v * unit * variance[b, lane]
                    variance[a, lane] *= 1 - variance[a, lane] * unit * unit * w
                    variance[b, lane] *= 1 - variance[b, lane] * unit * unit * w
    return mean.T
