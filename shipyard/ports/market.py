"""This module prices a port's goods for one week, and moves each price as the party trades."""

import math
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import Field

from shipyard.base_model import Model, folded, words
from shipyard.ports.offers import rounded_off
from shipyard.ports.port_rules import Good, PortRules
from shipyard.ports.seeded_dice import SeededDice
from shipyard.ports.worlds import PortWorld
from shipyard.units import ONE, ZERO, Amount, Money

DAYS_A_YEAR = 365
WEEKS_A_DRIFT = 4  # a price heads for a new level this often
STOCK_OF_MADE = (0.3, 0.6)  # as a share of the market's depth
STOCK_OF_OTHERS = (0.1, 0.3)
OTHERS_IN_STOCK = 0.15
SMALL_TOWN = 2000  # with fewer people than this, a market shrinks fast
LARGEST_MOVE = 20  # keeps the exponent in range, whatever the GM types


class LocalDemand(StrEnum):
    """A world makes some goods, wants others, and is indifferent to the rest."""

    MADE = auto()
    WANTED = auto()
    USUAL = auto()


class TypedGood(Model):
    """A TypedGood is what the GM has typed for one good at one port, which stands until cleared."""

    name: Annotated[str, Field(min_length=1, max_length=1000)]
    tons: Amount | None = None  # for sale each week
    buy: Money | None = None  # what the party pays for a ton, however many it buys
    sell: Money | None = None
    hidden: bool = False


class Traded(NamedTuple):
    """These are the tons of one good that the party has bought and sold at a port this week."""

    bought: Fraction = ZERO
    sold: Fraction = ZERO


class Quote(NamedTuple):
    """A Quote is one good in a market: how much is for sale, and its price for any size of lot.

    The middle price is multiplied by e for every `depth` tons that the party buys.
    """

    name: str
    demand: LocalDemand
    tons: Fraction  # still for sale
    usual: Fraction  # a ton's price on a world that neither makes nor wants it
    middle: float  # after this week's trades
    depth: float
    spread: float  # after any haggling
    typed: TypedGood | None = None

    def _mean(self, tons: float) -> float:
        move = max(-LARGEST_MOVE, min(LARGEST_MOVE, tons / self.depth))
        return self.middle * math.expm1(move) / move if move else self.middle

    def buying_price(self, tons: Fraction = ZERO) -> Fraction:
        """Return what each ton costs in a lot of this size, or with none, the market's price."""
        if self.typed and self.typed.buy is not None:
            return self.typed.buy
        price = Fraction(math.ceil(self._mean(float(tons)) * (1 + self.spread)))
        return max(price, self.typed.sell or ZERO) if self.typed else price

    def selling_price(self, tons: Fraction = ZERO) -> Fraction:
        """Return what each ton fetches in a lot of this size, or with none, the market's price."""
        if self.typed and self.typed.sell is not None:
            return self.typed.sell
        price = Fraction(math.floor(self._mean(-float(tons)) * (1 - self.spread)))
        if self.typed and self.typed.buy is not None:
            return min(price, self.typed.buy)
        return price

    def most_for(self, purse: Fraction) -> Fraction:
        """Return the largest lot that is for sale and that a purse pays for."""
        if self.tons * self.buying_price(self.tons) <= purse:
            return self.tons
        price = float(self.buying_price())
        tons = float(purse) / price
        if not (self.typed and self.typed.buy is not None):
            # A dollar more a ton allows for the price being rounded up.
            tons = self.depth * math.log1p(float(purse) / ((price + 1) * self.depth))
        return min(self.tons, lot_of(tons))

    def best_lot_for(self, elsewhere: "Quote", carriage: Fraction = ZERO) -> float:
        """Return the tons past which one more would cost more here than it fetches elsewhere."""
        buy = self.buying_price() + carriage
        sell = elsewhere.selling_price()
        if sell <= buy:
            return 0
        steepness = 1 / elsewhere.depth
        if not (self.typed and self.typed.buy is not None):
            steepness += 1 / self.depth
        return math.log(sell / max(ONE, buy)) / steepness

    @property
    def is_hidden(self) -> bool:
        return bool(self.typed and self.typed.hidden)


def lot_of(tons: Fraction | float) -> Fraction:
    """Round tons down to a lot that a dealer would name: tenths, or whole tons from ten up."""
    if tons >= 10:
        return Fraction(math.floor(tons))
    return Fraction(max(0, math.floor(tons * 10 + 1e-9)), 10)


