"""This module tries each hull and drive for the best design, skipping any that cannot win."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from shipyard.optimizer.candidate_systems import HullChoices, delta_v_of
from shipyard.optimizer.integer_program import IntegerProgram, OutOfTimeError, Solution
from shipyard.optimizer.requirements import (
    DOWN_AND_UP,
    USEFUL_DELTA_V,
    RequiredFigure,
    Requirements,
    figure_of,
    shortfalls,
)
from shipyard.optimizer.solution_to_design import assembled
from shipyard.optimizer.starting_hulls import hulls
from shipyard.optimizer.voyage_trials import for_voyage, more_tanks, trial
from shipyard.pausable_work import Work
from shipyard.ships.design import Design
from shipyard.ships.engines_and_their_fuel import Drive
from shipyard.ships.statistics import evaluate

MOST_SYSTEMS = 19  # beside the control room
SLOTS_A_SECTION = 6
ANY_DRIVE = "*"
TIE = 1e-6  # maximised figures that are this close count as equal


class RankedDesign(NamedTuple):
    """This is a ship design that meets the GM's requirements, with the numbers that rank it."""

    figure: float  # of what is maximised, or 0
    cost: Fraction  # with a fill of fuel, if that counts
    design: Design
    engine: str
    hull: HullChoices

    @property
    def rank(self) -> tuple[float, Fraction]:
        """This key sorts ship designs best first: by the maximised statistic, then by cost."""
        return -self.figure, self.cost


class _Candidate(NamedTuple):
    """This is a drive for the optimizer to try, with the least money and fewest slots it takes."""

    cost: float
    slots: int
    drive: Drive | None


class HullSearch:
    """This class searches hulls and drives for a ship that meets requirements, caching results."""

    def __init__(self, wanted: Requirements) -> None:
        self.wanted = wanted
        self.cut_short = False
        self.ceiling = math.inf if wanted.budget is None else float(wanted.budget)  # on the cost
        self._hulls = hulls(wanted)
        self._made: list[HullChoices] = []
        self._bounds: dict[tuple[HullChoices, RequiredFigure | None, int], Solution | None] = {}
        self._solved: dict[tuple[HullChoices, str], RankedDesign] = {}
        self._tanks: dict[str, int] = {}  # what the voyage has shown each drive to need

    def hulls(self) -> Iterator[HullChoices]:
        """Yield each size and shape of hull for the optimizer to try, built on first use."""
        yield from list(self._made)
        for hull in self._hulls:
            self._made.append(hull)
            yield hull

    def drives(self, hull: HullChoices) -> list[_Candidate]:
        """Return the drives that could meet a GM's requirements in this hull, cheapest first."""
        wanted, stats = self.wanted, hull.stats
        in_space = (
            wanted.accel
            or wanted.delta_v
            or wanted.maximise in (RequiredFigure.ACCEL, RequiredFigure.DELTA_V)
        )
        if not (in_space or wanted.air or stats.drives):
            return [_Candidate(0, 0, None)]
        found = []
        pinned = {each.id for each in stats.drives}
        for drive in hull.drives:
            if drive.is_jet and in_space:
                continue
            if drive.is_sail and (wanted.delta_v or wanted.air or wanted.voyage):
                continue
            if wanted.maximise == RequiredFigure.DELTA_V and not drive.burns:
                continue
            engine = drive.parts[0]
            engines = max(1, math.ceil(wanted.accel / engine.accel_g))
            too_short = drive.burns and delta_v_of(drive, Fraction(MOST_SYSTEMS)) < wanted.delta_v
            if drive.id in pinned or engine.ftl:
                found.append(_Candidate(0, 0, drive))
            elif engines <= MOST_SYSTEMS and not too_short:
                cost = engine.cost.value * engines * hull.price_factor
                if drive.burns and hull.tank and not wanted.pinned:
                    cost += hull.fill_cost(hull.tank, drive)  # it has at least one tank
                found.append(_Candidate(float(cost), engines, drive))
        return sorted(found, key=lambda candidate: candidate.cost)

    def best(
        self, allowed: Callable[[int, str], bool], first: bool = False
    ) -> Work[RankedDesign | None]:
        """Return the best ship design among the allowed hull sizes and engines, or None.

        If the solver runs out of time, give the best so far. With `first`, stop at any that will
        do.
        """
        try:
            return (yield from self._best(allowed, first))
        except OutOfTimeError:
            self.cut_short = True
            found = (f for f in self._solved.values() if allowed(f.design.sm, f.engine))
            return min(found, key=lambda each: each.rank, default=None)

    def _best(
        self, allowed: Callable[[int, str], bool], first: bool = False
    ) -> Work[RankedDesign | None]:
        wanted = self.wanted
        best: RankedDesign | None = None
        most = math.inf if wanted.maximise else 0
        drive_decides = wanted.maximise in (RequiredFigure.ACCEL, RequiredFigure.DELTA_V)

        def may_win(figure: float, cost: float) -> bool:
            if best is None or figure > best.figure + TIE:
                return cost <= self.ceiling
            return figure >= best.figure - TIE and cost + 0.5 < best.cost

        for hull in self.hulls():
            if not (hull.has_essentials and may_win(most, hull.floor)):
                continue
            drives = [
                d for d in self.drives(hull) if allowed(hull.design.sm, _engine(d.drive, wanted))
            ]
            if not drives or not may_win(most, hull.floor + drives[0].cost):
                continue
            yield
            for least, slots, drive in drives:
                bare = self._bound(hull, None, 0)
                if bare is None:
                    break
                figure = min(most, _upper_bound(hull, drive, wanted))
                cost = bare.cost + least
                if may_win(figure, cost) and wanted.maximise and not drive_decides:
                    top = self._bound(hull, wanted.maximise, slots)
                    if top is None:
                        continue
                    figure = top.figure
                    # If it can only match the best figure, it has to pay for all of that.
                    if best and top.figure <= best.figure + TIE:
                        cost = top.cost + least
                if not may_win(figure, cost):
                    continue
                name = f"{drive.id} {drive.parts[0].system.id}" if drive else ""
                key = hull, name
                if key not in self._solved:
                    ship = yield from self._attempts(hull, drive, name, may_win)
                    if ship is None:
                        continue
                    self._solved[key] = ship
                if best is None or self._solved[key].rank < best.rank:
                    best = self._solved[key]
                    if first:
                        return best
        return best

    def _bound(
        self, hull: HullChoices, goal: RequiredFigure | None, kept_free: int
    ) -> Solution | None:
        key = hull, goal, kept_free
        if key not in self._bounds:
            self._bounds[key] = IntegerProgram(hull, None, self.wanted, kept_free=kept_free).solve(
                goal
            )
        return self._bounds[key]

    def _attempts(
        self,
        hull: HullChoices,
        drive: Drive | None,
        name: str,
        may_win: Callable[[float, float], bool],
    ) -> Work[RankedDesign | None]:
        """Return a design with this hull and drive that flies the required voyage, or None.

        Each failed try is repeated with more tanks or longer-lasting power, so the loop ends.
        """
        wanted = self.wanted
        while True:
            yield
            tanks = max(self._tanks.get(key, 0) for key in (name, ANY_DRIVE))
            solution = IntegerProgram(hull, drive, wanted, tanks).solve(wanted.maximise)
            if solution is None or not may_win(solution.figure, solution.cost):
                return None
            yield
            design = assembled(hull, solution, wanted)
            result, days = trial(design, wanted)
            outlasts = 24 * days <= wanted.trip_hours and (days <= 1 or wanted.long_range)
            if result == "short":
                tanks = sum(bool(part.fuel_tons) for part, _ in solution.parts)
                tanks, for_any = more_tanks(design, wanted, tanks)
                self._tanks[ANY_DRIVE if for_any else name] = tanks
            elif result == "flies" and not outlasts:
                wanted = wanted.edit(endurance=max(days, wanted.trip_hours / 24))
            else:
                stats = evaluate(design)
                if result == "fails" or shortfalls(stats, wanted):
                    return None
                figure = float(figure_of(stats, wanted.maximise)) if wanted.maximise else 0
                return RankedDesign(
                    figure, wanted.outlay(stats), design, _engine(drive, wanted), hull
                )


