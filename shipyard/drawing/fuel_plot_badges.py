"""This module places and paints the badges on a fuel curve, and the bubbles for their text."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from shipyard.drawing.fuel_curves import HALT, SHIP, PlotMark
from shipyard.drawing.label_collisions import TakenSpace
from shipyard.drawing.plot_coordinates import PlotFrame
from shipyard.drawing.style import CENTRE, Colors, draw_icon, draw_text

MOST_MARKS = 60


class PlacedMark(NamedTuple):
    """This says where the badge for an event, such as a refuelling, goes on a voyage's fuel plot.

    It has a box of pixels for the badge, and one for its caption if there was room.
    """

    mark: PlotMark
    badge: QRectF
    words: QRectF | None


def bubble_box(metrics: QFontMetrics, middle: QPointF, text: str, widest: float) -> QRectF:
    width = min(widest, metrics.horizontalAdvance(text) + 12)
    height = metrics.height() + 4
    return QRectF(middle.x() - width / 2, middle.y() - height / 2, width, height)


def paint_bubble(painter: QPainter, box: QRectF, text: str, ink: str, colors: Colors) -> None:
    painter.setPen(QColor(colors.line))
    painter.setBrush(QColor(colors.base))
    painter.drawRoundedRect(box, 4, 4)
    draw_text(painter, box, text, ink, CENTRE)


def place_marks(
    marks: Sequence[PlotMark], frames: Sequence[PlotFrame], metrics: QFontMetrics, taken: TakenSpace
) -> list[PlacedMark]:
    """Return where a fuel plot's badges go, for those in view that fit.

    A badge for the voyage's failure has first claim on the room, and then the ship's.
    """
    in_view = [mark for mark in marks if frames[0].left <= mark.x <= frames[0].right]
    in_view.sort(key=lambda mark: (mark.icon != HALT, mark.icon != SHIP))
    radius = metrics.height() * 0.7
    badges = list[tuple[PlotMark, QRectF]]()
    for mark in in_view[:MOST_MARKS]:
        badge = _badge_box(mark, frames[mark.lane], radius)
        if taken.is_free(badge) or not badges:
            taken.take(badge)
            badges.append((mark, badge))
    whole = frames[0].box.united(frames[-1].box)
    return [
        PlacedMark(mark, badge, _claim_bubble(mark.text, badge, whole, metrics, taken))
        for mark, badge in badges
    ]


def _badge_box(mark: PlotMark, frame: PlotFrame, radius: float) -> QRectF:
    at = frame.point(mark.x, mark.y)
    x = max(at.x(), frame.box.left() + radius - 5)
    y = min(max(at.y(), frame.box.top() + radius), frame.box.bottom() - radius)
    return QRectF(x - radius, y - radius, 2 * radius, 2 * radius)


def _claim_bubble(
    text: str, badge: QRectF, plot: QRectF, metrics: QFontMetrics, taken: TakenSpace
) -> QRectF | None:
    """Reserve and return a free box for the caption beside a plot's badge, or None if none fits."""
    if not text:
        return None
    bubble = bubble_box(metrics, badge.center(), text, plot.width())
    rise = (bubble.height() + badge.height()) / 2 + 3
    aside = (bubble.width() + badge.width()) / 2 + 3
    shifts = (aside, -rise), (0, -rise), (aside, 0), (0, rise), (-aside, -rise), (-aside, 0)
    for across, down in shifts:
        spot = bubble.translated(across, down)
        if plot.contains(spot) and taken.claim(spot):
            return spot
    return None


def paint_mark(painter: QPainter, box: QRectF, placed: PlacedMark, colors: Colors) -> None:
    mark, badge, words = placed
    shades = {"fuel": colors.good, HALT: colors.error, SHIP: colors.accent}
    color = shades.get(mark.icon, colors.text)
    fill, ink = colors.base, color
    if mark.icon in (HALT, SHIP):
        fill, ink = color, colors.base
        painter.setPen(QPen(QColor(color), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(badge.center().x(), box.top(), badge.center().x(), box.bottom()))
    painter.setPen(QPen(QColor(color), 1.2))
    painter.setBrush(QColor(fill))
    painter.drawEllipse(badge)
    inset = badge.width() * 0.17
    draw_icon(painter, mark.icon, ink, badge.adjusted(inset, inset, -inset, -inset))
    if words:
        paint_bubble(painter, words, mark.text, color, colors)
