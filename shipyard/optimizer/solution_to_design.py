"""This module turns the solver's counts of systems into a ship design."""

import math
from fractions import Fraction

from shipyard.optimizer.candidate_systems import HullChoices
from shipyard.optimizer.integer_program import Solution
from shipyard.optimizer.requirements import RequiredFigure, Requirements
from shipyard.ships.auto_place import auto_placed
from shipyard.ships.catalog_items import CABIN
from shipyard.ships.design import Design, Slot
from shipyard.ships.design_edits import with_slot
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import evaluate


def placed(hull: HullChoices, slots: list[tuple[Slot, str]]) -> tuple[Design, list[Slot]]:
    """Place systems in a hull's empty slots, and return the design and those that found no place.

    If a design feature needs the control room outside the core, it trades places with a system.
    """
    design, left_over = auto_placed(hull.design, slots)
    for address, before in hull.design.slots():
        if before.is_empty and (before.name or before.note):
            named = design.slot(address).edit(name=before.name, note=before.note)
            design = with_slot(design, address, named)
    if all(feature.requires != "hull_control_room" for feature in hull.frame.features):
        return design, left_over
    new = [part for part in evaluate(design).parts if part.address not in hull.stats.installed]
    rooms = (part for part in new if part.is_control_room and part.address.is_core)
    others = (p for p in new if not p.address.is_core and "core" in hull.places(p.system))
    for room, other in zip(rooms, others, strict=False):
        design = with_slot(with_slot(design, room.address, other.slot), other.address, room.slot)
    return design, left_over


def assembled(hull: HullChoices, solution: Solution, wanted: Requirements) -> Design:
    """Return a ship design with the optimizer's chosen systems in slots and its rooms furnished."""
    design, _ = placed(hull, [(part.slot, section) for part, section in solution.parts])
    if not wanted.pinned:
        design = design.edit(name=wanted.name or f"TL{design.tl} SM+{design.sm} design")
    stats = evaluate(design)
    new_habitats = [
        address
        for address, part in stats.installed.items()
        if part.room_space and address not in hull.stats.installed
    ]
    berths = max(wanted.berths, stats.roster.crew + hull.amenity_staff)
    if wanted.maximise == RequiredFigure.BERTHS:
        berths = max(berths, int(solution.figure))
    berths -= int(hull.stats.occupancy.berths.value)
    return _furnished(design, hull, new_habitats, berths, solution.steerage)


def _bunkrooms(hull: HullChoices, space: Fraction | int, berths: int) -> int:
    """Return how many bunkrooms a generated ship needs in order to sleep `berths` people.

    The rest of its habitat `space` goes to cabins, which sleep fewer, so the number is kept as low
    as it can be.
    """
    bunk, cabin = hull.bunk, hull.frame.catalog.room[CABIN]
    if bunk is None or bunk is cabin:
        return 0
    gain = bunk.sleeps - bunk.cabins / cabin.cabins * cabin.sleeps
    if gain <= 0:
        return 0
    in_cabins = space // cabin.cabins * cabin.sleeps
    return max(0, math.ceil((berths - in_cabins) / gain))


def _furnished(
    design: Design, hull: HullChoices, habitats: list[Address], berths: int, steerage: int
) -> Design:
    """Return the design with rooms in its new habitats: cabins, and bunkrooms only as needed."""
    spaces = [hull.part(design.slot(address)).room_space for address in habitats]
    to_fit = {room.id: count for room, count in hull.amenities}
    for_beds = sum(spaces) - hull.amenity_space
    if hull.steerage:
        to_fit[hull.steerage.id] = steerage
        for_beds -= steerage * hull.steerage.cabins
    if hull.bunk:
        to_fit[hull.bunk.id] = _bunkrooms(hull, for_beds, berths - hull.amenity_berths)
    for address, space in zip(habitats, spaces, strict=True):
        rooms = {}
        for room_id, count in to_fit.items():
            size = hull.frame.catalog.room[room_id].cabins
            if fitted := min(count, space // size):
                rooms[room_id] = fitted
                to_fit[room_id] -= fitted
                space -= fitted * size
        design = with_slot(design, address, design.slot(address).edit(rooms=rooms))
    return design
