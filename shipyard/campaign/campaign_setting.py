"""This module finds the party's first ship, whose setting is the campaign's."""

from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_builder import linked_document
from shipyard.ships.catalog import built_in_settings
from shipyard.ships.design import Design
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
