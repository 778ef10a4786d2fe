"""This module makes the players' copy of a port call: only what their crew could know."""

from collections.abc import Iterator, Sequence
from functools import cache

from shipyard.base_model import folded
from shipyard.campaign.listed_port import (
    ListedGood,
    ListedOffer,
    ListedPort,
    ListedTrip,
    listed_offer,
    listed_port,
)
from shipyard.campaign.next_voyage import map_of
from shipyard.campaign.port_call import OpenOffer, OutOfReach, PortCall
from shipyard.campaign.port_planned_trip import calling_with_plan
from shipyard.campaign.port_visit import PortVisit, port_ahead, port_named, present_port
from shipyard.campaign.state import CampaignState
from shipyard.errors import RefusedError
from shipyard.maps.map_model import Chart
from shipyard.pausable_work import Work
from shipyard.players.campaigns import mask_of
from shipyard.players.maps import players_map
from shipyard.players.name_masking import UNCHARTED, Mask
from shipyard.players.voyages import players_copy
from shipyard.ports.market import goods_by_name
from shipyard.ports.port_rules import port_rules
from shipyard.ports.worlds import trait_name
from shipyard.travel.plan import Plan

NOT_THE_PARTYS = "The players see a port only as one of the party's vessels finds it."


@cache
def _stock_words() -> frozenset[str]:
    """Return every word that Shipyard's own offers, goods and traits are made of."""
    rules = port_rules()
    phrases = [phrase for _, listed in rules.words for phrase in listed]
    phrases += (name for name, _ in goods_by_name(rules, {}).values())
    phrases += (trait_name(key, rules) for key in rules.trait)
    return frozenset(" ".join(phrases).split())


def _unless_stock(text: str, mask: Mask) -> str:
    """Mask a text unless it is Shipyard's own, where a gap would give a secret name away."""
    return text if _stock_words().issuperset(text.split()) else mask(text)


def _is_secret(visit: PortVisit, mask: Mask) -> bool:
    return visit.place.hidden or any(mask(n) != n for n in (*visit.within, visit.place.name))


def known_port_named(state: CampaignState, index: int, name: str) -> PortVisit:
    """Return today's visit to a named place, and refuse a hidden one just as an unknown one."""
    mask = mask_of(state)
    present = present_port(state, index)
    if present and folded(name) == folded(present.place.name) and not _is_secret(present, mask):
        return present
    near = present or port_ahead(state, index)
    chart = near.chart if near and near.chart else state.chart(map_of(state, index))
    if chart is None:
        raise RefusedError(f"There is no map on which to find {name}.")
    is_all_secret = near and any(mask(each) != each for each in near.within)
    known = Chart() if is_all_secret else players_map(chart)
    return port_named(state, index, known.place[known.find(name)].name)


def _seen_offer(offered: OpenOffer, mask: Mask) -> ListedOffer:
    def seen(text: str) -> str:
        return mask(text) if offered.is_typed else _unless_stock(text, mask)

    offer = listed_offer(offered)
    return offer._replace(
        name=seen(offer.name), client=seen(offer.client), color=seen(offer.color), to=mask(offer.to)
    )


def _seen_goods(call: PortCall, port: ListedPort, mask: Mask) -> Iterator[ListedGood]:
    """Yield the market's goods, less any that are there only since some ship once bought them."""
    usual = goods_by_name(call.rules, {})
    for quote, good in zip(call.goods, port.goods, strict=True):
        if folded(good.name) in usual:
            yield good._replace(name=_unless_stock(good.name, mask))
        elif quote.typed or good.aboard:
            yield good._replace(name=mask(good.name))


def _seen_trip(trip: ListedTrip, mask: Mask) -> ListedTrip:
    return trip._replace(
        to=mask(trip.to),
        fuel=mask(trip.fuel),
        left_late=tuple(map(mask, trip.left_late)),
        tips=tuple(tip._replace(name=_unless_stock(tip.name, mask)) for tip in trip.tips),
    )


def players_call(
    state: CampaignState, visit: PortVisit, also: Sequence[str] = ()
) -> Work[PortCall]:
    """Work out a port call in which nothing hidden counts, on the vessel's own voyage or off it."""
    mask = mask_of(state)

    def seen(plan: Plan) -> Plan | None:
        route = plan.voyage.waypoint
        if any(mask(name) != name for each in route for name in (each.place, *each.within)):
            return None
        copy = players_copy(plan, state.chart(plan.voyage.map)).plan
        kept = {each.id for each in copy.voyage.waypoint}
        # The copy's waypoints have lost the ids by which a job knows its goal.
        return Plan(copy.voyage.edit(waypoint=[e for e in route if e.id in kept]), copy.ship)

    return calling_with_plan(state, visit, seen, also)


def players_port(state: CampaignState, visit: PortVisit) -> Work[ListedPort]:
    """Work out the players' copy of a port in small steps, or refuse and say why they have none.

    It is always today's, since the date of an arrival that is yet to come may follow from a secret.
    A hidden port that the party is at has no name, and no trips that would show where it lies.
    """
    if not state.is_partys(visit.vessel):
        raise RefusedError(NOT_THE_PARTYS)
    mask = mask_of(state)
    is_secret = _is_secret(visit, mask)
    if is_secret and not visit.is_here:
        raise RefusedError(f"{visit.place.name} is hidden from the players.")
    visit = visit._replace(hours=state.hours_of(visit.vessel))
    call = yield from players_call(state, visit)
    port = listed_port(state, call)
    repairs = port.repairs
    port = port._replace(
        traits=tuple(_unless_stock(trait, mask) for trait in port.traits),
        vessel=mask(port.vessel),
        offers=tuple(_seen_offer(each, mask) for each in call.offers),
        goods=tuple(_seen_goods(call, port, mask)),
        next=tuple(_seen_trip(trip, mask) for trip in port.next),
        out_of_reach=tuple(OutOfReach(mask(name), mask(why)) for name, why in port.out_of_reach),
        repairs=repairs
        and repairs._replace(
            mends=tuple(map(mask, repairs.mends)), cannot=tuple(map(mask, repairs.cannot))
        ),
    )
    if is_secret:
        return port._replace(name=UNCHARTED.capitalize(), point=None, next=(), out_of_reach=())
    return port
