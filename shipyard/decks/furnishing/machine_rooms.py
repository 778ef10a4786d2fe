"""This module fills tanks and machine rooms, and the blocks of a very large ship."""

import math

from shipyard.decks.furnishing.pieces import Piece, PieceKind, PieceSize
from shipyard.decks.furnishing.placing import (
    FAR_FIRST,
    against_a_wall,
    filling,
    line_walls,
    sector_of,
    side_by_side,
)
from shipyard.decks.furnishing.room_floor import RoomFloor, ahead
from shipyard.decks.furnishing.room_shape import DOWN, UP
from shipyard.decks.furnishing.working_rooms import CONSOLE, PUMP
from shipyard.ships.drawn_as import DrawnAs

MACHINES = {
    DrawnAs.ARMOR: PieceKind.BRACING,
    DrawnAs.ROCK: PieceKind.BRACING,
    DrawnAs.STAGE: PieceKind.BRACING,
    DrawnAs.SPINAL: PieceKind.BARREL,
    DrawnAs.ENGINE: PieceKind.ENGINE,
    DrawnAs.JET: PieceKind.ENGINE,
    DrawnAs.LIFTER: PieceKind.EMITTER,
    DrawnAs.SAIL: PieceKind.WINCH,
    DrawnAs.CANVAS: PieceKind.WINCH,
    DrawnAs.OARS: PieceKind.WINCH,
    DrawnAs.SCOOP: PieceKind.EMITTER,
    DrawnAs.GATE: PieceKind.STARDRIVE,
    DrawnAs.STARDRIVE: PieceKind.STARDRIVE,
    DrawnAs.MIRROR: PieceKind.DISH,
    DrawnAs.REACTOR: PieceKind.REACTOR,
    DrawnAs.TANK: PieceKind.TANK,
    DrawnAs.BRIDGE: PieceKind.COMPUTER,
    DrawnAs.SENSORS: PieceKind.DISH,
    DrawnAs.SCREEN: PieceKind.EMITTER,
    DrawnAs.JAMMER: PieceKind.EMITTER,
    DrawnAs.FACTORY: PieceKind.FACTORY,
    DrawnAs.PLANT: PieceKind.VATS,
    DrawnAs.CRANE: PieceKind.WINCH,
    DrawnAs.LEG: PieceKind.WINCH,
    DrawnAs.GASBAG: PieceKind.TANK,
}
FROM_ABOVE = {  # on a round deck, where they stand on end
    PieceKind.TANK: PieceKind.ROUND_TANK,
    PieceKind.ENGINE: PieceKind.UPRIGHT_ENGINE,
    PieceKind.BARREL: PieceKind.UPRIGHT_ENGINE,
}
LEAST_FOR_A_WALKWAY = 6.5  # the breadth of a room in which one can walk all round a machine
WIDEST_TANK = 6.5
WIDEST_GENERATOR = 3.2
SNUG = 0.16


def has_walkway(floor: RoomFloor) -> bool:
    least = LEAST_FOR_A_WALKWAY - (1.5 if len(floor.doorways) > 1 else 0)
    is_broad = min(floor.box.width, floor.box.height) >= least
    return is_broad and bool(floor.doorways) and not floor.shape.is_on_round_deck


def _in_a_sector(floor: RoomFloor, kind: PieceKind) -> None:
    inner, outer, spread = sector_of(floor)
    near = inner + (0.9 if floor.doorways else 0.1)
    breadth, radius = outer - near, (outer + near) / 2
    count = max(1, round(math.radians(spread) * radius / breadth - 0.2))
    pole = DOWN if floor.box.middle[1] > 0 else UP
    angles = [pole + spread * ((number + 0.5) / count - 0.5) for number in range(count)]
    # Those in one room must not touch, whatever the walls allow.
    width = min(breadth, 2 * radius * math.sin(math.radians(min(90, spread / count / 2)))) - 0.25
    while width > 0.3:
        before = floor.state()
        for out in (radius, (radius + outer - width / 2) / 2, outer - width * 0.6 - 0.2):
            spots = (Piece(kind, *ahead(0, 0, a, out), width, width, a + 180) for a in angles)
            if sum(map(floor.put, spots)) > count * 0.6:
                return
            floor.go_back_to(before)
        width *= 0.93


def _divided(whole: Piece, gap: float) -> list[Piece]:
    """Return a machine, or several side by side where one would be out of proportion."""
    if whole.kind == PieceKind.ENGINE:
        count = max(1, round(whole.width / whole.depth / 0.62))
        return side_by_side(whole, count, min(gap, whole.width / count / 6))
    if (
        whole.kind == PieceKind.GENERATOR
        and whole.width > 5
        and whole.depth < whole.width < whole.depth * 2.6
    ):
        whole = whole._replace(width=whole.depth, depth=whole.width, angle=whole.angle + 90)
    if whole.kind in (PieceKind.TANK, PieceKind.GENERATOR, PieceKind.FACTORY):
        widest = WIDEST_TANK if whole.kind == PieceKind.TANK else WIDEST_GENERATOR
        count = math.ceil(whole.depth / min(widest, max(2.6, whole.width * 0.85)) - 0.15) or 1
        turned = whole._replace(width=whole.depth, depth=whole.width, angle=whole.angle + 90)
        return [
            each._replace(width=each.depth, depth=each.width, angle=whole.angle)
            for each in side_by_side(turned, count, gap)
        ]
    return [whole]


def fill_with_machine(floor: RoomFloor, kind: PieceKind) -> None:
    """Fill a room with one kind of machine, and line what is left of its walls with controls."""
    if floor.shape.is_on_round_deck:
        _in_a_sector(floor, FROM_ABOVE.get(kind, kind))
    else:
        margin = min(SNUG, math.sqrt(floor.area) / 12)
        if has_walkway(floor):
            margin = 1.6 if min(floor.box.width, floor.box.height) > 9 else 0.9
        angles = {PieceKind.ENGINE: floor.aft, PieceKind.BARREL: floor.fore}
        least = 0.0
        for _ in range(3):
            box = floor.largest_box(margin)
            if not box or min(box.width, box.height) <= least:
                break
            least = least or min(box.width, box.height) * 0.55
            gap = 0.8 if has_walkway(floor) else margin
            for piece in _divided(filling(kind, box, angles.get(kind)), gap):
                floor.put(piece)
    if floor.doorways:
        against_a_wall(floor, CONSOLE, floor.walls_facing(*FAR_FIRST[::-1]), None)
        kinds = (
            PieceKind.PUMP,
            PieceKind.COMPUTER,
            None,
            PieceKind.CONSOLE,
            PieceKind.LOCKERS,
            None,
        )
        line_walls(floor, PUMP, floor.walls, 0.1, kinds=kinds)
    elif kind == PieceKind.TANK:
        line_walls(floor, PieceSize(PieceKind.ROUND_TANK, 1.1, 1.1), floor.walls, 0.1)


def emblem(floor: RoomFloor, kind: PieceKind, angle: float | None) -> None:
    """Cover a block with a pattern that stands for the many things in it."""
    for _ in range(2):
        box = floor.largest_box(0.35)
        if box and min(box.width, box.height) > 0.9:
            floor.put(filling(kind, box, angle))