def market_size(ship_price: Fraction, trip_days: float, rules: PortRules) -> float:
    """Return the dollars of one good that move its price by a factor of e, at a usual port.

    It grows with the usual carrier's price and the days of its shortest trip, so that speculation
    pays off a ship no faster in one setting than in another.
    """
    years = (trip_days + float(rules.days_in_port)) / DAYS_A_YEAR
    return max(1.0, float(ship_price * rules.market_depth) * years)


def _demand_for(good: Good, world: PortWorld) -> LocalDemand:
    if set(good.made_by).intersection(world.traits):
        return LocalDemand.MADE
    if set(good.wanted_by).intersection(world.traits):
        return LocalDemand.WANTED
    return LocalDemand.USUAL


def usual_quote(name: str, good: Good, world: PortWorld, size: float, rules: PortRules) -> Quote:
    """Return a good's price on a world in an average week, which is all that a crew can know."""
    demand = _demand_for(good, world)
    times = {LocalDemand.MADE: rules.made_price, LocalDemand.WANTED: rules.wanted_price}.get(
        demand, 1
    )
    if world.traffic:
        size *= world.traffic * min(1, math.sqrt(world.population / SMALL_TOWN))
    depth = size / float(good.price)
    return Quote(
        name, demand, ZERO, good.price, float(good.price * times), depth, float(rules.spread)
    )


def goods_by_name(rules: PortRules, others: Mapping[str, Fraction]) -> dict[str, tuple[str, Good]]:
    """Return each good's name and figures, by its folded name.

    `others` gives the usual prices of the GM's own goods, which no world makes or wants.
    """
    goods = {
        folded(name): (name, Good(price=max(ONE, price), traded=False))
        for name, price in others.items()
    }
    for key, good in rules.good.items():
        if good.traded:
            name = good.name or words(key)
            goods[folded(name)] = name, good
    return goods


def _typed_middle(typed: TypedGood | None, usual: Quote) -> float | None:
    """Return the middle price that goes with a typed one, so that the other price follows it."""
    if typed and typed.buy:
        return float(typed.buy) / (1 + usual.spread)
    if typed and typed.sell:
        return float(typed.sell) / (1 - usual.spread)
    return None


class Market(NamedTuple):
    """A Market is everything that sets the prices at one port in one week."""

    world: PortWorld
    week: int
    seed: int
    rules: PortRules
    size: float
    discount: Fraction = ZERO  # from haggling

    def _drift(self, key: str) -> float:
        def level(turn: int) -> float:
            return SeededDice(self.seed, "price", place, key, turn).between(-1, 1)

        place = self.world.place.identity
        turn, weeks = divmod(self.week, WEEKS_A_DRIFT)
        share = weeks / WEEKS_A_DRIFT
        return 1 + float(self.rules.drift) * (level(turn) * (1 - share) + level(turn + 1) * share)

    def _stock(self, key: str, good: Good, quote: Quote) -> Fraction:
        dice = SeededDice(self.seed, "stock", self.world.place.identity, key, self.week)
        share = 0.0
        if quote.demand == LocalDemand.MADE:
            share = dice.between(*STOCK_OF_MADE)
        elif good.traded and quote.demand == LocalDemand.USUAL and dice.happens(OTHERS_IN_STOCK):
            share = dice.between(*STOCK_OF_OTHERS)
        return lot_of(rounded_off(share * quote.depth, 2))

    def quotes(
        self,
        goods: Mapping[str, tuple[str, Good]],
        typed: Sequence[TypedGood],
        traded: Mapping[str, Traded],
    ) -> Iterator[Quote]:
        """Yield a quote for every good. A world with no trade has only those that the GM typed."""
        by_name = {folded(each.name): each for each in typed}
        for key, (name, good) in goods.items():
            own = by_name.get(key)
            if not (self.world.traffic or own):
                continue
            quote = usual_quote(name, good, self.world, self.size, self.rules)
            stock = self._stock(key, good, quote) if self.world.traffic else ZERO
            if own and own.tons is not None:
                stock = own.tons
            bought, sold = traded.get(key, Traded())
            bought = min(bought, stock)  # the GM may have entered a deal from outside the market
            move = max(-LARGEST_MOVE, min(LARGEST_MOVE, float(bought - sold) / quote.depth))
            yield quote._replace(
                tons=max(ZERO, stock - bought),
                middle=(_typed_middle(own, quote) or quote.middle * self._drift(key))
                * math.exp(move),
                spread=quote.spread - float(self.discount),
                typed=own,
            )
