"""This module writes the text of the card that guides the GM while a voyage is played.

It tells of the current leg, the last roll of the dice and how the voyage ends.
"""

from enum import Enum, auto
from typing import NamedTuple

from shipyard.base_model import words
from shipyard.dice import RollPurpose, RollRequest
from shipyard.players.voyage_progress import progress, stops_along
from shipyard.reports.roll_explanations import RollMeaning, RollStakes, result_of, stakes_of
from shipyard.reports.voyage_brief import distance_shown, terrain_text
from shipyard.travel import leg_log_text, play
from shipyard.travel.enums import LegKind
from shipyard.travel.gm_logged_events import filling_text, typed_fuel
from shipyard.travel.navigation.crew_skills import TravelSkill
from shipyard.travel.navigation.skill_roll import SkillRoll
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.prepared_voyage import PreparedVoyage
from shipyard.travel.state import Step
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
UNTIMED_HEADLINES = {LegKind.COMBAT: "To battle stations", LegKind.STOP: "A halt"}


class PlayPhase(Enum):
    """These are the states of a voyage in play, such as awaiting a roll, stranded or arrived."""

    NO_LEGS = auto()
    ROLL = auto()
    NO_DICE = auto()
    ARRIVED = auto()
    STRANDED = auto()
    BROKEN_DOWN = auto()
    BLOCKED = auto()


class PlayCard(NamedTuple):
    """The play card shows which leg of a voyage is being played, and what has to be done next."""

    turn: PlayPhase
    title: str
    place: str = ""  # among the legs
    about: str = ""
    subject: str = ""
    stakes: RollStakes = RollStakes("", "", [])
    call: str = ""  # on the button that plays on
    roll: RollRequest | None = None
    kind: LegKind = LegKind.STOP


class PlayNews(NamedTuple):
    """This reports the latest die roll of a voyage in play: the number rolled and its effect.

    If the roll finished a leg of the voyage, it also tells how that leg went.
    """

    face: str = ""
    result: RollMeaning = RollMeaning("")
    story: str = ""


def card_of(plan: Plan, seen: Plan) -> PlayCard:
    """Return the on-screen summary of a voyage's current leg, with what to roll or do next.

    `plan` is the real voyage, and decides which dice are needed. The names and numbers shown come
    from `seen`, which is either the same plan or a copy that hides the GM's secrets.
    """
    prepared = plan.prepared
    played = prepared.played
    if not plan.rows:
        why = "Add legs under Plan, and then play them here."
        return PlayCard(
            PlayPhase.NO_LEGS, seen.voyage.name, stakes=RollStakes("No legs yet", why, [])
        )
    if played == len(plan.rows) and not plan.has_run_dry:
        return _arrival(seen)
    row = seen.rows[min(played, len(seen.rows) - 1)]
    place = f"leg {row.step.index + 1} of {len(seen.rows)}"
    card = PlayCard(
        PlayPhase.NO_DICE,
        row.step.leg.title,
        place,
        _about(row, plan, seen),
        kind=row.step.leg.kind,
    )
    if plan.has_run_dry:
        return card._replace(turn=PlayPhase.STRANDED, stakes=_stranded(row, seen))
    step = prepared.steps[played]
    if prepared.obstacle(step, prepared.now):
        turn = PlayPhase.BLOCKED if step.blocked else PlayPhase.BROKEN_DOWN
        return card._replace(turn=turn, stakes=_cannot_go_on(step, row, seen))
    if roll := play.attempt(prepared).wanted:
        stakes = stakes_of(roll)
        if roll.purpose == RollPurpose.WEATHER and seen is not plan:
            stakes = stakes._replace(bands=[])  # the chances of each weather are the GM's
        is_piloted = isinstance(roll, SkillRoll) and roll.check.skill != TravelSkill.NAVIGATION
        if is_piloted and hides_the_going(plan, seen):
            stakes = RollStakes("Roll 3d", "", [])  # its penalty would give away a hidden zone
        call = "Draw" if roll.purpose == RollPurpose.CARD else "Roll"
        return card._replace(
            turn=PlayPhase.ROLL, subject=roll.name, stakes=stakes, call=call, roll=roll
        )
    call = "Refuel" if step.leg.refuels else CALLS.get(step.leg.kind, "Fly on")
    return card._replace(subject="No dice on this leg", stakes=_without_dice(row), call=call)


def hides_the_going(plan: Plan, seen: Plan) -> bool:
    """Say whether the next leg has other terrain or weather than the viewer has been told of."""
    played = plan.prepared.played
    if played >= min(len(plan.rows), len(seen.rows)):
        return False
    real, shown = plan.rows[played], seen.rows[played]
    return (real.step.difficulty, real.roughness) != (shown.step.difficulty, shown.roughness)


def _stranded(row: PlannedLeg, seen: Plan) -> RollStakes:
    dry = leg_log_text.runs_dry(row.rules, row.step, "has run")
    fate = leg_log_text.when_dry(row.rules, row.step)
    return RollStakes(
        "Stranded", f"{row.rule.craft.name} {dry} after {elapsed(seen)}, and {fate}.", []
    )


