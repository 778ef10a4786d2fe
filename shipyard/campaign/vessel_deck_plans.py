"""This module makes the deck plans of a ship in play, with the craft that are aboard it today.

The craft are changed after the decks are laid out, so that no wall moves when one is launched.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from shipyard.campaign.ships_in_play import CraftAboard, ShipInPlay
from shipyard.decks.geometry import floor_area
from shipyard.decks.lay_out import deck_plan
from shipyard.decks.plan import DeckPlan, ParkedCraft, PlanRoom, RoomUse
from shipyard.decks.slot_rooms import as_parked


def with_rooms(plan: DeckPlan, change: Callable[[PlanRoom], PlanRoom]) -> DeckPlan:
    """Return the plans with a change made to every room."""
    decks = (replace(deck, rooms=tuple(map(change, deck.rooms))) for deck in plan.decks)
    return replace(plan, decks=tuple(decks))


def with_parked(room: PlanRoom, craft: Sequence[ParkedCraft]) -> PlanRoom:
    return room._replace(contents=room.contents._replace(craft=tuple(craft)))


def _hangars(plan: DeckPlan) -> list[PlanRoom]:
    """List the piece of each hangar in which craft are drawn, with the largest first."""
    pieces = [room for deck in plan.decks for room in deck.rooms if room.use == RoomUse.HANGAR]
    pieces.sort(key=lambda room: (not room.contents.craft, -floor_area(room.outline)))
    hangars: dict[str, PlanRoom] = {}
    for piece in pieces:
        hangars.setdefault(piece.key, piece)
    return list(hangars.values())


def _shared_out(
    hangars: Sequence[PlanRoom], aboard: Sequence[CraftAboard]
) -> list[Counter[ParkedCraft]]:
    """Give each craft a berth of its own kind, or else a place in the emptiest hangar."""
    berths = [Counter[str]() for _ in hangars]
    for hangar, spare in zip(hangars, berths, strict=True):
        for each in hangar.contents.craft:
            spare[each.name] += each.number
    parked = [Counter[ParkedCraft]() for _ in hangars]
    visitors = []
    for craft in (as_parked(each.design) for each in aboard):
        place = next((n for n, spare in enumerate(berths) if spare[craft.name]), None)
        if place is None:
            visitors.append(craft)
        else:
            berths[place][craft.name] -= 1
            parked[place][craft] += 1
    for craft in visitors:
        min(parked, key=Counter.total)[craft] += 1
    return parked


def with_craft_aboard(plan: DeckPlan, aboard: Sequence[CraftAboard] | None) -> DeckPlan:
    """Return the plans with only these craft in the hangars. None leaves the design's there."""
    hangars = _hangars(plan)
    if aboard is None or not hangars:
        return plan
    parked = dict(zip(hangars, _shared_out(hangars, aboard), strict=True))

    def refilled(room: PlanRoom) -> PlanRoom:
        if room.use != RoomUse.HANGAR:
            return room
        counts = parked.get(room, Counter()).items()
        return with_parked(room, [craft._replace(number=number) for craft, number in counts])

    return with_rooms(plan, refilled)


@lru_cache(maxsize=4)
def plan_in_play(ship: ShipInPlay) -> DeckPlan:
    """Return the GM's plans of a ship as it stands today, under its own name."""
    return replace(with_craft_aboard(deck_plan(ship.design), ship.craft), name=ship.name)
