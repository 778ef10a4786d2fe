"""Any line of the past is amended where it stands, and all that came after is kept."""

from fractions import Fraction

import pytest

from shipyard.base_model import REFUSALS
from shipyard.campaign import amendments
from shipyard.campaign.amendments import LegFigures
from shipyard.campaign.entries import ChangeFuel, SpendOrEarn, Wait
from shipyard.dates import Date
from shipyard.reports.campaign_changes import changes_between
from tests.campaign.making import Game
from tests.campaign.test_cutting import case
from tests.campaign.test_histories import MERCHANT, burn
from tests.travel.making import REFUEL, leg, voyage


def evenings(wait=3, lost=1, first_leg=48, dues=-100):
    """Plays the same three evenings, but for what is given."""
    out = voyage(burn(2, first_leg, name="Run to Nadir"), burn(1, 24, name="Run to Quill"))
    game = Game(out, voyage(burn(3, 240), REFUEL), ship=MERCHANT, vessel={"monthly": {"wages": 7}})
    game.enter(money=dues, text="Dues")
    game.roll(0, None)
    if wait:
        game.enter(hours=wait * 24, text="Shore leave")
    if lost:
        game.enter(add_fuel=-lost, text="A leak")
    game.enter(buy={"name": "Salt", "tons": 5, "price": 10})
    game.enter(dhp_lost=4)
    game.roll(0, None)
    game.enter(add_fuel=1, price=20)
    game.wait(14)
    game.play(1)
    game.enter(sell={"name": "Salt", "tons": 5, "price": 30})
    return game


def figures(game):
    """Food is rounded leg by leg, so an amendment may leave it a dollar out."""
    state = game.afresh
    ledger = [(round(x.line.hours), x.payment.text, x.payment.amount) for x in state.ledger]
    food = sum(amount for _, text, amount in ledger if "Food" in text)
    lines = [(round(each.line.hours), each.line.story) for each in state.all_lines]
    return [x for x in ledger if "Food" not in x[1]], lines, game.fuel, pytest.approx(food, abs=2)


def event_of(game, words):
    return amendments.logged_as(game.state, game.record(words)).event


def test_removing_a_wait_from_the_first_evening_keeps_all_that_came_after():
    game, before = evenings(), evenings().state
    game.apply(amendments.with_event_amended(game.state, game.record("Shore leave"), None))
    assert figures(game) == figures(evenings(wait=0))
    said = " ".join(changes_between(before, game.state))
    assert (
        "Today becomes 31 Mar 2187, and not 3 Apr 2187." in said
        and "Struck from the ledger: Wages" in said
    )


def test_a_longer_wait_moves_everything_after_it():
    game = evenings()
    longer = event_of(game, "Shore leave").edit(hours=240)
    game.apply(amendments.with_event_amended(game.state, game.record("Shore leave"), longer))
    assert figures(game) == figures(evenings(wait=10))


@pytest.mark.parametrize("lost", [0, 3])
def test_another_loss_of_fuel_changes_the_later_tanks_and_bills(lost):
    game = evenings()
    event = event_of(game, "A leak").edit(add_fuel=-lost) if lost else None
    game.apply(amendments.with_event_amended(game.state, game.record("A leak"), event))
    assert figures(game) == figures(evenings(lost=lost))


def test_an_amendment_that_would_have_stranded_the_ship_is_refused():
    game = evenings()
    event = event_of(game, "A leak").edit(add_fuel=-7)
    with pytest.raises(REFUSALS, match="Marigold would then have run dry on leg 1 of"):
        amendments.with_event_amended(game.state, game.record("A leak"), event)


def test_a_leg_takes_other_hours():
    game = evenings()
    record = game.record("Arrives at Nadir")
    game.apply(amendments.with_leg_amended(game.state, record, LegFigures(hours=96, fuel=2)))
    assert figures(game) == figures(evenings(first_leg=96))


def test_a_leg_burns_other_fuel_or_is_removed():
    game = evenings()
    game.apply(
        amendments.with_leg_amended(
            game.state, game.record("Arrives at Nadir"), LegFigures(hours=48, fuel=1)
        )
    )
    assert dict(game.ledger)["Fuel: 5 m³"] == -5000
    game.apply(amendments.with_event_amended(game.state, game.record("Arrives at Nadir"), None))
    assert (dict(game.ledger)["Fuel: 4 m³"], game.today) == (-4000, "2187-04-01")


def test_an_entry_is_changed_where_it_stands():
    game = evenings()
    record = game.record("Dues")
    game.apply(amendments.with_entry_amended(game.state, record, record.line.entry.edit(money=-5)))
    assert figures(game) == figures(evenings(dues=-5))


@pytest.mark.parametrize("day", ["2187-03-04", "2187-03-07", "2187-03-15", "2187-03-30"])
def test_money_is_backdated_to_any_day_in_port_or_under_way(day):
    game = evenings()
    today, entry = game.today, SpendOrEarn(vessel="Marigold", money=-9, text="Bribe")
    game.apply(amendments.entered_on(game.state, 0, entry, Date.read(day)))
    assert (game.state.date(game.record("Bribe").line.hours).iso, game.today) == (day, today)


