"""This module furnishes bridges, cockpits and computer rooms."""

import math
from random import Random

from shipyard.decks.furnishing.machine_rooms import CONSOLE
from shipyard.decks.furnishing.pieces import PieceKind, PieceSize
from shipyard.decks.furnishing.placing import (
    FAR_FIRST,
    against_a_wall,
    fill_with,
    filling,
    in_rows,
    lattice,
    line_walls,
    near_the_middle,
    places_along,
    row_along,
    shrink_to_fit,
)
from shipyard.decks.furnishing.room_floor import RoomFloor, ahead, degrees_apart
from shipyard.decks.furnishing.room_shape import DOWN
from shipyard.decks.plan import RoomContents

STATION = PieceSize(PieceKind.STATION, 1.3, 1.25, 0.3)
CAPTAINS_CHAIR = PieceSize(PieceKind.CAPTAINS_CHAIR, 1.3, 1.3, all_round=0.2)
COMPUTER = PieceSize(PieceKind.COMPUTER, 0.8, 0.6, 0.6)
LEAST_FOR_A_CAPTAIN = 3  # stations
MOST_ROUND_THE_WALLS = 12  # more than these sit in rows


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


def _front_row(floor: RoomFloor, size: PieceSize, most: int) -> int:
    return line_walls(floor, size, floor.walls_facing(floor.aft)[:1], 0.1, most)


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
        if crew > MOST_ROUND_THE_WALLS or not has_captain:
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


def computer_room(floor: RoomFloor, _: RoomContents, __: Random) -> None:
    if floor.doorways:
        against_a_wall(floor, CONSOLE, floor.walls_facing(*FAR_FIRST), None)
    line_walls(floor, COMPUTER, floor.walls)
    if not fill_with(floor, PieceSize(PieceKind.COMPUTER, 2.4, 0.7, all_round=0.7), DOWN, 0.8):
        box = floor.largest_box(0.12)
        if box and not floor.pieces:
            floor.put(filling(PieceKind.COMPUTER, box))
