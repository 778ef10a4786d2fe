"""Tables, ruled as a game book rules them."""

from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtGui import QColor

from shipyard.reports.blocks import Grid
from shipyard.reports.paper.lettering import ACCENT, HAIRLINE, TINT, Style, lines, rule, width_of
from shipyard.reports.paper.strips import Strip, beside, gap, kept, over, together

PADDING = 4


def banded(strips: Sequence[Strip], width: float) -> Strip:
    """A table's head: a short row on a tint, under a rule."""
    padded = beside((0, [gap(1.5), *strips, gap(2)]))
    tinted = over(padded, width, lambda painter, box: painter.fillRect(box, QColor(TINT)))
    return beside((0, [rule(width, 1.2), *tinted]))[0]._replace(keep=True)


def ruled(row: Sequence[Strip], width: float, head: Strip | None, air: float = 1.5) -> list[Strip]:
    """A row with a hairline under it."""
    strips = beside((0, [gap(air), *row, gap(air), rule(width, 0.5, HAIRLINE)]))
    return [strip._replace(head=head) for strip in strips]


def _head_style(style: Style) -> Style:
    return style._replace(bold=True, color=ACCENT)


def natural_widths(grid: Grid, style: Style) -> list[float]:
    return [
        2 * PADDING
        + max([width_of(name, _head_style(style)), *(width_of(r[n], style) for r in grid.rows)])
        for n, name in enumerate(grid.head)
    ]


def _fitted(natural: Sequence[float], width: float) -> list[float]:
    """Spare room is shared out. If there is too little, only the widest columns wrap."""
    if sum(natural) <= width:
        return [each * width / sum(natural) for each in natural]
    room, widest = width, width
    for index, each in enumerate(sorted(natural)):
        widest = room / (len(natural) - index)
        if each > widest:
            break
        room -= each
    return [min(each, widest) for each in natural]


class Table:
    def __init__(self, grid: Grid, width: float, style: Style) -> None:
        self.grid, self.width, self.style = grid, width, style
        self.widths = _fitted(natural_widths(grid, style), width)
        self.head = banded(self.cells(grid.head, _head_style(style)), width)

    def cells(self, texts: Sequence[str], style: Style) -> list[Strip]:
        lefts = accumulate(self.widths, initial=0.0)
        sides = self.grid.align.ljust(len(texts), "l")
        return beside(
            *(
                (left + PADDING, lines(text, width - 2 * PADDING, style, side))
                for left, width, text, side in zip(lefts, self.widths, texts, sides, strict=False)
            )
        )

    def row(self, texts: Sequence[str], under: Sequence[Strip] = ()) -> list[Strip]:
        return ruled([*self.cells(texts, self.style), *under], self.width, self.head)

    def strips(self) -> list[Strip]:
        rows = [strip for texts in self.grid.rows for strip in self.row(texts)]
        # No row is left alone on a page.
        if len(rows) <= 4:
            return together([self.head, *rows])
        return [self.head, *kept(rows[:1]), *rows[1:-2], *together(rows[-2:])]
