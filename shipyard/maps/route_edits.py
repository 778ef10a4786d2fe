"""This module edits a voyage's route on its map: adding waypoints, or finding a new way.

It keeps to the limit on a jump's length, and once play has begun it starts from where the ship is.
"""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from shipyard.errors import RefusedError
from shipyard.maps.edits import snapped
from shipyard.maps.geometry import MapGeometry
from shipyard.maps.keep_leg_edits import travels
from shipyard.maps.legs_between_waypoints import navigation_on
from shipyard.maps.map_model import Chart, Point
from shipyard.maps.route_finder import FoundRoute, routing
from shipyard.maps.route_graph import SLACK
from shipyard.maps.route_request import RouteRequest, hop_noun
from shipyard.maps.route_through_nested_maps import joined, travel_on, world_under
from shipyard.maps.route_to_legs import next_id, retraced, waypoints_begun
from shipyard.maps.travel_costs import RangeCosting, VoyageCosting, rounded_up
from shipyard.pausable_work import Work
from shipyard.ships.design import Design
from shipyard.travel.craft_from_design import rules_of
from shipyard.travel.enums import LegKind
from shipyard.travel.leg_edits import inserted, new_leg, with_legs
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Voyage, Waypoint, Within
from shipyard.units import PARSEC_KM, Distance


def _longest(voyage: Voyage, atlas: Chart, within: Within) -> Distance | None:
    """Return the voyage's limit on the length of a jump on one map, or None if none applies.

    The limit holds on the voyage's outermost map, and on any map of stars nested in it.
    """
    if within and atlas.at(within).kind != LegKind.HYPERSPACE:
        return None
    return voyage.longest_jump


def with_drives_limit(voyage: Voyage, ship: Design | None, atlas: Chart) -> Voyage:
    """Return the voyage with its limit on a jump's length set to what the ship's drive can do.

    The route finder uses this. The voyage is unchanged if the GM has typed a limit, or if its
    navigation rule gives drives none.
    """
    navigation = navigation_on(voyage, atlas)
    if not navigation:
        return voyage
    km = navigation.longest_km(rules_of(voyage, ship)[0].craft)
    if voyage.longest_jump or not km:
        return voyage
    return voyage.edit(longest_jump=Distance(km / PARSEC_KM, "pc"))


def jump_limit(
    voyage: Voyage, ship: Design | None, atlas: Chart, within: Within
) -> Distance | None:
    """Return the longest jump that a found route may make on one map: as typed, or the drive's."""
    return _longest(with_drives_limit(voyage, ship, atlas), atlas, within)


def _point(waypoint: Waypoint) -> Point:
    return waypoint.x, waypoint.y


def _too_long(voyage: Voyage, atlas: Chart, start: Waypoint, end: Waypoint) -> str:
    """Say why a hop is too long for the ship, or return "" if it is not.

    A link may be any length.
    """
    if start.within != end.within:
        return ""
    longest = _longest(voyage, atlas, end.within)
    if not longest:
        return ""
    chart = atlas.at(end.within)
    geometry = MapGeometry(chart)
    heights = {place.name: place.z for place in chart.place}
    length = geometry.length(
        (start.x, start.y, heights.get(start.place, 0)), (end.x, end.y, heights.get(end.place, 0))
    )
    is_linked = frozenset((start.place, end.place)) in geometry.links
    if is_linked or length <= chart.length(longest) + SLACK:
        return ""
    needed = chart.distance(rounded_up(length)).rounded
    hop = hop_noun(chart.kind)
    return f"That takes a {hop} of {needed}, and the longest {hop} is {longest}."


def with_waypoints(voyage: Voyage, atlas: Chart, waypoints: Sequence[Waypoint]) -> Voyage:
    """Return the voyage with these waypoints as its route, and its legs rebuilt from the map.

    It raises RefusedError if a jump that is new to the route is longer than the voyage allows.
    """
    had = set(pairwise(map(_point, voyage.waypoint)))
    for start, end in pairwise(waypoints):
        if (_point(start), _point(end)) in had:
            continue
        if refusal := _too_long(voyage, atlas, start, end):
            raise RefusedError(refusal)
    return retraced(voyage, atlas, waypoints)


