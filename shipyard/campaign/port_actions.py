"""This module carries out what the party does in a port: taking work, trading and setting out.

Each returns the edited campaign, whose results have yet to be stored, or raises RefusedError.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from shipyard.base_model import folded
from shipyard.campaign import entries as kinds
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.crew import best_at
from shipyard.campaign.next_voyage import next_voyage, with_next_voyage
from shipyard.campaign.port_call import OpenOffer, PortCall
from shipyard.campaign.port_traders import without_route
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_actions import recorded, with_voyage, without_plan
from shipyard.errors import RefusedError
from shipyard.maps.route_to_legs import retraced
from shipyard.ports.market import Quote
from shipyard.ports.offers import Offer
from shipyard.ports.trips import Trip, paced_like
from shipyard.ports.where_next import GoodsAboard, NextTrip
from shipyard.ships.room_for_loads import food_a_day
from shipyard.travel.leg_edits import given_up
from shipyard.travel.navigation.crew_skills import SkillAboard
from shipyard.travel.voyage import Voyage
from shipyard.travel.voyage_name import name_from_ends, renamed_with_its_ends
from shipyard.units import ZERO, counted

MERCHANT = "Merchant"


def _check_is_here(state: CampaignState, call: PortCall) -> None:
    if not call.visit.is_here:
        name = state.campaign.vessel[call.visit.vessel].name
        raise RefusedError(f"{name} is not at {call.visit.place.name}")


def _job_for(call: PortCall, offered: OpenOffer, part: Offer) -> kinds.TakeJob:
    stats = call.trader.stats
    job = kinds.Job(
        name=part.name,
        to=part.to,
        to_id=part.to_id,
        tons=part.tons,
        passengers=part.passengers,
        fee=part.fee,
        food=food_a_day(stats, 1) if stats and part.passengers else ZERO,
        by=offered.by,
        offer=part.id,
    )
    text = f"For {part.client}" if part.client else ""
    return kinds.TakeJob(vessel="-", job=job, text=text, notes=part.notes)


def _with_parts_taken(state: CampaignState, call: PortCall, parts: Sequence[Offer]) -> Campaign:
    by_id = {each.offer.id: each for each in call.offers}
    for part in parts:
        job = _job_for(call, by_id[part.id], part)
        state = state.after(recorded(state, call.visit.vessel, job))
    return state.campaign


def with_offer_taken(
    state: CampaignState, call: PortCall, offered: OpenOffer, size: Fraction | None = None
) -> Campaign:
    """Take on an offer, or only so many of its tons or passengers. Room is not checked."""
    _check_is_here(state, call)
    part = offered.offer
    if size is not None and size != part.size:
        if not part.can_be_split:
            raise RefusedError("this client will not split the load")
        if not 0 < size <= part.size or (part.passengers and size.denominator != 1):
            unit = "ton" if part.tons else "passenger"
            raise RefusedError(f"take any part of the {counted(part.size, unit)} on offer")
        part = part.part(size)
    return _with_parts_taken(state, call, [part])


def held_of(call: PortCall, quote: Quote) -> GoodsAboard | None:
    held = (each for each in call.trader.goods if folded(each.name) == folded(quote.name))
    return next(held, None)


class WholeSale(NamedTuple):
    """This is what all of one good aboard would fetch here, which lowers its price as it sells."""

    price: Fraction  # of a ton
    fetches: int
    gain: int  # over what it cost


def whole_sale(call: PortCall, quote: Quote) -> WholeSale | None:
    held = held_of(call, quote)
    if held is None:
        return None
    price = quote.selling_price(held.tons)
    return WholeSale(price, round(held.tons * price), round(held.tons * (price - held.paid)))


def most_to_buy(call: PortCall, quote: Quote) -> Fraction:
    """Return the largest lot of a good that is for sale, fits the holds and can be paid for."""
    return max(ZERO, min(quote.most_for(call.trader.purse), call.trader.tons_free))


def with_goods_bought(
    state: CampaignState, call: PortCall, quote: Quote, tons: Fraction
) -> Campaign:
    """Buy a lot at the price that the market asks for one of that size. Room is not checked."""
    _check_is_here(state, call)
    if not 0 < tons <= quote.tons:
        raise RefusedError(f"the market has {counted(quote.tons, 'ton')} of {quote.name}")
    lot = kinds.Lot(name=quote.name, tons=tons, price=quote.buying_price(tons))
    return recorded(state, call.visit.vessel, kinds.Buy(vessel="-", buy=lot))


def with_goods_sold(state: CampaignState, call: PortCall, quote: Quote, tons: Fraction) -> Campaign:
    """Sell a lot at the price that the market pays for one of that size."""
    _check_is_here(state, call)
    held = held_of(call, quote)
    aboard = held.tons if held else ZERO
    if not 0 < tons <= aboard:
        raise RefusedError(f"the holds have {counted(aboard, 'ton')} of {quote.name}")
    sale = kinds.Sale(name=quote.name, tons=tons, price=quote.selling_price(tons))
    return recorded(state, call.visit.vessel, kinds.Sell(vessel="-", sell=sale))


def haggler(state: CampaignState, index: int) -> SkillAboard:
    vessel = state.campaign.vessel[index]
    return best_at(MERCHANT, vessel.crew, vessel.crew_quality)


def with_haggling(state: CampaignState, call: PortCall, roll: int) -> Campaign:
    """Record the crew's Merchant roll on 3d, of which a port allows one a week."""
    _check_is_here(state, call)
    if call.haggle:
        raise RefusedError("the crew has already haggled here this week")
    skill = haggler(state, call.visit.vessel).level
    return recorded(state, call.visit.vessel, kinds.Haggle(vessel="-", skill=skill, roll=roll))


