"""This module lists the systems that the optimizer can put in one hull.

It reads a system's numbers from an `InstalledSystem`, just as a ship's statistics do.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from itertools import combinations, cycle, islice, product
from typing import Literal

from shipyard.optimizer.requirements import RequiredFigure, Requirements
from shipyard.optimizer.role_presets import UNUSUAL_FROM_TL, Doctrine, DoctrineBattery
from shipyard.ships.catalog_items import (
    VOLUMES,
    Room,
    System,
    Technology,
    WeaponType,
    at_tl,
)
from shipyard.ships.design import Design, Slot, StowedCraft, Weapon
from shipyard.ships.engines_and_their_fuel import Drive, drives_of
from shipyard.ships.enums import (
    REAR,
    SECTIONS,
    SPANNING,
    CatalogGroup,
    Category,
    Location,
    Mount,
    WeaponKind,
)
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.item_restrictions import (
    misfit,
    misplacement,
    unavailable,
    unmet_need,
)
from shipyard.ships.slot_address import CORE, Address
from shipyard.ships.slot_context import HullContext
from shipyard.ships.statistics import Stats, evaluate
from shipyard.ships.weapons import technologies
from shipyard.units import ZERO

DATED = (Category.ARMOR, Category.POWER, Category.REACTION_ENGINE)
ROCKET_TLS_BEHIND = 1  # however old-fashioned the rest of the ship may be
FEW_ENGINES = 3
MOST_BATTERIES = 21
Lift = Literal["", "thrust", "lifter"]  # what keeps a ship with no wings in the air
ANYWHERE = Address(REAR, 1)


class HullChoices:
    """This is one size and shape of hull, with its pinned slots and the systems it may take."""

    def __init__(self, design: Design, wanted: Requirements, lift: Lift = "") -> None:
        self.design = design
        self.wanted = wanted
        self.lift = lift
        self._places: dict[str, frozenset[str]] = {}
        self.frame = HullContext.of(design, design.catalog)
        self.volumes = wanted.all_volumes
        is_named = wanted.armor or wanted.drives
        self.systems = [
            system
            for system in self.frame.catalog.systems_in(VOLUMES if is_named else self.volumes)
            if self.allows(system)
            and not _is_peculiar(system)
            and not misfit(system, self.frame)
            and system.location not in SPANNING
            and not system.priced_by_gm
        ]
        catalog = self.frame.catalog
        self.doctrine = None if wanted.pinned else wanted.doctrine
        if self.doctrine:
            self.systems = _by_doctrine(self.systems, self.doctrine, wanted)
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
        """No ship on this hull can cost less than this.

        It is the price of the cheapest control room, or of the cheapest stardrive if one is
        required and costs more. With pinned slots it is 0.
        """
        if self.wanted.pinned:
            return 0
        needs = [self._parts_with(lambda system: system.control_stations)]
        if self.wanted.ftl:
            needs.append(self._parts_with(lambda system: system.ftl))
        prices = (min((float(p.cost.value) for p in parts), default=math.inf) for parts in needs)
        return max(prices) * float(self.price_factor)

    @cached_property
    def price_factor(self) -> Fraction:
        """The ship's price is that of its systems, multiplied by this."""
        return self.design.production * self.frame.factor(lambda feature: feature.ship_cost_mult)

    def fill_cost(self, tank: InstalledSystem, drive: Drive | None) -> Fraction:
        """Return what filling a tank adds to the cost of a ship with this drive.

        Beside a pinned system that burns another fuel, the tank is priced at the cheaper one.
        """
        if not self.wanted.counts_fuel:
            return ZERO
        burners = [*self.stats.parts, *(drive.parts if drive else ())]
        fuels = [tank.slot.fuel] if tank.slot.fuel else [part.burns for part in burners]
        known = self.frame.catalog.fuel
        prices = (known[fuel].cost_per_ton for fuel in fuels if fuel in known)
        return tank.fuel_tons * min(prices, default=ZERO)

    def _parts_with(self, effect: Callable[[System], object]) -> list[InstalledSystem]:
        return [self.part(Slot(system=system.id)) for system in filter(effect, self.systems)]

    @cached_property
    def tank(self) -> InstalledSystem | None:
        tanks = self._parts_with(lambda system: system.fuel_tons)
        return min(tanks, key=lambda part: part.cost.value, default=None)

    @cached_property
    def others(self) -> list[InstalledSystem]:
        """These are the useful ship systems, other than engines, that the optimizer may install."""
        plain = [system for system in self.systems if not system.accel_g and not system.mounts]
        slots = [Slot(system=system.id) for system in plain]
        slots += [
            Slot(system=system.id, power_points=points)
            for system in plain
            for points in system.derated_cost
            if points < system.power_points
        ]
        useful = filter(self._useful, map(self.part, slots))
        return [*filter(None, map(self._with_craft, useful)), *self._batteries()]

    def _with_craft(self, part: InstalledSystem) -> InstalledSystem | None:
        """Fill a hangar with the role's craft, or return None if it is too small for one."""
        craft = self.wanted.craft
        if not (craft and part.hangar_tons):
            return part
        count = part.hangar_tons // evaluate(craft).lwt.value
        if not count:
            return None
        return self.part(part.slot.edit(craft=[StowedCraft(count=count, ship=craft)]))

    def demands_unmet_by(self, entries: list[Technology]) -> list[str]:
        """Name each thing that the house rules demand of every ship, and these entries are not."""
        rules = self.frame.catalog.rules
        return rules.missing_from(entries) if rules else []

    @cached_property
    def demands(self) -> list[str]:
        """The house rules demand these things of every ship, and the hull has none of them yet."""
        pinned = [entry for part in self.stats.aboard for entry in technologies(part)]
        return self.demands_unmet_by(pinned)

    def meets(self, demand: str, part: InstalledSystem) -> bool:
        return demand not in self.demands_unmet_by(technologies(part))

    def cheapest_meeting(self, demand: str) -> InstalledSystem | None:
        """Return the cheapest system that meets a demand of the house rules, engines apart."""
        plain = self._parts_with(lambda system: not (system.accel_g or system.mounts))
        armed = (
            Slot(system=s.id, weapons=(Weapon(type=w.id, count=s.mounts, mount=self.usual_mount),))
            for s, w in product(self.systems, self._weapons)
            if s.mounts
        )
        parts = (part for part in (*plain, *map(self.part, armed)) if self.meets(demand, part))
        return min(parts, key=lambda part: (part.cost.value, part.turrets), default=None)

    @property
    def has_essentials(self) -> bool:
        """This is false if the hull cannot take a system that defines the ship's role."""
        essential = self.doctrine.essential if self.doctrine else ()
        return {system.id for system in self.systems}.issuperset(essential)

    @cached_property
    def fixtures(self) -> list[InstalledSystem]:
        """These systems always go in a generated ship, whatever they cost, to suit its role."""
        doctrine = self.doctrine
        if not doctrine:
            return []
        known = {system.id: system for system in self.systems}
        ids = [each for each in doctrine.essential if each in known]
        for preferences in doctrine.systems:
            ids += [each for each in preferences if each in known][:1]
        if doctrine.engine_room:
            ids += [system.id for system in self.systems if system.engine_room][:1]
        slots = [Slot(system=each) for each in ids]
        for battery in islice(cycle(doctrine.batteries), min(self.wanted.weapons, MOST_BATTERIES)):
            system = known.get(battery.size) or next((s for s in self.systems if s.mounts), None)
            if system and (arm := self._best_weapon(battery)):
                mount = Mount.FIXED if battery.fixed else self.usual_mount
                fitted = Weapon(type=arm.id, count=system.mounts, mount=mount)
                slots.append(Slot(system=system.id, weapons=(fitted,)))
        return list(map(self.part, slots))

    @cached_property
    def usual_mount(self) -> Mount:
        """Weapons go in turrets, unless a lone pilot flies the ship and has no gunner for them."""
        rooms = [part for part in self.stats.parts if part.is_control_room]
        rooms = rooms or self._parts_with(lambda system: system.control_stations)[:1]
        if sum(room.stations for room in rooms) > 1:
            return Mount.TURRET
        return Mount.FIXED

    def _best_weapon(self, battery: DoctrineBattery) -> WeaponType | None:
        """Return the best weapon that a role's battery may carry, if there is one.

        Failing those that the role names, it is one that does damage. Prefer the battery's kind,
        then no superscience, then the latest TL, then the longest range.
        """
        allowed = {weapon.id: weapon for weapon in self._weapons}
        for weapon_id in battery.weapons:
            if weapon_id in allowed:
                return allowed[weapon_id]
        harmful = (w for w in self._weapons if w.damage_row or w.kind != WeaponKind.BEAM)
        return max(
            harmful,
            key=lambda w: (w.kind == battery.kind, not w.superscience, w.tl, w.range_row),
            default=None,
        )

    @cached_property
    def _weapons(self) -> list[WeaponType]:
        return [weapon for weapon in self.frame.catalog.weapon.values() if self.allows(weapon)]

    @cached_property
    def amenities(self) -> list[tuple[Room, int]]:
        """These are the extra rooms that suit a generated ship's role, each with its count.

        The counts follow from the number of berths asked for. A room is left out if it is larger
        than a habitat of this hull.
        """
        if not (self.doctrine or self.demands):
            return []
        found = []
        habitats = self._parts_with(lambda system: system.cabins)
        largest = max((habitat.room_space for habitat in habitats), default=0)
        for room_id, berths_each in self.doctrine.rooms.items() if self.doctrine else ():
            room = self.frame.catalog.room[room_id]
            count = (self.wanted.berths + berths_each // 2) // berths_each
            if count and room.cabins <= largest and self.allows(room):
                found.append((room, count))
        for room in self.frame.catalog.room.values() if self.demands else ():
            unmet = set(self.demands_unmet_by([each for each, _ in found])) & set(self.demands)
            if self.allows(room) and not unmet.issubset(self.demands_unmet_by([room])):
                found.append((room, 1))
        return found

    @property
    def amenity_space(self) -> Fraction | int:
        return sum(room.cabins * count for room, count in self.amenities)

    @property
    def amenity_berths(self) -> int:
        return sum(room.sleeps * count for room, count in self.amenities if not room.prison)

    @property
    def amenity_staff(self) -> int:
        """The extra rooms of a generated ship need this many crew, with a medic per sickbay bed."""
        return sum(
            (room.short_term_crew + bool(room.patients_per_medic)) * count
            for room, count in self.amenities
        )

    def allows(self, entry: Technology) -> bool:
        only = self.wanted.only(entry.catalog_group)
        is_asked = entry.id in only if only else entry.is_in(self.volumes)
        return is_asked and is_available(entry, self.frame, self.wanted)

    def places(self, system: System) -> frozenset[str]:
        """Return the sections in which a system may go, with "core" if it may take any core."""
        if system.id not in self._places:
            found: set[str] = {at for at in SECTIONS if not misplacement(system, Address(at, 1))}
            fits_cores = not any(misplacement(system, Address(at, CORE)) for at in SECTIONS)
            if fits_cores and len(found) == len(SECTIONS):
                found.add("core")
            self._places[system.id] = frozenset(found)
        return self._places[system.id]

    def part(self, slot: Slot) -> InstalledSystem:
        return InstalledSystem(self.frame, ANYWHERE, slot)

    def _batteries(self) -> list[InstalledSystem]:
        """Return the fully armed weapon batteries that are worth the optimizer's trying.

        Each is filled with a beam weapon or with one that needs no power.
        """
        is_asked = self.wanted.weapons and not (self.doctrine and self.doctrine.batteries)
        if not (is_asked or self.wanted.maximise == RequiredFigure.WEAPONS):
            return []
        weapons = sorted(self._weapons, key=lambda w: (w.superscience, w.kind != WeaponKind.BEAM))
        arms = [*weapons[:1], *[weapon for weapon in weapons if not weapon.high_energy][:1]]
        batteries = sorted((s for s in self.systems if s.mounts), key=lambda s: s.mounts)
        parts: dict[tuple[Fraction, Fraction], InstalledSystem] = {}
        for arm, system in product(arms, batteries):
            fitted = Weapon(type=arm.id, count=system.mounts, mount=self.usual_mount)
            part = self.part(Slot(system=system.id, weapons=(fitted,)))
            # At the same price and power, the fewest turrets need the fewest gunners.
            parts.setdefault((part.cost.value, part.power_needed), part)
        return list(parts.values())

    def _useful(self, part: InstalledSystem) -> bool:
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
        """These are the drives that the optimizer may try in this hull.

        There is one for each engine with each set of options that changes its thrust, and for each
        system that can double as an engine.
        """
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
        found = [drive for drive in found if self.allows(drive.engine)]
        if not self.wanted.drives:  # by pinning a drive, the GM allows it, whatever its volume
            offered = {drive.id for drive in found}
            for drive in self.stats.drives:
                is_barred = drive.engine.superscience and not self.wanted.superscience
                if drive.id not in offered and not is_barred:
                    pinned = drive.parts[0].slot
                    engine = Slot(system=pinned.system, options=pinned.options)
                    found += drives_of([self.part(engine)])
        return found


def is_available(entry: Technology, frame: HullContext, wanted: Requirements) -> bool:
    return (wanted.superscience or not entry.superscience) and not unavailable(entry, frame)


def _is_peculiar(system: System) -> bool:
    """Say whether a ship system is too special for the optimizer to choose.

    One is if it needs another system, its own operators or a particular place in the hull.
    """
    is_special = system.needs_one or system.operators or system.is_one_off or system.air_only
    return bool(
        is_special
        or (system.ddr and system.power_needed)
        or system.location in (Location.CORE, Location.CENTRAL)
    )


def is_usual_drive(system: Technology, wanted: Requirements) -> bool:
    """Say whether a generated ship may be given this drive without the GM asking for it by name."""
    is_sail = isinstance(system, System) and system.category == Category.SAIL
    original = system.copy_of or system.id
    is_unusual = wanted.tl >= UNUSUAL_FROM_TL.get(original, math.inf)
    is_shunned = wanted.doctrine and original in wanted.doctrine.shuns
    return not (is_sail or system.remark or is_unusual or is_shunned)


def _by_doctrine(systems: list[System], doctrine: Doctrine, wanted: Requirements) -> list[System]:
    """Return the ship systems that suit a generated ship's role, without odd or outdated ones."""

    def is_sound(system: System) -> bool:
        if system.catalog_group == CatalogGroup.ARMOR and not wanted.armor:
            return doctrine.any_armor or not (system.semi_ablative or system.burns_through)
        if system.catalog_group == CatalogGroup.DRIVES and not wanted.drives:
            return is_usual_drive(system, wanted)
        return not (system.catalog_group == CatalogGroup.POWER and system.remark)

    def is_dated(system: System) -> bool:
        """Return whether a ship system is too old-fashioned to go in a generated ship.

        It is if its tech level trails the newest allowed in its category by more than the ship's
        role permits. Only some categories go out of date, and armor or a drive that the GM named
        never does. A rocket is outdated only by one that can give the acceleration asked for.
        """
        is_named = system.id in (wanted.armor, *wanted.drives)
        if is_named or system.category not in DATED:
            return False
        rivals = [each for each in sound if each.category == system.category]
        tls_behind = doctrine.tls_behind
        if system.category == Category.REACTION_ENGINE:
            tls_behind = min(tls_behind, ROCKET_TLS_BEHIND)
            least_g = wanted.accel / FEW_ENGINES
            rivals = [each for each in rivals if at_tl(each.accel_g, wanted.tl) >= least_g]
        return 0 < system.tl < max((each.tl for each in rivals), default=0) - tls_behind

    sound = list(filter(is_sound, systems))
    return [system for system in sound if not is_dated(system)]


def crew_of(part: InstalledSystem) -> Fraction:
    """Return the crew that a system adds to a ship, with those of any craft stowed in it."""
    pilots = sum(craft.count * evaluate(craft.ship).roster.crew for craft in part.slot.craft)
    return part.technicians + part.stations + part.turrets + pilots


def delta_v_of(drive: Drive, tanks: Fraction) -> Fraction:
    """Return the delta-V in mps that a drive would have with this many fuel tanks."""
    multipliers = drive.parts[0].frame.catalog.tables.tank_multiplier
    return tanks * drive.mps_per_tank * multipliers.get(math.floor(tanks), Fraction(1))
