"""The first pass: legs become steps, with all look-ahead settled."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from shipyard.dates import Date
from shipyard.travel.burns import Movement, schedule
from shipyard.travel.craft import Craft
from shipyard.travel.flight import Rocket
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.gravity import why_not_in_air
from shipyard.travel.kinds import SPACE, SURFACE, WELL, Chassis, Difficulty, LegKind
from shipyard.travel.leg import earth
from shipyard.travel.slow_going import likeliest_weather, speed_share, with_rests
from shipyard.travel.state import Step, Tank, Timing
from shipyard.travel.tables import ELEMENTS, difficulty_of, unit_km, usual_terrain
from shipyard.travel.tanks import FuelRules
from shipyard.travel.voyage import Voyage
from shipyard.units import AU_KM, ONE, PARSEC_KM, ZERO, number

MOST_ROUNDS = 25


def movements_of(voyage: Voyage) -> list[Movement]:
    movements: list[Movement] = []
    moving: Movement | None = None
    for index, leg in enumerate(voyage.leg):
        craft = voyage.craft_index(leg)
        if leg.continues and moving and (moving.craft, moving.head.kind) == (craft, leg.kind):
            moving.legs.append(index)
            continue
        movements.append(Movement([index], leg, craft))
        if leg.moves:
            moving = movements[-1]
    return movements


def movement_of(voyage: Voyage, index: int) -> Movement:
    return next(movement for movement in movements_of(voyage) if index in movement.legs)


def shares_of(voyage: Voyage, movement: Movement) -> tuple[list[Fraction], Fraction]:
    """Each leg's share of the movement, and how much of a whole movement that is."""
    legs = [voyage.leg[index] for index in movement.legs]
    if len(legs) == 1:
        return [ONE], legs[0].part
    weights = [voyage.conventions.km(leg.distance) if leg.distance else ZERO for leg in legs]
    if not all(weights):
        weights = [leg.part for leg in legs]
    total = sum(weights)
    return [weight / total for weight in weights], min(ONE, sum((leg.part for leg in legs), ZERO))


class Wake(NamedTuple):
    """What the legs so far mean for the next."""

    just_jumped: frozenset[int] = frozenset()  # the craft whose last leg ended a jump
    away: int = 0  # the carried craft that is out, if any
    driven: tuple[float, ...] = ()  # by each craft, since its crew last rested


def steps_of(
    voyage: Voyage,
    rules: FuelRules,
    start: Sequence[Tank],
    wake: Wake,
    restart: int,
    tanks: Sequence[Tank],
) -> tuple[list[Step], Wake]:
    """`tanks` are as they stand before leg `restart`, the first not yet behind the ship."""
    first = partial(_steps, voyage, rules, start, wake, restart, tanks)
    movements, steps, after = first({})
    if not voyage.depends_on_dates:
        return steps, after
    from shipyard.travel.timetable import has_settled, timetable  # numpy is slow to load

    # A date decides a flight's length, and the lengths decide the speeds and so the dates.
    crafts, timings = [rule.craft for rule in rules], dict[int, Timing]()
    for _ in range(MOST_ROUNDS):
        before, timings = timings, timetable(voyage, crafts, movements, steps)
        if has_settled(before, timings):
            break
        movements, steps, after = first(timings)
    return steps, after


def _steps(
    voyage: Voyage,
    rules: FuelRules,
    start: Sequence[Tank],
    wake: Wake,
    restart: int,
    tanks: Sequence[Tank],
    timings: Mapping[int, Timing],
) -> tuple[list[Movement], list[Step], Wake]:
    movements = movements_of(voyage)
    for movement in movements if timings else ():
        movement.timing = timings.get(movement.legs[0])
    parts = [_parts(voyage, movement, rules) for movement in movements]
    for craft in range(len(rules)):
        tank = rules.sublight(craft)
        outlook = _Outlook(float(start[tank].fuel), 0 < craft == wake.away)
        _schedule(rules, craft, movements, outlook, restart, tanks[tank])
    for movement, steps in zip(movements, parts, strict=True):
        _settle(voyage, movement, steps, rules.tanks[steps[0].tank])
    ordered = sorted((step for steps in parts for step in steps), key=lambda step: step.index)
    crafts, waits = [rule.craft for rule in rules], voyage.waits
    driven = with_rests(ordered, crafts, voyage.conventions, wake.driven, waits)
    for steps in parts:
        known = [step.hours for step in steps if step.hours is not None]
        for step in steps:
            step.movement_hours = sum(known) if len(known) == len(steps) else None
    return movements, ordered, _look_around(ordered, parts, wake)._replace(driven=driven)


def _implied_km(voyage: Voyage, movement: Movement, unit: Fraction) -> Fraction | None:
    head, timing = movement.head, movement.timing
    if timing:
        return Fraction(round(timing.km))
    if head.kind in WELL:
        return unit
    navigation = head.navigation if head.kind == LegKind.HYPERSPACE else None
    if navigation and (km := navigation.implied_km(voyage.conventions)) is not None:
        return km
    return head.km_between_worlds


