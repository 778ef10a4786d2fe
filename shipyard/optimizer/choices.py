"""What can go in one hull. Every figure is read from a Part, as the statistics read it."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product
from typing import Literal

from shipyard.optimizer.requirements import Need, Requirements
from shipyard.ships.address import Address
from shipyard.ships.design import Design, Slot, Weapon
from shipyard.ships.drives import Drive, drives_of
from shipyard.ships.edits import with_slot
from shipyard.ships.entries import Room, System, Technology
from shipyard.ships.fit import feature_misfit, misfit, unavailable, unmet_need
from shipyard.ships.kinds import REAR, SPANNING, WeaponKind
from shipyard.ships.parts import Frame, Part
from shipyard.ships.references import in_setting
from shipyard.ships.statistics import Stats, evaluate

GROW_WITH_SIZE = (Need.CARGO, Need.HANGAR, Need.BERTHS, Need.SEATS, Need.DDR)
Lift = Literal["", "thrust", "lifter"]  # what keeps a ship with no wings in the air
ANYWHERE = Address(REAR, 1)


class HullChoices:
    """One size and shape, with whatever the GM has pinned in it."""

    def __init__(self, design: Design, wanted: Requirements, lift: Lift = "") -> None:
        self.design, self.wanted, self.lift = design, wanted, lift
        self.frame = Frame.of(design, design.catalog)
        self.systems = [
            system
            for system in self.frame.catalog.system.values()
            if self.allows(system)
            and not misfit(system, self.frame)
            and system.location not in SPANNING
            and not system.priced_by_gm
        ]
        catalog = self.frame.catalog
        rooms = [room for room in catalog.room.values() if self.allows(room) and not room.prison]
        self.bunk: Room | None = max(
            (r for r in rooms if r.sleeps),
            key=lambda r: (r.sleeps / r.cabins, -r.cost),
            default=None,
        )
        self.steerage: Room | None = next((room for room in rooms if room.cargo_tons), None)

    @cached_property
    def stats(self) -> Stats:
        return evaluate(self.design)

    @cached_property
    def floor(self) -> float:
        """No ship on this hull costs less: its control room, and a stardrive if one is wanted."""
        if self.wanted.pinned:
            return 0
        needs = [self._parts_with(lambda system: system.control_stations)]
        needs += [self._parts_with(lambda system: system.ftl)] if self.wanted.ftl else []
        return max(min((float(p.cost.value) for p in parts), default=math.inf) for parts in needs)

    def _parts_with(self, effect: Callable[[System], object]) -> list[Part]:
        return [self.part(Slot(system=system.id)) for system in filter(effect, self.systems)]

    @cached_property
    def tank(self) -> Part | None:
        tanks = self._parts_with(lambda system: system.fuel_tons)
        return min(tanks, key=lambda part: part.cost.value, default=None)

    @cached_property
    def others(self) -> list[Part]:
        """Everything of use but the engines."""
        plain = [system for system in self.systems if not system.accel_g and not system.mounts]
        slots = [Slot(system=system.id) for system in plain]
        slots += [
            Slot(system=system.id, power_points=points)
            for system in plain
            for points in system.derated_cost
            if points < system.power_points
        ]
        return [*filter(self._useful, map(self.part, slots)), *self._batteries()]

    def allows(self, entry: Technology) -> bool:
        return not unavailable(entry, self.frame) and (
            self.wanted.superscience or not entry.superscience
        )

    def part(self, slot: Slot) -> Part:
        return Part(self.frame, ANYWHERE, slot)

    def _batteries(self) -> list[Part]:
        """Full ones, with a beam and with a weapon that needs no power."""
        if not (self.wanted.weapons or self.wanted.maximise == Need.WEAPONS):
            return []
        weapons = [weapon for weapon in self.frame.catalog.weapon.values() if self.allows(weapon)]
        weapons.sort(key=lambda weapon: (weapon.superscience, weapon.kind != WeaponKind.BEAM))
        arms = [*weapons[:1], *[weapon for weapon in weapons if not weapon.high_energy][:1]]
        batteries = sorted((s for s in self.systems if s.mounts), key=lambda s: s.mounts)
        parts: dict[tuple[Fraction, Fraction], Part] = {}
        for arm, system in product(arms, batteries):
            fitted = Weapon(type=arm.id, count=system.mounts)
            part = self.part(Slot(system=system.id, weapons=(fitted,)))
            # At the same price and power, the fewest turrets need the fewest gunners.
            parts.setdefault((part.cost.value, part.power_needed), part)
        return list(parts.values())

    def _useful(self, part: Part) -> bool:
        system = part.system
        return bool(
            system.ddr
            or part.hold_tons
            or part.hangar_tons
            or part.room_space
            or part.seats
            or part.is_control_room
            or part.power_made
            or part.ftl
            or (system.cancels_g and self.lift == "lifter")
        )

    @cached_property
    def drives(self) -> list[Drive]:
        """Each engine with each set of options that changes its thrust, and what doubles as one."""
        known = self.frame.catalog.option.values()
        options = [o for o in known if (o.accel_mult != 1 or o.acts_as_engine) and self.allows(o)]
        options = [option for option in options if not unmet_need(option, self.frame)]
        modifiers = [each for each in (*options, *self.frame.features) if each.acts_as_engine]
        found = []
        for system in self.systems:
            if system.accel_g or any(modifier.suits(system) for modifier in modifiers):
                suited = [option.id for option in options if option.suits(system)]
                for size in range(len(suited) + 1):
                    for chosen in combinations(suited, size):
                        found += drives_of([self.part(Slot(system=system.id, options=chosen))])
        return [drive for drive in found if self.allows(drive.engine)]


def _with_thirds_filled(design: Design) -> Design:
    """What is spare in a divided slot becomes cargo, since the solver places only whole systems."""
    frame = Frame.of(design, design.catalog)
    holds = (system for system in frame.catalog.system.values() if system.cargo_tons)
    hold = next((s for s in holds if not (unavailable(s, frame) or misfit(s, frame, True))), None)
    for address, slot in list(design.slots()):
        if hold and slot.is_empty and address.part is not None:
            design = with_slot(design, address, Slot(system=hold.id))
    return design


def hulls(wanted: Requirements) -> Iterator[HullChoices]:
    """Smallest first, unless the largest is likelier to win.

    Flight in air comes from thrust, wings or contragravity.
    """
    if wanted.pinned:
        bases = [_with_thirds_filled(wanted.pinned)]
    else:
        blank = in_setting(
            Design(tl=wanted.tl, sm=8, streamlined=wanted.streamlined), wanted.setting
        )
        low, high = wanted.smallest or 0, math.inf if wanted.largest is None else wanted.largest
        bases = [blank.edit(sm=sm) for sm in blank.catalog.sizes if low <= sm <= high]
    for base in bases[::-1] if wanted.maximise in GROW_WITH_SIZE else bases:
        has_wings = any(feature.wings for feature in Frame.of(base, base.catalog).features)
        if not wanted.air or has_wings:
            yield HullChoices(base, wanted)
            continue
        yield HullChoices(base, wanted, "thrust")
        yield HullChoices(base, wanted, "lifter")
        sleek = base if wanted.pinned else base.edit(streamlined=True)
        frame = Frame.of(sleek, sleek.catalog)
        for feature in frame.catalog.feature.values():
            if (
                feature.wings
                and not unavailable(feature, frame)
                and not feature_misfit(feature, frame)
            ):
                yield HullChoices(sleek.edit(features=[*sleek.features, feature.id]), wanted)


def delta_v_of(drive: Drive, tanks: Fraction) -> Fraction:
    multipliers = drive.parts[0].frame.catalog.tables.tank_multiplier
    return tanks * drive.mps_per_tank * multipliers.get(math.floor(tanks), Fraction(1))
