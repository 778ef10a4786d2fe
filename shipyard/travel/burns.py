"""This module settles, before any dice, the delta-V and the time of each of a craft's flights."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from shipyard.dates import Date
from shipyard.travel.air_flight import AirFlight
from shipyard.travel.budgets import Demand, budgets
from shipyard.travel.flight import UNKNOWN, Flight, Rocket, spent_by
from shipyard.travel.gravity import climb_of
from shipyard.travel.kinds import SPACE, WELL, LegKind, Pace
from shipyard.travel.movements import Movement, legs_on_the_way
from shipyard.travel.slow_going import delta_v_factor, delta_v_in, likeliest_weather
from shipyard.travel.space_flight import SpaceFlight
from shipyard.travel.state import Step
from shipyard.travel.tanks import FuelRules
from shipyard.travel.voyage import Voyage
from shipyard.units import number

MOST_STOPS_AHEAD = 12  # that add only part of a tank


class Refusal(NamedTuple):
    """This record gives the reason why a movement cannot be flown.

    The reason is empty if it can.
    """

    reason: str = ""
    for_want_of_delta_v: bool = False


class Burner:
    """This planner goes along one craft's steps in order, choosing flights and counting delta-V.

    Where one tank serves for both fuels, the delta-V only sets times, and is whole again for each
    movement.
    """

    def __init__(
        self,
        voyage: Voyage,
        rules: FuelRules,
        craft: int,
        movements: Sequence[Movement],
        start: Date,
    ) -> None:
        """Prepare to plan one craft's flights.

        `movements` has the movement of each leg of the voyage.
        """
        self.voyage, self.rules, self.number, self.movements = voyage, rules, craft, movements
        self.craft, self.tank, self.start = rules[craft].craft, rules.sublight(craft), start
        self.rocket = Rocket(self.craft.stages)
        self.spends = rules.tanks[self.tank].spends_delta_v
        self.margin = float(self.craft.typed.margin) / 100
        self.steps: Sequence[Step] = ()
        self.level = 0.0
        self._on_the_way = legs_on_the_way(set(movements))
        self._choices: dict[Movement, SpaceFlight | AirFlight | None] = {}
        self._budgets: dict[Movement, float] = {}

    def begin(self, steps: Sequence[Step], level: float) -> None:
        """Start a pass from the voyage's first step, with `level` mps in the tanks."""
        self.steps, self.level, self._budgets = steps, level, {}

    @property
    def reserved(self) -> list[float]:
        """These are the amounts of delta-V found necessary for flights that cannot pick their
        day.
        """
        flights = (each for each in self._choices.values() if isinstance(each, SpaceFlight))
        return [flight.least_on_its_day for flight in flights if flight.least_on_its_day]

    def find_level(self, level: float) -> None:
        """Correct the count of delta-V to what the tanks really held in play.

        While play goes as planned the budgets stand, or else the margin would shrink leg by leg.
        """
        if abs(self.level - level) > 1e-6:
            self.level, self._budgets = level, {}

    def pace_of(self, movement: Movement) -> Pace:
        return movement.head.pace or self.voyage.pace or movement.steps[0].usual_pace

    def _choice(self, movement: Movement) -> SpaceFlight | AirFlight | None:
        """Return the planner of the movement's flight, or None if there is only one way to fly
        it.
        """
        if movement not in self._choices:
            craft, found = self.craft, None
            if movement.head.kind in SPACE:
                conventions, pace = self.voyage.conventions, self.pace_of(movement)
                found = SpaceFlight(movement, craft, conventions, pace, self.start)
            self._choices[movement] = found
            if (
                craft.air_rocket
                and movement.steps[0].flies_in_air
                and movement.km
                and craft.speed.value
            ):
                self._choices[movement] = AirFlight(
                    movement, craft, craft.air_rocket, self.pace_of(movement)
                )
        return self._choices[movement]

    def _factor(self, movement: Movement, at_worst: bool) -> float:
        """Return the factor by which terrain and weather multiply the movement's delta-V.

        Budgets allow for the worst weather, and other callers for the likeliest.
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
        if movement.head.kind in WELL:
            return Demand.fixed(
                climb_of(self.craft, movement.head, level, movement.scale).flight.delta_v
            )
        return Demand.fixed(0)

    def _demand(self, step: Step, first: int, level: float) -> Demand | None:
        """Return the delta-V that a step asks for, when budgeting from leg `first` onward.

        A movement of several steps asks once, at its start.
        """
        movement, refills = self.movements[step.index], 0.0
        if self.tank == 0:
            refills = float(
                sum(self.rules[craft].craft.typed.refill_cost for craft in step.boarding)
            )
        if step.tank != self.tank or (
            step.leg.moves and movement.legs[0] >= first and not step.starts
        ):
            return Demand.fixed(refills) if refills else None
        if movement.legs[0] < first or not step.leg.moves:
            return Demand.fixed(refills + self._cost(step, likeliest_weather(step)))
        demand = self._calm_demand(movement, level).times(self._factor(movement, at_worst=True))
        typed = [each for each in movement.steps if each.leg.fuel is not None]
        if typed:
            untyped = 1 - float(sum(each.share for each in typed))
            alone = budgets([demand], level, self.margin)[0]
            demand = Demand.fixed(
                alone * untyped + float(sum(each.leg.fuel or 0 for each in typed))
            )
        return demand.plus(refills)

    def _refills(self, step: Step) -> bool:
        is_own_stop = step.craft == self.number and step.leg.refuels
        return is_own_stop and self.tank in self.rules.filled(self.number, step.leg)

    def _is_a_surprise(self, step: Step, knows_secrets: bool = False) -> bool:
        """Say whether the crew saves no fuel for this step, because they cannot foresee it.

        They plan for no fight in mid-flight, and for no secret leg unless they are on one.
        """
        interrupts = step.leg.kind == LegKind.COMBAT and step.index in self._on_the_way
        return interrupts or (step.head.secret and not knows_secrets)

    def _stretch(self, first: int, level: float) -> tuple[dict[int, Demand], Step | None]:
        """Return each step's demand for delta-V, from leg `first` up to the next refuelling.

        With them comes the step that refuels, if that is a stop.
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
                demands[index], level = demand, level - demand.least
            if self._refills(step):
                return demands, step
        return demands, None

    def _shares(self, first: int, level: float) -> dict[Movement, float]:
        """Share out the delta-V among the movements from leg `first` up to the next refuelling.

        A stop that adds only some fuel leaves the legs after it a claim on what is aboard now.
        """
        demands, stop = self._stretch(first, level)
        every, total = list(demands.values()), level
        shares = budgets(every, level, self.margin)
        for _ in range(MOST_STOPS_AHEAD):
            if not (stop and stop.leg.add_fuel):
                break
            total += float(stop.leg.add_fuel)
            later, stop = self._stretch(stop.index + 1, level)
            every += later.values()
            shares = list(map(min, shares, budgets(every, total, self.margin)))
        starts = ((self.steps[index], share) for index, share in zip(demands, shares, strict=True))
        return {self.movements[step.index]: share for step, share in starts if step.starts}

    def _budget(self, movement: Movement, level: float) -> float:
        """Return the delta-V that a movement may spend, including what terrain and weather add."""
        if self.rocket.endless:
            return math.inf
        if not self.spends or any(step.leg.fuel is not None for step in movement.steps):
            demand = self._calm_demand(movement, level).times(self._factor(movement, at_worst=True))
            return budgets([demand], level, self.margin)[0]
        if movement not in self._budgets:
            self._budgets = self._shares(movement.legs[0], level)
        return self._budgets[movement]

    def _chosen(self, movement: Movement, level: float, date: Date) -> Flight:
        choice = self._choice(movement)
        if choice is None:
            return UNKNOWN
        budget, factor = self._budget(movement, level), self._factor(movement, at_worst=True)
        if movement.log and (set_out_with := movement.log[0].budget) is not None:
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

    def fly(self, movement: Movement, date: Date) -> Refusal:
        """Choose the flight of a movement that begins on `date`, and store it in the movement's
        steps.

        Return the reason, if there is one, why it cannot be flown.
        """
        head, level = movement.head, self.level if self.spends else self.rocket.full
        choice, blocked = self._choice(movement), ""
        if head.kind in WELL:
            flight, blocked = climb_of(self.craft, head, level, movement.scale)
        else:
            flight = self._chosen(movement, level, date)
        is_paced = choice and choice.is_paced and not self.rocket.endless
        for step in movement.steps:
            step.flight, step.pace = flight, choice.pace if choice and is_paced else None
            start, end = float(step.before), float(step.before + step.share)
            step.delta_v = flight.delta_v * (
                spent_by(flight.burns, end) - spent_by(flight.burns, start)
            )
        if (
            head.hohmann
            and isinstance(choice, SpaceFlight)
            and not (choice.hohmann or choice.moving)
        ):
            blocked = "a Hohmann transfer needs two worlds in different orbits"
        if (
            blocked
            or self.rocket.endless
            or movement.is_under_way  # it is too late to refuse, so the tank decides
            or any(each.leg.fuel is not None for each in movement.steps)
        ):
            return Refusal(blocked)
        short = ""
        if isinstance(choice, SpaceFlight):
            short = choice.shortfall(flight, self._factor(movement, at_worst=False), level)
        if not (short or self.spends) and flight.delta_v > level + 1e-9:
            needed, full = number(flight.delta_v, 2), number(level, 2)
            short = f"it needs {needed} mps of delta-V, and full tanks hold {full}"
        return Refusal(short, bool(short))

    def _cost(self, step: Step, weather: str) -> float:
        if step.leg.fuel is not None:
            return float(step.leg.fuel)
        return delta_v_in(step, step.roughness_in(weather), self.voyage.conventions)

    def board(self, step: Step) -> None:
        """Refill this craft's delta-V if it comes aboard its ship as the step begins."""
        if self.number in step.boarding:
            self.level, self._budgets = self.rocket.ceiling(self.level), {}

    def follow(self, step: Step, weather: str) -> None:
        """Update the count of delta-V for one step, which may be any craft's."""
        for craft in step.boarding if self.tank == 0 else ():
            self.level -= float(self.rules[craft].craft.typed.refill_cost)
        if step.tank == self.tank:
            self.level -= self._cost(step, weather)
        self.level = max(0.0, self.level)
        if step.leg.fuel and not step.leg.moves and self._is_a_surprise(step):
            self._budgets = {}
        if self._refills(step):
            added = float(step.leg.add_fuel or self.rocket.full)
            self.level, self._budgets = min(self.rocket.ceiling(self.level), self.level + added), {}
