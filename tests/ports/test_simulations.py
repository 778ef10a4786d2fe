"""Twenty trips in a real campaign, with the ledger as the judge."""

import pytest

from tests.ports.trading import takings_over_costs, years_to_pay_off

SETTINGS = pytest.mark.parametrize("setting", ["ember", "sector", "system"])


@SETTINGS
def test_the_best_choice_makes_a_living(setting):
    assert 1.1 <= takings_over_costs(setting, seed=1, picks_at_random=False) <= 1.6


@SETTINGS
def test_a_random_choice_scrapes_by_at_best(setting):
    assert 0.7 <= takings_over_costs(setting, seed=1, picks_at_random=True) <= 1.1


@SETTINGS
def test_a_skilled_speculator_needs_five_years_to_pay_off_the_ship(setting):
    loan_years = 25
    assert 5 <= years_to_pay_off(setting, seed=1) < loan_years
