"""This module flies a voyage one leg at a time, for planning, for the odds and for play alike."""

from collections.abc import Iterator, Sequence
from copy import copy
from enum import StrEnum, auto
from fractions import Fraction
from functools import cached_property, partial, reduce
from typing import NamedTuple

from shipyard.base_model import words
from shipyard.dice import Chance, Die, Roll, RollPurpose, Then
from shipyard.pausable_work import Work, finish
from shipyard.ships.design import Design
from shipyard.travel.carryover_between_voyages import StoredTank
from shipyard.travel.craft_from_design import rules_of
from shipyard.travel.crew_rolls import CrewRolls
from shipyard.travel.enums import LegKind
from shipyard.travel.fuel.delta_v_rule import DeltaV
from shipyard.travel.fuel_tanks_of_craft import FuelRules
from shipyard.travel.gm_logged_events import damaged
from shipyard.travel.leg_grouping import movements_of
from shipyard.travel.leg_times_and_burns import CarryOver, Steps, making_steps
from shipyard.travel.navigation.roll_results import (
    AS_PLANNED,
    CONDITIONS,
    ENDS_HALFWAY,
    NAVIGATOR_CONDITIONS,
    NEVER_LEAVES,
    REPAIRABLE,
    Course,
    Mishap,
    condition_text,
)
from shipyard.travel.navigation.skill_roll import beside
from shipyard.travel.state import Levels, Step, Tank, TankAfterStep, VoyageState
from shipyard.travel.terrain_delays import hours_in
from shipyard.travel.voyage import LogStart, TankRecord, Voyage, VoyageLogEntry
from shipyard.units import ONE, ZERO

HALF = Fraction(1, 2)
STRIKES_LATER = (*ENDS_HALFWAY, Mishap.ACE)  # rolled on setting out, and felt further on


class HaltReason(StrEnum):
    """These are the reasons, other than a mishap, why a leg may not be finished."""

    DRY = auto()
    BLOCKED = auto()


class StepOutcome(NamedTuple):
    """This record holds the ship's state after a leg, how far it got, and what cut it short."""

    state: VoyageState
    ended: HaltReason | Mishap | None = None
    reached: Fraction = ONE


def record_of(records: Sequence[TankRecord], rules: FuelRules, tank: int) -> TankRecord | None:
    """Return the fuel that a log entry records for one tank, or None if it records none.

    The craft may have gained or lost a stardrive, and so a tank, since the log was written.
    """
    craft = rules.owners[tank]
    if craft >= len(records):
        return None
    main = records[craft]
    if main.delta_v and rules.tanks[tank].spends_delta_v:
        return main.delta_v
    if rules.is_second(tank) and main.unit != DeltaV.capacity_unit:
        return None
    return main


def records_of(
    state: VoyageState, rules: FuelRules, last: Sequence[TankRecord] = ()
) -> list[TankRecord]:
    """Return the fuel aboard as a voyage's log stores it, with one record for each craft.

    `last` has the records of the log's previous entry.
    """
    records = []
    for number, (tank, rule) in enumerate(zip(state.tanks, rules.tanks, strict=True)):
        # A rocket whose engine is taken off has no delta-V, but its fuel is as it was.
        kept = None if rule.unit else record_of(last, rules, number)
        records.append(kept or TankRecord(**tank._asdict(), full=rule.full, unit=rule.unit))
    for craft in range(len(rules)):
        if craft:
            own = sorted(state.conditions_of(craft) - NAVIGATOR_CONDITIONS)
            records[craft] = records[craft].edit(conditions=own)
        if rules.has_two(craft):
            records[craft] = records[craft].edit(delta_v=records[rules.sublight(craft)])
    return records[: len(rules)]


def first_state(voyage: Voyage, rules: FuelRules) -> VoyageState:
    """Return the fuel and lasting harm with which a ship starts a voyage.

    They come from its earlier voyages in a campaign, or else from the voyage's own settings.
    """
    if stores := voyage.starting_stores:
        return stores.state_under(rules)
    return rules.start()


def _carry_over(held: Sequence[StoredTank | None]) -> CarryOver:
    """Return what the last voyage carries over to this one, apart from fuel.

    That is which craft have just jumped, which are away from the ship, and the hours since each
    crew rested.
    """
    just_jumped, away = set(), set()
    driven = [0.0] * len(held)
    for craft, tank in enumerate(held):
        if tank is None:
            continue
        if tank.just_jumped:
            just_jumped.add(craft)
        if tank.is_out:
            away.add(craft)
        driven[craft] = tank.driven
    return CarryOver(frozenset(just_jumped), frozenset(away), tuple(driven))


