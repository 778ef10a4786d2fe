"""This module searches for the best route by A* over pairs of place and fuel.

It keeps only the states that no other beats on both cost and fuel.
"""

import math
from bisect import insort
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

import numpy as np

from shipyard.maps.route_cost_bounds import CostBound, bound_for
from shipyard.maps.route_graph import SLACK, Hops, RouteGraph, SearchTooWide
from shipyard.maps.route_request import RouteGoal
from shipyard.maps.zone_crossings import Floats, Indexes
from shipyard.pausable_work import Work

MOST_STATES = 300_000  # waiting at once, which is about 150 MB
FEW_HOPS = 40  # are quicker to try one by one than to sift as arrays
_Move = tuple[int, float, float, float]  # to, and what it adds in cost, effort and fuel burnt


class Visit(NamedTuple):
    """A Visit is one node on a route that has been found, with whether the ship refuels there."""

    node: int
    refuels: bool
    burnt: float  # on the hop that led here


class _State(NamedTuple):
    """A _State is a partial route in the search: where it ends, its cost and its fuel left."""

    node: int
    stage: int  # how many of the stops are behind it
    cost: float
    effort: float  # which settles a tie: the length so far, or the fuel where that is bought
    fuel: float
    refuels: bool
    burnt: float
    parent: "_State | None"


class _Stage:
    """A _Stage is the route search's record of the best ways found so far to each point on a map.

    A route may have several required stops, and there is one _Stage for the journey to each.
    """

    def __init__(self, bound: CostBound, size: int) -> None:
        self.bound = bound
        self.settled: dict[int, list[tuple[float, float]]] = {}  # cost and fuel, fullest first
        self.queued: dict[int, tuple[float, float, float]] = {}  # the cheapest: cost, effort, fuel
        # For sifting many hops at once: the cheapest queued, and the settled with the most fuel.
        self.cost, self.effort, self.fullest_cost = np.full((3, size), math.inf)
        self.fuel, self.fullest = np.full((2, size), -math.inf)

    def is_beaten(self, node: int, cost: float, fuel: float) -> bool:
        """Say whether the search already reached this point with as much fuel for no more cost."""
        for other_cost, other_fuel in self.settled.get(node, ()):
            if other_fuel < fuel - SLACK:
                break
            if other_cost <= cost + SLACK:
                return True
        return False

    def settle(self, node: int, cost: float, fuel: float) -> None:
        states = self.settled.setdefault(node, [])
        insort(states, (cost, fuel), key=lambda state: -state[1])
        self.fullest_cost[node], self.fullest[node] = states[0]

    def admits(self, node: int, cost: float, effort: float, fuel: float) -> bool:
        """Say whether a partial route is worth adding to the search's queue.

        It is if it costs less, or has more fuel, than the cheapest queued to the same point. If it
        costs less, it is recorded as the new cheapest.
        """
        rival = self.queued.get(node)
        if rival is None or (cost, effort) < rival[:2]:
            self.queued[node] = cost, effort, fuel
            self.cost[node] = cost
            self.effort[node] = effort
            self.fuel[node] = fuel
            return True
        return rival[2] < fuel - SLACK


