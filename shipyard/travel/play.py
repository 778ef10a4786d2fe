"""This module plays a voyage roll by roll.

All of the play is stored in the voyage, so it can be saved and resumed.
"""

import random
from fractions import Fraction
from typing import NamedTuple, TypeVar

from shipyard.dice import Question, resolve
from shipyard.errors import RefusedError
from shipyard.ships.design import Design
from shipyard.travel.edits import inserted, new_leg, split, with_changed, with_new_course
from shipyard.travel.engine import Halt, Journey, Outcome
from shipyard.travel.events import Event, state_after, story_of
from shipyard.travel.flight import Rocket, spent_by
from shipyard.travel.kinds import SPACE, Chassis, LegKind
from shipyard.travel.leg import Leg
from shipyard.travel.movements import movement_of
from shipyard.travel.navigation.course import (
    AS_PLANNED,
    ENDS_HALFWAY,
    MISHAPS,
    NEVER_LEAVES,
    Course,
    Mishap,
    condition_name,
)
from shipyard.travel.slow_going import likeliest_weather
from shipyard.travel.state import Step
from shipyard.travel.tanks import FuelRules
from shipyard.travel.voyage import LogEntry, TankRecord, Voyage
from shipyard.units import duration

BY_CHASSIS = {
    Chassis.LAND: "rolls to a stop",
    Chassis.SKIMMER: "drops to the ground and skids",
    Chassis.SEA: "is adrift on the current",
    Chassis.SUBMARINE: "loses ballast control and floods",
    Chassis.AIR: "stalls",
}
BY_LEG = {
    LegKind.ORBITAL: "is left in a decaying orbit",
    LegKind.INTERPLANETARY: "is adrift in space",
    LegKind.HYPERSPACE: "drops out of hyperspace and drifts",
    LegKind.LAUNCH: "falls back short of orbit",
    LegKind.LANDING: "loses control of its re-entry",
    LegKind.COMBAT: "is adrift",
}
Holder = TypeVar("Holder", LogEntry, TankRecord)
Rolled = list[tuple[Question, int]]


class Attempt(NamedTuple):
    """This is the current leg, played as far as the rolls made so far take it.

    It has either the next roll that is wanted or the leg's result.
    """

    rolled: Rolled
    wanted: Question | None = None
    result: tuple[Course, str, Outcome] | None = None


class _Unrolled(Exception):
    pass


def attempt(journey: Journey, generator: random.Random | None = None) -> Attempt:
    """Play the current leg with the rolls made so far, and return how far that takes it.

    A random generator, if given, makes any rolls still wanted. If the attempt has neither a wanted
    roll nor a result, the voyage is over.
    """
    if journey.played == len(journey.steps):
        return Attempt([])
    step, state = journey.steps[journey.played], journey.now
    rolled: Rolled = []
    faces = iter(journey.voyage.rolls)

    def ask(roll: Question) -> int:
        face = next(faces, None)
        if face is None or not roll.die.has(face):
            if generator is None:
                raise _Unrolled(roll)
            face = roll.die.roll(generator)
        rolled.append((roll, face))
        return face

    try:
        blocked = journey.obstacle(step, state)
        course = AS_PLANNED if blocked else resolve(journey.course(step, state), ask)
        stays = blocked or course.mishap in NEVER_LEAVES
        weather = likeliest_weather(step) if stays else resolve(journey.weather(step), ask)
        outcome = resolve(journey.fly(step, state, course, weather), ask)
    except _Unrolled as stop:
        return Attempt(rolled, stop.args[0])
    return Attempt(rolled, None, (course, weather, outcome))


def advanced(voyage: Voyage, ship: Design | None, face: int | None = None) -> Voyage:
    """Return the voyage with `face` as the result of the roll that it was waiting for.

    The leg is logged once it needs no more rolls.
    """
    journey = Journey(voyage, ship)
    current = attempt(journey)
    if face is not None:
        journey.voyage = voyage.edit(playing=True, rolls=[*(f for _, f in current.rolled), face])
        voyage, current = journey.voyage, attempt(journey)
    return _logged(journey, current.rolled, *current.result) if current.result else voyage


