"""The badges on a fuel curve, and the bubbles that hold their words."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from shipyard.drawing.curves import HALT, SHIP, Mark
from shipyard.drawing.plot_frame import Frame
from shipyard.drawing.room import Room
from shipyard.drawing.style import CENTRE, Colors, draw_icon, draw_text

MOST_MARKS = 60


class PlacedMark(NamedTuple):
    mark: Mark
    badge: QRectF
    words: QRectF | None


def bubble_box(metrics: QFontMetrics, middle: QPointF, text: str, widest: float) -> QRectF:
    width, height = min(widest, metrics.horizontalAdvance(text) + 12), metrics.height() + 4
    return QRectF(middle.x() - width / 2, middle.y() - height / 2, width, height)


def paint_bubble(painter: QPainter, box: QRectF, text: str, ink: str, colors: Colors) -> None:
    painter.setPen(QColor(colors.line))
    painter.setBrush(QColor(colors.base))
    painter.drawRoundedRect(box, 4, 4)
    draw_text(painter, box, text, ink, CENTRE)


def place_marks(
    marks: Sequence[Mark], frames: Sequence[Frame], metrics: QFontMetrics, room: Room
) -> list[PlacedMark]:
    """Gives those that are in view and that there is room for, the gravest first."""
    whole, size = frames[0].box.united(frames[-1].box), metrics.height() * 0.7
    seen = (mark for mark in marks if frames[0].left <= mark.x <= frames[0].right)
    badges = list[tuple[Mark, QRectF]]()
    for mark in sorted(seen, key=lambda each: (each.icon != HALT, each.icon != SHIP))[:MOST_MARKS]:
        frame = frames[mark.lane]
        at, box = frame.point(mark.x, mark.y), frame.box
        at.setX(max(at.x(), box.left() + size - 5))
        at.setY(min(max(at.y(), box.top() + size), box.bottom() - size))
        badge = QRectF(at.x() - size, at.y() - size, 2 * size, 2 * size)
        if room.is_free(badge) or not badges:
            room.take(badge)
            badges.append((mark, badge))
    placed = []
    for mark, badge in badges:
        words = bubble_box(metrics, badge.center(), mark.text, whole.width())
        spots = _around(badge, words) if mark.text else []
        free = (spot for spot in spots if whole.contains(spot) and room.claim(spot))
        placed.append(PlacedMark(mark, badge, next(free, None)))
    return placed


def _around(badge: QRectF, words: QRectF) -> list[QRectF]:
    rise, aside = (words.height() + badge.height()) / 2 + 3, (words.width() + badge.width()) / 2 + 3
    shifts = (aside, -rise), (0, -rise), (aside, 0), (0, rise), (-aside, -rise), (-aside, 0)
    return [words.translated(*shift) for shift in shifts]


def paint_mark(painter: QPainter, box: QRectF, placed: PlacedMark, colors: Colors) -> None:
    mark, badge, words = placed
    shades = {"fuel": colors.good, HALT: colors.error, SHIP: colors.accent}
    color, is_solid = shades.get(mark.icon, colors.text), mark.icon in (HALT, SHIP)
    if is_solid:
        painter.setPen(QPen(QColor(color), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(badge.center().x(), box.top(), badge.center().x(), box.bottom()))
    painter.setPen(QPen(QColor(color), 1.2))
    painter.setBrush(QColor(color if is_solid else colors.base))
    painter.drawEllipse(badge)
    inset = badge.width() * 0.17
    ink = colors.base if is_solid else color
    draw_icon(painter, mark.icon, ink, badge.adjusted(inset, inset, -inset, -inset))
    if words:
        paint_bubble(painter, words, mark.text, color, colors)
