"""One tab of a result: its views, and the table that they filter."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter, QWidget

from engines.views import Live, Page
from widgets.layouts import column, scrolling
from widgets.results.panel import LiveView
from widgets.results.session import Session
from widgets.turns import in_turn
from widgets.views.chart import Chart
from widgets.views.stack import ViewStack
from widgets.views.table import TableView

_VIEWS_SHARE = 0.65


class PageView(QSplitter):
    """Drawn when first looked at."""

    def __init__(self, session: Session, page: Page) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.page, self.host, self._session = page, session.host(self), session
        self.stack: ViewStack | None = None
        self.table: TableView | None = None
        self.host.renderers[Live] = partial(LiveView, session)
        self.host.acted.connect(session.act)

    def show_page(self, page: Page) -> None:
        self.page = page
        if self.stack:
            in_turn(self.area, self._draw_views, self._draw_table)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            in_turn(self, self._come_forward)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize) and self.stack:
            (self._fit_plots if watched is self.stack else self._divide)(self.stack)
        return False

    def _divide(self, stack: ViewStack) -> None:
        """Until the user drags the divider, the views get the height they need, up to a share of the page."""
        needed = max(
            stack.minimumSizeHint().height(), stack.heightForWidth(self.area.viewport().width() - 16)
        )
        height = min(max(needed + 18, self.area.height()), self._most_for_views)
        if height != self.area.height():
            self.setSizes([height, self.height() - self.handleWidth() - height])
        self._fit_plots(stack)

    def _fit_plots(self, stack: ViewStack) -> None:
        """So that a long headline does not push a plot's axis out of sight."""
        for chart in stack.findChildren(Chart):
            if chart.lines_high and chart.isVisible():
                chart.fit_within(self._most_for_views - chart.mapTo(stack, QPoint()).y() - 18)

    @property
    def _most_for_views(self) -> int:
        return int(_VIEWS_SHARE * self.height())

    def _come_forward(self) -> None:
        if not self.isVisible():
            return
        if not (self.page.table and self.page.table.panel):
            self._session.turned.emit()
        if not self.stack:
            self._build()
        elif self.table:
            self.table.open_selected()

    def _build(self) -> None:
        self.stack = ViewStack(self.host)
        self.area = scrolling(self.stack, margin=8)
        self.addWidget(self.area)
        self.area.setVisible(bool(self.page.views))
        if self.page.table:
            self.table, holder = TableView(self.host, opens_first=True), QWidget()
            column(self.table, on=holder).setContentsMargins(8, 4, 8, 8)
            self.addWidget(holder)
            self.setSizes([1, 1000])
            for each in (self.area, self.stack):
                each.installEventFilter(self)
            self.splitterMoved.connect(lambda: self.area.removeEventFilter(self))
            self.host.filtered.connect(self.table.keep_key)
            self.host.picked.connect(self.table.keep_rows)
        self.show_page(self.page)

    def _draw_views(self) -> None:
        if self.stack:
            self.stack.show_view(self.page.views)

    def _draw_table(self) -> None:
        """After the views, which would otherwise make it paint again as each takes its room."""
        if self.table and self.page.table:
            self.table.show_view(self.page.table)
