"""Japanese words, from MeCab."""

import shlex
from collections.abc import Sequence
from functools import cache, lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import MeCab
import numpy as np
import unidic_lite

from engines.errors import InputError
from engines.text.mecab import Entry, Parser
from engines.text.normal import normalise, original_spans
from engines.text.segments import Segments, Word
from resources.translation import tr

# The feature columns of Morpheme's lemma and base, then of its fields after `pos`. -1 is always empty.
_UNIDIC = itemgetter(7, 10, 4, 5, 17, 6, 12)
_IPADIC = itemgetter(6, 6, 4, 5, 7, 7, -1)
_IPADIC_COLUMNS = 9
_PADDING = [""] * 18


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
    return _parse(texts, dictionary, len(Word._fields))[0]


def analyse(texts: Sequence[str], dictionary: str = "", *, normalised: bool = True) -> list[list[Morpheme]]:
    """Every morpheme of each text. With `normalised`, MeCab reads the text's NFKC form."""
    read = [normalise(text) for text in texts] if normalised else texts
    segments, records = _parse(read, dictionary, len(Morpheme._fields))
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


def _parse(texts: Sequence[str], dictionary: str, fields: int) -> tuple[Segments, list[tuple[str, ...]]]:
    """Words are told apart by that many of a `Morpheme`'s fields from `surface` on, which come with them."""
    parser, layout = _parser(dictionary)
    records: dict[tuple[str, ...], int] = {}
    ids, ends, offsets = parser.parse(
        texts, lambda entry: records.setdefault(_record(entry, layout)[:fields], len(records))
    )
    lengths = np.array([len(record[0]) for record in records], np.int32)
    segments = Segments([Word(*record[:4]) for record in records], ids, ends - lengths[ids], ends, offsets)
    return (segments if lengths.all() else segments.keep(lengths[ids] > 0)), list(records)


def _record(entry: Entry, layout: itemgetter) -> tuple[str, ...]:
    """MeCab takes a wide space for a word, which is left empty here."""
    surface, pos = entry.surface.lstrip(), "-".join([each for each in entry.features[:4] if each != "*"])
    if not entry.known:
        return surface, surface, surface, pos, "", "", "", "", ""
    lemma, base, *rest = ["" if each == "*" else each for each in layout(entry.features + _PADDING)]
    return surface, lemma, base, pos, *rest


@cache
def _parser(dictionary: str) -> tuple[Parser, itemgetter]:
    columns = _probe(dictionary).parseToNode("猫").next.feature.count(",") + 1
    return Parser(_options(dictionary)), _IPADIC if columns <= _IPADIC_COLUMNS else _UNIDIC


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