def waypoint_on(
    chart: Chart, within: Within, point: Point, place: int | None, number: int
) -> Waypoint:
    """Return a waypoint with id `number` at the place with index `place`, or else at `point`.

    A point in the same hex as a place counts as that place. On a star system's map, any other point
    raises RefusedError.
    """
    if place is not None:
        there = chart.place[place]
        return Waypoint(id=number, place=there.name, x=there.x, y=there.y, within=within)
    x, y = snapped(chart, point)
    for there in chart.place:
        if there.point == (x, y):
            return Waypoint(id=number, place=there.name, x=x, y=y, within=within)
    if chart.is_system:
        raise RefusedError("In a system, a ship flies between places. Click a planet or a moon.")
    return Waypoint(id=number, x=x, y=y, within=within)


def with_bend(voyage: Voyage, leg: int, new: Waypoint) -> list[Waypoint]:
    """Return a voyage's waypoints with a new one in the hop that one of its legs is part of.

    It raises RefusedError if the leg leads to no waypoint, as it may in a file edited by hand.
    """
    trace = voyage.leg[leg].trace
    for index, waypoint in enumerate(voyage.waypoint):
        if trace and waypoint.id == trace.to:
            return [*voyage.waypoint[:index], new, *voyage.waypoint[index:]]
    raise RefusedError("That leg leads to none of the route's waypoints.")


def _leaving(request: RouteRequest, chart: Chart, start: Waypoint) -> RouteRequest:
    """Return a request for the route finder, changed so that the route starts at this waypoint.

    The waypoint may be at a named place or at a bare point on the map.
    """
    for node, place in enumerate(chart.place):
        if place.name == start.place:
            return request._replace(stops=(node, *request.stops))
    return request._replace(adrift=_point(start))


def _numbered(voyage: Voyage, waypoints: Sequence[Waypoint], within: Within) -> list[Waypoint]:
    """Return these waypoints with fresh ids, ready to add to the voyage's route.

    The ids are ones that the voyage does not use, so that no old leg is taken to lead to a new
    waypoint.
    """
    numbered = enumerate(waypoints, next_id(voyage))
    return [each.edit(id=number, within=within) for number, each in numbered]


def extending(voyage: Voyage, atlas: Chart, new: Waypoint) -> Work[list[Waypoint]]:
    """Return the voyage's waypoints with one more at the end.

    A place beyond the longest jump is reached by the fewest jumps, and RefusedError says why if it
    cannot be.
    """
    had = len(voyage.waypoint)
    whole = joined(voyage, atlas, [*voyage.waypoint, new], had)
    points = whole[: max(1, had)]
    for goal in whole[len(points) :]:
        longest = _longest(voyage, atlas, goal.within)
        chart = atlas.at(goal.within)
        if not (longest and goal.place and _too_long(voyage, atlas, points[-1], goal)):
            points.append(goal)
            continue
        request = RouteRequest((chart.find(goal.place),), longest=chart.length(longest))
        route = yield from routing(RangeCosting(chart, None), _leaving(request, chart, points[-1]))
        if route.gap:
            raise RefusedError(route.gap)
        taken = voyage.edit(waypoint=[*points, *whole])
        points += _numbered(taken, route.waypoints[1:], goal.within)
    return points


