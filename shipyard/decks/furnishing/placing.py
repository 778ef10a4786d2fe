"""This module has the ways of setting pieces in a room: along its walls, in rows, or filling it."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence

from shipyard.decks.furnishing.footprints import FloorBox
from shipyard.decks.furnishing.pieces import Piece, PieceKind, PieceSize
from shipyard.decks.furnishing.room_floor import WALL_GAP, RoomFloor, RoomWall, ahead
from shipyard.decks.furnishing.room_shape import DOWN, LEFT, RIGHT, UP

FAR_FIRST = (DOWN, RIGHT, LEFT, UP)  # the ways that walls face, from the one opposite the door
SIDES_FIRST = (RIGHT, LEFT, DOWN, UP)
STEP = 0.4  # between the places that are tried along a wall
MOST_STEPS = 12
MOST_ABREAST = 5
SHRINKING = 0.88
KEEPS_LANES = 0.3  # the scale below which counted pieces may stand in a lane


def places_along(wall: RoomWall, width: float) -> list[float]:
    """Return evenly spaced distances along a wall for a piece's middle, from end to end."""
    spare = wall.length - width - 2 * WALL_GAP
    if spare < 0:
        return []
    steps = 2 * min(MOST_STEPS, math.ceil(spare / STEP / 2)) or 2
    return [WALL_GAP + width / 2 + spare * step / steps for step in range(steps + 1)]


def against_a_wall(
    floor: RoomFloor, size: PieceSize, walls: Sequence[RoomWall], near: tuple[float, float] | None
) -> bool:
    """Back one piece onto the first wall with room, as near as may be to a point or its middle."""
    for wall in walls:
        places = places_along(wall, size.width)
        target = near or wall.middle
        for _, along in sorted((math.dist(wall.point(along), target), along) for along in places):
            if floor.put(wall.backing(size, along), size):
                return True
    return False


def row_along(wall: RoomWall, size: PieceSize, gap: float, most: int = 1000) -> list[Piece]:
    """Return a row of pieces that is centred on a wall."""
    pitch = size.width + gap
    if len(wall.points) > 2:  # pieces on a curve lean together
        pitch += size.depth * 0.22
    count = min(most, int((wall.length - 2 * WALL_GAP - size.width) / pitch + 1))
    first = (wall.length - (count - 1) * pitch) / 2
    return [wall.backing(size, first + number * pitch) for number in range(count)]


def line_walls(
    floor: RoomFloor,
    size: PieceSize,
    walls: Sequence[RoomWall],
    gap: float = 0,
    most: int = 1000,
    kinds: Sequence[PieceKind | None] = (),
) -> int:
    """Line walls with pieces, and return how many. Any `kinds` take turns, and None is a gap."""
    count = 0
    for wall in walls:
        for number, piece in enumerate(row_along(wall, size, gap, most - count)):
            kind = kinds[number % len(kinds)] if kinds else size.kind
            if kind:
                count += floor.put(piece._replace(kind=kind), size)
    return count


def pack_walls(
    floor: RoomFloor, size: PieceSize, walls: Sequence[RoomWall], kinds: Sequence[PieceKind] = ()
) -> None:
    """Set pieces shoulder to shoulder along walls, wherever there is room for one."""
    turns = itertools.cycle(kinds or [size.kind])
    kind = next(turns)
    for wall in walls:
        along = WALL_GAP + size.width / 2
        while along <= wall.length - WALL_GAP - size.width / 2:
            if floor.put(wall.backing(size, along)._replace(kind=kind), size):
                kind = next(turns)
                along += size.width
            else:
                along += size.width / 4


def _centred(span: float, size: float, gap: float, most: int) -> list[float]:
    count = min(most, math.floor((span + gap) / (size + gap) + 1e-6))
    return [(number - (count - 1) / 2) * (size + gap) for number in range(count)]


def _from_both_ends(span: float, size: float, gap: float) -> list[float]:
    places: list[float] = []
    place = (span - size) / 2
    while place >= (size + gap) / 2 - 1e-6:
        places += (-place, place)
        place -= size + gap
    return places


def _from_an_aisle(span: float, size: float, gap: float, aisle: float) -> list[float]:
    """Return places on both sides of a middle aisle, with another aisle after each few."""
    most = int(((span - aisle) / 2 + gap) / (size + gap))
    abreast = max(1, most) if most <= MOST_ABREAST else MOST_ABREAST - 1
    places: list[float] = []
    place = (aisle + size) / 2
    while place <= (span - size) / 2:
        places += (-place, place)
        place += size + (gap if len(places) % (2 * abreast) else aisle)
    return places


def _rings(floor: RoomFloor, size: PieceSize, gap: float, row_gap: float) -> Iterator[Piece]:
    """Yield pieces in arcs round a deck's centre, from the outside in."""
    inner, outer, spread = sector_of(floor)
    margin = max(size.all_round, WALL_GAP)
    radius = math.sqrt(max(0, (outer * 0.99 - margin) ** 2 - size.width**2 / 4)) - size.depth / 2
    pole = DOWN if floor.box.middle[1] > 0 else UP
    while (front := radius - size.depth / 2) > inner * 0.95:
        own = 2 * math.degrees(math.atan2(size.width / 2, front))
        spare = spread - 2 * math.degrees(margin / front)
        for angle in _centred(spare, own, math.degrees(gap / front), 1000):
            yield size.at(*ahead(0, 0, pole + angle, radius), pole + angle + 180)
        radius = math.sqrt(max(0, (front - row_gap) ** 2 - size.width**2 / 4)) - size.depth / 2


