"""This module turns the slots of a design into parts, reusing those that an edit left alone."""

from functools import lru_cache

from shipyard.ships.design import Damage, Design, Slot
from shipyard.ships.enums import Harm, Location, SystemSize
from shipyard.ships.installed_system import HullContext, Part, SlotContext
from shipyard.ships.slot_address import Address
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
) -> Part:
    """Return the part for a slot, from a cache if nothing that it depends on has changed.

    An edit leaves most slots alone, so their figures need not be worked out again.
    """
    return Part(frame, address, slot, harm, profile, powered_level, fit)


def _worst_harm(damage: Damage, span: list[Address]) -> Harm | None:
    harms = {damage.at(address) for address in span}
    for harm in (Harm.DESTROYED, Harm.DISABLED):
        if harm in harms:
            return harm
    return None


def installed_parts(
    whole: Design, frame: HullContext, stage: int, damage: Damage | None, profile: str
) -> dict[Address, Part]:
    """Return a part for each slot of one stage that holds a system which the catalog has."""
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
