"""This module answers where a ship can go and how fast, by planning a voyage for each question."""

from collections.abc import Iterator

from shipyard.base_model import REFUSALS, explain, words
from shipyard.pausable_work import Work
from shipyard.reports.card_endurance import outlasted_supplies
from shipyard.reports.card_model import CardAnswer, CardRow, CardTable
from shipyard.reports.voyage_verdict import km_text, warnings
from shipyard.ships.design import Design
from shipyard.ships.system_descriptions import DisplayUnits
from shipyard.ships.usual_trips import UsualTrip
from shipyard.travel.enums import LAUNCH_OR_LANDING, LegKind, Pace
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.fuel.starflight_rule import Starflight
from shipyard.travel.game_presets import Game
from shipyard.travel.leg import Leg, world
from shipyard.travel.orbit_model import FlightPath
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.trial_voyages import as_travelled, leg_of, trial_voyage, trips_of
from shipyard.units import MILE_KM, Real, chance, counted, duration, number

BURN_TIME = "As long as its burn. "  # explains the time of a launch, which the card leaves out
NEAR_A_PLANET = "Starflight charges far more for each km in orbit or to a moon than between planets"
TRIPS = "Trips"
WORLDS = ("earth", "moon", "mars")
PACES = (Pace.FASTEST, Pace.THRIFTIEST)


def fuel_text(rule: FuelRule, fuel: Real, scale: DisplayUnits) -> str:
    if rule.spends_delta_v and scale.metric:
        return f"{number(fuel * MILE_KM, 2)} km/s"
    return rule.amount(fuel)


def _moon_named(text: str) -> str:
    return text.replace(" Moon's", " the Moon's")


def _spent(row: PlannedLeg, scale: DisplayUnits) -> str:
    if not (row.before and row.after and row.rule.unit) or row.rule.rolls_dice:
        return ""
    spent = row.before[row.step.tank] - row.after[row.step.tank]
    return fuel_text(row.rule, spent, scale) if spent else ""


def _fuel_working(row: PlannedLeg, scale: DisplayUnits) -> Iterator[str]:
    step = row.step
    spent = _spent(row, scale)
    if working := row.rule.working(step, row.roughness):
        yield working if row.rule.spends_delta_v else f"Fuel: {working}"
    elif spent and not row.rule.spends_delta_v:
        yield f"Fuel: {spent}"
    is_to_a_moon = step.crossing is not None and step.crossing.is_local
    if isinstance(row.rule, Starflight) and (is_to_a_moon or step.leg.kind == LegKind.ORBITAL):
        yield NEAR_A_PLANET


def _why_not(plan: Plan, scale: DisplayUnits) -> str:
    if plan.blocked_leg:
        return _moon_named(plan.obstacle)
    row = plan.rows[0]
    rule = row.rule
    needed = rule.cost(row.step, row.roughness)
    if needed > rule.capacity:
        held = fuel_text(rule, rule.capacity, scale)
        return f"it needs {fuel_text(rule, needed, scale)}, and full tanks hold {held}"
    if rule.jet_hours is not None:
        return f"its jets run for only {counted(rule.jet_hours, 'hour')}"
    return "it runs dry on the way"


def _working(plan: Plan, scale: DisplayUnits) -> Iterator[str]:
    row = plan.rows[0]
    step = row.step
    is_between_worlds = step.leg.origin and step.leg.destination
    if is_between_worlds and step.km and step.flight.way != FlightPath.ORBIT:
        yield f"Over {km_text(step.km)}"
    if step.leg.kind in LAUNCH_OR_LANDING and step.flight.delta_v:
        yield f"It needs {number(step.flight.delta_v, 2)} mps of delta-V"
    yield _moon_named(step.working.removeprefix(BURN_TIME))
    if step.flies_in_air or not row.rule.spends_delta_v:  # else the answer itself gives the cost
        yield from _fuel_working(row, scale)
    if plan.dry_chance:
        yield f"The chance of running dry is {chance(plan.dry_chance)}"
    for warning in warnings(plan):
        yield warning.replace(" on leg 1", "").replace("On leg 1, ", "").removesuffix(".")


def _answer(plan: Plan, scale: DisplayUnits) -> CardAnswer:
    if plan.last:
        return CardAnswer("No", (), why_not=_why_not(plan, scale))
    row = plan.rows[0]
    text = "Yes" if row.step.leg.kind in LAUNCH_OR_LANDING else duration(row.hours)
    working = tuple(filter(None, _working(plan, scale)))
    # Only delta-V buys time. A game's own fuel may cost more for a nearer trip, and would baffle.
    delta_v = _spent(row, scale) if row.rule.spends_delta_v else ""
    return CardAnswer(text, working, delta_v, outlasted_supplies(plan))


def worlds_table(design: Design, game: Game, scale: DisplayUnits) -> Work[CardTable]:
    """Say whether a ship can take off from, and land on, Earth, the Moon and Mars."""
    rows = []
    for name in WORLDS:
        answers = []
        for kind in (LegKind.LAUNCH, LegKind.LANDING):
            voyage = trial_voyage(Leg(kind=kind, world=world(name)), game)
            answers.append(_answer(Plan(voyage, design), scale))
            yield
        if answers[0].why_not and answers[0] == answers[1]:
            del answers[1]
        rows.append(CardRow(words(name), answers))
    if all(row.answers == rows[0].answers for row in rows):
        rows = [CardRow("Any world", rows[0].answers)]
    return CardTable("Worlds", rows, ("Take off", "Land"))


def _trip_row(trip: UsualTrip, design: Design, game: Game, scale: DisplayUnits) -> Work[CardRow]:
    try:
        leg = leg_of(trip, design)
    except REFUSALS as error:
        return CardRow(str(trip), [CardAnswer("No", (), why_not=explain(error, placed=False))])
    answers = []
    for pace in PACES:
        answers.append(_answer(Plan(trial_voyage(leg, game, pace), design), scale))
        yield
    if answers[0].why_not and answers[0] == answers[1]:
        del answers[1]
    return CardRow(str(as_travelled(trip, design)), answers)


def trips_table(design: Design, game: Game, scale: DisplayUnits) -> Work[CardTable]:
    """Give the fastest and the thriftiest time for each of a ship's usual trips."""
    rows = []
    for trip in trips_of(design, game):
        rows.append((yield from _trip_row(trip, design, game, scale)))
    if all(row.answers[0] == row.answers[-1] for row in rows):
        alike = [CardRow(row.question, row.answers[:1]) for row in rows]
        return CardTable(TRIPS, alike, ("At any pace",))
    return CardTable(TRIPS, rows, ("Fastest", "Thriftiest"))
