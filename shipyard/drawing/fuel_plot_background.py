"""This module paints a fuel tank's scale, shading, reserve and name behind its plotted curve."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from shipyard.drawing.fuel_curves import Curve, FuelFan, Lane
from shipyard.drawing.plot_coordinates import PlotFrame
from shipyard.drawing.style import RIGHT, Colors, draw_text, faded

RESERVE = "reserve"
SECOND_LANE = {False: "#8a3fc0", True: "#d2a2ff"}  # by whether the theme is dark


def lane_color(lane: int, colors: Colors) -> str:
    return SECOND_LANE[colors.is_dark] if lane else colors.accent


def ticks_of(lane: Lane) -> list[tuple[float, str]]:
    """Return each level of fuel on a tank's scale with its label, from the lowest."""
    return sorted((float(level), lane.rule.amount(level)) for level in lane.rule.ticks())


def paint_scale(painter: QPainter, lane: Lane, frame: PlotFrame, colors: Colors) -> None:
    """Draw a fuel tank's gridlines and labels on a plot: empty, full and any between that fit."""
    line = painter.fontMetrics().height()
    box = frame.box
    ticks = ticks_of(lane)
    full, _ = ticks[-1]
    top = frame.point(0, full).y()
    last = math.inf
    for level, text in ticks:
        y = frame.point(0, level).y()
        if y == top or min(last - y, y - top) >= line * 0.9:
            painter.fillRect(QRectF(box.left(), y, box.width(), 1), faded(colors.line, 0.4))
            words = QRectF(0, y - line / 2, box.left() - 6, line)
            draw_text(painter, words, text, colors.muted, RIGHT)
            last = y


def paint_fan(painter: QPainter, fan: FuelFan, frame: PlotFrame, color: str) -> None:
    """Shade the bands of a fuel plot that hold 90% and 50% of the simulated voyages."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(color, 0.2))
    for low, high in ((0, 4), (1, 3)):
        painter.drawPolygon(frame.area_between(fan.xs, fan.quantiles[low], fan.quantiles[high]))
    painter.restore()


def paint_shade(painter: QPainter, curve: Curve, frame: PlotFrame, color: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(color, 0.09))
    painter.drawPolygon(frame.area_between(curve.xs, [0] * len(curve.xs), curve.ys))


def paint_reserve(painter: QPainter, lane: Lane, frame: PlotFrame, colors: Colors) -> None:
    zero = frame.point(0, 0).y()
    floor = frame.point(0, lane.floor).y()
    strip = QRectF(frame.box.left(), zero, frame.box.width(), max(1, floor - zero))
    painter.fillRect(strip, faded(colors.error, 0.3 if lane.floor else 0.4))


def captions(
    lane: Lane, frame: PlotFrame, metrics: QFontMetrics, starts_low: bool
) -> Sequence[tuple[QRectF, str]]:
    """Return the labels for a tank on a fuel plot, its name and "reserve", each with its box.

    They go at the left, just above the line for empty. If the curve starts down there, only the
    name is given, at the top.
    """
    found = []
    left = frame.box.left() + 4
    line = metrics.height()
    texts = [lane.title]
    if starts_low:
        top = frame.point(0, lane.top).y() + 1
    else:
        top = frame.point(0, 0).y() - line
        if lane.floor:
            texts.append(RESERVE)
    for text in filter(None, texts):
        width = metrics.horizontalAdvance(text) + 2
        found.append((QRectF(left, top, width, line), text))
        left += width + line / 2
    return found
