"""This module fills tanks and machine rooms, and the blocks of a very large ship."""

import math

from shipyard.decks.furnishing.footprints import Footprint
from shipyard.decks.furnishing.pieces import ROUND_IF_SQUARE, Piece, PieceKind, PieceSize
from shipyard.decks.furnishing.placing import (
    FAR_FIRST,
    against_a_wall,
    fill_with,
    filling,
    line_walls,
    one_behind_another,
    sector_of,
    side_by_side,
)
from shipyard.decks.furnishing.room_floor import RoomFloor, ahead
from shipyard.decks.furnishing.room_shape import DOWN, UP
from shipyard.ships.drawn_as import DrawnAs

CONSOLE = PieceSize(PieceKind.CONSOLE, 1.2, 0.5, 0.6)
PUMP = PieceSize(PieceKind.PUMP, 1.2, 0.6, 0.7)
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
    DrawnAs.SOLAR: PieceKind.SOLAR_PANEL,
    DrawnAs.MIRROR: PieceKind.DISH,
    DrawnAs.REACTOR: PieceKind.REACTOR,
    DrawnAs.TANK: PieceKind.TANK,
    DrawnAs.BRIDGE: PieceKind.COMPUTER,
    DrawnAs.SENSORS: PieceKind.DISH,
    DrawnAs.SCREEN: PieceKind.EMITTER,
    DrawnAs.JAMMER: PieceKind.EMITTER,
    DrawnAs.FACTORY: PieceKind.FACTORY,
    DrawnAs.PLANT: PieceKind.VATS,
    DrawnAs.CRANE: PieceKind.ARM,
    DrawnAs.LEG: PieceKind.ARM,
    DrawnAs.GASBAG: PieceKind.TANK,
}
FROM_ABOVE = {  # on a round deck, where they stand on end
    PieceKind.TANK: PieceKind.ROUND_TANK,
    PieceKind.ENGINE: PieceKind.UPRIGHT_ENGINE,
    PieceKind.BARREL: PieceKind.UPRIGHT_ENGINE,
}
TILES = {  # the width and the depth of each repeat of a block's pattern
    PieceKind.ROWS_OF_CABINS: (1.5, 1.1),
    PieceKind.ROWS_OF_SEATS: (1.4, 1.2),
    PieceKind.ROWS_OF_GUNS: (1.3, 1.3),
    PieceKind.ROWS_OF_STATIONS: (1.1, 0.5),
    PieceKind.CONTAINER: (1.4, 0.6),
}
WIDEST = {PieceKind.TANK: 6.5, PieceKind.GENERATOR: 3.2, PieceKind.FACTORY: 2.7}
MOST_ALIKE = 3  # in a sector; more of them take turns with generators
SNUG = 0.18
FITTINGS = (PieceKind.PUMP, PieceKind.COMPUTER, None, PieceKind.CONSOLE, PieceKind.LOCKERS, None)


def _round_a_sector(floor: RoomFloor, kind: PieceKind, count: int) -> list[Piece]:
    """Return so many equal machines, evenly spaced round a sector and as large as will fit."""
    inner, outer, spread = sector_of(floor)
    pole = DOWN if floor.box.middle[1] > 0 else UP
    # Where there are doors in its sides, a lane runs along each.
    spread -= math.degrees(2 / outer) if floor.lanes and spread > 60 else 0
    angles = [pole + spread * ((number + 0.5) / count - 0.5) for number in range(count)]
    before, width = floor.state(), outer - inner - 0.3
    while width > 0.3:
        for out in (outer - width / 2 - 0.2, outer - width * 0.6 - 0.25):
            spots = [Piece(kind, *ahead(0, 0, a, out), width, width, a + 180) for a in angles]
            fits = all(map(floor.put, spots))
            floor.go_back_to(before)
            if fits:
                return spots
        width *= 0.92
    return []


def _in_a_sector(floor: RoomFloor, kind: PieceKind) -> None:
    inner, outer, spread = sector_of(floor)
    count = max(1, round(math.radians(spread) * (outer + inner) / 2 / (outer - inner)))
    tries = (_round_a_sector(floor, kind, each) for each in range(max(1, count - 1), count + 1))
    best = max(tries, key=lambda spots: sum(spot.width**3 for spot in spots))
    for number, spot in enumerate(best):
        if len(best) > MOST_ALIKE and number % 2 and kind not in FROM_ABOVE.values():
            width, depth = spot.width * 0.8, spot.depth * 0.5
            spot = spot._replace(kind=PieceKind.GENERATOR, width=width, depth=depth)
        elif kind in (PieceKind.GENERATOR, PieceKind.FACTORY, PieceKind.WINCH):
            spot = spot._replace(depth=spot.depth * 0.62)
        floor.put(spot)


