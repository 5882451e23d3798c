"""The private tables from which an example is shown, and an M2 file written, with no model."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from engines.arrays import FloatArray
from engines.gec.comparisons import Correction
from engines.gec.edits import Edit, Region, make_edit
from engines.gec.measure import Measured
from engines.gec.words import Sentence
from engines.tables import Tables, record_of
from engines.text.language import Language

_COUNTS = ("right", "made", "found", "needed")


@dataclass(frozen=True)
class Edited:
    correction: Correction
    edits: list[Edit]
    capacities: FloatArray | None


@dataclass(frozen=True)
class Match:
    """A hypothesis against one reference. The arrays are None where UOT-ERRANT did not run."""

    reference: Edited
    counts: FloatArray | None
    moved: FloatArray | None
    costs: FloatArray | None


@dataclass(frozen=True)
class Example:
    hypothesis: Edited
    matches: dict[int, Match]
    """By reference number, from 1."""
    best: int


def store(measured: Measured) -> dict[str, pa.Table]:
    comparisons, edits, moved = measured.comparisons, measured.edits, measured.transport
    sources, targets = zip(*comparisons.corrections, strict=True)
    regions = np.array([edit[:4] for edit in edits.all], np.int32).reshape(-1, 4)
    columns: dict[str, dict[str, Any]] = {
        "stored_rows": {
            "sentence": measured.items.sentence,
            "system": measured.items.system,
            "hypothesis": comparisons.hypothesis,
            "best": measured.shown + 1,
            **{str(number): pairs for number, pairs in enumerate(comparisons.pair.T, 1)},
        },
        "stored_corrections": {
            "language": [each.language.value for each in sources],
            "source": [each.text for each in sources],
            "source_words": [" ".join(each.words) for each in sources],
            "target": [each.text for each in targets],
            "target_words": [" ".join(each.words) for each in targets],
            "first_edit": edits.offsets[:-1],
            "edits": edits.counts,
        },
        "stored_edits": {
            **dict(zip(Region._fields, regions.T, strict=True)),
            "type": pa.array([edit.type for edit in edits.all], pa.string()),
        },
        "stored_pairs": {"reference": comparisons.pairs[:, 1], "first_cell": measured.cells.offsets[:-1]},
    }
    if moved:
        columns["stored_edits"]["capacity"] = moved.capacities
        columns["stored_pairs"] |= dict(zip(_COUNTS, moved.counts.T, strict=True))
        columns["stored_cells"] = {
            "moved": moved.moved.astype(np.float32),
            "cost": moved.costs.astype(np.float32),
        }
    return {name: pa.table(own) for name, own in columns.items()}


def load_example(tables: Tables, row: int) -> Example:
    own = record_of(tables["stored_rows"], row)
    hypothesis = load_edited(tables, own["hypothesis"])
    pairs = {int(name): pair for name, pair in own.items() if name.isdigit() and pair >= 0}
    return Example(
        hypothesis, {number: _match(tables, hypothesis, pair) for number, pair in pairs.items()}, own["best"]
    )


def load_edited(tables: Tables, number: int) -> Edited:
    own = record_of(tables["stored_corrections"], number)
    correction = Correction(
        *(
            Sentence(own[side], Language(own["language"]), own[f"{side}_words"].split())
            for side in Correction._fields
        )
    )
    listed = tables["stored_edits"].slice(own["first_edit"], own["edits"])
    edits = [
        make_edit(correction, Region(*map(each.get, Region._fields)), each["type"])
        for each in listed.to_pylist()
    ]
    return Edited(correction, edits, listed["capacity"].to_numpy() if "stored_cells" in tables else None)


def _match(tables: Tables, hypothesis: Edited, pair: int) -> Match:
    own = record_of(tables["stored_pairs"], pair)
    reference = load_edited(tables, own["reference"])
    if "stored_cells" not in tables:
        return Match(reference, None, None, None)
    height, width = len(hypothesis.edits), len(reference.edits)
    cells = tables["stored_cells"].slice(own["first_cell"], height * width)
    moved, costs = (cells[name].to_numpy().astype(float).reshape(height, width) for name in ("moved", "cost"))
    return Match(reference, np.array([own[name] for name in _COUNTS]), moved, costs)
