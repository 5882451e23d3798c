"""Why an enquiry ranks where it does: its words by weight, and the parts of its score."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engines.arrays import IntArray
from engines.faq.boilerplate import PART_NAMES
from engines.faq.comparison import COLUMN_NAMES
from engines.faq.draft import Draft
from engines.faq.icdf import icdf, smooth_idf
from engines.faq.terms import recount
from engines.faq.words import located_content_words
from engines.missing import numbers
from engines.sparse_rows import document_frequencies
from engines.text.counts import word_counts
from engines.views import Bars, Mark, MarkedText, Note, Series, Tone, View
from resources.translation import Text, tr

_KEY_WORDS, _MOST_READ = 6, 5000
_PARTS: dict[str, dict[str, Text]] = {
    "typical": {
        "coverage": tr("Has the others' words"),
        "closeness": tr("Is close to the others"),
        "focus": tr("Stays on the subject"),
    },
    "learned": {"form": tr("Length and style"), "wording": tr("Wording"), "meaning": tr("Subject matter")},
}


class _Word(NamedTuple):
    weight: float
    term: str
    share: float
    overall: float


def shaded_text(draft: Draft, row: int, title: Text) -> MarkedText:
    """The whole message, with its words shaded by ICDF x IDF and what was set aside greyed."""
    text, asides = draft.stored.table("ranking")["text"][row].as_py(), draft.stored.asides(row)
    words = _shared_words(draft, int(draft.entry_of[row]))
    heaviest = max((word.weight for word in words.values()), default=1.0)
    marks = [
        Mark(
            token.start,
            token.end,
            Tone.WEIGHT,
            word.weight / heaviest,
            tr(
                "In {share:.0%} of this topic's enquiries, and {overall:.1%} of all",
                share=word.share,
                overall=word.overall,
            ),
        )
        for token in located_content_words(text, draft.stored.lexicon)
        if (word := words.get(token.form)) and not any(start <= token.start < end for start, end, _ in asides)
    ]
    marks += [Mark(start, end, Tone.MUTED, hint=PART_NAMES[part]) for start, end, part in asides]
    legend = {Tone.WEIGHT: tr("Typical of the topic"), Tone.MUTED: tr("Set aside")}
    return MarkedText(
        title, text, marks, {tone: legend[tone] for tone in dict.fromkeys(mark.tone for mark in marks)}
    )


def reason(draft: Draft, row: int) -> list[View]:
    entry = int(draft.entry_of[row])
    if entry == len(draft):
        return [Note(tr("This enquiry is in no topic, and so not in the FAQ. You can move it to one."))]
    members, ranker = draft.members(entry), draft.stored.default_ranker
    if len(members) == 1:
        return [Note(tr("This is the only enquiry of its topic."))]
    rank = int(draft.ranks[row])
    place = tr(
        "Number {rank:,} of {size:,} ({ranker}).", rank=rank, size=len(members), ranker=COLUMN_NAMES[ranker]
    )
    sentences = [place, *_key_words(draft, entry, row)]
    if draft.edits.arrivals[row] > draft.edits.arrivals[members[0]]:
        sentences.append(tr("You moved it here, so it follows the enquiries that were here already."))
    return [*map(Note, sentences), _score_parts(draft, members, row)]


def _score_parts(draft: Draft, members: IntArray, row: int) -> Bars:
    """Beside those of the first enquiry, or for the first, of the second."""
    stored, ranker, is_first = draft.stored, draft.stored.default_ranker, row == members[0]
    parts = _PARTS.get(ranker, {ranker: COLUMN_NAMES[ranker]})
    table = stored.table("documents" if ranker in _PARTS else "ranking")
    pair = [row, int(members[1 if is_first else 0])]
    values = np.array([table[name].take(pair).to_numpy() for name in parts], float)
    axis: Text = tr("From 0 to 1") if ranker == "typical" else ""
    if ranker == "learned":
        values -= np.array([table[name].to_numpy()[members].mean() for name in parts])[:, None]
        axis = tr("Gain over the topic's average")
    names = (tr("This enquiry"), tr("The runner-up") if is_first else tr("The first"))
    series = list(map(Series, names, map(numbers, values.T)))
    return Bars(tr("What the score is made of"), list(parts.values()), series, axis, format=".2f")


def _key_words(draft: Draft, entry: int, row: int) -> list[Text]:
    words = _shared_words(draft, entry)
    key = sorted(words, key=lambda form: (-words[form].weight, form))[:_KEY_WORDS]
    (text,) = draft.stored.contents(np.array([row]))
    own = {token.form for token in located_content_words(text, draft.stored.lexicon)}
    used, lacking = ([words[form].term for form in key if (form in own) == has] for has in (True, False))
    if used and lacking:
        return [
            tr(
                "Key words of the topic that it has: {used}. That it lacks: {lacking}.",
                used=used,
                lacking=lacking,
            )
        ]
    if used:
        return [tr("It has all of the topic's key words: {used}.", used=used)]
    return [tr("It has none of the topic's key words: {lacking}.", lacking=lacking)] if lacking else []


@lru_cache(maxsize=8)
def _shared_words(draft: Draft, entry: int) -> dict[str, _Word]:
    """The words that two of an entry's enquiries share, from an even sample of a very large entry."""
    if entry == len(draft):
        return {}
    stored, members = draft.stored, draft.members(entry)
    members = members[:: 1 + len(members) // _MOST_READ]
    content, vocabulary = recount(stored.contents(members), stored.table("vocabulary"), stored.lexicon)
    cdf, df, total = document_frequencies(word_counts(content)), vocabulary["df"].to_numpy(), len(draft.order)
    weights, terms = icdf(len(members), cdf) * smooth_idf(total, df), vocabulary["term"].to_pylist()
    return {
        content.vocabulary[at]: _Word(
            float(weights[at]), terms[at], float(cdf[at] / len(members)), float(df[at] / total)
        )
        for at in np.flatnonzero(cdf > 1).tolist()
    }
