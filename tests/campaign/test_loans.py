from decimal import Decimal
from fractions import Fraction

import pytest

from shipyard.campaign import amendments, vessel_actions
from shipyard.campaign.amend_or_remove_line import without_line
from shipyard.campaign.basic_edits import with_start_date, with_vessel
from shipyard.campaign.entries import Retire, SetLoan
from shipyard.campaign.journal_text import journal_of
from shipyard.campaign.loans import MISSED
from shipyard.campaign.running_costs import (
    Financing,
    with_loan_changed,
    with_loan_repaid,
    with_payment_missed,
    with_running_costs,
)
from shipyard.dates import Calendar, Date
from shipyard.errors import RefusedError
from tests.campaign.porting import in_port
from tests.campaign.test_running_costs import DEARER, MONTH, paid, running

PAYMENT = 6443  # on a million, over 25 years at 6%, as any mortgage table gives it


def borrowing(owed=1_000_000, index=0, keys=None, **terms):
    game = in_port(**keys or {})
    loan = SetLoan.model_validate({"vessel": "Marigold", "owed": owed, "interest": 0.06, **terms})
    game.apply(vessel_actions.recorded(game.state, index, loan))
    return game


def owed(game):
    loan = game.state.loan_now(0)
    return loan.owed if loan else 0


def test_the_balance_follows_an_amortization_table_to_its_end():
    game = borrowing()
    rate = Decimal("0.005")
    for year in range(1, 25):
        game.wait(360)
        growth = (1 + rate) ** (12 * year)
        assert abs(int(owed(game)) - (1_000_000 * growth - PAYMENT * (growth - 1) / rate)) < 30
    game.wait(3600)
    assert paid(game, "Loan payment") == [PAYMENT] * 299
    assert paid(game, "Last loan payment") == [pytest.approx(PAYMENT, abs=40)]
    assert (owed(game), game.state.next_payday[1]) == (0, 0)


@pytest.mark.parametrize("days", [7, 90])
def test_another_period_keeps_the_interest_and_the_end(days):
    usual, other = borrowing(), borrowing()
    for game in (usual, other):
        game.wait(630)
    other.apply(vessel_actions.with_period(other.state, Fraction(days)))
    for game in (usual, other):
        game.wait(630)
    assert owed(other) == pytest.approx(owed(usual), abs=60)
    assert paid(other, "Loan payment")[:21] == [PAYMENT] * 21


def test_a_payment_missed_beforehand_or_in_the_ledger_is_added_to_the_loan():
    ahead, after = borrowing(), borrowing()
    ahead.apply(with_payment_missed(ahead.state, 0, 1, True))
    assert ahead.state.next_payday[1] == 0
    for game in (ahead, after):
        game.wait(30)
    after.apply(without_line(after.state, after.state.ledger[0]))
    for game in (ahead, after):
        assert (owed(game), game.ledger) == (1_005_000, [(MISSED, 0)])
        game.apply(with_payment_missed(game.state, 0, 1, False))
        assert owed(game) == 1_005_000 - PAYMENT


def test_a_short_payment_leaves_the_rest_owing():
    game = borrowing()
    game.wait(30)
    game.apply(amendments.with_amount(game.state, game.state.ledger[0], Fraction(1000)))
    assert owed(game) == 1_004_000


def test_paying_off_takes_the_interest_to_the_day_and_ends_the_payments():
    game = borrowing()
    game.wait(15)
    game.apply(with_loan_repaid(game.state, 0, Fraction(2497)))
    assert owed(game) == 1_000_000
    with pytest.raises(RefusedError, match=r"only \$1,000,000 is owed"):
        with_loan_repaid(game.state, 0, Fraction(10**7))
    game.apply(with_loan_repaid(game.state, 0))
    game.wait(90)
    assert game.ledger == [("Loan, paid ahead", -2497), ("Loan paid off", -1_000_000)]


def test_what_an_amendment_makes_an_overpayment_comes_back():
    game = borrowing()
    game.apply(with_loan_repaid(game.state, 0))
    first = game.state.all_lines[0]
    game.apply(amendments.with_entry_amended(game.state, first, first.line.entry.edit(owed=400)))
    assert game.state.balance_now == 10_000 - 400


