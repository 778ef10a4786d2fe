import random

import pytest

from shipyard.campaign import port_actions, port_preparation
from shipyard.campaign.voyage_profit import profit_of
from shipyard.files.maps import open_map
from shipyard.files.read_ships import open_ship
from shipyard.maps.map_model import Chart
from shipyard.maps.route_to_legs import retraced
from shipyard.number_breakdowns import Term
from shipyard.paths import EXAMPLES
from shipyard.ports.offers import Offer
from shipyard.travel.play import played_out
from shipyard.travel.voyage import Waypoint
from tests.ports.trading import TradingGame, sector


def row(call, name):
    return next(each for each in call.next if each.name == name)


@pytest.mark.parametrize("setting", ["ember", "sector", "system"])
def test_one_click_plans_the_trip_that_was_priced(setting):
    game = TradingGame(setting)
    for _ in range(3):
        call = game.call()
        profits = [each.profit_a_day for each in call.next]
        assert profits == sorted(profits, reverse=True)
        chosen = call.next[1]
        assert chosen.tons <= call.trader.tons_free
        assert chosen.passengers <= call.trader.berths_free
        game.do(port_actions.with_trip_taken, chosen, call=call)
        trip = game.history.trip
        assert trip.plan.hours == pytest.approx(chosen.trip.hours, abs=0.1)
        assert trip.plan.ending.levels == pytest.approx(chosen.trip.plan.ending.levels, abs=0.01)
        assert trip.end.position.place == chosen.name
        assert not game.state.manifest(0).warnings
        game.fly()
        assert not game.state.manifest(0).open_jobs


def test_its_profit_is_the_voyages_own_less_two_days_in_port():
    game = TradingGame()
    call = game.call()
    chosen = row(call, "Dunmarrow")
    game.do(port_actions.with_trip_taken, chosen, call=call)
    in_port = 2 * call.trader.daily_costs
    assert abs(profit_of(game.state, 0, 0).value - in_port - chosen.profit) <= 3


def test_another_click_replaces_the_plan_and_counts_what_is_aboard():
    game = TradingGame()
    first = row(game.call(), "Dunmarrow")
    game.do(port_actions.with_trip_taken, first)
    call = game.call()
    assert port_actions.plans_ahead(game.state, 0) == 1
    assert row(call, "Dunmarrow").income.value == first.income.value
    assert row(call, "Marrowgate").left_late
    game.do(port_actions.with_trip_taken, row(call, "Cinder"))
    assert [each.voyage.name for each in game.campaign.voyage] == ["Anvil to Cinder"]


def test_the_chance_of_being_on_time_agrees_with_play():
    game = TradingGame("sector", vessel={"crew_quality": 10})
    far = max(game.call().next, key=lambda each: each.days)
    rush = Offer(to=far.name, tons=1, fee=10**6, days=int(far.days) + 1)
    game.apply(port_preparation.with_offer(game.state, game.call().visit, rush))
    chosen = row(game.call(), far.name)
    plan = chosen.trip.plan
    dice = random.Random(1)
    in_time = 0
    for _ in range(150):
        flown = played_out(plan.voyage, plan.ship, dice)
        in_time += flown.is_over and sum(e.hours or 0 for e in flown.log) < 24 * (rush.days + 1)
    assert 0.05 < chosen.on_time < 0.95
    assert in_time / 150 == pytest.approx(chosen.on_time, abs=0.12)


def test_a_far_port_is_priced_when_it_is_asked_for_or_a_job_goes_there():
    game = TradingGame("sector")
    far = next(each for each in sector().place if each.starport == "A")
    assert far.name not in [each.name for each in game.call().next]
    asked = row(game.call(also=[far.name]), far.name)
    assert asked.days > 28
    game.enter(job={"to": far.name, "fee": 5000})
    assert row(game.call(), far.name).income.value == asked.income.value + 5000


