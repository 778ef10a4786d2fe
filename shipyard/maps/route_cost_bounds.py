"""This module estimates the least that the rest of a route can cost, which steers the search."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from shipyard.maps.route_graph import SLACK, RouteGraph
from shipyard.maps.zone_crossings import Floats, Indexes

MOST_PORTS = 100


class CostBound:
    """A CostBound gives the route search a lower bound on the cost still to come from each point.

    It goes by straight-line distance. Its `least` argument gives the least that a distance can
    cost.
    """

    def __init__(self, graph: RouteGraph, stage: int, least: Callable[[Floats], Floats]) -> None:
        stops = graph.stops[stage:]
        between = [graph.straight(start, graph.axes[:, [end]])[0] for start, end in pairwise(stops)]
        self.beyond = float(least(np.array(between)).sum())
        self.ahead = least(graph.straight(stops[0], graph.axes)) + self.beyond

    def of(self, node: int, fuel: float) -> float:
        """Return a lower bound on the cost of finishing the route from a point, with this fuel."""
        return self.ahead.item(node)

    def of_each(self, nodes: Indexes, fuel: Floats) -> Floats:
        """Return a lower bound on the cost of finishing the route from each of several points."""
        return self.ahead[nodes]


class PortBound(CostBound):
    """A PortBound is a lower bound on a route's remaining cost that allows for refuelling.

    It assumes straight flights between ports, each within a tank of the last. Varied terrain gives
    the search many ways to trade fuel for cost, and this bound rules out most of them.
    """

    def __init__(
        self, graph: RouteGraph, stage: int, least: Callable[[Floats], Floats], full: float
    ) -> None:
        super().__init__(graph, stage, least)
        ports = [graph.stops[stage], *np.flatnonzero(graph.has_fuel & graph.open).tolist()]
        apart = np.array([graph.straight(port, graph.axes) for port in ports]).T
        self.needs = apart * (graph.costing.least_fuel * graph.shortcut) - SLACK
        between = np.where(self.needs[ports] <= full, least(apart[ports]), math.inf)
        onward = between[:, 0]
        for _ in ports:
            onward = (between + onward).min(axis=1)
        self.by_way_of = least(apart) + onward + self.beyond

    def of(self, node: int, fuel: float) -> float:
        return float(self.by_way_of[node].min(where=self.needs[node] <= fuel, initial=math.inf))

    def of_each(self, nodes: Indexes, fuel: Floats) -> Floats:
        within = self.needs[nodes] <= fuel[:, None]
        least: Floats = np.where(within, self.by_way_of[nodes], math.inf).min(axis=1)
        return least


def bound_for(
    graph: RouteGraph, stage: int, least: Callable[[Floats], Floats], full: float
) -> CostBound:
    """Return the route search's estimator of remaining cost, choosing the kind that suits the map.

    `stage` is the index of the required stop that the route is heading for.
    """
    few_ports = np.count_nonzero(graph.has_fuel & graph.open) <= MOST_PORTS
    only_fuel_limits_a_hop = full < math.inf and graph.longest == math.inf
    if few_ports and graph.costing.feels_zones and only_fuel_limits_a_hop:
        return PortBound(graph, stage, least, full)
    return CostBound(graph, stage, least)
