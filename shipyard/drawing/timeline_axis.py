"""This module maps a campaign's dates to pixels along a timeline, and marks dates on it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from shipyard.dates import Date
from shipyard.drawing.style import CENTRE, Colors, draw_text, faded

STEPS = (1, 2, 7, 14, 30, 60, 90, 180, 365)  # days


def _round_days(least: float) -> int:
    for days in STEPS:
        if days >= least:
            return days
    return math.ceil(least / 365) * 365


class TimeScale(NamedTuple):
    """A time scale converts between hours since a campaign began and pixels across a box."""

    start: Date  # of the campaign
    first: float  # in hours since then
    last: float
    box: QRectF

    def x(self, hours: float) -> float:
        return self.box.left() + (hours - self.first) / (self.last - self.first) * self.box.width()

    def hours(self, x: float) -> float:
        return self.first + (x - self.box.left()) / self.box.width() * (self.last - self.first)

    def ticks(self, room: float) -> Iterator[tuple[float, str]]:
        """Yield the pixel and text of each date to mark on a timeline.

        The dates are round ones, at least `room` pixels apart.
        """
        step = _round_days((self.last - self.first) / 24 * room / max(1, self.box.width()))
        for day in range(math.ceil(self.first / 24 / step) * step, int(self.last / 24) + 1, step):
            yield self.x(day * 24), self._date_text(day * 24)

    def _date_text(self, hours: float) -> str:
        date = self.start.plus(hours)
        if self.last - self.first < 365 * 24:
            return date.short
        return date.text

    def paint(self, painter: QPainter, colors: Colors) -> None:
        """Paint a timeline's gridlines at evenly spaced dates, each with its date underneath."""
        metrics = painter.fontMetrics()
        box = self.box
        widest = metrics.horizontalAdvance(self._date_text(self.last))
        for x, text in self.ticks(widest * 1.5 + metrics.height() / 2):
            painter.setPen(faded(colors.line, 0.6))
            painter.drawLine(QLineF(x, box.top(), x, box.bottom()))
            width = metrics.horizontalAdvance(text) + 2
            left = min(x - width / 2, box.right() - width + metrics.height() / 3)
            left = max(left, box.left() - 2)
            label = QRectF(left, box.bottom() + 2, width, metrics.height())
            draw_text(painter, label, text, colors.muted, CENTRE)

    def paint_day(self, painter: QPainter, hours: float, color: str, style: Qt.PenStyle) -> None:
        """Paint a vertical line at a moment of the campaign, if that is in view."""
        if self.first <= hours <= self.last:
            painter.setPen(QPen(QColor(color), 1.5, style))
            painter.drawLine(
                QLineF(self.x(hours), self.box.top(), self.x(hours), self.box.bottom())
            )
