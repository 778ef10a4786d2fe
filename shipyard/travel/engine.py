"""This module flies a voyage one step at a time, for the plan, the odds and play alike."""

from collections.abc import Iterator, Sequence
from copy import copy
from enum import StrEnum, auto
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from shipyard.dice import Chance, Die, Purpose, Roll, Then
from shipyard.model import words
from shipyard.ships.design import Design
from shipyard.travel.conversion import rules_of
from shipyard.travel.events import damaged
from shipyard.travel.fuel.delta_v import DeltaV
from shipyard.travel.kinds import LegKind
from shipyard.travel.movements import movements_of
from shipyard.travel.navigation.course import (
    AS_PLANNED,
    CONDITIONS,
    ENDS_HALFWAY,
    NERVES,
    NEVER_LEAVES,
    REPAIRABLE,
    Course,
    Mishap,
    condition_text,
)
from shipyard.travel.outset import Held
from shipyard.travel.slow_going import hours_in
from shipyard.travel.state import Levels, Spent, State, Step, Tank
from shipyard.travel.steps import Wake, steps_of
from shipyard.travel.tanks import FuelRules
from shipyard.travel.voyage import Beginning, LogEntry, TankRecord, Voyage
from shipyard.units import ONE, ZERO

HALF = Fraction(1, 2)


class Halt(StrEnum):
    """A Halt is a reason, other than a mishap, why a leg is not finished."""

    DRY = auto()
    BLOCKED = auto()


class Outcome(NamedTuple):
    """An Outcome says how things stand after a step, how far it got, and what cut it short."""

    state: State
    ended: Halt | Mishap | None = None
    reached: Fraction = ONE


def record_of(records: Sequence[TankRecord], rules: FuelRules, tank: int) -> TankRecord | None:
    """Return a log's record of one tank, or None if it has none.

    The craft may have gained or lost a stardrive since the log was written.
    """
    craft = rules.owners[tank]
    if craft >= len(records):
        return None
    main = records[craft]
    if main.delta_v and rules.tanks[tank].spends_delta_v:
        return main.delta_v
    return None if rules.is_second(tank) and main.unit != DeltaV.capacity_unit else main


def records_of(state: State, rules: FuelRules, last: Sequence[TankRecord] = ()) -> list[TankRecord]:
    """Return the records with which a log stores the tanks of a state, one for each craft.

    `last` has the records of the log's previous entry.
    """
    records = []
    for number, (tank, rule) in enumerate(zip(state.tanks, rules.tanks, strict=True)):
        # A rocket whose engine is taken off has no delta-V, but its fuel is as it was.
        kept = None if rule.unit else record_of(last, rules, number)
        records.append(kept or TankRecord(**tank._asdict(), full=rule.full, unit=rule.unit))
    for craft in range(len(rules)):
        if craft:
            own = sorted(state.conditions_of(craft) - NERVES)
            records[craft] = records[craft].edit(conditions=own)
        if rules.has_two(craft):
            records[craft] = records[craft].edit(delta_v=records[rules.sublight(craft)])
    return records[: len(rules)]


def _wake(held: Sequence[Held | None]) -> Wake:
    """Return what the previous voyage, as each craft's tank remembers it, means for the next
    leg.
    """
    jumped = frozenset(craft for craft, each in enumerate(held) if each and each.just_jumped)
    away = frozenset(craft for craft, each in enumerate(held) if each and each.is_out)
    return Wake(jumped, away, tuple(each.driven if each else 0.0 for each in held))


