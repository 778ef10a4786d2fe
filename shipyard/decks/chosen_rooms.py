"""This module applies those of a GM's choices that come before the layout."""

import re
from collections.abc import Sequence

from shipyard.decks.living_quarters import SLEEPING
from shipyard.decks.room_needs import Placing, RoomNeed
from shipyard.ships.deck_choices import DeckChoices, slot_of


def _sort_of_room(key: str) -> str:
    """Return what a key says that a room is, such as 'luxury cabin'."""
    return re.sub(r" \d+$", "", key.partition(": ")[2])


def _rehoused(needs: Sequence[RoomNeed], choices: DeckChoices) -> list[RoomNeed]:
    """Give the key of each cabin that has left the ship to a vacant one of its sort, if any.

    What the GM wrote then shows there, and goes back when the first cabin does.
    """
    result = list(needs)
    present = {need.room.key for need in needs}
    vacant = [
        index
        for index, need in enumerate(needs)
        if need.room.use in SLEEPING
        and not need.room.is_block
        and need.room.key not in choices.rooms
    ]
    for key in sorted(choices.rooms.keys() - present) if vacant else ():
        home, sort = slot_of(key), _sort_of_room(key)
        nearness = {
            index: (slot == home, slot.whole == home.whole, slot.section == home.section, index)
            for index in vacant
            if home
            and (slot := needs[index].room.slot)
            and slot.stage == home.stage
            and _sort_of_room(needs[index].room.key) == sort
        }
        if nearness:
            index = max(nearness, key=nearness.__getitem__)
            vacant.remove(index)
            result[index] = needs[index]._replace(room=needs[index].room._replace(key=key))
    return result


def as_chosen(needs: Sequence[RoomNeed], choices: DeckChoices) -> list[RoomNeed]:
    """Mark the secret rooms, find cabins for those who have lost theirs, and make the swaps."""
    result = []
    for need in _rehoused(needs, choices):
        details = choices.rooms.get(need.room.key)
        is_secret = bool(details and details.secret)
        can_swap = need.placing == Placing.BESIDE
        result.append(
            need._replace(
                room=need.room._replace(
                    is_secret=is_secret, can_swap=can_swap, is_small=bool(need.modules)
                )
            )
        )
    places = {need.room.key: index for index, need in enumerate(result) if need.room.can_swap}
    for one, other in choices.swaps:
        if one in places and other in places:
            first, second = places[one], places[other]
            result[first], result[second] = (
                result[second].in_place_of(result[first]),
                result[first].in_place_of(result[second]),
            )
            places[one], places[other] = second, first
    return result
