"""The draft as Markdown, HTML, Word and Excel. In each, what users wrote stays plain text."""

import io
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import regex

from engines.context import Context
from engines.errors import InputError
from engines.faq.draft import Draft, current_draft
from engines.faq.edits import Edit
from engines.publishing import web_page, word_bytes, word_document, writable
from engines.result import Run
from engines.text.masking import masked
from resources.translation import language, tr

_MARKDOWN = regex.compile(
    r"[\\`*|~]|(?<![^\W_])_|_(?![^\W_])|\](?=[(:\[])"  # code, emphasis, tables and links
    r"|^#|#$|^[-+](?= |$)|^[-=](?=[-= ]*$)|(?<=^\d{1,9})[.)](?= |$)"  # headings, rules and lists
)
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_EXCEL_CELL = 32_767
_PAGE = """<!doctype html>
<html lang="{{ language }}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{ title }}</title>
<style>
body { font: 1rem/1.6 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem; }
section { border-top: 1px solid #ccc; }
h2 { font-size: 1.1rem; }
p { white-space: pre-wrap; }
.topic { color: #555; font-size: .85rem; margin-bottom: -.8rem; }
</style>
<h1>{{ title }}</h1>
{% for entry in entries %}<section>
{% if entry.topic %}<p class="topic">{{ entry.topic }}</p>
{% endif %}<h2>{{ entry.question }}</h2>
<p>{{ entry.answer or unanswered }}</p>
</section>
{% endfor %}</html>
"""
_TITLE, _UNANSWERED = tr("Frequently asked questions"), tr("(Answer to be written.)")


class Entry(NamedTuple):
    """`topic` is a name that the user gave: automatic ones are made of words that were never masked."""

    question: str
    answer: str
    topic: str
    size: int


def export(run: Run, name: str, context: Context) -> bytes:
    write = {"faq.md": _markdown, "faq.html": _html, "faq.docx": _word, "faq.xlsx": _excel}[name]
    return write(_entries(current_draft(run, context)))


def _entries(draft: Draft) -> list[Entry]:
    def public(text: str) -> str:
        text = writable(text).strip()
        return masked(text) if draft.stored.run.settings.mask else text

    sizes = draft.sizes.tolist()
    return [
        Entry(
            public(" ".join(draft.questions[entry].split())),
            public(draft.answers[entry]),
            public(" ".join((draft.written(entry, Edit.NAME) or "").split())),
            sizes[entry],
        )
        for entry in np.flatnonzero(~draft.hidden).tolist()
    ]


def _markdown(entries: Sequence[Entry]) -> bytes:
    blocks = [f"# {_TITLE}"]
    for entry in entries:
        topic = [f"*{_escaped(entry.topic)}*"] if entry.topic else []
        blocks += [f"## {_escaped(entry.question)}", *topic, _escaped(entry.answer or str(_UNANSWERED))]
    return ("\n\n".join(blocks) + "\n").encode()


def _escaped(text: str) -> str:
    lines = (_MARKDOWN.sub(r"\\\g<0>", line.strip()).translate(_ENTITIES) for line in text.splitlines())
    return regex.sub(r"(?<=\S)\n(?=\S)", "  \n", "\n".join(lines))


def _html(entries: Sequence[Entry]) -> bytes:
    return web_page(_PAGE, entries=entries, title=_TITLE, unanswered=_UNANSWERED, language=language())


def _word(entries: Sequence[Entry]) -> bytes:
    document = word_document()
    document.add_heading(str(_TITLE), 0)
    # Appending searches the whole document each time, and inserting before a paragraph does not.
    end, styles = document.add_paragraph(), document.styles
    heading, caption = styles["Heading 2"], styles["Caption"]
    for entry in entries:
        end.insert_paragraph_before(entry.question, heading)
        if entry.topic:
            end.insert_paragraph_before(entry.topic, caption)
        end.insert_paragraph_before(entry.answer or str(_UNANSWERED))
    return word_bytes(document)


def _excel(entries: Sequence[Entry]) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("FAQ")
        wrapped, bold = book.add_format({"text_wrap": True, "valign": "top"}), book.add_format({"bold": True})
        headers = {tr("Question"): 50, tr("Answer"): 80, tr("Topic name"): 20, tr("Enquiries"): 12}
        for column, (header, width) in enumerate(headers.items()):
            sheet.set_column(column, column, width, wrapped)
            sheet.write_string(0, column, str(header), bold)
        sheet.freeze_panes(1, 0)
        for row, (*texts, size) in enumerate(entries, 1):
            if max(map(len, texts)) > _EXCEL_CELL:
                raise InputError(
                    tr(
                        "Entry {number} is too long for an Excel cell. Shorten it, or save for Word.",
                        number=row,
                    )
                )
            for column, text in enumerate(texts):
                sheet.write_string(row, column, text)
            sheet.write_number(row, len(texts), size)
    return file.getvalue()
