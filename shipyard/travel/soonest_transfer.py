"""This module finds the soonest arrival at a moving planet, on an orbit or in a straight line.

Dates are days after the calendar's first midnight, and speeds are miles a second.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from shipyard.travel.leg import SystemCrossing
from shipyard.travel.orbit_model import AU
from shipyard.travel.planet_positions_and_paths import Floats, length, position_and_velocity
from shipyard.travel.rocket_physics import SHORT_BURNS
from shipyard.travel.transfer_orbits import (
    LONGEST_FLIGHT,
    Transfer,
    cycle_days,
    hohmann_days,
    safe_delta_v,
    transfer,
)

WINDOWS = 4  # that a ship will look ahead to, which is about eight years for Mars
COARSE = 64  # samples across a whole range
FINE = 33  # samples across the part that is looked at closely
QUICKEST = 1 / 5000  # of the longest flight


class TransferLimits(NamedTuple):
    """This record holds the delta-V and the thrust that a rocket can put into one transfer."""

    budget: float
    cheapest: float  # a transfer of this cost is allowed however long its burns are
    mps_a_day: float

    def allows(self, days: Floats) -> Floats:
        """Return the most delta-V that the rocket can spend on a transfer of each length in days.

        An orbit takes its burns to be instant, so they must be a small part of the flight.
        """
        in_time = np.maximum(self.cheapest, SHORT_BURNS * days * self.mps_a_day)
        allowed: Floats = np.minimum(self.budget, in_time) + 1e-9
        return allowed


class _Grid(NamedTuple):
    """A grid holds a transfer orbit's delta-V by flight time (rows) and departure (columns)."""

    departures: Floats
    flights: Floats
    costs: Floats


def _priced(
    crossing: SystemCrossing, departures: Floats, flights: Floats, aerobrake: bool
) -> _Grid:
    costs = safe_delta_v(crossing, departures[None], flights[:, None], aerobrake)
    return _Grid(departures, flights, costs)


def _longest(crossing: SystemCrossing) -> float:
    return LONGEST_FLIGHT * hohmann_days(crossing)


@lru_cache(maxsize=1024)
def soonest_today(
    crossing: SystemCrossing, today: float, aerobrake: bool, limits: TransferLimits
) -> Transfer | None:
    """Return the soonest-arriving transfer orbit that leaves today and is affordable, if any."""
    cheapest = transfer(crossing, today, None, aerobrake)
    if cheapest.delta_v > limits.allows(np.array([cheapest.days]))[0]:
        return None
    days = np.geomspace(_longest(crossing) * QUICKEST, cheapest.days, 4 * COARSE)
    best = cheapest
    for _ in range(4):
        costs = safe_delta_v(crossing, np.array([today]), days, aerobrake)
        affordable = np.flatnonzero(costs <= limits.allows(days))
        if not len(affordable):
            break
        first = int(affordable[0])
        best = Transfer(today, float(days[first]), float(costs[first]))
        days = np.linspace(days[max(0, first - 1)], days[first], FINE)
    return best


@lru_cache(maxsize=256)
def _cycle(crossing: SystemCrossing, number: int, aerobrake: bool) -> _Grid:
    """Return the delta-V between two planets, by departure day and flight time, for one cycle.

    A cycle is the time until the planets line up again, and cycles are counted from day 0. Every
    ship is offered the same days, so that one which is ready sooner misses none.
    """
    departures = (number + np.arange(COARSE) / COARSE) * cycle_days(crossing)
    flights = np.geomspace(_longest(crossing) / 50, _longest(crossing), 2 * COARSE)
    return _priced(crossing, departures, flights, aerobrake)


def window_costs(crossing: SystemCrossing, today: float, aerobrake: bool) -> list[float]:
    """Return the delta-V of the cheapest transfer in each of the next few launch windows."""
    first = math.floor(today / cycle_days(crossing)) + 1
    cycles = range(first, first + WINDOWS)
    return [float(_cycle(crossing, number, aerobrake).costs.min()) for number in cycles]


def next_windows(crossing: SystemCrossing, today: float, aerobrake: bool) -> list[Transfer]:
    """Return the cheapest transfer of each of the next few launch windows, after today."""
    first = math.floor(today / cycle_days(crossing))
    found = []
    for number in range(first, first + WINDOWS + 1):
        departures, _, costs = _cycle(crossing, number, aerobrake)
        ahead = np.where((departures > today + 1)[None], costs, np.inf)
        if math.isfinite(ahead.min()):
            day = math.floor(departures[ahead.min(axis=0).argmin()])
            found.append(transfer(crossing, day, None, aerobrake))
    return found


def _first_arrival(grid: _Grid, limits: TransferLimits, today: float) -> Transfer | None:
    departures, flights, costs = grid
    allowed = (costs <= limits.allows(flights)[:, None]) & (departures > today)[None]
    if not allowed.any():
        return None
    arrivals = np.where(allowed, departures[None] + flights[:, None], np.inf)
    row, column = divmod(int(arrivals.argmin()), len(departures))
    return Transfer(float(departures[column]), float(flights[row]), float(costs[row, column]))


@lru_cache(maxsize=1024)
def soonest(
    crossing: SystemCrossing, today: float, aerobrake: bool, limits: TransferLimits
) -> Transfer | None:
    """Return the first-arriving transfer that the rocket can afford, if there is any.

    It waits for a later departure where that arrives sooner.
    """
    best = soonest_today(crossing, today, aerobrake, limits)
    cycle = cycle_days(crossing)
    first = math.floor(today / cycle)
    for number in range(first, first + WINDOWS + 1):
        if best and best.arrive <= number * cycle:
            break
        later = _first_arrival(_cycle(crossing, number, aerobrake), limits, today)
        if later is None:
            continue
        for reach in (2, 1 / 8):  # look closely round it, and then more closely still
            spread = np.linspace(-reach, reach, FINE)
            departures = later.depart + spread * cycle / COARSE
            flights = later.days * (1 + spread / 20)
            nearby = _priced(crossing, departures, flights, aerobrake)
            later = _first_arrival(nearby, limits, today) or later
        if best is None or later.arrive < best.arrive:
            best = later
    return best


def km_to_intercept(
    crossing: SystemCrossing, today: float, hours_for: Callable[[float], float]
) -> float:
    """Return the distance at which a straight flight first meets its moving target.

    `hours_for` gives the time that a flight of so many km takes.
    """
    origin, goal = crossing.origin.orbit, crossing.destination.orbit
    start, _ = position_and_velocity(origin, crossing.mass, today)
    farthest = (origin.farthest + goal.farthest) * AU

    def km_after(hours: Floats) -> Floats:
        position, _ = position_and_velocity(goal, crossing.mass, today + hours / 24)
        return length(position - start) * AU

    km = max(1.0, float(km_after(np.zeros(1))[0]))
    for _ in range(12):
        # Near the last answer, the time goes as a power of the distance.
        hours = hours_for(km)
        power = math.log(hours_for(km * 1.01) / hours, 1.01) if hours else 0
        low, high = 0.0, hours * (farthest / km) ** power * 1.001
        for _ in range(4):
            times = np.linspace(low, high, 4 * COARSE)
            spare = times - hours * (km_after(times) / km) ** power
            met = max(1, int((spare >= 0).argmax()))
            low, high = times[met - 1], times[met]
        last = km
        km = max(1.0, float(km_after(np.array([high]))[0]))
        if math.isclose(last, km, rel_tol=1e-6):
            break
    return km
