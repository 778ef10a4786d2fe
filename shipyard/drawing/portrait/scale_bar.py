"""This module draws a scale bar, and a familiar object at the scale of a ship's picture."""

import math
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform

from shipyard.drawing.portrait.choose_hull_and_stages import Portrait
from shipyard.drawing.portrait.shapes_and_pen import outline
from shipyard.drawing.style import RIGHT, Colors, draw_text, print_font
from shipyard.ships.system_descriptions import DisplayUnits
from shipyard.units import METRES_PER_YARD, counted, number

CAPTION = 15  # pixels
GAP = 16  # in the picture's units


def _person() -> QPainterPath:
    half = [(0.05, 1.54), (0.21, 1.48), (0.27, 0.84), (0.2, 0.83), (0.16, 1.26), (0.16, 0.9)]
    half += [(0.15, 0), (0.04, 0), (0, 0.8)]
    whole = half + [(-x, y) for x, y in reversed(half)]
    path = outline([(0.27 + x, -y) for x, y in whole])
    path.addEllipse(QPointF(0.27, -1.68), 0.1, 0.12)
    return path


def _bus() -> QPainterPath:
    body = QPainterPath()
    wheels = QPainterPath()
    glass = QPainterPath()
    body.addRoundedRect(0, -3.1, 12, 2.7, 0.4, 0.4)
    for x in (2.4, 9.2):
        wheels.addEllipse(QPointF(x, -0.55), 0.55, 0.55)
    for n in range(7):
        glass.addRect(0.35 + n * 1.64, -2.7, 1.4, 1.05)
    return body.united(wheels).subtracted(glass)


def _airliner() -> QPainterPath:
    back = [(0, 4), (2, 6.2), (6, 8.6), (20, 8.8), (26, 8), (56, 8), (67, 19), (70.5, 19), (68, 8)]
    belly = [(70, 7), (54, 2.2), (33, 2), (31, 0), (25, 0), (25, 1.8), (5, 2)]
    return outline([(x, -y) for x, y in back + belly])


def _familiar(metres: float) -> tuple[str, QPainterPath]:
    """Return the name and the outline of an object to compare with a hull of this length.

    The outline is in metres, and stands to the right of the origin.
    """
    if metres < 35:
        return "a person", _person()
    if metres < 220:
        return "a bus", _bus()
    return "a jumbo jet", _airliner()


class Yardstick(NamedTuple):
    """A yardstick is a person, a bus or an airliner, drawn beside a ship to show its size."""

    name: str
    shape: QPainterPath  # placed among the picture's shapes
    units_a_metre: float

    @classmethod
    def beside(cls, portrait: Portrait) -> "Yardstick":
        """Return a familiar object, such as a bus, placed beside a drawn ship to show its size.

        A wide object goes under the ship's nose, and a tall one, such as a person, ahead of it.
        """
        metres = portrait.yards * float(METRES_PER_YARD)
        bounds = portrait.bounds
        name, path = _familiar(metres)
        units = portrait.length / metres
        shape = QTransform.fromScale(units, units).map(path)
        size = shape.boundingRect().size()
        if size.height() > size.width():
            left = bounds.left() - size.width() - GAP
            floor = bounds.bottom()
        else:
            left = bounds.left()
            right = left + size.width() + GAP
            lowest = max(box.bottom() for box in portrait.boxes if box.left() < right)
            floor = max(bounds.bottom(), lowest + GAP + size.height())
        return cls(name, shape.translated(left, floor), units)

    def paint_caption(
        self, painter: QPainter, picture: QRectF, zoom: float, scale: DisplayUnits, colors: Colors
    ) -> None:
        """Paint a scale bar under a ship's picture, and name the object shown for size."""
        box = QRectF(picture.left(), picture.bottom() + 2, picture.width(), CAPTION - 2)
        unit = zoom * self.units_a_metre  # pixels for a metre, or for a yard
        if not scale.metric:
            unit *= float(METRES_PER_YARD)
        most = box.width() / 4 / unit
        power = Fraction(10) ** math.floor(math.log10(most))
        amount = max(n * power for n in (1, 2, 5) if n == 1 or n * power <= most)
        width = float(amount) * unit
        ink = QColor(colors.muted)
        bar = QRectF(box.right() - width, box.center().y() - 1.5, width, 3.5)
        painter.setFont(print_font(9))
        draw_text(painter, box, self.name, ink)
        length = f"{number(amount)} m" if scale.metric else counted(amount, "yard")
        draw_text(painter, box.adjusted(0, 0, -width - 6, 0), length, ink, RIGHT)
        painter.setPen(QPen(ink, 0.6))
        for piece in range(5):
            painter.setBrush(QColor(colors.base) if piece % 2 else ink)
            painter.drawRect(QRectF(bar.left() + width * piece / 5, bar.top(), width / 5, 3.5))
