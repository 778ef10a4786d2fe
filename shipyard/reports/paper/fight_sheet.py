"""This module prints numbered copies of one ship for a fight. What they share is printed once."""

from PySide6.QtCore import QSizeF

from shipyard.reports.hard_to_hit import defense_notes
from shipyard.reports.paper.hit_location_table import hull_chart
from shipyard.reports.paper.page_layout import PageStrip, beside, gap, paginated, stacked, together
from shipyard.reports.paper.ship_sheet_parts import (
    damage_key,
    damage_note,
    harms_of,
    points_label,
    portrait,
    short_track,
    shot_boxes,
    shots_of,
    stage_name,
    stat_table,
)
from shipyard.reports.paper.tables import PrintedTable
from shipyard.reports.paper.tick_boxes import (
    InlineBlock,
    TrackBox,
    caption_width,
    captioned,
    countdown,
    flowed,
    harm_boxes,
    track,
    with_room_to_write,
)
from shipyard.reports.paper.typesetting import (
    ACCENT,
    FINE,
    KEY,
    LABEL,
    SMALL,
    TextStyle,
    heading,
    lines,
    rule,
    title,
)
from shipyard.reports.stat_block import hull_line, weapons_grid
from shipyard.reports.stat_block_notes import gunnery_notes, screen_ddr
from shipyard.ships.design import Design
from shipyard.ships.enums import SECTIONS
from shipyard.ships.statistics import Stats, evaluate
from shipyard.ships.system_descriptions import DisplayUnits
from shipyard.units import counted, number

PICTURE_WIDTH, PICTURE_HEIGHT = 200, 76
NUMBER_WIDTH, LABEL_WIDTH, BOX = 44, 74, 10
NUMBER = TextStyle(22, bold=True, color=ACCENT)


def fight_pages(
    design: Design, copies: int, scale: DisplayUnits, size: QSizeF
) -> list[list[PageStrip]]:
    width = size.width()
    whole = evaluate(design)
    room = width - PICTURE_WIDTH - 14
    subtitle = f"{counted(copies, 'ship')}. {hull_line(whole, scale)}"
    strips = beside(
        (0, [gap(8), *title(design.name, subtitle, room)]),
        (room + 14, [portrait(whole, PICTURE_WIDTH, PICTURE_HEIGHT)]),
    )
    record = []
    for stats in whole.stages():
        if stats.stage:
            strips += heading(stage_name(stats), width)
        else:
            strips.append(gap(6))
        strips += _shared(stats, scale, width)
        record += _record(stats, scale, width - NUMBER_WIDTH)
    strips += [*damage_key(scale, width), gap(8)]
    for copy in range(1, copies + 1):
        numbered = beside((0, lines(str(copy), NUMBER_WIDTH, NUMBER)), (NUMBER_WIDTH, record))
        strips += [*together([rule(width, 1.2), gap(6), *numbered]), gap(3)]
    return with_room_to_write(paginated(strips, size.height()), size)


def _shared(stats: Stats, scale: DisplayUnits, width: float) -> list[PageStrip]:
    """Lay out the stats, weapons and hull that a fight sheet prints once for identical ships."""
    strips = [*stat_table(stats, scale, width), *damage_note(stats, scale, width), gap(3)]
    for lead, text in defense_notes(stats):
        strips += lines(text, width, SMALL, lead=f"{lead}:")
    strips.append(gap(6))
    if stats.weapons:
        strips += PrintedTable(weapons_grid(stats, scale), width, SMALL).strips()
        if notes := gunnery_notes(stats, scale):
            strips += [gap(2), *lines(notes, width, KEY)]
        strips.append(gap(7))
    strips += hull_chart(stats, scale, width, with_boxes=False)
    if any(part.high_energy for part in stats.parts):
        made = number(stats.power_made.value, 2)
        key = f"! needs a Power Point. The ship makes {made}."
        strips += [gap(2), *lines(key, width, KEY)]
    return strips


def _record(stats: Stats, scale: DisplayUnits, width: float) -> list[PageStrip]:
    """Lay out the boxes for ticking off one ship's damage and ammunition on a fight sheet.

    A multistage ship gets one such set for each stage.
    """
    room = width - LABEL_WIDTH

    def labelled(label: str, strips: list[PageStrip], style: TextStyle = FINE) -> list[PageStrip]:
        text = [gap(1), *lines(label, LABEL_WIDTH - 4, style)]
        return [*beside((0, text), (LABEL_WIDTH, strips)), gap(3)]

    name = f"Stage {stats.stage + 1}\n" if stats.whole.upper_stage else ""
    strips = labelled(
        name + points_label(stats, scale).replace(", ", "\n"),
        short_track(stats, scale, room, 22),
        LABEL,
    )
    strips += [*_systems(stats, width), gap(4)]
    if screen := screen_ddr(stats):
        cells = [TrackBox(scale.points(left)) for left in countdown(screen)]
        strips += labelled(f"Screen {scale.points(screen)}", track(cells, room, 16))
    shots = []
    for armament in filter(shots_of, stats.weapons):
        caption = f"{armament.part.address} {armament.name} "
        chip = captioned(
            caption, shot_boxes(shots_of(armament), room - caption_width(caption), BOX)
        )
        shots.append(InlineBlock(chip.width, [*chip.strips, gap(2)]))
    if shots:
        strips += labelled("Shots", flowed(shots, room, 16))
    return strips


def _systems(stats: Stats, width: float) -> list[PageStrip]:
    """Lay out "disabled" and "destroyed" tick boxes for each ship system, under its slot number."""
    harms = harms_of(stats)
    column = (width + 14) / len(SECTIONS)
    columns = []
    for index, section in enumerate(SECTIONS):
        chips = []
        for at in (each for each in harms if each.section == section):
            pair = harm_boxes(harms[at], BOX)
            mark = lines(at.mark.replace(" ", "\n"), pair.width + 4, FINE, "c")
            chips.append(InlineBlock(pair.width, stacked([*beside((-2, mark)), *pair.strips])))
        name = lines(section.capitalize(), column, LABEL._replace(size=9))
        columns.append((index * column, [*name, *flowed(chips, column - 14, 9)]))
    return beside(*columns)