def _divided(whole: Piece, gap: float) -> list[Piece]:
    """Return a machine, or several side by side where one would be out of proportion."""
    kind, _, _, width, depth, angle = whole
    if kind == PieceKind.ENGINE:
        if width > depth * 2.4:  # its symbol then lies across the stern
            return [whole]
        count = max(1, round(width / depth / 0.68))
        return side_by_side(whole, count, min(gap, width / count / 6))
    if kind == PieceKind.BARREL and width > depth * 0.9 > 2:
        bore = whole._replace(width=depth * 0.45)
        bank = Piece(PieceKind.CAPACITORS, whole.x, whole.y, depth, min(2, depth / 6), angle + 90)
        pitch = bank.depth * 1.6
        steps = range(min(3, int((width - bore.width) / 2 / pitch)))
        outs = [
            side * (bore.width / 2 + pitch * (step + 0.68)) for step in steps for side in (-1, 1)
        ]
        middles = (ahead(whole.x, whole.y, angle + 90, out) for out in outs)
        return [bore, *(bank._replace(x=x, y=y) for x, y in middles)]
    if kind == PieceKind.TANK and width < depth * 1.22:
        return [whole._replace(kind=PieceKind.ROUND_TANK, width=depth)]
    if kind == PieceKind.GENERATOR and 5 < width < depth * 2.6:
        whole = whole._replace(width=depth, depth=width, angle=angle + 90)
    if (
        kind in (*ROUND_IF_SQUARE, PieceKind.GENERATOR, PieceKind.ARM, PieceKind.WINCH)
        and width > depth * 3.6
    ):
        return side_by_side(whole, round(width / depth / 2.4), min(gap, depth / 2))
    if kind in WIDEST:
        each = min(WIDEST[kind], max(2.6, whole.width * 0.85))
        return one_behind_another(whole, max(1, math.ceil(whole.depth / each - 0.15)), gap)
    return [whole]


def _plumb_in(floor: RoomFloor, whole: Piece, machines: list[Piece], margin: float) -> None:
    """Paint a line round some machines, and run pipes under the walkway from each to the walls."""
    width, depth = whole.width + 0.4, whole.depth + 0.4
    floor.lay(whole._replace(kind=PieceKind.SAFETY_LINE, width=width, depth=depth))
    for machine in machines:
        is_lengthwise = machine.kind in (PieceKind.ENGINE, PieceKind.BARREL)
        half = machine.depth / 2 if is_lengthwise else machine.width / 2
        for turn in (0, 180) if is_lengthwise else (90, 270):
            angle = machine.angle + turn
            # They start under the machine, whose symbol may not reach its footprint's edge.
            start, end = half * 0.5, half + margin - 0.07
            x, y = ahead(machine.x, machine.y, angle, (start + end) / 2)
            pipes = Piece(PieceKind.PIPES, x, y, min(0.9, half / 4), end - start, angle)
            is_at_a_wall = not floor.holds(Footprint.of(pipes, 0.3))
            if is_at_a_wall and not Footprint.of(pipes).overlaps_any(floor.doorway_marks):
                floor.lay(pipes)


def fill_with_machine(floor: RoomFloor, kind: PieceKind, with_fittings: bool = True) -> None:
    """Fill a room with one kind of machine, and line what is left of its walls with controls."""
    if floor.shape.is_on_round_deck:
        _in_a_sector(floor, FROM_ABOVE.get(kind, kind))
    else:
        margin = gap = min(SNUG, math.sqrt(floor.area) / 10)
        if floor.has_walkway:
            margin, gap = 1.6 if min(floor.box.width, floor.box.height) > 9 else 0.9, 0.85
        angles = {PieceKind.ENGINE: floor.aft, PieceKind.BARREL: floor.fore}
        least = 0.0
        for _ in range(5):
            box = floor.largest_box(margin)
            if not box or box.width * box.height <= least or min(box.width, box.height) < 0.1:
                break
            if least and min(box.width, box.height) < 1.2:
                break
            least = least or box.width * box.height * (0.06 if kind == PieceKind.TANK else 0.4)
            whole = filling(kind, box, angles.get(kind))
            machines = [piece for piece in _divided(whole, gap) if floor.put(piece)]
            if floor.has_walkway and with_fittings:
                _plumb_in(floor, whole, machines, margin)
            floor.kept_clear.append(Footprint.of(whole, 0.85 * floor.has_walkway))
    if not with_fittings:
        return
    if floor.doorways:
        against_a_wall(floor, CONSOLE, floor.walls_facing(*FAR_FIRST[::-1]), None)
        line_walls(floor, PUMP, floor.walls, 0.1, kinds=FITTINGS)
    elif kind == PieceKind.TANK and floor.shape.is_on_round_deck:
        line_walls(floor, PieceSize(PieceKind.ROUND_TANK, 1.1, 1.1), floor.walls, 0.1)


def fill_with_pattern(floor: RoomFloor, kind: PieceKind) -> None:
    """Cover a block with a pattern that stands for the many things in it."""
    tile = PieceSize(kind, *TILES[kind])
    angle = DOWN if kind in (PieceKind.ROWS_OF_CABINS, PieceKind.CONTAINER) else floor.fore
    tile = tile.times(max(1, math.sqrt(floor.area) / 14))
    if not fill_with(floor, tile, angle, 0.3):
        fill_with(floor, tile.times(0.5), angle, 0.15)