def _cannot_go_on(step: Step, row: PlannedLeg, seen: Plan) -> RollStakes:
    reason = seen.prepared.obstacle(row.step, seen.prepared.now) or "something is in the way"
    why = f"{row.rule.craft.name} cannot fly this leg: {reason}."
    stats = row.rule.craft.stats
    if step.blocked and not step.craft and stats and stats.whole.damage.systems:
        why += " To mend a damaged system, choose Add an event > Damage or repair."
    return RollStakes("Cannot go on", why, [])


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


def _headline(row: PlannedLeg) -> str:
    """Sum up a voyage's leg that needs no dice roll, such as "Mends the ship" or "Takes 3 days"."""
    step = row.step
    leg = step.leg
    if leg.refuels:
        filled = row.rules.filled(step.craft, leg)
        if leg.add_fuel and filled:
            return f"Takes on {typed_fuel(leg.add_fuel, row.rules.tanks[filled[0]])}"
        return filling_text(row.rules, step.craft, leg)
    if leg.maintenance:
        return "Mends the ship"
    if row.hours:
        return f"Takes {duration(row.hours)}"
    return UNTIMED_HEADLINES.get(leg.kind, "Under way")


def _without_dice(row: PlannedLeg) -> RollStakes:
    leg = row.step.leg
    working = row.rule.working(row.step, row.roughness)
    if leg.fuel is not None and row.rule.unit:
        working = typed_fuel(leg.fuel, row.rule)
    why = []
    if working:
        why.append(f"Fuel: {working}.")
    if row.hours and (leg.refuels or leg.maintenance):
        why.append(f"It takes {duration(row.hours)}.")
    return RollStakes(_headline(row), " ".join(why), [])


def _arrival(seen: Plan) -> PlayCard:
    log = seen.voyage.log
    why = f"{seen.rules[0].craft.name} made it"
    if any(entry.hours for entry in log):
        why += f" in {elapsed(seen)}"
    if left := seen.rules.reading(0, seen.prepared.now.levels):
        why += f", with {left} left"
    tally = {
        "leg": len(seen.rows),
        "roll": sum(len(entry.rolls) for entry in log),
        "mishap": sum(len(entry.mishaps) for entry in log),
    }
    about = "  ·  ".join(counted(count, noun) for noun, count in tally.items() if count)
    last = stops_along(seen)[-1]
    headline = f"Arrived at {last.name}" if last.is_place else "Arrived"
    return PlayCard(
        PlayPhase.ARRIVED, seen.voyage.name, about=about, stakes=RollStakes(headline, f"{why}.", [])
    )


def news_of(plan: Plan, seen: Plan) -> PlayNews:
    """Return the latest roll or event of a voyage being played, and what came of it.

    `seen` is the voyage's plan as the viewer may see it, perhaps without the GM's secrets.
    """
    if rolled := play.attempt(plan.prepared).rolled:
        roll, face = rolled[-1]
        return _rolled(roll, face)
    voyage = plan.voyage.edit(log=plan.voyage.visible_log)
    if not voyage.log or not seen.rows:
        return PlayNews()
    entry = voyage.log[-1]
    story = seen.voyage.visible_log[-1].text
    if play.has_just_been_damaged(voyage):
        entry = voyage.log[-2]
        story = f"{seen.voyage.visible_log[-2].text} {story}"
    if entry.rolls:
        face = entry.rolls[-1]
        if asked := play.attempt(PreparedVoyage(play.roll_undone(voyage), plan.ship)).wanted:
            # Unless an edit has changed that roll since, the log tells of it and then of the rest.
            _, found, rest = story.rpartition(f"{leg_log_text.roll_text(asked, face)}.")
            if found:
                return _rolled(asked, face)._replace(story=rest.strip())
    good = False if entry.mishaps else None
    leg = seen.rows[min(voyage.played - entry.done, len(seen.rows) - 1)].step
    heading = leg_log_text.leg_text(leg)
    if story.startswith(f"{heading}."):
        return PlayNews("", RollMeaning(heading, good), story.removeprefix(f"{heading}.").strip())
    return PlayNews("", RollMeaning("", good), story)


def _rolled(roll: RollRequest, face: int) -> PlayNews:
    if roll.purpose == RollPurpose.WEATHER:
        return PlayNews(result=RollMeaning(f"The weather: {roll.die.show(face).lower()}"))
    return PlayNews(roll.die.show(face), result_of(roll, face))


def elapsed(plan: Plan) -> str:
    """Return, in words, the time that the played part of a voyage has taken."""
    return duration(sum(entry.hours or 0 for entry in plan.voyage.log))


def whereabouts(plan: Plan) -> tuple[str, str]:
    """Say where the ship is, as a phrase and a name, such as 'On the way to' and 'Gannet'."""
    stops = stops_along(plan)
    along = progress(stops, plan)
    here = stops[int(along)]
    if along % 1:
        ahead = stops[int(along) + 1]
        if ahead.is_place:
            return "On the way to", ahead.name
        return "Partway through", ahead.name
    if here.is_place:
        return "At", here.name
    if not here.legs:
        return "At", "the start"
    if plan.rows[here.legs - 1].step.ends:
        return "Just finished", here.name
    return "Partway through", here.name
