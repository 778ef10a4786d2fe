"""This module draws a list on the players' screen, a page at a time, since nobody can scroll it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent

from shipyard.drawing.style import LEFT, RIGHT, draw_text, faded, resized
from shipyard.gui import theme
from shipyard.gui.voyage.play.font_scaling import Plate

SMALL = 0.8  # the headings and the second lines, against the rest
ROW_HEIGHT = 1.14  # lines
MARGIN = 0.45
GAP = 0.7  # between columns
WIDEST_COLUMN = 0.3  # of the list, except for the first, which takes what is left


class ListRow(NamedTuple):
    """A ListRow is the cells of one row, with a second line that is shown where there is room."""

    cells: tuple[str, ...]
    detail: str = ""


class PagedList(Plate):
    """This list shows as many rows as fit, and keeps any row that is marked in view.

    The first heading is the list's title. `sides` has an l or an r for each column.
    """

    def __init__(self) -> None:
        super().__init__()
        self.headings: Sequence[str] = ()
        self.sides = ""
        self.rows: Sequence[ListRow] = ()
        self.if_empty = ""
        self.marked: int | None = None
        self.shows_details = False  # of every row, and not only the marked one
        self.abreast = 1
        self._turns = 0

    def show_rows(
        self, headings: Sequence[str], sides: str, rows: Sequence[ListRow], if_empty: str
    ) -> None:
        self.headings = headings
        self.sides = sides
        self.rows = rows
        self.if_empty = if_empty
        self.setAccessibleName(headings[0])
        self.setAccessibleDescription(". ".join(" ".join(row.cells) for row in rows) or if_empty)
        self.update()

    def mark(self, row: int | None) -> None:
        self._turns = self.page
        self.marked = row
        self.update()

    def turn(self) -> None:
        """Go on to the next page, or back to the first, unless a row is marked."""
        self._turns = self.page + 1
        self.update()

    def rewind(self) -> None:
        self._turns = 0

    @property
    def _line(self) -> float:
        return QFontMetricsF(self.font()).height()

    @property
    def _row_height(self) -> float:
        return self._line * (ROW_HEIGHT + SMALL * self.shows_details)

    @property
    def _foot(self) -> str:
        if self.marked is None or self.shows_details:
            return ""
        return self.rows[self.marked].detail

    @property
    def _rows_down(self) -> int:
        spare = self.height() - self._line * (ROW_HEIGHT + MARGIN + bool(self._foot))
        return max(1, int(spare // self._row_height))

    @property
    def pages(self) -> int:
        return max(1, math.ceil(len(self.rows) / (self._rows_down * self.abreast)))

    @property
    def page(self) -> int:
        if self.marked is not None:
            return self.marked // (self._rows_down * self.abreast)
        return self._turns % self.pages

    @property
    def in_view(self) -> range:
        """These are the numbers of the rows on the present page."""
        count = self._rows_down * self.abreast
        return range(len(self.rows))[self.page * count : (self.page + 1) * count]

    def _columns(self, width: float) -> list[tuple[float, float]]:
        """Return the left edge and the width of each column."""
        plain = QFontMetricsF(self.font())
        small = QFontMetricsF(resized(self.font(), SMALL))
        columns: list[tuple[float, float]] = []
        right = width
        for number in reversed(range(1, len(self.headings))):
            cells = (plain.horizontalAdvance(row.cells[number]) for row in self.rows)
            wanted = max(small.horizontalAdvance(self.headings[number]), max(cells, default=0))
            wide = min(wanted + 2, width * WIDEST_COLUMN)
            columns.insert(0, (right - wide, wide))
            right -= wide + self._line * GAP
        return [(0, right), *columns]

    def _paint_rows(self, painter: QPainter, box: QRectF, numbers: range, title: str) -> None:
        colors = theme.colors()
        line = self._line
        small = resized(self.font(), SMALL)
        columns = self._columns(box.width())

        def cell(column: int, top: float, text: str, ink: str) -> None:
            left, width = columns[column]
            place = QRectF(box.left() + left, top, width, line * ROW_HEIGHT)
            draw_text(painter, place, text, ink, RIGHT if self.sides[column] == "r" else LEFT)

        painter.setFont(resized(self.font(), 1, bold=True))
        cell(0, box.top(), title, colors.accent)
        painter.setFont(small)
        for column in range(1, len(columns) if self.rows else 0):
            cell(column, box.top(), self.headings[column], colors.muted)
        for down, number in enumerate(numbers):
            top = box.top() + line * ROW_HEIGHT + down * self._row_height
            band = QRectF(box.left() - 4, top, box.width() + 8, self._row_height)
            painter.setPen(colors.accent if number == self.marked else Qt.PenStyle.NoPen)
            if number == self.marked:
                painter.setBrush(faded(colors.accent, 0.2))
            else:
                painter.setBrush(faded(colors.line, 0 if down % 2 else 0.25))
            painter.drawRect(band)
            painter.setFont(self.font())
            for column, text in enumerate(self.rows[number].cells):
                cell(column, top, text, colors.text)
            if self.shows_details:
                painter.setFont(small)
                under = QRectF(box.left(), top + line, box.width(), line * SMALL)
                draw_text(painter, under, self.rows[number].detail, colors.muted)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.headings:
            return
        colors = theme.colors()
        line = self._line
        inside = QRectF(self.rect()).adjusted(line * MARGIN, line * MARGIN / 2, -line * MARGIN, 0)
        width = (inside.width() - line * (self.abreast - 1)) / self.abreast
        title = self.headings[0]
        if self.pages > 1:
            title += f"  ({self.page + 1} of {self.pages})"
        with QPainter(self) as painter:
            for across in range(self.abreast):
                numbers = self.in_view[across * self._rows_down :][: self._rows_down]
                box = QRectF(inside.left() + across * (width + line), inside.top(), width, 0)
                if numbers or not across:
                    self._paint_rows(painter, box, numbers, "" if across else title)
            painter.setFont(resized(self.font(), SMALL))
            foot = QRectF(inside.left(), self.height() - line * 1.2, inside.width(), line)
            draw_text(painter, foot, self._foot, colors.text)
            if not self.rows:
                foot.moveTop(inside.top() + line * ROW_HEIGHT)
                draw_text(painter, foot, self.if_empty, colors.muted)
