"""Why there is no route, and what would bridge the gap."""

import math
from collections.abc import Generator
from itertools import pairwise

import numpy as np

from shipyard.maps.costing import rounded_up
from shipyard.maps.graph import Graph
from shipyard.maps.search import fuel_by_hop, search


def _between(graph: Graph, *nodes: int) -> str:
    places = (graph.places[node] for node in nodes)
    return "between " + " and ".join(place.name if place else "a waypoint" for place in places)


def gap_in(graph: Graph) -> Generator[None, None, str]:
    costing = graph.costing
    path, _ = yield from search(graph, math.inf, math.inf)
    if not path:
        widest = (0.0, 0, 0)
        for start, end in pairwise(graph.request.stops):
            widest = max(widest, (yield from _bottleneck(graph, start, end)))
        span = costing.chart.distance(rounded_up(widest[0])).rounded
        return f"No route: the gap {_between(graph, *widest[1:])} takes a jump of {span}."
    low, high = 0.0, sum(fuel_by_hop(graph, path))
    while high - low > high * 1e-4:
        middle = (low + high) / 2
        found, _ = yield from search(graph, middle, middle)
        low, high, path = (low, middle, found) if found else (middle, high, path)
    stretches, since, used = [], path[0][0], 0.0
    for (node, _), spent in zip(path[1:], fuel_by_hop(graph, path), strict=True):
        used += spent
        stretches.append((used, since, node))
        since, used = (node, 0) if graph.has_fuel(node) else (since, used)
    needed, start, end = max(stretches)
    if needed <= costing.full + costing.reserve:
        return "No route on the fuel that is aboard. A full tank would do."
    where = _between(graph, start, end)
    return f"No route: there is no fuel {where}. It takes {costing.tank(needed)}."


def _bottleneck(
    graph: Graph, start: int, end: int
) -> Generator[None, None, tuple[float, int, int]]:
    """The longest jump on the route whose longest jump is shortest, by Prim's method."""
    geometry, size = graph.geometry, len(graph.spots)
    if geometry.by_hexes:
        q, r = np.array([geometry.axial(spot) for spot in graph.spots]).T
        cube = np.array([q, r, q + r])
    nearest, source = np.full(size, np.inf), np.zeros(size, int)
    outside = np.ones(size, bool)
    outside[list(graph.avoid)] = False
    node, jumps = start, {start: (0.0, start, end)}
    while node != end:
        outside[node] = False
        if geometry.by_hexes:
            gaps = np.abs(cube - cube[:, [node]]).max(axis=0) * geometry.chart.cell
        else:
            gaps = np.linalg.norm(graph.xyz - graph.xyz[:, [node]], axis=0)
        gaps[list(graph.linked.get(node, ()))] = 0
        source[outside & (gaps < nearest)] = node
        nearest = np.where(outside, np.minimum(nearest, gaps), np.inf)
        node = int(nearest.argmin())
        jump = float(nearest[node]), int(source[node]), node
        jumps[node] = max(jumps[jump[1]], jump)  # the longest on the way to this node
        yield
    return jumps[end]