@pytest.mark.parametrize(("price", "settled"), [(3_000_000, [1_002_497]), (0, [])])
def test_a_sale_settles_the_loan_and_giving_the_ship_up_ends_it(price, settled):
    game = borrowing()
    game.wait(15)
    game.apply(vessel_actions.retired(game.state, 0, Retire(vessel="Marigold", money=price), False))
    game.wait(60)
    assert paid(game, "Loan, settled on the sale") == settled
    assert game.state.balance_now == 10_000 + price - sum(settled)


def test_a_craft_that_is_sold_with_its_carrier_settles_its_own_loan():
    game = borrowing(500, 1, {"others": [{"name": "Boat", "aboard": "Marigold"}]})
    game.apply(vessel_actions.retired(game.state, 0, Retire(vessel="Marigold", money=9), False))
    assert game.ledger == [("The vessel is sold", 9), ("Loan, settled on the sale", -500)]


def test_the_insurer_pays_for_a_wreck_unless_it_is_salvaged():
    game = borrowing()
    game.enter(wrecked=True)
    game.wait(60)
    assert (owed(game), game.ledger) == (0, [])
    assert "The insurer pays off its loan." in [each.text for each in journal_of(game.state).log]
    game.enter(wrecked=False)
    game.wait(30)
    assert owed(game) == 1_005_000 - PAYMENT


def test_new_terms_hold_from_today_and_a_typed_payment_can_be_put_back():
    game = borrowing()
    game.wait(60)
    for payment in (1, 9000):
        game.apply(with_loan_changed(game.state, 0, lambda loan, p=payment: loan.edit(payment=p)))
    assert len(game.history.past) == 2
    game.wait(30)
    game.apply(with_loan_changed(game.state, 0, lambda loan: loan.edit(payment=None)))
    game.wait(30)
    assert paid(game, "Loan payment") == [
        PAYMENT,
        PAYMENT,
        9000,
        pytest.approx(PAYMENT - 17, abs=2),
    ]


def test_no_design_name_or_calendar_changes_a_loan():
    game = running(Financing.FINANCED)
    game.wait(45)
    was = owed(game)
    game.set(game.ship, DEARER)
    game.apply(with_vessel(game.campaign, 0, lambda vessel: vessel.edit(name="Rue")))
    game.apply(with_start_date(game.campaign, Date(Calendar.DAYS, 0)))
    assert owed(game) == was
    game.wait(15)
    assert paid(game, "Loan payment") == [MONTH.loan.value] * 2


def test_a_change_of_mind_leaves_no_entry_and_a_later_one_writes_the_loan_off():
    game = running(Financing.FINANCED)
    game.apply(with_running_costs(game.state, 0, Financing.OWNED))
    assert not game.campaign.entry
    game.apply(with_running_costs(game.state, 0, Financing.FINANCED))
    game.wait(30)
    game.apply(with_running_costs(game.state, 0, Financing.PATRON))
    game.wait(30)
    assert game.state.balance_now == 10_000 - MONTH.total.value
    assert "Its loan is written off." in [each.text for each in journal_of(game.state).log]


def test_a_vessel_that_is_behind_today_changes_no_payment_that_was_made():
    game = in_port("A", "ABC", others=[{"name": "Boat"}])
    game.roll(0, None)
    game.wait(70, index=1)
    assert game.state.hours_of(0) < 720 < game.state.today
    before = game.ledger
    game.apply(with_running_costs(game.state, 0, Financing.FINANCED))
    assert game.ledger == before
    game.wait(30, index=1)
    game.apply(with_loan_changed(game.state, 0, lambda loan: loan.edit(payment=1)))
    game.apply(with_loan_repaid(game.state, 0))
    assert (paid(game, "Loan payment"), owed(game)) == ([MONTH.loan.value], 0)


def test_a_loan_that_outgrows_its_payments_stays_a_number():
    game = borrowing(keys={"start": "day 0"}, interest=50, payment=1)
    game.wait(3_000_000)
    assert owed(game) == 10**24
