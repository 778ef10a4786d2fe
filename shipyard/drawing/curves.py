"""A plan as the points, bands and marks of its plot."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from shipyard.travel.engine import Halt
from shipyard.travel.forecast import Forecast
from shipyard.travel.plan import Plan
from shipyard.units import AU_KM, PARSEC_KM

AXES = ("legs", "time", "distance")
HALT, SHIP = "x", "rocket"  # the icons of two marks


class Curve(NamedTuple):
    name: str
    xs: list[float]
    ys: list[float]
    role: str  # plan, played, ghost or other


class Mark(NamedTuple):
    x: float
    y: float
    icon: str
    text: str = ""


class Curves:
    """The first craft that counts fuel sets the scale. Others show as shares of their tanks."""

    def __init__(self, plan: Plan, axis: str = "legs") -> None:
        self.plan, self.axis = plan, axis
        self.craft = next((n for n, rule in enumerate(plan.rules) if rule.unit), 0)
        self.rule = plan.rules[self.craft]
        self.top = float(self.rule.capacity) or 1.0
        self.floor = -float(self.rule.reserve)
        self.unit = ""
        self.edges = [0.0, *accumulate(self._widths())]

    def _widths(self) -> list[float]:
        rows = self.plan.rows
        if self.axis == "time":
            widths = [row.hours or 0 for row in rows]
            units = [("years", 8766.0), ("days", 24.0), ("hours", 1.0)]
        elif self.axis == "distance":
            widths = [float(row.step.km or 0) for row in rows]
            units = [("pc", float(PARSEC_KM)), ("AU", float(AU_KM)), ("km", 1.0)]
        else:
            widths, units = [], []
        if not sum(widths):
            return [1.0] * len(rows)
        self.unit, size = next((u for u in units if sum(widths) >= 2 * u[1]), units[-1])
        return [width / size for width in widths]

    def x(self, leg: int, share: Fraction | float) -> float:
        return self.edges[leg] + (self.edges[leg + 1] - self.edges[leg]) * float(share)

    def y(self, plan: Plan, craft: int, fuel: Fraction | float) -> float:
        rule = plan.rules[craft]
        main = float(fuel) - float(rule.reserve)
        if craft == self.craft and rule.unit == self.rule.unit:
            return max(self.floor, main)
        return max(self.floor, main / (float(rule.capacity) or 1) * self.top)

    def curve(
        self, plan: Plan, craft: int, name: str, role: str, first: int = 0, last: int | None = None
    ) -> Curve:
        xs, ys = list[float](), list[float]()
        for row in plan.rows[first:last]:
            if row.before and row.after and row.step.index + 1 < len(self.edges):
                index, start = row.step.index, row.before[craft]
                if craft in row.step.boarding:
                    xs, ys, start = (
                        [*xs, self.edges[index]],
                        [*ys, self.y(plan, craft, start)],
                        row.after[craft],
                    )
                xs += [self.edges[index], self.x(index, row.reached)]
                ys += [self.y(plan, craft, start), self.y(plan, craft, row.after[craft])]
        return Curve(name, xs, ys, role)

    def lines(
        self, others: Sequence[tuple[str, Plan]] = (), unplayed: Plan | None = None
    ) -> list[Curve]:
        plan, played = self.plan, self.plan.journey.played
        if not self.rule.unit:
            return []
        name = self.rule.craft.name
        found = [self.curve(plan, self.craft, name, "plan", played)]
        if played:
            found.append(self.curve(plan, self.craft, "As played", "played", 0, played))
        if played and unplayed:
            found.append(self.curve(unplayed, self.craft, "As planned", "ghost"))
        for craft, rule in enumerate(plan.rules):
            if craft != self.craft and rule.unit:
                found.append(
                    self.curve(plan, craft, f"{rule.craft.name} (share of its tank)", "other")
                )
        return found + [
            self.curve(other, 0, label, "other") for label, other in others if other.rules[0].unit
        ]

    def marks(self) -> list[Mark]:
        plan, found = self.plan, []
        for row in plan.flown:
            index, craft = row.step.index, row.step.craft
            before, after = (
                levels[craft] if levels else Fraction(0) for levels in (row.before, row.after)
            )
            x, y = self.x(index, row.reached), self.y(plan, craft, after)
            if row.ended:
                found.append(
                    Mark(x, y, HALT, "Runs dry" if row.ended == Halt.DRY else "Cannot fly")
                )
            elif row.step.leg.refuels and row.rule.unit:
                found.append(Mark(x, y, "fuel"))
            for stage, level in row.rule.drops(before, after):
                share = (before - level) / (before - after) * row.reached
                x, y = self.x(index, share), self.y(plan, craft, level)
                found.append(Mark(x, y, "arrow-down", f"Stage {stage} drops"))
            if index + 1 == plan.journey.played and not row.ended:
                found.append(Mark(self.edges[index + 1], self.y(plan, craft, after), SHIP))
        return found

    def fan(self, odds: Forecast) -> tuple[list[float], list[list[float]]]:
        """The xs, and a row of ys for each quantile."""
        journey = self.plan.journey
        levels: list[tuple[float, ...]] = [(float(journey.now.tanks[self.craft].fuel),) * 5]
        levels += [by_craft[self.craft] for by_craft in odds.fan if by_craft[self.craft]]
        rows = [
            [self.y(self.plan, self.craft, fuel) for fuel in row]
            for row in zip(*levels, strict=True)
        ]
        return self.edges[journey.played :][: len(levels)], rows
