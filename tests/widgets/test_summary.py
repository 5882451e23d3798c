import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from tests.support import shared
from tests.widgets import driving
from widgets.views.bars import BarsView
from widgets.views.marked import TextFieldView
from widgets.views.scatter import ScatterView


def table(window, name):
    return window.workbench.record.result.tables[name].to_pylist()


def test_a_file_leads_from_its_systems_to_one_summary_that_rescores_as_it_is_edited(window):
    driving.open_files(window, shared("summary/realsumm_en.csv"))
    driving.run(window)
    page, second = driving.open_page(window, "Systems"), table(window, "systems")[1]["system"]
    driving.click_plot(driving.shown(page, BarsView)[0], 0.2, 1)
    assert page.table.model.rowCount() == 100
    assert page.table.model.text(0, 1) == second
    driving.select_row(page.table, 0)
    (field,) = driving.shown(window, TextFieldView)
    (row, *_) = (each for each in table(window, "scores") if each["system"] == second)
    assert field.box.toPlainText() == row["candidate"]
    assert f"{row['rouge_1_f_surface']:.3f}" in labels(window)
    driving.retype(field, "Anuradha Koirala")
    assert "1.000" in labels(window)


def labels(window):
    return [each.text() for each in driving.shown(window, QLabel)]


def test_ratings_typed_in_the_pane_become_a_column_and_rank_the_metrics(window):
    driving.run_sample(window, "summary", "ja")
    page = driving.open_page(window, "Rate them")
    for key in (Qt.Key.Key_1, Qt.Key.Key_3, Qt.Key.Key_2, Qt.Key.Key_3):
        QTest.keyClick(window.focusWidget(), key)
        driving.settle(window)
    ratings = [row["rated_overall"] for row in table(window, "scores")]
    assert sorted(each for each in ratings if each is not None) == pytest.approx([0, 0, 0.5, 1])
    assert "rated_overall" in {row["rating"] for row in table(window, "correlations")}
    assert window.results.page is page
    assert driving.shown(page, BarsView)


def test_a_long_headline_and_a_warning_leave_the_first_plot_in_sight(window):
    driving.open_files(window, shared("summary/jsts_ja_valid.csv"))
    driving.run(window)
    page = window.results.page
    plot = driving.shown(page, ScatterView)[0]
    assert window.workbench.record.result.warnings and plot.y() > 100
    assert plot.mapTo(page.area, plot.rect().bottomLeft()).y() < page.area.height()
