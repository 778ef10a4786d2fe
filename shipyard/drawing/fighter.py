"""A ship in a fight, at a glance: its picture, its hull and screen, its figures and its systems."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from shipyard.drawing.portrait.painting import paint_portrait
from shipyard.drawing.style import CENTRE, RIGHT, Colors, draw_text, faded, mixed, resized
from shipyard.ships.address import CORE
from shipyard.ships.design import Design
from shipyard.ships.kinds import SECTIONS, Category, Harm, HullSection

LINES_WIDE, LINES_HIGH = 23, 21.5
ROW = 1.15  # in lines of text


class Cell(NamedTuple):
    text: str = ""
    category: Category | None = None
    harm: Harm | None = None
    is_idle: bool = False


class Bar(NamedTuple):
    text: str
    share: float


class Glance(NamedTuple):
    name: str
    ship: Design
    alarm: str
    hull: Bar
    screen: Bar | None
    lines: Sequence[str]
    titles: Sequence[str]  # of the sections
    cells: Sequence[Sequence[Cell]]  # by section


def section_box(box: QRectF, line: float, section: HullSection) -> QRectF:
    inner, height = box.adjusted(6, 0, -6, -6), line * ROW * (CORE + 1)
    left = inner.left() + inner.width() / 3 * SECTIONS.index(section)
    return QRectF(left, inner.bottom() - height, inner.width() / 3, height)


def _bar(painter: QPainter, box: QRectF, bar: Bar, color: QColor | str, colors: Colors) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(colors.error if bar.share <= 0 else colors.line, 0.4))
    painter.drawRoundedRect(box, 4, 4)
    painter.setBrush(faded(color, 0.5))
    painter.drawRoundedRect(
        QRectF(box.x(), box.y(), box.width() * max(0, bar.share), box.height()), 4, 4
    )
    draw_text(painter, box, bar.text, colors.text, CENTRE)


def _cell(painter: QPainter, box: QRectF, cell: Cell, colors: Colors) -> None:
    if cell.category is None:
        return
    alarms = {Harm.DISABLED: colors.warning, Harm.DESTROYED: colors.error}
    tint = QColor(alarms[cell.harm]) if cell.harm else colors.of_category(cell.category)
    painter.setPen(QPen(tint, 1.2) if cell.harm else Qt.PenStyle.NoPen)
    painter.setBrush(mixed(colors.card, tint, 0.4 if cell.harm else 0.13))
    painter.drawRoundedRect(box, 3, 3)
    font = painter.font()
    font.setStrikeOut(cell.harm == Harm.DESTROYED)
    font.setItalic(cell.harm == Harm.DISABLED or cell.is_idle)
    painter.setFont(font)
    draw_text(
        painter, box.adjusted(4, 0, -2, 0), cell.text, colors.muted if cell.is_idle else colors.text
    )


def paint_fighter(
    painter: QPainter, box: QRectF, glance: Glance, colors: Colors, aimed_at: HullSection | None
) -> None:
    font, line = painter.font(), painter.fontMetrics().height()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colors.accent if aimed_at else colors.line), 2 if aimed_at else 1))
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
    bars, share = QRectF(inner.x(), top, inner.width(), line * 1.3), glance.hull.share
    health = colors.good if share > 0.5 else colors.warning
    _bar(
        painter,
        bars.adjusted(0, 0, -bars.width() * 0.42 * bool(glance.screen), 0),
        glance.hull,
        health,
        colors,
    )
    if glance.screen:
        _bar(
            painter,
            bars.adjusted(bars.width() * 0.6, 0, 0, 0),
            glance.screen,
            colors.accent,
            colors,
        )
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
            _cell(painter, row.translated(0, line * ROW * number), cell, colors)
    painter.setFont(font)
