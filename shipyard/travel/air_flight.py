"""This module flies a rocket through air, throttled to the thrust that its pace pays for."""

import math

from shipyard.dates import Date
from shipyard.travel.craft import AirRocket, Craft
from shipyard.travel.delta_v_sharing import STEADY_SECONDS, STEADY_SHARE, Demand
from shipyard.travel.enums import Pace
from shipyard.travel.launch_and_landing import ON_WINGS
from shipyard.travel.leg_grouping import Movement
from shipyard.travel.rocket_physics import G_MPS, MILE, Flight
from shipyard.units import number

LEAST_THRUST = 0.01  # G, where there is next to no gravity


class AirFlight:
    """An AirFlight chooses a rocket's speed in air, and so the delta-V that it burns.

    Air speed goes as the square root of the thrust, so the cost of a mile goes as the speed.
    """

    def __init__(self, movement: Movement, craft: Craft, engines: AirRocket, pace: Pace) -> None:
        speed = craft.speed.value
        world = movement.head.world
        assert speed and movement.km
        self.engines = engines
        self.pace = pace
        self.miles = float(movement.km) / MILE
        lift_needed = float(world.gravity) if world else 1.0
        on_wings = craft.air_holds_it_up and (world is None or world.atmosphere)
        if on_wings or (craft.stats and craft.stats.cancels_g):
            lift_needed *= ON_WINGS
        self.least_g = max(LEAST_THRUST, lift_needed)
        self.top_mph = float(speed.kmh) / MILE
        self.is_paced = engines.throttles and not craft.speed_is_typed
        self.least_mph = self.top_mph
        if self.is_paced:
            self.least_mph = min(engines.mph_at_1g * math.sqrt(self.least_g), self.top_mph)

    def _thrust(self, mph: float) -> float:
        engines = self.engines
        if not engines.throttles:
            return engines.thrust_g
        needed = (mph / engines.mph_at_1g) ** 2
        if not self.is_paced:
            needed = min(needed, engines.thrust_g)
        return max(self.least_g, needed)

    def _cost(self, mph: float) -> float:
        return self._thrust(mph) * G_MPS * self.miles / mph * 3600

    def demand(self, level: float, full: float) -> Demand:
        """Return the least and the most delta-V to budget for this flight through air.

        `full` is the rocket's delta-V, in mps, when its tanks are full.
        """
        least = self._cost(self.least_mph)
        wanted = least
        if self.is_paced and self.pace != Pace.THRIFTIEST:
            in_time = self._cost(max(self.least_mph, self.miles / STEADY_SECONDS * 3600))
            wanted = max(least, min(full * STEADY_SHARE, in_time))
        most = wanted
        if self.pace == Pace.FASTEST:
            most = max(wanted, self._cost(self.top_mph))
        return Demand(least, least, wanted, most, miles=self.miles)

    def flight(self, budget: float, level: float, date: Date) -> Flight:
        """Return the fastest flight through air that a rocket can make on `budget` mps of delta-V.

        The fuel level and the date make no difference in air.
        """
        affordable = budget * self.engines.mph_at_1g**2 / (G_MPS * self.miles * 3600)
        mph = min(self.top_mph, max(self.least_mph, affordable))
        working = f"{number(self._thrust(mph), 2)}G of thrust, for {number(mph, 0)} mph"
        return Flight(self._cost(mph), self.miles / mph * 3600, working=working)
