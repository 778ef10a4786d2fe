"""This module furnishes the bridge, holds, hangars, gun rooms and shafts."""

import math
from collections.abc import Sequence
from random import Random

from shipyard.decks.furnishing.footprints import Footprint
from shipyard.decks.furnishing.pieces import Piece, PieceKind, PieceSize
from shipyard.decks.furnishing.placing import (
    FAR_FIRST,
    SIDES_FIRST,
    against_a_wall,
    exactly,
    fill_with,
    filling,
    in_rows,
    lattice,
    line_walls,
    near_the_middle,
    one_behind_another,
    pack_walls,
    places_along,
    row_along,
    shrink_to_fit,
    side_by_side,
)
from shipyard.decks.furnishing.room_floor import RoomFloor, ahead, degrees_apart
from shipyard.decks.furnishing.room_shape import DOWN, RIGHT, UP
from shipyard.decks.plan import ParkedCraft, RoomContents

STATION = PieceSize(PieceKind.STATION, 1.3, 1.25, 0.3)
CAPTAINS_CHAIR = PieceSize(PieceKind.CAPTAINS_CHAIR, 1.3, 1.3, all_round=0.2)
CONSOLE = PieceSize(PieceKind.CONSOLE, 1.2, 0.5, 0.6)
COMPUTER = PieceSize(PieceKind.COMPUTER, 0.8, 0.6, 0.6)
CRATE = PieceSize(PieceKind.CRATE, 0.8, 0.8, 0.8)
MAGAZINE = PieceSize(PieceKind.MAGAZINE, 1.3, 0.6, 0.85)
PUMP = PieceSize(PieceKind.PUMP, 1.2, 0.6, 0.7)
DRUMS = PieceSize(PieceKind.DRUMS, 0.7, 0.7, 0.6)
LEAST_FOR_A_CAPTAIN = 3  # stations
CELL = 0.88  # the floor of one crate
SMALL_CARGO = (PieceKind.CRATE, PieceKind.CRATE, PieceKind.CRATE, PieceKind.DRUMS, None)
WAY_ROUND_CRAFT = 0.9
SMALLEST_TURRET = 0.9
MOST_GUNS_ABREAST = 5


def _stations_by_the_walls(floor: RoomFloor, size: PieceSize, count: int) -> int:
    """Set stations along the forward wall and then aft along the sides. Return how many."""
    front, *_ = floor.walls_facing(floor.aft) or floor.walls
    gap = 0.05
    if floor.shape.is_on_round_deck:
        gap = max(gap, min(1.2, front.length / count - 2 * size.width))
    row = row_along(front, size, gap, count)
    if (count - len(row)) % 2:  # those left over go in pairs, to port and starboard
        row = row_along(front, size, gap, len(row) - 1)
    placed = sum(floor.put(piece, size) for piece in row)
    dx, dy = ahead(0, 0, floor.aft, 1)
    spots = [
        wall.backing(size, along)
        for wall in floor.walls
        if degrees_apart(wall.inward, floor.fore) > 45
        for along in places_along(wall, size.width)
    ]
    for piece in sorted(spots, key=lambda piece: round(piece.x * dx + piece.y * dy, 2)):
        if placed < count:
            placed += floor.put(piece, size)
    return placed


def bridge(floor: RoomFloor, contents: RoomContents, _: Random) -> None:
    has_captain = contents.stations >= LEAST_FOR_A_CAPTAIN
    crew = contents.stations - has_captain

    def captain(scale: float) -> bool:
        return not has_captain or near_the_middle(floor, CAPTAINS_CHAIR.times(scale), floor.fore)

    def rows(size: PieceSize, count: int, scale: float) -> bool:
        # A station's back is its console, so the rows are made for the crew and then turned.
        spots = lattice(floor, size, floor.fore, 0.1 * scale, 0.75 * scale, aisle=scale)
        if not floor.shape.is_on_round_deck:
            spots = [spot._replace(angle=floor.aft) for spot in spots]
        return floor.put_all(spots, size, count)

    def round_the_walls(scale: float) -> bool:
        size = STATION.times(scale)
        if crew > 12 or not has_captain:
            if not captain(scale):
                return False
            return rows(size, crew - _front_row(floor, size, crew), scale)
        return _stations_by_the_walls(floor, size, crew) == crew and captain(scale)

    def in_the_open(scale: float) -> bool:
        size = STATION.times(scale)._replace(in_front=0)
        return in_rows(floor, size, contents.stations, floor.aft, 0.05 * scale, 0.2 * scale)

    if contents.stations:
        shrink_to_fit(floor, round_the_walls, lambda scale: scale < 0.8 and in_the_open(scale))
    if floor.area > 12:
        _chart_table(floor)
        line_walls(floor, CONSOLE._replace(kind=PieceKind.COMPUTER), floor.walls_facing(floor.fore))
        for wall in floor.walls_facing(floor.fore + 90, floor.fore - 90):
            line_walls(floor, CONSOLE, [wall], 0.05)


