import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from engines.sparse_rows import document_frequencies, entry_rows, unit_rows

counts = arrays(np.float64, array_shapes(min_dims=2, max_dims=2, max_side=6), elements=st.integers(0, 3))


@given(counts)
def test_unit_rows_are_scikit_learns(dense):
    np.testing.assert_allclose(unit_rows(csr_array(dense)).toarray(), normalize(dense))


@given(counts)
def test_entries_are_placed_and_counted_as_in_a_dense_matrix(dense):
    assert entry_rows(csr_array(dense)).tolist() == np.nonzero(dense)[0].tolist()
    assert document_frequencies(csr_array(dense)).tolist() == np.count_nonzero(dense, axis=0).tolist()
