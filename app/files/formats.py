"""Handing a file to the reader of its format."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np

from app.files import limits, office, records
from app.files.account import Account, Block, text_table
from app.files.decoding import text_blocks
from app.files.delimited import read_text
from app.files.source import Source
from engines.errors import InputError
from resources.translation import some, tr

_TABLES = (".csv", ".tsv", ".tab", ".psv", ".xls", ".xlsx")
_TEXTS = (".txt", ".text", ".md", ".docx", "")
_ZIP, _PARQUET, _OLD_OFFICE = b"PK\x03\x04", b"PAR1", b"\xd0\xcf\x11\xe0"
_COMPRESSED = re.compile(rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|\x28\xb5\x2f\xfd").match
_OTHER_DOCUMENT = re.compile(
    rb"(?i)(\xef\xbb\xbf)?\s*(%PDF-|\{\\rtf|<\?xml|<!doctype html|<html|<table)"
).match


def read_blocks(source: Source, account: Account) -> Iterator[Block]:
    if not source.path:
        pasted = io.BytesIO(source.text.encode(errors="replace"))
        yield from read_text(text_blocks(pasted, "utf-8", account), source, account, prose=True)
        account.encoding = ""
    elif Path(source.path).is_dir():
        yield from _read_folder(source, account)
    else:
        with opened(
            Path(source.path), limits.STREAMED_BYTES if source.streamed else limits.FILE_BYTES
        ) as file:
            yield from _read_file(file, source, account)


@contextmanager
def opened(path: Path, most: int = limits.FILE_BYTES) -> Iterator[BinaryIO]:
    try:
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise InputError(tr("{file} is a pipe or a device. Save it as a file first.", file=str(path)))
        limits.check_size(path.name, path.stat().st_size, most)
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise InputError(tr("{file} was not found. Check its name and folder.", file=str(path))) from None
    except OSError as error:
        raise InputError(
            tr("{file} could not be read: {cause}.", file=str(path), cause=error.strerror or str(error))
        ) from None


def folder_texts(folder: Path) -> list[Path]:
    return [folder / path for path in _folder_files(folder) if path.suffix.lower() in _TEXTS]


def _folder_files(folder: Path) -> list[Path]:
    """In the order of a file manager: 2 before 10. Hidden files and Word's lock files are not the user's."""

    def order(path: Path) -> list[str | int]:
        return [int(part) if at % 2 else part for at, part in enumerate(re.split(r"(\d+)", path.as_posix()))]

    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(
        (path for path in found if not any(part.startswith((".", "~$")) for part in path.parts)), key=order
    )


def printable(name: str) -> str:
    """A file name in another encoding reaches Python with codes that UTF-8 cannot hold."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


def _read_file(file: BinaryIO, source: Source, account: Account) -> Iterator[Block]:
    """By the first bytes, then by the name: exports called .xls are often text."""
    start, suffix = file.read(64), Path(source.path).suffix.lower()
    file.seek(0)
    if start.startswith(_ZIP):
        return office.read_archive(file, source, account)
    if start.startswith(_PARQUET) and suffix not in _TABLES + _TEXTS[:1]:
        return records.read_parquet(file, source.streamed, account)
    if start.startswith(_OLD_OFFICE) and suffix == ".docx":
        raise office.password_protected(account.name)
    if start.startswith(_OLD_OFFICE) and suffix != ".doc":
        return office.read_workbook(file, source, account)
    if _COMPRESSED(start):
        raise InputError(tr("{file} is a compressed archive. Unpack it first.", file=account.name))
    if start.startswith(_OLD_OFFICE) or (_OTHER_DOCUMENT(start) and suffix != ".txt"):
        raise InputError(
            tr(
                "{file} is a PDF, web page, XML, RTF or .doc file. Save it as .xlsx, .docx, .csv or .txt.",
                file=account.name,
            )
        )
    blocks = text_blocks(file, source.encoding, account)
    if suffix == ".json":
        return records.read_json(blocks, source.header, account)
    if suffix in (".jsonl", ".ndjson"):
        if not source.streamed:
            _check_line_count(file, account.name)
        return records.read_json_lines(blocks, account)
    if suffix == ".m2":
        return _read_m2("".join(blocks), account)
    return read_text(blocks, source, account, prose=suffix not in _TABLES)


def _check_line_count(file: BinaryIO, name: str) -> None:
    """Counting lines takes a moment, where parsing too many would take minutes."""
    lines = 0
    while data := file.read(1 << 24):
        limits.check_rows(name, lines := lines + data.count(b"}\n") + data.count(b"}\r"))
    file.seek(0)


def _read_m2(text: str, account: Account) -> Iterator[Block]:
    from engines.gec.m2 import parse_m2

    table = text_table(parse_m2(text.split("\n"), account.name).items())
    yield Block(table, np.arange(table.num_rows) + 1)


def _read_folder(source: Source, account: Account) -> Iterator[Block]:
    folder = Path(source.path)
    files = _folder_files(folder)
    texts = [path for path in files if path.suffix.lower() in _TEXTS]
    if not texts:
        raise InputError(tr("The folder {file} has no .txt, .md or .docx files.", file=account.name))
    if others := [printable(str(path)) for path in files if path.suffix.lower() not in _TEXTS]:
        account.remarks.append(tr("Files that are not text were left out: {names}.", names=some(others)))
    nested = any(path.parent.parts for path in texts)
    for start in range(0, len(texts), 200):
        part = texts[start : start + 200]
        columns = {
            "id": [printable(path.as_posix()) for path in part],
            "text": [_whole_text(folder / path, source, account) for path in part],
        }
        if nested:
            columns["folder"] = [printable("/".join(path.parent.parts)) for path in part]
        yield Block(text_table(columns.items()), np.arange(len(part)) + start + 1)


def _whole_text(path: Path, source: Source, folder: Account) -> str:
    account = Account(printable(path.name))
    with opened(path) as file:
        if path.suffix.lower() == ".docx":
            blocks = office.read_archive(file, source, account)
            return "\n".join(text for block in blocks for text in block.table[0].to_pylist()).strip("\n")
        text = "".join(text_blocks(file, source.encoding, account)).strip("\n")
    folder.include(account)
    return text
