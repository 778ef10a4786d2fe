"""This module draws a hull that is an open frame: blocks, containers and tanks along a girder."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from shipyard.drawing.portrait.cutaway_cores import CORE_SIZE
from shipyard.drawing.portrait.engines_and_sails import engines, prow, spinal_mount
from shipyard.drawing.portrait.hull_geometry import HullBody
from shipyard.drawing.portrait.one_piece_hull import panel_lines, stripe, windscreen
from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Shape, Tone, mirrored, steps
from shipyard.drawing.portrait.spin_ring import spin_ring
from shipyard.drawing.portrait.system_placement import (
    HullRail,
    fill_rails,
    fill_walls,
    on_walls,
    plate,
    room_for,
    set_core,
    two_decks,
    two_sides,
    wall_width,
)
from shipyard.drawing.portrait.turrets_and_dishes import mounts_for, radiator
from shipyard.ships.drawn_as import DrawnAs, having, role_of
from shipyard.ships.drawn_ship import DrawnShip, Era, in_sections, size_of
from shipyard.ships.enums import CENTRAL, FRONT, REAR, SECTIONS, HullSection
from shipyard.ships.installed_system import InstalledSystem

BULK = (DrawnAs.HOLD, DrawnAs.TANK)
ON_THE_GIRDER = (*BULK, DrawnAs.STARDRIVE, DrawnAs.SPINAL)
FINS = 76  # the length of girder that a pair of radiators takes
GIRDER = 13  # half its height
STACK = 58  # the width of a hold's containers
GLOBE = 47  # a tank's radius
# By the number of tanks abreast: their size, and how far each is from the girder.
CLUSTERS = {1: (1.25, (0.0,)), 2: (1, (-1, 1)), 3: (1, (-1.25, 1.25, 0))}
JOINT = 12  # the gap between two modules
HUB = 150  # the length of girder that a spin ring takes
SHORTEST = 540  # from the nose to the radiators, however little is between
CRATES = (Tone.CRATE, Tone.OTHER_CRATE, Tone.PAINT, Tone.CRATE, Tone.BRIGHT, Tone.OTHER_CRATE)


def girder(pen: Pen, left: float, right: float, half: float = GIRDER) -> None:
    count = max(2, round((right - left) / half / 1.6))
    zigzag = [(left + (right - left) * n / count, half * (-1) ** n) for n in range(count + 1)]
    pen.lines([zigzag], Edge.ROPE)
    for y in (-half, half):
        pen.box(left, y - 2.5, right - left, 5, Tone.METAL)


def _slide(pen: Pen, shapes: list[Shape], x: float) -> None:
    """Add ready-made shapes at `x` along the girder, for the pen's own slot and layer."""
    for shape in shapes:
        pen.path(shape.path.translated(x, 0), shape.tone, shape.edge)


