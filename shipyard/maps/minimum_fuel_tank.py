"""This module finds the smallest fuel tank with which a ship could get to its goal on a map.

It flood-fills the map from each place with fuel that has been reached, and enlarges the tank only
when the fill stops. That takes one pass, where a search would try every way of failing.
"""

import math
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from shipyard.maps.route_graph import SLACK, RouteGraph
from shipyard.maps.zone_crossings import Indexes
from shipyard.pausable_work import Work


class TankShortfall(NamedTuple):
    """A TankShortfall is the smallest tank that a route needs, with the stretch that needs it."""

    tank: float  # infinite if none would do
    start: int  # the stretch with no fuel that needs it
    end: int


class _Arrival(NamedTuple):
    stage: int
    node: int
    used: float  # since the tank was last full
    since: int  # where that was
    worst: TankShortfall  # of the stretches before that


class _Flood:
    """A _Flood records the least fuel needed to reach each point on a map since last refuelling.

    There is one for each required stop that the route heads for.
    """

    def __init__(self, graph: RouteGraph, stop: int) -> None:
        self.stop = stop
        self.away = graph.straight(stop, graph.axes)
        self.used = np.full(len(graph.spots), math.inf)  # the least that any arrival has
        # A dry node matters only as a way to these: the stop, a link, or fuel not yet reached.
        self.sought = graph.has_fuel & graph.open
        self.sought[[stop, *graph.linked]] = True
        self.targets: Indexes | None = None  # the same as a list, while that is up to date


class _TankSearch:
    """A _TankSearch flood-fills a map to find the smallest fuel tank that makes a route
    possible.
    """

    def __init__(self, graph: RouteGraph, tank: float) -> None:
        self.graph = graph
        self.tank = tank
        self.horizon = tank  # hops that end with more used than this are left for later
        self.rate = graph.costing.least_fuel * graph.rounding
        self.floods: dict[int, _Flood] = {}
        # Places with fuel come first, and then the nearest, so that an easy route is soon found.
        self.ready: list[tuple[bool, int, float, _Arrival]] = []
        self.later: list[tuple[float, _Arrival]] = []  # with the tank that each waits for

    def _flood(self, stage: int) -> _Flood:
        if stage not in self.floods:
            self.floods[stage] = _Flood(self.graph, self.graph.stops[stage])
        return self.floods[stage]

    def _enqueue(self, arrival: _Arrival) -> None:
        if arrival.used > self.tank + SLACK:
            heappush(self.later, (arrival.used, arrival))
            return
        flood = self._flood(arrival.stage)
        node = arrival.node
        if self.graph.has_fuel[node] and node != flood.stop and flood.sought[node]:
            worst = max(arrival.worst, TankShortfall(arrival.used, arrival.since, node))
            arrival = _Arrival(arrival.stage, node, 0, node, worst)
            flood.used[node] = 0
            flood.sought[node] = False
            flood.targets = None
        dry = arrival.used > 0 and node != flood.stop
        away = flood.away.item(node)
        order = arrival.used + away * self.rate if dry else away
        heappush(self.ready, (dry, -arrival.stage, order, arrival))

    def _least_to_help(self, arrival: _Arrival) -> float:
        """Return the smallest tank that makes it worth exploring onward from a point on the map.

        This prunes the search for the smallest fuel tank that allows a route. With a smaller tank,
        going on from the point could find no thriftier way to any new fuel source, link between
        places or required stop.
        """
        graph = self.graph
        flood = self.floods[arrival.stage]
        if graph.longest < math.inf or arrival.node in graph.linked:
            return 0
        if flood.targets is None:
            flood.targets = np.flatnonzero(flood.sought)
        apart = graph.straight(arrival.node, graph.axes.take(flood.targets, axis=1))
        least = arrival.used + self.rate * apart
        return float(least.min(where=least < flood.used[flood.targets] - SLACK, initial=math.inf))

    def _spread(self, arrival: _Arrival) -> Work[None]:
        """Advance the search for the smallest fuel tank from one map point to its neighbours.

        A neighbour is one direct trip away. It is queued only if this way reaches it on less fuel
        than any found before.
        """
        graph = self.graph
        stage, node, used, since, worst = arrival
        flood = self.floods[stage]
        radius = graph.furthest(self.horizon)
        hops = graph.hops_from(node, radius)
        least = used + hops.fuel
        better = least < flood.used[hops.to] - SLACK
        if radius < min(graph.longest, graph.span):
            better &= least <= self.horizon + SLACK
            heappush(self.later, (self.horizon * (1 + SLACK) + 2 * SLACK, arrival))
        chosen = better.nonzero()[0]
        if hops.unpriced[chosen].any():
            yield from graph.pricing(node, hops, chosen)
        totals = used + hops.fuel[chosen]
        for other, total in zip(hops.to[chosen].tolist(), totals.tolist(), strict=True):
            if total < flood.used[other] - SLACK:
                flood.used[other] = total
                self._enqueue(_Arrival(stage, other, total, since, worst))

    def _arrive(self, arrival: _Arrival) -> None:
        flood = self._flood(arrival.stage)
        if arrival.used < flood.used[arrival.node]:
            flood.used[arrival.node] = arrival.used
            self._enqueue(arrival)

    def run(self, spent: float) -> Work[TankShortfall]:
        graph = self.graph
        start = self.graph.stops[0]
        refills = graph.has_fuel[start] or len(set(graph.stops)) == 1
        self._arrive(
            _Arrival(0, start, 0 if refills else spent, start, TankShortfall(0, start, start))
        )
        while self.ready or self.later:
            yield
            if self.ready:
                needed = 0.0
                _, _, _, arrival = heappop(self.ready)
            else:
                needed, arrival = heappop(self.later)
            flood = self.floods[arrival.stage]
            node = arrival.node
            if arrival.used > flood.used[node]:
                continue
            if needed:
                self.tank = max(self.tank, needed)
                if self.tank > self.horizon:
                    self.horizon = max(2 * self.horizon, self.tank)
                self._enqueue(arrival)
            elif node == flood.stop and arrival.stage + 1 == len(graph.stops):
                return max(arrival.worst, TankShortfall(arrival.used, arrival.since, node))
            elif node == flood.stop:
                self._arrive(arrival._replace(stage=arrival.stage + 1))
            else:
                least = self._least_to_help(arrival)
                if least <= self.tank + SLACK:
                    yield from self._spread(arrival)
                elif least < math.inf:
                    heappush(self.later, (least, arrival))
        return TankShortfall(math.inf, start, graph.stops[-1])


def shortfall(graph: RouteGraph, tank: float, spent: float) -> Work[TankShortfall | None]:
    """Return the smallest fuel tank that makes a route possible, or None if `tank` is enough.

    `spent` is how much of the tank is already used at the start.
    """
    worst = yield from _TankSearch(graph, tank).run(spent)
    if worst.tank > tank + SLACK:
        return worst
    return None
