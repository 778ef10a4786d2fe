"""This module turns a voyage's plan into the curves, bands and marks of its fuel plot."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

import numpy as np

from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.fuel_tanks_of_craft import FuelRules
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.prepared_voyage import HaltReason
from shipyard.travel.voyage_odds import QUANTILES, Forecast
from shipyard.units import AU_KM, PARSEC_KM, duration

AXES = ("legs", "time", "distance")
HALT, SHIP = "x", "rocket"  # the icons of two marks
TIME_UNITS = (("years", 8766.0), ("days", 24.0), ("hours", 1.0))  # in hours
DISTANCE_UNITS = (("pc", float(PARSEC_KM)), ("AU", float(AU_KM)), ("km", 1.0))  # in km


class Lane(NamedTuple):
    """A lane is the panel of a voyage's fuel plot that shows one tank, on a scale of its own."""

    tank: int
    rule: FuelRule
    title: str  # blank where there is only one

    @property
    def top(self) -> float:
        return float(self.rule.capacity) or 1.0

    @property
    def floor(self) -> float:
        return -float(self.rule.reserve)


class Curve(NamedTuple):
    """A curve is one line on the fuel plot: a tank's level at each point along the voyage."""

    name: str
    xs: list[float]
    ys: list[float]
    role: str  # plan, played, ghost or other
    lane: int = 0


class PlotMark(NamedTuple):
    """A mark is a badge on the fuel plot, for a refuelling, a dropped stage, a halt or the ship."""

    x: float
    y: float
    icon: str
    text: str = ""
    lane: int = 0


class FuelFan(NamedTuple):
    """This holds percentile curves of the fuel left on a voyage where dice decide fuel use."""

    xs: list[float]
    quantiles: list[list[float]]  # a row of ys for each, from the lowest


