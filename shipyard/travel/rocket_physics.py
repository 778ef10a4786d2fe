"""This module has the physics of a rocket's flight in space.

Speeds are in miles a second, and distances in miles.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from shipyard.travel.craft import RocketStage
from shipyard.travel.orbit_model import DAY, FlightPath
from shipyard.units import LIGHT_KM_S, MILE_KM, G, number

MILE = float(MILE_KM)
G_MPS = G / 1000 / MILE
LIGHT = float(LIGHT_KM_S) / MILE
TO_ORBIT = 0.8  # of a world's escape velocity, to launch from it
DIRECT_FLIGHT = 0.3  # of a world's escape velocity, to leave or enter its orbit
SHORT_BURNS = 0.1  # of a flight, up to which a burn at a world counts as instant

# The corners of a fuel curve: shares of the time gone, each with the share of the fuel spent.
Burns = tuple[tuple[float, float], ...]
EVENLY: Burns = ((0, 0), (1, 1))


class Flight(NamedTuple):
    """A Flight is the delta-V, time and path of one trip under rocket thrust, in calm weather."""

    delta_v: float
    seconds: float | None
    speed: float = 0
    coasts: bool = False
    first_burn: float = 0  # the part of the delta-V that is spent on setting out
    burns: Burns = EVENLY
    way: FlightPath | None = None  # where there are two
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
    if time <= 0:
        return 0.0
    if time >= 1:
        return 1.0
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

    def __init__(self, stages: Sequence[RocketStage]) -> None:
        self.stages = stages
        sizes = [float(stage.delta_v or 0) for stage in stages]
        self.full = sum(sizes)
        self.floors = [sum(sizes[index + 1 :]) for index in range(len(stages))]
        self.endless = not stages or stages[-1].delta_v is None
        self.has_thrust = any(stage.accel_g for stage in stages)
        self.never_brakes = len(stages) == 1 and stages[0].pseudo_velocity
        limits = [stage.top_speed for stage in stages if stage.top_speed]
        self.top_speed = min([0.99 * LIGHT, *limits])

    def stage_index(self, level: float) -> int:
        """Return the index of the stage that is burning when `level` mps are left."""
        for index, floor in enumerate(self.floors):
            if level > floor + 1e-9:
                return index
        return len(self.stages) - 1

    def ceiling(self, level: float) -> float:
        """Return the most delta-V that refuelling can restore, given the stages dropped."""
        index = self.stage_index(level)
        return self.floors[index - 1] if index > 0 else self.full

    def burn(self, level: float, delta_v: float) -> tuple[float, float]:
        """Return the seconds that a burn of `delta_v` takes, and the miles covered from rest."""
        seconds = miles = speed = 0.0
        for index in range(self.stage_index(level), len(self.stages)):
            gain = delta_v - speed
            if index < len(self.stages) - 1:
                gain = min(gain, level - self.floors[index])
            time = gain / ((self.stages[index].accel_g or 1e-12) * G_MPS)
            seconds += time
            miles += (speed + gain / 2) * time
            speed += gain
            level -= gain
            if speed >= delta_v:
                break
        return seconds, miles

    def burn_seconds(self, level: float, delta_v: float) -> float:
        """Return the seconds that a burn takes, or 0 for a craft whose thrust is not known."""
        if not self.has_thrust:
            return 0
        seconds, _ = self.burn(level, delta_v)
        return seconds

    def _under_thrust(self, level: float, speed: float) -> tuple[float, float]:
        """Return the seconds and miles that a rocket takes to reach a speed and stop again."""
        out_seconds, out_miles = self.burn(level, speed)
        in_seconds, lost_miles = self.burn(level - speed, speed)
        return out_seconds + in_seconds, out_miles + speed * in_seconds - lost_miles

    def peak(self, level: float, miles: float) -> float:
        """Return the top speed of a flight that thrusts all the way, flipping over to brake."""
        if not self.has_thrust:
            return math.inf
        accels = [stage.accel_g * G_MPS for stage in self.stages]
        low = math.sqrt(miles * min(accels))
        high = math.sqrt(miles * max(accels))
        while high - low > 1e-12 * high:
            middle = (low + high) / 2
            _, covered = self._under_thrust(level, middle)
            if covered > miles:
                high = middle
            else:
                low = middle
        return low

    def speed_for(self, level: float, miles: float, seconds: float) -> float:
        """Return the cruise speed, in mps, at which a rocket covers `miles` in `seconds`.

        It allows for speeding up and braking, so a rocket with more thrust never needs a higher
        speed.
        """
        accel = self.stages[self.stage_index(level)].accel_g * G_MPS
        squeeze = min(1.0, 4 * miles / (accel * seconds**2)) if accel else 0
        return 2 * miles / seconds / (1 + math.sqrt(1 - squeeze))

    def mps_a_day(self, level: float, delta_v: float) -> float:
        """Return the rocket's mean acceleration, in mps a day, while it spends `delta_v`."""
        if not self.has_thrust:
            return math.inf
        spent = min(max(delta_v, 1e-6), level or 1)
        return spent / self.burn_seconds(level, spent) * DAY

    def cross(self, level: float, miles: float, cruise: float = math.inf) -> Flight:
        """Return the time and the delta-V for a rocket to fly `miles` in a straight line and stop.

        It starts at rest with `level` mps of delta-V, and goes no faster than `cruise` mps.
        """
        if not self.has_thrust:
            if not math.isfinite(cruise):
                return UNKNOWN
            speed = min(cruise, self.top_speed)
            return Flight(2 * speed, miles / speed, speed, coasts=True)
        accel = self.stages[0].accel_g * G_MPS
        peak = math.sqrt(2 * miles * accel)  # with no braking
        if not self.never_brakes:
            peak = self.peak(level, miles)
        speed = min(peak, cruise, self.top_speed)
        if not speed:
            return Flight(0, 0)
        if self.never_brakes:
            return Flight(speed, miles / speed + speed / accel / 2, speed, coasts=speed < peak)
        seconds, covered = self._under_thrust(level, speed)
        coasts = speed < peak * (1 - 1e-9)
        return Flight(2 * speed, seconds + max(0, miles - covered) / speed, speed, coasts)

    def describe(self, crossing: Flight) -> str:
        """Say in words how a flight that `cross` returned burns, coasts and brakes."""
        if not crossing.speed:
            return ""
        speed = f"{number(crossing.speed, 2)} mps"
        if self.never_brakes:
            verb = "holds" if crossing.coasts else "reaches"
            return f"Pseudo-velocity never brakes, and {verb} {speed}"
        if crossing.coasts:
            return f"Burn, coast and brake at {speed}"
        return f"Thrust, flip and brake, reaching {speed}"

    def _corners(self, level: float, delta_v: float) -> list[tuple[float, float]]:
        """Return the points at which a graph of a rocket's burn bends, as (seconds, delta-V spent).

        There is one wherever an empty stage is dropped, and one at the end of the burn.
        """
        if delta_v <= 0:
            return []
        drops = [level - floor for floor in self.floors[:-1] if level - delta_v < floor < level]
        return [(self.burn_seconds(level, gain), gain) for gain in [*drops, delta_v]]

    def burns_of(self, flight: Flight, level: float) -> Burns:
        """Return points on a graph of a rocket flight's delta-V spent against time, both 0 to 1.

        The rocket burns on setting out, coasts, and ends by burning the rest of the flight's
        delta-V.
        """
        if self.endless or not (flight.seconds and flight.delta_v):
            return EVENLY
        out = self._corners(level, flight.first_burn)
        back = self._corners(level - flight.first_burn, flight.delta_v - flight.first_burn)
        speeding_up, _ = out[-1] if out else (0, 0)
        braking, _ = back[-1] if back else (0, 0)
        whole = max(flight.seconds, flight.waits + speeding_up + braking)
        corners = [(0.0, 0.0), (flight.waits, 0.0)]
        for seconds, gain in out:
            corners.append((flight.waits + seconds, gain))
        for seconds, gain in [(0, 0), *back]:
            corners.append((whole - braking + seconds, flight.first_burn + gain))
        shares = [(seconds / whole, gain / flight.delta_v) for seconds, gain in corners[:-1]]
        return tuple(dict.fromkeys([*shares, (1.0, 1.0)]))