def plans_ahead(state: CampaignState, index: int) -> int:
    """Return how many voyages a vessel has planned and not begun, which a new trip replaces."""
    history = state.histories[index]
    ahead = state.voyages[index][history.current :]
    return sum(not (each.voyage.log or each.is_missing) for each in ahead)


def _voyage_for(state: CampaignState, call: PortCall, trip: Trip) -> Voyage:
    """Return a priced trip as a voyage on the vessel's whole map."""
    visit = call.visit
    assert visit.link
    atlas = state.chart(visit.link)
    assert atlas
    route = [each.edit(within=(*visit.within, *each.within)) for each in trip.plan.voyage.waypoint]
    blank = without_route(next_voyage(state, visit.vessel)).edit(map=visit.link)
    voyage = paced_like(retraced(blank, atlas, route), trip)
    return voyage.edit(name=name_from_ends(voyage))


def with_trip_taken(state: CampaignState, call: PortCall, chosen: NextTrip) -> Campaign:
    """Take a trip's best load and plan its voyage, in place of any plans that have not begun.

    A voyage that is under way ends at this port.
    """
    _check_is_here(state, call)
    index = call.visit.vessel
    history = state.histories[index]
    if any(each.voyage.log for each in state.voyages[index][history.current + 1 :]):
        raise RefusedError(
            f"{history.vessel.name} has played a voyage that comes after its next one. "
            "Fly or remove that next one first"
        )
    if history.trip and history.is_under_way:
        voyage = history.trip.plan.voyage
        ended = renamed_with_its_ends(voyage, given_up(voyage))
        state = state.after(with_voyage(state, index, history.current, ended))
    campaign = _with_parts_taken(state, call, chosen.load)
    for number in reversed(range(history.current, len(state.voyages[index]))):
        stored = state.voyages[index][number]
        if not (stored.voyage.log or stored.is_missing):
            campaign = without_plan(state.after(campaign), index, number)
    state = state.after(campaign)
    return with_next_voyage(state, index, _voyage_for(state, call, chosen.trip))
