import csv
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from engines import views
from tests.app import made_up
from tests.widgets.driving import messages, run_sample, settle, shown
from tests.widgets.project.menus import entry, pick, type_file
from widgets.views.chart import Picture

TEXT = "子育て<支援>𠮷"


def show(window, *shown_views):
    record = made_up.record(text=TEXT, pages=[views.Page("Page", shown_views, views.Table("scores"))])
    window.workbench.document.add_record(record)
    window.workbench.show_record(record)
    settle(window)


def right_click(widget, label):
    window, point = widget.window(), widget.rect().center()
    QApplication.sendEvent(
        widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
    )
    [menu] = shown(window, QMenu)
    entry(menu, label).trigger()
    menu.close()
    settle(window)


@pytest.mark.parametrize("kind", [views.Bars, views.Lines, views.Scatter, views.Heatmap])
def test_any_plot_is_saved_as_svg_with_its_text_and_as_png(window, tmp_path, kind):
    show(window, *(each for each in made_up.every_view(TEXT) if isinstance(each, kind)))
    pick(window, "Export", "Plot", TEXT, file=tmp_path / "a.svg")
    [picture] = shown(window, Picture)
    right_click(picture.title, "Save the plot")
    type_file(window, tmp_path / "a")
    assert TEXT in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()
    image = QImage(str(tmp_path / "a.png")).convertToFormat(QImage.Format.Format_Grayscale8)
    assert image.width() > 2000 and 0.005 < np.mean(np.asarray(image.constBits()) < 128) < 0.5


def test_a_table_is_copied_and_saved_with_the_rows_that_are_shown(window, tmp_path):
    show(window)
    table = window.results.page.table
    table.keep_key("id", "d7", "d7")
    right_click(table.grid.viewport(), "Copy the table")
    assert [line.split("\t")[0] for line in QApplication.clipboard().text().splitlines()] == ["id", "d7"]
    right_click(table.grid.viewport(), "Save the table")
    type_file(window, tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        assert [(row["id"], row["text"]) for row in csv.DictReader(file)] == [("d7", TEXT)]


def test_a_cancelled_save_leaves_nothing_behind_for_the_next(window, tmp_path):
    show(window)
    pick(window, "Export", "Report as PDF")
    shown(window, QFileDialog)[0].reject()
    pick(window, "Export", "Table as shown", "", "Save the table")
    [dialog] = shown(window, QFileDialog)
    assert dialog.selectedFiles()[0].endswith(".xlsx")
    type_file(window, tmp_path / "a")
    assert [path.name for path in tmp_path.glob("a.*")] == ["a.xlsx"]


def test_the_report_is_saved_as_a_page_and_as_a_pdf(window, tmp_path):
    run_sample(window, "summary", "ja")
    window.workbench.document.name_record(window.workbench.record.id, "議会の要約")
    pick(window, "Export", "Report as a web page", file=tmp_path / "v1.2")
    pick(window, "Export", "Report as PDF", file=tmp_path / "a.pdf")
    assert "<h1>議会の要約</h1>" in (tmp_path / "v1.2.html").read_text("utf-8")
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert pdf.count(b"/Type /Page\n") > 2 and b"/FontFile" in pdf and b"/Image" in pdf
    assert messages(window) == []


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler's pdftotext")
def test_the_pdf_holds_every_paragraph_as_text(window, tmp_path):
    plots = [each for each in made_up.every_view("図") if isinstance(each, views.Lines | views.Table)]
    show(window, *(each for at in range(12) for each in (*plots, views.Note(f"段落{at}番"))))
    pick(window, "Export", "Report as PDF", file=tmp_path / "a.pdf")
    text = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], encoding="utf-8").replace(" ", "")
    assert [at for at in range(12) if f"段落{at}番" not in text] == [] and "Completetables" in text


def test_an_engines_own_file_is_saved(window, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))  # no models for the job process
    run_sample(window, "faq")
    file = next(each for each in window.workbench.record.result.exports if each.name == "faq.md")
    pick(window, "Export", str(file.label), file=tmp_path / "faq.md")
    assert (tmp_path / "faq.md").read_text("utf-8").startswith("#")
