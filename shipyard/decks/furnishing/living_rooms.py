"""This module furnishes the rooms that people sleep, eat, rest and work in."""

import math
from functools import partial
from random import Random

from shipyard.decks.furnishing.footprints import Footprint
from shipyard.decks.furnishing.pieces import Piece, PieceKind, PieceSize
from shipyard.decks.furnishing.placing import (
    FAR_FIRST,
    SIDES_FIRST,
    against_a_wall,
    fill_with,
    filling,
    in_rows,
    lattice,
    line_walls,
    near_the_middle,
    pack_walls,
    shrink_to_fit,
)
from shipyard.decks.furnishing.room_floor import RoomFloor, ahead, bearing
from shipyard.decks.furnishing.room_shape import DOWN, LEFT, RIGHT, UP
from shipyard.decks.plan import RoomContents

BED = PieceSize(PieceKind.BED, 0.9, 2.0)
DOUBLE_BED = PieceSize(PieceKind.DOUBLE_BED, 1.8, 2.15)
BUNK = PieceSize(PieceKind.BUNK, 0.95, 2.1)
COT = PieceSize(PieceKind.COT, 0.9, 2.1, 0.4)
POD = PieceSize(PieceKind.POD, 0.8, 1.7, 0.4)
SEAT = PieceSize(PieceKind.SEAT, 0.7, 0.72)
DESK = PieceSize(PieceKind.DESK, 1.15, 0.85, 0.2)
BEDSIDE = PieceSize(PieceKind.CABINET, 0.5, 0.42, 0.4)
LOCKERS = PieceSize(PieceKind.LOCKERS, 1.0, 0.5, 0.5)
SHELVES = PieceSize(PieceKind.SHELVES, 1.25, 0.5, 0.6)
BASIN = PieceSize(PieceKind.BASIN, 0.6, 0.45, 0.4)
SHOWER = PieceSize(PieceKind.SHOWER, 1.0, 1.0, 0.4)
TOILET = PieceSize(PieceKind.TOILET, 0.5, 0.7, 0.3)
SOFA = PieceSize(PieceKind.SOFA, 1.9, 0.75, 0.5)
PLANT = PieceSize(PieceKind.PLANT, 0.65, 0.65)
ROUND_TABLE = PieceSize(PieceKind.ROUND_TABLE, 1.9, 1.9, all_round=0.15)
DISPLAY = PieceSize(PieceKind.DISPLAY, 1.8, 0.16, 0.5)
LEGROOMS = (0.8, 0.6, 0.42, 0.26)
AISLE = 1
MOST_BY_THE_WALLS = 8
LUXURY_FLOOR = 9.5  # for each bed


def _corner(floor: RoomFloor, right: bool, far: bool) -> tuple[float, float]:
    box = floor.box
    return box.right if right else box.left, box.top if far else box.bottom


def _plants_in_corners(floor: RoomFloor) -> None:
    for wall in floor.walls:
        if wall.length > 1.5:
            floor.put(wall.backing(PLANT, 0.45))


