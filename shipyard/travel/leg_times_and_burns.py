"""This module works out each leg's distance, time and burns, before any dice are rolled."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from shipyard.dates import Date
from shipyard.pausable_work import Work
from shipyard.travel.craft import Craft
from shipyard.travel.delta_v_sharing import usual_pace
from shipyard.travel.enums import (
    LAUNCH_OR_LANDING,
    SPACECRAFT,
    SURFACE,
    Chassis,
    Difficulty,
    LegKind,
)
from shipyard.travel.flight_planner import FlightObstacle, FlightPlanner
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.fuel_tanks_of_craft import FuelRules
from shipyard.travel.launch_and_landing import why_not_in_air
from shipyard.travel.leg import earth
from shipyard.travel.leg_grouping import Movement, movements_of, shares_of
from shipyard.travel.orbit_model import J2000, FlightPath
from shipyard.travel.rule_tables import HOME_LEG_KINDS, unit_km, usual_terrain
from shipyard.travel.solar_system import crossing_of
from shipyard.travel.space_flight import as_flown
from shipyard.travel.state import Levels, Step, Timing, VoyageState
from shipyard.travel.terrain_delays import RestCounter, likeliest_weather, speed_share, weather_met
from shipyard.travel.voyage import Voyage
from shipyard.units import AU_KM, PARSEC_KM, ZERO, number

MOST_ROUNDS = 8


class CarryOver(NamedTuple):
    """This record holds what a voyage's legs pass on to the next one, apart from fuel.

    That is which craft have just jumped, which are away from the ship, and the hours since each
    crew rested.
    """

    just_jumped: frozenset[int] = frozenset()  # the craft whose last leg ended a jump
    away: frozenset[int] = frozenset()  # the carried craft that are out
    driven: tuple[float, ...] = ()  # by each craft, since its crew last rested


class Steps(NamedTuple):
    """This record holds every leg of a voyage with its distance, time and fuel use worked out.

    It also holds what a later leg would need to know, such as the hours since each crew rested.
    """

    in_order: list[Step]
    carry_over: CarryOver


def making_steps(
    voyage: Voyage,
    rules: FuelRules,
    start: VoyageState,
    carry_over: CarryOver,
    played: Mapping[int, Levels],
) -> Work[Steps]:
    """Work out each leg's distance, time and burns, pausing after each leg.

    Also return what carries over to a later leg, such as the hours since the crew rested. `played`
    says what the tanks really held before some of the legs.
    """
    movements = movements_of(voyage)
    done = [entry for entry in voyage.log if entry.done]
    for movement in movements:
        movement.log = [done[index] for index in movement.legs if index < len(done)]
        _lay_out(voyage, movement, rules)
        yield
    by_leg = {index: movement for movement in movements for index in movement.legs}
    in_order = [by_leg[index] for index in range(len(voyage.leg))]
    steps = [step for movement in movements for step in movement.steps]
    steps.sort(key=lambda step: step.index)
    after = _look_around(steps, rules, carry_over)
    _allow_waits(movements)
    date = _first_date(voyage)
    planners = [FlightPlanner(voyage, rules, craft, in_order, date) for craft in range(len(rules))]
    # What a flight between planets needs depends on its day, and so on the shares before it.
    for _ in range(MOST_ROUNDS):
        reserved = [planner.reserved for planner in planners]
        rests = RestCounter([rule.craft for rule in rules], voyage.conventions, carry_over.driven)
        for planner in planners:
            planner.begin(steps, float(start.tanks[planner.tank].fuel))
        yield from _go_along(voyage, in_order, steps, planners, rests, played, date)
        if reserved == [planner.reserved for planner in planners]:
            break
    for movement in movements:
        _finish(movement, steps)
    return Steps(steps, after._replace(driven=rests.driven))


def _first_date(voyage: Voyage) -> Date:
    """Return the date on which a voyage sets out, or a stand-in if it has none.

    The stand-in is the reference date of the first orbit on its route, or else J2000.
    """
    if voyage.sets_out:
        return voyage.sets_out
    for leg in voyage.leg:
        if leg.crossing:
            return leg.crossing.origin.orbit.epoch
    return J2000


def _go_along(
    voyage: Voyage,
    movements: Sequence[Movement],
    steps: Sequence[Step],
    planners: Sequence[FlightPlanner],
    rests: RestCounter,
    played: Mapping[int, Levels],
    start: Date,
) -> Work[None]:
    """Go through a voyage's legs in order, choosing each flight for the date and the fuel left."""
    weathers = dict(enumerate(entry.weather for entry in voyage.log if entry.done))
    begun = voyage.begun_at
    waits = voyage.waits
    counting = [planner for planner in planners if planner.spends]
    clock = 0.0
    for step, movement in zip(steps, movements, strict=True):
        if step.index < len(begun):
            clock = begun[step.index]
        for planner in counting:
            if step.index in played:
                planner.find_level(float(played[step.index][planner.tank]))
            planner.board(step)
        if step is movement.steps[0]:
            is_dated = movement.crossing or movement.head.waits_until
            date = start.plus(clock) if is_dated else start
            _settle(voyage, movement, planners[step.craft], date)
        rests.pause(waits.get(step.index, 0.0))
        rests.put_nights_into(step)
        clock += step.hours or 0
        for planner in counting:
            planner.follow(step, weather_met(step, weathers.get(step.index, "")))
        yield
    rests.pause(waits.get(len(steps), 0.0))


