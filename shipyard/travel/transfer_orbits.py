"""This module finds what it costs to cross a star system on an orbit, and the best dates for it.

Dates are days after the calendar's first midnight, and speeds are miles a second.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.travel.leg import CrossingEnd, SystemCrossing
from shipyard.travel.orbit_model import AU, DAY, SUN_GM, FlightPath
from shipyard.travel.planet_positions_and_paths import (
    Floats,
    arc,
    closest_approach,
    lambert,
    length,
    position_and_velocity,
)
from shipyard.travel.rocket_physics import MILE

MPS = AU / DAY / MILE  # in an AU a day
LONGEST_FLIGHT = 1.5  # times a Hohmann transfer's
NEAREST = 0.1  # of the inner orbit's radius, which is as near the star as a pace will go
CELLS = 200  # along each side of a chart, at least
ARC_POINTS = 160
MOST_YEARS = 1000
MOST_COLUMNS = 6000
CANDIDATES = 6  # dips that are looked at closely, since a grid may miss the bottom of the deepest
WHOLE_DAYS_FROM = 30  # days of a Hohmann transfer


class _Ends(NamedTuple):
    """These are a transfer's position and velocity as it leaves, and as it arrives."""

    start: Floats
    first: Floats
    end: Floats
    last: Floats


class Transfer(NamedTuple):
    """A Transfer is one flight on an orbit: its day of departure, its length and its delta-V."""

    depart: float
    days: float
    delta_v: float

    @property
    def arrive(self) -> float:
        return self.depart + self.days


def hohmann_days(crossing: SystemCrossing) -> float:
    axis = (crossing.origin.orbit.radius + crossing.destination.orbit.radius) / 2
    return math.pi * math.sqrt(axis**3 / (SUN_GM * crossing.mass))


def _burn(end: CrossingEnd, excess: Floats) -> Floats:
    """Return the delta-V between a world's low orbit and a given excess speed away from it."""
    escape = end.escape_mps
    found: Floats = np.hypot(excess, escape) - escape / math.sqrt(2)
    return found


def excess_speeds(crossing: SystemCrossing, depart: Floats, days: Floats) -> tuple[Floats, Floats]:
    """Return a transfer's speed relative to the world at each end (v∞), in mps.

    Between a planet and a moon they are a Hohmann transfer's, on any date.
    """
    if not crossing.is_local:
        leaving, arriving, _ = _solved(crossing, depart, days)
        return leaving, arriving
    gm = SUN_GM * crossing.mass
    origin, goal = crossing.origin.orbit, crossing.destination.orbit
    axis = (origin.radius + goal.radius) / 2

    def excess_at(radius: float) -> Floats:
        excess = abs(math.sqrt(gm * (2 / radius - 1 / axis)) - math.sqrt(gm / radius)) * MPS
        return np.full_like(depart + days, excess)

    return excess_at(origin.radius), excess_at(goal.radius)


def _solved(crossing: SystemCrossing, depart: Floats, days: Floats) -> tuple[Floats, Floats, _Ends]:
    """Return a transfer's excess speed (v∞) at each end, and its positions and velocities there."""
    start, drift = position_and_velocity(crossing.origin.orbit, crossing.mass, depart)
    end, onward = position_and_velocity(crossing.destination.orbit, crossing.mass, depart + days)
    first, last = lambert(SUN_GM * crossing.mass, start, end, days)
    return length(first - drift) * MPS, length(last - onward) * MPS, _Ends(start, first, end, last)


def _cost(crossing: SystemCrossing, leaving: Floats, arriving: Floats, aerobrake: bool) -> Floats:
    cost = _burn(crossing.origin, leaving)
    if aerobrake and crossing.destination.has_air:
        return cost
    return cost + _burn(crossing.destination, arriving)


def delta_v(crossing: SystemCrossing, depart: Floats, days: Floats, aerobrake: bool) -> Floats:
    leaving, arriving = excess_speeds(crossing, depart, days)
    return _cost(crossing, leaving, arriving, aerobrake)


