import io
import zipfile

import pytest

from app.runs import export
from benchmarks.csv_files import read_rows
from engines.errors import InputError
from engines.gec.m2 import parse_m2
from tests.support import context, run, shared

TAIL = "|||REQUIRED|||-NONE-|||"
BLOCKS = f"""S He go to school .
A 1 2|||R:VERB|||goes||went{TAIL}0
A 3 3|||M:DET|||the{TAIL}1
A 1 2|||R:VERB|||went{TAIL}1

S It is fine .

S We discussed about it .
A -1 -1|||noop|||-NONE-{TAIL}0
A 2 3|||U:PREP|||-NONE-{TAIL}1
"""
BUILTIN = {"metrics": "errant", "edits": "builtin", "units": "whitespace"}


def test_annotators_noop_and_blocks_without_edits_are_read():
    assert parse_m2(BLOCKS.splitlines(), "a.m2") == {
        "id": ["0", "1", "2"],
        "source": ["He go to school .", "It is fine .", "We discussed about it ."],
        "reference_1": ["He goes to school .", "It is fine .", "We discussed about it ."],
        "reference_2": ["He went to the school .", "It is fine .", "We discussed it ."],
    }


def test_conll14_gives_the_official_references():
    with shared("gec/conll14_official.m2").open(encoding="utf-8") as lines:
        columns = parse_m2(lines, "conll14.m2")
    assert len(columns["id"]) == 1312
    for row in read_rows(shared("gec/seeda_references_official.csv")):
        assert {name: columns[name][int(row["id"])] for name in row} == row


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("B 1 2", "neither"),
        ("A 1 2|||R:VERB|||goes", "cannot be read"),
        (f"A 4 9|||R:VERB|||goes{TAIL}0", "not within"),
        (f"A 1 3|||R:VERB|||goes{TAIL}0", "overlaps"),
    ],
)
def test_a_bad_line_is_named(line, cause):
    with pytest.raises(InputError, match=f"a.m2, line 3: .*{cause}"):
        parse_m2([*BLOCKS.splitlines()[:2], line], "a.m2")


def test_an_m2_file_serves_as_the_references(tmp_path):
    (tmp_path / "gold.m2").write_text(BLOCKS)
    items = {"id": [2, 0], "source": ["We discussed about it .", "He go to school ."]}
    items["hypothesis"] = ["We discussed it .", "He went to school ."]
    record = run("gec", items, settings=BUILTIN, references=tmp_path / "gold.m2")
    assert record.result.tables["scores"]["errant"].to_pylist() == pytest.approx([1, 1.25 * 0.5 / 0.75])


def test_written_files_read_back_as_the_same_sentences():
    items = {
        "system": ["a/1", "b", "a/1", "b"],
        "source": ["He go home .", "He go home .", "Fine .", "Fine ."],
        "hypothesis": ["He goes home .", "go home !", "Fine .", "It is fine ."],
        "reference_1": ["He went home ."] * 2 + ["Fine ."] * 2,
        "reference_2": ["He goes to his home ."] * 2 + ["Good ."] * 2,
    }
    record = run("gec", items, settings=BUILTIN)
    files = {
        each.name: export(context(offline=True), record, each.name, ()) for each in record.result.exports
    }
    references, systems = (parse_m2(files[name].decode().splitlines(), name) for name in list(files)[:2])
    assert references["source"] == items["source"][::2]
    assert [references[f"reference_{n}"] for n in (1, 2)] == [items[f"reference_{n}"][::2] for n in (1, 2)]
    assert [systems[f"reference_{n}"] for n in (1, 2)] == [items["hypothesis"][n::2] for n in (0, 1)]
    archive = zipfile.ZipFile(io.BytesIO(files["systems_m2.zip"]))
    assert archive.namelist() == ["0_a_1.m2", "1_b.m2"]
    assert (
        parse_m2(archive.read("1_b.m2").decode().splitlines(), "b")["reference_1"]
        == items["hypothesis"][1::2]
    )