def _medium(movement: Movement) -> LegKind:
    """Return the kind of travel that a flight counts as, when choosing which rules apply to it.

    A flight among one planet and its moons counts as orbital. Any other keeps its first leg's kind.
    """
    if movement.crossing and movement.crossing.is_local:
        return LegKind.ORBITAL
    return movement.head.kind


def _unit_km(voyage: Voyage, kind: LegKind, chassis: Chassis) -> Fraction:
    """Return the km in one unit of distance, as the game Starflight charges fuel by it.

    For a spacecraft that depends on the kind of leg, and otherwise on the type of vehicle.
    """
    if kind == LegKind.HYPERSPACE:
        return voyage.conventions.coordinate_parsecs * PARSEC_KM
    kind = HOME_LEG_KINDS.get(chassis, kind)
    if kind == LegKind.INTERPLANETARY:
        return voyage.conventions.lane_au * AU_KM
    return unit_km(kind)


def _implied_km(voyage: Voyage, movement: Movement, chassis: Chassis) -> Fraction | None:
    """Return the length of a movement that has no distance typed, if anything else gives it."""
    head = movement.head
    if head.kind in LAUNCH_OR_LANDING:
        return _unit_km(voyage, head.kind, chassis)
    if head.kind == LegKind.HYPERSPACE and head.navigation:
        km = head.navigation.implied_km(voyage.conventions)
        if km is not None:
            return km
    return None if movement.crossing else head.km_between_worlds


def _lay_out(voyage: Voyage, movement: Movement, rules: FuelRules) -> None:
    """Create a Step for each leg of one flight, with what depends on neither date nor fuel.

    That is such things as its craft, its terrain and its distance.
    """
    head = movement.head
    craft = movement.craft
    tank = rules.paying(craft, head)
    chassis = rules[craft].craft.chassis_on(head.kind)
    movement.steps = [
        Step(index, voyage.leg[index], head, craft, tank, chassis) for index in movement.legs
    ]
    if not head.moves:
        return
    was_undated = bool(movement.log) and not movement.log[0].way  # when it was played
    movement.crossing = crossing_of(head, is_dated=voyage.places_planets and not was_undated)
    shares, scale = shares_of(voyage, movement)
    usual = usual_terrain(_medium(movement), chassis)
    if head.kind in LAUNCH_OR_LANDING and not (head.world or earth()).atmosphere:
        usual = Difficulty.MODERATE
    befores = accumulate(shares[:-1], initial=ZERO)
    for step, share, before in zip(movement.steps, shares, befores, strict=True):
        step.usual_difficulty = usual
        step.difficulty = step.leg.difficulty_for(chassis, usual)
        step.before = before
        step.share = share
        step.scale = scale
        step.crossing = movement.crossing
    implied = _implied_km(voyage, movement, chassis)
    movement.scale = float(scale)
    movement.km = _measure(voyage, movement, implied and implied * scale)
    movement.steps[0].usual_pace = usual_pace(movement)


