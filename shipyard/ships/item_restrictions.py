"""This module says why a ship's house rules, hull or slot rule out a catalog item, if they do."""

from shipyard.ships.catalog import SM4, UnusableReason
from shipyard.ships.catalog_items import Feature, Modifier, System, Technology
from shipyard.ships.catalog_lookup_tables import FIRST_LISTED_TL
from shipyard.ships.enums import CENTRAL, FRONT, SPANNING, Category, Location, SystemSize
from shipyard.ships.installed_system import SIZES_UP
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_context import HullContext

SPACES = (Category.QUARTERS, Category.PAYLOAD, Category.FUEL, Category.WEAPON)


def misplacement(
    system: System, address: Address, size: SystemSize = SystemSize.WHOLE
) -> UnusableReason | None:
    """Say why a system cannot go in this slot at this size, or return None if it can."""
    section, location = address.section, system.location
    if size == SystemSize.HALF and not system.can_be_halved:
        return UnusableReason("cannot be half-size", "no half-size")
    if size == SystemSize.LARGER and address.is_core:
        return UnusableReason("cannot be a larger system in a core")
    if size == SystemSize.LARGER and location in SPANNING:
        return UnusableReason("cannot be a larger system")
    if address.is_core and (location == Location.CORE or system.also_core):
        return None
    if location == Location.CORE:
        return UnusableReason("must be a core system", "core only")
    if location in SPANNING and address.part is not None:
        return UnusableReason("cannot be a smaller system")
    if location == Location.SPINAL:
        if address.is_core == (section == CENTRAL):
            return None
        return UnusableReason("takes a front slot, the central core and a rear slot")
    if location != Location.ANY and address.is_core:
        return UnusableReason("cannot be a core system", "not in a core")
    if location == Location.REAR and system.also_central:
        if section == FRONT:
            return UnusableReason("goes in the central or rear hull", "central or rear hull only")
        return None
    wanted = FRONT if location == Location.STAGE else location.section
    if wanted in (None, section):
        return None
    return UnusableReason(f"goes only in the {wanted} hull", f"{wanted} hull only")


def _unknown(entry: Technology, frame: HullContext, sm: int) -> UnusableReason | None:
    if sm == SM4 and entry.id in frame.catalog.unknown_at_sm4:
        return UnusableReason(
            "has no known figures at SM+4; a house rule can give them", "no figures"
        )
    return None


def misfit(
    system: System, frame: HullContext, size: SystemSize = SystemSize.WHOLE
) -> UnusableReason | None:
    """Say why a ship system cannot go anywhere in this hull, or return None if it can."""
    sm = frame.sm + SIZES_UP.get(size, 0)
    if sm not in system.cost:
        if unknown := _unknown(system, frame, sm):
            return unknown
        least, most = min(system.cost, default=sm), max(system.cost, default=sm)
        if sm < least:
            return UnusableReason(f"needs SM+{least} or larger", f"needs SM+{least}")
        if sm > most:
            return UnusableReason(f"needs SM+{most} or smaller")
        return UnusableReason(f"does not exist at SM+{sm}")
    if frame.tl <= 9 and sm < system.min_sm_at_tl9:
        least = system.min_sm_at_tl9
        return UnusableReason(f"needs SM+{least} or larger at TL9", f"needs SM+{least} at TL9")
    if system.ddr and frame.streamlined and frame.sm not in system.ddr_streamlined:
        return UnusableReason(f"cannot cover a streamlined SM+{frame.sm} hull")
    if 0 < system.superscience_from_sm <= sm and not frame.catalog.superscience:
        return UnusableReason(
            f"is superscience from SM+{system.superscience_from_sm}", "superscience"
        )
    return unmet_need(system, frame)


def against_house_rules(entry: Technology, frame: HullContext) -> UnusableReason | None:
    """Say why the house rules keep a catalog item from a ship of this size and TL, if they do."""
    catalog = frame.catalog
    if refusal := catalog.refusal(entry):
        return refusal
    if catalog.rules and (needed := catalog.rules.unmet_limit(entry, frame.sm, frame.tl)):
        return UnusableReason(f"needs {needed} in {catalog.name}", f"needs {needed}")
    return None


def unavailable(entry: Technology, frame: HullContext) -> UnusableReason | None:
    """Say why a ship's house rules or tech level forbid a catalog item, or return None."""
    if refusal := against_house_rules(entry, frame):
        return refusal
    if entry.tl > frame.tl and not stands_in(entry, frame):
        return UnusableReason(f"needs TL{entry.tl}")
    return None


def stands_in(entry: Technology, frame: HullContext) -> bool:
    """Say whether a TL7 system may serve in an earlier ship, for want of figures for that TL.

    Those that may are mere spaces in a hull: quarters, bays, tanks, mounts and working rooms.
    """
    if not isinstance(entry, System) or not frame.tl < entry.tl == FIRST_LISTED_TL:
        return False
    is_working_room = bool(entry.control_stations) or entry.engine_room
    return is_working_room or entry.category in SPACES


def feature_misfit(feature: Feature, frame: HullContext) -> UnusableReason | None:
    if not feature.exists_at(frame.sm):
        return _unknown(feature, frame, frame.sm) or UnusableReason(
            f"does not exist at SM+{frame.sm}"
        )
    other_shape = "unstreamlined" if frame.streamlined else "streamlined"
    if feature.requires == other_shape:
        return UnusableReason(f"needs a hull that is {feature.requires}")
    return unmet_need(feature, frame)


def unmet_need(modifier: Modifier | System, frame: HullContext) -> UnusableReason | None:
    if modifier.needs_feature in ("", *(feature.id for feature in frame.features)):
        return None
    return UnusableReason(f"needs {frame.catalog.feature[modifier.needs_feature].name}")
