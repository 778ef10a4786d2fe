"""This module draws what players fill in on a printed sheet: tick boxes and lines for notes."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from shipyard.reports.paper.page_layout import (
    PageStrip,
    beside,
    drawn,
    gap,
    height_of,
    stacked,
    with_background,
)
from shipyard.reports.paper.typesetting import (
    FINE,
    HAIRLINE,
    INK,
    LABEL,
    TINT,
    lines,
    rule,
    width_of,
)
from shipyard.ships.enums import Harm

TICKS = {None: 0, Harm.DISABLED: 1, Harm.DESTROYED: 2}
WRITING_LINE, WIDEST_CAPTION = 22, 220
FEW = 20  # up to this many of a thing get a box each


class TrackBox(NamedTuple):
    """This is one printed box to cross off, such as for a tenth of a ship's hit points."""

    text: str
    spent: bool = False
    marked: bool = False  # something happens here


class InlineBlock(NamedTuple):
    """An inline block is a small piece of printed content that can share a line with others."""

    width: float
    strips: Sequence[PageStrip]


def _outline(painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(QColor(INK), 0.7, j=Qt.PenJoinStyle.MiterJoin))
    painter.drawRect(box)


def tick_boxes(count: int, ticked: int, side: float, space: float = 3) -> InlineBlock:
    """Draw a row of square boxes, of which the first `ticked` are crossed out."""

    def art(painter: QPainter, box: QRectF) -> None:
        for index in range(count):
            square = QRectF(box.left() + index * (side + space), box.top() + 2, side, side)
            _outline(painter, square)
            if index < ticked:
                inner = square.adjusted(1.5, 1.5, -1.5, -1.5)
                painter.setPen(QPen(QColor(INK), 1.4, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(inner.topLeft(), inner.bottomRight())
                painter.drawLine(inner.topRight(), inner.bottomLeft())

    width = count * (side + space) - space
    return InlineBlock(width, [drawn(width, side + 4, art)])


def harm_boxes(harm: Harm | None, side: float) -> InlineBlock:
    """Draw the two tick boxes for a ship system's damage: disabled, and then destroyed."""
    return tick_boxes(len(Harm), TICKS[harm], side, space=0)


def caption_width(caption: str) -> float:
    return min(WIDEST_CAPTION, width_of(caption, FINE)) + 1


def captioned(caption: str, chip: InlineBlock) -> InlineBlock:
    width = caption_width(caption)
    text = [gap(1), *lines(caption, width - 1, FINE)]
    return InlineBlock(width + chip.width, beside((0, text), (width, chip.strips)))


def flowed(chips: Sequence[InlineBlock], width: float, space: float) -> list[PageStrip]:
    """Set small blocks of printed content from left to right, wrapping at the given width."""
    rows: list[list[tuple[float, Sequence[PageStrip]]]] = []
    left = 0.0
    for chip in chips:
        if not rows or left + chip.width > width + 0.01:
            rows.append([])
            left = 0
        rows[-1].append((left, chip.strips))
        left += chip.width + space
    return [strip for row in rows for strip in beside(*row)]


def _paint_cell(cell: TrackBox, painter: QPainter, box: QRectF) -> None:
    if cell.marked:
        painter.fillRect(box, QColor(TINT))
    _outline(painter, box)
    if cell.spent:
        inner = box.adjusted(2, 2, -2, -2)
        painter.setPen(QPen(QColor(INK), 1.1, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(inner.bottomLeft(), inner.topRight())


def track(cells: Sequence[TrackBox], width: float, height: float) -> list[PageStrip]:
    """Draw a row of boxes for players to cross off, each with a number in its corner.

    The row grows taller if a number wraps.
    """
    step = width / len(cells)
    texts = [
        lines(cell.text, step - 4, FINE._replace(bold=cell.marked, color=INK), "r")
        for cell in cells
    ]
    height = max(height, *(height_of(text) + 2 for text in texts))
    columns = []
    for index, (cell, text) in enumerate(zip(cells, texts, strict=True)):
        inside = beside((1, [gap(height - height_of(text) - 1), *text, gap(1)]))
        columns.append((index * step, with_background(inside, step, partial(_paint_cell, cell))))
    return beside(*columns)


def countdown(total: Fraction) -> list[Fraction]:
    """Return the ten numbers to print in tick boxes that count down hit points or ammunition.

    They are 90% of `total`, then 80%, and so on down to zero.
    """
    return [total * (10 - tenths) / 10 for tenths in range(1, 11)]


def with_room_to_write(pages: list[list[PageStrip]], size: QSizeF) -> list[list[PageStrip]]:
    """Fill the rest of the last page with ruled lines for notes, if two or more fit."""
    label = [gap(8), *lines("Notes", size.width(), LABEL)]
    line = stacked([gap(WRITING_LINE - 0.5), rule(size.width(), 0.5, HAIRLINE)])
    count = int((size.height() - height_of([*pages[-1], *label])) // WRITING_LINE)
    if count < 2:
        return pages
    return [*pages[:-1], pages[-1] + label + line * count]