def departure(voyage: Voyage) -> Voyage | None:
    """Return the voyage cut off where the ship now is, so that a new route can start from there.

    A ship between waypoints gets a new one at the point that it has reached. A jump between
    galactic regions has no such point, so it is finished first. It returns None if play has not
    begun.
    """
    if not (voyage.played and voyage.waypoint):
        return None
    *earlier, here = voyage.waypoint[: max(1, waypoints_begun(voyage))]
    played = voyage.leg[: voyage.played]
    ahead = voyage.leg[voyage.played :]
    rest = list(takewhile(lambda leg: not leg.trace or leg.trace.to == here.id, ahead))
    under_way = next(filter(travels, rest), None)
    if under_way and under_way.distance and under_way.trace:
        x, y = under_way.trace.line[:2]
        here = Waypoint(id=here.id, x=x, y=y, within=here.within)
        rest = list(takewhile(lambda leg: not leg.trace, rest))
    return with_legs(voyage, [*played, *rest]).edit(waypoint=[*earlier, here])


def rerouting(
    voyage: Voyage, ship: Design | None, atlas: Chart, request: RouteRequest, within: Within = ()
) -> Work[FoundRoute]:
    """Find a route for the voyage's ship on one map, or raise SearchTooWide or RefusedError.

    Once play has begun the route starts where the ship is, so the request's stops leave out the
    start.
    """
    chart = atlas.at(within)
    leaving = departure(voyage)
    longest = jump_limit(voyage, ship, atlas, within)
    request = request._replace(longest=chart.length(longest) if longest else None)
    if leaving:
        here = leaving.waypoint[-1]
        if here.within != within:
            raise RefusedError("The ship is on another map. Click the way to this one first.")
        request = _leaving(request, chart, here)
    return routing(costing_on(leaving or voyage, ship, atlas, within, bool(leaving)), request)


def costing_on(
    voyage: Voyage, ship: Design | None, atlas: Chart, within: Within, at_its_end: bool = False
) -> VoyageCosting:
    """Return the calculator of fuel and hours for trips on one of a voyage's maps.

    It is for the ship, or for the carried vehicle that travels there, which sets out with a full
    tank.
    """
    kind, craft = travel_on(voyage, atlas, within)
    chart = atlas.at(within)
    if kind != chart.kind:
        chart = chart.edit(kind=kind)
    world = world_under(atlas, within)
    if craft:
        alone = Voyage(fuel=craft, conventions=voyage.conventions)
        return VoyageCosting(chart, alone, craft.design, world=world)
    if voyage.played:
        after = len(voyage.leg) if at_its_end else None
        return VoyageCosting(chart, voyage, ship, after, world)
    stretch = _stretch_on(voyage, within)
    earlier = {each.id for each in voyage.waypoint[: stretch.start]}
    legs = takewhile(lambda leg: not leg.trace or leg.trace.to in earlier, voyage.leg)
    before = len(list(legs))
    costing = VoyageCosting(chart, voyage, ship, before, world)
    if kind == LegKind.HYPERSPACE and stretch.stop < len(voyage.waypoint):
        costing.wants_a_stop = _lacks_delta_v(Plan(voyage.edit(leg=voyage.leg[:before]), ship))
    return costing


def _lacks_delta_v(plan: Plan) -> bool:
    tank = plan.rules.sublight(0)
    return plan.rules.has_two(0) and plan.ending.levels[tank] < plan.rules.tanks[tank].full


def _stretch_on(voyage: Voyage, within: Within) -> range:
    """Return the range of indexes of the waypoints in the route's last visit to one map.

    If the route never visits that map, the range is empty and at the end.
    """
    maps = [each.within for each in voyage.waypoint]
    end = max((n + 1 for n, each in enumerate(maps) if each == within), default=len(maps))
    start = end
    while start and maps[start - 1] == within:
        start -= 1
    return range(start, end)


def rerouted(voyage: Voyage, atlas: Chart, route: FoundRoute, within: Within = ()) -> Voyage:
    """Return the voyage with a route that has been found in place of its old one on that map.

    In play, the new route replaces all that lies ahead of the ship.
    """
    leaving = departure(voyage)
    if leaving is None:
        old = _stretch_on(voyage, within)
        points = list(voyage.waypoint)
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
