"""This module flies a rocket through air, throttled to the thrust that its pace pays for."""

import math

from shipyard.dates import Date
from shipyard.travel.budgets import Demand
from shipyard.travel.craft import AirRocket, Craft
from shipyard.travel.flight import G_MPS, MILE, Flight
from shipyard.travel.gravity import ON_WINGS
from shipyard.travel.kinds import Pace
from shipyard.travel.movements import Movement
from shipyard.travel.pace import STEADY_SECONDS, STEADY_SHARE
from shipyard.units import number

LEAST_THRUST = 0.01  # G, where there is next to no gravity


class AirFlight:
    """An AirFlight chooses a rocket's speed in air, and so the delta-V that it burns.

    Air speed goes as the square root of the thrust, so the cost of a mile goes as the speed.
    """

    def __init__(self, movement: Movement, craft: Craft, engines: AirRocket, pace: Pace) -> None:
        speed, world = craft.speed.value, movement.head.world
        assert speed and movement.km
        self.engines, self.pace, self.miles = engines, pace, float(movement.km) / MILE
        gravity = float(world.gravity) if world else 1.0
        on_wings = craft.air_holds_it_up and (world is None or world.atmosphere)
        is_borne = on_wings or bool(craft.stats and craft.stats.cancels_g)
        self.least_g = max(LEAST_THRUST, gravity * ON_WINGS if is_borne else gravity)
        self.top_mph = float(speed.kmh) / MILE
        self.is_paced = engines.throttles and not craft.speed_is_typed
        slowest = engines.mph_at_1g * math.sqrt(self.least_g)
        self.least_mph = min(slowest, self.top_mph) if self.is_paced else self.top_mph

    def _thrust(self, mph: float) -> float:
        engines = self.engines
        if not engines.throttles:
            return engines.thrust_g
        needed = (mph / engines.mph_at_1g) ** 2
        return max(self.least_g, needed if self.is_paced else min(needed, engines.thrust_g))

    def _cost(self, mph: float) -> float:
        return self._thrust(mph) * G_MPS * self.miles / mph * 3600

    def demand(self, level: float, full: float) -> Demand:
        """Return how much delta-V the flight asks for, if full tanks hold `full` mps."""
        least, most = self._cost(self.least_mph), self._cost(self.top_mph)
        in_time = self._cost(max(self.least_mph, self.miles / STEADY_SECONDS * 3600))
        steady = max(least, min(full * STEADY_SHARE, in_time)) if self.is_paced else least
        wanted = least if self.pace == Pace.THRIFTIEST else steady
        most = max(wanted, most) if self.pace == Pace.FASTEST else wanted
        return Demand(least, least, wanted, most, miles=self.miles)

    def flight(self, budget: float, level: float, date: Date) -> Flight:
        """Return the fastest flight that the budget pays for.

        The fuel level and the date make no difference in air.
        """
        affordable = budget * self.engines.mph_at_1g**2 / (G_MPS * self.miles * 3600)
        mph = min(self.top_mph, max(self.least_mph, affordable))
        working = f"{number(self._thrust(mph), 2)}G of thrust, for {number(mph, 0)} mph"
        return Flight(self._cost(mph), self.miles / mph * 3600, working=working)