def _unit_km(voyage: Voyage, kind: LegKind, chassis: Chassis) -> Fraction:
    """A spacecraft takes Starflight's unit from the leg, and any other craft from its chassis."""
    if kind == LegKind.HYPERSPACE:
        return voyage.conventions.coordinate_parsecs * PARSEC_KM
    kind = ELEMENTS.get(chassis, kind)
    return voyage.conventions.lane_au * AU_KM if kind == LegKind.INTERPLANETARY else unit_km(kind)


def _parts(voyage: Voyage, movement: Movement, rules: FuelRules) -> list[Step]:
    head, craft = movement.head, rules[movement.craft].craft
    tank = rules.paying(movement.craft, head)
    chassis = craft.chassis_on(head.kind)
    if not head.moves:
        movement.typed_fuel = float(head.fuel or 0)
        step = Step(movement.legs[0], head, head, movement.craft, tank, chassis)
        step.timing = movement.timing
        return [step]
    shares, scale = shares_of(voyage, movement)
    unit = _unit_km(voyage, head.kind, chassis)
    implied, airless = _implied_km(voyage, movement, unit), not (head.world or earth()).atmosphere
    usual = (
        Difficulty.MODERATE if head.kind in WELL and airless else usual_terrain(head.kind, chassis)
    )
    steps, before = [], ZERO
    for index, share in zip(movement.legs, shares, strict=True):
        leg = voyage.leg[index]
        km = (
            voyage.conventions.km(leg.distance)
            if leg.distance
            else implied and implied * scale * share
        )
        step = Step(index, leg, head, movement.craft, tank, chassis, km=km, units=km and km / unit)
        step.difficulty, step.usual_difficulty = difficulty_of(leg.terrain, chassis, usual), usual
        step.before, step.share, step.scale = before, share, scale
        step.timing = movement.timing
        steps.append(step)
        before += share
        if leg.fuel is not None:
            movement.typed_fuel += float(leg.fuel)
            movement.typed_share += float(share)
    if all(step.km is not None for step in steps):
        movement.km = sum((step.km or ZERO for step in steps[1:]), steps[0].km or ZERO)
    movement.scale = float(scale)
    _time_by_speed(movement, craft)
    if head.kind in SURFACE and movement.seconds and not head.navigation:
        _slow_down(voyage, movement, steps, movement.seconds)
    return steps


def _slow_down(voyage: Voyage, movement: Movement, steps: list[Step], seconds: float) -> None:
    movement.seconds = 0.0
    for step in steps:
        share = speed_share(step, likeliest_weather(step), voyage.conventions)
        movement.seconds += seconds * float(step.share) / share
        if step.leg.hours is None:
            step.unhindered = seconds * float(step.share) / 3600


def _time_by_speed(movement: Movement, craft: Craft) -> None:
    kind, km = movement.head.kind, movement.km
    if km is not None and kind in SURFACE and (speed := craft.speed_on(kind)) and speed.amount:
        movement.seconds, movement.working = float(km / speed.kmh) * 3600, f"At {speed.rounded}"
    elif km is not None and kind == LegKind.HYPERSPACE and (rate := craft.parsecs_per_day.value):
        movement.seconds = float(km / PARSEC_KM / rate) * 86_400
        movement.working = f"At {number(rate)} pc a day (Shipyard's convention)"


class _Outlook(NamedTuple):
    """Of one craft, as the voyage begins."""

    level: float
    is_out: bool


def _schedule(
    rules: FuelRules,
    craft: int,
    movements: Sequence[Movement],
    outlook: _Outlook,
    restart: int,
    tank: Tank,
) -> None:
    rule = rules.tanks[rules.sublight(craft)]
    rocket = Rocket(rule.craft.stages)
    if not rule.spends_delta_v:
        for movement in movements:
            if movement.craft == craft and movement.head.kind in (*SPACE, *WELL):
                movement.typed_fuel = movement.typed_share = 0
                schedule(rule, [movement], rocket.full)
        return
    _schedule_burns(rules, craft, movements, outlook)
    ahead = next((m for m in movements if m.craft == craft and m.legs[0] >= restart), None)
    # While play goes as planned the plan stands; else the margin would shrink leg by leg.
    if ahead and abs(ahead.level - float(tank.fuel)) > 1e-6:
        _schedule_burns(rules, craft, movements, outlook, restart, float(tank.fuel))


