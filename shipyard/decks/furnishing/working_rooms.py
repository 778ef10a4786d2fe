"""This module furnishes the bridge, holds, hangars, gun rooms and shafts."""

import math
from random import Random

from shipyard.decks.furnishing.footprints import Footprint
from shipyard.decks.furnishing.living_rooms import LOCKERS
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
CRATE = PieceSize(PieceKind.CRATE, 0.86, 0.86, 0.7)
MAGAZINE = PieceSize(PieceKind.MAGAZINE, 1.3, 0.6, 0.6)
PUMP = PieceSize(PieceKind.PUMP, 1.2, 0.6, 0.6)
DRUMS = PieceSize(PieceKind.DRUMS, 0.7, 0.7, 0.6)
LEAST_FOR_A_CAPTAIN = 3  # stations
LEAST_FOR_CONTAINERS = 45  # square yards
WAY_ROUND_CRAFT = 0.9
SMALLEST_TURRET = 0.9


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
        width = min(3, math.sqrt(floor.area) / 4)
        if width > 1.4:
            table = PieceSize(PieceKind.CHART_TABLE, width, width, all_round=0.6)
            near_the_middle(floor, table, floor.fore)
        kinds = (PieceKind.CONSOLE, PieceKind.COMPUTER)
        line_walls(floor, CONSOLE, floor.walls, 0.05, int(floor.area / 7), kinds)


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


def _stack(floor: RoomFloor, spot: Piece, chance: Random) -> None:
    """Fill a pallet's two yards of floor with one large crate, or a few small things."""
    if chance.random() < 0.35 and floor.put(spot._replace(kind=PieceKind.CRATE)):
        return
    for across in (-0.46, 0.46):
        for along in (-0.46, 0.46):
            x, y = ahead(*ahead(spot.x, spot.y, spot.angle, along), spot.angle + 90, across)
            kind = chance.choice((PieceKind.CRATE,) * 4 + (PieceKind.DRUMS, None))
            if kind:
                floor.put(Piece(kind, x, y, 0.86, 0.86, spot.angle))


def hold(floor: RoomFloor, _: RoomContents, chance: Random) -> None:
    """Stack cargo along the walls and in islands, which give cover and have lanes between."""
    if min(floor.box.width, floor.box.height) < 1.2 or not floor.doorways:
        width = min(0.86, floor.box.width * 0.6, floor.box.height * 0.6)
        fill_with(floor, PieceSize(PieceKind.CRATE, width, width), DOWN, width / 8)
        return
    for _bay in range(8):
        box = floor.largest_box(0.12)
        if not box or min(box.width, box.height) < 1.75:
            break
        _fill_bay(floor, filling(PieceKind.CONTAINER, box), chance)
    kinds = [chance.choice((PieceKind.CRATE,) * 3 + (PieceKind.DRUMS, None)) for _ in range(11)]
    line_walls(floor, CRATE, floor.walls, 0.1, kinds=kinds)


def _fill_bay(floor: RoomFloor, bay: Piece, chance: Random) -> None:
    """Fill a stretch of free floor with containers and stacks, a yard apart."""
    length = 3.7 if floor.area >= LEAST_FOR_CONTAINERS and bay.width >= 3.7 else 1.75
    columns, rows = int((bay.width + 1) / (length + 1)), int((bay.depth + 1) / 2.75)
    for column in range(columns):
        for row in range(rows):
            across = (bay.width - length) * (column / (columns - 1) - 0.5) if columns > 1 else 0
            along = (bay.depth - 1.75) * (row / (rows - 1) - 0.5) if rows > 1 else 0
            x, y = ahead(*ahead(bay.x, bay.y, bay.angle, along), bay.angle + 90, across)
            spot = Piece(PieceKind.CONTAINER, x, y, length, 1.75, bay.angle)
            if length < 2:
                _stack(floor, spot, chance)
            elif chance.random() < 0.6:
                floor.put(spot)
            else:
                for half in side_by_side(spot, 2, 0.2):
                    _stack(floor, half, chance)
    floor.kept_clear.append(Footprint.of(bay, 0.8))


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
    if not craft and (box := floor.largest_box(min(0.9, math.sqrt(floor.area) / 7))):
        whole = filling(PieceKind.PAD, box)
        for pad in side_by_side(whole, max(1, int(whole.width / whole.depth / 1.2)), 0.4):
            floor.lay(pad)
        floor.kept_clear.append(Footprint.of(whole))
    for size in (PieceSize(PieceKind.WORKBENCH, 1.7, 0.6, 0.7), PUMP, DRUMS, DRUMS, LOCKERS):
        against_a_wall(floor, size, floor.walls_facing(*FAR_FIRST), floor.box[:2])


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


def gun_room(floor: RoomFloor, contents: RoomContents, _: Random) -> None:
    """Set turrets along the hull as far as it has room, and the rest in the roof."""
    mounts = max(1, contents.turrets + contents.fixed_mounts)
    width = max(SMALLEST_TURRET, min(1.9, math.sqrt(floor.area / mounts) * 0.5))
    turret = PieceSize(PieceKind.HULL_TURRET, width, width)
    placed = _turrets_in_the_hull(floor, turret, contents.turrets)
    exactly(
        floor, turret._replace(kind=PieceKind.TURRET), contents.turrets - placed, DOWN, 0.3, 0.3
    )
    gun = PieceSize(PieceKind.FIXED_GUN, width * 0.75, width * 2.4)
    if mounts == contents.fixed_mounts == 1 and (box := floor.largest_box(min(0.4, width / 8))):
        whole = filling(PieceKind.FIXED_GUN, box, floor.fore)
        gun = PieceSize(whole.kind, min(whole.width, whole.depth * 0.55), whole.depth)
        if floor.put(gun.at(whole.x, whole.y, whole.angle)):
            contents = contents._replace(fixed_mounts=0)
    shrink_to_fit(
        floor,
        lambda scale: in_rows(
            floor, gun.times(scale), contents.fixed_mounts, floor.fore, 0.3 * scale, 0.3 * scale
        ),
    )
    if floor.doorways:
        against_a_wall(floor, CONSOLE, floor.walls_facing(UP, *SIDES_FIRST), None)
        line_walls(floor, MAGAZINE, floor.walls_facing(*SIDES_FIRST), 0.1, int(floor.area / 7))
        if floor.area > 50:
            fill_with(floor, PieceSize(PieceKind.MAGAZINE, 3, 1.1, all_round=0.9), DOWN, 1.4)


def shaft(floor: RoomFloor, _: RoomContents, __: Random) -> None:
    """Lay a ladder and a lift by the walls alone, so that they line up from deck to deck."""
    box = floor.box
    if floor.shape.is_on_round_deck:
        if box.width < 3.5:
            floor.lay(Piece(PieceKind.LADDER, 0, 0, 0.8, 0.8, DOWN))
        else:
            floor.lay(Piece(PieceKind.LIFT, 0, -0.4, 1.2, 1.2, RIGHT))
            floor.lay(Piece(PieceKind.LADDER, 0, 0.65, 0.8, 0.8, DOWN))
        return
    width = min(0.85, min(box.width, box.height) / 3.4)
    inset = width / 2 + 0.12
    floor.lay(Piece(PieceKind.LIFT, box.left + inset, box.top + inset, width, width, DOWN))
    floor.lay(Piece(PieceKind.LADDER, box.right - inset, box.top + inset, width, width, DOWN))
