"""This module wraps a painter whose unit is the yard, with what each part of a deck needs of it."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPen, QPolygonF

from shipyard.decks.geometry import Point, Segment
from shipyard.drawing.decks.inks import DeckInks

FLAT, SQUARE, ROUND = Qt.PenCapStyle.FlatCap, Qt.PenCapStyle.SquareCap, Qt.PenCapStyle.RoundCap
NO_PEN, NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
LEAST_DOTS_FOR_SYMBOLS = 8  # to a yard; with fewer, only what is large is drawn
EVERYWHERE = QRectF(-1e7, -1e7, 2e7, 2e7)


def polygon_of(points: Iterable[Point]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


def lines_of(segments: Iterable[Segment]) -> list[QLineF]:
    return [QLineF(x0, y0, x1, y1) for (x0, y0), (x1, y1) in segments]


def _in_view(painter: QPainter, is_raster: bool) -> QRectF:
    view = painter.clipBoundingRect() if painter.hasClipping() else EVERYWHERE
    if is_raster:
        inverse, _ = painter.worldTransform().inverted()
        view = view.intersected(inverse.mapRect(QRectF(painter.window())))
    return view


class DeckCanvas:
    """This is a painter together with its inks, its scale, and the part of it that is in view.

    Sizes given in units are in yards on most plans, and grow with the doors on a plan of blocks.
    """

    def __init__(
        self, painter: QPainter, inks: DeckInks, pixels_per_yard: float, unit: int = 1
    ) -> None:
        self.painter = painter
        self.inks = inks
        self.unit = unit
        self.pixels_per_yard = pixels_per_yard
        self.pixels_per_unit = pixels_per_yard * unit
        self.is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
        # A printer has finer dots than a screen, so a page can show more at the same size.
        self.dots_per_unit = self.pixels_per_unit * (1 if self.is_raster else 2)
        self.is_far_off = self.dots_per_unit < LEAST_DOTS_FOR_SYMBOLS
        margin = 2 * unit  # for what reaches beyond its room, such as a turret's barrels
        self.view = _in_view(painter, self.is_raster).adjusted(-margin, -margin, margin, margin)

    def weight(self, units: float, least_pixels: float) -> float:
        """Return the yards of a line that is so many units wide, but never too thin to see."""
        least = least_pixels if self.is_raster else least_pixels * 0.7
        return max(units * self.unit, least / self.pixels_per_yard)

    def use_pen(
        self,
        color: QColor,
        width: float,
        cap: Qt.PenCapStyle = FLAT,
        dashes: Sequence[float] = (),
    ) -> None:
        """Take up a pen and no brush. The width and the dashes are in yards."""
        pen = QPen(color, width, c=cap, j=Qt.PenJoinStyle.RoundJoin)
        if dashes or self.is_far_off:  # round joins take Qt much longer
            pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
        if dashes:
            pen.setDashPattern([length / width for length in dashes])
        self.painter.setPen(pen)
        self.painter.setBrush(NO_BRUSH)

    def fill(self, shape: QPolygonF, color: QColor) -> None:
        self.painter.setPen(NO_PEN)
        self.painter.setBrush(color)
        self.painter.drawPolygon(shape)

    def seen(self, lines: list[QLineF], within: QRectF) -> list[QLineF]:
        """Return the lines that may be in view, given a box that holds them all."""
        if self.view.contains(within):
            return lines
        left, top = self.view.left(), self.view.top()
        right, bottom = self.view.right(), self.view.bottom()
        return [
            line
            for line in lines
            if (line.x1() > left or line.x2() > left)
            and (line.x1() < right or line.x2() < right)
            and (line.y1() > top or line.y2() > top)
            and (line.y1() < bottom or line.y2() < bottom)
        ]

    def rule(
        self, lines: Sequence[QLineF], color: QColor, width: float, cap: Qt.PenCapStyle = FLAT
    ) -> None:
        if lines:
            self.use_pen(color, width, cap)
            self.painter.drawLines(lines)
