"""This module makes the players' copy of the deck plans of a ship that is in play."""

from dataclasses import replace
from functools import lru_cache

from shipyard.campaign.ships_in_play import ShipInPlay
from shipyard.campaign.vessel_deck_plans import with_craft_aboard, with_parked, with_rooms
from shipyard.decks.plan import DeckPlan, PlanRoom
from shipyard.players.deck_plans import players_deck_plan
from shipyard.players.fights import UNKNOWN_IN_FIGHT
from shipyard.players.name_masking import Mask, renaming


def _masked(room: PlanRoom, mask: Mask) -> PlanRoom:
    room = with_parked(room, [each._replace(name=mask(each.name)) for each in room.contents.craft])
    return room._replace(
        name=mask(room.name), usual_name=mask(room.usual_name), occupant=mask(room.occupant)
    )


def _as_strangers_know_it(room: PlanRoom) -> PlanRoom:
    return with_parked(room._replace(harm=None, occupant="", holds=""), ())


def players_name_of(ship: ShipInPlay) -> str:
    """Return what the players call a ship, before any secret place in that is masked."""
    if ship.is_partys:
        return ship.name
    return ship.shown_as or UNKNOWN_IN_FIGHT


def players_plan_of(ship: ShipInPlay, mask: Mask, tells_all: bool = False) -> DeckPlan:
    """Return a ship's plans as the players may see them, under the name that they know it by.

    Of a ship that is not theirs they get only the rooms, unless `tells_all` adds its damage,
    occupants and craft. Nothing adds a note, a secret room or a secret name.
    """
    craft = ship.craft and tuple(each for each in ship.craft if not each.is_secret)
    plan = with_craft_aboard(players_deck_plan(ship.design), craft)
    name = players_name_of(ship)
    if not ship.is_partys:
        rename = renaming({ship.name: name})
        plan = with_rooms(plan, lambda room: _masked(room, rename))
        if not tells_all:
            plan = with_rooms(plan, _as_strangers_know_it)
    once_each = lru_cache(maxsize=None)(mask)  # most rooms share their names
    return replace(with_rooms(plan, lambda room: _masked(room, once_each)), name=mask(name))
