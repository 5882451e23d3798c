"""The public data, as the engine's own types."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmarks.csv_files import read_rows, write_rows
from benchmarks.timing import DATA
from engines.simplify.pairs import Pairs
from engines.text.language import Language

FOLDER = DATA / "simplify"
TESTS = {"matcha": FOLDER / "matcha_valid.csv", "asset": FOLDER / "asset_test.csv"}
TRAINING = {name: FOLDER / f"{name}_train.csv" for name in TESTS}


def pairs_of(name: str) -> Pairs:
    rows = read_rows(TRAINING[name])
    sources, targets, levels = ([row.get(key, "") for row in rows] for key in ("source", "target", "level"))
    return Pairs(sources, targets, levels, Language.JAPANESE if name == "matcha" else Language.ENGLISH)


@contextmanager
def as_file(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield write_rows(Path(folder) / "rows.csv", header, rows)
