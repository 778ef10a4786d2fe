"""Bringing a log into line with a start that has changed since it was played.

What the dice decided stands: the courses, the mishaps and the weather. The fuel is worked out
again. A usage die keeps its rolls, and a face that a smaller die lacks counts as its highest.
"""

from collections.abc import Sequence

from shipyard.ships.design import Design
from shipyard.ships.references import embedded
from shipyard.travel.conversion import rules_of
from shipyard.travel.dice import Question, resolve
from shipyard.travel.engine import Halt, Journey, Outcome, records_of
from shipyard.travel.fuel.delta_v import DeltaV
from shipyard.travel.navigation.course import AS_PLANNED, Course, Mishap
from shipyard.travel.play import with_event
from shipyard.travel.slow_going import likeliest_weather
from shipyard.travel.state import State, Step
from shipyard.travel.voyage import Beginning, LogEntry, TankRecord, Voyage


def beginning_of(voyage: Voyage, ship: Design | None) -> Beginning:
    """From its outset, or with none from its own start."""
    rules, stores = rules_of(voyage, ship), voyage.outset.stores if voyage.outset else None
    state = stores.state_under(rules) if stores else rules.start()
    tanks, conditions = tuple(records_of(state, rules)), tuple(sorted(state.conditions))
    return Beginning(tanks=tanks, conditions=conditions, design=ship)


def with_beginning(voyage: Voyage, ship: Design | None) -> Voyage:
    """For one that was played by itself, so that it keeps its design once it is a vessel's."""
    if voyage.began or not voyage.log:
        return voyage
    return voyage.edit(began=beginning_of(voyage, ship and embedded(ship)))


def _as_recorded(began: Beginning, was: Beginning) -> Beginning:
    """A log that was played with one tank is not changed by there now being a second."""
    pairs = zip(began.tanks, was.tanks, strict=False)
    tanks = [_tank_as_recorded(now, then) for now, then in pairs]
    return began.edit(tanks=[*tanks, *began.tanks[len(tanks) :]])


def _tank_as_recorded(now: TankRecord, then: TankRecord) -> TankRecord:
    if now.unit == DeltaV.capacity_unit and not then.unit:
        return then  # format 2 records no delta-V for a rocket that sets out with its engine out
    return now if then.delta_v else now.edit(delta_v=None)


def replayed(voyage: Voyage, was: Beginning) -> Voyage:
    """`voyage.began` is its start now. The log ends before any entry that could not then be."""
    assert voyage.began
    if _as_recorded(voyage.began, was) == was:
        return voyage
    ship = voyage.began.design
    old = Journey(voyage.edit(began=was, outset=None), was.design)
    new, before = Journey(voyage.edit(log=(), rolls=()), ship), old.start
    for entry in voyage.log:
        after = old.state_after(entry)
        if entry.event:
            later = with_event(new.voyage, ship, entry.event)
        elif again := _again(entry, old, before, after, new):
            later = new.voyage.edit(log=[*new.voyage.log, again])
        else:
            return new.voyage
        new, before = new.after(later), after
    return new.voyage.edit(rolls=voyage.rolls)


def _again(
    entry: LogEntry, old: Journey, before: State, after: State, new: Journey
) -> LogEntry | None:
    """`before` and `after` are how things stood around the entry when it was played."""
    state, text, hours = new.now, entry.text, entry.hours
    if state.tanks == before.tanks and not (state.conditions - before.conditions):
        state = state._replace(tanks=after.tanks)
    elif Halt.DRY in entry.mishaps or (not entry.done and before.tanks != after.tanks):
        return None
    elif entry.done:
        was, step = old.steps[new.played], new.steps[new.played]
        count = _flown(old, was, before, entry, ())[1]
        outcome, wanted = _flown(new, step, state, entry, entry.rolls[len(entry.rolls) - count :])
        if outcome.ended or wanted > count:
            return None
        state, had = outcome.state, old.rules.reading(step.craft, old.levels_in(entry))
        has = new.rules.reading(step.craft, state.levels)
        text = text.replace(f"Fuel left: {had}.", f"Fuel left: {has}.")
        if hours and was.hours and step.hours and step.hours != was.hours:
            hours *= step.hours / was.hours  # a rocket's speed depends on its fuel
    state = state._replace(
        conditions=state.conditions - (before.conditions - after.conditions)
        | (after.conditions - before.conditions),
        of_carried=state.of_carried - (before.of_carried - after.of_carried)
        | (after.of_carried - before.of_carried),
    )
    return entry.edit(
        text=text, hours=hours, tanks=new.records(state), conditions=sorted(state.conditions)
    )


def _flown(
    journey: Journey, step: Step, state: State, entry: LogEntry, faces: Sequence[int]
) -> tuple[Outcome, int]:
    """With how many rolls the fuel took. Past the end of `faces`, each shows its highest."""
    asked = 0

    def ask(roll: Question) -> int:
        nonlocal asked
        highest, asked = max(roll.die.odds), asked + 1
        return min(faces[asked - 1], highest) if asked <= len(faces) else highest

    # A movement that ended halfway has been cut there, so only an Ace has an effect to come.
    course = Course(mishap=Mishap.ACE) if Mishap.ACE in entry.mishaps else AS_PLANNED
    state = state._replace(fate=Mishap.ACE if state.fate == Mishap.ACE else "")
    weather = entry.weather if entry.weather in step.leg.weather else likeliest_weather(step)
    outcome = resolve(journey.fly(step, state, course, weather), ask)
    return outcome, asked
