"""This module finds the empty slot that the GM is to fill next."""

from collections.abc import Iterable

from shipyard.ships.address import Address, addresses
from shipyard.ships.design import Design

CORE_SYSTEMS = 2  # a hull has three places for them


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
