"""This module looks for fixes that take on fuel.

On a map, that is only at a place which has some.
"""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from shipyard.fixes.trials import (
    ACCEPTABLE_RISK,
    Fix,
    Search,
    first_that_works,
    risk_of,
    short_step,
)
from shipyard.maps.chart import Chart
from shipyard.maps.request import Request
from shipyard.maps.steering import rerouting
from shipyard.maps.tracing import next_id, retraced, waypoints_begun
from shipyard.model import REFUSALS
from shipyard.travel.edits import inserted, with_changed
from shipyard.travel.kinds import LegKind
from shipyard.travel.leg import Leg
from shipyard.travel.movements import legs_on_the_way, movements_of
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Voyage, Waypoint
from shipyard.units import chance, listed

MOST_STOPS, MOST_TRIALS, MOST_WAYPOINTS = 6, 30, 12
GAS_GIANTS = ("jupiter", "saturn", "uranus", "neptune")


class Pump(NamedTuple):
    """A Pump is a point along a voyage at which the ship could stop to refuel."""

    before: int  # the leg
    place: str = ""
    is_skimmed: bool = False
    waypoint: int | None = None  # its id
    price: Fraction | None = None  # of a stop that the map does not lay itself
    stop: int | None = None  # a leg that stops there already, and does not fill up


def _typed_pumps(voyage: Voyage) -> Iterator[Pump]:
    """Yield the points at which a voyage with no map could refuel.

    That is anywhere between two movements, since the GM knows best where fuel is.
    """
    movements = movements_of(voyage)
    on_the_way = legs_on_the_way(movements)
    for before in (each.legs[0] for each in movements if each.legs[0] not in on_the_way):
        world = voyage.leg[before - 1].destination if before else None
        if before >= voyage.played and not (before and voyage.leg[before - 1].refuels):
            is_giant = world is not None and world.preset in GAS_GIANTS
            yield Pump(before, world.name, True) if world and is_giant else Pump(before)


def _mapped_pumps(voyage: Voyage, atlas: Chart) -> Iterator[Pump]:
    """Yield the waypoints ahead that have fuel, and at which the voyage does not yet fill up."""
    ends = {leg.trace.to: number for number, leg in enumerate(voyage.leg, 1) if leg.trace}
    ahead = list(enumerate(voyage.leg))[voyage.played :]
    idle = {
        leg.trace.to: index
        for index, leg in ahead
        if leg.trace and leg.kind == LegKind.STOP and not leg.refuel
    }
    places = {(within, p.name): p for within, chart in atlas.maps() for p in chart.place}
    for point in voyage.waypoint[max(0, waypoints_begun(voyage) - 1) : -1]:
        place, before = places.get((point.within, point.place)), ends.get(point.id, 0)
        stop = idle.get(point.id) if point.refuel else None
        is_unused = not point.refuel or stop is not None
        if place and place.fuel and is_unused and before >= voyage.played:
            yield Pump(before, place.name, place.skim, point.id, stop=stop)


def _pump_at_the_start(plan: Plan, atlas: Chart | None) -> Iterator[Pump]:
    start = plan.voyage.waypoint[0]
    chart = dict(atlas.maps()).get(start.within) if atlas and not plan.voyage.played else None
    for place in chart.place if chart else ():
        if place.name == start.place and place.fuel:
            price = None if plan.rules[0].spends_delta_v else place.price
            yield Pump(0, place.name, place.skim, price=price)


def _stopping(voyage: Voyage, atlas: Chart | None, pumps: Collection[Pump]) -> Voyage:
    """Return the voyage with a refuelling stop at each of the given points."""
    if atlas and len(voyage.waypoint) > 1:
        chosen = {pump.waypoint for pump in pumps}
        stops = {pump.stop for pump in pumps if pump.stop is not None}
        voyage = with_changed(voyage, stops, lambda leg: leg.edit(refuel=True, add_fuel=None))
        points = [each.edit(refuel=each.refuel or each.id in chosen) for each in voyage.waypoint]
        return retraced(voyage, atlas, points)
    for pump in sorted(pumps, key=lambda pump: -pump.before):
        name = f"{'Skim' if pump.is_skimmed else 'Refuel'} at {pump.place}" if pump.place else ""
        craft = voyage.leg[pump.before].craft
        stop = Leg(kind=LegKind.STOP, name=name, refuel=True, skim=pump.is_skimmed, craft=craft)
        voyage = inserted(voyage, pump.before, [stop.edit(price=pump.price)])
    return voyage