def safe_delta_v(crossing: SystemCrossing, depart: Floats, days: Floats, aerobrake: bool) -> Floats:
    """Return the delta-V of each transfer, or infinity for an orbit that grazes the star."""
    leaving, arriving, ends = _solved(crossing, depart, days)
    nearest = NEAREST * min(crossing.origin.orbit.radius, crossing.destination.orbit.radius)
    gm = SUN_GM * crossing.mass
    is_safe = closest_approach(gm, ends.start, ends.first, ends.end, ends.last) >= nearest
    return np.where(is_safe, _cost(crossing, leaving, arriving, aerobrake), np.inf)


@lru_cache(maxsize=256)
def grazes_the_star(crossing: SystemCrossing, flown: Transfer) -> bool:
    cost = safe_delta_v(crossing, np.array([flown.depart]), np.array([flown.days]), False)
    return bool(np.isinf(cost[0]))


@lru_cache(maxsize=1024)
def transfer(
    crossing: SystemCrossing, depart: float, days: float | None, aerobrake: bool
) -> Transfer:
    """Return the transfer that leaves on a day and takes so many days.

    With no flight time given, return the cheapest that leaves then.
    """
    if crossing.is_local:
        days = hohmann_days(crossing)
    if not days:
        return LaunchWindowGrid(crossing, depart, depart, None, aerobrake).leaving_now()
    cost = delta_v(crossing, np.array([depart]), np.array([days]), aerobrake)
    return Transfer(depart, days, float(cost[0]))


@lru_cache(maxsize=256)
def path_of(
    crossing: SystemCrossing, depart: float, days: float, way: FlightPath
) -> tuple[Floats, Floats]:
    """Return points along a flight round the star, and the share of its time gone by at each."""
    start, _ = position_and_velocity(crossing.origin.orbit, crossing.mass, depart)
    end, _ = position_and_velocity(crossing.destination.orbit, crossing.mass, depart + days)
    if way == FlightPath.STRAIGHT or not days:
        return np.array([start, end]), np.array([0.0, 1.0])
    return arc(SUN_GM * crossing.mass, start, end, days, ARC_POINTS)


@lru_cache(maxsize=256)
def cost_of_leaving(crossing: SystemCrossing, flown: Transfer) -> float:
    leaving, _ = excess_speeds(crossing, np.array([flown.depart]), np.array([flown.days]))
    return float(_burn(crossing.origin, leaving)[0])


def km_along(crossing: SystemCrossing, flown: Transfer) -> float:
    points, _ = path_of(crossing, flown.depart, flown.days, FlightPath.ORBIT)
    return float(length(np.diff(points, axis=0)).sum()) * AU


def cycle_days(crossing: SystemCrossing) -> float:
    """Return the days until two planets stand as they do now relative to each other.

    If they nearly keep pace, return ten orbits of the faster.
    """
    ends = crossing.origin, crossing.destination
    rates = [end.orbit.radians_a_day(crossing.mass) for end in ends]
    return math.tau / max(abs(rates[0] - rates[1]), max(rates) / 10)


def window_between(
    crossing: SystemCrossing,
    after: Date,
    before: Date,
    longest: float | None,
    aerobrake: bool = False,
) -> "LaunchWindowGrid":
    """Return the chart of transfer costs for departures between two dates.

    Raise RefusedError if the dates or the longest flight are out of range.
    """
    if after.calendar != before.calendar:
        raise RefusedError(f"{after} and {before} are in different calendars")
    if before.hours < after.hours:
        raise RefusedError(f"the dates are in the wrong order: {before} is earlier than {after}")
    limit = MOST_YEARS * 365.25
    if before.since(after) / 24 > limit:
        raise RefusedError(f"the dates are too far apart; the limit is {MOST_YEARS:,} years")
    if longest is not None and not 0.001 <= longest <= limit:
        raise RefusedError(f"the longest flight should be from 0.001 to {limit:,.0f} days")
    return LaunchWindowGrid(crossing, after.hours / 24, before.hours / 24, longest, aerobrake)