def test_a_ship_with_dry_tanks_and_no_fuel_in_port_is_told_why_it_goes_nowhere():
    game = TradingGame(place="Brightwater")
    game.enter(set_fuel=0)
    call = game.call()
    assert call.offers and len(call.out_of_reach) >= 10
    assert all("fuel" in each.why for each in call.out_of_reach)


def test_a_rocket_keeps_the_fuel_to_leave_a_planet_that_has_none():
    call = TradingGame("system").call()
    assert row(call, "Mars").trip.saves_fuel and not row(call, "Jupiter").trip.saves_fuel


def test_a_ship_in_a_town_trades_as_its_world_and_takes_off_from_there():
    atlas, _ = open_map(EXAMPLES / "ember-reach.map")
    game = TradingGame(ship=open_ship(EXAMPLES / "sandpiper-scout.ship").standalone())
    inner = game.workspace.add(
        atlas.inside("Anvil") or open_map(EXAMPLES / atlas.inner["Anvil"].file)[0]
    )
    game.set(game.map, game.map.value.edit(inner={"Anvil": inner.link}))
    town = inner.value.place[0]
    goal = {"id": 9, "place": town.name, "x": town.x, "y": town.y, "within": ["Anvil"]}

    def down(voyage):
        return retraced(
            voyage, game.state.chart(game.map.link), [*voyage.waypoint, Waypoint(**goal)]
        )

    game.next_voyage(change=down)
    game.fly()
    call = game.call()
    assert call.visit.place.name == "Anvil" and not call.out_of_reach
    game.do(port_actions.with_trip_taken, call.next[0], call=call)
    plan = game.history.trip.plan
    assert "launch" in [leg.kind for leg in plan.voyage.leg]
    assert plan.hours == pytest.approx(call.next[0].trip.hours)


def test_dear_goods_are_worth_carrying_in_place_of_freight():
    game = TradingGame()
    full = Offer(to="Dunmarrow", tons=400, fee=120_000, can_be_split=True)
    game.apply(port_preparation.with_offer(game.state, game.call().visit, full))
    trips = [each for each in game.call().next if each.tons == 400 and each.tips]
    assert trips
    call = game.call()
    before = trips[0]
    tip = before.tips[0]
    quote = next(each for each in call.goods if each.name == tip.name)
    game.do(port_actions.with_goods_bought, quote, tip.tons)
    after = row(game.call(), before.name)
    assert after.tons <= 400 - tip.tons
    assert after.profit > before.profit


def test_each_stretch_of_fuel_costs_what_the_next_stop_asks():
    stops = [("Start", 0, False), ("Dear", 2, False), ("Free", 4, True), ("End", 5, False)]
    places = [
        {"name": name, "x": x, "y": 0, "fuel": True, "skim": skim, "starport": "C"}
        for name, x, skim in stops
    ]
    places[1]["price"] = 1500
    game = TradingGame("sector", chart=Chart(fixed_jumps=True, place=places), place="Start")
    chosen = row(game.call(), "End")
    assert chosen.trip.fuel_cost == 2 * 1500
    game.do(port_actions.with_trip_taken, chosen)
    assert Term("Fuel used: 5 parsecs", -3000) in profit_of(game.state, 0, 0).steps


def test_a_rocket_is_not_sent_where_coming_back_would_take_decades():
    game = TradingGame("system")
    game.trip(lambda trips: next(each for each in trips if each.name == "Neptune"))
    call = game.call()
    assert call.next and "Pluto" not in [each.name for each in call.next]


def test_passengers_who_stay_aboard_are_fed_and_a_late_fee_says_so():
    game = TradingGame()
    game.apply(port_preparation.with_port_rules(game.state, {"passengers": 0}))
    game.enter(
        job={"name": "Choir", "to": "Harrow", "passengers": 10, "fee": 9, "by": "2187-03-05"}
    )
    call = game.call()
    assert Term("Food for the passengers", 10 * 6 * 2) in row(call, "Cinder").costs.steps
    assert Term("Choir, late, if it is paid in full", 9) in row(call, "Harrow").income.steps
