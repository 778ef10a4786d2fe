"""This module paints the spread of a voyage's arrival times, as a histogram."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from shipyard.drawing.style import CENTRE, RIGHT, Colors, draw_text, faded
from shipyard.travel.arrival_time_odds import ArrivalSpread
from shipyard.units import duration


def paint_histogram(painter: QPainter, box: QRectF, spread: ArrivalSpread, colors: Colors) -> None:
    line = painter.fontMetrics().height()
    edges, chances = spread.histogram(16 if box.width() < line * 20 else 32)
    median = spread.quantile(0.5)
    title = QRectF(box.left(), box.top(), box.width(), line)
    draw_text(painter, title, "Arrival time", colors.muted, CENTRE)
    draw_text(painter, title.translated(0, line), f"median {duration(median)}", colors.text, CENTRE)
    bars = box.adjusted(0, line * 2.4, 0, -line * 1.2)
    width = bars.width() / len(chances)
    for index, share in enumerate(chances / chances.max()):
        height = bars.height() * float(share)
        holds_median = edges[index] <= median < edges[index + 1]
        color = faded(colors.accent, 1 if holds_median else 0.5)
        painter.fillRect(
            QRectF(bars.left() + index * width, bars.bottom() - height, width - 1, height), color
        )
    painter.fillRect(QRectF(bars.left(), bars.bottom(), bars.width(), 1), QColor(colors.line))
    foot = QRectF(box.left(), box.bottom() - line, box.width(), line)
    draw_text(painter, foot, duration(float(edges[0])), colors.muted)
    draw_text(painter, foot, duration(float(edges[-1])), colors.muted, RIGHT)