def _logged(
    journey: Journey, rolled: Rolled, course: Course, weather: str, outcome: Outcome
) -> Voyage:
    """Return the voyage with an attempt at its current leg written into its log.

    A leg that ended early is cut in two at that point.
    """
    voyage, step, state = journey.voyage, journey.steps[journey.played], outcome.state
    time_factor = journey.now.time_factor if step.leg.moves else 1.0
    if step.starts and step.leg.moves:
        time_factor = (
            course.hours(step.movement_hours) / step.movement_hours if step.movement_hours else 1.0
        )
    # Near enough to read, but never all of a leg that was not finished.
    reached = outcome.reached.limit_denominator(10**6) if outcome.ended else Fraction(1)
    reached = min(reached, Fraction(999_999, 10**6)) if outcome.reached < 1 else reached
    hours = journey.hours_in(step, weather)
    hours = hours and hours * time_factor * float(reached)
    cut = 0 < reached < 1
    voyage = revealed(voyage)
    if cut:
        voyage = split(voyage, step.index, reached)
    if outcome.ended in ENDS_HALFWAY:
        voyage = with_new_course(voyage, step.index + cut, since=step.index)
    changed = voyage is not journey.voyage
    parts = movement_of(journey.voyage, step.index).legs if changed else []
    ahead = [index for index in parts if index >= step.index]
    after = [step.index, *(index + 1 for index in ahead)] if cut else ahead
    under_way = step.leg.moves and (cut or not step.ends) and outcome.ended not in ENDS_HALFWAY
    entry = LogEntry(
        text=_story(journey, step, rolled, course, outcome, hours),
        done=reached > 0,
        rolls=tuple(face for _, face in rolled),
        hours=hours,
        tanks=tuple(journey.records(state)),
        conditions=tuple(sorted(state.conditions)),
        fate=state.fate,
        pace=time_factor if under_way else 1.0 if step.leg.moves else journey.now.time_factor,
        way=step.timing.way if step.timing else None,
        waited=step.timing.waited if step.timing and step.starts else 0,
        budget=step.budget if under_way else None,
        weather=weather,
        mishaps=tuple(sorted(filter(None, {course.mishap, outcome.ended}))),
        planned=tuple(journey.voyage.leg[index] for index in ahead),
        replanned=tuple(voyage.leg[index] for index in after),
    )
    return voyage.edit(playing=True, rolls=(), log=[*voyage.log, entry])


def revealed(voyage: Voyage) -> Voyage:
    """Return the voyage with its current movement no longer secret, since the ship sets out on
    it.
    """
    played = voyage.played
    if played == len(voyage.leg) or not voyage.leg[played].secret:
        return voyage
    rest = [index for index in movement_of(voyage, played).legs if index >= played]
    return with_changed(voyage, rest, lambda leg: leg.edit(secret=False))


def leg_text(step: Step) -> str:
    return f"Leg {step.index + 1}, {step.leg.title}"


def roll_text(roll: Question, face: int) -> str:
    return f"{roll.name} ({roll.die.name}): {roll.die.show(face)}"


def runs_dry(rules: FuelRules, step: Step, verb: str = "runs") -> str:
    """Return the words for a craft's running out of fuel, naming the fuel if it has two tanks."""
    if not rules.has_two(step.craft):
        return f"{verb} dry"
    return f"{verb} out of {'delta-V' if rules.is_second(step.tank) else 'jump fuel'}"


def is_braking(rules: FuelRules, step: Step, reached: Fraction) -> bool:
    """Say whether a rocket that is `reached` of the way through a step has finished speeding up."""
    flight, leg = step.flight, step.leg
    if not (rules.tanks[step.tank].spends_delta_v and leg.kind in SPACE and leg.fuel is None):
        return False
    spent = spent_by(flight.burns, float(step.before + step.share * reached)) * flight.delta_v
    return 0 < flight.first_burn <= spent + 1e-9


def when_dry(rules: FuelRules, step: Step) -> str:
    """Return the words for what happens to a craft that runs out of fuel on this step."""
    if step.leg.kind in SPACE and Rocket(rules[step.craft].craft.stages).never_brakes:
        return "stops dead"
    return BY_CHASSIS.get(step.chassis) or BY_LEG.get(step.leg.kind, "stalls")


