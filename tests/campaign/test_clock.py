"""A campaign has one clock, and nothing happens before today."""

import pytest

from shipyard.base_model import REFUSALS
from shipyard.campaign import vessel_actions
from shipyard.campaign.amendments import entered_on
from shipyard.campaign.entries import SpendOrEarn
from shipyard.dates import Date
from shipyard.travel.play import restarted, roll_undone
from tests.campaign.making import Game
from tests.campaign.test_histories import MERCHANT, PLACES, burn
from tests.maps.charting import box, traced
from tests.travel.making import voyage

TWO_DAYS = voyage(burn(1, 48))


def with_a_leg(hours):
    return lambda trip: trip.edit(leg=[burn(0, hours)])


def test_a_plan_that_has_not_set_out_leaves_today_and_its_shuttle_keeps_its_date():
    job = {"vessel": "Marigold", "job": {"to": "B", "by": "2187-03-09"}}
    boat = {"name": "Boat", "aboard": "Marigold"}
    game = Game(traced(PLACES, "AB"), ship=MERCHANT, chart=PLACES, entries=[job], others=[boat])
    assert not game.state.manifest(0).contracts[0].is_late
    game.wait(7)
    assert game.state.manifest(0).contracts[0].is_late
    game.play(0)
    assert (game.today, game.state.hours_of(1)) == ("2187-03-15", game.state.today)
    assert game.campaign.voyage[0].left.iso == "2187-03-11"


def test_waiting_under_way_moves_the_ship_and_the_party_together():
    game = Game(voyage(burn(1), burn(1)))
    game.roll(0, None)
    game.wait(7)
    assert game.history.now.hours == game.state.today == 8 * 24


@pytest.mark.parametrize(("meanwhile", "arrives"), [(False, 72), (True, 24)])
def test_a_vessel_that_is_behind_leaves_today_or_meanwhile(meanwhile, arrives):
    game = Game(TWO_DAYS, ship=MERCHANT, others=[{"name": "Rue"}])
    game.next_voyage(1, with_a_leg(24))
    assert game.state.behind_since(1) is None
    game.play(0)
    assert (game.state.behind_since(0), game.state.behind_since(1)) == (None, 0)
    game.apply(vessel_actions.with_departure_choice(game.state, 1, meanwhile))
    game.play(0, index=1)
    game.enter(1, money=5)
    assert game.record("Sets out") and game.state.histories[1].past[-1].hours == arrives
    assert (game.state.hours_of(1), game.state.today) == (arrives, max(48, arrives))


@pytest.mark.parametrize("keys", [{}, {"vessel": "Marigold"}, {"vessel": "Marigold", "after": 0}])
def test_an_entry_that_is_dated_ahead_moves_nothing_until_its_day(keys):
    game = Game(entries=[{"date": "2188-03-04", "money": 5, **keys}])
    game.enter(money=1)
    assert (game.today, game.state.balance_now, game.state.balance) == (
        "2187-03-04",
        10_001,
        10_006,
    )
    game.wait(365)
    assert game.state.balance_now == 10_001
    game.wait(1)
    (due,) = (each for each in game.campaign.entry if each.money == 5)
    assert (game.state.balance_now, due.on.iso) == (10_006, "2188-03-04")


def test_an_entry_that_the_gm_dates_ahead_holds_no_voyage_up():
    game = Game(TWO_DAYS)
    bill = SpendOrEarn(vessel="Marigold", money=-5)
    game.apply(entered_on(game.state, 0, bill, Date.read("2188-01-01")))
    game.play(0)
    assert (game.today, game.state.balance_now) == ("2187-03-06", 10_000)


def test_a_vessel_of_the_gms_is_outside_the_clock_and_the_purse():
    pirate = {"name": "Jackal", "side": "gm", "monthly": {"wages": 9}}
    game = Game(ship=MERCHANT, others=[pirate])
    game.next_voyage(1, with_a_leg(2000))
    game.play(0, index=1)
    game.enter(1, refuel=True, money=-70)
    game.wait(40)
    assert (game.today, game.ledger) == ("2187-04-13", [])


@pytest.mark.parametrize("change", [roll_undone, restarted])
@pytest.mark.parametrize("since", ["entry", "wait", "voyage"])
def test_play_is_not_taken_back_once_more_has_happened(since, change):
    game = Game(TWO_DAYS, TWO_DAYS)
    game.play(0)
    {
        "entry": lambda: game.enter(money=1),
        "wait": lambda: game.wait(1),
        "voyage": lambda: game.play(1),
    }[since]()
    with pytest.raises(REFUSALS, match="amend its line"):
        game.change(0, lambda trip, _: change(trip))


