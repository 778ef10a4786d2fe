"""What a form says that a deal will come to is what it comes to."""

import pytest

from shipyard.campaign import deal_previews, vessel_actions
from shipyard.campaign.entries import ChangeFuel, Job, Sale
from shipyard.campaign.place_index import with_ends_on_map
from shipyard.combat.hit_location import repairs
from shipyard.errors import RefusedError
from shipyard.ships.design import Damage
from shipyard.ships.room_for_loads import room_in
from tests.campaign.making import Game
from tests.campaign.test_histories import MERCHANT, burn
from tests.maps.charting import chart
from tests.travel.making import voyage


def test_the_free_room_leaves_out_what_is_aboard():
    tons, berths = room_in(MERCHANT)
    game = Game(ship=MERCHANT)
    game.enter(job={"to": "B", "tons": 10, "passengers": berths + 1})
    room = deal_previews.free_room(MERCHANT, game.state.manifest(0))
    assert room == (tons - 10, 0)
    assert room.takes(tons - 10, 0) and not room.takes(tons - 9, 0) and not room.takes(0, 1)


def test_fuel_costs_what_was_quoted():
    game = Game(voyage(burn(4), capacity=10))
    game.play(0)
    entry, now = ChangeFuel(vessel="Marigold", refuel=True, price=50), game.history.now
    quote = deal_previews.fuel_quote(entry, now.rules, now.state)
    game.apply(vessel_actions.recorded(game.state, 0, entry))
    assert quote == (game.history.now.state.levels, 4 * 50)
    assert game.state.balance_now == 10_000 - 200


def test_a_passenger_eats_two_dollars_a_day():
    assert deal_previews.passenger_food(MERCHANT) == 2


@pytest.mark.parametrize(("price", "profit"), [(30, 100), (4, -30)])
def test_a_sales_profit_is_over_what_was_paid(price, profit):
    assert deal_previews.profit_on(Sale(name="Salt", tons=5, price=price, paid=10)) == profit


@pytest.mark.parametrize("harm", ["disabled", "destroyed"])
def test_only_a_destroyed_system_has_to_be_bought_again(harm):
    engine = next(at for at, slot in MERCHANT.all_slots() if slot.system.startswith("reactionless"))
    (part,) = repairs(MERCHANT.edit(damage={"systems": {engine.key: harm}}), Damage())
    assert part.cost.value > 0
    assert deal_previews.replacement_cost([part]) == (part.cost.value if harm == "destroyed" else 0)


def test_a_job_takes_the_maps_spelling_and_a_near_miss_is_refused():
    places = Game(chart=chart({"Harrow": (0, 0)})).state.places
    assert with_ends_on_map(Job(to="harrow"), places).to == "Harrow"
    assert with_ends_on_map(Job(to="Elsewhere"), places).to == "Elsewhere"
    with pytest.raises(RefusedError, match="did you mean Harrow"):
        with_ends_on_map(Job(to="Harow"), places)
