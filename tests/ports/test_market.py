import math
import random
from fractions import Fraction
from itertools import pairwise

import pytest

from shipyard.campaign import port_actions, port_preparation
from shipyard.errors import RefusedError
from shipyard.ports.market import LocalDemand, TypedGood
from tests.ports.trading import TradingGame


def quote_of(call, name):
    return next(each for each in call.goods if each.name == name)


def on_sale(call):
    return next(each for each in call.goods if each.tons >= 20)


def test_goods_are_cheap_where_they_are_made_and_dear_where_they_are_wanted():
    game = TradingGame()
    ranges = {LocalDemand.MADE: 0.75, LocalDemand.USUAL: 1, LocalDemand.WANTED: 1.25}
    for place in ("Anvil", "Harrow", "Quill"):
        goods = game.call(place).goods
        assert len(goods) >= 36 and {each.demand for each in goods} == set(ranges)
        for each in goods:
            assert 0.85 <= each.middle / each.usual / ranges[each.demand] <= 1.15
            assert each.selling_price() < each.buying_price()
            assert not (each.tons and each.demand == LocalDemand.WANTED)


def test_prices_drift_a_little_each_week():
    game = TradingGame()
    prices = []
    for _ in range(6):
        prices.append(quote_of(game.call(), "Copper").middle)
        game.wait(7)
    moves = [abs(math.log(b / a)) for a, b in pairwise(prices)]
    assert min(moves) > 0 and max(moves) < 0.1


def test_a_lot_costs_what_it_would_a_ton_at_a_time():
    game = TradingGame()
    quote = on_sale(game.call())
    whole = 12 * quote.buying_price(Fraction(12))
    for _ in range(12):
        game.do(port_actions.with_goods_bought, quote_of(game.call(), quote.name), Fraction(1))
    after = quote_of(game.call(), quote.name)
    assert abs(1_000_000 - game.state.balance_now - whole) <= 12
    assert after.tons == quote.tons - 12 and after.middle > quote.middle
    game.wait(7)
    assert quote_of(game.call(), quote.name).middle != after.middle


@pytest.mark.parametrize("seed", range(4))
def test_no_dealing_in_one_market_makes_money(seed):
    dice = random.Random(seed)
    game = TradingGame(seed=seed)
    name = on_sale(game.call()).name
    for turn in range(8):
        call = game.call()
        quote = quote_of(call, name)
        held = port_actions.held_of(call, quote)
        if turn == seed:
            game.do(port_actions.with_haggling, 3)
        elif held and (turn == 7 or dice.random() < 0.4):
            game.do(port_actions.with_goods_sold, quote, held.tons)
        elif turn < 7 and quote.tons >= 3:
            game.do(port_actions.with_goods_bought, quote, quote.tons // 3)
    assert game.state.manifest(0).tons == 0
    assert game.state.balance_now < 1_000_000


@pytest.mark.parametrize("roll, spread", [(4, 0.01), (14, 0.04), (15, 0.10), (18, 0.14)])
def test_haggling_is_one_merchant_roll_a_week(roll, spread):
    game = TradingGame(vessel={"crew": [{"name": "Ines", "skills": {"Merchant": 14}}]})
    game.do(port_actions.with_haggling, roll)
    assert game.call().goods[0].spread == pytest.approx(spread)
    assert game.call("Harrow").goods[0].spread == 0.08
    with pytest.raises(RefusedError, match="already haggled"):
        game.do(port_actions.with_haggling, 3)
    game.wait(7)
    assert game.call().haggle is None


@pytest.mark.parametrize("purse", [0, 900, 12_345, 150_000])
def test_the_most_to_buy_fits_the_purse_and_the_holds(purse):
    call = TradingGame(balance=purse).call()
    for quote in call.goods:
        most = port_actions.most_to_buy(call, quote)
        assert most * quote.buying_price(most) <= purse and most <= 400
        more = most * Fraction(102, 100) + 1
        assert more > min(400, quote.tons) or more * quote.buying_price(more) > purse


def test_a_typed_price_stands_for_any_lot_and_a_hidden_good_is_not_shown():
    game = TradingGame()
    for good in (TypedGood(name="Spice", tons=5, buy=70), TypedGood(name="salt", hidden=True)):
        game.apply(port_preparation.with_good(game.state, game.call().visit, good))
    game.do(port_actions.with_goods_bought, quote_of(game.call(), "Spice"), Fraction(4))
    assert game.ledger[-1] == ("Buys 4 tons of Spice", -280)
    assert quote_of(game.call(), "Spice").tons == 1
    assert "Salt" not in [each.name for each in game.call(for_players=True).goods]
    assert 50 < quote_of(game.call("Harrow"), "Spice").selling_price() < 75
    with pytest.raises(RefusedError, match="the market has 1 ton of Spice"):
        game.do(port_actions.with_goods_bought, quote_of(game.call(), "Spice"), Fraction(2))


@pytest.mark.parametrize("typed", [{"buy": 108}, {"sell": 92}])
def test_one_typed_price_takes_the_other_with_it(typed):
    game = TradingGame()
    good = TypedGood(name="Chemicals", tons=300, **typed)
    game.apply(port_preparation.with_good(game.state, game.call().visit, good))
    quote = quote_of(game.call(), "Chemicals")
    assert (quote.buying_price(), quote.selling_price()) == pytest.approx((108, 92), abs=1)
    game.do(port_actions.with_goods_bought, quote, Fraction(300))
    game.do(port_actions.with_goods_sold, quote_of(game.call(), "Chemicals"), Fraction(300))
    assert game.state.balance_now <= 1_000_000


def test_a_purchase_beyond_the_markets_stock_does_not_blow_up_its_price():
    game = TradingGame()
    before = quote_of(game.call(), "Rough gemstones").selling_price()
    game.enter(buy={"name": "Rough gemstones", "tons": 5, "price": 1})
    assert before <= quote_of(game.call(), "Rough gemstones").selling_price() < 2 * before
