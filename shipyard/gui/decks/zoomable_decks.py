"""This module paints some decks of a plan in a widget, and zooms and pans them."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from shipyard.decks.plan import Deck
from shipyard.drawing.decks.deck_painter import DeckStyle, paint_deck
from shipyard.drawing.style import CENTRE, Colors, draw_text
from shipyard.gui import theme
from shipyard.gui.decks.arrange_decks import PlacedDeck, arrange_decks

MARGIN = 4  # pixels
CLOSEST = 96  # pixels to a door's width
ZOOM_STEP = 1.25
SHARPEN_AFTER = 90  # milliseconds without a zoom or a pan


class ZoomableDecks(QWidget):
    """This widget shows decks, or a sentence in place of none.

    The painted decks are kept as an image. A zoom or a pan stretches that until the hand rests.
    """

    zoomed = Signal()  # the decks may now be at another scale

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.decks: tuple[Deck, ...] = ()
        self.remark = ""
        self.zoom = 1.0  # at which the decks just fit
        self.offset = QPointF()
        self._fitted: list[PlacedDeck] = []
        self._image = QPixmap()
        self._image_view = self.zoom, self.offset
        self._image_look: tuple[Colors, float] | None = None
        self._sharpen = QTimer(self, singleShot=True, interval=SHARPEN_AFTER)
        self._sharpen.timeout.connect(self._discard_image)

    def show_decks(self, decks: Sequence[Deck], remark: str = "") -> None:
        """Show these decks, at the same zoom as those before them."""
        if (tuple(decks), remark) != (self.decks, self.remark):
            self.decks, self.remark = tuple(decks), remark
            self._arrange()

    @property
    def placed(self) -> list[PlacedDeck]:
        """This lists the decks where they now are on the screen."""
        return [each.zoomed(self.zoom, self.offset) for each in self._fitted]

    def _arrange(self) -> None:
        space = QRectF(self.rect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
        caption = self.fontMetrics().height() if len(self.decks) > 1 else 0
        self._fitted = arrange_decks(self.decks, space, caption)
        self._discard_image()
        self.zoomed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        before = event.oldSize()
        if not before.isEmpty():
            x, y = self.offset.x() / before.width(), self.offset.y() / before.height()
            self.offset = QPointF(x * self.width(), y * self.height())
        self._arrange()

    def fit(self) -> None:
        self._look_at(1, QPointF())
        self._discard_image()

    def zoom_by(self, times: float, about: QPointF | None = None) -> None:
        """Zoom in or out, keeping still a point on the screen or else the middle."""
        if not self._fitted:
            return
        if about is None:
            about = QRectF(self.rect()).center()
        closest = CLOSEST / min(each.scale * each.deck.unit for each in self._fitted)
        zoom = max(1, min(closest, self.zoom * times))
        self._look_at(zoom, about - (about - self.offset) * (zoom / self.zoom))

    def pan_by(self, pixels: QPointF) -> None:
        self._look_at(self.zoom, self.offset + pixels)

    def _look_at(self, zoom: float, offset: QPointF) -> None:
        """Zoom and pan, but never so far that the decks are lost off the edge."""
        x = min(0, max(offset.x(), self.width() * (1 - zoom)))
        y = min(0, max(offset.y(), self.height() * (1 - zoom)))
        if (zoom, QPointF(x, y)) != (self.zoom, self.offset):
            self.zoom, self.offset = zoom, QPointF(x, y)
            self._sharpen.start()
            self.update()
            self.zoomed.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def _discard_image(self) -> None:
        self._sharpen.stop()
        self._image_look = None
        self.update()

    def _painted(self, colors: Colors) -> QPixmap:
        image = QPixmap(self.size() * self.devicePixelRatioF())
        image.setDevicePixelRatio(self.devicePixelRatioF())
        image.fill(QColor(colors.base))
        line = self.fontMetrics().height()
        with QPainter(image) as painter:
            painter.setFont(self.font())
            for each in self.placed:
                box = each.box
                if len(self.decks) > 1:
                    caption = QRectF(box.left(), box.top() - line, box.width(), line)
                    draw_text(painter, caption, each.deck.name, colors.muted, CENTRE)
                if box.intersects(QRectF(self.rect())):
                    painter.save()
                    painter.translate(each.origin)
                    painter.scale(each.scale, each.scale)
                    paint_deck(painter, each.deck, DeckStyle(colors), each.scale)
                    painter.restore()
            if not self.decks:
                painter.setPen(QColor(colors.muted))
                room = self.rect().adjusted(2 * line, 0, -2 * line, 0)
                painter.drawText(room, CENTRE | Qt.TextFlag.TextWordWrap, self.remark)
        return image

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        look = colors, self.devicePixelRatioF()
        if look != self._image_look:
            self._image, self._image_look = self._painted(colors), look
            self._image_view = self.zoom, self.offset
        zoom, offset = self._image_view
        times = self.zoom / zoom
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colors.base))
            painter.translate(self.offset - offset * times)
            painter.scale(times, times)
            painter.drawPixmap(0, 0, self._image)
            painter.resetTransform()
            self.paint_marks(painter, colors)

    def paint_marks(self, painter: QPainter, colors: Colors) -> None:
        """Paint whatever changes too often to be part of the image of the decks."""
