"""This module finds the craft that a vessel's design stows, but that are not yet vessels."""

from collections.abc import Iterable
from fractions import Fraction

from shipyard.campaign.entries import Refit
from shipyard.campaign.kept_hull import craft_beyond, craft_of
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_builder import linked_document
from shipyard.ships.design import Design, StowedCraft
from shipyard.ships.statistics import evaluate
from shipyard.units import ZERO


def _craft_belonging_to(state: CampaignState, index: int) -> list[StowedCraft]:
    """List a carrier's craft as they joined. One that is away, sold or lost is still among them."""
    found = []
    for history in state.craft_by_carrier.get(index, ()):
        link = history.vessel.design
        if ship := linked_document(link, Design, state.find) or history.first.ship:
            found.append(StowedCraft(ship=ship, follows=link if link.document else None))
    return found


def craft_to_add(state: CampaignState, index: int, design: Design) -> list[StowedCraft]:
    """Return the craft that a vessel would be short of, if it had this design.

    One that follows no design of its own is given that of any sister aboard.
    """
    if not craft_of(design):
        return []
    own = _craft_belonging_to(state, index)
    sisters = {each.ship.name: each for each in own}
    missing = []
    for craft in craft_beyond(craft_of(design), own):
        if craft.follows is None and (sister := sisters.get(craft.ship.name)):
            craft = craft.edit(ship=sister.ship, follows=sister.follows)
        missing.append(craft)
    return missing


def missing_craft(state: CampaignState, index: int) -> list[StowedCraft]:
    """Return the craft that a vessel lacks, while it is new or has just come out of the yard.

    Once it has set out without them, that is taken to be what the GM wants.
    """
    history = state.histories[index]
    now = history.now
    if now.ship is None or now.is_gone or history.is_under_way or not craft_of(now.ship):
        return []
    in_port = (line for line in history.stages[history.current].stay.lines if not line.is_planned)
    if history.current and not any(type(line.entry) is Refit for line in in_port):
        return []
    return craft_to_add(state, index, now.ship)


def price_of_craft(craft: Iterable[StowedCraft]) -> Fraction:
    """Return what some craft cost new, with those that they stow in turn."""
    price = ZERO
    for each in craft:
        price += each.count * (evaluate(each.ship).cost.value + price_of_craft(craft_of(each.ship)))
    return price
