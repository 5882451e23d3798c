"""The tables of edits: each row's hypothesis beside its best reference."""

from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engines.arrays import FloatArray, IntArray, run_positions
from engines.gec.cells import Cells
from engines.gec.edits import category_of, label_of, original_of
from engines.gec.measure import Measured
from engines.missing import number_column
from engines.projection import principal_plane
from engines.statistics import means_by, ratio, sums_by
from engines.tables import coded

HYPOTHESIS, REFERENCE = "hypothesis", "reference"
OTHER_CATEGORIES = "*"
_MAP_COLOURS = 7


class EditTables:
    def __init__(self, measured: Measured, scores: pa.Table) -> None:
        comparisons, transport = measured.comparisons, measured.transport
        self._measured, self._names = measured, scores.select(["row", "id", "system"])
        self._rows = np.flatnonzero(comparisons.scored)
        pairs = comparisons.chosen(measured.shown)[self._rows]
        self._cells = cells = Cells(measured.edits, comparisons.pairs[pairs])
        at = run_positions(measured.cells.offsets[pairs], np.diff(cells.offsets))
        self._moved, self._costs = (
            (transport.moved[at], transport.costs[at]) if transport else (at * np.nan,) * 2
        )
        unknown = np.full(len(measured.edits.all), np.nan)
        self._norms = transport.norms if transport else unknown
        self._capacities = transport.capacities if transport else unknown

    @cached_property
    def edits(self) -> pa.Table:
        """`mass` is what would give an edit full credit, and `moved` is what it got."""
        cells = self._cells
        rows = self._rows[np.concatenate([cells.row_pairs, cells.column_pairs])]
        numbers = np.concatenate([cells.row_edits, cells.column_edits])
        exact, moved = (
            np.concatenate([cells.row_sums(each), cells.column_sums(each)])
            for each in (cells.exact, self._moved)
        )
        mass = self._capacities[numbers]
        moved[np.isnan(mass)] = np.nan
        table = _beside(
            self._names.take(rows),
            side=pa.array([HYPOTHESIS, REFERENCE]).take(
                np.repeat([0, 1], [len(cells.row_edits), len(cells.column_edits)])
            ),
            **_columns(self._described.take(numbers)),
            exact=exact > 0,
            credit=number_column(np.where(mass > 0, np.minimum(1, ratio(moved, mass)), exact > 0)),
            norm=number_column(self._norms[numbers]),
            mass=number_column(mass),
            moved=number_column(moved),
        )
        return table.take(np.argsort(rows, kind="stable"))

    @property
    def alignments(self) -> pa.Table:
        cells, described = self._cells, self._described
        rows = self._rows[cells.pair]
        sides = ((HYPOTHESIS, cells.hypothesis_edit), (REFERENCE, cells.reference_edit))
        return _beside(
            self._names.take(rows),
            reference=self._measured.shown[rows] + 1,
            **{
                f"{side}_{name}": described[name].take(numbers)
                for side, numbers in sides
                for name in ("number", "edit")
            },
            mass=number_column(self._moved),
            cost=number_column(self._costs),
            exact=cells.exact,
        )

    @property
    def error_types(self) -> pa.Table:
        """Precision is over the hypothesis's edits of a category, and recall over the reference's."""
        edits, systems = self.edits, self._measured.items.systems
        categories, category = coded(edits["category"])
        system = self._measured.items.system[edits["row"].to_numpy()]
        keys, group = np.unique(system * len(categories) + category, return_inverse=True)
        exact, mass, moved = (np.asarray(edits[name], np.float64) for name in ("exact", "mass", "moved"))
        columns = {}
        for side, share in ((HYPOTHESIS, "precision"), (REFERENCE, "recall")):
            own = np.asarray(pc.equal(edits["side"], side))
            values = np.stack([np.ones(len(own)), exact, np.minimum(moved, mass), mass], axis=1)
            count, matched, earned, whole = sums_by(group[own], values[own], len(keys)).T
            columns[f"{side}_edits"] = count.astype(np.int64)
            columns[share] = number_column(ratio(matched, count, np.nan))
            columns[f"uot_{share}"] = number_column(ratio(earned, whole, np.nan))
        named = np.divmod(keys, max(1, len(categories)))
        return pa.table(
            {"system": pa.array(systems).take(named[0]), "category": categories.take(named[1]), **columns}
        )

    @property
    def norms(self) -> pa.Table:
        """Over the edits of every distinct hypothesis and reference."""
        categories, category = coded(self._described["category"])
        means = number_column(means_by(category, self._norms))
        return pa.table({"category": categories, "edits": np.bincount(category), "norm": means})

    def edit_map(self, sampled: IntArray, vectors: FloatArray) -> pa.Table:
        """By direction alone, or the few longest vectors would squeeze the rest into a dot."""
        measured = self._measured
        corrections, first_rows = np.unique(measured.comparisons.hypothesis, return_index=True)
        owners = np.searchsorted(measured.edits.offsets, sampled, side="right") - 1
        described = self._described.select(["edit", "category"]).take(sampled)
        categories, category = coded(described["category"])
        common = np.isin(category, np.argsort(-np.bincount(category), kind="stable")[:_MAP_COLOURS])
        x, y = principal_plane(ratio(vectors, self._norms[sampled, None])).T
        return _beside(
            self._names.take(first_rows[np.searchsorted(corrections, owners)]),
            **_columns(described),
            group=pc.if_else(common, categories.take(category), OTHER_CATEGORIES),
            x=x,
            y=y,
        )

    @cached_property
    def _described(self) -> pa.Table:
        """By edit."""
        measured, rows = self._measured, []
        for (source, _), own in zip(
            measured.comparisons.corrections, measured.edits.by_correction, strict=True
        ):
            extractor = measured.plan.extractors[source.language].value if own else ""
            for number, edit in enumerate(own, 1):
                original = original_of(source, edit)
                texts = (original, edit.replacement, label_of(original, edit.replacement), edit.type)
                rows.append((number, edit.start, edit.end, *texts, category_of(edit.type), extractor))
        names = ("number", "start", "end", "original", "replacement", "edit", "type", "category", "extractor")
        types = [pa.int32()] * 3 + [pa.string()] * 6
        return pa.table([pa.array([row[at] for row in rows], kind) for at, kind in enumerate(types)], names)


def _beside(table: pa.Table, **columns: object) -> pa.Table:
    return pa.table({**_columns(table), **columns})


def _columns(table: pa.Table) -> dict[str, pa.ChunkedArray]:
    return dict(zip(table.column_names, table.columns, strict=True))
