import numpy as np
import pytest
from scipy import stats

from engines.statistics import (
    folds_of,
    known_mean,
    mean_interval,
    means_by,
    percentile_interval,
    resample_counts,
    standardise,
)


def test_the_interval_of_a_mean_is_scipys_within_resampling_error():
    values = np.random.default_rng(0).exponential(size=300)
    expected = stats.bootstrap((values,), np.mean, method="percentile", rng=0).confidence_interval
    assert mean_interval(values) == pytest.approx((values.mean(), *expected), abs=0.015)


def test_pooling_many_rows_keeps_the_width_of_the_interval():
    values = np.sort(np.random.default_rng(0).normal(size=200_000))
    _, low, high = mean_interval(values)
    assert high - low == pytest.approx(2 * 1.96 * stats.sem(values), rel=0.1)


def test_copies_within_a_cluster_do_not_narrow_the_interval():
    values = np.random.default_rng(0).normal(size=50)
    copied = mean_interval(np.repeat(values, 9), clusters=np.repeat(np.arange(50), 9))
    np.testing.assert_allclose(copied, mean_interval(values))


def test_every_resample_draws_as_many_as_there_are():
    counts = np.concatenate(list(resample_counts(7000)))
    assert counts.shape == (1000, 7000)
    assert set(counts.sum(axis=1)) == {7000}


def test_percentiles_leave_out_undefined_resamples():
    resampled = np.random.default_rng(0).normal(size=(200, 3))
    resampled[::3, 0] = resampled[:, 2] = np.nan
    found = np.array(percentile_interval(resampled))
    np.testing.assert_allclose(found[:, :2], np.nanpercentile(resampled[:, :2], (2.5, 97.5), axis=0))
    assert np.isnan(found[:, 2]).all()
    np.testing.assert_allclose(percentile_interval(resampled[:, 0]), found[:, 0])


def test_means_by_label_leave_out_missing_values():
    found = means_by(np.array([0, 0, 0, 2]), np.array([1, np.nan, 2, 5]))
    np.testing.assert_equal(found, [1.5, np.nan, 5])


def test_folds_are_even_and_ignore_the_order_of_the_names():
    names = [f"doc-{at}" for at in range(23)]
    assert sorted(np.bincount(folds_of(names))) == [4, 4, 5, 5, 5]
    assert folds_of(names[::-1]).tolist() == folds_of(names)[::-1].tolist()


def test_a_mean_of_no_known_value_is_missing():
    values = np.array([[1, np.nan], [4, np.nan]])
    np.testing.assert_equal([known_mean(values), known_mean(values, axis=1)], [[2.5, np.nan], [1, 4]])


def test_standard_scores_are_scipys_and_zero_for_a_constant():
    values = np.column_stack([np.random.default_rng(0).normal(size=7), np.full(7, 0.1)])
    expected = np.column_stack([stats.zscore(values[:, 0]), np.zeros(7)])
    np.testing.assert_allclose(standardise(values), expected)
    np.testing.assert_allclose(standardise(values.T, axis=1), expected.T)
