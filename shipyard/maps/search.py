"""A* over (place, fuel), keeping only the states that no other beats on both cost and fuel."""

import math
from collections.abc import Generator
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from shipyard.maps.crossings import Floats, Indexes
from shipyard.maps.graph import SLACK, Graph, Hops, TooWide
from shipyard.maps.request import Goal

MOST_STATES = 500_000  # waiting at once, which is about 200 MB


class Visit(NamedTuple):
    node: int
    refuels: bool
    burnt: float  # on the hop that led here


class _State(NamedTuple):
    node: int
    stage: int  # how many of the stops are behind it
    cost: float
    effort: float  # which settles a tie: the length so far, or the fuel where that is bought
    fuel: float
    refuels: bool
    burnt: float
    parent: "_State | None"


class _Stage:
    """What is known of every node, on the way to one stop."""

    def __init__(self, ahead: Floats) -> None:
        self.ahead = ahead  # the least that the rest of the route can cost
        # States come off the queue cheapest first, so a later one must hold more fuel to matter.
        self.most_fuel = np.full(len(ahead), -math.inf)
        # The cheapest state that has been queued.
        self.cost, self.effort = np.full((2, len(ahead)), math.inf)
        self.fuel = self.most_fuel.copy()


class Search:
    def __init__(self, graph: Graph, full: float, start: float) -> None:
        self.graph, self.full, self.start = graph, full, start
        self.goal, costing = graph.request.goal, graph.costing
        self.buys = self.goal == Goal.COST and math.isfinite(full)
        # What fuel costs as it burns. A tank that can run out is paid for where it is filled, but
        # charging the lowest price early steers the search, and comes to the same if it began full.
        self.rate = costing.price(None) if self.goal == Goal.COST else 1.0
        self.prices: dict[int, float] = {}
        if self.buys:
            sellers = np.flatnonzero(graph.has_fuel & graph.open).tolist()
            self.prices = {node: costing.price(graph.places[node]) for node in sellers}
            self.rate = min([self.rate, *self.prices.values()]) if start >= full else 0
        self.radius = graph.furthest(full)
        self.stages: dict[int, _Stage] = {}
        self.queue: list[tuple[float, float, int, _State]] = []
        self.serial = count()
        self.best = math.inf  # of the whole routes that have been queued

    def _least(self, straight: Floats) -> Floats:
        """That going so far can cost."""
        graph, costing = self.graph, self.graph.costing
        if self.goal == Goal.JUMPS:
            longest = max(self.radius, graph.longest_link) + SLACK
            return np.maximum(np.ceil(straight / longest - 1e-6), straight > 0)
        rate = costing.least_hours if self.goal == Goal.TIME else costing.least_fuel * self.rate
        return straight * (rate * graph.shortcut)

    def _stage(self, number: int) -> _Stage:
        if number not in self.stages:
            graph, stops = self.graph, self.graph.stops[number:]
            between = [graph.straight(a, graph.axes[:, [b]])[0] for a, b in pairwise(stops)]
            beyond = self._least(np.array(between)).sum()
            self.stages[number] = _Stage(self._least(graph.straight(stops[0], graph.axes)) + beyond)
        return self.stages[number]

    def _push(self, state: _State) -> None:
        node, number, cost, effort, fuel = state[:5]
        stops = self.graph.stops
        while number < len(stops) and node == stops[number]:
            number += 1
            state = state._replace(stage=number)
        if number == len(stops):
            if self.buys:
                cost += max(0, self.start - fuel) * (self.graph.costing.price(None) - self.rate)
            self.best = min(self.best, cost)
            entry = round(cost, 9), effort, next(self.serial), state._replace(cost=cost)
            heappush(self.queue, entry)
            return
        if fuel < self.full and not state.refuels and self.graph.has_fuel[node]:
            extra = (self.full - fuel) * (self.prices[node] - self.rate) if self.buys else 0
            self._push(_State(node, number, cost + extra, effort, self.full, True, *state[6:]))
            if not extra:
                return
        stage = self._stage(number)
        if (cost, effort) < (stage.cost[node], stage.effort[node]):
            stage.cost[node], stage.effort[node], stage.fuel[node] = cost, effort, fuel
        elif stage.fuel[node] >= fuel - SLACK:
            return
        estimate = round(cost + stage.ahead.item(node), 9)
        heappush(self.queue, (estimate, effort, next(self.serial), state))

    def _steps(self, hops: Hops) -> tuple[Floats, Floats]:
        """What each hop adds to the cost, and to the effort."""
        effort = hops.fuel if self.buys else hops.length
        if self.goal == Goal.JUMPS:
            return np.ones(len(effort)), effort
        return hops.hours if self.goal == Goal.TIME else hops.fuel * self.rate, effort

    def _promising(self, state: _State, hops: Hops) -> Indexes:
        """The hops that lead to a state which no known one beats."""
        stage, to = self.stages[state.stage], hops.to
        left, (step, effort) = state.fuel - hops.fuel, self._steps(hops)
        at_best = np.where(self.graph.has_fuel[to], self.full, left) - SLACK
        cost, rival = state.cost + step, stage.cost[to]
        wins_tie = (cost == rival) & (state.effort + effort < stage.effort[to])
        worthwhile = (
            (left >= -SLACK)
            & (stage.most_fuel[to] < at_best)
            & ((cost < rival) | wins_tie | (stage.fuel[to] < at_best))
        )
        if self.best < math.inf:
            worthwhile &= cost + stage.ahead[to] <= self.best * (1 + SLACK)
        return np.flatnonzero(worthwhile)

    def _expand(self, state: _State) -> Generator[None, None, None]:
        hops = self.graph.hops_from(state.node, self.radius)
        chosen = self._promising(state, hops)
        if hops.unpriced[chosen].any():
            yield from self.graph.pricing(state.node, hops, chosen)
            chosen = self._promising(state, hops)
        _, number, cost, effort, fuel = state[:5]
        columns = (each[chosen].tolist() for each in (hops.to, *self._steps(hops), hops.fuel))
        for n, (to, step, more, burnt) in enumerate(zip(*columns, strict=True)):
            self._push(
                _State(to, number, cost + step, effort + more, fuel - burnt, False, burnt, state)
            )
            if n % 500 == 499:
                yield

    def run(self) -> Generator[None, None, tuple[list[Visit], float]]:
        """The best route and its cost, or no visits if there is none."""
        self._push(_State(self.graph.stops[0], 0, 0, 0, self.start, False, 0, None))
        while self.queue:
            state = heappop(self.queue)[3]
            if state.stage == len(self.graph.stops):
                return _path_to(state), state.cost
            most_fuel = self.stages[state.stage].most_fuel
            if most_fuel[state.node] < state.fuel - SLACK:
                most_fuel[state.node] = state.fuel
                yield from self._expand(state)
                if len(self.queue) > MOST_STATES:
                    raise TooWide(f"there are more than {MOST_STATES:,} part routes to compare")
            yield
        return [], 0


def _path_to(state: _State | None) -> list[Visit]:
    path = []
    while state:
        path.append(Visit(state.node, state.refuels, state.burnt))
        state = state.parent
    return path[::-1]
