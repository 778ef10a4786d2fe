"""This module draws what goes behind a ship and ahead of it: nozzles, sails, scoops and gates."""

import math
from collections.abc import Sequence

from shipyard.drawing.portrait.hull_geometry import HullBody
from shipyard.drawing.portrait.shapes_and_pen import (
    Depth,
    Edge,
    Pen,
    Point,
    Tone,
    burst,
    mirrored,
    steps,
)
from shipyard.drawing.portrait.system_appearance import DrawnAs
from shipyard.drawing.portrait.systems_to_draw import DrawnShip, size_of
from shipyard.ships.catalog_items import at_tl
from shipyard.ships.enums import SECTIONS, Category, WeaponKind
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.weapons import armaments

NOZZLE_RADIUS = 50  # that each kind is drawn at
MAGNETIC_MPS = 4  # a tank; no solid bell holds an exhaust this fast
SAIL_RADIUS = 250


def _plume(pen: Pen, start: float, radius: float, length: float, tone: Tone) -> None:
    for width, reach, shade in ((1, 1, Tone.HAZE), (0.6, 0.62, tone)):
        shares = (n / 8 for n in range(9))
        half = [
            (start + length * reach * share, radius * width * (1 - share**1.7)) for share in shares
        ]
        pen.on(Depth.EXHAUST).polygon(mirrored(half), shade, Edge.NONE)


def _bell(pen: Pen) -> None:
    _plume(pen, 88, 42, 110, Tone.FLAME)
    pen.box(-12, -24, 32, 48, Tone.METAL, 3)
    flare = [(18, 14), (28, 25), (44, 35), (66, 43), (90, 48)]
    pen.polygon(mirrored(flare), Tone.PLATE, Edge.BOLD)
    pen.polygon([*flare, *((x, y * 0.45) for x, y in flare[::-1])], Tone.SHADOW, Edge.NONE)
    pen.lines([(x, -y), (x, y)] for x, y in flare[2:4])
    pen.box(86, -49, 6, 98, Tone.DARK, 2)


def _magnetic(pen: Pen) -> None:
    _plume(pen, 40, 30, 190, Tone.GLOW)
    pen.polygon(mirrored([(-12, 30), (26, 30), (42, 16)]), Tone.METAL)
    pen.lines(([(20, y * 26), (100, y * 44)] for y in (-1, 1)), Edge.BOLD)
    for x, radius in ((46, 36), (70, 42), (94, 48)):
        pen.box(x, -radius, 9, 2 * radius, Tone.PLATE, 4)


def _grid(pen: Pen) -> None:
    for y in (-32, 0, 32):
        pen.on(Depth.EXHAUST).polygon([(44, y - 8), (170, y), (44, y + 8)], Tone.GLOW, Edge.NONE)
        pen.polygon([(20, y - 9), (44, y - 13), (44, y + 13), (20, y + 9)], Tone.DARK)
    pen.polygon(mirrored([(-12, 24), (14, 48), (24, 48)]), Tone.METAL)


def _pusher(pen: Pen) -> None:
    for y in (-24, 0, 24):
        pen.box(-12, y - 3, 92, 6, Tone.METAL)
        pen.box(-12, y - 7, 52, 14, Tone.PLATE, 2)
    pen.polygon(mirrored([(72, 44), (82, 72), (96, 72)]), Tone.DARK)
    pen.on(Depth.EXHAUST).path(burst(146, 0, 16, 38), Tone.FLAME, Edge.NONE)


def _emitter(pen: Pen) -> None:
    _plume(pen, 52, 36, 70, Tone.GLOW)
    pen.polygon(mirrored([(-12, 46), (34, 46), (52, 38)]), Tone.METAL, Edge.BOLD)
    pen.lines([(-12, y), (34, y)] for y in (-28, -9, 9, 28))
    pen.lines([[(34, -46), (34, 46)]], Edge.FINE)
    pen.box(49, -33, 10, 66, Tone.GLOW, 5)


def _nozzle(pen: Pen, part: InstalledSystem) -> None:
    engine = part.engine or part.system
    if engine.category == Category.REACTIONLESS_ENGINE:
        _emitter(pen)
    elif engine.min_rear_ddr:
        _pusher(pen)
    elif engine.power_needed:
        _grid(pen)
    elif at_tl(engine.mps_per_tank, part.frame.tl) >= MAGNETIC_MPS:
        _magnetic(pen)
    else:
        _bell(pen)


