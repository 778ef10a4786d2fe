"""This module computes a voyage's odds by following every roll that it may make.

Time stays out of the states that it follows.
"""

import math
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np

from shipyard.dice import Chance, chances
from shipyard.travel.arrival import Floats, Spread, Times, convolving
from shipyard.travel.engine import Halt, Journey
from shipyard.travel.navigation.course import AS_PLANNED, ENDS_HALFWAY, MISHAPS, Course, Mishap
from shipyard.travel.state import State, Step
from shipyard.work import finish

T = TypeVar("T")
MOST_STATES, GRID_CELLS, JOINT_CELLS = 400, 200, 2500
QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95)
FATES = (*ENDS_HALFWAY, Mishap.DRIVE_FAILURE, Mishap.ACE)
# What is carried for each state: its chance, that chance times its mean delay, and for each
# mishap the part of its chance in which that mishap has not happened yet.
CHANCE, DELAY, SPARED = 0, 1, slice(2, None)
WIDTH = 2 + len(MISHAPS)


class Group(NamedTuple):
    """This group holds the navigation results that leave a ship in the same state.

    They differ only in their time, and in mishaps that change nothing else.
    """

    course: Course
    spared: Floats  # multiplies what a state carries
    table: Floats  # rows of factor, extra, least and chance

    def times(self, planned: float) -> Times:
        """Return the delays that the group's results bring to a movement of `planned` hours."""
        factor, extra, least, weights = self.table
        hours = np.maximum(
            planned * factor + extra, np.maximum(least, np.minimum(1, planned * factor))
        )
        return Times(hours - planned, weights / weights.sum())


@dataclass
class Forecast:
    """A Forecast gives a voyage's chances of arriving, running dry and meeting mishaps.

    It also has the spread of its time and of its fuel.
    """

    arrive: float = 0.0
    mean_hours: float | None = None  # of the voyages that arrive
    dry: dict[int, float] = field(default_factory=dict)  # by leg, counted from 0
    mishaps: dict[Mishap, float] = field(default_factory=dict)  # at least once
    fan: list[list[tuple[float, ...]]] = field(default_factory=list)  # by leg ahead, then tank
    spread: Spread | None = None
    merged: bool = False


class Move(NamedTuple):
    """This is one way in which a step leads from one state to another, with its chance."""

    source: int
    target: int
    chance: float
    group: int = 0


Layer = tuple[Floats, list[Move], list[Times]]  # with the chance of each state before it


