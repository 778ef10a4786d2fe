"""This module prints the stat block, a page for each stage, set like a game book's."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QSizeF

from shipyard.pausable_work import Work
from shipyard.reports.paper.page_layout import (
    TALLEST,
    PageStrip,
    beside,
    gap,
    height_of,
    paginated,
    together,
)
from shipyard.reports.paper.ship_sheet_parts import (
    damage_key,
    harms_of,
    points_label,
    portrait,
    section_armor,
    ship_title,
    short_track,
    stat_table,
)
from shipyard.reports.paper.tables import PADDING, PrintedTable, as_header_row, ruled
from shipyard.reports.paper.tick_boxes import (
    InlineBlock,
    captioned,
    flowed,
    harm_boxes,
    with_room_to_write,
)
from shipyard.reports.paper.typesetting import ACCENT, LABEL, TextStyle, lines
from shipyard.reports.report_model import Paragraph
from shipyard.reports.stat_block import problem_notes, system_runs, weapons_grid
from shipyard.reports.stat_block_notes import notes_of
from shipyard.ships.design import Design
from shipyard.ships.enums import SECTIONS, Harm, HullSection
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import Stats, evaluate
from shipyard.ships.supplies_and_costs import cost_by_category
from shipyard.ships.system_descriptions import DisplayUnits
from shipyard.units import money

SMALLEST_PICTURE, USUAL_PICTURE, LARGEST_PICTURE = 120, 190, 230
TABLES_SHARE, GUTTER, MARK_WIDTH, BOX = 0.6, 18, 58, 9.5
MOST_BESIDE = 3000  # letters; a longer text is not even tried beside the tables
STYLES = (TextStyle(12), TextStyle(11), TextStyle(10))


def stat_pages(design: Design, scale: DisplayUnits, size: QSizeF) -> Work[list[list[PageStrip]]]:
    pages = []
    for stage in evaluate(design).stages():
        pages += yield from _stage_pages(stage, scale, size)
    return pages


def _stage_pages(stats: Stats, scale: DisplayUnits, size: QSizeF) -> Work[list[list[PageStrip]]]:
    """Lay out the stat block pages for a ship, or for one stage of a multistage ship.

    The type and the picture shrink if that keeps it to one page.
    """
    width = size.width()
    notes = list(_notes(stats, scale))
    top = [*ship_title(stats, scale, width), gap(6)]
    for style in STYLES:
        yield
        body = [gap(8), *_body(stats, scale, notes, width, style)]
        room = int(size.height() - height_of(top) - height_of(body)) - 1
        if room >= USUAL_PICTURE or room < -size.height():  # it fits, or it never will
            break
    yield
    height = min(room, LARGEST_PICTURE) if room >= SMALLEST_PICTURE else USUAL_PICTURE
    picture = portrait(stats, width, height, scale)
    return with_room_to_write(paginated([*top, picture, *body], size.height()), size)


def _notes(stats: Stats, scale: DisplayUnits) -> Iterator[Paragraph]:
    yield from (Paragraph(text, lead) for lead, text in notes_of(stats, scale))
    costs = [] if stats.stage else cost_by_category(stats)
    if costs:
        shares = "; ".join(f"{each.name} {money(each.dollars)}" for each in costs)
        yield Paragraph(f"{shares}.", "Cost by kind")
    if stats.design.notes:
        yield Paragraph(stats.design.notes, "Notes")
    if not stats.stage:
        yield from problem_notes(stats)


def _note(note: Paragraph, width: float, style: TextStyle) -> list[PageStrip]:
    lead = f"{note.lead}:" if note.lead else ""
    return [*lines(note.text, width, style, lead=lead), gap(3)]


def _body(
    stats: Stats, scale: DisplayUnits, notes: Sequence[Paragraph], width: float, style: TextStyle
) -> list[PageStrip]:
    """Lay out the part of a ship's printed stat block that comes below its picture.

    The description and notes stand beside the tables of systems, and notes that do not fit there
    come below.
    """
    left = width * TABLES_SHARE
    right = width - left - GUTTER
    tables = []
    for section in SECTIONS:
        tables += _section(stats, section, scale, left, style)
    small = TextStyle(max(10, style.size - 1))
    room = min(height_of(tables), TALLEST) + 2 * style.line_height
    above: list[PageStrip] = []
    prose: list[PageStrip] = []
    footnotes = list(notes)
    if description := stats.design.description:
        larger = TextStyle(style.size + 1)
        prose = [*lines(description[:MOST_BESIDE], right, larger), gap(7)]
        if len(description) > MOST_BESIDE or height_of(prose) > room:
            above = [*lines(description, width, larger), gap(8)]
            prose = []
    while footnotes and len(footnotes[0].text) <= MOST_BESIDE:
        longer = prose + _note(footnotes[0], right, style)
        if height_of(longer) > room:
            break
        prose = longer
        del footnotes[0]
    strips = [*above, *beside((0, tables), (left + GUTTER, prose)), gap(3)]
    strips += [*stat_table(stats, scale, width), gap(7)]
    if stats.weapons:
        strips += [*PrintedTable(weapons_grid(stats, scale), width, small).strips(), gap(7)]
    strips += [strip for note in footnotes for strip in _note(note, width, small)]
    damage = [*lines(points_label(stats, scale), width, LABEL), gap(2)]
    damage += [*short_track(stats, scale, width, 24), *damage_key(scale, width)]
    return [*strips, gap(3), *together(damage)]


def _section(
    stats: Stats, section: HullSection, scale: DisplayUnits, width: float, style: TextStyle
) -> list[PageStrip]:
    bold = style._replace(bold=True, color=ACCENT)
    inner = width - 2 * PADDING
    name = lines(f"{section.capitalize()} Hull", inner / 3, bold)
    armor = lines(section_armor(stats, section, scale), inner * 2 / 3, bold, "r")
    head = as_header_row(beside((PADDING, name), (PADDING + inner / 3, armor)), width)
    strips = [head]
    harms = harms_of(stats)
    for run in system_runs(stats, section, scale):
        boxes = _boxes([at for at in run.addresses if at in harms], harms)
        row = beside(
            (PADDING, lines(run.mark, MARK_WIDTH - PADDING, style)),
            (MARK_WIDTH, lines(run.text, inner - MARK_WIDTH - boxes.width, style)),
            (width - PADDING - boxes.width, boxes.strips),
        )
        strips += ruled(row, width, head, air=1)
    return [*strips, gap(6)]


def _boxes(places: Sequence[Address], harms: dict[Address, Harm | None]) -> InlineBlock:
    """Lay out the damage tick boxes for one row of a ship's printed table of systems.

    If several systems share the row, each one's boxes carry its slot number, up to three systems to
    a line.
    """
    pairs = [harm_boxes(harms[at], BOX) for at in places]
    if len(pairs) == 1:
        return pairs[0]
    pairs = [captioned(at.mark, pair) for at, pair in zip(places, pairs, strict=True)]
    step = max((pair.width for pair in pairs), default=0)
    aligned = [InlineBlock(step, beside((step - pair.width, pair.strips))) for pair in pairs]
    across = 2 if len(pairs) == 4 else min(3, len(pairs))
    width = max(0, (step + 5) * across - 5)
    return InlineBlock(width, flowed(aligned, width, 5))
