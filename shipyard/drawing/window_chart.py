"""The cost of a transfer over departure date and flight time."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from shipyard.dates import Calendar, Date
from shipyard.drawing.style import CENTRE, LEFT, RIGHT, Colors, draw_text
from shipyard.travel.sky import Floats
from shipyard.travel.transfers import Transfer, Window
from shipyard.units import number

# From cheap to dear. They grow darker all the way, so that they read without colour too.
SHADES = ((253, 231, 120), (110, 205, 110), (40, 155, 145), (50, 95, 145), (45, 30, 85))
DEAREST = 5  # times the cheapest; anything dearer looks the same
TICKS = 5


def _shaded(shares: Floats) -> QImage:
    stops = np.linspace(0, 1, len(SHADES))
    channels = [np.interp(shares, stops, channel) for channel in zip(*SHADES, strict=True)]
    pixels = np.ascontiguousarray(np.stack(channels, -1)[::-1], np.uint8)
    height, width = shares.shape
    return QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_RGB888).copy()


def _round_steps(top: float) -> list[float]:
    power = 10 ** math.floor(math.log10(top / TICKS))
    step = next(n * power for n in (1, 2, 5, 10) if top / (n * power) <= TICKS + 1)
    return [step * n for n in range(1, int(top / step) + 1)]


class WindowChart:
    def __init__(self, window: Window, calendar: Calendar, budget: float | None) -> None:
        self.window, self.calendar, self.budget = window, calendar, budget
        self.least = max(1e-6, float(window.costs.min()))
        self.most = max(DEAREST * self.least, min(budget or 0, 20 * self.least) * 1.2)
        self._image = _shaded(self._share(window.costs))
        self._contour = self._edges(budget) if budget else []
        self.box = QRectF(0, 0, 1, 1)  # of the heat map, as it was last painted

    def _share(self, cost: Floats) -> Floats:
        share: Floats = np.log(np.maximum(cost, 1e-6) / self.least)
        return share / math.log(self.most / self.least)

    def _edges(self, level: float) -> list[tuple[Sequence[float], Sequence[float]]]:
        """Marching squares, in columns and rows."""
        over, found = self.window.costs - level, []
        above = (over > 0).astype(int)
        corners = above[:-1, :-1] + above[1:, :-1] + above[:-1, 1:] + above[1:, 1:]
        for row, column in np.argwhere(corners % 4 > 0).tolist():
            ring = [(column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1)]
            cuts = []
            for (x, y), (x2, y2) in zip(ring, [*ring[1:], ring[0]], strict=True):
                if above[y, x] != above[y2, x2]:
                    share = float(over[y, x] / (over[y, x] - over[y2, x2]))
                    cuts.append((x + (x2 - x) * share, y + (y2 - y) * share))
            found += list(zip(cuts[::2], cuts[1::2], strict=True))
        return list(found)

    def _at_cell(self, column: float, row: float) -> QPointF:
        box, (rows, columns) = self.box, self.window.costs.shape
        across, up = (column + 0.5) / columns, (row + 0.5) / rows
        return QPointF(box.left() + across * box.width(), box.bottom() - up * box.height())

    def pixel(self, depart: float, days: float) -> QPointF:
        axes = (depart, self.window.departures), (days, self.window.flights)
        return self._at_cell(*(float(np.interp(v, axis, range(len(axis)))) for v, axis in axes))

    def transfer_at(self, pixel: QPointF) -> Transfer | None:
        window, box = self.window, self.box
        if not box.contains(pixel):
            return None
        across, up = (
            (pixel.x() - box.left()) / box.width(),
            (box.bottom() - pixel.y()) / box.height(),
        )
        axes = (across, window.departures), (up, window.flights)
        return window.at(*(float(np.interp(s * len(a) - 0.5, range(len(a)), a)) for s, a in axes))

    def paint(self, painter: QPainter, area: QRectF, colors: Colors) -> None:
        line = painter.fontMetrics().height()
        self.box = box = area.adjusted(line * 3, line * 1.5, -line * 7.5, -line * 2.8)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(box, self._image)
        edges = [QLineF(self._at_cell(*start), self._at_cell(*end)) for start, end in self._contour]
        for color, width in (("#10141c", 3.6), ("white", 1.8)) if edges else ():
            painter.setPen(QPen(QColor(color), width, c=Qt.PenCapStyle.RoundCap))
            painter.drawLines(edges)
        self._axes(painter, area, line, colors)
        self._key(painter, QRectF(box.right() + line, box.top(), line, box.height()), colors)

    def _axes(self, painter: QPainter, area: QRectF, line: float, colors: Colors) -> None:
        window, box = self.window, self.box
        draw_text(
            painter, QRectF(area.left(), area.top(), line * 12, line), "Days in flight", colors.text
        )
        for days in _round_steps(window.longest):
            y = self.pixel(window.first, days).y()
            text_box = QRectF(area.left(), y - line / 2, line * 2.6, line)
            draw_text(painter, text_box, number(days, 2), colors.muted, RIGHT)
        count = max(2, min(7, int(box.width() / line / 7))) if window.last > window.first else 1
        for index, day in enumerate(np.linspace(window.first, window.last, count).tolist()):
            x, text = self.pixel(day, 0).x(), Date(self.calendar, day * 24).text
            painter.setPen(QColor(colors.muted))
            painter.drawLine(QLineF(x, box.bottom(), x, box.bottom() + 4))
            left = x - line * 3.5 if index else max(area.left(), x - line * 3.5)
            draw_text(
                painter, QRectF(left, box.bottom() + 5, line * 7, line), text, colors.muted, CENTRE
            )
        foot = QRectF(box.left(), area.bottom() - line * 1.2, box.width(), line)
        draw_text(painter, foot, "Day of departure", colors.text, CENTRE)

    def _key(self, painter: QPainter, bar: QRectF, colors: Colors) -> None:
        line = bar.width()
        painter.drawImage(bar, _shaded(np.linspace(0, 1, 64)[:, None]))
        title = QRectF(bar.left(), bar.top() - line * 1.5, line * 6.5, line)
        draw_text(painter, title, "Delta-V, mps", colors.text)

        def height(cost: float) -> float:
            return bar.bottom() - float(self._share(np.array(cost))) * bar.height()

        costs = np.geomspace(self.least, self.most, TICKS).tolist()
        marks = [(height(cost), f"{number(cost, 1)}{'+' * (cost == costs[-1])}") for cost in costs]
        if self.budget and self.least <= self.budget <= self.most:
            y = height(self.budget)
            marks = [(y, "This ship"), *(each for each in marks if abs(each[0] - y) > line)]
            for color, width in (("#10141c", 3.6), ("white", 1.8)):
                painter.setPen(QPen(QColor(color), width))
                painter.drawLine(QLineF(bar.left(), y, bar.right(), y))
        for y, text in marks:
            beside = QRectF(bar.right() + 5, y - line / 2, line * 5, line)
            draw_text(painter, beside, text, colors.muted, LEFT)

    def paint_mark(self, painter: QPainter, transfer: Transfer) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for color, width in (("#10141c", 4), ("white", 2)):
            painter.setPen(QPen(QColor(color), width))
            painter.drawEllipse(self.pixel(transfer.depart, transfer.days), 6, 6)
