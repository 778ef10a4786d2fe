"""This module takes a trip's load for a voyage that is already planned, and leaves that plan be."""

from typing import NamedTuple

from shipyard.campaign.campaign import Campaign
from shipyard.campaign.port_actions import with_offer_taken
from shipyard.campaign.port_call import PortCall
from shipyard.campaign.port_visit import port_ahead
from shipyard.campaign.state import CampaignState
from shipyard.ports.where_next import NextTrip


class PlannedStops(NamedTuple):
    """These are the identities of the port where a vessel's next voyage ends, and of its stops."""

    goal: str = ""
    stops: frozenset[str] = frozenset()

    def serves(self, trip: NextTrip) -> bool:
        """Say whether the voyage ends where a trip does, and calls wherever its load is bound."""
        if self.goal != trip.world.place.identity:
            return False
        return all(offer.goal == self.goal or offer.goal in self.stops for offer in trip.load)


def planned_stops(state: CampaignState, index: int) -> PlannedStops:
    trip = state.histories[index].trip
    ahead = port_ahead(state, index)
    if not (trip and ahead):
        return PlannedStops()
    stops = (line.position.identity for line in trip.lines if line.is_planned and line.is_travel)
    return PlannedStops(ahead.place.identity, frozenset(stops))


def with_load_taken(state: CampaignState, call: PortCall, trip: NextTrip) -> Campaign:
    by_id = {each.offer.id: each for each in call.offers}
    for part in trip.load:
        state = state.after(with_offer_taken(state, call, by_id[part.id], part.size))
    return state.campaign
