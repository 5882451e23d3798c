"""Two runs side by side."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QTabWidget, QWidget

from engines.result import Result
from engines.views import Page, Table
from resources.translation import paragraph, tr
from widgets.layouts import column, row
from widgets.text import Label, button, caption, describe
from widgets.turns import in_turn
from widgets.views.host import Host
from widgets.views.stack import ViewStack
from widgets.views.table import TableView


class ComparisonView(QWidget):
    def __init__(self, result: Result, names: tuple[str, str], back: Callable[[], None]) -> None:
        super().__init__()
        self._host, self._undrawn = Host(self, result.table), dict(enumerate(result.pages))
        self.headline, self.tabs = Label(paragraph(result.headline)), QTabWidget(documentMode=True)
        self._host.renderers[Table] = TableView
        self.back = button(tr("Back to the list"), back)
        describe(self.tabs.tabBar(), tr("Pages of the result"))
        for page in result.pages:
            self.tabs.addTab(QWidget(), caption(page.title))
        runs = Label(f"A: {names[0]}\nB: {names[1]}", "strong")
        top = row(runs, self.back)
        top.setStretch(0, 1)
        column(top, self.headline, self.tabs, on=self, margin=8).setStretch(2, 1)
        self.tabs.currentChanged.connect(self._draw)
        self._draw(0)

    def _draw(self, at: int) -> None:
        page: Page | None = self._undrawn.pop(at, None)
        if not page:
            return
        stack, table = ViewStack(self._host), TableView(self._host) if page.table else None
        parts = (stack, table) if table else (stack,)
        column(*parts, on=self.tabs.widget(at), margin=6).setStretch(len(parts) - 1, 1)
        stack.show_view(page.views)
        if table and page.table:
            in_turn(table, partial(table.show_view, page.table))
