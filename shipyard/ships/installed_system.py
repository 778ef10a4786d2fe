"""This module works out the cost and effects of one system installed in a ship."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property

from shipyard.number_breakdowns import Figure, Term
from shipyard.ships.catalog_items import CABIN, Option, Room, System, at_tl
from shipyard.ships.catalog_lookup_tables import FIRST_LISTED_TL, ByTL, CatalogRow
from shipyard.ships.design import Slot, Weapon
from shipyard.ships.enums import (
    FRONT,
    Category,
    EnergyPool,
    Harm,
    Location,
    Mount,
    SystemSize,
    WeaponKind,
)
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_context import HullContext, SlotContext
from shipyard.units import ONE, ZERO, counted, number

THIRD = Fraction(1, 3)
SHARES = {
    SystemSize.WHOLE: ONE,
    SystemSize.SMALLER: THIRD,
    SystemSize.HALF: Fraction(1, 2),
    SystemSize.LARGER: Fraction(3),
}
SIZES_UP = {SystemSize.SMALLER: -1, SystemSize.LARGER: 1}
SIZE_WORDS = {SystemSize.HALF: "Half-size ", SystemSize.LARGER: "Larger "}
SM4_STATION = 5  # at SM+4, leaving out a control station saves a fifth as much
LARGER_DDR = Fraction(2)  # times that of the hull's own size
HOURS_A_YEAR = 8766


def _usual_size(address: Address, slot: Slot) -> SystemSize:
    if address.part is not None:
        return SystemSize.SMALLER
    return SystemSize.LARGER if slot.larger else SystemSize.WHOLE


class InstalledSystem:
    """This is one system installed in one slot of a ship, with its cost and statistics.

    Each is worked out when first asked for.
    """

    def __init__(
        self,
        frame: HullContext,
        address: Address,
        slot: Slot,
        harm: Harm | None = None,
        profile: str = "",
        powered_level: int = 2,
        fit: SlotContext | None = None,
        listed: System | None = None,
    ) -> None:
        """Install a slot's system. `listed` stands in for its entry in the catalog."""
        self.frame = frame
        self.address = address
        self.slot = slot
        self.harm = harm
        self._profile = profile
        listed = listed or frame.catalog.system[slot.system]
        self.system = listed
        if slot.one_off and listed.is_one_off:
            self.system = slot.one_off.as_system(listed)

        self.fit = fit or SlotContext(_usual_size(address, slot))
        self.size = self.fit.size
        self.smaller = self.size == SystemSize.SMALLER
        self.share = ONE if listed.is_one_off else SHARES[self.size]  # of an ordinary system
        self.sm = frame.sm + SIZES_UP.get(self.size, 0)
        self.exists = self.sm in self.system.cost
        # A spinal battery fills three slots, and the front one stands for them all.
        is_tail = self.system.location == Location.SPINAL and address.section != FRONT
        self.counts = self.exists and not is_tail and not self.fit.continues

        named = (frame.catalog.option.get(option) for option in slot.options)
        self.options: tuple[Option, ...] = tuple(o for o in named if o and o.suits(self.system))
        self.switches = tuple(feature for feature in frame.features if feature.suits(self.system))

        # Levels are 0 for off, 1 for on and 2 for double power.
        usual_level = self.top_level if self.system.ftl else 1
        self.level = min(slot.power.get(profile, usual_level), self.top_level)
        self.intact = harm != Harm.DESTROYED
        self.on = self.level > 0 and not harm
        self.working_level = min(self.level, powered_level)
        self.running = self.on and self.working_level > 0
        self.unpowered = self.on and not self.running

    @property
    def name(self) -> str:
        return SIZE_WORDS.get(self.size, "") + self.system.name

    @property
    def full_name(self) -> str:
        """This is the system's name, and then any that the GM has given to its slot."""
        own_name = " ".join(self.slot.name.split())
        return f"{self.name} “{own_name}”" if own_name else self.name

    def capacity(self, row: CatalogRow) -> Fraction:
        """Return how much a ship system provides, such as cargo tons, at its installed size.

        `row` gives the amount for each Size Modifier. A smaller or larger system uses its own Size
        Modifier, and a half-size one gets half.
        """
        if self.size == SystemSize.HALF:
            return row.at(self.sm) * self.share
        return row.at(self.sm)

    def _whole_capacity(self, row: CatalogRow) -> Fraction:
        amount = self.capacity(row)
        return Fraction(math.floor(amount)) if self.size == SystemSize.HALF else amount

    @property
    def superscience(self) -> bool:
        return self.system.superscience or 0 < self.system.superscience_from_sm <= self.sm

    @cached_property
    def top_level(self) -> int:
        return 2 if self.system.power_max > self.system.power_needed > 0 else 1

    @cached_property
    def boost(self) -> Fraction:
        """Extra power multiplies the ship system's effect by this, which is 1 at normal power."""
        if self.working_level > 1:
            return Fraction(self.system.power_max, self.system.power_needed)
        return ONE

    def factor(self, effect: Callable[[Option], Fraction]) -> Fraction:
        """Return the combined multiplier that a ship system's options apply to one statistic.

        `effect` picks the multiplier from each option, and these are multiplied together.
        """
        return math.prod(map(effect, self.options), start=ONE)

    def step(self, amount: Fraction | int, label: str = "") -> Term:
        """Return an amount labelled with this ship system and its slot, for a total's breakdown."""
        return Term(label or self.name, amount, str(self.address))

    @cached_property
    def _history(self) -> list[tuple[str, "InstalledSystem"]]:
        """This is the part before any house rule about its group, and then after each.

        It is empty if no such rule reaches the part.
        """
        history = self.frame.catalog.history(self.system)
        if len(history) == 1:
            return []
        place = (self.frame, self.address, self.slot, self.harm, self._profile)
        return [
            (rule, InstalledSystem(*place, self.working_level, self.fit, listed))
            for rule, listed in history
        ]

    @property
    def as_listed(self) -> "InstalledSystem":
        """This is the part as it would be without the house rules about its group."""
        if not self._history:
            return self
        _, part = self._history[0]
        return part

    def steps(self, amount: Callable[["InstalledSystem"], Fraction | int]) -> list[Term]:
        """Return one of the part's figures as its listed amount, and what each house rule adds."""
        if not (self.frame.catalog.rules and self._history):
            value = amount(self)
            return [self.step(value)] if value else []
        steps = []
        so_far: Fraction | int = 0
        for rule, part in self._history:
            value = amount(part)
            steps.append(self.step(value - so_far, rule))
            so_far = value
        return steps

    def _with_weapon_prices(self, cost: Figure) -> Figure:
        """Return the cost of a battery, changed for any weapons that a setting has repriced."""
        usual = cost.value
        for weapon in self.slot.weapons:
            kind = self.frame.catalog.weapon.get(weapon.type)
            if kind and kind.cost_mult != 1:
                share = Fraction(weapon.count, self.battery_of(weapon).mounts) / self.filled
                label = f"{kind.name}, ×{number(kind.cost_mult)}"
                cost = cost.plus(label, usual * share * (kind.cost_mult - 1))
        return cost

    @cached_property
    def cost(self) -> Figure:
        system = self.system
        if self.slot.price is not None:
            cost = Figure.given(self.name, self.slot.price)
        else:
            cost = Figure.of(self.steps(lambda part: part.capacity(part.system.cost)))
        if system.mounts:
            filled = min(ONE, self.filled)
            label = f"{number(filled * system.mounts, 2)} of {system.mounts} mounts fitted"
            cost = self._with_weapon_prices(cost.becomes(label, cost.value * filled))
        if self.derated_to:
            cost = cost.becomes("De-rated", cost.value * system.derated_cost.at(self.derated_to))
        if removed := system.control_stations.at(self.sm) - self.stations:
            saving_each = system.station_saving
            if self.sm < 5:
                saving_each /= SM4_STATION
            saving = min(cost.value, removed * saving_each)
            cost = cost.plus(f"{counted(removed, 'station')} fewer", -saving)
        for modifier in (*self.options, *self.switches):
            label = f"{modifier.name}, ×{number(modifier.cost_mult)}"
            cost = cost.becomes(label, cost.value * modifier.cost_mult)
        for option in self.options:
            cost = cost.plus(option.name, option.cost_per_ton * self.hold_tons)
        for room, count in self.rooms:
            cost = cost.plus(f"{room.name} ×{count}", room.cost * count)
        cost = cost.becomes("Rounded to a dollar", math.floor(cost.value + Fraction(1, 2)))
        return Figure.of(self.step(step.amount, step.label) for step in cost.steps)

    @cached_property
    def workspaces(self) -> Fraction:
        return self.system.workspaces.at(self.sm)

    @cached_property
    def technicians(self) -> Fraction:
        if not self.workspaces:
            return ZERO
        return self.workspaces * self.frame.factor(lambda feature: feature.workspace_mult)

    @cached_property
    def high_energy(self) -> bool:
        """This is true if the system draws Power Points, or mana or psi, when it is on."""
        system = self.system
        is_fed = self.fit.is_fed or any(switch.self_powered for switch in self.switches)
        if is_fed or not system.power_needed:
            return False
        if system.mounts:
            types = (self.frame.catalog.weapon.get(weapon.type) for weapon in self.slot.weapons)
            powered = [kind for kind in types if kind and kind.high_energy]
            return any(kind.kind != WeaponKind.LAUNCHER or not self.frame.magic for kind in powered)
        magical = bool(system.screen_ddr) or any(option.magic for option in self.options)
        return magical or self.pool != EnergyPool.POWER or not self.frame.magic

    @cached_property
    def pool(self) -> EnergyPool:
        """The ship system draws this kind of energy: power, mana or psi."""
        for option in self.options:
            if option.draws != EnergyPool.POWER:
                return option.draws
        return EnergyPool.POWER

    def draw_at(self, level: int) -> Fraction:
        """Return the points of power, mana or psi that the ship system draws at a power level.

        Level 0 is off, 1 is normal and 2 is extra power.
        """
        if not (level and self.high_energy):
            return ZERO
        points = self.system.power_max if level > 1 else self.system.power_needed
        if self.size == SystemSize.HALF:
            return Fraction(points)  # as much as a whole one
        return points * self.share

    def needs(self, pool: EnergyPool) -> Fraction:
        """Return the points of `pool` (power, mana or psi) that the ship system needs when on.

        It makes no difference whether the ship can supply them.
        """
        if pool != self.pool:
            return ZERO
        return self.draw_at(max(1, self.level))

    def makes(self, pool: EnergyPool) -> Fraction:
        if pool == EnergyPool.POWER:
            return self.power_made
        if pool == EnergyPool.MANA:
            return self.system.mana_points * self.share
        from_options = sum(option.psi_points for option in self.options)
        return (self.system.psi_points.at(self.frame.sm) + from_options) * self.share

    @cached_property
    def power_needed(self) -> Fraction:
        return self.needs(EnergyPool.POWER)

    @cached_property
    def derated_to(self) -> int:
        """This is the Power Points of a power plant built below full output, or 0 for any other."""
        points = self.slot.power_points
        if points is not None and points in self.system.derated_cost:
            return points
        return 0

    @cached_property
    def power_made(self) -> Fraction:
        points: Fraction | int = self.system.power_points
        if self.derated_to:
            points = self.system.derated_power.get(self.derated_to, self.derated_to)
        return points * self.share if points else ZERO

    @cached_property
    def endurance_hours(self) -> Fraction | None:
        """A power plant runs for this many hours on its own fuel, or None if it never runs out."""
        years = at_tl(self.system.endurance_years, self.frame.tl)
        hours = at_tl(self.system.endurance_hours, self.frame.tl) + years * HOURS_A_YEAR
        if not hours:
            return None
        return hours * (self.system.derated_endurance.at(self.derated_to) or 1)

    @cached_property
    def ddr(self) -> Fraction:
        row = self.system.ddr_streamlined if self.frame.streamlined else self.system.ddr
        ddr = row.at(self.frame.sm)
        if not ddr:
            return ZERO
        ddr *= min(self.share, LARGER_DDR)
        ddr *= self.frame.factor(lambda feature: feature.armor_ddr_mult)
        if self.fit.worn:
            return max(ZERO, ddr - self.fit.worn)
        return ddr

    @property
    def hardening(self) -> int:
        """The armor or screen lessens an attack's armor divisor by this many steps."""
        tl = self.system.tl if self.system.ddr else 0
        free = any(0 < feature.hardens_from_tl <= tl for feature in self.frame.features)
        return free + any(option.hardens for option in self.options)

    @cached_property
    def screen_ddr(self) -> Fraction:
        screen = self.system
        boost = self.boost
        for switch in self.switches:
            if switch.acts_as_screen:
                screen = self.frame.catalog.system[switch.acts_as_screen]
                boost = ONE
                break
        row = screen.screen_ddr_tl12 if self.frame.tl >= 12 else screen.screen_ddr
        if self.size == SystemSize.LARGER and not screen.is_one_off:
            ddr = row.at(self.frame.sm) * LARGER_DDR
        else:
            ddr = row.at(self.sm)
        if not ddr:
            return ZERO
        ddr *= boost * self.factor(lambda option: option.screen_mult)
        return ddr * self.frame.factor(lambda feature: feature.screen_ddr_mult)

    @cached_property
    def hold_tons(self) -> Fraction:
        tons = self.capacity(self.system.cargo_tons)
        if not tons:
            return ZERO
        return tons / self.factor(lambda option: option.hold_tons_per_ton)

    @cached_property
    def hangar_tons(self) -> Fraction:
        return self.system.hangar_tons.at(self.sm)

    @cached_property
    def cargo_tons(self) -> Fraction:
        return self.hold_tons + self.in_rooms(lambda room: room.cargo_tons)

    @cached_property
    def payload_tons(self) -> Fraction:
        return self.cargo_tons + self.hangar_tons

    @cached_property
    def crew_places(self) -> Fraction:
        return (
            self.technicians
            + self.stations
            + self.turrets
            + self.in_rooms(lambda room: room.short_term_crew)
        )

    @cached_property
    def room_space(self) -> Fraction:
        return self._whole_capacity(self.system.cabins)

    def space_of(self, room: Room) -> Fraction:
        if not room.sleeps:
            return room.cabins
        return room.cabins * self.factor(lambda option: option.cabin_space_mult)

    @cached_property
    def rooms(self) -> tuple[tuple[Room, int], ...]:
        """These are the kinds of room in a ship's habitat, each with how many there are.

        Unless the GM set the number of cabins, all the space that is left becomes cabins.
        """
        if not self.room_space:
            return ()
        known = self.frame.catalog.room
        rooms = [(known[room], count) for room, count in self.slot.rooms.items() if room in known]
        if CABIN not in self.slot.rooms:
            left = self.room_space - sum(self.space_of(room) * count for room, count in rooms)
            rooms.insert(0, (known[CABIN], max(0, left // self.space_of(known[CABIN]))))
        return tuple((room, count) for room, count in rooms if count)

    @cached_property
    def space_used(self) -> Fraction:
        return sum((self.space_of(room) * count for room, count in self.rooms), ZERO)

    def in_rooms(self, figure: Callable[[Room], Fraction | int]) -> Fraction | int:
        """Add up one value, such as the people that a room sleeps, over a ship habitat's rooms."""
        return sum(figure(room) * count for room, count in self.rooms)

    @cached_property
    def stretchers(self) -> int:
        seats_each = self.system.seats_per_stretcher
        if not seats_each:
            return 0
        return min(self.slot.stretchers, self.capacity(self.system.seats) // seats_each)

    @cached_property
    def seats(self) -> Fraction:
        whole = math.floor(self.capacity(self.system.seats))
        return Fraction(whole - self.stretchers * self.system.seats_per_stretcher)

    @property
    def areas(self) -> Fraction:
        return self._whole_capacity(self.system.areas)

    @cached_property
    def passengers(self) -> Fraction:
        in_the_open = self.areas * self.system.people_per_area
        return (
            self.seats
            + self.stretchers
            + in_the_open
            + self.in_rooms(lambda room: room.short_term_passengers)
        )

    @cached_property
    def is_control_room(self) -> bool:
        return bool(self.system.control_stations)

    @cached_property
    def stations(self) -> int:
        most = int(self.system.control_stations.at(self.sm))
        if self.slot.stations is None:
            return most
        return min(most, self.slot.stations)

    @cached_property
    def mounts_fitted(self) -> int:
        if not self.system.mounts:
            return 0
        return sum(weapon.count for weapon in self.slot.weapons)

    def battery_of(self, weapon: Weapon) -> System:
        """Return the type of battery, such as medium or tertiary, that sets a ship weapon's size.

        Usually that is the battery in which the weapon is installed. In a battery of mixed sizes,
        each weapon names the type whose size it has.
        """
        other = self.frame.catalog.system.get(weapon.battery)
        if other and other.mounts > 1:
            return other
        return self.system

    @cached_property
    def filled(self) -> Fraction:
        """This is the share of a weapon battery's mounts that are in use, where 1 is full."""
        if not self.system.mounts:
            return ZERO
        shares = (Fraction(each.count, self.battery_of(each).mounts) for each in self.slot.weapons)
        return sum(shares, ZERO)

    @cached_property
    def turrets(self) -> int:
        if not self.system.mounts or self.system.location == Location.SPINAL:
            return 0
        return sum(weapon.count for weapon in self.slot.weapons if weapon.mount == Mount.TURRET)

    @cached_property
    def ftl(self) -> Fraction:
        rating = self.system.ftl + sum(option.ftl for option in self.options)
        if not rating:
            return ZERO
        return rating * self.boost * self.share

    @cached_property
    def engine(self) -> System | None:
        """This is the catalog engine that the ship system is or acts as, or None if neither."""
        if self.system.accel_g:
            return self.system
        systems = self.frame.catalog.system
        for modifier in (*self.options, *self.switches):
            if modifier.acts_as_engine:
                chosen = systems.get(self.slot.engine)
                if chosen and chosen.category == Category.REACTIONLESS_ENGINE:
                    return chosen
                return systems[modifier.acts_as_engine]
        return None

    @cached_property
    def accel_g(self) -> Fraction:
        if not self.engine:
            return ZERO
        return (
            at_tl(self.engine.accel_g, self.frame.tl)
            * self.factor(lambda option: option.accel_mult)
            * self.share
        )

    @cached_property
    def burns(self) -> str:
        """The system burns the fuel with this id, which is empty if it burns none."""
        for option in self.options:
            if option.fuel:
                return option.fuel
        return self.system.fuel

    @cached_property
    def fuel_tons(self) -> Fraction:
        return self.capacity(self.system.fuel_tons)

    @property
    def lift_tons(self) -> Fraction:
        return self.system.lift_tons.at(self.sm) * self.factor(lambda option: option.lift_mult)

    @cached_property
    def complexity(self) -> Fraction | None:
        if not self.system.complexity or self.frame.tl < FIRST_LISTED_TL:
            return None
        rows = (self.system.complexity_mod, *(f.complexity_mod for f in self.frame.features))
        tl = self.frame.tl + sum(feature.complexity_tl_mod for feature in self.frame.features)
        listed = min(tl, ByTL.KEYS[-1])  # past the table's end, each TL adds 1 as the last ones do
        return (
            self.system.complexity.at(self.sm) + sum(row.at(listed) for row in rows) + tl - listed
        )

    @cached_property
    def sensor_level(self) -> Fraction | None:
        if self.system.comm_sensor_offset and self.frame.tl >= FIRST_LISTED_TL:
            return self.frame.tl + self.system.comm_sensor_offset.at(self.sm)
        return self.system.sensor_level.get(self.sm)


def total(
    parts: Iterable[InstalledSystem], amount: Callable[[InstalledSystem], Fraction | int]
) -> Figure:
    """Add up one amount over a ship's installed systems, with a breakdown by system."""
    steps: list[Term] = []
    for part in parts:
        if part.frame.catalog.rules or amount(part):  # most parts add nothing to most totals
            steps += part.steps(amount)
    return Figure.of(steps)
