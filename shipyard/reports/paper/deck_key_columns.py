"""This module sets a deck plan's numbered key in columns."""

from collections.abc import Sequence

from PySide6.QtCore import QSizeF

from shipyard.pausable_work import Work
from shipyard.reports.deck_key import KeyEntry
from shipyard.reports.paper.page_layout import (
    PageStrip,
    gap,
    height_of,
    overlaid,
    paginated,
    together,
)
from shipyard.reports.paper.typesetting import (
    ACCENT,
    GREY,
    SANS,
    TextStyle,
    heading,
    lines,
    width_of,
)

NUMBER = TextStyle(9, SANS, bold=True, color=ACCENT)
ROOM, SLOT = TextStyle(9, SANS), TextStyle(8, SANS, color="#6b7480")
DETAILS, NOTE = TextStyle(9, SANS, color=GREY), TextStyle(9, italic=True)
GUTTER, AFTER_NUMBER = 10, 5
KEY_PAGE_COLUMNS = 3


def _entry_strips(entry: KeyEntry, indent: float, width: float) -> list[PageStrip]:
    room = width - indent
    first, *others = lines(entry.name or " ", room, ROOM)
    parts = [(0.0, 0.0, lines(entry.numbers, indent - AFTER_NUMBER, NUMBER, "r"))]
    parts.append((indent, 0, [first]))
    details = entry.details
    after_name = indent + width_of(entry.name, ROOM) + AFTER_NUMBER
    if after_name + width_of(entry.slot, SLOT) <= width:
        parts.append((after_name, 1, lines(entry.slot, room, SLOT)))
    else:
        details = "; ".join(filter(None, (entry.slot, details)))
    for text, style in ((details, DETAILS), (entry.note, NOTE)):
        if text:
            others += lines(text, room, style)
    strips = [overlaid(parts), *(overlaid([(indent, 0, [line])]) for line in others)]
    return [*together(strips[:4]), *strips[4:], gap(1.5)]


def key_strips(entries: Sequence[KeyEntry], width: float) -> Work[list[PageStrip]]:
    """Set a key as one long column."""
    indent = max((width_of(entry.numbers, NUMBER) for entry in entries), default=0) + AFTER_NUMBER
    strips = []
    for entry in entries:
        strips += _entry_strips(entry, indent, width)
        yield
    return strips


def column_width(width: float, count: int) -> float:
    return (width - GUTTER * (count - 1)) / count


def side_by_side(columns: Sequence[Sequence[PageStrip]], each_width: float) -> PageStrip:
    return overlaid([(n * (each_width + GUTTER), 0, column) for n, column in enumerate(columns)])


def balanced(strips: Sequence[PageStrip], count: int) -> list[list[PageStrip]]:
    """Cut a key into no more than so many columns, which are about equally long."""
    height = height_of(strips) / count
    while len(columns := paginated(strips, height)) > count:
        height += ROOM.line_height / 2
    return columns


def key_pages(entries: Sequence[KeyEntry], size: QSizeF) -> Work[list[list[PageStrip]]]:
    """Set a key on pages of its own."""
    count = KEY_PAGE_COLUMNS
    width = column_width(size.width(), count)
    head = heading("Key to the deck plans", size.width())
    strips = yield from key_strips(entries, width)
    columns = paginated(strips, size.height() - height_of(head))
    return [
        [*head, side_by_side(columns[first : first + count], width)]
        for first in range(0, len(columns), count)
    ]