def place_beds(floor: RoomFloor, beds: int, kinds: tuple[PieceSize, ...]) -> None:
    """Set beds in the far corners and then along the walls, of the first kind that has room."""

    def sizes(bed: PieceSize, scale: float) -> list[PieceSize]:
        pairs = 0 if bed is BED else beds // 2
        return [bed.times(scale)] * pairs + [BED.times(scale)] * (beds - 2 * pairs)

    def by_the_walls(bed: PieceSize, scale: float) -> bool:
        wanted = sizes(bed, scale)
        if len(wanted) > MOST_BY_THE_WALLS:
            return False
        for number, size in enumerate(wanted):
            near = None if bed is DOUBLE_BED else _corner(floor, number % 2 == 1, far=True)
            if len(wanted) > 2:
                size = size._replace(in_front=0.4 * scale)
            if not against_a_wall(floor, size, floor.walls_facing(*FAR_FIRST), near):
                return False
        return True

    def as_a_dormitory(scale: float) -> bool:
        return all(
            in_rows(floor, size.times(scale), count, DOWN, 0.3 * scale, 0.5 * scale)
            for size, count in ((BUNK, beds // 2), (BED, beds % 2))
        )

    shrink_to_fit(floor, *(partial(by_the_walls, bed) for bed in kinds), as_a_dormitory)


def cabin(floor: RoomFloor, contents: RoomContents, _: Random) -> None:
    is_luxury = floor.area >= LUXURY_FLOOR * max(2, contents.beds)
    place_beds(floor, contents.beds, (DOUBLE_BED, BED) if is_luxury else (BED, BUNK))
    far, sides = floor.walls_facing(DOWN), floor.walls_facing(*SIDES_FIRST)
    other_sides = floor.walls_facing(LEFT, RIGHT, UP)
    for _bed in range(2 if is_luxury else 1):
        against_a_wall(floor, BEDSIDE, far, None)
    if is_luxury:
        near = _corner(floor, right=True, far=False)
        against_a_wall(floor, PieceSize(PieceKind.BATHROOM, 1.9, 1.35, 0.5), other_sides, near)
        against_a_wall(floor, SOFA, sides, _corner(floor, right=False, far=False))
        against_a_wall(floor, DESK, sides, _corner(floor, right=False, far=True))
        against_a_wall(floor, LOCKERS, other_sides, _corner(floor, right=True, far=True))
        for bed in [piece for piece in floor.pieces if piece.kind == PieceKind.DOUBLE_BED]:
            x, y = ahead(bed.x, bed.y, bed.angle, bed.depth * 0.3)
            floor.lay(Piece(PieceKind.RUG, x, y, bed.width * 1.4, bed.depth * 0.8, bed.angle))
        _plants_in_corners(floor)
    else:
        against_a_wall(floor, DESK, sides, _corner(floor, right=False, far=False))
        for size in (LOCKERS, BASIN):
            against_a_wall(floor, size, other_sides, _corner(floor, right=True, far=False))


def bunkroom(floor: RoomFloor, contents: RoomContents, _: Random) -> None:
    place_beds(floor, contents.beds, (BUNK,))
    for number, wall in enumerate(floor.walls_facing(RIGHT, LEFT)):
        against_a_wall(floor, LOCKERS, [wall], _corner(floor, number == 1, far=False))
    against_a_wall(floor, BASIN, floor.walls_facing(DOWN), None)


def cell(floor: RoomFloor, contents: RoomContents, _: Random) -> None:
    place_beds(floor, contents.beds, (BUNK,))
    against_a_wall(floor, TOILET, floor.walls_facing(*FAR_FIRST), None)
    against_a_wall(floor, BASIN, floor.walls_facing(*SIDES_FIRST), floor.box[2:])
    for x, y, width, inward in floor.doorways:
        floor.lay(Piece(PieceKind.GRATING, *ahead(x, y, inward, 0.3), width, 0.3, inward))


def galley(floor: RoomFloor, _: RoomContents, __: Random) -> None:
    unit = PieceSize(PieceKind.COUNTER, 0.9, 0.65, 0.6)
    kinds = (
        PieceKind.COUNTER,
        PieceKind.STOVE,
        PieceKind.COUNTER,
        PieceKind.SINK,
        PieceKind.LOCKERS,
        PieceKind.STOVE,
        PieceKind.SHELVES,
    )
    pack_walls(floor, unit, floor.walls_facing(DOWN, RIGHT, LEFT), kinds)
    near_the_middle(floor, PieceSize(PieceKind.COUNTER, 2, 0.8, all_round=0.7), DOWN)


def heads(floor: RoomFloor, _: RoomContents, __: Random) -> None:
    stall = PieceSize(PieceKind.STALL, 0.9, 1.25, 0.5)
    if not line_walls(floor, stall, floor.walls_facing(DOWN)):
        against_a_wall(floor, TOILET, floor.walls_facing(*FAR_FIRST), None)
    for _shower in range(2):
        against_a_wall(floor, SHOWER, floor.walls_facing(RIGHT), _corner(floor, False, False))
    for _basin in range(3):
        against_a_wall(floor, BASIN, floor.walls_facing(LEFT), _corner(floor, True, False))


def _tables(floor: RoomFloor, sizes: tuple[PieceSize, ...]) -> None:
    """Fill each stretch of free floor with groups of furniture, the kinds taking turns."""
    if floor.shape.is_on_round_deck:
        fill_with(floor, ROUND_TABLE, DOWN, 0.5)
        return
    for count in range(6):
        box = floor.largest_box(0.3)
        if not box or min(box.width, box.height) < 1.55:
            return
        columns, rows = max(1, int(box.width / 2.6)), max(1, int(box.height / 2.6))
        width, height = box.width / columns, box.height / rows
        for column in range(columns):
            for row in range(rows):
                x, y = box.left + (column + 0.5) * width, box.top + (row + 0.5) * height
                size = sizes[(count + row + column) % len(sizes)]
                scale = min(1, max(width, height) / size.width, min(width, height) / size.depth)
                floor.put(size.times(scale).at(x, y, DOWN if width >= height else RIGHT))
        floor.kept_clear.append(Footprint(*box.middle, box.width, box.height, DOWN))


def common_room(floor: RoomFloor, _: RoomContents, __: Random) -> None:
    _plants_in_corners(floor)
    if min(floor.box.width, floor.box.height) > 5.5:
        line_walls(floor, SOFA, floor.walls_facing(DOWN), gap=1.2, most=4)
    table, lounge = PieceSize(PieceKind.TABLE, 2.2, 1.9), PieceSize(PieceKind.LOUNGE, 2.3, 2.3)
    _tables(floor, (table, lounge, ROUND_TABLE))
    line_walls(floor, SOFA, floor.walls_facing(*FAR_FIRST), gap=1.2, most=2)
    against_a_wall(floor, DISPLAY, floor.walls_facing(*SIDES_FIRST), None)


def _along_the_walls(floor: RoomFloor, size: PieceSize, count: int, gap: float) -> None:
    """Set exactly so many pieces with their heads to the walls, or failing that in rows."""

    def by_the_walls(scale: float) -> bool:
        walls = floor.walls_facing(DOWN, UP, RIGHT, LEFT)
        return line_walls(floor, size.times(scale), walls, gap * scale, count) == count

    def by_the_sides(scale: float) -> bool:
        walls = floor.walls_facing(*SIDES_FIRST)
        return line_walls(floor, size.times(scale), walls, gap * scale, count) == count

    def in_the_open(scale: float) -> bool:
        return in_rows(floor, size.times(scale), count, DOWN, gap * scale, 0.5 * scale)

    shrink_to_fit(floor, by_the_walls, by_the_sides, in_the_open)


def sickbay(floor: RoomFloor, contents: RoomContents, _: Random) -> None:
    _along_the_walls(floor, COT, contents.cots, 0.55)
    near = _corner(floor, right=False, far=False)
    against_a_wall(floor, DESK, floor.walls_facing(*SIDES_FIRST), near)
    for size in (PieceSize(PieceKind.LAB_BENCH, 1.1, 0.55, 0.5), BASIN):
        against_a_wall(floor, size, floor.walls_facing(LEFT, UP), _corner(floor, True, False))


def pod_room(floor: RoomFloor, contents: RoomContents, _: Random) -> None:
    _along_the_walls(floor, POD, contents.pods, 0.06)
    console = PieceSize(PieceKind.CONSOLE, 1, 0.45, 0.5)
    against_a_wall(floor, console, floor.walls_facing(*SIDES_FIRST), None)


def office(floor: RoomFloor, _: RoomContents, __: Random) -> None:
    line_walls(floor, SHELVES, floor.walls_facing(DOWN))
    near_the_middle(floor, PieceSize(PieceKind.DESK, 1.6, 1.2, all_round=0.2), UP)
    against_a_wall(floor, LOCKERS, floor.walls_facing(*SIDES_FIRST), _corner(floor, False, False))
    _plants_in_corners(floor)


def lab(floor: RoomFloor, _: RoomContents, __: Random) -> None:
    bench = PieceSize(PieceKind.LAB_BENCH, 1.4, 0.65, 0.6)
    line_walls(floor, bench, floor.walls_facing(DOWN))
    near_the_middle(floor, PieceSize(PieceKind.LAB_BENCH, 2.2, 0.9, all_round=0.65), DOWN)
    kinds = (PieceKind.CONSOLE, PieceKind.SINK, PieceKind.COMPUTER)
    pack_walls(floor, bench._replace(width=1), floor.walls_facing(RIGHT, LEFT), kinds)


def meeting_room(floor: RoomFloor, _: RoomContents, __: Random) -> None:
    against_a_wall(floor, DISPLAY, floor.walls_facing(*FAR_FIRST), None)
    box = floor.largest_box(0.2)
    if box and min(box.width, box.height) > 1.2:
        table = filling(PieceKind.TABLE, box)
        floor.put(table._replace(depth=min(2, table.depth)))
    _plants_in_corners(floor)


def shop(floor: RoomFloor, _: RoomContents, chance: Random) -> None:
    line_walls(floor, SHELVES, floor.walls_facing(DOWN))
    counter = PieceSize(PieceKind.DESK, 1.8, 1.0, 0.3)
    against_a_wall(floor, counter, floor.walls_facing(*SIDES_FIRST), _corner(floor, False, False))
    if chance.random() < 0.5:
        _tables(floor, (ROUND_TABLE,))
    else:
        line_walls(floor, SHELVES, floor.walls_facing(LEFT))
        fill_with(floor, PieceSize(PieceKind.SHELVES, 1.8, 0.6, all_round=0.65), DOWN, 0.7)
    _plants_in_corners(floor)


def workshop(floor: RoomFloor, _: RoomContents, __: Random) -> None:
    against_a_wall(
        floor, PieceSize(PieceKind.FACTORY, 2.4, 1.2, 0.6), floor.walls_facing(DOWN), None
    )
    bench = PieceSize(PieceKind.WORKBENCH, 1.7, 0.65, 0.6)
    against_a_wall(floor, bench, floor.walls_facing(*SIDES_FIRST), None)
    line_walls(floor, SHELVES, floor.walls_facing(LEFT))


def teleport_room(floor: RoomFloor, _: RoomContents, __: Random) -> None:
    for width in (2.3, 1.7, 1.2):
        pad = PieceSize(PieceKind.TELEPORT, width, width)
        if against_a_wall(floor, pad, floor.walls_facing(*FAR_FIRST), None):
            break
    console = PieceSize(PieceKind.CONSOLE, 1, 0.5, 0.5)
    against_a_wall(floor, console, floor.walls_facing(*SIDES_FIRST), _corner(floor, False, False))


def seating(floor: RoomFloor, contents: RoomContents, _: Random) -> None:
    """Set seats in rows that face the nose, with as much legroom as the floor allows."""

    def with_legroom(legroom: float, scale: float) -> bool:
        seat = SEAT.times(scale)
        needed = contents.seats * seat.width * (seat.depth + legroom * scale)
        if needed > floor.area * 0.85 or (scale < 1 and legroom > LEGROOMS[-1]):
            return False
        rows = lattice(floor, seat, floor.fore, 0.02, legroom * scale, aisle=AISLE)
        return floor.put_all(rows, seat, contents.seats)

    if contents.cots:
        _along_the_walls(floor, COT._replace(width=0.75, depth=1.9), contents.cots, 0.3)
    shrink_to_fit(
        floor,
        *(partial(with_legroom, legroom) for legroom in LEGROOMS),
        lambda scale: (
            scale < 0.8
            and in_rows(floor, SEAT.times(scale), contents.seats, floor.fore, 0, scale / 5)
        ),
    )


def garden(floor: RoomFloor, _: RoomContents, chance: Random) -> None:
    for start, end in floor.lanes:
        angle, length = bearing(start, end), math.dist(start, end)
        x, y = ahead(*start, angle, length / 2)
        floor.lay(Piece(PieceKind.PAVING, x, y, length, 0.62, angle + 90))
    breadth = math.sqrt(floor.area)
    if breadth > 7:
        pond = min(6, breadth / 3.2)
        near_the_middle(floor, PieceSize(PieceKind.POND, pond, pond, all_round=0.3), DOWN)
    kinds = (PieceKind.PLANTER, PieceKind.PLANTER, PieceKind.BENCH, None)
    line_walls(floor, PieceSize(PieceKind.PLANTER, 1.9, 0.6), floor.walls, 0.1, kinds=kinds)
    for spot in lattice(floor, PieceSize(PieceKind.TREE, 1.4, 1.4), DOWN, 0.4, 0.4):
        x, y = spot.x + chance.uniform(-0.5, 0.5), spot.y + chance.uniform(-0.5, 0.5)
        for width in chance.choice(((2.8, 1.8), (2.2, 1.4), (1.8, 0.9), (1.4, 0.9))):
            size = PieceSize(PieceKind.TREE if width > 1 else PieceKind.PLANT, width, width)
            if floor.put(size.at(x, y, chance.randrange(360))):
                break
