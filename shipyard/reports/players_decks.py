"""This module gathers what the players' screen shows of a deck plan: its decks, title and key."""

from dataclasses import replace
from typing import NamedTuple

from shipyard.campaign.ships_in_play import ShipInPlay
from shipyard.decks.geometry import extent
from shipyard.decks.plan import Deck, PlanRoom
from shipyard.errors import RefusedError
from shipyard.players.fights import outward_look
from shipyard.players.name_masking import Mask
from shipyard.players.vessel_deck_plans import players_plan_of
from shipyard.reports.deck_key import KeyEntry, key_of
from shipyard.reports.deck_sheets import check_has_decks
from shipyard.reports.vessel_summary import condition_text

DeckPart = tuple[float, float, float, float]  # its left, top, right and bottom, in yards


class DeckView(NamedTuple):
    """This says how much of a ship's plans the GM has chosen to show."""

    deck: int | None = None  # None shows them all
    part: DeckPart | None = None  # of that deck
    tells_all: bool = False  # of another's ship, the damage, occupants and craft too


class SeenDecks(NamedTuple):
    """This holds the decks that the players are shown, with the GM's secrets taken out."""

    name: str
    which: str  # such as "All decks"
    condition: str
    decks: tuple[Deck, ...]
    part: DeckPart | None
    key: tuple[KeyEntry, ...]
    damaged: frozenset[int]  # rooms, by their numbers


def _as_in_key(deck: Deck, part: DeckPart | None) -> Deck:
    """Keep the rooms that are in view, with nothing that would lengthen or break up their lines."""
    rooms = (room._replace(holds="") for room in deck.rooms if _overlaps(room, part))
    return replace(deck, rooms=tuple(rooms), doors=())


def _overlaps(room: PlanRoom, part: DeckPart | None) -> bool:
    if part is None:
        return True
    left, top, right, bottom = extent(room.outline)
    part_left, part_top, part_right, part_bottom = part
    return left < part_right and right > part_left and top < part_bottom and bottom > part_top


def seen_condition(ship: ShipInPlay) -> str:
    """Say how hurt a ship is: in figures if it is the party's, and otherwise as it looks."""
    if ship.is_partys:
        return condition_text(ship.design, frozenset())
    return outward_look(ship.design).capitalize()


def seen_decks(ship: ShipInPlay, view: DeckView, mask: Mask) -> SeenDecks:
    """Return what the players see of a ship's plans.

    Raise RefusedError if the ship has none, or no longer has the chosen deck.
    """
    plan = players_plan_of(ship, mask, view.tells_all)
    check_has_decks(plan)
    decks = plan.decks
    if view.deck is not None:
        decks = decks[view.deck : view.deck + 1]
    if not decks:
        raise RefusedError("The ship no longer has that deck.")
    which = decks[0].name if len(decks) == 1 else "All decks"
    if view.part:
        which += " (part)"
    key = tuple(key_of((_as_in_key(deck, view.part) for deck in decks), for_players=True))
    damaged = frozenset(room.number for deck in decks for room in deck.rooms if room.harm)
    return SeenDecks(plan.name, which, seen_condition(ship), decks, view.part, key, damaged)
