"""Where on a drawing each point of a curve goes."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF, QTransform


class Frame(NamedTuple):
    """A box of pixels, and the figures that stand at its four sides."""

    box: QRectF
    left: float
    right: float
    low: float
    high: float

    def point(self, x: float, y: float) -> QPointF:
        box = self.box
        return QPointF(
            box.left() + box.width() * (x - self.left) / (self.right - self.left),
            box.top() + box.height() * (self.high - y) / (self.high - self.low),
        )

    def in_view(self, xs: Sequence[float], ys: Sequence[float]) -> tuple[list[float], list[float]]:
        """Cuts a curve at the two sides, since Qt is slow to draw one that runs far beyond them."""

        def between(x: float, after: int) -> float:
            share = (x - xs[after - 1]) / (xs[after] - xs[after - 1])
            return ys[after - 1] + (ys[after] - ys[after - 1]) * share

        first, last = bisect_left(xs, self.left), bisect_right(xs, self.right)
        kept_xs, kept_ys = list(xs[first:last]), list(ys[first:last])
        if 0 < first < len(xs):
            kept_xs, kept_ys = [self.left, *kept_xs], [between(self.left, first), *kept_ys]
        if 0 < last < len(xs):
            kept_xs, kept_ys = [*kept_xs, self.right], [*kept_ys, between(self.right, last)]
        return kept_xs, kept_ys

    def area_between(
        self, xs: Sequence[float], lower: Sequence[float], upper: Sequence[float]
    ) -> QPolygonF:
        (along, below), (_, above) = self.in_view(xs, lower), self.in_view(xs, upper)
        corner, box = self.point(self.left, 0), self.box
        across, up = box.width() / (self.right - self.left), box.height() / (self.high - self.low)
        if not along:
            return QPolygonF()
        outline_xs = np.array([*along, *reversed(along)], float) - self.left
        outline_ys = np.array([*below, *reversed(above)], float)
        # Arrays reach Qt far faster than a list of points does.
        outline = pg.arrayToQPath(outline_xs, outline_ys, finiteCheck=False)
        to_pixels = QTransform(across, 0, 0, -up, corner.x(), corner.y())
        return to_pixels.map(outline.toSubpathPolygons()[0])