def _story(
    journey: Journey,
    step: Step,
    rolled: Rolled,
    course: Course,
    outcome: Outcome,
    hours: float | None,
) -> str:
    """Return the sentences in which the log tells of an attempt at a leg."""
    rule, before, after = journey.rules[step.craft], journey.now, outcome.state
    lines = [leg_text(step)]
    lines += [roll_text(roll, face) for roll, face in rolled]
    if isinstance(mishap := course.mishap or outcome.ended, Mishap):
        lines.append(MISHAPS[mishap])
    is_plain = course.verdict and not course.mishap  # it must not read as the last fuel roll's
    lines.append(f"Navigation: {course.verdict.lower()}" if is_plain else course.verdict)
    if outcome.ended == Halt.BLOCKED:
        lines.append(f"{rule.craft.name} cannot fly it: {journey.obstacle(step, before)}")
    elif outcome.ended == Halt.DRY and is_braking(journey.rules, step, outcome.reached):
        dry = runs_dry(journey.rules, step)
        lines.append(f"{rule.craft.name} {dry} while braking, and is adrift")
    elif outcome.ended == Halt.DRY:
        way = (
            f"{float(outcome.reached):.0%} of the way along" if outcome.reached else "at the start"
        )
        dry, fate = runs_dry(journey.rules, step), when_dry(journey.rules, step)
        lines.append(f"{rule.craft.name} {dry} {way} and {fate}")
    if hours:
        lines.append(f"It takes {duration(hours)}")
    spent = outcome.reached or after.tanks[step.tank] != before.tanks[step.tank]
    if journey.rules.counted(step.craft) and spent and outcome.ended != Halt.DRY:
        lines.append(f"Fuel left: {journey.rules.reading(step.craft, after.levels)}")
    had, has = before.every_condition, after.every_condition
    lines += [journey.condition_text(*each) for each in has if each not in had]
    lines += [f"{condition_name(key)} ends" for craft, key in had if (craft, key) not in has]
    return ". ".join(filter(None, lines)) + "."


def roll_undone(voyage: Voyage) -> Voyage:
    """Return the voyage as it was before its last roll, or before a last log entry with no
    rolls.
    """
    if voyage.rolls or not voyage.log:
        return voyage.edit(rolls=voyage.rolls[:-1])
    entry = voyage.log[-1]
    legs = _as_planned(list(voyage.leg), voyage.played - entry.done, entry)
    began = voyage.began if voyage.log[1:] else None
    return voyage.edit(leg=legs, log=voyage.log[:-1], rolls=entry.rolls[:-1], began=began)


def _as_planned(legs: list[Leg], index: int, entry: LogEntry) -> list[Leg]:
    """Put back the legs that a log entry changed, unless the GM has edited them since."""
    places = []
    for leg in entry.replanned:
        if leg not in legs[index:]:
            return legs
        places.append(legs.index(leg, index))
        index = places[-1] + 1
    cut_off = [places.pop(1)] if len(places) > max(1, len(entry.planned)) else []
    for place, leg in zip(places, entry.planned, strict=False):
        legs[place] = leg
    return [leg for place, leg in enumerate(legs) if place not in cut_off] if cut_off else legs


def restarted(voyage: Voyage) -> Voyage:
    """Return the voyage as it was planned, with its log and its rolls wiped."""
    legs, played = list(voyage.leg), voyage.played
    for entry in reversed(voyage.log):
        played -= entry.done
        legs = _as_planned(legs, played, entry)
    return voyage.edit(leg=legs, log=(), rolls=(), playing=False, began=None)


def noted(voyage: Voyage, text: str) -> Voyage:
    """Return the voyage with a line of text added to its log, and all else as it stands."""
    entry = voyage.log[-1].edit(text=text, done=False, rolls=(), hours=0, mishaps=())
    return voyage.edit(
        log=[*voyage.log, entry.edit(planned=(), replanned=(), event=None, result=None)]
    )


def with_event(voyage: Voyage, ship: Design | None, event: Event) -> Voyage:
    """Return the voyage with an event logged, where the last leg played has left the ship."""
    before = Journey(voyage, ship)
    entry = LogEntry(
        text="",
        done=False,
        hours=float(event.hours),
        tanks=tuple(before.records(before.now)),
        conditions=tuple(sorted(before.now.conditions)),
        fate=before.now.fate,
        pace=before.now.time_factor,
        event=event,
    )
    struck = Journey(voyage.edit(log=[*voyage.log, entry]), before.ship)  # with its damage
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
    tanks = [without(tank) if n == craft else tank for n, tank in enumerate(entry.tanks)]
    return voyage.edit(log=[*log, entry.edit(tanks=tanks) if craft else without(entry)])


