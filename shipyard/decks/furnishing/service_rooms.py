"""This module furnishes shafts, airlocks and stores."""

from random import Random

from shipyard.decks.furnishing.living_rooms import LOCKERS, SHELVES
from shipyard.decks.furnishing.pieces import Piece, PieceKind, PieceSize
from shipyard.decks.furnishing.placing import (
    against_a_wall,
    fill_with,
    line_walls,
    pack_walls,
)
from shipyard.decks.furnishing.room_floor import RoomFloor, ahead
from shipyard.decks.furnishing.room_shape import DOWN, LEFT, RIGHT
from shipyard.decks.plan import RoomContents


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


def airlock(floor: RoomFloor, _: RoomContents, __: Random) -> None:
    suit, sides = PieceSize(PieceKind.SUIT, 0.72, 0.4), floor.walls_facing(RIGHT, LEFT)
    for wall in sides:
        if line_walls(floor, suit, [wall], 0.08, 4):
            break
    else:
        against_a_wall(floor, suit, floor.walls, None)
    against_a_wall(floor, PieceSize(PieceKind.BENCH, 1.4, 0.38), sides, None)
    for x, y, width, inward in floor.doorways:
        floor.lay(Piece(PieceKind.GRATING, *ahead(x, y, inward, 0.55), width * 0.8, 0.5, inward))


def suit_locker(floor: RoomFloor, _: RoomContents, __: Random) -> None:
    line_walls(floor, LOCKERS, floor.walls_facing(DOWN))
    line_walls(floor, PieceSize(PieceKind.SUIT, 0.75, 0.45, 0.5), floor.walls, 0.08, 12)


def stores(floor: RoomFloor, _: RoomContents, chance: Random) -> None:
    kind = chance.choice((PieceKind.SHELVES, PieceKind.LOCKERS))
    line_walls(floor, SHELVES._replace(kind=kind), floor.walls_facing(DOWN))
    pack_walls(floor, SHELVES, floor.walls_facing(RIGHT))
    kinds = [PieceKind.CRATE, PieceKind.DRUMS, PieceKind.CRATE]
    chance.shuffle(kinds)
    pack_walls(floor, PieceSize(PieceKind.CRATE, 0.72, 0.72, 0.5), floor.walls_facing(LEFT), kinds)
    if floor.area > 20:
        fill_with(floor, PieceSize(PieceKind.SHELVES, 2.4, 0.7, all_round=0.85), RIGHT, 0.9)
