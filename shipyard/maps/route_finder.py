"""This module finds the best route across a map, with its refuelling stops."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from shipyard.maps.minimum_fuel_tank import shortfall
from shipyard.maps.route_astar import RouteSearch, Visit
from shipyard.maps.route_graph import SLACK, RouteGraph, SearchTooWide
from shipyard.maps.route_request import RouteGoal, RouteRequest, hop_noun
from shipyard.maps.travel_costs import RangeCosting
from shipyard.maps.why_no_route import fuel_gap, jump_gap
from shipyard.pausable_work import Work
from shipyard.travel.enums import LegKind
from shipyard.travel.voyage import Waypoint
from shipyard.units import counted

UNSTEERED = "That is without steering round zones, since they have too many corners to try."


def goal_names(kind: LegKind) -> dict[RouteGoal, str]:
    """Return what each goal of a route is called on a map of this kind."""
    return {
        RouteGoal.JUMPS: f"Fewest {hop_noun(kind)}s",
        RouteGoal.TIME: "Fastest",
        RouteGoal.FUEL: "Least fuel",
        RouteGoal.COST: "Cheapest",
    }


class FoundRoute(NamedTuple):
    """A FoundRoute is the route finder's answer: a route's waypoints, or why there is no route."""

    waypoints: tuple[Waypoint, ...] = ()
    gap: str = ""
    cost: float = 0  # in the goal's own terms
    kind: LegKind = LegKind.HYPERSPACE

    @property
    def names(self) -> list[str]:
        return [waypoint.place for waypoint in self.waypoints if waypoint.place]

    @property
    def summary(self) -> str:
        """This describes the route in one line, by stops and turns, or says why there is none."""
        if self.gap:
            return self.gap
        start, *onward = self.waypoints
        places = [start, *(each for each in onward if each.place)]
        names = " → ".join(map(_stop_text, places))
        turns = len(self.waypoints) - len(places)
        if self.kind == LegKind.HYPERSPACE:
            hops = counted(len(onward), "jump")
            detour = f", with {turns} ending in open space"
        else:
            hops = counted(len(places) - 1, "stage")
            detour = f", with {counted(turns, 'turn')}"
        if turns:
            return f"{hops}: {names}{detour}"
        return f"{hops}: {names}"


def _stop_text(waypoint: Waypoint) -> str:
    name = waypoint.place or "Here"
    return f"{name} (refuel)" if waypoint.refuel else name


def _refuelling(search: RouteSearch, path: list[Visit]) -> list[bool]:
    """Say, for each visit on a route, whether the ship should refuel there."""
    graph = search.graph
    if graph.costing.always_refuels:
        stops = [bool(graph.has_fuel[visit.node]) for visit in path]
        stops[0] = stops[-1] = False
        return stops
    if search.buys and any(price != search.rate for price in search.prices.values()):
        return [visit.refuels for visit in path]
    # The search fills up wherever that is free. Keep only the stops that the ship needs.
    stops = []
    fuel = search.start
    for index, visit in enumerate(path[:-1]):
        is_needed = visit.refuels and _burnt_before_next_fill(path, index) > fuel + SLACK
        stops.append(is_needed)
        if is_needed:
            fuel = search.full
        fuel -= path[index + 1].burnt
    return [*stops, False]


def _burnt_before_next_fill(path: list[Visit], index: int) -> float:
    burnt = []
    for visit in path[index + 1 :]:
        burnt.append(visit.burnt)
        if visit.refuels:
            break
    return sum(burnt)


def _waypoints(search: RouteSearch, path: list[Visit]) -> Iterator[Waypoint]:
    graph = search.graph
    stops = _refuelling(search, path)
    if graph.costing.wants_a_stop and not any(stops):
        ports = [index for index, visit in enumerate(path) if graph.has_fuel[visit.node]]
        if ports:
            stops[ports[0]] = True
    for index, visit in enumerate(path):
        place = graph.places[visit.node]
        name = place.name if place else ""
        x, y, _ = graph.spots[visit.node]
        yield Waypoint(id=index + 1, place=name, x=x, y=y, refuel=stops[index])


def routing(costing: RangeCosting, request: RouteRequest) -> Work[FoundRoute]:
    """Find the best route across a map, yielding now and then so that the window stays responsive.

    The fuel reserve is used only if no route can do without it. It raises SearchTooWide if the
    search would take too long.
    """
    if costing.blocked:
        return FoundRoute(
            gap=f"No route: the ship cannot travel on this map, since {costing.blocked}."
        )
    graph = RouteGraph(costing, request)
    route = yield from _best_route(graph)
    if not (route.gap and graph.lacks_detours and math.isfinite(costing.full)):
        return route
    # A detour never makes for fewer jumps, but it may be the only way that the fuel lasts.
    try:
        return (yield from _best_route(RouteGraph(costing, request, steers=True)))
    except SearchTooWide:
        return FoundRoute(gap=f"{route.gap} {UNSTEERED}")


def _best_route(graph: RouteGraph) -> Work[FoundRoute]:
    costing = graph.costing
    reserve = 0.0
    yield from graph.prepared()
    if math.isfinite(costing.full):
        spent = costing.full - costing.start
        lack = yield from shortfall(graph, costing.full + costing.reserve, spent)
        if lack:
            gap = yield from fuel_gap(graph, lack)
            return FoundRoute(gap=gap)
        if costing.reserve:
            lack_without_reserve = yield from shortfall(graph, costing.full, spent)
            if lack_without_reserve:
                reserve = costing.reserve
    search = RouteSearch(graph, costing.full + reserve, costing.start + reserve)
    path, cost = yield from search.run()
    if not path:
        gap = yield from jump_gap(graph)
        return FoundRoute(gap=gap)
    return FoundRoute(tuple(_waypoints(search, path)), cost=cost, kind=costing.chart.kind)
