"""What the window puts around every engine's pages: the headline first, and how the result was made last."""

from dataclasses import replace

from app.runs import Record
from engines.errors import MissingModelError
from engines.result import Result
from engines.settings import describe
from engines.views import Action, Buttons, MarkedText, Note, Page, Tone, View
from resources.translation import paragraph, tr


def pages_of(record: Record) -> list[Page]:
    first, *others = (*record.result.pages, _about(record))
    return [replace(first, views=[*_opening(record.result), *first.views]), *others]


def _opening(result: Result) -> list[View]:
    views: list[View] = [Note(paragraph(result.headline))]
    about_models = {str(MissingModelError(name)) for name in result.missing_models}
    warnings = [warning for warning in result.warnings if str(warning) not in about_models]
    if warnings:
        more = tr("(and {n:more note|more notes} under About this run)", n=len(warnings) - 1)
        views.append(Note(f"{warnings[0]} {more}" if warnings[1:] else warnings[0], Tone.WARNING))
    if result.missing_models:
        offer = tr("This ran without its model. Get it for a fuller result…")
        views.append(Buttons([Action(offer, model=result.missing_models[0])]))
    return views


def _about(record: Record) -> Page:
    described = describe(record.engine.settings)
    settings = [
        f"{described[name].label}: {described[name].in_words(text)}"
        for name, text in record.request.settings.items()
        if name in described and text
    ]
    views: list[View] = [Note(warning, Tone.WARNING) for warning in record.result.warnings]
    views += [
        MarkedText(tr("Method"), paragraph(record.result.method)),
        MarkedText(tr("Signature, to quote beside a figure"), record.signature),
        Note(", ".join(corpus.name for corpus in record.request.corpora.values()), title=tr("Data")),
        Note("\n".join(settings), title=tr("Settings")),
    ]
    return Page(tr("About this run"), views)
