"""This module finds the party's first ship, whose setting is the campaign's."""

from shipyard.campaign.campaign import Campaign
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_builder import linked_document
from shipyard.ships.catalog import built_in_settings
from shipyard.ships.catalog_items_in_design import embedded
from shipyard.ships.design import Damage, Design
from shipyard.ships.setting import Setting


def first_ship_index(state: CampaignState) -> int | None:
    """Return the index of the first of the party's vessels that has a design and no carrier."""
    for index, history in enumerate(state.histories):
        if history.vessel.is_partys and history.first.ship and not history.vessel.aboard:
            return index
    return None


def setting_of(state: CampaignState) -> Setting | None:
    """Return the house rules of the design of the party's first ship, as they are now."""
    index = first_ship_index(state)
    if index is None:
        return None
    history = state.histories[index]
    design = linked_document(history.vessel.design, Design, state.find) or history.first.ship
    assert design
    return design.house_rules or built_in_settings().get(design.setting)


def frozen_copy(ship: Design) -> Design:
    """Return a ship as it was built, in a form that needs no other file."""
    return embedded(ship.edit(damage=Damage()))


def first_ship(state: CampaignState) -> Design | None:
    """Return the design that the usual carrier follows from, without any damage."""
    if state.campaign.ports.first_ship:
        return state.campaign.ports.first_ship
    index = first_ship_index(state)
    ship = None if index is None else state.histories[index].first.ship
    return ship and frozen_copy(ship)


def with_first_ship_frozen(state: CampaignState) -> Campaign:
    """Keep a copy of the party's first ship once ports are on, so that no edit moves the fares."""
    campaign = state.campaign
    if campaign.seed is None or campaign.ports.first_ship:
        return campaign
    ship = first_ship(state)
    return campaign.edit(ports=campaign.ports.edit(first_ship=ship)) if ship else campaign
