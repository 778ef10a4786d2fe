"""A port has one price for fuel, whatever was paid at the last."""

import pytest

from shipyard.campaign.last_prices import fuel_price
from tests.campaign.making import Game
from tests.ports.trading import ember_reach, tern


@pytest.mark.parametrize(("seed", "after_typing"), [(1, 1000), (None, 700)])
def test_a_places_own_price_does_not_follow_the_ship(seed, after_typing):
    game = Game(ship=tern(), chart=ember_reach(), vessel={"place": "Harrow"}, seed=seed)
    assert fuel_price(game.state, 0) == 1800
    game.enter(refuel=True, price=1800)
    game.enter(place="Dunmarrow")
    assert fuel_price(game.state, 0) == 1000
    game.enter(refuel=True, price=700)
    assert fuel_price(game.state, 0) == after_typing
