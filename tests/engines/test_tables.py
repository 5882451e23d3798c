import numpy as np
import pyarrow as pa

from engines.tables import coded, interval_columns, interval_figure, interval_names, row_query, series_of
from engines.views import Column, Figure, Query, Series

SYSTEMS = pa.table(interval_columns("f", *np.array([[0.5, 0.7], [0.4, np.nan], [0.6, np.nan]])))


def test_a_selected_row_has_its_interval_with_null_for_a_missing_bound():
    assert row_query("panel", SYSTEMS, 1) == Query("panel", 1, {"f": 0.7, "f_low": None, "f_high": None})


def test_a_figure_is_labelled_and_formatted_as_its_column():
    found = interval_figure(Column("f", "F", "Help", ".1f"), SYSTEMS.to_pylist()[0])
    assert found == Figure("F", 0.5, "Help", low=0.4, high=0.6, format=".1f")


def test_a_series_has_an_interval_only_where_its_table_does():
    assert series_of("F", SYSTEMS, *interval_names("f")) == Series("F", [0.5, 0.7], [0.4, None], [0.6, None])
    assert series_of("F", SYSTEMS.select(["f"]), *interval_names("f")) == Series("F", [0.5, 0.7])


def test_equal_cells_share_a_code_across_chunks():
    values, indices = coded(pa.chunked_array([["b", "a"], ["c", "b"]]))
    assert (values.to_pylist(), indices.tolist()) == (["b", "a", "c"], [0, 1, 2, 0])
