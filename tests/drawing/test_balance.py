from fractions import Fraction

from shipyard.campaign.journal_text import Journal, JournalPayment
from shipyard.campaign.vessel_state import PaymentCategory
from shipyard.dates import Date
from shipyard.drawing.money_plot import balance_steps

START = Date.read("2100-01-01")


def payment(hours, balance, is_planned=False):
    date = START.plus(hours)
    return JournalPayment(
        date, "", PaymentCategory.FUEL, "", Fraction(0), Fraction(balance), None, is_planned
    )


def steps_of(today, *ledger):
    journal = Journal("", "$", START, START.plus(today), Fraction(1000), [], list(ledger))
    return balance_steps(journal)


def test_the_balance_is_level_between_payments_and_runs_on_to_today():
    assert steps_of(100, payment(48, 700)) == [
        (0, 1000, False),
        (48, 1000, False),
        (48, 700, False),
        (100, 700, False),
    ]


def test_the_line_is_solid_until_today_and_planned_after_it():
    assert steps_of(100, payment(48, 700), payment(150, -50, is_planned=True))[3:] == [
        (100, 700, False),
        (150, 700, True),
        (150, -50, True),
        (150, -50, True),
    ]


def test_an_overdue_plan_is_drawn_from_today():
    steps = steps_of(100, payment(48, 700, is_planned=True))
    assert {step.hours for step in steps if step.is_planned} == {100}


def test_a_new_campaign_has_a_day_of_its_opening_balance():
    assert steps_of(0) == [(0, 1000, False), (24, 1000, False)]
