"""This module explains why no route can be found, and what tank or jump would bridge the gap."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from shipyard.maps.minimum_fuel_tank import TankShortfall, shortfall
from shipyard.maps.route_graph import RouteGraph
from shipyard.maps.route_request import hop_noun
from shipyard.maps.travel_costs import rounded_up
from shipyard.pausable_work import Work


class _Jump(NamedTuple):
    length: float
    start: int
    end: int


def _name(graph: RouteGraph, node: int) -> str:
    place = graph.places[node]
    return place.name if place else "a turn of the route"


def _between(graph: RouteGraph, start: int, end: int) -> str:
    return f"between {_name(graph, start)} and {_name(graph, end)}"


def fuel_gap(graph: RouteGraph, lack: TankShortfall) -> Work[str]:
    """Return a message that says where every route runs out of fuel, and how big a tank is needed.

    `lack` gives the tank size needed by a ship that sets out with only the fuel now aboard.
    """
    costing = graph.costing
    if lack.tank == math.inf:
        return (yield from jump_gap(graph))
    if costing.start < costing.full:
        when_full = yield from shortfall(graph, costing.full + costing.reserve, 0)
        if when_full is None:
            return "No route on the fuel that is aboard. A full tank would do."
        lack = when_full
    where = _between(graph, lack.start, lack.end)
    return f"No route: there is no fuel {where}. It takes {costing.tank(lack.tank)}."


def jump_gap(graph: RouteGraph) -> Work[str]:
    """Return a message that says why no route exists, however much fuel the ship has.

    Either a gap between places is wider than the ship can jump, or zones to avoid bar every way.
    """
    widest = _Jump(0.0, 0, 0)
    for start, end in pairwise(graph.stops):
        jump = yield from _bottleneck(graph, start, end)
        widest = max(widest, jump)
    where = _between(graph, widest.start, widest.end)
    if widest.length == math.inf:
        return f"No route: every way {where} crosses a zone that is to be avoided."
    span = graph.costing.chart.distance(rounded_up(widest.length)).rounded
    return f"No route: the gap {where} takes a {hop_noun(graph.costing.chart.kind)} of {span}."


def _bottleneck(graph: RouteGraph, start: int, end: int) -> Work[_Jump]:
    """Return the longest jump that a ship cannot avoid making to get from `start` to `end`.

    It finds the route whose longest jump is shortest, by Prim's method.
    """
    size = len(graph.spots)
    outside = graph.open.copy()
    nearest = np.full(size, np.inf)
    source = np.zeros(size, int)
    longest_on_way_to = {start: _Jump(0.0, start, end)}
    node = start
    while node != end:
        outside[node] = False
        nearest[node] = np.inf
        gaps = graph.straight(node, graph.axes)
        gaps[list(graph.linked.get(node, ()))] = 0
        nearer = np.flatnonzero(outside & (gaps < nearest))
        nearer = nearer[~graph.barred(node, nearer)]
        source[nearer] = node
        nearest[nearer] = gaps[nearer]
        node = int(nearest.argmin())
        jump = _Jump(float(nearest[node]), int(source[node]), node)
        if jump.length == math.inf:
            return _Jump(math.inf, start, end)
        longest_on_way_to[node] = max(longest_on_way_to[jump.start], jump)
        yield
    return longest_on_way_to[end]
