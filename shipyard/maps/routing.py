"""Finding a route: A* over (place, fuel), keeping only states that no other beats on both."""

import math
from collections.abc import Generator, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from shipyard.maps.chart import Chart, Place
from shipyard.maps.costing import RangeCosting
from shipyard.maps.geometry import Spot
from shipyard.travel.voyage import Waypoint
from shipyard.units import counted

GOALS = {"jumps": "Fewest jumps", "time": "Fastest", "fuel": "Least fuel", "cost": "Cheapest"}
SLACK = 1e-9
Hop = tuple[int, float, float, float]  # to, fuel, hours, length
Path = list[tuple[int, bool]]  # each node, and whether the ship refuels there


class Request(NamedTuple):
    stops: tuple[int, ...]  # the start, the places to pass through in order, and the end
    avoid: frozenset[int] = frozenset()
    goal: str = "jumps"
    longest: float | None = None

    @classmethod
    def named(
        cls,
        chart: Chart,
        stops: Sequence[str],
        avoid: Sequence[str],
        goal: str,
        longest: float | None,
    ) -> "Request":
        alerts = {word.lower() for word in avoid} & {"amber", "red"}
        shunned = {chart.find(name) for name in avoid if name.lower() not in alerts}
        shunned |= {index for index, place in enumerate(chart.place) if place.alert in alerts}
        wanted = tuple(map(chart.find, stops))
        return cls(wanted, frozenset(shunned - set(wanted)), goal, longest)


class Route(NamedTuple):
    waypoints: tuple[Waypoint, ...] = ()
    gap: str = ""
    cost: float = 0  # in the goal's own terms

    @property
    def names(self) -> list[str]:
        return [waypoint.place for waypoint in self.waypoints if waypoint.place]

    @property
    def summary(self) -> str:
        names = ((w.place or "a waypoint") + " (refuel)" * w.refuel for w in self.waypoints)
        return self.gap or f"{counted(len(self.waypoints) - 1, 'jump')}: {' → '.join(names)}"


class _Label(NamedTuple):
    node: int
    stage: int
    cost: float
    length: float
    fuel: float
    refuels: bool
    parent: "_Label | None"


class _Graph:
    def __init__(self, costing: RangeCosting, request: Request) -> None:
        chart = costing.chart
        self.costing, self.request, self.geometry = costing, request, costing.geometry
        self.places: list[Place | None] = list(chart.place)
        self.spots: list[Spot] = [(p.x, p.y, p.z) for p in chart.place]
        if request.longest is None and request.goal != "jumps":
            corners = list(_ways_round(chart))
            self.spots += corners
            self.places += [None] * len(corners)
        self.xyz = np.array(self.spots).T
        self.order = np.argsort(self.xyz[0])
        self.sorted = self.xyz[:, self.order]
        self.hops: dict[int, list[Hop]] = {}
        self.linked: dict[int, dict[int, Hop]] = {}
        self.shortcut = 0.99  # the least that a hop can be of its straight line, after rounding
        index = {place.name: n for n, place in enumerate(chart.place)} if chart.link else {}
        self.link_jumps = 1.0
        for link in chart.link:
            for one, other in (
                (index[link.origin], index[link.to]),
                (index[link.to], index[link.origin]),
            ):
                ends = self.places[one], self.places[other]
                hop = (other, *costing.hop(self.spots[one], self.spots[other], ends, link))
                self.linked.setdefault(one, {})[other] = hop
                if straight := self.geometry.length(self.spots[one], self.spots[other]):
                    self.shortcut = min(self.shortcut, 0.99 * hop[3] / straight)
                    self.link_jumps = min(self.link_jumps, (request.longest or math.inf) / straight)

    def near(self, node: int, radius: float) -> list[int]:
        # A place may sit anywhere in its hex.
        radius += 1.2 * self.costing.chart.cell if self.geometry.by_hexes else SLACK
        x, y, z = self.spots[node]
        low, high = self.sorted[0].searchsorted((x - radius, x + radius))
        xs, ys, zs = self.sorted[:, low:high]
        squares = (xs - x) ** 2 + (ys - y) ** 2 + (0 if self.geometry.by_hexes else (zs - z) ** 2)
        found: list[int] = self.order[low:high][squares <= radius * radius].tolist()
        return found

    def from_node(self, node: int) -> list[Hop]:
        if node not in self.hops:
            longest = math.inf if self.request.longest is None else self.request.longest
            linked, here, avoid = self.linked.get(node, {}), self.spots[node], self.request.avoid
            hops = [hop for other, hop in linked.items() if other not in avoid]
            for other in self.near(node, longest):
                if other != node and other not in linked and other not in avoid:
                    there = self.spots[other]
                    if self.geometry.length(here, there) <= longest + SLACK:
                        hops.append(
                            (
                                other,
                                *self.costing.hop(
                                    here, there, (self.places[node], self.places[other]), None
                                ),
                            )
                        )
            self.hops[node] = hops
        return self.hops[node]

    def least_to_go(self, node: int, target: int) -> float:
        straight, request = self.geometry.length(self.spots[node], self.spots[target]), self.request
        if request.goal == "jumps":
            return (
                math.ceil(straight * self.link_jumps / request.longest - 1e-6)
                if request.longest
                else node != target
            )
        rate = {"time": self.costing.least_hours, "fuel": self.costing.least_fuel}.get(
            request.goal, 0
        )
        return straight * rate * self.shortcut

    def has_fuel(self, node: int) -> bool:
        place = self.places[node]
        return bool(place and place.fuel)


