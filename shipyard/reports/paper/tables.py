"""This module prints tables, ruled as a game book rules them."""

from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtGui import QColor

from shipyard.reports.paper.page_layout import (
    PageStrip,
    beside,
    gap,
    kept_with_next,
    stacked,
    together,
    with_background,
)
from shipyard.reports.paper.typesetting import (
    ACCENT,
    HAIRLINE,
    TINT,
    TextStyle,
    lines,
    rule,
    width_of,
)
from shipyard.reports.report_model import TableBlock

PADDING = 4


def as_header_row(strips: Sequence[PageStrip], width: float) -> PageStrip:
    """Style a row of a printed table as its header, with a shaded background and a line above."""
    padded = stacked([gap(1.5), *strips, gap(2)])
    tinted = with_background(
        padded, width, lambda painter, box: painter.fillRect(box, QColor(TINT))
    )
    return stacked([rule(width, 1.2), *tinted])[0]._replace(keep=True)


def ruled(
    row: Sequence[PageStrip], width: float, head: PageStrip | None, air: float = 1.5
) -> list[PageStrip]:
    """Pad a row of a printed table, and draw a thin line under it.

    The header row `head` is repeated above it if it starts a page.
    """
    strips = stacked([gap(air), *row, gap(air), rule(width, 0.5, HAIRLINE)])
    return [strip._replace(head=head) for strip in strips]


def _head_style(style: TextStyle) -> TextStyle:
    return style._replace(bold=True, color=ACCENT)


def natural_widths(grid: TableBlock, style: TextStyle) -> list[float]:
    """Return the width that each column of a table needs if none of its text is to wrap."""
    widths = []
    for column, name in enumerate(grid.head):
        texts = [width_of(row[column], style) for row in grid.rows]
        texts.append(width_of(name, _head_style(style)))
        widths.append(2 * PADDING + max(texts))
    return widths


def _fitted(natural: Sequence[float], width: float) -> list[float]:
    """Fit columns to a width, sharing out spare room or else narrowing only the widest columns."""
    if sum(natural) <= width:
        return [each * width / sum(natural) for each in natural]
    room = widest = width
    for index, each in enumerate(sorted(natural)):
        widest = room / (len(natural) - index)
        if each > widest:
            break
        room -= each
    return [min(each, widest) for each in natural]


class PrintedTable:
    """This class lays out a table of text for printing, fitting its columns to a given width."""

    def __init__(self, grid: TableBlock, width: float, style: TextStyle) -> None:
        self.grid = grid
        self.width = width
        self.style = style
        self.widths = _fitted(natural_widths(grid, style), width)
        self.head = as_header_row(self.cells(grid.head, _head_style(style)), width)

    def cells(self, texts: Sequence[str], style: TextStyle) -> list[PageStrip]:
        lefts = accumulate(self.widths, initial=0.0)
        sides = self.grid.align.ljust(len(texts), "l")
        columns = [
            (left + PADDING, lines(text, width - 2 * PADDING, style, side))
            for left, width, text, side in zip(lefts, self.widths, texts, sides, strict=False)
        ]
        return beside(*columns)

    def row(self, texts: Sequence[str], under: Sequence[PageStrip] = ()) -> list[PageStrip]:
        return ruled([*self.cells(texts, self.style), *under], self.width, self.head)

    def strips(self) -> list[PageStrip]:
        rows = [strip for texts in self.grid.rows for strip in self.row(texts)]
        # No row is left alone on a page.
        if len(rows) <= 4:
            return together([self.head, *rows])
        return [self.head, *kept_with_next(rows[:1]), *rows[1:-2], *together(rows[-2:])]
