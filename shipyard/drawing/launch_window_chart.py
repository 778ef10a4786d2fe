"""This module paints launch windows: a transfer's cost by date of departure and flight time."""

import math
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from shipyard.dates import Calendar, Date
from shipyard.drawing.style import CENTRE, LEFT, RIGHT, Colors, draw_text
from shipyard.travel.planet_positions_and_paths import Floats
from shipyard.travel.transfer_orbits import LaunchWindowGrid, Transfer
from shipyard.units import number

# From cheap to dear. They grow darker all the way, so that they read without colour too.
SHADES = ((253, 231, 120), (110, 205, 110), (40, 155, 145), (50, 95, 145), (45, 30, 85))
DEAREST = 5  # times the cheapest; anything dearer looks the same
TICKS = 5
OUTLINE, LINE = "#10141c", "white"  # a light line on a dark one shows against every shade

GridPoint = tuple[float, float]  # a column and a row of the grid of costs


def _shaded(shares: Floats) -> QImage:
    stops = np.linspace(0, 1, len(SHADES))
    channels = [np.interp(shares, stops, channel) for channel in np.transpose(SHADES)]
    pixels = np.ascontiguousarray(np.stack(channels, -1)[::-1], np.uint8)
    height, width = shares.shape
    return QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_RGB888).copy()


def _round_steps(top: float) -> list[float]:
    power = 10 ** math.floor(math.log10(top / TICKS))
    step = next(n * power for n in (1, 2, 5, 10) if top / (n * power) <= TICKS + 1)
    return [step * n for n in range(1, int(top / step) + 1)]


def _index_of(value: float, axis: Floats) -> float:
    """Return the fractional index at which a value falls among an axis's rising values."""
    return float(np.interp(value, axis, range(len(axis))))


def _value_at(share: float, axis: Floats) -> float:
    """Return the value at a fraction of the way along a heat map's axis of cell centres."""
    return float(np.interp(share * len(axis) - 0.5, range(len(axis)), axis))