@lru_cache(maxsize=64)
def _stack(width: float, height: float, tones: tuple[Tone, ...]) -> list[Shape]:
    """Return the shapes that draw a stack of cargo containers above and below a ship's girder.

    There is one shape for each colour, and one for all the containers' ribs.
    """
    pen = Pen([])
    tops = list[float]()
    for row in range(len(tones)):
        gap = GIRDER + 3 + height * (row // 2)
        tops.append(gap if row % 2 else -gap - height)
    for tone in dict.fromkeys(tones):
        rows = (top for top, row_tone in zip(tops, tones, strict=True) if row_tone == tone)
        middles = ((2.5 + width / 2, top + height / 2) for top in rows)
        pen.boxes(middles, width, height, tone, Edge.FINE)
    ribs = steps(4, width, 5)
    pen.lines([(rib, top + 4), (rib, top + height - 4)] for top in tops for rib in ribs)
    return pen.shapes


@lru_cache(maxsize=256)
def _crate_tones(index: int, rows: int, trim: int) -> tuple[Tone, ...]:
    picks = (index * index + row * (index + 2 + trim) + row // 2 for row in range(2 * rows))
    return tuple(CRATES[pick % len(CRATES)] for pick in picks)


def _containers(pen: Pen, ship: DrawnShip, part: InstalledSystem, x: float, index: int) -> None:
    rows = min(4, max(1, (ship.sm - 4) // 2))
    width = STACK * size_of(part) - 5
    _slide(pen, _stack(width, 70 * ship.girth / rows, _crate_tones(index, rows, ship.trim)), x)


@lru_cache(maxsize=64)
def globe(y: float, radius: float, long: bool) -> list[Shape]:
    """Return the shapes that draw a fuel tank whose middle is `y` below the origin."""
    pen = Pen([])
    reach = radius * (1.3 if long else 1)
    pen.box(-reach, y - radius, 2 * reach, 2 * radius, Tone.TANK, radius, Edge.BOLD)
    turns = [0.15 + (math.pi - 0.3) * n / 12 for n in range(13)]
    rim = [(radius * math.cos(turn), radius * math.sin(turn)) for turn in turns]
    rim = [(dx + math.copysign(reach - radius, dx), y + dy) for dx, dy in rim]
    crescent = [(px, y + (py - y) * 0.55) for px, py in rim[-2:0:-1]]
    pen.polygon(rim + crescent, Tone.SHADOW, Edge.NONE)
    straps = (radius - reach, reach - radius) if long else (0,)
    pen.boxes(((strap, y) for strap in straps), 9, 2 * radius, Tone.PAINT, Edge.FINE)
    return pen.shapes


def bulk_length(ship: DrawnShip, parts: Sequence[InstalledSystem]) -> float:
    """Return the length of girder that these holds and tanks would take up."""
    return draw_holds_and_tanks(Pen([]), ship, parts, 0)


def draw_holds_and_tanks(
    pen: Pen, ship: DrawnShip, parts: Sequence[InstalledSystem], x: float
) -> float:
    """Draw cargo holds and fuel tanks on a ship's girder from `x` on, and return where they end."""
    for role, group in groupby(parts, role_of):
        run = list(group)
        if role == DrawnAs.HOLD:
            for part in run:
                number = part.address.number + 6 * SECTIONS.index(part.address.section)
                _containers(pen.of(part), ship, part, x, number)
                x += STACK * size_of(part)
        else:
            abreast = 3 if len(run) in (3, 5, 6) else 2
            for first in range(0, len(run), abreast):
                x += _tanks(pen, ship, run[first : first + abreast], x)
    return x


def _tanks(pen: Pen, ship: DrawnShip, cluster: Sequence[InstalledSystem], x: float) -> float:
    """Draw up to three fuel tanks around a ship's girder, and return the length used."""
    long = ship.trim == 1
    size, sides = CLUSTERS[len(cluster)]
    radius = GLOBE * ship.girth * size
    half = radius * max(map(size_of, cluster)) * (1.3 if long else 1) + 2
    for part, side in zip(cluster, sides, strict=True):
        own = radius * size_of(part)
        _slide(pen.of(part), globe(side * (own + GIRDER * 0.6), own, long), x + half)
    return 2 * half


def _housed(ship: DrawnShip, section: HullSection) -> list[InstalledSystem]:
    """Return the systems that go in a section's block of hull, and not out on the girder."""
    parts = in_sections(ship.without_cockpit, section)
    return [part for part in parts if role_of(part) not in ON_THE_GIRDER]


def _length_for(ship: DrawnShip, section: HullSection) -> float:
    """Return how long a block of hull must be to show a section's systems."""
    parts = _housed(ship, section)
    core = CORE_SIZE + 6 if in_sections(ship.cores, section) else 0
    decks = (core + sum(map(wall_width, deck)) * 0.72 for deck in two_decks(on_walls(parts)))
    sides = (room_for(side) * 0.8 for side in two_sides(mounts_for(ship, parts)))
    return min(330, max(core + 24, 64, *decks, *sides))


def _block(pen: Pen, ship: DrawnShip, rail: HullRail, section: HullSection) -> None:
    body = rail.body
    parts = _housed(ship, section)
    body.skin(pen)
    panel_lines(pen, ship, body)
    plate(pen, ship, HullRail(body, body.left, body.right), parts)
    stripe(pen, ship, body, body.left, body.right)
    fill_walls(pen, ship, set_core(pen, ship, rail, in_sections(ship.cores, section)), parts)
    fill_rails(pen, ship, rail, rail, mounts_for(ship, parts))


def _head(pen: Pen, ship: DrawnShip) -> float:
    radius = 66 * ship.girth
    end = 100 + _length_for(ship, FRONT)
    rounded = [(0, -0.2, 0.2), (8, -0.48, 0.48), (26, -0.74, 0.74), (54, -0.93, 0.93), (86, -1, 1)]
    noses = (
        [(0, 0, 0.5), (14, -0.3, 0.72), (84, -1, 1)],
        rounded,
        [(0, -0.72, -0.1), (16, -1, 0.3), (84, -1, 1)],
    )
    nose = rounded if ship.from_above else noses[ship.nose]
    ribs = [*nose, (end - 4, -1, 1), (end + 14, -0.55, 0.55)]
    body = HullBody([(x, top * radius, bottom * radius) for x, top, bottom in ribs])
    _block(pen, ship, HullRail(body, 90, end - 6), FRONT)
    windscreen(pen, ship, body, 14, 62)
    body.finish(pen)
    return body.right


def _drum(pen: Pen, ship: DrawnShip, section: HullSection, x: float, radius: float) -> HullBody:
    end = x + 32 + _length_for(ship, section)
    body = HullBody.round(
        [(x, radius * 0.6), (x + 18, radius), (end - 14, radius), (end, radius * 0.8)]
    )
    _block(pen, ship, HullRail(body, x + 18, end - 14), section)
    body.finish(pen)
    return body


def _stardrive_coils(pen: Pen, parts: Sequence[InstalledSystem], x: float, radius: float) -> float:
    for part in parts:
        coil = pen.of(part).at(x + 20, 0, size_of(part))
        rim = [(-17, radius), (-9, radius + 12), (9, radius + 12), (17, radius)]
        coil.polygon(mirrored(rim), Tone.METAL, Edge.BOLD)
        coil.box(-5, -radius, 10, 2 * radius, Tone.GLOW, 5)
        coil.boxes(((0, y) for y in steps(-radius, radius, 4)), 40, 9, Tone.PLATE, Edge.FINE)
        x += 42
    return x


def _along_the_girder(pen: Pen, ship: DrawnShip, section: HullSection, x: float) -> float:
    """Draw a section's holds, tanks and stardrives from `x` on, and return where they end."""
    parts = in_sections(ship.parts, section)
    x = draw_holds_and_tanks(pen, ship, having(parts, *BULK), x + JOINT / 2)
    return _stardrive_coils(pen, having(parts, DrawnAs.STARDRIVE), x + JOINT / 2, 92 * ship.girth)


def truss(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as modules along a girder, and return its length in the picture."""
    start = _head(pen, ship)
    x = first_cut = _along_the_girder(pen, ship, FRONT, start)
    if ship.spins:
        spin_ring(pen.at(x + HUB / 2, 0, angle=-90), ship, 230, 50)
        pen.box(x + HUB / 2 - 24, -30, 70, 60, Tone.PLATE, 8)
        x += HUB
    if _housed(ship, CENTRAL) or in_sections(ship.cores, CENTRAL):
        x = _drum(pen, ship, CENTRAL, x, 62 * ship.girth).right
    x = second_cut = _along_the_girder(pen, ship, CENTRAL, x)
    x = max(_along_the_girder(pen, ship, REAR, x), SHORTEST)
    if ship.sheds_heat:
        size = 1.5 if ship.era <= Era.ROCKET else 1.1
        if ship.has_radiators:
            size = 1.9
        for flip in (1, -1):
            radiator(pen.on(Depth.FAR).at(x + FINS * size / 2, -GIRDER * flip, size, flip))
        x += FINS * size
    girder(pen.on(Depth.BEHIND), start - 4, x + 4)
    stern = _drum(pen, ship, REAR, x, 76 * ship.girth)
    engines(pen, ship, stern)
    prow(pen, ship)
    axis = HullBody.round([(0, GIRDER), (stern.right, GIRDER)])
    spinal_mount(pen, ship, axis, (0, first_cut, second_cut, stern.right - 30))
    return stern.right