class RouteSearch:
    """A RouteSearch finds the best route through a graph, for a given tank and starting fuel."""

    def __init__(self, graph: RouteGraph, full: float, start: float) -> None:
        self.graph = graph
        self.full = full
        self.start = start
        self.goal = graph.request.goal
        costing = graph.costing
        self.buys = self.goal == RouteGoal.COST and math.isfinite(full)
        # What fuel costs as it burns. A tank that can run out is paid for where it is filled, but
        # charging the lowest price early steers the search, and comes to the same if it began full.
        self.rate = costing.price(None) if self.goal == RouteGoal.COST else 1.0
        sellers = np.flatnonzero(graph.has_fuel & graph.open).tolist()
        self.prices: dict[int, float] = dict.fromkeys(sellers, 0)
        if self.buys:
            self.prices = {node: costing.price(graph.places[node]) for node in sellers}
            self.rate = min([self.rate, *self.prices.values()]) if start >= full else 0
        self.markup = np.zeros(len(graph.spots))
        for node in self.prices.keys() - graph.stops:
            self.markup[node] = self.prices[node] - self.rate
        self.radius = graph.furthest(full)
        self.stages: dict[int, _Stage] = {}
        self.queue: list[tuple[float, float, int, _State]] = []
        self.few_moves: dict[int, list[_Move]] = {}
        self.serial = count()
        self.best = math.inf  # of the whole routes that have been queued

    def _least(self, straight: Floats) -> Floats:
        """Return a lower bound on the cost of travelling each of these straight-line distances."""
        graph = self.graph
        costing = self.graph.costing
        if self.goal == RouteGoal.JUMPS:
            longest = max(self.radius, graph.longest_link) + SLACK
            return np.maximum(np.ceil(straight / longest - 1e-6), straight > 0)
        if self.goal == RouteGoal.TIME:
            return straight * (costing.least_hours * graph.shortcut)
        return straight * (costing.least_fuel * self.rate * graph.shortcut)

    def _new_stage(self, number: int) -> _Stage:
        bound = bound_for(self.graph, number, self._least, self.full)
        self.stages[number] = _Stage(bound, len(self.graph.spots))
        return self.stages[number]

    def _push(self, parent: _State, node: int, cost: float, effort: float, burnt: float) -> None:
        """Extend a partial route to one more point, and add the result to the search's queue.

        If fuel is sold there, it queues a version that fills the tank.
        """
        stops = self.graph.stops
        number = parent.stage
        fuel = parent.fuel - burnt
        while number < len(stops) and node == stops[number]:
            number += 1
        if number == len(stops):
            if self.buys:
                cost += max(0, self.start - fuel) * (self.graph.costing.price(None) - self.rate)
            self.best = min(self.best, cost)
            self._queue(cost, _State(node, number, cost, effort, fuel, False, burnt, parent))
            return
        if fuel < self.full and node in self.prices:
            extra = (self.full - fuel) * (self.prices[node] - self.rate) if self.buys else 0
            self._offer(_State(node, number, cost + extra, effort, self.full, True, burnt, parent))
            if not extra or (self.graph.is_direct and node not in stops):
                return
        self._offer(_State(node, number, cost, effort, fuel, False, burnt, parent))

    def _offer(self, state: _State) -> None:
        node, number, cost, effort, fuel = state[:5]
        stage = self.stages.get(number) or self._new_stage(number)
        if stage.admits(node, cost, effort, fuel):
            self._queue(cost + stage.bound.of(node, fuel), state)

    def _queue(self, estimate: float, state: _State) -> None:
        if estimate < math.inf:
            heappush(self.queue, (round(estimate, 9), state.effort, next(self.serial), state))

    def _steps(self, hops: Hops) -> tuple[Floats, Floats]:
        """Return what each direct trip would add to a route's cost, and to its tie-breaker.

        The tie-breaker is the route's length, or its fuel if the goal is to save money.
        """
        effort = hops.fuel if self.buys else hops.length
        if self.goal == RouteGoal.JUMPS:
            return np.ones(len(effort)), effort
        if self.goal == RouteGoal.TIME:
            return hops.hours, effort
        return hops.fuel * self.rate, effort

    def _promising(self, state: _State, hops: Hops) -> Indexes:
        """Return the indexes of the trips that are worth adding to a partial route in the search.

        A trip is left out if a known route gets to its end with as much fuel for no more cost.
        """
        stage = self.stages[state.stage]
        to = hops.to
        left = state.fuel - hops.fuel
        step, effort = self._steps(hops)
        at_best = np.where(self.graph.has_fuel[to], self.full, left) - SLACK
        cost = state.cost + step
        rival = stage.cost[to]
        if self.buys and self.graph.is_direct:  # it calls at a port only to fill up
            cost = cost + (self.full - left) * self.markup[to]
        wins_tie = (cost == rival) & (state.effort + effort < stage.effort[to])
        chosen = np.flatnonzero(
            (left >= -SLACK)
            & ((stage.fullest[to] < at_best) | (cost + SLACK < stage.fullest_cost[to]))
            & ((cost < rival) | wins_tie | (stage.fuel[to] < at_best))
        )
        estimate = cost[chosen] + stage.bound.of_each(to[chosen], left[chosen])
        return chosen[(estimate <= self.best * (1 + SLACK)) & (estimate < math.inf)]

    def _listed(self, hops: Hops, chosen: Indexes) -> list[_Move]:
        step, effort = self._steps(hops)
        columns = (each[chosen].tolist() for each in (hops.to, step, effort, hops.fuel))
        return list(zip(*columns, strict=True))

    def _moves(self, state: _State) -> Work[list[_Move]]:
        """Return the trips that the route search should try next from a point it has reached.

        Each is a direct trip to another point on the map, with its exact cost.
        """
        graph = self.graph
        node = state.node
        if node in self.few_moves:
            return self.few_moves[node]
        hops = graph.hops_from(node, self.radius)
        is_few = len(hops.to) <= FEW_HOPS
        chosen = np.arange(len(hops.to)) if is_few else self._promising(state, hops)
        if hops.unpriced[chosen].any():
            yield from graph.pricing(node, hops, chosen)
            if not is_few:
                chosen = self._promising(state, hops)
        moves = self._listed(hops, chosen)
        if is_few:
            self.few_moves[node] = moves
        else:
            graph.count_tried(len(moves))
        return moves

    def _expand(self, state: _State, stage: _Stage) -> Work[None]:
        moves = yield from self._moves(state)
        cost = state.cost
        effort = state.effort
        fuel = state.fuel
        sellers = self.prices
        for tried, (to, step, more, burnt) in enumerate(moves, 1):
            if burnt <= fuel + SLACK:
                at_best = self.full if to in sellers else fuel - burnt
                total = cost + step
                rival = stage.queued.get(to)
                # These are plain tuples of cost, effort and fuel, since this loop is the hottest.
                outdone = rival and rival[0] < total and rival[2] >= at_best
                if not (outdone or stage.is_beaten(to, total, at_best)):
                    self._push(state, to, total, effort + more, burnt)
            if not tried % 500:
                yield

    def run(self) -> Work[tuple[list[Visit], float]]:
        """Search for the best route, and return the points that it visits and its cost.

        The list is empty if there is no route.
        """
        origin = self.graph.stops[0]
        self._push(_State(origin, 0, 0, 0, self.start, False, 0, None), origin, 0, 0, 0)
        while self.queue:
            _, _, _, state = heappop(self.queue)
            node = state.node
            number = state.stage
            cost = state.cost
            fuel = state.fuel
            if number == len(self.graph.stops):
                return _path_to(state), cost
            stage = self.stages[number]
            if not stage.is_beaten(node, cost, fuel):
                stage.settle(node, cost, fuel)
                yield from self._expand(state, stage)
                if len(self.queue) > MOST_STATES:
                    raise SearchTooWide(
                        f"there are more than {MOST_STATES:,} part routes to compare"
                    )
            yield
        return [], 0


def _path_to(state: _State) -> list[Visit]:
    path = []
    while state.parent:
        path.append(Visit(state.node, state.refuels, state.burnt))
        state = state.parent
    return path[::-1]
