"""Inputs for every engine, in both languages, at the usual size or a multiple of it."""

import random
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks.csv_files import read_rows, write_rows
from benchmarks.timing import DATA

Table = list[dict[str, str]]
Tables = dict[str, Table]
_TEXTS = ("candidate", "reference", "source", "hypothesis", "text", "output")
_KEYS = ("id", "user", "cluster")


def write_inputs(
    engine: str, language: str, times: int, folder: Path, most: int | None = None
) -> dict[str, Path]:
    return write_tables(WORKLOADS[engine, language](), times, folder, most)


def write_tables(tables: Tables, times: int, folder: Path, most: int | None = None) -> dict[str, Path]:
    """The files for a run, by input name. With `most`, the main input has only its first rows."""
    files: dict[str, Path] = {}
    for name, table in tables.items():
        rows = table if name == "tags" else [_copy(row, copy) for copy in range(times) for row in table]
        kept = map(dict.values, rows[: None if files else most])
        files[name] = write_rows(folder / f"{name}.csv", list(table[0]), kept)
    return files


def scored_outputs() -> Tables:
    return {"items": _read("simplify/asset_outputs.csv"), "references": _read("simplify/asset_test.csv")}


def _copy(row: dict[str, str], copy: int) -> dict[str, str]:
    """Each copy has its own ids and its own opening word, so that nothing is reused from another copy."""
    if not copy:
        return row
    changed = {key: f"{value}-{copy}" for key, value in row.items() if key in _KEYS}
    changed |= {
        key: f"{copy} {value}" for key, value in row.items() if key.partition("_")[0] in _TEXTS and value
    }
    return row | changed


def _read(name: str, keep: Iterable[str] = ()) -> Table:
    return [{key: row[key] for key in keep or row} for row in read_rows(DATA / name)]


def _japanese_sentences(count: int) -> list[str]:
    return list(dict.fromkeys(row["candidate"] for row in _read("summary/jsts_ja_train.csv")))[:count]


def _japanese_corrections() -> Tables:
    """Captions with particles swapped at random, and four systems that undo some of the swaps."""
    chance, rows = random.Random(0), []
    for number, right in enumerate(_japanese_sentences(400)):
        swaps = {at: chance.choice("がをにでの") for at, each in enumerate(right) if each in "がをにで"}
        source = "".join(swaps.get(at, each) for at, each in enumerate(right))
        for system in range(4):
            kept = (
                each if chance.random() < 0.2 * (system + 1) else source[at] for at, each in enumerate(right)
            )
            texts = {"source": source, "hypothesis": "".join(kept), "reference": right}
            rows.append({"id": str(number), "system": f"s{system}", **texts})
    return {"items": rows}


def _japanese_posts() -> Tables:
    posts = [{"user": f"u{at % 150}", "text": text} for at, text in enumerate(_japanese_sentences(1500))]
    return {"posts": posts}


WORKLOADS: dict[tuple[str, str], Callable[[], Tables]] = {
    ("summary", "en"): lambda: {"items": _read("summary/realsumm_en.csv")},
    ("summary", "ja"): lambda: {"items": _read("summary/jsts_ja_valid.csv")},
    ("gec", "en"): lambda: {
        "items": _read("gec/seeda_base.csv"),
        "references": _read("gec/seeda_references_official.csv"),
    },
    ("gec", "ja"): _japanese_corrections,
    ("faq", "en"): lambda: {"documents": _read("faq/banking77_test.csv", ["text"])},
    ("faq", "ja"): lambda: {"documents": [{"text": text} for text in _japanese_sentences(1500)]},
    ("recommend", "en"): lambda: {
        name: _read(f"recommend/teaching_{name}.csv") for name in ("posts", "tags", "labels")
    },
    ("recommend", "ja"): _japanese_posts,
    ("simplify", "en"): lambda: {"items": _read("simplify/asset_test.csv")},
    ("simplify", "ja"): lambda: {"items": _read("simplify/matcha_valid.csv", ["source", "reference"])},
}
