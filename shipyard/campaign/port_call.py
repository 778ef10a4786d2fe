"""This module puts together all that a port has for a vessel: work, goods, and where to go."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from shipyard.base_model import folded
from shipyard.campaign import entries as kinds
from shipyard.campaign.campaign_setting import first_ship
from shipyard.campaign.port_traders import (
    carriers_departure,
    rules_for_ports,
    trader_at,
    vessels_departure,
)
from shipyard.campaign.port_visit import PortVisit, haggling_done, sizes_taken, trades_made
from shipyard.campaign.state import CampaignState
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.maps.map_model import Chart, Place
from shipyard.pausable_work import Work
from shipyard.ports.fares import Fare, setting_fares
from shipyard.ports.market import Market, Quote, TypedGood, goods_by_name, market_size
from shipyard.ports.neighborhood import Neighborhood, without_hidden_zones
from shipyard.ports.offers import HOURS_A_WEEK, Offer, offers_from
from shipyard.ports.port_rules import PortRules
from shipyard.ports.port_setup import PreparedPort
from shipyard.ports.trips import Departure, TripPlanner
from shipyard.ports.usual_carrier import choosing_carrier
from shipyard.ports.where_next import Delivery, NextTrip, Trader, WhereNext
from shipyard.ports.worlds import PortWorld, port_world
from shipyard.ships.design import Design
from shipyard.ships.statistics import evaluate
from shipyard.travel.enums import LegKind
from shipyard.units import duration

PORTS_ARE_OFF = "This campaign has no seed, so its ports offer nothing."
USUAL_TRIP_DAYS = 7  # sizes a market that no trip leaves from


class OpenOffer(NamedTuple):
    """An OpenOffer is what is left of an offer today, with its deadline as a date."""

    offer: Offer
    by: Date | None
    whole: Offer  # before any of it was taken. This is the one to edit.
    is_typed: bool  # by the GM, or changed


class OutOfReach(NamedTuple):
    """This names a port that the vessel cannot go to, and says why."""

    name: str
    why: str


class PortCall(NamedTuple):
    """A PortCall is all that a port has for one vessel on one day."""

    visit: PortVisit
    date: Date
    world: PortWorld
    rules: PortRules
    carrier: Design | None
    fares: dict[str, Fare]  # the carrier's, by the identity of the place that each is to
    offers: list[OpenOffer]
    goods: list[Quote]
    haggle: kinds.Haggle | None  # this week's
    trader: Trader
    next: list[NextTrip]  # the best first
    out_of_reach: list[OutOfReach]
    where_next: WhereNext  # which can weigh up any other trip from here


def prepared_at(state: CampaignState, place: Place) -> PreparedPort:
    """Return what the GM has typed for a port, giving an id to each offer that has none."""
    for port in state.campaign.ports.prepared:
        if folded(port.place) in (folded(place.identity), folded(place.name)):
            named = enumerate(port.offer, 1)
            offers = [each.edit(id=each.id or f"{port.place[:400]}/{n}") for n, each in named]
            return port.edit(offer=offers)
    return PreparedPort(place=place.identity)


def _goods_of_the_gms(state: CampaignState, typed: Sequence[TypedGood]) -> dict[str, Fraction]:
    """Return a usual price for each good that was typed here, or that the party has bought."""
    prices = {each.name: each.buy or each.sell or Fraction(1) for each in typed}
    seen = {folded(each.name) for each in typed if each.buy or each.sell}
    party = (history for history in state.histories if history.vessel.is_partys)
    for entry in (line.entry for history in party for line in history.past):
        if isinstance(entry, kinds.Buy) and folded(entry.buy.name) not in seen:
            seen.add(folded(entry.buy.name))
            prices[entry.buy.name] = entry.buy.price
    return prices


class _Caller:
    """This works out one port call, a part at a time."""

    def __init__(self, state: CampaignState, visit: PortVisit, for_players: bool) -> None:
        if state.campaign.seed is None:
            raise RefusedError(PORTS_ARE_OFF)
        missing = [link.file for link in state.places.links if link.file]
        if missing and visit.chart is None:  # or the seed would draw some other world
            raise RefusedError(f"its map, {missing[0]}, is missing")
        self.state = state
        self.visit = visit
        self.for_players = for_players
        self.seed = state.campaign.seed
        self.rules = rules_for_ports(state)
        self.world = port_world(visit.place, self.seed, self.rules)
        self.prepared = prepared_at(state, visit.place)
        self.haggle = haggling_done(state, visit)
        self.near: Neighborhood | None = None
        if visit.chart:
            self.near = Neighborhood(visit.chart, visit.place, self.seed, self.rules)

    def pricing(self, carrier: Design | None) -> Work[dict[str, Fare]]:
        """Set the fares to the nearest ports that the carrier reaches as the week begins."""
        if not (self.near and carrier):
            return {}
        hours = self.visit.week * HOURS_A_WEEK
        departure = carriers_departure(self.state, self.visit, carrier, hours)
        yield
        return (yield from setting_fares(self.near, departure))

    def _generated(self, carrier: Design | None, fares: dict[str, Fare]) -> Iterator[Offer]:
        if self.near and carrier:
            goals = [(self.near.world(fare.trip.goal), fare) for fare in fares.values()]
            week = self.visit.week
            yield from offers_from(self.world, goals, carrier, week, self.seed, self.rules)

    def _is_secret(self, offer: Offer) -> bool:
        """Say whether an offer is hidden, or goes anywhere but to a place that the players know."""
        if offer.hidden:
            return True
        if self.near:
            return not any(place.identity == offer.goal for place in self.near.known)
        return any(place.hidden and place.identity == offer.goal for place in self.state.places.all)

    def offers(self, carrier: Design | None, fares: dict[str, Fare]) -> Iterator[OpenOffer]:
        state = self.state
        start = state.campaign.start
        today = state.date(self.visit.hours).to_the_minute.day - start.day
        typed = {}
        for offer in self.prepared.offer:
            if offer.week in (None, self.visit.week):
                to, to_id = state.places.identified(state.places.name_of(offer.to, offer.to_id))
                typed[offer.id] = offer.edit(to=to, to_id=to_id)
        generated = {offer.id: offer for offer in self._generated(carrier, fares)}
        taken = sizes_taken(state)
        for key, whole in (generated | typed).items():
            offer = whole
            if key in taken:
                if not whole.can_be_split or taken[key] >= whole.size:
                    continue
                offer = whole.part(whole.size - taken[key])
            if self.for_players and key in typed and self._is_secret(offer):
                continue
            due = offer.due_day(today)
            by = None if due is None else start.midnight.plus(24 * due)
            yield OpenOffer(offer, by, whole, key in typed)

    def delivery(self, offered: OpenOffer) -> Delivery:
        offer = offered.offer
        hours_left = None
        if offered.by:
            hours_left = offered.by.since(self.state.campaign.start) + 24 - self.visit.hours
        name = offer.name or "Cargo"
        return Delivery(name, offer.goal, offer.fee, offer.passengers, hours_left, offer)

    def _planner(self, chart: Chart, departure: Departure) -> TripPlanner:
        if self.for_players:
            chart = without_hidden_zones(chart)
        return TripPlanner(chart, self.visit.place, departure, self.rules.longest_trip)

    def weighing(
        self, where_next: WhereNext, offered: Sequence[str], asked: Sequence[str]
    ) -> Work[tuple[list[NextTrip], list[OutOfReach]]]:
        """Weigh up the trips to the places with these identities, and to the nearest others.

        A trip that is `asked` for is priced however long it takes.
        """
        wanted = [*offered, *asked]
        trips: list[NextTrip] = []
        lacking: list[OutOfReach] = []
        near = self.near
        if near is None:
            return trips, lacking
        places = near.known if self.for_players else near.whole.place
        by_identity = {place.identity: place for place in places if place is not near.origin}
        goals = [by_identity[key] for key in dict.fromkeys(wanted) if key in by_identity]
        others = (world.place for world in near.ports() if world.place.identity not in wanted)
        departure = vessels_departure(self.state, self.visit)
        yield
        usual = self._planner(near.chart, departure)
        for number, goal in enumerate(chain(goals, others)):
            if number >= max(len(goals), self.rules.ports_in_reach):
                break
            chart = near.chart_to(goal)
            planner = usual if chart is near.chart else self._planner(chart, departure)
            try:
                trip = yield from planner.planning(goal)
            except RefusedError as error:
                lacking.append(OutOfReach(goal.name, str(error)))
                continue
            if trip.hours <= 24 * self.rules.longest_trip or goal.identity in asked:
                trips.append((yield from where_next.weighing(near.world(goal), trip)))
            else:
                lacking.append(OutOfReach(goal.name, f"It would take {duration(trip.hours)}."))
        trips.sort(key=lambda each: each.profit_a_day, reverse=True)
        return trips, lacking

    def market(self, carrier: Design | None, fares: dict[str, Fare]) -> Market:
        days = [fare.trip.hours / 24 for fare in fares.values()] or [USUAL_TRIP_DAYS]
        price = evaluate(carrier).cost.value if carrier else Fraction(0)
        size = market_size(price, min(days), self.rules)
        market = Market(self.world, self.visit.week, self.seed, self.rules, size)
        if self.haggle:
            return market._replace(discount=self.rules.haggling.after(self.haggle.outcome))
        return market


def calling_at(
    state: CampaignState, visit: PortVisit, for_players: bool = False, also: Sequence[str] = ()
) -> Work[PortCall]:
    """Work out a port call in small steps, or refuse if the campaign's ports are off.

    `also` has the identities of further places for Where next. With `for_players`, nothing hidden
    is listed or counted, though the GM's notes are still there for `players/` to take out.
    """
    caller = _Caller(state, visit, for_players)
    rules = caller.rules
    yield
    kind = visit.chart.kind if visit.chart else LegKind.HYPERSPACE
    carrier = first_ship(state)
    if not state.campaign.ports.is_carrier:
        carrier = yield from choosing_carrier(carrier, kind, rules)
    fares = yield from caller.pricing(carrier)
    offers = list(caller.offers(carrier, fares))
    yield
    market = caller.market(carrier, fares)
    known = [each for each in caller.prepared.good if not (for_players and each.hidden)]
    goods = goods_by_name(rules, _goods_of_the_gms(state, known))
    quotes = list(market.quotes(goods, caller.prepared.good, trades_made(state, visit)))
    if for_players:
        quotes = [quote for quote in quotes if not quote.is_hidden]
    yield
    trader = trader_at(state, visit, carrier)
    deliveries = [caller.delivery(each) for each in offers]
    where_next = WhereNext(trader, deliveries, quotes, goods, market.size, rules)
    offered = [*fares, *(each.goal for each in deliveries)]
    asked = [*(job.goal for job in trader.jobs), *also]
    trips, lacking = yield from caller.weighing(where_next, offered, asked)
    return PortCall(
        visit,
        state.date(visit.hours).to_the_minute,
        caller.world,
        rules,
        carrier,
        fares,
        offers,
        quotes,
        caller.haggle,
        trader,
        trips,
        lacking,
        where_next,
    )