class LaunchWindowGrid:
    """This chart holds the delta-V of each departure date (columns) and flight time (rows)."""

    def __init__(
        self,
        crossing: SystemCrossing,
        first: float,
        last: float,
        longest: float | None,
        aerobrake: bool,
    ) -> None:
        self.crossing = crossing
        self.aerobrake = aerobrake
        self.first = first
        self.last = last
        usual = hohmann_days(crossing)
        self.longest = longest or LONGEST_FLIGHT * usual
        self.in_whole_days = min(usual, self.longest) >= WHOLE_DAYS_FROM
        columns = 1
        if last > first:
            cycles = (last - first) / cycle_days(crossing)
            columns = min(MOST_COLUMNS, max(CELLS, int(cycles * 40)))
        self.departures = np.linspace(first, last, columns)
        self.flights = np.linspace(self.longest / CELLS, self.longest, CELLS)
        self.costs = self._costs(self.departures, self.flights)

    def _costs(self, departures: Floats, flights: Floats) -> Floats:
        return delta_v(self.crossing, departures[None, :], flights[:, None], self.aerobrake)

    def _kept_within(self, departures: Floats, flights: Floats) -> tuple[Floats, Floats]:
        """Clip departure dates and flight times to the range of the chart of launch windows.

        They are rounded to whole days where those are fine enough, since a GM types and reads days.
        """
        if not self.in_whole_days:
            departures = np.clip(departures, self.first, self.last)
            return departures, np.clip(flights, self.flights[0], self.longest)
        last_day = max(self.first, math.floor(self.last))
        departures = np.clip(np.round(departures), self.first, last_day)
        return departures, np.clip(np.round(flights), 1, math.floor(self.longest))

    def at(self, depart: float, days: float) -> Transfer:
        """Return the transfer orbit that leaves on day `depart` and takes `days` to arrive.

        Both are first clipped to the range of the chart of launch windows.
        """
        departures, flights = self._kept_within(np.array([depart]), np.array([days]))
        cost = self._costs(departures, flights)[0, 0]
        return Transfer(float(departures[0]), float(flights[0]), float(cost))

    def _bottom(self, row: int, column: int, may_wait: bool = True) -> Transfer:
        """Return the cheapest transfer orbit near one cell of the launch window chart."""
        best = self.at(self.departures[column], self.flights[row])
        across = (self.last - self.first) / len(self.departures)
        spread = np.linspace(-3, 3, 25)
        scale = 1.0
        for _ in range(4):
            departures, flights = self._kept_within(
                best.depart + spread * across * scale, best.days + spread * self.flights[0] * scale
            )
            departures = np.unique(departures) if may_wait else np.array([self.first])
            costs = self._costs(departures, flights)
            row, column = divmod(int(costs.argmin()), len(departures))
            best = Transfer(float(departures[column]), float(flights[row]), float(costs.min()))
            scale /= 4
        return best

    def cheapest(self) -> Transfer:
        if self.crossing.is_local:
            return transfer(self.crossing, self.first, None, self.aerobrake)
        rows, columns = self.costs.shape
        walled = np.pad(self.costs, 1, constant_values=np.inf)
        around = [walled[i : i + rows, j : j + columns] for i in range(3) for j in range(3)]
        dips = np.flatnonzero(self.costs <= np.minimum.reduce(around))
        deepest = dips[np.argsort(self.costs.flat[dips], kind="stable")[:CANDIDATES]]
        found = (self._bottom(cell // columns, cell % columns) for cell in deepest.tolist())
        return min(found, key=lambda each: (round(each.delta_v, 6), each.depart))

    def leaving_now(self) -> Transfer:
        """Return the transfer orbit of least delta-V that leaves at once, without waiting.

        It leaves on the first date of this chart of launch windows.
        """
        return self._bottom(int(self.costs[:, 0].argmin()), 0, may_wait=False)

    def soonest(self, budget: float) -> Transfer | None:
        """Return the first-arriving transfer on the chart that `budget` mps pays for, if any."""
        arrivals = self.departures[None, :] + self.flights[:, None]
        affordable = np.flatnonzero(self.costs <= budget)
        for cell in affordable[np.argsort(arrivals.flat[affordable])]:
            row, column = divmod(int(cell), len(self.departures))
            found = self.at(self.departures[column], self.flights[row])
            if found.delta_v <= budget:
                return found
        cheapest = self.cheapest()
        return cheapest if cheapest.delta_v <= budget else None
