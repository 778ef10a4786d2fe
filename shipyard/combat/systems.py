"""Which system a roll lands on, and which are volatile."""

from collections.abc import Iterator

from shipyard.combat.defenses import struck_stage
from shipyard.ships.address import CORE, Address
from shipyard.ships.design import Damage, Design
from shipyard.ships.kinds import CENTRAL, FRONT, REAR, Harm, HullSection, WeaponKind
from shipyard.ships.parts import Part
from shipyard.ships.shapes import span_of
from shipyard.ships.statistics import Stats, as_it_stands
from shipyard.ships.weapons import armaments

ELSEWHERE = (CENTRAL, REAR, FRONT)  # from a section that is wholly destroyed


def places_in(ship: Design, slot: Address) -> list[Address]:
    """Smaller systems share their slot's fate, and a long system that of any of its slots."""
    parts = ship.slot(slot).parts
    places = [slot._replace(part=n) for n in range(len(parts))] or span_of(ship, slot)
    return [place for place in places if ship.slot(place).system]


def harm_in(ship: Design, slot: Address) -> Harm | None:
    harms = [ship.damage.at(place) for place in places_in(ship, slot)]
    order = (None, Harm.DISABLED, Harm.DESTROYED)
    worst_or_best = min if ship.slot(slot).parts else max
    return worst_or_best(harms, key=order.index, default=Harm.DESTROYED)


def _in_turn(stats: Stats, section: HullSection, roll: int) -> Iterator[Address]:
    for each in dict.fromkeys((section, *ELSEWHERE)):
        stage = struck_stage(stats, each).stage
        for number in (*range(roll, CORE + 1), *range(1, roll)):
            yield Address(each, number, None, stage)


def slot_hit(ship: Design, stats: Stats, section: HullSection, roll: int) -> Address | None:
    """`ship` has the damage so far. None if nothing is left to hit."""
    slots = _in_turn(stats, section, roll)
    return next((slot for slot in slots if harm_in(ship, slot) != Harm.DESTROYED), None)


def is_antimatter(part: Part, fuel: str) -> bool:
    warheads = (weapon.warhead for weapon in armaments(part))
    held = (part.system, part.frame.catalog.fuel.get(fuel), *warheads)
    return any(each and each.antimatter for each in held)


def is_volatile(part: Part, fuel: str) -> bool:
    """`fuel` is what a tank holds."""
    known = part.frame.catalog.fuel
    has_missiles = any(weapon.type.kind == WeaponKind.LAUNCHER for weapon in armaments(part))
    is_marked = (
        part.system.volatile or part.slot.volatile or (fuel in known and known[fuel].volatile)
    )
    return is_marked or has_missiles or is_antimatter(part, fuel)


def repairs(ship: Design, after: Damage) -> list[Part]:
    """The systems that have been put right by then, as they were before."""
    harmed = (part for part in as_it_stands(ship).aboard if part.harm)
    return [part for part in harmed if after.at(part.address) is None]
