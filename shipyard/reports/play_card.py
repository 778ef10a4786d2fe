"""What the card says during play: the leg in hand, what has just happened, and how it all ends."""

from enum import Enum, auto
from typing import NamedTuple

from shipyard.dice import Purpose, Question
from shipyard.model import words
from shipyard.players.in_play import progress, stops_along
from shipyard.reports.brief import distance_shown, terrain_text
from shipyard.reports.stakes import Result, Stakes, result_of, stakes_of
from shipyard.travel import play
from shipyard.travel.engine import Journey
from shipyard.travel.events import filling_text, typed_fuel
from shipyard.travel.kinds import LegKind
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.units import counted, duration

CALLS = {
    LegKind.LAND: "Drive on",
    LegKind.SEA: "Sail on",
    LegKind.HYPERSPACE: "Jump",
    LegKind.LAUNCH: "Launch",
    LegKind.LANDING: "Land",
    LegKind.COMBAT: "End the fight",
    LegKind.STOP: "Make the stop",
}


class Turn(Enum):
    NO_LEGS = auto()
    ROLL = auto()
    NO_DICE = auto()
    ARRIVED = auto()
    STRANDED = auto()
    BROKEN_DOWN = auto()
    BLOCKED = auto()


class Card(NamedTuple):
    turn: Turn
    title: str
    place: str = ""  # among the legs
    about: str = ""
    subject: str = ""
    stakes: Stakes = Stakes("", "", [])
    call: str = ""  # on the button that plays on
    roll: Question | None = None
    kind: LegKind = LegKind.STOP


class News(NamedTuple):
    """The last roll, and what came of the leg if that ended it."""

    face: str = ""
    result: Result = Result("")
    story: str = ""


def card_of(plan: Plan, seen: Plan) -> Card:
    """The dice are those of `plan`. Every name and figure is from `seen`, which may hide some."""
    journey, played = plan.journey, plan.journey.played
    if not plan.rows:
        why = "Add legs under Plan, and then play them here."
        return Card(Turn.NO_LEGS, seen.voyage.name, stakes=Stakes("No legs yet", why, []))
    if played == len(plan.rows) and not plan.has_run_dry:
        return _arrival(seen)
    row = seen.rows[min(played, len(seen.rows) - 1)]
    name, place = row.rule.craft.name, f"leg {row.step.index + 1} of {len(seen.rows)}"
    card = Card(
        Turn.NO_DICE, row.step.leg.title, place, _about(row, plan, seen), kind=row.step.leg.kind
    )
    if plan.has_run_dry:
        why = f"{name} {play.runs_dry(row.rules, row.step, 'has run')} after {elapsed(seen)}"
        why += f", and {play.when_dry(row.rules, row.step)}."
        return card._replace(turn=Turn.STRANDED, stakes=Stakes("Stranded", why, []))
    step = journey.steps[played]
    if journey.obstacle(step, journey.now):
        reason = seen.journey.obstacle(row.step, seen.journey.now) or "something is in the way"
        why = f"{name} cannot fly this leg: {reason}."
        stats = row.rule.craft.stats
        if step.blocked and not step.craft and stats and stats.whole.damage.systems:
            why += " To mend a damaged system, choose Add an event > Damage or repair."
        stakes = Stakes("Cannot go on", why, [])
        return card._replace(turn=Turn.BLOCKED if step.blocked else Turn.BROKEN_DOWN, stakes=stakes)
    if roll := play.attempt(journey).wanted:
        stakes = stakes_of(roll)
        if roll.purpose == Purpose.WEATHER and seen is not plan:
            stakes = stakes._replace(bands=[])  # the chances of each weather are the GM's
        call = "Draw" if roll.purpose == Purpose.CARD else "Roll"
        return card._replace(turn=Turn.ROLL, subject=roll.name, stakes=stakes, call=call, roll=roll)
    call = "Refuel" if step.leg.refuels else CALLS.get(step.leg.kind, "Fly on")
    return card._replace(subject="No dice on this leg", stakes=_without_dice(row), call=call)


