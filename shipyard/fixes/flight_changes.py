"""This module looks for fixes that change how or when a leg is flown."""

import math
from collections.abc import Iterator
from functools import partial

from shipyard.fixes.fix_trials import Fix, FixSearch, first_that_works, step_short_of_fuel
from shipyard.travel.craft_edits import with_vehicle
from shipyard.travel.enums import LAUNCH_OR_LANDING, SPACE, LegKind
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import with_changed, with_legs
from shipyard.travel.leg_grouping import movement_of
from shipyard.travel.plan import Plan, flights_ahead
from shipyard.travel.shuttles import with_shuttles
from shipyard.travel.voyage import Vehicle
from shipyard.units import PARSEC_KM, Distance

MARGINS = range(20, 90, 10)  # percent
MOST_JUMPS = 12  # into which one is divided


def slower_cruise(plan: Plan) -> FixSearch:
    """Look for a fix that clears the cruise speeds which the GM typed on the legs ahead."""
    ahead = list(enumerate(plan.voyage.leg))[plan.voyage.played :]
    cruising = {index for index, leg in ahead if leg.kind in SPACE and leg.cruise}
    if not cruising:
        return None
    voyage = with_changed(plan.voyage, cruising, lambda leg: leg.edit(cruise=None))
    detail = "Each of those legs then flies at its pace."
    fix = Fix("Clear the cruise speeds that are typed", voyage, plan.ship, detail)
    return (yield from first_that_works([fix]))


def wider_margin(plan: Plan) -> FixSearch:
    """Look for the smallest reserve of delta-V that gets a rocket through a fight or a secret leg.

    A rocket otherwise saves no fuel for such surprises.
    """
    step = step_short_of_fuel(plan)
    if step is None:
        return None
    rule = plan.rules.tanks[step.tank]
    ahead = plan.voyage.leg[plan.voyage.played :]
    is_caught_out = any(leg.secret or (leg.kind == LegKind.COMBAT and leg.fuel) for leg in ahead)
    if not (is_caught_out and rule.spends_delta_v):
        return None
    detail = "It then flies more slowly. This changes Margin on the voyage's Fuel page."
    candidates = (
        Fix(
            f"Raise the margin of delta-V to {margin}%",
            with_vehicle(plan.voyage, step.craft, partial(Vehicle.edit, margin=margin)),
            plan.ship,
            detail,
        )
        for margin in MARGINS
        if margin > rule.craft.typed.margin
    )
    return (yield from first_that_works(candidates))


def _windows_for(plan: Plan, index: int) -> Iterator[Fix]:
    from shipyard.maps.apply_launch_window import flight_start_of, with_transfer
    from shipyard.travel.soonest_transfer import next_windows

    crossing, now, _ = flight_start_of(plan, index)
    aerobrake = plan.voyage.leg[index].aerobrake
    for window in next_windows(crossing, now.hours / 24, aerobrake):
        day = now.plus(window.depart * 24 - now.hours)
        label = f"Wait until {day.text} for the launch window"
        cheapest = with_transfer(plan, index, window, aerobrake)
        flight = index + len(cheapest.leg) - len(plan.voyage.leg)
        legs = movement_of(cheapest, flight).legs
        paced = with_changed(cheapest, legs, lambda leg: leg.edit(hours=None, way=None))
        yield Fix(label, paced, plan.ship, "This adds a stop, and the flight keeps its pace.")
        yield Fix(label, cheapest, plan.ship, "This adds a stop, and types the flight's hours.")


def launch_window(plan: Plan) -> FixSearch:
    """Look for a launch window in which a rocket can afford the flight that it now cannot."""
    step = step_short_of_fuel(plan)
    if not (step and step.index in flights_ahead(plan)):
        return None
    return (yield from first_that_works(_windows_for(plan, step.index)))


def by_shuttle(plan: Plan) -> Fix | None:
    """Return a fix that has a shuttle make a launch or landing that the ship cannot, if any."""
    if not plan.last:
        return None
    step = plan.last.step
    if step.craft or step.leg.kind not in LAUNCH_OR_LANDING:
        return None
    voyage = with_shuttles(plan.voyage, plan.ship, range(len(plan.voyage.leg)))
    name = voyage.leg[step.index].craft
    if not name:
        return None
    return Fix(f"Stay in orbit, and send {name}", voyage, plan.ship)


def shorter_jumps(plan: Plan) -> Fix | None:
    """Suggest flying a hyperspace jump that is beyond the drive's range as several shorter ones.

    Return None if that does not help. This is only for a jump whose length the GM typed, since on a
    map the route finder divides jumps.
    """
    if not plan.last:
        return None
    voyage = plan.voyage
    step = plan.last.step
    leg, index = step.leg, step.index
    is_plain = step.share == 1 and not leg.trace and leg.fuel is None and leg.hours is None
    if not (is_plain and leg.navigation and step.km):
        return None
    longest = leg.navigation.longest_km(plan.last.rule.craft)
    if not (longest and longest < step.km <= longest * MOST_JUMPS):
        return None
    count = math.ceil(step.km / longest)
    hop = leg.edit(name="", notes="", money=0, distance=Distance(longest / PARSEC_KM, "pc"))
    last = leg.edit(distance=Distance((step.km - longest * (count - 1)) / PARSEC_KM, "pc"))
    label = f"Fly leg {index + 1} as {count} jumps"
    refuel = Leg(kind=LegKind.STOP, refuel=True, craft=leg.craft, secret=leg.secret)
    ways = {label: [hop], f"{label}, and refuel between them": [hop, refuel]}
    for words, repeated in ways.items():
        jumps = repeated * (count - 1) + [last]
        legs = [*voyage.leg[:index], *jumps]
        changed = with_legs(voyage, [*legs, *voyage.leg[index + 1 :]])
        ending = Plan(changed, plan.ship).last
        if not ending or ending.step.index >= len(legs):
            return Fix(words, changed, plan.ship)
    return None
