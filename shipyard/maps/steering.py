"""Changing a voyage's route: within its longest jump, and in play from where the ship is."""

from collections.abc import Generator, Sequence
from itertools import pairwise, takewhile

from shipyard.maps.chart import Chart, Point
from shipyard.maps.costing import RangeCosting, VoyageCosting, rounded_up
from shipyard.maps.geometry import Geometry
from shipyard.maps.graph import SLACK
from shipyard.maps.merging import travels
from shipyard.maps.request import Request
from shipyard.maps.routing import Route, routing
from shipyard.maps.tracing import next_id, retraced, waypoints_begun
from shipyard.ships.design import Design
from shipyard.travel.edits import inserted, new_leg, with_legs
from shipyard.travel.kinds import LegKind
from shipyard.travel.voyage import Voyage, Waypoint


def _longest(voyage: Voyage, chart: Chart) -> float | None:
    return chart.length(voyage.longest_jump) if voyage.longest_jump else None


def _point(waypoint: Waypoint) -> Point:
    return waypoint.x, waypoint.y


def _too_long(voyage: Voyage, chart: Chart, start: Waypoint, end: Waypoint) -> str:
    """Why the ship cannot make this hop, if it cannot. A link may be of any length."""
    if not voyage.longest_jump:
        return ""
    geometry, heights = Geometry(chart), {place.name: place.z for place in chart.place}
    length = geometry.length(*((w.x, w.y, heights.get(w.place, 0)) for w in (start, end)))
    is_linked = frozenset((start.place, end.place)) in geometry.links
    if is_linked or length <= chart.length(voyage.longest_jump) + SLACK:
        return ""
    needed = chart.distance(rounded_up(length)).rounded
    return f"That takes a jump of {needed}, and the longest jump is {voyage.longest_jump}."


def steered(voyage: Voyage, chart: Chart, waypoints: Sequence[Waypoint]) -> Voyage:
    """Raises ValueError if a hop that the route did not have is too long."""
    had = set(pairwise(map(_point, voyage.waypoint)))
    for start, end in pairwise(waypoints):
        is_new = (_point(start), _point(end)) not in had
        if is_new and (refusal := _too_long(voyage, chart, start, end)):
            raise ValueError(refusal)
    return retraced(voyage, chart, waypoints)


def _leaving(request: Request, chart: Chart, start: Waypoint) -> Request:
    node = next((n for n, place in enumerate(chart.place) if place.name == start.place), None)
    if node is None:
        return request._replace(adrift=_point(start))
    return request._replace(stops=(node, *request.stops))


def _numbered(voyage: Voyage, waypoints: Sequence[Waypoint]) -> list[Waypoint]:
    """With ids that none of the voyage's have, so that they take over none of its legs."""
    return [each.edit(id=number) for number, each in enumerate(waypoints, next_id(voyage))]


def extending(voyage: Voyage, chart: Chart, new: Waypoint) -> Generator[None, None, list[Waypoint]]:
    """The waypoints with one more. A place beyond the longest jump is reached by the fewest."""
    points = voyage.waypoint
    if not (points and new.place and _too_long(voyage, chart, points[-1], new)):
        return [*points, new]
    request = Request((chart.find(new.place),), longest=_longest(voyage, chart))
    route = yield from routing(RangeCosting(chart, None), _leaving(request, chart, points[-1]))
    if route.gap:
        raise ValueError(route.gap)
    return [*points, *_numbered(voyage, route.waypoints[1:])]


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
        here, rest = Waypoint(id=here.id, x=x, y=y), list(takewhile(lambda g: not g.trace, rest))
    return with_legs(voyage, [*played, *rest]).edit(waypoint=[*earlier, here])


def rerouting(
    voyage: Voyage, ship: Design | None, chart: Chart, request: Request
) -> Generator[None, None, Route]:
    """In play, the request's stops leave out the start. Raises TooWide."""
    request = request._replace(longest=_longest(voyage, chart))
    if leaving := departure(voyage):
        costing = VoyageCosting(chart, leaving, ship, after=len(leaving.leg))
        return routing(costing, _leaving(request, chart, leaving.waypoint[-1]))
    return routing(VoyageCosting(chart, voyage, ship), request)


def rerouted(voyage: Voyage, chart: Chart, route: Route) -> Voyage:
    """With what `rerouting` found in place of all that has not been played."""
    leaving = departure(voyage)
    if leaving is None:
        return retraced(voyage, chart, _numbered(voyage, route.waypoints))
    *earlier, here = leaving.waypoint
    refuels = route.waypoints[0].refuel
    start = here.edit(refuel=here.refuel or refuels)
    going = retraced(leaving, chart, [*earlier, start, *_numbered(voyage, route.waypoints[1:])])
    if refuels and here.refuel:  # for a second time
        going = inserted(going, len(leaving.leg), [new_leg(LegKind.STOP)])
    added = [leg for leg in voyage.leg[len(leaving.leg) :] if not leg.trace]
    return inserted(going, len(going.leg), added)
