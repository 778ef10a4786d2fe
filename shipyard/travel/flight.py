"""This module has the physics of a rocket's flight in space.

Speeds are in miles a second, and distances in miles.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from shipyard.travel.craft import Stage
from shipyard.travel.orbit import DAY, Way
from shipyard.units import LIGHT_KM_S, MILE_KM, G, number

MILE = float(MILE_KM)
G_MPS = G / 1000 / MILE
LIGHT = float(LIGHT_KM_S) / MILE
TO_ORBIT, DIRECT_FLIGHT = 0.8, 0.3  # of escape velocity
SHORT_BURNS = 0.1  # of a flight, up to which a burn at a world counts as instant

# The corners of a fuel curve: shares of the time gone, each with the share of the fuel spent.
Burns = tuple[tuple[float, float], ...]
EVENLY: Burns = ((0, 0), (1, 1))


class Flight(NamedTuple):
    """A Flight is the delta-V, time and path of one whole movement under thrust, in calm
    weather.
    """

    delta_v: float
    seconds: float | None
    speed: float = 0
    coasts: bool = False
    first_burn: float = 0  # the part of the delta-V that is spent on setting out
    burns: Burns = EVENLY
    way: Way | None = None  # where there are two
    km: float = 0
    waits: float = 0  # the seconds before it leaves, which count among its own
    working: str = ""
    caution: str = ""

    def part(self, scale: float) -> "Flight":
        """Return the flight with its delta-V, time and distance multiplied by `scale`."""
        return self._replace(
            delta_v=self.delta_v * scale,
            seconds=self.seconds and self.seconds * scale,
            first_burn=self.first_burn * scale,
            km=self.km * scale,
        )


UNKNOWN = Flight(0, None)


def spent_by(burns: Burns, time: float) -> float:
    """Return the share of a flight's fuel that is gone after a given share of its time."""
    if time <= 0 or time >= 1:
        return float(time >= 1)
    for (start, before), (end, after) in pairwise(burns):
        if start <= time < end:
            return before + (after - before) * (time - start) / (end - start)
    return 1.0


def lasts_until(burns: Burns, fuel: float) -> float:
    """Return the share of a flight's time for which a given share of its fuel lasts."""
    for (start, before), (end, after) in pairwise(burns):
        if before <= fuel < after:
            return start + (end - start) * (fuel - before) / (after - before)
    return 1.0


