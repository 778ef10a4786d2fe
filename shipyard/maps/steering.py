"""Changing a voyage's route: within its longest jump, and in play from where the ship is."""

from collections.abc import Generator, Sequence
from itertools import pairwise, takewhile

from shipyard.errors import RefusedError
from shipyard.maps.chart import Chart, Point
from shipyard.maps.costing import RangeCosting, VoyageCosting, rounded_up
from shipyard.maps.geometry import Geometry
from shipyard.maps.graph import SLACK
from shipyard.maps.merging import travels
from shipyard.maps.nesting import joined, travel_on, world_under
from shipyard.maps.request import Request
from shipyard.maps.routing import Route, routing
from shipyard.maps.tracing import navigation_on, next_id, retraced, waypoints_begun
from shipyard.ships.design import Design
from shipyard.travel.conversion import rules_of
from shipyard.travel.edits import inserted, new_leg, with_legs
from shipyard.travel.kinds import LegKind
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Voyage, Waypoint, Within
from shipyard.units import PARSEC_KM, Distance


def _longest(voyage: Voyage, atlas: Chart, within: Within) -> Distance | None:
    """What is typed holds on the voyage's own map, and on star maps inside it."""
    is_held = not within or atlas.at(within).kind == LegKind.HYPERSPACE
    return voyage.longest_jump if is_held else None


def with_drives_limit(voyage: Voyage, ship: Design | None, atlas: Chart) -> Voyage:
    """To find a route by. Under fixed jumps the longest is the drive's, unless one is typed."""
    navigation = navigation_on(voyage, atlas)
    km = navigation.longest_km(rules_of(voyage, ship)[0].craft) if navigation else None
    if voyage.longest_jump or not km:
        return voyage
    return voyage.edit(longest_jump=Distance(km / PARSEC_KM, "pc"))


def _point(waypoint: Waypoint) -> Point:
    return waypoint.x, waypoint.y


def _too_long(voyage: Voyage, atlas: Chart, start: Waypoint, end: Waypoint) -> str:
    """Why the ship cannot make this hop, if it cannot. A link may be of any length."""
    if start.within != end.within or not (longest := _longest(voyage, atlas, end.within)):
        return ""
    chart = atlas.at(end.within)
    geometry, heights = Geometry(chart), {place.name: place.z for place in chart.place}
    length = geometry.length(*((w.x, w.y, heights.get(w.place, 0)) for w in (start, end)))
    is_linked = frozenset((start.place, end.place)) in geometry.links
    if is_linked or length <= chart.length(longest) + SLACK:
        return ""
    needed = chart.distance(rounded_up(length)).rounded
    return f"That takes a jump of {needed}, and the longest jump is {longest}."


def steered(voyage: Voyage, atlas: Chart, waypoints: Sequence[Waypoint]) -> Voyage:
    """Raises RefusedError if a hop that the route did not have is too long."""
    had = set(pairwise(map(_point, voyage.waypoint)))
    for start, end in pairwise(waypoints):
        is_new = (_point(start), _point(end)) not in had
        if is_new and (refusal := _too_long(voyage, atlas, start, end)):
            raise RefusedError(refusal)
    return retraced(voyage, atlas, waypoints)


def _leaving(request: Request, chart: Chart, start: Waypoint) -> Request:
    node = next((n for n, place in enumerate(chart.place) if place.name == start.place), None)
    if node is None:
        return request._replace(adrift=_point(start))
    return request._replace(stops=(node, *request.stops))


def _numbered(voyage: Voyage, waypoints: Sequence[Waypoint], within: Within) -> list[Waypoint]:
    """With ids that none of the voyage's have, so that they take over none of its legs."""
    numbered = enumerate(waypoints, next_id(voyage))
    return [each.edit(id=number, within=within) for number, each in numbered]


def extending(voyage: Voyage, atlas: Chart, new: Waypoint) -> Generator[None, None, list[Waypoint]]:
    """The waypoints with one more. A place beyond the longest jump is reached by the fewest."""
    had = len(voyage.waypoint)
    whole = joined(voyage, atlas, [*voyage.waypoint, new], had)
    points = whole[: max(1, had)]
    for goal in whole[len(points) :]:
        longest, chart = _longest(voyage, atlas, goal.within), atlas.at(goal.within)
        if not (longest and goal.place and _too_long(voyage, atlas, points[-1], goal)):
            points.append(goal)
            continue
        request = Request((chart.find(goal.place),), longest=chart.length(longest))
        route = yield from routing(RangeCosting(chart, None), _leaving(request, chart, points[-1]))
        if route.gap:
            raise RefusedError(route.gap)
        taken = voyage.edit(waypoint=[*points, *whole])
        points += _numbered(taken, route.waypoints[1:], goal.within)
    return points


