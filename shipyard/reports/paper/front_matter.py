"""This module lays out a fleet book's cover and its table of contents."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSizeF

from shipyard.drawing.portrait.choose_hull_and_stages import portrait_of
from shipyard.pausable_work import Work
from shipyard.reports.paper.page_layout import PageStrip, beside, gap, height_of, paginated
from shipyard.reports.paper.ship_sheet_parts import portrait
from shipyard.reports.paper.tables import PrintedTable
from shipyard.reports.paper.tick_boxes import InlineBlock, flowed
from shipyard.reports.paper.typesetting import ACCENT, GREY, TextStyle, lines, rule, title
from shipyard.reports.report_model import TableBlock
from shipyard.ships.design import Design
from shipyard.ships.statistics import evaluate
from shipyard.units import counted

MOST_PICTURES, GUTTER, CAPTION_LINES = 13, 22, 2
CAPTION = TextStyle(11, italic=True, color=GREY)


class ContentsLine(NamedTuple):
    """A line in the table of contents names a chapter and gives its first page."""

    name: str
    about: str
    page: int


def _span(prefix: str, values: Sequence[int]) -> str:
    low = min(values)
    high = max(values)
    return f"{prefix}{low}" if low == high else f"{prefix}{low} to {prefix}{high}"


def _plate(design: Design, width: float, height: float) -> InlineBlock:
    """Lay out a ship's picture with its name beneath, for the cover of a book of ships.

    A name too long for a caption is left out, since the table of contents has it.
    """
    caption = lines(design.name, width, CAPTION, "c")
    if len(caption) > CAPTION_LINES:
        caption = []
    room = height - CAPTION_LINES * CAPTION.line_height - 10
    strips = [portrait(evaluate(design), width, room), gap(2), *caption]
    return InlineBlock(width, [*strips, gap(height - height_of(strips))])


def _pictures_across(count: int) -> int:
    if count <= 1:
        return 1
    return 2 if count <= 4 else 3


def cover(name: str, ships: Sequence[Design], size: QSizeF) -> Work[list[PageStrip]]:
    """Lay out a fleet book's cover, with the largest ship above a spread of the others."""
    width = size.width()
    facts = (
        counted(len(ships), "ship"),
        _span("TL", [ship.tl for ship in ships]),
        _span("SM+", [ship.sm for ship in ships]),
    )
    strips = [gap(36), rule(width, 3), gap(2), rule(width), gap(14)]
    strips += lines(name, width, TextStyle(52, bold=True, color=ACCENT), "c")
    strips += [*lines("  ·  ".join(facts), width, TextStyle(14, italic=True), "c"), gap(20)]
    strips += [rule(width), gap(2), rule(width, 3), gap(28)]
    flagship, *others = sorted(ships, key=lambda ship: -ship.sm)
    count = min(len(others), MOST_PICTURES - 1)
    others = [others[n * len(others) // count] for n in range(count)]
    across = _pictures_across(count)
    rows = [others[n : n + across] for n in range(0, count, across)]
    room = size.height() - height_of(strips) - 1
    row_height = min(200, room / (len(rows) + 1.8))
    flagship_height = min(290, room - row_height * len(rows))
    spare = room - flagship_height - row_height * len(rows)
    strips += [gap(spare / 3), *_plate(flagship, width, flagship_height).strips]
    for ship in (flagship, *others):
        portrait_of(ship)  # remembered, so that painting the page is no long stall
        yield
    column = (width - GUTTER * (across - 1)) / across
    for row in rows:
        indent = (across - len(row)) * (column + GUTTER) / 2
        plates = [_plate(ship, column, row_height) for ship in row]
        strips += beside((indent, flowed(plates, width, GUTTER)))
    return strips


def contents(entries: Sequence[ContentsLine], size: QSizeF) -> list[list[PageStrip]]:
    rows = [(entry.name, entry.about, f"{entry.page:,}") for entry in entries]
    table = PrintedTable(
        TableBlock(["Name", "What it is", "Page"], rows, "llr"), size.width(), TextStyle(12)
    )
    return paginated(
        [*title("Contents", "", size.width()), gap(10), *table.strips()], size.height()
    )
