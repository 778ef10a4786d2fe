"""This module works out what a voyage asks of a generated ship, and tries designs on the voyage."""

from bisect import bisect_left
from fractions import Fraction
from typing import Literal, NamedTuple

from shipyard.optimizer.candidate_systems import delta_v_of
from shipyard.optimizer.requirements import Requirements
from shipyard.optimizer.role_presets import RoleTrip
from shipyard.ships.design import Design
from shipyard.travel.craft_edits import for_any_ship
from shipyard.travel.enums import LAUNCH_OR_LANDING, SPACE, SURFACE, LegKind
from shipyard.travel.game_presets import USUAL_GAME
from shipyard.travel.leg import Leg, earth
from shipyard.travel.plan import Plan
from shipyard.travel.play import restarted
from shipyard.travel.prepared_voyage import PreparedVoyage
from shipyard.travel.voyage import Voyage
from shipyard.units import ONE, ZERO

HAIR = Fraction(1, 10**6)


def _is_meant_for(wanted: Requirements, leg: Leg) -> bool:
    if leg.kind == LegKind.HYPERSPACE:
        return bool(wanted.ftl)
    if leg.kind in LAUNCH_OR_LANDING and leg.world:
        return wanted.accel > leg.world.gravity
    if leg.kind in LAUNCH_OR_LANDING:
        return wanted.air and wanted.accel > earth().gravity
    return bool(wanted.accel or wanted.delta_v)


def ordinary_trips(wanted: Requirements) -> list[RoleTrip]:
    """Return those of the role's trips that the GM's figures are meant for, the usual one first.

    A ship that is asked for no stardrive, for one, need not jump. A pinned hull follows no
    doctrine, and the GM's own voyage takes the trip's place.
    """
    if not wanted.doctrine or wanted.pinned or wanted.voyage:
        return []
    trips = wanted.doctrine.trips
    return [trip for trip in trips if all(_is_meant_for(wanted, leg) for leg in trip.legs)]


def with_trip(wanted: Requirements, trip: RoleTrip) -> Requirements:
    """Return the requirements with a trip to be made in good time, under the default rules."""
    return wanted.edit(voyage=USUAL_GAME.new_voyage().edit(leg=trip.legs), deadline=trip.days)


def for_voyage(wanted: Requirements) -> Requirements:
    """Return the ship requirements, plus any stardrive, thrust or air flight their voyage needs.

    The fuel tanks and endurance that it needs are found later, by trying each ship.
    """
    if wanted.voyage is None:
        return wanted
    voyage = for_any_ship(restarted(wanted.voyage), wanted.voyage.ship_copy)
    ftl, air, accel = wanted.ftl, wanted.air, wanted.accel
    for leg in voyage.leg:
        if voyage.craft_index(leg) or leg.allow_anyway:
            continue
        if leg.kind == LegKind.HYPERSPACE:
            ftl = max(ftl, ONE)
        if leg.kind in SURFACE and not voyage.fuel.speed:
            air = True
        if leg.kind in SPACE:
            accel = max(accel, HAIR)
        if leg.kind in LAUNCH_OR_LANDING:
            accel = max(accel, (leg.world or earth()).gravity + HAIR)
    return wanted.edit(voyage=voyage.edit(ship_copy=None), ftl=ftl, air=air, accel=accel)


def _without_margin(
    design: Design, wanted: Requirements, first_stage: Fraction, delta_v: Fraction
) -> Plan:
    """Plan the required voyage with the ship's delta-V cut by the GM's safety margin.

    If the returned plan succeeds, the ship has that margin to spare. Checking the fuel left over
    would not do, since a rocket spends whatever it has.
    """
    less = max(HAIR, first_stage - delta_v * wanted.margin / 100)
    lighter = design.edit(overrides=design.overrides.put("delta_v_mps", less))
    return Plan(wanted.voyage or Voyage(), lighter)


def _lacks_delta_v(plan: Plan) -> bool:
    last = plan.last
    return last is not None and (last.step.unaffordable or last.rule.spends_delta_v)


def _is_late(plan: Plan, wanted: Requirements) -> bool:
    return wanted.deadline is not None and plan.hours > 24 * wanted.deadline


def more_tanks(design: Design, wanted: Requirements, tanks: int) -> tuple[int, bool]:
    """Return how many fuel tanks the optimizer should try after a design ran out of fuel.

    A flag comes with it, which says whether every other drive needs that many too.
    """
    rules = PreparedVoyage(wanted.voyage or Voyage(), design).rules
    drive = rules[0].craft.stats and rules[0].craft.stats.drive
    if not (drive and drive.burns):
        return tanks + 1, bool(wanted.ftl)
    if wanted.pinned:
        return tanks + 1, False

    def enough(count: int) -> bool:
        delta_v = delta_v_of(drive, Fraction(count))
        plan = _without_margin(design, wanted, delta_v, delta_v)
        return not (_lacks_delta_v(plan) or _is_late(plan, wanted))

    return bisect_left(range(20), True, min(20, tanks + 1), key=enough), False


class VoyageTrial(NamedTuple):
    """This says if a design flies a voyage, runs short of fuel or fails, and the days taken."""

    outcome: Literal["flies", "short", "fails"]
    days: Fraction


def trial(design: Design, wanted: Requirements) -> VoyageTrial:
    """Return whether a design flies the required voyage with fuel to spare, and the days taken."""
    if wanted.voyage is None:
        return VoyageTrial("flies", ZERO)
    plan = Plan(wanted.voyage, design)
    days = Fraction(round(plan.hours * 60) + 1, 1440)
    main = plan.rules[0]
    rocket = plan.rules.tanks[plan.rules.sublight(0)]
    if not (plan.last or main.spends_delta_v or main.rolls_dice):
        levels = (main.main(row.after[0]) for row in plan.flown if row.after)
        if min(levels, default=main.capacity) < main.capacity * wanted.margin / 100:
            return VoyageTrial("short" if main.uses_tanks else "fails", days)
    if not plan.last and rocket.spends_delta_v and rocket.capacity:
        first_stage = rocket.craft.stages[0].delta_v or ZERO
        plan = _without_margin(design, wanted, first_stage, rocket.capacity)
    if plan.last is None and _is_late(plan, wanted):
        return VoyageTrial("short" if rocket.spends_delta_v else "fails", days)
    if plan.last is None:
        return VoyageTrial("flies", days)
    step = plan.last.step
    is_short = step.unaffordable or (plan.stranded_leg and plan.last.rule.uses_tanks)
    if is_short and not step.craft:
        return VoyageTrial("short", days)
    return VoyageTrial("fails", days)
