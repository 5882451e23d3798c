"""Files that run line for line, such as src.txt, ref0.txt and one for each system, as one table."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from app.files.account import Account, Block, blank, empty_rows
from app.files.decoding import text_blocks
from app.files.delimited import read_lines
from app.files.formats import opened, printable
from app.files.source import REFERENCE, Source
from engines.errors import InputError
from resources.translation import tr


def read_parallel(source: Source, account: Account) -> Block:
    """References stand side by side. Files that share any other column are systems, and are stacked."""
    paths = [Path(path) for _, path in source.lines]
    cells = _aligned(paths, [_lines(path, source.encoding, account) for path in paths], account)
    names = _numbered([name for name, _ in source.lines])
    stacked = [name for name, count in Counter(names).items() if count > 1]
    if len(stacked) > 1:
        raise InputError(
            tr("Only one column can have a file for each system, but these do: {names}.", names=stacked)
        )
    filled = ~empty_rows(pa.table(cells, names=list(map(str, range(len(cells))))))
    account.skipped["empty"] += int((~filled).sum())
    lines, cells = np.flatnonzero(filled) + 1, [column.filter(pa.array(filled)) for column in cells]
    ids = {"id": pa.array(lines).cast(pa.large_string())}
    shared = dict(zip(names, cells, strict=True))
    if not stacked:
        return Block(pa.table(ids | shared), lines)
    outputs = [at for at, name in enumerate(names) if name == stacked[0]]
    tables = []
    for at, system in zip(outputs, _system_names([paths[at] for at in outputs]), strict=True):
        named = {"system": pa.repeat(pa.scalar(system, pa.large_string()), len(lines))}
        tables.append(pa.table(ids | named | shared | {stacked[0]: cells[at]}))
    account.remarks.append(
        tr(
            "Each of {lines:line|lines} has a row for each of {systems:,} systems.",
            lines=len(lines),
            systems=len(outputs),
        )
    )
    return Block(pa.concat_tables(tables), np.tile(lines, len(outputs)))


def _lines(path: Path, encoding: str, whole: Account) -> pa.ChunkedArray:
    account = Account(printable(path.name))
    with opened(path) as file:
        blocks = list(read_lines(text_blocks(file, encoding, account)))
    whole.include(account)
    return pa.chunked_array([chunk for block in blocks for chunk in block.table[0].chunks], pa.large_string())


def _aligned(paths: Sequence[Path], cells: list[pa.ChunkedArray], account: Account) -> list[pa.ChunkedArray]:
    """Blank lines at the end of a longer file are no reason to refuse it."""
    shortest = min(range(len(cells)), key=lambda at: len(cells[at]))
    length = len(cells[shortest])
    for path, column in zip(paths, cells, strict=True):
        if not blank(column[length:]).all():
            raise InputError(
                tr(
                    "{file} has {lines:line|lines}, but {other} has {other_lines:,}. "
                    "Parallel files need the same number of lines.",
                    file=printable(path.name),
                    lines=len(column),
                    other=printable(paths[shortest].name),
                    other_lines=length,
                )
            )
    account.skipped["empty"] += max(map(len, cells)) - length
    return [column[:length] for column in cells]


def _numbered(names: Sequence[str]) -> list[str]:
    numbers = iter(range(1, len(names) + 1))
    several = names.count(REFERENCE) > 1
    return [f"{name}_{next(numbers)}" if several and name == REFERENCE else name for name in names]


def _system_names(paths: Sequence[Path]) -> list[str]:
    """The shortest part of the paths that tells them apart."""
    for names in zip(*((path.stem, path.name, path.parent.name, str(path)) for path in paths), strict=True):
        if len(set(names)) == len(names):
            return list(map(printable, names))
    raise InputError(tr("The same file is given for two systems. Remove one of them."))
