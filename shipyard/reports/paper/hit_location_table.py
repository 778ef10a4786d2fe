"""This module prints a ship's hit location table, with the three hull sections side by side.

Each row shows the systems that one roll of the die hits.
"""

from shipyard.drawing.hull_diagram import card_of
from shipyard.reports.paper.page_layout import PageStrip, beside, gap, height_of
from shipyard.reports.paper.ship_sheet_parts import harms_of, section_armor
from shipyard.reports.paper.tables import PADDING, as_header_row, ruled
from shipyard.reports.paper.tick_boxes import InlineBlock, harm_boxes
from shipyard.reports.paper.typesetting import FINE, LABEL, SANS, TextStyle, lines
from shipyard.ships.enums import SECTIONS, Harm
from shipyard.ships.slot_address import CORE, Address
from shipyard.ships.statistics import Stats
from shipyard.ships.system_descriptions import DisplayUnits

GUTTER, MARK_WIDTH, BOX = 10, 42, 13
NAME = TextStyle(10, SANS)


def hull_chart(
    stats: Stats, scale: DisplayUnits, width: float, with_boxes: bool
) -> list[PageStrip]:
    column = (width - 2 * GUTTER) / len(SECTIONS)
    lefts = [index * (column + GUTTER) for index in range(len(SECTIONS))]
    harms = harms_of(stats) if with_boxes else {}
    inner = column - 2 * PADDING

    def across(cells: list[list[PageStrip]]) -> list[PageStrip]:
        return beside(*zip(lefts, cells, strict=True))

    heads = []
    for section in SECTIONS:
        name = lines(f"{section.capitalize()} hull", inner / 2, LABEL)
        armor = lines(section_armor(stats, section, scale), inner / 2, LABEL, "r")
        heads.append([as_header_row(beside((PADDING, name), (column / 2, armor)), column)])
    head = across(heads)[0]._replace(keep=True)
    strips = [head]
    for number in range(1, CORE + 1):
        slots = [Address(section, number, None, stats.stage) for section in SECTIONS]
        cells = [_slot(stats, at, scale, column, harms, with_boxes) for at in slots]
        tallest = max(map(height_of, cells))
        if tallest:
            evened = [
                ruled([*cell, gap(tallest - height_of(cell))], column, None) for cell in cells
            ]
            strips += [strip._replace(head=head) for strip in across(evened)]
    return strips


def _slot(
    stats: Stats,
    slot: Address,
    scale: DisplayUnits,
    width: float,
    harms: dict[Address, Harm | None],
    with_figures: bool,
) -> list[PageStrip]:
    if slot.is_core and stats.whole.slot(slot).is_empty:
        return []
    strips = []
    for at, _ in stats.whole.slots(stats.stage):
        if at.whole != slot:
            continue
        card = card_of(stats, at, scale)
        boxes = harm_boxes(harms[at], BOX) if at in harms else InlineBlock(0, [])
        room = width - MARK_WIDTH - boxes.width - 2 * PADDING
        text = lines(card.name, room, NAME) if card.name else lines("Empty", room, FINE)
        if card.figure and with_figures:
            text += lines(card.figure, room, FINE)
        strips += beside(
            (PADDING, lines(card.mark, MARK_WIDTH - PADDING, LABEL)),
            (MARK_WIDTH, text),
            (width - PADDING - boxes.width, boxes.strips),
        )
    return strips
