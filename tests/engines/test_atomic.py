import pytest

from engines.atomic import replacing


def test_an_interrupted_write_keeps_the_old_file(tmp_path):
    (file := tmp_path / "model.npz").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(file) as partial:
        partial.write_text("ne")
        raise KeyboardInterrupt
    assert file.read_text() == "old"


def test_a_finished_write_clears_only_its_own_leftovers(tmp_path):
    for name in ("news.dbow.1.77.partial", "news.dbow.15.77.partial"):
        (tmp_path / name).touch()
    with replacing(tmp_path / "news.dbow.1.npz") as partial:
        partial.write_text("new")
    left = {each.name: each.read_text() for each in tmp_path.iterdir()}
    assert left == {"news.dbow.1.npz": "new", "news.dbow.15.77.partial": ""}
