"""This module gathers the fixes for a voyage that would fail, in the order a GM would want them."""

from functools import partial

from shipyard.fixes.fix_trials import ACCEPTABLE_RISK, Fix, risk_of
from shipyard.fixes.flight_changes import (
    by_shuttle,
    launch_window,
    shorter_jumps,
    slower_cruise,
    wider_margin,
)
from shipyard.fixes.refuelling import by_way_of_fuel, refuelling
from shipyard.fixes.ship_changes_for_voyage import better_engine, more_tanks, without_the_tank
from shipyard.maps.map_model import Chart
from shipyard.pausable_work import Work
from shipyard.travel.enums import LegKind
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import inserted, with_changed
from shipyard.travel.plan import Plan
from shipyard.travel.state import Step
from shipyard.travel.total_cost import costs
from shipyard.units import duration, money


def fixing(plan: Plan, atlas: Chart | None = None, by_refit: bool = False) -> Work[list[Fix]]:
    """Find every fix to offer for a plan, yielding often so that the window stays responsive.

    With `by_refit`, a change to the ship is offered as a refit of the vessel that flies the plan.
    """
    fixes = []
    for fix in (yield from _found(plan, atlas, by_refit)):
        yield
        fixes.append(fix._replace(detail=f"{fix.detail} {_outcome(fix)}".strip()))
    return fixes


def _outcome(fix: Fix) -> str:
    """Say in a sentence how the voyage goes once a fix is made."""
    plan = Plan(fix.voyage, fix.ship)
    if plan.last:
        return f"The voyage then gets as far as leg {plan.last.step.index + 1}."
    takes = f"The voyage then takes {duration(plan.hours)}"
    cost = costs(plan).value
    if cost > 0:
        return f"{takes} and costs {money(cost, plan.voyage.currency)}."
    return f"{takes}."


def _found(plan: Plan, atlas: Chart | None, by_refit: bool) -> Work[list[Fix]]:
    found = [each for each in (by_shuttle(plan), shorter_jumps(plan)) if each]
    if plan.last and plan.blocked_leg and not plan.last.step.unaffordable:
        allowed = _unblocked(plan, plan.last.step)
        ending = Plan(allowed.voyage, allowed.ship).last
        if not ending or ending.step.index > plan.last.step.index:
            found.append(allowed)
        return found
    risk = yield from risk_of(plan)
    if risk <= ACCEPTABLE_RISK:
        return []
    fix = yield from refuelling(plan, atlas, risk)
    if fix is None:
        fix = yield from by_way_of_fuel(plan, atlas)
    if fix:
        found.append(fix)
    of_the_flight = launch_window, slower_cruise, wider_margin
    of_the_ship = without_the_tank, partial(more_tanks, by_refit=by_refit), better_engine
    for search in of_the_flight + of_the_ship:
        fix = yield from search(plan)
        if fix:
            found.append(fix)
    return found


def _unblocked(plan: Plan, step: Step) -> Fix:
    """Return a fix for a leg that the ship cannot fly: allow it anyway, or stop for repairs."""
    if step.blocked:
        allowed = with_changed(plan.voyage, [step.index], lambda leg: leg.edit(allow_anyway=True))
        return Fix(f"Allow leg {step.index + 1} anyway", allowed, plan.ship)
    repairs = Leg(kind=LegKind.STOP, name="Repairs", maintenance=True)
    mended = inserted(plan.voyage, step.index, [repairs])
    return Fix(f"Stop for maintenance before leg {step.index + 1}", mended, plan.ship)