def collision_damage(journey: Journey) -> tuple[int, int] | None:
    """Return the number of the craft that has just had a collision, and half its dHP.

    Return None if the log does not end in a collision.
    """
    last = journey.voyage.log[-1] if journey.voyage.log else None
    if last is None or Mishap.COLLISION not in last.mishaps or not journey.steps:
        return None
    # A collision where a part begins flies none of it, so that part is still ahead.
    craft = journey.steps[min(journey.played - last.done, len(journey.steps) - 1)].craft
    stats = journey.rules[craft].craft.stats
    drops_out = Mishap.COLLISION in journey.now.conditions_of(craft)
    return (craft, int(stats.dst_hp.value // 2)) if stats and drops_out else None


def next_movement(voyage: Voyage) -> Leg:
    ahead = (leg for leg in voyage.leg[voyage.played :] if leg.moves)
    return next(ahead, new_leg(LegKind.INTERPLANETARY))


def is_fighting(voyage: Voyage) -> bool:
    """Say whether the next leg to be played is a fight."""
    return any(leg.kind == LegKind.COMBAT for leg in voyage.leg[voyage.played :][:1])


def fight(during: Leg) -> Leg:
    return new_leg(LegKind.COMBAT, during.craft)


def detour(during: Leg) -> Leg:
    """Return a new leg for a detour, half as long as the leg that it interrupts."""
    leg = new_leg(during.kind, during.craft).edit(name="Detour")
    return leg.edit(distance=during.distance.times(Fraction(1, 2))) if during.distance else leg


def refuelling(during: Leg) -> Leg:
    return new_leg(LegKind.STOP, during.craft)


def maintenance(during: Leg) -> Leg:
    return Leg(kind=LegKind.STOP, name="Maintenance", maintenance=True)


def interrupted(voyage: Voyage, leg: Leg, at: Fraction) -> Voyage:
    """Insert a fight, a detour or a stop, at the share `at` of the way through the current leg."""
    index = voyage.played
    if index < len(voyage.leg) and at and voyage.leg[index].moves:
        voyage, index = split(voyage, index, at), index + 1
    rest = next((i for i in range(index, len(voyage.leg)) if voyage.leg[i].moves), None)
    if not leg.moves or rest is None or movement_of(voyage, rest).legs[0] == rest:
        return inserted(voyage, index, [leg.edit(continues=False)])
    # A like detour lengthens the movement. After any other, the rest needs a course of its own.
    other = voyage.leg[rest]
    alike = (leg.kind, voyage.craft_index(leg)) == (other.kind, voyage.craft_index(other))
    if alike and leg.distance and other.distance:
        return inserted(voyage, index, [leg.edit(continues=True)])
    return inserted(with_new_course(voyage, rest), index, [leg.edit(continues=False)])


def flown_without_dice(voyage: Voyage, ship: Design | None) -> Voyage:
    """Play a voyage to its end without rolling any dice.

    Raise RefusedError if a roll is wanted, or if the ship would not arrive.
    """
    journey = Journey(voyage, ship)
    while not journey.voyage.is_over:
        current = attempt(journey)
        if current.result is None:
            raise RefusedError("it has dice to roll" if current.wanted else "it has no legs")
        if current.result[2].ended:
            raise RefusedError(f"it would end on leg {journey.played + 1}")
        journey = journey.after(_logged(journey, current.rolled, *current.result))
    return journey.voyage


def played_out(voyage: Voyage, ship: Design | None, generator: random.Random) -> Voyage:
    """Roll every die at random until the voyage is over or needs the GM."""
    journey = Journey(voyage, ship)
    while True:
        current = attempt(journey, generator)
        if current.result is None:
            return voyage
        voyage = _logged(journey, current.rolled, *current.result)
        if current.result[2].ended not in (None, Mishap.RESTART):
            return voyage
        journey = journey.after(voyage)
