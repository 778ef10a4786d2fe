"""The odds, computed by following every roll. Time stays out of the state."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np

from shipyard.travel.arrival import Floats, Spread, Times, spread_of
from shipyard.travel.dice import Chance, chances
from shipyard.travel.engine import Halt, Journey
from shipyard.travel.navigation.course import AS_PLANNED, ENDS_HALFWAY, MISHAPS, Course, Mishap
from shipyard.travel.state import State

T = TypeVar("T")
MOST_STATES, GRID_CELLS, JOINT_CELLS = 400, 200, 2500
QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95)
FATES = (*ENDS_HALFWAY, Mishap.DRIVE_FAILURE, Mishap.ACE)
# What is carried for each state: its chance, that chance times its mean hours, and for each
# mishap the part of its chance in which that mishap has not happened yet.
CHANCE, HOURS, SPARED = 0, 1, slice(2, None)


class Group(NamedTuple):
    """The courses that differ only in their time and in mishaps that change nothing else."""

    course: Course
    spared: Floats  # multiplies what a state carries
    table: Floats  # rows of factor, extra, least and chance

    def times(self, planned: float) -> Times:
        factor, extra, least, weights = self.table
        hours = np.maximum(
            planned * factor + extra, np.maximum(least, np.minimum(1, planned * factor))
        )
        return Times(hours - planned, weights / weights.sum())


@dataclass
class Forecast:
    arrive: float = 0.0
    mean_hours: float | None = None  # of the voyages that arrive
    dry: dict[int, float] = field(default_factory=dict)  # by leg, counted from 0
    mishaps: dict[Mishap, float] = field(default_factory=dict)  # at least once
    fan: list[list[tuple[float, ...]]] = field(default_factory=list)  # by leg ahead, then craft
    spread: Spread | None = None
    merged: bool = False


class Move(NamedTuple):
    source: int
    target: int
    chance: float
    group: int = 0


@lru_cache(maxsize=2048)
def _groups(
    roll: Chance[Course], conditions: frozenset[str], lasting: frozenset[str]
) -> tuple[list[Group], Floats]:
    """With the chance of each mishap. A restart rolls everything again.

    Only a condition in `lasting` changes a later roll, so only that one makes a state of its own.
    """
    courses = chances(roll)
    again = sum(p for course, p in courses.items() if course.mishap == Mishap.RESTART)
    kinds: dict[Course, dict[Course, float]] = {}
    for course, p in courses.items():
        if course.mishap != Mishap.RESTART:
            kind = Course(
                mishap=course.mishap if course.mishap in FATES else None,
                gains=course.gains if course.gains in lasting - conditions else None,
                cures=course.cures & conditions,
            )
            kinds.setdefault(AS_PLANNED if kind == AS_PLANNED else kind, {})[course] = p / (
                1 - again
            )
    groups, happens = [], np.zeros(len(MISHAPS))
    for kind, members in kinds.items():
        total = sum(members.values())
        struck = dict.fromkeys(MISHAPS, 0.0) | {Mishap.RESTART: total * again}
        for course, p in members.items():
            if course.mishap:
                struck[course.mishap] += p
        shares = np.array(list(struck.values()))
        happens += shares
        table = np.array([(c.factor, c.extra, c.least, p) for c, p in members.items()]).T
        groups.append(Group(kind, np.concatenate([[total, total], total - shares]), table))
    return groups, happens


def forecasting(journey: Journey) -> Generator[None, None, Forecast]:
    """Yields often, so that the window can work on it between other things."""
    result, width = Forecast(), 2 + len(MISHAPS)
    steps = journey.steps[journey.played :]
    states, carried = [journey.now._replace(pace=1.0)], np.ones((1, width))
    carried[0, HOURS] = base_hours = _planned_hours(journey)
    layers: list[tuple[Floats, list[Move], list[Times]]] = []
    struck, dry = np.zeros(len(MISHAPS)), np.zeros(len(journey.rules))
    rules = filter(None, (step.head.navigation for step in steps))
    lasting = frozenset[str]().union(
        *(each.swayed_by(journey.voyage.conventions) for each in rules)
    )
    for step in steps:
        targets: dict[State, int] = {}
        moves, gains, times = list[Move](), list[Floats](), list[Times]()
        timed: dict[int, tuple[int, float]] = {}
        weathers = chances(journey.weather(step))
        for source, state in enumerate(states):
            if journey.obstacle(step, state):
                continue
            conditions = state.conditions_of(step.craft)
            groups, happens = _groups(journey.course(step, state), conditions, lasting)
            struck += carried[source, SPARED] * happens
            for group in groups:
                if id(group) not in timed:
                    times.append(
                        group.times(step.movement_hours or 0)
                        if step.movement_hours
                        else Times.none()
                    )
                    timed[id(group)] = len(times) - 1, times[-1].mean
                which, delay = timed[id(group)]
                gain = carried[source] * group.spared
                gain[HOURS] += gain[CHANCE] * delay
                for weather, likelihood in weathers.items():
                    for outcome, p in chances(
                        journey.fly(step, state, group.course, weather)
                    ).items():
                        if outcome.ended == Halt.DRY:
                            lost = gain[CHANCE] * likelihood * p
                            result.dry[step.index] = result.dry.get(step.index, 0.0) + float(lost)
                            dry[step.craft] += lost
                        elif not outcome.ended:
                            target = targets.setdefault(outcome.state, len(targets))
                            moves.append(
                                Move(source, target, group.spared[CHANCE] * likelihood * p, which)
                            )
                            gains.append(gain * (likelihood * p))
            yield
        layers.append((carried[:, CHANCE], moves, times))
        states, carried = list(targets), _gathered(moves, gains, len(targets), width)
        result.fan.append(
            [_quantiles(states, carried, craft, lost) for craft, lost in enumerate(dry)]
        )
        if len(states) > MOST_STATES:
            result.merged, targets = True, {}
            moves = list(_merges(journey, states, targets))
            layers.append((carried[:, CHANCE], moves, [Times.none()]))
            gains = [carried[move.source] * move.chance for move in moves]
            states, carried = list(targets), _gathered(moves, gains, len(targets), width)
        yield
    arrive = 0.0 if journey.ended_dry else float(carried[:, CHANCE].sum())
    result.arrive = 1.0 if arrive > 1 - 1e-12 else arrive
    result.mishaps = {key: float(p) for key, p in zip(MISHAPS, struck, strict=True) if p}
    if arrive and all(step.hours is not None for step in steps):
        result.mean_hours = float(carried[:, HOURS].sum()) / arrive
        delays = yield from _delays_of_arrivals(layers, len(states))
        result.spread = spread_of(base_hours, delays)
    return result


def _planned_hours(journey: Journey) -> float:
    hours, pace = sum(entry.hours or 0 for entry in journey.voyage.log), journey.now.pace
    for step in journey.steps[journey.played :]:
        pace = 1 if step.starts and step.leg.moves else pace
        hours += (step.hours or 0) * (pace if step.leg.moves else 1)
    return hours


def _gathered(moves: list[Move], gains: list[Floats], count: int, width: int) -> Floats:
    carried = np.zeros((count, width))
    if moves:
        np.add.at(carried, [move.target for move in moves], gains)
    return carried


def _merges(journey: Journey, states: list[State], targets: dict[State, int]) -> Iterator[Move]:
    """The more tanks are uncertain at once, the coarser the grid of each."""
    uncertain = [len(set(tanks)) > 1 for tanks in zip(*(s.tanks for s in states), strict=True)]
    cells = GRID_CELLS if sum(uncertain) < 2 else max(2, int(JOINT_CELLS ** (1 / sum(uncertain))))
    for source, state in enumerate(states):
        near = (
            rule.on_grid(tank, cells) if varies else [(tank, 1.0)]
            for rule, tank, varies in zip(journey.rules, state.tanks, uncertain, strict=True)
        )
        for choice in product(*near):
            merged = state._replace(tanks=tuple(tank for tank, _ in choice))
            share = math.prod(share for _, share in choice)
            yield Move(source, targets.setdefault(merged, len(targets)), share)


def _quantiles(states: list[State], carried: Floats, craft: int, dry: float) -> tuple[float, ...]:
    """Voyages that have run dry count as empty. Those that a mishap ended are left out."""
    if len(states) == 1 and not dry:
        return (float(states[0].tanks[craft].fuel),) * len(QUANTILES)
    levels = np.array([0.0, *(float(state.tanks[craft].fuel) for state in states)])
    order = np.argsort(levels)
    totals = np.cumsum(np.concatenate([[dry], carried[:, CHANCE]])[order])
    if not totals[-1]:
        return ()
    places = np.searchsorted(totals / totals[-1], np.array(QUANTILES) - 1e-12)
    return tuple(map(float, levels[order][places]))


def _delays_of_arrivals(
    layers: list[tuple[Floats, list[Move], list[Times]]], count: int
) -> Generator[None, None, list[Times]]:
    """Each step's delay, among the voyages that go on to arrive."""
    arrives, delays = [1.0] * count, []
    for reached, moves, times in reversed(layers):
        before, weights = [0.0] * len(reached), [0.0] * len(times)
        for source, target, chance, group in moves:
            before[source] += chance * arrives[target]
            weights[group] += reached[source] * chance * arrives[target]
        if any(len(each.hours) > 1 or each.hours[0] for each in times) and any(weights):
            delays.append(Times.mixed(times, weights))
        arrives = before
        yield
    return delays


def finish(work: Generator[None, None, T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result


def forecast(journey: Journey) -> Forecast:
    return finish(forecasting(journey))
