"""This module lays out a large saucer, sphere or station as blocks round a ring corridor.

The front hull is still at the left, and the rear at the right. Cores lie inside the ring.
"""

from collections.abc import Iterator, Sequence

from shipyard.decks.circles import Circle, sector
from shipyard.decks.doors import doors_for
from shipyard.decks.outside_parts import plating
from shipyard.decks.plan import Deck, DeckShape, PlanRoom, RoomUse
from shipyard.decks.room_needs import DeckLevel, Placing, RoomNeed, airlock, corridor, shaft
from shipyard.ships.enums import CENTRAL, FRONT, REAR
from shipyard.ships.statistics import Stats

SECTORS = 72
NOSE = 3 * SECTORS // 4  # the corner at the left, counted clockwise from the top
HALF = SECTORS // 2
HUB = Circle(4, 12)
INNER, OUTER = Circle(10, 12), Circle(12, SECTORS)  # the ring corridor's walls
LEAST_RADIUS = 24
AIRLOCK_DEPTH = 3


def _sectors_for(needs: Sequence[RoomNeed], sectors: int) -> list[int]:
    """Share out some sectors by floor, with at least one for each room."""
    counts = [1] * len(needs)
    for _ in range(sectors - len(needs) if needs else 0):
        counts[max(range(len(needs)), key=lambda n: needs[n].area / counts[n])] += 1
    return counts


def _side(needs: Sequence[RoomNeed], hull: Circle, turn: int) -> Iterator[PlanRoom]:
    """Yield the rooms of one side, going aft clockwise (1) or the other way (-1)."""
    corner = NOSE
    for need, count in zip(needs, _sectors_for(needs, HALF), strict=True):
        start, end = sorted((corner / SECTORS, (corner + turn * count) / SECTORS))
        corner += turn * count
        inner = OUTER
        if need.room.use == RoomUse.AIRLOCK:
            inner = Circle(hull.radius - AIRLOCK_DEPTH, SECTORS)
            yield corridor(CENTRAL)._replace(outline=sector(OUTER, inner, start, end))
        outline = sector(inner, hull, start, end)
        yield need.room._replace(outline=outline, facing=(start + end) * 180 - 90)


def _inside_the_ring(cores: Sequence[RoomNeed]) -> Iterator[PlanRoom]:
    """Yield the hub, a spoke to each side, the ring itself, and the cores ahead and astern."""
    yield shaft(CENTRAL, "Central Shaft")._replace(outline=HUB.outline)
    for start in (0, 0.5):
        yield corridor(CENTRAL)._replace(outline=sector(HUB, INNER, start - 1 / 12, start + 1 / 12))
        yield corridor(CENTRAL)._replace(outline=sector(INNER, OUTER, start, start + 0.5))
    for need, middle in zip(cores, (0.75, 0.25), strict=False):
        outline = sector(HUB, INNER, middle - 1 / 6, middle + 1 / 6)
        yield need.room._replace(outline=outline, facing=middle * 360 + 90)


def disc_of_blocks(stats: Stats, needs: Sequence[RoomNeed], airlocks: int, radius: int) -> Deck:
    """Set blocks round the rim from nose to tail, to port and starboard in turn."""
    hull = Circle(max(LEAST_RADIUS, radius), SECTORS)
    inboard = (need for need in needs if need.placing in (Placing.CORE, Placing.NOSE))
    cores = [need for need in inboard if need.room.slot and need.room.slot.is_core][:2]
    rim = [need for need in needs if need not in cores]
    sides = rim[::2], rim[1::2]
    for turn, side in enumerate(sides):
        locks = (airlocks + 1 - turn) // 2
        blocks = len(side)
        for number in range(locks, 0, -1):
            section = (FRONT, CENTRAL, REAR)[3 * (number - 1) // locks]
            lock = RoomNeed(airlock(section), 0, DeckLevel.LIVING)
            side.insert(round(blocks * number / (locks + 1)), lock)
    placed = [*_side(sides[0], hull, 1), *_side(sides[1], hull, -1), *_inside_the_ring(cores)]
    asked = {need.room.key: number for number, need in enumerate(needs)}
    rooms = sorted(placed, key=lambda room: asked.get(room.key, len(asked)))
    spans = {FRONT: [(7, 11)], CENTRAL: [(11, 13), (5, 7)], REAR: [(1, 5)]}  # as on a clock
    armor = [
        plating(stats, section, (tuple(hull.arc(start / 12, end / 12)) for start, end in hours))
        for section, hours in spans.items()
    ]
    doors = doors_for(hull.outline, rooms, 1)
    return Deck(hull.outline, tuple(rooms), doors, DeckShape.ROUND, tuple(armor))
