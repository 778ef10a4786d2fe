"""This module makes the GM's edits to a campaign's ports, which the log does not tell."""

import random
from collections.abc import Mapping

from shipyard.base_model import FrozenMap, folded
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.campaign_setting import frozen_copy, setting_of
from shipyard.campaign.port_call import prepared_at
from shipyard.campaign.port_visit import PortVisit, sizes_taken
from shipyard.campaign.state import CampaignState
from shipyard.errors import RefusedError
from shipyard.ports.market import TypedGood
from shipyard.ports.offers import Offer, week_of
from shipyard.ports.port_rules import port_rules
from shipyard.ports.port_setup import PreparedPort

LARGEST_NEW_SEED = 999_999


def new_seed() -> int:
    return random.randint(1, LARGEST_NEW_SEED)


def _with_port(state: CampaignState, visit: PortVisit, port: PreparedPort) -> Campaign:
    """Store what is prepared at a port, less the changes to offers whose week has passed."""
    campaign = state.campaign
    past = min(visit.week, week_of(state.hours_of(visit.vessel)))
    port = port.edit(offer=[each for each in port.offer if each.week is None or each.week >= past])
    others = [each for each in campaign.ports.prepared if each.place != port.place]
    prepared = [*others, port] if port.offer or port.good else others
    return campaign.edit(ports=campaign.ports.edit(prepared=prepared))


def _free_id(state: CampaignState, port: PreparedPort) -> str:
    used = {*sizes_taken(state), *(offer.id for offer in port.offer)}
    ids = (f"{port.place[:400]}/{number}" for number in range(1, len(used) + 2))
    return next(each for each in ids if each not in used)


def _standing(state: CampaignState, visit: PortVisit, offer: Offer) -> Offer:
    """Return a week's offer as one that waits for the party, with the days that it now allows."""
    today = state.date(visit.hours).day - state.campaign.start.day
    due = offer.due_day(today)
    return offer.edit(week=None, days=None if due is None else max(0, due - today))


def with_offer(state: CampaignState, visit: PortVisit, offer: Offer) -> Campaign:
    """Add an offer that has no id to a port, or else replace the one that has its id.

    An offer that is edited before the party is there stands until it is taken.
    """
    places = state.places
    if not places.has(offer.to) and (nearest := places.nearest(offer.to)):
        raise RefusedError(f"there is no {offer.to} on the map; did you mean {nearest}?")
    to, to_id = places.identified(offer.to)
    if (to_id or to) == visit.place.identity:
        raise RefusedError(f"it is at {to} already. Say where it goes")
    port = prepared_at(state, visit.place)
    offer = offer.edit(id=offer.id or _free_id(state, port), to=to, to_id=to_id)
    if offer.week is not None and not (visit.is_here or offer.hidden):
        offer = _standing(state, visit, offer)
    by_id = {each.id: each for each in (*port.offer, offer)}
    return _with_port(state, visit, port.edit(offer=list(by_id.values())))


def without_offer(state: CampaignState, visit: PortVisit, offer_id: str) -> Campaign:
    """Remove an offer that the GM added, or put back one that the GM changed."""
    port = prepared_at(state, visit.place)
    kept = [each for each in port.offer if each.id != offer_id]
    return _with_port(state, visit, port.edit(offer=kept))


def with_good(state: CampaignState, visit: PortVisit, good: TypedGood) -> Campaign:
    """Store what the GM has typed for a good at a port. With nothing typed, it is put back."""
    port = prepared_at(state, visit.place)
    goods = [each for each in port.good if folded(each.name) != folded(good.name)]
    if good != TypedGood(name=good.name):
        goods.append(good)
    return _with_port(state, visit, port.edit(good=goods))


def with_port_rules(state: CampaignState, changes: Mapping[str, object]) -> Campaign:
    """Replace the campaign's own changes to the port rules, or refuse any that cannot be used."""
    ports = state.campaign.ports.edit(rules=changes)
    setting = setting_of(state)
    port_rules(setting.ports if setting else FrozenMap(), ports.rules)
    return state.campaign.edit(ports=ports)


def with_fares_set_by(state: CampaignState, index: int) -> Campaign:
    """Make a vessel, as it is now, the usual carrier."""
    ship = state.histories[index].now.ship
    if ship is None:
        raise RefusedError(f"{state.campaign.vessel[index].name} has no design")
    return state.campaign.edit(
        ports=state.campaign.ports.edit(first_ship=frozen_copy(ship), is_carrier=True)
    )
