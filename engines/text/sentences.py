"""Sentence boundaries in Japanese and in languages that end a sentence with a stop and a space."""

import re

_ABBREVIATION = re.compile(
    "mr|mrs|ms|dr|prof|sr|jr|st|mt|vs|fig|gen|gov|sen|rep|lt|col|sgt|capt|rev|inc|ltd|co|corp|approx|cf|al"
    "|jan|feb|mar|apr|jun|jul|aug|sep|sept|oct|nov|dec",
    re.IGNORECASE,
)
_BOUNDARY = re.compile(
    r"[\n\r]|[。．！？｡]+[」』）)”]*|(?<![.!?])[.!?]++[\"'”’)\]]*+(?=\s|[぀-ヿ一-鿿])|[「『]|[」』]"
)
has_inner_stop = re.compile(r"[\n\r。．！？｡.!?].", re.DOTALL).search
_LAST_WORD = re.compile(r"[\w.]*$")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Each sentence's start and end, without the spaces around it. A line break always ends one."""
    if has_inner_stop(text) is None:
        return [(len(text) - len(text.lstrip()), len(text.rstrip()))] if text.strip() else []
    ends, quoted = [0], 0
    for stop in _BOUNDARY.finditer(text):
        found = stop.group()
        if found in "\n\r":
            quoted = 0
            ends.append(stop.end())
        elif found in "「『":
            quoted += 1
        elif closed := found.count("」") + found.count("』"):
            quoted = max(0, quoted - closed)
        elif not quoted and not _continues(text, stop):
            ends.append(stop.end())
    spans = []
    for start, end in zip(ends, [*ends[1:], len(text)], strict=True):
        if sentence := text[start:end].strip():
            first = text.index(sentence[0], start)
            spans.append((first, first + len(sentence)))
    return spans


def _continues(text: str, stop: re.Match[str]) -> bool:
    """Whether the stop belongs to an abbreviation, an initial, a list number or a full-width decimal."""
    if stop.group() == "．":
        return text[stop.start() - 1 : stop.start()].isdigit()
    if stop.group() != ".":
        return False
    before = text[max(0, stop.start() - 12) : stop.start()]
    word = _LAST_WORD.findall(before)[0]
    if word.isdigit():
        return len(word) <= 2 and before[: -len(word)][-1:] in ("", "\n")
    initial = word.rpartition(".")[2]
    return bool(_ABBREVIATION.fullmatch(word)) or (len(initial) == 1 and initial.isascii() and word != "I")
