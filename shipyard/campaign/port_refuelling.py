"""This module says whether a port has fuel, and fills a vessel's tanks there."""

from shipyard.campaign.campaign import Campaign
from shipyard.campaign.deal_previews import fuel_quote
from shipyard.campaign.entries import ChangeFuel
from shipyard.campaign.last_prices import fuel_price
from shipyard.campaign.port_call import PortCall
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_actions import recorded
from shipyard.errors import RefusedError
from shipyard.ports.neighborhood import Neighborhood


def has_fuel(state: CampaignState, call: PortCall) -> bool:
    """Say whether a port has fuel. One that is on no map is taken to have some."""
    visit = call.visit
    seed = state.campaign.seed
    if visit.chart is None or seed is None:
        return True
    return Neighborhood(visit.chart, visit.place, seed, call.rules).has_fuel(visit.place)


def _filling(state: CampaignState, index: int) -> ChangeFuel:
    vessel = state.campaign.vessel[index].identity
    return ChangeFuel(vessel=vessel, refuel=True, price=fuel_price(state, index))


def cost_to_fill(state: CampaignState, index: int) -> int | None:
    """Return what it would cost to fill a vessel's tanks, or None if they have no room."""
    now = state.histories[index].now
    if not now.rules.counted(0):
        return None
    quote = fuel_quote(_filling(state, index), now.rules, now.state)
    return None if list(quote.levels) == list(now.state.levels) else quote.cost


def with_tanks_filled(state: CampaignState, call: PortCall) -> Campaign:
    index = call.visit.vessel
    if not (call.visit.is_here and has_fuel(state, call)) or call.visit.place.skim:
        raise RefusedError("no fuel is sold here")
    if cost_to_fill(state, index) is None:
        raise RefusedError("the tanks are full")
    return recorded(state, index, _filling(state, index))
