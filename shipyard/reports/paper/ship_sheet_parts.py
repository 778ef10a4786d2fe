"""This module lays out the parts that the stat block, play sheet and fight sheet share."""

from fractions import Fraction

from shipyard.drawing.portrait.portrait_painter import paint_stage
from shipyard.reports.paper.page_layout import PageStrip, drawn, gap, together
from shipyard.reports.paper.tables import PrintedTable, natural_widths
from shipyard.reports.paper.tick_boxes import (
    FEW,
    InlineBlock,
    TrackBox,
    countdown,
    tick_boxes,
    track,
)
from shipyard.reports.paper.typesetting import KEY, SMALL, TextStyle, lines, title
from shipyard.reports.stat_block import hull_line, stat_grid
from shipyard.reports.stat_block_notes import damage_summary
from shipyard.reports.stat_line import section_dr
from shipyard.ships.enums import Harm, HullSection
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import Stats, as_it_stands
from shipyard.ships.system_descriptions import DisplayUnits
from shipyard.ships.weapons import Armament
from shipyard.units import number

LAST_MULTIPLE = 5  # of its dHP below zero, where a ship is destroyed outright


def stage_name(stats: Stats) -> str:
    name = stats.design.name
    return f"Stage {stats.stage + 1}: {name}" if stats.stage else name


def ship_title(stats: Stats, scale: DisplayUnits, width: float) -> list[PageStrip]:
    return title(stage_name(stats), hull_line(stats, scale), width)


def portrait(
    stats: Stats, width: float, height: float, scale: DisplayUnits | None = None
) -> PageStrip:
    return drawn(
        width,
        height,
        lambda painter, box: paint_stage(painter, box, stats.whole, stats.stage, scale),
    )


def stat_table(stats: Stats, scale: DisplayUnits, width: float) -> list[PageStrip]:
    grid = stat_grid(stats, scale)
    for style in (TextStyle(12), TextStyle(11)):
        if sum(natural_widths(grid, style)) <= width:
            return PrintedTable(grid, width, style).strips()
    return PrintedTable(grid, width, SMALL).strips()


def damage_note(stats: Stats, scale: DisplayUnits, width: float) -> list[PageStrip]:
    """Lay out a note of a ship's current damage, to go under the stats that show it undamaged."""
    if stats.stage:
        return []
    summary = damage_summary(stats, scale)
    if not summary:
        return []
    return [gap(3), *lines(summary, width, SMALL, lead="Damage:")]


def section_armor(stats: Stats, section: HullSection, scale: DisplayUnits) -> str:
    return f"{scale.d}DR {section_dr(stats, section, scale)}"


def harms_of(stats: Stats) -> dict[Address, Harm | None]:
    """Return whether each system in one stage of a ship is disabled or destroyed, by its slot.

    An undamaged system has None.
    """
    now = as_it_stands(stats.whole).stages()[stats.stage]
    return {address: part.harm for address, part in now.installed.items()}


def points_left(stats: Stats) -> Fraction:
    return as_it_stands(stats.whole).stages()[stats.stage].dhp_left


def points_label(stats: Stats, scale: DisplayUnits) -> str:
    full = stats.dst_hp.value
    left = points_left(stats)
    now = f", now {scale.points(left)}" if left != full else ""
    return f"{scale.d}HP {scale.points(full)}{now}"


def hit_point_boxes(stats: Stats, scale: DisplayUnits, below_zero: int = 0) -> list[TrackBox]:
    """Return ten tick boxes for tracking a ship's hit points on paper, one per tenth lost.

    Each box shows the hit points (dHP) then left. The row starts at full hit points if `below_zero`
    is 0, at zero if it is 1, at minus the full amount if it is 2, and so on.
    """
    full = stats.dst_hp.value
    left = points_left(stats)
    levels = [level - below_zero * full for level in countdown(full)]
    return [
        TrackBox(scale.points(level), spent=left < full and left <= level, marked=index == 10)
        for index, level in enumerate(levels, 1)
    ]


def short_track(stats: Stats, scale: DisplayUnits, width: float, height: float) -> list[PageStrip]:
    """Draw one row of boxes for crossing off a ship's hit points (dHP) as it takes damage.

    There is a box for each tenth down to zero, and then one for each multiple of its dHP below
    zero.
    """
    multiples = [hit_point_boxes(stats, scale, n)[-1] for n in range(1, LAST_MULTIPLE + 1)]
    above = [cell._replace(marked=False) for cell in hit_point_boxes(stats, scale)]
    return track([*above, *multiples], width, height)


def damage_key(scale: DisplayUnits, width: float) -> list[PageStrip]:
    text = (
        f"The track shows what is left. For each 10% of {scale.d}HP lost, roll 1d for a system in "
        "the section hit; by Shipyard's convention that ticks one of its boxes: disabled, then "
        "destroyed. By the general GURPS rule, the ship must roll HT to survive each shaded box "
        "below zero, and the last destroys it."
    )
    return together([gap(3), *lines(text, width, KEY)])


def shots_of(armament: Armament) -> Fraction:
    """Return the total shots of ammunition that a ship's group of identical weapons carries."""
    return (armament.shots or Fraction(0)) * armament.weapon.count


def shot_boxes(shots: Fraction, width: float, side: float) -> InlineBlock:
    """Draw a weapon's ammunition as tick boxes: one per shot, or if many, one per tenth."""
    if shots.denominator == 1 and shots <= FEW:
        return tick_boxes(int(shots), 0, side)
    cells = [TrackBox(number(int(left))) for left in countdown(shots)]
    return InlineBlock(width, track(cells, width, side + 6))
