"""This module plays a voyage's log again, after an amendment to it or to what came before it.

What the dice decided stands: the courses, the mishaps and the weather. The fuel is worked out
again. A usage die keeps its rolls, and a face that a smaller die lacks counts as its highest.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

from shipyard.dice import RollRequest, resolve
from shipyard.errors import RefusedError
from shipyard.ships.catalog_items_in_design import embedded
from shipyard.ships.design import Design
from shipyard.travel.craft_from_design import rules_of
from shipyard.travel.fuel.delta_v_rule import DeltaV
from shipyard.travel.navigation.roll_results import AS_PLANNED, Course, Mishap
from shipyard.travel.play import with_event
from shipyard.travel.prepared_voyage import (
    HaltReason,
    PreparedVoyage,
    StepOutcome,
    first_state,
    records_of,
)
from shipyard.travel.state import Step, VoyageState
from shipyard.travel.terrain_delays import weather_met
from shipyard.travel.voyage import LogStart, TankRecord, Voyage, VoyageLogEntry

T = TypeVar("T")


def beginning_of(voyage: Voyage, ship: Design | None) -> LogStart:
    """Return a record of the fuel, lasting harm and ship design with which a voyage starts.

    They come from the ship's earlier voyages in a campaign, or else from the voyage itself.
    """
    rules = rules_of(voyage, ship)
    state = first_state(voyage, rules)
    tanks = tuple(records_of(state, rules))
    return LogStart(tanks=tanks, conditions=tuple(sorted(state.conditions)), design=ship)


def with_beginning(voyage: Voyage, ship: Design | None) -> Voyage:
    """Return a played voyage with a record of its starting fuel and ship design, if it lacks one.

    It then keeps that design when it joins a campaign.
    """
    if voyage.began or not voyage.log:
        return voyage
    return voyage.edit(began=beginning_of(voyage, ship and embedded(ship)))


class LogDoesNotFit(RefusedError):
    """This error says that, after the GM edits a voyage's past, a leg cannot go as logged."""

    def __init__(self, leg: int, runs_dry: bool) -> None:
        if runs_dry:
            super().__init__(f"would then have run dry on leg {leg + 1}")
        else:
            super().__init__(f"could not then have gone as it did on leg {leg + 1}")


class OriginalPlay(NamedTuple):
    """This is a voyage as it was played, before the GM edited its log.

    For each entry of the edited log, `origins` has its index in the old log, or None if it is new.
    """

    voyage: Voyage
    origins: tuple[int | None, ...]

    @classmethod
    def whole(cls, voyage: Voyage) -> "OriginalPlay":
        """Return a record of a played voyage, to be replayed with each log entry in its old place.

        Use it after an edit that added, moved or removed no entry of the voyage's log.
        """
        return cls(voyage, tuple(range(len(voyage.log))))


def is_as_recorded(began: LogStart, was: LogStart) -> bool:
    """Say whether a voyage's starting fuel, harm and ship design still match those in its log.

    A second tank that the ship has gained since then does not count as a difference.
    """
    pairs = zip(began.tanks, was.tanks, strict=False)
    tanks = [_tank_as_recorded(now, then) for now, then in pairs]
    return began.edit(tanks=[*tanks, *began.tanks[len(tanks) :]]) == was


def _tank_as_recorded(now: TankRecord, then: TankRecord) -> TankRecord:
    if now.unit == DeltaV.capacity_unit and not then.unit:
        return then  # a log may have no delta-V for a rocket that set out with its engine out
    return now if then.delta_v else now.edit(delta_v=None)


def replayed(voyage: Voyage, played: OriginalPlay) -> Voyage:
    """Return the voyage with its log worked out again from the start, using the same dice rolls.

    The start is `voyage.began`. Raise LogDoesNotFit if a leg could not have gone as it did.
    """
    assert voyage.began and played.voyage.began
    ship = voyage.began.design
    was = played.voyage
    old = PreparedVoyage(was.edit(starting_state=None), played.voyage.began.design)
    states = [old.start, *map(old.state_after, was.log)]
    legs_behind = [0, *accumulate(entry.done for entry in was.log)]
    new = PreparedVoyage(voyage.edit(log=(), rolls=()), ship)
    for entry, origin in zip(voyage.log, played.origins, strict=True):
        if entry.event:
            line = with_event(new.voyage, ship, entry.event).log[-1]
            line = line.edit(result=entry.result, is_mishap=entry.is_mishap)
        else:
            assert origin is not None
            line = _again(entry, old, legs_behind[origin], states[origin], states[origin + 1], new)
        if line.result and (origin is None or new.now.tanks != states[origin].tanks):
            line = line.edit(result=line.result.edit(fuel=None))
        new = new.after(new.voyage.edit(log=[*new.voyage.log, line]))
    return new.voyage.edit(rolls=voyage.rolls)


