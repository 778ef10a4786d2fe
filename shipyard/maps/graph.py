"""A map as the route finder sees it: places, and the hops between them as they are needed."""

import math
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

import numpy as np

from shipyard.maps.chart import Alert, Chart, Place
from shipyard.maps.costing import RangeCosting
from shipyard.maps.geometry import Spot

SLACK = 1e-9
Hop = tuple[int, float, float, float]  # to, fuel, hours, length


class Goal(StrEnum):
    JUMPS = auto()
    TIME = auto()
    FUEL = auto()
    COST = auto()


class Request(NamedTuple):
    stops: tuple[int, ...]  # the start, the places to pass through in order, and the end
    avoid: frozenset[int] = frozenset()
    goal: Goal = Goal.JUMPS
    longest: float | None = None

    @classmethod
    def named(
        cls,
        chart: Chart,
        stops: Sequence[str],
        avoid: Sequence[str],
        goal: Goal,
        longest: float | None,
    ) -> "Request":
        alerts = {word.lower() for word in avoid} & {Alert.AMBER, Alert.RED}
        shunned = {chart.find(name) for name in avoid if name.lower() not in alerts}
        shunned |= {index for index, place in enumerate(chart.place) if place.alert in alerts}
        wanted = tuple(map(chart.find, stops))
        return cls(wanted, frozenset(shunned - set(wanted)), goal, longest)


class Graph:
    def __init__(self, costing: RangeCosting, request: Request) -> None:
        chart = costing.chart
        self.costing, self.request, self.geometry = costing, request, costing.geometry
        self.avoid = request.avoid.difference(request.stops)
        self.places: list[Place | None] = list(chart.place)
        self.spots: list[Spot] = [(p.x, p.y, p.z) for p in chart.place]
        if request.longest is None and request.goal != Goal.JUMPS:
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
            linked, here, avoid = self.linked.get(node, {}), self.spots[node], self.avoid
            hops = [hop for other, hop in linked.items() if other not in avoid]
            for other in self.near(node, longest):
                if other != node and other not in linked and other not in avoid:
                    there = self.spots[other]
                    if self.geometry.length(here, there) <= longest + SLACK:
                        ends = self.places[node], self.places[other]
                        hops.append((other, *self.costing.hop(here, there, ends, None)))
            self.hops[node] = hops
        return self.hops[node]

    def least_to_go(self, node: int, target: int) -> float:
        straight, request = self.geometry.length(self.spots[node], self.spots[target]), self.request
        if request.goal == Goal.JUMPS:
            return (
                math.ceil(straight * self.link_jumps / request.longest - 1e-6)
                if request.longest
                else node != target
            )
        rate = {Goal.TIME: self.costing.least_hours, Goal.FUEL: self.costing.least_fuel}.get(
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
