"""This module paints the bar of a fuel gauge."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from shipyard.drawing.style import CENTRE, Colors, draw_text, faded

LOW = 0.4
VERY_LOW = 0.2


def _shade(share: float, colors: Colors) -> str:
    if share > LOW:
        return colors.good
    if share > VERY_LOW:
        return colors.warning
    return colors.error


def paint_gauge_bar(
    painter: QPainter,
    box: QRectF,
    share: float,
    parts: Sequence[tuple[float, str]],
    colors: Colors,
    named: bool = True,
) -> None:
    """Paint a fuel gauge's bar, filled to the fraction `share` and split into named segments.

    Each of `parts` is the fraction of the bar at which a segment ends, and its name.
    """
    painter.fillRect(box, faded(colors.muted, 0.18))
    painter.fillRect(
        box.adjusted(0, 0, -box.width() * (1 - share), 0), QColor(_shade(share, colors))
    )
    start = 0.0
    for end, name in parts:
        part = box.adjusted(box.width() * start, 0, -box.width() * (1 - end), 0)
        if start:
            painter.fillRect(QRectF(part.left() - 1, box.top(), 3, box.height()), colors.base)
        if named and painter.fontMetrics().horizontalAdvance(name) < part.width() - 4:
            ink = colors.base if share >= end - 1e-9 else colors.muted
            draw_text(painter, part, name, ink, CENTRE)
        start = end
