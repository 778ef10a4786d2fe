"""This module plots a campaign's money over time.

The line is solid for what has happened, dotted for the plans, and red below zero.
"""

import math
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from shipyard.campaign.journal_text import Journal
from shipyard.drawing.style import LEFT, RIGHT, Colors, draw_text, faded
from shipyard.drawing.timeline_axis import TimeScale
from shipyard.units import MAGNITUDES, in_currency


class BalanceStep(NamedTuple):
    """A step is one corner of the line that plots a campaign's balance over time."""

    hours: float
    balance: float
    is_planned: bool


def balance_steps(journal: Journal) -> list[BalanceStep]:
    """Return the corners of the line that plots a campaign's balance.

    A plan that is overdue is drawn from today.
    """
    today = journal.today.since(journal.start)
    steps = [BalanceStep(0, float(journal.opening_balance), False)]
    for line in journal.ledger:
        if line.is_planned and not steps[-1].is_planned:
            steps.append(steps[-1]._replace(hours=max(today, steps[-1].hours)))
        hours = max(steps[-1].hours, line.date.since(journal.start))
        steps.append(BalanceStep(hours, steps[-1].balance, line.is_planned))
        steps.append(BalanceStep(hours, float(line.balance), line.is_planned))
    return [*steps, steps[-1]._replace(hours=max(today, steps[-1].hours, 24))]


def _round_levels(low: float, high: float, most: int) -> list[float]:
    """Return round sums of money that span from `low` to `high`, in about `most` steps or fewer."""
    rough = max(1.0, (high - low) / most)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * n for n in (1, 2, 5, 10) if power * n >= rough)
    top = max(math.ceil(high / step), math.floor(low / step) + 1)
    return [n * step for n in range(math.floor(low / step), top + 1)]


def _short_money(level: float, currency: str) -> str:
    for suffix, size in MAGNITUDES.items():
        if abs(level) >= size:
            return in_currency(level / size, currency) + suffix
    return in_currency(float(level), currency)


def paint_balance(painter: QPainter, area: QRectF, journal: Journal, colors: Colors) -> None:
    steps = balance_steps(journal)
    metrics = painter.fontMetrics()
    line = metrics.height()
    balances = [0, *(step.balance for step in steps)]
    levels = _round_levels(min(balances), max(balances), max(2, int(area.height() / line / 2.2)))
    labels = [_short_money(level, journal.currency) for level in levels]
    widest_label = max(map(metrics.horizontalAdvance, labels))
    box = area.adjusted(widest_label + 10, line * 0.7, -line, -line - 4)
    scale = TimeScale(journal.start, 0, steps[-1].hours * 1.02, box)

    bottom = box.bottom()
    pixels = box.height() / (levels[-1] - levels[0])

    def y(balance: float) -> float:
        return bottom - (balance - levels[0]) * pixels

    scale.paint(painter, colors)
    for level, text in zip(levels, labels, strict=True):
        painter.setPen(faded(colors.line, 0.6) if level else QColor(colors.muted))
        painter.drawLine(QLineF(box.left(), y(level), box.right(), y(level)))
        label = QRectF(area.left(), y(level) - line / 2, box.left() - area.left() - 5, line)
        draw_text(painter, label, text, colors.muted, RIGHT)
    points = [QPointF(scale.x(step.hours), y(step.balance)) for step in steps]
    settled = sum(not step.is_planned for step in steps)
    under = QPolygonF([QPointF(points[0].x(), y(0)), *points, QPointF(points[-1].x(), y(0))])
    above, below = QRectF(area), QRectF(area)
    above.setBottom(y(0) + 1)
    below.setTop(y(0) + 1)
    parts = [(above, colors.accent)]
    is_in_debt = min(balances) < 0
    if is_in_debt:
        parts.append((below, colors.error))
    lines = [QLineF(start, end) for start, end in pairwise(points)]
    for part, color in parts:
        painter.setClipRect(part)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(color, 0.14))
        painter.drawPolygon(under)
        painter.setPen(QPen(QColor(color), 2))
        painter.drawLines(lines[: settled - 1])
        painter.setPen(QPen(QColor(color), 1.6, Qt.PenStyle.DotLine))
        painter.drawLines(lines[settled - 1 :])
    painter.setClipping(False)
    today = journal.today.since(journal.start)
    scale.paint_day(painter, today, colors.text, Qt.PenStyle.DashLine)
    if is_in_debt:
        words = QRectF(box.left() + 4, box.bottom() - line, box.width(), line)
        draw_text(painter, words, "below zero", colors.error, LEFT)
