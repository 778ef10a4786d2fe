"""Finding a route, with its refuelling stops."""

from collections.abc import Generator
from typing import NamedTuple

from shipyard.maps.costing import RangeCosting
from shipyard.maps.gaps import gap_in
from shipyard.maps.graph import SLACK, Goal, Graph, Request
from shipyard.maps.search import Itinerary, fuel_by_hop, search
from shipyard.travel.voyage import Waypoint
from shipyard.units import counted

__all__ = ["GOALS", "Request", "Route", "routing"]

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

    @property
    def names(self) -> list[str]:
        return [waypoint.place for waypoint in self.waypoints if waypoint.place]

    @property
    def summary(self) -> str:
        names = (
            (w.place or "a waypoint") + (" (refuel)" if w.refuel else "") for w in self.waypoints
        )
        return self.gap or f"{counted(len(self.waypoints) - 1, 'jump')}: {' → '.join(names)}"


def _with_needed_stops(graph: Graph, path: Itinerary, full: float, fuel: float) -> Itinerary:
    """The search fills up wherever that is free. Keep only the stops that the ship needs."""
    if graph.costing.always_refuels:
        return [
            (node, 0 < n < len(path) - 1 and graph.has_fuel(node))
            for n, (node, _) in enumerate(path)
        ]
    if graph.request.goal == Goal.COST:
        return path
    spent, kept = fuel_by_hop(graph, path), []
    for index, (node, can) in enumerate(path[:-1]):
        until = next((n for n in range(index + 1, len(path)) if path[n][1]), len(path) - 1)
        must = can and sum(spent[index:until]) > fuel + SLACK
        fuel = (full if must else fuel) - spent[index]
        kept.append((node, must))
    return [*kept, (path[-1][0], False)]


def routing(costing: RangeCosting, request: Request) -> Generator[None, None, Route]:
    if costing.blocked:
        return Route(gap=f"No route: the ship cannot travel on this map, since {costing.blocked}.")
    graph = Graph(costing, request)
    for reserve in sorted({0.0, costing.reserve}):
        full, start = costing.full + reserve, costing.start + reserve
        path, cost = yield from search(graph, full, start)
        if path:
            waypoints = (
                Waypoint(
                    id=n, place=place.name if place else "", x=spot[0], y=spot[1], refuel=refuels
                )
                for n, (node, refuels) in enumerate(_with_needed_stops(graph, path, full, start), 1)
                for place, spot in [(graph.places[node], graph.spots[node])]
            )
            return Route(tuple(waypoints), cost=cost)
    return Route(gap=(yield from gap_in(graph)))
