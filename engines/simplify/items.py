"""The run's inputs, checked and in the shapes that the rest of the engine takes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from engines.errors import InputError
from engines.rows import Inputs, Rows
from engines.simplify.pairs import LONGEST, Pairs
from engines.simplify.sentence import language_for, word_counts
from engines.text.language import Language, detect_language
from engines.text.normal import normalise
from resources.translation import Text, tr

MOST_CHARACTERS = 20_000


@dataclass(frozen=True)
class Items:
    """Parallel columns. An id or level that was not given is empty, as are outputs not yet made."""

    sources: Sequence[str]
    ids: Sequence[str]
    levels: Sequence[str]
    references: Sequence[tuple[str, ...]]
    systems: Sequence[str]
    outputs: Sequence[str]
    language: Language

    def __len__(self) -> int:
        return len(self.sources)

    @cached_property
    def languages(self) -> list[Language]:
        return [language_for(source, self.language) for source in self.sources]

    @cached_property
    def texts(self) -> list[int]:
        """For each row, the first row that holds the same text of the test set, under any system."""
        seen: Counter[tuple[object, ...]] = Counter()
        first: dict[tuple[object, ...], int] = {}
        keys = []
        for system, *text in zip(self.systems, self.ids, self.sources, self.references, strict=True):
            seen[system, *text] += 1
            keys.append((seen[system, *text], *text))
        return [first.setdefault(key, row) for row, key in enumerate(keys)]

    def take(self, rows: Sequence[int]) -> "Items":
        names = ("sources", "ids", "levels", "references", "systems", "outputs")
        columns: dict[str, Any] = {name: [getattr(self, name)[row] for row in rows] for name in names}
        return replace(self, **columns)

    def written_by(self, outputs: dict[str, Sequence[str]]) -> "Items":
        """These texts once for each system, with its outputs."""
        return replace(
            self.take(list(range(len(self))) * len(outputs)),
            systems=[system for system in outputs for _ in self.sources],
            outputs=[output for own in outputs.values() for output in own],
        )


def read_items(inputs: Inputs) -> Items:
    rows = inputs["items"]
    sources = rows.texts("source")
    if not any(map(str.strip, sources)):
        raise InputError(
            tr("{file} has no text to simplify. Check which column is the original text.", file=rows.name)
        )
    ids, levels, systems, outputs = map(rows.texts, ("id", "level", "system", "output"))
    _check_lengths(rows, sources, outputs)
    references = _references(rows)
    if listed := inputs.get("references"):
        if "id" not in rows:
            raise InputError(
                tr(
                    "{file} needs an ID column, to be matched with {other}.",
                    file=rows.name,
                    other=listed.name,
                )
            )
        by_id: dict[str, tuple[str, ...]] = defaultdict(tuple)
        for key, own in zip(listed.texts("id"), _references(listed), strict=True):
            by_id[key] += own
        references = [own + (by_id[key] if key else ()) for key, own in zip(ids, references, strict=True)]
    systems = [system or "output" for system in systems]
    return Items(sources, ids, levels, references, systems, outputs, _language(sources))


def read_pairs(rows: Rows) -> tuple[Pairs, list[Text]]:
    """Without the pairs that have an empty side or one of over `LONGEST` words, which a warning names."""
    sources, targets = ([text.strip() for text in rows.texts(role)] for role in ("source", "target"))
    _check_lengths(rows, sources, targets)
    pairs = Pairs(sources, targets, rows.texts("level"), _language(sources))
    unfit = _unfit([*sources, *targets], pairs.language)
    fits = [unfit.isdisjoint(pair) for pair in zip(sources, targets, strict=True)]
    if all(fits):
        return pairs, []
    warning = tr(
        "{file}: pairs with an empty side, or one of over {most} words, were not trained on (rows {rows}).",
        file=rows.name,
        most=LONGEST,
        rows=rows.listed([not fit for fit in fits]),
    )
    return pairs.take([row for row, fit in enumerate(fits) if fit]), [warning]


def own_rewrites(inputs: Inputs) -> tuple[tuple[str, str], ...]:
    rows = inputs.get("rewrites")
    entries = tuple(zip(rows.texts("hard"), rows.texts("easy"), strict=True)) if rows else ()
    for row, entry in enumerate(entries):
        if rows and not all(entry):
            raise InputError(
                tr(
                    "{place}: a rewrite needs a hard wording and an easy one. Fill in both.",
                    place=rows.place(row),
                )
            )
    return entries


def _unfit(texts: Sequence[str], language: Language) -> set[str]:
    """Those with no words or too many. A text with a letter and few enough characters needs no counting."""
    doubtful = [
        text
        for text in set(texts)
        if max(len(text), len(normalise(text))) > LONGEST or not any(map(str.isalpha, text))
    ]
    counts = word_counts(doubtful, language)
    return {text for text, count in zip(doubtful, counts, strict=True) if not 0 < count <= LONGEST}


def _language(texts: Sequence[str]) -> Language:
    return Language.JAPANESE if detect_language(texts) is Language.JAPANESE else Language.ENGLISH


def _references(rows: Rows) -> list[tuple[str, ...]]:
    return [tuple(filter(str.strip, cells)) for cells in rows.cells("reference")]


def _check_lengths(rows: Rows, *columns: Sequence[str]) -> None:
    for column in columns:
        for row, text in enumerate(column):
            if len(text) > MOST_CHARACTERS:
                raise InputError(
                    tr(
                        "{place}: the text has {size:,} characters, and the limit is {most:,}. Put each "
                        "paragraph in a row of its own.",
                        place=rows.place(row),
                        size=len(text),
                        most=MOST_CHARACTERS,
                    )
                )
