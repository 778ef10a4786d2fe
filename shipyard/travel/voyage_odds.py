"""This module computes a voyage's odds by following every way that its dice may fall.

Travel time is tallied apart from fuel and mishaps, so that there are fewer cases to follow.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from shipyard.dice import Chance, chances
from shipyard.pausable_work import Work, finish
from shipyard.travel.arrival_time_odds import ArrivalSpread, Delays, Floats, convolving
from shipyard.travel.navigation.roll_results import (
    AS_PLANNED,
    ENDS_HALFWAY,
    MISHAPS,
    NEVER_LEAVES,
    Course,
    Mishap,
)
from shipyard.travel.prepared_voyage import HaltReason, PreparedVoyage
from shipyard.travel.state import Step, VoyageState

MOST_STATES = 400  # with more, they are merged onto a grid
GRID_CELLS = 200  # of that grid, when one tank is uncertain
JOINT_CELLS = 2500  # in all, when several are
QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95)
FATES = (*ENDS_HALFWAY, Mishap.DRIVE_FAILURE, Mishap.ACE, Mishap.LOST_FUEL)
# What is carried for each state: its chance, that chance times its mean delay, and for each
# mishap the part of its chance in which that mishap has not happened yet.
CHANCE, DELAY, SPARED = 0, 1, slice(2, None)
WIDTH = 2 + len(MISHAPS)


class CourseGroup(NamedTuple):
    """This record groups the results of a navigator's roll that affect the ship in the same way.

    They differ only in travel time and in mishaps with no lasting effect, so a voyage's odds can
    treat them as one case.
    """

    course: Course
    spared: Floats  # multiplies what a state carries
    table: Floats  # rows of factor, extra, least and chance
    changes_time: bool

    def times(self, planned: float) -> Delays:
        """Return the delays, with their chances, that these navigation results add to a flight.

        `planned` is the flight's hours with no delay.
        """
        factor, extra, least, weights = self.table
        hours = np.maximum(
            planned * factor + extra, np.maximum(least, np.minimum(1, planned * factor))
        )
        return Delays(hours - planned, weights / weights.sum())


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
    spread: ArrivalSpread | None = None
    merged: bool = False


class Transition(NamedTuple):
    """This is one way in which a leg may change the ship's fuel and harm, with its chance."""

    source: int
    target: int
    chance: float
    group: int = 0  # which of its layer's delays it has


class _Layer(NamedTuple):
    """This record keeps one leg's part in the calculation of a voyage's odds.

    It holds each way that the leg may change the ship's fuel and harm, with its chance and delay.
    The calculation later goes back through these records to find the delays of only the voyages
    that arrive.
    """

    reached: Floats  # the chance of each state before the step
    moves: list[Transition]
    times: list[Delays]


@lru_cache(maxsize=2048)
def _groups(
    roll: Chance[Course], conditions: frozenset[str], lasting: frozenset[str]
) -> tuple[list[CourseGroup], Floats]:
    """Group the results of a navigator's roll by effect, so a voyage's odds have fewer cases.

    Return the groups, and the chance of each mishap. A result that makes the navigator start over
    is treated as a reroll. Only the harms in `lasting` change later rolls, so results that differ
    in any other harm share a group.
    """
    courses = chances(roll)
    again = sum(chance for course, chance in courses.items() if course.mishap == Mishap.RESTART)
    by_effect: dict[Course, dict[Course, float]] = {}
    for course, chance in courses.items():
        if course.mishap != Mishap.RESTART:
            members = by_effect.setdefault(_effect_of(course, conditions, lasting), {})
            members[course] = chance / (1 - again)
    groups = []
    happens = np.zeros(len(MISHAPS))
    for effect, members in by_effect.items():
        total = sum(members.values())
        struck = dict.fromkeys(MISHAPS, 0.0) | {Mishap.RESTART: total * again}
        rows = []
        for course, chance in members.items():
            rows.append((course.factor, course.extra, course.least, chance))
            if course.mishap:
                struck[course.mishap] += chance
        shares = np.array(list(struck.values()))
        happens += shares
        spared = np.concatenate([[total, total], total - shares])
        changes_time = any(course.factor != 1 or course.extra for course in members)
        groups.append(CourseGroup(effect, spared, np.array(rows).T, changes_time))
    return groups, happens