def _schedule_burns(
    rules: FuelRules,
    craft: int,
    movements: Sequence[Movement],
    outlook: _Outlook,
    restart: int = 0,
    restart_level: float | None = None,
) -> None:
    tank = rules.sublight(craft)
    rule, rocket, run = rules.tanks[tank], Rocket(rules[craft].craft.stages), list[Movement]()
    level, is_out = outlook
    for movement in movements:
        head = movement.head
        restarts = restart_level is not None and movement.legs[0] >= restart
        refills = movement.craft == craft and head.refuels and tank in rules.filled(craft, head)
        boards = craft and movement.craft != craft and (head.moves or head.refuels)
        boards = boards and (is_out or any(each.head.moves for each in run))
        if restarts or refills or boards:
            level, run = schedule(rule, run, level), []
        is_out = is_out and not boards
        if restarts and restart_level is not None:
            level, restart_level = restart_level, None
        if refills or boards:
            added = float(head.add_fuel) if refills and head.add_fuel else rocket.full
            level = min(rocket.ceiling(level), level + added)
        if movement.craft == craft and rules.paying(craft, head) == tank:
            run.append(movement)
    schedule(rule, run, level)


def _too_far(movement: Movement, craft: Craft) -> str:
    navigation = movement.head.navigation if movement.head.moves else None
    longest = navigation.longest_km(craft) if navigation else None
    if longest is None or movement.km is None or movement.km <= longest:
        return ""
    jump, most = (number(km / PARSEC_KM, 2) for km in (movement.km, longest))
    return f"it is a jump of {jump} pc, and the drive makes at most {most}"


def _untimely(voyage: Voyage, until: Date, now: Date) -> str:
    if not voyage.sets_out:
        return f"the wait until {until} is left out, because the voyage has no date"
    if until.calendar != now.calendar:
        return f"the wait until {until} is left out, because the voyage has another calendar"
    return f"{until} has passed, since it is {now.text} by then" if until.day < now.day else ""


def _settle(voyage: Voyage, movement: Movement, steps: list[Step], rule: FuelRule) -> None:
    head, craft, working = movement.head, rule.craft, movement.working
    seconds = movement.flight.seconds if movement.seconds is None else movement.seconds
    hours = None if seconds is None else seconds / 3600
    if not head.moves:
        hours = float(voyage.conventions.skim_hours) if head.refuels and head.skim else 0.0
        working = "Skimming a gas giant (Shipyard's convention)" if hours else ""
        if head.waits_until and movement.timing:
            hours, working = movement.timing.hours, f"Until {head.waits_until}"
            movement.caution = _untimely(voyage, head.waits_until, movement.timing.date)
    elif (navigation := head.navigation) and not movement.orbit_flight:
        unit = (
            _unit_km(voyage, head.kind, Chassis.STARSHIP)
            if head.kind == LegKind.HYPERSPACE
            else AU_KM
        )
        span = movement.km and movement.km / unit
        hours, working = navigation.planned(craft, voyage.conventions, span, movement.scale)
    blocked = craft.cannot.get(head.kind, "") or movement.blocked or _too_far(movement, craft)
    if (
        head.kind == LegKind.LANDING
        and movement.flight.seconds == 0
        and not movement.flight.delta_v
    ):
        blocked = ""  # a glide needs no drive
    steps[0].caution = movement.caution
    for step in steps:
        share, leg = float(step.share), step.leg
        step.hours = float(leg.hours) if leg.hours is not None else hours and hours * share
        is_typed = leg.hours is not None and not movement.orbit_flight
        step.working = "Typed by the GM" if is_typed else working
        if step.unhindered is not None:
            speed = speed_share(step, likeliest_weather(step), voyage.conventions)
            step.hours = step.unhindered / speed
            step.working += (
                f" × {number(speed)} for slow going (Shipyard's convention)" if speed < 1 else ""
            )
        step.delta_v, step.speed_mps = movement.flight.delta_v * share, movement.flight.speed
        if not (leg.allow_anyway or head.allow_anyway):
            step.blocked = blocked or (why_not_in_air(craft, leg) if step.flies_in_air else "")
            step.unaffordable = movement.unaffordable and head.kind not in craft.cannot
        if leg.moves and leg.fuel is None and (missing := rule.missing(step)):
            step.blocked, step.incomplete = missing, True


def _look_around(steps: list[Step], parts: Sequence[list[Step]], wake: Wake) -> Wake:
    just_jumped, away = set(wake.just_jumped), wake.away
    for step in steps:
        leg, jumping = step.leg, step.leg.kind == LegKind.HYPERSPACE
        begins = leg.kind == LegKind.STOP or (jumping and step.starts)
        step.loses_carry = begins or step.craft in just_jumped
        just_jumped.discard(step.craft)
        if jumping and step.ends:
            just_jumped.add(step.craft)
        if leg.moves or leg.refuels:
            step.boarding, away = (away if away != step.craft else 0), step.craft
    for jump in (movement for movement in parts if movement[0].leg.kind == LegKind.HYPERSPACE):
        for before in (steps[part.index - 1] for part in jump if part.index):
            if before.leg.kind == LegKind.COMBAT and before.craft == jump[0].craft:
                before.rolls_with_warp = jump[-1].leg.fuel is None and not jump[0].blocked
    return Wake(frozenset(just_jumped), away)