class PreparedVoyage:
    """This is a voyage paired with a ship, with each leg's distance, time and burns worked out."""

    def __init__(self, voyage: Voyage, ship: Design | None) -> None:
        began = voyage.began if voyage.log else None
        if began and not voyage.starting_state:  # a vessel's voyage, opened by itself
            ship = began.design
        self.voyage = voyage
        self.ship = ship
        self.rules = rules_of(voyage, reduce(damaged, voyage.events, ship))
        self.start = self.rules.start()
        self._carried_in = CarryOver()
        if stores := voyage.starting_stores:
            self.start = stores.state_under(self.rules)
            self._carried_in = _carry_over(stores.held_by(self.rules)[: len(self.rules)])
        elif began:
            self.start = self.state_after(began)
        self.played = voyage.played
        self.now = self._state_at_end_of(voyage.log)
        self._steps: Steps | None = None

    def making_steps(self) -> Work[Steps]:
        """Work out each leg's distance, time and burns, unless that has been done already."""
        if self._steps is None:
            self._steps = yield from making_steps(
                self.voyage, self.rules, self.start, self._carried_in, self._known_levels()
            )
        return self._steps

    @cached_property
    def steps(self) -> list[Step]:
        return finish(self.making_steps()).in_order

    @cached_property
    def crew_rolls(self) -> CrewRolls | None:
        """These are the crew's GURPS skill rolls, or None on a voyage that has none."""
        if self.voyage.skill_rolls:
            return CrewRolls(self.voyage, self.rules, self.steps)
        return None

    @property
    def carry_over(self) -> CarryOver:
        return finish(self.making_steps()).carry_over

    def _state_at_end_of(self, log: Sequence[VoyageLogEntry]) -> VoyageState:
        return self.state_after(log[-1]) if log else self.start

    def _known_levels(self) -> dict[int, Levels]:
        """Return the fuel that the tanks really held in play, keyed by the index of a leg.

        It is given for the next leg, and for the first leg of any flight that is under way, so that
        such a flight keeps the burn that it began with.
        """
        known = {self.played: self.now.levels}
        if not self.played:
            return known
        for movement in movements_of(self.voyage):
            first = movement.legs[0]
            if first < self.played <= movement.legs[-1]:
                known[first] = self._levels_before(first)
                break
        return known

    def _levels_before(self, leg: int) -> Levels:
        log = self.voyage.log
        flown = [place for place, entry in enumerate(log) if entry.done]
        if flown[leg] == 0:
            return self.first_levels
        return self.levels_in(log[flown[leg] - 1])

    @property
    def ended_dry(self) -> bool:
        """This is true if the voyage is over and its last leg emptied the tank.

        That can happen in a final combat, which leaves no leg ahead to be stranded on.
        """
        if not self.voyage.is_over:
            return False
        for entry in reversed(self.voyage.log):
            if entry.done or (entry.event and entry.event.rescues):
                return HaltReason.DRY in entry.mishaps
        return False

    def hours_ahead(self) -> Iterator[float]:
        """Yield the hours that each unflown leg will take.

        A movement that is under way keeps the speed that its roll gave it.
        """
        time_factor = self.now.time_factor
        for step in self.steps[self.played :]:
            hours = step.hours or 0
            if step.leg.moves:
                if step.starts:
                    time_factor = 1
                hours *= time_factor
            yield hours

    def after(self, voyage: Voyage) -> "PreparedVoyage":
        """Return this voyage's calculated legs and state, updated after more of it is played.

        `voyage` is the same voyage with its longer log. Each leg's distance, time and fuel are
        reused, unless a leg or an engine burn may have changed.
        """
        is_changed = voyage.leg != self.voyage.leg or voyage.events != self.voyage.events
        is_changed = is_changed or any(step.timing for step in self.steps)
        if is_changed or any(rule.spends_delta_v for rule in self.rules.tanks):
            return PreparedVoyage(voyage, self.ship)
        later = copy(self)
        later.voyage = voyage
        later.played = voyage.played
        later.now = self._state_at_end_of(voyage.log)
        return later

    def state_after(self, entry: VoyageLogEntry | LogStart) -> VoyageState:
        """Return the ship's fuel and lasting harm after a log entry, fitted to today's tanks."""
        tanks = list(self.start.tanks)
        for number, rule in enumerate(self.rules.tanks):
            record = record_of(entry.tanks, self.rules, number)
            if record and (record.full or record.unit == rule.unit):
                tank = Tank(record.fuel, record.carry, record.streak, record.owed)
                tanks[number] = rule.resized(tank, record.unit, record.full)
        carried = enumerate(entry.tanks[1 : len(self.rules)], 1)
        of_carried = frozenset((craft, key) for craft, own in carried for key in own.conditions)
        conditions = frozenset(entry.conditions)
        if isinstance(entry, VoyageLogEntry):
            return VoyageState(tuple(tanks), conditions, entry.fate, entry.pace, of_carried)
        return VoyageState(tuple(tanks), conditions, of_carried=of_carried)

    def levels_in(self, entry: VoyageLogEntry | LogStart) -> Levels:
        """Return the fuel that each tank held after a log entry, even if it was later destroyed."""
        levels = list(self.state_after(entry).levels)
        for number, rule in enumerate(self.rules.tanks):
            record = record_of(entry.tanks, self.rules, number)
            if record and record.unit == rule.unit:
                levels[number] = record.fuel
        return tuple(levels)

    @property
    def first_levels(self) -> Levels:
        """These are the fuel levels that a played voyage began with, in the tanks it had then."""
        voyage = self.voyage
        if voyage.began:
            return self.levels_in(voyage.began)
        rules = self.rules_for(self.ship)
        levels = list(first_state(voyage, rules).levels)
        for number, rule in enumerate(rules.tanks):
            record = record_of(voyage.log[0].tanks, rules, number)
            if record and record.full and rule.full and record.unit == rule.unit:
                levels[number] *= record.full / rule.full  # the design may have been edited
        return tuple(levels)

    def rules_for(self, ship: Design | None) -> FuelRules:
        """Return the fuel rules for an earlier version of the ship, such as before it was damaged.

        If those count fuel in other units than the present rules do, return the present ones.
        """
        then = rules_of(self.voyage, ship)
        is_alike = [rule.unit for rule in then.tanks] == [rule.unit for rule in self.rules.tanks]
        return then if is_alike else self.rules

    def records(self, state: VoyageState) -> list[TankRecord]:
        if self.voyage.log:
            return records_of(state, self.rules, self.voyage.log[-1].tanks)
        return records_of(state, self.rules)

    def condition_text(self, craft: int, key: str) -> str:
        if craft:
            return f"{self.rules[craft].craft.name}: {condition_text(key)}"
        return condition_text(key)

    def obstacle(self, step: Step, state: VoyageState) -> str:
        """Say why the ship, in its given state, cannot fly a leg, or return "" if it can."""
        leg = step.leg
        conditions = state.conditions_of(step.craft)
        if step.blocked or not conditions or leg.allow_anyway:
            return step.blocked
        if leg.moves and Mishap.JOKER in conditions:
            broken = CONDITIONS[Mishap.JOKER]
        elif leg.kind == LegKind.HYPERSPACE and Mishap.DRIVE_FAILURE in conditions:
            broken = CONDITIONS[Mishap.DRIVE_FAILURE]
        else:
            return ""
        return f"its {broken.name.lower()} needs maintenance"

    def course(self, step: Step, state: VoyageState) -> Chance[Course]:
        """Return the navigation roll that begins a leg, or an on-time result if it has none."""
        if not (step.starts and step.head.moves):
            return AS_PLANNED
        timed = self._course_by_its_rule(step, state)
        crew = self.crew_rolls
        if crew and (check := crew.navigation_check(step)):
            return beside(crew.roll(check, step, state), timed)
        return timed

    def piloting(self, step: Step, state: VoyageState, weather: str) -> Chance[Course]:
        """Return the Piloting or Driving roll for a hard leg, or else an on-time result."""
        crew = self.crew_rolls
        if crew and (check := crew.piloting_check(step, weather)):
            return crew.roll(check, step, state)
        return AS_PLANNED

    def fuel_lost(self, step: Step, *courses: Course) -> Fraction:
        """Return the fuel that the mishaps of a leg's skill rolls take from its tank."""
        leaks = sum(course.mishap == Mishap.LOST_FUEL for course in courses)
        if leaks and self.crew_rolls:
            return leaks * self.crew_rolls.leak(step)
        return ZERO

    def after_leak(self, step: Step, state: VoyageState, lost: Fraction) -> VoyageState:
        """Return the ship's state once the tank that pays for a leg has lost some fuel."""
        if not lost:
            return state
        rule = self.rules.tanks[step.tank]
        return state.with_tank(step.tank, rule.drained(state.tanks[step.tank], lost).tank)

    def _course_by_its_rule(self, step: Step, state: VoyageState) -> Chance[Course]:
        navigation = step.head.navigation
        if navigation is None:
            return AS_PLANNED
        if self.voyage.starting_state:
            navigation = navigation.plotted_by(self.voyage.starting_state.navigator)
        return navigation.course(self.voyage.conventions, state.conditions_of(step.craft))

    def weather(self, step: Step) -> Chance[str]:
        """Return the weather on a leg of a voyage, or the dice roll that picks it from several."""
        weights = step.leg.weather
        if len(weights) == 1 or not step.leg.moves:
            return next(iter(weights))
        names = list(weights)
        total = sum(weights.values())
        odds = {face: float(weights[name] / total) for face, name in enumerate(names)}
        labels = {face: words(name) for face, name in enumerate(names)}
        die = Die("the chances", odds, labels)
        return Roll("Weather", die, lambda face: names[face], RollPurpose.WEATHER)

    def hours_in(self, step: Step, weather: str) -> float | None:
        return hours_in(step, weather, self.rules[step.craft].craft, self.voyage.conventions)

    def fly(
        self, step: Step, state: VoyageState, course: Course, weather: str
    ) -> Chance[StepOutcome]:
        """Fly one leg of a voyage, given the result of its navigation roll and its weather.

        Return the leg's outcome, or the fuel rolls that will decide that.
        """
        if self.obstacle(step, state):
            return StepOutcome(state, HaltReason.BLOCKED, ZERO)
        leg = step.leg
        rule = self.rules.tanks[step.tank]
        if course is not AS_PLANNED:
            conditions = state.conditions_of(step.craft) - course.cures
            if course.gains and course.mishap not in ENDS_HALFWAY:
                conditions |= {course.gains}
            state = state.with_conditions(step.craft, conditions)
            if course.mishap in NEVER_LEAVES:
                return self._kept_back(step, state, course.mishap)
        if leg.moves and step.starts:
            fate = course.mishap if course.mishap in STRIKES_LATER else None
            state = state.between_movements(fate or "")
        for craft in step.boarding:
            state = state._replace(tanks=self._boarded(state.tanks, craft))

        part = ONE
        if leg.moves and state.fate in ENDS_HALFWAY and step.before + step.share > HALF:
            part = max(ZERO, (HALF - step.before) / step.share)
        spent = rule.spend(state.tanks[step.tank], step, step.roughness_in(weather), part)
        if step.rolls_with_warp and Mishap.DRIVE_FAILURE in state.conditions_of(step.craft):
            spent = Then(spent, lambda fought: rule.stalled(fought.tank))
        if isinstance(spent, TankAfterStep):
            return self._outcome(step, state, part, spent)
        return Then(spent, partial(self._outcome, step, state, part))

    def _outcome(
        self, step: Step, state: VoyageState, part: Fraction, spent: TankAfterStep
    ) -> StepOutcome:
        """Return the ship's state after a leg, and whether it was cut short, given the fuel spent.

        `part` is the fraction of the leg that is flown, which is under 1 if a mishap ends it.
        """
        leg = step.leg
        after = state.with_tank(step.tank, spent.tank)
        if spent.reached is not None and leg.moves:
            return StepOutcome(after, HaltReason.DRY, spent.reached)
        if part != 1:
            mishap = Mishap(state.fate)
            conditions = state.conditions_of(step.craft) | {mishap}
            after = after.between_movements().with_conditions(step.craft, conditions)
            return StepOutcome(after, mishap, part)
        if leg.moves and step.ends:
            if state.fate == Mishap.ACE:
                for number in self.rules.of_craft(step.craft):
                    after = after.with_tank(number, Tank(ZERO))
            return StepOutcome(after.between_movements())
        if leg.kind == LegKind.STOP:
            return StepOutcome(self._after_stop(after, step))
        if spent.reached is not None:  # a combat is fought to its end, even on an empty tank
            return StepOutcome(after, HaltReason.DRY)
        return StepOutcome(after)

    def _after_stop(self, state: VoyageState, step: Step) -> VoyageState:
        stop = step.leg
        if stop.refuels:
            for number in self.rules.filled(step.craft, stop):
                rule = self.rules.tanks[number]
                tank = rule.refuelled(state.tanks[number], stop.add_fuel or None)
                state = state.with_tank(number, tank)
        if stop.maintenance:
            return state._replace(conditions=state.conditions - REPAIRABLE, of_carried=frozenset())
        return state

    def _kept_back(self, step: Step, state: VoyageState, mishap: Mishap) -> Chance[StepOutcome]:
        """Return the outcome of a leg on which a mishap keeps the ship from setting out at all."""

        def stayed(spent: TankAfterStep) -> StepOutcome:
            return StepOutcome(state.with_tank(step.tank, spent.tank), mishap, ZERO)

        tank = state.tanks[step.tank]
        if mishap == Mishap.DRIVE_FAILURE:
            return Then(self.rules.tanks[step.tank].stalled(tank), stayed)
        return Then(TankAfterStep(tank), stayed)

    def _boarded(self, tanks: tuple[Tank, ...], craft: int) -> tuple[Tank, ...]:
        """Return the tanks after a carried craft comes aboard and refills at the ship's expense."""
        after = list(tanks)
        for number in self.rules.of_craft(craft):
            after[number] = self.rules.tanks[number].refuelled(Tank(tanks[number].fuel), None)
        if cost := self.rules[craft].craft.typed.refill_cost:
            after[0] = self.rules[0].drained(tanks[0], cost).tank
        return tuple(after)
