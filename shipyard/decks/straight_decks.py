"""This module lays out decks with straight sides: an unrolled ring, and a piece of a large ship."""

import math
from collections.abc import Sequence
from dataclasses import replace

from shipyard.decks.along_spine import lay_section
from shipyard.decks.doors import doors_for
from shipyard.decks.geometry import contains
from shipyard.decks.hull_profile import HullProfile
from shipyard.decks.plan import Deck, DeckShape, Door, DoorKind, Plating
from shipyard.decks.room_needs import CABIN_DEPTH, Placing, RoomNeed, corridor, locker, shaft
from shipyard.decks.room_outlines import rooms_in
from shipyard.decks.section_run import DeckItem, Lobby, RoomBox, SectionBrief
from shipyard.decks.share_among_decks import by_deck
from shipyard.ships.enums import CENTRAL

SKIN = 0.2
DEEP = 13  # the yards from the spine to the wall, for two rows of cabins on each side of a gallery


def straight_deck(items: Sequence[DeckItem], spine: int, depth: int, is_ring: bool) -> Deck:
    """Set rooms along a spine between straight walls. A ring has a door at each end."""
    half_width = spine / 2 + depth
    floor = sum(item.area for item in items if isinstance(item, RoomNeed))
    widths = [half_width] * (math.ceil(floor / depth) + 12 * len(items) + 12)
    if isinstance(items[0], RoomNeed) and items[0].placing == Placing.NOSE:  # it has a bay front
        widths[:depth] = (
            round(half_width - depth * 0.5 * (1 - x / depth) ** 2, 2) for x in range(depth)
        )
    plenty = HullProfile(widths)
    ends = 1 if is_ring else 0  # the yard of spine that leads to each end's door
    run = lay_section(SectionBrief(plenty, spine, CENTRAL, items, False, is_ring, is_ring), ends)
    hull = HullProfile(widths[: math.ceil(run.x) + ends + 1])
    boxes = [box._replace(room=box.room._replace(section=CENTRAL)) for box in run.boxes]
    for left in (0, hull.length - 1) if is_ring else ():
        boxes.append(RoomBox(corridor(CENTRAL), left, left + 1, -half_width, half_width))
    rooms = rooms_in(hull, boxes, spine, [-1])
    doors = doors_for(hull.outline, rooms, spine)
    armor = Plating((hull.outline + hull.outline[:1],), SKIN, ())
    deck = Deck(hull.outline, tuple(rooms), doors, plating=(armor,))
    if not is_ring:
        return deck
    for x, inside in ((0, 0.5), (hull.length, hull.length - 0.5)):
        index = next(n for n, room in enumerate(rooms) if contains(room.outline, (inside, 0)))
        doors += (Door((x, -spine / 2), (x, spine / 2), DoorKind.RING_END, (index,)),)
    return replace(deck, doors=doors, shape=DeckShape.RING)


def spoke() -> Lobby:
    return Lobby(locker(CENTRAL), locker(CENTRAL), shaft(CENTRAL, "Forward Shaft"))


def ring_decks(needs: Sequence[RoomNeed], spine: int, usual_length: float) -> list[Deck]:
    """Lay out the decks of a spun ring, each starting with the shaft that leads to the hull."""
    floor = sum(need.area for need in needs)
    depth = CABIN_DEPTH if floor < 2 * CABIN_DEPTH * usual_length * 1.3 else DEEP
    count = math.ceil(floor / (2 * depth * usual_length * 1.3))
    shares = (share for share in by_deck(needs, count) if share)
    return [straight_deck([spoke(), *share], spine, depth, is_ring=True) for share in shares]
