"""This module makes the players' copy of a ship's deck plans."""

from dataclasses import replace
from functools import lru_cache

from shipyard.decks.lay_out import deck_plan
from shipyard.decks.plan import Deck, DeckPlan
from shipyard.ships.design import Design


def _without_secrets(deck: Deck) -> Deck:
    shown = [index for index, room in enumerate(deck.rooms) if not room.is_secret]
    places = {index: place for place, index in enumerate(shown)}
    doors = (door for door in deck.doors if all(index in places for index in door.rooms))
    return replace(
        deck,
        rooms=tuple(deck.rooms[index]._replace(note="") for index in shown),
        doors=tuple(door._replace(rooms=tuple(places[n] for n in door.rooms)) for door in doors),
    )


@lru_cache(maxsize=8)
def players_deck_plan(design: Design) -> DeckPlan:
    """Return the plans with no notes, and with solid structure where each secret room is.

    It takes the GM's design, and not the players' copy, so that both plans have the same walls.
    """
    plan = deck_plan(design)
    return replace(plan, decks=tuple(map(_without_secrets, plan.decks)), is_for_players=True)
