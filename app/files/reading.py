"""One import from start to finish."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from app.corpus import Corpus
from app.files import limits
from app.files.account import Account, Block, blank
from app.files.formats import folder_texts, opened, printable, read_blocks
from app.files.joining import join
from app.files.parallel import read_parallel
from app.files.source import PASTED, Source
from engines.errors import InputError
from resources.translation import tr

_STREAMED_PREVIEW = 100


def read(source: Source, account: Account | None = None) -> Corpus:
    """A caller that passes `account` sees what was worked out, such as the sheets, even on a refusal."""
    source = _absolute(source)
    account = account or Account("")
    account.name = _name(source)
    table, lines = _gather(_preview(source, account) if source.streamed else _within_limits(source, account))
    pa.default_memory_pool().release_unused()
    if not len(lines):
        raise InputError(tr("{file} has no rows of data.", file=account.name))
    if unused := [name for name in account.unnamed if blank(table[name]).all()]:
        table = table.drop_columns(unused)
        account.skipped["column"] += len(unused)
    # Where cells are separated by semicolons, the comma is likely to be a decimal mark; numbers need to know.
    separator = "semicolon" if account.separator == "semicolon" else source.separator
    kept = replace(source, separator=separator, joins=(), rows=account.rows if source.streamed else 0)
    corpus = Corpus(account.name, table, lines, digest(source), kept.spell(), account.notes())
    for other in source.joins:
        corpus = join(corpus, read(replace(other, on=())), other.on)
    return corpus


def stream(source: Source, account: Account) -> Iterator[Block]:
    blocks = [read_parallel(source, account)] if source.lines else read_blocks(source, account)
    return map(account.admit, blocks)


def digest(source: Source) -> str:
    """SHA-256 of the file, or of the digests of several."""
    if source.lines:
        paths = [Path(path) for _, path in source.lines]
    elif not source.path:
        return hashlib.sha256(source.text.encode(errors="replace")).hexdigest()
    elif (path := Path(source.path)).is_dir():
        paths = folder_texts(path)
    else:
        return _file_digest(path)
    return hashlib.sha256(" ".join(map(_file_digest, paths)).encode()).hexdigest()


def _file_digest(path: Path) -> str:
    with opened(path, limits.STREAMED_BYTES) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]


def _absolute(source: Source) -> Source:
    def whole(path: str) -> str:
        return path and str(Path(path).expanduser().absolute())

    lines = tuple((name, whole(path)) for name, path in source.lines)
    return replace(source, path=whole(source.path), lines=lines, joins=tuple(map(_absolute, source.joins)))


def _name(source: Source) -> str:
    paths = [path for _, path in source.lines] or [source.path or PASTED]
    names = [
        printable(Path(path).resolve().name if Path(path).is_dir() else Path(path).name) for path in paths
    ]
    return names[0] if len(names) == 1 else f"{names[0]} +{len(names) - 1}"


def _within_limits(source: Source, account: Account) -> list[Block]:
    blocks, size = [], 0
    for block in stream(source, account):
        size += block.table.nbytes
        limits.check_rows(account.name, account.rows)
        limits.check_expanded(account.name, size)
        blocks.append(block)
    return blocks


def _preview(source: Source, account: Account) -> list[Block]:
    """The whole file is checked and counted, but only its first rows are kept."""
    blocks, wanted = [], _STREAMED_PREVIEW
    for table, lines in stream(source, account):
        if first := min(wanted, len(lines)):
            blocks.append(Block(table.take(np.arange(first)), lines[:first].copy()))
            wanted -= first
    return blocks


def _gather(blocks: Sequence[Block]) -> Block:
    """Later records may have keys that earlier ones lack."""
    if not blocks:
        return Block(pa.table({}), np.zeros(0, np.int64))
    table = pa.concat_tables([block.table for block in blocks], promote_options="default")
    columns = [column.fill_null("") if column.null_count else column for column in table.columns]
    return Block(pa.table(columns, names=table.column_names), np.concatenate([each.lines for each in blocks]))
