"""This module builds an object for each system in a ship's slots, reusing unchanged ones."""

from functools import lru_cache

from shipyard.ships.design import Damage, Design, Slot
from shipyard.ships.enums import Harm, Location, SystemSize
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_context import HullContext, SlotContext
from shipyard.ships.slot_spans import size_at, span_of

WHOLE = SlotContext()


@lru_cache(maxsize=1024)
def part_at(
    frame: HullContext,
    address: Address,
    slot: Slot,
    harm: Harm | None,
    profile: str,
    fit: SlotContext,
    powered_level: int = 2,
) -> InstalledSystem:
    """Return the object that computes the statistics of the ship system in one slot.

    It is cached, since an edit leaves most slots alone and their statistics can be reused.
    """
    return InstalledSystem(frame, address, slot, harm, profile, powered_level, fit)


def _worst_harm(damage: Damage, span: list[Address]) -> Harm | None:
    harms = {damage.at(address) for address in span}
    for harm in (Harm.DESTROYED, Harm.DISABLED):
        if harm in harms:
            return harm
    return None


def installed_parts(
    whole: Design, frame: HullContext, stage: int, damage: Damage | None, profile: str
) -> dict[Address, InstalledSystem]:
    """Return the systems installed in one stage of a ship, by slot address.

    A system that the catalog does not have is left out.
    """
    parts = {}
    has_leg = False  # the first working leg draws the power for the rest
    for address, slot in whole.slots(stage):
        system = frame.catalog.system.get(slot.system)
        if system is None:
            continue
        span = [address]
        if slot.larger or system.location == Location.SPINAL:
            span = span_of(whole, address)
        fit = WHOLE
        if slot.larger or system.leg or address.part is not None:
            size = size_at(whole, address)
            continues = size == SystemSize.LARGER and address != span[0]
            fit = SlotContext(size, continues, is_fed=system.leg and has_leg)
        harm = None
        if damage:
            harm = _worst_harm(damage, span)
            if address.key in damage.worn:
                fit = fit._replace(worn=damage.worn[address.key])
        part = part_at(frame, address, slot, harm, profile, fit)
        parts[address] = part
        if system.leg and part.on and part.counts:
            has_leg = True
    return parts
