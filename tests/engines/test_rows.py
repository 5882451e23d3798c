import numpy as np
import pyarrow as pa

from engines.rows import Rows

TABLE = pa.table({"Body": ["a", "", "\u3000\n"], "Other": ["x", "y", "z"]})
BOTH = dict(zip(TABLE.column_names, TABLE.columns, strict=True))
ROWS = Rows("test.csv", {"text": {"Body": TABLE["Body"]}, "reference": BOTH}, TABLE, np.array([2, 3, 7]))


def test_a_role_without_a_column_reads_as_empty():
    assert (ROWS.texts("level"), ROWS.cells("level")) == (["", "", ""], [(), (), ()])


def test_a_role_with_several_columns_reads_row_by_row():
    assert ROWS.cells("reference")[:2] == [("a", "x"), ("", "y")]


def test_blank_rows_are_listed_by_their_numbers_in_the_file():
    assert str(ROWS.listed(ROWS.blank("text"))) == "3, 7"


def test_rows_without_an_id_go_by_their_numbers_in_the_file():
    assert ROWS.ids().to_pylist() == ["2", "3", "7"]
