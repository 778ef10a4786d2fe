"""This module stacks cargo in a hold."""

import math
from collections.abc import Iterator, Sequence
from random import Random

from shipyard.decks.furnishing.footprints import Footprint
from shipyard.decks.furnishing.pieces import Piece, PieceKind, PieceSize
from shipyard.decks.furnishing.placing import (
    fill_with,
    filling,
    lattice,
    line_walls,
    pack_walls,
)
from shipyard.decks.furnishing.room_floor import RoomFloor, ahead
from shipyard.decks.furnishing.room_shape import DOWN
from shipyard.decks.plan import RoomContents

CRATE = PieceSize(PieceKind.CRATE, 0.8, 0.8, 0.8)
CELL = 0.88  # the floor of one crate
SMALL_CARGO = (PieceKind.CRATE, PieceKind.CRATE, PieceKind.CRATE, PieceKind.DRUMS, None)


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


def _bays(floor: RoomFloor, most_islands: int = 10) -> Iterator[Piece]:
    """Yield the places for stacks of cargo, and keep a lane clear round each lot of them."""
    if floor.shape.is_on_round_deck:
        bay = PieceSize(PieceKind.CRATE, (4 if floor.area > 90 else 2) * CELL, 2 * CELL)
        yield from lattice(floor, bay, DOWN, 0.7, 0.8)
        return
    for _ in range(most_islands):
        box = floor.largest_box(0.12)
        if not box or min(box.width, box.height) < CELL:
            break
        whole = filling(PieceKind.CRATE, box)
        yield from _cut(whole, _runs(whole.width, 4), _runs(whole.depth, 2), CELL)
        floor.kept_clear.append(Footprint.of(whole, 0.8))


def mark_the_stacks(floor: RoomFloor) -> None:
    """Set one plain piece where each of a hold's main stacks is, as it looks from far off."""
    for bay in _bays(floor, most_islands=4):
        floor.lay(bay._replace(kind=PieceKind.CONTAINER))


def hold(floor: RoomFloor, _: RoomContents, chance: Random) -> None:
    """Stack cargo in islands, which give cover and have lanes between them."""
    if not floor.doorways:
        width = min(0.86, floor.box.width * 0.4, floor.box.height * 0.4)
        width = max(width, math.sqrt(floor.area) / 8)
        fill_with(floor, PieceSize(PieceKind.CRATE, width, width), DOWN, width / 8)
        return
    for bay in _bays(floor):
        _stack(floor, bay, chance)
    kinds = [chance.choice(SMALL_CARGO) for _ in range(11)]
    line_walls(floor, CRATE, floor.walls, 0.1, kinds=kinds)
    if len(floor.pieces) < floor.area / 6:
        pack_walls(
            floor, CRATE.times(0.7), floor.walls, (PieceKind.CRATE,) * 2 + (PieceKind.DRUMS,)
        )
