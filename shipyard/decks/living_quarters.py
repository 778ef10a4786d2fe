"""This module turns habitats into cabins and other rooms, and adds what comes with cabins."""

import math
from collections.abc import Iterator, Sequence

from shipyard.decks.plan import PlanRoom, RoomContents, RoomUse
from shipyard.decks.room_needs import DeckLevel, RoomNeed, small_room
from shipyard.ships.catalog_items import Room
from shipyard.ships.deck_choices import room_key
from shipyard.ships.enums import HullSection
from shipyard.ships.installed_system import InstalledSystem

BUNKS = 3  # a room that sleeps this many is a bunkroom
FEW_CABINS = 2  # so few have no common room, and share any galley that is further forward
CABINS_PER_GALLEY = 40
CABINS_PER_HEAD = 12
COMMON_FLOOR = 2.5  # for each cabin
LEAST_COMMON_FLOOR = 20
# These are gathered into wards and stores, with so many to a room that is two cabins large.
GATHERED = {RoomUse.SICKBAY: 4, RoomUse.PODS: 12, RoomUse.HOLD: 4}
SLEEPING = (RoomUse.CABIN, RoomUse.BUNKROOM)


def use_of(room: Room) -> RoomUse:
    """Say what a habitat's room is for. Its figures decide, so a house-ruled room is drawn too."""
    signs = (
        (RoomUse.CELL, room.prison),
        (RoomUse.BUNKROOM, room.sleeps >= BUNKS),
        (RoomUse.CABIN, room.sleeps),
        (RoomUse.HOLD, room.cargo_tons),
        (RoomUse.PODS, room.hibernates or room.cabins < 1),
        (RoomUse.SICKBAY, room.patients_per_medic or room.short_term_passengers == 1),
        (RoomUse.SHOP, room.short_term_crew and room.short_term_passengers),
        (RoomUse.MEETING, room.short_term_passengers),
        (RoomUse.LAB, room.short_term_crew and room.cost),
        (RoomUse.OFFICE, room.short_term_crew),
        (RoomUse.TELEPORT, (room.copy_of or room.id).startswith("teleport")),
    )
    return next((use for use, applies in signs if applies), RoomUse.WORKSHOP)


def contents_of(room: Room, count: int) -> RoomContents:
    """Count what so many of one kind of room hold between them."""
    use = use_of(room)
    return RoomContents(
        cabins=count if room.sleeps else 0,
        beds=count * room.sleeps,
        cots=count if use == RoomUse.SICKBAY else 0,
        pods=count if use == RoomUse.PODS else 0,
    )


def rooms_drawn(room: Room, count: int) -> int:
    """Return how many rooms a plan has for so many of one kind."""
    return math.ceil(count / GATHERED.get(use_of(room), 1))


def habitat_rooms(part: InstalledSystem, room: Room, count: int) -> Iterator[RoomNeed]:
    """Yield the rooms of one kind in a habitat."""
    use = use_of(room)
    most = GATHERED.get(use, 1)
    name = room.name.replace("Sickbay Bed", "Sickbay")
    for number in range(rooms_drawn(room, count)):
        held = min(most, count - number * most)
        is_double = held * 2 > most if use in GATHERED else room.cabins >= 2
        key = room_key(part.address.key, f"{room.id} {number + 1}")
        planned = PlanRoom(
            key,
            name,
            room.id,
            use,
            part.address.section,
            part.address,
            contents=contents_of(room, held),
            harm=part.harm,
        )
        yield small_room(planned, 2 if is_double else 1)


def _amenities(owner: str, number: int, cabins: Sequence[RoomNeed]) -> Iterator[RoomNeed]:
    """Yield a galley, a common room and heads for some cabins, as part of the middle one's slot."""
    middle = cabins[len(cabins) // 2]
    count = len(cabins)

    def room(name: str, kind: str, use: RoomUse, mark: str = "") -> PlanRoom:
        key = room_key(owner, f"{kind} {number}{mark}")
        return middle.room._replace(key=key, name=name, kind=kind, use=use, contents=RoomContents())

    yield small_room(room("Galley", "galley", RoomUse.GALLEY), 2 if count > 20 else 1)
    for mark in "abcd"[: math.ceil(count / CABINS_PER_HEAD)]:
        yield small_room(room("Heads", "head", RoomUse.HEAD, mark))
    if count > FEW_CABINS:
        floor = max(LEAST_COMMON_FLOOR, count * COMMON_FLOOR)
        common = room("Common Room", "common_room", RoomUse.COMMON)
        yield RoomNeed(common, floor, DeckLevel.LIVING, stretches=True, least_length=3)


def with_amenities(needs: Sequence[RoomNeed], stage: int, section: HullSection) -> list[RoomNeed]:
    """Return one section's rooms, with a galley, heads and a common room amid its cabins."""
    places = [index for index, need in enumerate(needs) if need.room.use in SLEEPING]
    owner = f"stage {stage + 1} {section}" if stage else section
    lots = math.ceil(len(places) / CABINS_PER_GALLEY)
    result = list(needs)
    for lot in reversed(range(lots)):
        own = places[len(places) * lot // lots : len(places) * (lot + 1) // lots]
        # An even number of cabins ahead of them keeps the two sides alike.
        at = own[len(own) // 4 * 2]
        added = _amenities(owner, lot + 1, [needs[index] for index in own])
        result[at:at] = [need._replace(order=needs[at].order) for need in added]
    return result
