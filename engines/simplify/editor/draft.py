"""The editor's state: the run's text or one pasted since, its rewrites, and what was typed over them."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from engines.context import Context
from engines.errors import InputError
from engines.result import Run
from engines.simplify.controls import Controls
from engines.simplify.items import MOST_CHARACTERS, own_rewrites
from engines.simplify.rewriter import Care
from engines.simplify.rewriting import controls_for, rewrite_texts
from engines.simplify.rules import Rules, rules_with
from engines.simplify.sentence import language_for
from engines.simplify.settings import Method
from engines.text.language import Language, language_of
from engines.text.lexicon import Lexicon
from engines.text.sentences import sentence_spans
from engines.views import Decision
from resources.translation import tr

KIND = "simplify_editor"
_OPENING_CHARACTERS = 3000


class Line(NamedTuple):
    """A sentence of the text. `gap` is the spaces and line breaks before it."""

    gap: str
    source: str
    suggested: str
    output: str
    note: str
    language: Language

    @property
    def key(self) -> str:
        return key_of("rewrite", self.source)


@dataclass(frozen=True)
class Draft:
    text_key: str
    text: str
    original: str
    rows_left_out: int
    lines: Sequence[Line]
    values: Mapping[str, str]
    rules: Rules
    lexicon: Lexicon

    @property
    def language(self) -> Language:
        return Language.JAPANESE if language_of(self.text) is Language.JAPANESE else Language.ENGLISH

    @property
    def output(self) -> str:
        return "".join(line.gap + line.output for line in self.lines).strip()


def key_of(kind: str, text: str) -> str:
    return f"{kind}:{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:16]}"


def decide(key: str, value: str = "") -> Decision:
    """Every control is saved under its own key."""
    return Decision(KIND, key, value)


def starting_rows(sources: Sequence[str]) -> int:
    """How many rows the editor opens with: all of a notice, and the beginning of a corpus."""
    sizes = list(accumulate(len(source) + 1 for source in sources[:MOST_CHARACTERS]))
    if len(sources) == len(sizes) and sizes[-1] <= MOST_CHARACTERS + 1:
        return len(sources)
    return max(1, sum(size <= _OPENING_CHARACTERS for size in sizes))


def open_draft(run: Run, fields: Mapping[str, str], context: Context) -> Draft:
    """Sentences of the run keep the run's rewrite. Any other is rewritten by rules, which need no model."""
    values = {each.subject: each.value for each in context.decisions if each.kind == KIND} | dict(fields)
    original, left_out, stored = _opening(run)
    text = values.get(text_key := key_of("text", original)) or original
    if len(text) > MOST_CHARACTERS:
        return Draft(text_key, text, original, 0, [], values, rules_with(()), context.lexicon)
    spans, rules = sentence_spans(text), rules_with(own_rewrites(run.inputs))
    by_rules = run.result.signature.get("model") == Method.RULES
    controls = controls_for(run.settings, [""], rules)[0] if by_rules else Controls()
    usual, lines = language_of(text), []
    for (start, end), (_, reached) in zip(spans, [(0, 0), *spans], strict=False):
        source = text[start:end]
        language = language_for(source, usual)
        suggested, note = _by_rules(rules, source, language, controls, tuple(context.lexicon.compounds))
        if stored.get(source, suggested) != suggested:
            suggested, note = stored[source], ""
        output = values.get(key_of("rewrite", source), suggested)
        lines.append(
            Line(text[reached:start], source, suggested, output, note if output == source else "", language)
        )
    return Draft(
        text_key, text, original, left_out if text == original else 0, lines, values, rules, context.lexicon
    )


def too_long(draft: Draft) -> InputError | None:
    if len(draft.text) <= MOST_CHARACTERS:
        return None
    return InputError(
        tr(
            "The editor takes {most:,} characters, and this text has {size:,}. Work on a part at a time.",
            most=MOST_CHARACTERS,
            size=len(draft.text),
        )
    )


@lru_cache(maxsize=2)
def _opening(run: Run) -> tuple[str, int, dict[str, str]]:
    rows = run.inputs["items"]
    sources = rows.texts("source")
    if "system" in rows:
        sources = list(dict.fromkeys(sources))
    count, stored = starting_rows(sources), run.result.private.get("sentences")
    rewrites = dict(zip(*stored.to_pydict().values(), strict=True)) if stored else {}
    return "\n".join(sources[:count]).replace("\r\n", "\n"), len(sources) - count, rewrites


@lru_cache(maxsize=4096)
def _by_rules(
    rules: Rules, source: str, language: Language, controls: Controls, terms: tuple[str, ...]
) -> tuple[str, str]:
    (made,) = rewrite_texts(rules, [source], [language], [controls], Care(terms))
    return made.text, made.note
