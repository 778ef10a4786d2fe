"""This module replaces a generated ship's spare cargo holds with systems that suit its role."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import cycle

from shipyard.optimizer.candidate_systems import HullChoices
from shipyard.optimizer.requirements import Requirements, shortfalls
from shipyard.optimizer.role_presets import ARMOR
from shipyard.optimizer.solution_to_design import placed
from shipyard.optimizer.voyage_trials import trial
from shipyard.pausable_work import Work
from shipyard.ships.design import Design, Slot
from shipyard.ships.enums import CENTRAL, FRONT, REAR
from shipyard.ships.statistics import Stats, evaluate
from shipyard.units import ZERO

ARMOR_ORDER = (FRONT, REAR, CENTRAL)
MORE_TANKS = 3  # for a rocket, before anything else
DEAREST_EXTRA_FILL = Fraction(1, 20)  # of the ship's price, for each of those tanks


def _spare_holds(stats: Stats, wanted: Requirements) -> int:
    holds = [part.hold_tons for part in stats.parts if part.hold_tons]
    if not holds:
        return 0
    return min(len(holds), int((stats.cargo_tons - wanted.cargo) // holds[0]))


def _extras(hull: HullChoices, stats: Stats, wanted: Requirements) -> Iterator[tuple[Slot, str]]:
    assert wanted.doctrine
    known = {system.id: system for system in hull.systems}
    sections = cycle(ARMOR_ORDER)
    armor = next((part.slot for part in stats.parts if part.system.ddr), None)
    power = stats.power_made.value - stats.power_needed.value
    if stats.drive and stats.drive.burns and hull.tank and wanted.doctrine.spare:
        fill = hull.fill_cost(hull.tank, stats.drive)
        if fill <= stats.cost.value * DEAREST_EXTRA_FILL:
            yield from [(hull.tank.slot, "")] * MORE_TANKS
    for name in wanted.doctrine.spare:
        if name == ARMOR and armor:
            yield armor, next(sections)
        elif name in known and known[name].power_needed <= max(ZERO, power):
            power -= known[name].power_needed
            yield Slot(system=name), ""


def using_spare_slots(design: Design, hull: HullChoices, wanted: Requirements) -> Work[Design]:
    """Return a generated design with its spare cargo holds replaced by extras that suit its role.

    The design is left as it is if the GM pinned slots or asked for the most of something, or if the
    extras would make it miss a requirement.
    """
    if not wanted.doctrine or wanted.maximise or wanted.pinned:
        return design
    stats = evaluate(design)
    extras = list(_extras(hull, stats, wanted))[: _spare_holds(stats, wanted)]
    holds = [part for part in stats.parts if part.hold_tons]
    while extras:
        yield
        kept = [part for part in stats.parts if part not in holds[: len(extras)]]
        slots = [(part.slot, part.address.section if part.system.ddr else "") for part in kept]
        better, left_over = placed(hull, [*slots, *extras])
        better = better.edit(name=design.name)
        is_sound = not left_over and not shortfalls(evaluate(better), wanted)
        if is_sound and (not wanted.voyage or trial(better, wanted).outcome == "flies"):
            return better
        extras = extras[: len(extras) // 2]
    return design