def _chart_table(floor: RoomFloor) -> None:
    """Set a chart table behind the captain, if there is room for one."""
    width = min(3, max(1.3, math.sqrt(floor.area) / 4.5))
    table = PieceSize(PieceKind.CHART_TABLE, width, width, all_round=0.45)
    if floor.shape.is_on_round_deck:
        near_the_middle(floor, table, floor.fore)
        return
    for step in range(math.ceil(max(floor.box.width, floor.box.height))):
        if floor.put(table.at(*ahead(*floor.box.middle, floor.aft, step / 2), floor.fore), table):
            return


def _front_row(floor: RoomFloor, size: PieceSize, most: int) -> int:
    return line_walls(floor, size, floor.walls_facing(floor.aft)[:1], 0.1, most)


def computer_room(floor: RoomFloor, _: RoomContents, __: Random) -> None:
    if floor.doorways:
        against_a_wall(floor, CONSOLE, floor.walls_facing(*FAR_FIRST), None)
    line_walls(floor, COMPUTER, floor.walls)
    if not fill_with(floor, PieceSize(PieceKind.COMPUTER, 2.4, 0.7, all_round=0.7), DOWN, 0.8):
        box = floor.largest_box(0.12)
        if box and not floor.pieces:
            floor.put(filling(PieceKind.COMPUTER, box))


def _stack(floor: RoomFloor, bay: Piece, chance: Random) -> None:
    """Fill a small bay with a container, with large crates, or with crates and drums."""
    columns, rows = round(bay.width / CELL), round(bay.depth / CELL)
    roll = chance.random()
    if (columns, rows) == (4, 2) and roll > 0.45:
        kinds = [PieceKind.CONTAINER]
    elif (columns, rows) == (2, 2) and roll > 0.62:
        kinds = [PieceKind.CRATE]
    elif columns > 2 or rows > 2:
        for part in _cut(bay, _in_twos(columns), _in_twos(rows), 0):
            _stack(floor, part, chance)
        return
    else:
        kinds = []
    parts = [bay] if kinds else _cut(bay, [1] * columns, [1] * rows, 0)
    for part in parts:
        if kind := chance.choice(kinds or SMALL_CARGO):
            floor.put(part._replace(kind=kind, width=part.width - 0.08, depth=part.depth - 0.08))


