from itertools import groupby

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from engines.arrays import crossed, numbered, owners_of, places_in_runs, slices, span_sums

small = st.lists(st.integers(0, 3))


@given(small)
def test_each_position_has_its_run_as_owner(lengths):
    expected = [run for run, length in enumerate(lengths) for _ in range(length)]
    assert owners_of(np.array(lengths, np.int64)).tolist() == expected


@given(st.lists(st.integers(-1, 1)))
def test_places_start_again_in_each_run(labels):
    expected = [place for _, run in groupby(labels) for place, _ in enumerate(run)]
    assert places_in_runs(np.array(labels, np.int64)).tolist() == expected


@given(small)
def test_span_sums_are_those_of_slices(values):
    first, last = np.triu_indices(len(values) + 1)
    expected = [sum(values[start:end]) for start, end in zip(first, last, strict=True)]
    assert span_sums(np.array(values), first, last).tolist() == expected


def test_keys_are_numbered_as_they_first_appear():
    distinct, indices = numbered(iter("banana"))
    assert (distinct, indices.tolist()) == (["b", "a", "n"], [0, 1, 2, 1, 2, 1])


def test_combinations_of_narrow_integers_are_numbered_in_order():
    first, second = np.array([[1, 0, 1, 0], [0, 7, 0, 2]], np.int32)
    assert crossed(first, second).tolist() == [2, 1, 2, 0]


def test_the_last_slice_stops_at_the_end():
    assert [(each.start, each.stop) for each in slices(5, 2)] == [(0, 2), (2, 4), (4, 5)]
