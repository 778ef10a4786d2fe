"""This module plays a voyage roll by roll.

All of the play is stored in the voyage, so it can be saved and resumed.
"""

import random
from fractions import Fraction
from typing import NamedTuple, TypeVar

from shipyard.dice import Chance, Roll, Roller, RollRequest, Then
from shipyard.errors import RefusedError
from shipyard.ships.design import Design
from shipyard.travel.enums import LegKind
from shipyard.travel.gm_logged_events import Event, sentences, state_after, story_of
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import inserted, new_leg, split, with_changed, with_new_course
from shipyard.travel.leg_grouping import movement_of
from shipyard.travel.leg_log_text import Rolled, log_text
from shipyard.travel.navigation.roll_results import (
    AS_PLANNED,
    ENDS_HALFWAY,
    NEVER_LEAVES,
    Course,
    Mishap,
    condition_name,
)
from shipyard.travel.prepared_voyage import PreparedVoyage, StepOutcome
from shipyard.travel.state import Step
from shipyard.travel.terrain_delays import likeliest_weather
from shipyard.travel.voyage import TankRecord, Voyage, VoyageLogEntry

Holder = TypeVar("Holder", VoyageLogEntry, TankRecord)


class LegResult(NamedTuple):
    """A LegResult is all that the dice decided about one leg."""

    course: Course
    weather: str
    outcome: StepOutcome
    piloting: Course = AS_PLANNED


class LegAttempt(NamedTuple):
    """This is the current leg, played as far as the rolls made so far take it.

    It has either the next roll that is wanted or the leg's result.
    """

    rolled: Rolled
    wanted: RollRequest | None = None
    result: LegResult | None = None


def attempt(prepared: PreparedVoyage, generator: random.Random | None = None) -> LegAttempt:
    """Play the current leg with the rolls made so far, and return how far that takes it.

    A random generator, if given, makes any rolls still wanted. If the attempt has neither a wanted
    roll nor a result, the voyage is over.
    """
    if prepared.played == len(prepared.steps):
        return LegAttempt([])
    roller = Roller(prepared.voyage.rolls, generator)
    reached = roller.play(_next_leg(prepared))
    if isinstance(reached, Roll):
        return LegAttempt(roller.rolled, wanted=roller.unanswered)
    return LegAttempt(roller.rolled, result=reached)


def _next_leg(prepared: PreparedVoyage) -> Chance[LegResult]:
    """Return the rolls that decide a voyage's next leg: navigation, weather, piloting and fuel."""
    step = prepared.steps[prepared.played]
    state = prepared.now

    def flown(course: Course, weather: str, piloting: Course = AS_PLANNED) -> Chance[LegResult]:
        def ended(outcome: StepOutcome) -> LegResult:
            lost = prepared.fuel_lost(step, course, piloting)
            after = prepared.after_leak(step, outcome.state, lost)
            if piloting.gains:
                conditions = after.conditions_of(step.craft) | {piloting.gains}
                after = after.with_conditions(step.craft, conditions)
            return LegResult(course, weather, outcome._replace(state=after), piloting)

        return Then(prepared.fly(step, state, course, weather), ended)

    def in_weather(course: Course, weather: str) -> Chance[LegResult]:
        piloted = prepared.piloting(step, state, weather)
        return Then(piloted, lambda piloting: flown(course, weather, piloting))

    def on_course(course: Course) -> Chance[LegResult]:
        if course.mishap in NEVER_LEAVES:
            return flown(course, likeliest_weather(step))
        return Then(prepared.weather(step), lambda weather: in_weather(course, weather))

    if prepared.obstacle(step, state):
        return flown(AS_PLANNED, likeliest_weather(step))
    return Then(prepared.course(step, state), on_course)


def advanced(voyage: Voyage, ship: Design | None, face: int | None = None) -> Voyage:
    """Return the voyage with `face` as the result of the roll that it was waiting for.

    The leg is logged once it needs no more rolls.
    """
    prepared = PreparedVoyage(voyage, ship)
    current = attempt(prepared)
    if face is not None:
        voyage = voyage.edit(playing=True, rolls=[*_faces(current.rolled), face])
        prepared.voyage = voyage
        current = attempt(prepared)
    if current.result is None:
        return voyage
    return _logged(prepared, current.rolled, current.result)