def _in_twos(cells: int) -> list[int]:
    return [2] * (cells // 2) + [1] * (cells % 2)


def _cut(bay: Piece, columns: Sequence[int], rows: Sequence[int], aisle: float) -> list[Piece]:
    """Cut a bay into parts of so many cells, with aisles between them."""

    def middles(runs: Sequence[int]) -> list[float]:
        start = -(sum(runs) * CELL + (len(runs) - 1) * aisle) / 2
        return [start + (sum(runs[:n]) + run / 2) * CELL + n * aisle for n, run in enumerate(runs)]

    return [
        Piece(
            bay.kind,
            *ahead(*ahead(bay.x, bay.y, bay.angle, along), bay.angle + 90, across),
            wide * CELL,
            deep * CELL,
            bay.angle,
        )
        for wide, across in zip(columns, middles(columns), strict=True)
        for deep, along in zip(rows, middles(rows), strict=True)
    ]


def _runs(length: float, longest: int) -> list[int]:
    """Share a length among runs of cells, with a cell's width of aisle between each two."""
    cells = int(length / CELL)
    if cells <= longest + 1:
        return [cells]
    whole, rest = divmod(cells + 1, longest + 1)
    return [longest] * whole + [rest - 1] * (rest > 1)


def hold(floor: RoomFloor, _: RoomContents, chance: Random) -> None:
    """Stack cargo in islands, which give cover and have lanes between them."""
    if not floor.doorways:
        width = min(0.86, floor.box.width * 0.4, floor.box.height * 0.4)
        width = max(width, math.sqrt(floor.area) / 8)
        fill_with(floor, PieceSize(PieceKind.CRATE, width, width), DOWN, width / 8)
        return
    if floor.shape.is_on_round_deck:
        bay = PieceSize(PieceKind.CRATE, (4 if floor.area > 90 else 2) * CELL, 2 * CELL)
        for spot in lattice(floor, bay, DOWN, 0.7, 0.8):
            _stack(floor, spot, chance)
    else:
        for _bay in range(10):
            box = floor.largest_box(0.12)
            if not box or min(box.width, box.height) < CELL:
                break
            whole = filling(PieceKind.CRATE, box)
            for spot in _cut(whole, _runs(whole.width, 4), _runs(whole.depth, 2), CELL):
                _stack(floor, spot, chance)
            floor.kept_clear.append(Footprint.of(whole, 0.8))
    kinds = [chance.choice(SMALL_CARGO) for _ in range(11)]
    line_walls(floor, CRATE, floor.walls, 0.1, kinds=kinds)
    if len(floor.pieces) < floor.area / 6:
        pack_walls(
            floor, CRATE.times(0.7), floor.walls, (PieceKind.CRATE,) * 2 + (PieceKind.DRUMS,)
        )


def _park(floor: RoomFloor, craft: list[ParkedCraft], angle: float, scale: float) -> bool:
    way = WAY_ROUND_CRAFT * scale
    for each in craft:
        size = PieceSize(PieceKind.CRAFT, each.width * scale, each.length * scale, all_round=way)
        if len(craft) == 1:
            fits = in_rows(floor, size, each.number, angle, way * 1.5, way * 1.5)
        else:
            spots = lattice(floor, size, angle, way * 1.2, way * 1.2)
            spots.sort(key=lambda spot: spot.x if angle % 180 else spot.y)
            fits = floor.put_all(spots, size, each.number)
        if not fits:
            return False
    return True


def _spare_pads(floor: RoomFloor, least: float) -> None:
    """Mark pads on each stretch of free floor that is at least so wide."""
    for _ in range(3):
        box = floor.largest_box(min(0.9, math.sqrt(floor.area) / 7))
        if not box or min(box.width, box.height) < least:
            return
        whole = filling(PieceKind.PAD, box)
        count = max(1, int(whole.width / whole.depth / 1.2))
        for pad in side_by_side(whole, count, whole.depth / 8):
            floor.lay(pad)
        floor.kept_clear.append(Footprint.of(whole, 0.2))
        least = max(least, 4)


def hangar(floor: RoomFloor, contents: RoomContents, _: Random) -> None:
    craft = sorted(contents.craft, key=lambda each: -each.length)
    shrink_to_fit(
        floor,
        lambda scale: _park(floor, craft, floor.fore, scale),
        lambda scale: _park(floor, craft, floor.fore + 90, scale),
    )
    for piece in list(floor.pieces):
        width, depth = piece.width + 0.6, piece.depth + 0.6
        floor.lay(piece._replace(kind=PieceKind.PAD, width=width, depth=depth))
    _spare_pads(floor, least=4 if craft else 0.5)
    if floor.doorways:
        for size in (PieceSize(PieceKind.WORKBENCH, 1.7, 0.6, 0.85), PUMP, DRUMS, DRUMS):
            against_a_wall(floor, size, floor.walls_facing(*FAR_FIRST), floor.box[:2])
    if floor.doorways and floor.area > 80:
        kinds = (PieceKind.LOCKERS, PieceKind.SHELVES, None, None, PieceKind.PUMP, None)
        line_walls(floor, PUMP, floor.walls, 0.1, kinds=kinds)


def _turrets_in_the_hull(floor: RoomFloor, turret: PieceSize, count: int) -> int:
    """Space turrets along a room's share of the hull, and return how many had room."""
    placed = 0
    for number, wall in enumerate(floor.hull_walls):
        share = math.ceil((count - placed) / (len(floor.hull_walls) - number))
        share = min(share, int(wall.length / SMALLEST_TURRET / 1.1))
        for place in range(share):
            size = turret.times(min(1, wall.length / share * 0.84 / turret.width))
            near = wall.point(wall.length * (place + 0.5) / share)
            placed += floor.put(
                wall.backing(size, wall.length * (place + 0.5) / share)
            ) or against_a_wall(floor, size.times(0.8), [wall], near)
    return placed


def _fixed_guns(floor: RoomFloor, count: int, way: float) -> None:
    """Set guns side by side, pointing forward, as large as they can be."""
    if count <= MOST_GUNS_ABREAST and (box := floor.largest_box(max(way, 0.12))):
        guns = side_by_side(filling(PieceKind.FIXED_GUN, box, floor.fore), count, 0.05)
        width, length = guns[0].width, guns[0].depth
        size = PieceSize(PieceKind.FIXED_GUN, min(width, length * 0.3), min(length, width * 6))
        size = size._replace(all_round=way * 0.9)
        spots = [size.at(gun.x, gun.y, gun.angle) for gun in guns]
        if size.width > math.sqrt(floor.area / count) / 7 and floor.put_all(spots, size, count):
            return
    width = math.sqrt(floor.area / count) * 0.4
    gun = PieceSize(PieceKind.FIXED_GUN, width, width * 2.6, all_round=way)
    shrink_to_fit(
        floor,
        lambda scale: in_rows(
            floor, gun.times(scale), count, floor.fore, width * scale / 3, width * scale / 3
        ),
    )


def gun_room(floor: RoomFloor, contents: RoomContents, _: Random) -> None:
    """Set turrets along the hull as far as it has room, and the rest in the roof."""
    mounts = max(1, contents.turrets + contents.fixed_mounts)
    width = max(SMALLEST_TURRET, min(1.9, math.sqrt(floor.area / mounts) * 0.5))
    way = 0.85 if floor.has_walkway else 0
    in_the_hull = PieceSize(PieceKind.HULL_TURRET, width, width)
    left = contents.turrets - _turrets_in_the_hull(floor, in_the_hull, contents.turrets)
    exactly(floor, PieceSize(PieceKind.TURRET, width, width, all_round=way), left, DOWN, 0.5, 0.5)
    if contents.fixed_mounts:
        _fixed_guns(floor, contents.fixed_mounts, way)
    if not floor.doorways:
        if box := floor.largest_box(0.2):
            store = filling(PieceKind.CAPACITORS, box)
            if store.depth > 0.6:
                floor.put(store._replace(depth=min(store.depth, 1.6)))
        return
    against_a_wall(floor, CONSOLE, floor.walls_facing(UP, *SIDES_FIRST), None)
    for wall in floor.walls_facing(*SIDES_FIRST):
        line_walls(floor, MAGAZINE, [wall], 0.1, 1 + int(wall.length / 4))
    for _bank in range(3):
        box = floor.largest_box(0.9)
        if not box or min(box.width, box.height) < 0.9 or max(box.width, box.height) < 2:
            break
        whole = filling(PieceKind.CAPACITORS, box)
        for bank in side_by_side(whole, math.ceil(whole.width / 6), 1):
            for row in one_behind_another(bank, math.ceil(bank.depth / 3.4), 1):
                floor.put(row._replace(depth=min(row.depth, 1.8)))
        floor.kept_clear.append(Footprint.of(whole))


def shaft(floor: RoomFloor, _: RoomContents, __: Random) -> None:
    """Lay a ladder and a lift by the walls alone, so that they line up from deck to deck."""
    box = floor.box
    if floor.shape.is_on_round_deck:
        if min(box.width, box.height) < 3.5:
            floor.lay(Piece(PieceKind.LADDER, *box.middle, 0.8, 0.8, DOWN))
        else:
            floor.lay(Piece(PieceKind.LIFT, 0, -0.4, 1.2, 1.2, RIGHT))
            floor.lay(Piece(PieceKind.LADDER, 0, 0.65, 0.8, 0.8, DOWN))
        return
    width = min(0.85, min(box.width, box.height) / 3.4)
    inset = width / 2 + 0.12
    floor.lay(Piece(PieceKind.LIFT, box.left + inset, box.top + inset, width, width, DOWN))
    floor.lay(Piece(PieceKind.LADDER, box.right - inset, box.top + inset, width, width, DOWN))
