"""This module works out the delta-V and the time of each of a craft's flights, before any dice."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from shipyard.dates import Date
from shipyard.travel.air_flight import AirFlight
from shipyard.travel.delta_v_sharing import Demand, budgets
from shipyard.travel.enums import LAUNCH_OR_LANDING, SPACE, LegKind, Pace
from shipyard.travel.fuel_tanks_of_craft import FuelRules
from shipyard.travel.launch_and_landing import climb_of
from shipyard.travel.leg_grouping import Movement, legs_on_the_way
from shipyard.travel.rocket_physics import UNKNOWN, Flight, Rocket, spent_by
from shipyard.travel.space_flight import SpaceFlight
from shipyard.travel.state import Step
from shipyard.travel.terrain_delays import delta_v_factor, delta_v_in, likeliest_weather
from shipyard.travel.voyage import Voyage
from shipyard.units import number

MOST_STOPS_AHEAD = 12  # that add only part of a tank


class FlightObstacle(NamedTuple):
    """This record gives the reason why a craft cannot make a flight, which is empty if it can."""

    reason: str = ""
    for_want_of_delta_v: bool = False


class FlightPlanner:
    """This planner goes through a voyage, choosing one craft's flights and tracking its delta-V.

    If the craft's fuel is counted by another rule, delta-V only sets travel times, and is full
    again for each flight.
    """

    def __init__(
        self,
        voyage: Voyage,
        rules: FuelRules,
        craft: int,
        movements: Sequence[Movement],
        start: Date,
    ) -> None:
        """Prepare to plan one craft's flights on a voyage.

        `movements` gives, for each leg, the run of legs that is flown as one with it.
        """
        self.voyage = voyage
        self.rules = rules
        self.number = craft
        self.movements = movements
        self.start = start
        self.craft = rules[craft].craft
        self.tank = rules.sublight(craft)
        self.rocket = Rocket(self.craft.stages)
        self.spends = rules.tanks[self.tank].spends_delta_v
        self.margin = float(self.craft.typed.margin) / 100
        self.steps: Sequence[Step] = ()
        self.level = 0.0
        self._on_the_way = legs_on_the_way(set(movements))
        self._choices: dict[Movement, SpaceFlight | AirFlight | None] = {}
        self._budgets: dict[Movement, float] = {}

    def begin(self, steps: Sequence[Step], level: float) -> None:
        """Start planning flights from the voyage's first leg, with `level` mps of delta-V."""
        self.steps = steps
        self._start_again_from(level)

    def _start_again_from(self, level: float) -> None:
        self.level = level
        self._budgets = {}

    @property
    def reserved(self) -> list[float]:
        """This lists the least delta-V that each flight between planets needs on its departure day.

        The planner sets that much aside, and plans the voyage again until the amounts stop
        changing.
        """
        flights = (each for each in self._choices.values() if isinstance(each, SpaceFlight))
        return [flight.least_on_its_day for flight in flights if flight.least_on_its_day]

    def find_level(self, level: float) -> None:
        """Tell the flight planner that the rocket really had `level` mps of delta-V left in play.

        If it expected otherwise, it budgets the flights ahead again. If not, their budgets stand,
        since redoing them would shrink the safety margin leg by leg.
        """
        if abs(self.level - level) > 1e-6:
            self._start_again_from(level)

    def pace_of(self, movement: Movement) -> Pace:
        return movement.head.pace or self.voyage.pace or movement.steps[0].usual_pace

    def _choice(self, movement: Movement) -> SpaceFlight | AirFlight | None:
        """Return the object that picks a flight's speed in space or air, or None if it is fixed."""
        if movement not in self._choices:
            self._choices[movement] = self._new_choice(movement)
        return self._choices[movement]

    def _new_choice(self, movement: Movement) -> SpaceFlight | AirFlight | None:
        craft = self.craft
        if movement.head.kind in SPACE:
            conventions = self.voyage.conventions
            return SpaceFlight(movement, craft, conventions, self.pace_of(movement), self.start)
        is_in_air = movement.steps[0].flies_in_air
        if craft.air_rocket and is_in_air and movement.km and craft.speed.value:
            return AirFlight(movement, craft, craft.air_rocket, self.pace_of(movement))
        return None

    def _factor(self, movement: Movement, at_worst: bool) -> float:
        """Return the factor by which terrain and weather multiply a flight's delta-V.

        `at_worst` assumes the worst weather, as fuel budgets do, instead of the likeliest.
        """
        if not self.spends:
            return 1.0
        total = 0.0
        for step in movement.steps:
            weathers = step.leg.weather if at_worst else [likeliest_weather(step)]
            roughnesses = map(step.roughness_in, weathers)
            worst = max(delta_v_factor(step, each, self.voyage.conventions) for each in roughnesses)
            total += float(step.share) * worst
        return total

    def _calm_demand(self, movement: Movement, level: float) -> Demand:
        if choice := self._choice(movement):
            return choice.demand(level, self.rocket.full)
        if movement.head.kind in LAUNCH_OR_LANDING:
            climb = climb_of(self.craft, movement.head, level, movement.scale)
            return Demand.fixed(climb.flight.delta_v)
        return Demand.fixed(0)

    def _worst_demand(self, movement: Movement, level: float) -> Demand:
        return self._calm_demand(movement, level).times(self._factor(movement, at_worst=True))

    def _refill_costs(self, step: Step) -> list[Fraction]:
        """Return the fuel that the ship gives each carried craft that returns on this leg."""
        if self.tank != 0:
            return []
        return [self.rules[craft].craft.typed.refill_cost for craft in step.boarding]

    def _demand(self, step: Step, first: int, level: float) -> Demand | None:
        """Return how much delta-V to budget for one leg of a voyage, or None if it needs none.

        The budget covers the legs from index `first` onward. A nonstop flight of several legs is
        budgeted whole on its first leg.
        """
        movement = self.movements[step.index]
        refills = float(sum(self._refill_costs(step)))
        began_earlier = movement.legs[0] < first
        has_asked = step.leg.moves and not began_earlier and not step.starts
        if step.tank != self.tank or has_asked:
            return Demand.fixed(refills) if refills else None
        if began_earlier or not step.leg.moves:
            return Demand.fixed(refills + self._cost(step, likeliest_weather(step)))
        demand = self._worst_demand(movement, level)
        typed = [part for part in movement.steps if part.leg.fuel is not None]
        if typed:
            untyped_share = 1 - float(sum(part.share for part in typed))
            typed_fuel = float(sum(part.leg.fuel or 0 for part in typed))
            alone = budgets([demand], level, self.margin)[0]
            demand = Demand.fixed(alone * untyped_share + typed_fuel)
        return demand.plus(refills)

    def _refills(self, step: Step) -> bool:
        is_own_stop = step.craft == self.number and step.leg.refuels
        return is_own_stop and self.tank in self.rules.filled(self.number, step.leg)

    def _is_a_surprise(self, step: Step, knows_secrets: bool = False) -> bool:
        """Say whether a leg takes the crew by surprise, so that they save no fuel for it.

        They plan for no fight in mid-flight, and for no secret leg unless they are on one.
        """
        interrupts = step.leg.kind == LegKind.COMBAT and step.index in self._on_the_way
        return interrupts or (step.head.secret and not knows_secrets)

    def _stretch(self, first: int, level: float) -> tuple[dict[int, Demand], Step | None]:
        """Return the delta-V that each leg needs, from leg `first` up to the next refuelling.

        Also return the leg that refuels, if that is a stop.
        """
        demands = {}
        knows_secrets = first < len(self.steps) and self.steps[first].head.secret
        for index in range(first, len(self.steps)):
            step = self.steps[index]
            if index > first and self.number in step.boarding:
                break
            if self._is_a_surprise(step, knows_secrets):
                continue
            if demand := self._demand(step, first, level):
                demands[index] = demand
                level -= demand.least
            if self._refills(step):
                return demands, step
        return demands, None

    def _shares(self, first: int, level: float) -> dict[Movement, float]:
        """Return each flight's share of the delta-V, from leg `first` up to the next refuelling.

        If that refuelling is only partial, some delta-V is saved for the legs after it.
        """
        demands, stop = self._stretch(first, level)
        all_demands = list(demands.values())
        shares = budgets(all_demands, level, self.margin)
        total = level
        for _ in range(MOST_STOPS_AHEAD):
            if not (stop and stop.leg.add_fuel):
                break
            total += float(stop.leg.add_fuel)
            later, stop = self._stretch(stop.index + 1, level)
            all_demands += later.values()
            shares = list(map(min, shares, budgets(all_demands, total, self.margin)))
        return {
            self.movements[index]: share
            for index, share in zip(demands, shares, strict=True)
            if self.steps[index].starts
        }

    def _budget(self, movement: Movement, level: float) -> float:
        """Return the delta-V that one flight may spend, including what terrain and weather add."""
        if self.rocket.endless:
            return math.inf
        if not self.spends or movement.has_typed_fuel:
            return budgets([self._worst_demand(movement, level)], level, self.margin)[0]
        if movement not in self._budgets:
            self._budgets = self._shares(movement.legs[0], level)
        return self._budgets[movement]

    def _chosen(self, movement: Movement, level: float, date: Date) -> Flight:
        choice = self._choice(movement)
        if choice is None:
            return UNKNOWN
        budget = self._budget(movement, level)
        factor = self._factor(movement, at_worst=True)
        if movement.log and movement.log[0].budget is not None:
            set_out_with = movement.log[0].budget
            if not math.isclose(budget, set_out_with):
                self._budgets = {}  # the later movements share what this one really leaves
            budget = set_out_with
        movement.steps[0].budget = budget if budget < math.inf else None
        flight = choice.flight(budget / factor, level, date)
        if factor > 1 and not self.rocket.endless:
            # Hard going may leave only a thriftier way, which must not make the leg cheaper.
            calm = min(budget, choice.demand(level, self.rocket.full).most)
            least = min(budget / factor, choice.flight(calm, level, date).delta_v)
            flight = flight._replace(delta_v=max(flight.delta_v, least))
        return flight

    def fly(self, movement: Movement, date: Date) -> FlightObstacle:
        """Choose how to fly a run of legs that begins on `date`, and store that flight on each.

        Return the reason, if there is one, why they cannot be flown.
        """
        head = movement.head
        level = self.level if self.spends else self.rocket.full
        choice = self._choice(movement)
        blocked = ""
        if head.kind in LAUNCH_OR_LANDING:
            flight, blocked = climb_of(self.craft, head, level, movement.scale)
        else:
            flight = self._chosen(movement, level, date)

        pace = None
        if choice and choice.is_paced and not self.rocket.endless:
            pace = choice.pace
        for step in movement.steps:
            step.flight = flight
            step.pace = pace
            spent_before = spent_by(flight.burns, float(step.before))
            spent_after = spent_by(flight.burns, float(step.before + step.share))
            step.delta_v = flight.delta_v * (spent_after - spent_before)

        lacks_orbits = isinstance(choice, SpaceFlight) and not (choice.hohmann or choice.moving)
        if head.hohmann and lacks_orbits:
            return FlightObstacle("a Hohmann transfer needs two worlds in different orbits")
        # Once a movement is under way it is too late to refuse, so the tank decides.
        if blocked or self.rocket.endless or movement.is_under_way or movement.has_typed_fuel:
            return FlightObstacle(blocked)
        shortfall = self._shortfall(movement, flight, level)
        return FlightObstacle(shortfall, for_want_of_delta_v=bool(shortfall))

    def _shortfall(self, movement: Movement, flight: Flight, level: float) -> str:
        """Say why `level` mps is too little to set out on the flight, or return "" if it is not."""
        choice = self._choice(movement)
        if isinstance(choice, SpaceFlight):
            factor = self._factor(movement, at_worst=False)
            if reason := choice.shortfall(flight, factor, level):
                return reason
        if not self.spends and flight.delta_v > level + 1e-9:
            needed = number(flight.delta_v, 2)
            return f"it needs {needed} mps of delta-V, and full tanks hold {number(level, 2)}"
        return ""

    def _cost(self, step: Step, weather: str) -> float:
        if step.leg.fuel is not None:
            return float(step.leg.fuel)
        return delta_v_in(step, step.roughness_in(weather), self.voyage.conventions)

    def board(self, step: Step) -> None:
        """Refill a carried craft's delta-V if it returns to its mother ship as this leg begins."""
        if self.number in step.boarding:
            self._start_again_from(self.rocket.ceiling(self.level))

    def follow(self, step: Step, weather: str) -> None:
        """Update this craft's delta-V left for what one leg burns or refills, whoever flies it."""
        for cost in self._refill_costs(step):
            self.level -= float(cost)
        if step.tank == self.tank:
            self.level -= self._cost(step, weather)
        self.level = max(0.0, self.level)
        if step.leg.fuel and not step.leg.moves and self._is_a_surprise(step):
            self._budgets = {}
        if self._refills(step):
            added = float(step.leg.add_fuel or self.rocket.full)
            self._start_again_from(min(self.rocket.ceiling(self.level), self.level + added))
