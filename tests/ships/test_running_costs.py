"""A month's loan, wages and upkeep, and a fill of fuel, from worked examples."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shipyard.reports.ship_json import ship_data
from shipyard.ships.running_costs import loan_payment, monthly_costs
from shipyard.ships.statistics import evaluate
from shipyard.ships.supplies_and_costs import fuel_cost
from tests.strategies import example, ship


def priced(**rates):
    rules = {"tables": rates} if rates else None
    return evaluate(ship(overrides={"cost": 12_000_000}, crew={"cook": 3}, house_rules=rules))


def test_a_month_is_the_loan_the_wages_and_the_upkeep():
    costs = monthly_costs(priced())
    # Tables of mortgages give $6.4430140 a month for each $1,000 over 25 years at 6%.
    assert [figure.value for figure in costs] == [57_987, 13_500, 10_000]
    assert costs.total.value == 81_487
    for figure in (*costs, costs.total):
        assert sum(step.amount for step in figure.steps) == figure.value


def test_a_setting_changes_every_rate():
    rates = {"loan_share": 0.5, "loan_years": 10, "loan_interest": 0, "monthly_wage": 1000}
    costs = monthly_costs(priced(**rates, yearly_upkeep=0.12))
    assert [figure.value for figure in costs] == [50_000, 3000, 120_000]


@given(st.integers(1, 10**10), st.integers(1, 40), st.integers(0, 30))
def test_the_payments_pay_off_the_loan(borrowed, years, percent):
    payment = loan_payment(Fraction(borrowed), Fraction(years), Fraction(percent, 100))

    def left_after_paying(each_month):
        balance = borrowed
        for _ in range(years * 12):
            balance = balance * (1 + percent / 1200) - each_month
        return balance

    assert left_after_paying(payment - 1) > 0 > left_after_paying(payment + 1)


@pytest.mark.parametrize(
    ("years", "interest", "payment"),
    [("1e24", "0.12", 1200), ("1e-24", "0", 120_000), ("10", "1e-24", 1000)],
)
def test_far_fetched_loans_still_have_a_payment(years, interest, payment):
    assert loan_payment(Fraction(120_000), Fraction(years), Fraction(interest)) == payment


def test_json_gives_the_delta_v_and_the_fuel_of_every_stage():
    stack = example("heron-launcher")
    alone = [ship_data(stage) for stage in stack.stages()]
    assert alone[0]["total_delta_v_mps"] == pytest.approx(sum(d["delta_v_mps"] for d in alone))
    assert alone[0]["fill_cost"] == fuel_cost(evaluate(stack)).value > alone[1]["fill_cost"] > 0
    assert alone[0]["monthly_cost"] == monthly_costs(evaluate(stack)).total.value


def test_json_counts_no_fuel_without_a_rocket():
    design = ship(["fuel_cell", "fuel_tank"])
    data = ship_data(design)
    assert (data["total_delta_v_mps"], data["fill_cost"]) == (None, 0)
    assert fuel_cost(evaluate(design)).value > 0
