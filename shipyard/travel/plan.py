"""This module plans a voyage without rolling for it.

It takes the likeliest weather, no navigation dice, and the median of the usage die.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from shipyard.dates import Date
from shipyard.dice import Chance, chances
from shipyard.pausable_work import Work
from shipyard.ships.design import Design
from shipyard.travel.enums import Roughness
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.fuel_tanks_of_craft import FuelRules
from shipyard.travel.gm_logged_events import damaged
from shipyard.travel.leg import certain_weather
from shipyard.travel.navigation.roll_results import AS_PLANNED, Mishap
from shipyard.travel.prepared_voyage import HaltReason, PreparedVoyage, StepOutcome
from shipyard.travel.rocket_physics import EVENLY, Burns, spent_by
from shipyard.travel.state import Levels, Step
from shipyard.travel.terrain_delays import likeliest_weather, weather_met
from shipyard.travel.voyage import Voyage
from shipyard.units import ONE, ZERO

ALWAYS_CALM = certain_weather()


class PlannedLeg(NamedTuple):
    """A PlannedLeg is one leg's row in a voyage's plan: its hours, and fuel before and after."""

    step: Step
    rules: FuelRules
    weather: str
    hours: float | None
    before: Levels | None = None  # None for a leg that is never reached
    after: Levels | None = None
    reached: Fraction = ONE
    ended: HaltReason | Mishap | None = None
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

        That is so if they could change its fuel or time, or if the GM typed them.
        """
        leg = self.step.leg
        is_given = bool(leg.terrain) or leg.weather != ALWAYS_CALM
        return leg.moves and (is_given or self.rule.feels_going(leg.kind))

    def level(self, tank: int) -> Fraction | None:
        """Return a tank's fuel after the leg, including its reserve, or None if unknown."""
        if self.after and self.ended != HaltReason.BLOCKED and self.rules.tanks[tank].unit:
            return self.after[tank]
        return None

    def burns_from(self, tank: int) -> Burns:
        """Return the curve of a tank's fuel spent against time, over this leg.

        A rocket spends its delta-V in bursts, and any other fuel goes at a steady rate.
        """
        if tank == self.step.tank and self.rule.spends_delta_v:
            return self.step.burns
        return EVENLY

    def corners(self, tank: int) -> list[tuple[float, float]]:
        """Return the points that plot a tank's fuel on this leg: (fraction flown, fuel left)."""
        if not (self.before and self.after):
            return []
        before, after = float(self.before[tank]), float(self.after[tank])
        reached = float(self.reached)
        if self.rules.owners[tank] in self.step.boarding:  # it is filled as the leg begins
            return [(0, before), (0, after), (reached, after)]
        burns = self.burns_from(tank)
        spent = spent_by(burns, reached) or 1
        between = [
            (time, before + (after - before) * fuel / spent)
            for time, fuel in burns[1:]
            if time < reached
        ]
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

    def __init__(
        self, voyage: Voyage, ship: Design | None, prepared: PreparedVoyage | None = None
    ) -> None:
        self.prepared = prepared or PreparedVoyage(voyage, ship)
        self.voyage = voyage
        self.ship = self.prepared.ship
        self.rules = self.prepared.rules
        self.obstacle = ""
        self.dry_chance = 0.0  # on the usage die, in the likeliest weather
        # How it may end on the usage die, and the median of those.
        self.endings = self._prospects()
        self.ending = self.prepared.now._replace(fate="")
        self.rows = [*self._played(), *self._ahead()]
        if self.prepared.ended_dry:
            self.rows[-1] = self.rows[-1]._replace(ended=HaltReason.DRY)
        self.last = next((row for row in self.rows if row.ended), None)

    def _prospects(self) -> dict[StepOutcome, float]:
        """Return each state of fuel that the ship may have before its next leg, with its chance.

        There are several if earlier voyages, planned but not played, have fuel dice yet to roll.
        """
        starting_state = self.voyage.starting_state
        if self.voyage.log or not (starting_state and starting_state.prospects):
            return {StepOutcome(self.prepared.now._replace(fate="")): 1.0}
        found: dict[StepOutcome, float] = {}
        for (stores, is_dry), chance in starting_state.prospects.items():
            state = stores.state_under(self.rules)
            outcome = StepOutcome(state, HaltReason.DRY, ZERO) if is_dry else StepOutcome(state)
            found[outcome] = found.get(outcome, 0.0) + chance
        return found

    def _played(self) -> Iterator[PlannedLeg]:
        if not self.voyage.log:
            return
        prepared = self.prepared
        before = prepared.first_levels
        ship = self.ship
        rules = prepared.rules_for(ship)
        steps = iter(prepared.steps)
        for entry in self.voyage.log:
            after = prepared.levels_in(entry)
            if entry.event and entry.event.changes_damage:
                ship = damaged(ship, entry.event)
                rules = prepared.rules_for(ship)
            if entry.done:
                step = next(steps)
                weather = weather_met(step, entry.weather)
                yield PlannedLeg(step, rules, weather, entry.hours, before, after, played=True)
            before = after

    def _ahead(self) -> Iterator[PlannedLeg]:
        has_ended = False
        for step in self.prepared.steps[self.prepared.played :]:
            if has_ended:
                yield PlannedLeg(step, self.rules, likeliest_weather(step), step.hours)
            else:
                row = self._plan_step(step)
                has_ended = row.ended is not None
                yield row

    def _plan_step(self, step: Step) -> PlannedLeg:
        """Return the plan's row for the next unflown leg, and update the ship's likely fuel."""
        prepared = self.prepared
        weather = likeliest_weather(step)
        before = self.ending.levels
        going = next((outcome for outcome in self.endings if not outcome.ended), None)
        example = going or next(iter(self.endings))
        self.obstacle = prepared.obstacle(step, example.state)
        self.endings = self._spread_after(self.endings, step, weather)
        self.ending = _median(self.endings, step.craft).state

        row = PlannedLeg(step, self.rules, weather, step.hours, before, self.ending.levels)
        if self.obstacle:
            return row._replace(after=before, reached=ZERO, ended=HaltReason.BLOCKED)
        is_certain = not self.rules.tanks[step.tank].rolls_dice or self._ran_dry_before(step)
        if going and is_certain and all(outcome.ended for outcome in self.endings):
            last = next(iter(chances(prepared.fly(step, going.state, AS_PLANNED, weather))))
            return row._replace(after=last.state.levels, reached=last.reached, ended=last.ended)
        self.dry_chance = sum(chance for outcome, chance in self.endings.items() if outcome.ended)
        return row

    def _ran_dry_before(self, step: Step) -> bool:
        """Say whether the log shows the ship out of fuel on this leg, and not rescued since."""
        if step.index != self.prepared.played:
            return False
        for entry in reversed(self.voyage.log):
            if entry.done or entry.mishaps or (entry.event and entry.event.rescues):
                return HaltReason.DRY in entry.mishaps
        return False

    @property
    def has_run_dry(self) -> bool:
        """This is true if the ship has been stranded in play, and not merely in the plan."""
        if not (self.last and self.stranded_leg):
            return False
        return self.last.played or self._ran_dry_before(self.last.step)

    def _spread_after(
        self, spread: dict[StepOutcome, float], step: Step, weather: str
    ) -> dict[StepOutcome, float]:
        """Return the chance of each way that a leg may end, given the chances before the leg."""
        after: dict[StepOutcome, float] = {}
        for last, weight in spread.items():
            flown: Chance[StepOutcome] = last
            if not last.ended:
                flown = self.prepared.fly(step, last.state, AS_PLANNED, weather)
            if len(spread) == 1 and isinstance(flown, StepOutcome) and not flown.ended:
                return {flown: weight}  # the usual case, which spares hashing its Fractions thrice
            for outcome, share in chances(flown).items():
                if outcome.ended and self.rules.tanks[step.tank].rolls_dice:
                    outcome = outcome._replace(reached=ZERO)
                after[outcome] = after.get(outcome, 0.0) + weight * share
        return after

    def _leg_that_ended(self, how: HaltReason) -> int | None:
        if self.last and self.last.ended == how:
            return self.last.step.index + 1
        return None

    @property
    def stranded_leg(self) -> int | None:
        return self._leg_that_ended(HaltReason.DRY)

    @property
    def blocked_leg(self) -> int | None:
        return self._leg_that_ended(HaltReason.BLOCKED)

    @property
    def flown(self) -> list[PlannedLeg]:
        return [row for row in self.rows if row.before is not None]

    @cached_property
    def hours(self) -> float:
        """This is the voyage's total time in hours, leaving out legs whose time is unknown."""
        waited = sum(float(event.hours) for event in self.voyage.events)
        return waited + sum((row.hours or 0) * float(row.reached) for row in self.flown)

    @cached_property
    def elapsed(self) -> list[float]:
        """This lists the hours from setting out to the end of each leg, including waits."""
        ends = []
        hours = 0.0
        for entry in self.voyage.log:
            hours += entry.hours or 0
            if entry.done:
                ends.append(hours)
        for row, ahead in zip(self.rows[len(ends) :], self.prepared.hours_ahead(), strict=True):
            hours += ahead * float(row.reached)
            ends.append(hours)
        return ends

    @cached_property
    def spans(self) -> list[float | None]:
        """This lists each leg's hours with any wait before it, or None where they are not known."""
        waits = self.voyage.waits
        spans: list[float | None] = []
        for row in self.rows:
            if row.hours is None and row.step.leg.moves:
                spans.append(None)
            else:
                spans.append(max(0, (row.hours or 0) + waits.get(row.step.index, 0)))
        return spans

    def date_after(self, row: PlannedLeg) -> Date | None:
        """Return the date on which a leg ends, or None if it is undated or never reached."""
        start = self.voyage.sets_out
        if not (start and row.before):
            return None
        return start.plus(self.elapsed[row.step.index])

    @property
    def today(self) -> Date | None:
        """This is the date that play has reached, or None if the voyage has no date."""
        start = self.voyage.sets_out
        if not start:
            return None
        return start.plus(sum(entry.hours or 0 for entry in self.voyage.log))

    @property
    def untimed(self) -> list[int]:
        return [row.step.index + 1 for row in self.flown if row.hours is None and row.reached]

    @cached_property
    def shows_going(self) -> bool:
        """This is true if the terrain and weather of any leg are worth showing."""
        return any(row.shows_going for row in self.rows)

    @cached_property
    def has_dice(self) -> bool:
        crew = self.prepared.crew_rolls
        return any(
            self.rules.tanks[step.tank].rolls_dice
            or (crew and any(crew.checks(step)))
            or (step.leg.moves and step.head.navigation)
            or (step.leg.moves and len(step.leg.weather) > 1)
            for step in self.prepared.steps[self.prepared.played :]
        )


def planning(voyage: Voyage, ship: Design | None) -> Work[Plan]:
    """Work out and return a voyage's plan, yielding often so that the window stays responsive."""
    prepared = PreparedVoyage(voyage, ship)
    yield from prepared.making_steps()
    plan = Plan(voyage, ship, prepared)
    yield
    return plan


def _median(spread: dict[StepOutcome, float], craft: int) -> StepOutcome:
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
    steps = plan.prepared.steps[plan.prepared.played :]
    return [
        step.index for step in steps if step.starts and step.crossing and not step.crossing.is_local
    ]
