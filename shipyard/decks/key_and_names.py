"""This module names a plan's decks, numbers its rooms, and adds what the GM has written."""

import zlib
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from shipyard.decks.geometry import floor_area
from shipyard.decks.plan import Deck, DeckShape, PlanRoom, RoomUse
from shipyard.ships.deck_choices import DeckChoices, room_key

KNOWN_FOR = {  # the word for a deck that has much of each
    RoomUse.CABIN: "cabins",
    RoomUse.BUNKROOM: "cabins",
    RoomUse.PODS: "sleepers",
    RoomUse.SEATING: "seats",
    RoomUse.GARDEN: "gardens",
    RoomUse.HOLD: "cargo",
    RoomUse.HANGAR: "hangar",
    RoomUse.TANK: "fuel",
    RoomUse.WEAPONS: "weapons",
    RoomUse.MACHINERY: "engineering",
    RoomUse.ENGINE_ROOM: "engineering",
    RoomUse.ENGINE: "engineering",
}


def _with_keys(decks: Sequence[Deck]) -> list[list[PlanRoom]]:
    """Return each deck's rooms, with keys for those that no slot asked for, such as airlocks."""
    counts = Counter[str]()
    result = []
    for deck in decks:
        rooms = []
        for room in deck.rooms:
            if not room.key and room.use != RoomUse.CORRIDOR:
                stage = f"stage {deck.stage + 1} " if deck.stage else ""
                if room.use == RoomUse.SHAFT:
                    key = room_key(f"{stage}hull", room.name)
                else:
                    key = room_key(f"{stage}{room.section}", room.name)
                    counts[key] += 1
                    key = f"{key} {counts[key]}"
                room = room._replace(key=key)
            rooms.append(room)
        result.append(rooms)
    return result


def _with_details(room: PlanRoom, choices: DeckChoices) -> PlanRoom:
    details = choices.rooms.get(room.key)
    if details is None:
        return room
    return room._replace(
        usual_name=room.name,
        name=" ".join(details.name.split()) or room.name,
        occupant=" ".join(details.occupant.split()),
        note=details.note,
        is_secret=details.secret and room.can_hide,
    )


def _known_for(rooms: Sequence[PlanRoom]) -> str:
    """Say in a word or two what a deck mostly holds, leaving out what is secret."""
    floors: dict[str, float] = {}
    for room in rooms:
        if room.use in KNOWN_FOR and not room.is_secret:
            word = KNOWN_FOR[room.use]
            # People care more for where they live than for what is largest.
            weight = 3 if word in ("cabins", "seats", "hangar") else 1
            floors[word] = floors.get(word, 0) + floor_area(room.outline) * weight
    words = sorted(floors, key=lambda word: -floors[word])
    if any(room.use == RoomUse.CONTROL and not room.is_secret for room in rooms):
        words.insert(0, "bridge")
    return " and ".join(words[:2])


def _deck_names(decks: Sequence[Deck], has_stages: bool) -> list[str]:
    names: list[str] = []
    for deck in decks:
        alike = [each for each in decks if each.stage == deck.stage and not each.name]
        name = deck.name
        if not name and len(alike) == 1:
            name = "Main deck"
        elif not name:
            word = "Ring deck" if deck.shape == DeckShape.RING else "Deck"
            name = f"{word} {len(names) + 1}"
            if known_for := _known_for(deck.rooms):
                name += f": {known_for}"
        names.append(f"Stage {deck.stage + 1}, {name[0].lower()}{name[1:]}" if has_stages else name)
    return names


def _numbers(keys: Sequence[str], apart: Collection[str]) -> dict[str, int]:
    """Number rooms in order, but scatter those that are set apart over the next hundred.

    The number of one that the players find then says nothing of how many more there are.
    """
    numbers = {key: number for number, key in enumerate((k for k in keys if k not in apart), 1)}
    hundred = (len(keys) // 100 + 1) * 100
    taken: set[int] = set()
    for key in sorted(key for key in keys if key in apart):
        number = hundred + 1 + zlib.crc32(key.encode()) % 89
        while number in taken:
            number += 1
        taken.add(number)
        numbers[key] = number
    return numbers


def _numbered(room: PlanRoom, numbers: Mapping[str, int]) -> PlanRoom:
    return room._replace(number=numbers.get(room.key, 0), usual_name=room.usual_name or room.name)


def labelled(decks: Sequence[Deck], choices: DeckChoices) -> tuple[Deck, ...]:
    """Return decks with their names, and with each room's key, number and details.

    A secret room is numbered apart, so that the players' key has no gap in it.
    """
    rooms = [[_with_details(room, choices) for room in deck] for deck in _with_keys(decks)]
    listed = [room for deck in rooms for room in deck if room.key]
    apart = {key for key, details in choices.rooms.items() if details.found}
    apart.update(room.key for room in listed if room.is_secret)
    numbers = _numbers(list(dict.fromkeys(room.key for room in listed)), apart)
    decks = [
        replace(deck, rooms=tuple(_numbered(room, numbers) for room in own))
        for deck, own in zip(decks, rooms, strict=True)
    ]
    names = _deck_names(decks, any(deck.stage for deck in decks))
    return tuple(replace(deck, name=name) for deck, name in zip(decks, names, strict=True))
