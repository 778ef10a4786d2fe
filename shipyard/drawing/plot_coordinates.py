"""This module converts a plot's data values into pixels."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF, QTransform


class PlotFrame(NamedTuple):
    """A plot's frame is its box of pixels, with the x and y data values at the box's edges."""

    box: QRectF
    left: float
    right: float
    low: float
    high: float

    def point(self, x: float, y: float) -> QPointF:
        """Return the pixel at which the data values x and y are plotted."""
        box = self.box
        return QPointF(
            box.left() + box.width() * (x - self.left) / (self.right - self.left),
            box.top() + box.height() * (self.high - y) / (self.high - self.low),
        )

    def in_view(self, xs: Sequence[float], ys: Sequence[float]) -> tuple[list[float], list[float]]:
        """Return the part of a curve that lies between the plot's left and right sides.

        Qt is slow to draw a curve that runs far beyond them.
        """

        def y_at(x: float, after: int) -> float:
            share = (x - xs[after - 1]) / (xs[after] - xs[after - 1])
            return ys[after - 1] + (ys[after] - ys[after - 1]) * share

        first = bisect_left(xs, self.left)
        last = bisect_right(xs, self.right)
        kept_xs, kept_ys = list(xs[first:last]), list(ys[first:last])
        if 0 < first < len(xs):
            kept_xs.insert(0, self.left)
            kept_ys.insert(0, y_at(self.left, first))
        if 0 < last < len(xs):
            kept_xs.append(self.right)
            kept_ys.append(y_at(self.right, last))
        return kept_xs, kept_ys

    def area_between(
        self, xs: Sequence[float], lower: Sequence[float], upper: Sequence[float]
    ) -> QPolygonF:
        """Return the visible area between two curves, as a polygon of pixels."""
        along, below = self.in_view(xs, lower)
        if not along:
            return QPolygonF()
        _, above = self.in_view(xs, upper)
        corner = self.point(self.left, 0)
        box = self.box
        across = box.width() / (self.right - self.left)
        up = box.height() / (self.high - self.low)
        outline_xs = np.array([*along, *reversed(along)], float) - self.left
        outline_ys = np.array([*below, *reversed(above)], float)
        # Arrays reach Qt far faster than a list of points does.
        outline = pg.arrayToQPath(outline_xs, outline_ys, finiteCheck=False)
        to_pixels = QTransform(across, 0, 0, -up, corner.x(), corner.y())
        return to_pixels.map(outline.toSubpathPolygons()[0])
