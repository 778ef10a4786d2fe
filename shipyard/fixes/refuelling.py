"""This module suggests refuelling stops for a voyage that would run out of fuel.

On a map, a stop is only at a place which has fuel.
"""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from shipyard.base_model import REFUSALS
from shipyard.fixes.fix_trials import (
    ACCEPTABLE_RISK,
    Fix,
    FixSearch,
    first_that_works,
    risk_of,
    step_short_of_fuel,
)
from shipyard.maps.map_model import Chart
from shipyard.maps.route_edits import rerouting
from shipyard.maps.route_request import RouteRequest
from shipyard.maps.route_to_legs import next_id, retraced, waypoints_begun
from shipyard.travel.enums import LegKind
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import inserted, with_changed
from shipyard.travel.leg_grouping import legs_on_the_way, movements_of
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Voyage, Waypoint
from shipyard.units import chance, legs_named

MOST_STOPS, MOST_TRIALS, MOST_WAYPOINTS = 6, 30, 12
GAS_GIANTS = ("jupiter", "saturn", "uranus", "neptune")


class RefuellingPoint(NamedTuple):
    """A RefuellingPoint is a point along a voyage at which the ship could stop to refuel."""

    before: int  # the leg
    place: str = ""
    is_skimmed: bool = False
    waypoint: int | None = None  # its id
    price: Fraction | None = None  # of a stop that the map does not lay itself
    stop: int | None = None  # a leg that stops there already, and does not fill up


def _typed_pumps(voyage: Voyage) -> Iterator[RefuellingPoint]:
    """Yield the points at which a voyage with no map could stop to refuel.

    That is before any flight or stop still to be played, but never in mid-flight, since the GM
    knows best where fuel is.
    """
    movements = movements_of(voyage)
    on_the_way = legs_on_the_way(movements)
    for movement in movements:
        before = movement.legs[0]
        if before in on_the_way or before < voyage.played:
            continue
        if before == 0:
            yield RefuellingPoint(before)
            continue
        previous = voyage.leg[before - 1]
        if previous.refuels:
            continue
        world = previous.destination
        if world and world.preset in GAS_GIANTS:
            yield RefuellingPoint(before, world.name, is_skimmed=True)
        else:
            yield RefuellingPoint(before)


def _mapped_pumps(voyage: Voyage, atlas: Chart) -> Iterator[RefuellingPoint]:
    """Yield the waypoints ahead that have fuel, and at which the voyage does not yet fill up."""
    ends = {leg.trace.to: number for number, leg in enumerate(voyage.leg, 1) if leg.trace}
    ahead = list(enumerate(voyage.leg))[voyage.played :]
    idle = {
        leg.trace.to: index
        for index, leg in ahead
        if leg.trace and leg.kind == LegKind.STOP and not leg.refuel
    }
    places = {
        (within, place.name): place for within, chart in atlas.maps() for place in chart.place
    }
    for point in voyage.waypoint[max(0, waypoints_begun(voyage) - 1) : -1]:
        place = places.get((point.within, point.place))
        before = ends.get(point.id, 0)
        stop = idle.get(point.id) if point.refuel else None
        is_unused = not point.refuel or stop is not None
        if place and place.fuel and is_unused and before >= voyage.played:
            yield RefuellingPoint(before, place.name, place.skim, point.id, stop=stop)


def _pump_at_the_start(plan: Plan, atlas: Chart | None) -> Iterator[RefuellingPoint]:
    start = plan.voyage.waypoint[0]
    if atlas is None or plan.voyage.played:
        return
    chart = dict(atlas.maps()).get(start.within)
    if chart is None:
        return
    for place in chart.place:
        if place.name == start.place and place.fuel:
            price = None if plan.rules[0].spends_delta_v else place.price
            yield RefuellingPoint(0, place.name, place.skim, price=price)


def _stopping(voyage: Voyage, atlas: Chart | None, pumps: Collection[RefuellingPoint]) -> Voyage:
    """Return the voyage with a refuelling stop at each of the given points."""
    if atlas and len(voyage.waypoint) > 1:
        chosen = {pump.waypoint for pump in pumps}
        stops = {pump.stop for pump in pumps if pump.stop is not None}
        voyage = with_changed(voyage, stops, lambda leg: leg.edit(refuel=True, add_fuel=None))
        points = [each.edit(refuel=each.refuel or each.id in chosen) for each in voyage.waypoint]
        return retraced(voyage, atlas, points)
    for pump in sorted(pumps, key=lambda pump: -pump.before):
        verb = "Skim" if pump.is_skimmed else "Refuel"
        name = f"{verb} at {pump.place}" if pump.place else ""
        craft = voyage.leg[pump.before].craft
        stop = Leg(kind=LegKind.STOP, name=name, refuel=True, skim=pump.is_skimmed, craft=craft)
        voyage = inserted(voyage, pump.before, [stop.edit(price=pump.price)])
    return voyage


