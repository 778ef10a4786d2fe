"""This module describes a ship as it stands in play, whether it is a vessel or only in a fight."""

from typing import NamedTuple

from shipyard.campaign.campaign import Campaign
from shipyard.campaign.state import CampaignState
from shipyard.combat.fight import Fighter
from shipyard.ships.design import Design


class CraftAboard(NamedTuple):
    """This is a vessel that is in another's hangar today."""

    name: str
    design: Design
    is_secret: bool  # it is the GM's, and has no name for the players


class ShipInPlay(NamedTuple):
    """This is one ship as it stands today, with whose it is and the craft that it has aboard."""

    name: str
    design: Design  # with its damage
    is_partys: bool = True
    shown_as: str = ""  # to the players, if it is not theirs
    craft: tuple[CraftAboard, ...] | None = None  # None takes those that the design stows


def _craft_aboard(state: CampaignState, index: int) -> tuple[CraftAboard, ...]:
    found = []
    for history in state.craft_by_carrier.get(index, ()):
        vessel, now = history.vessel, history.now
        if now.ship and now.position.aboard and not now.is_gone:
            is_secret = not (vessel.is_partys or vessel.shown_as)
            found.append(CraftAboard(vessel.name, now.ship, is_secret))
    return tuple(found)


def _name_in_last_fight(campaign: Campaign, identity: str) -> tuple[str, bool]:
    """Return the players' name for a vessel in its latest fight, and whether that is going on."""
    for fight in reversed(campaign.fight):
        for fighter in fight.fighter:
            if fighter.vessel == identity:
                return fighter.shown_as, not fight.is_over
    return "", False


def vessel_in_play(state: CampaignState, index: int) -> ShipInPlay | None:
    """Return a vessel as it is today, or None if it has no design or has left the campaign."""
    history = state.histories[index]
    vessel, now = history.vessel, history.now
    if now.ship is None or now.has_retired:
        return None
    shown_as = vessel.shown_as
    fought_as, is_fighting = _name_in_last_fight(state.campaign, vessel.identity)
    if fought_as and (is_fighting or not shown_as):
        shown_as = fought_as
    return ShipInPlay(
        vessel.name, now.ship, vessel.is_partys, shown_as, _craft_aboard(state, index)
    )


def fighter_in_play(fighter: Fighter, is_partys: bool) -> ShipInPlay:
    return ShipInPlay(fighter.name, fighter.ship, is_partys, fighter.shown_as)
