from fractions import Fraction

import pytest

from shipyard.campaign import amendments
from shipyard.campaign.changed_designs import refitted
from shipyard.campaign.entries import Refit
from shipyard.campaign.insurance import insured_share
from shipyard.campaign.journal_text import journal_of
from shipyard.campaign.loans import months_left
from shipyard.campaign.running_costs import Financing, with_running_costs, with_terms
from shipyard.campaign.voyage_profit import profit_of
from shipyard.campaign.yard_quotes import repair_quote, repaired_at_yard
from shipyard.campaign.yard_risks import risks_of, with_shortfall_borrowed
from shipyard.travel.play import advanced
from tests.campaign.porting import in_port
from tests.campaign.test_yard import HURT


def hurt(*routes, financing=Financing.FINANCED, **keys):
    game = in_port("A", *routes, vessel={"damage": HURT}, **keys)
    game.apply(with_running_costs(game.state, 0, financing))
    return game


def risks(game):
    return risks_of(game.state, repaired_at_yard(game.state, 0))


def test_the_party_pays_a_fortieth_of_the_quote_and_that_stands():
    game = hurt()
    quote = repair_quote(game.state, 0).price.value
    game.apply(repaired_at_yard(game.state, 0))
    paid = [("Repairs (insurance paid 97.5%)", -quote / 40)]
    assert game.ledger == paid
    game.apply(with_terms(game.state, 0, lambda terms: terms.edit(insured=False)))
    assert game.ledger == paid


@pytest.mark.parametrize("keys", [{"insured": False}, {"upkeep": 0}, {"patron": True}])
def test_a_vessel_with_no_cover_or_no_upkeep_has_no_claim(keys):
    game = hurt()
    game.apply(with_terms(game.state, 0, lambda terms: terms.with_keys(keys)))
    assert insured_share(game.state, 0) == 0


def test_the_cover_lapses_for_a_month_whose_upkeep_is_struck_out():
    game = hurt()
    game.wait(31)
    paid = next(each for each in game.state.ledger if each.payment.text.startswith("Upkeep"))
    game.apply(amendments.with_amount(game.state, paid, Fraction(0)))
    assert insured_share(game.state, 0) == 0
    game.wait(30)
    assert insured_share(game.state, 0) == Fraction(39, 40)


@pytest.mark.parametrize("financing", [Financing.FINANCED, Financing.OWNED])
def test_what_is_short_after_a_payday_in_the_yard_is_borrowed(financing):
    game = hurt(financing=financing)
    game.wait(28)
    short = risks(game).short
    repaired = repaired_at_yard(game.state, 0)
    unborrowed = game.state.after(repaired)
    owed = unborrowed.owed
    assert short == -unborrowed.balance_now > 0
    game.apply(with_shortfall_borrowed(game.state, repaired, 0))
    assert (game.afresh.balance_now, game.afresh.owed) == (0, owed + short)
    assert months_left(game.state.loan_now(0)) == (299 if owed else 300)
    assert game.ledger[-1] == ("Borrowed", short)
    assert "newly borrowed" in journal_of(game.state).log[-1].text


def test_a_loan_at_a_stopover_covers_the_docking_and_is_no_profit():
    game = in_port("A", "ABC", vessel={"running_costs": {}})
    while game.history.now.position.place != "B":
        game.change(0, lambda voyage, ship: advanced(voyage, ship, 4))
    game.enter(dhp_lost=40)
    game.apply(with_shortfall_borrowed(game.state, repaired_at_yard(game.state, 0), 0))
    assert game.state.balance_now == 0 and ("Docking at B", -1000) in game.ledger
    assert "Borrowed" not in repr(profit_of(game.state, 0, 0))


@pytest.mark.parametrize(
    ("by", "warnings"),
    [
        ("2187-03-06", ("It would make Mail late.",)),
        ("2187-03-11", ("It would leave little time to deliver Mail (3 days).",)),
        ("2187-06-01", ()),
    ],
)
def test_a_job_with_no_voyage_is_warned_of_by_its_date(by, warnings):
    game = hurt(balance=10**7)
    game.enter(job={"name": "Mail", "to": "B", "by": by})
    assert risks(game) == (0, warnings, None)


def test_a_job_that_its_voyage_would_now_deliver_late_is_warned_of():
    game = in_port("A", "AB", vessel={"damage": {"dhp_lost": 7}}, balance=10**7)
    arrives = game.state.date(game.history.end.hours).midnight
    game.enter(job={"name": "Mail", "to": "B", "by": arrives})
    assert risks(game) == (0, ("It would make Mail late.",), None)


def test_a_refit_that_is_planned_for_later_is_judged_by_the_planned_purse():
    game = in_port("A", "AB")
    left = game.state.balance
    refit = Refit(vessel="Marigold", refit=game.ship.link, money=-50_000)
    assert risks_of(game.state, refitted(game.state, 0, refit, 1), True).short == 50_000 - left


def test_a_repair_that_outlasts_the_weeks_offers_is_warned_of():
    game = in_port("A", vessel={"damage": {"dhp_lost": 7}}, balance=10**7)
    assert not risks(game).warnings
    game.wait(6)
    assert risks(game).warnings == ("The port's offers change on 11 Mar, so take any load first.",)