def test_fuel_is_backdated_into_a_voyage_and_moved_out_again():
    game, entry = evenings(lost=0), ChangeFuel(vessel="Marigold", add_fuel=-1, text="A leak")
    game.apply(amendments.entered_on(game.state, 0, entry, Date.read("2187-03-09")))
    assert figures(game)[0] == figures(evenings())[0]
    record, later = game.record("A leak"), Date.read("2187-04-03")
    game.apply(amendments.with_event_amended(game.state, record, event_of(game, "A leak"), later))
    assert (figures(game)[0], game.fuel) == (figures(evenings(lost=0))[0], 9)


def test_the_partys_wait_is_removed_or_put_in():
    game = evenings()
    game.apply(amendments.with_entry_amended(game.state, game.record("The party waits"), None))
    assert game.today == "2187-03-20"
    wait = Wait(vessel="Marigold", hours=14 * 24)
    game.apply(amendments.entered_on(game.state, 0, wait, Date.read("2187-03-10")))
    assert game.today == "2187-04-03"


def test_a_departure_is_backdated_and_a_whole_voyage_removed():
    game = evenings()
    leaves = [each for each in game.state.all_lines if each.line.origin == "departure"][1]
    game.apply(amendments.with_departure(game.state, leaves, Date.read("2187-03-26")))
    assert game.today == "2187-04-05"
    game.apply(amendments.without_trip(game.state, 0, 0))
    assert (game.today, len(game.plans), dict(game.ledger)["Fuel: 3 m³"]) == (
        "2187-03-30",
        1,
        -3000,
    )


def test_what_the_gm_says_food_fuel_and_wages_cost_stands():
    game = evenings()
    for words in ("Food", "Fuel at", "Fuel: 6", "Wages"):
        paid = next(each for each in game.state.ledger if each.payment.text.startswith(words))
        before = game.state.balance_now - paid.payment.amount
        game.apply(amendments.with_amount(game.state, paid, Fraction(3)))
        assert game.afresh.balance_now == before - 3


@pytest.mark.parametrize("seed", [n for n in range(120) if n % 8 not in (3, 4)])
def test_an_amended_log_is_what_playing_from_the_new_start_gives(seed):
    whole, _, ship = case(seed)
    whole = whole.edit(craft=[whole.craft[0].edit(rule=None)])
    game, fresh = Game(whole, ship=ship), Game(whole, ship=ship)
    game.enter(add_fuel=Fraction(-1, 100))
    fresh.enter(add_fuel=-1)
    for each in (game, fresh):
        each.play(0, seed)
    record, expected = game.state.all_lines[0], fresh.plans[0].voyage.log
    try:
        game.apply(
            amendments.with_entry_amended(game.state, record, record.line.entry.edit(add_fuel=-1))
        )
    except REFUSALS:
        assert any("dry" in each.mishaps for each in expected) or fresh.plans[0].last
        return
    for ours, theirs in zip(game.plans[0].voyage.log, expected, strict=True):
        assert (ours.text, ours.conditions) == (theirs.text, theirs.conditions)
        assert float(ours.tanks[0].fuel) == pytest.approx(float(theirs.tanks[0].fuel), abs=1e-6)


def test_a_smaller_usage_die_keeps_its_rolls():
    game = Game(voyage(leg("interplanetary", "2 AU"), rule="usage_die"))
    game.enter(set_fuel="d12")
    game.roll(0, 11, 2)
    assert game.fuel == 10
    record = game.state.all_lines[0]
    game.apply(
        amendments.with_entry_amended(game.state, record, record.line.entry.edit(set_fuel=8))
    )
    assert game.fuel == 6


def test_what_befell_a_vessel_of_the_gms_moves_with_the_partys_dates():
    game = Game(ship=MERCHANT, others=[{"name": "Pirate", "side": "gm"}])
    game.wait(7)
    for index in (0, 1):
        game.enter(index, dhp_lost=3 + index)
    game.apply(amendments.with_entry_amended(game.state, game.record("The party waits"), None))
    assert [game.record(f"Loses {lost} dHP").line.hours for lost in (3, 4)] == [0, 0]


@pytest.mark.parametrize("dated", [{"on": "2187-03-04"}, {}])
def test_what_waited_for_a_plan_that_is_removed_does_not_fall_into_the_past(dated):
    dues = {"vessel": "Marigold", "after": 1, "money": -100, "text": "Dues", **dated}
    game = Game(voyage(burn(1, 24)), ship=MERCHANT, entries=[dues])
    game.wait(3)
    assert game.record("Dues").line.is_planned
    game.apply(amendments.without_trip(game.state, 0, 0))
    assert game.record("Dues").line.hours == game.state.today == 72
