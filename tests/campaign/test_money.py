import random

import pytest

from shipyard.campaign import last_prices
from shipyard.campaign.problems import problems_of
from shipyard.campaign.vessel_state import PaymentCategory
from shipyard.campaign.voyage_profit import profit_of
from shipyard.travel.plan import Plan
from shipyard.travel.play import played_out
from shipyard.travel.total_cost import costs
from tests.campaign.making import Game
from tests.campaign.test_histories import MERCHANT, PLACES, burn
from tests.maps.charting import traced
from tests.travel.making import REFUEL, jump, leg, voyage

MONTHLY = {"monthly": {"mortgage": 800, "wages": 200}}


def job(**keys):
    return {"vessel": "Marigold", "job": {"to": "C", "fee": 5000, **keys}}


def trading(*routes, **keys):
    trips = (traced(PLACES, route, voyage(rule="none")) for route in routes)
    return Game(*trips, ship=MERCHANT, chart=PLACES, **keys)


def test_fuel_is_charged_when_bought_and_there_is_no_refill_at_the_end():
    game = Game(voyage(burn(4, money=900), REFUEL | {"price": 500}, burn(3), capacity=10))
    assert game.ledger == [("Interplanetary", 900), ("Fuel: 4 m³", -2000)]
    assert (game.state.balance_now, game.state.balance) == (10_000, 8900)
    assert profit_of(game.state, 0, 0).value == 900 - 7 * 500


def test_food_costs_what_the_voyage_alone_says():
    trip = voyage(burn(0, 1000), burn(0, 3), burn(0, 70))
    food = costs(Plan(trip, MERCHANT)).value
    assert food > 100 and Game(trip, ship=MERCHANT).state.balance == 10_000 - food


@pytest.mark.parametrize(("days", "period", "charges"), [(29.9, 30, 0), (30, 30, 1), (95, 7, 13)])
def test_monthly_costs_fall_on_each_multiple_of_the_period(days, period, charges):
    idle = {"name": "Idle", "monthly": {"berthing": 5}}
    game = Game(voyage(burn(0, days * 24)), vessel=MONTHLY, others=[idle], period=period)
    assert game.state.balance == 10_000 - 1005 * charges
    assert profit_of(game.state, 0, 0).value == -round(1000 * days / period)


def test_a_voyage_of_ages_has_a_ledger_that_can_be_read():
    game = Game(voyage(burn(0, 720 * 10**6 + 1)), vessel=MONTHLY)
    assert game.state.balance == 10_000 - 10**9 and len(game.ledger) <= 1202


def test_new_monthly_costs_and_a_sale_of_the_ship_leave_the_past_alone():
    game = Game(vessel=MONTHLY)
    for change in ({"monthly": {"wages": 50}}, {"retires": True}, {"text": "The end"}):
        game.wait(35)
        game.enter(**change)
    assert game.ledger == [("Mortgage", -800), ("Wages", -200), ("Wages", -50)]


def test_the_first_day_below_zero_is_a_warning():
    game = Game(voyage(burn(0, 24 * 65)), vessel=MONTHLY, balance=1500, currency="Cr")
    assert problems_of(game.state) == ["The purse goes below zero on 3 May 2187, to -Cr300."]


def test_a_job_is_collected_at_its_start_and_paid_on_arrival():
    game = trading("AC", "CB", "BC", entries=[job(tons=20, **{"from": "b"})])
    manifest = lambda: game.state.manifests[0]  # noqa: E731
    assert manifest().contracts[0].delivered.voyage == 2
    aboard = []
    for number in range(3):
        game.play(number)
        aboard.append(manifest().tons)
    assert aboard == [0, 20, 0] and ("Delivers Cargo to C", 5000) in game.ledger


@pytest.mark.parametrize(("by", "on_time"), [("2187-03-13", 1), ("2187-03-12", 0)])
def test_a_deadline_lasts_to_the_end_of_its_day(by, on_time):
    game = trading("AC", entries=[job(by=by)])
    assert game.outlook.on_time == {0: on_time}
    assert game.state.manifests[0].contracts[0].is_late != on_time


@pytest.mark.parametrize("wait", [[], [{"vessel": "Marigold", "after": 1, "date": "2187-03-06"}]])
def test_the_chance_of_being_on_time_is_that_of_play(wait):
    hops = [
        jump(data="week", bonus=6, aid="navcomputer", hyperdrive=0.5) | {"name": f"To {to}"}
        for to in "BC"
    ]
    trips = [voyage(hop, rule="none") for hop in hops]
    game = Game(*trips, entries=[job(by="2187-03-07"), *wait])
    dice, arrived = random.Random(4), 0
    both = voyage(*hops, rule="none")
    for _ in range(1200):
        log = played_out(both, None, dice).log
        hours = [each.hours for each in log if each.done]
        if len(hours) == 2 and not {"collision", "drive_failure"} & set(log[-1].mishaps):
            arrived += max(hours[0], 48 if wait else 0) + hours[1] < 96
    assert 0.1 < arrived / 1200 < 0.9
    assert game.outlook.on_time[0] == pytest.approx(arrived / 1200, abs=0.04)


