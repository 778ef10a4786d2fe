import pytest

from shipyard.campaign import amendments
from shipyard.errors import RefusedError
from tests.campaign.porting import in_port


@pytest.fixture
def game():
    game = in_port("A")
    game.wait(2)
    game.enter(buy={"name": "Glass", "tons": 40, "price": 10})
    game.wait(2)
    game.enter(sell={"name": "Glass", "tons": 30, "price": 20})
    return game


def amended(game, date=None, **keys):
    record = next(each for each in game.state.all_lines if "Sells" in each.line.story)
    entry = record.line.entry
    entry = entry.edit(sell=entry.sell.edit(**keys))
    return amendments.with_entry_amended(game.state, record, entry, date)


def test_a_sale_is_amended_up_to_what_was_aboard_and_no_further(game):
    assert amended(game, tons=40).balance_now == 10_400
    with pytest.raises(RefusedError, match=r"only 40 tons of Glass aboard then.*sell 50 tons"):
        amended(game, tons=50)


def test_a_sale_cannot_be_of_other_goods_or_come_before_the_purchase(game):
    with pytest.raises(RefusedError, match="had no Salt"):
        amended(game, name="Salt")
    with pytest.raises(RefusedError, match="had no Glass"):
        amended(game, game.state.date(24))
    with pytest.raises(RefusedError, match="had no Glass"):
        amendments.entered_on(game.state, 0, game.campaign.entry[-1], game.state.date(24))


def test_a_sale_that_was_short_already_can_still_be_repriced(game):
    bought = game.record("Buys")
    less = bought.line.entry.edit(buy=bought.line.entry.buy.edit(tons=10))
    game.apply(amendments.with_entry_amended(game.state, bought, less))
    assert amended(game, price=30).balance_now == 10_200
