"""The input rows, each joined with its references and placed among sentences and systems."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from engines.arrays import IntArray, numbered
from engines.errors import InputError
from engines.rows import Inputs, Rows
from engines.text.normal import fold
from resources.translation import tr

References = tuple[str | None, ...]
"""A cell for each reference column; None where that reference is absent."""


@dataclass(frozen=True)
class Items:
    """Lists and arrays are by row. Sentences and systems are numbered in order of first appearance."""

    rows: Rows
    ids: list[str]
    sources: list[str]
    hypotheses: list[str]
    references: list[References]
    sentence: IntArray
    system: IntArray
    systems: list[str]


def read_items(inputs: Inputs, blank_deletes: bool) -> Items:
    rows = inputs["items"]
    sources = rows.texts("source")
    if "system" in rows:
        systems, system = rows.groups("system")
    else:
        systems, system = list(rows.columns("hypothesis")), np.zeros(len(rows), np.int64)
    names = list(zip(rows.texts("id"), sources, strict=True)) if "id" in rows else sources
    repeats = _occurrences(zip(names, system.tolist(), strict=True))
    _, sentence = numbered(zip(names, repeats, strict=True))
    ids = rows.texts("id") if "id" in rows else list(map(str, sentence.tolist()))
    cells = rows.cells("reference")
    if "references" in inputs:
        listed = inputs["references"].cells("reference")
        matched = _match(rows, sentence, inputs["references"], listed)
        cells = [own + listed[at] for own, at in zip(cells, matched, strict=True)]
    references = [_present(row, blank_deletes) for row in cells]
    if not any(map(any, references)):
        raise InputError(
            tr(
                "{file} has no reference correction to score against. Add a column named reference, or "
                "give a table or an M2 file as the references.",
                file=rows.name,
            )
        )
    return Items(rows, ids, sources, rows.texts("hypothesis"), references, sentence, system, systems)


def _occurrences(keys: Iterable[Hashable]) -> Iterable[int]:
    seen: Counter[Hashable] = Counter()
    for key in keys:
        yield seen[key]
        seen[key] += 1


def _present(cells: tuple[str, ...], blank_deletes: bool) -> References:
    """A row whose every cell is blank has no reference, whatever a single blank means."""
    filled = tuple(cell if cell.strip() else None for cell in cells)
    return cells if blank_deletes and any(filled) else filled


def _match(rows: Rows, sentence: IntArray, references: Rows, cells: Sequence[tuple[str, ...]]) -> list[int]:
    """Each item's row among the references: by id, else by source sentence, else by order."""
    if "id" in rows and "id" in references:
        found = _look_up(rows, rows.texts("id"), references, references.texts("id"), cells)
    elif sentence.max(initial=-1) + 1 == len(references) and not _mismatches(rows, references, sentence):
        return sentence.tolist()
    elif "source" in references:
        wanted, listed = (list(map(_letters, each.texts("source"))) for each in (rows, references))
        return _look_up(rows, wanted, references, listed, cells)
    else:
        raise InputError(
            tr(
                "The rows of {references} cannot be matched with the sentences of {file}, as their numbers "
                "differ. Give both an id column.",
                references=references.name,
                file=rows.name,
            )
        )
    for row in _mismatches(rows, references, np.array(found))[:1]:
        raise InputError(
            tr(
                "{place}: the original sentence is not the one with this id at {other}. Correct the id; "
                "in an M2 file, the first sentence has the id 0.",
                place=rows.place(row),
                other=references.place(found[row]),
            )
        )
    return found


def _look_up(
    rows: Rows, wanted: list[str], references: Rows, keys: list[str], cells: Sequence[tuple[str, ...]]
) -> list[int]:
    index: dict[str, int] = {}
    needed = set(wanted)
    for at, key in enumerate(keys):
        if cells[index.setdefault(key, at)] != cells[at] and key in needed:
            raise InputError(
                tr(
                    "{place}: this sentence already has other references. Give each sentence its own id "
                    "and one row, with a column for each reference.",
                    place=references.place(at),
                )
            )
    for row, key in enumerate(wanted):
        if key not in index:
            raise InputError(
                tr(
                    "{place}: {references} has no row for this sentence. Add one, or correct the id.",
                    place=rows.place(row),
                    references=references.name,
                )
            )
    return [index[key] for key in wanted]


def _mismatches(rows: Rows, references: Rows, found: IntArray) -> list[int]:
    """The rows whose source is not the one that their references were written for."""
    if "source" not in references:
        return []
    listed = references.texts("source")
    paired = enumerate(zip(rows.texts("source"), found.tolist(), strict=True))
    return [row for row, (own, at) in paired if own != listed[at] and _letters(own) != _letters(listed[at])]


def _letters(text: str) -> str:
    """The same for a raw sentence and its tokenised form."""
    return "".join(filter(str.isalnum, fold(text)))
