"""This module says which slots a system fills and at what size, and which are empty."""

from collections.abc import Iterable

from shipyard.ships.design import Design
from shipyard.ships.enums import LARGER_SLOTS, SPANNING, SystemSize
from shipyard.ships.slot_address import Address, addresses

CORE_SYSTEMS = 2  # a hull has three places for them


def size_at(design: Design, address: Address) -> SystemSize:
    """Return the size of the system in a slot, or of a system that would be put there."""
    slot = design.slot(address.whole)
    if address.part is not None:
        return SystemSize.HALF if slot.halves else SystemSize.SMALLER
    return SystemSize.LARGER if slot.larger else SystemSize.WHOLE


def span_of(design: Design, address: Address) -> list[Address]:
    """Return every slot that the system at an address fills. The first holds its fittings."""
    slot = design.slot(address)
    system = design.catalog.system.get(slot.system)
    if address.part is not None or system is None:
        return [address]
    if system.location in SPANNING:
        return [a for a in addresses(address.stage) if design.slot(a).system == slot.system]
    if not slot.larger:
        return [address]
    section = (a for a in addresses(address.stage) if a.section == address.section)
    alike = [a for a in section if design.slot(a).larger and design.slot(a).system == slot.system]
    first = alike.index(address) // LARGER_SLOTS * LARGER_SLOTS
    return alike[first : first + LARGER_SLOTS]


def next_empty_slot(design: Design, stage: int, after: Iterable[Address]) -> Address | None:
    """Return a stage's first empty slot behind all the given ones, or None if there is none.

    The third place for a core system is passed over once the ship has its two.
    """
    places = [address for address, _ in design.slots(stage)]
    last = max(places.index(address) for address in after)
    cores = [address for address in addresses(stage) if address.is_core]
    cores_in_use = sum(not design.slot(core).is_empty for core in cores)
    for address in places[last + 1 :]:
        is_spare_core = address.is_core and not address.part and cores_in_use >= CORE_SYSTEMS
        if design.slot(address).is_empty and not is_spare_core:
            return address
    return None
