import numpy as np
import pyarrow as pa
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QInputMethodEvent, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QScrollArea

from engines import views
from engines.views import Action, Column, Decision, Link, Mark, Series, Tone
from resources.colours import TONES
from tests.widgets.driving import choose, click_plot, retype, select_row, settle, shown
from widgets.views.bars import BarsView
from widgets.views.controls import SliderView
from widgets.views.heatmap import HeatmapView
from widgets.views.host import Host
from widgets.views.marked import MarkedTextView, TextFieldView
from widgets.views.notes import NoteView
from widgets.views.scatter import ScatterView, representatives
from widgets.views.stack import RENDERERS, SwitchView, ViewStack
from widgets.views.table import TableView

MARKUP = "<b>a</b> &amp; <img src=x>"


@pytest.fixture
def stack(qtbot):
    made = ViewStack(Host(QApplication.instance()))
    qtbot.addWidget(made)
    made.resize(600, 700)
    made.show()
    made.activateWindow()
    return made


def show(stack, *each):
    stack.show_view(each)
    settle(stack)


def heard(signal):
    calls = []
    signal.connect(lambda *values: calls.append(values))
    return calls


def column_of(table, at=0):
    return [table.model.text(row, at) for row in range(table.model.rowCount())]


def test_every_kind_of_view_has_a_renderer():
    assert set(views.View.__args__) == {*RENDERERS, views.Live}


def test_markup_in_users_text_stays_text(stack):
    bars = views.Bars(MARKUP, [MARKUP], [Series(MARKUP, [1.0]), Series("b", [2.0])], axis=MARKUP)
    table = views.Table(pa.table({MARKUP: [MARKUP]}))
    show(stack, views.Note(MARKUP), views.Figures([views.Figure(MARKUP, MARKUP)]), bars, table)
    labels = [each for each in shown(stack, QLabel) if "<b>" in each.text()]
    assert len(labels) == 5 and {each.textFormat() for each in labels} == {Qt.TextFormat.PlainText}
    assert shown(stack, BarsView)[0].plot.getAxis("bottom").label.toPlainText().strip() == MARKUP
    model = shown(stack, TableView)[0].model
    tooltip = model.data(model.index(0, 0), Qt.ItemDataRole.ToolTipRole)
    assert QTextDocumentFragment.fromHtml(tooltip).toPlainText() == MARKUP


def test_marks_stay_on_their_word_after_an_emoji_and_a_windows_line_break(stack):
    text = "𠮷😀\r\nthe word"
    show(stack, views.MarkedText("", text, [Mark(text.index("word"), len(text), key="k")]))
    stack.host.lit.emit(("k",))
    (lit,) = shown(stack, MarkedTextView)[0].box.extraSelections()
    assert lit.cursor.selectedText() == "word"


def test_hovering_a_heatmap_cell_lights_its_row_and_column(stack):
    heatmap = views.Heatmap("", ["a", "b"], ["c"], [[0.1], [0.9]], row_keys=["a", "b"], column_keys=["c"])
    marks = [Mark(at, at + 1, key=key) for at, key in enumerate("abc")]
    show(stack, heatmap, views.MarkedText("", "abc", marks))
    cells = shown(stack, HeatmapView)[0].cells
    QTest.mouseMove(cells, cells.cell_rect(1, 0).center())
    settle(stack)
    lit = shown(stack, MarkedTextView)[0].box.extraSelections()
    assert [each.cursor.selectedText() for each in lit] == ["b", "c"]


def test_a_wide_heatmap_keeps_its_margin_in_view_as_it_scrolls(stack):
    columns = [f"edit {at}" for at in range(80)]
    margin = Series("unmatched", [1.0])
    show(stack, views.Heatmap("", ["a"], columns, [[0.0] * 80], row_margin=margin))
    cells, area = shown(stack, HeatmapView)[0].cells, shown(stack, QScrollArea)[0]
    for position in (0, 200, area.horizontalScrollBar().maximum()):
        area.horizontalScrollBar().setValue(position)
        spot = cells.mapToParent(cells.cell_rect(0, 80).center())
        assert area.viewport().grab().toImage().pixelColor(spot).name() == TONES["bad"]