def engines(pen: Pen, ship: DrawnShip, stern: HullBody) -> None:
    """Draw a nozzle at the ship's stern for each of its engines."""
    parts = ship.having(DrawnAs.ENGINE)
    x = stern.right
    top, bottom = stern.y(x, -1), stern.y(x, 1)
    for part, y in zip(parts, steps(top, bottom, len(parts)), strict=True):
        size = min(1.15 * size_of(part), (bottom - top) / len(parts) / (2 * NOZZLE_RADIUS))
        _nozzle(pen.of(part).on(Depth.BEHIND).at(x, y, size), part)


def _arc(across: float, down: float, start: float, end: float) -> list[Point]:
    """Return points on an ellipse about the origin, from `start` to `end` in whole turns."""
    count = max(2, round((end - start) * 48))
    turns = (2 * math.pi * (start + (end - start) * n / count) for n in range(count + 1))
    return [(across * math.cos(turn), down * math.sin(turn)) for turn in turns]


def _sails(pen: Pen, parts: Sequence[InstalledSystem]) -> None:
    """Draw a ship's sails. Light sails share one disc, and each magnetic sail is a loop."""
    sheets = [part for part in parts if not part.system.max_speed_mps]
    across = SAIL_RADIUS * 0.3
    rigging = pen.on(Depth.FAR)
    sail = rigging.at(-200, 0)
    for index, part in enumerate(sheets):
        start, end = index / len(sheets), (index + 1) / len(sheets)
        rim = _arc(across, SAIL_RADIUS, start, end)
        sail.of(part).polygon([(0, 0), *rim] if len(sheets) > 1 else rim, Tone.BRIGHT)
        sail.of(part).lines([(0, 0), point] for point in rim[::3])
        sail.of(part).lines([_arc(across * 0.6, SAIL_RADIUS * 0.6, start, end)])
    loops = [part for part in parts if part not in sheets]
    for index, part in enumerate(loops):
        size = 1.08 * 0.86**index
        sail.of(part).oval(0, 0, across * size, SAIL_RADIUS * size, Tone.HAZE, Edge.BOLD)
    rim = _arc(across, SAIL_RADIUS, 0, 1)
    rigging.lines([(x - 200, y), (10, 0)] for x, y in rim[:-1:6])


def _scoop(pen: Pen) -> None:
    funnel = [(-150, 170), (-110, 92), (-60, 44), (10, 18)]
    pen.polygon(mirrored(funnel), Tone.HAZE, Edge.DASHED)
    for x, radius in funnel[:3]:
        pen.oval(x, 0, radius * 0.16, radius, Tone.CLEAR, Edge.FINE)


def _gate(pen: Pen) -> None:
    pen.box(-50, -7, 70, 14, Tone.METAL)
    pen.oval(-100, 0, 62, 170, Tone.METAL, Edge.BOLD)
    pen.oval(-106, 0, 44, 146, Tone.GLOW)
    pen.oval(-106, 0, 24, 84, Tone.BRIGHT, Edge.NONE)


def prow(pen: Pen, ship: DrawnShip) -> None:
    """Draw any sails, scoops and gates ahead of the ship, whose nose must be the pen's origin."""
    if sails := ship.having(DrawnAs.SAIL):
        _sails(pen, sails)
    for role, draw in ((DrawnAs.SCOOP, _scoop), (DrawnAs.GATE, _gate)):
        for index, part in enumerate(ship.having(role)):
            draw(pen.of(part).on(Depth.FAR).at(0, 0, size_of(part) * 0.85**index))


def spinal_mount(pen: Pen, ship: DrawnShip, start: Point, end: float) -> None:
    """Draw a spinal weapon's barrel down the ship's axis, a third of it for each of its slots."""
    nose, y = start
    pen = pen.on(Depth.NEAR)
    third = (end - nose) / 3
    for part in reversed(ship.having(DrawnAs.SPINAL)):
        own = pen.of(part).at(nose + third * SECTIONS.index(part.address.section), y)
        own.box(0, -7, third, 14, Tone.DARK)
        own.boxes(((x, 0) for x in steps(0, third, 6)), 11, 20, Tone.METAL, Edge.FINE)
        if part.counts:
            beam = any(each.type.kind == WeaponKind.BEAM for each in armaments(part))
            own.box(-66, -9, 70, 18, Tone.METAL)
            own.polygon(mirrored([(-92, 12), (-84, 16), (-58, 16), (-52, 9)]), Tone.DARK)
            own.box(-97, -9, 7, 18, Tone.GLOW if beam else Tone.METAL, 3)
