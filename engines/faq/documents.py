"""The enquiries as the methods see them: cleaned, tokenised, and in an order of their own."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engines.arrays import FloatArray, IntArray
from engines.context import Context
from engines.errors import InputError
from engines.faq.boilerplate import set_aside, shared_footers, without
from engines.faq.words import all_words, content_words
from engines.rows import Rows
from engines.text.language import Language, detect_language
from engines.text.normal import normalise
from engines.text.tokens import TokenIds
from resources.translation import tr

_ASIDES = pa.schema({"row": pa.int64(), "start": pa.int64(), "end": pa.int64(), "part": pa.string()})


@dataclass(frozen=True, eq=False)
class Documents:
    """Document `d` is the input's row `rows[d]`.

    They are sorted by `texts`, which are cleaned and in NFKC, so no result depends on the order of the file.
    """

    source: Rows
    rows: IntArray
    texts: list[str]
    keys: IntArray
    """A hash of each whole message, by which edits find it again."""
    cleaned: pa.Array
    """In the file's order and the user's own characters, as are `asides`."""
    asides: pa.Table
    context: Context

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def language(self) -> Language:
        return detect_language(self.texts)

    @cached_property
    def words(self) -> TokenIds:
        return all_words(
            self.texts, self.context.lexicon, partial(self.context.progress, tr("Finding the words"))
        )

    @cached_property
    def content(self) -> TokenIds:
        return content_words(self.words, self.context.lexicon)

    @cached_property
    def votes(self) -> FloatArray:
        return (
            self.source.numbers("votes")[self.rows] if "votes" in self.source else np.full(len(self), np.nan)
        )

    def in_file_order(self, values: np.ndarray) -> np.ndarray:
        restored = np.empty_like(values)
        restored[self.rows] = values
        return restored


def messages(rows: Rows) -> pa.ChunkedArray:
    """Each row's text, below its subject line where it has one."""
    if "title" not in rows:
        return rows.column("text")
    titles = pc.replace_substring_regex(
        rows.column("title"), r"(?i)^(\s*(re|fwd?|返信|転送)\s*[:：])+\s*", ""
    )
    joined = pc.binary_join_element_wise(titles, rows.column("text"), pa.scalar("\n", pa.large_string()))
    return pc.utf8_trim_whitespace(joined)


def read_documents(rows: Rows, clean: bool, context: Context) -> Documents:
    whole = messages(rows).to_pylist()
    texts, asides = _cleaned(rows, whole, context) if clean else (whole, _ASIDES.empty_table())
    cleaned = pa.array(texts, pa.large_string())
    texts = [normalise(text).strip() for text in texts]
    if not any(texts):
        raise InputError(
            tr(
                '{file}: the column "{column}" is empty, or holds only greetings. Choose the column that '
                "holds the enquiries.",
                file=rows.name,
                column=rows.header("text"),
            )
        )
    keys = _keys(whole, rows.texts("cluster"))
    sortable = {
        "text": pa.array(texts, pa.large_string()),
        "size": pc.utf8_length(messages(rows)),
        "key": keys,
    }
    order = pc.sort_indices(pa.table(sortable), [(name, "ascending") for name in sortable]).to_numpy()
    order = order.astype(np.int64)
    texts = [texts[row] for row in order.tolist()]
    return Documents(rows, order, texts, keys[order], cleaned, asides, context)


def _cleaned(rows: Rows, whole: list[str], context: Context) -> tuple[list[str], pa.Table]:
    """The subject line is never set aside, and is not the start of the message that a greeting precedes."""
    bodies = [text.strip() for text in rows.texts("text")] if "title" in rows else whole
    footers, texts, tables = shared_footers(bodies), list(whole), [_ASIDES.empty_table()]
    for block in context.blocks(tr("Setting greetings aside"), len(whole), 20_000):
        spans = []
        for row in range(block.start, block.stop):
            if found := set_aside(bodies[row], footers):
                shift = len(whole[row]) - len(bodies[row])
                found = [each._replace(start=each.start + shift, end=each.end + shift) for each in found]
                texts[row] = without(whole[row], found)
                spans += [(row, start, end, part.value) for start, end, part in found]
        if spans:
            tables.append(pa.table(list(map(list, zip(*spans, strict=True))), schema=_ASIDES))
    return texts, pa.concat_tables(tables)


def _keys(texts: Sequence[str], clusters: Sequence[str]) -> IntArray:
    keys = bytearray()
    for text, cluster in zip(texts, clusters, strict=True):
        keys += hashlib.blake2s(f"{cluster}\n{' '.join(text.split())}".encode(), digest_size=8).digest()
    return (np.frombuffer(keys, "<u8") >> 16).astype(np.int64)
