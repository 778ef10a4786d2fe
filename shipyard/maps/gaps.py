"""Why there is no route, and what would bridge the gap."""

import math
from collections.abc import Generator
from itertools import pairwise

import numpy as np

from shipyard.maps.costing import rounded_up
from shipyard.maps.graph import Graph
from shipyard.maps.shortfall import Shortfall, shortfall


def _between(graph: Graph, *nodes: int) -> str:
    places = (graph.places[node] for node in nodes)
    return "between " + " and ".join(
        place.name if place else "a turn of the route" for place in places
    )


def fuel_gap(graph: Graph, lack: Shortfall) -> Generator[None, None, str]:
    """`lack` is what the ship falls short by, with the fuel that is aboard."""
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


def jump_gap(graph: Graph) -> Generator[None, None, str]:
    widest = (0.0, 0, 0)
    for start, end in pairwise(graph.stops):
        widest = max(widest, (yield from _bottleneck(graph, start, end)))
    where = _between(graph, *widest[1:])
    if widest[0] == math.inf:
        return f"No route: every way {where} crosses a zone that is to be avoided."
    span = graph.costing.chart.distance(rounded_up(widest[0])).rounded
    return f"No route: the gap {where} takes a jump of {span}."


def _bottleneck(
    graph: Graph, start: int, end: int
) -> Generator[None, None, tuple[float, int, int]]:
    """The longest jump on the route whose longest jump is shortest, by Prim's method."""
    size, outside = len(graph.spots), graph.open.copy()
    nearest, source = np.full(size, np.inf), np.zeros(size, int)
    node, jumps = start, {start: (0.0, start, end)}
    while node != end:
        outside[node], nearest[node] = False, np.inf
        gaps = graph.straight(node, graph.axes)
        gaps[list(graph.linked.get(node, ()))] = 0
        nearer = np.flatnonzero(outside & (gaps < nearest))
        nearer = nearer[~graph.barred(node, nearer)]
        source[nearer], nearest[nearer] = node, gaps[nearer]
        node = int(nearest.argmin())
        jump = float(nearest[node]), int(source[node]), node
        if jump[0] == math.inf:
            return math.inf, start, end
        jumps[node] = max(jumps[jump[1]], jump)  # the longest on the way to this node
        yield
    return jumps[end]
