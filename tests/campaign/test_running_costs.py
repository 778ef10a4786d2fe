from fractions import Fraction

import pytest

from shipyard.campaign import amendments, vessel_actions
from shipyard.campaign.amend_or_remove_line import without_line
from shipyard.campaign.basic_edits import with_vessel, with_vessels_added
from shipyard.campaign.campaign import Vessel
from shipyard.campaign.entries import Refit, Retire
from shipyard.campaign.running_costs import (
    Financing,
    financing_of,
    monthly_cost_text,
    with_running_costs,
    with_terms,
)
from shipyard.campaign.voyage_profit import profit_of
from shipyard.ships.design import Slot, StowedCraft
from shipyard.ships.design_edits import with_slot
from shipyard.ships.running_costs import monthly_costs, wage_at
from shipyard.ships.setting import Setting
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import evaluate
from tests.campaign.porting import MERCHANT, in_port
from tests.travel.making import ship

STATS = evaluate(MERCHANT)
CREW = STATS.roster.crew
MONTH = monthly_costs(STATS)
WAGES, UPKEEP = MONTH.wages.value, MONTH.upkeep.value
DEARER = with_slot(MERCHANT, Address.read("central 1"), Slot(system="stardrive"))


def running(financing=Financing.OWNED, *routes, **keys):
    game = in_port("A", *routes, **keys)
    game.apply(with_running_costs(game.state, 0, financing))
    return game


def paid(game, text):
    return [-amount for item, amount in game.ledger if item == text]


def edit_vessel(game, index=0, **keys):
    game.apply(with_vessel(game.campaign, index, lambda vessel: vessel.with_keys(keys)))


def test_each_way_of_having_a_ship_costs_what_its_line_says():
    for financing, due in [
        (Financing.FINANCED, MONTH.total.value),
        (Financing.OWNED, WAGES + UPKEEP),
        (Financing.PATRON, 0),
    ]:
        game = running(financing)
        assert (financing_of(game.state, 0), game.state.next_payday[1]) == (financing, due)
        game.wait(30)
        assert game.state.balance_now == 10_000 - due
        line = monthly_cost_text(MERCHANT, financing, "Cr")
        assert line.startswith(f"Cr{int(due):,} a month" if due else "Nothing")


def test_a_wage_moves_by_a_fifth_for_each_level_and_never_reaches_nothing():
    wages = [wage_at(skill, STATS.catalog.tables) for skill in (3, 10, 12, 15)]
    assert wages == [900, 2700, 4500, 7200]


def test_wages_follow_the_roster_and_never_backwards():
    game = running()
    game.wait(35)
    ace = {"name": "Ilse", "skills": {"Piloting": 15, "Gunner": 9}}
    edit_vessel(game, crew=[ace, {"name": "Rue", "player": True}], crew_quality=10)
    game.wait(30)
    assert paid(game, "Wages") == [WAGES, 7200 + (CREW - 2) * 2700]
    assert game.afresh.ledger == game.state.ledger


def test_an_edit_to_the_design_changes_only_the_paydays_to_come():
    game = running()
    game.wait(60)
    game.set(game.ship, DEARER)
    game.wait(30)
    later = monthly_costs(evaluate(DEARER)).upkeep.value
    assert paid(game, "Upkeep and insurance") == [UPKEEP, UPKEEP, later] and later > UPKEEP
    assert len(game.campaign.vessel[0].running_costs.paid) == 2


def test_upkeep_follows_the_price_once_a_refit_is_over():
    game = running()
    refit = Refit(vessel="Marigold", refit=game.workspace.add(DEARER).link, hours=40 * 24)
    game.apply(vessel_actions.recorded(game.state, 0, refit))
    game.wait(20)
    later = monthly_costs(evaluate(DEARER)).upkeep.value
    assert paid(game, "Upkeep and insurance") == [UPKEEP, later]


def test_a_plan_changes_the_planned_ledger_and_not_what_the_players_see_as_due():
    game = running(Financing.FINANCED)
    refit = Refit(vessel="Marigold", refit=game.workspace.add(DEARER).link)
    for entry, days in ((refit, 5), (Retire(vessel="Marigold", money=1), 40)):
        game.apply(amendments.entered_on(game.state, 0, entry, game.state.date(days * 24)))
    assert paid(game, "Upkeep and insurance") == [monthly_costs(evaluate(DEARER)).upkeep.value]
    assert len(paid(game, "Loan, settled on the sale")) == 1
    assert (game.state.next_payday[1], game.state.balance_now) == (MONTH.total.value, 10_000)


