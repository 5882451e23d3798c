"""The four settings of the UOT-ERRANT paper: SEEDA's systems against four sets of references."""

from collections.abc import Mapping
from pathlib import Path

from benchmarks.csv_files import read_rows, write_rows
from benchmarks.timing import DATA

FOLDER = DATA / "gec"
SYSTEMS = {"official": "base", "ten": "base", "expert_fluency": "fluency", "crowd_fluency": "fluency"}
SAMPLE = 8
"""Sentences for the plain loop, which would take about fifty times as long on all 391."""


def files(references: str, people: bool = True) -> dict[str, Path]:
    texts = {"items": SYSTEMS[references], "references": f"references_{references}"}
    judged = {"ratings": "human_systems", "rankings": "human_rankings"} if people else {}
    return {name: FOLDER / f"seeda_{stem}.csv" for name, stem in (texts | judged).items()}


def subset(paths: dict[str, Path], ids: set[str], folder: Path) -> dict[str, Path]:
    """The same files, but with only these sentences among the items."""
    rows = [row for row in read_rows(paths["items"]) if row["id"] in ids]
    return {**paths, "items": write_rows(folder / "items.csv", list(rows[0]), map(dict.values, rows))}


def sample(paths: dict[str, Path], folder: Path) -> dict[str, Path]:
    ids = sentence_ids()
    return subset(paths, set(ids[:: len(ids) // SAMPLE][:SAMPLE]), folder)


def sentence_ids() -> list[str]:
    return list(dict.fromkeys(row["id"] for row in read_rows(FOLDER / "seeda_base.csv")))


def as_lists(paths: Mapping[str, Path]) -> tuple[list[str], list[list[str]], list[list[str]]]:
    """Sources, hypotheses by system, and references by column, as gec-metrics takes them."""
    rows, references = (
        read_rows(paths["items"]),
        {row.pop("id"): row for row in read_rows(paths["references"])},
    )
    sources = {row["id"]: row["source"] for row in rows}
    systems = dict.fromkeys(row["system"] for row in rows)
    hypotheses = [[row["hypothesis"] for row in rows if row["system"] == system] for system in systems]
    columns = zip(*(references[each].values() for each in sources), strict=True)
    return list(sources.values()), hypotheses, list(map(list, columns))
