"""Finding a route, with its refuelling stops."""

import math
from collections.abc import Generator, Iterator
from typing import NamedTuple

from shipyard.maps.costing import RangeCosting
from shipyard.maps.gaps import fuel_gap, jump_gap
from shipyard.maps.graph import SLACK, Graph
from shipyard.maps.request import Goal, Request
from shipyard.maps.search import Search, Visit
from shipyard.maps.shortfall import shortfall
from shipyard.travel.kinds import LegKind
from shipyard.travel.voyage import Waypoint
from shipyard.units import counted

GOALS = {
    Goal.JUMPS: "Fewest jumps",
    Goal.TIME: "Fastest",
    Goal.FUEL: "Least fuel",
    Goal.COST: "Cheapest",
}


class Route(NamedTuple):
    waypoints: tuple[Waypoint, ...] = ()
    gap: str = ""
    cost: float = 0  # in the goal's own terms
    kind: LegKind = LegKind.HYPERSPACE

    @property
    def names(self) -> list[str]:
        return [waypoint.place for waypoint in self.waypoints if waypoint.place]

    @property
    def summary(self) -> str:
        """It names the places, and only counts the turns between them."""
        if self.gap:
            return self.gap
        start, *onward = self.waypoints
        places = [start, *(each for each in onward if each.place)]
        names = ((w.place or "Here") + (" (refuel)" if w.refuel else "") for w in places)
        turns = len(self.waypoints) - len(places)
        if self.kind == LegKind.HYPERSPACE:
            hops, detour = counted(len(onward), "jump"), f", with {turns} ending in open space"
        else:
            hops, detour = counted(len(places) - 1, "stage"), f", with {counted(turns, 'turn')}"
        return f"{hops}: {' → '.join(names)}{detour if turns else ''}"


def _refuelling(search: Search, path: list[Visit]) -> list[bool]:
    """The search fills up wherever that is free. Keep only the stops that the ship needs."""
    graph = search.graph
    if graph.costing.always_refuels:
        return [0 < n < len(path) - 1 and bool(graph.has_fuel[v.node]) for n, v in enumerate(path)]
    if search.buys and any(price != search.rate for price in search.prices.values()):
        return [visit.refuels for visit in path]
    spent, kept, fuel = [visit.burnt for visit in path[1:]], [], search.start
    for index, visit in enumerate(path[:-1]):
        until = next((n for n in range(index + 1, len(path)) if path[n].refuels), len(path) - 1)
        kept.append(visit.refuels and sum(spent[index:until]) > fuel + SLACK)
        fuel = (search.full if kept[-1] else fuel) - spent[index]
    return [*kept, False]


def _waypoints(search: Search, path: list[Visit]) -> Iterator[Waypoint]:
    stops, graph = _refuelling(search, path), search.graph
    if graph.costing.wants_a_stop and not any(stops):
        ports = [n for n, visit in enumerate(path) if graph.has_fuel[visit.node]]
        stops = [n in ports[:1] for n in range(len(path))]
    for index, refuels in enumerate(stops):
        place, spot = search.graph.places[path[index].node], search.graph.spots[path[index].node]
        name = place.name if place else ""
        yield Waypoint(id=index + 1, place=name, x=spot[0], y=spot[1], refuel=refuels)


def routing(costing: RangeCosting, request: Request) -> Generator[None, None, Route]:
    """Raises TooWide."""
    if costing.blocked:
        return Route(gap=f"No route: the ship cannot travel on this map, since {costing.blocked}.")
    graph, reserve = Graph(costing, request), 0.0
    yield from graph.prepared()
    if math.isfinite(costing.full):
        spent = costing.full - costing.start
        if lack := (yield from shortfall(graph, costing.full + costing.reserve, spent)):
            return Route(gap=(yield from fuel_gap(graph, lack)))
        if costing.reserve and (yield from shortfall(graph, costing.full, spent)):
            reserve = costing.reserve
    search = Search(graph, costing.full + reserve, costing.start + reserve)
    path, cost = yield from search.run()
    if not path:
        return Route(gap=(yield from jump_gap(graph)))
    return Route(tuple(_waypoints(search, path)), cost=cost, kind=costing.chart.kind)