def _faces(rolled: Rolled) -> tuple[int, ...]:
    return tuple(face for _, face in rolled)


def _time_factor(prepared: PreparedVoyage, step: Step, course: Course) -> float:
    """Return a leg's real travel time divided by its planned time, after the navigation roll."""
    if not step.leg.moves:
        return 1.0
    if not step.starts:
        return prepared.now.time_factor
    if not step.movement_hours:
        return 1.0
    return course.hours(step.movement_hours) / step.movement_hours


def _share_flown(outcome: StepOutcome) -> Fraction:
    """Return how much of a leg was flown, rounded, but never to all of an unfinished leg."""
    if outcome.reached == 1:
        return Fraction(1)
    return min(outcome.reached.limit_denominator(10**6), Fraction(999_999, 10**6))


def _logged(prepared: PreparedVoyage, rolled: Rolled, result: LegResult) -> Voyage:
    """Return the voyage with an attempt at its current leg written into its log.

    A leg that ended early is cut in two at that point.
    """
    course, weather, outcome, piloting = result
    step = prepared.steps[prepared.played]
    time_factor = _time_factor(prepared, step, course)
    reached = _share_flown(outcome)
    hours = prepared.hours_in(step, weather)
    if hours:
        hours = hours * (time_factor + (piloting.factor - 1)) * float(reached)

    voyage = revealed(prepared.voyage)
    is_cut = 0 < reached < 1
    if is_cut:
        voyage = split(voyage, step.index, reached)
    if outcome.ended in ENDS_HALFWAY:
        rest = step.index + 1 if is_cut else step.index
        voyage = with_new_course(voyage, rest, since=step.index)
    # The entry keeps any legs that have just been changed, so that undoing it can put them back.
    planned = []
    if voyage is not prepared.voyage:
        parts = movement_of(prepared.voyage, step.index).legs
        planned = [index for index in parts if index >= step.index]
    replanned = planned
    if is_cut:
        replanned = [step.index] + [index + 1 for index in planned]

    is_under_way = (is_cut or not step.ends) and outcome.ended not in ENDS_HALFWAY
    budget = None
    if not step.leg.moves:
        time_factor = prepared.now.time_factor  # of the movement that this leg interrupts, if any
    elif is_under_way:
        budget = step.budget
    else:
        time_factor = 1.0

    state = outcome.state
    entry = VoyageLogEntry(
        text=log_text(prepared, step, rolled, course, piloting, outcome, hours),
        done=reached > 0,
        rolls=_faces(rolled),
        hours=hours,
        tanks=tuple(prepared.records(state)),
        conditions=tuple(sorted(state.conditions)),
        fate=state.fate,
        pace=time_factor,
        way=step.timing.way if step.timing else None,
        waited=step.timing.waited if step.timing and step.starts else 0,
        budget=budget,
        weather=weather,
        mishaps=tuple(sorted(filter(None, {course.mishap, piloting.mishap, outcome.ended}))),
        crew_story=sentences(course.story, piloting.story),
        fuel_lost=prepared.fuel_lost(step, course, piloting),
        planned=tuple(prepared.voyage.leg[index] for index in planned),
        replanned=tuple(voyage.leg[index] for index in replanned),
    )
    voyage = voyage.edit(playing=True, rolls=(), log=[*voyage.log, entry])
    if damage := prepared.crew_rolls and prepared.crew_rolls.damage((course, piloting)):
        *log, struck = with_event(voyage, prepared.ship, damage).log
        return voyage.edit(log=[*log, struck.edit(is_mishap=True)])
    return voyage


def revealed(voyage: Voyage) -> Voyage:
    """Return the voyage with the secret legs that the ship now sets out on shown to the players."""
    played = voyage.played
    if played == len(voyage.leg) or not voyage.leg[played].secret:
        return voyage
    rest = [index for index in movement_of(voyage, played).legs if index >= played]
    return with_changed(voyage, rest, lambda leg: leg.edit(secret=False))


