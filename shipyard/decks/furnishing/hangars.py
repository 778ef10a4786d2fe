"""This module parks craft in a hangar, and marks its pads."""

import math
from random import Random

from shipyard.decks.furnishing.footprints import Footprint
from shipyard.decks.furnishing.machine_rooms import PUMP
from shipyard.decks.furnishing.pieces import PieceKind, PieceSize
from shipyard.decks.furnishing.placing import (
    FAR_FIRST,
    against_a_wall,
    filling,
    in_rows,
    lattice,
    line_walls,
    shrink_to_fit,
    side_by_side,
)
from shipyard.decks.furnishing.room_floor import RoomFloor
from shipyard.decks.plan import ParkedCraft, RoomContents

DRUMS = PieceSize(PieceKind.DRUMS, 0.7, 0.7, 0.6)
WAY_ROUND_CRAFT = 0.9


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
