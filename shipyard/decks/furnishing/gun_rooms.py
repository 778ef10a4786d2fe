"""This module sets out turrets and fixed guns, and what feeds them."""

import math
from random import Random

from shipyard.decks.furnishing.footprints import Footprint
from shipyard.decks.furnishing.machine_rooms import CONSOLE
from shipyard.decks.furnishing.pieces import PieceKind, PieceSize
from shipyard.decks.furnishing.placing import (
    SIDES_FIRST,
    against_a_wall,
    exactly,
    filling,
    in_rows,
    line_walls,
    one_behind_another,
    shrink_to_fit,
    side_by_side,
)
from shipyard.decks.furnishing.room_floor import RoomFloor
from shipyard.decks.furnishing.room_shape import DOWN, UP
from shipyard.decks.plan import RoomContents

MAGAZINE = PieceSize(PieceKind.MAGAZINE, 1.3, 0.6, 0.85)
SMALLEST_TURRET = 0.9
MOST_GUNS_ABREAST = 5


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
    way = 0.85 if floor.has_walkway and not floor.lanes else 0
    in_the_hull = PieceSize(PieceKind.HULL_TURRET, width, width)
    left = contents.turrets - _turrets_in_the_hull(floor, in_the_hull, contents.turrets)
    exactly(floor, PieceSize(PieceKind.TURRET, width, width), left, DOWN, 0.5, 0.5)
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