def _about(row: PlannedLeg, plan: Plan, seen: Plan) -> str:
    leg = row.step.leg
    parts = ["Fight" if leg.kind == LegKind.COMBAT else words(leg.kind), distance_shown(row)]
    if row.shows_going:
        parts.append(terrain_text(row) + ("" if leg.terrain else " going"))
        if len(plan.rows[row.step.index].step.leg.weather) == 1:
            parts.append(words(row.weather))
    if len(seen.rules) > 1:
        parts.append(row.rule.craft.name)
    return "  ·  ".join(filter(None, parts))


def _without_dice(row: PlannedLeg) -> Stakes:
    step, rule, leg = row.step, row.rule, row.step.leg
    if leg.refuels and leg.add_fuel and (filled := row.rules.filled(step.craft, leg)):
        takes = f"Takes on {typed_fuel(leg.add_fuel, row.rules.tanks[filled[0]])}"
    elif leg.refuels:
        takes = filling_text(row.rules, step.craft, leg)
    elif leg.maintenance:
        takes = "Mends the ship"
    elif row.hours:
        takes = f"Takes {duration(row.hours)}"
    else:
        takes = {LegKind.COMBAT: "To battle stations", LegKind.STOP: "A halt"}.get(
            leg.kind, "Under way"
        )
    working = rule.working(step, row.roughness)
    if leg.fuel is not None and rule.unit:
        working = typed_fuel(leg.fuel, rule)
    why = [f"Fuel: {working}." if working else ""]
    if row.hours and (leg.refuels or leg.maintenance):
        why.append(f"It takes {duration(row.hours)}.")
    return Stakes(takes, " ".join(filter(None, why)), [])


def _arrival(seen: Plan) -> Card:
    rule, log = seen.rules[0], seen.voyage.log
    last = stops_along(seen)[-1]
    left = seen.rules.reading(0, seen.journey.now.levels)
    fuel = f", with {left} left" if left else ""
    time = f" in {elapsed(seen)}" if any(entry.hours for entry in log) else ""
    why = f"{rule.craft.name} made it{time}{fuel}."
    rolls, mishaps = (sum(len(e.rolls) for e in log), sum(len(e.mishaps) for e in log))
    tally = [(len(seen.rows), "leg"), (rolls, "roll"), (mishaps, "mishap")]
    about = "  ·  ".join(counted(*each) for each in tally if each[0])
    stakes = Stakes(f"Arrived at {last.name}" if last.is_place else "Arrived", why, [])
    return Card(Turn.ARRIVED, seen.voyage.name, about=about, stakes=stakes)


def news_of(plan: Plan, seen: Plan) -> News:
    if rolled := play.attempt(plan.journey).rolled:
        return _rolled(*rolled[-1])
    voyage = plan.voyage.edit(log=plan.voyage.told)
    if not voyage.log or not seen.rows:
        return News()
    entry, story = voyage.log[-1], seen.voyage.told[-1].text
    before = play.attempt(Journey(play.roll_undone(voyage), plan.ship)) if entry.rolls else None
    if before and before.wanted:
        # Unless an edit has changed that roll since, the log tells of it and then of the rest.
        _, found, rest = story.rpartition(f"{play.roll_text(before.wanted, entry.rolls[-1])}.")
        if found:
            return _rolled(before.wanted, entry.rolls[-1])._replace(story=rest.strip())
    good = False if entry.mishaps else None
    leg = seen.rows[min(voyage.played - entry.done, len(seen.rows) - 1)].step
    heading = play.leg_text(leg)
    if story.startswith(f"{heading}."):
        return News("", Result(heading, good), story.removeprefix(f"{heading}.").strip())
    return News("", Result("", good), story)


def _rolled(roll: Question, face: int) -> News:
    if roll.purpose == Purpose.WEATHER:
        return News(result=Result(f"The weather: {roll.die.show(face).lower()}"))
    return News(roll.die.show(face), result_of(roll, face))


def elapsed(plan: Plan) -> str:
    return duration(sum(entry.hours or 0 for entry in plan.voyage.log))


def whereabouts(plan: Plan) -> tuple[str, str]:
    """Such as 'On the way to', 'Gannet'."""
    stops = stops_along(plan)
    along = progress(stops, plan)
    here = stops[int(along)]
    if along % 1:
        ahead = stops[int(along) + 1]
        return "On the way to" if ahead.is_place else "Partway through", ahead.name
    if here.is_place:
        return "At", here.name
    if not here.legs:
        return "At", "the start"
    return "Just finished" if plan.rows[here.legs - 1].step.ends else "Partway through", here.name
