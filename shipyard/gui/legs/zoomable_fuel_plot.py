"""This module lets the GM zoom and pan a fuel plot along the voyage."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication

from shipyard.drawing.fuel_plot import FuelPlot
from shipyard.drawing.plot_zoom import WHOLE
from shipyard.drawing.style import RIGHT, Colors, draw_text, faded

Key = Qt.Key
ZOOM_STEP = 1.5
PAN_STEP = 0.2
NOTCH = 120  # of a mouse wheel, as Qt counts it
ZOOM_KEYS = {Key.Key_Plus: 1, Key.Key_Equal: 1, Key.Key_Minus: -1}
PAN_KEYS = {Key.Key_Left: -1, Key.Key_Right: 1}
NARROWEST = 1e-6  # of the whole, which is a minute of a voyage of two years


class ZoomingPlot(FuelPlot):
    """A zooming plot is a fuel plot that zooms and pans by mouse and by keyboard."""

    def __init__(self, colors: Colors, font: QFont) -> None:
        super().__init__(colors, font)
        self._held_at: float | None = None
        self._is_dragged = False
        self.setAccessibleDescription(
            "Plus and minus zoom, the arrows pan, and Home shows the whole voyage."
        )

    def point_at(self, x: float) -> None:
        """Respond to the mouse hovering at `x` on a voyage's fuel plot.

        This does nothing until a subclass overrides it.
        """

    def click_at(self, x: float) -> None:
        """Respond to a click at `x` on a voyage's fuel plot.

        This does nothing until a subclass overrides it.
        """

    def zoom(self, steps: float, place: float = 0.5) -> None:
        """Zoom the fuel plot in by `steps`, or out if that is negative.

        The point at `place` stays still: 0 is the view's left edge, and 1 is its right edge.
        """
        if not (self.curves and self.curves.plan.rows):
            return
        narrowest = NARROWEST
        if not self.curves.unit:  # the axis counts legs, so stop at a hundredth of one
            narrowest = 0.01 / self.curves.edges[-1]
        self.show_span(self.span.zoomed(ZOOM_STEP**steps, place, narrowest))

    def bring_into_view(self, leg: int) -> None:
        if not self.curves or self.span == WHOLE:
            return
        edges = self.curves.edges
        if leg + 1 < len(edges):
            self.show_span(self.span.showing(edges[leg] / edges[-1], edges[leg + 1] / edges[-1]))

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        pixel = event.position().x()
        if abs(turn.x()) > abs(turn.y()):
            self.show_span(self.span.moved(-turn.x() / NOTCH * PAN_STEP))
        else:
            place = (pixel - self.area.left()) / self.area.width()
            self.zoom(turn.y() / NOTCH, min(max(place, 0), 1))
        self.point_at(self.x_at(pixel))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held_at = event.position().x()
        self._is_dragged = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = event.position().x()
        if self._held_at is not None and self.span != WHOLE:
            if abs(pixel - self._held_at) >= QApplication.startDragDistance():
                self._is_dragged = True
            if self._is_dragged:
                self.show_span(self.span.moved((self._held_at - pixel) / self.area.width()))
                self._held_at = pixel
        self.point_at(self.x_at(pixel))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held_at is not None and not self._is_dragged:
            self.click_at(self.x_at(event.position().x()))
        self._held_at = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.show_span(WHOLE)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Key(event.key())
        if key in ZOOM_KEYS:
            self.zoom(ZOOM_KEYS[key])
        elif key in PAN_KEYS:
            self.show_span(self.span.moved(PAN_KEYS[key] * PAN_STEP))
        elif key == Key.Key_Home:
            self.show_span(WHOLE)
        else:
            event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self.point_at(-1)

    def paint_in_front(self, painter: QPainter) -> None:
        """Paint the plot's foreground, with a hint on zooming and, if zoomed in, a scroll bar."""
        super().paint_in_front(painter)
        if self.span != WHOLE:
            self._paint_scroll_bar(painter)
            self._paint_hint(painter, "Drag to pan, or double-click to see all")
        elif self.pointer:
            self._paint_hint(painter, "Scroll to zoom")

    def _paint_scroll_bar(self, painter: QPainter) -> None:
        box = self.area
        track = QRectF(box.left(), box.bottom() - 3, box.width(), 3)
        painter.fillRect(track, faded(self.colors.muted, 0.3))
        width = max(painter.fontMetrics().height() / 2, box.width() * self.span.width)
        left = min(box.left() + box.width() * self.span.start, box.right() - width)
        painter.fillRect(QRectF(left, track.top(), width, 3), QColor(self.colors.text))

    def _paint_hint(self, painter: QPainter, hint: str) -> None:
        box = self.area
        line = painter.fontMetrics().height()
        empty = min(self.frames[-1].point(0, 0).y(), box.bottom() - 3)
        corner = QRectF(box.left(), empty - line, box.width() - 4, line)
        draw_text(painter, corner, hint, self.colors.muted, RIGHT)