class Journey:
    """This is a voyage made ready to fly with one ship, with its legs turned into steps."""

    def __init__(self, voyage: Voyage, ship: Design | None) -> None:
        began = voyage.began if voyage.log else None
        if began and not voyage.outset:  # a vessel's voyage, opened by itself
            ship = began.design
        self.voyage, self.ship = voyage, ship
        self.rules = rules_of(voyage, reduce(damaged, voyage.events, ship))
        self.start, wake = self.rules.start(), Wake()
        if stores := voyage.outset.stores if voyage.outset else None:
            self.start, wake = (
                stores.state_under(self.rules),
                _wake(stores.held_by(self.rules)[: len(self.rules)]),
            )
        elif began:
            self.start = self.state_after(began)
        self.played = voyage.played
        self.now = self.state_after(voyage.log[-1]) if voyage.log else self.start
        stood = {self.played: self.now.levels}
        if self.played:
            # A movement that is under way keeps the burn that it began with.
            under_way = (m.legs[0] for m in movements_of(voyage) if m.legs[-1] >= self.played)
            if (begun := next(under_way, self.played)) < self.played:
                line = [n for n, entry in enumerate(voyage.log) if entry.done][begun]
                stood[begun] = self.levels_in(voyage.log[line - 1]) if line else self.first_levels
        self.steps, self.wake = steps_of(voyage, self.rules, self.start, wake, stood)
        if self.played and voyage.log[-1].done and not voyage.log[-1].rolls:
            self._recall_fight(self.steps[self.played - 1])

    def _recall_fight(self, last: Step) -> None:
        """A log of format 1 does not say that a combat's roll is waiting for the warp."""
        tank, rule = self.now.tanks[last.craft], self.rules[last.craft]
        waits = last.rolls_with_warp and last.leg.fuel is None and rule.warps(LegKind.HYPERSPACE)
        if waits and tank.owed is None:
            self.now = self.now.with_tank(last.craft, tank._replace(owed=last.leg.rounds))

    @property
    def ended_dry(self) -> bool:
        """This is true if the voyage is over and its last leg emptied the tank.

        That can happen in a final combat, which leaves no leg ahead to be stranded on.
        """
        for entry in reversed(self.voyage.log) if self.voyage.is_over else ():
            if entry.done or (entry.event and entry.event.rescues):
                return Halt.DRY in entry.mishaps
        return False

    def hours_ahead(self) -> Iterator[float]:
        """Yield the hours that each unflown leg will take.

        A movement that is under way keeps the speed that its roll gave it.
        """
        time_factor = self.now.time_factor
        for step in self.steps[self.played :]:
            time_factor = 1 if step.starts and step.leg.moves else time_factor
            yield (step.hours or 0) * (time_factor if step.leg.moves else 1)

    def after(self, voyage: Voyage) -> "Journey":
        """Return the prepared form of `voyage`, which is this same voyage played further.

        The steps are reused unless a leg or a burn may have changed.
        """
        is_changed = voyage.leg != self.voyage.leg or voyage.events != self.voyage.events
        is_changed = is_changed or any(step.timing for step in self.steps)
        if is_changed or any(rule.spends_delta_v for rule in self.rules.tanks):
            return Journey(voyage, self.ship)
        later = copy(self)
        later.voyage, later.played = voyage, voyage.played
        later.now = self.state_after(voyage.log[-1]) if voyage.log else self.start
        return later

    def state_after(self, entry: LogEntry | Beginning) -> State:
        """Return how things stood after a log entry, with the fuel fitted to today's tanks."""
        tanks = list(self.start.tanks)
        for number, rule in enumerate(self.rules.tanks):
            record = record_of(entry.tanks, self.rules, number)
            if record and (record.full or record.unit == rule.unit):
                tank = Tank(record.fuel, record.carry, record.streak, record.owed)
                tanks[number] = rule.resized(tank, record.unit, record.full)
        crafts = list(enumerate(entry.tanks))[1 : len(self.rules)]
        of_carried = frozenset((n, key) for n, record in crafts for key in record.conditions)
        fate, time_factor = (entry.fate, entry.pace) if isinstance(entry, LogEntry) else ("", 1.0)
        return State(tuple(tanks), frozenset(entry.conditions), fate, time_factor, of_carried)

    def levels_in(self, entry: LogEntry | Beginning) -> Levels:
        """Return the fuel that each tank held after a log entry, whatever has been shot away
        since.
        """
        levels = list(self.state_after(entry).levels)
        for number, rule in enumerate(self.rules.tanks):
            record = record_of(entry.tanks, self.rules, number)
            if record and record.unit == rule.unit:
                levels[number] = record.fuel
        return tuple(levels)

    @property
    def first_levels(self) -> Levels:
        """These are the fuel levels that a voyage in play set out with, whatever tanks it has
        now.
        """
        voyage = self.voyage
        if voyage.began:
            return self.levels_in(voyage.began)
        rules, stores = self.rules_for(self.ship), voyage.outset and voyage.outset.stores
        levels = list((stores.state_under(rules) if stores else rules.start()).levels)
        for number, rule in enumerate(rules.tanks):
            record = record_of(voyage.log[0].tanks, rules, number)
            if record and record.full and rule.full and record.unit == rule.unit:
                levels[number] *= record.full / rule.full  # the design may have been edited
        return tuple(levels)

    def rules_for(self, ship: Design | None) -> FuelRules:
        """Return the fuel rules of an earlier state of the ship, such as before it was damaged.

        If those count other fuels than today's do, return today's.
        """
        then = rules_of(self.voyage, ship)
        is_alike = [rule.unit for rule in then.tanks] == [rule.unit for rule in self.rules.tanks]
        return then if is_alike else self.rules

    def records(self, state: State) -> list[TankRecord]:
        return records_of(state, self.rules, self.voyage.log[-1].tanks if self.voyage.log else ())

    def condition_text(self, craft: int, key: str) -> str:
        return (
            f"{self.rules[craft].craft.name}: {condition_text(key)}"
            if craft
            else condition_text(key)
        )

    def obstacle(self, step: Step, state: State) -> str:
        """Say why a step cannot be flown from this state, or return "" if it can."""
        leg, conditions = step.leg, state.conditions_of(step.craft)
        if step.blocked or not conditions or leg.allow_anyway:
            return step.blocked
        jumps = leg.kind == LegKind.HYPERSPACE
        for key, stops in ((Mishap.JOKER, leg.moves), (Mishap.DRIVE_FAILURE, jumps)):
            if stops and key in conditions:
                return f"its {CONDITIONS[key].name.lower()} needs maintenance"
        return ""

    def course(self, step: Step, state: State) -> Chance[Course]:
        """Return the navigation roll with which a step sets out, or the planned course if it has
        none.
        """
        head = step.head
        if step.starts and head.moves and (navigation := head.navigation):
            outset = self.voyage.outset
            navigation = navigation.plotted_by(outset.navigator if outset else None)
            return navigation.course(self.voyage.conventions, state.conditions_of(step.craft))
        return AS_PLANNED

    def weather(self, step: Step) -> Chance[str]:
        """Return a step's weather, or the roll that picks it if the leg may have several."""
        weights = step.leg.weather
        if len(weights) == 1 or not step.leg.moves:
            return next(iter(weights))
        names, total = list(weights), sum(weights.values())
        odds = {face: float(weights[name] / total) for face, name in enumerate(names)}
        return Roll(
            "Weather",
            Die("the chances", odds, dict(enumerate(map(words, names)))),
            names.__getitem__,
            Purpose.WEATHER,
        )

    def hours_in(self, step: Step, weather: str) -> float | None:
        return hours_in(step, weather, self.rules[step.craft].craft, self.voyage.conventions)

    def fly(self, step: Step, state: State, course: Course, weather: str) -> Chance[Outcome]:
        """Fly one step on a given course and in a given weather.

        Return its outcome, or the fuel rolls that will decide that.
        """
        if self.obstacle(step, state):
            return Outcome(state, Halt.BLOCKED, ZERO)
        leg, rule = step.leg, self.rules.tanks[step.tank]
        if course is not AS_PLANNED:
            gained = {course.gains} if course.gains and course.mishap not in ENDS_HALFWAY else set()
            conditions = state.conditions_of(step.craft) - course.cures | gained
            state = state.with_conditions(step.craft, conditions)
            if course.mishap in NEVER_LEAVES:
                return self._kept_back(step, state, course.mishap)
        if leg.moves and step.starts:
            fate = course.mishap if course.mishap in (*ENDS_HALFWAY, Mishap.ACE) else None
            state = state.between_movements(fate or "")
        for craft in step.boarding:
            state = state._replace(tanks=self._boarded(state.tanks, craft))
        halts = leg.moves and state.fate in ENDS_HALFWAY and step.before + step.share > HALF
        part = max(ZERO, (HALF - step.before) / step.share) if halts else ONE

        def landed(spent: Spent) -> Outcome:
            after, reached = state.with_tank(step.tank, spent.tank), part
            ended: Halt | Mishap | None = None
            if spent.reached is not None and leg.moves:
                ended, reached = Halt.DRY, spent.reached
            elif halts:
                ended, conditions = Mishap(state.fate), state.conditions_of(step.craft)
                after = after.between_movements().with_conditions(step.craft, conditions | {ended})
            elif leg.moves and step.ends:
                for number in self.rules.of_craft(step.craft) if state.fate == Mishap.ACE else ():
                    after = after.with_tank(number, Tank(ZERO))
                after = after.between_movements()
            elif leg.kind == LegKind.STOP:
                after = self._after_stop(after, step)
            elif spent.reached is not None:
                ended = Halt.DRY
            return Outcome(after, ended, reached)

        spent = rule.spend(state.tanks[step.tank], step, step.roughness_in(weather), part)
        if step.rolls_with_warp and Mishap.DRIVE_FAILURE in state.conditions_of(step.craft):
            spent = Then(spent, lambda fought: rule.stalled(fought.tank))
        return landed(spent) if isinstance(spent, Spent) else Then(spent, landed)

    def _after_stop(self, state: State, step: Step) -> State:
        stop = step.leg
        for number in self.rules.filled(step.craft, stop) if stop.refuels else ():
            tank = self.rules.tanks[number].refuelled(state.tanks[number], stop.add_fuel or None)
            state = state.with_tank(number, tank)
        if stop.maintenance:
            return state._replace(conditions=state.conditions - REPAIRABLE, of_carried=frozenset())
        return state

    def _kept_back(self, step: Step, state: State, mishap: Mishap) -> Chance[Outcome]:
        """Return the outcome of a step that a mishap stops from setting out."""

        def stayed(spent: Spent) -> Outcome:
            return Outcome(state.with_tank(step.tank, spent.tank), mishap, ZERO)

        rule, tank = self.rules.tanks[step.tank], state.tanks[step.tank]
        return Then(rule.stalled(tank) if mishap == Mishap.DRIVE_FAILURE else Spent(tank), stayed)

    def _boarded(self, tanks: tuple[Tank, ...], craft: int) -> tuple[Tank, ...]:
        """Return the tanks after a carried craft comes aboard and refills at the ship's expense."""
        after = list(tanks)
        for number in self.rules.of_craft(craft):
            after[number] = self.rules.tanks[number].refuelled(Tank(tanks[number].fuel), None)
        if cost := self.rules[craft].craft.typed.refill_cost:
            after[0] = self.rules[0].drained(tanks[0], cost).tank
        return tuple(after)