def test_part_of_a_lot_is_sold_at_a_profit_and_its_prices_are_offered_again():
    game = trading("ABC")
    game.enter(buy={"name": "Salt", "tons": 30, "price": 100})
    game.enter(buy={"name": "Salt", "tons": 10, "price": 150})
    assert last_prices.last_price(game.campaign, "salt", selling=True) == 150
    game.roll(0, None)
    game.enter(sell={"name": "Salt", "tons": 12, "price": 200, "paid": 150})
    (sale,) = (line for line in game.state.ledger if line.payment.profit is not None)
    assert (sale.payment.amount, sale.payment.profit, sale.line.hours) == (2400, 700, 96)
    assert [each.aboard for each in game.state.manifests[0].holdings] == [28, 0]
    assert last_prices.last_price(game.campaign, "Salt", selling=True) == 200


def test_only_what_is_aboard_is_paid_for():
    game = trading()
    game.enter(buy={"name": "Salt", "tons": 1})
    game.enter(sell={"name": "Salt", "tons": 5, "price": 10})
    assert game.state.balance == 10_010 and "but has 1 ton" in problems_of(game.state)[0]


def test_jobs_and_lots_are_checked_against_the_holds_and_berths():
    game = trading("AC", entries=[job(tons=450, passengers=30)])
    game.enter(buy={"name": "Ore", "tons": 60})
    assert problems_of(game.state) == [
        "Marigold has to carry 510 tons in holds that take 500 tons and 30 passengers with room "
        "for 19."
    ]


def test_a_set_balance_comes_between_the_entries_around_it_whichever_vessel_has_them():
    game = Game(voyage(burn(0, 5.123)), others=[{"name": "Other"}])
    game.play(0)
    for index, keys in (
        (0, {"money": 1}),
        (1, {"balance": 50}),
        (0, {"money": 2}),
        (None, {"money": 4}),
    ):
        game.enter(index, **keys)
    assert game.state.balance_now == 56
    assert game.state.ledger[1].payment.account == PaymentCategory.CORRECTION


def test_fuel_bought_in_port_or_under_way_is_priced_by_what_went_in():
    game = Game(voyage(burn(4), burn(1), leg("stop"), capacity=10))
    game.roll(0, None)
    game.enter(add_fuel=9, price=100)
    game.play(0)
    game.enter(refuel=True)
    assert game.ledger == [("Fuel: 4 m³", -400), ("Fuel: 1 m³", -1000)]
    assert last_prices.fuel_price(game.state, 0) == 100


def test_the_purse_is_the_ledgers_last_balance():
    game = Game(voyage(burn(0, 900, money="0.25")), ship=MERCHANT, vessel=MONTHLY)
    for keys in ({"money": "1.5"}, {"balance": 7}, {"money": "-0.5"}):
        game.enter(**keys)
    paid = [each for each in game.state.ledger if not each.line.is_planned]
    assert game.state.balance_now == paid[-1].balance == 6.5
    assert game.state.balance == game.state.ledger[-1].balance


def test_a_voyage_bears_the_monthly_costs_that_held_when_it_set_out():
    game = Game(voyage(burn(0, 15 * 24)), voyage(burn(0, 6 * 24)), vessel=MONTHLY)
    game.play(0)
    game.enter(monthly={"wages": 50})
    profits = [profit_of(game.state, 0, number).value for number in range(2)]
    assert profits == [-1000 * 15 / 30, -50 * 6 / 30]


@pytest.mark.parametrize(
    ("keys", "payment"),
    [
        ({"kind": "refit", "money": -900}, (PaymentCategory.REFIT, "Refit", -900)),
        ({"retires": True, "money": 900}, (PaymentCategory.OTHER, "The vessel is sold", 900)),
        ({"retires": True, "money": -900}, (PaymentCategory.OTHER, "Spent", -900)),
        ({"hours": 2, "money": 900}, (PaymentCategory.OTHER, "Earned", 900)),
        ({"money": -900, "text": "Dues"}, (PaymentCategory.OTHER, "Dues", -900)),
    ],
)
def test_an_entrys_money_reaches_the_purse_under_its_own_name(keys, payment):
    game = Game(ship=MERCHANT)
    game.enter(**keys)
    (paid,) = game.state.ledger
    assert paid.payment[:3] == payment and game.state.balance_now == 10_000 + keys["money"]