def _ways_round(chart: Chart) -> Iterator[Spot]:
    """Points just outside each zone's corners."""
    for zone in chart.zone:
        x, y = (sum(values) / len(zone.points) for values in zip(*zone.points, strict=True))
        for cx, cy in zone.points[:: len(zone.points) // 24 + 1]:
            yield round(cx + (cx - x) * 0.03, 4), round(cy + (cy - y) * 0.03, 4), 0


def _search(graph: _Graph, full: float, start: float) -> Generator[None, None, tuple[Path, float]]:
    request, costing = graph.request, graph.costing
    stops, goal, by_price = request.stops, request.goal, request.goal == "cost"
    limited = math.isfinite(full)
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
        heappush(
            queue,
            (
                round(cost + ahead, 9),
                length,
                next(serial),
                _Label(node, stage, cost, length, fuel, refuels, parent),
            ),
        )

    push(stops[0], 0, 0, 0, start, False, None)
    while queue:
        label = heappop(queue)[3]
        node, stage, cost, length, fuel = label[:5]
        if stage == len(stops):
            path, link = list[tuple[int, bool]](), label
            while True:
                path.append((link.node, link.refuels))
                if link.parent is None:
                    return path[::-1], cost
                link = link.parent
        settled = most_fuel[stage]
        if settled.get(node, -math.inf) >= fuel - SLACK:
            continue
        settled[node] = fuel
        for other, spent, hours, span in graph.from_node(node):
            left = fuel - spent
            if (
                left >= -SLACK
                and settled.get(other, -math.inf)
                < (full if graph.has_fuel(other) else left) - SLACK
            ):
                price = 0 if limited else spent * costing.price(None)
                step = (
                    1
                    if goal == "jumps"
                    else hours
                    if goal == "time"
                    else price
                    if by_price
                    else spent
                )
                push(other, stage, cost + step, length + span, left, False, label)
        yield
    return [], 0


def _fuel_by_hop(graph: _Graph, path: Path) -> list[float]:
    return [
        next(hop[1] for hop in graph.from_node(a) if hop[0] == b)
        for (a, _), (b, _) in pairwise(path)
    ]


def _with_needed_stops(graph: _Graph, path: Path, full: float, fuel: float) -> Path:
    """The search fills up wherever that is free. Keep only the stops that the ship needs."""
    if graph.costing.always_refuels:
        return [
            (node, 0 < n < len(path) - 1 and graph.has_fuel(node))
            for n, (node, _) in enumerate(path)
        ]
    if graph.request.goal == "cost":
        return path
    spent, kept = _fuel_by_hop(graph, path), []
    for index, (node, can) in enumerate(path[:-1]):
        until = next((n for n in range(index + 1, len(path)) if path[n][1]), len(path) - 1)
        must = can and sum(spent[index:until]) > fuel + SLACK
        fuel = (full if must else fuel) - spent[index]
        kept.append((node, must))
    return [*kept, (path[-1][0], False)]


def routing(costing: RangeCosting, request: Request) -> Generator[None, None, Route]:
    if costing.blocked:
        return Route(gap=f"No route: the ship cannot travel on this map, since {costing.blocked}.")
    graph = _Graph(costing, request)
    for reserve in sorted({0.0, costing.reserve}):
        full, start = costing.full + reserve, costing.start + reserve
        path, cost = yield from _search(graph, full, start)
        if path:
            waypoints = (
                Waypoint(
                    id=n, place=place.name if place else "", x=spot[0], y=spot[1], refuel=refuels
                )
                for n, (node, refuels) in enumerate(_with_needed_stops(graph, path, full, start), 1)
                for place, spot in [(graph.places[node], graph.spots[node])]
            )
            return Route(tuple(waypoints), cost=cost)
    return Route(gap=(yield from _gap(graph)))


def _between(graph: _Graph, *nodes: int) -> str:
    places = (graph.places[node] for node in nodes)
    return "between " + " and ".join(place.name if place else "a waypoint" for place in places)


def _gap(graph: _Graph) -> Generator[None, None, str]:
    costing = graph.costing
    path, _ = yield from _search(graph, math.inf, math.inf)
    if not path:
        widest = (0.0, 0, 0)
        for start, end in pairwise(graph.request.stops):
            widest = max(widest, (yield from _bottleneck(graph, start, end)))
        span = costing.chart.distance(math.ceil(widest[0] * 100 - 1e-6) / 100).rounded
        return f"No route: the gap {_between(graph, *widest[1:])} takes a jump of {span}."
    low, high = 0.0, sum(_fuel_by_hop(graph, path))
    while high - low > high * 1e-4:
        middle = (low + high) / 2
        found, _ = yield from _search(graph, middle, middle)
        low, high, path = (low, middle, found) if found else (middle, high, path)
    stretches, since, used = [], path[0][0], 0.0
    for (node, _), spent in zip(path[1:], _fuel_by_hop(graph, path), strict=True):
        used += spent
        stretches.append((used, since, node))
        since, used = (node, 0) if graph.has_fuel(node) else (since, used)
    needed, start, end = max(stretches)
    if needed <= costing.full + costing.reserve:
        return "No route on the fuel that is aboard. A full tank would do."
    where = _between(graph, start, end)
    return f"No route: there is no fuel {where}. It takes {costing.tank(needed)}."


def _bottleneck(
    graph: _Graph, start: int, end: int
) -> Generator[None, None, tuple[float, int, int]]:
    """The longest jump on the route whose longest jump is shortest, by Prim's method."""
    geometry, size = graph.geometry, len(graph.spots)
    if geometry.by_hexes:
        q, r = np.array([geometry.axial(spot) for spot in graph.spots]).T
        cube = np.array([q, r, q + r])
    nearest, source = np.full(size, np.inf), np.zeros(size, int)
    outside = np.ones(size, bool)
    outside[list(graph.request.avoid)] = False
    node, widest = start, (0.0, start, end)
    while node != end:
        outside[node] = False
        if geometry.by_hexes:
            gaps = np.abs(cube - cube[:, [node]]).max(axis=0) * geometry.chart.cell
        else:
            gaps = np.linalg.norm(graph.xyz - graph.xyz[:, [node]], axis=0)
        gaps[list(graph.linked.get(node, ()))] = 0
        source[gaps < nearest] = node
        nearest = np.where(outside, np.minimum(nearest, gaps), np.inf)
        node = int(nearest.argmin())
        if nearest[node] >= widest[0]:
            widest = float(nearest[node]), int(source[node]), node
        yield
    return widest
