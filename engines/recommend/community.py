"""The people, their posts and the tags, as read from the inputs."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from engines.arrays import IntArray, offsets_of, run_positions
from engines.errors import InputError
from engines.rows import Inputs, Rows
from engines.text.normal import fold
from resources.translation import Text, some, tr


@dataclass(frozen=True, eq=False)
class Posts:
    """User `u` wrote the posts `offsets[u]:offsets[u + 1]`, which are those `rows` of `source`."""

    source: Rows
    users: list[str]
    offsets: IntArray
    rows: IntArray

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def counts(self) -> IntArray:
        return np.diff(self.offsets)

    @cached_property
    def texts(self) -> list[str]:
        texts = self.source.texts("text")
        return [texts[row] for row in self.rows.tolist()]

    @cached_property
    def names(self) -> pa.Array:
        return self.source.ids().combine_chunks().take(self.rows)

    def of(self, users: IntArray) -> IntArray:
        """The posts of each of `users`, laid end to end."""
        return run_positions(self.offsets[users], self.counts[users])


@dataclass(frozen=True)
class Tags:
    names: list[str]
    descriptions: list[str]

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def index(self) -> dict[str, int]:
        """By folded name."""
        return {fold(name): at for at, name in enumerate(self.names)}

    @property
    def texts(self) -> list[str]:
        described = zip(self.names, self.descriptions, strict=True)
        return [f"{name}: {description}" if description else name for name, description in described]


def read_posts(source: Rows) -> Posts:
    users, owners = source.groups("user")
    rows = np.argsort(owners, kind="stable")
    counts = np.bincount(owners, minlength=len(users))
    if "" in users:
        nobody = users.index("")
        users.pop(nobody)
        rows, counts = rows[owners[rows] != nobody], np.delete(counts, nobody)
    if source.blank("text")[rows].all():
        raise InputError(
            tr("{file} has no row with both a person and a post. Check its columns.", file=source.name)
        )
    return Posts(source, users, offsets_of(counts), rows)


def merge_tags(described: Iterable[tuple[str, str]]) -> Tags:
    """Names that differ only in case or width are one tag, with the first spelling and every description."""
    merged: dict[str, tuple[str, dict[str, None]]] = {}
    for name, description in described:
        if key := fold(name):
            merged.setdefault(key, (name, {}))[1][description.strip()] = None
    return Tags(
        [name for name, _ in merged.values()],
        [" ".join(filter(None, descriptions)) for _, descriptions in merged.values()],
    )


def tag_source(inputs: Inputs) -> Rows | None:
    """The tag list, or else the labels. With neither, tags are proposed."""
    return inputs["tags"] if "tags" in inputs else inputs.get("labels") or None


def listed_tags(source: Rows) -> list[tuple[str, str]]:
    names = source.texts("tag")
    if not any(names):
        raise InputError(tr("{file} holds no tag. Add some, or run without this file.", file=source.name))
    return list(zip(names, source.texts("description"), strict=True))


def post_warnings(source: Rows) -> list[Text]:
    warnings: list[Text] = []
    if (blank := source.blank("user")).any():
        warnings.append(
            tr(
                "{file}: these rows name no person and were left out: {rows}.",
                file=source.name,
                rows=source.listed(blank),
            )
        )
    if (blank := source.blank("text")).any():
        warnings.append(
            tr(
                "{file}: these rows have no text and match nothing: {rows}.",
                file=source.name,
                rows=source.listed(blank),
            )
        )
    return warnings


def tag_warnings(source: Rows) -> list[Text]:
    warnings: list[Text] = []
    if (blank := source.blank("tag")).any():
        warnings.append(
            tr(
                "{file}: these rows name no tag and were left out: {rows}.",
                file=source.name,
                rows=source.listed(blank),
            )
        )
    first: dict[str, int] = {}
    names = enumerate(source.texts("tag"))
    if repeats := [name for row, name in names if name and first.setdefault(fold(name), row) != row]:
        warnings.append(
            tr(
                "{file}: these tags repeat an earlier one, but for case or width, and were merged with it: "
                "{tags}.",
                file=source.name,
                tags=some(repeats),
            )
        )
    return warnings
