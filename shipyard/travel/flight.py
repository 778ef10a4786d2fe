"""The physics of a flight in space. Speeds are in miles a second, and distances in miles."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from shipyard.travel.craft import Stage
from shipyard.travel.leg import World
from shipyard.units import LIGHT_KM_S, MILE_KM, G

MILE = float(MILE_KM)
G_MPS = G / 1000 / MILE
LIGHT = float(LIGHT_KM_S) / MILE
SUN_GM = 1.32712440018e11 / MILE**3
TO_ORBIT, DIRECT_FLIGHT = 0.8, 0.3  # of escape velocity


class Flight(NamedTuple):
    delta_v: float
    seconds: float | None
    speed: float = 0
    coasts: bool = False


class Rocket:
    """Stages burn from the bottom. `level` is the delta-V left in them all."""

    def __init__(self, stages: Sequence[Stage]) -> None:
        self.stages = stages
        sizes = [float(stage.delta_v or 0) for stage in stages]
        self.full = sum(sizes)
        self.floors = [sum(sizes[index + 1 :]) for index in range(len(stages))]
        self.endless = not stages or stages[-1].delta_v is None
        self.top_speed = min([0.99 * LIGHT, *(s.top_speed for s in stages if s.top_speed)])

    def stage_index(self, level: float) -> int:
        lit = (index for index, floor in enumerate(self.floors) if level > floor + 1e-9)
        return next(lit, len(self.stages) - 1)

    def ceiling(self, level: float) -> float:
        """What refuelling can restore, since a dropped stage stays dropped."""
        index = self.stage_index(level)
        return self.floors[index - 1] if index > 0 else self.full

    def burn(self, level: float, delta_v: float) -> tuple[float, float]:
        """The seconds that it takes, and the miles that it covers from rest."""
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
        out_seconds, out_miles = self.burn(level, speed)
        in_seconds, lost_miles = self.burn(level - speed, speed)
        return out_seconds + in_seconds, out_miles + speed * in_seconds - lost_miles

    def peak(self, level: float, miles: float) -> float:
        """The speed at the flip, when it thrusts all the way."""
        accels = [stage.accel_g * G_MPS for stage in self.stages]
        low, high = math.sqrt(miles * min(accels)), math.sqrt(miles * max(accels))
        while high - low > 1e-12 * high:
            middle = (low + high) / 2
            too_fast = self._under_thrust(level, middle)[1] > miles
            low, high = (low, middle) if too_fast else (middle, high)
        return low

    def cross(self, level: float, miles: float, cruise: float = math.inf) -> Flight:
        if not any(stage.accel_g for stage in self.stages):
            speed = min(cruise, self.top_speed)
            known = math.isfinite(cruise)
            return Flight(2 * speed, miles / speed, speed, True) if known else Flight(0, None)
        peak = self.peak(level, miles)
        speed = min(peak, cruise, self.top_speed)
        if not speed:
            return Flight(0, 0)
        seconds, covered = self._under_thrust(level, speed)
        return Flight(2 * speed, seconds + max(0, miles - covered) / speed, speed, speed < peak)


def hohmann(origin: World, destination: World) -> Flight | None:
    """From low orbit to low orbit; between bare orbits if the worlds have no escape velocity."""
    if not (
        origin.orbit and origin.orbit.amount and destination.orbit and destination.orbit.amount
    ):
        return None
    start, end = (float(orbit.km) / MILE for orbit in (origin.orbit, destination.orbit))
    if start == end:
        return None
    axis = (start + end) / 2

    def cost(radius: float, planet: World) -> float:
        excess = math.sqrt(SUN_GM * (2 / radius - 1 / axis)) - math.sqrt(SUN_GM / radius)
        escape = float(planet.escape.mps)
        return math.hypot(excess, escape) - escape / math.sqrt(2)

    return Flight(
        cost(start, origin) + cost(end, destination), math.pi * math.sqrt(axis**3 / SUN_GM)
    )
