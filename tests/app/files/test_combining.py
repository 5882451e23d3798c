import pytest

from app.files import read_corpus
from app.files.source import Source, guess_column
from engines.errors import InputError
from tests.app.files.saving import notes_of, read, rows_of


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return str(tmp_path / name)

    return written


def combine(write, files):
    lines = tuple((guess_column(name, "hypothesis"), write(name, text)) for name, text in files.items())
    return read_corpus(Source(lines=lines))


def test_references_stand_side_by_side_and_systems_are_stacked(write):
    files = {
        "src.txt": "s1\ns2\n",
        "ref0.txt": "r1\nr2",
        "ref1.txt": "q1\nq2\n\n",
        "A.txt": "\na2\n",
        "B.txt": "b1\nb2\n",
    }
    assert rows_of(combine(write, files)) == [
        ["id", "system", "source", "reference_1", "reference_2", "hypothesis"],
        ["1", "A", "s1", "r1", "q1", ""],
        ["2", "A", "s2", "r2", "q2", "a2"],
        ["1", "B", "s1", "r1", "q1", "b1"],
        ["2", "B", "s2", "r2", "q2", "b2"],
    ]


def test_unequal_line_files_are_refused_with_both_counts(write):
    with pytest.raises(InputError, match=r"src.txt has 3 lines, but A.txt has 2\."):
        combine(write, {"src.txt": "a\nb\nc\n", "A.txt": "a\nb\n"})


def test_a_join_keeps_every_row_and_lists_ids_without_a_partner(write, tmp_path):
    other = Source(write("b.csv", "ID,text,votes\n9,z,1\n 2 ,y,5\n,w,7\n"))
    corpus = read(tmp_path / "a.csv", "id,text\n1,a\n2,b\n2,c\n,d\n", joins=(other,))
    assert rows_of(corpus) == [
        ["id", "text", "text (2)", "votes"],
        ["1", "a", "", ""],
        ["2", "b", "y", "5"],
        ["2", "c", "y", "5"],
        ["", "d", "", ""],
    ]
    assert '2 rows of a.csv found no partner in b.csv: 1, "".' in notes_of(corpus)
    assert '2 rows of b.csv found no partner in a.csv: 9, "".' in notes_of(corpus)
    assert rows_of(read_corpus(Source.parse(corpus.source))) == rows_of(corpus)


def test_ratings_join_on_id_and_system(write, tmp_path):
    other = Source(write("b.csv", "id,system,rating\n1,B,5\n1,A,3\n"))
    assert read(tmp_path / "a.csv", "id,system\n1,A\n1,B\n", joins=(other,)).table["rating"].to_pylist() == [
        "3",
        "5",
    ]


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ("id,n\n1,a\n1,b\n", "in rows 2 and 3"),
        ("id,n\n001,a\n", "No id in a.csv"),
        ("key,n\n1,a\n", "b.csv has: key, n"),
    ],
)
def test_a_join_that_is_unclear_is_refused(write, tmp_path, other, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path / "a.csv", "id,text\n1,a\n", joins=(Source(write("b.csv", other)),))