def _label(pumps: Collection[Pump], risk: float) -> str:
    bought = [pump.place for pump in pumps if pump.place and not pump.is_skimmed]
    skimmed = [pump.place for pump in pumps if pump.is_skimmed]
    legs = [pump.before for pump in pumps if not pump.place]
    when = ["before leaving"] if 0 in legs else []
    when += [f"after {listed([leg for leg in legs if leg])}"] if any(legs) else []
    parts = [
        f"refuel {' and '.join(when)}" if when else "",
        f"refuel at {' and '.join(bought)}" if bought else "",
        f"skim fuel at {' and '.join(skimmed)}" if skimmed else "",
    ]
    text = ", and ".join(filter(None, parts))
    left = f" ({chance(risk)} to run dry)" if risk > ACCEPTABLE_RISK else ""
    return f"{text[:1].upper()}{text[1:]}{left}"


def refuelling(plan: Plan, atlas: Chart | None, risk: float) -> Search:
    """Look for stops on the voyage's own route that give it fuel enough.

    A route whose map is missing gets none, since no one can say where its fuel is.
    """
    voyage = plan.voyage
    if len(voyage.waypoint) > 1:
        pumps = list(_mapped_pumps(voyage, atlas)) if atlas else []
    elif voyage.waypoint:  # it sets out from a place on the map, and its legs are typed
        typed = [pump for pump in _typed_pumps(voyage) if pump.before]
        pumps = [*_pump_at_the_start(plan, atlas), *typed]
    else:
        pumps = list(_typed_pumps(voyage))
    try:
        if short_step(plan):
            return (yield from _as_late_as_can_be(plan, atlas, pumps))
        return (yield from _where_it_helps_most(plan, atlas, pumps, risk))
    except REFUSALS:  # one of the route's inner maps is missing
        return None


def _as_late_as_can_be(plan: Plan, atlas: Chart | None, pumps: list[Pump]) -> Search:
    """Add refuelling stops, each as late as can be, until the plan no longer runs dry."""
    trial, chosen = plan, list[Pump]()
    while step := short_step(trial):
        leg = step.index - sum(pump.stop is None for pump in chosen)
        pump = next((each for each in reversed(pumps) if each.before <= leg), None)
        if pump is None or pump in chosen or len(chosen) == MOST_STOPS:
            return None
        chosen.append(pump)
        trial = Plan(_stopping(plan.voyage, atlas, chosen), plan.ship)
        yield
    return Fix(_label(chosen, (yield from risk_of(trial))), trial.voyage, plan.ship)


def _where_it_helps_most(plan: Plan, atlas: Chart | None, pumps: list[Pump], risk: float) -> Search:
    """Find the one refuelling stop that most lowers the chance of running dry."""
    best = None
    for pump in pumps[:: len(pumps) // MOST_TRIALS + 1]:
        changed = _stopping(plan.voyage, atlas, [pump])
        if (lower := (yield from risk_of(Plan(changed, plan.ship)))) < risk - 0.005:
            best, risk = Fix(_label([pump], lower), changed, plan.ship), lower
    return best


def by_way_of_fuel(plan: Plan, atlas: Chart | None) -> Search:
    """Ask the route finder for a way through the same places that passes enough fuel."""
    voyage, points = plan.voyage, plan.voyage.waypoint
    is_plain = all(each.place and not (each.within or each.land) for each in points)
    if not (atlas and is_plain and 1 < len(points) <= MOST_WAYPOINTS) or voyage.played:
        return None
    try:
        request = Request(tuple(atlas.find(each.place) for each in points))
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
    label = f"Go by way of {' and '.join(new)}, for fuel"
    label = label if 0 < len(new) < 3 else "Take another route through the same places"
    return (yield from first_that_works([Fix(label, changed, plan.ship, f"{route.summary}.")]))


def _with_its_own(voyage: Voyage, found: Sequence[Waypoint]) -> Iterator[Waypoint]:
    """Yield a new route's waypoints, with the voyage's own in place of those that match.

    That keeps the voyage's stops, and what is typed on them.
    """
    ahead = list(voyage.waypoint)
    for number, point in enumerate(found, next_id(voyage)):
        if ahead and ahead[0].place == point.place:
            own = ahead.pop(0)
            yield own.edit(refuel=own.refuel or point.refuel)
        else:
            yield point.edit(id=number)
