"""This module works out a design's statistics, each with the steps that lead to it."""

from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from shipyard.number_breakdowns import Figure, Term
from shipyard.ships.air_performance import (
    AirPerformance,
    air_drives,
    air_performance,
    rotor_speed,
    within_power,
)
from shipyard.ships.armor import armor_layers, section_ddr
from shipyard.ships.build_installed_systems import installed_parts, part_at
from shipyard.ships.catalog import Catalog
from shipyard.ships.crew import Roster, roster_of
from shipyard.ships.design import Damage, Design, Overridable
from shipyard.ships.engines_and_their_fuel import (
    Drive,
    drives_of,
    handling_modifier,
    piloting_skill,
    tanks_of,
)
from shipyard.ships.enums import FRONT, SECTIONS, EnergyPool, HullSection
from shipyard.ships.ground_performance import GroundPerformance, ground_performance
from shipyard.ships.handling_and_health import (
    hull_figure,
    hull_handling,
    hull_health,
    with_modifiers,
)
from shipyard.ships.installed_system import InstalledSystem, total
from shipyard.ships.occupancy import Occupancy, occupancy_of
from shipyard.ships.power_allocation import (
    needed_by,
    power_levels_by_priority,
    power_levels_unshared,
)
from shipyard.ships.pricing import feature_cost, ship_cost
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_context import HullContext
from shipyard.ships.weapons import Armament, armaments, technologies
from shipyard.units import ZERO, counted, number

NOTHING = Figure(ZERO, ())
DDR_KEYS: tuple[Overridable, ...] = ("ddr_front", "ddr_central", "ddr_rear")


class ShipCondition(NamedTuple):
    """This gives the damage, and the choice of systems switched on, for a ship's statistics."""

    damage: Damage | None = None
    profile: str = ""
    under_way: bool = False  # each leg of a voyage powers its own drive first


AS_BUILT = ShipCondition()


