"""Web pages and Word documents that an engine exports for people to hand on."""

import io
import re
from typing import Any

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def writable(text: str) -> str:
    """Without the characters that XML forbids."""
    return _NOT_IN_XML.sub("", text)


def web_page(template: str, **values: object) -> bytes:
    """Every value is escaped."""
    from jinja2 import Template

    return Template(template, autoescape=True).render(values).encode()


def word_document() -> Any:
    """Empty, and without the author and comment that python-docx would sign it with."""
    from docx import Document

    document = Document()
    document.core_properties.author = document.core_properties.comments = ""
    return document


def word_bytes(document: Any) -> bytes:
    document.save(file := io.BytesIO())
    return file.getvalue()
