"""This module compares the time and the fuel of each pace, for one leg or a whole voyage."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from shipyard.pausable_work import Work
from shipyard.travel.enums import Pace
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import with_changed
from shipyard.travel.leg_grouping import movement_of
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.units import ZERO, duration, money, number


class PacePrice(NamedTuple):
    """This record holds the time, delta-V and money that a flight takes at one choice of speed."""

    hours: float
    delta_v: Fraction
    dollars: int
    fails: bool  # on one of these legs, or before them

    def text(self, currency: str) -> str:
        if self.fails:
            return "does not arrive"
        parts = [duration(self.hours)]
        if self.delta_v:
            decimals = 1 if self.delta_v < 100 else 0
            parts.append(f"{number(self.delta_v, decimals)} mps")
        to_three_figures = round(self.dollars, 3 - len(str(self.dollars)))
        if to_three_figures:
            parts.append(money(to_three_figures, currency))
        return ", ".join(parts)


def _price_of(rows: Sequence[PlannedLeg], hours: float) -> PacePrice:
    delta_v = dollars = ZERO
    for row in rows:
        if row.before and row.after and row.rule.spends_delta_v and row.step.leg.moves:
            before, after = row.before[row.step.tank], row.after[row.step.tank]
            delta_v += max(ZERO, before - after)
            dollars += row.rule.quantity(before, after) * row.rule.price()
    fails = any(row.ended or not row.before for row in rows)
    return PacePrice(hours, delta_v, round(dollars), fails)


def _of_the_whole(plan: Plan) -> PacePrice:
    """Return the time, the delta-V and the fuel bill of a whole planned voyage.

    Fuel that the ship scoops up for itself is free, and a stop may have a price of its own.
    """
    price = _price_of(plan.rows, plan.hours)
    dollars = Fraction(price.dollars)
    rules = plan.rules
    for row in plan.flown:
        tank = rules.sublight(row.step.craft)
        rule = rules.tanks[tank]
        if row.step.leg.refuels and rule.spends_delta_v and row.before and row.after:
            saved = rule.price() - rules.price(tank, row.step.leg)
            dollars -= rule.quantity(row.after[tank], row.before[tank]) * saved
    return price._replace(dollars=max(0, round(dollars)))


def pricing_paces(plan: Plan, leg: int | None) -> Work[dict[Pace, PacePrice]]:
    """Work out what each pace would cost on a leg, yielding between paces.

    With no leg given, the pace is the voyage's, and legs that have their own keep it.
    """
    voyage = plan.voyage
    prices = {}
    for pace in Pace:
        yield
        if leg is None:
            prices[pace] = _of_the_whole(Plan(voyage.edit(pace=pace), plan.ship))
        else:
            legs = movement_of(voyage, leg).legs
            paced = with_changed(voyage, legs[:1], partial(Leg.edit, pace=pace))
            rows = [row for row in Plan(paced, plan.ship).rows if row.step.index in legs]
            prices[pace] = _price_of(rows, sum(row.hours or 0 for row in rows))
    return prices
