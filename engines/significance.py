"""Whether a difference is more than chance. Every p-value is two-sided."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engines.arrays import FloatArray
from engines.statistics import RESAMPLES, SEED, ratio

SIGNIFICANCE = 0.05
_ROUNDING = 1e-12


class PairedDifferences(NamedTuple):
    """Entry `[a, b]` is for column `a` less column `b`. The 95% interval is `mean ± margin`."""

    pairs: FloatArray
    mean: FloatArray
    margin: FloatArray
    p: FloatArray


def paired_t_tests(values: FloatArray) -> PairedDifferences:
    """Student's paired test of every two columns, over the rows where neither is NaN."""
    from scipy.special import stdtr, stdtrit

    known = ~np.isnan(values) * 1.0
    filled = np.nan_to_num(values)
    pairs, sums, squares = known.T @ known, filled.T @ known, (filled**2).T @ known
    mean = ratio(sums - sums.T, pairs, np.nan)
    scatter = squares + squares.T - 2 * filled.T @ filled - pairs * mean**2
    error = np.sqrt(ratio(np.maximum(scatter, 0), pairs * (pairs - 1), np.nan))
    t = np.where(np.abs(mean) < _ROUNDING, 0.0, ratio(np.abs(mean), error, np.inf))
    freedom = np.where(pairs > 1, pairs - 1, np.nan)
    return PairedDifferences(pairs, mean, error * stdtrit(freedom, 0.975), 2 * stdtr(freedom, -t))


def williams_test(first: FloatArray, second: FloatArray, between: FloatArray, n: FloatArray) -> FloatArray:
    """Whether two variables that correlate `between` differ in their correlations with a third.

    This is Williams's t with n - 3 degrees of freedom, as in Steiger (1980).
    """
    from scipy.special import stdtr

    freedom = np.where(n > 3, n - 3, np.nan)
    determinant = np.maximum(1 - first**2 - second**2 - between**2 + 2 * first * second * between, 0)
    variance = 2 * determinant * (n - 1) / freedom + ((first + second) / 2) ** 2 * (1 - between) ** 3
    t = np.abs(first - second) * np.sqrt(ratio((n - 1) * (1 + between), variance, np.inf).clip(max=1e300))
    return 2 * stdtr(freedom, -np.where(np.abs(first - second) < _ROUNDING, 0.0, t))


def permutation_test(
    first: FloatArray, second: FloatArray, score: Callable[[FloatArray], FloatArray]
) -> FloatArray:
    """How often swapping units at random between two sides leaves their scores as far apart as they are.

    The sides hold each unit's statistics along the first axis, and `score` is a function of their sums.
    """
    first, second = np.broadcast_arrays(first, second)
    swaps = np.random.default_rng(SEED).integers(2, size=(RESAMPLES, len(first))).astype(np.float64)
    moved, first_sum, second_sum = np.tensordot(swaps, second - first, axes=1), first.sum(0), second.sum(0)
    observed = np.abs(score(first_sum) - score(second_sum))
    as_far = ~(np.abs(score(first_sum + moved) - score(second_sum - moved)) < observed - _ROUNDING)
    return np.where(np.isnan(observed), np.nan, (as_far.sum(axis=0) + 1) / (RESAMPLES + 1))


def holm(p: FloatArray) -> FloatArray:
    """Adjust p-values so that the chance of any false finding among them stays within the level."""
    count = int((~np.isnan(p)).sum())
    order = np.argsort(p)[:count]
    adjusted = np.full(len(p), np.nan)
    adjusted[order] = np.minimum(1, np.maximum.accumulate(p[order] * np.arange(count, 0, -1)))
    return adjusted