def _measure(voyage: Voyage, movement: Movement, implied: Fraction | None) -> Fraction | None:
    """Set the distance of each leg of one flight, and return their total km if that is known."""
    unit = _unit_km(voyage, _medium(movement), movement.steps[0].chassis)
    for step in movement.steps:
        if step.leg.distance:
            step.km = voyage.conventions.km(step.leg.distance)
        else:
            step.km = implied and implied * step.share
        step.units = step.km and step.km / unit
    first, *others = (step.km for step in movement.steps)
    if first is None or None in others:
        return None
    return sum((km or ZERO for km in others), first)


def _allow_waits(movements: Sequence[Movement]) -> None:
    """Mark the flights of a voyage that may wait for a launch window.

    Those are the ones after another flight between planets, unless the GM has set a date since.
    """
    has_flown = False
    for movement in movements:
        movement.may_wait = has_flown and movement.scale == 1
        if movement.head.waits_until:
            has_flown = False
        elif movement.head.kind == LegKind.INTERPLANETARY:
            has_flown = True


def _too_far(movement: Movement, craft: Craft) -> str:
    navigation = movement.head.navigation
    if navigation is None or movement.km is None:
        return ""
    longest = navigation.longest_km(craft)
    if longest is None or movement.km <= longest:
        return ""
    jump = number(movement.km / PARSEC_KM, 2)
    most = number(longest / PARSEC_KM, 2)
    return f"it is a jump of {jump} pc, and the drive makes at most {most}"


def _untimely(voyage: Voyage, until: Date, now: Date) -> str:
    if not voyage.sets_out:
        return f"the wait until {until} is left out, because the voyage has no date"
    if until.calendar != now.calendar:
        return f"the wait until {until} is left out, because the voyage has another calendar"
    if until.day < now.day:
        return f"{until} has passed, since it is {now.text} by then"
    return ""


def _settle_halt(voyage: Voyage, step: Step, date: Date) -> None:
    leg = step.leg
    step.hours = 0.0
    step.working = ""
    if leg.hours is not None:
        step.hours = float(leg.hours)
        step.working = "Typed by the GM"
    elif until := leg.waits_until:
        is_known = voyage.sets_out and until.calendar == date.calendar
        step.hours = max(0, until.since(date)) if is_known else 0
        step.timing = Timing(date, step.hours)
        step.working = f"Until {until}"
        step.caution = _untimely(voyage, until, date)
    elif leg.refuels and leg.skim and voyage.conventions.skim_hours:
        step.hours = float(voyage.conventions.skim_hours)
        step.working = "Skimming a gas giant or water (Shipyard's convention)"


def _time_of(
    voyage: Voyage, movement: Movement, craft: Craft, km: Fraction | None
) -> tuple[float | None, str]:
    """Return the hours that one flight takes at full speed, and text that explains them."""
    head = movement.head
    flight = movement.steps[0].flight
    navigation = head.navigation
    is_on_an_orbit = movement.crossing and flight.way == FlightPath.ORBIT
    if navigation and not is_on_an_orbit:
        unit = AU_KM
        if head.kind == LegKind.HYPERSPACE:
            unit = _unit_km(voyage, head.kind, Chassis.STARSHIP)
        return navigation.planned(craft, voyage.conventions, km and km / unit, movement.scale)
    if flight.seconds is not None:
        return flight.seconds and flight.seconds / 3600, flight.working
    if km is None:
        return None, flight.working
    if head.kind in SURFACE:
        speed = craft.speed_on(head.kind)
        if speed and speed.amount:
            return float(km / speed.kmh), f"At {speed.rounded}"
    rate = craft.parsecs_per_day.value
    if head.kind == LegKind.HYPERSPACE and rate:
        working = f"At {number(rate)} pc a day (Shipyard's convention)"
        return float(km / PARSEC_KM / rate) * 24, working
    return None, flight.working