class FuelCurves:
    """This class works out the curves and badges of a voyage's fuel plot.

    The plot has a panel for each tank of the first craft that tracks fuel. The tanks of other craft
    are scaled to fit those panels, and so show as fractions of a tank.
    """

    def __init__(self, plan: Plan, axis: str = "legs") -> None:
        self.plan = plan
        self.axis = axis
        rules = plan.rules
        self.craft = _first_with_fuel(rules)
        tanks = rules.counted(self.craft)
        self.lanes = [
            Lane(tank, rules.tanks[tank], rules.label(tank) if len(tanks) > 1 else "")
            for tank in tanks
        ]
        self.unit, widths = self._leg_widths()
        self.edges = [0.0, *accumulate(widths)]  # the x of each leg's start, and of the last's end

    def _leg_widths(self) -> tuple[str, list[float]]:
        """Return the unit of a fuel plot's x axis, and the width of each voyage leg in that unit.

        If the axis shows neither time nor distance, the unit is "" and every leg is 1 wide.
        """
        rows = self.plan.rows
        widths: list[float] = []
        units = TIME_UNITS
        if self.axis == "time":
            widths = [hours or 0 for hours in self.plan.spans]
        elif self.axis == "distance":
            widths = [float(row.step.km or 0) for row in rows]
            units = DISTANCE_UNITS
        total = sum(widths)
        if not total:
            return "", [1.0] * len(rows)
        unit, size = _unit_for(total, units)
        return unit, [width / size for width in widths]

    def x(self, leg: int, share: Fraction | float) -> float:
        """Return the x value on a fuel plot for a fraction of the way through a leg of a voyage."""
        return self.edges[leg] + (self.edges[leg + 1] - self.edges[leg]) * float(share)

    def lane_for(self, rule: FuelRule) -> int:
        """Return the index of the fuel plot's panel that suits a tank: delta-V, or other fuel."""
        for index, lane in enumerate(self.lanes):
            if lane.rule.spends_delta_v == rule.spends_delta_v:
                return index
        return 0

    def y(self, rules: FuelRules, tank: int, fuel: Fraction | float) -> float:
        """Return the y value at which a voyage's fuel plot shows this amount of fuel in a tank."""
        return self._heights(rules, tank, [float(fuel)])[0]

    def _heights(self, rules: FuelRules, tank: int, levels: Iterable[float]) -> list[float]:
        rule = rules.tanks[tank]
        lane = self.lanes[self.lane_for(rule)]
        is_to_scale = rules.owners[tank] == self.craft and rule.unit == lane.rule.unit
        scale = 1.0
        if not is_to_scale:
            scale = lane.top / (float(rule.capacity) or 1)
        floor = lane.floor
        reserve = float(rule.reserve)
        return [max(floor, (fuel - reserve) * scale) for fuel in levels]

    def curve(
        self, plan: Plan, tank: int, name: str, role: str, first: int = 0, last: int | None = None
    ) -> Curve:
        """Return the curve that plots how much fuel is in one tank along a planned voyage.

        It covers the legs from index `first` up to, but not including, `last`.
        """
        xs, ys = list[float](), list[float]()
        for row in plan.rows[: len(self.edges) - 1][first:last]:
            corners = row.corners(tank)
            xs += [self.x(row.step.index, share) for share, _ in corners]
            ys += self._heights(row.rules, tank, [fuel for _, fuel in corners])
        return Curve(name, xs, ys, role, self.lane_for(plan.rules.tanks[tank]))

    def _as_played(self, tank: int) -> Curve:
        """Return the curve of a tank's fuel over the legs of a voyage that have been played.

        It ends with what the tank holds now, which an event may have changed since the last leg.
        """
        plan = self.plan
        curve = self.curve(plan, tank, "As played", "played", 0, plan.prepared.played)
        now = self.y(plan.rules, tank, plan.prepared.now.levels[tank])
        if now == curve.ys[-1]:
            return curve
        return curve._replace(xs=[*curve.xs, curve.xs[-1]], ys=[*curve.ys, now])

    def _beside(self, plan: Plan, craft: int, name: str, role: str) -> list[Curve]:
        """Return the fuel curves of another craft or voyage plan, to plot beside this one's."""
        rules = plan.rules
        tanks = rules.counted(craft)
        kinds = {lane.rule.spends_delta_v for lane in self.lanes}
        alike = [tank for tank in tanks if rules.tanks[tank].spends_delta_v in kinds]
        return [self.curve(plan, tank, name, role) for tank in alike or tanks]

    def lines(
        self, others: Sequence[tuple[str, Plan]] = (), unplayed: Plan | None = None
    ) -> list[Curve]:
        """Return every curve on a voyage's fuel plot: its own tanks first, then comparisons."""
        plan = self.plan
        played = self.plan.prepared.played
        rules = self.plan.rules
        if not self.lanes:
            return []
        name = rules[self.craft].craft.name
        tanks = [lane.tank for lane in self.lanes]
        found = [self.curve(plan, tank, name, "plan", played) for tank in tanks]
        if played:
            found += map(self._as_played, tanks)
        if played and unplayed:
            found += self._beside(unplayed, self.craft, "As planned", "ghost")
        for craft, rule in enumerate(rules):
            if craft != self.craft:
                name = f"{rule.craft.name} (share of its tank)"
                found += self._beside(plan, craft, name, "other")
        for label, other in others:
            found += self._beside(other, 0, label, "other")
        return found

    def mark(self, x: float, tank: int, fuel: Fraction, icon: str, text: str = "") -> PlotMark:
        rules = self.plan.rules
        if not self.lanes:
            return PlotMark(x, 0, icon, text)
        return PlotMark(x, self.y(rules, tank, fuel), icon, text, self.lane_for(rules.tanks[tank]))

    def marks(self) -> list[PlotMark]:
        return [mark for row in self.plan.flown for mark in self._marks_on(row)]

    def _marks_on(self, row: PlannedLeg) -> Iterator[PlotMark]:
        step = row.step
        rules = self.plan.rules
        prepared = self.plan.prepared
        assert row.before and row.after
        x = self.x(step.index, row.reached)
        tanks = rules.counted(step.craft)
        if row.ended:
            text = "Runs dry" if row.ended == HaltReason.DRY else "Cannot fly"
            yield self.mark(x, step.tank, row.after[step.tank], HALT, text)
        elif step.leg.refuels:
            filled = [tank for tank in tanks if row.after[tank] > row.before[tank]] or tanks[-1:]
            for tank in filled:
                yield self.mark(x, tank, row.after[tank], "fuel")
        for stage, level in row.rule.drops(row.before[step.tank], row.after[step.tank]):
            at = self.x(step.index, _falls_to(row.corners(step.tank), float(level)))
            yield self.mark(at, step.tank, level, "arrow-down", f"Stage {stage} drops")
        if step.index + 1 == prepared.played and not row.ended:
            tank = step.tank
            if tanks and tank not in tanks:
                tank = tanks[0]
            yield self.mark(self.edges[step.index + 1], tank, prepared.now.levels[tank], SHIP)

    def fan(self, odds: Forecast, tank: int) -> FuelFan | None:
        """Return the likely range of a tank's fuel along a voyage, or None if no dice affect it."""
        prepared = self.plan.prepared
        ends = list(takewhile(bool, (by_tank[tank] for by_tank in odds.fan)))
        if all(each[0] == each[-1] for each in ends):
            return None
        before: tuple[float, ...] = (float(prepared.now.tanks[tank].fuel),) * len(QUANTILES)
        xs = [self.edges[prepared.played]]
        levels = [before]
        for row, after in zip(self.plan.rows[prepared.played :], ends, strict=False):
            for time, spent in row.burns_from(tank)[1:]:
                xs.append(self.x(row.step.index, time))
                pairs = zip(before, after, strict=True)
                levels.append(tuple(start + (end - start) * spent for start, end in pairs))
            before = after
        rows = zip(*levels, strict=True)
        return FuelFan(xs, [self._heights(self.plan.rules, tank, row) for row in rows])

    def reading(self, x: float, leg: int) -> str:
        """Describe a point of the plot in one line: the leg, the fuel left and the time elapsed."""
        row = self.plan.rows[leg]
        rules = row.rules
        share = (x - self.edges[leg]) / (self.edges[leg + 1] - self.edges[leg])
        parts = [row.step.leg.title[:40]]
        if not row.before or share > row.reached:
            return "  ·  ".join([*parts, "not reached"])
        for tank in rules.counted(row.step.craft):
            rule = rules.tanks[tank]
            shares, levels = zip(*row.corners(tank), strict=True)
            fuel = float(np.interp(share, shares, levels)) - float(rule.reserve)
            parts.append(rule.amount(fuel) if fuel >= 0 else "on the reserve")
        spans = [hours or 0 for hours in self.plan.spans]
        hours = sum(spans[:leg]) + spans[leg] * share
        if hours:
            parts.append(duration(hours))
        return "  ·  ".join(parts)


def _first_with_fuel(rules: FuelRules) -> int:
    """Return the index of a voyage's first craft whose fuel use is tracked, or else 0."""
    for craft in range(len(rules)):
        if rules.counted(craft):
            return craft
    return 0


def _unit_for(total: float, units: Sequence[tuple[str, float]]) -> tuple[str, float]:
    """Choose the unit of time or distance for a plot's axis, and return its name and size.

    It is the largest of `units` of which the axis's `total` length holds at least two, or else the
    smallest.
    """
    for name, size in units:
        if total >= 2 * size:
            return name, size
    return units[-1]


def _falls_to(corners: Sequence[tuple[float, float]], level: float) -> float:
    """Return the fraction of a voyage's leg after which the fuel has first fallen to `level`."""
    for (start, before), (end, after) in pairwise(corners):
        if before > after and after <= level + 1e-9:
            return start + (end - start) * (before - level) / (before - after)
    last_share, _ = corners[-1]
    return last_share
