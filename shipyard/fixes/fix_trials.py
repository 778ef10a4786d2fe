"""This module defines a suggested fix for a failing voyage, and tests whether a fix works."""

from collections.abc import Iterable
from typing import NamedTuple

from shipyard.pausable_work import Work
from shipyard.ships.design import Design
from shipyard.travel.plan import Plan
from shipyard.travel.state import Step
from shipyard.travel.voyage import Voyage
from shipyard.travel.voyage_odds import forecasting

ACCEPTABLE_RISK = 0.05


class Fix(NamedTuple):
    """A Fix is a change to a failing voyage or its ship, with the words in which it is offered."""

    label: str
    voyage: Voyage
    ship: Design | None
    detail: str = ""  # what the label has no room for


FixSearch = Work[Fix | None]


def step_short_of_fuel(plan: Plan) -> Step | None:
    """Return the leg at which a planned voyage fails for lack of fuel, or None if there is none."""
    if plan.last and (plan.stranded_leg or plan.last.step.unaffordable):
        return plan.last.step
    return None


def risk_of(plan: Plan) -> Work[float]:
    """Work out a plan's chance of running dry, yielding now and then."""
    yield
    if step_short_of_fuel(plan):
        return 1.0
    if not plan.has_dice:
        return 0.0
    forecast = yield from forecasting(plan.prepared)
    return sum(forecast.dry.values())


def first_that_works(candidates: Iterable[Fix]) -> FixSearch:
    """Return the first of the candidate fixes whose risk of running dry is acceptable, if any."""
    for fix in candidates:
        risk = yield from risk_of(Plan(fix.voyage, fix.ship))
        if risk <= ACCEPTABLE_RISK:
            return fix
    return None