def _label(pumps: Collection[RefuellingPoint], risk: float) -> str:
    bought = [pump.place for pump in pumps if pump.place and not pump.is_skimmed]
    skimmed = [pump.place for pump in pumps if pump.is_skimmed]
    legs = [pump.before for pump in pumps if not pump.place]
    when = []
    if 0 in legs:
        when.append("before leaving")
    if any(legs):
        when.append(f"after {legs_named([leg for leg in legs if leg])}")
    clauses = {"refuel": when, "refuel at": bought, "skim fuel at": skimmed}
    parts = [f"{verb} {' and '.join(items)}" for verb, items in clauses.items() if items]
    text = ", and ".join(parts)
    if risk > ACCEPTABLE_RISK:
        text += f" ({chance(risk)} to run dry)"
    return text[:1].upper() + text[1:]


def refuelling(plan: Plan, atlas: Chart | None, risk: float) -> FixSearch:
    """Look for stops on the voyage's own route that give it fuel enough.

    A route whose map is missing gets none, since no one can say where its fuel is.
    """
    voyage = plan.voyage
    if len(voyage.waypoint) > 1:
        if atlas is None:
            return None
        pumps = list(_mapped_pumps(voyage, atlas))
    elif voyage.waypoint:  # it sets out from a place on the map, and its legs are typed
        typed = [pump for pump in _typed_pumps(voyage) if pump.before]
        pumps = [*_pump_at_the_start(plan, atlas), *typed]
    else:
        pumps = list(_typed_pumps(voyage))
    try:
        if step_short_of_fuel(plan):
            return (yield from _as_late_as_can_be(plan, atlas, pumps))
        return (yield from _where_it_helps_most(plan, atlas, pumps, risk))
    except REFUSALS:  # one of the route's inner maps is missing
        return None


def _as_late_as_can_be(plan: Plan, atlas: Chart | None, pumps: list[RefuellingPoint]) -> FixSearch:
    """Add refuelling stops, each as late as can be, until the plan no longer runs dry."""
    trial = plan
    chosen: list[RefuellingPoint] = []
    while step := step_short_of_fuel(trial):
        added = sum(pump.stop is None for pump in chosen)
        failing = step.index - added  # as the legs were numbered before any stop was added
        in_time = [pump for pump in pumps if pump.before <= failing]
        if not in_time or in_time[-1] in chosen or len(chosen) == MOST_STOPS:
            return None
        chosen.append(in_time[-1])
        trial = Plan(_stopping(plan.voyage, atlas, chosen), plan.ship)
        yield
    risk = yield from risk_of(trial)
    return Fix(_label(chosen, risk), trial.voyage, plan.ship)


def _where_it_helps_most(
    plan: Plan, atlas: Chart | None, pumps: list[RefuellingPoint], risk: float
) -> FixSearch:
    """Find the one refuelling stop that most lowers the chance of running dry."""
    best = None
    stride = len(pumps) // MOST_TRIALS + 1
    for pump in pumps[::stride]:
        changed = _stopping(plan.voyage, atlas, [pump])
        new_risk = yield from risk_of(Plan(changed, plan.ship))
        if new_risk < risk - 0.005:
            risk = new_risk
            best = Fix(_label([pump], risk), changed, plan.ship)
    return best


def by_way_of_fuel(plan: Plan, atlas: Chart | None) -> FixSearch:
    """Look for another route through a voyage's waypoints, with enough places to refuel."""
    voyage = plan.voyage
    points = voyage.waypoint
    is_plain = all(each.place and not (each.within or each.land) for each in points)
    if not (atlas and is_plain and 1 < len(points) <= MOST_WAYPOINTS) or voyage.played:
        return None
    try:
        request = RouteRequest(tuple(atlas.find(each.place) for each in points))
        hidden = frozenset(n for n, place in enumerate(atlas.place) if place.hidden)
        request = request._replace(avoid=hidden - set(request.stops))
        route = yield from rerouting(voyage, plan.ship, atlas, request)
        if route.gap:
            return None
        changed = retraced(voyage, atlas, list(_with_its_own(voyage, route.waypoints)))
    except REFUSALS:  # the map is too wide to search, or has lost one of those places
        return None
    visited = {each.place for each in points}
    new = [each.place for each in route.waypoints if each.refuel and each.place not in visited]
    if 0 < len(new) < 3:
        label = f"Go by way of {' and '.join(new)}, for fuel"
    else:
        label = "Take another route through the same places"
    return (yield from first_that_works([Fix(label, changed, plan.ship, f"{route.summary}.")]))


def _with_its_own(voyage: Voyage, found: Sequence[Waypoint]) -> Iterator[Waypoint]:
    """Yield a new route's waypoints, reusing the voyage's old ones where the place is the same.

    That keeps the voyage's stops, and what the GM typed on them.
    """
    ahead = list(voyage.waypoint)
    for number, point in enumerate(found, next_id(voyage)):
        if ahead and ahead[0].place == point.place:
            own = ahead.pop(0)
            yield own.edit(refuel=own.refuel or point.refuel)
        else:
            yield point.edit(id=number)