def departure(voyage: Voyage) -> Voyage | None:
    """A played voyage as far as the waypoint that a new route must leave from.

    Part of the way along a hop, that is the point which the ship has reached. A jump between
    regions has no such point, so it is finished first.
    """
    if not (voyage.played and voyage.waypoint):
        return None
    *earlier, here = voyage.waypoint[: max(1, waypoints_begun(voyage))]
    played, ahead = voyage.leg[: voyage.played], voyage.leg[voyage.played :]
    rest = list(takewhile(lambda leg: not leg.trace or leg.trace.to == here.id, ahead))
    under_way = next(filter(travels, rest), None)
    if under_way and under_way.distance and under_way.trace:
        x, y = under_way.trace.line[:2]
        here = Waypoint(id=here.id, x=x, y=y, within=here.within)
        rest = list(takewhile(lambda leg: not leg.trace, rest))
    return with_legs(voyage, [*played, *rest]).edit(waypoint=[*earlier, here])


def rerouting(
    voyage: Voyage, ship: Design | None, atlas: Chart, request: Request, within: Within = ()
) -> Generator[None, None, Route]:
    """In play, the request's stops leave out the start. Raises TooWide or RefusedError."""
    chart, leaving = atlas.at(within), departure(voyage)
    longest = _longest(with_drives_limit(voyage, ship, atlas), atlas, within)
    request = request._replace(longest=chart.length(longest) if longest else None)
    if leaving:
        if (here := leaving.waypoint[-1]).within != within:
            raise RefusedError("The ship is on another map. Click the way to this one first.")
        request = _leaving(request, chart, here)
    return routing(costing_on(leaving or voyage, ship, atlas, within, bool(leaving)), request)


def costing_on(
    voyage: Voyage, ship: Design | None, atlas: Chart, within: Within, at_its_end: bool = False
) -> VoyageCosting:
    """For the craft that travels on that map. A carried one sets out with a full tank."""
    kind, craft = travel_on(voyage, atlas, within)
    chart = atlas.at(within)
    chart = chart if kind == chart.kind else chart.edit(kind=kind)
    world = world_under(atlas, within)
    if craft:
        alone = Voyage(fuel=craft, conventions=voyage.conventions)
        return VoyageCosting(chart, alone, craft.design, world=world)
    if voyage.played:
        return VoyageCosting(chart, voyage, ship, len(voyage.leg) if at_its_end else None, world)
    earlier = {each.id for each in voyage.waypoint[: _stretch_on(voyage, within).start]}
    legs = takewhile(lambda leg: not leg.trace or leg.trace.to in earlier, voyage.leg)
    before = len(list(legs))
    costing = VoyageCosting(chart, voyage, ship, before, world)
    if kind == LegKind.HYPERSPACE and _stretch_on(voyage, within).stop < len(voyage.waypoint):
        costing.wants_a_stop = _lacks_delta_v(Plan(voyage.edit(leg=voyage.leg[:before]), ship))
    return costing


def _lacks_delta_v(plan: Plan) -> bool:
    tank = plan.rules.sublight(0)
    return plan.rules.has_two(0) and plan.ending.levels[tank] < plan.rules.tanks[tank].full


def _stretch_on(voyage: Voyage, within: Within) -> range:
    """The last run of waypoints on a map. If there is none, it is empty and at the end."""
    maps = [each.within for each in voyage.waypoint]
    end = max((n + 1 for n, each in enumerate(maps) if each == within), default=len(maps))
    start = end
    while start and maps[start - 1] == within:
        start -= 1
    return range(start, end)


def rerouted(voyage: Voyage, atlas: Chart, route: Route, within: Within = ()) -> Voyage:
    """With what `rerouting` found in place of the route on that map, or in play of all ahead."""
    leaving = departure(voyage)
    if leaving is None:
        old, points = _stretch_on(voyage, within), list(voyage.waypoint)
        points[old.start : old.stop] = _numbered(voyage, route.waypoints, within)
        return retraced(voyage, atlas, points)
    *earlier, here = leaving.waypoint
    refuels = route.waypoints[0].refuel
    start = here.edit(refuel=here.refuel or refuels)
    onward = _numbered(voyage, route.waypoints[1:], within)
    going = retraced(leaving, atlas, [*earlier, start, *onward])
    if refuels and here.refuel:  # for a second time
        going = inserted(going, len(leaving.leg), [new_leg(LegKind.STOP)])
    added = [leg for leg in voyage.leg[len(leaving.leg) :] if not leg.trace]
    return inserted(going, len(going.leg), added)