def test_a_long_cell_shows_its_opening_and_is_copied_whole(stack):
    text = "とても長い回答\n" * 400
    show(stack, views.Table(pa.table({"text": [text]})))
    table = shown(stack, TableView)[0]
    assert table.model.data(table.model.index(0, 0)).startswith("とても長い回答 とても")
    select_row(table, 0)
    table.grid.setFocus()
    QTest.keyClick(table.grid, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text() == text


def test_a_point_at_infinity_leaves_the_others_in_view(stack):
    table = pa.table({"x": [0.0, 1.0, np.inf], "y": [0.0, 1.0, 1.0]})
    show(stack, views.Scatter("", table, Column("x"), Column("y")))
    assert shown(stack, ScatterView)[0].drawn.tolist() == [0, 1]


def test_clicking_a_mark_offers_its_actions(stack):
    easier = Action("easy", decisions=[Decision("word", "hard", "easy")])
    show(stack, views.MarkedText("", "hard word", [Mark(0, 4, Tone.WARNING, actions=[easier])]))
    acted, box = heard(stack.host.acted), shown(stack, MarkedTextView)[0].box
    QTest.mouseClick(box.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(12, 12))
    menu = box.findChild(QMenu)
    menu.actions()[0].trigger()
    menu.close()
    assert acted == [(easier,)]


def test_clicking_a_bar_names_its_key(stack):
    show(stack, views.Bars("", ["A", "B"], [Series("", [0.9, 0.4])], link=Link("system", ["a", "b"])))
    filtered = heard(stack.host.filtered)
    click_plot(shown(stack, BarsView)[0], 0.2, 1)
    assert filtered == [("system", "b", "B")]


def test_clicking_a_point_picks_every_row_at_that_spot(stack):
    table = pa.table({"x": [0.0, 1.0, None, 1.0, 2.0], "y": [0.0, 1.0, 1.0, 1.0, 0.5]})
    show(stack, views.Scatter("", table, Column("x"), Column("y")))
    picked = heard(stack.host.picked)
    click_plot(shown(stack, ScatterView)[0], 1, 1)
    assert picked[0][0].tolist() == [1, 3]


def test_a_crowded_scatter_is_thinned_but_keeps_its_outlier():
    x, y = np.random.default_rng(0).normal(size=(2, 100_000))
    x[777] = y[777] = 40
    drawn = representatives(x, y, [[-50, 50], [-50, 50]])
    assert 777 in drawn and len(drawn) < 6000


def test_zooming_in_shows_the_points_that_were_left_out(stack):
    x = np.arange(50_000.0)
    show(stack, views.Scatter("", pa.table({"x": x, "y": x}), Column("x"), Column("y")))
    scatter = shown(stack, ScatterView)[0]
    scatter.plot.setRange(xRange=(100, 200), yRange=(100, 200), padding=0)
    settle(stack)
    assert scatter.drawn.tolist() == list(range(100, 201))


@pytest.mark.parametrize(
    "view",
    [
        views.Bars("", [], []),
        views.Bars("", ["a"], [Series("", [None], [None], [None])]),
        views.Lines("", [], [Series("", [])]),
        views.Lines("", [1.0], [Series("", [None], [None], [None])]),
        views.Heatmap("", [], ["a"], [], column_margin=Series("left", [1.0])),
        views.Heatmap("", [], [], []),
        views.Scatter("", pa.table({"x": pa.array([], "float64")}), Column("x"), Column("x"), Column("x")),
        views.Table(pa.table({"x": pa.array([], "string")})),
        views.Switch("", []),
    ],
)
def test_an_empty_view_draws(stack, view):
    show(stack, view)
    assert shown(stack, RENDERERS[type(view)]) and not stack.grab().isNull()
    for chart in shown(stack, BarsView):
        assert chart.hint(QPointF(0, 5)) == ""


def test_a_table_sorts_searches_and_opens_the_row_that_was_clicked(stack):
    table = pa.table({"id": ["10", "9", "100"], "text": ["ＡＢＣ shop", "other", "abc"]})
    show(stack, views.Table(table, panel="row"))
    view, opened = shown(stack, TableView)[0], heard(stack.host.opened)
    view.sort_by(0)
    assert column_of(view) == ["9", "10", "100"]
    view.sort_by(0)
    view.search.setText("abc")
    settle(stack)
    assert column_of(view) == ["100", "10"]
    select_row(view, 1)
    assert opened[0][0] == views.Query("row", 0, {"id": "10", "text": "ＡＢＣ shop"})


def test_a_million_rows_are_filtered_without_being_copied_into_python(stack):
    show(
        stack, views.Table(pa.table({"n": np.arange(1_000_000), "k": np.arange(1_000_000) % 1000}), sort="-n")
    )
    view = shown(stack, TableView)[0]
    view.keep_key("k", 7, "seven")
    settle(stack)
    assert (view.count.text(), view.model.text(0, 0)) == ("1,000 of 1,000,000", "999007")


def test_a_field_keeps_its_focus_and_text_when_other_views_come_and_go(stack):
    field = views.TextField("text", "", "old")
    show(stack, field)
    editor = shown(stack, TextFieldView)[0]
    stack.host.edited.connect(lambda control, value: stack.host.fields.update({control.key: value}))
    retype(editor, "new ")
    show(stack, views.Note("above"), views.TextField("text", "", "new"))
    assert shown(stack, TextFieldView) == [editor] and editor.box.hasFocus() and editor.box.text == "new "
    assert shown(stack, NoteView)[0].y() < editor.y()


def test_japanese_input_is_reported_only_once_committed_and_survives_an_update(stack):
    show(stack, views.TextField("text", "", ""))
    box, edited = shown(stack, TextFieldView)[0].box, heard(stack.host.edited)
    QApplication.sendEvent(box, QInputMethodEvent("にほん", []))
    show(stack, views.TextField("text", "", ""))
    assert edited == [] and box.textCursor().block().layout().preeditAreaText() == "にほん"
    commit = QInputMethodEvent()
    commit.setCommitString("日本")
    QApplication.sendEvent(box, commit)
    assert [value for _, value in edited] == ["日本"]


def test_unsaved_typing_goes_to_the_example_it_was_typed_in(stack):
    first = views.TextField("text", "", "one", saves=Decision("answer", "1"))
    show(stack, first)
    settled = heard(stack.host.settled)
    shown(stack, TextFieldView)[0].box.insertPlainText("x")
    show(stack, views.TextField("text", "", "two", saves=Decision("answer", "2")))
    assert settled == [(first, "xone")]


def test_a_switch_stays_on_its_option_when_updated(stack):
    def switch(version):
        return views.Switch("", [views.Option(name, [views.Note(name + version)]) for name in "ab"])

    show(stack, switch("1"))
    choose(shown(stack, SwitchView)[0].choice, "1")
    show(stack, switch("2"))
    assert [each.text() for each in shown(shown(stack, NoteView)[0], QLabel)] == ["b2"]


def test_a_slider_for_a_setting_reruns_once_it_rests(stack, qtbot):
    show(stack, views.Slider("breadth", "", "0.5", step=0.1, reruns=True))
    slider = shown(stack, SliderView)[0].slider
    with qtbot.waitSignal(stack.host.acted) as acted:
        for _ in range(2):
            QTest.keyClick(slider, Qt.Key.Key_Right)
    assert acted.args[0].settings == {"breadth": "0.7"}
