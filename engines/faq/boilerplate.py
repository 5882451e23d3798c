"""Greetings, signatures and quoted replies: the parts of a message that say nothing about its subject."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from engines.faq import phrases
from engines.text.japanese import analyse
from engines.text.letters import has_letter
from engines.text.normal import fold
from engines.text.sentences import sentence_spans
from resources.translation import tr

_LINE = re.compile(r"[^\r\n]+")
_LONGEST_SIGNATURE = 800
_FOOTER_SHARE, _FOOTER_COUNT, _FOOTER_SAMPLE = 0.02, 5, 20_000


class Part(StrEnum):
    GREETING = "greeting"
    SIGNATURE = "signature"
    QUOTE = "quote"
    FOOTER = "footer"


PART_NAMES = {
    Part.GREETING: tr("Greeting or thanks"),
    Part.SIGNATURE: tr("Signature block"),
    Part.QUOTE: tr("Quoted reply"),
    Part.FOOTER: tr("Footer that many enquiries share"),
}


class Aside(NamedTuple):
    start: int
    end: int
    part: Part


def set_aside(text: str, footers: Collection[str] = ()) -> list[Aside]:
    """The spans to leave out, in order. A message that only quotes another keeps the quotation."""
    if not ("\n" in text or phrases.CUE.search(text.lower() if text.isascii() else fold(text))):
        return []
    found = _scan(text, footers)
    if has_letter(without(text, found)):
        return found
    return [aside for aside in found if aside.part is not Part.QUOTE]


def without(text: str, asides: Sequence[Aside]) -> str:
    if not asides:
        return text.strip()
    starts, ends = [0, *(aside.end for aside in asides)], [*(aside.start for aside in asides), len(text)]
    kept = (text[start:end].strip() for start, end in zip(starts, ends, strict=True))
    return "\n".join(filter(None, kept))


def shared_footers(texts: Sequence[str]) -> frozenset[str]:
    """Lines that close many different messages, open none, and neither ask nor complain."""
    messages = sorted({text for text in texts if "\n" in text.strip()})
    sample = messages[:: 1 + len(messages) // _FOOTER_SAMPLE]
    closing: Counter[str] = Counter()
    opening: set[str] = set()
    for body in {without(text, set_aside(text)) for text in sample}:
        first, *rest = [fold(line) for line in _LINE.findall(body) if line.strip()] or [""]
        opening.add(first)
        closing.update(set(rest[-8:]) if len(first.encode()) >= 20 else ())
    least = max(_FOOTER_COUNT, _FOOTER_SHARE * len(texts) * len(sample) / max(1, len(messages)))
    common = {line for line, count in closing.items() if count >= least} - opening
    common -= {fold(text) for text in set(texts)} if common else set()
    return frozenset(line for line in common if not phrases.REQUEST.search(line))


def _scan(text: str, footers: Collection[str]) -> list[Aside]:
    spans = sentence_spans(text)
    found: list[Aside] = []
    content: list[tuple[int, int]] = []
    quoted_to = 0
    for at, (start, end) in enumerate(spans):
        if start < quoted_to:
            continue
        opens_line = at == 0 or "\n" in text[spans[at - 1][1] : start]
        if content and (part := _closing(text, start, end, opens_line)):
            found.append(Aside(start, len(text.rstrip()), part))
            break
        if opens_line and (quoted := phrases.QUOTED.match(text, start)):
            quoted_to = quoted.end()
            found.append(Aside(start, quoted_to, Part.QUOTE))
            continue
        first, last, inside = _courtesies(text[start:end], not content)
        found += [Aside(start + each.start, start + each.end, each.part) for each in inside]
        if first < last:
            content.append((start + first, start + last))
        if inside and content and inside[-1].end == end - start and _is_signature(text, end):
            found.append(Aside(spans[at + 1][0], len(text.rstrip()), Part.SIGNATURE))
            break
    return sorted(found + _footer(text, content, footers))


def _closing(text: str, start: int, end: int, opens_line: bool) -> Part | None:
    """What it is, if everything from this sentence on is no part of the message."""
    ahead = text[start : start + 300]
    if phrases.REPLY_HEADER.match(ahead):
        return Part.QUOTE
    if phrases.DISCLAIMER.match(fold(text[start:end])):
        return Part.SIGNATURE
    if opens_line and phrases.SIGNATURE_MARK.match(ahead):
        return Part.SIGNATURE
    if rule := phrases.RULE.match(ahead) or phrases.SIGN_OFF.match(ahead):
        return Part.SIGNATURE if _is_signature(text, start + rule.end(), announced=True) else None
    return Part.SIGNATURE if opens_line and _is_contact_block(text, start) else None


def _is_contact_block(text: str, start: int) -> bool:
    """A last paragraph of a name with contact details below it, which nothing before it introduces."""
    before = text[max(0, start - 10) : start].replace("\r", "")
    if not before.endswith("\n\n") or before.rstrip().endswith((":", "：")):
        return False
    name, _, below = text[start : start + _LONGEST_SIGNATURE].partition("\n")
    return len(name) <= 40 and bool(phrases.CONTACT_LINE.search(below)) and _is_signature(text, start)


def _is_signature(text: str, start: int, announced: bool = False) -> bool:
    """Whether what follows `start` is names and addresses rather than more of the message."""
    rest, *beyond = phrases.BEYOND_SIGNATURE.split(text[start : start + _LONGEST_SIGNATURE], maxsplit=1)
    if not beyond and len(text) > start + _LONGEST_SIGNATURE:
        return False
    lines = [line.strip() for line in _LINE.findall(rest) if line.strip()]
    if not lines:
        return announced
    if any(phrases.REQUEST.search(fold(line)) for line in lines) or len(lines) > 15:
        return False
    prose = sum(bool(phrases.PROSE.search(line)) for line in lines)
    return not prose or (announced and len(lines) > 2 * prose and not phrases.PROSE.search(lines[0]))


@lru_cache(maxsize=1 << 14)
def _courtesies(sentence: str, opening: bool) -> tuple[int, int, tuple[Aside, ...]]:
    """Where a sentence's own content starts and ends, and the set phrases before and after it."""
    first, last = 0, len(sentence)
    while phrase := phrases.LEADING.match(sentence, first) or (opening and _opening(sentence, first)):
        first = phrase.end()
    spans = [(0, first)] if first else []
    if first < last and (phrase := phrases.TRAILING.search(sentence, max(first, last - 120))):
        spans.append((phrase.start(), last))
        last = phrase.start()
    return first, last, tuple(Aside(*span, _kind_of(sentence, *span)) for span in spans)


def _opening(sentence: str, start: int) -> re.Match[str] | None:
    """Who the message is to or from."""
    if introduction := phrases.INTRODUCTION.match(sentence, start):
        (morphemes,) = analyse([introduction.group().rpartition("で")[0]])
        if morphemes and "人名" in morphemes[-1].pos:
            return introduction
    return phrases.ADDRESS.match(sentence, start)


def _kind_of(sentence: str, start: int, end: int) -> Part:
    return Part.SIGNATURE if phrases.DEVICE.search(sentence, start, end) else Part.GREETING


def _footer(text: str, content: Sequence[tuple[int, int]], footers: Collection[str]) -> list[Aside]:
    """The closing sentences that stand in shared lines."""
    found = []
    for start, end in reversed(content[1:] if footers else ()):
        line = _LINE.findall(text, text.rfind("\n", 0, start) + 1, end + 1000)[0]
        if fold(line) not in footers:
            break
        found.append(Aside(start, end, Part.FOOTER))
    return found
