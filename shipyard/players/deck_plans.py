"""This module makes the players' copy of a ship's deck plans."""

from dataclasses import replace
from functools import lru_cache

from shipyard.decks.lay_out import deck_plan
from shipyard.decks.plan import Deck, DeckPlan, PlanRoom
from shipyard.ships.deck_choices import DeckChoices
from shipyard.ships.design import Design


def _as_seen(room: PlanRoom, choices: DeckChoices) -> PlanRoom:
    details = choices.rooms.get(room.key)
    if details and details.secret:  # an edit has since made it the only way through
        return room._replace(name=room.usual_name, occupant="", note="")
    return room._replace(note="") if room.note else room


def _without_secrets(deck: Deck, choices: DeckChoices) -> Deck:
    shown = [index for index, room in enumerate(deck.rooms) if not room.is_secret]
    places = {index: place for place, index in enumerate(shown)}
    doors = (door for door in deck.doors if all(index in places for index in door.rooms))
    return replace(
        deck,
        rooms=tuple(_as_seen(deck.rooms[index], choices) for index in shown),
        doors=tuple(door._replace(rooms=tuple(places[n] for n in door.rooms)) for door in doors),
    )


@lru_cache(maxsize=8)
def players_deck_plan(design: Design) -> DeckPlan:
    """Return the plans with no notes, and with solid structure where each secret room is.

    It takes the GM's design, and not the players' copy, so that both plans have the same walls.
    """
    plan = deck_plan(design)
    choices = design.decks_with_stages
    decks = tuple(_without_secrets(deck, choices) for deck in plan.decks)
    return replace(plan, decks=decks, is_for_players=True)
