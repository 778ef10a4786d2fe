"""This module has the map beside Where next, on which the GM clicks a place to price a trip."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from shipyard.gui.map.trips_map import TripsMap
from shipyard.maps.map_model import Place

CLICK_REACH = 16  # pixels


class ProfitMap(TripsMap):
    """This is the GM's map of the ports in reach, which tells of each place that is clicked."""

    place_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._pressed_at = QPointF()
        self.setToolTip(
            "Each figure is the profit for a day. Click any place to price a trip there.\n"
            "Drag to move the map, and scroll to zoom. Double-click to go back."
        )

    def pixel_of(self, place: Place) -> QPointF:
        return self.drawn.pixel(self.view, place.point)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._pressed_at = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        moved = (event.position() - self._pressed_at).manhattanLength()
        if event.button() == Qt.MouseButton.LeftButton and moved < QApplication.startDragDistance():
            index = self.drawn.nearest(self.view, event.position(), CLICK_REACH)
            if index is not None:
                self.place_clicked.emit(self.chart.place[index])