def _effect_of(course: Course, conditions: frozenset[str], lasting: frozenset[str]) -> Course:
    """Return a navigation roll's result, stripped to what has a lasting effect on the ship.

    Its travel time is left out, so that results which differ only in that compare equal.
    """
    effect = Course(
        mishap=course.mishap if course.mishap in FATES else None,
        gains=course.gains if course.gains in lasting - conditions else None,
        cures=course.cures & conditions,
    )
    if effect == AS_PLANNED:
        return AS_PLANNED  # the very object, which `fly` knows by identity
    return effect


class _StepDelays:
    """This cache holds the hours by which one leg of a voyage may run late, with their chances.

    It has an entry for each weather and each group of results of the navigator's and pilot's rolls.
    """

    def __init__(self, prepared: PreparedVoyage, step: Step, weathers: Iterable[str]) -> None:
        self.times: list[Delays] = []
        self._planned = step.movement_hours
        self._usual = step.hours or 0
        self._hours = {weather: prepared.hours_in(step, weather) or 0 for weather in weathers}
        self._known: dict[tuple[int, int, float], tuple[int, float]] = {}

    def find(self, group: CourseGroup, weather: str, piloting: CourseGroup) -> tuple[int, float]:
        """Work out and cache how late a leg of a voyage may run, given its weather and navigation.

        `group` is a set of results of the navigator's roll, and `piloting` one of the pilot's.
        Return the index of the possible delays in the list `times`, and their mean in hours.
        """
        hours = self._hours[weather]
        key = id(group), id(piloting), hours
        if key not in self._known:
            rolled = group.times(self._planned) if self._planned else Delays.none()
            delays = rolled._replace(hours=rolled.hours + (hours - self._usual))
            if piloting.changes_time:
                delays = delays.plus(piloting.times(hours))
            self._known[key] = len(self.times), delays.mean
            self.times.append(delays)
        return self._known[key]


