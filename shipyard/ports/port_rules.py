"""This module holds the figures, goods and words from which every port's offers are made.

All of them are Shipyard's own. A setting, and then a campaign, can change any of them.
"""

from collections.abc import Mapping
from enum import StrEnum, auto
from fractions import Fraction
from functools import cache, lru_cache
from typing import Annotated, Self

import tomli
from pydantic import Field, model_validator

from shipyard.base_model import (
    REFUSALS,
    FrozenMap,
    Id,
    Ids,
    Model,
    Name,
    Spelled,
    explain,
    folded,
    slug,
    unknown,
)
from shipyard.errors import RefusedError
from shipyard.paths import RESOURCES
from shipyard.ships.setting import Correction
from shipyard.travel.navigation.skill_roll import SkillResult
from shipyard.units import Money, Percent, Share, between, whole

MOST_GOODS = 500
MOST_TRAITS = 100
MOST_PORTS_IN_REACH = 40
Times = Annotated[Fraction, between(0, 100)]
PositiveTimes = Annotated[Fraction, between(0, 100, above=True)]
Swing = Annotated[Fraction, between(0, Fraction(9, 10))]  # either way from a usual figure
Discount = Annotated[Fraction, between(Fraction(-1, 2), Fraction(1, 2))]
People = Annotated[int, whole(0, 10**18)]
Phrases = Annotated[tuple[Name, ...], Field(min_length=1, max_length=1000)]


class PortGrade(StrEnum):
    """A port is graded from A, the best, to E, a bare field. X is a place with no port."""

    A = auto()
    B = auto()
    C = auto()
    D = auto()
    E = auto()
    X = auto()


class Trait(Model):
    """A Trait is a kind of world, such as a farming one, with the worlds that may be given it."""

    name: Name = ""
    codes: tuple[Name, ...] = ()  # the trade codes of an imported world that mean it
    how_common: Times = Fraction(1)  # among those that are drawn from the seed
    needs_air: bool | None = None  # False for one that needs there to be none
    least_people: People = 0
    most_people: People = 10**18
    least_water: Percent = Fraction(0)
    most_water: Percent = Fraction(100)
    never_with: Ids = ()


class Good(Model):
    """A Good is a kind of cargo, cheap on the worlds that make it and dear where it is wanted."""

    name: Name = ""
    price: Money  # of a ton, on a world that neither makes nor wants it
    made_by: Ids = ()
    wanted_by: Ids = ()
    traded: bool = True

    @model_validator(mode="after")
    def _priced(self) -> Self:
        if self.price < 1:
            raise RefusedError("price: a ton should cost 1 or more")
        return self


class HagglingDiscounts(Model):
    """These are the shares by which each result of a Merchant roll improves a market's prices."""

    critical_success: Discount
    success: Discount
    failure: Discount
    critical_failure: Discount

    def after(self, outcome: SkillResult) -> Fraction:
        return {
            SkillResult.CRITICAL_SUCCESS: self.critical_success,
            SkillResult.SUCCESS: self.success,
            SkillResult.FAILURE: self.failure,
            SkillResult.CRITICAL_FAILURE: self.critical_failure,
        }[outcome]


class OfferWords(Model):
    """These are the lists from which an offer's load, client and story are picked."""

    first_names: Phrases
    surnames: Phrases
    firms: Phrases
    freight: Phrases
    travellers: Phrases
    freight_color: Phrases
    passenger_color: Phrases
    urgent_color: Phrases
    urgent_complications: Phrases
    shady_color: Phrases
    shady_freight_complications: Phrases
    shady_passenger_complications: Phrases


class PortRules(Model):
    """The port rules are everything that turns a seed, a place and a week into work and prices."""

    days_in_port: Times  # that a fare covers, besides the trip's
    usual_load: Annotated[Fraction, between(0, 1, above=True)]  # at which fares cover costs
    tons_a_passenger: PositiveTimes  # a passenger pays what this much freight does
    luck: Swing  # of a fare
    urgent_chance: Share
    urgent_pay: PositiveTimes
    shady_chance: Share
    shady_pay: PositiveTimes
    ports_in_reach: Annotated[int, whole(1, MOST_PORTS_IN_REACH)]
    longest_trip: Annotated[int, whole(1, 100_000)]  # in days, for which there is any work
    freight: Times  # on offer to each of those in a week, as a share of the carrier's holds
    passengers: Times  # likewise, of its berths
    made_price: PositiveTimes
    wanted_price: PositiveTimes
    drift: Swing  # of a price, over the weeks
    spread: Swing  # between the middle price and that for buying or selling
    market_depth: PositiveTimes
    haggling: HagglingDiscounts
    traffic: FrozenMap[Annotated[PortGrade, Spelled], Times]  # multiplies the work and the market
    trait: FrozenMap[Id, Trait]
    good: FrozenMap[Id, Good]
    words: OfferWords

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if len(self.good) > MOST_GOODS:
            raise RefusedError(f"good: too many; the limit is {MOST_GOODS}")
        if len(self.trait) > MOST_TRAITS:
            raise RefusedError(f"trait: too many; the limit is {MOST_TRAITS}")
        if self.urgent_chance + self.shady_chance > 1:
            raise RefusedError("urgent_chance: with shady_chance, it comes to more than 1")
        for key, discount in self.haggling:
            if discount > self.spread:
                raise RefusedError(
                    f"haggling {key}: it is more than the spread, so goods could be bought and "
                    "sold back at a profit"
                )
        self._check_goods()
        return self

    def _check_goods(self) -> None:
        names: set[str] = set()
        for key, good in self.good.items():
            for trait in (*good.made_by, *good.wanted_by):
                if trait not in self.trait:
                    raise RefusedError(f"good {key}: {unknown('trait', trait, self.trait)}")
            name = folded(good.name or key)
            if name in names:
                raise RefusedError(f"good {key}: there is already one named '{good.name or key}'")
            names.add(name)


@cache
def _usual_table() -> dict[str, object]:
    return tomli.loads((RESOURCES / "ports.toml").read_text("utf-8"))


def laid_over(table: Mapping[str, object], changes: Mapping[str, object]) -> dict[str, object]:
    """Return a table with some changes, which reach into the tables inside it key by key."""
    merged = dict(table)
    for typed, value in changes.items():
        key = slug(typed)
        old = merged.get(key)
        if isinstance(value, Mapping) and isinstance(old, Mapping):
            value = laid_over(old, value)
        merged[key] = value
    return merged


@lru_cache(maxsize=16)
def port_rules(*changes: Correction) -> PortRules:
    """Return Shipyard's own port rules with each table of changes laid over them in turn."""
    table = _usual_table()
    for each in changes:
        table = laid_over(table, each)
    try:
        return PortRules.model_validate(table)
    except REFUSALS as error:
        raise RefusedError(f"ports {explain(error)}") from None
