"""This module shows the fuel plot beside the table of legs, with the likely arrival times."""

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from shipyard.drawing.arrival_histogram import paint_histogram
from shipyard.drawing.fuel_curves import FuelCurves
from shipyard.drawing.fuel_plot import PointerReading
from shipyard.drawing.plot_zoom import WHOLE
from shipyard.drawing.style import resized
from shipyard.gui import theme
from shipyard.gui.legs.editing_state import VoyageEditor
from shipyard.gui.legs.zoomable_fuel_plot import ZoomingPlot
from shipyard.gui.session import LONG_VOYAGE_LEGS
from shipyard.travel.plan import Plan


class LinkedPlot(ZoomingPlot):
    """This fuel plot follows the voyage being edited, and shares the legs table's selection."""

    def __init__(self, editor: VoyageEditor, parent: QWidget) -> None:
        super().__init__(theme.colors(), parent.font())
        self.editor = editor
        self.axis = "legs"
        self._document = editor.document
        self.setAccessibleName("Fuel remaining")
        self.setMinimumWidth(parent.fontMetrics().height() * 14)
        self._drawing_soon = QTimer(self, singleShot=True)
        self._drawing_soon.timeout.connect(self._catch_up)
        for signal in (editor.changed, editor.worked_out):
            signal.connect(self.refresh)
        for signal in (editor.selected, editor.hovered):
            signal.connect(self._highlight)
        editor.selected.connect(self._follow_selection)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def use_axis(self, axis: str) -> None:
        self.axis = axis
        self.span = WHOLE
        self.refresh()

    def refresh(self) -> None:
        """Redraw the voyage's fuel plot, if it is visible.

        A long voyage's plot is put off until the rest of the page has been painted.
        """
        if not self.isVisible():
            return
        if len(self.editor.plan.rows) < LONG_VOYAGE_LEGS:
            self._draw()
        else:
            self.setUpdatesEnabled(False)
            self._drawing_soon.start(0)

    def _catch_up(self) -> None:
        self._draw()
        self.setUpdatesEnabled(True)

    def _draw(self) -> None:
        editor = self.editor
        if self.colors is not theme.colors():
            self.set_colors(theme.colors())
        if self._document is not editor.document:
            self._document = editor.document
            self.span = WHOLE
        curves = FuelCurves(editor.plan, self.axis)
        voyage = editor.voyage
        unplayed = None
        if voyage.log:
            unplayed = Plan(voyage.edit(log=(), rolls=()), editor.ship)
        self.show_curves(curves, curves.lines(editor.other_plans(), unplayed), editor.odds)
        self._highlight()

    def _highlight(self) -> None:
        self.selected = self.editor.selection
        self.hovered = self.editor.hover
        self.viewport().update()

    def _follow_selection(self) -> None:
        if self.editor.selection:
            self.bring_into_view(self.editor.selection[-1])

    def point_at(self, x: float) -> None:
        leg = self.leg_at(x)
        self.pointer = None
        if self.curves and leg >= 0:
            self.pointer = PointerReading(x, self.curves.reading(x, leg))
        self.editor.point_at(leg)
        self._highlight()

    def click_at(self, x: float) -> None:
        leg = self.leg_at(x)
        if leg >= 0:
            self.editor.select([leg])


class ArrivalTimes(QWidget):
    """This widget shows a histogram of arrival times, and hides when the time is certain."""

    def __init__(self, editor: VoyageEditor, parent: QWidget) -> None:
        super().__init__(parent)  # with none, showing it would open a window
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
