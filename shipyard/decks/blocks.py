"""This module plans a ship that is too large to draw room by room.

One sheet shows each system as a block. Two more show its control room and some typical cabins.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from shipyard.decks.cabin_rows import LOUNGE_DEPTH
from shipyard.decks.living_quarters import (
    SLEEPING,
    contents_of,
    habitat_rooms,
    use_of,
    with_amenities,
)
from shipyard.decks.plan import Deck, RoomContents, RoomUse
from shipyard.decks.room_needs import (
    CABIN_DEPTH,
    DeckLevel,
    Placing,
    RoomNeed,
    airlock,
    computers,
    shaft,
    small_room,
    suit_locker,
)
from shipyard.decks.section_run import DeckItem, Lobby
from shipyard.decks.slot_rooms import (
    LEAST_MACHINERY,
    control_room,
    in_order,
    parked_craft,
    rooms_of,
    share_of_slot,
    system_room,
    unfilled_slots,
)
from shipyard.decks.straight_decks import straight_deck
from shipyard.ships.enums import CENTRAL, SECTIONS
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.statistics import Stats
from shipyard.units import counted, number

TYPICAL_CABINS = 35
MOST_STATIONS_DRAWN = 200
SPINE = 2


def _contents(part: InstalledSystem) -> RoomContents:
    if not part.counts:
        return RoomContents()
    rooms = [contents_of(room, count) for room, count in part.rooms]
    return RoomContents(
        cabins=sum(each.cabins for each in rooms),
        beds=sum(each.beds for each in rooms),
        seats=int(part.seats),
        stations=part.stations,
        cots=sum(each.cots for each in rooms) + part.stretchers,
        pods=sum(each.pods for each in rooms),
        turrets=part.turrets,
        fixed_mounts=part.mounts_fitted - part.turrets,
        craft=parked_craft(part),
    )


def _summary(part: InstalledSystem, contents: RoomContents) -> str:
    """Say what a block holds, such as '600 cabins' or '5,000 tons'."""
    tons = part.hold_tons + part.hangar_tons + part.fuel_tons
    counts = (
        (contents.stations, "station"),
        (contents.cabins, "cabin"),
        (contents.pods, "chamber"),
        (contents.cots, "sickbay bed"),
        (contents.seats, "seat"),
        (part.areas, "area"),
        (contents.turrets, "turret"),
        (contents.fixed_mounts, "fixed mount"),
    )
    phrases = [counted(count, word) for count, word in counts if count and part.counts]
    if tons and part.counts:
        phrases.append(f"{number(tons)} tons")
    return ", ".join(phrases)


def _block(part: InstalledSystem, floor: float) -> Iterator[RoomNeed]:
    contents = _contents(part)
    # A large floor makes it enterable, as anything is in a ship of this size.
    for need in rooms_of(part, LEAST_MACHINERY * 3, with_people=False)[:1]:
        room = need.room
        placing = need.placing
        if contents.stations:
            room = system_room(part, RoomUse.CONTROL)
        elif part.counts and part.rooms:
            room = system_room(part, RoomUse.CABIN)
        elif contents.seats:
            room = system_room(part, RoomUse.SEATING, "seats")
        room = room._replace(contents=contents, is_block=True, holds=_summary(part, contents))
        area = floor * share_of_slot(part) * (0.5 if room.use == RoomUse.CONTROL else 1)
        yield RoomNeed(room, area, DeckLevel.LIVING, stretches=True, placing=placing)


def blocks_of_stage(stats: Stats, floor: float) -> list[RoomNeed]:
    """Return a block for each system of one stage, given the floor of a whole slot."""
    needs = [need for part in stats.installed.values() for need in _block(part, floor)]
    needs += (need._replace(level=DeckLevel.LIVING) for need in unfilled_slots(stats, floor))
    result = []
    for section in SECTIONS:
        own = [need for need in needs if need.room.section == section]
        result += in_order(own, stats.whole.decks.layout)
    return result


def _way_in() -> Lobby:
    return Lobby(airlock(CENTRAL), suit_locker(CENTRAL), shaft(CENTRAL, "Lift"))


def control_room_needs(stats: Stats) -> list[RoomNeed]:
    """Return the first control room, and the rooms that its crew would have beside it."""
    part = next((part for part in stats.parts if part.stations), None)
    if part is None:
        return []
    need = control_room(part, LEAST_MACHINERY)._replace(placing=Placing.NOSE)
    stations = min(part.stations, MOST_STATIONS_DRAWN)
    room = need.room._replace(contents=RoomContents(stations=stations))
    heads = system_room(part, RoomUse.HEAD, "head")._replace(name="Heads", kind="head")
    bridge = need._replace(room=room, area=need.area * stations / part.stations)
    return [bridge, small_room(computers(room)), small_room(heads)]


def typical_cabin_needs(stats: Stats) -> list[RoomNeed]:
    """Return some cabins of the first habitat that has any, with what comes with them."""
    for part in stats.parts:
        kinds = [(room, count) for room, count in part.rooms if use_of(room) in SLEEPING]
        if kinds:
            total = sum(count for _, count in kinds)
            needs: list[RoomNeed] = []
            for room, count in kinds:
                share = math.ceil(TYPICAL_CABINS * count / total)
                needs += islice(habitat_rooms(part, room, count), share)
            return with_amenities(needs, stats.stage, part.address.section)
    return []


def control_room_sheet(needs: Sequence[RoomNeed]) -> Deck:
    area = max(need.area for need in needs)
    depth = max(CABIN_DEPTH, round(math.sqrt(area) * 0.52))
    deck = straight_deck([*needs, _way_in()], SPINE, depth, is_ring=False)
    return replace(deck, name="Control room", remark="Drawn in full", is_detail=True)


def typical_cabins_sheet(needs: Sequence[RoomNeed], is_ring: bool) -> Deck:
    items: list[DeckItem] = [_way_in(), *needs]
    deck = straight_deck(items, SPINE, LOUNGE_DEPTH, is_ring)
    return replace(deck, name="Typical cabins", remark="Drawn in full", is_detail=True)