def _engine(drive: Drive | None, wanted: Requirements) -> str:
    """Return an id for a drive's engine, used to tell whether two generated designs differ.

    When a ship is designed for a role, all reactionless engines count as one.
    """
    if drive and wanted.doctrine and not drive.burns:
        return drive.engine.category
    return drive.engine.id if drive else ""


def _upper_bound(hull: HullChoices, drive: Drive | None, wanted: Requirements) -> float:
    """Return an upper bound on a drive's acceleration or delta-V, whichever the GM is maximising.

    It is infinite where the drive sets no known limit.
    """
    if (
        drive is None
        or wanted.pinned
        or wanted.maximise not in (RequiredFigure.ACCEL, RequiredFigure.DELTA_V)
    ):
        return math.inf
    if wanted.maximise == RequiredFigure.DELTA_V:
        return float(delta_v_of(drive, Fraction(MOST_SYSTEMS)))
    room = min(MOST_SYSTEMS, SLOTS_A_SECTION * len(hull.places(drive.parts[0].system)))
    return float(drive.accel_g.value * room)


def _anything(size: int, engine: str) -> bool:
    return True


def searching(
    asked: Requirements, first: bool = False
) -> Work[tuple[HullSearch, RankedDesign | None]]:
    """Search in short steps for the best ship design, and return the search and that design.

    If the GM asks for acceleration but no delta-V, a usual delta-V is tried first, then less.
    """
    wanted = for_voyage(asked)
    needs_range = (wanted.accel or wanted.maximise == RequiredFigure.ACCEL) and not wanted.delta_v
    ranges = USEFUL_DELTA_V if needs_range else (wanted.delta_v,)
    if wanted.doctrine and wanted.air and (needs_range or wanted.delta_v):
        ranges = (max(wanted.delta_v, DOWN_AND_UP[wanted.streamlined]),)
    elif wanted.doctrine and wanted.ftl and needs_range:
        ranges = USEFUL_DELTA_V[:1]  # on less, the run to a jump point takes months
    for delta_v in ranges:
        search = HullSearch(wanted.edit(delta_v=delta_v))
        best = yield from search.best(_anything, first)
        if best or search.cut_short:
            break
    return search, best
