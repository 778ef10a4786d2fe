"""This module lays out the parts that the stat block, play sheet and fight sheet share."""

from fractions import Fraction

from shipyard.drawing.portrait.painting import paint_portrait
from shipyard.drawing.style import PAPER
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
from shipyard.reports.ship_notes import damage_summary
from shipyard.reports.stat_block import hull_line, stat_grid
from shipyard.reports.stat_line import section_dr
from shipyard.ships.design import Damage, Design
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


def _on_its_own(stats: Stats) -> Design:
    """Return one stage as a design that can be drawn by itself.

    An upper stage takes its rules, its look and its damage from the whole stack.
    """
    whole = stats.whole
    if not stats.stage:
        return whole
    systems = {}
    for key, harm in whole.damage.systems.items():
        at = Address.read(key)
        if at.stage >= stats.stage:
            systems[at._replace(stage=at.stage - stats.stage).key] = harm
    damage = Damage.model_validate({"systems": systems})
    return stats.design.edit(
        look=whole.look, setting=whole.setting, house_rules=whole.house_rules, damage=damage
    )


def portrait(
    stats: Stats, width: float, height: float, scale: DisplayUnits | None = None
) -> PageStrip:
    design = _on_its_own(stats)
    return drawn(
        width, height, lambda painter, box: paint_portrait(painter, box, design, PAPER, scale)
    )


def stat_table(stats: Stats, scale: DisplayUnits, width: float) -> list[PageStrip]:
    grid = stat_grid(stats, scale)
    for style in (TextStyle(12), TextStyle(11)):
        if sum(natural_widths(grid, style)) <= width:
            return PrintedTable(grid, width, style).strips()
    return PrintedTable(grid, width, SMALL).strips()


def standing(stats: Stats, scale: DisplayUnits, width: float) -> list[PageStrip]:
    """Lay out a note of what damage has changed, since the stat line shows the ship as built."""
    if stats.stage:
        return []
    summary = damage_summary(stats, scale)
    if not summary:
        return []
    return [gap(3), *lines(summary, width, SMALL, lead="Damage:")]


def section_armor(stats: Stats, section: HullSection, scale: DisplayUnits) -> str:
    return f"{scale.d}DR {section_dr(stats, section, scale)}"


def harms_of(stats: Stats) -> dict[Address, Harm | None]:
    """Return the damage that each installed system of this stage has taken, by its address."""
    now = as_it_stands(stats.whole).stages()[stats.stage]
    return {address: part.harm for address, part in now.installed.items()}


def points_left(stats: Stats) -> Fraction:
    return as_it_stands(stats.whole).stages()[stats.stage].dhp_left


def points_label(stats: Stats, scale: DisplayUnits) -> str:
    full = stats.dst_hp.value
    left = points_left(stats)
    now = f", now {scale.points(left)}" if left != full else ""
    return f"{scale.d}HP {scale.points(full)}{now}"


def tenths(stats: Stats, scale: DisplayUnits, below_zero: int = 0) -> list[TrackBox]:
    """Return a box for each tenth of a ship's dHP, showing what is left once that tenth is lost.

    The boxes start from full dHP, or `below_zero` times the ship's dHP lower.
    """
    full = stats.dst_hp.value
    left = points_left(stats)
    levels = [level - below_zero * full for level in countdown(full)]
    return [
        TrackBox(scale.points(level), spent=left < full and left <= level, marked=index == 10)
        for index, level in enumerate(levels, 1)
    ]


def short_track(stats: Stats, scale: DisplayUnits, width: float, height: float) -> list[PageStrip]:
    """Draw a one-row damage track: tenths of dHP down to zero, then each multiple below zero."""
    multiples = [tenths(stats, scale, n)[-1] for n in range(1, LAST_MULTIPLE + 1)]
    above = [cell._replace(marked=False) for cell in tenths(stats, scale)]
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
    """Return the shots that all the weapons of this group carry between them."""
    return (armament.shots or Fraction(0)) * armament.weapon.count


def shot_boxes(shots: Fraction, width: float, side: float) -> InlineBlock:
    """Draw a box for each shot, or if there are many, a box for each tenth of them."""
    if shots.denominator == 1 and shots <= FEW:
        return tick_boxes(int(shots), 0, side)
    cells = [TrackBox(number(int(left))) for left in countdown(shots)]
    return InlineBlock(width, track(cells, width, side + 6))
