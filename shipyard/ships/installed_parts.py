"""This module turns the slots of a design into parts, reusing those that an edit left alone."""

from functools import lru_cache

from shipyard.ships.address import Address
from shipyard.ships.design import Damage, Design, Slot
from shipyard.ships.kinds import Harm, Location, Size
from shipyard.ships.parts import Fit, Frame, Part
from shipyard.ships.shapes import size_at, span_of

WHOLE = Fit()


@lru_cache(maxsize=1024)
def part_at(
    frame: Frame,
    address: Address,
    slot: Slot,
    harm: Harm | None,
    profile: str,
    fit: Fit,
    powered_level: int = 2,
) -> Part:
    """An edit leaves most slots alone, so their figures need not be worked out again."""
    return Part(frame, address, slot, harm, profile, powered_level, fit)


def installed_parts(
    whole: Design, frame: Frame, stage: int, damage: Damage | None, profile: str
) -> dict[Address, Part]:
    found, has_leg = {}, False
    for address, slot in whole.slots(stage):
        if (system := frame.catalog.system.get(slot.system)) is None:
            continue
        is_long = slot.larger or system.location == Location.SPINAL
        span, fit = span_of(whole, address) if is_long else [address], WHOLE
        if slot.larger or system.leg or address.part is not None:
            size = size_at(whole, address)
            fit = Fit(size, size == Size.LARGER and address != span[0], system.leg and has_leg)
        if damage and address.key in damage.worn:
            fit = fit._replace(worn=damage.worn[address.key])
        harms = {damage.at(place) for place in span} if damage else ()
        harm = next((harm for harm in (Harm.DESTROYED, Harm.DISABLED) if harm in harms), None)
        part = found[address] = part_at(frame, address, slot, harm, profile, fit)
        has_leg = has_leg or (system.leg and part.on and part.counts)
    return found
