"""This module makes the freight and the passengers that a port offers in one week."""

import math
import statistics
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field, model_validator

from shipyard.base_model import Model, Name, Spelled, Text
from shipyard.errors import RefusedError
from shipyard.ports.fares import Fare
from shipyard.ports.port_rules import OfferWords, PortRules
from shipyard.ports.seeded_dice import SeededDice
from shipyard.ports.worlds import PortWorld
from shipyard.ships.design import Design
from shipyard.ships.room_for_loads import room_in
from shipyard.units import ZERO, Amount, Count, Money

DAYS_A_WEEK = 7
HOURS_A_WEEK = 24 * DAYS_A_WEEK
BUSY = (0.4, 1.6)  # a week's work for one port, against the usual
FIRST_OF_TWO_LOADS = (0.25, 0.75)
TWO_LOADS_CHANCE = 0.4
PASSENGERS_CHANCE = 0.6
DEAREST_FREIGHT = 20_000  # a ton, of the local goods that are shipped by the holdful
# These two limit what an outpost sends to any one port in a week.
MOST_TONS_A_HEAD = 0.5
MOST_WHO_TRAVEL = 0.01
SPECIAL_SIZE = 0.4  # of an urgent or a shady load, against an ordinary one
# An ordinary deadline allows for leaving at the week's end, and for a slower ship.
SLOWER_SHIP = 1.5
DAYS_TO_SPARE = 10
URGENT_DAYS_TO_SPARE = (4, 8)


class OfferKind(StrEnum):
    """Urgent and shady work pays more than ordinary work, and has a complication."""

    ORDINARY = auto()
    URGENT = auto()
    SHADY = auto()


class Offer(Model):
    """An Offer is freight or passengers that a client at a port wants carried to another."""

    id: Name = ""
    name: Name = ""
    client: Name = ""
    color: Text = ""  # a line for the players
    to: Annotated[str, Field(min_length=1, max_length=1000)]
    to_id: Name = ""  # that place's identity, where it is not its name
    tons: Amount = ZERO
    passengers: Count = 0
    fee: Money = ZERO
    kind: Annotated[OfferKind, Spelled] = OfferKind.ORDINARY
    can_be_split: bool = False  # any part may be taken, for that part of the fee
    week: Count | None = None  # counted from 0. Left out, it stands until it is taken.
    days: Annotated[Count, Field(le=10**6)] | None = None  # from its week's start, or when taken
    notes: Text = ""  # the GM's own
    hidden: bool = False

    @model_validator(mode="after")
    def _one_kind_of_load(self) -> Self:
        if self.can_be_split and bool(self.tons) == bool(self.passengers):
            raise RefusedError("a load can be split only if it is all freight or all passengers")
        return self

    @property
    def goal(self) -> str:
        """This is the identity of the place that it goes to."""
        return self.to_id or self.to

    @property
    def size(self) -> Fraction:
        """This is the tons of a load that can be split, or else its passengers."""
        return self.tons or Fraction(self.passengers)

    def due_day(self, today: int) -> int | None:
        """Return the last day for delivery, given today's, both counted from the campaign's 0."""
        if self.days is None:
            return None
        return self.days + (today if self.week is None else self.week * DAYS_A_WEEK)

    def part(self, size: Fraction) -> Self:
        """Return so many tons or passengers of a load that can be split, with their fee."""
        fee = round(self.fee * size / self.size)
        if self.tons:
            return self.edit(tons=size, fee=fee)
        return self.edit(passengers=int(size), fee=fee)


def week_of(hours: float) -> int:
    """Return the number, from 0, of the week that holds this hour of a campaign."""
    return max(0, math.floor((hours + 1 / 120) / HOURS_A_WEEK))


def week_ends(hours: float) -> int:
    """Return the hour at which the offers that are open at this one give way to the next week's."""
    return (week_of(hours) + 1) * HOURS_A_WEEK


def rounded_off(value: float, digits: int) -> Fraction:
    """Round an amount to so many significant digits, as a client would name it."""
    return Fraction(f"{value:.{digits}g}")


def _kind(dice: SeededDice, rules: PortRules) -> OfferKind:
    special = [float(rules.urgent_chance), float(rules.shady_chance)]
    kinds = [OfferKind.URGENT, OfferKind.SHADY, OfferKind.ORDINARY]
    return dice.weighted(kinds, [*special, 1 - sum(special)])


def _client(dice: SeededDice, words: OfferWords, is_firm: bool) -> str:
    if is_firm:
        return f"{dice.one_of(words.surnames)} {dice.one_of(words.firms)}"
    return f"{dice.one_of(words.first_names)} {dice.one_of(words.surnames)}"


