import contextlib

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.files import decoding, read_corpus
from app.files.source import Source
from engines.errors import InputError
from tests.app.files.saving import delimited, read, rows_of, save

AWKWARD = ["NA", "null", "001", "1e5", "1234567890123456789", "3.0", "=1+1", "", '"', "a\nb", "𠮷", " x "]
cells = st.sampled_from(AWKWARD) | st.text("ab ,;|\"\n'\\é€○あ漢ｱ😀", max_size=12)
tables = st.lists(st.tuples(cells, cells), min_size=1, max_size=8).map(
    lambda rows: [["id", "text", "備考"], *([f"t{at}", *row] for at, row in enumerate(rows))]
)
lines = st.lists(st.text('ab ,"é。あ😀', min_size=1, max_size=12).filter(str.strip), min_size=1, max_size=8)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("表 (copy 2)")


@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "jsonl", "parquet", "xlsx", "xls", "ods"])
@settings(max_examples=40)
@given(rows=tables)
def test_a_table_comes_back_as_it_was_saved(folder, suffix, rows):
    assert rows_of(read(save(folder / f"table.{suffix}", rows))) == rows


@settings(max_examples=150)
@given(tables, st.sampled_from(",;\t|"), st.sampled_from(["\n", "\r\n", "\r"]), st.booleans())
def test_any_separator_line_end_and_quoting(folder, rows, separator, end, quote_all):
    text = delimited(rows, delimiter=separator, quoting=int(quote_all), lineterminator="\n").replace(
        "\n", end
    )
    assert rows_of(read(folder / "table.csv", text)) == rows


@given(lines)
def test_lines_and_paragraphs_come_back(folder, texts):
    document = docx.Document()
    for text in texts:
        document.add_paragraph(text)
    document.save(folder / "texts.docx")
    for corpus in (
        read(folder / "texts.docx"),
        read(folder / "texts.txt", "\n".join(texts), separator="none"),
    ):
        assert corpus.table.to_pydict() == {"text": texts}


@given(rows=tables, size=st.integers(40, 90))
def test_rows_that_straddle_blocks_are_whole(folder, rows, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "BLOCK_BYTES", size)
        corpus = read(save(folder / "table.csv", rows), encoding="utf-8", separator="comma")
    assert rows_of(corpus) == rows
    assert corpus.lines.tolist() == list(range(2, len(rows) + 1))


@settings(max_examples=300)
@given(st.text('a1 ,;\t|"\n\r[]{}:。', max_size=60), st.sampled_from(["csv", "txt", "json", "jsonl", ""]))
def test_any_text_gives_a_table_or_a_message(folder, text, suffix):
    with contextlib.suppress(InputError):
        corpus = read(folder / f"any.{suffix}", text) if suffix else read_corpus(Source(text=text))
        corpus.table.validate(full=True)
        assert len(corpus.lines) == corpus.table.num_rows > 0
        assert len(set(corpus.table.column_names)) == corpus.table.num_columns
