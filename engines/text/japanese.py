"""Japanese words, from MeCab."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import MeCab
import numpy as np
import unidic_lite

from engines.arrays import offsets_of
from engines.errors import InputError
from engines.text.mecab import Parser
from engines.text.normal import normalise, original_spans
from engines.text.segments import Segments, Word, in_blocks
from resources.translation import tr

# Feature columns of Morpheme's fields from `lemma` on.
_UNIDIC = ("%f[7]", "%f[10]", "%F-[0,1,2,3]", "%f[4]", "%f[5]", "%f[17]", "%f[6]", "%f[12]")
_IPADIC = ("%f[6]", "%f[6]", "%F-[0,1,2,3]", "%f[4]", "%f[5]", "%f[7]", "%f[7]", "")
_UNKNOWN = ("%m", "%m", "%F-[0,1,2,3]", "", "", "", "", "")
_IPADIC_COLUMNS = 9


class Morpheme(NamedTuple):
    """A word in full. `start` and `end` are in the user's own text; unknown words have no reading."""

    start: int
    end: int
    surface: str
    lemma: str
    base: str
    pos: str
    conjugation_type: str
    conjugation_form: str
    reading: str
    lemma_reading: str
    origin: str


def segment(texts: Sequence[str], dictionary: str = "") -> Segments:
    """Cut many texts, asking MeCab for no more than a `Word` holds."""
    return in_blocks(lambda some: _parse(some, dictionary, len(Word._fields))[0], texts)


def segment_bare(texts: Sequence[str], dictionary: str = "") -> Segments:
    """The same cut, a third quicker. A word has its surface, and a `pos` that only says it is MeCab's."""
    segments = in_blocks(lambda some: _parse(some, dictionary, 1)[0], texts)
    return replace(segments, words=[Word(word.surface, pos="語") for word in segments.words])


def analyse(texts: Sequence[str], dictionary: str = "", *, normalised: bool = True) -> list[list[Morpheme]]:
    """Every morpheme of each text. With `normalised`, MeCab reads the text's NFKC form."""
    read = [normalise(text) for text in texts] if normalised else texts
    segments, records = _parse(read, dictionary, len(_UNIDIC) + 1)
    analysed = []
    for text, first, last in zip(texts, segments.offsets, segments.offsets[1:], strict=False):
        starts, ends = segments.starts[first:last], segments.ends[first:last]
        if normalised:
            starts, ends = original_spans(text, starts, ends)
        tokens = zip(starts.tolist(), ends.tolist(), segments.ids[first:last].tolist(), strict=True)
        analysed.append([Morpheme(start, end, *records[word]) for start, end, word in tokens])
    return analysed


@lru_cache(maxsize=10_000)
def is_known(word: str, dictionary: str = "") -> bool:
    """Whether the dictionary has this word, as opposed to MeCab guessing at it."""
    return all(morpheme.reading for morpheme in analyse([word], dictionary, normalised=False)[0])


def dictionary_name(dictionary: str = "") -> str:
    if not dictionary:
        return "unidic-lite"
    return f"{Path(dictionary).name}-{_probe(dictionary).dictionary_info().size}"


def _parse(texts: Sequence[str], dictionary: str, fields: int) -> tuple[Segments, list[list[str]]]:
    # Every record ends with a line break, so each text's last line is empty, and is dropped with the spaces.
    lines = _parser(dictionary, fields).lines(texts)
    ids, offsets = lines.values.indices.to_numpy(), lines.offsets.to_numpy().astype(np.int64)
    records = [line.decode().split("\t") for line in lines.values.dictionary.to_pylist()]
    padded = np.array([len(record[0]) for record in records], np.int32)
    for record in records:
        record[0] = record[0].lstrip()
    lengths = np.array([len(record[0]) for record in records], np.int32)[ids]
    reached = offsets_of(padded[ids])
    ends = (reached[1:] - np.repeat(reached[offsets[:-1]], np.diff(offsets))).astype(np.int32)
    words = [Word(*record[: len(Word._fields)]) for record in records]
    return Segments(words, ids, ends - lengths, ends, offsets).keep(lengths > 0), records


@cache
def _parser(dictionary: str, fields: int) -> Parser:
    """Prints each word with the spaces before it, then `fields - 1` of its features."""
    columns = _probe(dictionary).parseToNode("猫").next.feature.count(",") + 1
    layout = _IPADIC if columns <= _IPADIC_COLUMNS else _UNIDIC
    known, unknown = (r"\t".join(("%M", *each[: fields - 1])) + r"\n" for each in (layout, _UNKNOWN))
    return Parser([*_options(dictionary), "-F", known, "-U", unknown, "-E", ""])


@cache
def _probe(dictionary: str) -> Any:
    try:
        probe = MeCab.Tagger(shlex.join(_options(dictionary)))
    except RuntimeError:
        raise InputError(
            tr("{folder} is not a MeCab dictionary. Choose the folder that holds sys.dic.", folder=dictionary)
        ) from None
    if probe.dictionary_info().charset.lower().replace("-", "") != "utf8":
        raise InputError(
            tr("The dictionary {folder} is not in UTF-8. Choose its UTF-8 build.", folder=dictionary)
        )
    return probe


def _options(dictionary: str) -> list[str]:
    folder = Path(dictionary or unidic_lite.DICDIR)
    return ["-r", str(Path(unidic_lite.DICDIR) / "mecabrc"), "-d", str(folder), "-O", ""]