def _again(
    entry: VoyageLogEntry,
    old: PreparedVoyage,
    leg: int,
    before: VoyageState,
    after: VoyageState,
    new: PreparedVoyage,
) -> VoyageLogEntry:
    """Return a log entry with its fuel and time worked out again, after an edit to earlier events.

    `before` and `after` are the ship's states around the entry when it was first played.
    """
    state = new.now
    is_same_leg = not entry.done or old.voyage.leg[leg].fuel == new.voyage.leg[new.played].fuel
    if is_same_leg and state.tanks == before.tanks and not (state.conditions - before.conditions):
        state = state._replace(tanks=after.tanks)
    elif HaltReason.DRY in entry.mishaps or (not entry.done and before.tanks != after.tanks):
        raise LogDoesNotFit(new.played, runs_dry=False)
    elif entry.done:
        entry, state = _with_new_fuel(entry, old, leg, before, new)
    state = state._replace(
        conditions=_changed_alike(state.conditions, before.conditions, after.conditions),
        of_carried=_changed_alike(state.of_carried, before.of_carried, after.of_carried),
    )
    return entry.edit(tanks=new.records(state), conditions=sorted(state.conditions))


def _changed_alike(now: frozenset[T], before: frozenset[T], after: frozenset[T]) -> frozenset[T]:
    """Apply to the set `now` the same additions and removals that turned `before` into `after`.

    Return the new set. This repeats a log entry's changes to a ship's lasting harms in a replay.
    """
    lost = before - after
    gained = after - before
    return (now - lost) | gained


def _with_new_fuel(
    entry: VoyageLogEntry, old: PreparedVoyage, leg: int, before: VoyageState, new: PreparedVoyage
) -> tuple[VoyageLogEntry, VoyageState]:
    """Fly a logged leg again with changed fuel, and return its new log entry and ship state."""
    old_step = old.steps[leg]
    step = new.steps[new.played]
    _, count = _flown(old, old_step, before, entry, ())
    fuel_rolls = entry.rolls[len(entry.rolls) - count :]
    outcome, wanted = _flown(new, step, new.now, entry, fuel_rolls)
    if outcome.ended or wanted > count:
        raise LogDoesNotFit(new.played, runs_dry=outcome.ended == HaltReason.DRY)
    had = old.rules.reading(step.craft, old.levels_in(entry))
    has = new.rules.reading(step.craft, outcome.state.levels)
    text = entry.text.replace(f"Fuel left: {had}.", f"Fuel left: {has}.")
    # A rocket's speed depends on its fuel. The old steps are those of the ship as it ended.
    hours = entry.hours
    is_comparable = not any(event.changes_damage for event in old.voyage.events)
    if hours and old_step.hours and step.hours and is_comparable:
        hours *= step.hours / old_step.hours
    return entry.edit(text=text, hours=hours), outcome.state


def _flown(
    prepared: PreparedVoyage,
    step: Step,
    state: VoyageState,
    entry: VoyageLogEntry,
    faces: Sequence[int],
) -> tuple[StepOutcome, int]:
    """Fly a logged leg again with its old dice, and return the outcome and the count of fuel rolls.

    `faces` are the old results. Any roll beyond those shows its highest face.
    """
    asked = 0

    def ask(roll: RollRequest) -> int:
        nonlocal asked
        asked += 1
        highest = max(roll.die.odds)
        if asked > len(faces):
            return highest
        return min(faces[asked - 1], highest)

    # A movement that ended halfway has been cut there, so only an Ace has an effect to come.
    course = Course(mishap=Mishap.ACE) if Mishap.ACE in entry.mishaps else AS_PLANNED
    if state.fate != Mishap.ACE:
        state = state._replace(fate="")
    weather = weather_met(step, entry.weather)
    outcome = resolve(prepared.fly(step, state, course, weather), ask)
    leaked = prepared.after_leak(step, outcome.state, entry.fuel_lost)
    return outcome._replace(state=leaked), asked
