"""Marked text as HTML."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from markupsafe import Markup

from engines.views import Mark, Tone
from resources.colours import mark_shade


def marked_html(text: str, marks: Sequence[Mark]) -> Markup:
    """Where marks overlap the later one gives the tone. Marks that start past the text are dropped."""
    tones: list[Mark | None] = [None] * len(text)
    readings: list[Mark | None] = [None] * len(text)
    carets = defaultdict(list)
    for mark in marks:
        length = min(mark.end, len(text)) - mark.start
        if mark.start == mark.end:
            carets[mark.start].append(mark)
        elif length > 0:
            if mark.ruby:
                readings[mark.start : mark.start + length] = [mark] * length
            if not mark.ruby or mark.tone != Tone.PLAIN:
                tones[mark.start : mark.start + length] = [mark] * length

    def spans(positions: list[int]) -> Iterator[Markup]:
        for mark, group in groupby(positions, tones.__getitem__):
            stretch = list(group)
            cuts = [stretch[0], *(at for at in stretch[1:] if at in carets), stretch[-1] + 1]
            for start, end in pairwise(cuts):
                yield from (_span("‸", caret) for caret in carets.get(start, ()))
                yield _span(text[start:end], mark)

    pieces = []
    for reading, positions in groupby(range(len(text)), readings.__getitem__):
        base = Markup().join(spans(list(positions)))
        ruby = Markup("<ruby>{}<rp>(</rp><rt>{}</rt><rp>)</rp></ruby>")
        pieces.append(ruby.format(base, reading.ruby) if reading else base)
    return Markup().join([*pieces, *(_span("‸", caret) for caret in carets.get(len(text), ()))])


def _span(text: str, mark: Mark | None) -> Markup:
    if mark is None:
        return Markup.escape(text)
    extra = Markup(' title="{}"').format(str(mark.hint)) if mark.hint else Markup()
    if mark.tone == Tone.WEIGHT:
        extra += Markup(' style="background-color:{}"').format(mark_shade(mark.tone, mark.weight))
    return Markup('<span class="{}"{}>{}</span>').format(str(mark.tone), extra, text)
