"""A vessel's own voyage in Where next, before it sets out and at a stopover."""

import random

import pytest

from shipyard.campaign import port_actions
from shipyard.campaign.port_planned_trip import (
    calling_with_plan,
    is_planned,
    on_arrival,
    with_load_taken,
)
from shipyard.campaign.port_visit import port_named, present_port
from shipyard.pausable_work import finish
from shipyard.players.ports import players_port
from shipyard.reports.port_lookup import listing
from shipyard.reports.port_report import port_report
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import inserted
from shipyard.travel.play import advanced, attempt
from shipyard.travel.prepared_voyage import PreparedVoyage
from shipyard.units import in_currency
from tests.ports.trading import TradingGame, ember_reach


def call_of(game):
    return finish(calling_with_plan(game.state, present_port(game.state, 0)))


def own_row(game):
    (row,) = filter(is_planned, call_of(game).next)
    return row


def players_rows(game):
    return finish(players_port(game.state, present_port(game.state, 0))).next


def leg_played(voyage, ship):
    voyage = voyage.edit(skill_rolls=False)
    rolled = attempt(PreparedVoyage(voyage, ship), random.Random(1)).rolled
    return advanced(voyage.edit(rolls=[face for _, face in rolled]), ship)


def at_a_stopover():
    game = TradingGame("sector")
    trip = next(each for each in game.call().next if len(each.trip.stops) > 1)
    game.do(port_actions.with_trip_taken, trip._replace(load=trip.load[:1]))
    game.change(0, lambda voyage, ship: voyage.edit(skill_rolls=False))
    for _ in range(min(trip.trip.stops.values()) + 1):
        game.change(0, leg_played)
    assert game.history.is_under_way
    return game, trip


@pytest.mark.parametrize("setting", ["ember", "sector", "rocket"])
def test_planning_shipyards_own_trip_changes_none_of_its_figures(setting):
    game = TradingGame(setting)
    trip = game.call().next[0]
    game.do(port_actions.with_trip_taken, trip._replace(load=()))
    own = own_row(game)
    assert own._replace(trip=None) == trip._replace(trip=None)
    assert [each.to for each in players_rows(game) if each.is_planned] == [trip.name]


def test_the_planned_row_has_the_days_and_the_odds_of_the_gms_own_plan():
    game = TradingGame()
    trip = game.call().next[0]
    game.do(port_actions.with_trip_taken, trip)
    layover = Leg.model_validate({"kind": "stop", "hours": 24 * 90})
    game.change(0, lambda voyage, ship: inserted(voyage, 0, [layover]))
    own = own_row(game)
    assert own.days == pytest.approx(trip.days + 90)
    assert own.on_time == pytest.approx(min(game.outlook.on_time.values()))
    assert own.on_time < trip.on_time


def test_a_secret_leg_and_a_hidden_goal_are_no_part_of_the_players_row():
    game = TradingGame()
    trip = game.call().next[0]
    game.do(port_actions.with_trip_taken, trip)
    before = players_rows(game)
    ambush = Leg.model_validate({"kind": "stop", "hours": 48, "secret": True})
    game.change(0, lambda voyage, ship: inserted(voyage, 0, [ambush]))
    assert players_rows(game) == before and own_row(game).days > trip.days
    chart = ember_reach()
    places = [each.edit(hidden=each.hidden or each.name == trip.name) for each in chart.place]
    game.set(game.map, chart.edit(place=places))
    assert not [each for each in players_rows(game) if each.is_planned or each.to == trip.name]


def test_at_a_stopover_the_row_is_the_rest_of_the_voyage_and_can_be_topped_up():
    game, trip = at_a_stopover()
    own = own_row(game)
    assert own.name == trip.name
    assert own.trip.hours == pytest.approx(game.history.trip.end.hours - game.state.today)
    assert [each.days for each in players_rows(game) if each.is_planned] == [own.days]
    jobs = len(game.state.manifest(0).open_jobs)
    game.do(with_load_taken, own, call=call_of(game))
    assert own.load and len(game.state.manifest(0).open_jobs) == jobs + len(own.load)
    game.fly()
    assert not game.state.manifest(0).open_jobs and len(game.campaign.voyage) == 1


def test_a_diversion_ends_the_voyage_at_the_stopover_and_leaves_the_past_be():
    game, _ = at_a_stopover()
    here, today, fuel = game.history.now.position.place, game.today, game.fuel
    other = next(each for each in call_of(game).next if each.load and not is_planned(each))
    game.do(port_actions.with_trip_taken, other)
    flown, planned = game.history.trips
    assert flown.name.endswith(f" to {here}") and planned.name == f"{here} to {other.name}"
    assert (game.today, game.fuel, game.history.is_under_way) == (today, fuel, False)
    assert own_row(game).days == other.days
    game.fly()
    assert game.history.now.position.place == other.name


def test_a_voyage_that_has_only_logged_an_event_is_diverted_too():
    game, _ = at_a_stopover()
    game.fly()
    game.do(port_actions.with_trip_taken, game.call().next[0])
    game.change(1, leg_played)  # the stop for fuel
    assert game.history.is_under_way
    other = next(each for each in call_of(game).next if not is_planned(each))
    game.do(port_actions.with_trip_taken, other)
    assert own_row(game).name == other.name


def test_a_port_on_the_way_is_seen_on_the_day_of_arrival():
    game = TradingGame("sector")
    trip = next(each for each in game.call().next if len(each.trip.stops) > 1)
    assert on_arrival(game.state, port_named(game.state, 0, trip.name)) is None
    game.do(port_actions.with_trip_taken, trip)
    for name, leg in trip.trip.stops.items():
        visit = on_arrival(game.state, port_named(game.state, 0, name))
        assert visit.hours == pytest.approx(trip.trip.plan.elapsed[leg]) and not visit.is_here


@pytest.mark.parametrize("for_players", [False, True])
def test_a_listing_says_which_trips_leave_jobs_late(for_players):
    game = TradingGame()
    game.enter(job={"name": "Ice", "to": "Cinder", "tons": 1, "by": "2187-03-05"})
    port = finish(listing(game.state, present_port(game.state, 0), for_players))
    late = [each for each in port.next if each.left_late]
    assert late and str(port_report(port)).count("1 job late") == len(late)


def test_a_campaign_that_names_no_game_counts_fuel_as_its_first_trip_will():
    game = TradingGame("sector")
    assert not game.campaign.game
    unit = game.history.now.rules.tanks[0].unit
    assert unit == game.call().next[0].trip.plan.rules.tanks[0].unit
    assert unit != TradingGame().history.now.rules.tanks[0].unit


def test_a_listing_says_what_all_of_a_good_aboard_would_fetch():
    game = TradingGame()
    quote = next(each for each in game.call().goods if each.tons)
    purse = game.state.balance_now
    game.do(port_actions.with_goods_bought, quote, quote.tons)
    said = str(port_report(finish(listing(game.state, present_port(game.state, 0), True))))
    after = next(each for each in game.call().goods if each.name == quote.name)
    game.do(port_actions.with_goods_sold, after, quote.tons)
    assert f"a loss of {in_currency(purse - game.state.balance_now, '$')}" in said