def test_a_settings_rates_are_used():
    dear = Setting.model_validate({"tables": {"monthly_wage": 100, "loan_share": 0.5}})
    game = running(Financing.FINANCED, ship=MERCHANT.edit(setting="", house_rules=dear))
    assert game.state.owed == STATS.cost.value / 2
    game.wait(30)
    assert paid(game, "Wages") == [CREW * 100]


def test_a_typed_figure_outlasts_the_roster_until_it_is_put_back():
    game = running()
    game.apply(with_terms(game.state, 0, lambda terms: terms.edit(wages=Fraction(99))))
    edit_vessel(game, crew_quality=15)
    game.wait(30)
    game.apply(with_terms(game.state, 0, lambda terms: terms.edit(wages=None)))
    game.wait(30)
    assert paid(game, "Wages") == [99, CREW * 7200]


def test_an_older_vessel_is_filled_in_from_today_and_pays_nothing_twice():
    monthly = {"Mortgage": 800, "wages": 200, "bribes": 5}
    game = in_port(vessel={"monthly": monthly}, seed=None)
    game.wait(45)
    before = game.ledger
    game.apply(with_running_costs(game.state, 0, Financing.FINANCED))
    assert game.ledger == before
    game.wait(15)
    assert dict(game.ledger[len(before) :]) == {
        "Loan payment": -MONTH.loan.value,
        "Wages": -200,
        "Upkeep and insurance": -UPKEEP,
        "Bribes": -5,
    }


def test_a_shorter_month_has_smaller_bills():
    game = running()
    game.wait(30)
    game.apply(vessel_actions.with_period(game.state, Fraction(10)))
    game.wait(20)
    assert paid(game, "Wages") == [WAGES, WAGES / 3, WAGES / 3]


def test_one_payday_can_be_amended_and_the_date_put_back():
    game = running()
    game.wait(90)
    game.apply(without_line(game.state, game.state.ledger[0]))
    assert paid(game, "Wages") == [WAGES] * 2
    game.apply(amendments.with_entry_amended(game.state, game.record("waits"), None))
    assert game.ledger == [] and not game.campaign.vessel[0].running_costs.paid


def test_a_vessel_pays_only_while_it_is_in_the_partys_service():
    game = running(others=[{"name": "Pirate", "side": "gm"}])
    assert with_running_costs(game.state, 1, Financing.FINANCED) == game.campaign
    game.wait(40)
    late = Vessel(name="Late", design=game.ship.link, joined=vessel_actions.today_of(game.state))
    game.apply(with_vessels_added(game.campaign, [late]))
    game.apply(with_running_costs(game.state, 2, Financing.OWNED))
    game.enter(retires=True)
    game.wait(30, index=2)
    assert [each.vessel for each in game.state.ledger] == [0, 0, 2, 2]


def test_a_craft_is_not_charged_twice_with_its_carrier():
    boat = ship(["reactionless_hot"], front=["control_room"], sm=5, name="Boat")
    hangar = Slot(system="hangar_bay", craft=(StowedCraft(ship=boat, crewed=True),))
    carrier = with_slot(MERCHANT, Address.read("rear 4"), hangar)
    game = in_port(ship=carrier)
    craft = Vessel(name="Boat", design=game.workspace.add(boat).link, aboard="Marigold")
    game.apply(with_vessels_added(game.campaign, [craft]))
    for index in (0, 1):
        game.apply(with_running_costs(game.state, index, Financing.FINANCED))
    edit_vessel(game, 1, crew=[{"name": "Ash"}])
    game.wait(30)
    assert sum(paid(game, "Wages")) == evaluate(carrier).roster.crew * 4500 > WAGES
    assert game.state.loan_now(1) is None and len(paid(game, "Upkeep and insurance")) == 2
    total = int(10_000 - game.state.balance_now)
    assert monthly_cost_text(carrier, Financing.FINANCED).startswith(f"${total:,} a month")


def test_a_trips_profit_bears_its_share_of_all_three():
    game = running(Financing.FINANCED, "AE")
    trip = game.history.trip
    share = Fraction((trip.end.hours - trip.start.hours) / 720)
    assert profit_of(game.state, 0, 0).steps[-1].amount == -round(MONTH.total.value * share) < 0


@pytest.mark.parametrize("financing", Financing)
def test_ages_of_waiting_leave_a_short_record(financing):
    game = running(financing, start="day 0")
    game.wait(3_000_000)
    assert len(game.ledger) < 2000 and len(game.campaign.vessel[0].running_costs.paid) == 1
