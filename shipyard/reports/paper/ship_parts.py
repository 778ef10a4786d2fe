"""What the stat block, the play sheet and the fight sheet share."""

from fractions import Fraction

from shipyard.drawing.portrait.painting import paint_portrait
from shipyard.drawing.style import PAPER
from shipyard.reports.paper.boxes import FEW, Cell, Chip, countdown, tick_boxes, track
from shipyard.reports.paper.lettering import KEY, SMALL, Style, lines, title
from shipyard.reports.paper.strips import Strip, drawn, gap, together
from shipyard.reports.paper.tables import Table, natural_widths
from shipyard.reports.ship_notes import damage_summary
from shipyard.reports.stat_block import hull_line, stat_grid
from shipyard.reports.stat_line import section_dr
from shipyard.ships.address import Address
from shipyard.ships.describe import Scale
from shipyard.ships.design import Damage, Design
from shipyard.ships.kinds import Harm, HullSection
from shipyard.ships.statistics import Stats, as_it_stands
from shipyard.ships.weapons import Armament
from shipyard.units import number

LAST_MULTIPLE = 5  # of its dHP below zero, where a ship is destroyed outright


def stage_name(stats: Stats) -> str:
    name = stats.design.name
    return f"Stage {stats.stage + 1}: {name}" if stats.stage else name


def ship_title(stats: Stats, scale: Scale, width: float) -> list[Strip]:
    return title(stage_name(stats), hull_line(stats, scale), width)


def _on_its_own(stats: Stats) -> Design:
    """An upper stage takes its rules and its damage from the whole stack."""
    whole = stats.whole
    if not stats.stage:
        return whole
    harmed = ((Address.read(key), harm) for key, harm in whole.damage.systems.items())
    systems = {
        at._replace(stage=at.stage - stats.stage).key: harm
        for at, harm in harmed
        if at.stage >= stats.stage
    }
    damage = Damage.model_validate({"systems": systems})
    return stats.design.edit(
        look=whole.look, setting=whole.setting, house_rules=whole.house_rules, damage=damage
    )


def portrait(stats: Stats, width: float, height: float, scale: Scale | None = None) -> Strip:
    design = _on_its_own(stats)
    return drawn(
        width, height, lambda painter, box: paint_portrait(painter, box, design, PAPER, scale)
    )


def stat_table(stats: Stats, scale: Scale, width: float) -> list[Strip]:
    grid = stat_grid(stats, scale)
    styles = map(Style, (12, 11))
    style = next((each for each in styles if sum(natural_widths(grid, each)) <= width), SMALL)
    return Table(grid, width, style).strips()


def standing(stats: Stats, scale: Scale, width: float) -> list[Strip]:
    """The stat line is as built, so this tells what damage has changed."""
    summary = "" if stats.stage else damage_summary(stats, scale)
    return [gap(3), *lines(summary, width, SMALL, lead="Damage:")] if summary else []


def section_armor(stats: Stats, section: HullSection, scale: Scale) -> str:
    return f"{scale.d}DR {section_dr(stats, section, scale)}"


def harms_of(stats: Stats) -> dict[Address, Harm | None]:
    """Each installed system of this stage, with the damage that it has taken."""
    now = as_it_stands(stats.whole).stages()[stats.stage]
    return {address: part.harm for address, part in now.installed.items()}


def points_left(stats: Stats) -> Fraction:
    return as_it_stands(stats.whole).stages()[stats.stage].dhp_left


def points_label(stats: Stats, scale: Scale) -> str:
    full, left = stats.dst_hp.value, points_left(stats)
    now = f", now {scale.points(left)}" if left != full else ""
    return f"{scale.d}HP {scale.points(full)}{now}"


def tenths(stats: Stats, scale: Scale, below_zero: int = 0) -> list[Cell]:
    """The dHP left after each tenth lost, from full or from some multiple below zero."""
    full, left = stats.dst_hp.value, points_left(stats)
    levels = [level - below_zero * full for level in countdown(full)]
    return [
        Cell(scale.points(level), left < full and left <= level, marked=index == 10)
        for index, level in enumerate(levels, 1)
    ]


def short_track(stats: Stats, scale: Scale, width: float, height: float) -> list[Strip]:
    """Tenths down to zero, then each multiple below it."""
    multiples = [tenths(stats, scale, n)[-1] for n in range(1, LAST_MULTIPLE + 1)]
    above = [cell._replace(marked=False) for cell in tenths(stats, scale)]
    return track([*above, *multiples], width, height)


def damage_key(scale: Scale, width: float) -> list[Strip]:
    text = (
        f"The track shows what is left. For each 10% of {scale.d}HP lost, roll 1d for a system in "
        "the section hit; by Shipyard's convention that ticks one of its boxes: disabled, then "
        "destroyed. By the general GURPS rule, the ship must roll HT to survive each shaded box "
        "below zero, and the last destroys it."
    )
    return together([gap(3), *lines(text, width, KEY)])


def shots_of(armament: Armament) -> Fraction:
    return (armament.shots or Fraction(0)) * armament.weapon.count


def shot_boxes(shots: Fraction, width: float, side: float) -> Chip:
    """A box for each shot, or if they are many, the shots left after each tenth."""
    if shots.denominator == 1 and shots <= FEW:
        return tick_boxes(int(shots), 0, side)
    cells = [Cell(number(int(left))) for left in countdown(shots)]
    return Chip(width, track(cells, width, side + 6))
