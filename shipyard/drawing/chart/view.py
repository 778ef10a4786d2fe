"""Where a map lies on the screen or the page."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from shipyard.maps.chart import Point


class View(NamedTuple):
    """Pixels for a map unit, and the pixel of the map's origin. The map's y points up."""

    scale: float
    x: float = 0
    y: float = 0

    def pixel(self, point: Sequence[float]) -> QPointF:
        return QPointF(self.x + point[0] * self.scale, self.y - point[1] * self.scale)

    def point(self, pixel: QPointF) -> Point:
        return (pixel.x() - self.x) / self.scale, (self.y - pixel.y()) / self.scale

    @classmethod
    def fitting(cls, points: Sequence[Sequence[float]], box: QRectF, margin: float = 42) -> "View":
        xs, ys = ([point[axis] for point in points] or [-5.0, 5.0] for axis in (0, 1))
        width, height = max(xs) - min(xs), max(ys) - min(ys)
        room = max(10, box.width() - 3 * margin), max(10, box.height() - 2 * margin)
        scale = 1 / max(width / room[0], height / room[1]) if width or height else 40
        middle = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
        return cls(
            scale, box.center().x() - middle[0] * scale, box.center().y() + middle[1] * scale
        )


def square(middle: QPointF, radius: float) -> QRectF:
    return QRectF(middle.x() - radius, middle.y() - radius, 2 * radius, 2 * radius)


def grown(box: QRectF, by: float) -> QRectF:
    return box.adjusted(-by, -by, by, by)
