"""This module shows a fight as the party sees it: each enemy's name and look, but no figures."""

from typing import NamedTuple

from shipyard.campaign.fight_actions import as_it_stands, open_fight
from shipyard.campaign.state import CampaignState
from shipyard.combat.armor_and_screens import in_action
from shipyard.players.name_masking import Mask
from shipyard.ships.design import Design

UNKNOWN_IN_FIGHT = "Unknown ship"


class Sighting(NamedTuple):
    """A sighting is the name and visible condition of a ship that the party meets in a fight."""

    name: str
    look: str


class SeenFight(NamedTuple):
    """This is what the players see of the current fight: its round, and the other ships."""

    round: int
    ships: tuple[Sighting, ...]


def outward_look(ship: Design) -> str:
    """Say in a word or two how hurt a ship looks from outside."""
    damage = ship.damage
    stats = in_action(ship)
    if damage.wrecked:
        return "a wreck"
    if stats.dhp_left <= 0:
        return "crippled"
    if stats.dhp_left * 2 <= stats.dst_hp.value:
        return "badly holed"
    return "holed" if damage.dhp_lost else "unharmed"


def players_fight(state: CampaignState, mask: Mask) -> SeenFight | None:
    """Return what the party sees of the current fight, or None if they are not in one.

    A ship is unknown until the GM gives it a name for the players.
    """
    number = open_fight(state.campaign)
    if number is None:
        return None
    fight = as_it_stands(state, state.campaign.fight[number])
    vessels = {vessel.identity: vessel for vessel in state.campaign.vessel}
    others = [
        each
        for each in fight.fighter
        if not (each.vessel in vessels and vessels[each.vessel].is_partys)
    ]
    if len(others) == len(fight.fighter):  # none of the party is there to see it
        return None
    ships = []
    for count, each in enumerate(others, 1):
        shown = each.shown_as
        if not shown and each.vessel in vessels:
            shown = vessels[each.vessel].shown_as
        unknown = f"{UNKNOWN_IN_FIGHT} {count}" if len(others) > 1 else UNKNOWN_IN_FIGHT
        ships.append(Sighting(mask(shown) or unknown, outward_look(each.ship)))
    return SeenFight(fight.round, tuple(ships))
