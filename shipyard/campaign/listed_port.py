"""This module turns a port call into plain names and figures, ready to be shown or printed.

A listing holds no reference to a map, a design or a campaign, so nothing else can be reached by it.
"""

from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.insurance import claim_for
from shipyard.campaign.port_actions import WholeSale, held_of, whole_sale
from shipyard.campaign.port_call import OpenOffer, OutOfReach, PortCall
from shipyard.campaign.port_planned_trip import is_planned
from shipyard.campaign.state import CampaignState
from shipyard.dates import Date
from shipyard.maps.map_model import Point
from shipyard.ports.market import LocalDemand, Quote
from shipyard.ports.offers import OfferKind
from shipyard.ports.port_rules import PortGrade
from shipyard.ports.where_next import NextTrip, TradeTip
from shipyard.ports.worlds import trait_name
from shipyard.ports.yard import quote_for_repairs
from shipyard.travel.navigation.skill_roll import SkillResult
from shipyard.units import ZERO


class OfferSecrets(NamedTuple):
    """This is what only the GM knows about an offer."""

    kind: OfferKind
    notes: str
    is_hidden: bool


class ListedOffer(NamedTuple):
    """A ListedOffer is one line of the work that a port has."""

    name: str
    client: str
    color: str
    to: str
    tons: Fraction
    passengers: int
    fee: int
    by: Date | None
    secrets: OfferSecrets | None = None


class ListedGood(NamedTuple):
    """A ListedGood is one line of a port's market, with its prices for a ton in a small lot."""

    name: str
    tons: Fraction  # for sale
    buy: int
    sell: int
    demand: LocalDemand
    aboard: Fraction
    paid: int | None  # for a ton of what is aboard
    is_hidden: bool = False
    sale: WholeSale | None = None


class ListedTrip(NamedTuple):
    """A ListedTrip is one line of Where next."""

    to: str
    point: Point  # on the port's map
    grade: PortGrade
    days: float
    fuel: str  # what it burns, in words
    fuel_cost: int
    tons: Fraction  # of the best load
    passengers: int
    income: int
    costs: int
    profit_a_day: int
    arrives: float
    on_time: float
    left_late: tuple[str, ...]
    tips: tuple[TradeTip, ...]
    way: tuple[Point, ...]  # each stop after the port, on its map
    is_planned: bool  # it is the vessel's own voyage


class ListedRepairs(NamedTuple):
    """This is the yard's quote for all the damage that it can mend."""

    mends: tuple[str, ...]
    price: int
    days: Fraction
    cannot: tuple[str, ...]  # whole sentences
    to_pay: int  # the party's part of the price, after insurance


class ListedPort(NamedTuple):
    """A ListedPort is all that a port has for one vessel on one day, as plain values."""

    name: str
    point: Point | None
    grade: PortGrade
    population: int
    traits: tuple[str, ...]
    date: Date
    vessel: str
    is_here: bool
    tons_free: Fraction
    berths_free: int
    currency: str
    haggling: SkillResult | None  # how this week's went
    offers: tuple[ListedOffer, ...]
    goods: tuple[ListedGood, ...]
    next: tuple[ListedTrip, ...]  # the best first
    out_of_reach: tuple[OutOfReach, ...]
    repairs: ListedRepairs | None  # unless there is no damage


def listed_offer(offered: OpenOffer) -> ListedOffer:
    """Return the part of an offer that its client would tell anyone."""
    offer = offered.offer
    return ListedOffer(
        offer.name,
        offer.client,
        offer.color,
        offer.to,
        offer.tons,
        offer.passengers,
        round(offer.fee),
        offered.by,
    )


def _with_secrets(offered: OpenOffer) -> ListedOffer:
    offer = offered.offer
    secrets = OfferSecrets(offer.kind, offer.notes, offer.hidden)
    return listed_offer(offered)._replace(secrets=secrets)


def _listed_good(call: PortCall, quote: Quote) -> ListedGood:
    held = held_of(call, quote)
    return ListedGood(
        quote.name,
        quote.tons,
        round(quote.buying_price()),
        round(quote.selling_price()),
        quote.demand,
        held.tons if held else ZERO,
        round(held.paid) if held else None,
        quote.is_hidden,
        whole_sale(call, quote),
    )


def listed_trip(trip: NextTrip) -> ListedTrip:
    return ListedTrip(
        trip.name,
        trip.world.place.point,
        trip.world.grade,
        trip.days,
        " and ".join(term.label for term in trip.trip.fuel),
        round(trip.trip.fuel_cost),
        trip.tons,
        trip.passengers,
        round(trip.income.value),
        round(trip.costs.value),
        trip.profit_a_day,
        trip.arrives,
        trip.on_time,
        trip.left_late,
        trip.tips,
        tuple((e.x, e.y) for e in trip.trip.plan.voyage.waypoint[1:] if not e.within),
        is_planned(trip),
    )


def _repairs(state: CampaignState, call: PortCall) -> ListedRepairs | None:
    ship = state.histories[call.visit.vessel].now.ship
    if ship is None:
        return None
    quote = quote_for_repairs(ship, call.world.grade)
    if not (quote.mends or quote.cannot):
        return None
    price = quote.price.value
    to_pay = claim_for(state, call.visit.vessel, price).to_pay
    return ListedRepairs(quote.mends, round(price), quote.days, quote.cannot, round(to_pay))


def listed_port(state: CampaignState, call: PortCall) -> ListedPort:
    """Return the GM's listing of a port call, with the notes and all that is hidden."""
    visit = call.visit
    return ListedPort(
        name=visit.place.name,
        point=visit.place.point if visit.chart else None,
        grade=call.world.grade,
        population=call.world.population,
        traits=tuple(trait_name(key, call.rules) for key in call.world.traits),
        date=call.date,
        vessel=state.campaign.vessel[visit.vessel].name,
        is_here=visit.is_here,
        tons_free=call.trader.tons_free,
        berths_free=call.trader.berths_free,
        currency=state.campaign.currency,
        haggling=call.haggle.outcome if call.haggle else None,
        offers=tuple(map(_with_secrets, call.offers)),
        goods=tuple(_listed_good(call, quote) for quote in call.goods),
        next=tuple(map(listed_trip, call.next)),
        out_of_reach=tuple(call.out_of_reach),
        repairs=_repairs(state, call),
    )
