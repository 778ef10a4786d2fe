"""This module prints a ship's play sheet, with boxes to tick off damage and supplies in play."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QSizeF

from shipyard.reports.paper.hit_location_table import hull_chart
from shipyard.reports.paper.page_layout import (
    PageStrip,
    beside,
    gap,
    height_of,
    paginated,
    together,
)
from shipyard.reports.paper.ship_sheet_parts import (
    LAST_MULTIPLE,
    damage_key,
    damage_note,
    hit_point_boxes,
    points_label,
    portrait,
    ship_title,
    shot_boxes,
    shots_of,
    stat_table,
)
from shipyard.reports.paper.tables import PADDING, PrintedTable
from shipyard.reports.paper.tick_boxes import (
    FEW,
    InlineBlock,
    TrackBox,
    countdown,
    flowed,
    tick_boxes,
    track,
    with_room_to_write,
)
from shipyard.reports.paper.typesetting import FINE, HAIRLINE, KEY, LABEL, SMALL, lines, rule
from shipyard.reports.report_model import TableBlock
from shipyard.reports.stat_block import weapons_grid
from shipyard.reports.stat_block_notes import gunnery_notes, profile_summary, screen_ddr
from shipyard.reports.stat_line import StatCell, stat_line
from shipyard.ships.design import Design
from shipyard.ships.statistics import Stats, evaluate
from shipyard.ships.system_descriptions import DisplayUnits
from shipyard.travel.trial_voyages import craft_as_built
from shipyard.units import DASH, counted, number

SMALLEST_PICTURE, LARGEST_PICTURE, PICTURE_SHARE = 120, 170, 0.5
LABEL_WIDTH, GUTTER, TRACK, ROOM_FOR_NOTES = 140, 14, 24, 120
MOST_CRAFT_BOXES = 120
FEW_POSTS = 5  # these get lines of the full width


def play_pages(design: Design, scale: DisplayUnits, size: QSizeF) -> list[list[PageStrip]]:
    width = size.width()
    pages = []
    for stats in evaluate(design).stages():
        top = [*ship_title(stats, scale, width), gap(6)]
        body = _body(stats, scale, width)
        room = size.height() - height_of([*top, *body]) - ROOM_FOR_NOTES
        picture = _picture_and_crew(stats, width, min(max(room, SMALLEST_PICTURE), LARGEST_PICTURE))
        pages += with_room_to_write(paginated([*top, *picture, *body], size.height()), size)
    return pages


def _body(stats: Stats, scale: DisplayUnits, width: float) -> list[PageStrip]:
    strips = [gap(8), *stat_table(stats, scale, width), *damage_note(stats, scale, width)]
    strips += [gap(9), *_hull_points(stats, scale, width)]
    strips += [gap(8), *hull_chart(stats, scale, width, with_boxes=True), gap(9)]
    if stats.weapons:
        strips += [*_weapons(stats, scale, width), gap(9)]
    if stats.small_craft:
        strips += [*_stowed_craft(stats, scale, width), gap(9)]
    for name, detail, rows in (*_power(stats, scale), *_fuel(stats, scale)):
        step = (width - LABEL_WIDTH) / 10
        tracks = [strip for cells in rows for strip in track(cells, step * len(cells), TRACK)]
        strips += [*_labelled(name, detail, tracks), gap(5)]
    for name in stats.whole.profiles:
        summary = profile_summary(stats, name, scale)
        strips += [*lines(summary, width, SMALL, lead=f"Profile, {name}:"), gap(2)]
    return strips


def _labelled(name: str, detail: str, strips: Sequence[PageStrip]) -> list[PageStrip]:
    room = LABEL_WIDTH - 8
    return beside(
        (0, [*lines(name, room, LABEL), *lines(detail, room, FINE)]), (LABEL_WIDTH, strips)
    )


def _picture_and_crew(stats: Stats, width: float, height: float) -> list[PageStrip]:
    """Lay out a ship's picture beside blank lines for the names of its crew.

    A multistage ship has one crew, which is listed with its first stage.
    """
    roster = stats.roster
    if stats.stage or not roster.aboard:
        return [portrait(stats, width, height)]
    left = width * PICTURE_SHARE
    right = width - left - GUTTER
    posts = [(role.name, role.people) for role in roster.roles if not role.skill]
    posts.append(("Technicians", sum(role.people for role in roster.roles if role.skill)))
    posts.append(("Passengers", roster.passengers))
    names = []
    for name, people in posts:
        if people > 1:
            names.append(f"{name} ×{people:,}")
        elif people:
            names.append(name)
    names.append("Casualties")
    line = right if len(names) <= FEW_POSTS else (right - GUTTER) / 2
    blanks = [
        InlineBlock(line, [gap(9), *lines(name, line, FINE), rule(line, 0.5, HAIRLINE)])
        for name in names
    ]
    crew = [*lines(f"Crew of {roster.crew:,}", right, LABEL), *flowed(blanks, right, GUTTER)]
    height = min(max(height, height_of(crew)), LARGEST_PICTURE)
    return beside((0, [portrait(stats, left, height)]), (left + GUTTER, crew))


def _hull_points(stats: Stats, scale: DisplayUnits, width: float) -> list[PageStrip]:
    room = width - LABEL_WIDTH
    rows = track(hit_point_boxes(stats, scale), room, 28)
    for multiple in range(1, LAST_MULTIPLE + 1):
        rows += track(hit_point_boxes(stats, scale, multiple), room, 15)
    tenth = f"A box for each tenth: {scale.points(stats.dst_hp.value / 10)} {scale.d}HP"
    return together(
        [*_labelled(points_label(stats, scale), tenth, rows), *damage_key(scale, width)]
    )


def _weapons(stats: Stats, scale: DisplayUnits, width: float) -> list[PageStrip]:
    table = PrintedTable(weapons_grid(stats, scale), width, SMALL)
    strips = [table.head]
    for armament, texts in zip(stats.weapons, table.grid.rows, strict=True):
        under = []
        if shots := shots_of(armament):
            caption = lines(f"{counted(shots, 'shot')} in all", LABEL_WIDTH - 8, FINE)
            boxes = shot_boxes(shots, width - LABEL_WIDTH, 12).strips
            under = [gap(2), *beside((PADDING, [gap(2), *caption]), (LABEL_WIDTH, boxes)), gap(2)]
        strips += table.row(texts, under)
    if notes := gunnery_notes(stats, scale):
        strips += [gap(3), *lines(notes, width, KEY)]
    return strips


def _by_design(stats: Stats) -> list[tuple[int, Stats]]:
    """Return how many of each design of craft a ship stows, in all of its hangars together."""
    totals: dict[Design, tuple[int, Stats]] = {}
    for count, craft in stats.small_craft:
        before, _ = totals.get(craft.design, (0, craft))
        totals[craft.design] = before + count, craft
    return list(totals.values())


def _stowed_craft(stats: Stats, scale: DisplayUnits, width: float) -> list[PageStrip]:
    """Lay out a row for each design in the hangars, with a box to tick for each that is out."""
    columns = ("dst_hp", "hnd_sr", "move", "lwt", "occ", "ddr")
    head = ["Stowed craft", f"{scale.d}ST/HP", "Hnd/SR", "Move", "LWt.", "Occ", f"{scale.d}DR"]
    rows = []
    stowed = _by_design(stats)
    for count, craft in stowed:
        texts = {cell.key: _with_place(cell) for cell in stat_line(craft, scale)}
        rows.append([f"{count:,}× {craft.design.name}", *(texts[key] for key in columns)])
    table = PrintedTable(TableBlock(head, rows, "lcccccc"), width, SMALL)
    strips = [table.head]
    for (count, craft), row in zip(stowed, rows, strict=True):
        caption = lines("Launched or lost", LABEL_WIDTH - 8, FINE)
        boxes = _craft_boxes(count, width - LABEL_WIDTH)
        under = [gap(2), *beside((PADDING, [gap(2), *caption]), (LABEL_WIDTH, boxes)), gap(2)]
        strips += table.row(row, [*_craft_weapons(craft, scale, width), *under])
    return strips


def _craft_boxes(count: int, width: float) -> Sequence[PageStrip]:
    """Draw a box for each craft, in groups of ten, or for very many a box for each tenth."""
    if count > MOST_CRAFT_BOXES:
        return shot_boxes(Fraction(count), width, 12).strips
    tens = [tick_boxes(min(10, count - first), 0, 12) for first in range(0, count, 10)]
    return flowed(tens, width, GUTTER)


def _craft_weapons(craft: Stats, scale: DisplayUnits, width: float) -> list[PageStrip]:
    """Lay out a line for each of a stowed craft's weapons, with the figures of its own sheet."""
    grid = weapons_grid(craft, scale)
    texts = []
    for _, weapon, mount, *figures in grid.rows:
        named = zip(grid.head[-len(figures) :], figures, strict=True)
        facts = ", ".join(f"{name} {figure}" for name, figure in named if figure not in ("", DASH))
        texts.append(f"{weapon}, {mount}: {facts}")
    listed = []
    for text, batteries in Counter(texts).items():
        times = f" (in each of {batteries} batteries)" if batteries > 1 else ""
        listed += lines(text + times, width - LABEL_WIDTH, SMALL)
    if not listed:
        return []
    caption = [gap(1), *lines("Weapons of each", LABEL_WIDTH - 8, FINE)]
    return beside((PADDING, caption), (LABEL_WIDTH, listed))


