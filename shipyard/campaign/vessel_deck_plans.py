"""This module makes the deck plans of a ship in play, with the craft that are aboard it today.

The craft are changed after the decks are laid out, so that no wall moves when one is launched.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from shipyard.campaign.ships_in_play import CraftAboard, ShipInPlay
from shipyard.decks.lay_out import deck_plan
from shipyard.decks.plan import DeckPlan, ParkedCraft, PlanRoom, RoomUse
from shipyard.decks.slot_rooms import CRAFT_LENGTH, CRAFT_WIDTH
from shipyard.ships.design import Design


def with_rooms(plan: DeckPlan, change: Callable[[PlanRoom], PlanRoom]) -> DeckPlan:
    """Return the plans with a change made to every room."""
    decks = (replace(deck, rooms=tuple(map(change, deck.rooms))) for deck in plan.decks)
    return replace(plan, decks=tuple(decks))


def with_parked(room: PlanRoom, craft: Sequence[ParkedCraft]) -> PlanRoom:
    return room._replace(contents=room.contents._replace(craft=tuple(craft)))


def _parked(design: Design) -> ParkedCraft:
    length = float(design.catalog.hull.length_yd.at(design.sm))
    return ParkedCraft(design.name, 1, length * CRAFT_LENGTH, length * CRAFT_WIDTH)


def _berthed(plan: DeckPlan, aboard: Sequence[CraftAboard]) -> dict[str, list[ParkedCraft]]:
    """Share some craft among a plan's hangars, and return those in each, by its key.

    Each takes a berth of its own kind, or else any empty one that is long enough.
    """
    hangars = {
        room.key: room.contents.craft
        for deck in plan.decks
        for room in deck.rooms
        if room.use == RoomUse.HANGAR and room.contents.craft
    }
    berths = [(key, berth) for key, own in hangars.items() for berth in own]
    spare = [berth.number for _, berth in berths]
    counts: dict[str, dict[ParkedCraft, int]] = {key: {} for key in hangars}

    def park(craft: ParkedCraft, takes_any: bool) -> bool:
        for place, (key, berth) in enumerate(berths):
            suits = takes_any or berth.name == craft.name
            if spare[place] and suits and craft.length <= berth.length:
                spare[place] -= 1
                counts[key][craft] = counts[key].get(craft, 0) + 1
                return True
        return False

    visitors = [each for each in map(_parked, (e.design for e in aboard)) if not park(each, False)]
    for craft in visitors:
        park(craft, True)
    return {
        key: [craft._replace(number=number) for craft, number in own.items()]
        for key, own in counts.items()
    }


def with_craft_aboard(plan: DeckPlan, aboard: Sequence[CraftAboard] | None) -> DeckPlan:
    """Return the plans with only these craft in the hangars. None leaves the design's there."""
    if aboard is None:
        return plan
    berthed = _berthed(plan, aboard)

    def refilled(room: PlanRoom) -> PlanRoom:
        return with_parked(room, berthed[room.key]) if room.contents.craft else room

    return with_rooms(plan, refilled)


@lru_cache(maxsize=4)
def plan_in_play(ship: ShipInPlay) -> DeckPlan:
    """Return the GM's plans of a ship as it stands today, under its own name."""
    return replace(with_craft_aboard(deck_plan(ship.design), ship.craft), name=ship.name)
