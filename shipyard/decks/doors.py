"""This module puts doors between the rooms of a deck, and in its hull.

Each room has one door to a way that leads on. Holds, machinery and common rooms also open into
their like, which gives a second way round.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from shipyard.decks.geometry import (
    TINY,
    Outline,
    Segment,
    SharedSide,
    edges,
    extent,
    floor_area,
    shared_sides,
)
from shipyard.decks.plan import LOADED, OPEN_PLAN, PASSAGES, Door, DoorKind, PlanRoom, RoomUse

HULL = -1  # as the owner of a side
SHORTEST_WALL = 0.3  # virtual tabletops drop a shorter one, so the door takes its place
WIDEST_DOORS = {RoomUse.HOLD: 5, RoomUse.HANGAR: 14}  # in the hull
MOST_BULGE = 0.1  # of the hull beyond a straight door, on average
ROOM_FOR_TWO_DOORS = 7
WORKS = (
    RoomUse.HOLD,
    RoomUse.HANGAR,
    RoomUse.MACHINERY,
    RoomUse.ENGINE_ROOM,
    RoomUse.ENGINE,
    RoomUse.WEAPONS,
)
PUBLIC = (RoomUse.COMMON, RoomUse.GALLEY, RoomUse.GARDEN, RoomUse.SEATING)


def _leads_on(room: PlanRoom) -> bool:
    return room.use in PASSAGES or room.is_walked_through


def _are_alike(one: PlanRoom, other: PlanRoom) -> bool:
    """Say whether two neighbours suit a door between them that neither of them needs."""
    if one.is_secret or other.is_secret or one.section != other.section:
        return False
    uses = {one.use, other.use} - {RoomUse.CORRIDOR}
    return uses.issubset(WORKS) or uses.issubset(PUBLIC)


def _kind_between(one: PlanRoom, other: PlanRoom) -> DoorKind:
    uses = {one.use, other.use}
    if one.section != other.section and _leads_on(one) and _leads_on(other):
        return DoorKind.PRESSURE
    if uses & {RoomUse.AIRLOCK, RoomUse.HANGAR}:
        return DoorKind.PRESSURE
    is_open_plan = _leads_on(one) and _leads_on(other)
    if is_open_plan and uses.issubset((*PASSAGES, *OPEN_PLAN)):
        return DoorKind.OPENING
    return DoorKind.INNER


def _front_sides(room: PlanRoom) -> Iterator[Segment]:
    """Yield the sides of a clockwise outline through which one looks the way that a room faces."""
    angle = math.radians(room.facing)
    x, y = math.cos(angle), math.sin(angle)
    for (x0, y0), (x1, y1) in edges(room.outline):
        if (x1 - x0) * y - (y1 - y0) * x > abs((x1 - x0) * x + (y1 - y0) * y):
            yield (x0, y0), (x1, y1)


class _Way(NamedTuple):
    """This is a wall through which a room could open on a corridor or the like."""

    pair: tuple[int, int]
    beyond: PlanRoom
    side: SharedSide


class _DoorFitter:
    """This collects the doors of one deck, whose middle line is at y = 0."""

    def __init__(self, hull: Outline, rooms: Sequence[PlanRoom], spine: int) -> None:
        self.hull = hull
        self.rooms = rooms
        self.spine = spine
        self.doors: list[Door] = []
        self.joined: set[tuple[int, int]] = set()
        self.leads_on = [_leads_on(room) for room in rooms]
        # Two cabins or the like never open into each other, and most neighbours are such.
        is_shared = [_leads_on(room) or room.use in (*WORKS, *PUBLIC) for room in rooms]
        outer = {*edges(hull), *edges(hull[::-1])}  # which no two rooms share
        sides = []
        for index, room in enumerate(rooms):
            if room.is_small and not is_shared[index]:
                sides += [(edge, index) for edge in _front_sides(room)]
            elif room.enterable:
                sides += [(edge, index) for edge in edges(room.outline) if edge not in outer]
        self.neighbours = {
            pair: wide
            for pair, shared in sorted(shared_sides(sides).items())
            if (is_shared[pair[0]] or is_shared[pair[1]])
            and (wide := [side for side in shared if side.length > 1 - TINY])
        }

    def _cut(self, pair: tuple[int, int], side: SharedSide, middle: float, width: float) -> None:
        start = min(max(middle - width / 2, side.start), side.end - width)
        end = start + width
        if start - side.start < SHORTEST_WALL:
            start = side.start
        if side.end - end < SHORTEST_WALL:
            end = side.end
        first, second = pair
        kind = _kind_between(self.rooms[first], self.rooms[second])
        self.doors.append(Door(side.line.point(start), side.line.point(end), kind, pair))
        self.joined.add(pair)

    def _on_the_grid(self, side: SharedSide, middle: float, width: int) -> float:
        """Move a door's middle so that it fills whole squares, alike to port and starboard."""
        if abs(side.line.dy) < TINY:
            return math.floor(middle - width / 2 + TINY) + width / 2
        if abs(side.line.dx) > TINY:
            return middle
        first = self.spine / 2 + width / 2
        return math.copysign(round(abs(middle) - first + TINY) + first, middle)

    def _one_door(self, pair: tuple[int, int], side: SharedSide) -> None:
        middle = (side.start + side.end) / 2
        if abs(side.line.dx) < TINY and abs(middle) < TINY:
            self._cut(pair, side, 0, min(self.spine, math.floor(side.length + TINY)))
            return
        is_for_cargo = any(self.rooms[index].use in LOADED for index in pair)
        width = 2 if is_for_cargo and side.length >= 6 else 1
        self._cut(pair, side, self._on_the_grid(side, middle, width), width)

    def join_ways(self) -> None:
        """Join the corridors, the shafts and the rooms that they pass through."""
        for pair, sides in self.neighbours.items():
            if not (self.leads_on[pair[0]] and self.leads_on[pair[1]]):
                continue
            one, other = (self.rooms[index] for index in pair)
            is_one_space = one.use in PASSAGES and other.use in PASSAGES
            if is_one_space and one.section == other.section:
                for side in sides:
                    ends = side.line.point(side.start), side.line.point(side.end)
                    self.doors.append(Door(*ends, DoorKind.OPENING, pair))
                self.joined.add(pair)
            else:
                side = max(sides, key=lambda side: side.length)
                is_on_spine = side.start < 0 < side.end
                is_hall = one.use not in PASSAGES and other.use not in PASSAGES
                if is_hall and _are_alike(one, other) and side.length >= ROOM_FOR_TWO_DOORS:
                    for middle in (side.start * 0.6, side.end * 0.6):
                        self._cut(pair, side, self._on_the_grid(side, middle, 1), 1)
                elif is_on_spine or one.section == other.section:
                    self._one_door(pair, side)

    def give_each_room_a_door(self) -> None:
        ways: dict[int, list[_Way]] = defaultdict(list)
        for pair, sides in self.neighbours.items():
            for own, other in (pair, pair[::-1]):
                if self.leads_on[other] and not self.leads_on[own]:
                    ways[own] += [_Way(pair, self.rooms[other], side) for side in sides]
        for own, choices in ways.items():
            if len(choices) > 1:
                rate = partial(self._suits, self.rooms[own])
                choices = [max(reversed(choices), key=rate)]
            ((pair, _, side),) = choices
            self._one_door(pair, side)

    def _suits(self, room: PlanRoom, choice: _Way) -> tuple[float, ...]:
        """Rate a wall for a room's main door. The best is the one that the room backs away from."""
        _, way, side = choice
        angle = math.radians(room.facing)
        square_on = abs(math.cos(angle) * side.line.dy - math.sin(angle) * side.line.dx)
        x, y = side.line.point((side.start + side.end) / 2)
        behind = -(x * math.cos(angle) + y * math.sin(angle))
        is_near = way.section == room.section
        return round(square_on, 3), is_near, round(behind, 3), way.use in PASSAGES, side.length

    def add_second_ways(self) -> None:
        for pair, sides in self.neighbours.items():
            if pair not in self.joined and _are_alike(self.rooms[pair[0]], self.rooms[pair[1]]):
                self._one_door(pair, max(sides, key=lambda side: side.length))

    def open_the_hull(self) -> None:
        """Give each airlock its outer door, and each hold and hangar one on each side."""
        hull_sides = list(edges(self.hull))
        sides = []
        xs: set[int] = set()
        for index, room in enumerate(self.rooms):
            if room.enterable and room.use in (RoomUse.AIRLOCK, *LOADED):
                sides += [(edge, index) for edge in edges(room.outline)]
                left, _, right, _ = extent(room.outline)
                xs.update(range(math.floor(left), math.floor(right) + 1))
        for index, (start, end) in enumerate(hull_sides):
            if math.floor(start[0]) in xs:
                sides.append(((start, end), HULL - index))
        covered = defaultdict(list)
        for (owner, index), shared in shared_sides(sides).items():
            if owner <= HULL < index:
                (x0, y0), (x1, y1) = hull_sides[HULL - owner]
                is_whole = shared[0].length > math.hypot(x1 - x0, y1 - y0) - 1e-4
                if is_whole and abs(x1 - x0) > TINY:  # the flat stern is for the engines
                    covered[index].append(HULL - owner)
        for index, numbers in sorted(covered.items()):
            runs = sorted(_runs(sorted(numbers)), key=len, reverse=True)
            if self.rooms[index].use == RoomUse.AIRLOCK:
                self._hull_door(index, runs[0], 1, DoorKind.OUTER)
                continue
            for run in runs[:2]:
                width = min(WIDEST_DOORS[self.rooms[index].use], self._span(run) * 0.5)
                self._hull_door(index, run, max(1, width), DoorKind.CARGO)

    def _span(self, run: Sequence[int]) -> float:
        return math.dist(self.hull[run[0]], self.hull[(run[-1] + 1) % len(self.hull)])

    def _hull_door(self, room: int, run: list[int], width: float, kind: DoorKind) -> None:
        """Set a door amid some sides of the hull, no wider than the hull's curve allows."""
        door = None
        # This keeps the doors to port and starboard opposite each other.
        runs_forward = self.hull[run[0]][1] > 0
        for count in range(1, len(run) + 1):
            sides = run[(len(run) - count + runs_forward) // 2 :][:count]
            points = [self.hull[n % len(self.hull)] for n in (*sides, sides[-1] + 1)]
            span = self._span(sides)
            if door and floor_area(points) > MOST_BULGE * span:
                break
            if span > 1 - TINY:
                door = Door(points[0], points[-1], kind, (room,))
            if span > width - TINY:
                break
        if door:
            self.doors.append(door)


def _runs(numbers: Sequence[int]) -> Iterator[list[int]]:
    """Split rising numbers wherever one is skipped."""
    for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0]):
        yield [number for _, number in run]


def doors_for(hull: Outline, rooms: Sequence[PlanRoom], spine: int) -> tuple[Door, ...]:
    """Return the doors of a deck whose middle line is at y = 0, given its spine's width."""
    fitter = _DoorFitter(hull, rooms, spine)
    fitter.join_ways()
    fitter.give_each_room_a_door()
    fitter.add_second_ways()
    fitter.open_the_hull()
    return tuple(fitter.doors)
