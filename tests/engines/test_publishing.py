import io

import docx

from engines.publishing import web_page, word_bytes, word_document, writable
from resources.translation import tr


def test_word_takes_any_text_once_it_is_writable_and_names_no_author():
    document = word_document()
    document.add_paragraph(writable("a\x00\x0b\ud800\uffff\t𠮷"))
    opened = docx.Document(io.BytesIO(word_bytes(document)))
    assert [each.text for each in opened.paragraphs] == ["a\t𠮷"]
    assert opened.core_properties.author == opened.core_properties.comments == ""


def test_a_page_escapes_texts_and_messages():
    page = web_page("<p>{{ text }} {{ message }}", text="<b>", message=tr("{items}", items=["<i>"]))
    assert page == b"<p>&lt;b&gt; &lt;i&gt;"
