import re
import typing
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.report import report_html
from app.report.charts import draw_bars
from app.report.marks import marked_html
from app.report.svg import round_ticks
from engines import views
from resources.translation import set_language
from tests.app import made_up
from tests.support import context

MARKUP = """<script>alert(1)</script>"'><img src=//example.com/x>&amp; {{ 7*7 }} \x00"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(str(html))
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def report(record, **options):
    return report_html(context(offline=True), record, (), **options)


def test_the_made_up_record_has_every_view_that_needs_no_engine():
    assert {type(view) for view in made_up.every_view("a")} == set(typing.get_args(views.View)) - {views.Live}


def test_markup_in_any_text_stays_text_and_nothing_is_fetched():
    page = Page(report(made_up.record(text=MARKUP), name=MARKUP))
    assert not {tag for tag, _ in page.tags} & {"script", "img", "iframe", "object"}
    addresses = [value for _, each in page.tags for name, value in each.items() if name in ("src", "href")]
    assert all(address.startswith(("#", "data:")) for address in addresses)
    assert MARKUP[:-1] in page.text and "url(" not in page.text and "@import" not in page.text


def test_every_plot_is_well_formed_svg_whatever_its_labels():
    pictures = []
    report(made_up.record(text=MARKUP + "\x0b"), pictures=pictures)
    assert [ElementTree.fromstring(each).tag[-3:] for each in pictures] == ["svg"] * 4


def test_a_large_run_stays_under_five_megabytes_and_says_what_it_left_out():
    table, side = made_up.scores(100_000, "長い文章。" * 70), [f"語{at}" for at in range(100)]
    heatmap = views.Heatmap("Alignment", side, side, np.eye(100).tolist())
    scatter = views.Scatter("Points", "scores", views.Column("score"), views.Column("rating"), label="text")
    pages = [views.Page("Page", [scatter, *[heatmap] * 12], views.Table("scores"))]
    html = report(made_up.record(table, pages=pages))
    assert len(html.encode()) < 5_000_000
    for admission in (
        "A random 2,000 of 99,999 points",
        "first 100 of 100,000 rows",
        "first 60 of 100 columns",
        "cut at 300 characters",
        "Left out to keep the report small: Alignment",
    ):
        assert admission in html


def test_a_table_shows_its_top_rows_in_the_order_of_the_view():
    table = made_up.scores(500)
    best = max(table.to_pylist(), key=lambda row: row["score"] or 0)
    html = report(made_up.record(table, pages=[views.Page("", [], views.Table("scores", sort="-score"))]))
    assert re.search(r"<td>(d\d+)</td>", html)[1] == best["id"]


def test_a_run_that_masks_contact_details_has_none_in_its_report():
    text = "a@example.com ０９０－１２３４－５６７８"
    made = made_up.record(text=text)
    request = replace(made.request, engine="faq", roles={"documents": {"text": ["candidate"]}})
    request = replace(request, corpora={"documents": made.request.corpora["items"]})
    shown, masked = (
        report(replace(made, request=replace(request, settings={"mask": each}))) for each in ("false", "true")
    )
    start, end = masked.index('<p class="headline'), masked.index('<h2 id="method"')
    assert "example.com" in shown and "Names are not detected" in masked
    assert "example.com" not in masked[start:end] and "１２３４" not in masked[start:end]


def test_the_report_follows_the_language():
    set_language("ja")
    html = report(made_up.record())
    assert '<html lang="ja">' in html and "手法と設定" in html and "Method and settings" not in html


def test_bars_are_as_long_as_their_values():
    drawing = draw_bars(views.Bars("", ["a", "b", "c"], [views.Series("", [0.2, 0.6, -0.2])]))
    a, b, c = (each for tag, each in Page(drawing.markup("")).tags if tag == "rect")
    assert float(b["width"]) == pytest.approx(3 * float(a["width"]), abs=0.1)
    assert float(c["x"]) + float(c["width"]) == pytest.approx(float(a["x"]), abs=0.1)


@given(st.lists(st.floats(-1e12, 1e12), max_size=5))
def test_ticks_span_the_values(values):
    ticks = round_ticks(values)
    slack = 1e-6 * (ticks[1] - ticks[0])
    assert ticks[0] < ticks[-1] and all(ticks[0] - slack <= value <= ticks[-1] + slack for value in values)


@given(st.text("a<&𠮷 ", max_size=12), st.lists(st.tuples(st.integers(0, 14), st.integers(1, 6)), max_size=5))
def test_marks_never_change_the_text(text, spans):
    assert Page(marked_html(text, [views.Mark(at, at + length) for at, length in spans])).text == text


def test_the_later_mark_is_on_top_and_readings_are_real_ruby():
    marks = [
        views.Mark(0, 3),
        views.Mark(1, 2, views.Tone.BAD),
        views.Mark(3, 3, views.Tone.ADDED),
        views.Mark(3, 4, views.Tone.PLAIN, ruby="いえ"),
    ]
    assert marked_html("𠮷野の家", marks) == (
        '<span class="good">𠮷</span><span class="bad">野</span><span class="good">の</span>'
        '<ruby><span class="added">‸</span>家<rp>(</rp><rt>いえ</rt><rp>)</rp></ruby>'
    )