class Stats:
    """This holds the statistics, such as cost and speed, of a ship or one stage of a ship.

    Each is worked out when first asked for.
    """

    def __init__(self, whole: Design, catalog: Catalog, condition: ShipCondition, stage: int = 0):
        self.whole = whole  # the design with all its stages
        self.catalog = catalog
        self.condition = condition
        self.stage = stage
        self.design = whole.stages()[stage]
        self.frame = HullContext.of(self.design, catalog)
        self.installed = installed_parts(
            whole, self.frame, stage, condition.damage, condition.profile
        )
        self._on = [part for part in self.installed.values() if part.counts and part.on]
        if condition != AS_BUILT:
            for pool in EnergyPool:
                self.installed |= self._short_of(pool)
        self.parts = [part for part in self.installed.values() if part.counts]
        self.upper: Stats | None = None
        self.aboard: list[InstalledSystem] = list(self.parts)  # with those of the stages above
        if self.design.upper_stage:
            self.upper = Stats(whole, catalog, condition, stage + 1)
            self.aboard += self.upper.aboard
        self.running = [part for part in self.parts if part.running]

    def points(self, pool: EnergyPool) -> tuple[Fraction, Fraction]:
        """Return how many points of one energy (power, mana or psi) the ship makes, and needs."""
        if pool == EnergyPool.POWER:
            return self.power_made.value, self.power_needed.value
        if not self._has_other_pools:
            return ZERO, ZERO
        return sum((part.makes(pool) for part in self._on), ZERO), needed_by(self._on, pool)

    @cached_property
    def _has_other_pools(self) -> bool:
        return any(p.options or p.system.mana_points or p.system.psi_points for p in self._on)

    @property
    def lacks_power(self) -> bool:
        return any(made < needed for made, needed in map(self.points, EnergyPool))

    def _short_of(self, pool: EnergyPool) -> dict[Address, InstalledSystem]:
        """Find the systems that get less power than they need because the ship makes too little.

        Return a copy of each at its reduced power level, keyed by its hull slot.
        """
        made, needed = self.points(pool)
        if needed <= made:
            return {}
        profile = self.condition.profile
        if profile and not self.condition.under_way:
            levels = power_levels_by_priority(self._on, made, pool)
        else:
            levels = power_levels_unshared(self._on, made, pool)
        return {
            part.address: part_at(
                self.frame, part.address, part.slot, part.harm, profile, part.fit, level
            )
            for part, level in levels.items()
            if level < part.level
        }

    def stages(self) -> list["Stats"]:
        if self.upper is None:
            return [self]
        return [self, *self.upper.stages()]

    def _final(self, key: Overridable, figure: Figure) -> Figure:
        """Return a ship statistic, replaced by the value that the GM typed over it, if any.

        If damage or switching systems off changes the computed value, the GM's value changes in
        proportion, or by the same amount for Handling, Stability Rating and Health.
        """
        typed = self.design.overrides.get(key)
        if typed is None or self.condition == AS_BUILT:
            return figure.overridden(typed)
        as_built = Stats(self.whole, self.catalog, AS_BUILT, self.stage).figures.get(key)
        usual = as_built.computed if as_built else None
        if usual and key not in ("hnd", "sr", "ht"):
            return figure.overridden(typed * figure.value / usual)
        return figure.overridden(typed + figure.value - (usual or 0))

    def _if_any(self, key: Overridable, figure: Figure | None) -> Figure | None:
        if figure is None and key not in self.design.overrides:
            return None
        return self._final(key, figure or NOTHING)

    @cached_property
    def dst_hp(self) -> Figure:
        return self._final("dst_hp", hull_figure(self.frame, self.catalog.hull.dst_hp))

    @property
    def dhp_left(self) -> Fraction:
        if self.condition.damage and not self.stage:
            return self.dst_hp.value - self.condition.damage.dhp_lost
        return self.dst_hp.value

    @cached_property
    def lwt(self) -> Figure:
        return self._final("lwt", hull_figure(self.frame, self.catalog.hull.tons))

    @cached_property
    def drives(self) -> list[Drive]:
        drives = drives_of(self.parts)
        if drives and not drives[0].is_jet:
            first = drives[0]
            delta_v = first.delta_v_mps and self._final("delta_v_mps", first.delta_v_mps)
            accel = self._final("accel_g", first.accel_g)
            drives[0] = first._replace(accel_g=accel, delta_v_mps=delta_v)
        return drives

    @property
    def drive(self) -> Drive | None:
        """This is the ship's strongest space drive, which sets its acceleration, or None."""
        return next((drive for drive in self.drives if not drive.is_jet), None)

    @property
    def piloting(self) -> str:
        return piloting_skill(self.drive) if self.drive else ""

    @cached_property
    def tanks(self) -> list[tuple[InstalledSystem, str]]:
        return tanks_of(self.parts)

    @property
    def _bare_hnd(self) -> Figure:
        hnd = hull_handling(self.frame, self.parts, self.catalog.hull.hnd)
        hnd = with_modifiers(hnd, self.frame, self.running, lambda each: each.hnd_mod)
        if self.condition.damage is not None and self.dhp_left <= 0:
            return hnd.plus("No dHP left", -self.catalog.tables.crippled_hnd_penalty)
        return hnd

    @property
    def _bare_sr(self) -> Figure:
        return hull_handling(self.frame, self.parts, self.catalog.hull.sr)

    def handling_with(self, drive: Drive) -> Figure:
        accel = drive.accel_g.value
        label = f"Acceleration of {number(accel)}G"
        return self._bare_hnd.plus(label, handling_modifier(accel))

    @cached_property
    def hnd(self) -> Figure | None:
        return self._if_any("hnd", self.handling_with(self.drive) if self.drive else None)

    @cached_property
    def sr(self) -> Figure | None:
        return self._if_any("sr", self._bare_sr if self.drive else None)

    @cached_property
    def ht(self) -> Figure:
        ht = hull_health(self.frame, self.parts)
        ht = with_modifiers(ht, self.frame, self.running, lambda each: each.ht_mod)
        return self._final("ht", ht)

    @cached_property
    def ddr(self) -> tuple[Figure, ...]:
        figures = section_ddr(self.frame, [self.armor(section) for section in SECTIONS])
        if self.upper and self.wears_upper_stage:
            figures[0] = figures[0].plus("Upper stage's front", self.upper.ddr[0].value)
        return tuple(map(self._final, DDR_KEYS, figures))

    def armor(self, section: HullSection) -> list[InstalledSystem]:
        """Return the armor that protects a hull section, outermost layer first."""
        return armor_layers(self.frame, self.parts, section)

    @property
    def wears_upper_stage(self) -> bool:
        """This is true if a multistage ship's lower stage relies on the upper stage's front armor.

        That is so whenever it has an upper stage and no front armor of its own.
        """
        return self.upper is not None and not self.armor(FRONT)

    def indestructible(self, section: HullSection) -> bool:
        if self.upper and section == FRONT and self.wears_upper_stage:
            return self.upper.indestructible(section)
        return any(option.ddr_infinite for part in self.armor(section) for option in part.options)

    @cached_property
    def occupancy(self) -> Occupancy:
        computed = occupancy_of(self.aboard)
        return Occupancy(
            self._final("berths", computed.berths),
            self._final("occ_crew", computed.crew),
            self._final("occ_passengers", computed.passengers),
        )

    @cached_property
    def load(self) -> Figure:
        parts = (part for part in self.aboard if part.intact)
        load = total(parts, lambda part: part.payload_tons)
        people = self.occupancy.people
        return self._final("load", load.plus(f"{counted(people, 'occupant')} × 0.1", people / 10))

    @cached_property
    def cargo_tons(self) -> Fraction:
        return sum((part.cargo_tons for part in self.aboard if part.intact), ZERO)

    @cached_property
    def hangar_tons(self) -> Fraction:
        return sum((part.hangar_tons for part in self.parts if part.intact), ZERO)

    @cached_property
    def ftl(self) -> Figure | None:
        if not any(part.system.ftl for part in self.running):  # a hypersail alone cannot enter
            return self._if_any("ftl", None)
        return self._final("ftl", total(self.running, lambda part: part.ftl))

    @cached_property
    def power_made(self) -> Figure:
        return self._final("power_made", total(self._on, lambda part: part.power_made))

    @cached_property
    def power_needed(self) -> Figure:
        return self._final("power_needed", total(self._on, lambda part: part.power_needed))

    @cached_property
    def feature_costs(self) -> list[Term]:
        return [Term(f.name, feature_cost(f, self.frame, self.parts)) for f in self.frame.features]

    @cached_property
    def cost(self) -> Figure:
        cost = ship_cost(self.frame, self.parts, self.feature_costs, self.design.production)
        if self.upper:
            cost = cost.plus(f"Upper stage: {self.upper.design.name}", self.upper.cost.value)
        return self._final("cost", cost)

    @property
    def winged(self) -> bool:
        return any(feature.wings for feature in self.frame.features)

    @property
    def cancels_g(self) -> Fraction:
        return sum((p.system.cancels_g * p.share for p in self.running if p.system.cancels_g), ZERO)

    @cached_property
    def air(self) -> AirPerformance | None:
        """This is how the ship performs in air, whether or not it can leave the ground at 1G."""
        drives = air_drives(self.drives, self.design.air_drives)
        if self.condition != AS_BUILT and self.power_needed.value > self.power_made.value:
            drives = within_power(drives, self.power_made.value)
        if not drives and not rotor_speed(self.frame, self.parts):
            return None
        hnd = self.hnd or self._bare_hnd
        sr = self.sr or self._bare_sr
        air = air_performance(self.frame, self.parts, drives, hnd, sr)
        return air._replace(mph=self._final("air_mph", air.mph))

    @property
    def lift_g(self) -> Fraction:
        thrusts = [drive.accel_g.value for drive in self.drives]
        if self.air:
            thrusts.append(self.air.accel_g)
        return max([ZERO, *thrusts])

    @property
    def armor_lift_g(self) -> Fraction:
        lifting = (part for part in self.running if part.system.systems_per_g_of_lift)
        return sum((part.share / part.system.systems_per_g_of_lift for part in lifting), ZERO)

    @property
    def gas_lift_tons(self) -> Fraction:
        return sum((part.lift_tons for part in self.running if part.system.lift_tons), ZERO)

    @property
    def floats(self) -> bool:
        """This is true if gas or lifting armor keeps the ship aloft in 1G with no thrust."""
        return self.armor_lift_g >= 1 or self.gas_lift_tons > self.lwt.value

    @property
    def flight(self) -> AirPerformance | None:
        """This is how the ship performs in air, or None if it cannot fly at 1G."""
        is_typed = "air_mph" in self.design.overrides
        flies = self.winged or self.cancels_g or self.lift_g > 1 or is_typed or self.floats
        if flies or rotor_speed(self.frame, self.parts):
            return self.air
        return None

    @cached_property
    def ground(self) -> GroundPerformance | None:
        return ground_performance(self.frame, self.parts)

    @cached_property
    def weapons(self) -> list[Armament]:
        return [armament for part in self.parts for armament in armaments(part)]

    @property
    def stowed_tons(self) -> Fraction:
        return sum((count * craft.lwt.value for count, craft in self.small_craft), ZERO)

    @cached_property
    def small_craft(self) -> list[tuple[int, "Stats"]]:
        hangars = (part for part in self.parts if part.hangar_tons and part.intact)
        stowed = (craft for part in hangars for craft in part.slot.craft)
        return [(craft.count, evaluate(craft.ship)) for craft in stowed]

    @cached_property
    def roster(self) -> Roster:
        hangars = (part for part in self.aboard if part.hangar_tons)
        crewed = (craft for part in hangars for craft in part.slot.craft if craft.crewed)
        crews = sum(craft.count * evaluate(craft.ship).roster.crew for craft in crewed)
        return roster_of(self.design, self.aboard, crews, self.piloting)

    @cached_property
    def superscience(self) -> bool:
        fitted = (entry for part in self.parts for entry in technologies(part))
        return (
            any(entry.superscience for entry in (*fitted, *self.frame.features))
            or any(part.superscience for part in self.parts)
            or bool(self.upper and self.upper.superscience)
        )

    @cached_property
    def figures(self) -> dict[Overridable, Figure | None]:
        """These are the ship's statistics that the GM can override, by name."""
        return {
            "dst_hp": self.dst_hp,
            "hnd": self.hnd,
            "sr": self.sr,
            "ht": self.ht,
            "accel_g": self.drive and self.drive.accel_g,
            "delta_v_mps": self.drive and self.drive.delta_v_mps,
            "lwt": self.lwt,
            "load": self.load,
            "berths": self.occupancy.berths,
            "occ_crew": self.occupancy.crew,
            "occ_passengers": self.occupancy.passengers,
            **dict(zip(DDR_KEYS, self.ddr, strict=True)),
            "ftl": self.ftl,
            "cost": self.cost,
            "air_mph": self.flight and self.flight.mph,
            "power_made": self.power_made,
            "power_needed": self.power_needed,
        }


