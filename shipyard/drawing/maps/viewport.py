"""This module converts between a map's units and the pixels of the screen or the page."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from shipyard.maps.map_model import Point


class MapViewport(NamedTuple):
    """A viewport is a map's zoom, in pixels per map unit, and the pixel at which its origin lies.

    The map's y points up.
    """

    scale: float
    x: float = 0
    y: float = 0

    def pixel(self, point: Sequence[float]) -> QPointF:
        return QPointF(self.x + point[0] * self.scale, self.y - point[1] * self.scale)

    def point(self, pixel: QPointF) -> Point:
        return (pixel.x() - self.x) / self.scale, (self.y - pixel.y()) / self.scale

    @classmethod
    def fitting(
        cls, points: Sequence[Sequence[float]], box: QRectF, margin: float = 42
    ) -> "MapViewport":
        """Return the view that centres these points of a map in a box, as large as will fit."""
        points = points or [(-5.0, -5.0), (5.0, 5.0)]
        xs = [point[0] for point in points]
        ys = [point[1] for point in points]
        width, height = max(xs) - min(xs), max(ys) - min(ys)
        scale = 40.0
        if width or height:
            room_across = max(10, box.width() - 3 * margin)
            room_down = max(10, box.height() - 2 * margin)
            scale = 1 / max(width / room_across, height / room_down)
        middle_x = (max(xs) + min(xs)) / 2
        middle_y = (max(ys) + min(ys)) / 2
        return cls(scale, box.center().x() - middle_x * scale, box.center().y() + middle_y * scale)


def square(middle: QPointF, radius: float) -> QRectF:
    return QRectF(middle.x() - radius, middle.y() - radius, 2 * radius, 2 * radius)


def grown(box: QRectF, by: float) -> QRectF:
    return box.adjusted(-by, -by, by, by)
