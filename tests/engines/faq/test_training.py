import numpy as np
from scipy.stats import rankdata

from engines.faq.training import Training


def test_relative_ranks_are_scipys_within_each_cluster():
    votes = np.random.default_rng(0).integers(3, size=(4, 6)).astype(float)
    training = Training(np.arange(24), np.repeat(np.arange(4), 6), votes.ravel(), list("abcd"))
    np.testing.assert_allclose(training.relative_ranks(), (rankdata(votes, axis=1).ravel() - 0.5) / 6)
