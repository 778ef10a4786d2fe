"""This module places a list of ship systems in suitable empty slots of a hull."""

from collections.abc import Iterable

from shipyard.ships.catalog_items import System
from shipyard.ships.design import Design, Slot
from shipyard.ships.design_edits import installed
from shipyard.ships.enums import CENTRAL, FRONT, REAR, SECTIONS, SPANNING, Category, HullSection
from shipyard.ships.item_restrictions import misplacement
from shipyard.ships.slot_address import Address, addresses

ENGINES = (Category.REACTION_ENGINE, Category.REACTIONLESS_ENGINE, Category.AIR_ENGINE)
AFT = (*ENGINES, Category.FTL, Category.POWER, Category.FUEL)
FORWARD = (Category.COMMAND, Category.QUARTERS, Category.WEAPON)


def auto_placed(design: Design, wanted: Iterable[tuple[Slot, str]]) -> tuple[Design, list[Slot]]:
    """Place systems in a design's empty slots, with armor outermost.

    Each system may name its section. Return the design, and the systems that found no place.
    """
    catalog = design.catalog

    def systems(slot: Slot) -> list[System]:
        return [catalog.system[each.system] for each in slot.parts or (slot,) if each.system]

    def places(slot: Slot, section: str) -> list[Address]:
        slots = zip(addresses(), design.whole_slots, strict=True)
        empty = [address for address, held in slots if held.is_empty]
        cores_left = sum(address.is_core for address in empty) - 1
        placed = systems(slot)
        return [
            address
            for address in empty
            if section in ("", address.section)
            and (cores_left > 0 or not address.is_core)
            and not any(misplacement(system, address) for system in placed)
        ]

    def urgency(item: tuple[Slot, str]) -> tuple[bool, int, int]:
        slot, section = item
        first = systems(slot)[0]
        return first.location not in SPANNING, len(places(slot, section)), _turn_for_core(first)

    left_over = []
    for slot, section in sorted(wanted, key=urgency):
        if free := places(slot, section):
            first = systems(slot)[0]
            design = installed(design, [min(free, key=lambda a: _distaste(first, a))], slot)
        else:
            left_over.append(slot)
    return design, left_over


def _turn_for_core(system: System) -> int:
    """Rank a ship system's claim to one of the well-protected core slots, 0 being the strongest."""
    if system.control_stations:
        return 0
    if system.category == Category.POWER:
        return 1
    if system.category in (Category.COMMAND, Category.QUARTERS):
        return 2
    return 3


def _usual_section(system: System) -> HullSection:
    if system.category in AFT or system.engine_room:
        return REAR
    if system.category in FORWARD:
        return FRONT
    return CENTRAL


def _distaste(system: System, address: Address) -> tuple[bool, int, int]:
    """Return a sort key for how badly a free slot suits a ship system, for automatic placing.

    Core slots sort first, and then those near the system's usual hull section.
    """
    sections_away = abs(SECTIONS.index(address.section) - SECTIONS.index(_usual_section(system)))
    outermost_first = address.number if system.ddr else -address.number
    return not address.is_core, sections_away, outermost_first
