"""This module makes the GM's edits to a ship's deck plans. Each returns a new design."""

from collections.abc import Callable, Collection

from shipyard.decks.plan import DeckPlan, PlanRoom
from shipyard.errors import RefusedError
from shipyard.ships.deck_choices import LAYOUTS, MOST_SWAPS, DeckChoices, DeckDirection, RoomDetails
from shipyard.ships.design import Design


def with_room_changed(
    design: Design, key: str, change: Callable[[RoomDetails], RoomDetails]
) -> Design:
    """Change a room's name, occupant, note or secrecy."""
    return design.with_room_details(key, change(design.decks_with_stages.details_of(key)))


def with_room_found(choices: DeckChoices, key: str, is_found: bool) -> DeckChoices:
    """Reveal a secret room in play, which changes no number in the key, or make a room secret."""
    details = choices.details_of(key).edit(secret=not is_found, found=is_found)
    return choices.with_rooms({key: details})


def keys_without_rooms(design: Design, plan: DeckPlan) -> list[str]:
    """List the rooms that the GM has written about, but that the GM's plan no longer has."""
    present = {room.key for deck in plan.decks for room in deck.rooms}
    return [key for key in design.decks.rooms if key not in present]


def without_details(design: Design, keys: Collection[str]) -> Design:
    return design.edit(decks=design.decks.with_rooms(dict.fromkeys(keys, RoomDetails())))


def with_details_moved(design: Design, key: str, room: PlanRoom) -> Design:
    """Give all that is written about one room to another, which must have nothing of its own."""
    details = design.decks.details_of(key)
    if room.key in design.decks.rooms:
        raise RefusedError(f"{room.name} has details of its own. Clear those first.")
    if details.secret and not room.can_hide:
        raise RefusedError(f"These are a secret room's details, and {room.name} cannot be secret.")
    return design.edit(decks=design.decks.with_rooms({key: RoomDetails(), room.key: details}))


def swap_groups(plan: DeckPlan) -> list[set[str]]:
    """Return the keys of the rooms that can change places, by stage, detail sheet and size."""
    groups: dict[tuple[int, int | None, bool], set[str]] = {}
    for index, deck in enumerate(plan.decks):
        for room in deck.rooms:
            if room.can_swap:
                group = deck.stage, index if deck.is_detail else None, room.is_small
                groups.setdefault(group, set()).add(room.key)
    return list(groups.values())


def with_rooms_swapped(design: Design, plan: DeckPlan, one: PlanRoom, other: PlanRoom) -> Design:
    """Have two rooms of a design's plan change places, or say in a refusal why they cannot."""
    for room in (one, other):
        if not room.can_swap:
            raise RefusedError(
                f"{room.name} has a fixed place in the hull. Rooms beside a corridor, such as "
                "cabins and holds, can be swapped."
            )
    if one.is_small != other.is_small:
        small, large = (one, other) if one.is_small else (other, one)
        raise RefusedError(
            f"{large.name} would not fit where {small.name} is. Swap a cabin with another small "
            "room, and a hold with another large one."
        )
    pair = {one.key, other.key}
    if not any(pair <= group for group in swap_groups(plan)):
        raise RefusedError(
            f"{one.name} and {other.name} cannot be swapped, because they are in different stages "
            "or on sheets of different scales."
        )
    if one.key == other.key:
        return design
    swaps = design.decks.swaps
    if swaps and set(swaps[-1]) == pair:
        return design.edit(decks=design.decks.edit(swaps=swaps[:-1]))
    if len(swaps) >= MOST_SWAPS:
        raise RefusedError(f"A ship keeps {MOST_SWAPS:,} swaps. Put the swapped rooms back first.")
    return design.edit(decks=design.decks.edit(swaps=[*swaps, (one.key, other.key)]))


def without_swaps(design: Design) -> Design:
    return design.edit(decks=design.decks.edit(swaps=()))


def with_next_layout(design: Design) -> Design:
    return design.edit(decks=design.decks.edit(layout=(design.decks.layout + 1) % LAYOUTS))


def with_first_layout(design: Design) -> Design:
    return design.edit(decks=design.decks.edit(layout=0))


def with_direction(design: Design, direction: DeckDirection | None) -> Design:
    """Lay the decks along the hull or across it, or with None as its gravity suggests."""
    return design.edit(decks=design.decks.edit(direction=direction))
