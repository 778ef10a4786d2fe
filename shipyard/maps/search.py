"""A* over (place, fuel), keeping only the states that no other beats on both cost and fuel."""

import math
from collections.abc import Generator
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import NamedTuple

from shipyard.maps.graph import SLACK, Goal, Graph

Itinerary = list[tuple[int, bool]]  # each node, and whether the ship refuels there


class _Label(NamedTuple):
    node: int
    stage: int
    cost: float
    length: float
    fuel: float
    refuels: bool
    parent: "_Label | None"


def search(
    graph: Graph, full: float, start: float
) -> Generator[None, None, tuple[Itinerary, float]]:
    request, costing = graph.request, graph.costing
    stops, goal, by_price = request.stops, request.goal, request.goal == Goal.COST
    limited = math.isfinite(full)
    # A tank that can run out is paid for where it is filled, and not as it burns.
    per_fuel = 1 if not by_price else 0 if limited else costing.price(None)
    queue: list[tuple[float, float, int, _Label]] = []
    # States come off the queue cheapest first, so a later one must hold more fuel to matter.
    most_fuel: list[dict[int, float]] = [{} for _ in range(len(stops) + 1)]
    queued: list[dict[int, tuple[float, float, float]]] = [{} for _ in most_fuel]
    serial = count()

    def push(
        node: int,
        stage: int,
        cost: float,
        length: float,
        fuel: float,
        refuels: bool,
        parent: _Label | None,
    ) -> None:
        while stage < len(stops) and node == stops[stage]:
            stage += 1
        if stage == len(stops):
            cost += max(0, start - fuel) * costing.price(None) if by_price and limited else 0
        elif graph.has_fuel(node) and fuel < full and not refuels:
            bought = (full - fuel) * costing.price(graph.places[node]) if by_price else 0
            push(node, stage, cost + bought, length, full, True, parent)
            if not bought:
                return
        rival = queued[stage].get(node)
        if rival and rival[2] >= fuel - SLACK and (rival[0], rival[1]) <= (cost, length):
            return
        if not rival or (cost, length) < (rival[0], rival[1]):
            queued[stage][node] = cost, length, fuel
        ahead = graph.least_to_go(node, stops[stage]) if stage < len(stops) else 0
        label = _Label(node, stage, cost, length, fuel, refuels, parent)
        heappush(queue, (round(cost + ahead, 9), length, next(serial), label))

    push(stops[0], 0, 0, 0, start, False, None)
    while queue:
        label = heappop(queue)[3]
        node, stage, cost, length, fuel = label[:5]
        if stage == len(stops):
            return _path_to(label), cost
        settled = most_fuel[stage]
        if settled.get(node, -math.inf) >= fuel - SLACK:
            continue
        settled[node] = fuel
        for other, spent, hours, span in graph.from_node(node):
            left = fuel - spent
            at_best = full if graph.has_fuel(other) else left
            if left >= -SLACK and settled.get(other, -math.inf) < at_best - SLACK:
                step = 1 if goal == Goal.JUMPS else hours if goal == Goal.TIME else spent * per_fuel
                push(other, stage, cost + step, length + span, left, False, label)
        yield
    return [], 0


def _path_to(label: _Label | None) -> Itinerary:
    path = []
    while label:
        path.append((label.node, label.refuels))
        label = label.parent
    return path[::-1]


def fuel_by_hop(graph: Graph, path: Itinerary) -> list[float]:
    return [
        next(hop[1] for hop in graph.from_node(a) if hop[0] == b)
        for (a, _), (b, _) in pairwise(path)
    ]
