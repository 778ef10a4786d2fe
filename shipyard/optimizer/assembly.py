"""From the solver's counts to a design."""

import math

from shipyard.optimizer.choices import HullChoices
from shipyard.optimizer.program import Solution
from shipyard.optimizer.requirements import Need, Requirements
from shipyard.ships.address import Address
from shipyard.ships.design import Design, Slot
from shipyard.ships.edits import with_slot
from shipyard.ships.entries import CABIN
from shipyard.ships.layout import arranged
from shipyard.ships.statistics import evaluate


def assembled(hull: HullChoices, solution: Solution, wanted: Requirements) -> Design:
    design, _ = arranged(hull.design, [(part.slot, section) for part, section in solution.parts])
    if not wanted.pinned:
        design = design.edit(name=wanted.name or f"TL{design.tl} SM+{design.sm} design")
    stats = evaluate(design)
    added = [
        a
        for a, part in stats.installed.items()
        if part.room_space and a not in hull.stats.installed
    ]
    staff = sum((r.short_term_crew + bool(r.patients_per_medic)) * n for r, n in hull.amenities)
    needed = max(
        wanted.berths,
        stats.roster.crew + staff,
        int(solution.figure) * (wanted.maximise == Need.BERTHS),
    )
    return _furnished(
        design, hull, added, needed - int(hull.stats.occupancy.berths.value), solution.steerage
    )


def _furnished(
    design: Design, hull: HullChoices, habitats: list[Address], berths: int, steerage: int
) -> Design:
    """Cabins, with only as many bunkrooms as it takes to sleep everyone."""
    bunk, hold, cabin = hull.bunk, hull.steerage, hull.frame.catalog.room[CABIN]
    spaces = [hull.part(design.slot(address)).room_space for address in habitats]
    for_beds = sum(spaces) - (steerage * hold.cabins if hold else 0)
    for_beds -= sum(room.cabins * count for room, count in hull.amenities)
    bunks, berths = 0, berths - sum(room.sleeps * count for room, count in hull.amenities)
    if (
        bunk
        and bunk is not cabin
        and (gain := bunk.sleeps - bunk.cabins / cabin.cabins * cabin.sleeps) > 0
    ):
        bunks = max(0, math.ceil((berths - for_beds // cabin.cabins * cabin.sleeps) / gain))
    left = {
        room.id: count for room, count in (*hull.amenities, (hold, steerage), (bunk, bunks)) if room
    }
    for address, space in zip(habitats, spaces, strict=True):
        rooms = {}
        for room_id, count in left.items():
            size = hull.frame.catalog.room[room_id].cabins
            if fitted := min(count, space // size):
                rooms[room_id], left[room_id], space = fitted, count - fitted, space - fitted * size
        design = with_slot(
            design,
            address,
            Slot.model_validate({"system": design.slot(address).system, "rooms": rooms}),
        )
    return design
