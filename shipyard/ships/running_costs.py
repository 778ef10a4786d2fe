"""This module works out what a month of running a ship costs: its loan, wages and upkeep.

The rates are Shipyard's own. They are in the catalog, so a setting can change them.
"""

import math
from fractions import Fraction
from typing import NamedTuple

from shipyard.number_breakdowns import Figure, Term
from shipyard.ships.catalog_items import SharedFigures
from shipyard.ships.statistics import Stats
from shipyard.units import counted, money, number

MONTHS_A_YEAR = 12
USUAL_SKILL = 12


class RunningCosts(NamedTuple):
    """These are a ship's costs for one month, in whole dollars, each with its working."""

    loan: Figure
    wages: Figure
    upkeep: Figure

    @property
    def total(self) -> Figure:
        return Figure.of(
            [
                Term("Loan", self.loan.value),
                Term("Wages", self.wages.value),
                Term("Upkeep and insurance", self.upkeep.value),
            ]
        )


def percent(share: Fraction) -> str:
    return f"{number(share * 100, 2)}%"


def loan_payment(borrowed: Fraction, years: Fraction, yearly_interest: Fraction) -> int:
    """Return the monthly payment, in whole dollars, that pays off a loan in so many years."""
    months = max(1, round(years * MONTHS_A_YEAR))
    rate = yearly_interest / MONTHS_A_YEAR
    if not rate:
        return round(borrowed / months)
    # This is 1 - (1 + rate) ** -months, in a form that neither overflows nor cancels to zero.
    repaid = -math.expm1(-months * math.log1p(rate))
    return round(borrowed * rate / Fraction(repaid))


def monthly_loan(price: Fraction, rates: SharedFigures) -> Figure:
    borrowed = price * rates.loan_share
    label = (
        f"{money(borrowed)}, which is {percent(rates.loan_share)} of the price, "
        f"repaid over {counted(rates.loan_years, 'year')}"
    )
    loan = Figure.given(label, loan_payment(borrowed, rates.loan_years, Fraction(0)))
    payment = loan_payment(borrowed, rates.loan_years, rates.loan_interest)
    return loan.becomes(f"Interest at {percent(rates.loan_interest)} a year", payment)


def monthly_wages(crew: int, rates: SharedFigures) -> Figure:
    label = f"{crew:,} crew at skill {USUAL_SKILL}, {money(rates.monthly_wage)} each"
    return Figure.given(label, round(crew * rates.monthly_wage))


def wage_at(skill: int, rates: SharedFigures) -> int:
    """Return a month's wage at a level of skill. Nobody earns less than one level's step."""
    share = max(rates.wage_step, 1 + rates.wage_step * (skill - USUAL_SKILL))
    return round(rates.monthly_wage * share)


def monthly_upkeep(price: Fraction, rates: SharedFigures) -> Figure:
    label = f"A twelfth of {percent(rates.yearly_upkeep)} of {money(price)}"
    return Figure.given(label, round(price * rates.yearly_upkeep / MONTHS_A_YEAR))


def monthly_costs(stats: Stats) -> RunningCosts:
    """Return a month's costs for a ship that was bought with a loan and has all of its crew."""
    price, rates = stats.cost.value, stats.catalog.tables
    return RunningCosts(
        monthly_loan(price, rates),
        monthly_wages(stats.roster.crew, rates),
        monthly_upkeep(price, rates),
    )
