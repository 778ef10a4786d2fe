"""This module keeps track of one room's floor while pieces are set on it."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from shipyard.decks.furnishing.footprints import FloorBox, Footprint, box_round, free_boxes
from shipyard.decks.furnishing.pieces import SQUARE_ON, Piece, PieceSize
from shipyard.decks.furnishing.room_shape import RoomShape
from shipyard.decks.geometry import Point, Segment, contains, edges, extent, floor_area

WALL_GAP = 0.11  # from a wall's middle to the back of a piece, so that both lines show
DOORWAY = 0.9  # the depth that is kept clear inside a door
LANE = 0.9
LEAST_FOR_A_WALKWAY = 6.5  # yards across
SHARPEST_BEND = 32  # degrees; a wall carries on round any less


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def degrees_apart(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)


def ahead(x: float, y: float, angle: float, distance: float) -> Point:
    turn = math.radians(angle)
    return x + math.cos(turn) * distance, y + math.sin(turn) * distance


class RoomWall:
    """This is one wall of a room, straight or gently curved, with the room on its right."""

    def __init__(self, points: Sequence[Point], is_on_a_grid: bool) -> None:
        self.points = points
        self.is_on_a_grid = is_on_a_grid
        self.distances = [0, *accumulate(math.dist(*side) for side in pairwise(points))]
        self.length = self.distances[-1]
        self.middle = self.point(self.length / 2)
        before, after = self.point(self.length * 0.4), self.point(self.length * 0.6)
        self.inward = bearing(before, after) + 90

    def point(self, along: float) -> Point:
        index = min(max(1, bisect(self.distances, along)), len(self.points) - 1)
        start, end = self.distances[index - 1 : index + 1]
        (x0, y0), (x1, y1) = self.points[index - 1 : index + 1]
        share = (along - start) / (end - start)
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share

    def backing(self, size: PieceSize, along: float) -> Piece:
        """Return a piece with its back to this wall, and its middle so far along it."""
        start, end = self.point(along - size.width / 2), self.point(along + size.width / 2)
        angle = bearing(start, end) + 90
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        bulge, square = 0.0, round(angle / 90) * 90
        if self.is_on_a_grid and size.kind in SQUARE_ON and 0 < abs(angle - square) < SHARPEST_BEND:
            back = size.width / 2 * abs(math.tan(math.radians(angle - square)))
            return size.at(*ahead(x, y, square, size.depth / 2 + WALL_GAP + back), square)
        if len(self.points) > 2:
            dx, dy = ahead(0, 0, angle, 1)
            px, py = self.point(along)
            bulge = max(0, (px - x) * dx + (py - y) * dy) * 1.5
        return size.at(*ahead(x, y, angle, size.depth / 2 + WALL_GAP + bulge), angle)


def walls_along(sides: Sequence[Segment], is_on_a_grid: bool) -> list[RoomWall]:
    """Join sides that follow one another into walls."""
    runs: list[list[Point]] = []

    def carries_on(run: list[Point], start: Point, end: Point) -> bool:
        bend = degrees_apart(bearing(run[-2], run[-1]), bearing(start, end))
        return run[-1] == start and bend < SHARPEST_BEND

    for start, end in sides:
        if start == end:
            continue
        if runs and carries_on(runs[-1], start, end):
            runs[-1].append(end)
        else:
            runs.append([start, end])
    if len(runs) > 1 and carries_on(runs[-1], runs[0][0], runs[0][1]):
        runs[0] = runs.pop() + runs[0][1:]
    return [RoomWall(run, is_on_a_grid) for run in runs]


class Doorway(NamedTuple):
    """This is the middle of a door, its width, and the way into the room from it."""

    x: float
    y: float
    width: float
    inward: float


class RoomFloor:
    """This is a room's floor, with the pieces on it and the parts that must stay clear."""

    def __init__(self, shape: RoomShape) -> None:
        self.shape = shape
        self.box = FloorBox(*extent(shape.outline))
        self.area = floor_area(shape.outline)
        self.fore = shape.fore
        self.aft = (shape.fore + 180) % 360
        self.pieces: list[Piece] = []
        self.covered: list[Footprint] = []
        self.kept_clear: list[Footprint] = []
        self.lanes: list[Segment] = []
        self.doorways = [self._doorway(door) for door in shape.doors]
        self._is_a_box = self.area > self.box.width * self.box.height - 1e-3

    def _doorway(self, door: Segment) -> Doorway:
        (x0, y0), (x1, y1) = door
        x, y, angle = (x0 + x1) / 2, (y0 + y1) / 2, bearing(*door) + 90
        # A door in a curved hull has floor on both sides, but more on the inner.
        for reach in (0.05, 0.3, 0.6, 1, 1.5):
            sides = [contains(self.shape.outline, ahead(x, y, angle, r)) for r in (reach, -reach)]
            if sides[0] != sides[1]:
                angle += 180 * sides[1]
                break
        return Doorway(x, y, math.dist(*door), angle)

    @cached_property
    def walls(self) -> list[RoomWall]:
        return walls_along(list(edges(self.shape.outline)), not self.shape.is_on_round_deck)

    @cached_property
    def hull_walls(self) -> list[RoomWall]:
        middles = [((x0 + x1) / 2, (y0 + y1) / 2) for (x0, y0), (x1, y1) in self.shape.on_the_hull]

        def is_hull(start: Point, end: Point) -> bool:
            length = math.dist(start, end)
            return any(math.dist(start, at) + math.dist(at, end) < length + 1e-4 for at in middles)

        sides = [side for side in edges(self.shape.outline) if is_hull(*side)]
        return walls_along(sides, is_on_a_grid=False)

    @property
    def has_walkway(self) -> bool:
        """This is true of a room so broad that one can walk all round a large thing in it."""
        least = LEAST_FOR_A_WALKWAY - (1.5 if len(self.doorways) > 1 else 0)
        is_broad = min(self.box.width, self.box.height) >= least
        return is_broad and bool(self.doorways) and not self.shape.is_on_round_deck

    def walls_facing(self, *angles: float) -> list[RoomWall]:
        """Return the walls that face into the room in each of some directions, in that order."""
        return [
            wall
            for angle in angles
            for wall in sorted(self.walls, key=lambda wall: -wall.length)
            if degrees_apart(wall.inward, angle) <= 45
        ]

    def keep_doorways_clear(self, depth: float = DOORWAY) -> None:
        for x, y, width, inward in self.doorways:
            self.kept_clear.append(Footprint(x, y, width, 2 * depth, inward))

    @property
    def doorway_marks(self) -> list[Footprint]:
        return self.kept_clear[: len(self.doorways)]

    def keep_lanes_clear(self, by_the_walls: bool) -> None:
        """Keep a way from each door to the first, which is the one nearest the middle line."""
        if len(self.doorways) < 2:
            return
        first, *others = sorted(self.doorways, key=lambda door: (abs(door.x), -door.y))
        for other in others:
            for start, end in pairwise(self._route(first, other, by_the_walls)):
                if (length := math.dist(start, end)) > 0.01:
                    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
                    angle = bearing(start, end)
                    self.lanes.append((start, end))
                    self.kept_clear.append(Footprint(x, y, LANE, length + LANE, angle))

    def _route(self, first: Doorway, other: Doorway, by_the_walls: bool) -> list[Point]:
        (x0, y0), (x1, y1) = (ahead(door.x, door.y, door.inward, 0.5) for door in (first, other))
        if self.shape.is_on_round_deck:
            # Go round the shaft at the first door's distance from it, and then straight out.
            radius, pole = math.hypot(x0, y0), math.copysign(1, self.box.middle[1])
            start, end = math.atan2(x0, y0 * pole), math.atan2(x1, y1 * pole)
            steps = math.ceil(abs(end - start) * 3) + 1
            turns = (start + (end - start) * step / steps for step in range(steps + 1))
            return [*((radius * math.sin(t), radius * math.cos(t) * pole) for t in turns), (x1, y1)]
        x, y = self.box.middle
        routes = [[(x0, y1)], [(x1, y0)], [(x0, y), (x1, y)], [(x, y0), (x, y1)]]
        if (degrees_apart(first.inward % 180, 90) > 45) != by_the_walls:
            routes[:2] = routes[1::-1]
        for bends in routes:
            if all(self.holds(Footprint(*bend, 0.8, 0.8, 0)) for bend in bends):
                return [(x0, y0), *bends, (x1, y1)]
        return [(x0, y0), (x, y), (x1, y1)]

    @cached_property
    def _sides(self) -> list[tuple[float, ...]]:
        return [
            (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1), x0, y0, x1 - x0, y1 - y0)
            for (x0, y0), (x1, y1) in edges(self.shape.outline)
            if (x0, y0) != (x1, y1)
        ]

    def holds(self, mark: Footprint) -> bool:
        """Say whether a footprint is wholly within the walls."""
        left, top, right, bottom = self.box
        if mark.left < left or mark.top < top or mark.right > right or mark.bottom > bottom:
            return False
        if self._is_a_box:
            return True
        is_inside = False
        for left, top, right, bottom, x0, y0, dx, dy in self._sides:
            if top > mark.bottom or bottom < mark.top:
                continue
            x, y = mark.x - x0, mark.y - y0
            if top <= mark.y < bottom and x < y * dx / dy:
                is_inside = not is_inside
            if left < mark.right and right > mark.left and mark.is_cut_by(x0, y0, dx, dy):
                return False
        return is_inside

    def _needs(self, piece: Piece, size: PieceSize) -> list[Footprint] | None:
        """Return a piece's footprint and then the floor that it keeps clear, if it has room."""
        mark = Footprint.of(piece)
        if mark.overlaps_any(self.kept_clear) or mark.overlaps_any(self.covered):
            return None
        if not self.holds(Footprint.of(piece, max(size.all_round, min(0.05, size.depth / 10)))):
            return None
        clear = []
        if size.all_round:
            clear.append(Footprint.of(piece, size.all_round))
        if size.in_front:
            x, y = ahead(piece.x, piece.y, piece.angle, (size.depth + size.in_front) / 2)
            clear.append(Footprint(x, y, size.width * 0.6, size.in_front, piece.angle))
            if not self.holds(clear[-1]):
                return None
        if any(each.overlaps_any(self.covered) for each in clear):
            return None
        return [mark, *clear]

    def put(self, piece: Piece, size: PieceSize | None = None) -> bool:
        """Set a piece down if it has room, and the clear floor that its size asks for."""
        needs = self._needs(piece, size or PieceSize(piece.kind, piece.width, piece.depth))
        if needs:
            self.pieces.append(piece)
            self.covered.append(needs[0])
            self.kept_clear += needs[1:]
        return bool(needs)

    def put_all(self, pieces: Sequence[Piece], size: PieceSize, count: int) -> bool:
        """Set down the first so many that have room, or else none. They must not overlap."""
        found: list[tuple[Piece, list[Footprint]]] = []
        for tried, piece in enumerate(pieces):
            if len(found) == count or len(pieces) - tried < count - len(found):
                break
            if needs := self._needs(piece, size):
                found.append((piece, needs))
        if len(found) < count:
            return False
        for piece, (mark, *clear) in found:
            self.pieces.append(piece)
            self.covered.append(mark)
            self.kept_clear += clear
        return True

    def lay(self, piece: Piece) -> bool:
        """Lay a flat piece, which needs only to be within the walls."""
        fits = self.holds(Footprint.of(piece, 0.05))
        if fits:
            self.pieces.append(piece)
        return fits

    def state(self) -> tuple[int, int, int]:
        return len(self.pieces), len(self.covered), len(self.kept_clear)

    def go_back_to(self, state: tuple[int, int, int]) -> None:
        pieces, covered, kept_clear = state
        del self.pieces[pieces:], self.covered[covered:], self.kept_clear[kept_clear:]

    def free_boxes(self, margin: float) -> Iterator[FloorBox]:
        """Yield boxes of free floor that keep a margin from the walls and from other pieces."""
        taken = [box_round(each, margin) for each in self.covered]
        taken += map(box_round, self.kept_clear)
        return free_boxes(self.shape.outline, taken, margin)

    def largest_box(self, margin: float) -> FloorBox | None:
        """Return the most useful box of free floor, which is large and not too thin."""

        def worth(box: FloorBox) -> float:
            return round(box.width * box.height * math.sqrt(min(box.width, box.height)), 3)

        return max(self.free_boxes(margin), key=worth, default=None)