class OddsCalculator:
    """This calculator works out the odds of one or more voyages by following every dice roll."""

    def __init__(self, prepared_voyages: Sequence[PreparedVoyage]) -> None:
        """Start working out the odds from the ship's present fuel and harm on the first voyage."""
        self.states = [prepared_voyages[0].now._replace(time_factor=1.0)]
        self.carried = np.ones((1, WIDTH))
        self._lasting: frozenset[str] = frozenset()  # the conditions that change a later roll
        for prepared in prepared_voyages:
            for step in prepared.steps[prepared.played :]:
                if navigation := step.head.navigation:
                    self._lasting |= navigation.swayed_by(prepared.voyage.conventions)
        self.start_afresh()

    def start_afresh(self) -> None:
        """Reset the tally of delays and mishaps, so that the odds cover only the travel to come.

        The chance that the ship has come this far is kept.
        """
        self.result = Forecast()
        self._struck = np.zeros(len(MISHAPS))
        self._dry: dict[int, float] = {}  # by tank
        self._layers: list[_Layer] = []
        self.carried[:, DELAY] = 0
        self.carried[:, SPARED] = self.carried[:, [CHANCE]]

    @property
    def arrive(self) -> float:
        """This is the chance that the ship completes every leg considered so far."""
        chance = float(self.carried[:, CHANCE].sum())
        return 1.0 if chance > 1 - 1e-12 else chance

    def change(self, change: Callable[[VoyageState], VoyageState]) -> None:
        """Apply a function to each state of fuel and harm that the ship may be in, with no dice."""
        targets: dict[VoyageState, int] = {}
        moves = []
        for source, state in enumerate(self.states):
            target = targets.setdefault(change(state), len(targets))
            moves.append(Transition(source, target, 1.0))
        self._move(moves, targets)

    def _move(self, moves: list[Transition], targets: dict[VoyageState, int]) -> None:
        gains = [self.carried[move.source] * move.chance for move in moves]
        self._advance(moves, gains, [Delays.none()], targets)

    def _advance(
        self,
        moves: list[Transition],
        gains: list[Floats],
        times: list[Delays],
        targets: dict[VoyageState, int],
    ) -> None:
        """Update the chance of each state of fuel and harm that the ship may be in, after one leg.

        `targets` are the new states, and `moves` the ways of reaching them from the old ones. Each
        new state sums the chance and the delay of the moves that lead to it.
        """
        self._layers.append(_Layer(self.carried[:, CHANCE], moves, times))
        self.states = list(targets)
        self.carried = _gathered(moves, gains, len(targets))

    def flying(self, prepared: PreparedVoyage, step: Step) -> Work[None]:
        """Update a voyage's odds with every way that one leg may go, yielding now and then."""
        targets: dict[VoyageState, int] = {}
        moves: list[Transition] = []
        gains: list[Floats] = []
        weathers = chances(prepared.weather(step))
        delays = _StepDelays(prepared, step, weathers)
        for source, state in enumerate(self.states):
            if prepared.obstacle(step, state):
                continue
            conditions = state.conditions_of(step.craft)
            groups, happens = _groups(prepared.course(step, state), conditions, self._lasting)
            self._struck += self.carried[source, SPARED] * happens
            for group, (weather, likelihood) in product(groups, weathers.items()):
                plotted = self.carried[source] * group.spared
                outcomes = chances(prepared.fly(step, state, group.course, weather))
                piloted: Chance[Course] = AS_PLANNED
                if group.course.mishap not in NEVER_LEAVES:
                    piloted = prepared.piloting(step, state, weather)
                handlings, fumbles = _groups(piloted, conditions, self._lasting)
                if piloted is not AS_PLANNED:
                    self._struck += plotted[SPARED] * fumbles * likelihood
                for piloting in handlings:
                    which, delay = delays.find(group, weather, piloting)
                    gain = plotted * piloting.spared
                    gain[DELAY] += gain[CHANCE] * delay
                    lost = prepared.fuel_lost(step, group.course, piloting.course)
                    share = group.spared[CHANCE] * piloting.spared[CHANCE] * likelihood
                    for outcome, chance in outcomes.items():
                        if outcome.ended == HaltReason.DRY:
                            self._note_dry(step, float(gain[CHANCE] * likelihood * chance))
                        elif not outcome.ended:
                            after = prepared.after_leak(step, outcome.state, lost)
                            target = targets.setdefault(after, len(targets))
                            moves.append(Transition(source, target, share * chance, which))
                            gains.append(gain * (likelihood * chance))
            yield
        self._advance(moves, gains, delays.times, targets)
        by_tank = [
            _quantiles(self.states, self.carried, tank, self._dry.get(tank, 0.0))
            for tank in range(len(prepared.rules.tanks))
        ]
        self.result.fan.append(by_tank)
        if len(self.states) > MOST_STATES:
            self.result.merged = True
            merged: dict[VoyageState, int] = {}
            self._move(list(_merges(prepared, self.states, merged)), merged)
        yield

    def _note_dry(self, step: Step, chance: float) -> None:
        by_leg = self.result.dry
        by_leg[step.index] = by_leg.get(step.index, 0.0) + chance
        self._dry[step.tank] = self._dry.get(step.tank, 0.0) + chance

    def spreading(self, planned: float) -> Work[ArrivalSpread | None]:
        """Return the possible total travel times, with their chances, of a ship that gets this far.

        `planned` is the hours that it takes with no delays.
        """
        delays = yield from _delays_of_arrivals(self._layers, len(self.states))
        return (yield from convolving(planned, delays))

    def waiting(self, hours: float) -> Work[None]:
        """Update the odds for a ship that waits for a set date, `hours` after it is due to arrive.

        The wait absorbs up to that much of any delay.
        """
        spread = yield from self.spreading(0.0)
        if spread:
            left = Delays(np.maximum(spread.hours, hours) - max(0, hours), spread.chances)
            stay = [Transition(state, state, 1.0) for state in range(len(self.states))]
            self._layers = [_Layer(self.carried[:, CHANCE], stay, [left])]
            self.carried[:, DELAY] = self.carried[:, CHANCE] * left.mean

    def finishing(self, prepared: PreparedVoyage) -> Work[Forecast]:
        """Work out the odds for the rest of a voyage, yielding now and then, and return them."""
        self.start_afresh()
        result = self.result
        steps = prepared.steps[prepared.played :]
        for step in steps:
            yield from self.flying(prepared, step)
        if not prepared.ended_dry:
            result.arrive = self.arrive
        for mishap, chance in zip(MISHAPS, self._struck, strict=True):
            if chance:
                result.mishaps[mishap] = float(chance)
        if result.arrive and all(step.hours is not None for step in steps):
            logged = (entry.hours or 0 for entry in prepared.voyage.log)
            planned = sum(logged, sum(prepared.hours_ahead()))
            mean_delay = self.carried[:, DELAY].sum() / self.carried[:, CHANCE].sum()
            result.mean_hours = planned + float(mean_delay)
            result.spread = yield from self.spreading(planned)
        return result


