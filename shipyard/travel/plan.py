"""This module plans a voyage without rolling for it.

It takes the likeliest weather, no navigation dice, and the median of the usage die.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from shipyard.dates import Date
from shipyard.dice import chances
from shipyard.ships.design import Design
from shipyard.travel.engine import Halt, Journey, Outcome
from shipyard.travel.events import damaged
from shipyard.travel.flight import EVENLY, Burns, spent_by
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.kinds import Roughness
from shipyard.travel.leg import certain
from shipyard.travel.navigation.course import AS_PLANNED, Mishap
from shipyard.travel.slow_going import likeliest_weather
from shipyard.travel.state import Levels, Step
from shipyard.travel.tanks import FuelRules
from shipyard.travel.voyage import Voyage
from shipyard.units import ONE, ZERO


class PlannedLeg(NamedTuple):
    """A PlannedLeg is one row of a plan: a step, its hours, and the fuel before and after it."""

    step: Step
    rules: FuelRules
    weather: str
    hours: float | None
    before: Levels | None = None  # None for a leg that is never reached
    after: Levels | None = None
    reached: Fraction = ONE
    ended: Halt | Mishap | None = None
    played: bool = False

    @property
    def roughness(self) -> Roughness:
        return self.step.roughness_in(self.weather)

    @property
    def rule(self) -> FuelRule:
        """This is the fuel rule of the tank that pays for the leg."""
        return self.rules.tanks[self.step.tank]

    @property
    def shows_going(self) -> bool:
        """This is true if the leg's terrain and weather are worth showing.

        They are where they could change the leg, or where the GM gave them.
        """
        leg = self.step.leg
        is_given = bool(leg.terrain) or leg.weather != certain()
        return leg.moves and (is_given or self.rule.feels_going(leg.kind))

    def level(self, tank: int) -> Fraction | None:
        """Return what a tank holds after the leg, with its reserve, or None if that is not
        known.
        """
        is_known = self.ended != Halt.BLOCKED and self.rules.tanks[tank].unit
        return self.after[tank] if self.after and is_known else None

    def burns_from(self, tank: int) -> Burns:
        """Return the curve of when during the leg a tank's fuel is spent.

        Only a rocket's is not steady.
        """
        is_burnt = tank == self.step.tank and self.rule.spends_delta_v
        return self.step.burns if is_burnt else EVENLY

    def corners(self, tank: int) -> list[tuple[float, float]]:
        """Return the points of a tank's fuel plot: shares of the leg, each with the fuel left
        there.
        """
        if not (self.before and self.after):
            return []
        before, after = float(self.before[tank]), float(self.after[tank])
        reached, burns = float(self.reached), self.burns_from(tank)
        if self.rules.owners[tank] in self.step.boarding:  # it is filled as the leg begins
            return [(0, before), (0, after), (reached, after)]
        spent = spent_by(burns, reached) or 1
        inside = (corner for corner in burns[1:] if corner[0] < reached)
        between = [(time, before + (after - before) * fuel / spent) for time, fuel in inside]
        return [(0, before), *between, (reached, after)]

    @property
    def fuel(self) -> Fraction | None:
        """This is the fuel left after the leg, in the tank that pays for it."""
        return self.level(self.step.tank)

    @property
    def fuel_left(self) -> Fraction | None:
        """This is the fuel left after the leg in its craft's main tank, without the reserve.

        Of two tanks, the main one is the jump tank.
        """
        level = self.level(self.step.craft)
        return None if level is None else self.rules[self.step.craft].main(level)

    @property
    def delta_v_left(self) -> Fraction | None:
        tank = self.rules.sublight(self.step.craft)
        return self.level(tank) if self.rules.tanks[tank].spends_delta_v else None


class Plan:
    """A Plan gives the time and the fuel of every leg of a voyage, and where it fails if it does.

    Played legs come from the log, and the rest are worked out without dice.
    """

    def __init__(self, voyage: Voyage, ship: Design | None) -> None:
        self.journey = Journey(voyage, ship)
        self.voyage, self.ship = voyage, self.journey.ship
        self.rules = self.journey.rules
        self.obstacle = ""
        self.dry_chance = 0.0  # on the usage die, in the likeliest weather
        # How it may end on the usage die, and the median of those.
        self.endings, self.ending = self._prospects(), self.journey.now._replace(fate="")
        self.rows = [*self._played(), *self._ahead()]
        if self.journey.ended_dry:
            self.rows[-1] = self.rows[-1]._replace(ended=Halt.DRY)
        self.last = next((row for row in self.rows if row.ended), None)

    def _prospects(self) -> dict[Outcome, float]:
        """Return the states that the ship may be in before its next leg, each with its chance.

        There are several if the fuel dice of earlier plans have yet to be rolled.
        """
        outset, found = self.voyage.outset, dict[Outcome, float]()
        if self.voyage.log or not (outset and outset.prospects):
            return {Outcome(self.journey.now._replace(fate="")): 1.0}
        for (stores, is_dry), chance in outset.prospects.items():
            state = stores.state_under(self.rules)
            outcome = Outcome(state, Halt.DRY, ZERO) if is_dry else Outcome(state)
            found[outcome] = found.get(outcome, 0.0) + chance
        return found

    def _played(self) -> Iterator[PlannedLeg]:
        if not self.voyage.log:
            return
        journey = self.journey
        before, ship = journey.first_levels, self.ship
        steps, rules = iter(journey.steps), journey.rules_for(ship)
        for entry in self.voyage.log:
            after = journey.levels_in(entry)
            if entry.event and entry.event.changes_damage:
                ship = damaged(ship, entry.event)
                rules = journey.rules_for(ship)
            if entry.done:
                step = next(steps)
                known = entry.weather in step.leg.weather
                weather = entry.weather if known else likeliest_weather(step)
                yield PlannedLeg(step, rules, weather, entry.hours, before, after, played=True)
            before = after

    def _ahead(self) -> Iterator[PlannedLeg]:
        journey = self.journey
        spread: dict[Outcome, float] | None = self.endings
        before = self.ending.levels
        for step in journey.steps[journey.played :]:
            rules, weather = self.rules, likeliest_weather(step)
            if spread is None:
                yield PlannedLeg(step, rules, weather, step.hours)
                continue
            earlier = spread
            going = next((outcome for outcome in earlier if not outcome.ended), None)
            self.obstacle = journey.obstacle(step, (going or next(iter(earlier))).state)
            spread = self._spread_after(earlier, step, weather)
            self.endings, self.ending = spread, _median(spread, step.craft).state
            after = self.ending.levels
            is_certain = not rules.tanks[step.tank].rolls_dice or self._ran_dry_before(step)
            if self.obstacle:
                yield PlannedLeg(
                    step, rules, weather, step.hours, before, before, ZERO, Halt.BLOCKED
                )
                spread = None
            elif going and is_certain and all(outcome.ended for outcome in spread):
                last = next(iter(chances(journey.fly(step, going.state, AS_PLANNED, weather))))
                after = last.state.levels
                yield PlannedLeg(
                    step, rules, weather, step.hours, before, after, last.reached, last.ended
                )
                spread = None
            else:
                self.dry_chance = sum(p for outcome, p in spread.items() if outcome.ended)
                yield PlannedLeg(step, rules, weather, step.hours, before, after)
            before = after

    def _ran_dry_before(self, step: Step) -> bool:
        """Say whether the ship has already run dry on this step in play, and had no help since."""
        attempts = (
            entry
            for entry in reversed(self.voyage.log)
            if entry.done or entry.mishaps or (entry.event and entry.event.rescues)
        )
        last = next(attempts, None) if step.index == self.journey.played else None
        return last is not None and Halt.DRY in last.mishaps

    @property
    def has_run_dry(self) -> bool:
        """This is true if the ship has been stranded in play, and not merely in the plan."""
        last = self.last if self.stranded_leg else None
        return last is not None and (last.played or self._ran_dry_before(last.step))

    def _spread_after(
        self, spread: dict[Outcome, float], step: Step, weather: str
    ) -> dict[Outcome, float]:
        """Return the chance of each outcome after a step, given the chance of each before it."""
        after: dict[Outcome, float] = {}
        for last, weight in spread.items():
            flown = last if last.ended else self.journey.fly(step, last.state, AS_PLANNED, weather)
            for outcome, share in chances(flown).items():
                if outcome.ended and self.rules.tanks[step.tank].rolls_dice:
                    outcome = outcome._replace(reached=ZERO)
                after[outcome] = after.get(outcome, 0.0) + weight * share
        return after

    def _leg_that_ended(self, how: Halt) -> int | None:
        return self.last.step.index + 1 if self.last and self.last.ended == how else None

    @property
    def stranded_leg(self) -> int | None:
        return self._leg_that_ended(Halt.DRY)

    @property
    def blocked_leg(self) -> int | None:
        return self._leg_that_ended(Halt.BLOCKED)

    @property
    def flown(self) -> list[PlannedLeg]:
        return [row for row in self.rows if row.before is not None]

    @cached_property
    def hours(self) -> float:
        """This is the voyage's time up to where it ends, leaving out legs whose time is not
        known.
        """
        waited = sum(float(event.hours) for event in self.voyage.events)
        return waited + sum((row.hours or 0) * float(row.reached) for row in self.flown)

    @cached_property
    def elapsed(self) -> list[float]:
        """This lists the hours from setting out until each leg ends, with the waits between
        legs.
        """
        ends, hours = [], 0.0
        for entry in self.voyage.log:
            hours += entry.hours or 0
            if entry.done:
                ends.append(hours)
        for row, ahead in zip(self.rows[len(ends) :], self.journey.hours_ahead(), strict=True):
            hours += ahead * float(row.reached)
            ends.append(hours)
        return ends

    @cached_property
    def spans(self) -> list[float | None]:
        """This lists each leg's hours with any wait before it, or None where they are not known."""
        waits = self.voyage.waits
        return [
            None
            if row.hours is None and row.step.leg.moves
            else max(0, (row.hours or 0) + waits.get(row.step.index, 0))
            for row in self.rows
        ]

    def date_after(self, row: PlannedLeg) -> Date | None:
        """Return the date on which a leg ends, if the voyage has a date and the plan reaches the
        leg.
        """
        start = self.voyage.sets_out
        return start.plus(self.elapsed[row.step.index]) if start and row.before else None

    @property
    def today(self) -> Date | None:
        """This is the date that play has reached, or None if the voyage has no date."""
        start = self.voyage.sets_out
        return start.plus(sum(entry.hours or 0 for entry in self.voyage.log)) if start else None

    @property
    def untimed(self) -> list[int]:
        return [row.step.index + 1 for row in self.flown if row.hours is None and row.reached]

    @cached_property
    def has_dice(self) -> bool:
        return any(
            self.rules.tanks[step.tank].rolls_dice
            or (step.leg.moves and step.head.navigation)
            or (step.leg.moves and len(step.leg.weather) > 1)
            for step in self.journey.steps[self.journey.played :]
        )


def _median(spread: dict[Outcome, float], craft: int) -> Outcome:
    if len(spread) == 1:
        return next(iter(spread))
    total = 0.0
    for outcome in sorted(spread, key=lambda each: each.state.tanks[craft].fuel):
        total += spread[outcome]
        if total >= 0.5 - 1e-12:
            break
    return outcome


def flights_ahead(plan: Plan) -> list[int]:
    """Return the indexes of the flights between planets that can still be given another date."""
    steps = plan.journey.steps[plan.journey.played :]
    return [
        step.index for step in steps if step.starts and step.crossing and not step.crossing.is_local
    ]