class Rocket:
    """A Rocket works out burns and flights for a stack of stages, which burn from the bottom.

    In every method, `level` is the delta-V left in them all.
    """

    def __init__(self, stages: Sequence[Stage]) -> None:
        self.stages = stages
        sizes = [float(stage.delta_v or 0) for stage in stages]
        self.full = sum(sizes)
        self.floors = [sum(sizes[index + 1 :]) for index in range(len(stages))]
        self.endless = not stages or stages[-1].delta_v is None
        self.has_thrust = any(stage.accel_g for stage in stages)
        self.never_brakes = len(stages) == 1 and stages[0].pseudo_velocity
        self.top_speed = min([0.99 * LIGHT, *(s.top_speed for s in stages if s.top_speed)])

    def stage_index(self, level: float) -> int:
        """Return the index of the stage that is burning when `level` mps are left."""
        lit = (index for index, floor in enumerate(self.floors) if level > floor + 1e-9)
        return next(lit, len(self.stages) - 1)

    def ceiling(self, level: float) -> float:
        """Return the most delta-V that refuelling can restore, since a dropped stage stays
        dropped.
        """
        index = self.stage_index(level)
        return self.floors[index - 1] if index > 0 else self.full

    def burn(self, level: float, delta_v: float) -> tuple[float, float]:
        """Return the seconds that a burn of `delta_v` takes, and the miles that it covers from
        rest.
        """
        seconds = miles = speed = 0.0
        for index in range(self.stage_index(level), len(self.stages)):
            is_last = index == len(self.stages) - 1
            gain = delta_v - speed if is_last else min(delta_v - speed, level - self.floors[index])
            time = gain / ((self.stages[index].accel_g or 1e-12) * G_MPS)
            seconds, miles = seconds + time, miles + (speed + gain / 2) * time
            speed, level = speed + gain, level - gain
            if speed >= delta_v:
                break
        return seconds, miles

    def _under_thrust(self, level: float, speed: float) -> tuple[float, float]:
        """Return the seconds and the miles that it takes to reach a speed and brake from it
        again.
        """
        out_seconds, out_miles = self.burn(level, speed)
        in_seconds, lost_miles = self.burn(level - speed, speed)
        return out_seconds + in_seconds, out_miles + speed * in_seconds - lost_miles

    def peak(self, level: float, miles: float) -> float:
        """Return the top speed of a flight that thrusts all the way, flipping over to brake."""
        if not self.has_thrust:
            return math.inf
        accels = [stage.accel_g * G_MPS for stage in self.stages]
        low, high = math.sqrt(miles * min(accels)), math.sqrt(miles * max(accels))
        while high - low > 1e-12 * high:
            middle = (low + high) / 2
            too_fast = self._under_thrust(level, middle)[1] > miles
            low, high = (low, middle) if too_fast else (middle, high)
        return low

    def speed_for(self, level: float, miles: float, seconds: float) -> float:
        """Return the cruise speed that covers the miles in the given time.

        It never rises with more thrust.
        """
        accel = self.stages[self.stage_index(level)].accel_g * G_MPS
        squeeze = min(1.0, 4 * miles / (accel * seconds**2)) if accel else 0
        return 2 * miles / seconds / (1 + math.sqrt(1 - squeeze))

    def mps_a_day(self, level: float, delta_v: float) -> float:
        """Return the rocket's mean acceleration, in mps a day, while it spends `delta_v`."""
        if not self.has_thrust:
            return math.inf
        spent = min(max(delta_v, 1e-6), level or 1)
        return spent / self.burn(level, spent)[0] * DAY

    def cross(self, level: float, miles: float, cruise: float = math.inf) -> Flight:
        """Return the flight that covers the miles from rest to rest, no faster than `cruise`."""
        if not self.has_thrust:
            speed = min(cruise, self.top_speed)
            known = math.isfinite(cruise)
            return Flight(2 * speed, miles / speed, speed, True) if known else UNKNOWN
        accel = self.stages[0].accel_g * G_MPS
        peak = math.sqrt(2 * miles * accel) if self.never_brakes else self.peak(level, miles)
        speed = min(peak, cruise, self.top_speed)
        if not speed:
            return Flight(0, 0)
        if self.never_brakes:
            return Flight(speed, miles / speed + speed / accel / 2, speed, speed < peak)
        seconds, covered = self._under_thrust(level, speed)
        coasts = speed < peak * (1 - 1e-9)
        return Flight(2 * speed, seconds + max(0, miles - covered) / speed, speed, coasts)

    def describe(self, crossing: Flight) -> str:
        """Say in words how a flight that `cross` returned burns, coasts and brakes."""
        how = "Burn, coast and brake at" if crossing.coasts else "Thrust, flip and brake, reaching"
        if self.never_brakes:
            how = "Pseudo-velocity never brakes, and " + ("holds" if crossing.coasts else "reaches")
        return f"{how} {number(crossing.speed, 2)} mps" if crossing.speed else ""

    def _corners(self, level: float, delta_v: float) -> list[tuple[float, float]]:
        """Return the seconds and delta-V spent at each stage's drop in one burn, and at its end."""
        drops = [level - floor for floor in self.floors[:-1] if level - delta_v < floor < level]
        gains = [*drops, delta_v] if delta_v > 0 else []
        return [(self.burn(level, gain)[0] if self.has_thrust else 0, gain) for gain in gains]

    def burns_of(self, flight: Flight, level: float) -> Burns:
        """Return the curve of a flight's fuel against its time.

        The rocket burns on setting out, coasts, and ends with the rest of its delta-V.
        """
        if self.endless or not (flight.seconds and flight.delta_v):
            return EVENLY
        out = self._corners(level, flight.first_burn)
        back = self._corners(level - flight.first_burn, flight.delta_v - flight.first_burn)
        braking = back[-1][0] if back else 0
        whole = max(flight.seconds, flight.waits + (out[-1][0] if out else 0) + braking)
        corners = [(0.0, 0.0), (flight.waits, 0.0)]
        corners += [(flight.waits + seconds, gain) for seconds, gain in out]
        corners += [(whole - braking + s, flight.first_burn + gain) for s, gain in [(0, 0), *back]]
        shares = [(seconds / whole, gain / flight.delta_v) for seconds, gain in corners[:-1]]
        return tuple(dict.fromkeys([*shares, (1.0, 1.0)]))