def evaluate(
    design: Design, catalog: Catalog | None = None, condition: ShipCondition = AS_BUILT
) -> Stats:
    """Return a design's statistics, as it was built unless a condition is given."""
    return Stats(design, catalog or design.catalog, condition)


@lru_cache(maxsize=4)  # several views ask, on every edit
def as_it_stands(design: Design, profile: str = "", under_way: bool = False) -> Stats:
    """Return a ship's statistics with the damage that it has taken in play."""
    if under_way:
        shown = as_it_stands(design, profile)
        if not any(each.lacks_power for each in shown.stages()):
            return shown  # power decides nothing, so the voyage shares the hull's figures
    damage = design.damage if design.damage.is_any else None
    return evaluate(
        design, condition=ShipCondition(damage, design.profile_called(profile), under_way)
    )


def force_screen(stats: Stats) -> Figure:
    """Return the total dDR of the force screens that the ship has the power to run."""
    if stats.condition == AS_BUILT:
        stats = Stats(stats.whole, stats.catalog, ShipCondition(under_way=True), stats.stage)
    return total(stats.running, lambda part: part.screen_ddr)


def stack_delta_v(stats: Stats) -> Figure | None:
    """Return the total delta-V of a ship's stage and the stages above it, fired in turn.

    Return None if no stage's drive burns fuel.
    """
    steps = [
        Term(stage.design.name, stage.drive.delta_v_mps.value, f"Stage {stage.stage + 1}")
        for stage in stats.stages()
        if stage.drive and stage.drive.delta_v_mps
    ]
    return Figure.of(steps) if steps else None