def _with_place(cell: StatCell) -> str:
    """Return a figure with any "(ground)" or "(flying)" that its own heading has."""
    _, bracket, place = cell.label.partition(" (")
    return cell.text + bracket + place


class _Supply(NamedTuple):
    """A supply is something that a ship spends, with rows of boxes in which to cross it off."""

    name: str
    detail: str  # in small type, under the name
    rows: list[list[TrackBox]]


def _power(stats: Stats, scale: DisplayUnits) -> Iterator[_Supply]:
    made = stats.power_made.value
    needed = stats.power_needed.value
    if made or needed:
        count = math.ceil(made)
        if count <= 2 * FEW:
            points = [TrackBox(str(point)) for point in range(1, count + 1)]
        else:
            points = [TrackBox("")] * 10
        rows = [points[start : start + 10] for start in range(0, len(points), 10)]
        detail = f"The ! systems need {number(needed, 2)}. Write in what each one runs."
        yield _Supply(f"Power Points: {number(made, 2)}", detail, rows)
    if screen := screen_ddr(stats):
        cells = [TrackBox(scale.points(left)) for left in countdown(screen)]
        yield _Supply(f"Screen {scale.d}DR {scale.points(screen)}", "As it wears down", [cells])


def _is_burnt(stats: Stats, fuel: str) -> bool:
    if any(feature.burns_fuel for feature in stats.frame.features):
        return True
    return bool(fuel) and any(part.burns == fuel for part in stats.parts)


def _fuel(stats: Stats, scale: DisplayUnits) -> Iterator[_Supply]:
    tons: dict[str, Fraction] = {}
    for tank, fuel in stats.tanks:
        tons[fuel] = tons.get(fuel, Fraction(0)) + tank.fuel_tons
    for drive in stats.drives:
        if drive.delta_v_mps and drive.delta_v_mps.value:
            total = drive.delta_v_mps.value
            cells = [TrackBox(scale.delta_v(left).split()[0]) for left in countdown(total)]
            yield _Supply(f"Delta-V {scale.delta_v(total)}", drive.name, [cells])
            tons.pop(drive.burns, None)
    for fuel, total in tons.items():
        name = stats.catalog.fuel[fuel].name if fuel in stats.catalog.fuel else "In the tanks"
        if not _is_burnt(stats, fuel):
            held = number(craft_as_built(stats.whole).capacity.usual)
            name = (
                f"No engine aboard burns it. Trips under Starflight's rule count it as {held} m³."
            )
        cells = [TrackBox(scale.mass(left)) for left in countdown(total)]
        yield _Supply(f"Fuel: {scale.tons(total)}", name, [cells])
