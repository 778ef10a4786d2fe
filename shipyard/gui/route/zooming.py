"""A fuel plot that zooms and pans along the voyage, by mouse and by keyboard."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication

from shipyard.drawing.fuel_plot import FuelPlot
from shipyard.drawing.span import WHOLE
from shipyard.drawing.style import RIGHT, Colors, draw_text, faded

Key = Qt.Key
ZOOM_STEP, PAN_STEP = 1.5, 0.2
NOTCH = 120  # of a mouse wheel, as Qt counts it
ZOOM_KEYS = {Key.Key_Plus: 1, Key.Key_Equal: 1, Key.Key_Minus: -1}
PAN_KEYS = {Key.Key_Left: -1, Key.Key_Right: 1}
NARROWEST = 1e-6  # of the whole, which is a minute of a voyage of two years


class ZoomingPlot(FuelPlot):
    def __init__(self, colors: Colors, font: QFont) -> None:
        super().__init__(colors, font)
        self._held_at: float | None = None
        self._is_dragged = False
        self.setAccessibleDescription(
            "Plus and minus zoom, the arrows pan, and Home shows the whole voyage."
        )

    def point_at(self, x: float) -> None:
        """A plot that reads out its figures does so here."""

    def click_at(self, x: float) -> None:
        """A plot that selects its legs does so here."""

    def zoom(self, steps: float, place: float = 0.5) -> None:
        if self.curves and self.curves.plan.rows:
            narrowest = NARROWEST if self.curves.unit else 0.01 / self.curves.edges[-1]
            self.show_span(self.span.zoomed(ZOOM_STEP**steps, place, narrowest))

    def bring_into_view(self, leg: int) -> None:
        edges = self.curves.edges if self.curves else []
        if self.span != WHOLE and leg + 1 < len(edges):
            self.show_span(self.span.showing(edges[leg] / edges[-1], edges[leg + 1] / edges[-1]))

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, pixel = event.angleDelta(), event.position().x()
        if abs(turn.x()) > abs(turn.y()):
            self.show_span(self.span.moved(-turn.x() / NOTCH * PAN_STEP))
        else:
            place = (pixel - self.area.left()) / self.area.width()
            self.zoom(turn.y() / NOTCH, min(max(place, 0), 1))
        self.point_at(self.x_at(pixel))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held_at, self._is_dragged = event.position().x(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = event.position().x()
        if self._held_at is not None and self.span != WHOLE:
            self._is_dragged |= abs(pixel - self._held_at) >= QApplication.startDragDistance()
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
        """Adds a bar that shows which stretch is in view, and a word on how to change that."""
        super().paint_in_front(painter)
        box, span, line = self.area, self.span, painter.fontMetrics().height()
        if span != WHOLE:
            track = QRectF(box.left(), box.bottom() - 3, box.width(), 3)
            painter.fillRect(track, faded(self.colors.muted, 0.3))
            width = max(line / 2, box.width() * span.width)
            left = min(box.left() + box.width() * span.start, box.right() - width)
            painter.fillRect(QRectF(left, track.top(), width, 3), QColor(self.colors.text))
        if span != WHOLE or self.pointer:
            hint = "Scroll to zoom" if span == WHOLE else "Drag to pan, or double-click to see all"
            empty = min(self.frames[-1].point(0, 0).y(), box.bottom() - 3)
            corner = QRectF(box.left(), empty - line, box.width() - 4, line)
            draw_text(painter, corner, hint, self.colors.muted, RIGHT)
