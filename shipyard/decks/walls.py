"""This module works out a deck's walls from its rooms, with a gap for each door."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from shipyard.decks.geometry import TINY, Point, Segment, Stretch, by_line, edges
from shipyard.decks.plan import Deck

ROOM, HULL, GAP = range(3)  # whose a stretch of a line is


class WallKind(Enum):
    """A wall is the hull itself, a bulkhead between two sections, or any other."""

    HULL = auto()
    BULKHEAD = auto()
    INNER = auto()


class Wall(NamedTuple):
    """This is one straight piece of wall. No two overlap."""

    start: Point
    end: Point
    kind: WallKind


def _gaps(deck: Deck) -> Iterator[Segment]:
    """Yield what each door cuts out. One in the hull may span several of the hull's sides."""
    corners = {point: index for index, point in enumerate(deck.hull)}
    for door in deck.doors:
        if len(door.rooms) == 1 and door.start in corners and door.end in corners:
            index = corners[door.start]
            while index != corners[door.end]:
                following = (index + 1) % len(deck.hull)
                yield deck.hull[index], deck.hull[following]
                index = following
        else:
            yield door.start, door.end


def _standing(stretches: list[Stretch]) -> list[Stretch]:
    """Return the parts of one line that are wall, each owned by the hull or by a room."""
    changes = [(each.start, 1, each.owner) for each in stretches]
    changes += [(each.end, -1, each.owner) for each in stretches]
    depth = [0, 0, 0]
    walls: list[Stretch] = []
    before = 0.0
    for along, change, owner in sorted(changes):
        if along - before > TINY and not depth[GAP] and (depth[HULL] or depth[ROOM]):
            whose = HULL if depth[HULL] else ROOM
            if walls and walls[-1].owner == whose and before - walls[-1].end < TINY:
                before = walls.pop().start
            walls.append(Stretch(before, along, whose))
        depth[owner] += change
        before = along
    return walls


@lru_cache(maxsize=128)
def walls_of(deck: Deck) -> tuple[Wall, ...]:
    """Return every wall of a deck, the hull included."""
    sides = [(edge, HULL) for edge in edges(deck.hull)]
    sides += [(edge, ROOM) for room in deck.rooms for edge in edges(room.outline)]
    sides += [(gap, GAP) for gap in _gaps(deck)]
    walls = []
    for line, stretches in by_line(sides):
        inner = WallKind.INNER
        if abs(line.dx) < TINY and any(abs(x + line.offset) < TINY for x in deck.bulkheads):
            inner = WallKind.BULKHEAD
        for start, end, owner in _standing(stretches):
            kind = WallKind.HULL if owner == HULL else inner
            walls.append(Wall(line.point(start), line.point(end), kind))
    return tuple(walls)
