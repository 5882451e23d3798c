"""Using the real window as a person would, with the real job process behind it."""

import time

from PySide6.QtCore import QEventLoop, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox, QPushButton

from widgets.jobs import Job
from widgets.turns import drawing
from widgets.views.scatter import ScatterView
from widgets.views.table import TableView


def pause(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def settle(window, seconds=300):
    """Wait until no job is running and everything is drawn."""
    deadline, quiet = time.monotonic() + seconds, 0
    while quiet < 4:
        assert time.monotonic() < deadline, "the window never came to rest"
        pause(10)
        parts = (each for kind in (TableView, ScatterView) for each in window.findChildren(kind))
        busy = Job.unfinished() or drawing() or any(each.busy for each in parts)
        quiet = 0 if busy else quiet + 1


def shown(parent, kind):
    """The visible widgets of a class, from the top down."""
    found = [each for each in parent.findChildren(kind) if each.isVisible()]
    return sorted(found, key=lambda each: each.mapTo(parent, each.rect().topLeft()).toTuple()[::-1])


def messages(window):
    return [f"{box.text()}\n{box.detailedText()}".strip() for box in shown(window, QMessageBox)]


def click(widget):
    window = widget.window()
    window = window.parentWidget() if isinstance(window, QMessageBox) else window
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
    settle(window)


def press(parent, text):
    """Click the button whose label starts with `text`."""
    click(next(each for each in shown(parent, QPushButton) if each.text().startswith(text)))


def open_files(window, *paths):
    window.open_paths(list(map(str, paths)))
    settle(window)


def run(window):
    click(window.setup.run_button)
    assert messages(window) == []


def run_sample(window, engine, language="en"):
    click(window.start.samples[engine, language])
    assert messages(window) == []


def open_page(window, title):
    """By title or by position."""
    tabs = window.results.tabs
    titles = [tabs.tabText(at) for at in range(tabs.count())]
    tabs.setCurrentIndex(title if isinstance(title, int) else titles.index(title))
    settle(window)
    return window.results.page


def select_row(table, row):
    index = table.model.index(row, 0)
    table.grid.scrollTo(index)
    QTest.mouseClick(
        table.grid.viewport(), Qt.MouseButton.LeftButton, pos=table.grid.visualRect(index).center()
    )
    settle(table.window())


def click_plot(chart, x, y):
    """Click at these data coordinates; a bar's y is its position from the top."""
    point = chart.canvas.mapFromScene(chart.plot.getViewBox().mapViewToScene(QPointF(x, y)))
    QTest.mouseClick(chart.canvas.viewport(), Qt.MouseButton.LeftButton, pos=point)
    settle(chart.window())


def retype(field, text):
    """Replace the text of a `TextFieldView`."""
    field.box.setFocus()
    field.box.selectAll()
    field.box.insertPlainText(text)
    settle(field.window())


def choose(combo, value):
    window = combo.window()
    combo.setCurrentIndex(combo.findData(value))
    combo.activated.emit(combo.currentIndex())
    settle(window)
