"""The fuel plot in the window, linked to the table, with the arrival times beside it."""

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from shipyard.drawing.curves import Curves
from shipyard.drawing.fuel_plot import FuelPlot
from shipyard.drawing.histogram import paint_histogram
from shipyard.drawing.style import resized
from shipyard.gui import theme
from shipyard.gui.route.editor import VoyageEditor
from shipyard.travel.plan import Plan


class LinkedPlot(FuelPlot):
    def __init__(self, editor: VoyageEditor, parent: QWidget) -> None:
        super().__init__(theme.colors(), parent.font())
        self.editor, self.axis = editor, "legs"
        self.setAccessibleName("Fuel remaining")
        self.setMinimumWidth(parent.fontMetrics().height() * 14)
        for signal in (editor.changed, editor.worked_out):
            signal.connect(self.refresh)
        for signal in (editor.selected, editor.hovered):
            signal.connect(self._highlight)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def use_axis(self, axis: str) -> None:
        self.axis = axis
        self.refresh()

    def refresh(self) -> None:
        editor = self.editor
        if not self.isVisible():
            return
        if self.colors is not theme.colors():
            self.set_colors(theme.colors())
        curves, voyage = Curves(editor.plan, self.axis), editor.voyage
        unplayed = Plan(voyage.edit(log=(), rolls=()), editor.ship) if voyage.log else None
        self.show_curves(curves, curves.lines(editor.other_plans(), unplayed), editor.odds)
        self._highlight()

    def _highlight(self) -> None:
        self.selected, self.hovered = self.editor.selection, self.editor.hover
        self.viewport().update()

    def _under(self, event: QMouseEvent) -> tuple[float, int]:
        x = self.x_at(event.position().x())
        return x, self.leg_at(x)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, leg = self._under(event)
        self.pointer = (x, self.curves.reading(x, leg)) if self.curves and leg >= 0 else None
        self.editor.point_at(leg)
        self._highlight()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (leg := self._under(event)[1]) >= 0:
            self.editor.select([leg])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self.editor.point_at(-1)
        self._highlight()


class ArrivalTimes(QWidget):
    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__()
        self.editor = editor
        self.setAccessibleName("Arrival times")
        self.setFixedWidth(self.fontMetrics().height() * 8)
        self.hide()
        editor.changed.connect(self._refresh)
        editor.worked_out.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        odds = self.editor.odds
        if odds or not self.editor.plan.has_dice:  # it keeps its place while odds are pending
            self.setVisible(bool(odds and odds.spread))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        odds = self.editor.odds
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.colors().base))
            painter.setFont(resized(self.font(), 0.88))
            if odds and odds.spread:
                paint_histogram(
                    painter, QRectF(self.rect()).adjusted(4, 6, -6, -4), odds.spread, theme.colors()
                )