class _OfferMaker:
    """This makes one week's offers from a port to one other."""

    def __init__(
        self, origin: PortWorld, fare: Fare, week: int, seed: int, rules: PortRules, told: set[str]
    ) -> None:
        self.told = told  # the lines that the port's other offers have
        self.fare = fare
        self.week = week
        self.rules = rules
        ends = origin.place.identity, fare.trip.goal.identity
        self.prefix = f"{ends[0][:400]}/{ends[1][:400]}/{week}"
        self.dice = SeededDice(seed, "offers", *ends, week)
        bulk = (good for good in rules.good.values() if good.price <= DEAREST_FREIGHT)
        made = [
            good.name
            for good in bulk
            if good.name and good.traded and set(good.made_by).intersection(origin.traits)
        ]
        self.freight = [*rules.words.freight, *made]

    def _line(self, lines: Sequence[str]) -> str:
        line = self.dice.one_of([each for each in lines if each not in self.told] or lines)
        self.told.add(line)
        return line

    def offer(self, key: str, amount: float, is_freight: bool) -> Offer | None:
        dice = self.dice
        rules = self.rules
        words = rules.words
        kind = _kind(dice, rules)
        is_ordinary = kind == OfferKind.ORDINARY
        size = round(rounded_off(amount if is_ordinary else amount * SPECIAL_SIZE, 2))
        if not size:
            return None
        days = self.fare.trip.hours / 24
        pay = dice.between(1 - float(rules.luck), 1 + float(rules.luck))
        spare = days * (SLOWER_SHIP - 1) + DAYS_TO_SPARE
        color = self._line(words.freight_color if is_freight else words.passenger_color)
        notes = ""
        if kind == OfferKind.URGENT:
            pay *= float(rules.urgent_pay)
            spare = dice.between(*URGENT_DAYS_TO_SPARE)
            color = self._line(words.urgent_color)
            notes = self._line(words.urgent_complications)
        elif kind == OfferKind.SHADY:
            pay *= float(rules.shady_pay)
            color = self._line(words.shady_color)
            notes = self._line(
                words.shady_freight_complications
                if is_freight
                else words.shady_passenger_complications
            )
        name = dice.one_of(self.freight if is_freight else words.travellers)
        client = _client(dice, words, is_firm=is_freight and kind != OfferKind.SHADY)
        fare = self.fare.a_ton if is_freight else self.fare.a_passenger
        goal = self.fare.trip.goal
        return Offer(
            id=f"{self.prefix}/{key}",
            name=name,
            client=client,
            color=color,
            to=goal.name,
            to_id=goal.id,
            tons=Fraction(size if is_freight else 0),
            passengers=0 if is_freight else size,
            fee=Fraction(round(rounded_off(float(fare) * size * pay, 3))),
            kind=kind,
            can_be_split=is_ordinary,
            week=self.week,
            days=min(10**6, math.ceil(days + spare)),
            notes=notes,
        )


def offers_from(
    origin: PortWorld,
    goals: Sequence[tuple[PortWorld, Fare]],
    carrier: Design,
    week: int,
    seed: int,
    rules: PortRules,
) -> Iterator[Offer]:
    """Yield a port's freight and passengers for one week, in loads that suit the carrier.

    A port is busy or quiet only against those near it, so a living can be made on any map.
    """
    if not (origin.traffic and goals):
        return
    usual = statistics.fmean([origin.traffic, *(goal.traffic for goal, _ in goals)])
    told: set[str] = set()
    for goal, fare in goals:
        maker = _OfferMaker(origin, fare, week, seed, rules, told)
        yield from _offers_of(maker, carrier, origin, goal, usual)


def _offers_of(
    maker: _OfferMaker, carrier: Design, origin: PortWorld, goal: PortWorld, usual_traffic: float
) -> Iterator[Offer]:
    rules = maker.rules
    dice = maker.dice
    holds, berths = room_in(carrier)
    busy = math.sqrt(origin.traffic * goal.traffic) / usual_traffic * dice.between(*BUSY)
    tons = min(float(holds * rules.freight) * busy, origin.population * MOST_TONS_A_HEAD)
    first = dice.between(*FIRST_OF_TWO_LOADS) if dice.happens(TWO_LOADS_CHANCE) else 1
    people = float(berths * rules.passengers) * busy / PASSENGERS_CHANCE
    people = min(people, min(origin.population, goal.population) * MOST_WHO_TRAVEL)
    if not dice.happens(PASSENGERS_CHANCE):
        people = 0
    yield from filter(
        None,
        [
            maker.offer("1", tons * first, is_freight=True),
            maker.offer("2", tons * (1 - first), is_freight=True),
            maker.offer("3", people, is_freight=False),
        ],
    )
