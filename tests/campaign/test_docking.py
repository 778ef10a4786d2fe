from fractions import Fraction

import pytest

from shipyard.campaign import amendments
from shipyard.campaign.journal_text import journal_of
from shipyard.campaign.voyage_profit import profit_of
from shipyard.number_breakdowns import Term
from shipyard.travel.leg_edits import given_up
from shipyard.travel.play import advanced, roll_undone
from tests.campaign.porting import PORTS, in_port


def fees(game):
    return [(text, -amount) for text, amount in game.ledger if text.startswith("Docking")]


def with_place(number, **keys):
    places = list(PORTS.place)
    places[number] = places[number].edit(id=places[number].identity, **keys)
    return PORTS.edit(place=places)


def test_only_the_end_of_each_voyage_pays_in_the_plan_and_in_play():
    game = in_port("A", "ABC", "CB", "BE")
    expected = [("Docking at C", 500), ("Docking at B", 1000)]
    assert fees(game) == expected and game.state.balance_now == 10_000
    assert Term("Docking at C", -500) in profit_of(game.state, 0, 0).steps
    for number in range(3):
        game.play(number)
    assert fees(game) == expected and game.afresh.balance_now == game.state.balance
    assert Term("Docking at C", -500) in profit_of(game.state, 0, 0).steps
    assert any("Docks for $500." in line.text for line in journal_of(game.state).log)


def test_turning_the_seed_on_or_off_reaches_no_voyage_that_has_ended():
    game = in_port("A", "AB", "BC", "CA", seed=None)
    game.play(0)
    game.apply(game.campaign.edit(seed=1))
    game.play(1)
    game.apply(amendments.with_departure(game.state, game.record("Leaves A"), game.state.date(48)))
    game.apply(game.campaign.edit(seed=None))
    assert fees(game) == [("Docking at C", 500)]


def test_a_fee_outlasts_an_edit_to_the_map_and_can_be_amended():
    game = in_port("A", "AB")
    game.play(0)
    game.set(game.map, with_place(1, starport="X", name="Brine"))
    assert journal_of(game.state).ledger[-1][3:5] == ("Docking at Brine", -1000)
    game.apply(amendments.with_amount(game.state, game.state.ledger[-1], Fraction(7)))
    assert [amount for _, amount in fees(game)] == [7]


@pytest.mark.parametrize(
    ("vessel", "expected"),
    [
        ({"side": "gm"}, []),
        ({"running_costs": {"patron": True}}, []),
        ({"running_costs": {"docking": 40}}, [("Docking at B", 40)]),
    ],
)
def test_who_pays_and_what_the_gm_typed(vessel, expected):
    game = in_port("A", "AB", "BX", vessel=vessel)
    game.play(0)
    assert fees(game) == expected


def test_boarding_a_hangar_is_not_docking():
    game = in_port("A", "AB", others=[{"name": "Ark", "place": "B"}])
    game.play(0)
    game.enter(aboard="Ark")
    assert fees(game) == []


def test_a_craft_pays_nothing_where_its_carrier_is():
    ark = {"name": "Ark", "place": "A"}
    game = in_port("", "AB", "BA", vessel={"aboard": "Ark"}, others=[ark])
    game.play(0)
    game.play(1)
    assert fees(game) == [("Docking at B", 1000)]


SALT = {"name": "Salt", "tons": 1, "price": 1}
AT_BOTH = [("Docking at B", 1000), ("Docking at C", 500)]


def at_a_stopover(**keys):
    game = in_port("A", "ABC", **keys)
    while game.history.now.position.place != "B":
        game.change(0, lambda voyage, ship: advanced(voyage, ship, 4))
    assert game.history.is_under_way
    return game


@pytest.mark.parametrize(
    "deed",
    [{"buy": SALT}, {"hours": 24}, {"dhp_lost": -1, "money": -5}, {"job": {"to": "C", "tons": 1}}],
)
def test_a_stopover_is_paid_for_once_by_a_vessel_that_does_business_there(deed):
    game = at_a_stopover(vessel={"damage": {"dhp_lost": 5}})
    for _ in range(2):
        game.enter(**deed)
        assert fees(game) == AT_BOTH
    game.play(0)
    assert fees(game) == AT_BOTH and game.afresh.balance_now == game.state.balance_now


@pytest.mark.parametrize("deed", [{"refuel": True}, {"text": "A note"}, {"dhp_lost": 3}])
def test_passing_through_a_stopover_is_free(deed):
    game = at_a_stopover(entries=[{"vessel": "Marigold", "job": {"to": "B", "fee": 9}}])
    game.enter(**deed)
    game.play(0)
    assert fees(game) == [("Docking at C", 500)] and ("Delivers Cargo to B", 9) in game.ledger


@pytest.mark.parametrize("trades", [False, True])
def test_a_voyage_that_is_ended_at_a_stopover_pays_there_once(trades):
    game = at_a_stopover()
    if trades:
        game.enter(buy=SALT)
    game.change(0, lambda voyage, ship: given_up(voyage))
    game.wait(1)
    assert fees(game) == [("Docking at B", 1000)]


def test_a_stopovers_fee_goes_with_the_wait_and_stays_struck_out():
    game = at_a_stopover()
    game.wait(1)
    game.change(0, lambda voyage, ship: roll_undone(voyage))
    assert fees(game) == AT_BOTH[1:]
    game.wait(1)
    paid = next(each for each in game.state.ledger if each.payment.text == "Docking at B")
    game.apply(amendments.with_amount(game.state, paid, Fraction(0)))
    game.enter(buy=SALT)
    assert fees(game) == AT_BOTH[1:]


def test_a_campaign_with_no_seed_pays_at_no_stopover():
    game = at_a_stopover(seed=None)
    game.wait(1)
    assert fees(game) == []
