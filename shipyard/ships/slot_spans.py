"""This module says which of a ship's slots a system fills, at what size, and which are empty."""

from collections.abc import Iterable

from shipyard.ships.design import Design
from shipyard.ships.enums import LARGER_SLOTS, SPANNING, SystemSize
from shipyard.ships.slot_address import Address, addresses

CORE_SYSTEMS = 2  # a hull has three places for them


def size_at(design: Design, address: Address) -> SystemSize:
    """Return whether a ship's slot takes a normal, third-size, half-size or three-slot system."""
    slot = design.slot(address.whole)
    if address.part is not None:
        return SystemSize.HALF if slot.halves else SystemSize.SMALLER
    return SystemSize.LARGER if slot.larger else SystemSize.WHOLE


def span_of(design: Design, address: Address) -> list[Address]:
    """Return the addresses of all the slots filled by the ship system at an address.

    A large system fills several, and the first of them records its options and weapons.
    """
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
    """Return the address of a ship's next empty slot after all the given ones, or None.

    Only one stage is searched. Empty core slots are skipped once it has its two core systems.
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