def has_just_been_damaged(voyage: Voyage) -> bool:
    """Say whether the log ends with a leg and then the damage that its skill rolls did."""
    log = voyage.log
    return len(log) > 1 and log[-1].is_mishap and bool(log[-2].mishaps)


def roll_undone(voyage: Voyage) -> Voyage:
    """Return the voyage with its last dice roll undone, or its last log entry if it had none."""
    if voyage.rolls or not voyage.log:
        return voyage.edit(rolls=voyage.rolls[:-1])
    if has_just_been_damaged(voyage):
        voyage = voyage.edit(log=voyage.log[:-1])
    entry = voyage.log[-1]
    legs = _as_planned(list(voyage.leg), voyage.played - entry.done, entry)
    began = voyage.began if len(voyage.log) > 1 else None
    return voyage.edit(leg=legs, log=voyage.log[:-1], rolls=entry.rolls[:-1], began=began)


def _as_planned(legs: list[Leg], index: int, entry: VoyageLogEntry) -> list[Leg]:
    """Return a voyage's legs as they were before one log entry was played, in order to undo it.

    For example, a leg that a mishap cut in two is made whole again. The legs are returned unchanged
    if the GM has edited them since.
    """
    places = []
    for leg in entry.replanned:
        if leg not in legs[index:]:
            return legs
        places.append(legs.index(leg, index))
        index = places[-1] + 1
    cut_off = None
    if len(places) > max(1, len(entry.planned)):  # the first leg was cut in two
        cut_off = places.pop(1)
    for place, leg in zip(places, entry.planned, strict=False):
        legs[place] = leg
    if cut_off is not None:
        del legs[cut_off]
    return legs


def restarted(voyage: Voyage) -> Voyage:
    """Return the voyage as it was planned, with its log and its rolls wiped."""
    legs = list(voyage.leg)
    played = voyage.played
    for entry in reversed(voyage.log):
        played -= entry.done
        legs = _as_planned(legs, played, entry)
    return voyage.edit(leg=legs, log=(), rolls=(), playing=False, began=None)


def noted(voyage: Voyage, text: str) -> Voyage:
    """Return the voyage with a note added to its log, which changes neither fuel nor time."""
    entry = voyage.log[-1].edit(
        text=text,
        done=False,
        rolls=(),
        hours=0,
        mishaps=(),
        crew_story="",
        fuel_lost=0,
        is_mishap=False,
        planned=(),
        replanned=(),
        event=None,
        result=None,
    )
    return voyage.edit(log=[*voyage.log, entry])


def with_event(voyage: Voyage, ship: Design | None, event: Event) -> Voyage:
    """Return the voyage with an event logged, where the last leg played has left the ship."""
    before = PreparedVoyage(voyage, ship)
    entry = VoyageLogEntry(
        text="",
        done=False,
        hours=float(event.hours),
        tanks=tuple(before.records(before.now)),
        conditions=tuple(sorted(before.now.conditions)),
        fate=before.now.fate,
        pace=before.now.time_factor,
        event=event,
    )
    struck = PreparedVoyage(voyage.edit(log=[*voyage.log, entry]), before.ship)  # with its damage
    state = state_after(struck.now, struck.rules, event)
    entry = entry.edit(
        text=story_of(event, struck.rules, state),
        tanks=struck.records(state),
        conditions=sorted(state.conditions),
    )
    return voyage.edit(playing=True, log=[*voyage.log, entry])


def cured(voyage: Voyage, condition: str, craft: int = 0) -> Voyage:
    """Return the voyage with a log entry that ends one of a craft's lasting conditions."""

    def without(held: Holder) -> Holder:
        return held.edit(conditions=[key for key in held.conditions if key != condition])

    *log, entry = noted(voyage, f"{condition_name(condition)} ends.").log
    if craft:  # a carried craft's conditions are stored with its tank
        records = enumerate(entry.tanks)
        entry = entry.edit(tanks=[without(tank) if n == craft else tank for n, tank in records])
    else:
        entry = without(entry)
    return voyage.edit(log=[*log, entry])


