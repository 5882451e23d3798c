"""Where a table comes from, and what the user said about reading it."""

import json
import re
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from resources.translation import Text, tr

PASTED = "pasted.csv"
SUFFIXES = ("csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods", "json", "jsonl", "parquet", "docx", "m2", "md")
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp932": "Shift_JIS (CP932)",
    "euc_jp": "EUC-JP",
    "cp1252": "Windows-1252",
}
SEPARATORS: dict[str, Text] = {
    "comma": tr("Comma"),
    "tab": tr("Tab"),
    "semicolon": tr("Semicolon"),
    "pipe": tr("Vertical bar"),
    "none": tr("None: one column"),
}
DECIMAL_MARKS: dict[str, Text] = {"point": "1,234.5", "comma": "1.234,5"}
DATE_ORDERS: dict[str, Text] = {
    "ymd": tr("Year, month, day"),
    "dmy": tr("Day, month, year"),
    "mdy": tr("Month, day, year"),
}
REFERENCE = "reference"
_REFERENCE_FILE = re.compile(r"(?<![a-z])(ref|reference|gold|tgt|target)s?(?![a-z])|参照|正解")
_SOURCE_FILE = re.compile(r"(?<![a-z])(src|source|input|orig|original|complex)s?(?![a-z])|原文|入力")


@dataclass(frozen=True)
class Source:
    """One of `path`, `text` and `lines` says what to read. An empty choice is worked out from the file."""

    path: str = ""
    text: str = ""
    """What was pasted."""
    lines: tuple[tuple[str, str], ...] = ()
    """Parallel line files: a column's name, and its file."""
    encoding: str = ""
    sheet: str = ""
    separator: str = ""
    header: int | None = None
    """The number of the row that names the columns, or 0 if none does."""
    decimal: str = ""
    dates: str = ""
    joins: "tuple[Source, ...]" = ()
    on: tuple[tuple[str, str], ...] = ()
    """For a joined table: a key column of the main table, and its partner in this one."""
    streamed: bool = False
    """Keep only the first rows, and read the rest from the file whenever an engine asks."""
    rows: int = 0
    """How many rows a streamed file had."""

    @property
    def readable(self) -> bool:
        return bool(self.path or self.text or self.lines)

    def spell(self) -> str:
        """As `Corpus.source` holds it: the bare path, or JSON when there is more to say."""
        said = self._said()
        return self.path if said.keys() <= {"path"} else json.dumps(said, ensure_ascii=False)

    @staticmethod
    def parse(spelled: str) -> "Source":
        return _from_json(json.loads(spelled)) if spelled.startswith('{"') else Source(spelled)

    def _said(self) -> dict[str, Any]:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        values |= {"text": "", "joins": tuple(join._said() for join in self.joins)}
        return {each.name: values[each.name] for each in fields(self) if values[each.name] != each.default}


def guess_column(path: str, output: str) -> str:
    """By the file's name: the source, a reference, or else a system's `output`."""
    name = Path(path).name.lower()
    return REFERENCE if _REFERENCE_FILE.search(name) else "source" if _SOURCE_FILE.search(name) else output


def _from_json(said: dict[str, Any]) -> Source:
    pairs = {name: tuple(map(tuple, said.get(name, ()))) for name in ("lines", "on")}
    said = {**said, **pairs, "joins": tuple(map(_from_json, said.get("joins", ())))}
    return Source(**said)