def _settle(voyage: Voyage, movement: Movement, planner: FlightPlanner, date: Date) -> None:
    """Work out the burns and hours of one flight's legs, and any reason they cannot be flown."""
    first = movement.steps[0]
    if not movement.head.moves:
        _settle_halt(voyage, first, date)
        return
    craft = planner.craft
    obstacle = planner.fly(movement, date)
    km = movement.km
    flight = first.flight
    is_flown = len(movement.log) == len(movement.legs)
    if movement.crossing and is_flown:
        flight = as_flown(movement, craft, movement.log, date)
        for step in movement.steps:
            step.flight = flight
    if movement.crossing:
        km = _measure(voyage, movement, Fraction(round(flight.km)))
    hours, working = _time_of(voyage, movement, craft, km)
    first.caution = flight.caution
    for step in movement.steps:
        _time_step(voyage, step, hours, working)
        _block_step(movement, step, planner.rules.tanks[step.tank], obstacle)
    if movement.crossing:
        waits = flight.waits / 3600
        whole = sum(step.hours or 0 for step in movement.steps)
        timing = Timing(date.plus(waits), whole - waits, flight.way, waits)
        for step in movement.steps:
            step.timing = timing


def _time_step(voyage: Voyage, step: Step, hours: float | None, working: str) -> None:
    step.hours = hours and hours * float(step.share)
    step.working = working
    if step.leg.hours is not None:
        step.hours = float(step.leg.hours)
        is_its_orbit = step.crossing and step.flight.way == FlightPath.ORBIT
        if not is_its_orbit:
            step.working = "Typed by the GM"
    elif step.hours and step.leg.kind in SURFACE and not step.head.navigation:
        speed = speed_share(step, likeliest_weather(step), voyage.conventions)
        step.unhindered = step.hours
        step.hours /= speed
        if speed < 1:
            step.working += f" × {number(speed)} for slow going (Shipyard's convention)"


def _block_step(movement: Movement, step: Step, rule: FuelRule, obstacle: FlightObstacle) -> None:
    head = movement.head
    leg = step.leg
    craft = rule.craft
    step.blocked = ""
    step.unaffordable = step.incomplete = False
    glides = head.kind == LegKind.LANDING and step.flight.seconds == 0 and not step.flight.delta_v
    if not (leg.allow_anyway or head.allow_anyway or glides):
        unable = craft.cannot.get(head.kind)
        if not unable and step.flies_in_air:
            unable = why_not_in_air(craft, leg)
        step.blocked = unable or obstacle.reason or _too_far(movement, craft)
        step.unaffordable = obstacle.for_want_of_delta_v and not unable
    if leg.fuel is None and (missing := rule.missing(step)):
        step.blocked = missing
        step.incomplete = True


def _finish(movement: Movement, steps: Sequence[Step]) -> None:
    """Record a flight's total hours on each of its legs, once every leg has been timed.

    Also mark a combat just before a jump, if it shares that jump's fuel roll.
    """
    parts = movement.steps
    known = [step.hours for step in parts if step.hours is not None]
    total = sum(known) if len(known) == len(parts) else None
    for step in parts:
        step.movement_hours = total
    if movement.head.kind == LegKind.HYPERSPACE:
        for before in (steps[part.index - 1] for part in parts if part.index):
            if before.leg.kind == LegKind.COMBAT and before.craft == movement.craft:
                before.rolls_with_warp = parts[-1].leg.fuel is None and not parts[0].blocked


def _look_around(steps: Sequence[Step], rules: FuelRules, carry_over: CarryOver) -> CarryOver:
    """Mark on each leg of a voyage the two things that depend on the legs before it.

    One is which carried craft come back aboard the ship: each does when another craft moves, but a
    shuttle waits for the rover that it landed. The other is whether a part-used unit of fuel is
    lost, as it is at a stop and on either side of a jump.

    Return `carry_over`, updated with which craft are still away and which have just jumped.
    """
    just_jumped = set(carry_over.just_jumped)
    away = carry_over.away
    shuttles = {
        craft
        for craft, rule in enumerate(rules)
        if rule.craft.chassis_on(LegKind.LAUNCH) in SPACECRAFT
    }
    for step in steps:
        leg = step.leg
        jumping = leg.kind == LegKind.HYPERSPACE
        begins = leg.kind == LegKind.STOP or (jumping and step.starts)
        step.loses_carry = begins or step.craft in just_jumped
        just_jumped.discard(step.craft)
        if jumping and step.ends:
            just_jumped.add(step.craft)
        if leg.moves or leg.refuels:
            staying = set()  # out of the ship
            if step.craft:
                staying.add(step.craft)
                if step.craft not in shuttles:
                    staying |= away & shuttles
            step.boarding = tuple(sorted(away - staying))
            away = frozenset(staying)
    return CarryOver(frozenset(just_jumped), away)