class LaunchWindowChart:
    """This heat map shows a flight's delta-V for each departure date and flight time.

    A contour line encloses the transfers that the ship has the delta-V for.
    """

    def __init__(self, window: LaunchWindowGrid, calendar: Calendar, budget: float | None) -> None:
        self.window = window
        self.calendar = calendar
        self.budget = budget
        self.least = max(1e-6, float(window.costs.min()))
        self.most = max(DEAREST * self.least, min(budget or 0, 20 * self.least) * 1.2)
        self._image = _shaded(self._share(window.costs))
        self._contour = self._contour_at(budget) if budget else []
        self.box = QRectF(0, 0, 1, 1)  # of the heat map, as it was last painted

    def _share(self, cost: Floats) -> Floats:
        """Convert delta-V costs to positions on the launch-window heat map's colour scale.

        The scale is logarithmic, and runs from 0 for the cheapest flight to 1 for its top cost.
        """
        share: Floats = np.log(np.maximum(cost, 1e-6) / self.least)
        return share / math.log(self.most / self.least)

    def _contour_at(self, level: float) -> list[tuple[GridPoint, GridPoint]]:
        """Return the segments of the launch-window heat map's contour where delta-V is `level`.

        They are found by marching squares, and their ends are (column, row) in the grid of costs.
        """
        excess = self.window.costs - level
        above = (excess > 0).astype(int)
        corners_above = above[:-1, :-1] + above[1:, :-1] + above[:-1, 1:] + above[1:, 1:]
        segments: list[tuple[GridPoint, GridPoint]] = []
        for row, column in np.argwhere(corners_above % 4 > 0).tolist():
            corners = [(column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1)]
            cuts = []
            for (x, y), (x2, y2) in pairwise([*corners, corners[0]]):
                if above[y, x] != above[y2, x2]:
                    share = float(excess[y, x] / (excess[y, x] - excess[y2, x2]))
                    cuts.append((x + (x2 - x) * share, y + (y2 - y) * share))
            segments += zip(cuts[::2], cuts[1::2], strict=True)
        return segments

    def _at_cell(self, cell: GridPoint) -> QPointF:
        column, row = cell
        rows, columns = self.window.costs.shape
        across = (column + 0.5) / columns
        up = (row + 0.5) / rows
        box = self.box
        return QPointF(box.left() + across * box.width(), box.bottom() - up * box.height())

    def pixel(self, depart: float, days: float) -> QPointF:
        """Return the pixel for a transfer that leaves on day `depart` and flies for `days`."""
        column = _index_of(depart, self.window.departures)
        row = _index_of(days, self.window.flights)
        return self._at_cell((column, row))

    def transfer_at(self, pixel: QPointF) -> Transfer | None:
        """Return the flight between planets that a pixel of the launch-window heat map stands for.

        The pixel gives its departure date and flight time. Return None for a pixel outside the
        chart.
        """
        box = self.box
        if not box.contains(pixel):
            return None
        depart = _value_at((pixel.x() - box.left()) / box.width(), self.window.departures)
        days = _value_at((box.bottom() - pixel.y()) / box.height(), self.window.flights)
        return self.window.at(depart, days)

    def paint(self, painter: QPainter, area: QRectF, colors: Colors) -> None:
        line = painter.fontMetrics().height()
        self.box = box = area.adjusted(line * 3, line * 1.5, -line * 7.5, -line * 2.8)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(box, self._image)
        edges = [QLineF(self._at_cell(start), self._at_cell(end)) for start, end in self._contour]
        if edges:
            for color, width in ((OUTLINE, 3.6), (LINE, 1.8)):
                painter.setPen(QPen(QColor(color), width, c=Qt.PenCapStyle.RoundCap))
                painter.drawLines(edges)
        self._paint_axes(painter, area, line, colors)
        self._paint_key(painter, QRectF(box.right() + line, box.top(), line, box.height()), colors)

    def _paint_axes(self, painter: QPainter, area: QRectF, line: float, colors: Colors) -> None:
        window = self.window
        box = self.box
        draw_text(
            painter, QRectF(area.left(), area.top(), line * 12, line), "Days in flight", colors.text
        )
        for days in _round_steps(window.longest):
            y = self.pixel(window.first, days).y()
            text_box = QRectF(area.left(), y - line / 2, line * 2.6, line)
            draw_text(painter, text_box, number(days, 2), colors.muted, RIGHT)
        count = 1
        if window.last > window.first:
            count = max(2, min(7, int(box.width() / line / 7)))
        for index, day in enumerate(np.linspace(window.first, window.last, count).tolist()):
            x = self.pixel(day, 0).x()
            text = Date(self.calendar, day * 24).text
            painter.setPen(QColor(colors.muted))
            painter.drawLine(QLineF(x, box.bottom(), x, box.bottom() + 4))
            left = x - line * 3.5
            if index == 0:
                left = max(area.left(), left)
            draw_text(
                painter, QRectF(left, box.bottom() + 5, line * 7, line), text, colors.muted, CENTRE
            )
        foot = QRectF(box.left(), area.bottom() - line * 1.2, box.width(), line)
        draw_text(painter, foot, "Day of departure", colors.text, CENTRE)

    def _paint_key(self, painter: QPainter, bar: QRectF, colors: Colors) -> None:
        line = bar.width()
        painter.drawImage(bar, _shaded(np.linspace(0, 1, 64)[:, None]))
        title = QRectF(bar.left(), bar.top() - line * 1.5, line * 6.5, line)
        draw_text(painter, title, "Delta-V, mps", colors.text)

        def height(cost: float) -> float:
            return bar.bottom() - float(self._share(np.array(cost))) * bar.height()

        costs = np.geomspace(self.least, self.most, TICKS).tolist()
        marks = [(height(cost), number(cost, 1)) for cost in costs[:-1]]
        marks.append((height(costs[-1]), f"{number(costs[-1], 1)}+"))
        if self.budget and self.least <= self.budget <= self.most:
            y = height(self.budget)
            clear = [(at, text) for at, text in marks if abs(at - y) > line]
            marks = [(y, "This ship"), *clear]
            for color, width in ((OUTLINE, 3.6), (LINE, 1.8)):
                painter.setPen(QPen(QColor(color), width))
                painter.drawLine(QLineF(bar.left(), y, bar.right(), y))
        for y, text in marks:
            beside = QRectF(bar.right() + 5, y - line / 2, line * 5, line)
            draw_text(painter, beside, text, colors.muted, LEFT)

    def paint_mark(self, painter: QPainter, transfer: Transfer) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for color, width in ((OUTLINE, 4), (LINE, 2)):
            painter.setPen(QPen(QColor(color), width))
            painter.drawEllipse(self.pixel(transfer.depart, transfer.days), 6, 6)
