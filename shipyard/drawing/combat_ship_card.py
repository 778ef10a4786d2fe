"""This module paints the card that summarises a ship in a fight.

The card shows the ship's picture, hit points, statistics and systems.
"""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from shipyard.drawing.portrait.portrait_painter import paint_portrait
from shipyard.drawing.style import CENTRE, RIGHT, Colors, draw_text, faded, mixed, resized
from shipyard.ships.design import Design
from shipyard.ships.enums import SECTIONS, Category, Harm, HullSection
from shipyard.ships.slot_address import CORE

LINES_WIDE = 23
LINES_HIGH = 21.5
ROW = 1.15  # in lines of text


class FightCardCell(NamedTuple):
    """A cell shows one slot's system on a ship's fight card.

    With no category, the slot is empty.
    """

    text: str = ""
    category: Category | None = None
    harm: Harm | None = None
    is_idle: bool = False


class FightCardBar(NamedTuple):
    """A bar shows the share of a ship's hit points or force screen that is left, with a caption."""

    text: str
    share: float


class FightCard(NamedTuple):
    """This holds everything that a ship's card shows in a fight."""

    name: str
    ship: Design
    alarm: str
    hull: FightCardBar
    screen: FightCardBar | None
    lines: Sequence[str]
    titles: Sequence[str]  # of the sections
    cells: Sequence[Sequence[FightCardCell]]  # by section


def section_box(box: QRectF, line: float, section: HullSection) -> QRectF:
    """Return where a hull section's column of systems goes on a ship's fight card."""
    inner = box.adjusted(6, 0, -6, -6)
    height = line * ROW * (CORE + 1)
    left = inner.left() + inner.width() / 3 * SECTIONS.index(section)
    return QRectF(left, inner.bottom() - height, inner.width() / 3, height)


def _paint_bar(
    painter: QPainter, box: QRectF, bar: FightCardBar, color: QColor | str, colors: Colors
) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(colors.error if bar.share <= 0 else colors.line, 0.4))
    painter.drawRoundedRect(box, 4, 4)
    painter.setBrush(faded(color, 0.5))
    painter.drawRoundedRect(
        QRectF(box.x(), box.y(), box.width() * max(0, bar.share), box.height()), 4, 4
    )
    draw_text(painter, box, bar.text, colors.text, CENTRE)


def _paint_cell(painter: QPainter, box: QRectF, cell: FightCardCell, colors: Colors) -> None:
    if cell.category is None:
        return
    if cell.harm:
        alarms = {Harm.DISABLED: colors.warning, Harm.DESTROYED: colors.error}
        tint = QColor(alarms[cell.harm])
        painter.setPen(QPen(tint, 1.2))
        painter.setBrush(mixed(colors.card, tint, 0.4))
    else:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(mixed(colors.card, colors.of_category(cell.category), 0.13))
    painter.drawRoundedRect(box, 3, 3)
    font = painter.font()
    font.setStrikeOut(cell.harm == Harm.DESTROYED)
    font.setItalic(cell.harm == Harm.DISABLED or cell.is_idle)
    painter.setFont(font)
    ink = colors.muted if cell.is_idle else colors.text
    draw_text(painter, box.adjusted(4, 0, -2, 0), cell.text, ink)


def _paint_bars(painter: QPainter, box: QRectF, glance: FightCard, colors: Colors) -> None:
    """Paint the bar for the ship's hit points, and beside it one for its screen if it has one."""
    health = colors.good if glance.hull.share > 0.5 else colors.warning
    if not glance.screen:
        _paint_bar(painter, box, glance.hull, health, colors)
        return
    left = box.adjusted(0, 0, -box.width() * 0.42, 0)
    right = box.adjusted(box.width() * 0.6, 0, 0, 0)
    _paint_bar(painter, left, glance.hull, health, colors)
    _paint_bar(painter, right, glance.screen, colors.accent, colors)


def paint_fight_card(
    painter: QPainter, box: QRectF, glance: FightCard, colors: Colors, aimed_at: HullSection | None
) -> None:
    """Paint the card of a ship in a fight, highlighting the section that is being aimed at."""
    font = painter.font()
    line = painter.fontMetrics().height()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if aimed_at:
        painter.setPen(QPen(QColor(colors.accent), 2))
    else:
        painter.setPen(QPen(QColor(colors.line), 1))
    painter.setBrush(QColor(colors.card))
    painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 7, 7)
    inner = box.adjusted(10, 6, -10, 0)
    head = QRectF(inner.x(), inner.y(), inner.width(), line * 1.4)
    painter.setFont(resized(font, 1, bold=True))
    draw_text(painter, head, glance.alarm, colors.error, RIGHT)
    taken = painter.fontMetrics().horizontalAdvance(glance.alarm) + 6
    painter.setFont(resized(font, 1.15, bold=True))
    draw_text(painter, head.adjusted(0, 0, -taken, 0), glance.name, colors.text)
    top = section_box(box, line, SECTIONS[0]).top() - line * (len(glance.lines) + 1.9)
    picture = QRectF(inner.x(), head.bottom(), inner.width(), top - head.bottom() - 4)
    paint_portrait(painter, picture, glance.ship, colors)
    painter.setFont(resized(font, 0.95, bold=True))
    bars = QRectF(inner.x(), top, inner.width(), line * 1.3)
    _paint_bars(painter, bars, glance, colors)
    painter.setFont(resized(font, 0.92))
    for number, text in enumerate(glance.lines):
        draw_text(painter, bars.translated(0, line * (1.35 + number)), text, colors.text)
    for section, title, cells in zip(SECTIONS, glance.titles, glance.cells, strict=True):
        column = section_box(box, line, section)
        if section == aimed_at:
            painter.setPen(QPen(QColor(colors.accent), 1.5))
            painter.setBrush(faded(colors.accent, 0.08))
            painter.drawRoundedRect(column, 5, 5)
        row = QRectF(column.x() + 3, column.y(), column.width() - 6, line * ROW - 2)
        painter.setFont(resized(font, 0.85, bold=True))
        draw_text(painter, row.translated(0, 1), title, colors.muted, CENTRE)
        painter.setFont(resized(font, 0.82))
        for number, cell in enumerate(cells, 1):
            _paint_cell(painter, row.translated(0, line * ROW * number), cell, colors)
    painter.setFont(font)