def test_taking_back_the_last_leg_takes_back_its_date_and_its_payday():
    game = Game(voyage(burn(1, 800)), vessel={"monthly": {"wages": 7}})
    game.play(0)
    assert game.state.balance_now == 9993
    game.change(0, lambda trip, _: roll_undone(trip))
    assert (game.today, game.state.balance_now) == ("2187-03-04", 10_000)


def test_a_storm_that_is_drawn_across_a_plan_happens():
    game = Game(traced(PLACES, "AB"), traced(PLACES, "BC"), ship=MERCHANT, chart=PLACES)
    game.play(0)
    game.set(game.map, PLACES.edit(zone=[box(1, -1, 8, 1, weather="storm")]))
    weathers = [[row.weather for row in plan.rows] for plan in game.plans]
    assert weathers == [["calm"], ["storm", "calm"]]


def test_a_leg_that_the_gm_has_taken_out_of_a_route_stays_out():
    stormy = PLACES.edit(zone=[box(1, -1, 2, 1, weather="storm")])
    game = Game(traced(stormy, "AB"), ship=MERCHANT, chart=stormy)
    game.change(0, lambda trip, _: trip.edit(leg=trip.leg[::2]))
    assert [row.weather for row in game.afresh.histories[0].trip.plan.rows] == ["calm", "calm"]


def test_a_date_that_is_put_back_under_way_gives_back_the_food_of_those_days():
    game = Game(traced(PLACES, "ABC"), ship=MERCHANT, chart=PLACES)
    game.roll(0, None)
    day, purse = game.state.date(game.state.today), game.state.balance_now
    game.wait(7)
    assert game.state.balance_now < purse
    game.enter(date=day.to_the_minute, sets_date=True)
    assert game.state.balance_now == game.afresh.balance_now == purse


@pytest.mark.parametrize("placed", [{}, {"after": 0}])
def test_a_plan_that_comes_due_follows_what_was_done_while_it_waited(placed):
    leak = {"vessel": "Marigold", "add_fuel": -2, "date": "2187-03-08", **placed}
    game = Game(TWO_DAYS, ship=MERCHANT, entries=[{"vessel": "Marigold", "add_fuel": -3}, leak])
    full = game.fuel + 3
    game.enter(refuel=True, price=10)
    for _ in range(2):
        game.wait(7)
        assert game.fuel == full - 2 and game.state.balance_now == 10_000 - 30
        assert [line.hours / 24 for line in game.afresh.histories[0].past] == [0, 0, 4]


def test_a_planned_payment_keeps_its_day_though_the_ship_is_under_way_then():
    game = Game(TWO_DAYS, ship=MERCHANT)
    dues = SpendOrEarn(vessel="Marigold", money=-5, text="Dues")
    game.apply(entered_on(game.state, 0, dues, Date.read("2187-03-05")))
    assert game.record("Dues").line.hours == 24 and game.record("Dues").line.is_planned
    game.play(0)
    assert game.record("Dues").line.hours == 24 and not game.record("Dues").line.is_planned


def with_a_boat():
    boat = {"name": "Boat", "aboard": "Marigold"}
    return Game(traced(PLACES, "ABC"), ship=MERCHANT, chart=PLACES, others=[boat])


def fly_the_boat(game, hours):
    game.next_voyage(1, lambda trip: trip.edit(waypoint=(), leg=[burn(0, hours)]))
    game.play(0, index=1)


def test_a_boat_stays_where_it_was_launched_when_its_carrier_leaves_meanwhile():
    game = with_a_boat()
    fly_the_boat(game, 26)
    game.apply(vessel_actions.with_departure_choice(game.state, 0, meanwhile=True))
    game.roll(0, None)
    assert [game.afresh.position_now(index).place for index in (0, 1)] == ["B", "A"]


def test_a_carrier_under_way_waits_for_the_boat_that_it_stows():
    game = with_a_boat()
    game.enter(text="Away at last")
    game.roll(0, None)
    arrived = game.state.today
    fly_the_boat(game, 26)
    game.enter(1, aboard="Marigold")
    told = [each.line.story[:12] for each in game.state.all_lines]
    assert told.index("Arrives at B") < told.index("Leaves B.")
    dates = [game.state.hours_of(index) for index in (0, 1)]
    assert dates == pytest.approx([arrived + 26] * 2, abs=0.05)
