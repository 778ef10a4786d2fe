"""This module holds a ship in play for export, so that the players' version is what they know."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from shipyard.base_model import folded
from shipyard.campaign.problems import all_missing
from shipyard.campaign.ships_in_play import ShipInPlay, vessel_in_play
from shipyard.campaign.vessel_deck_plans import plan_in_play
from shipyard.decks.plan import DeckPlan
from shipyard.errors import InputError, RefusedError
from shipyard.players.campaigns import mask_of
from shipyard.players.name_masking import Mask
from shipyard.players.ships import masked_ship, players_ship
from shipyard.players.vessel_deck_plans import players_name_of, players_plan_of
from shipyard.ships.design import Design
from shipyard.units import first_few
from shipyard.workspace.campaign_open_save import state_in

ONLY_ITS_ROOMS = (
    "The players know only the rooms of a ship that is not theirs, so only its deck plans have a "
    "players' version. To hand them its figures, open its design and export that."
)


class ExportedShip(NamedTuple):
    """This holds a vessel, or a ship in a fight, with what decides how the players see it."""

    ship: ShipInPlay
    find_mask: Callable[[], Mask]  # this may refuse, which must not stop the GM's own version
    tells_all: bool = False  # of another's ship, the damage, occupants and craft too

    @property
    def name(self) -> str:
        return self.ship.name

    @property
    def design(self) -> Design:
        """This is the GM's design, with the ship's damage and under its own name."""
        return self.ship.design.edit(name=self.name)

    def deck_plan(self, for_players: bool) -> DeckPlan:
        """Return the plans that the GM's window shows, or those that the players' screen does."""
        if for_players:
            return players_plan_of(self.ship, self.find_mask(), self.tells_all)
        return plan_in_play(self.ship)

    def players_name(self) -> str:
        return self.find_mask()(players_name_of(self.ship))

    def players_design(self, keeps_trips: bool) -> Design:
        """Return the players' copy of their own ship. Raise RefusedError for any other."""
        if not self.ship.is_partys:
            raise RefusedError(ONLY_ITS_ROOMS)
        return masked_ship(players_ship(self.design, keeps_trips), self.find_mask())


def open_vessel(path: Path, name: str) -> ExportedShip:
    """Open a campaign's file for one vessel as it is today, or raise InputError."""
    state, notices = state_in(path)
    if all_missing(state):
        raise InputError(f"{path}: {' '.join(notices)}")
    index = state.campaign.indexes().get(folded(name))
    if index is None:
        names = first_few([vessel.name for vessel in state.campaign.vessel], 10)
        raise InputError(f"{path}: it has no vessel called '{name}'; it has {names or 'none'}")
    ship = vessel_in_play(state, index)
    if ship is None:
        raise InputError(f"{path}: {name} has no design, or is no longer in the campaign")
    return ExportedShip(ship, partial(mask_of, state))
