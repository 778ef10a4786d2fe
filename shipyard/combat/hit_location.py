"""This module finds the system that a damage roll lands on, and says which systems are volatile."""

from collections.abc import Iterator

from shipyard.combat.armor_and_screens import struck_stage
from shipyard.ships.design import Damage, Design
from shipyard.ships.enums import CENTRAL, FRONT, REAR, Harm, HullSection, WeaponKind
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.slot_address import CORE, Address
from shipyard.ships.slot_spans import span_of
from shipyard.ships.statistics import Stats, as_it_stands
from shipyard.ships.weapons import armaments

ELSEWHERE = (CENTRAL, REAR, FRONT)  # from a section that is wholly destroyed
BY_SEVERITY = (None, Harm.DISABLED, Harm.DESTROYED)


def addresses_harmed(ship: Design, slot: Address) -> list[Address]:
    """Return the positions in a ship's hull that are harmed when one slot is hit.

    Small systems that share the slot are all harmed, and so is every slot of a system that fills
    several.
    """
    if parts := ship.slot(slot).parts:
        places = [slot._replace(part=number) for number in range(len(parts))]
    else:
        places = list(span_of(ship, slot))
    return [place for place in places if ship.slot(place).system]


def harm_in(ship: Design, slot: Address) -> Harm | None:
    """Return whether a hull slot is disabled or destroyed, or None if it is unharmed.

    An empty slot counts as destroyed. One shared by small systems is as sound as the best of them,
    and a system that fills several slots is as sound as its worst.
    """
    harms = [ship.damage.at(place) for place in addresses_harmed(ship, slot)]
    if not harms:
        return Harm.DESTROYED
    if ship.slot(slot).parts:
        return min(harms, key=BY_SEVERITY.index)
    return max(harms, key=BY_SEVERITY.index)


def _in_turn(stats: Stats, section: HullSection, roll: int) -> Iterator[Address]:
    """Yield a ship's hull slots in the order that a hit tries them, until one is not destroyed.

    The slot that was rolled comes first, then the rest of its section, and then the other sections.
    """
    for each in dict.fromkeys((section, *ELSEWHERE)):
        stage = struck_stage(stats, each).stage
        for number in (*range(roll, CORE + 1), *range(1, roll)):
            yield Address(each, number, None, stage)


def slot_hit(ship: Design, stats: Stats, section: HullSection, roll: int) -> Address | None:
    """Return the hull slot that a hit location roll lands on, skipping any that are destroyed.

    It returns None if all are destroyed. `ship` has the damage so far, which may be more than
    `stats` knows of.
    """
    for slot in _in_turn(stats, section, roll):
        if harm_in(ship, slot) != Harm.DESTROYED:
            return slot
    return None


def is_antimatter(part: InstalledSystem, fuel: str) -> bool:
    """Say whether a ship's system, the fuel in it or any of its warheads holds antimatter."""
    warheads = (weapon.warhead for weapon in armaments(part))
    held = (part.system, part.frame.catalog.fuel.get(fuel), *warheads)
    return any(each and each.antimatter for each in held)


def is_volatile(part: InstalledSystem, fuel: str) -> bool:
    """Say whether a system may explode when it is hit. `fuel` is what it holds, if it is a tank."""
    fuels = part.frame.catalog.fuel
    if part.system.volatile or part.slot.volatile or (fuel in fuels and fuels[fuel].volatile):
        return True
    has_missiles = any(weapon.type.kind == WeaponKind.LAUNCHER for weapon in armaments(part))
    return has_missiles or is_antimatter(part, fuel)


def repairs(ship: Design, after: Damage) -> list[InstalledSystem]:
    """Return the ship's systems that are damaged now but undamaged in the damage record `after`."""
    harmed = (part for part in as_it_stands(ship).aboard if part.harm)
    return [part for part in harmed if after.at(part.address) is None]
