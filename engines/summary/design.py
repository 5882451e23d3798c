"""How rows belong together: by document, system and dialog."""

from dataclasses import dataclass

import numpy as np

from engines.arrays import IntArray, crossed
from engines.errors import InputError
from engines.rows import Rows
from engines.summary.pairs import Items
from resources.translation import tr

MOST_SYSTEMS = 500


@dataclass(frozen=True, eq=False)
class Design:
    """Each array has a number from 0 for every row. A cluster is resampled, and held out, as a whole."""

    documents: IntArray
    systems: IntArray
    system_names: list[str]
    clusters: IntArray
    cluster_names: list[str]
    grouped: bool

    @classmethod
    def of(cls, rows: Rows, items: Items) -> "Design":
        names, documents = _documents(rows, items)
        systems = rows.groups("system") if "system" in rows else ([""], np.zeros(len(rows), np.int32))
        if len(systems[0]) > MOST_SYSTEMS:
            raise InputError(
                tr(
                    "{file} names {count:,} different systems, and at most {most} can be compared. "
                    "Choose another column for the system, or none.",
                    file=rows.name,
                    count=len(systems[0]),
                    most=MOST_SYSTEMS,
                )
            )
        if "group" not in rows:
            return cls(documents, systems[1], systems[0], documents, names, False)
        group_names, groups = rows.groups("group")
        group_names, groups = _fill_blanks(group_names, groups, names, documents)
        return cls(crossed(groups, documents), systems[1], systems[0], groups, group_names, True)


def _documents(rows: Rows, items: Items) -> tuple[list[str], IntArray]:
    """By id, and without one, by the first reference."""
    first = np.take_along_axis(items.cells[1:], items.worded[1:].argmax(axis=0)[None], 0)[0]
    names, ids = rows.groups("id") if "id" in rows else ([""], np.zeros(len(rows), np.int32))
    return _fill_blanks(names, ids, items.texts, first)


def _fill_blanks(
    names: list[str], labels: IntArray, other_names: list[str], others: IntArray
) -> tuple[list[str], IntArray]:
    """Rows with a blank cell have nothing in common, so they take their other label."""
    if "" not in names:
        return names, labels
    used, labels = np.unique(
        np.where(labels == names.index(""), others + len(names), labels), return_inverse=True
    )
    both = names + other_names
    return [both[at] for at in used.tolist()], labels
