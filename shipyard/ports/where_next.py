"""This module says what one trip would pay: its best load, its costs and its odds."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from shipyard.base_model import folded
from shipyard.dates import SLACK
from shipyard.number_breakdowns import Figure, Term
from shipyard.pausable_work import Work
from shipyard.ports.fares import trip_costs
from shipyard.ports.market import Quote, lot_of, usual_quote
from shipyard.ports.offers import Offer, OfferKind
from shipyard.ports.port_rules import Good, PortGrade, PortRules
from shipyard.ports.trips import Trip
from shipyard.ports.worlds import PortWorld
from shipyard.ships.room_for_loads import food_a_day
from shipyard.ships.statistics import Stats
from shipyard.travel.voyage_odds import OddsCalculator
from shipyard.units import ZERO, counted

MOST_TIPS = 3
LEAST_TIP = Fraction(1, 100)  # of the trip's costs


class Delivery(NamedTuple):
    """A Delivery is a load that the ship has, or could take, with where and when it is due."""

    name: str
    goal: str  # the place's identity
    fee: Fraction
    passengers: int
    hours_left: float | None  # until its last day ends
    offer: Offer | None = None  # the part of it to take, if it is not yet aboard


class GoodsAboard(NamedTuple):
    """These are the tons of one good that a ship holds, with what a ton cost on average."""

    name: str
    tons: Fraction
    paid: Fraction


class TradeTip(NamedTuple):
    """A TradeTip is a lot that is worth buying here, for what the goal usually pays for it."""

    name: str
    tons: Fraction
    cost: Fraction
    gain: Fraction  # less the fees of any freight that it leaves no room for


class Trader(NamedTuple):
    """A Trader is a ship in port as a business: its room, its costs, its loads and its purse."""

    stats: Stats | None
    tons_free: Fraction
    berths_free: int
    daily_costs: Fraction
    docking: Mapping[PortGrade, Fraction]
    purse: Fraction
    jobs: Sequence[Delivery] = ()
    goods: Sequence[GoodsAboard] = ()


class NextTrip(NamedTuple):
    """A NextTrip is one row of Where next: a trip, the best load for it, and what it would make."""

    world: PortWorld
    trip: Trip
    load: tuple[Offer, ...]  # to take
    income: Figure
    costs: Figure
    days_with_port: float
    arrives: float  # the chance
    on_time: float  # the chance of arriving and meeting the tightest deadline
    left_late: tuple[str, ...]  # the jobs aboard for other ports, which this trip makes overdue
    tips: tuple[TradeTip, ...]  # which are not counted in the income

    @property
    def name(self) -> str:
        return self.world.place.name

    @property
    def days(self) -> float:
        return self.trip.hours / 24

    @property
    def profit(self) -> Fraction:
        return self.income.value - self.costs.value

    @property
    def profit_a_day(self) -> int:
        return round(self.profit / Fraction(max(self.days_with_port, 1 / 24)))

    @property
    def tons(self) -> Fraction:
        return sum((offer.tons for offer in self.load), ZERO)

    @property
    def passengers(self) -> int:
        return sum(offer.passengers for offer in self.load)


def part_that_fits(offer: Offer, tons: Fraction, berths: int) -> Offer | None:
    """Return as much of an offer as a ship has room for, or None if it can take none of it."""
    if offer.tons <= max(ZERO, tons) and offer.passengers <= max(0, berths):
        return offer
    room = lot_of(tons) if offer.tons else Fraction(berths)
    return offer.part(room) if offer.can_be_split and room > 0 else None


def _odds(trip: Trip, deliveries: Sequence[Delivery]) -> Work[tuple[float, float]]:
    """Return the chances of arriving, and of doing so with the tightest deadline met."""
    plan = trip.plan
    stops = trip.stops
    limits: dict[int, float] = {}
    for each in deliveries:
        if each.hours_left is not None:
            leg = stops[each.goal]
            limits[leg] = min(limits.get(leg, math.inf), each.hours_left - SLACK)
    odds = OddsCalculator([plan.prepared])
    in_time = 1.0
    for step in plan.prepared.steps:
        yield from odds.flying(plan.prepared, step)
        if step.index in limits and odds.arrive:
            planned = plan.elapsed[step.index]
            spread = yield from odds.spreading(planned)
            if spread:
                share = float(spread.chances[spread.hours < limits[step.index]].sum())
            else:
                share = float(planned < limits[step.index])
            in_time = min(in_time, share)
    return odds.arrive, odds.arrive * in_time


def _fee_aboard(job: Delivery, hours: float) -> Term:
    if job.hours_left is not None and job.hours_left <= hours:
        return Term(f"{job.name}, late, if it is paid in full", job.fee)
    return Term(f"{job.name}, already aboard", job.fee)


class _Holds(NamedTuple):
    """This is the room for goods: what is empty now, and how much of that the best load wants."""

    free: Fraction
    for_freight: Fraction
    fee_a_ton: Fraction  # of that freight, which goods must beat to take its place


def _tip(here: Quote, there: Quote, holds: _Holds, purse: Fraction) -> TradeTip:
    """Return the lot of one good that is most worth carrying, in spare room or for freight."""
    most = min(float(holds.free), float(here.most_for(purse)))
    spare = max(ZERO, holds.free - holds.for_freight)
    in_spare_room = min(here.best_lot_for(there), float(spare))
    tons = lot_of(min(most, max(in_spare_room, here.best_lot_for(there, holds.fee_a_ton))))
    cost = round(tons * here.buying_price(tons))
    forgone = max(ZERO, tons - spare) * holds.fee_a_ton
    gain = round(tons * there.selling_price(tons) - forgone) - cost
    return TradeTip(here.name, tons, Fraction(cost), Fraction(gain))


class WhereNext(NamedTuple):
    """This weighs up a trader's trips from one port, given what that port offers."""

    trader: Trader
    offers: Sequence[Delivery]
    quotes: Sequence[Quote]
    goods: Mapping[str, tuple[str, Good]]
    market_size: float
    rules: PortRules

    def _best_load(self, trip: Trip) -> Iterator[Delivery]:
        """Fill the ship with the best-paying work that the trip would deliver in time.

        Shady and hidden work is left out, since taking it is for the table to decide.
        """
        stops = trip.stops
        suitable = []
        for each in self.offers:
            offer = each.offer
            if not offer or offer.hidden or offer.kind == OfferKind.SHADY or each.goal not in stops:
                continue
            if each.hours_left is None or trip.hours_to(each.goal) < each.hours_left:
                room = offer.tons + offer.passengers * self.rules.tons_a_passenger
                suitable.append((offer.fee / room if room else math.inf, offer, each))
        tons = self.trader.tons_free
        berths = self.trader.berths_free
        for _, offer, each in sorted(suitable, key=lambda found: found[0], reverse=True):
            if part := part_that_fits(offer, tons, berths):
                tons -= part.tons
                berths -= part.passengers
                yield each._replace(fee=part.fee, passengers=part.passengers, offer=part)

    def _usual_quote(self, name: str, world: PortWorld) -> Quote | None:
        if not world.traffic or folded(name) not in self.goods:
            return None
        _, good = self.goods[folded(name)]
        return usual_quote(name, good, world, self.market_size, self.rules)

    def _gains_on_goods(self, world: PortWorld) -> Iterator[Term]:
        for name, tons, paid in self.trader.goods:
            if there := self._usual_quote(name, world):
                gain = round(tons * (there.selling_price(tons) - paid))
                if gain > 0:
                    yield Term(f"Likely gain on {counted(tons, 'ton')} of {name} aboard", gain)

    def _tips(self, world: PortWorld, holds: _Holds, least: Fraction) -> Iterator[TradeTip]:
        """Yield the best goods to carry, as far as the purse goes."""
        purse = self.trader.purse
        ranked = []
        for here in self.quotes:
            is_on_sale = here.tons and not here.is_hidden
            there = self._usual_quote(here.name, world) if is_on_sale else None
            if there and there.middle > here.buying_price():
                ranked.append((_tip(here, there, holds, purse).gain, here, there))
        for _, here, there in nlargest(MOST_TIPS, ranked, key=itemgetter(0)):
            tip = _tip(here, there, holds, purse)
            if tip.gain > least:
                yield tip
                holds = holds._replace(free=holds.free - tip.tons)
                purse -= tip.cost

    def weighing(self, world: PortWorld, trip: Trip) -> Work[NextTrip]:
        trader = self.trader
        stops = trip.stops
        aboard = [job for job in trader.jobs if job.goal in stops]
        taken = list(self._best_load(trip))
        load = tuple(each.offer for each in taken if each.offer)
        income = [_fee_aboard(job, trip.hours_to(job.goal)) for job in aboard]
        income += (Term(each.name, each.fee) for each in taken)
        income += self._gains_on_goods(world)
        docking = trader.docking[world.grade]
        costs = trip_costs(trip, trader.stats, trader.daily_costs, docking, self.rules)
        if trader.stats:
            carried = (*trader.jobs, *taken)
            hours = (each.passengers * trip.hours_to(each.goal) for each in carried)
            food = food_a_day(trader.stats, 1) * Fraction(sum(hours)) / 24
            costs = costs.plus("Food for the passengers", round(food))
        arrives, on_time = yield from _odds(trip, [*aboard, *taken])
        left_late = tuple(
            job.name
            for job in trader.jobs
            if job.goal not in stops and job.hours_left is not None and job.hours_left <= trip.hours
        )
        freight = sum((offer.tons for offer in load), ZERO)
        fees = sum((offer.fee for offer in load if offer.tons), ZERO)
        holds = _Holds(trader.tons_free, freight, fees / (freight or 1))
        return NextTrip(
            world,
            trip,
            load,
            Figure.of(income),
            costs,
            trip.hours / 24 + float(self.rules.days_in_port),
            arrives,
            on_time,
            left_late,
            tuple(self._tips(world, holds, costs.value * LEAST_TIP)),
        )
