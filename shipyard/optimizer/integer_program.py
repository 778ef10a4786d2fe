"""This module states one hull with one drive as an integer program, and solves it with HiGHS."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import highspy
import numpy as np

from shipyard.optimizer.candidate_systems import HullChoices, crew_of, delta_v_of
from shipyard.optimizer.requirements import RequiredFigure, Requirements, figure_of
from shipyard.ships.catalog_items import CABIN
from shipyard.ships.engines_and_their_fuel import Drive
from shipyard.ships.enums import CENTRAL, FRONT, REAR, SECTIONS, SettingLimit
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.slot_address import addresses
from shipyard.units import ZERO

Terms = Mapping[int, Fraction | float]
# Of two ships that cost the same, the one with more cargo wins. Costs are counted per ton of hull.
NOT_CARGO = 1e-4
UNPOWERED = 1e-5  # and where there is power to spare, the one with beams
UNREACHABLE = 1e15
SECONDS_A_PROGRAM = 5.0
OPTIONS = {
    "time_limit": SECONDS_A_PROGRAM,
    "output_flag": False,
    "mip_rel_gap": 0.0,
    # One hold of the largest hull takes 150,000 tons, so the default would forgive a tenth of one.
    "mip_feasibility_tolerance": 1e-9,
    "mip_heuristic_run_feasibility_jump": False,
    "threads": 1,
}


class OutOfTimeError(Exception):
    """The solver reached its time limit, which says nothing of whether there is a solution."""


class Solution(NamedTuple):
    """A solution lists the systems that the solver chose for a hull, and what the ship costs."""

    parts: list[tuple[InstalledSystem, str]]  # each with its section, if it is armor
    steerage: int
    cost: float  # with a fill of fuel, if that counts
    figure: float = 0  # of what was maximised


class _Sum(NamedTuple):
    """This gives a ship statistic as a weighted sum of the solver's variables, plus a fixed part.

    The fixed part comes from the systems that the GM has pinned.
    """

    terms: Terms
    pinned: float


class _Load(NamedTuple):
    """This is a ship's demand for Power Points, in the form that the solver needs.

    It has an amount for each system that the solver may add, and a fixed amount for those that the
    GM has pinned.
    """

    terms: Terms
    pinned: Fraction


class IntegerProgram:
    """This integer program chooses how many of each system go in one hull with one drive."""

    def __init__(
        self,
        hull: HullChoices,
        drive: Drive | None,
        wanted: Requirements,
        least_tanks: int = 0,
        kept_free: int | None = None,
    ) -> None:
        """Build the integer program that picks a ship's systems, for one hull and one drive.

        If `kept_free` slots are set aside in place of a drive, its answer is a bound that no ship
        on this hull can beat.
        """
        self.hull = hull
        self.drive = drive
        self.wanted = wanted
        self.kept_free = kept_free
        self.costs: list[float] = []  # of one of each column
        self.tops: list[float] = []  # the most of each column
        self.rows: list[tuple[Terms, float, float]] = []  # each sum with its least and its most
        self.slots: dict[int, tuple[InstalledSystem, str]] = {}
        self.figures: dict[RequiredFigure, _Sum] = {}
        for part in filter(self._wanted, hull.others):
            if part.system.ddr:
                for section in SECTIONS:
                    self._slot(part, section)
            else:
                self._slot(part)
        for part in hull.fixtures:
            self.rows.append(({self._slot(part): 1}, 1, 1))
        self._drive(least_tanks)
        self._demands()
        self._quarters()
        self._armor()
        self._power()
        self._space()
        self._figure(RequiredFigure.HANGAR, self._sum(lambda part: part.hangar_tons))
        self._figure(RequiredFigure.SEATS, self._sum(lambda part: part.seats))
        self._figure(RequiredFigure.FTL, self._sum(lambda part: part.ftl))
        self._figure(RequiredFigure.WEAPONS, self._sum(lambda part: bool(part.mounts_fitted)))
        self._at_least(
            self._sum(lambda p: p.is_control_room),
            1 - sum(p.is_control_room for p in hull.stats.aboard),
        )
        for key, (terms, pinned) in self.figures.items():
            self._at_least(terms, float(wanted.least(key)) - pinned)
        for limit, need in (
            (SettingLimit.FTL, RequiredFigure.FTL),
            (SettingLimit.ACCEL, RequiredFigure.ACCEL),
        ):
            most = hull.frame.catalog.limits.get(limit)
            if need in self.figures and most is not None:
                self._at_most(self.figures[need].terms, float(most) - self.figures[need].pinned)

    def _wanted(self, part: InstalledSystem) -> bool:
        wanted = self.wanted
        if part.power_made:
            return self._lasts_the_trip(part)
        uses = {
            RequiredFigure.HANGAR: part.hangar_tons,
            RequiredFigure.SEATS: part.seats,
            RequiredFigure.FTL: part.ftl,
            RequiredFigure.WEAPONS: part.mounts_fitted,
        }
        return all(wanted.least(key) or wanted.maximise == key for key, has in uses.items() if has)

    def _column(self, cost: Fraction | float, top: float) -> int:
        self.costs.append(float(cost * self.hull.price_factor))
        self.tops.append(top)
        return len(self.costs) - 1

    def _slot(self, part: InstalledSystem, section: str = "") -> int:
        automation = (
            sum(feature.cost_per_workspace for feature in part.frame.features) * part.workspaces
        )
        column = self._column(part.cost.value + automation, 20)
        self.slots[column] = part, section
        return column

    def _sum(
        self, amount: Callable[[InstalledSystem], Fraction | float], section: str | None = None
    ) -> dict[int, Fraction | float]:
        here = (
            (column, part) for column, (part, at) in self.slots.items() if section in (None, at)
        )
        return {column: value for column, part in here if (value := amount(part))}

    def _at_least(self, terms: Terms, least: Fraction | float) -> None:
        self.rows.append((terms, float(least), math.inf))

    def _at_most(self, terms: Terms, most: Fraction | float) -> None:
        self.rows.append((terms, -math.inf, float(most)))

    def _figure(self, key: RequiredFigure, terms: Terms) -> None:
        self.figures[key] = _Sum(terms, float(figure_of(self.hull.stats, key)))

    def _fill_cost(self, tank: InstalledSystem) -> float:
        if self.kept_free is not None:  # a bound holds for any drive, and so for any fuel
            return 0
        return float(self.hull.fill_cost(tank, self.drive))

    def _drive(self, least_tanks: int) -> None:
        hull, drive = self.hull, self.drive
        self.drive_draw = _Load({}, ZERO)
        tanks = None
        tank_terms = {}
        if hull.tank:
            tanks = self._slot(hull.tank)
            tank_terms[tanks] = 1
            self.costs[tanks] += self._fill_cost(hull.tank)
        unfuelled = any(each.burns and not each.tanks for each in hull.stats.drives)
        if hull.doctrine and hull.tank and self.kept_free is None:
            least_tanks = max(least_tanks, hull.doctrine.least_tanks)
        self._at_least(tank_terms, max(least_tanks, unfuelled))
        if drive is None:
            return
        engine = drive.parts[0]
        engines = self._slot(engine)
        pinned = next((each for each in hull.stats.drives if each.id == drive.id), None)
        thrust = pinned.accel_g.value if pinned else ZERO
        self.figures[RequiredFigure.ACCEL] = _Sum({engines: engine.accel_g}, float(thrust))
        self.drive_draw = _Load(
            {engines: engine.power_needed}, pinned.power_needed if pinned else ZERO
        )
        # Counted in whole engines, since 0.0001G is within the solver's tolerance of nothing.
        fewest = max(int(pinned is None), math.ceil((self.wanted.accel - thrust) / engine.accel_g))
        if hull.lift == "thrust":
            fewest = max(fewest, (1 - thrust) // engine.accel_g + 1)
        self._at_least({engines: 1}, fewest)
        if drive.burns:
            self._delta_v(drive, tanks)

    def _delta_v(self, drive: Drive, tanks: int | None) -> None:
        """Constrain the solver to pick one number of fuel tanks that gives the required delta-V.

        Each number gets a yes-or-no variable, since delta-V is not linear in tanks.
        """
        if tanks is None:
            self._at_least({}, 1)  # which nothing can meet
            return
        usable = (tank for tank, _ in self.hull.stats.tanks if tank.slot.fuel in ("", drive.burns))
        held = sum((tank.share for tank in usable), ZERO)
        counts: dict[int, int] = {}
        delta_vs: dict[int, Fraction] = {}
        for count in range(20):
            mps = delta_v_of(drive, held + count)
            if held + count and mps >= self.wanted.delta_v:
                switch = self._column(0, 1)
                counts[switch] = count
                delta_vs[switch] = mps
        self.rows.append((dict.fromkeys(counts, 1), 1, 1))
        self.rows.append(({**counts, tanks: -1}, 0, 0))
        self.figures[RequiredFigure.DELTA_V] = _Sum(delta_vs, 0)

    def _demands(self) -> None:
        """Constrain the solver to fit a system of each kind that every ship must have."""
        if self.kept_free is not None:  # the drive, which a bound leaves out, may be one
            return
        for demand in self.hull.demands:
            columns = self._sum(partial(self.hull.meets, demand))
            if not columns and (cheapest := self.hull.cheapest_meeting(demand)):
                columns = {self._slot(cheapest): 1}
            if columns:
                self._at_least(columns, 1)

    def _quarters(self) -> None:
        hull, stats = self.hull, self.hull.stats
        space = self._sum(lambda part: -part.room_space)
        holds = self._sum(lambda part: part.hold_tons)
        beds = {}
        self.steerage = None
        if hull.bunk:
            bunks = self._column(hull.bunk.cost, math.inf)
            space[bunks] = hull.bunk.cabins
            beds[bunks] = hull.bunk.sleeps
        if hull.steerage:
            self.steerage = self._column(hull.steerage.cost, math.inf)
            space[self.steerage] = hull.steerage.cabins
            holds[self.steerage] = hull.steerage.cargo_tons
        if hull.doctrine and hull.bunk:
            cabin = hull.frame.catalog.room[CABIN]
            cabins = self._column(cabin.cost, math.inf)
            space[cabins] = cabin.cabins
            beds[cabins] = cabin.sleeps
            share = hull.doctrine.bunks
            self._at_most({bunks: beds[bunks] * (1 - share), cabins: -cabin.sleeps * share}, 0)
        self._at_most(space, -hull.amenity_space)
        berths = stats.occupancy.berths.value + hull.amenity_berths
        self.figures[RequiredFigure.BERTHS] = _Sum(beds, float(berths))
        self._figure(RequiredFigure.CARGO, holds)
        crew = self._sum(lambda part: -crew_of(part))
        if self.wanted.long_range or stats.occupancy.berths.value:
            self._at_least({**crew, **beds}, stats.roster.crew + hull.amenity_staff - berths)
        if hull.doctrine and hull.doctrine.most_crew is not None:
            self._at_least(crew, -hull.doctrine.most_crew)

    def _armor(self) -> None:
        stats = self.hull.stats
        thinnest = self._column(0, math.inf)
        self.figures[RequiredFigure.DDR] = _Sum({thinnest: 1}, 0)
        for section, pinned in zip(SECTIONS, stats.ddr, strict=True):
            layers = self._sum(lambda part: part.ddr, section)
            self._at_least({**layers, thinnest: -1}, -pinned.value)
            if section == REAR and self.drive:
                self._at_least(layers, self.drive.engine.min_rear_ddr - pinned.value)
        if self.hull.doctrine and self.kept_free is None:  # a bound is quicker without this
            self._one_of(lambda part: part.system.ddr)
            self._one_of(lambda part: part.power_made)
        if stats.design.streamlined and not (
            stats.upper or stats.armor(FRONT) or stats.armor(CENTRAL)
        ):
            self._at_least({c: 1 for c, (_, at) in self.slots.items() if at in (FRONT, CENTRAL)}, 1)

    def _one_of(self, is_such: Callable[[InstalledSystem], object]) -> None:
        """Constrain the ship optimizer not to mix types within a group of systems, such as armor.

        `is_such` says whether a ship system belongs to the group.
        """
        kinds: dict[str, dict[int, float]] = {}
        for column, (part, _) in self.slots.items():
            if is_such(part):
                kinds.setdefault(part.system.id, {})[column] = 1
        chosen = [self._column(0, 1) for _ in kinds]
        for columns, switch in zip(kinds.values(), chosen, strict=True):
            self._at_most({**columns, switch: -20}, 0)
        self._at_most(dict.fromkeys(chosen, 1), 1)

    def _power(self) -> None:
        """Constrain the solver to give a ship enough power for each of its main loads.

        The drive, stardrive, screen and weapons must each be able to run alone. A ship designed for
        a role must also be able to run all but the stardrive at once.
        """
        parts = self.hull.stats.parts
        made = self._sum(lambda part: part.power_made)
        lasting = sum(part.power_made for part in parts if self._lasts_the_trip(part))

        def load(uses: Callable[[InstalledSystem], object]) -> _Load:
            terms = self._sum(lambda part: part.power_needed if uses(part) else 0)
            return _Load(terms, sum((part.power_needed for part in parts if uses(part)), ZERO))

        lifters = load(lambda part: part.system.cancels_g)
        flying = _Load({**self.drive_draw.terms, **lifters.terms}, self.drive_draw.pinned)
        if self.hull.lift == "lifter":
            flying = flying._replace(pinned=flying.pinned + lifters.pinned)
        stardrive = load(lambda part: part.ftl)
        screen = load(lambda part: part.screen_ddr)
        weapons = load(lambda part: part.system.mounts)
        loads = [flying, stardrive, screen, weapons]
        if doctrine := self.hull.doctrine:
            loads.append(load(lambda part: part.system.id in doctrine.essential))
            loads.append(_Load({**flying.terms, **screen.terms, **weapons.terms}, flying.pinned))
            loads.append(_Load({}, Fraction(doctrine.least_power)))
        for terms, pinned in loads:
            drawn = {column: -need for column, need in terms.items()}
            self._at_least({**made, **drawn}, pinned - lasting)
        if self.hull.lift == "lifter" and not self.hull.stats.cancels_g:
            self._at_least(self._sum(lambda part: bool(part.system.cancels_g)), 1)

    def _lasts_the_trip(self, plant: InstalledSystem) -> bool:
        return plant.endurance_hours is None or plant.endurance_hours >= self.wanted.trip_hours

    def _space(self) -> None:
        design = self.hull.design
        empty = [address for address in addresses() if design.slot(address).is_empty]
        cores = max(0, sum(address.is_core for address in empty) - 1)
        free = {name: sum(a.section == name and not a.is_core for a in empty) for name in SECTIONS}
        allowed = {
            column: {section} if section else self.hull.places(part.system)
            for column, (part, section) in self.slots.items()
        }
        # Hall's condition: whatever is confined to some sections must fit in them.
        for group in ({FRONT}, {CENTRAL}, {REAR}, {CENTRAL, REAR}, {FRONT, CENTRAL, REAR}):
            confined = {column: 1 for column, places in allowed.items() if places <= group}
            self._at_most(confined, sum(free[name] for name in group))
        total = sum(free.values()) + cores
        every_system = dict.fromkeys(self.slots, 1)
        if self.kept_free is None:
            self.rows.append((every_system, total, total))
        else:
            self.rows.append((every_system, 0, total - self.kept_free))

    def solve(self, maximise: RequiredFigure | None = None) -> Solution | None:
        """Return the cheapest choice of ship systems, first maximising a statistic if one is given.

        Return None if there is none, and raise OutOfTimeError if the solver cannot tell in time.
        """
        if any(low > UNREACHABLE for _, low, _ in self.rows):
            return None
        if any(not terms and not low <= 0 <= high for terms, low, high in self.rows):
            return None
        tons = float(self.hull.stats.lwt.value) or 1
        base = float(self.hull.stats.cost.value)
        base += sum(self._fill_cost(tank) for tank, _ in self.hull.stats.tanks)
        objective = np.array(self.costs) / tons
        rows = list(self.rows)
        if self.wanted.budget is not None:
            rows.append(
                (dict(enumerate(objective)), -math.inf, (float(self.wanted.budget) - base) / tons)
            )
        best = 0.0
        if maximise and maximise in self.figures:
            terms, pinned = self.figures[maximise]
            largest = max(map(float, terms.values()), default=1) or 1
            gains = np.array(
                [float(terms.get(column, 0)) / largest for column in range(len(objective))]
            )
            values = self._run(-gains, rows)
            if values is None:
                return None
            rows.append((dict(enumerate(gains)), float(gains @ values) - 1e-7, math.inf))
            best = round(float(gains @ values) * largest + pinned, 9)
        for column, (part, _) in self.slots.items():
            if not part.hold_tons:
                objective[column] += NOT_CARGO
            if part.mounts_fitted and not part.power_needed:
                objective[column] += UNPOWERED
        if self.steerage is not None:
            objective[self.steerage] += NOT_CARGO / tons
        values = self._run(objective, rows)
        if values is None:
            return None
        parts = [slot for column, slot in self.slots.items() for _ in range(int(values[column]))]
        steerage = 0 if self.steerage is None else int(values[self.steerage])
        return Solution(parts, steerage, base + float(np.array(self.costs) @ values), best)

    def _run(
        self, objective: "np.ndarray", rows: list[tuple[Terms, float, float]]
    ) -> "np.ndarray | None":
        solver = highspy.Highs()
        count = len(objective)
        for option, value in OPTIONS.items():
            solver.setOptionValue(option, value)
        columns = np.arange(count, dtype=np.int32)
        solver.addVars(count, np.zeros(count), np.array(self.tops, float))
        solver.changeColsCost(count, columns, objective)
        solver.changeColsIntegrality(count, columns, np.full(count, highspy.HighsVarType.kInteger))
        for terms, low, high in rows:
            solver.addRow(
                low,
                high,
                len(terms),
                np.array(list(terms), np.int32),
                np.array([float(v) for v in terms.values()]),
            )
        solver.run()
        if solver.getModelStatus() == highspy.HighsModelStatus.kTimeLimit:
            raise OutOfTimeError
        if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return None
        return np.array(solver.getSolution().col_value).round()
