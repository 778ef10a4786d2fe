"""What can go in one hull. Every figure is read from a Part, as the statistics read it."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from shipyard.optimizer.requirements import Requirements
from shipyard.ships.address import Address
from shipyard.ships.checks import feature_misfit, misfit, unavailable
from shipyard.ships.design import Design, Slot
from shipyard.ships.drives import Drive, drives_of
from shipyard.ships.edits import new_slot
from shipyard.ships.entries import Room, Technology
from shipyard.ships.parts import Frame, Part
from shipyard.ships.references import in_setting
from shipyard.ships.statistics import evaluate

ANYWHERE = Address("rear", 1)


class Hull:
    """One size and shape, with whatever the GM has pinned in it."""

    def __init__(self, design: Design, wanted: Requirements, lift: str = "") -> None:
        self.design, self.wanted, self.lift = design, wanted, lift
        self.stats = evaluate(design)
        self.frame = self.stats.frame
        catalog = self.frame.catalog
        systems = [
            system
            for system in catalog.system.values()
            if self.allows(system)
            and not misfit(system, self.frame)
            and system.location not in ("spinal", "stage")
            and not system.priced_by_gm
        ]
        parts = [self.part(self._slot(system.id)) for system in systems]
        self.engines = [part for part in parts if part.system.accel_g]
        self.tank = min((p for p in parts if p.fuel_tons), key=lambda p: p.cost.value, default=None)
        derated = [
            self.part(Slot(system=system.id, power_points=points))
            for system in systems
            for points in system.derated_cost
            if points < system.power_points
        ]
        self.others = [
            part for part in (*parts, *derated) if not part.system.accel_g and self._useful(part)
        ]
        rooms = [room for room in catalog.room.values() if self.allows(room) and not room.prison]
        self.bunk: Room | None = max(
            (r for r in rooms if r.sleeps),
            key=lambda r: (r.sleeps / r.cabins, -r.cost),
            default=None,
        )
        self.steerage: Room | None = next((room for room in rooms if room.cargo_tons), None)

    def allows(self, entry: Technology) -> bool:
        return not unavailable(entry, self.frame) and (
            self.wanted.superscience or not entry.superscience
        )

    def part(self, slot: Slot) -> Part:
        return Part(self.frame, ANYWHERE, slot)

    def _slot(self, system: str) -> Slot:
        catalog = self.frame.catalog
        return new_slot(catalog.system[system], catalog, self.frame.tl)

    def _useful(self, part: Part) -> bool:
        system = part.system
        weapons = (self.frame.catalog.weapon[weapon.type] for weapon in part.slot.weapons)
        return bool(
            system.ddr
            or part.hold_tons
            or part.hangar_tons
            or part.room_space
            or part.seats
            or part.is_control_room
            or part.power_made
            or part.ftl
            or (part.mounts_fitted and all(map(self.allows, weapons)))
            or (system.cancels_g and self.lift == "lifter")
        )

    def drives(self) -> Iterator[Drive]:
        """Each engine, with each set of options that changes its thrust."""
        options = [
            o for o in self.frame.catalog.option.values() if o.accel_mult != 1 and self.allows(o)
        ]
        for engine in self.engines:
            suited = [option.id for option in options if option.suits(engine.system)]
            for size in range(len(suited) + 1):
                for chosen in combinations(suited, size):
                    yield from drives_of([self.part(Slot(system=engine.system.id, options=chosen))])


def hulls(wanted: Requirements) -> Iterator[Hull]:
    """Smallest first. Flight in air comes from thrust, wings or contragravity."""
    if wanted.pinned:
        bases = [wanted.pinned]
    else:
        blank = in_setting(
            Design(tl=wanted.tl, sm=8, streamlined=wanted.streamlined), wanted.setting
        )
        low, high = wanted.smallest or 0, math.inf if wanted.largest is None else wanted.largest
        bases = [blank.edit(sm=sm) for sm in blank.catalog.sizes if low <= sm <= high]
    for base in bases:
        has_wings = any(feature.wings for feature in Frame.of(base, base.catalog).features)
        if not wanted.air or has_wings:
            yield Hull(base, wanted)
            continue
        yield Hull(base, wanted, "thrust")
        yield Hull(base, wanted, "lifter")
        sleek = base if wanted.pinned else base.edit(streamlined=True)
        frame = Frame.of(sleek, sleek.catalog)
        for feature in frame.catalog.feature.values():
            if (
                feature.wings
                and not unavailable(feature, frame)
                and not feature_misfit(feature, frame)
            ):
                yield Hull(sleek.edit(features=[*sleek.features, feature.id]), wanted)


def delta_v_of(drive: Drive, tanks: Fraction) -> Fraction:
    multipliers = drive.parts[0].frame.catalog.tables.tank_multiplier
    return tanks * drive.mps_per_tank * multipliers.get(math.floor(tanks), Fraction(1))
