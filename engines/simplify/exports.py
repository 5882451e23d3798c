"""The editor's text as a file, with real ruby in HTML and Word."""

from typing import Any

from engines.context import Context
from engines.publishing import web_page, word_bytes, word_document, writable
from engines.result import Run
from engines.simplify.editor.draft import open_draft, too_long
from engines.simplify.editor.finished import Piece, finished_paragraphs
from engines.text.language import Language

_PAGE = """<!DOCTYPE html>
<html lang="{{ language }}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{ paragraphs[0] | map(attribute="text") | join | truncate(60) if paragraphs }}</title>
<style>body { max-width: 40em; margin: 2em auto; padding: 0 1em; font: 1.15rem/2.1 sans-serif }</style>
{% for paragraph in paragraphs -%}
<p>{% for text, ruby in paragraph %}{% if ruby -%}
<ruby>{{ text }}<rp>（</rp><rt>{{ ruby.reading }}</rt><rp>）</rp></ruby>
{%- else %}{{ text }}{% endif %}{% endfor %}</p>
{% endfor -%}
</html>
"""
_HALF_POINTS = 24


def export(run: Run, name: str, context: Context) -> bytes:
    draft = open_draft(run, {}, context)
    if error := too_long(draft):
        raise error
    paragraphs = finished_paragraphs(draft, writable(draft.output))
    writers = {"easy.html": _html, "easy.docx": _word, "easy.txt": _plain}
    return writers[name](paragraphs, draft.language)


def _plain(paragraphs: list[list[Piece]], language: Language) -> bytes:
    lines = (
        "".join(text + (f"（{ruby.reading}）" if ruby else "") for text, ruby in each) for each in paragraphs
    )
    return "".join(f"{line}\n" for line in lines).encode()


def _html(paragraphs: list[list[Piece]], language: Language) -> bytes:
    return web_page(_PAGE, paragraphs=paragraphs, language=language)


def _word(paragraphs: list[list[Piece]], language: Language) -> bytes:
    from docx.shared import Pt

    document = word_document()
    normal = document.styles["Normal"]
    normal.font.size, normal.paragraph_format.line_spacing = Pt(_HALF_POINTS / 2), 1.5
    if language is Language.JAPANESE:
        _child(normal.element.get_or_add_rPr(), "lang", eastAsia="ja-JP")
    for pieces in paragraphs:
        paragraph = document.add_paragraph()
        for text, ruby in pieces:
            run = paragraph.add_run("" if ruby else text)
            if ruby:
                _add_ruby(run.element, text, ruby.reading)
    return word_bytes(document)


def _add_ruby(run: Any, base: str, reading: str) -> None:
    """python-docx has no call for ruby. The elements are in the order that the schema requires."""
    ruby = _child(run, "ruby")
    layout = _child(ruby, "rubyPr")
    sizes = {"hps": _HALF_POINTS // 2, "hpsRaise": _HALF_POINTS - 2, "hpsBaseText": _HALF_POINTS}
    for name, value in {"rubyAlign": "distributeSpace", **sizes, "lid": "ja-JP"}.items():
        _child(layout, name, val=str(value))
    above = _child(_child(ruby, "rt"), "r")
    _child(_child(above, "rPr"), "sz", val=str(sizes["hps"]))
    _child(above, "t").text = writable(reading)
    _child(_child(_child(ruby, "rubyBase"), "r"), "t").text = base


def _child(parent: Any, tag: str, **attributes: str) -> Any:
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    element = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): value for name, value in attributes.items()})
    parent.append(element)
    return element