def sector_of(floor: RoomFloor) -> tuple[float, float, float]:
    """Return the inner and outer radius of a room on a round deck, and its span in degrees."""
    points, pole = floor.shape.outline, math.copysign(1, floor.box.middle[1])
    radii = [math.hypot(x, y) for x, y in points]
    half = max(abs(math.atan2(x, y * pole)) for x, y in points)
    return min(radii), max(radii), math.degrees(2 * half)


def lattice(
    floor: RoomFloor,
    size: PieceSize,
    angle: float,
    gap: float,
    row_gap: float,
    *,
    most: int = 100_000,
    aisle: float | None = None,
) -> list[Piece]:
    """Return rows of pieces that face one way, from the front row back. Not all may have room.

    Each row is centred, or has an `aisle` in its middle. With an aisle of 0 it starts at the walls.
    """
    if floor.shape.is_on_round_deck:
        return list(_rings(floor, size, gap, row_gap))
    margin = 2 * max(size.all_round, min(WALL_GAP, size.depth / 5))
    across, along = floor.box.width - margin, floor.box.height - margin
    if angle % 180 == 0:
        across, along = along, across
    if aisle is None:
        columns = _centred(across, size.width, gap, most)
        if columns:  # make the rows of a small number equal
            rows = math.ceil(most / len(columns))
            columns = _centred(across, size.width, gap, math.ceil(most / rows))
            most = rows
    elif aisle:
        columns = _from_an_aisle(across, size.width, gap, aisle)
    else:
        columns = _from_both_ends(across, size.width, gap)
    x, y = floor.box.middle
    dx, dy = ahead(0, 0, angle, 1)
    return [
        size.at(x - row * dx - column * dy, y - row * dy + column * dx, angle)
        for row in _centred(along, size.depth, row_gap, most)
        for column in columns
    ]


def fill_with(floor: RoomFloor, size: PieceSize, angle: float, gap: float) -> int:
    return sum(floor.put(piece, size) for piece in lattice(floor, size, angle, gap, gap))


def near_the_middle(floor: RoomFloor, size: PieceSize, angle: float) -> bool:
    """Set one piece in the middle of the room, or else of any free floor that is large enough."""
    if floor.shape.is_on_round_deck:
        inner, outer, _ = sector_of(floor)
        middle = 0.0, math.copysign((inner + outer) / 2, floor.box.middle[1])
    else:
        middle = floor.box.middle
    if floor.put(size.at(*middle, angle), size):
        return True
    spots = [box.middle for box in floor.free_boxes(max(size.all_round, WALL_GAP))]
    spots.sort(key=lambda spot: math.dist(spot, middle))
    return any(floor.put(size.at(*spot, angle), size) for spot in spots)


def in_rows(
    floor: RoomFloor, size: PieceSize, count: int, angle: float, gap: float, row_gap: float
) -> bool:
    """Set exactly so many pieces in rows, or else none."""
    if not count:
        return True
    if count * size.width * size.depth > floor.area:
        return False
    return (
        floor.put_all(lattice(floor, size, angle, gap, row_gap, most=count), size, count)
        or floor.put_all(lattice(floor, size, angle, gap, row_gap, aisle=0), size, count)
        or floor.put_all(lattice(floor, size, angle, gap, row_gap), size, count)
    )


def shrink_to_fit(floor: RoomFloor, *arrangements: Callable[[float], bool]) -> None:
    """Try each arrangement of counted pieces at full size, and then ever smaller until one fits."""
    scale = 1.0
    # A room that is all doorway and lane would never have room for them.
    lanes = floor.kept_clear[len(floor.doorways) :]
    while scale > 0.01:
        before = floor.state()
        for arrange in arrangements:
            if arrange(scale):
                return
            floor.go_back_to(before)
        scale *= SHRINKING if scale > KEEPS_LANES else SHRINKING**3
        if scale < KEEPS_LANES and lanes:
            del floor.kept_clear[len(floor.doorways) :]
            lanes, scale = [], 0.6


def exactly(
    floor: RoomFloor, size: PieceSize, count: int, angle: float, gap: float, row_gap: float
) -> None:
    """Set so many pieces in rows, however small they must be."""

    def facing(way: float) -> Callable[[float], bool]:
        return lambda scale: in_rows(
            floor, size.times(scale), count, way, gap * scale, row_gap * scale
        )

    shrink_to_fit(floor, facing(angle), facing(angle + 90))


def filling(kind: PieceKind, box: FloorBox, angle: float | None = None) -> Piece:
    """Return a piece as large as a box. Unless it must face some way, its width is the longer."""
    if angle is None:
        angle = DOWN if box.width >= box.height - 0.01 else RIGHT
    if angle % 180 == 0:
        return Piece(kind, *box.middle, box.height, box.width, angle)
    return Piece(kind, *box.middle, box.width, box.height, angle)


def side_by_side(piece: Piece, count: int, gap: float) -> list[Piece]:
    """Divide a piece's width among several."""
    width = (piece.width - gap * (count - 1)) / count
    places = _centred(piece.width, width, gap, count)
    middles = (ahead(piece.x, piece.y, piece.angle + 90, place) for place in places)
    return [piece._replace(x=x, y=y, width=width) for x, y in middles]


def one_behind_another(piece: Piece, count: int, gap: float) -> list[Piece]:
    """Divide a piece's depth among several."""
    turned = piece._replace(width=piece.depth, depth=piece.width, angle=piece.angle + 90)
    parts = side_by_side(turned, count, gap)
    return [piece._replace(x=part.x, y=part.y, depth=part.width) for part in parts]
