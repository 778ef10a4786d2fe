"""This module gathers what the fight page shows of each ship."""

from collections.abc import Iterator
from fractions import Fraction

from shipyard.combat.armor_and_screens import in_action, screen_of, struck_stage
from shipyard.combat.fight import Fighter, guns_of
from shipyard.combat.hit_location import addresses_harmed, harm_in
from shipyard.drawing.combat_ship_card import FightCard, FightCardBar, FightCardCell
from shipyard.reports.stat_line import move_of, section_dr
from shipyard.ships.enums import SECTIONS, HullSection
from shipyard.ships.slot_address import CORE, Address
from shipyard.ships.statistics import Stats, evaluate
from shipyard.ships.system_descriptions import DECADE
from shipyard.units import ZERO, counted, number, signed

BETWEEN_FACTS = "  ·  "


def _cells(stats: Stats, section: HullSection) -> Iterator[FightCardCell]:
    stage = struck_stage(stats, section)
    for slot_number in range(1, CORE + 1):
        slot = Address(section, slot_number, None, stage.stage)
        places = addresses_harmed(stats.whole, slot)
        parts = [stage.installed[place] for place in places if place in stage.installed]
        if not parts:
            yield FightCardCell()
            continue
        if all(part.system.ddr for part in parts):
            text = "Armor"
        else:
            text = " / ".join(dict.fromkeys(part.slot.name or part.system.name for part in parts))
        is_idle = any(part.unpowered for part in parts)
        yield FightCardCell(
            f"{slot.mark[0]}  {text}", parts[0].system.category, harm_in(stats.whole, slot), is_idle
        )


def _movement_line(fighter: Fighter, stats: Stats) -> str:
    facts = ["No thrust"]
    if not fighter.ship.damage.wrecked:
        if stats.drive:
            facts = [f"Move {move_of(stats.drive, DECADE)}"]
        if stats.hnd:
            facts.append(f"Hnd {signed(stats.hnd.value)}")
        if stats.ftl:
            facts.append(f"FTL-{number(stats.ftl.value, 2)}")
    facts.append(f"HT {number(stats.ht.value)}")
    return BETWEEN_FACTS.join(facts)


def _weapons_text(fighter: Fighter) -> str:
    guns = list(guns_of(fighter))
    text = "Unarmed"
    if installed := sum(gun.weapon.weapon.count for gun in guns):
        text = f"{sum(gun.working for gun in guns):,} of {counted(installed, 'weapon')}"
    if fired := sum(fighter.fired.values()):
        text += f", {fired:,} fired"
    return text


def _tank_tons(stats: Stats) -> Fraction:
    return sum((tank.fuel_tons for tank, _ in stats.tanks), ZERO)


def _systems_line(fighter: Fighter, stats: Stats) -> str:
    facts = [_weapons_text(fighter)]
    made = number(stats.power_made.value, 2)
    needed = number(stats.power_needed.value, 2)
    if made != "0" or needed != "0":
        facts.append(f"Power {made}, needs {needed}")
    if as_built := _tank_tons(evaluate(fighter.ship)):
        facts.append(f"Tanks {float(_tank_tons(stats) / as_built):.0%} intact")
    return BETWEEN_FACTS.join(facts)


def _alarm(fighter: Fighter, stats: Stats) -> str:
    if fighter.ship.damage.wrecked:
        return "Destroyed"
    if fighter.explodes_after is not None:
        return f"Explodes after round {fighter.explodes_after}"
    return "Crippled" if stats.dhp_left <= 0 else ""


def fight_card_of(fighter: Fighter) -> FightCard:
    """Return the summary card of a ship in combat: its hit points, defenses and systems."""
    stats = in_action(fighter.ship, fighter.profile)
    full = stats.dst_hp.value
    left = stats.dhp_left
    screen = None
    if part := screen_of(stats):
        now = max(ZERO, part.screen_ddr - fighter.screen_lost)
        name = "Strained screen" if fighter.screen_is_strained else "Screen"
        screen = FightCardBar(f"{name} {number(now)}", float(now / part.screen_ddr))
    elif any(each.system.screen_ddr for each in stats.parts):
        screen = FightCardBar("Screen down", 0)
    return FightCard(
        " ".join(fighter.name.split()),
        fighter.ship,
        _alarm(fighter, stats),
        FightCardBar(f"{number(left)} of {number(full)} dHP", float(left / (full or 1))),
        screen,
        [_movement_line(fighter, stats), _systems_line(fighter, stats)],
        [f"{each.capitalize()} · dDR {section_dr(stats, each, DECADE)}" for each in SECTIONS],
        [list(_cells(stats, each)) for each in SECTIONS],
    )