def collision_damage(prepared: PreparedVoyage) -> tuple[int, int] | None:
    """Return the number of the craft that has just had a collision, and half its dHP.

    Return None if the log does not end in a collision.
    """
    log = prepared.voyage.log
    if not (log and Mishap.COLLISION in log[-1].mishaps and prepared.steps):
        return None
    # A collision where a part begins flies none of it, so that part is still ahead.
    index = prepared.played - 1 if log[-1].done else prepared.played
    craft = prepared.steps[min(index, len(prepared.steps) - 1)].craft
    stats = prepared.rules[craft].craft.stats
    if stats and Mishap.COLLISION in prepared.now.conditions_of(craft):
        return craft, int(stats.dst_hp.value // 2)
    return None


def next_movement(voyage: Voyage) -> Leg:
    for leg in voyage.leg[voyage.played :]:
        if leg.moves:
            return leg
    return new_leg(LegKind.INTERPLANETARY)


def is_fighting(voyage: Voyage) -> bool:
    """Say whether the next leg to be played is a fight."""
    played = voyage.played
    return played < len(voyage.leg) and voyage.leg[played].kind == LegKind.COMBAT


def fight(during: Leg) -> Leg:
    return new_leg(LegKind.COMBAT, during.craft)


def detour(during: Leg) -> Leg:
    """Return a new leg for a detour, half as long as the leg that it interrupts."""
    leg = new_leg(during.kind, during.craft).edit(name="Detour")
    if during.distance:
        return leg.edit(distance=during.distance.times(Fraction(1, 2)))
    return leg


def refuelling(during: Leg) -> Leg:
    return new_leg(LegKind.STOP, during.craft)


def maintenance(during: Leg) -> Leg:
    return Leg(kind=LegKind.STOP, name="Maintenance", maintenance=True)


def interrupted(voyage: Voyage, leg: Leg, at: Fraction) -> Voyage:
    """Return the voyage with a fight, a detour or a stop inserted part of the way along a leg.

    The leg is the next to be played, and `at` is the fraction of it that is flown first.
    """
    index = voyage.played
    if index < len(voyage.leg) and at and voyage.leg[index].moves:
        voyage = split(voyage, index, at)
        index += 1
    rest = _rest_of_movement(voyage, index)
    if not leg.moves or rest is None:
        return inserted(voyage, index, [leg.edit(continues=False)])
    # A like detour lengthens the movement. After any other, the rest needs a course of its own.
    other = voyage.leg[rest]
    is_alike = leg.kind == other.kind and voyage.craft_index(leg) == voyage.craft_index(other)
    if is_alike and leg.distance and other.distance:
        return inserted(voyage, index, [leg.edit(continues=True)])
    return inserted(with_new_course(voyage, rest), index, [leg.edit(continues=False)])


def _rest_of_movement(voyage: Voyage, index: int) -> int | None:
    """Return the index of the next travelling leg, if it continues a flight already begun."""
    for later in range(index, len(voyage.leg)):
        if voyage.leg[later].moves:
            sets_out = movement_of(voyage, later).legs[0] == later
            return None if sets_out else later
    return None


def flown_without_dice(voyage: Voyage, ship: Design | None) -> Voyage:
    """Play a voyage to its end without rolling any dice.

    Raise RefusedError if a roll is wanted, or if the ship would not arrive.
    """
    prepared = PreparedVoyage(voyage, ship)
    while not prepared.voyage.is_over:
        current = attempt(prepared)
        if current.wanted:
            raise RefusedError("it has dice to roll")
        if current.result is None:
            raise RefusedError("it has no legs")
        if current.result.outcome.ended:
            raise RefusedError(f"it would end on leg {prepared.played + 1}")
        prepared = prepared.after(_logged(prepared, current.rolled, current.result))
    return prepared.voyage


def played_out(voyage: Voyage, ship: Design | None, generator: random.Random) -> Voyage:
    """Roll every die at random until the voyage is over or needs the GM."""
    prepared = PreparedVoyage(voyage, ship)
    while True:
        current = attempt(prepared, generator)
        if current.result is None:
            return voyage
        voyage = _logged(prepared, current.rolled, current.result)
        if current.result.outcome.ended not in (None, Mishap.RESTART):
            return voyage
        prepared = prepared.after(voyage)