@lru_cache(maxsize=2048)
def _groups(
    roll: Chance[Course], conditions: frozenset[str], lasting: frozenset[str]
) -> tuple[list[Group], Floats]:
    """Group the results of a navigation roll by their effect, and add each mishap's chance.

    A restart rolls everything again. Only a condition in `lasting` changes a later roll, so only
    that one makes a state of its own.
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


class Odds:
    """This calculator follows every way that the dice may fall, over one voyage or several in
    turn.
    """

    def __init__(self, journeys: Sequence[Journey]) -> None:
        """Start from the present state of the first of these voyages."""
        self.states, self.carried = [journeys[0].now._replace(time_factor=1.0)], np.ones((1, WIDTH))
        self._lasting = frozenset[str]().union(
            *(
                navigation.swayed_by(journey.voyage.conventions)
                for journey in journeys
                for step in journey.steps[journey.played :]
                if (navigation := step.head.navigation)
            )
        )
        self.start_afresh()

    def start_afresh(self) -> None:
        """Count delays and mishaps anew from this point.

        The chance of having come so far is kept.
        """
        self.result, self._struck, self._dry = (
            Forecast(),
            np.zeros(len(MISHAPS)),
            dict[int, float](),
        )
        self._layers: list[Layer] = []
        self.carried[:, DELAY], self.carried[:, SPARED] = 0, self.carried[:, [CHANCE]]

    @property
    def arrive(self) -> float:
        """This is the chance that the ship has flown every step so far."""
        chance = float(self.carried[:, CHANCE].sum())
        return 1.0 if chance > 1 - 1e-12 else chance

    def change(self, change: Callable[[State], State]) -> None:
        """Apply a change that needs no dice to every state that the ship may be in."""
        targets: dict[State, int] = {}
        changed = enumerate(map(change, self.states))
        self._move([Move(n, targets.setdefault(s, len(targets)), 1.0) for n, s in changed], targets)

    def _move(self, moves: list[Move], targets: dict[State, int]) -> None:
        self._layers.append((self.carried[:, CHANCE], moves, [Times.none()]))
        gains = [self.carried[move.source] * move.chance for move in moves]
        self.states, self.carried = list(targets), _gathered(moves, gains, len(targets))

    def flying(self, journey: Journey, step: Step) -> Generator[None, None, None]:
        """Advance the odds over one step of a voyage, yielding now and then."""
        targets: dict[State, int] = {}
        moves, gains, times = list[Move](), list[Floats](), list[Times]()
        timed: dict[tuple[int, float], tuple[int, float]] = {}
        weathers, result = chances(journey.weather(step)), self.result
        slower = {
            each: (journey.hours_in(step, each) or 0) - (step.hours or 0) for each in weathers
        }
        for source, state in enumerate(self.states):
            if journey.obstacle(step, state):
                continue
            conditions = state.conditions_of(step.craft)
            groups, happens = _groups(journey.course(step, state), conditions, self._lasting)
            self._struck += self.carried[source, SPARED] * happens
            for group in groups:
                for weather, likelihood in weathers.items():
                    if (key := (id(group), slower[weather])) not in timed:
                        hours = step.movement_hours
                        rolled = group.times(hours) if hours else Times.none()
                        times.append(rolled._replace(hours=rolled.hours + slower[weather]))
                        timed[key] = len(times) - 1, times[-1].mean
                    which, delay = timed[key]
                    gain = self.carried[source] * group.spared
                    gain[DELAY] += gain[CHANCE] * delay
                    for outcome, p in chances(
                        journey.fly(step, state, group.course, weather)
                    ).items():
                        if outcome.ended == Halt.DRY:
                            lost = float(gain[CHANCE] * likelihood * p)
                            result.dry[step.index] = result.dry.get(step.index, 0.0) + lost
                            self._dry[step.tank] = self._dry.get(step.tank, 0.0) + lost
                        elif not outcome.ended:
                            target = targets.setdefault(outcome.state, len(targets))
                            moves.append(
                                Move(source, target, group.spared[CHANCE] * likelihood * p, which)
                            )
                            gains.append(gain * (likelihood * p))
            yield
        self._layers.append((self.carried[:, CHANCE], moves, times))
        self.states, self.carried = list(targets), _gathered(moves, gains, len(targets))
        result.fan.append(
            [
                _quantiles(self.states, self.carried, tank, self._dry.get(tank, 0.0))
                for tank in range(len(journey.rules.tanks))
            ]
        )
        if len(self.states) > MOST_STATES:
            result.merged, targets = True, {}
            self._move(list(_merges(journey, self.states, targets)), targets)
        yield

    def spreading(self, planned: float) -> Generator[None, None, Spread | None]:
        """Return the spread of the hours taken by ships that get this far, given the planned
        hours.
        """
        delays = yield from _delays_of_arrivals(self._layers, len(self.states))
        return (yield from convolving(planned, delays))

    def waiting(self, hours: float) -> Generator[None, None, None]:
        """Make the ship wait until a date that is `hours` after its planned time.

        The wait absorbs up to that much of any delay.
        """
        if spread := (yield from self.spreading(0.0)):
            left = Times(np.maximum(spread.hours, hours) - max(0, hours), spread.chances)
            stay = [Move(n, n, 1.0) for n in range(len(self.states))]
            self._layers = [(self.carried[:, CHANCE], stay, [left])]
            self.carried[:, DELAY] = self.carried[:, CHANCE] * left.mean

    def finishing(self, journey: Journey) -> Generator[None, None, Forecast]:
        """Fly the rest of a voyage, yielding now and then, and return its forecast."""
        self.start_afresh()
        result, steps = self.result, journey.steps[journey.played :]
        for step in steps:
            yield from self.flying(journey, step)
        result.arrive = 0.0 if journey.ended_dry else self.arrive
        result.mishaps = {key: float(p) for key, p in zip(MISHAPS, self._struck, strict=True) if p}
        if result.arrive and all(step.hours is not None for step in steps):
            planned = sum((e.hours or 0 for e in journey.voyage.log), sum(journey.hours_ahead()))
            delay, chance = self.carried[:, DELAY].sum(), self.carried[:, CHANCE].sum()
            result.mean_hours = planned + float(delay / chance)
            result.spread = yield from self.spreading(planned)
        return result


def forecasting(journey: Journey) -> Generator[None, None, Forecast]:
    """Work out a voyage's forecast, yielding often so that the window stays responsive."""
    return (yield from Odds([journey]).finishing(journey))


def _gathered(moves: list[Move], gains: list[Floats], count: int) -> Floats:
    """Add up what the moves carry into each of `count` new states."""
    carried = np.zeros((count, WIDTH))
    if moves:
        np.add.at(carried, [move.target for move in moves], gains)
    return carried


def _merges(journey: Journey, states: list[State], targets: dict[State, int]) -> Iterator[Move]:
    """Yield the moves that round each state's fuel onto a grid, so that fewer states remain.

    The more tanks are uncertain at once, the coarser is the grid of each.
    """
    uncertain = [len(set(tanks)) > 1 for tanks in zip(*(s.tanks for s in states), strict=True)]
    cells = GRID_CELLS if sum(uncertain) < 2 else max(2, int(JOINT_CELLS ** (1 / sum(uncertain))))
    for source, state in enumerate(states):
        near = (
            rule.on_grid(tank, cells) if varies else [(tank, 1.0)]
            for rule, tank, varies in zip(journey.rules.tanks, state.tanks, uncertain, strict=True)
        )
        for choice in product(*near):
            merged = state._replace(tanks=tuple(tank for tank, _ in choice))
            share = math.prod(share for _, share in choice)
            yield Move(source, targets.setdefault(merged, len(targets)), share)


def _quantiles(states: list[State], carried: Floats, tank: int, dry: float) -> tuple[float, ...]:
    """Return the quantiles of the fuel in one tank, over all the states.

    Voyages that have run dry count as empty, and those that a mishap ended are left out.
    """
    if states and not dry and all(each.tanks[tank] == states[0].tanks[tank] for each in states[1:]):
        return (float(states[0].tanks[tank].fuel),) * len(QUANTILES)
    levels = np.array([0.0, *(float(state.tanks[tank].fuel) for state in states)])
    order = np.argsort(levels)
    totals = np.cumsum(np.concatenate([[dry], carried[:, CHANCE]])[order])
    if not totals[-1]:
        return ()
    places = np.searchsorted(totals / totals[-1], np.array(QUANTILES) - 1e-12)
    return tuple(map(float, levels[order][places]))


def _delays_of_arrivals(layers: list[Layer], count: int) -> Generator[None, None, list[Times]]:
    """Return the delays of each step, counting only the voyages that go on to arrive."""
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


def forecast(journey: Journey) -> Forecast:
    return finish(forecasting(journey))
