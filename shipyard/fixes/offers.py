"""Which fixes are offered for a plan, in the order in which a GM would want them."""

from collections.abc import Generator

from shipyard.fixes.flights import by_shuttle, launch_window, slower_cruise
from shipyard.fixes.refits import better_engine, more_tanks, without_the_tank
from shipyard.fixes.refuelling import by_way_of_fuel, refuelling
from shipyard.fixes.trials import ACCEPTABLE_RISK, Fix, risk_of
from shipyard.maps.chart import Chart
from shipyard.travel.edits import inserted, with_changed
from shipyard.travel.kinds import LegKind
from shipyard.travel.leg import Leg
from shipyard.travel.plan import Plan
from shipyard.travel.state import Step


def fixing(plan: Plan, atlas: Chart | None = None) -> Generator[None, None, list[Fix]]:
    found = [fix] if (fix := by_shuttle(plan)) else []
    if plan.last and plan.blocked_leg and not plan.last.step.unaffordable:
        return [] if plan.last.step.incomplete else [*found, _unblocked(plan, plan.last.step)]
    risk = yield from risk_of(plan)
    if risk <= ACCEPTABLE_RISK:
        return []
    if fix := (yield from refuelling(plan, atlas, risk)) or (
        yield from by_way_of_fuel(plan, atlas)
    ):
        found.append(fix)
    for search in (launch_window, slower_cruise, without_the_tank, more_tanks, better_engine):
        if fix := (yield from search(plan)):
            found.append(fix)
    return found


def _unblocked(plan: Plan, step: Step) -> Fix:
    if step.blocked:
        allowed = with_changed(plan.voyage, [step.index], lambda leg: leg.edit(allow_anyway=True))
        return Fix(f"Allow leg {step.index + 1} anyway", allowed, plan.ship)
    mended = inserted(
        plan.voyage, step.index, [Leg(kind=LegKind.STOP, name="Repairs", maintenance=True)]
    )
    return Fix(f"Stop for maintenance before leg {step.index + 1}", mended, plan.ship)
