"""This module works out where a ship's systems have gone between two versions of its design.

What the GM wrote about a room is kept under its slot, and has to go with the system.
"""

from collections.abc import Callable, Hashable, Mapping

from shipyard.ships.deck_choices import SlotMoves
from shipyard.ships.design import EMPTY, Design, Slot
from shipyard.ships.slot_address import Address, addresses
from shipyard.ships.slot_fittings import fittings_of
from shipyard.ships.slot_spans import span_of

Systems = Mapping[Address, Slot]
# These are the signs that two slots hold the same system, from the surest to the weakest.
LIKENESSES: tuple[Callable[[Address, Slot], Hashable], ...] = (
    lambda address, slot: (address, fittings_of(slot), slot.name),
    lambda address, slot: (fittings_of(slot), slot.name),
    lambda address, slot: (address, fittings_of(slot)),
    lambda address, slot: fittings_of(slot),
    lambda address, slot: (address, slot.system),
    lambda address, slot: slot.system,
)


def systems_of(design: Design) -> Systems:
    """Return a ship's systems. One that fills three slots is at the first, as its rooms are."""
    return {
        address: slot
        for address, slot in design.all_slots()
        if slot.system and not (slot.larger and span_of(design, address)[0] != address)
    }


def recorded_moves(before: Design, after: Design) -> dict[Address, Address]:
    """Return where the GM has put each whole slot's contents, as two versions of a design say."""
    if before.moved_from == after.moved_from:
        return {}
    now_at = {after.moved_from.get(each.key, each.key): each for each in addresses()}
    moves = {old: now_at.get(before.moved_from.get(old.key, old.key), old) for old in addresses()}
    return {old: new for old, new in moves.items() if old != new}


def _confirmed(
    had: Systems, has: Systems, recorded: Mapping[Address, Address]
) -> dict[Address, Address]:
    """Return those of the recorded moves that end at the system that they began with."""
    places: dict[Address, Address] = {}
    for old, slot in had.items() if recorded else ():
        new = recorded.get(old.whole, old)._replace(part=old.part)
        if new != old and has.get(new, EMPTY).system == slot.system and new not in places.values():
            places[old] = new
    return places


def moves_of(had: Systems, has: Systems, recorded: Mapping[Address, Address]) -> SlotMoves:
    """Return a function that gives the slot which now holds each slot's system.

    What is not `recorded`, such as an edit to the file, is worked out from the systems' likeness.
    No two slots lead to the same one, and with the arguments exchanged each leads back again.
    """
    places = _confirmed(had, has, recorded)
    ends = set(places.values())
    differing = (each for each in {**had, **has} if had.get(each, EMPTY) != has.get(each, EMPTY))
    changed = sorted({*differing, *places, *ends}, key=lambda address: address.key)
    left = [address for address in changed if address in had and address not in places]
    arrived = [address for address in changed if address in has and address not in ends]
    for likeness in LIKENESSES:
        waiting: dict[Hashable, list[Address]] = {}
        for new in arrived:
            waiting.setdefault(likeness(new, has[new]), []).append(new)
        for old in list(left):
            if alike := waiting.get(likeness(old, had[old])):
                places[old] = alike.pop(0)
                left.remove(old)
                arrived.remove(places[old])
    # A slot that was overwritten leads to the one that was vacated, as it does in a drag.
    came_from = {new: old for old, new in places.items()}
    for overwritten in came_from.keys() - places.keys():
        vacated = overwritten
        while vacated in came_from:
            vacated = came_from[vacated]
        places[overwritten] = vacated
    return lambda address: places.get(address, address)


def moves_between(before: Design, after: Design) -> SlotMoves:
    return moves_of(systems_of(before), systems_of(after), recorded_moves(before, after))


def with_rooms_following(before: Design, after: Design) -> Design:
    """Keep rooms' names and notes with their systems, after an edit that refills some slots."""
    moved = moves_of(systems_of(before), systems_of(after), {})
    return after.edit(decks=after.decks.with_slots_moved(moved))
