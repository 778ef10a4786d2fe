"""No edit changes what has happened, and nothing comes from nothing."""

import pytest

from shipyard.base_model import REFUSALS
from shipyard.campaign import basic_edits, vessel_actions
from shipyard.campaign.journal_text import journal_of
from shipyard.campaign.problems import problems_of
from shipyard.campaign.voyage_profit import profit_of
from tests.campaign.making import Game
from tests.campaign.test_histories import MERCHANT, PLACES, TANKER, burn
from tests.maps.charting import changed, traced
from tests.travel.making import REFUEL, leg, voyage


def past(game):
    paid = [each for each in game.afresh.ledger if not each.line.is_planned]
    return [(each.line.hours, each.payment.amount) for each in paid], game.today, game.fuel


def with_fuel(**keys):
    return lambda trip, _: trip.edit(fuel=trip.fuel.with_keys(keys))


@pytest.fixture
def game():
    game = Game(
        voyage(burn(4, 800), REFUEL, burn(1, 100)), ship=MERCHANT, vessel={"monthly": {"wages": 7}}
    )
    game.roll(0, None, None)
    return game


def test_more_people_and_dearer_fuel_cost_more_only_from_now_on(game):
    before, plan = past(game), game.state.balance
    game.change(0, with_fuel(people=20, price=9000))
    assert past(game) == before and game.state.balance < plan


@pytest.mark.parametrize("keys", [{"capacity": 99}, {"rule": "usage_die"}, {"start": 50}])
def test_a_voyage_that_has_set_out_keeps_its_tanks(game, keys):
    with pytest.raises(REFUSALS, match="its tanks and fuel rule stand"):
        game.change(0, with_fuel(**keys))


def test_a_new_length_of_month_holds_from_today(game):
    before = past(game)
    game.apply(vessel_actions.with_period(game.state, 2))
    assert past(game) == before
    game.wait(3)
    assert [each.line.hours / 24 for each in game.state.ledger if each.line.charge][:3] == [
        30,
        34,
        36,
    ]


def test_fuel_that_was_bought_before_the_first_voyage_stands_when_the_design_changes():
    game = Game(ship=MERCHANT)
    game.enter(set_fuel=2)
    game.enter(refuel=True)
    game.set(game.ship, TANKER)
    assert (game.ledger, game.fuel) == ([("Fuel: 8 m³", -8000)], 10)


def test_a_refit_stands_as_it_was_made_when_its_design_is_edited():
    game, design = Game(voyage(burn(4)), ship=MERCHANT), MERCHANT.edit(name="Mark 2")
    game.play(0)
    game.enter(refit=(document := game.workspace.add(design)).link)
    game.set(document, TANKER)
    assert (game.history.now.ship.name, game.fuel) == ("Mark 2", 6)


def test_a_carried_craft_is_refuelled_at_a_price():
    rover = {"name": "Rover", "chassis": "land", "speed": "50 km/h", "capacity": 4, "price": 10}
    game = Game(voyage(leg("land", "5 km", craft="Rover", fuel=3), burn(1), craft=[rover]))
    game.play(0)
    assert game.ledger == [("Fuel: 3 m³ for Rover", -30)]


@pytest.mark.parametrize("when", ["before", "after"])
def test_renaming_the_ports_and_the_vessel_changes_no_figure(when):
    job = {"vessel": "Marigold", "job": {"to": "C", "fee": 900}}
    game = Game(
        traced(PLACES, "AB"), traced(PLACES, "BC"), ship=MERCHANT, chart=PLACES, entries=[job]
    )
    amounts = [amount for _, amount in game.ledger]
    for number in range(2) if when == "after" else ():
        game.play(number)
    for number, name in ((1, "X"), (2, "B"), (1, "C"), (2, "Zed")):
        game.set(game.map, changed(game.map.value, "place", number, name=name))
    game.apply(basic_edits.with_vessel(game.campaign, 0, lambda vessel: vessel.edit(name="Rue")))
    for number in range(2) if when == "before" else ():
        game.play(number)
    assert [amount for _, amount in game.ledger] == amounts and problems_of(game.state) == []
    assert game.state.manifest(0).contracts[0].delivered.voyage == 1
    assert game.state.places.name_of(game.history.now.position.identity) == "Zed"


def test_the_log_calls_a_place_by_its_present_name():
    game = Game(traced(PLACES, "AB"), ship=MERCHANT, chart=PLACES)
    game.play(0)
    game.set(game.map, changed(PLACES, "place", 1, name="Bree"))
    assert journal_of(game.state).log[-1].text == "Arrives at Bree after 4 d. Fuel left: 9.36 m³."


def test_a_goal_that_is_misspelled_is_a_warning():
    on = changed(PLACES, "place", 1, name="Pellam")
    game = Game(chart=on, entries=[{"vessel": "Marigold", "job": {"name": "Mail", "to": "Pelam"}}])
    assert (
        "Mail goes to Pelam, which is not on the map. Did you mean Pellam?"
        in problems_of(game.state)[0]
    )


def test_a_long_trip_and_a_short_one_each_bear_their_days_and_only_what_their_sales_gain():
    trips = (
        voyage(burn(2, days * 24), rule="starflight", capacity=10, price=50) for days in (21, 7)
    )
    game = Game(*trips, vessel={"monthly": {"mortgage": 3000}})
    game.enter(buy={"name": "Salt", "tons": 10, "price": 100})
    game.play(0)
    game.enter(sell={"name": "Salt", "tons": 10, "price": 130})
    profits = [profit_of(game.state, 0, number).value for number in (0, 1)]
    assert profits == [300 - 100 - 2100, -100 - 700]
