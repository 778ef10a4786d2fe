"""This module has the few strokes that every symbol is drawn with."""

import math
from collections.abc import Sequence
from enum import Enum, auto

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath

from shipyard.decks.geometry import Point
from shipyard.drawing.decks.canvas import polygon_of


class Ink(Enum):
    """Each of these is a fill with an outline, except for the last three."""

    BODY = auto()
    METAL = auto()
    CLOTH = auto()
    WOOD = auto()
    GLOW = auto()
    LEAF = auto()
    FUEL = auto()
    HOT = auto()
    DARK = auto()
    LINE = auto()  # a fine line with no fill
    WASH = auto()  # a faint fill with no line
    PAINT = auto()  # a marking on the floor


LEAST_FOR_PANELS = 5  # yards across a symbol
PANEL = 1.1  # and along one of its panels
SEAM = 0.16  # from an edge to the line inside it


def spread(count: int, start: float = -1, end: float = 1) -> list[float]:
    """Return the middles of so many equal parts of a span."""
    return [start + (end - start) * (number + 0.5) / count for number in range(count)]


class Sketch:
    """This collects a symbol's shapes in layers, each of one ink and over those before it.

    Places run from -1 to 1 across its width, and from -1 at its back to 1 at its front. A radius
    is a share of half its shorter side, so circles stay round.
    """

    def __init__(self, width: float, depth: float) -> None:
        self.width, self.depth = width, depth
        self.half = min(width, depth) / 2
        # How far a radius of 1 reaches in each direction.
        self.across, self.along = self.half * 2 / width, self.half * 2 / depth
        self.layers: list[tuple[Ink, QPainterPath]] = []

    def _path(self, ink: Ink) -> QPainterPath:
        if not self.layers or self.layers[-1][0] != ink:
            path = QPainterPath()
            path.setFillRule(Qt.FillRule.WindingFill)
            self.layers.append((ink, path))
        return self.layers[-1][1]

    def _has_panels(self, ink: Ink, breadth: float) -> bool:
        """Say whether a part of a large machine is so broad that it would look blank."""
        is_plain = ink in (Ink.BODY, Ink.METAL)
        return is_plain and self.half * 2 >= LEAST_FOR_PANELS and breadth > 4 * SEAM

    def _panel(self, box: QRectF, corner: float) -> None:
        inner, path = box.adjusted(SEAM, SEAM, -SEAM, -SEAM), self._path(Ink.LINE)
        corner = max(0, corner - SEAM)
        path.addRoundedRect(inner, corner, corner)
        if min(box.width(), box.height()) > 2 * PANEL:
            return
        count = self.how_many(max(inner.width(), inner.height()) - 2 * corner, PANEL)
        for share in spread(count, 0, 1):
            if inner.width() > inner.height():
                x = inner.left() + corner + (inner.width() - 2 * corner) * share
                path.addPolygon(polygon_of([(x, inner.top()), (x, inner.bottom())]))
            else:
                y = inner.top() + corner + (inner.height() - 2 * corner) * share
                path.addPolygon(polygon_of([(inner.left(), y), (inner.right(), y)]))

    def _yards(self, x: float, y: float) -> Point:
        return x * self.width / 2, y * self.depth / 2

    def how_many(self, yards: float, each: float, least: int = 1, most: int = 40) -> int:
        """Return how many details of about some size to draw along a length."""
        return max(least, min(most, round(yards / each)))

    def box(
        self, ink: Ink, left: float, back: float, right: float, front: float, radius: float = 0
    ) -> None:
        box = QRectF(QPointF(*self._yards(left, back)), QPointF(*self._yards(right, front)))
        box = box.normalized()
        corner = min(radius * self.half, box.width() / 2, box.height() / 2)
        if corner:
            self._path(ink).addRoundedRect(box, corner, corner)
        else:
            self._path(ink).addRect(box)
        if self._has_panels(ink, min(box.width(), box.height())):
            self._panel(box, corner)

    def whole(self, ink: Ink, radius: float = 0, inset: float = 0) -> None:
        x, y = 1 - inset * self.across, 1 - inset * self.along
        self.box(ink, -x, -y, x, y, radius)

    def pair(
        self, ink: Ink, left: float, back: float, right: float, front: float, radius: float = 0
    ) -> None:
        """Add a box and its mirror image."""
        self.box(ink, left, back, right, front, radius)
        self.box(ink, -right, back, -left, front, radius)

    def disc(self, ink: Ink, x: float, y: float, radius: float) -> None:
        size = radius * self.half
        self._path(ink).addEllipse(QPointF(*self._yards(x, y)), size, size)
        if self._has_panels(ink, size / 2):
            self.disc(Ink.LINE, x, y, radius - SEAM / self.half)

    def shape(self, ink: Ink, points: Sequence[Point]) -> None:
        path = self._path(ink)
        path.addPolygon(polygon_of(self._yards(x, y) for x, y in points))
        path.closeSubpath()

    def symmetric(self, ink: Ink, right_half: Sequence[Point]) -> None:
        self.shape(ink, [*right_half, *((-x, y) for x, y in reversed(right_half))])

    def line(self, *points: Point, ink: Ink = Ink.LINE) -> None:
        self._path(ink).addPolygon(polygon_of(self._yards(x, y) for x, y in points))

    def ribs(self, count: int, left: float, back: float, right: float, front: float) -> None:
        """Divide a box into so many parts with lines that run from back to front."""
        for number in range(1, count):
            x = left + (right - left) * number / count
            self.line((x, back), (x, front))

    def rungs(self, count: int, left: float, back: float, right: float, front: float) -> None:
        """Divide a box into so many parts with lines that run across it."""
        for number in range(1, count):
            y = back + (front - back) * number / count
            self.line((left, y), (right, y))

    def polar(self, x: float, y: float, radius: float, degrees: float) -> Point:
        turn = math.radians(degrees)
        return x + math.cos(turn) * radius * self.across, y + math.sin(turn) * radius * self.along

    def spokes(self, count: int, x: float, y: float, inner: float, outer: float) -> None:
        for angle in spread(count, 0, 360):
            self.line(self.polar(x, y, inner, angle), self.polar(x, y, outer, angle))

    def arc(
        self, ink: Ink, x: float, y: float, radii: tuple[float, float], degrees: tuple[float, float]
    ) -> None:
        """Add part of a ring."""
        start, end = degrees
        steps = max(1, round((end - start) / 10))
        angles = [start + (end - start) * step / steps for step in range(steps + 1)]
        inner = [self.polar(x, y, radii[0], angle) for angle in reversed(angles)]
        self.shape(ink, [self.polar(x, y, radii[1], angle) for angle in angles] + inner)
        if self._has_panels(ink, (radii[1] - radii[0]) * self.half):
            near, far = radii[0] + SEAM / self.half, radii[1] - SEAM / self.half
            inset = math.degrees(SEAM / self.half / far)
            self.arc(Ink.LINE, x, y, (near, far), (start + inset, end - inset))
            count = self.how_many(math.radians(end - start) * far * self.half, PANEL * 0.6, 0)
            for angle in spread(count, start, end) if count > 1 else ():
                self.line(self.polar(x, y, near, angle), self.polar(x, y, far, angle))

    def blob(self, ink: Ink, radii: Sequence[float], bulge: float) -> None:
        """Add a rounded outline through some radii, which swells between them."""
        path, step = self._path(ink), 360 / len(radii)
        path.moveTo(*self._yards(*self.polar(0, 0, radii[-1], -step)))
        for number, radius in enumerate(radii):
            swell = (radius + radii[number - 1]) / 2 * bulge
            control = self._yards(*self.polar(0, 0, swell, (number - 0.5) * step))
            path.quadTo(*control, *self._yards(*self.polar(0, 0, radius, number * step)))
        path.closeSubpath()