def forecasting(prepared: PreparedVoyage) -> Work[Forecast]:
    """Work out a voyage's forecast, yielding often so that the window stays responsive."""
    return (yield from OddsCalculator([prepared]).finishing(prepared))


def _gathered(moves: list[Transition], gains: list[Floats], count: int) -> Floats:
    """Sum the chances and delays that flow into each of the ship's `count` possible next states."""
    carried = np.zeros((count, WIDTH))
    if moves:
        np.add.at(carried, [move.target for move in moves], gains)
    return carried


def _merges(
    prepared: PreparedVoyage, states: list[VoyageState], targets: dict[VoyageState, int]
) -> Iterator[Transition]:
    """Round the fuel in each state that the ship may be in, so that the odds track fewer states.

    Yield a transition from each old state to each rounded one. The more tanks are uncertain at
    once, the coarser is the rounding.
    """
    rules = prepared.rules.tanks
    uncertain = [len({state.tanks[tank] for state in states}) > 1 for tank in range(len(rules))]
    cells = GRID_CELLS
    if sum(uncertain) > 1:
        cells = max(2, int(JOINT_CELLS ** (1 / sum(uncertain))))
    for source, state in enumerate(states):
        near = (
            rule.on_grid(tank, cells) if varies else [(tank, 1.0)]
            for rule, tank, varies in zip(rules, state.tanks, uncertain, strict=True)
        )
        for choice in product(*near):
            merged = state._replace(tanks=tuple(tank for tank, _ in choice))
            share = math.prod(share for _, share in choice)
            yield Transition(source, targets.setdefault(merged, len(targets)), share)


def _quantiles(
    states: list[VoyageState], carried: Floats, tank: int, dry: float
) -> tuple[float, ...]:
    """Return the percentiles of the fuel left in one tank, over all the ways the dice may fall.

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


def _delays_of_arrivals(layers: list[_Layer], count: int) -> Work[list[Delays]]:
    """Return each leg's possible delays, counting only the cases in which the ship arrives."""
    arrives = [1.0] * count  # from each state
    delays = []
    for reached, moves, times in reversed(layers):
        before = [0.0] * len(reached)
        weights = [0.0] * len(times)
        for source, target, chance, group in moves:
            before[source] += chance * arrives[target]
            weights[group] += reached[source] * chance * arrives[target]
        if any(len(each.hours) > 1 or each.hours[0] for each in times) and any(weights):
            delays.append(Delays.mixed(times, weights))
        arrives = before
        yield
    return delays


def forecast(prepared: PreparedVoyage) -> Forecast:
    return finish(forecasting(prepared))
